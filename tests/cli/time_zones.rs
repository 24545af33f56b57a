use crate::Sandbox;

const PROGRAM: &str = r#"
for (const time of [1705320000000, 1721044800000, -4e12, 8.64e15]) {
  const date = new Date(time);
  console.log(date.getDate(), date.getHours(), date.getSeconds(), date.getUTCHours(), date.getTimezoneOffset());
}
const skipped = new Date(2024, 2, 10, 2, 30);
const repeated = new Date(2024, 10, 3, 1, 30);
console.log(skipped, repeated, skipped.toLocaleString());
console.log(repeated.setHours(2), repeated.setUTCHours(2), Date.UTC(2024, 6));
for (const text of ["2024-07-01", "2024-07-01T00:00", "2024-07-01T00:00Z", "Jul 1 2024"]) console.log(new Date(text));
console.log(String(skipped));
"#;

/// What Node prints, except that it names the zone "Eastern Daylight Time".
const IN_NEW_YORK: &str = "\
15 7 0 12 300
15 8 0 12 240
31 11 18 16 296
12 20 0 0 240
2024-03-10T07:30:00.000Z 2024-11-03T05:30:00.000Z 3/10/2024, 3:30:00 AM
1730619000000 1730601000000 1719792000000
2024-07-01T00:00:00.000Z
2024-07-01T04:00:00.000Z
2024-07-01T00:00:00.000Z
2024-07-01T04:00:00.000Z
Sun Mar 10 2024 03:30:00 GMT-0400 (GMT-04:00)
";

#[test]
fn dates_follow_the_daylight_saving_of_the_local_zone() {
    let sandbox = Sandbox::with(PROGRAM);
    let output = sandbox.command(&["run", "main.ts"]).env("TZ", "America/New_York").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout), IN_NEW_YORK);
}

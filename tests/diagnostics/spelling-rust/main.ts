let mut count = 0;
fn double(n: number) {
  return 2 * n;
}
match count {
  0 => console.log("none"),
}

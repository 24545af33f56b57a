//! What a computed key may do to prototypes depends on whether the program mentions them.

use crate::support::Sandbox;

/// The keys come from outside, so the program's own text does not have them.
const SETTER: &str = r#"
const [path, value] = process.argv.slice(2);
const keys = path.split("."), last = keys.pop()!;
let target: any = {};
try {
  for (const key of keys) target = target[key] ??= {};
  target[last] = JSON.parse(value);
  console.log(({} as any).added, target.added, typeof Object.keys);
} catch (error) {
  console.log(String(error));
}
"#;

fn set(source: &str, path: &str, value: &str) -> String {
    Sandbox::with(source).medlar(&["run", "main.ts", path, value]).stdout
}

#[test]
fn a_program_that_never_mentions_prototypes_refuses_to_change_them() {
    let refusal =
        "TypeError: A computed key cannot change a built-in prototype in a program that never mentions prototypes\n";
    assert_eq!(set(SETTER, "__proto__.added", "1"), refusal);
    assert_eq!(set(SETTER, "constructor.prototype.added", "1"), refusal);
    assert!(set(SETTER, "a.__proto__", "{}").starts_with("TypeError: A computed key cannot set __proto__"));
    assert_eq!(set(SETTER, "constructor.keys", "1"), "undefined undefined number\n");
    assert_eq!(set(SETTER, "a.__proto__", "1"), "undefined undefined function\n");
}

#[test]
fn a_program_that_mentions_prototypes_changes_them_as_node_does() {
    let source = format!("{SETTER}\nif (process.argv[9] === '__proto__') console.log();");
    assert_eq!(set(&source, "__proto__.added", "1"), "1 1 function\n");
    assert_eq!(set(&source, "a.__proto__", r#"{"added":2}"#), "undefined 2 function\n");
}

use std::fs;

use serde_json::Value;

use crate::{HELLO, Sandbox};

#[test]
fn a_new_project_runs() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.medlar(&["init", "My App's"]).code, Some(0));
    sandbox.medlar(&["run", "My App's/main.ts", "you"]).assert_prints("Hello, you!\n");
    let package: Value = serde_json::from_slice(&fs::read(sandbox.path("My App's/package.json")).unwrap()).unwrap();
    assert_eq!(package["name"], "my-app-s");
}

#[test]
fn files_that_are_there_are_kept() {
    let sandbox = Sandbox::with(HELLO);
    assert!(sandbox.medlar(&["init"]).stderr.starts_with("kept main.ts\nwrote package.json\n"));
    sandbox.run().assert_prints("hello\n");
    sandbox.medlar(&["init", "main.ts"]).assert_error(&["cannot make main.ts"]);
}

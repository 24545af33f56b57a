//! What the front end accepts must verify, and what it refuses must say why and where.
//! Whether the IR means the right thing is for the parity cases to show.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fs, thread};

use medlar_front::{Diagnostic, lower_prelude, lower_program};
use medlar_ir::{Program, print, verify};

const STACK_BYTES: usize = 256 << 20;

static PRELUDE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = repository().join("compiler/prelude");
    let files = files_under(&folder);
    let named = files.iter().map(|(path, text)| (path.strip_prefix(&folder).unwrap().to_str().unwrap(), &**text));
    lower_prelude(&named.collect::<Vec<_>>()).unwrap_or_else(|fault| panic!("{fault}")).encode()
});

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn files_under(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(text) => BTreeMap::from([(path, text)]),
        Err(_) if path.is_dir() => files_under(&path),
        Err(_) => BTreeMap::new(),
    };
    paths.flat_map(read).collect()
}

/// Gives the text of the user's functions, having verified them.
fn lower_entry(entry: PathBuf, files: Arc<BTreeMap<PathBuf, String>>) -> Result<String, Diagnostic> {
    let lower = move || {
        let (program, _) = lower_program(Program::decode(&PRELUDE), &entry, files)?;
        for def in program.functions.values().filter(|def| !def.in_prelude) {
            verify::function(def.body.get()).unwrap_or_else(|fault| panic!("{}: {fault}", entry.display()));
        }
        Ok(print::program(&program))
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(lower).unwrap().join().unwrap()
}

/// The first file is the entry.
fn lower(files: &[(&str, &str)]) -> Result<String, Diagnostic> {
    let path = |name| Path::new("/app").join(name);
    lower_entry(path(files[0].0), Arc::new(files.iter().map(|&(name, text)| (path(name), text.into())).collect()))
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], message: &str, blamed: &str) {
    let diagnostic = lower(files).expect_err("the program should be refused");
    assert_eq!((&*diagnostic.message, &diagnostic.source[diagnostic.span.clone()]), (message, blamed));
}

#[track_caller]
fn count(source: &str, operation: &str) -> usize {
    lower(&[("main.mts", source)]).unwrap().matches(operation).count()
}

#[test]
fn the_prelude_verifies() {
    let program = Program::decode(&PRELUDE);
    for def in program.functions.values() {
        assert_eq!(verify::function(def.body.get()), Ok(()), "in {}", program.tables.atoms.text(def.name));
    }
}

#[test]
fn the_language_cases_verify() {
    let files = Arc::new(files_under(&repository().join("tests/cases/syntax")));
    let is_source = |path: &&PathBuf| path.extension().is_some_and(|it| it == "ts" || it == "cjs");
    let entries: Vec<_> = files.keys().filter(is_source).collect();
    assert!(!entries.is_empty());
    for entry in entries {
        lower_entry(entry.clone(), files.clone()).unwrap_or_else(|fault| panic!("{fault}"));
    }
}

#[test]
fn variables_are_boxed_only_if_they_change_after_capture() {
    let boxes = |body: &str| count(&format!("function outer(n) {{ {body} }}"), "StoreSlot");
    assert_eq!(boxes("n ||= 1; return () => n;"), 0);
    assert_eq!(boxes("const all = []; for (let i = 0; i < n; i++) all.push(() => i);"), 0);
    assert_eq!(boxes("const step = 2; return walk(n); function walk(k) { return k && walk(k - step); }"), 0);
    assert_eq!(boxes("const read = () => n; n++; return read;"), 1);
    assert_eq!(boxes("while (n--) console.log(() => n);"), 1);
}

#[test]
fn the_dead_zone_is_checked_only_where_order_is_unclear() {
    assert_eq!(count("const limit = 1; function read() { return limit; } read();", "IsInitialized"), 0);
    assert_eq!(count("read(); const limit = 1; function read() { return limit; }", "IsInitialized"), 1);
}

#[test]
fn early_errors_are_located() {
    let refused = |source, message, blamed| assert_refused(&[("main.mts", source)], message, blamed);
    refused("let a; { var a; }", "Identifier 'a' has already been declared", "a");
    refused("function f(p) { let p; }", "Identifier 'p' has already been declared", "p");
    refused("class A { m() { this.#b; } }", "Private field '#b' must be declared in an enclosing class", "#b");
    refused("(a, a) => {};", "Duplicate parameter name not allowed in this context", "a");
    refused("/(/;", "Invalid regular expression: /(/: Unbalanced parenthesis", "/(/");
    refused("export { absent };", "Export 'absent' is not defined in module", "absent");
}

#[test]
fn broken_imports_are_located() {
    assert_refused(&[("main.mts", "import './b.mts';")], "Cannot find module './b.mts'", "'./b.mts'");
    assert_refused(
        &[("main.mts", "import { Shape } from './b.mts';"), ("b.mts", "export interface Shape {}")],
        "The requested module './b.mts' does not provide an export named 'Shape'",
        "Shape",
    );
    assert_refused(
        &[
            ("main.mts", "import { x } from './all.mts';"),
            ("all.mts", "export * from './b.mts'; export * from './c.mts';"),
            ("b.mts", "export let x;"),
            ("c.mts", "export let x;"),
        ],
        "The requested module './all.mts' contains conflicting star exports for name 'x'",
        "x",
    );
}

#[test]
fn packages_and_aliases_are_resolved() {
    let lowered = lower(&[
        ("main.mts", "import { a } from 'both/a'; import { b } from '@lib/b'; import './c.cjs';"),
        ("c.cjs", "require('both/a');"),
        ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@lib/*": ["./src/*"] } } }"#),
        ("src/b.ts", "export const b = 'aliased';"),
        (
            "node_modules/both/package.json",
            r#"{ "exports": { "./a": { "import": "./a.mjs", "require": "./a.cjs" } } }"#,
        ),
        ("node_modules/both/a.mjs", "export const a = 'imported';"),
        ("node_modules/both/a.cjs", "exports.a = 'required';"),
    ]);
    let text = lowered.unwrap();
    assert!(["aliased", "imported", "required"].iter().all(|value| text.contains(value)));
}

#[test]
fn what_is_not_supported_says_so() {
    assert_refused(&[("main.mts", "\u{feff}@sealed class A {}")], "decorators are not supported yet", "@sealed");
    assert_refused(&[("main.mts", "export = 1;")], "`export =` is not supported yet", "export = 1;");
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| format!("{}1{}", "[(".repeat(depth / 2), ")]".repeat(depth / 2));
    assert!(lower(&[("main.mts", &nested(1000))]).is_ok());
    assert_refused(&[("main.mts", &nested(1002))], "brackets are nested more than 1000 deep", "[");
    for link in ["!", "x=>", "x?1:", "x+", "x=", "if(x);else ", "new "] {
        assert!(lower(&[("main.mts", &format!("{}x", link.repeat(3000)))]).is_ok(), "{link}");
        assert!(lower(&[("main.mts", &format!("{}x", link.repeat(100_000)))]).is_err(), "{link}");
    }
    assert!(lower(&[("main.mts", &"x += 1\n".repeat(30_000))]).is_ok());
}

#[test]
fn the_top_level_of_the_prelude_runs_no_code() {
    let diagnostic = lower_prelude(&[("index.ts", "export const a = 1;\nexport const b = [a];")]).err().unwrap();
    assert_eq!(diagnostic.span.start, "export const a = 1;\nexport const b = ".len());
}

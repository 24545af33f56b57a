use crate::{HELLO, Sandbox};

#[test]
fn a_syntax_error_has_a_code_frame_and_nothing_runs() {
    let sandbox = Sandbox::with("console.log('first');\nconst total = 1 +* 2;\nconst other = ;\n");
    sandbox.run().assert_error(&["main.ts:2:18", "2 │ const total = 1 +* 2;", "^"]);
}

#[test]
fn an_error_in_an_imported_file_points_there() {
    let sandbox = Sandbox::with("import './lib/broken.ts';");
    sandbox.write("lib/broken.ts", "let a = 1;\nlet a = 2;\n");
    sandbox.run().assert_error(&["lib/broken.ts:2:5", "let a = 2;"]);
}

#[test]
fn a_missing_file_is_named() {
    Sandbox::new().run().assert_error(&["main.ts"]);
    Sandbox::new().medlar(&["run", "main.wasm"]).assert_error(&["main.wasm"]);
}

#[test]
fn a_folder_is_no_program() {
    Sandbox::new().medlar(&["run", "."]).assert_error(&["folder"]);
}

#[test]
fn a_missing_import_points_at_its_specifier() {
    Sandbox::with("import { a } from './absent.ts';\nconsole.log(a);")
        .run()
        .assert_error(&["absent.ts", "main.ts:1:19"]);
}

#[test]
fn a_missing_export_is_named() {
    let sandbox = Sandbox::with("import { absent } from './lib.ts';\nconsole.log(absent);");
    sandbox.write("lib.ts", "export const present = 1;");
    sandbox.run().assert_error(&["absent", "main.ts:1:10"]);
}

#[test]
fn an_unsupported_feature_is_named() {
    let source = "function sealed(target: unknown) {}\n@sealed\nclass Point {}\n";
    Sandbox::with(source).run().assert_error(&["ecorator", "main.ts:2:1"]);
}

#[test]
fn source_must_be_utf8() {
    Sandbox::with([HELLO.as_bytes(), b"console.log('caf\xe9');"].concat()).run().assert_error(&["UTF-8", "main.ts"]);
}

#[test]
fn extreme_nesting_is_an_error_and_not_a_crash() {
    let source = format!("console.log({}1{});", "(".repeat(200_000), ")".repeat(200_000));
    let outcome = Sandbox::with(source).run();
    outcome.assert_error(&["main.ts:1:"]);
    assert!(outcome.stderr.len() < 1000, "{}", outcome.stderr);
}

#[test]
fn an_uncaught_error_prints_its_frames() {
    let outcome = Sandbox::with("function fail() {\n  throw new RangeError('too far');\n}\nfail();\n").run();
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.starts_with("Uncaught RangeError: too far\n    at fail (main.ts:2:"), "{}", outcome.stderr);
}

#[test]
fn a_failed_assertion_names_its_line_across_awaits() {
    let source = "import assert from 'node:assert';\nasync function check() {\n  assert(await 0);\n}\nawait check();\n";
    let outcome = Sandbox::with(source).run();
    let ending = "  assert(await 0)\n\n    at check (main.ts:3:3)\n    at <anonymous> (main.ts:5:1)\n";
    assert!(outcome.code == Some(1) && outcome.stderr.ends_with(ending), "{outcome:?}");
}

#[test]
fn early_errors_that_the_parser_misses_are_refused() {
    for (source, message) in [
        ("new import('a').b", "Cannot use new with import"),
        ("import(...['a'])", "Unexpected token '...'"),
        ("if (1) async function f() {}", "Functions can only be declared"),
        ("if (1) let\n[a] = 1", "single-statement context"),
        ("function eval() { 'use strict' }", "cannot be named 'eval'"),
        ("function f() { '\\01'; 'use strict' }", "not allowed in strict mode"),
        ("`\\8`", "not allowed in template strings"),
        ("'\\u{1_0}'", "Invalid Unicode escape"),
        ("for (var [a] = 1 in {});", "may not have an initializer"),
        ("{ using let = null }", "let is disallowed"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("main.cjs", source);
        sandbox.medlar(&["run", "main.cjs"]).assert_error(&[message]);
    }
}

#[test]
fn locales_that_are_not_served_throw() {
    let source = "for (const action of [
      () => '日'.localeCompare('月'),
      () => 'a'.localeCompare('b', 'sv'),
      () => (1).toLocaleString('de'),
      () => (1).toLocaleString('en', { notation: 'scientific' }),
      () => new Date(0).toLocaleString('en', { timeZone: 'Asia/Tokyo' }),
    ]) try { action(); } catch (error) { console.log(error.message.endsWith('is not supported yet')); }";
    Sandbox::with(source).run().assert_prints(&"true\n".repeat(5));
}

#[test]
fn only_build_warns_of_what_throws_when_it_is_reached() {
    let sandbox = Sandbox::with("import 'node:dgram';\nif (process.argv[2]) console.log(Intl, Intl, eval('1'));\n");
    let built = sandbox.medlar(&["build", "main.ts", "-o", "main.wasm"]);
    assert_eq!(built.code, Some(0));
    assert_eq!(built.stderr.matches("warning: ").count(), 3, "{}", built.stderr);
    for part in ["`node:dgram` is not supported", "`Intl` is not supported", "`eval` is not supported", "main.ts:2:34"]
    {
        assert!(built.stderr.contains(part), "{}", built.stderr);
    }
    let ran = sandbox.run();
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
}

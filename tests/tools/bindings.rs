//! Each rule about bindings, for each way of declaring one.

use crate::{apply, codes, problems};

/// Each declares `thing`.
const DECLARATIONS: [&str; 12] = [
    "const thing = 1;",
    "let thing = 1;",
    "var thing = 1;",
    "const _other = 1, thing = 2;",
    "function thing() {}",
    "async function* thing() {}",
    "class thing {}",
    "enum thing { A }",
    "const { thing } = Object(1);",
    "const { key: { thing = 1 } } = Object(1);",
    "const [, thing] = [1, 2];",
    "let [...thing] = [1, 2];",
];

/// `…` is where the statements go.
const PLACES: [&str; 4] = [
    "…",
    "export function outer() {\n…\n}",
    "export namespace Outer {\n…\n}",
    "export const outer = () => { {\n…\n} };",
];
const EXPORTING_PLACES: [&str; 2] = ["…", "export namespace Outer {\n…\n}"];

fn local_programs(after: &str) -> Vec<String> {
    let with = |place: &str| DECLARATIONS.map(|declaration| place.replace('…', &format!("{declaration}\n{after}")));
    PLACES.into_iter().flat_map(with).collect()
}

fn exporting_programs(after: &str) -> Vec<String> {
    let with =
        |place: &str| DECLARATIONS.map(|declaration| place.replace('…', &format!("export {declaration}\n{after}")));
    EXPORTING_PLACES.into_iter().flat_map(with).collect()
}

fn all_programs(after: &str) -> Vec<String> {
    [local_programs(after), exporting_programs(after)].concat()
}

#[test]
fn an_unused_binding_warns_and_its_fix_leaves_a_clean_program() {
    for program in local_programs("") {
        let [problem] = &problems(&program)[..] else { panic!("{program}: {:?}", codes(&program)) };
        assert_eq!(
            (problem.code, &*problem.message),
            ("unused-binding", "`thing` is declared but never used"),
            "{program}"
        );
        let fixed = apply(&program, &problem.fixes[0]);
        assert!(!fixed.contains("thing") && codes(&fixed).is_empty(), "{program} became {fixed}");
    }
}

#[test]
fn a_binding_that_is_read_exported_or_marked_does_not_warn() {
    let marked = local_programs("").into_iter().map(|it| it.replace("thing", "_thing"));
    let uses = ["console.log(thing);", "console.log({ thing });", "console.log(1 as unknown as typeof thing);"];
    for program in uses.into_iter().flat_map(all_programs).chain(exporting_programs("")).chain(marked) {
        assert!(codes(&program).is_empty(), "{program}: {:?}", codes(&program));
    }
}

#[test]
fn an_inner_binding_of_the_same_name_is_no_use() {
    for program in
        local_programs("console.log((thing: number) => thing, { thing: 1 }.thing as unknown as { thing: 1 });")
    {
        assert_eq!(codes(&program), ["unused-binding"], "{program}");
    }
}

#[test]
fn a_misspelt_binding_is_suggested() {
    for program in all_programs("console.log(thing, thnig);") {
        let [problem] = &problems(&program)[..] else { panic!("{program}: {:?}", codes(&program)) };
        assert_eq!(
            (problem.code, problem.hint.as_deref()),
            ("unknown-name", Some("did you mean `thing`?")),
            "{program}"
        );
        assert!(codes(&apply(&program, &problem.fixes[0])).is_empty(), "{program}");
    }
}

#[test]
fn a_duplicate_shows_both_places() {
    let first = |place: &str| {
        DECLARATIONS.map(|it| place.replace('…', &format!("const thing = 0;\n{it}\nconsole.log(thing);")))
    };
    for program in
        all_programs("const thing = 0;\nconsole.log(thing);").into_iter().chain(PLACES.into_iter().flat_map(first))
    {
        let [problem] = &problems(&program)[..] else { panic!("{program}: {:?}", codes(&program)) };
        assert_eq!(problem.code, "duplicate-declaration", "{program}");
        assert_eq!(problem.labels[0].location.start, crate::position(&program, "thing"), "{program}");
        assert_eq!(problem.location.start.line, problem.labels[0].location.start.line + 1, "{program}");
    }
}

#[test]
fn assigning_warns_just_for_constants() {
    for program in all_programs("thing = 2;\nconsole.log(thing);") {
        let declaration = program.lines().find(|line| line.contains("thing")).unwrap();
        let expected = if declaration.contains("const ") { &["constant-assignment"][..] } else { &[] };
        assert_eq!(codes(&program), expected, "{program}");
    }
}

#[test]
fn every_kind_of_import_warns_when_unused() {
    let clauses = [
        "thing",
        "* as thing",
        "{ join as thing }",
        "type { ParsedPath as thing }",
        "{ type ParsedPath as thing, sep as _a }",
        "thing, { sep as _a }",
        "_a, { sep as thing, }",
        "_a, * as thing",
    ];
    for program in clauses.map(|clause| format!("import {clause} from 'node:path';\n")) {
        assert_eq!(codes(&program), ["unused-import"], "{program}");
        assert!(codes(&apply(&program, &problems(&program)[0].fixes[0])).is_empty(), "{program}");
        assert!(codes(&format!("{program}export type Used = thing;")).is_empty(), "{program}");
    }
}

#[test]
fn names_that_the_text_cannot_judge_are_left_alone() {
    let programs = [
        "declare const given: number;\nconsole.log(given);",
        "declare global { var given: number }\nconsole.log(given);",
        "globalThis.given = 1;\nconsole.log(given);",
        "if (typeof define === 'function') define(self);",
        "const { left, ...others } = Object(1);\nconsole.log(others);",
        "export function ignores(parameter: number) { try {} catch (error) {} }",
        "namespace A { export const one = 1; }\nnamespace A { console.log(one); }\nconsole.log(A);",
        "const one = 1;\nexport function make(): { key: number } { return Object(one); }",
        "console.log(later());\nfunction later() { return hoisted; { var hoisted; } }",
    ];
    programs.into_iter().for_each(|program| assert!(codes(program).is_empty(), "{program}: {:?}", codes(program)));
}

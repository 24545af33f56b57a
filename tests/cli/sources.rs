use crate::Sandbox;

#[test]
fn a_byte_order_mark_and_a_shebang_are_skipped() {
    Sandbox::with("\u{feff}console.log('marked');").run().assert_prints("marked\n");
    Sandbox::with("#!/usr/bin/env medlar\nconsole.log('script');").run().assert_prints("script\n");
}

#[test]
fn windows_line_ends_are_line_feeds_in_templates() {
    Sandbox::with("// note\r\nconsole.log(`a\r\nb`.length);\r\n").run().assert_prints("3\n");
}

#[test]
fn positions_ignore_the_mark_and_carriage_returns() {
    Sandbox::with("\u{feff}let a = ;").run().assert_error(&["main.ts:1:9"]);
    Sandbox::with("let a;\r\n\r\nlet b = ;\r\n").run().assert_error(&["main.ts:3:9"]);
}

#[test]
fn an_empty_program_prints_nothing() {
    Sandbox::with("").run().assert_prints("");
}

#[test]
fn paths_may_hold_spaces_and_any_letters() {
    let sandbox = Sandbox::new();
    sandbox.write("mes données/主.ts", "import { word } from './größe 🍐.ts';\nconsole.log(word);");
    sandbox.write("mes données/größe 🍐.ts", "export const word: string = 'nèfle';");
    sandbox.medlar(&["run", "mes données/主.ts"]).assert_prints("nèfle\n");
}

#[test]
fn all_that_follows_the_file_goes_to_the_program() {
    let sandbox = Sandbox::with("console.log(process.argv.slice(2).join('|'));");
    let outcome = sandbox.medlar(&["run", "main.ts", "--stats", "--", "", "-h", "é 🍐"]);
    outcome.assert_prints("--stats|--||-h|é 🍐\n");
}

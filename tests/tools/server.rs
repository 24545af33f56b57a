use std::path::Path;

use medlar_editor::Position;
use serde_json::{Value, json};

use crate::client::Client;
use crate::support::{Sandbox, repository};
use crate::{MAIN, apply, list, position, project};

const START: Position = Position { line: 1, column: 1 };
const LIBRARY: &str = "/** Halves it. */\nexport function half(n: number) {\n  const result = n / 2;\n  return result;\n}\n\
    export class Tree {\n  /** In metres. */\n  height = 1.5;\n}\n";
const PROGRAM: &str = "import { half, Tree } from './größe.ts';\nconst trees = [new Tree()], tree = new Tree();\n\
    for (let i = 0; i < 99; i++) trees.push(new Tree());\n\
    console.log('🍐é', half(process.argv.length / 3), tree.height, trees[process.argv.length].height);\n";

fn sandbox() -> Sandbox {
    Sandbox::holding(&[("main.ts", PROGRAM), ("größe.ts", LIBRARY)])
}

fn hover(client: &mut Client, name: &str, at: Position) -> String {
    client.ask("hover", name, at)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

fn protocol(Position { line, column }: Position) -> Value {
    json!({ "line": line - 1, "character": column - 1 })
}

#[test]
fn hover_definition_and_hints_cross_files_and_wide_characters() {
    let sandbox = sandbox();
    let mut client = Client::start(&sandbox);
    assert_eq!(client.open("main.ts", PROGRAM), [] as [Value; 0]);
    let call = position(PROGRAM, "half(");
    let text = hover(&mut client, "main.ts", call);
    assert!(["function half(n: number)", "Halves it.", "(n: f64) -> f64"].iter().all(|it| text.contains(it)), "{text}");
    assert_eq!(client.ask("hover", "main.ts", call)["range"]["start"], protocol(call));
    assert!(hover(&mut client, "main.ts", position(PROGRAM, "height")).contains("In metres."));
    let definition = client.ask("definition", "main.ts", call);
    assert_eq!(
        (&definition["uri"], &definition["range"]["start"]),
        (&json!(client.uri("größe.ts")), &protocol(position(LIBRARY, "half")))
    );
    let hints = client.ask("inlayHint", "main.ts", START);
    assert!(list(&hints).iter().any(|it| it["label"] == "allocates" && it["position"]["line"] == 2), "{hints}");

    // It is explained as a part of the program that imports it.
    client.open("größe.ts", LIBRARY);
    let text = hover(&mut client, "größe.ts", position(LIBRARY, "result;"));
    assert!(text.contains("inferred as number, held unboxed as f64"), "{text}");
    client.stop();
}

#[test]
fn diagnostics_follow_unsaved_edits_of_other_files() {
    let sandbox = sandbox();
    let mut client = Client::start(&sandbox);
    client.open("main.ts", PROGRAM);
    client.open("größe.ts", &LIBRARY.replace("half", "halve"));
    assert_eq!(client.diagnostics("main.ts", 0)[0]["code"], "missing-export");
    client.change("größe.ts", 1, LIBRARY);
    assert!(client.diagnostics("main.ts", 0).is_empty());
    client.stop();
}

#[test]
fn it_answers_while_the_file_does_not_parse() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    let text = format!("{LIBRARY}const unfinished = ;\nconsole.log(half(1));\n");
    assert_eq!(client.open("unsaved.ts", &text).len(), 1);
    assert!(hover(&mut client, "unsaved.ts", position(&text, "half(1")).contains("Halves it."));
    let outline = client.ask("documentSymbol", "unsaved.ts", START);
    assert_eq!([&outline[0]["name"], &outline[1]["children"][0]["name"]], ["half", "height"]);
    assert_eq!(client.ask("formatting", "unsaved.ts", START), json!([]));
    client.stop();
}

#[test]
fn it_formats_and_offers_fixes() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    let text = "\u{feff}console.log('🍐', 1 and 2)";
    client.open("main.ts", text);
    let edit = &client.ask("codeAction", "main.ts", START)[0]["edit"]["changes"][client.uri("main.ts")][0];
    assert_eq!((&edit["newText"], &edit["range"]["start"]), (&json!("&&"), &protocol(position(text, "and"))));
    client.change("main.ts", 1, "console.log( 1 )");
    assert_eq!(client.ask("formatting", "main.ts", START)[0]["newText"], "console.log(1);\n");
    client.stop();
}

#[test]
fn bad_requests_fail_alone() {
    let sandbox = sandbox();
    let mut client = Client::start(&sandbox);
    assert_eq!(client.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(client.request("textDocument/hover", json!({ "position": 1 })).unwrap_err().code, -32602);
    assert_eq!(client.ask("hover", "absent.ts", START), Value::Null);
    assert_eq!(client.ask("definition", "main.ts", Position { line: u32::MAX, column: u32::MAX }), Value::Null);
    client.stop();
}

#[test]
fn every_echo_goes_and_its_value_stays() {
    let source = "import { echo } from 'medlar';\nconst a = echo(1 + 2) * echo(echo(3));\necho(a);\necho(f(a));\n\
        const g = () => echo({ a });\nif (a) echo(a);\nfunction f(echo: any) { return echo(g); }\n";
    let expected = "const a = (1 + 2) * (3);\nf(a);\nconst g = () => ({ a });\nif (a) a;\nfunction f(echo: any) { return echo(g); }\n";
    let actions = project(&[("main.ts", source)]).actions(Path::new(MAIN));
    assert_eq!(apply(source, &actions[0]), expected);
    assert!(project(&[("main.ts", expected)]).actions(Path::new(MAIN)).is_empty());
}

#[test]
fn slow_neovim_gets_a_diagnostic_a_hover_and_a_code_action() {
    let source = "/** A fruit. */\nconst medlar = process.argv.length / 2;\nconsole.log('🍐', medlra, medlar);\n";
    let sandbox = Sandbox::holding(&[("main.ts", source)]);
    let script = repository().join("tests/tools/neovim.lua");
    let mut neovim = sandbox.tool("nvim");
    neovim
        .args(["--clean", "--headless", "-l"])
        .arg(script)
        .arg(env!("CARGO_BIN_EXE_medlar"))
        .env("XDG_STATE_HOME", sandbox.path("state"));
    let outcome = sandbox.outcome(&mut neovim);
    let seen: Value = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
    assert_eq!([&seen["code"], &seen["underlined"]], ["unknown-name", "medlra"]);
    assert!(["A fruit.", "unboxed as f64"].iter().all(|it| seen["hover"].as_str().unwrap().contains(it)), "{seen}");
    assert_eq!(seen["fixed"], "console.log('🍐', medlar, medlar);");
}

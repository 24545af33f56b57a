use crate::support::Sandbox;

const LIBRARY: &str = r#"/**
 * Adds two numbers.
 *
 * @param a the first
 */
export function add(
  a: number,
  b: number,
): number {
  return a + b;
}
export function parse(text: string): number;
export function parse(bytes: Uint8Array): number;
export function parse(input: unknown) { return Number(input); }
/** Full turns. */
export const TAU = 6.28, half = (n: number): number => n / 2;
export const { width, height: tall } = { width: 1, height: 2 };
/** A counter. */
export default class Counter<T> extends Array<T> {
  #count = 0;
  private hidden = 1;
  static zero: number = 0;
  constructor(readonly step: number) { super(); }
  /** One more. */
  next(): number { return this.#count += this.step + this.hidden; }
}
export interface Options { /** Loud? */ loud?: boolean; run(): void }
export enum Mode { Fast = 1, Slow }
export namespace Tools { export let uses = 0; const secret = 1; uses += secret; }
const inner = 1;
function notExported() {}
export { inner as outer };
export type { Id as Key } from "./more.ts";
export * from "./more.ts";
"#;

fn sandbox() -> Sandbox {
    let more = "/** Names a thing. */\nexport type Id = string | number;\nexport default 1;\n";
    let script = "/** Doubles. */\nfunction double(n) { return 2 * n; }\nmodule.exports = { double };\nmodule.exports.triple = (n) => 3 * n;\n";
    Sandbox::holding(&[
        ("main.ts", LIBRARY),
        ("more.ts", more),
        ("old.cjs", script),
        ("broken.ts", "export const a = ;"),
    ])
}

#[test]
fn exports_are_listed_with_signatures_and_comments() {
    let sandbox = sandbox();
    insta::assert_snapshot!(["main.ts", "old.cjs"].map(|file| sandbox.medlar(&["decls", file]).stdout).join("\n"));
}

#[test]
fn json_has_positions() {
    let first = &sandbox().json(&["decls", "--json", "main.ts"])[0];
    assert_eq!(
        [&first["name"], &first["kind"], &first["doc"]],
        ["add", "function", "Adds two numbers.\n\n@param a the first"]
    );
    assert_eq!(first["location"]["start"], serde_json::json!({ "line": 6, "column": 17 }));
    assert_eq!(first["extent"]["end"]["line"], 11);
}

#[test]
fn a_file_that_does_not_parse_is_an_error() {
    let outcome = sandbox().medlar(&["decls", "broken.ts"]);
    assert!(
        outcome.code == Some(1) && outcome.stdout.is_empty() && outcome.stderr.contains("broken.ts:1:18"),
        "{outcome:?}"
    );
}

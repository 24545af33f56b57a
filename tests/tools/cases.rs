//! Which `switch` statements warn, and of what.

use crate::{apply, codes, problems};

const TYPES: &str = r#"
export enum Colour { Red, Green, Blue = 5, Azure = Blue }
export type Way = "up" | "down";
export interface Base { id: number }
export interface Circle extends Base { kind: "circle" }
export type Shape = Circle | (Base & { kind: "square" });
export const SIZES = ["small", "large"] as const;
export const Level = { Low: 1, High: 2 } as const;
export namespace Space { export type Axis = "x" | "y"; }
export declare function pick(): Promise<Way>;
export class Robot { way: Way = "up"; }
"#;

fn program(body: &str) -> String {
    format!("{TYPES}export {body}")
}

#[test]
fn missing_members_are_named_and_can_be_added() {
    let cases = [
        ("function f(c: Colour) { switch (c) { case Colour.Red: } }", "`Colour.Green`, `Colour.Blue`"),
        ("function f(w?: Way) { if (!w) return; switch (w) { case 'up': break; } }", "`\"down\"`"),
        ("function f(n: -1 | 0 | 1) { switch (n) { case 0: } }", "`-1`, `1`"),
        ("function f(b: boolean) { switch (b) { case true: } }", "`false`"),
        ("function f(s: Shape) { switch (s.kind) { case 'circle': } }", "`\"square\"`"),
        ("function f({ kind }: Shape) { switch (kind) {} }", "`\"circle\"`, `\"square\"`"),
        ("function f(k: Shape['kind']) { switch (k) { case 'square': } }", "`\"circle\"`"),
        (
            "function f(all: Array<Shape>) { all.forEach((s) => { switch (s.kind) { case 'square': } }); }",
            "`\"circle\"`",
        ),
        ("function f(all: Shape[]) { const s = all[0]!; switch (s?.kind) { case 'square': } }", "`\"circle\"`"),
        ("function f(s: (typeof SIZES)[number]) { switch (s) { case 'small': } }", "`\"large\"`"),
        ("function f(l: (typeof Level)[keyof typeof Level]) { switch (l) { case Level.Low: } }", "`2`"),
        ("function f(a: Space.Axis) { switch (a) { case 'x': } }", "`\"y\"`"),
        ("async function f() { switch (await pick()) { case 'up': } }", "`\"down\"`"),
        ("class R extends Robot { go() { switch (this.way) { case 'up': } } }", "`\"down\"`"),
    ];
    for (body, missing) in cases {
        let source = program(body);
        let [problem] = &problems(&source)[..] else { panic!("{body}: {:?}", codes(&source)) };
        assert_eq!(problem.message, format!("this `switch` has no case for {missing}"), "{body}");
        assert!(codes(&apply(&source, &problem.fixes[0])).is_empty(), "{body}");
    }
}

#[test]
fn a_switch_that_is_complete_or_cannot_be_judged_is_left_alone() {
    let bodies = [
        "function f(c: Colour) { switch (c) { case Colour.Red: case 1: case Colour.Azure: } }",
        "function f(w: Way) { switch (w) { case 'up': default: } }",
        "function f(w: Way | string) { switch (w) { case 'up': } }",
        "function f(w: Way, other: Way) { switch (w) { case other: } }",
        "function f(w: Way) { if (w === 'down') return; switch (w) { case 'up': } }",
        "function f(s: Shape) { if (Object.isFrozen(s)) switch (s.kind) { case 'circle': } }",
        "function f(w: Way) { switch (w) { case 'up': switch (w) { case 'up': } case 'down': } }",
        "function f<Way>(w: Way) { switch (w) { case 'up': } }",
        "function f(w: Exclude<Way, 'down'>) { switch (w) { case 'up': } }",
        "function f(n: number) { switch (true) { case n > 1: } }",
        "type Loop = Loop | 'a' | 'b'; export function f(l: Loop) { switch (l) { case 'a': } }",
    ];
    bodies.into_iter().for_each(|body| assert!(codes(&program(body)).is_empty(), "{body}"));
}

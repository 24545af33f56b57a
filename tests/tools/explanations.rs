use std::fs;
use std::path::Path;

use medlar_editor::Explanation;
use medlar_editor::explain::Function;

use crate::support::{Sandbox, repository};
use crate::{MAIN, list, position, project};

const PROGRAM: &str = r#"class Point {
  x: number;
  y: number;
  constructor(x: number, y: number) { this.x = x; this.y = y; }
  norm() { return Math.sqrt(this.x * this.x + this.y * this.y); }
}
function twice(value: any) { return value + value; }
function neverCalled() {}
const mixed: any[] = [1, 2];
mixed.push("three");
const kept: Point[] = [];
function work(count: number) {
  let length = 0.5;
  let sum: any = 0;
  for (let i = 0; i < count; i++) {
    length += new Point(i / 3, 0.25).norm();
    kept.push(new Point(i / 2, 1.5));
    sum = mixed[i % 3] * 2;
  }
  return length + sum + kept[count - 1].norm();
}
console.log(work(process.argv.length * 100), twice(process.argv.length / 2), twice(process.argv[0]));
"#;

fn explain(source: &str) -> Explanation {
    project(&[("main.ts", source)]).explain(Path::new(MAIN)).unwrap()
}

fn function<'a>(explanation: &'a Explanation, name: &str) -> &'a Function {
    explanation.report.functions.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("{}", explanation.text()))
}

#[test]
fn it_says_what_is_specialised_inlined_and_allocated() {
    let explanation = explain(PROGRAM);
    let text = explanation.text();
    let signatures: Vec<_> = function(&explanation, "twice").signatures.iter().map(ToString::to_string).collect();
    assert!(
        signatures.len() == 2 && signatures[0] == "(value: f64) -> f64" && signatures[1].contains("string"),
        "{text}"
    );
    assert!(function(&explanation, "neverCalled").signatures.is_empty());
    assert_eq!(function(&explanation, "Point.norm").inlined_into, ["work"]);
    let work = function(&explanation, "work");
    let lines = |all: &[medlar_editor::explain::Allocation]| -> Vec<_> {
        all.iter().filter(|it| it.what == "Point").map(|it| (it.location.start.line, it.repeats)).collect()
    };
    assert_eq!(
        (lines(&work.allocations), lines(&work.removed_allocations)),
        (vec![(17, true)], vec![(16, false)]),
        "{text}"
    );
    assert!(text.contains("Point { x: f64, y: f64 }"), "{text}");
}

#[test]
fn a_dynamic_operation_names_the_line_that_caused_it() {
    let explanation = explain(PROGRAM);
    let [dynamic] = &function(&explanation, "work").dynamic[..] else { panic!("{}", explanation.text()) };
    assert_eq!((&*dynamic.source, dynamic.repeats), ("mixed[i % 3] * 2", true));
    assert_eq!(dynamic.cause.as_ref().unwrap().location.start, position(PROGRAM, "\"three\""));
    assert!(
        explain(&PROGRAM.replace("\"three\"", "3"))
            .report
            .functions
            .iter()
            .all(|it| it.dynamic.iter().all(|it| !it.repeats))
    );
}

#[test]
fn the_line_that_links_the_whole_library_is_named() {
    let source = "let at: any = globalThis;\nfor (const key of process.argv) {\n  at = at[key](at);\n}\nconsole.log(typeof at);\n";
    let explanation = explain(source);
    let loss = explanation.report.loss.as_ref().unwrap_or_else(|| panic!("{}", explanation.text()));
    assert_eq!(loss.location.as_ref().unwrap().start.line, 3);
}

#[test]
fn the_bytes_are_those_of_the_module_that_build_writes() {
    let sandbox = Sandbox::new();
    for name in ["raytracer", "async", "closures", "generics", "json_small", "interpreter"] {
        let file = repository().join(format!("tests/bench/{name}.ts"));
        let size = &sandbox.json(&["explain", "--json", file.to_str().unwrap()])["size"];
        sandbox.medlar(&["build", file.to_str().unwrap(), "-o", "out.wasm"]);
        assert_eq!(size["total"], fs::metadata(sandbox.path("out.wasm")).unwrap().len(), "{name}");
        let bytes = |key: &str| size[key].as_u64().unwrap();
        let parts: u64 = list(&size["parts"]).iter().map(|it| it["bytes"].as_u64().unwrap()).sum();
        assert_eq!(parts, bytes("library") + bytes("runtime"), "{name}");
        assert!(bytes("program") > 0 && bytes("other") < bytes("total") / 10, "{name}: {size}");
    }
}

#[test]
fn a_part_of_the_library_names_the_call_that_reaches_it() {
    let explanation = explain("console.log('plain');\nconsole.log({ list: [process.argv.length] });\n");
    let inspector = explanation.report.size.parts.iter().find(|it| it.name == "library/inspect").unwrap();
    assert_eq!(inspector.reached_from.as_ref().unwrap().start.line, 2);
}

#[test]
fn the_code_of_an_inlined_function_is_that_of_its_caller() {
    let (explanation, main) = (explain(PROGRAM), Path::new(MAIN));
    let at = position(PROGRAM, "Math.sqrt");
    assert!(explanation.ir_at(main, at).unwrap().contains("Sqrt"));
    let wat = explanation.wat_at(main, at).unwrap();
    assert!(wat.starts_with("(func") && wat.contains("f64.sqrt"), "{wat}");
    assert_eq!(explanation.wat_at(main, position(PROGRAM, "neverCalled")), None);
}

#[test]
fn a_library_is_explained_with_its_exports() {
    let sandbox = Sandbox::holding(&[("main.ts", "export function half(n: number): number { return n / 2; }")]);
    assert!(sandbox.medlar(&["explain", "--lib", "main.ts"]).stdout.contains("compiled as (n: f64) -> f64"));
}

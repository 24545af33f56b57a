use std::fs;

use crate::{HELLO, Sandbox, ray_tracer};

#[test]
fn hello_is_small() {
    let size = Sandbox::with(HELLO).build().len();
    assert!(size <= 24_000, "{size} bytes");
}

#[test]
fn the_ray_tracer_is_small() {
    let size = Sandbox::with(ray_tracer()).build().len();
    assert!(size <= 112_000, "{size} bytes");
}

#[test]
fn the_same_sources_give_the_same_bytes_in_any_folder() {
    let build = || {
        let sandbox = Sandbox::with(format!("import './lib/fail.ts';\n{}", ray_tracer()));
        sandbox.write("lib/fail.ts", "if (process.argv.length > 9) throw new Error('too many');");
        sandbox.build()
    };
    assert!(build() == build());
}

#[test]
fn text_goes_to_stdout_or_to_a_file() {
    let sandbox = Sandbox::with("function twice(x: number) { return 2 * x; }\nconsole.log(twice(21));");
    for (form, expected) in [("ir", "twice"), ("wat", "(module")] {
        let text = sandbox.medlar(&["build", "--no-opt", "--emit", form, "main.ts"]).stdout;
        assert!(text.contains(expected), "{text}");
        sandbox.medlar(&["build", "--no-opt", "--emit", form, "main.ts", "-o", "text"]).assert_prints("");
        assert_eq!(fs::read_to_string(sandbox.path("text")).unwrap(), text);
    }
}

#[test]
fn a_failed_build_leaves_the_old_output() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.build();
    sandbox.write("main.ts", "let = ;");
    sandbox.medlar(&["build", "main.ts", "-o", "main.wasm"]).assert_error(&["main.ts:1:"]);
    sandbox.medlar(&["run", "main.wasm"]).assert_prints("hello\n");
}

#[test]
fn the_source_is_never_overwritten() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.medlar(&["build", "main.ts", "-o", "./main.ts"]).assert_error(&["overwrite"]);
    sandbox.run().assert_prints("hello\n");
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    Sandbox::with(HELLO).medlar(&["build", "main.ts", "-o", "nowhere/main.wasm"]).assert_error(&["nowhere/main.wasm"]);
}

//! `medlar parity`.

use serde_json::{Value, json};

use crate::support::repository;
use crate::{HELLO, Outcome, Sandbox};

const BOTH_STREAMS: &str = "console.log('out');\nconsole.error('first');\nconsole.error('last');\n";

fn assert_clean(options: &[&str], folders: &[&str]) {
    let mut command = Sandbox::new().command(&["parity"]);
    let cache = tempfile::tempdir().unwrap();
    command.args(options).args(folders).current_dir(repository().join("tests")).env("MEDLAR_CACHE_DIR", cache.path());
    // Each of its runs has a time limit of its own.
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{stdout}{stderr}");
}

#[test]
fn slow_the_core_and_language_cases_agree_everywhere() {
    assert_clean(&[], &["cases/core", "cases/language"]);
}

#[cfg(feature = "wasm-opt")]
#[test]
fn slow_they_agree_after_wasm_opt() {
    assert_clean(&["-O"], &["cases/core", "cases/language", "targets"]);
}

#[test]
fn slow_echo_input_and_every_kind_of_ending_agree_everywhere() {
    assert_clean(&[], &["targets"]);
}

/// The report when the JavaScript host in Node has a fault. `spoil` is code that may change `imports`.
fn with_faulty_host(spoil: &str, options: &[&str]) -> Outcome {
    let sandbox = Sandbox::with(BOTH_STREAMS);
    let fault = format!(
        "const {{ instantiate }} = WebAssembly;
        let memory;
        WebAssembly.instantiate = async (bytes, modules) => {{
          const imports = modules.medlar;
          if (imports) {{ {spoil} }}
          const made = await instantiate(bytes, modules);
          memory = made.instance.exports.memory;
          return made;
        }};"
    );
    sandbox.write("fault.cjs", fault);
    let mut command = sandbox.command(&["parity", "--targets", "node,wasmtime,js,wasi", "main.ts"]);
    sandbox.outcome(command.args(options).env("NODE_OPTIONS", "--require ./fault.cjs"))
}

#[track_caller]
fn assert_red(outcome: &Outcome, parts: &[&str]) {
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    for part in parts {
        assert!(outcome.stdout.contains(part), "no {part:?} in:\n{}", outcome.stdout);
    }
}

#[test]
fn the_matrix_has_each_stream_of_each_host() {
    with_faulty_host("", &[]).assert_prints(concat!(
        "          node       wasmtime   js         wasi\n",
        "main.ts: ok\n",
        "  stdout  04110163   04110163   04110163   04110163\n",
        "  stderr  197403f1   197403f1   197403f1   197403f1\n",
        "  exit    0          0          0          0\n",
        "\n",
        "main.ts: 1 program, 1 the same, 0 different\n",
    ));
}

#[test]
fn a_host_without_print_err_goes_red() {
    assert_red(&with_faulty_host("delete imports.print_err;", &[]), &["stderr differs at line 1", "print_err"]);
    assert_red(&with_faulty_host("imports.print_err = () => {};", &[]), &["js         (the end)"]);
}

#[test]
fn a_lost_last_newline_goes_red() {
    let spoil = "const { print_err } = imports;
        const isLast = (at, length) => Buffer.from(memory.buffer, at, length).includes('last');
        imports.print_err = (at, length) => print_err(at, length - isLast(at, length));";
    let lines = "stderr differs at line 2\n    wasmtime   \"last\\n\"\n    js         \"last\"\n";
    assert_red(&with_faulty_host(spoil, &[]), &[lines, "1 program, 0 the same, 1 different"]);
}

#[test]
fn another_exit_code_goes_red() {
    let spoil = "process.on('exit', () => { process.exitCode = 4; });";
    assert_red(&with_faulty_host(spoil, &[]), &["4!", "exit code is 4 on js, and 0 on wasmtime"]);
    let report: Value = serde_json::from_str(&with_faulty_host(spoil, &["--json"]).stdout).unwrap();
    assert_eq!(
        (&report["ok"], &report["paths"]),
        (&json!(false), &json!([{ "path": "main.ts", "programs": 1, "agree": 0 }]))
    );
    assert_eq!(report["programs"][0]["runs"]["js"], json!({ "stdout": "04110163", "stderr": "197403f1", "exit": 4 }));
    assert_eq!(report["programs"][0]["differences"][0]["target"], "js");
}

#[test]
fn a_difference_from_node_alone_goes_red() {
    let sandbox = Sandbox::with("console.log('same');\nconsole.log(process.env.TZ);");
    let lines = "stdout differs at line 2\n    node       \"UTC\\n\"\n    wasmtime   \"undefined\\n\"\n";
    assert_red(&sandbox.medlar(&["parity", "--targets", "node,wasmtime,native", "main.ts"]), &[lines]);
}

#[test]
fn slow_a_program_that_hangs_or_does_not_build_spoils_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/a.ts", "while (Math.random() < 2);");
    sandbox.write("cases/b.ts", "let = ;");
    sandbox.write("cases/deep/c/main.ts", "import './part.ts';");
    for name in ["deep/c/part.ts", "types.d.ts", "node_modules/d/index.js", ".hidden/e.ts"] {
        sandbox.write(&format!("cases/{name}"), HELLO);
    }
    let outcome = sandbox.medlar(&["parity", "--targets", "wasmtime,chromium", "--timeout", "4", "-j1", "cases"]);
    let parts = ["wasmtime: it did not end in 4s", "chromium: it did not end in 4s", "b.ts:1:", "main.ts: ok"];
    assert_red(&outcome, &parts);
    assert_red(&outcome, &["cases: 3 programs, 1 the same, 2 different"]);
}

#[test]
fn an_empty_path_or_a_missing_host_is_an_error() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.write("empty/notes.txt", "");
    sandbox.medlar(&["parity", "main.ts", "empty"]).assert_error(&["no programs in empty"]);
    sandbox.medlar(&["parity", "absent"]).assert_error(&["cannot read absent"]);
    sandbox.medlar(&["parity", "--targets", "wasi", "main.ts"]).assert_error(&["at least two"]);
    let with = |variable, value| {
        sandbox.outcome(sandbox.command(&["parity", "main.ts"]).env_remove("NODE").env(variable, value))
    };
    with("PATH", "").assert_error(&["cannot find Node"]);
    with("CHROMIUM", "./absent").assert_error(&["cannot find Chromium"]);
    with("CHROMIUM", env!("CARGO_BIN_EXE_medlar")).assert_error(&["cannot start", "Chromium has ended"]);
}

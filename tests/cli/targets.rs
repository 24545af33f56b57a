//! What each target's file does on the hosts that users run it on.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::process::{Command, Stdio};
use std::thread;

use wasmparser::{Parser, Payload};

use crate::support::{repository, wait};
use crate::{HELLO, Outcome, Sandbox};

const NATIVE: &str = if cfg!(windows) { "main.exe" } else { "main" };

fn source(path: &str) -> String {
    fs::read_to_string(repository().join("tests").join(path)).unwrap()
}

/// Each import's module and name.
fn imports(wasm: &[u8]) -> Vec<(&str, &str)> {
    let section = Parser::new(0).parse_all(wasm).find_map(|payload| match payload.unwrap() {
        Payload::ImportSection(section) => Some(section),
        _ => None,
    });
    section.unwrap().into_imports().map(Result::unwrap).map(|import| (import.module, import.name)).collect()
}

impl Sandbox {
    fn build_wasi(&self) -> Vec<u8> {
        self.medlar(&["build", "main.ts", "--target", "wasi", "-o", "wasi.wasm"]).assert_prints("");
        fs::read(self.path("wasi.wasm")).unwrap()
    }

    fn build_native(&self) -> Vec<u8> {
        self.medlar(&["build", "main.ts", "--target", "native", "-o", NATIVE]).assert_prints("");
        fs::read(self.path(NATIVE)).unwrap()
    }

    fn host(&self, program: &str, script: &str) -> Command {
        let mut command = self.tool(program);
        command.env("NODE_NO_WARNINGS", "1").arg(repository().join(script)).arg("wasi.wasm");
        command
    }

    fn stock_wasmtime(&self) -> Command {
        self.host("python3", "tests/support/stock_wasmtime.py")
    }

    /// Builds `main.ts` for every target, and gives the commands that run it outside a browser.
    fn on_every_host(&self) -> [Command; 5] {
        self.build_native();
        self.build_wasi();
        self.medlar(&["build", "main.ts", "--js", "-o", "main.wasm"]).assert_prints("");
        let mut loader = self.tool("node");
        loader.arg("main.mjs");
        let node_wasi = self.host("node", "compiler/cli/src/parity/scripts/wasi.mts");
        [self.command(&["run", "main.wasm"]), loader, node_wasi, self.stock_wasmtime(), self.tool(self.path(NATIVE))]
    }

    /// Tests start processes in parallel, and one may briefly hold a file that another has just written.
    fn run_altered(&self, executable: &[u8]) -> Outcome {
        self.write(NATIVE, executable);
        while self.tool(self.path(NATIVE)).output().is_err_and(|error| error.kind() == ErrorKind::ExecutableFileBusy) {}
        self.outcome(&mut self.tool(self.path(NATIVE)))
    }
}

#[test]
fn every_import_is_called_on_every_host() {
    let sandbox = Sandbox::with(source("targets/imports.ts"));
    sandbox.write("main.stdin", source("targets/imports.stdin"));
    for mut host in sandbox.on_every_host() {
        let outcome =
            sandbox.outcome(host.args(["ünï", "", "a b"]).stdin(File::open(sandbox.path("main.stdin")).unwrap()));
        let stdout = "print 5 [ 'ünï', '', 'a b' ]\nrandom_seed true\nwall_clock true\n\
                      zone 0 Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)\nread_input 5 first\n\
                      wake_after and monotonic_clock true\nwake_on_input\n";
        assert_eq!(outcome, Outcome { stdout: stdout.into(), stderr: "print_err\n".into(), code: Some(9) }, "{host:?}");
    }
    assert_eq!(sandbox.medlar(&["parity", "--targets", "node,chromium", "main.ts"]).code, Some(0));

    // A new import fails this until the program calls it.
    let wasm = fs::read(sandbox.path("main.wasm")).unwrap();
    let linked: BTreeSet<_> = imports(&wasm).into_iter().map(|(_, name)| name).collect();
    assert_eq!(linked, medlar_imports::NAMES.iter().copied().collect());

    // That leaves `fatal`. The pages are never touched, so they cost nothing.
    sandbox.write(
        "main.ts",
        "const all = [1, 2, 3].map(() => new ArrayBuffer(2e9));\nconsole.log(all[process.argv.length].byteLength);",
    );
    for mut host in sandbox.on_every_host() {
        sandbox.outcome(&mut host).assert_error(&["error: out of memory\n"]);
    }
    assert_eq!(sandbox.medlar(&["parity", "--targets", "wasmtime,chromium", "main.ts"]).code, Some(0));
}

#[test]
fn a_conversation_through_pipes_goes_on_beside_a_timer() {
    let sandbox = Sandbox::with(
        "import { readSync } from 'node:fs';
        console.log('name?');
        console.log('got', readSync(0, Buffer.alloc(99)));
        setTimeout(() => console.log('tick'), 20);
        process.stdin.setEncoding('utf8');
        for await (const line of process.stdin) {
          if (line === 'stop\\n') break;
          console.log('got', line.trim());
        }",
    );
    for mut host in sandbox.on_every_host() {
        let mut child = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let ending = thread::spawn(|| wait(child));
        let mut lines = output.lines().map(Result::unwrap);
        for (heard, said) in [("name?", "me\n"), ("got 3", ""), ("tick", "one\n"), ("got one", "stop\n")] {
            assert_eq!(lines.next().as_deref(), Some(heard), "{host:?}");
            input.write_all(said.as_bytes()).unwrap();
        }
        // The input is still open, but nothing reads it.
        assert_eq!(ending.join().unwrap(), Some(0), "{host:?}");
    }
}

#[test]
fn characters_and_arguments_survive_in_bulk() {
    let sandbox = Sandbox::with(
        "process.stdin.setEncoding('utf8').on('data', (text) => process.stdout.write(text));
        console.log(process.argv.slice(2).join() === Array.from({ length: 2000 }, (_, i) => i).join());",
    );
    let text = "é€😀".repeat(100_000);
    for mut host in sandbox.on_every_host() {
        host.args((0..2000).map(|index| index.to_string()));
        let mut child = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, text) = (child.stdin.take().unwrap(), &text);
        let output = thread::scope(|scope| {
            scope.spawn(move || input.write_all(text.as_bytes()).unwrap());
            child.wait_with_output().unwrap()
        });
        assert!(output.status.success() && output.stdout == format!("true\n{text}").as_bytes(), "{host:?}");
    }
}

#[test]
fn json_in_and_out_is_a_small_wasi_command() {
    let sandbox = Sandbox::with(source("targets/input/json.ts"));
    let wasm = sandbox.build_wasi();
    assert!(wasm.len() <= 160_000, "{} bytes", wasm.len());
    assert!(imports(&wasm).iter().all(|&(module, _)| module == "wasi_snapshot_preview1"));
    let input = File::open(repository().join("tests/targets/input/json.stdin")).unwrap();
    let expected = "{\"names\":[\"mispel\",\"枇杷\"],\"total\":3.5}\n";
    sandbox.outcome(sandbox.stock_wasmtime().stdin(input)).assert_prints(expected);
    sandbox.medlar(&["run", "wasi.wasm"]).assert_error(&["--target wasi", "wasmtime FILE"]);
}

#[test]
fn a_stack_overflow_is_catchable_on_stock_wasmtime() {
    let sandbox = Sandbox::with(source("cases/core/stack-overflow.ts"));
    sandbox.build_wasi();
    sandbox.outcome(&mut sandbox.stock_wasmtime()).assert_prints(&source("cases/core/stack-overflow.stdout"));
}

#[test]
fn files_are_refused_clearly() {
    for call in ["readFileSync('main.ts')", "existsSync('main.ts')", "writeFileSync('out', '')"] {
        let outcome = Sandbox::with(format!("import fs from 'node:fs';\nfs.{call};")).run();
        assert!(outcome.stderr.starts_with("Uncaught Error: Access to files is not supported"), "{outcome:?}");
    }
}

#[test]
fn a_native_executable_is_small_and_stands_alone() {
    let sandbox = Sandbox::with(HELLO);
    let size = sandbox.build_native().len();
    assert!(size <= 1_500_000, "{size} bytes");
    let elsewhere = Sandbox::new();
    fs::rename(sandbox.path(NATIVE), elsewhere.path("名前.exe")).unwrap();
    drop(sandbox);
    elsewhere.outcome(elsewhere.tool(elsewhere.path("名前.exe")).env_clear()).assert_prints("hello\n");
}

#[test]
fn a_damaged_executable_says_so() {
    let sandbox = Sandbox::with(HELLO);
    let whole = sandbox.build_native();
    for from_end in [1, 10, 14, 20, 1000] {
        let mut damaged = whole.clone();
        damaged[whole.len() - from_end] ^= 1;
        sandbox.run_altered(&damaged).assert_error(&["damaged"]);
    }
    sandbox.run_altered(&whole[..whole.len() - 1000]).assert_error(&["damaged"]);
}

#[test]
fn an_option_of_another_target_is_an_error() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.medlar(&["build", "main.ts", "--stack", "1M", "-o", "out"]).assert_error(&["--target wasi"]);
    sandbox.medlar(&["build", "main.ts", "--cpu", "native", "-o", "out"]).assert_error(&["--target native"]);
}

#[cfg(not(feature = "wasm-opt"))]
#[test]
fn wasm_opt_names_its_feature() {
    Sandbox::with(HELLO).medlar(&["build", "-O", "main.ts", "-o", "out"]).assert_error(&["--features wasm-opt"]);
}

#[cfg(feature = "wasm-opt")]
#[test]
fn wasm_opt_gives_a_smaller_module_that_runs() {
    let sandbox = Sandbox::with(crate::ray_tracer());
    sandbox.medlar(&["build", "-O", "main.ts", "-o", "small.wasm"]).assert_prints("");
    assert!(fs::read(sandbox.path("small.wasm")).unwrap().len() < sandbox.build().len());
    sandbox.medlar(&["run", "small.wasm", "96"]).assert_prints("image 96x54\nadler32 2683997039\n");
}

use std::process::Stdio;

use crate::support::wait;
use crate::{HELLO, Sandbox};

#[test]
fn the_memory_limit_ends_only_a_program_that_needs_more() {
    let sandbox = Sandbox::with(
        "const kept: number[][] = [];
        for (let i = 0; i < 2e6; i++) kept[i % Number(process.argv[2])] = [i, i, i, i];
        console.log(kept.length);",
    );
    let run = |limit, kept| sandbox.medlar(&["run", "--max-memory", limit, "main.ts", kept]);
    run("32M", "1000").assert_prints("1000\n");
    run("32M", "2e6").assert_error(&["out of memory", "32 MiB that --max-memory allows"]);
    run("0.5GB", "2e6").assert_prints("2000000\n");
    run("64", "1").assert_error(&["MiB of memory to start", "--max-memory allows 64 bytes"]);
}

#[test]
fn the_time_limit_ends_a_loop_a_timer_and_a_read() {
    for wait_for_ever in ["for (;;);", "setInterval(() => {}, 1e6);", "process.stdin.resume();"] {
        let sandbox = Sandbox::with(format!("console.log('before');\n{wait_for_ever}"));
        let outcome = sandbox.outcome(sandbox.command(&["run", "--timeout", "500ms", "main.ts"]).stdin(Stdio::piped()));
        let stderr = "error: timed out: the program ran for more than the 500ms that --timeout allows\n";
        assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(1), "before\n", stderr));
    }
    Sandbox::with(HELLO).medlar(&["run", "--timeout", "600", "main.ts"]).assert_prints("hello\n");
}

#[test]
fn the_time_limit_holds_when_nothing_reads_the_output() {
    let sandbox = Sandbox::with("for (;;) console.log('again');");
    let mut command = sandbox.command(&["run", "--timeout", "0.2", "main.ts"]);
    assert_eq!(wait(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()), Some(1));
}

#[test]
fn a_limit_that_makes_no_sense_is_refused() {
    let sandbox = Sandbox::with(HELLO);
    for option in ["--timeout=0", "--timeout=-1", "--timeout=soon", "--max-memory=lots", "--max-memory=-1M"] {
        let outcome = sandbox.medlar(&["run", option, "main.ts"]);
        assert!(outcome.code == Some(2) && outcome.stderr.contains("expected a"), "{outcome:?}");
    }
}

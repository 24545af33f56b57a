use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::Sandbox;
use crate::support::wait;

/// Reads one line of the child's output, and closes the pipe.
fn first_line(child: &mut Child) -> Option<String> {
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(stdout.lines().next()));
    receiver.recv_timeout(Duration::from_secs(60)).ok()??.ok()
}

#[test]
fn the_streams_keep_their_order_in_one_file() {
    let sandbox = Sandbox::with("for (let i = 0; i < 30000; i++) i % 7 < 5 ? console.log(i) : console.error(i);");
    let file = File::create(sandbox.path("both")).unwrap();
    let child = sandbox.command(&["run", "main.ts"]).stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
    assert_eq!(wait(child), Some(0));
    let expected: String = (0..30000).map(|i| format!("{i}\n")).collect();
    assert!(fs::read_to_string(sandbox.path("both")).unwrap() == expected);
}

#[test]
fn exiting_flushes_the_output() {
    let outcome = Sandbox::with("console.log('kept');\nprocess.exit(7);\nconsole.log('never');").run();
    assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(7), "kept\n", ""));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::with("for (;;) console.log('again');");
    let stderr = File::create(sandbox.path("stderr")).unwrap();
    let mut child = sandbox.command(&["run", "main.ts"]).stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
    let line = first_line(&mut child);
    assert_eq!((wait(child), line.as_deref()), (Some(0), Some("again")));
    assert_eq!(fs::read_to_string(sandbox.path("stderr")).unwrap(), "");
}

#[test]
fn output_arrives_while_the_program_is_still_busy() {
    let sandbox = Sandbox::with("console.log('working');\nwhile (Math.random() < 2);");
    let mut child = sandbox.command(&["run", "main.ts"]).stdout(Stdio::piped()).spawn().unwrap();
    let line = first_line(&mut child);
    child.kill().unwrap();
    assert_eq!((wait(child), line.as_deref()), (None, Some("working")));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_is_lost_is_an_error() {
    let sandbox = Sandbox::with(crate::HELLO);
    // Every write to it fails as on a full disk.
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = sandbox.command(&["run", "main.ts"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write the program's output"));
}

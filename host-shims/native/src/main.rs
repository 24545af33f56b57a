//! Runs the machine code that `medlar build --target native` has appended to this executable.
//!
//! The build script of the CLI builds it alone, so that it gets a wasmtime without Cranelift.

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use medlar_host::{Options, executable};

fn main() -> ExitCode {
    // It is both the host and the program.
    let arguments = env::args_os().take(1).chain(env::args_os());
    let arguments = arguments.map(|argument| argument.to_string_lossy().into_owned()).collect();
    match executable::run_own(&Options { arguments, ..Options::default() }).and_then(|outcome| outcome.exit) {
        Ok(code) => ExitCode::from(code as u8),
        Err(error) => {
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

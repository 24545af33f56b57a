//! The `medlar` command.

mod arguments;
mod binaryen;
mod build;
mod cached;
mod compile;
mod init;
mod javascript;
mod lsp;
mod output;
mod parity;
mod run;
mod target;
mod tools;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use medlar_driver::{Diagnostic, Style};

use crate::arguments::Command;

const CRASHED: &str = "medlar crashed: this is a bug in medlar, not in your program";

fn main() -> ExitCode {
    let command = Command::parse();
    on_deep_stack(move || match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Parity(arguments) => parity::parity(&arguments),
        Command::Init(arguments) => init::init(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Build(arguments) => build::build(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Check(arguments) => tools::check::check(&arguments),
        Command::Explain(arguments) => tools::explain::explain(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Decls(arguments) => tools::decls::decls(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Fmt(arguments) => tools::fmt::fmt(&arguments),
        Command::Lsp(_) => lsp::serve(),
    })
    .unwrap_or_else(|error| report(&error))
}

fn on_deep_stack(task: impl FnOnce() -> Result<ExitCode> + Send + 'static) -> Result<ExitCode> {
    let builder = thread::Builder::new().name("compiler".into()).stack_size(medlar_driver::STACK_BYTES);
    let worker = builder.spawn(task).context("cannot start the compiler's thread")?;
    worker.join().map_err(|_| anyhow!(CRASHED))?
}

/// The one way by which a failure reaches the user.
fn report(error: &anyhow::Error) -> ExitCode {
    tell(&describe(error, style()));
    ExitCode::FAILURE
}

fn describe(error: &anyhow::Error, style: Style) -> String {
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => rendered_in(style, diagnostic),
        None => format!("error: {error:#}\n"),
    }
}

fn rendered(diagnostic: &Diagnostic) -> String {
    rendered_in(style(), diagnostic)
}

fn rendered_in(style: Style, diagnostic: &Diagnostic) -> String {
    medlar_driver::render(diagnostic, &env::current_dir().unwrap_or_default(), style)
}

/// Writes to standard error. If that fails there is nowhere left to say so.
fn tell(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

fn style() -> Style {
    let wants_plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if io::stderr().is_terminal() && !wants_plain { Style::Colored } else { Style::Plain }
}

//! The threads of a run. The program needs one with a deep stack, which leaves another free to keep its output moving.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use wasmtime::Module;

use crate::imports::Process;
use crate::output::Output;
use crate::{Options, Outcome, engine, instance};

/// The longest that output waits in the buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
/// How long the output of a program that is out of time may wait for its reader.
const LAST_FLUSH: Duration = Duration::from_millis(250);

pub fn run(module: Module, options: &Options) -> Result<Outcome> {
    let output = Arc::new(Output::new());
    let process = Process::new(options, Arc::clone(&output));
    let program = thread::Builder::new().stack_size(engine::THREAD_STACK);
    let ending = start(program, move || instance::execute(&module, process))?;
    let Some(limit) = options.timeout else { return attend(&ending, &output) };

    // Writing blocks for as long as the reader likes, so the thread that keeps the time does none.
    let attended = Arc::clone(&output);
    match start(thread::Builder::new(), move || attend(&ending, &attended))?.recv_timeout(limit) {
        Ok(outcome) => outcome,
        Err(RecvTimeoutError::Disconnected) => bail!(CRASHED),
        Err(RecvTimeoutError::Timeout) => {
            start(thread::Builder::new(), move || output.close())?.recv_timeout(LAST_FLUSH).ok();
            let failure = anyhow!("timed out: the program ran for more than the {limit:?} that --timeout allows");
            Ok(Outcome { exit: Err(failure), stats: None })
        }
    }
}

const CRASHED: &str = "the host crashed, which is a bug in medlar";

fn start<T: Send + 'static>(thread: thread::Builder, task: impl FnOnce() -> T + Send + 'static) -> Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread.spawn(move || sender.send(task()).ok()).context("cannot start a thread for the program")?;
    Ok(receiver)
}

fn attend(ending: &Receiver<Result<Outcome>>, output: &Output) -> Result<Outcome> {
    let mut outcome = loop {
        match ending.recv_timeout(FLUSH_INTERVAL) {
            Ok(outcome) => break outcome?,
            Err(RecvTimeoutError::Timeout) => output.flush(),
            Err(RecvTimeoutError::Disconnected) => bail!(CRASHED),
        }
    };
    if let Err(error) = output.close() {
        outcome.exit = Err(anyhow!("cannot write the program's output: {error}"));
    }
    Ok(outcome)
}

//! Runs modules on wasmtime.

mod cache;
mod engine;
mod imports;
mod os;
mod output;
mod zone;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, anyhow};
use medlar_imports::exports;
use wasmtime::{Instance, Module, Store, Trap, WasmTy};

use crate::imports::{Process, Stop};
use crate::output::Output;

/// What a program may spend on calls before it gets a `RangeError`. It counts by estimates of its frames, so the
/// engine's real stack is much larger.
const STACK_BUDGET: i32 = 4 << 20;
/// Up to here, huge pages cost more to clear than they save.
const SMALL_HEAP: usize = 64 << 20;
/// The longest that output waits in the buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// All of `process.argv`.
    pub arguments: Vec<String>,
    /// A folder under which to keep machine code between runs.
    pub cache: Option<PathBuf>,
    /// Tell `perf` the names of the module's functions.
    pub perf_map: bool,
}

/// How a program that was started came to an end.
pub struct Outcome {
    /// Its exit code, or the failure that it could not catch.
    pub exit: Result<i32>,
    pub stats: Stats,
}

#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub bytes_allocated: u64,
    pub collections: u32,
    /// The size of linear memory, which never shrinks.
    pub peak_memory: usize,
}

/// Runs a module on this process's standard streams. An error means that the program never started.
pub fn run(wasm: &[u8], options: &Options) -> Result<Outcome> {
    medlar_imports::check(wasm)?;
    let module = engine::load(wasm, options)?;
    let output = Arc::new(Output::new());
    let process = Process::new(options.arguments.clone(), Arc::clone(&output));

    // The program needs a thread with a deep stack, which leaves this one free to keep its output moving.
    let (running, finished) = mpsc::channel::<()>();
    let program = thread::Builder::new()
        .stack_size(engine::THREAD_STACK)
        .spawn(move || {
            let _running = running;
            execute(&module, process)
        })
        .context("cannot start the program's thread")?;
    while finished.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        output.flush();
    }
    let mut outcome = program.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
    if let Err(error) = output.finish() {
        outcome.exit = Err(anyhow!("cannot write the program's output: {error}"));
    }
    Ok(outcome)
}

fn execute(module: &Module, process: Process) -> Result<Outcome> {
    let mut store = Store::new(module.engine(), process);
    let instance = imports::instantiate(&mut store, module).map_err(|error| anyhow!("cannot start: {error:#}"))?;
    let memory = instance.get_memory(&mut store, exports::MEMORY).context("the module exports no memory")?;
    store.data_mut().attach(memory);
    os::prefer_huge_pages(memory.data_ptr(&store).wrapping_add(SMALL_HEAP), engine::MEMORY_LIMIT - SMALL_HEAP as u64);

    let exit = drive(&mut store, instance).or_else(exit_code);
    let stats = Stats {
        bytes_allocated: counter(&mut store, instance, exports::BYTES_ALLOCATED),
        collections: counter(&mut store, instance, exports::COLLECTIONS),
        peak_memory: memory.data_size(&store),
    };
    Ok(Outcome { exit, stats })
}

/// Gives the program turns of its event loop for as long as it asks for them.
fn drive(store: &mut Store<Process>, instance: Instance) -> wasmtime::Result<i32> {
    let start = instance.get_typed_func(&mut *store, exports::START)?;
    loop {
        let code = start.call(&mut *store, STACK_BUDGET)?;
        match store.data_mut().take_pause() {
            Some(pause) => thread::sleep(pause),
            None => return Ok(code),
        }
    }
}

/// A module that links no heap has no counters.
fn counter<T: WasmTy + Default>(store: &mut Store<Process>, instance: Instance, name: &str) -> T {
    instance.get_typed_func(&mut *store, name).and_then(|read| read.call(store, ())).unwrap_or_default()
}

/// The meaning of an error that unwound the program.
fn exit_code(error: wasmtime::Error) -> Result<i32> {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Stop::Exit(code)), _) => Ok(*code),
        (Some(Stop::OutputClosed), _) => Ok(0),
        (Some(Stop::Fatal(message)), _) => Err(anyhow!("{message}")),
        (_, Some(Trap::StackOverflow)) => Err(anyhow!("the program ran out of stack")),
        _ => Err(anyhow!("the program crashed, which is a bug in medlar: {error:#}")),
    }
}

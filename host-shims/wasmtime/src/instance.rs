//! One run of a module, from its instantiation to its exit code.

use anyhow::{Context, Result, anyhow, ensure};
use medlar_imports::{exports, library};
use wasmtime::{Instance, Module, Store, Trap, WasmTy};

use crate::imports::{self, Process, Stop};
use crate::{Outcome, Stats, engine, os};

/// What a program may spend on calls before it gets a `RangeError`. It counts by estimates of its frames, so the
/// engine's real stack is much larger.
const STACK_BUDGET: i32 = 4 << 20;
/// Up to here, huge pages cost more to clear than they save.
const SMALL_HEAP: usize = 64 << 20;

pub fn execute(module: &Module, process: Process) -> Result<Outcome> {
    ensure!(module.get_export(library::services::START).is_none(), "the module is a library, not a program");
    let mut store = Store::new(module.engine(), process);
    store.limiter(|process| &mut process.memory_limit);
    let instance = imports::instantiate(&mut store, module).map_err(|error| {
        store.data().memory_limit.explain_start().unwrap_or_else(|| anyhow!("cannot start: {error:#}"))
    })?;
    let memory = instance.get_memory(&mut store, exports::MEMORY).context("the module exports no memory")?;
    store.data_mut().attach(memory);
    os::prefer_huge_pages(memory.data_ptr(&store).wrapping_add(SMALL_HEAP), engine::MEMORY_LIMIT - SMALL_HEAP as u64);

    let exit = drive(&mut store, instance).or_else(exit_code);
    let stats = Stats {
        bytes_allocated: counter(&mut store, instance, exports::BYTES_ALLOCATED),
        collections: counter(&mut store, instance, exports::COLLECTIONS),
        peak_memory: memory.data_size(&store),
    };
    Ok(Outcome { exit, stats: Some(stats) })
}

/// Gives the program turns of its event loop for as long as it asks for them.
fn drive(store: &mut Store<Process>, instance: Instance) -> wasmtime::Result<i32> {
    let start = instance.get_typed_func(&mut *store, exports::START)?;
    loop {
        let code = start.call(&mut *store, STACK_BUDGET)?;
        if !store.data_mut().await_turn() {
            return Ok(code);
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

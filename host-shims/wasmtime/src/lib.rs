//! Runs modules on wasmtime.
//!
//! Without the feature `compiler` it holds no Cranelift, and runs only the machine code of a native executable.

#[cfg(feature = "compiler")]
mod cache;
#[cfg(feature = "compiler")]
mod compiler;
mod engine;
pub mod executable;
mod imports;
mod input;
mod instance;
mod limits;
mod os;
mod output;
mod supervisor;
mod zone;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
#[cfg(feature = "compiler")]
pub use cache::{Cache, Key};
#[cfg(feature = "compiler")]
pub use compiler::Processors;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// All of `process.argv`.
    pub arguments: Vec<String>,
    /// A folder under which to keep machine code between runs.
    pub cache: Option<PathBuf>,
    /// Tell `perf` the names of the module's functions.
    pub perf_map: bool,
    /// The most bytes that linear memory may grow to.
    pub max_memory: Option<u64>,
    /// How long to wait for the program. Its code holds no checks of the time, so one that is given up on keeps its
    /// thread until the process ends.
    pub timeout: Option<Duration>,
}

/// How a program that was started came to an end.
pub struct Outcome {
    /// Its exit code, or the failure that it could not catch.
    pub exit: Result<i32>,
    /// `None` if it ran out of time.
    pub stats: Option<Stats>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub bytes_allocated: u64,
    pub collections: u32,
    /// The size of linear memory, which never shrinks.
    pub peak_memory: usize,
}

/// Runs a module on this process's standard streams. An error means that the program never started.
#[cfg(feature = "compiler")]
pub fn run(wasm: &[u8], options: &Options) -> Result<Outcome> {
    supervisor::run(compiler::load(wasm, options)?, options)
}

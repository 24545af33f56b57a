//! The limit on linear memory. The engine asks only when memory grows, so it costs a program no time.

use anyhow::{Error, anyhow};
use wasmtime::ResourceLimiter;

const MEBIBYTE: f64 = (1 << 20) as f64;

pub struct MemoryLimit {
    bytes: Option<u64>,
    /// The size that was last asked for, if that was refused.
    refused: Option<usize>,
}

impl MemoryLimit {
    pub fn new(bytes: Option<u64>) -> Self {
        Self { bytes, refused: None }
    }

    /// Why the module could not be instantiated, if this limit is the cause.
    pub fn explain_start(&self) -> Option<Error> {
        let needed = (self.refused? as f64 / MEBIBYTE).ceil();
        Some(anyhow!("it needs {needed} MiB of memory to start, and --max-memory allows {}", self.describe()?))
    }

    /// Adds to the program's last words that this limit is their cause, if it is.
    pub fn explain(&self, message: &str) -> String {
        match self.refused.and(self.describe()) {
            Some(limit) => format!("{message}: the program needs more than the {limit} that --max-memory allows"),
            None => message.to_owned(),
        }
    }

    fn describe(&self) -> Option<String> {
        let bytes = self.bytes?;
        let mebibytes = (bytes as f64 / MEBIBYTE * 10.0).round() / 10.0;
        Some(if mebibytes < 1.0 { format!("{bytes} bytes") } else { format!("{mebibytes} MiB") })
    }
}

impl ResourceLimiter for MemoryLimit {
    fn memory_growing(&mut self, _current: usize, desired: usize, _maximum: Option<usize>) -> wasmtime::Result<bool> {
        self.refused = self.bytes.is_some_and(|limit| desired as u64 > limit).then_some(desired);
        Ok(self.refused.is_none())
    }

    fn table_growing(&mut self, _current: usize, _desired: usize, _maximum: Option<usize>) -> wasmtime::Result<bool> {
        Ok(true)
    }
}

//! Each target's file, made from a compiled program.

use anyhow::Result;
use medlar_driver::Compiled;
use medlar_host::{Processors, executable};

use crate::arguments::Compiler;
use crate::{binaryen, cached};

static LAUNCHER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/launcher"));

/// What stock wasmtime gives a module. Node gives nearly twice as much.
pub const WASI_STACK: u32 = 512 << 10;

pub fn wasm(compiled: &Compiled, flags: Compiler) -> Result<Vec<u8>> {
    binaryen::finish(compiled.wasm(), flags)
}

pub fn wasi(compiled: &Compiled, flags: Compiler, stack: u32) -> Result<Vec<u8>> {
    binaryen::finish(compiled.wasi(stack), flags)
}

pub fn native(wasm: &[u8], processors: Processors) -> Result<Vec<u8>> {
    executable::make(LAUNCHER, wasm, processors, cached::folder().as_deref())
}

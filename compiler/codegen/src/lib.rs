//! Turns an [`Image`] into a WebAssembly module.
//!
//! 1. `plan` finds the functions that the entry reaches, what each can do, and a nesting for its control flow.
//! 2. `lower` writes each as flat Wasm (`asm`), with the help of `routine`s, and lays out the `data` that it names.
//! 3. `link` adds those functions to the runtime's module, and drops the parts of the runtime that nothing reaches.

mod asm;
mod data;
mod form;
mod link;
mod lower;
mod plan;
mod routine;

use medlar_ir::Image;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Collect far more often than needed, to bring out faults.
    pub gc_stress: bool,
    /// Keep the names of functions, for profilers.
    pub names: bool,
    /// Make a WASI command, for a host with this many bytes of native stack.
    pub wasi_stack: Option<u32>,
}

pub fn emit(image: &Image, options: &Options) -> Vec<u8> {
    let mut module = link::link(&plan::Plan::new(image), *options);
    medlar_imports::stamp(&mut module);
    module
}

//! The compiler as a library: sources in, bytes or a diagnostic out. It does no IO, and builds for wasm32.

mod explain;
mod render;

use std::path::Path;
use std::sync::Arc;

pub use explain::{Explained, explain};
pub use medlar_analysis::explain::{Cause, Described, Dynamic, Loss, Operation, Specialization, Why};
use medlar_front::library::Interface;
pub use medlar_front::{Checked, Diagnostic, FileKind, Files, Severity};
use medlar_ir::{Image, Program};
pub use medlar_opt::Surveyed;
pub use render::{Style, printable, render};

/// The stack that `compile` needs for the deepest nesting that it accepts.
pub const STACK_BYTES: usize = 256 << 20;

static PRELUDE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/prelude.bin"));

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Without this, the user's code stays generic.
    pub optimize: bool,
    /// Collect garbage far more often than needed, and poison what is freed.
    pub gc_stress: bool,
    /// Check the IR after every pass, and panic at the one that breaks it.
    pub verify: bool,
    /// Keep the names of functions in the module.
    pub names: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { optimize: true, gc_stress: false, verify: false, names: false }
    }
}

/// A program that has passed every stage but the last, which cannot fail.
pub struct Compiled {
    pub warnings: Vec<Diagnostic>,
    /// What a library exports and imports.
    pub library: Option<Interface>,
    image: Image,
    options: Options,
}

/// Compiles the module at an absolute path, with all that it imports.
pub fn compile(entry: &Path, files: Arc<dyn Files>, options: Options) -> Result<Compiled, Diagnostic> {
    let (program, warnings) = medlar_front::lower_program(Program::decode(PRELUDE), entry, files)?;
    Ok(specialize(program, warnings, options))
}

/// Runs only the front end, and gives every error that it finds.
pub fn check(entry: &Path, files: Arc<dyn Files>) -> Checked {
    medlar_front::check_program(Program::decode(PRELUDE), entry, files)
}

/// Like `compile`, for a module whose exports the host will call.
pub fn compile_library(entry: &Path, files: Arc<dyn Files>, options: Options) -> Result<Compiled, Diagnostic> {
    let (program, warnings, interface) = medlar_front::lower_library(Program::decode(PRELUDE), entry, files)?;
    Ok(Compiled { library: Some(interface), ..specialize(program, warnings, options) })
}

fn specialize(program: Program, warnings: Vec<Diagnostic>, options: Options) -> Compiled {
    let mut image = medlar_analysis::specialize(program, options.optimize);
    if options.verify
        && let Err(fault) = medlar_ir::verify::image(&image)
    {
        panic!("specialisation made invalid IR: {fault}");
    }
    if options.optimize {
        medlar_opt::optimize(&mut image, options.verify);
    }
    Compiled { warnings, library: None, image, options }
}

impl Compiled {
    pub fn wasm(&self) -> Vec<u8> {
        self.emit(self.options.names, None)
    }

    /// The module as a command for WASI preview 1, on a host that has this many bytes of native stack.
    pub fn wasi(&self, stack: u32) -> Vec<u8> {
        self.emit(self.options.names, Some(stack))
    }

    /// The IR from which the module is made.
    pub fn ir(&self) -> String {
        medlar_ir::print::image(&self.image)
    }

    /// The module as text, always with names.
    pub fn wat(&self) -> String {
        wasmprinter::print_bytes(self.emit(true, None)).expect("the code generator emits well-formed modules")
    }

    fn emit(&self, names: bool, wasi_stack: Option<u32>) -> Vec<u8> {
        medlar_codegen::emit(
            &self.image,
            &medlar_codegen::Options { gc_stress: self.options.gc_stress, names, wasi_stack },
        )
    }
}

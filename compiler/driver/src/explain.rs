//! A compilation that keeps notes. It makes the same module as one that does not.

use std::path::Path;
use std::sync::Arc;

use medlar_analysis::explain::{Findings, remove_marks};
use medlar_ir::origins::Origins;
use medlar_ir::{FuncId, Image, Program};
use medlar_opt::Surveyed;

use crate::{Compiled, Diagnostic, Files, Options, PRELUDE};

pub struct Explained {
    pub origins: Origins,
    /// Of the program's functions, by index.
    pub names: Vec<String>,
    pub prelude_files: Vec<(String, Vec<FuncId>)>,
    pub findings: Findings,
    /// Each callee with its caller, as functions of the program, in the order in which they were inlined.
    pub inlined: Vec<(FuncId, FuncId)>,
    pub survey: Vec<Surveyed>,
    /// With the names of its functions.
    pub module: Vec<u8>,
    compiled: Compiled,
}

pub fn explain(entry: &Path, files: Arc<dyn Files>, is_library: bool) -> Result<Explained, Diagnostic> {
    let prelude = Program { origins: Some(Origins::default()), ..Program::decode(PRELUDE) };
    let mut program = match is_library {
        true => medlar_front::lower_library(prelude, entry, files)?.0,
        false => medlar_front::lower_program(prelude, entry, files)?.0,
    };
    let names = program.functions.values().map(|def| program.tables.atoms.text(def.name)).collect();
    let (mut image, findings) = medlar_analysis::explain::explain(&mut program);
    let inlined = medlar_opt::optimize(&mut image, false);
    let survey = medlar_opt::survey(&image);
    remove_marks(&mut image);
    let compiled =
        Compiled { warnings: Vec::new(), library: None, image, options: Options { names: true, ..Options::default() } };
    let (origins, prelude_files) = (program.origins.unwrap_or_default(), program.prelude_files.into_iter().collect());
    Ok(Explained { origins, names, prelude_files, findings, inlined, survey, module: compiled.wasm(), compiled })
}

impl Explained {
    pub fn image(&self) -> &Image {
        &self.compiled.image
    }

    pub fn wat(&self) -> String {
        self.compiled.wat()
    }
}

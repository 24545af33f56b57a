//! Turns TypeScript and JavaScript into a generic [`Program`]: parses the modules, binds their names, and lowers
//! them. All sugar ends here. What is not an operation of the IR becomes a call to a function of the prelude.
//!
//! The passes recurse as deeply as the source nests. That is limited, but the limit needs a large stack.

mod bind;
mod check;
mod diagnostic;
mod erase;
mod fault;
mod files;
pub mod library;
mod lower;
mod modules;
mod nesting;
mod parse;
mod prelude;
mod reader;
mod recovery;
mod source;
mod spelling;
pub mod syntax;
mod tokens;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use check::{Checked, check_program};
pub use diagnostic::{Code, Diagnostic, Fix, Label, Severity, closest, is_in_package};
pub use files::{FileKind, Files};
pub use lower::NODE_GLOBALS;
use medlar_ir::Program;
pub use parse::is_declaration_file;
pub use reader::{Reader, Tree};
pub use source::MAX_FILE_BYTES;
pub use spelling::foreign_name;

use crate::modules::Graph;

/// The text of a TypeScript module, with spaces where its types were.
pub fn without_types(path: &Path, text: &str) -> Result<String, Diagnostic> {
    let mut sources = source::Sources::default();
    let source = sources.add(path.to_owned(), text);
    let erased = parse::parse(source, Some(modules::Format::Standard)).map(|it| erase::erase_types(source, &it.0));
    erased.map_err(|fault| sources.diagnose(fault))
}

/// Lowers what `index.ts` reaches, and every `*.runtime.d.ts`. Each file is given as its path within the prelude's
/// folder, and its text.
pub fn lower_prelude(files: &[(&str, &str)]) -> Result<Program, Diagnostic> {
    let root = Path::new("/prelude");
    let files: BTreeMap<PathBuf, String> = files.iter().map(|&(name, text)| (root.join(name), text.into())).collect();
    let mut program = Program::default();
    prelude::declare_externs(&mut program, &files)?;
    let graph = Graph::load(&root.join("index.ts"), Arc::new(files), |_| Vec::new())?;
    let lowered = bind::bind(&graph, true).and_then(|names| prelude::lower(program, &graph, &names));
    lowered.map_err(|fault| graph.sources.diagnose(fault))
}

/// Adds the program whose entry is at an absolute path to the prelude. It comes with its warnings.
pub fn lower_program(
    prelude: Program,
    entry: &Path,
    files: Arc<dyn Files>,
) -> Result<(Program, Vec<Diagnostic>), Diagnostic> {
    let graph = Graph::load(entry, files, |name| lower::builtin_exports(&prelude, name))?;
    let lowered = bind::bind(&graph, false).and_then(|names| lower::program(prelude, &graph, &names));
    let (program, warnings) = lowered.map_err(|fault| graph.sources.diagnose(fault))?;
    Ok((program, warnings.into_iter().map(|fault| graph.warning(fault)).collect()))
}

/// Like `lower_program`, for an entry whose exports the host will call.
pub fn lower_library(
    prelude: Program,
    entry: &Path,
    files: Arc<dyn Files>,
) -> Result<(Program, Vec<Diagnostic>, library::Interface), Diagnostic> {
    let graph = Graph::load(entry, files.clone(), |name| lower::builtin_exports(&prelude, name))?;
    let lowered = bind::bind(&graph, false).and_then(|names| {
        let described = library::describe(&graph, &names, Reader::new(files))?;
        let (program, warnings) = lower::library(prelude, &graph, &names, &described)?;
        let warnings = warnings.into_iter().chain(described.warnings).map(|fault| graph.warning(fault));
        Ok((program, warnings.collect(), described.interface))
    });
    lowered.map_err(|fault| graph.sources.diagnose(fault))
}

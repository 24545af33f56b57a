//! Turns TypeScript and JavaScript into a generic [`Program`]: parses the modules, binds their names, and lowers
//! them. All sugar ends here. What is not an operation of the IR becomes a call to a function of the prelude.
//!
//! The passes recurse as deeply as the source nests. That is limited, but the limit needs a large stack.

mod bind;
mod diagnostic;
mod erase;
mod files;
mod lower;
mod modules;
mod nesting;
mod parse;
mod prelude;
mod source;
mod syntax;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use diagnostic::{Diagnostic, Severity};
pub use files::{FileKind, Files};
use medlar_ir::Program;

use crate::modules::Graph;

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
    let warning = |fault| Diagnostic { severity: Severity::Warning, ..graph.sources.diagnose(fault) };
    Ok((program, warnings.into_iter().map(warning).collect()))
}

//! What is wrong with a program, as far as the front end can tell.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use medlar_ir::Program;

use crate::modules::Graph;
use crate::source::Fault;
use crate::{Diagnostic, Files, Severity, bind, lower};

pub struct Checked {
    /// Every file that the entry reaches.
    pub files: Vec<PathBuf>,
    /// The errors, or else the warnings.
    pub diagnostics: Vec<Diagnostic>,
}

/// Like `lower_program`, but with every error that one run can find.
pub fn check_program(prelude: Program, entry: &Path, files: Arc<dyn Files>) -> Checked {
    let graph = match Graph::load(entry, files, |name| lower::builtin_exports(&prelude, name)) {
        Ok(graph) => graph,
        Err(error) => return Checked { files: Vec::new(), diagnostics: vec![error] },
    };
    let diagnostics = match bind::bind(&graph, false).and_then(|names| lower::program(prelude, &graph, &names)) {
        Ok((_, warnings)) => warnings.into_iter().map(|it| graph.warning(it)).collect(),
        Err(fault) => graph.sources.diagnose_all(fault),
    };
    Checked { files: graph.sources.iter().map(|source| source.path.clone()).collect(), diagnostics }
}

impl Graph {
    pub(crate) fn warning(&self, fault: Fault) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.sources.diagnose(fault) }
    }
}

//! Single files as they are written, with their types, for the tools.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use swc_common::DUMMY_SP;
use swc_ecma_ast::ModuleItem;

use crate::modules::{Format, Manner, Resolved, Resolver};
use crate::parse::parse_leniently;
use crate::source::Sources;
use crate::{Diagnostic, Files};

pub struct Reader(Resolver);

pub struct Tree {
    /// Without links.
    pub path: PathBuf,
    /// Without a byte order mark. A position in the tree is one more than its offset here.
    pub text: Arc<str>,
    /// With errors, those top-level statements that could be read.
    pub body: Vec<ModuleItem>,
    pub is_commonjs: bool,
    pub errors: Vec<Diagnostic>,
}

impl Reader {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self(Resolver::new(files))
    }

    pub fn read(&self, path: &Path) -> Result<Tree, Diagnostic> {
        let unreadable = |message| Diagnostic::about_file(path, message);
        let (path, format) = self.0.entry(path).map_err(unreadable)?;
        let mut sources = Sources::default();
        let source = sources.add(path.clone(), &self.0.read(&path).map_err(unreadable)?);
        let ((body, format), fault) = match format {
            Some(Format::Json) => ((Vec::new(), Format::Json), None),
            format => parse_leniently(source, format),
        };
        let text = source.shared_text();
        let errors = fault.map(|fault| sources.diagnose_all(fault)).unwrap_or_default();
        Ok(Tree { path, text, body, is_commonjs: format == Format::CommonJs, errors })
    }

    /// The file that an `import`, or else a `require`, leads to.
    pub fn resolve(&self, from: &Path, specifier: &str) -> Option<PathBuf> {
        [Manner::Import, Manner::Require].into_iter().find_map(|manner| {
            if let Ok(Resolved::File(path, _)) = self.0.resolve(from, specifier, manner, DUMMY_SP) {
                Some(path)
            } else {
                None
            }
        })
    }
}

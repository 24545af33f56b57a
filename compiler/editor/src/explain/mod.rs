//! Why a program is as fast and as big as it is, from one compilation that keeps notes.

mod functions;
mod queries;
mod report;
mod size;
mod syntax;
mod text;
mod wording;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use medlar_driver::{Described, Explained};
use medlar_front::Diagnostic;
use medlar_ir::FuncId;
use medlar_ir::origins::Extent;
use rustc_hash::FxHashMap;

pub use self::report::*;
use self::syntax::Syntax;
use crate::{Location, Project};

/// A function, the index of one of its copies, and the value that this copy stores.
type Stored = (FuncId, usize, Described);

pub struct Explanation {
    pub report: Report,
    explained: Explained,
    /// For each of the report's functions: the compiled ones that have its code.
    hosts: Vec<Vec<FuncId>>,
    /// By the name in each store to a variable.
    variables: FxHashMap<(String, crate::Position), Vec<Stored>>,
    names: FxHashMap<PathBuf, String>,
    wat: OnceCell<String>,
}

/// Turns the compiler's positions into the user's.
#[derive(Clone, Copy)]
struct Context<'a> {
    project: &'a Project,
    explained: &'a Explained,
    syntax: &'a FxHashMap<&'a Path, Syntax>,
}

impl Project {
    /// Compiles the program, so it takes as long as a build.
    pub fn explain(&self, entry: &Path) -> Result<Explanation, Diagnostic> {
        Ok(self.explanation(medlar_driver::explain(entry, self.files.clone(), false)?))
    }

    pub fn explain_library(&self, entry: &Path) -> Result<Explanation, Diagnostic> {
        Ok(self.explanation(medlar_driver::explain(entry, self.files.clone(), true)?))
    }

    fn explanation(&self, explained: Explained) -> Explanation {
        let syntax_of = |path| self.document(path).map(|it| Syntax::new(&it)).unwrap_or_default();
        let syntax = explained.origins.files.iter().map(|(_, path)| (&**path, syntax_of(path))).collect();
        let context = Context { project: self, explained: &explained, syntax: &syntax };
        let module = size::Module::measure(&explained.module);
        let outline = functions::Outline::new(context, &module);
        let report = Report {
            loss: explained.findings.loss.as_ref().map(|loss| context.loss(loss)),
            objects: context.objects(),
            size: context.size(&module, &outline),
            functions: outline.functions,
        };
        let mut variables = FxHashMap::<_, Vec<_>>::default();
        for (index, copy) in explained.findings.copies.iter().enumerate() {
            for (name, value) in &copy.variables {
                let Location { file, start, .. } = context.location(*name);
                variables.entry((file, start)).or_default().push((copy.function, index, value.clone()));
            }
        }
        let names = explained.origins.files.iter().map(|(_, path)| (path.clone(), self.name_of(path))).collect();
        Explanation { report, hosts: outline.hosts, variables, names, wat: OnceCell::new(), explained }
    }
}

impl<'a> Context<'a> {
    fn syntax(self, extent: Extent) -> (&'a Syntax, std::ops::Range<usize>) {
        let (path, span) = self.explained.origins.locate(extent);
        (&self.syntax[path], span)
    }

    /// All of `object.key`, for an extent that is only the key.
    fn whole(self, extent: Extent) -> Extent {
        let (syntax, span) = self.syntax(extent);
        let access = syntax.accesses.get(&span.start).filter(|it| it.end == span.end);
        Extent { start: extent.start - access.map_or(0, |it| span.start - it.start) as u32, ..extent }
    }

    fn location(self, extent: Extent) -> Location {
        let (path, span) = self.explained.origins.locate(extent);
        let text = self.project.document(path).map(|it| it.tree.text.clone()).unwrap_or_default();
        self.project.lines(path, &text).location(span)
    }

    /// The start of the text that is there, on one line.
    fn source(self, extent: Extent) -> String {
        const LONGEST: usize = 60;
        let (path, span) = self.explained.origins.locate(extent);
        let Ok(document) = self.project.document(path) else { return String::new() };
        let text = document.text(span);
        let shown = text[..text.floor_char_boundary(LONGEST)].lines().next().unwrap_or_default();
        format!("{shown}{}", if shown.len() < text.len() { "…" } else { "" })
    }

    fn objects(self) -> Vec<Object> {
        let mut objects: Vec<Object> = Vec::new();
        for layout in &self.explained.findings.layouts {
            let fields = layout.fields.iter().map(|(name, value, storage)| wording::field(name, value, *storage));
            let (name, location) = (layout.name.clone(), self.location(layout.at));
            objects.push(Object { name, location, bytes: layout.bytes, fields: fields.collect() });
        }
        objects.sort_by(|a, b| a.location.cmp(&b.location));
        objects.dedup_by(|a, b| a.location == b.location && a.fields == b.fields);
        objects
    }
}

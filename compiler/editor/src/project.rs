//! The files of a program at one moment. Each is read when it is first needed, and then remembered.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use medlar_front::{Checked, Code, Diagnostic, Files, Reader, Severity, is_declaration_file, is_in_package};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::Document;
use crate::positions::Lines;
use crate::{Problem, lints};

/// Paths that are passed to it are absolute.
pub struct Project {
    pub(crate) files: Arc<dyn Files>,
    base: PathBuf,
    reader: Reader,
    documents: RefCell<FxHashMap<PathBuf, Result<Rc<Document>, Diagnostic>>>,
    lines: RefCell<FxHashMap<PathBuf, Rc<Lines>>>,
}

/// By file and position, and each once.
pub fn put_in_order(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by(|a, b| (&a.path, a.span.start, &a.message).cmp(&(&b.path, b.span.start, &b.message)));
    diagnostics.dedup_by(|a, b| (&a.path, &a.span, &a.message) == (&b.path, &b.span, &b.message));
}

impl Project {
    /// Locations are given relative to `base`.
    pub fn new(files: Arc<dyn Files>, base: &Path) -> Self {
        let (documents, lines) = Default::default();
        Self { reader: Reader::new(files.clone()), files, base: base.to_owned(), documents, lines }
    }

    /// What is wrong with these files and all that they import, by file and position.
    pub fn check(&self, entries: &[PathBuf]) -> Checked {
        let (mut reached, mut diagnostics) = (BTreeSet::new(), Vec::new());
        // Starting from the files that no other imports, most are reached once, and by their whole chain of imports.
        let importers = entries.iter().filter(|_| entries.len() > 1);
        let imported: FxHashSet<_> = importers.flat_map(|entry| self.imports_of(entry)).collect();
        let (inner, outer): (Vec<_>, Vec<_>) = entries.iter().partition(|&entry| imported.contains(entry));
        for entry in outer.into_iter().chain(inner) {
            if is_declaration_file(entry) {
                diagnostics.extend(self.document(entry).map_or_else(|error| vec![error], |it| it.tree.errors.clone()));
            } else if !reached.contains(entry) {
                let checked = medlar_driver::check(entry, self.files.clone());
                reached.extend(checked.files);
                diagnostics.extend(checked.diagnostics);
            }
        }
        // A name that has an error needs no warning as well.
        let place = |path: &Path, span: &Range<usize>| (path.to_owned(), span.start);
        let labels = diagnostics.iter().flat_map(|it| &it.labels).map(|it| place(&it.path, &it.span));
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
        let faulty: FxHashSet<_> = errors.map(|it| place(&it.path, &it.span)).chain(labels).collect();
        // A file with a syntax error gets no warnings, so it is not parsed again for them.
        let is_syntax = |it: &&Diagnostic| matches!(it.code, Code::Syntax | Code::ForeignSpelling);
        let broken: FxHashSet<_> = diagnostics.iter().filter(is_syntax).map(|it| &it.path).collect();
        let own = entries.iter().chain(reached.iter().filter(|it| !is_in_package(it)));
        let lints = self.lints(&own.filter(|it| !broken.contains(it)).cloned().collect::<Vec<_>>());
        diagnostics.extend(lints.into_iter().filter(|it| !faulty.contains(&place(&it.path, &it.span))));
        put_in_order(&mut diagnostics);
        Checked { files: reached.into_iter().collect(), diagnostics }
    }

    /// The warnings that compiling does not give, for these files and those that they import, other than packages.
    pub fn lints(&self, entries: &[PathBuf]) -> Vec<Diagnostic> {
        let files = self.own_files(entries).into_iter().filter(|path| !is_declaration_file(path));
        files.flat_map(|path| self.document(&path)).flat_map(|document| lints::all(self, &document)).collect()
    }

    pub fn problems(&self, entry: &Path) -> Vec<Problem> {
        self.check(&[entry.to_owned()]).diagnostics.iter().map(|diagnostic| self.problem(diagnostic)).collect()
    }

    /// Gives the file's first syntax error, if it has any.
    pub fn parses(&self, path: &Path) -> Result<(), Diagnostic> {
        self.parsed(path).map(drop)
    }

    pub(crate) fn parsed(&self, path: &Path) -> Result<medlar_front::Tree, Diagnostic> {
        let tree = self.reader.read(path)?;
        tree.errors.first().cloned().map_or(Ok(tree), Err)
    }

    /// Whether the entry is the file, or imports it, directly or not. Packages are not looked into.
    pub fn reaches(&self, entry: &Path, file: &Path) -> bool {
        self.own_files(&[entry.to_owned()]).contains(file)
    }

    fn own_files(&self, entries: &[PathBuf]) -> BTreeSet<PathBuf> {
        let (mut pending, mut seen) = (entries.to_vec(), BTreeSet::new());
        while let Some(path) = pending.pop() {
            if seen.insert(path.clone()) {
                pending.extend(self.imports_of(&path).into_iter().filter(|it| !is_in_package(it)));
            }
        }
        seen
    }

    fn imports_of(&self, path: &Path) -> Vec<PathBuf> {
        let Ok(document) = self.document(path) else { return Vec::new() };
        document.index.specifiers.iter().filter_map(|(specifier, _)| self.reader.resolve(path, specifier)).collect()
    }

    pub(crate) fn document(&self, path: &Path) -> Result<Rc<Document>, Diagnostic> {
        let read = || self.reader.read(path).map(|tree| Rc::new(Document::new(tree)));
        self.documents.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The file that a specifier means to a type checker, which also finds what Node would not.
    pub(crate) fn imported(&self, from: &Document, specifier: &str) -> Option<Rc<Document>> {
        let stem = specifier.strip_suffix(".js").unwrap_or(specifier);
        let others = [".ts", ".d.ts", "/index.ts"].map(|ending| format!("{stem}{ending}"));
        let mut candidates = std::iter::once(specifier).chain(others.iter().map(String::as_str));
        self.document(&candidates.find_map(|it| self.reader.resolve(&from.tree.path, it))?).ok()
    }

    pub(crate) fn lines(&self, path: &Path, text: &str) -> Rc<Lines> {
        let make = || Rc::new(Lines::new(self.name_of(path), text));
        self.lines.borrow_mut().entry(path.to_owned()).or_insert_with(make).clone()
    }

    pub(crate) fn lines_of(&self, document: &Document) -> Rc<Lines> {
        self.lines(&document.tree.path, &document.tree.text)
    }

    /// A file as locations name it.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.base).unwrap_or(path).to_string_lossy().into_owned()
    }
}

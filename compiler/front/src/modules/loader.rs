//! Reads and parses every module that the entry can reach.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_visit::VisitWith;

use super::interface::{Export, Interface};
use super::resolver::{Manner, Resolved, Resolver};
use super::scan::Scan;
use super::{Format, Graph, Module, ModuleId};
use crate::parse::parse_leniently;
use crate::source::{Fault, MAX_PROGRAM_BYTES};
use crate::{Code, Diagnostic, Files};

struct Loader {
    graph: Graph,
    resolver: Resolver,
    files: FxHashMap<PathBuf, ModuleId>,
    builtins: FxHashMap<String, ModuleId>,
    facades: SecondaryMap<ModuleId, Option<ModuleId>>,
    scans: FxHashMap<ModuleId, Scan>,
}

impl Graph {
    /// `builtin_exports` gives the names in one of Node's modules.
    pub fn load(
        entry: &Path,
        files: Arc<dyn Files>,
        builtin_exports: impl Fn(&str) -> Vec<String>,
    ) -> Result<Self, Diagnostic> {
        let resolver = Resolver::new(files);
        let unreadable = |message| Diagnostic::about_file(entry, message);
        let (path, kind) = resolver.entry(entry).map_err(unreadable)?;
        let text = resolver.read(&path).map_err(unreadable)?;
        let mut loader = Loader {
            graph: Self { root: path.parent().unwrap_or(&path).to_owned(), ..Self::default() },
            resolver,
            files: FxHashMap::default(),
            builtins: FxHashMap::default(),
            facades: SecondaryMap::new(),
            scans: FxHashMap::default(),
        };
        loader.add_file(path, kind, &text);
        loader.follow_specifiers();
        loader.choose_facade_exports(builtin_exports);
        loader.graph.put_in_order();
        Ok(loader.graph)
    }
}

impl Loader {
    fn follow_specifiers(&mut self) {
        let mut index = 0;
        while index < self.graph.modules.len() {
            let id = ModuleId::new(index);
            index += 1;
            let Some(scan) = self.scans.remove(&id) else { continue };
            let path = self.graph.sources.containing(self.graph.modules[id].span.lo).path.clone();
            for request in self.graph.modules[id].interface.requests.clone() {
                let resolved = self.resolver.resolve(&path, &request.specifier, Manner::Import, request.span);
                let dependency = match resolved {
                    Ok(resolved) => self.add_imported(resolved, request.span),
                    Err(fault) => self.add_broken(fault),
                };
                self.graph.modules[id].dependencies.push(dependency);
            }
            for (specifier, span) in &scan.imported {
                if let Ok(resolved) = self.resolver.resolve(&path, specifier, Manner::Import, *span) {
                    let imported = self.add_imported(resolved, *span);
                    self.graph.modules[id].imported.insert(specifier.clone(), imported);
                }
            }
            self.graph.modules[id].creates_require = scan.creates_require;
            let has_require = scan.creates_require || self.graph.modules[id].format == Format::CommonJs;
            for (specifier, span) in scan.required.iter().filter(|_| has_require) {
                if let Ok(resolved) = self.resolver.resolve(&path, specifier, Manner::Require, *span) {
                    let required = self.add(resolved, *span);
                    self.graph.modules[id].required.insert(specifier.clone(), required);
                }
            }
            self.scans.insert(id, scan);
        }
    }

    /// Stands in for a module that could not be loaded.
    fn add_broken(&mut self, fault: Fault) -> ModuleId {
        let module = Module { span: fault.span, is_broken: true, ..Module::default() };
        fault.add_to(&mut self.graph.fault);
        self.graph.modules.push(module)
    }

    fn add_imported(&mut self, resolved: Resolved, request: Span) -> ModuleId {
        let id = self.add(resolved, request);
        let modules = &mut self.graph.modules;
        if modules[id].format == Format::Standard {
            return id;
        }
        let facade = Module { format: Format::Facade(id), span: modules[id].span, ..Module::default() };
        *self.facades[id].get_or_insert_with(|| modules.push(facade))
    }

    fn add(&mut self, resolved: Resolved, request: Span) -> ModuleId {
        match resolved {
            Resolved::Builtin(name) => *self.builtins.entry(name.clone()).or_insert_with(|| {
                self.graph.modules.push(Module { format: Format::Builtin(name), span: request, ..Module::default() })
            }),
            Resolved::File(path, _) if self.files.contains_key(&path) => self.files[&path],
            Resolved::File(..) if self.graph.sources.total_bytes() > MAX_PROGRAM_BYTES => {
                let message = format!("the program's files pass the limit of {} MiB", MAX_PROGRAM_BYTES >> 20);
                self.add_broken(Fault::new(request, message).with_code(Code::Limit))
            }
            Resolved::File(path, kind) => match self.resolver.read(&path) {
                Ok(text) => {
                    let id = self.add_file(path, kind, &text);
                    self.graph.sources.set_request(request);
                    id
                }
                Err(message) => self.add_broken(Fault::new(request, message).with_code(Code::UnreadableFile)),
            },
        }
    }

    /// `format` is `None` where the file's syntax decides.
    fn add_file(&mut self, path: PathBuf, format: Option<Format>, text: &str) -> ModuleId {
        let id = self.graph.modules.next_key();
        self.files.insert(path.clone(), id);
        let source = self.graph.sources.add(path, text);
        let span = source.span().shrink_to_lo();
        if format == Some(Format::Json) {
            return self.graph.modules.push(Module { format: Format::Json, span, ..Module::default() });
        }
        let ((mut body, format), mut fault) = parse_leniently(source, format);
        let interface = Interface::extract(&mut body).map_err(|it| it.add_to(&mut fault)).unwrap_or_default();
        let is_broken = fault.map(|it| it.add_to(&mut self.graph.fault)).is_some();
        let mut scan = Scan::default();
        body.visit_with(&mut scan);
        self.scans.insert(id, scan);
        self.graph.modules.push(Module { format, span, body, interface, is_broken, ..Module::default() })
    }

    /// A facade has the names that are asked of it. If it is wanted whole, it also has those that can be found.
    fn choose_facade_exports(&mut self, builtin_exports: impl Fn(&str) -> Vec<String>) {
        let mut wanted = Vec::<(ModuleId, Option<Atom>)>::new();
        for module in self.graph.modules.values() {
            let named = module.interface.all_imports().map(|import| (import.request, import.name.clone()));
            let requests = named.chain(module.interface.stars.iter().map(|&request| (request, None)));
            wanted.extend(requests.map(|(request, name)| (module.dependencies[request], name)));
            wanted.extend(module.imported.values().map(|&imported| (imported, None)));
        }
        for (facade, name) in wanted {
            let Module { format: Format::Facade(target), span, .. } = self.graph.modules[facade] else { continue };
            let names = match (&self.graph.modules[target].format, name) {
                (Format::Json, _) => Vec::new(),
                (_, Some(name)) => vec![name],
                (Format::Builtin(name), None) => builtin_exports(name).into_iter().map(Atom::from).collect(),
                (_, None) => self.found_exports(target),
            };
            let names = names.into_iter().chain(["default".into()]);
            self.graph.modules[facade]
                .interface
                .exports
                .extend(names.map(|name| (name.clone(), Export::Local(name, span))));
        }
    }

    fn found_exports(&self, module: ModuleId) -> Vec<Atom> {
        let mut names = vec!["module.exports".into()];
        let mut seen = FxHashSet::from_iter([module]);
        let mut pending = vec![module];
        while let Some(id) = pending.pop() {
            let Some(scan) = self.scans.get(&id) else { continue };
            names.extend(scan.exports.iter().cloned());
            let sources = scan.reexports.iter().filter_map(|specifier| self.graph.modules[id].required.get(specifier));
            pending.extend(sources.filter(|&&source| seen.insert(source)));
        }
        names
    }
}

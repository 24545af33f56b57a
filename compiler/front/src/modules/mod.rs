//! The graph of modules: finding and parsing them, and matching imports with exports.

mod interface;
mod link;
mod resolver;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use swc_common::Span;
use swc_ecma_ast::ModuleItem;

use self::interface::Interface;
pub use self::link::Linker;
use self::resolver::{Resolved, Resolver};
use crate::parse::parse;
use crate::source::{Fault, Sources};
use crate::{Diagnostic, Files};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(u32);
cranelift_entity::entity_impl!(ModuleId);

pub struct Module {
    /// The start of its file.
    pub span: Span,
    pub body: Vec<ModuleItem>,
    /// Not an ES module, so sloppy unless it says otherwise.
    pub is_script: bool,
    pub interface: Interface,
    /// The module for each of the interface's requests.
    dependencies: Vec<ModuleId>,
}

#[derive(Default)]
pub struct Graph {
    pub sources: Sources,
    pub modules: PrimaryMap<ModuleId, Module>,
    /// The order of evaluation, which ends with the entry.
    pub order: Vec<ModuleId>,
    pub has_cycle: bool,
    /// The folder of the entry.
    pub root: PathBuf,
}

impl Graph {
    pub fn load(entry: &Path, files: Arc<dyn Files>) -> Result<Self, Diagnostic> {
        let resolver = Resolver::new(files);
        let unreadable =
            |message| Diagnostic { message, path: entry.to_owned(), source: String::new(), span: 0..0, hint: None };
        let entry = resolver.entry(entry).map_err(unreadable)?;
        let text = resolver.read(&entry.path).map_err(unreadable)?;
        let mut graph = Self { root: folder_of(&entry.path), ..Self::default() };
        match graph.load_from(entry, &text, &resolver) {
            Ok(()) => Ok(graph),
            Err(fault) => Err(graph.sources.diagnose(fault)),
        }
    }

    pub fn entry(&self) -> ModuleId {
        ModuleId(0)
    }

    fn load_from(&mut self, entry: Resolved, text: &str, resolver: &Resolver) -> Result<(), Fault> {
        let root = self.add(&entry, text)?;
        let mut unfinished = vec![(root, folder_of(&entry.path))];
        let mut known = FxHashMap::from_iter([(entry.path, root)]);
        while let Some((id, folder)) = unfinished.last() {
            let (id, module) = (*id, &self.modules[*id]);
            let Some(request) = module.interface.requests.get(module.dependencies.len()) else {
                self.order.push(id);
                unfinished.pop();
                continue;
            };
            let found = resolver.import(folder, &request.specifier, request.span)?;
            let dependency = if let Some(&dependency) = known.get(&found.path) {
                self.has_cycle |= unfinished.iter().any(|&(open, _)| open == dependency);
                dependency
            } else {
                let text = resolver.read(&found.path).map_err(|message| Fault::new(request.span, message))?;
                let dependency = self.add(&found, &text)?;
                unfinished.push((dependency, folder_of(&found.path)));
                known.insert(found.path, dependency);
                dependency
            };
            self.modules[id].dependencies.push(dependency);
        }
        Ok(())
    }

    fn add(&mut self, file: &Resolved, text: &str) -> Result<ModuleId, Fault> {
        let source = self.sources.add(file.path.clone(), text);
        let (span, mut parsed) = (source.span().shrink_to_lo(), parse(source, file.goal)?);
        let interface = Interface::extract(&mut parsed.body)?;
        Ok(self.modules.push(Module {
            span,
            body: parsed.body,
            is_script: parsed.is_script,
            interface,
            dependencies: vec![],
        }))
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}

//! Follows imports and re-exports to the declarations that they mean.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;

use super::interface::{Export, Import};
use super::{Graph, ModuleId};
use crate::Code;
use crate::bind::{BindingId, Names};
use crate::source::Fault;

pub struct Linker<'a> {
    graph: &'a Graph,
    names: &'a Names,
    /// The imports of each module, by their local names.
    imports: FxHashMap<(ModuleId, &'a Atom), &'a Import>,
}

enum Unresolved {
    Missing,
    Ambiguous,
    /// A module that has an error may export it.
    Broken,
}

impl<'a> Linker<'a> {
    pub fn new(graph: &'a Graph, names: &'a Names) -> Self {
        let imports = graph.modules.iter().flat_map(|(id, module)| {
            module.interface.imports.iter().map(move |(local, import)| ((id, &local.sym), import))
        });
        Self { graph, names, imports: imports.collect() }
    }

    /// Checks every import and export, and pairs each imported name with its declaration.
    pub fn link(&self) -> Result<Vec<(BindingId, BindingId)>, Fault> {
        let (mut pairs, mut first) = (Vec::new(), None);
        for &id in &self.graph.order {
            let module = &self.graph.modules[id];
            for (local, import) in &module.interface.imports {
                let declaration = self.import(id, import, &mut first);
                pairs.extend(self.names.top_level(id, &local.sym).zip(declaration));
            }
            for export in module.interface.exports.values() {
                match export {
                    Export::Indirect(import) => _ = self.import(id, import, &mut first),
                    Export::Local(name, span) if self.names.top_level(id, name).is_none() && !module.is_broken => {
                        let bindings = &self.names.scopes[self.names.modules[id].scope].bindings;
                        Fault::new(*span, format!("Export '{name}' is not defined in module"))
                            .with_code(Code::MissingExport)
                            .with_hint("a type must be exported with `export type`")
                            .suggesting(
                                name,
                                bindings.iter().map(|&it| &*self.names.bindings[it].name),
                                &self.graph.sources,
                            )
                            .add_to(&mut first);
                    }
                    Export::Local(..) => {}
                }
            }
        }
        first.map_or(Ok(pairs), Err)
    }

    /// The declarations of a module that other modules can see.
    pub fn exported_declarations(&self, module: ModuleId) -> impl Iterator<Item = BindingId> {
        self.graph.modules[module].interface.exports.values().filter_map(move |export| match export {
            Export::Local(name, _) => self.names.top_level(module, name),
            Export::Indirect(_) => None,
        })
    }

    /// The properties of a module's namespace object, in order.
    pub fn namespace(&self, module: ModuleId) -> Vec<(&'a Atom, BindingId)> {
        let mut names = Vec::new();
        let mut seen = FxHashSet::from_iter([module]);
        let mut pending = vec![module];
        while let Some(id) = pending.pop() {
            names.extend(self.graph.modules[id].interface.exports.keys());
            pending.extend(self.starred(id).filter(|&starred| seen.insert(starred)));
        }
        names.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
        names.dedup();
        names.into_iter().filter_map(|name| Some((name, self.export(module, name).ok()?))).collect()
    }

    fn import(&self, importer: ModuleId, import: &'a Import, first: &mut Option<Fault>) -> Option<BindingId> {
        let importer = &self.graph.modules[importer];
        let exporter = importer.dependencies[import.request];
        let Some(name) = &import.name else { return Some(self.names.modules[exporter].namespace) };
        let module = || format!("The requested module '{}'", importer.interface.requests[import.request].specifier);
        let fault = match self.export(exporter, name) {
            Ok(binding) => return Some(binding),
            Err(Unresolved::Broken) => return None,
            Err(Unresolved::Missing) => {
                Fault::new(import.span, format!("{} does not provide an export named '{name}'", module()))
                    .with_hint("a type must be imported with `import type`")
                    .suggesting(name, self.namespace(exporter).iter().map(|it| &**it.0), &self.graph.sources)
            }
            Err(Unresolved::Ambiguous) => {
                Fault::new(import.span, format!("{} contains conflicting star exports for name '{name}'", module()))
            }
        };
        fault.with_code(Code::MissingExport).add_to(first);
        None
    }

    fn export(&self, module: ModuleId, name: &'a Atom) -> Result<BindingId, Unresolved> {
        let mut found = None;
        let mut seen = FxHashSet::default();
        let mut pending = vec![(module, name)];
        while let Some((id, name)) = pending.pop() {
            if !seen.insert((id, name)) {
                continue;
            }
            let mut follow = |import: &'a Import| {
                let exporter = self.graph.modules[id].dependencies[import.request];
                pending.extend(import.name.iter().map(|name| (exporter, name)));
                import.name.is_none().then(|| self.names.modules[exporter].namespace)
            };
            let declaration = match self.graph.modules[id].interface.exports.get(name) {
                Some(Export::Indirect(import)) => follow(import),
                Some(Export::Local(local, _)) => match self.imports.get(&(id, local)) {
                    Some(import) => follow(import),
                    None => self.names.top_level(id, local),
                },
                None => {
                    pending.extend(self.starred(id).filter(|_| name != "default").map(|starred| (starred, name)));
                    None
                }
            };
            if declaration.is_some_and(|declaration| *found.get_or_insert(declaration) != declaration) {
                return Err(Unresolved::Ambiguous);
            }
        }
        let is_broken = || seen.iter().any(|&(id, _)| self.graph.modules[id].is_broken);
        found.ok_or_else(|| if is_broken() { Unresolved::Broken } else { Unresolved::Missing })
    }

    fn starred(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        let module = &self.graph.modules[module];
        module.interface.stars.iter().map(|&request| module.dependencies[request])
    }
}

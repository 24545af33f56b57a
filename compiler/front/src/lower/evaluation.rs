//! When ES modules run. Most programs call them one after another. A module whose turn cannot be known, because of
//! top-level `await`, `import()` or `require`, gets a *record*, by which `language/modules.ts` evaluates it.

use medlar_ir::{Const, Op, Value};
use swc_ecma_ast as ast;

use super::{Lowerer, Unit};
use crate::modules::{Format, ModuleId};
use crate::source::Fault;
use crate::syntax::literal_text;

impl Unit<'_> {
    pub(super) fn choose_records(&mut self) {
        let graph = self.graph;
        let awaits = |id: ModuleId| self.names.functions[self.names.modules[id].function].awaits;
        let before_entry = &graph.order[..graph.static_count - 1];
        let is_order_known = !graph.requires_standard_module() && !before_entry.iter().copied().any(awaits);
        for (position, &id) in graph.order.iter().enumerate() {
            let runs_in_order = is_order_known && position < graph.static_count && !awaits(id);
            if graph.modules[id].format.is_es_module() && !runs_in_order {
                self.records[id] = Some(self.program.globals.push(Const::Undefined));
            }
        }
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn run_modules(&mut self) -> Value {
        let graph = self.unit.graph;
        self.make_records();
        for &id in &graph.order[..graph.static_count] {
            match (self.record(id), &graph.modules[id].format) {
                (Some(record), _) if id == graph.entry() => return self.call_helper("evaluateEntry", &[record]),
                (Some(_), _) => {}
                (None, Format::CommonJs) if !self.needs_module_object(id) => self.run_module(id),
                (None, format) if format.is_es_module() => self.run_module(id),
                (None, _) => _ = self.require_module(id),
            }
        }
        self.undefined()
    }

    fn run_module(&mut self, id: ModuleId) {
        let (function, receiver) = (self.module_function(id), self.undefined());
        self.call(function, receiver, &[]);
    }

    fn make_records(&mut self) {
        let graph = self.unit.graph;
        let mut records = cranelift_entity::SecondaryMap::<ModuleId, Option<Value>>::new();
        for &id in &graph.order {
            let Some(global) = self.unit.records[id] else { continue };
            let awaits = self.names.functions[self.names.modules[id].function].awaits;
            let operands = [self.module_function(id), self.boolean(awaits)];
            let record = self.call_helper("moduleRecord", &operands);
            self.emit(Op::StoreGlobal(global), &[record]);
            records[id] = Some(record);
        }
        for (id, module) in &graph.modules {
            for pair in module.dependencies.iter().filter_map(|&dependency| records[id].zip(records[dependency])) {
                self.call_helper("addDependency", &<[Value; 2]>::from(pair));
            }
        }
    }

    pub(super) fn record(&mut self, id: ModuleId) -> Option<Value> {
        self.unit.records[id].map(|global| self.emit(Op::LoadGlobal(global), &[]))
    }

    pub(super) fn dynamic_import(&mut self, import: &ast::Import, args: &'a [ast::ExprOrSpread]) -> Value {
        if import.phase != ast::ImportPhase::Evaluation {
            return self.fail(Fault::unsupported(import.span, "import phases are"));
        }
        let Some(&specifier) = self.values_of(args).first() else {
            return self.fail(Fault::new(import.span, "import() requires a specifier"));
        };
        let known = &self.unit.graph.modules[self.unit.module].imported;
        let text = literal_text(&args[0].expr);
        let Some(&id) = text.as_ref().and_then(|text| known.get(text)) else {
            let helper = if text.is_some() { "importMissing" } else { "importComputed" };
            return self.at(import.span).call_helper(helper, &[specifier]);
        };
        let record = self.record(id).unwrap_or_else(|| self.undefined());
        let namespace = self.load_binding(self.names.modules[id].namespace);
        self.at(import.span).call_helper("importModule", &[record, namespace])
    }

    pub(super) fn import_meta(&mut self) -> Value {
        let id = self.unit.module;
        let cache = *self.unit.metas[id].get_or_insert_with(|| self.unit.program.globals.push(Const::Undefined));
        self.once(cache, |lowerer| {
            let ([file, folder], is_main) = (lowerer.paths_of(id), lowerer.boolean(id == lowerer.unit.graph.entry()));
            lowerer.call_helper("importMeta", &[file, folder, is_main])
        })
    }
}

//! The code of modules, their namespace objects, and the entry of the program.

use std::convert::identity;

use medlar_ir::{Const, FuncId, Kinds, Op, Program, PropertyFlags, ShapeFlags, StaticId, Term, Value};
use rustc_hash::FxHashSet;
use swc_ecma_ast::MethodKind;

use super::objects::{Plan, Property};
use super::{Lowerer, Unit};
use crate::bind::Names;
use crate::modules::{Format, Graph, Linker, ModuleId};
use crate::source::Fault;
use crate::syntax::Item;

pub fn program(prelude: Program, graph: &Graph, names: &Names) -> Result<(Program, Vec<Fault>), Fault> {
    let mut unit = Unit::new(prelude, graph, names, false);
    let main = unit.main();
    let entry = unit.synthesize(|lowerer| {
        let is_script = graph.modules[graph.entry()].format == Format::CommonJs;
        let operands = [lowerer.bare_function(main, None), lowerer.boolean(is_script)];
        lowerer.call_helper("start", &operands)
    });
    unit.finish_at(entry)
}

impl<'a> Unit<'a> {
    /// Lowers every module, and makes the function that runs them. If the entry awaits, that may give a promise.
    pub(super) fn main(&mut self) -> FuncId {
        let graph = self.graph;
        self.choose_records();
        for (position, &id) in graph.order.iter().enumerate() {
            let code = self.module(id);
            let runs_in_order = position < graph.static_count && self.records[id].is_none();
            self.program.modules.extend(code.filter(|_| runs_in_order));
        }
        let wanted = self.wanted_preparations();
        self.synthesize(|lowerer| {
            wanted.into_iter().for_each(|helper| _ = lowerer.call_helper(helper, &[]));
            let [entry_path, _] = lowerer.paths_of(graph.entry());
            lowerer.call_helper("setEntryPath", &[entry_path]);
            lowerer.run_modules()
        })
    }

    pub(super) fn finish_at(mut self, entry: FuncId) -> Result<(Program, Vec<Fault>), Fault> {
        self.program.entry = Some(entry);
        let warnings = std::mem::take(&mut self.warnings).into_values();
        let warnings = warnings.chain(super::lacking::lacking_exports(&self.program, self.graph));
        Ok((self.finish()?, warnings.collect()))
    }

    /// A lowerer for code that is in no function of the source.
    pub fn lowerer(&mut self, module: ModuleId) -> Lowerer<'_, 'a> {
        let name = self.atom("");
        Lowerer::new(self, self.names.modules[module].function, name)
    }

    /// Makes the function that runs a module, unless it has no code. If it awaits, that function returns a promise.
    fn module(&mut self, id: ModuleId) -> Option<FuncId> {
        if matches!(self.graph.modules[id].format, Format::Json | Format::Builtin(_)) {
            return None;
        }
        self.enter_module(id);
        let function = self.names.modules[id].function;
        let awaits = self.names.functions[function].awaits && self.graph.modules[id].format == Format::Standard;
        let mut lowerer = self.lowerer(id);
        let code = if awaits {
            let coroutine = lowerer.coroutine_code(true, false, |lowerer| lowerer.module_body(id));
            self.synthesize(|lowerer| {
                let operands = lowerer.make_coroutine(function, coroutine);
                lowerer.call_helper("startAsync", &operands)
            })
        } else {
            lowerer.module_body(id);
            lowerer.finish(identity)
        };
        let object = self.function_object(function);
        self.lowerer(id).bare_function(code, Some(object));
        Some(code)
    }

    /// The helpers that run first in a program that has certain words in its names or strings.
    fn wanted_preparations(&self) -> Vec<&'static str> {
        let own = self.program.functions.values().filter(|def| !def.in_prelude);
        let constants = own.flat_map(|def| def.body.get().values.values()).filter_map(|inst| match inst.op {
            Op::Const(Const::String(atom)) => Some(atom),
            _ => None,
        });
        let atoms: FxHashSet<_> = constants.collect();
        let texts: Vec<_> = atoms.into_iter().map(|atom| self.program.tables.atoms.text(atom)).collect();
        type Cue = fn(&str) -> bool;
        let preparations: [(&str, Cue); 3] = [
            ("defineNumericNames", |text| text == "NaN" || text == "Infinity"),
            ("allowLegacyAccessors", |text| text.contains("__define") || text.contains("__lookup")),
            ("allowSettingProto", |text| text.contains("__proto")),
        ];
        let is_wanted = |is_cue: Cue| texts.iter().any(|text| is_cue(text));
        preparations.into_iter().filter(|it| is_wanted(it.1)).map(|it| it.0).collect()
    }

    /// Makes a function that returns what `body` gives.
    pub(super) fn synthesize(&mut self, body: impl FnOnce(&mut Lowerer) -> Value) -> FuncId {
        let mut lowerer = self.lowerer(self.graph.entry());
        let result = body(&mut lowerer);
        lowerer.builder.terminate(Term::Return(result));
        lowerer.finish(identity)
    }

    /// One namespace object may lead to more.
    pub(super) fn make_namespaces(&mut self) {
        let linker = Linker::new(self.graph, self.names);
        while let Some((module, id)) = self.namespaces.pop() {
            self.lowerer(module).make_namespace(&linker, module, id);
        }
    }
}

impl Lowerer<'_, '_> {
    fn module_body(&mut self, id: ModuleId) {
        let (module, scope) = (&self.unit.graph.modules[id], self.names.modules[id].scope);
        self.enter_scope(scope);
        match module.format {
            Format::CommonJs => self.start_commonjs(id),
            Format::Facade(target) => self.copy_exports(id, target),
            _ => {}
        }
        if module.creates_require {
            self.offer_require(id);
        }
        self.items(scope, &Item::module_list(&module.body));
        self.return_statement(None);
    }

    /// The function that `Unit::module` makes.
    pub(super) fn module_function(&mut self, id: ModuleId) -> Value {
        let object = self.unit.function_object(self.names.modules[id].function);
        self.constant(Const::Object(object, Kinds::FUNCTION))
    }

    /// A static function that programs never see.
    pub(super) fn bare_function(&mut self, code: FuncId, identity: Option<StaticId>) -> Value {
        let prototype = self.helper("FunctionPrototype");
        let plan = Plan { kind: Kinds::FUNCTION, function: Some(code), ..Plan::ordinary(prototype) };
        let id = identity.unwrap_or_else(|| self.unit.reserve_static());
        self.make(plan, Some(id))
    }

    fn make_namespace(&mut self, linker: &Linker, module: ModuleId, id: StaticId) {
        let flags = ShapeFlags::NAMESPACE | ShapeFlags::NOT_EXTENSIBLE;
        let mut plan = Plan { flags, ..Plan::ordinary(self.constant(Const::Null)) };
        for (name, binding) in linker.namespace(module) {
            let code = self.unit.synthesize(|lowerer| lowerer.load_checking(binding, true));
            let getter =
                Property::method(MethodKind::Getter, self.bare_function(code, None), PropertyFlags::ENUMERABLE);
            let atom = self.unit.atom(name);
            if self.unit.program.tables.atoms.as_numeric_key(atom).is_some() {
                let span = self.unit.graph.modules[module].span;
                self.fail(Fault::unsupported(span, "a namespace object with an export named like a number is"));
            }
            plan.add(Const::String(atom), getter);
        }
        let tag = self.unit.helper("SymbolToStringTag", self.span);
        plan.add(tag, Property::data(self.string("Module"), PropertyFlags::empty()));
        self.make(plan, Some(id));
    }
}

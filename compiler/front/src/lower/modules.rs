//! The code of modules, their namespace objects, and the entry of the program.

use std::convert::identity;

use medlar_ir::{Const, FuncId, Kinds, Op, Program, PropertyFlags, ShapeFlags, StaticId, Term, Value};
use swc_ecma_ast::MethodKind;

use super::objects::{Plan, Property};
use super::{Lowerer, Unit};
use crate::bind::Names;
use crate::modules::{Graph, Linker, ModuleId};
use crate::source::Fault;
use crate::syntax::Item;

pub fn program(prelude: Program, graph: &Graph, names: &Names) -> Result<Program, Fault> {
    let mut unit = Unit::new(prelude, graph, names, false);
    let modules: Vec<_> = graph.order.iter().map(|&id| unit.module(id)).collect();
    let has_numeric_names = ["NaN", "Infinity"].iter().any(|name| unit.has_string(name));
    let main = unit.synthesize(|lowerer| {
        if has_numeric_names {
            lowerer.call_helper("defineNumericNames", &[]);
        }
        for &code in &modules {
            let (function, receiver) = (lowerer.bare_function(code), lowerer.undefined());
            lowerer.call(function, receiver, &[]);
        }
        lowerer.undefined()
    });
    let entry = unit.synthesize(|lowerer| {
        let main = lowerer.bare_function(main);
        lowerer.call_helper("start", &[main])
    });
    (unit.program.modules, unit.program.entry) = (modules, Some(entry));
    unit.finish()
}

impl<'a> Unit<'a> {
    /// A lowerer for code that is in no function of the source.
    pub fn lowerer(&mut self, module: ModuleId) -> Lowerer<'_, 'a> {
        let name = self.atom("");
        Lowerer::new(self, self.names.modules[module].function, name)
    }

    fn module(&mut self, id: ModuleId) -> FuncId {
        let (module, info) = (&self.graph.modules[id], self.names.modules[id]);
        self.in_script = module.is_script;
        let mut lowerer = self.lowerer(id);
        lowerer.enter_scope(info.scope);
        if let Some(this) = lowerer.used(lowerer.names.functions[info.function].this) {
            let plan = lowerer.plan_object();
            let exports = lowerer.make(plan, None);
            lowerer.initialize(this, exports);
        }
        lowerer.items(info.scope, &Item::module_list(&module.body));
        lowerer.return_statement(None);
        lowerer.finish(identity)
    }

    /// Whether the user's code has this string as a constant or as the name of a property.
    fn has_string(&mut self, text: &str) -> bool {
        let string = Op::Const(Const::String(self.atom(text)));
        let mut own = self.program.functions.values().filter(|def| !def.in_prelude);
        own.any(|def| def.body.get().values.values().any(|inst| inst.op == string))
    }

    /// Makes a function that returns what `body` gives.
    fn synthesize(&mut self, body: impl FnOnce(&mut Lowerer) -> Value) -> FuncId {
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
    /// A static function that programs never see.
    fn bare_function(&mut self, code: FuncId) -> Value {
        let plan =
            Plan { kind: Kinds::FUNCTION, function: Some(code), ..Plan::ordinary(self.helper("FunctionPrototype")) };
        let id = self.unit.reserve_static();
        self.make(plan, Some(id))
    }

    fn make_namespace(&mut self, linker: &Linker, module: ModuleId, id: StaticId) {
        let flags = ShapeFlags::NAMESPACE | ShapeFlags::NOT_EXTENSIBLE;
        let mut plan = Plan { flags, ..Plan::ordinary(self.constant(Const::Null)) };
        for (name, binding) in linker.namespace(module) {
            let code = self.unit.synthesize(|lowerer| lowerer.load_checking(binding, true));
            let getter = Property::method(MethodKind::Getter, self.bare_function(code), PropertyFlags::ENUMERABLE);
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

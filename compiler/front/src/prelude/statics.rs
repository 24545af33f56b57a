//! Evaluates the top level of the prelude into static objects.
//!
//! Objects refer to each other in cycles, so this has two steps. The first gives every name its constant, which for
//! an object is only an identity, and leaves a task. The second does the tasks, which plan what the objects hold.

use std::collections::VecDeque;

use indexmap::IndexMap;
use medlar_ir::{Const, Kinds, Program, PropertyFlags, ShapeFlags, StaticId, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Expr, MethodKind};

use crate::bind::{BindingId, Names, Residence};
use crate::lower::objects::{HIDDEN, Plan, Property};
use crate::lower::{Lowerer, Naming, Unit, fold_binary, fold_unary};
use crate::modules::{Graph, Linker};
use crate::source::Fault;
use crate::syntax::{Function, FunctionKind, Item, Node, literal_method, literal_prototype, peel};

pub fn lower(program: Program, graph: &Graph, names: &Names) -> Result<Program, Fault> {
    let mut unit = Unit::new(program, graph, names, true);
    let mut evaluator = Evaluator {
        lowerer: unit.lowerer(graph.entry()),
        initializers: FxHashMap::default(),
        tasks: VecDeque::new(),
        extensions: VecDeque::new(),
        plans: IndexMap::default(),
    };
    let mut variables = Vec::new();
    for &module in &graph.order {
        for item in Item::module_list(&graph.modules[module].body) {
            evaluator.declare(item, &mut variables)?;
        }
    }
    for (name, binding) in variables {
        let value = evaluator.variable(name, binding)?;
        if names.bindings[binding].residence == Residence::Global {
            let global = evaluator.lowerer.unit.global(binding);
            evaluator.lowerer.unit.program.globals[global] = value;
        }
    }
    for (name, binding) in Linker::new(graph, names).namespace(graph.entry()) {
        let value = evaluator.lowerer.unit.static_value(binding);
        evaluator.lowerer.unit.program.helpers.insert(name.to_string(), value);
    }
    evaluator.make_objects()?;
    unit.finish()
}

struct Evaluator<'u, 'a> {
    /// Only holds constants. Its function is thrown away.
    lowerer: Lowerer<'u, 'a>,
    /// Those that have not begun to be evaluated.
    initializers: FxHashMap<BindingId, Option<&'a Expr>>,
    tasks: VecDeque<(StaticId, Task<'a>)>,
    /// These add to what tasks have planned.
    extensions: VecDeque<Extension<'a>>,
    plans: IndexMap<StaticId, Plan, FxBuildHasher>,
}

enum Task<'a> {
    Function(Function<'a>, Value),
    Object(&'a ast::ObjectLit),
}

/// `functionWith`, or with a prototype, `constructorOf`.
struct Extension<'a> {
    function: Const,
    prototype: Option<&'a Expr>,
    properties: &'a ast::ObjectLit,
}

impl<'a> Evaluator<'_, 'a> {
    fn declare(&mut self, item: Item<'a>, variables: &mut Vec<(&'a ast::Ident, BindingId)>) -> Result<(), Fault> {
        match item {
            Item::Declaration { decl: Decl::Fn(decl), .. } => {
                self.function(Function::declared(decl), Naming::Text(&decl.ident.sym));
            }
            Item::Declaration { decl: Decl::Var(list), .. } if list.kind != ast::VarDeclKind::Var => {
                for variable in &list.decls {
                    let name = &variable.name.as_ident().ok_or_else(|| not_static(variable.span))?.id;
                    let binding = self.binding(name)?;
                    self.initializers.insert(binding, variable.init.as_deref());
                    variables.push((name, binding));
                }
            }
            Item::Declaration { decl, .. } => return Err(not_static(decl.span())),
            Item::Statement(stmt) if stmt.is_empty() => {}
            Item::Statement(stmt) => return Err(not_static(stmt.span())),
        }
        Ok(())
    }

    fn binding(&self, name: &ast::Ident) -> Result<BindingId, Fault> {
        let reference = self.lowerer.reference(&name.span);
        Ok(reference.ok_or_else(|| Fault::new(name.span, format!("`{}` is not declared", name.sym)))?.binding)
    }

    fn variable(&mut self, name: &ast::Ident, id: BindingId) -> Result<Const, Fault> {
        let binding = &self.lowerer.names.bindings[id];
        let value = match self.initializers.remove(&id) {
            Some(Some(init)) => self.evaluate_named(init, Naming::Text(&binding.name))?,
            Some(None) => Const::Undefined,
            None if binding.function.is_some() || self.lowerer.unit.constants[id].is_some() => {
                self.lowerer.unit.static_value(id)
            }
            None => return Err(Fault::new(name.span, format!("the value of `{}` depends on itself", name.sym))),
        };
        Ok(*self.lowerer.unit.constants[id].insert(value))
    }

    fn name(&mut self, name: &ast::Ident) -> Result<Const, Fault> {
        self.lowerer.global_constant(name).map_or_else(|| self.variable(name, self.binding(name)?), Ok)
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Const, Fault> {
        self.evaluate_named(expr, Naming::Text(""))
    }

    fn evaluate_named(&mut self, expr: &'a Expr, naming: Naming) -> Result<Const, Fault> {
        if let Some(function) = Function::of_expr(expr) {
            return Ok(self.function(function, naming));
        }
        if let Some((call, "intrinsic", name)) = self.lowerer.builtin_call(expr) {
            return self.static_intrinsic(call, name);
        }
        let constant = match peel(expr) {
            Expr::Ident(name) => Some(self.name(name)?),
            Expr::Object(literal) => Some(self.reserve(Task::Object(literal), Kinds::ORDINARY)),
            Expr::Unary(unary) => fold_unary(unary.op, self.evaluate(&unary.arg)?),
            Expr::Bin(binary) => {
                let (left, right) = (self.evaluate(&binary.left)?, self.evaluate(&binary.right)?);
                self.concatenate(binary.op, left, right).or_else(|| fold_binary(binary.op, left, right))
            }
            leaf => {
                let value = self.lowerer.expression(leaf);
                self.lowerer.as_const(value)
            }
        };
        constant.ok_or_else(|| not_static(expr.span()))
    }

    fn concatenate(&mut self, op: ast::BinaryOp, left: Const, right: Const) -> Option<Const> {
        let (ast::BinaryOp::Add, Const::String(left), Const::String(right)) = (op, left, right) else { return None };
        let atoms = &mut self.lowerer.unit.program.tables.atoms;
        Some(Const::String(atoms.intern_units(&[atoms.units(left), atoms.units(right)].concat())))
    }

    fn static_intrinsic(&mut self, call: &'a ast::CallExpr, name: &str) -> Result<Const, Fault> {
        let literal = |expr: &'a Expr| peel(expr).as_object().ok_or_else(|| not_static(expr.span()));
        let args: Vec<&Expr> = call.args.iter().map(|arg| &*arg.expr).collect();
        match (name, &args[..]) {
            ("symbol" | "privateSymbol", [description]) => match self.evaluate(description)? {
                Const::String(description) => Ok(self.lowerer.unit.new_symbol(description, name == "privateSymbol")),
                _ => Err(not_static(description.span())),
            },
            ("functionWith", [body, properties]) | ("constructorOf", [body, _, properties]) => {
                let (function, prototype) = (self.evaluate(body)?, (name == "constructorOf").then_some(args[1]));
                self.extensions.push_back(Extension { function, prototype, properties: literal(properties)? });
                Ok(function)
            }
            _ => Err(not_static(call.span)),
        }
    }

    fn reserve(&mut self, task: Task<'a>, kind: Kinds) -> Const {
        let id = self.lowerer.unit.reserve_static();
        self.tasks.push_back((id, task));
        Const::Object(id, kind)
    }

    fn function(&mut self, syntax: Function<'a>, naming: Naming) -> Const {
        let naming = if let FunctionKind::Plain(Some(own)) = syntax.kind { Naming::Text(&own.sym) } else { naming };
        let name = self.lowerer.function_name(naming);
        let id = self.lowerer.unit.function_object(self.lowerer.names.function_at[&Node::of(syntax.span)]);
        self.tasks.push_back((id, Task::Function(syntax, name)));
        Const::Object(id, Kinds::FUNCTION)
    }

    fn make_objects(mut self) -> Result<(), Fault> {
        self.do_tasks()?;
        while let Some(extension) = self.extensions.pop_front() {
            self.extend(&extension)?;
            self.do_tasks()?;
        }
        self.plans.into_iter().for_each(|(id, plan)| _ = self.lowerer.make(plan, Some(id)));
        Ok(())
    }

    fn do_tasks(&mut self) -> Result<(), Fault> {
        while let Some((id, task)) = self.tasks.pop_front() {
            let plan = match task {
                Task::Function(syntax, name) => {
                    let function = self.lowerer.names.function_at[&Node::of(syntax.span)];
                    let plan = self.lowerer.plan_function(function, &syntax, name);
                    if !plan.slots.is_empty() {
                        return Err(not_static(*syntax.span));
                    }
                    Plan { flags: ShapeFlags::NATIVE, ..plan }
                }
                Task::Object(literal) => {
                    let mut plan = self.lowerer.at(literal.span).plan_object();
                    self.add_properties(&mut plan, literal)?;
                    plan
                }
            };
            self.plans.insert(id, plan);
        }
        Ok(())
    }

    fn extend(&mut self, &Extension { function, prototype, properties }: &Extension<'a>) -> Result<(), Fault> {
        let (id, mut plan) = self.take_plan(function, properties.span)?;
        if let Some(expr) = prototype {
            let prototype = self.evaluate(expr)?;
            plan.flags |= ShapeFlags::CONSTRUCTOR;
            if prototype != Const::Null {
                self.do_tasks()?;
                let (prototype_id, mut shared) = self.take_plan(prototype, expr.span())?;
                let key = self.lowerer.name_key("constructor");
                if !shared.properties.contains_key(&key) {
                    shared.properties.shift_insert(0, key, Property::data(self.lowerer.constant(function), HIDDEN));
                }
                self.plans.insert(prototype_id, shared);
                let prototype = Property::data(self.lowerer.constant(prototype), PropertyFlags::empty());
                plan.add(self.lowerer.name_key("prototype"), prototype);
            }
        }
        self.add_properties(&mut plan, properties)?;
        for key in ["length", "name"].map(|name| self.lowerer.name_key(name)) {
            plan.properties[&key].flags -= PropertyFlags::WRITABLE;
        }
        self.plans.insert(id, plan);
        Ok(())
    }

    fn take_plan(&mut self, object: Const, span: Span) -> Result<(StaticId, Plan), Fault> {
        let Const::Object(id, _) = object else { return Err(not_static(span)) };
        self.plans.swap_remove_entry(&id).ok_or_else(|| not_static(span))
    }

    fn add_properties(&mut self, plan: &mut Plan, literal: &'a ast::ObjectLit) -> Result<(), Fault> {
        for property in &literal.props {
            let property = &**property.as_prop().ok_or_else(|| not_static(property.span()))?;
            if let Some(prototype) = literal_prototype(property) {
                let prototype = self.evaluate(prototype)?;
                plan.prototype = self.lowerer.constant(prototype);
                continue;
            }
            let (key, kind, (value, flags)) = match (property, literal_method(property)) {
                (_, Some((key, kind, function))) => {
                    let (key, naming) = self.key(key, kind)?;
                    (key, kind, (self.function(Function::new(function, FunctionKind::Method), naming), HIDDEN))
                }
                (ast::Prop::KeyValue(pair), _) => {
                    let (key, naming) = self.key(&pair.key, MethodKind::Method)?;
                    (key, MethodKind::Method, self.attributed(&pair.value, naming)?)
                }
                (ast::Prop::Shorthand(name), _) => {
                    (self.lowerer.name_key(&name.sym), MethodKind::Method, (self.name(name)?, HIDDEN))
                }
                _ => return Err(not_static(property.span())),
            };
            plan.add(key, Property::method(kind, self.lowerer.constant(value), flags));
        }
        Ok(())
    }

    fn key(&mut self, written: &'a ast::PropName, kind: MethodKind) -> Result<(Const, Naming<'static>), Fault> {
        let key = match written {
            ast::PropName::Computed(key) => Some(self.evaluate(&key.expr)?),
            _ => {
                let key = self.lowerer.property_key(written);
                self.lowerer.as_const(key)
            }
        };
        let atoms = &self.lowerer.unit.program.tables.atoms;
        let fits_template = |key: &Const| match *key {
            Const::String(name) => atoms.as_numeric_key(name).is_none(),
            other => matches!(other, Const::Symbol(_)),
        };
        let key = key.filter(fits_template);
        let key =
            key.ok_or_else(|| Fault::new(written.span(), "a static key is a symbol, or a string that is no number"))?;
        Ok((key, Naming::Key(self.lowerer.constant(key), kind)))
    }

    /// The value of a property, with the attributes that the intrinsics around it give.
    fn attributed(&mut self, expr: &'a Expr, naming: Naming) -> Result<(Const, PropertyFlags), Fault> {
        let Some((call, "intrinsic", name @ ("frozen" | "readOnly" | "enumerable"))) = self.lowerer.builtin_call(expr)
        else {
            return Ok((self.evaluate_named(expr, naming)?, HIDDEN));
        };
        let [inner] = &call.args[..] else { return Err(not_static(call.span)) };
        let (value, flags) = self.attributed(&inner.expr, naming)?;
        Ok(match name {
            "frozen" => (value, flags - HIDDEN),
            "readOnly" => (value, flags - PropertyFlags::WRITABLE),
            _ => (value, flags | PropertyFlags::ENUMERABLE),
        })
    }
}

fn not_static(span: Span) -> Fault {
    Fault::new(span, "the top level of the prelude holds only static data")
}

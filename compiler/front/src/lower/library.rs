//! The wrappers of a library: around each export, and around each function of its host. They take and give numbers,
//! and read all else from the host's message with code that is made for its type, so the analysis sees ordinary
//! literals.

use medlar_imports::library::services;
use medlar_ir::program::{Effect, Export, Extern, Role};
use medlar_ir::{Const, JsOp, Kinds, Op, Program, PropertyFlags, StaticId, Ty, Value};

use super::objects::{Draft, Property};
use super::{Lowerer, Unit};
use crate::bind::{BindingId, Names};
use crate::library::{Choice, Described, Interface, Literal, Signature, Slot, Type};
use crate::modules::Graph;
use crate::source::Fault;

/// The name of each export that serves the host, its helper, and the number of its parameters.
const SERVICES: [(&str, &str, usize); 5] = [
    (services::MESSAGE, "beginMessage", 1),
    (services::ATTACH, "attachToMessage", 1),
    (services::THROW, "noteHostThrew", 0),
    (services::SETTLE, "settleFromHost", 2),
    (services::TURN, "takeTurn", 0),
];

struct Wrappers<'a> {
    interface: &'a Interface,
    /// The function that reads each definition.
    readers: Vec<Option<StaticId>>,
    /// A library of numbers alone gets no messages, and so may need no heap.
    has_messages: bool,
}

pub fn library(
    prelude: Program,
    graph: &Graph,
    names: &Names,
    Described { interface, bindings, .. }: &Described,
) -> Result<(Program, Vec<Fault>), Fault> {
    let mut unit = Unit::new(prelude, graph, names, false);
    let (readers, has_messages) = (vec![None; interface.definitions.len()], !interface.host_functions.is_empty());
    let mut wrappers = Wrappers { interface, readers, has_messages };
    wrappers.add_host_functions(&mut unit);
    let main = unit.main();
    let entry = unit.synthesize(|lowerer| {
        let (main, receiver) = (lowerer.bare_function(main, None), lowerer.undefined());
        let evaluation = lowerer.call(main, receiver, &[]);
        lowerer.call_helper("finishLoading", &[evaluation])
    });
    wrappers.add_exports(&mut unit, bindings);
    unit.finish_at(entry)
}

impl Wrappers<'_> {
    /// Makes these the meaning of their global names.
    fn add_host_functions(&mut self, unit: &mut Unit) {
        for function in &self.interface.host_functions {
            let code = unit.synthesize(|lowerer| self.call_host(lowerer, &function.name, &function.signature));
            // Its frame is charged for those of the host, which no caller should pay by inlining it.
            unit.program.functions[code].is_shared = true;
            let object = unit.reserve_static();
            unit.lowerer(unit.graph.entry()).bare_function(code, Some(object));
            unit.host_functions.insert(function.name.clone(), Const::Object(object, Kinds::FUNCTION));
        }
    }

    fn add_exports(&mut self, unit: &mut Unit, bindings: &[BindingId]) {
        for (export, &binding) in self.interface.exports.iter().zip(bindings) {
            if let Some(signature) = &export.as_function {
                unit.export(export.wasm_name(), Role::Public, |lowerer| self.call_export(lowerer, binding, signature));
            }
            if export.as_constant.is_some() {
                unit.export(format!("{}{}", services::CONSTANT, export.name), Role::Public, |lowerer| {
                    let value = lowerer.load_binding(binding);
                    lowerer.call_helper("deliverConstant", &[value])
                });
            }
        }
        let needed = SERVICES.into_iter().filter(|&(name, ..)| self.has_messages || name == services::TURN);
        for (name, helper, count) in needed {
            unit.export(name.into(), Role::Service, |lowerer| {
                let params: Vec<_> = (0..count).map(|_| lowerer.parameter()).collect();
                lowerer.call_helper(helper, &params)
            });
        }
        unit.export(String::new(), Role::Failure, |lowerer| {
            let thrown = lowerer.emit(Op::Caught, &[]);
            lowerer.call_helper("deliverThrow", &[thrown])
        });
    }

    fn call_export(&mut self, lowerer: &mut Lowerer, binding: BindingId, signature: &Signature) -> Value {
        let types: Vec<_> = signature.params.iter().map(Slot::passed).collect();
        let mut argument = |ty: &Type| match self.interface.is_direct(ty) {
            true => {
                let number = lowerer.parameter();
                self.of_number(lowerer, ty, number)
            }
            false => self.read(lowerer, ty),
        };
        let mut arguments: Vec<_> = types.iter().map(&mut argument).collect();
        if let Some(rest) = &signature.rest {
            let operands = [lowerer.new_array(&arguments), self.reader(lowerer, &rest.ty)];
            arguments = vec![lowerer.call_helper("appendArray", &operands)];
        }
        if signature.rest.is_some() || !types.iter().all(|ty| self.interface.is_direct(ty)) {
            self.has_messages = true;
            lowerer.call_helper("endMessage", &[]);
        }
        let callee = [lowerer.load_binding(binding), lowerer.undefined()];
        let text = lowerer.unit.atom(&lowerer.names.bindings[binding].name);
        let result =
            lowerer.js(JsOp::Call { text, spread: signature.rest.is_some() }, &[&callee, &arguments[..]].concat());
        let is_boolean = *self.interface.structure(&signature.result) == Type::Boolean;
        lowerer.call_helper(if is_boolean { "deliverBoolean" } else { "deliver" }, &[result])
    }

    /// Numbers and booleans go as parameters, and the other arguments as an array in the outcome.
    fn call_host(&mut self, lowerer: &mut Lowerer, name: &str, signature: &Signature) -> Value {
        let (mut numbers, mut others) = (Vec::new(), Vec::new());
        for param in &signature.params {
            let value = lowerer.parameter();
            let (helper, kind) = match self.interface.structure(&param.passed()) {
                Type::Number => ("numberForHost", "number"),
                Type::Boolean => ("booleanForHost", "boolean"),
                _ => {
                    others.push(value);
                    continue;
                }
            };
            let complaint = lowerer.string(&format!("{name}: {} must be a {kind}", param.name));
            numbers.push(lowerer.call_helper(helper, &[value, complaint]));
        }
        others.extend(signature.rest.iter().map(|_| lowerer.js(JsOp::Rest(signature.params.len() as u32), &[])));
        if !others.is_empty() {
            let array = lowerer.new_array(&others);
            lowerer.call_helper("setOutcome", &[array]);
        }
        let is_direct = self.interface.is_direct(&signature.result);
        let (params, result) = (vec![Ty::NUMBER; numbers.len()], is_direct.then_some(Ty::NUMBER));
        let import =
            Extern { name: format!("{}{name}", Extern::HOST_PREFIX), params, result, effect: Effect::Reenters };
        let import = lowerer.unit.program.tables.externs.push(import);
        let returned = lowerer.emit(Op::Runtime(import), &numbers);
        lowerer.call_helper("rethrowFromHost", &[]);
        if is_direct {
            return self.of_number(lowerer, &signature.result, returned);
        }
        let result = self.read(lowerer, &signature.result);
        lowerer.call_helper("endMessage", &[]);
        result
    }

    fn of_number(&self, lowerer: &mut Lowerer, ty: &Type, number: Value) -> Value {
        if *self.interface.structure(ty) == Type::Boolean { lowerer.emit(Op::Truthy, &[number]) } else { number }
    }

    fn read(&mut self, lowerer: &mut Lowerer, ty: &Type) -> Value {
        let mut with_reader = |helper, part| {
            let reader = self.reader(lowerer, part);
            lowerer.call_helper(helper, &[reader])
        };
        match ty {
            Type::Array(element) => with_reader("readArray", element),
            Type::Dictionary(value) => with_reader("readDictionary", value),
            Type::Promise(result) => with_reader("readPromise", result),
            Type::Unknown => lowerer.call_helper("readUnknown", &[]),
            Type::Boolean => lowerer.call_helper("readBoolean", &[]),
            Type::Number => lowerer.call_helper("readNumber", &[]),
            Type::String => lowerer.call_helper("readString", &[]),
            Type::BigInt => lowerer.call_helper("readBigInt", &[]),
            Type::Undefined | Type::Foreign(_) => lowerer.undefined(),
            Type::Null => lowerer.constant(Const::Null),
            Type::Literal(Literal::Boolean(boolean)) => lowerer.boolean(*boolean),
            Type::Literal(Literal::Number(number)) => lowerer.number(*number),
            Type::Literal(Literal::String(text)) => lowerer.string(text),
            Type::TypedArray(index) => {
                let index = lowerer.number(*index as f64);
                lowerer.call_helper("readTypedArray", &[index])
            }
            Type::Tuple(parts) => {
                let elements: Vec<_> = parts.iter().map(|part| self.read(lowerer, part)).collect();
                lowerer.new_array(&elements)
            }
            Type::Object(slots) => self.read_object(lowerer, slots),
            Type::Union(_) => self.read_choice(lowerer, &self.interface.choices(ty)),
            Type::Named(_) => {
                let (reader, receiver) = (self.reader(lowerer, ty), lowerer.undefined());
                lowerer.call(reader, receiver, &[])
            }
        }
    }

    /// A function that reads the type.
    fn reader(&mut self, lowerer: &mut Lowerer, ty: &Type) -> Value {
        if let Type::Named(id) = *ty
            && let Some(known) = self.readers[id]
        {
            return lowerer.constant(Const::Object(known, Kinds::FUNCTION));
        }
        let object = lowerer.unit.reserve_static();
        if let Type::Named(id) = *ty {
            self.readers[id] = Some(object);
        }
        let code = lowerer.unit.synthesize(|lowerer| self.read(lowerer, self.interface.structure(ty)));
        lowerer.bare_function(code, Some(object))
    }

    fn read_object(&mut self, lowerer: &mut Lowerer, slots: &[Slot]) -> Value {
        let mut draft = Draft::new(lowerer.plan_object(), None);
        for slot in slots {
            let mut add = |lowerer: &mut Lowerer, draft: &mut Draft| {
                let (key, value) = (lowerer.string(&slot.name), self.read(lowerer, &slot.ty));
                lowerer.add_property(draft, key.into(), Property::data(value, PropertyFlags::PLAIN));
            };
            if slot.is_optional {
                lowerer.complete(&mut draft);
                let is_present = lowerer.call_helper("readBoolean", &[]);
                let is_present = lowerer.emit(Op::Truthy, &[is_present]);
                lowerer.when(is_present, true, |lowerer| add(lowerer, &mut draft));
            } else {
                add(lowerer, &mut draft);
            }
        }
        lowerer.complete(&mut draft)
    }

    fn read_choice(&mut self, lowerer: &mut Lowerer, choices: &[Choice]) -> Value {
        let Some((last, others)) = choices.split_last() else { return lowerer.undefined() };
        let (chosen, join) = (lowerer.call_helper("readNumber", &[]), lowerer.join());
        for (choice, index) in others.iter().zip(0..) {
            let index = lowerer.number(f64::from(index));
            let is_chosen = lowerer.emit(Op::StrictEq, &[chosen, index]);
            lowerer.when(is_chosen, true, |lowerer| {
                let value = self.read(lowerer, &choice.ty);
                lowerer.builder.jump(join.block, &[value]);
            });
        }
        let value = self.read(lowerer, &last.ty);
        lowerer.enter_join(join, value)
    }
}

impl Unit<'_> {
    fn export(&mut self, name: String, role: Role, body: impl FnOnce(&mut Lowerer) -> Value) {
        let mut count = 0;
        let function = self.synthesize(|lowerer| {
            let implicit = lowerer.builder.function.params().len();
            let result = body(lowerer);
            count = lowerer.builder.function.params().len() - implicit;
            result
        });
        self.program.exports.push(Export { name, role, function, params: count });
    }
}

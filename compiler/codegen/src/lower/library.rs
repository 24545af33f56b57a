//! Entering a library, and leaving it to call its host.

use medlar_abi::memory::COLLECTION_WANTED;
use medlar_abi::memory::library::{FRESH, HOST_FRAME, READY, STARTED, STATE};
use medlar_abi::value::CANONICAL_NAN;
use medlar_imports::library::services;
use medlar_ir::program::{Export, Role};
use medlar_ir::{ExternId, FuncId, Value};

use super::Lowering;
use super::entry::first_frame;
use crate::asm::vocabulary::*;
use crate::asm::{Callee, Local, Signature};
use crate::data::Data;
use crate::form::Form;
use crate::plan::{Plan, Target, passed_form};

/// For a host that never calls `start`. Every engine has this much by default.
const DEFAULT_STACK_BUDGET: u32 = 400 << 10;

/// The functions that the module exports, by name.
pub fn exports(plan: &Plan, data: &mut Data) -> Vec<(String, Asm)> {
    let mut start = Asm::new(Signature::new(&[Type::I32], &[]));
    ops!(start; Asm::stack_pointer(), Ins::Call(Callee::LibraryStart));
    let mut outcome = Asm::new(Signature::new(&[], &[Type::I32]));
    ops!(outcome; runtime("library_outcome"));
    let named = plan.image.exports.iter().filter(|export| export.role != Role::Failure);
    let wrappers = named.map(|export| (export.name.clone(), wrapper(plan, export, data)));
    [(services::START.into(), start), (services::OUTCOME.into(), outcome)].into_iter().chain(wrappers).collect()
}

/// Runs the top-level code, unless that has been begun.
pub fn start(plan: &Plan) -> Asm {
    let mut asm = Asm::new(Signature::new(&[Type::I32], &[]));
    ops!(asm; 0, Load(Width::I32, STATE), FRESH, I32Eq);
    asm.when(None, Even);
    ops!(asm; runtime("heap_init"), 0, STARTED, Store(Width::I32, STATE), 0);
    first_frame(&mut asm);
    ops!(asm; Store(Width::I32, HOST_FRAME));
    if call(plan, &mut asm, plan.image.entry, &[]).is_some() {
        ops!(asm; Drop);
    }
    ops!(asm; End);
    asm
}

fn wrapper(plan: &Plan, export: &Export, data: &mut Data) -> Asm {
    let mut asm = Asm::new(Signature::new(&vec![Type::F64; export.params], &[Type::F64]));
    let needed = if export.role == Role::Public { READY } else { STARTED };
    let when_too_early = |asm: &mut Asm| {
        ops!(asm; 0, Load(Width::I32, STATE), needed, I32LtU);
        asm.when(None, Unlikely);
    };
    when_too_early(&mut asm);
    ops!(asm; DEFAULT_STACK_BUDGET, Ins::Call(Callee::LibraryStart));
    // The analysis takes every top-level declaration to have run.
    when_too_early(&mut asm);
    ops!(asm; Ins::Unreachable, End, End);

    // The host's calls are a loop that the module cannot see.
    let effects = plan.effects(Target::Function(export.function));
    if effects.litters || effects.collects || effects.throws {
        ops!(asm; 0, Load(Width::I32, COLLECTION_WANTED));
        asm.when(None, Unlikely);
        ops!(asm; 0, Load(Width::I32, HOST_FRAME), runtime("collect"), End);
    }
    let params: Vec<_> = asm.params().collect();
    match call(plan, &mut asm, export.function, &params) {
        Some(form) => asm.convert(form, Form::F64),
        None => {
            let constant =
                plan.image.functions[export.function].result.as_const().filter(|it| it.as_number().is_some());
            ops!(asm; constant.map_or(Ins::F64(0.0), |it| data.constant(it, Form::F64)));
        }
    }
    asm
}

/// Calls a function on top of the host's frame. A throw becomes the outcome, and then a trap, which any host notices.
fn call(plan: &Plan, asm: &mut Asm, id: FuncId, numbers: &[Local]) -> Option<Form> {
    enter(plan, asm, id, numbers);
    if plan.effects(Target::Function(id)).throws {
        let failure = plan.image.exports.iter().find(|export| export.role == Role::Failure);
        asm.when(None, Unlikely);
        enter(plan, asm, failure.expect("a library has a function for throws").function, &[]);
        ops!(asm; Ins::Unreachable, End);
    }
    passed_form(plan.image.functions[id].result)
}

fn enter(plan: &Plan, asm: &mut Asm, id: FuncId, numbers: &[Local]) {
    if plan.effects(Target::Function(id)).uses_stack {
        ops!(asm; 0, Load(Width::I32, HOST_FRAME));
    }
    let forms = plan.passing(id);
    for (&number, form) in numbers.iter().zip(&forms[forms.len() - numbers.len()..]) {
        if let Some((form, is_widened)) = *form {
            push_foreign_number(asm, number);
            asm.convert(Form::F64, form);
            asm.code.extend(is_widened.then_some(Ins::Unary(I64ExtendUI32)));
        }
    }
    ops!(asm; Ins::Call(Callee::Function(id)));
}

/// The host's NaN could have the bits of a reference.
fn push_foreign_number(asm: &mut Asm, number: Local) {
    ops!(asm; number, f64::from_bits(CANONICAL_NAN), number, number, F64Eq, Select);
}

impl Lowering<'_, '_> {
    /// An export that the host calls meanwhile goes on from the end of this frame.
    pub(super) fn call_host(&mut self, id: ExternId, args: &[Value], live: &[Value]) -> Option<Form> {
        self.before_safepoint(live);
        ops!(self.asm; 0, Load(Width::I32, HOST_FRAME));
        let outer = self.asm.pop(Type::I32);
        ops!(self.asm; 0, Ins::FrameEnd, Store(Width::I32, HOST_FRAME));
        self.asm.calls_host = true;
        let result = self.call_runtime(id, args).map(|_| self.asm.pop(Type::F64));
        ops!(self.asm; 0, outer, Store(Width::I32, HOST_FRAME));
        self.after_safepoint(live);
        push_foreign_number(&mut self.asm, result?);
        Some(Form::F64)
    }
}

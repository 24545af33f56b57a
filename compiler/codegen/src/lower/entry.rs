//! Entering and leaving a function, and the module.

use medlar_abi::memory::{NATIVE_BYTES_PER_STACK_BYTE, NEW_TARGET, STACK_LIMIT, STACK_START};
use medlar_ir::image::Convention;
use medlar_ir::{Kinds, ShapeId, Storage, Value};

use super::Lowering;
use crate::asm::vocabulary::*;
use crate::asm::{Callee, Signature};
use crate::data::Data;
use crate::form::Form;
use crate::plan::{Heat, NEW_TARGET_PARAM, Plan, Target, passed_form};
use crate::routine::Routine;

/// One part in this many of the native stack is set aside for the runtime, the host and what cannot recurse.
const RESERVED_PART: u32 = 8;
const STACK_ALIGN: u32 = 8;

/// The exit code of a program whose entry throws.
const FAILURE: i32 = 1;

/// The function that the module exports: from the bytes of native stack to the exit code.
pub fn start(plan: &Plan, data: &mut Data) -> Asm {
    let mut asm = Asm::new(Signature::new(&[Type::I32], &[Type::I32]));
    let entry = plan.image.entry;
    let effects = plan.effects(Target::Function(entry));
    ops!(asm; runtime("heap_init"));
    if effects.uses_stack {
        first_frame(&mut asm);
    }
    ops!(asm; Ins::Call(Callee::Function(entry)));
    if effects.throws {
        asm.when(None, Even);
        ops!(asm; FAILURE, Ins::Return, End);
    }
    let result = plan.image.functions[entry].result;
    match (passed_form(result), result.as_const()) {
        (Some(form), _) => asm.convert(form, Form::I32),
        (None, code) => ops!(asm; code.map_or(FAILURE.into(), |code| data.constant(code, Form::I32))),
    }
    asm
}

/// Pushes the first stack pointer, from the bytes of native stack in the first parameter.
pub(super) fn first_frame(asm: &mut Asm) {
    let budget = Asm::stack_pointer();
    // The collector and stack traces stop at the zeros below the first frame.
    let most = STACK_LIMIT - STACK_START - STACK_ALIGN;
    let unit = RESERVED_PART * NATIVE_BYTES_PER_STACK_BYTE * STACK_ALIGN;
    ops!(asm; STACK_LIMIT, budget, unit, I32DivU, (RESERVED_PART - 1) * STACK_ALIGN, I32Mul, Tee(budget));
    ops!(asm; most, budget, most, I32LtU, Select, I32Sub);
}

impl Lowering<'_, '_> {
    pub(super) fn prologue(&mut self) {
        self.asm.hot = self.unit.heat == Heat::Repeated;
        if self.unit.recursive {
            ops!(self.asm; Asm::stack_pointer(), STACK_LIMIT, I32GtU);
            self.asm.when(None, Unlikely);
            ops!(self.asm; Routine::Overflow);
            self.note_site(None);
            ops!(self.asm; Br(self.unwind), End);
        }
        if let Convention::Stacked { arguments } = self.plan.image.functions[self.id].convention {
            let params = self.function.params().iter().zip(self.unit.param_forms()).enumerate();
            for (index, (&param, _)) in params.filter(|(_, (_, form))| form.is_some()) {
                let home = self.home(param);
                ops!(self.asm; Ins::Begin(home.local));
                let form = self.stacked_param(index, param, arguments);
                self.asm.convert(form, home.form);
                ops!(self.asm; Ins::Define(home.local));
            }
        }
        // The frame lies over any stacked arguments, which have been read by now.
        self.asm.code.extend(self.is_marked.then_some(Ins::OpenMark));
        if self.unit.polls_on_entry {
            self.poll_before(self.function.entry);
        }
    }

    fn stacked_param(&mut self, index: usize, param: Value, arguments: Option<ShapeId>) -> Form {
        let mut incoming = self.asm.params();
        let [sp, callee, this, count] = [(); 4].map(|()| incoming.next().expect("stacked code has four parameters"));
        match (index, arguments) {
            (0, _) => ops!(self.asm; callee),
            (1, _) => {
                ops!(self.asm; this);
                return Form::Boxed;
            }
            (NEW_TARGET_PARAM, _) => ops!(self.asm; 0, Load(Width::I32, NEW_TARGET)),
            (_, Some(shape)) if index + 1 == self.function.params().len() => {
                ops!(self.asm; self.data.shape(shape), sp, count, runtime("array_from_stack"));
            }
            _ => {
                let position = (index - NEW_TARGET_PARAM - 1) as u32;
                if self.ty(param).may_be(Kinds::UNDEFINED) {
                    self.asm.routine(Routine::Argument, &[sp.into(), count.into(), position.into()]);
                } else {
                    ops!(self.asm; sp, Load(Width::I64, position * Storage::Boxed.size()));
                }
                return Form::Boxed;
            }
        }
        Form::Ref
    }

    /// The form of the result, and whether a flag for a throw follows it.
    pub(super) fn results(&self, target: Target) -> (Option<Form>, bool) {
        match target {
            Target::Function(id) if self.plan.image.functions[id].convention == Convention::Direct => {
                (passed_form(self.plan.image.functions[id].result), self.plan.effects(target).throws)
            }
            _ => (Some(Form::Boxed), true),
        }
    }

    pub(super) fn return_value(&mut self, value: Value) {
        let (form, has_flag) = self.results(Target::Function(self.id));
        form.inspect(|&form| self.push(value, form));
        self.asm.code.extend(has_flag.then_some(Ins::I32(0)));
        ops!(self.asm; Ins::Return);
    }

    /// The one way by which throws leave the function.
    pub(super) fn unwind(&mut self) {
        if self.records_sites {
            ops!(self.asm; if self.is_marked { Ins::LoadSite } else { self.site.into() }, Routine::Trace);
        }
        let (form, _) = self.results(Target::Function(self.id));
        self.asm.code.extend(form.map(|form| form.ty().zero()));
        ops!(self.asm; 1);
    }
}

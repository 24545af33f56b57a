//! Calls and throws.

use medlar_abi::cell::SHAPE;
use medlar_abi::memory::{EXCEPTION, NEW_TARGET, STACK_END, site};
use medlar_abi::shape;
use medlar_ir::{ExternId, FuncId, Inst, Op, SiteId, Storage, Value};

use super::Lowering;
use crate::asm::Callee;
use crate::asm::vocabulary::*;
use crate::data::Address;
use crate::form::Form;
use crate::plan::{CAPTURE_STACK, NEW_TARGET_PARAM, Target};
use crate::routine::Routine;

impl Lowering<'_, '_> {
    pub(super) fn call_runtime(&mut self, id: ExternId, args: &[Value]) -> Option<Form> {
        if id == self.plan.activation_allocator {
            return Some(self.allocate_activation(args[0]));
        }
        let declared = &self.plan.externs[id];
        for (&arg, &ty) in args.iter().zip(&declared.params) {
            self.push(arg, Form::of(ty));
        }
        if declared.name == CAPTURE_STACK {
            ops!(self.asm; Ins::FrameEnd, Address::SITES, runtime(CAPTURE_STACK));
        } else if declared.name == "write_line" && self.ty(args[1]).is(medlar_ir::Kinds::ATOM) {
            ops!(self.asm; runtime("write_flat_line"));
        } else {
            ops!(self.asm; Ins::Call(Callee::Extern(id)));
        }
        declared.result.map(Form::of)
    }

    pub(super) fn call(&mut self, inst: &Inst, live: Option<&[Value]>, is_caught: bool) -> Option<Form> {
        let target = Target::of(&inst.op).expect("the instruction is a call");
        let effects = self.plan.effects_of(inst);
        if effects.captures_stack {
            self.note_site(inst.site);
        }
        live.inspect(|live| self.before_safepoint(live));
        match inst.op {
            Op::Call(id) => self.call_direct(id, &inst.args),
            Op::CallStacked { spread: true, .. } => self.call_spread(target, &inst.args),
            _ => self.call_stacked(target, &inst.args),
        }
        live.inspect(|live| self.after_safepoint(live));

        let (form, has_flag) = self.results(target);
        if is_caught {
            ops!(self.asm; Set(self.threw));
        } else if effects.throws {
            if !effects.captures_stack {
                self.note_site(inst.site);
            }
            ops!(self.asm; BrIf(self.unwind, self.asm.hint(Unlikely)));
        } else if has_flag {
            ops!(self.asm; Drop);
        }
        let (None, Target::Function(id)) = (form, target) else { return form };
        // The callee's type says what it returns, even where that of this call does not.
        let (result, form) = (self.plan.image.functions[id].result.as_const()?, Form::of(inst.ty));
        ops!(self.asm; self.data.constant(result, form));
        Some(form)
    }

    fn call_direct(&mut self, id: FuncId, args: &[Value]) {
        if self.plan.effects(Target::Function(id)).uses_stack {
            ops!(self.asm; Ins::FrameEnd);
        }
        for (&arg, passing) in args.iter().zip(self.plan.passing(id)) {
            if let Some((form, is_widened)) = passing {
                self.push(arg, form);
                self.asm.code.extend(is_widened.then_some(Ins::Unary(I64ExtendUI32)));
            }
        }
        ops!(self.asm; Ins::Call(Callee::Function(id)));
    }

    fn call_stacked(&mut self, target: Target, args: &[Value]) {
        let arguments = &args[NEW_TARGET_PARAM + 1..];
        for (index, &argument) in (0..).zip(arguments) {
            ops!(self.asm; Asm::stack_pointer());
            self.push(argument, Form::Boxed);
            ops!(self.asm; Ins::StoreArgument(Width::I64, index));
        }
        self.enter_stacked(target, args, Ins::I32(arguments.len() as i32));
    }

    fn call_spread(&mut self, target: Target, args: &[Value]) {
        self.push(args[NEW_TARGET_PARAM + 1], Form::Ref);
        ops!(self.asm; Ins::FrameEnd, STACK_END, Ins::FrameEnd, I32Sub, Storage::Boxed.size_log2(), I32ShrU);
        ops!(self.asm; runtime("spread_arguments"));
        let (count, result, threw) = (self.asm.pop(Type::I32), self.asm.local(Type::I64), self.asm.local(Type::I32));
        ops!(self.asm; count, 0, I32LtS);
        self.asm.when(None, Unlikely);
        ops!(self.asm; Routine::Overflow, 0u64, Set(result), 1, Set(threw), Else);
        self.enter_stacked(target, args, count.into());
        ops!(self.asm; Set(threw), Set(result), End, result, threw);
    }

    fn enter_stacked(&mut self, target: Target, args: &[Value], count: Ins) {
        if self.plan.effects(target).reads_new_target {
            ops!(self.asm; 0);
            self.push(args[NEW_TARGET_PARAM], Form::Ref);
            ops!(self.asm; Store(Width::I32, NEW_TARGET));
        }
        let callee = self.operand(args[0], Form::Ref);
        ops!(self.asm; Ins::FrameEnd, callee);
        self.push(args[1], Form::Boxed);
        ops!(self.asm; count);
        match target {
            Target::Function(id) => ops!(self.asm; Ins::Call(Callee::Function(id))),
            Target::Table => {
                ops!(self.asm; callee, Load(Width::I32, SHAPE), Load(Width::I32, shape::CODE), Ins::CallIndirect)
            }
        }
    }

    pub(super) fn throw(&mut self, inst: &Inst, rethrow: bool, is_caught: bool) {
        if rethrow {
            ops!(self.asm; 0);
        }
        self.push(inst.args[0], Form::Boxed);
        ops!(self.asm; if rethrow { Store(Width::I64, EXCEPTION) } else { Routine::Throw.into() });
        if !is_caught {
            self.note_site(inst.site);
            ops!(self.asm; Br(self.unwind));
        }
    }

    pub(super) fn caught(&mut self) -> Form {
        ops!(self.asm; 0, Load(Width::I64, EXCEPTION));
        Form::Boxed
    }

    /// For the code that unwinds, and for stack traces.
    pub(super) fn note_site(&mut self, site: Option<SiteId>) {
        if !self.records_sites {
            return;
        }
        let number = site.map_or(site::NO_SITE, |site| self.data.site_number(site));
        if self.is_marked { ops!(self.asm; Ins::StoreSite(number)) } else { ops!(self.asm; number, Set(self.site)) }
    }

    /// On the way to a handler, which may throw the value on.
    pub(super) fn trace(&mut self, site: Option<SiteId>) {
        if let Some(site) = site {
            ops!(self.asm; self.data.site_number(site), Routine::Trace);
        }
    }
}

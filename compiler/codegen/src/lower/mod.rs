//! Writes one function as Wasm.

mod allocation;
mod calls;
mod control;
mod entry;
pub mod library;
mod nesting;
mod numbers;
mod objects;
mod predicates;
mod roots;

use cranelift_entity::SecondaryMap;
use medlar_ir::image::Convention;
use medlar_ir::{BlockId, Const, FuncId, Function, Inst, Op, Storage, Term, Ty, Value};

use self::allocation::Batch;
pub use self::entry::start;
use self::roots::Roots;
use crate::asm::vocabulary::*;
use crate::asm::{Label, Local};
use crate::data::Data;
use crate::form::Form;
use crate::plan::liveness::resumed;
use crate::plan::{self, Plan, Target, Unit};

/// Where a value is kept, between safepoints.
#[derive(Clone, Copy)]
struct Home {
    /// The value that owns the local. An `Assume` borrows that of its operand if it can.
    owner: Value,
    local: Local,
    form: Form,
}

struct Lowering<'a, 'd> {
    plan: &'a Plan<'a>,
    id: FuncId,
    unit: &'a Unit,
    function: &'a Function,
    data: &'a mut Data<'d>,
    asm: Asm,
    homes: SecondaryMap<Value, Option<Home>>,
    roots: Roots,
    /// Records that are known to have been allocated since the last safepoint, and so need no barrier.
    fresh: Vec<Value>,
    batch: Option<Batch>,
    /// The end of the block that a throw leaves the function by, and the number of the site that it last passed.
    unwind: Label,
    site: Local,
    records_sites: bool,
    /// The frame has a mark, which then holds the site in place of the local.
    is_marked: bool,
    /// Whether the call at the end of a block threw, where an `Invoke` catches that.
    threw: Local,
    /// Tells dispatch nodes where to go.
    destination: Local,
}

pub fn function(plan: &Plan, id: FuncId, data: &mut Data) -> Asm {
    let unit = plan.unit(id);
    let mut asm = Asm::new(plan.signature(id));
    let homes = homes(plan, id, &mut asm);
    let roots = Roots::new(plan, id, &homes);
    let [site, threw, destination] = [Type::I32; 3].map(|ty| asm.local(ty));
    let (function, unwind, fresh) = (&unit.body, asm.label(), Vec::new());
    let records_sites = unit.insts().any(|(_, inst)| function.values[inst].site.is_some());
    let mut lowering = Lowering {
        plan,
        id,
        unit,
        function,
        data,
        asm,
        homes,
        roots,
        fresh,
        batch: None,
        unwind,
        site,
        records_sites,
        is_marked: plan.effects(Target::Function(id)).captures_stack,
        threw,
        destination,
    };
    lowering.whole_function();
    let mut asm = lowering.asm;
    asm.compact();
    asm.lay_out_frame(unit.recursive, data);
    asm
}

fn homes(plan: &Plan, id: FuncId, asm: &mut Asm) -> SecondaryMap<Value, Option<Home>> {
    let unit = plan.unit(id);
    let function = &unit.body;
    let order = medlar_ir::cfg::reverse_postorder(function);
    let mut homes = SecondaryMap::<Value, Option<Home>>::with_capacity(function.values.len());
    if plan.image.functions[id].convention == Convention::Direct {
        let passed = function.params().iter().zip(unit.param_forms()).filter_map(|(&param, form)| Some((param, form?)));
        let incoming = asm.params().skip(plan.effects(Target::Function(id)).uses_stack.into());
        for ((owner, form), mut local) in passed.zip(incoming) {
            if asm.locals[local] != form.ty() {
                ops!(asm; local, I32WrapI64);
                local = asm.pop(form.ty());
            }
            homes[owner] = Some(Home { owner, local, form });
        }
    }
    let mut own = |owner, form: Form| Some(Home { owner, local: asm.local(form.ty()), form });
    let reassigned = order.iter().flat_map(|&block| resumed(&function.blocks[block].term)).map(|&(to, _)| to);
    for value in reassigned {
        homes[value] = homes[value].or_else(|| own(value, Form::of(function.ty(value))));
    }
    for block in order.iter().map(|&block| &function.blocks[block]) {
        for &value in block.params.iter().chain(&block.insts) {
            let inst = &function.values[value];
            let form = match inst.op {
                Op::LoadElement(it) if it.storage == Storage::I32 && it.holey && !it.typed => Form::HoleyI32,
                _ => Form::of(inst.ty),
            };
            let borrowed = if inst.op == Op::Assume { homes[inst.args[0]] } else { None };
            let is_fit = |home: &Home| home.form == form && plan::passed_form(function.ty(home.owner)).is_some();
            homes[value] = homes[value].or(borrowed.filter(is_fit)).or_else(|| own(value, form));
        }
    }
    homes
}

impl Lowering<'_, '_> {
    fn whole_function(&mut self) {
        let throws = self.plan.effects(Target::Function(self.id)).throws;
        if throws {
            ops!(self.asm; Ins::Block(self.unwind, None));
        }
        self.prologue();
        self.control();
        if throws {
            ops!(self.asm; End);
            self.unwind();
        } else if matches!(self.asm.code.last(), Some(End)) {
            ops!(self.asm; Ins::Unreachable);
        }
    }

    fn block(&mut self, block: BlockId) {
        let (function, plan) = (self.function, self.plan);
        let mut safepoints =
            self.roots.across(function, block, |inst| plan.effects_of(&function.values[inst]).collects);
        let insts = &function.blocks[block].insts;
        for (index, &value) in insts.iter().enumerate() {
            let (inst, home) = (&function.values[value], self.home(value));
            if home.owner != value {
                continue;
            }
            let live = plan.effects_of(inst).collects.then(|| safepoints.pop().expect("each safepoint has its list"));
            let is_caught = matches!(function.blocks[block].term, Term::Invoke(it, _) if it == value);
            self.start_batch(&insts[index..]);
            ops!(self.asm; Ins::Begin(home.local));
            if let Some(form) = self.instruction(inst, live.as_deref(), is_caught) {
                self.asm.convert(form, home.form);
                ops!(self.asm; Ins::Define(home.local));
            }
            self.roots.define(value);
            if matches!(inst.op, Op::Allocate(_)) {
                self.fresh.push(value);
            }
        }
    }

    /// Returns the form of the result, if it pushed one. `live` is given at a safepoint.
    fn instruction(&mut self, inst: &Inst, live: Option<&[Value]>, is_caught: bool) -> Option<Form> {
        let args = &inst.args[..];
        match inst.op {
            Op::Assume => return Some(self.push_assumed(args[0], inst.ty)),
            Op::Num(op) => return Some(self.arithmetic(op, args, inst.ty)),
            Op::ToNumber => return Some(self.coerce_to_number(args[0])),
            Op::Select => {
                let form = Form::of(inst.ty);
                args[1..].iter().for_each(|&choice| self.push(choice, form));
                self.push(args[0], Form::Bool);
                ops!(self.asm; Select);
                return Some(form);
            }
            Op::Call(_) | Op::CallStacked { .. } => return self.call(inst, live, is_caught),
            Op::Runtime(id) if let Some(live) = live => return self.call_host(id, args, live),
            Op::Runtime(id) => return self.call_runtime(id, args),
            Op::Caught => return Some(self.caught()),
            Op::Throw { rethrow } => {
                self.throw(inst, rethrow, is_caught);
                return None;
            }
            Op::Is(kinds) => self.is(args[0], kinds),
            Op::Truthy => self.truthy(args[0]),
            Op::Not => {
                self.push(args[0], Form::Bool);
                ops!(self.asm; I32Eqz);
            }
            Op::StrictEq => self.strict_equal(args[0], args[1]),
            Op::Same => self.identical(args[0], args[1]),
            Op::Compare(comparison) => self.compare(comparison, args[0], args[1]),
            Op::IsInteger(range) => self.is_integer(args[0], range),
            _ => return self.object_operation(inst),
        }
        Some(Form::Bool)
    }

    fn home(&self, value: Value) -> Home {
        self.homes[value].unwrap_or_else(|| panic!("{value} of {} is used but never defined", self.id))
    }

    fn ty(&self, value: Value) -> Ty {
        self.function.ty(value)
    }

    fn constant(&self, value: Value) -> Option<Const> {
        plan::constant(self.function, value)
    }

    /// The form in which the value is at hand.
    fn form(&self, value: Value) -> Form {
        if self.constant(value).is_some() { Form::of(self.ty(value)) } else { self.home(value).form }
    }

    /// One instruction that pushes the value in this form, if there is one.
    fn simple(&mut self, value: Value, form: Form) -> Option<Ins> {
        if let Some(constant) = self.constant(value) {
            return Some(self.data.constant(constant, form));
        }
        if self.ty(value).is_never() {
            return Some(form.ty().zero());
        }
        let home = self.home(value);
        (home.form == form).then(|| self.roots.read(home))
    }

    fn push(&mut self, value: Value, form: Form) {
        match self.simple(value, form) {
            // A third of the size.
            Some(Ins::F64(number)) if !self.asm.hot && f64::from(number as i32).to_bits() == number.to_bits() => {
                ops!(self.asm; number as i32, F64ConvertSI32);
            }
            Some(ins) => ops!(self.asm; ins),
            None => {
                let from = self.push_as_is(value);
                self.asm.convert(from, form);
            }
        }
    }

    fn push_as_is(&mut self, value: Value) -> Form {
        let form = self.form(value);
        self.push(value, form);
        form
    }

    /// An instruction that pushes the value in this form, and may be repeated until the next safepoint.
    fn operand(&mut self, value: Value, form: Form) -> Ins {
        self.simple(value, form).unwrap_or_else(|| self.temporary(form.ty(), |this| this.push(value, form)))
    }

    fn temporary(&mut self, ty: Type, write: impl FnOnce(&mut Self)) -> Ins {
        let local = self.asm.local(ty);
        ops!(self.asm; Ins::Begin(local));
        write(self);
        ops!(self.asm; Ins::Define(local));
        Ins::Get(local)
    }

    /// The code that `write` adds, taken out again.
    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Ins> {
        let start = self.asm.code.len();
        write(self);
        self.asm.code.split_off(start)
    }
}

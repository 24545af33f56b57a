//! Moves what is the same in every turn of a loop to just before it.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Comparison, Function, Kinds, NumOp, Op, Term, Ty, Value};
use rustc_hash::FxHashSet;

use crate::effects::{Locations, World};
use crate::facts::Facts;
use crate::graph::{self, LoopId, Loops, root};

/// Returns whether anything moved. It may leave empty blocks.
pub fn hoist_invariants(function: &mut Function, world: World) -> bool {
    graph::add_preheaders(function);
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), graph::cold_blocks(function, &cfg));
    let mut homes = graph::homes(function, &cfg.order);
    let mut operands = EntitySet::new();
    operands.extend(graph::instructions(function).flat_map(|inst| function.values[inst].args.iter().copied()));
    let mut changed = false;
    for (id, looped) in loops.all.iter().filter(|(_, looped)| !cold.contains(looped.header)) {
        let writes = looped.blocks.iter().map(|&block| world.block_writes(function, block));
        let mut hoister = Hoister {
            world,
            loops: &loops,
            id,
            homes: &mut homes,
            operands: &operands,
            preheader: cfg.immediate_dominator(looped.header).expect("the entry is in no loop"),
            written: writes.fold(Locations::default(), |all, written| all | written),
            tested: FxHashSet::default(),
            may_have_left: false,
        };
        for &block in &looped.blocks {
            // What could leave an inner loop is in its preheader by now.
            let is_source = !cold.contains(block) && loops.around(block).next() == Some(id);
            let is_every_turn = looped.latches.iter().all(|&latch| cfg.dominates(block, latch));
            changed |= hoister.visit(function, block, is_source, is_every_turn);
        }
    }
    changed
}

struct Hoister<'a> {
    world: World<'a>,
    loops: &'a Loops,
    id: LoopId,
    homes: &'a mut SecondaryMap<Value, Option<BlockId>>,
    /// The values that some instruction uses.
    operands: &'a EntitySet<Value>,
    preheader: BlockId,
    written: Locations,
    /// The roots of the values about which the tests passed so far may have shown something.
    tested: FxHashSet<Value>,
    /// A test has been passed that, if it ever leaves the loop, does so in the first turn.
    may_have_left: bool,
}

impl Hoister<'_> {
    fn visit(&mut self, function: &mut Function, block: BlockId, is_source: bool, is_every_turn: bool) -> bool {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        let count = insts.len();
        insts.retain(|&inst| {
            if let Some(ty) = is_source.then(|| self.hoisted_type(function, inst, is_every_turn)).flatten() {
                function.values[inst].ty = ty;
                function.blocks[self.preheader].insts.push(inst);
                self.homes[inst] = Some(self.preheader);
                return false;
            }
            if function.values[inst].op == Op::Guard {
                self.pass_test(function, function.values[inst].args[0], is_every_turn);
            }
            true
        });
        let changed = insts.len() < count;
        function.blocks[block].insts = insts;
        let term = &function.blocks[block].term;
        if let Term::Branch(subject, _) | Term::Switch(subject, ..) | Term::Invoke(subject, _) = *term {
            self.pass_test(function, subject, term.successors().any(|next| !self.loops.contains(self.id, next)));
        }
        changed
    }

    fn is_invariant(&self, value: Value) -> bool {
        self.homes[value].is_none_or(|home| !self.loops.contains(self.id, home))
    }

    /// The instruction's type before the loop, if it can go there.
    fn hoisted_type(&self, function: &Function, value: Value, is_every_turn: bool) -> Option<Ty> {
        let inst = &function.values[value];
        if !inst.args.iter().all(|&arg| self.is_invariant(arg)) {
            return None;
        }
        let is_untested = || inst.args.iter().all(|&arg| !self.tested.contains(&root(function, arg)));
        let runs_anyway = || is_every_turn && !self.may_have_left && is_untested();
        match inst.op {
            Op::Guard => return is_every_turn.then_some(inst.ty),
            Op::Assume => return runs_anyway().then_some(inst.ty),
            // A branch does the comparison for nothing, while the answer would take up a register.
            Op::Compare(_) | Op::Same | Op::Is(Kinds::NULLISH) if !self.operands.contains(value) => return None,
            _ => {}
        }
        if self.world.reads(&inst.op)?.meets(&self.written) || !(can_run_anywhere(function, value) || runs_anyway()) {
            return None;
        }
        // Its type may rest on tests in the loop.
        match Facts::new(self.world).derive(function, value) {
            Some(derived) if !derived.is_within(inst.ty) => {
                (derived.range().is_some() == inst.ty.range().is_some() && !derived.is_never()).then_some(derived)
            }
            _ => Some(inst.ty),
        }
    }

    fn pass_test(&mut self, function: &Function, condition: Value, may_leave: bool) {
        let test = &function.values[condition];
        let is_repeated = self.world.is_pure(&test.op) && test.args.iter().all(|&arg| self.is_invariant(arg));
        self.may_have_left |= may_leave && (is_repeated || self.is_invariant(condition));
        let mut pending = vec![condition];
        while let Some(value) = pending.pop() {
            let value = root(function, value);
            let inst = &function.values[value];
            if !self.tested.insert(value) {
                continue;
            }
            match inst.op {
                // An order tells nothing of the object that a number was loaded from.
                Op::Compare(Comparison::Lt | Comparison::Le) => {
                    let is_load = |arg: Value| matches!(function.values[root(function, arg)].op, Op::Load(_));
                    let (loads, others): (Vec<_>, Vec<_>) = inst.args.iter().partition(|&&arg| is_load(arg));
                    self.tested.extend(loads.into_iter().map(|load| root(function, load)));
                    pending.extend(others);
                }
                Op::InBounds(_) | Op::LoadElement(_) | Op::GetElement(_) => {}
                Op::Num(op) if !matches!(op, NumOp::Add | NumOp::Sub | NumOp::IntAdd | NumOp::IntSub) => {}
                _ => pending.extend(inst.args.iter().filter(|&&arg| function.as_const(arg).is_none())),
            }
        }
    }
}

/// Whether the types of its operands make it safe, without any test.
fn can_run_anywhere(function: &Function, value: Value) -> bool {
    let inst = &function.values[value];
    let is = |index: usize, kinds: Kinds| function.ty(inst.args[index]).is(kinds);
    let all_are = |test: &dyn Fn(Ty) -> bool| inst.args.iter().all(|&arg| test(function.ty(arg)));
    match inst.op {
        Op::Is(_) | Op::Select | Op::Truthy | Op::Not | Op::StrictEq | Op::IsInteger(_) => true,
        Op::Num(NumOp::IntDiv | NumOp::IntRem) => {
            all_are(&|ty| ty.range().is_some()) && function.ty(inst.args[1]).range().is_some_and(|by| by.lo > 0)
        }
        Op::Num(_) | Op::Compare(_) => all_are(&|ty| ty.is(Kinds::NUMBER)),
        Op::ToNumber => is(0, Kinds::NUMBER | Kinds::ODDBALL),
        Op::StringLength => is(0, Kinds::STRING),
        Op::Same | Op::ClassOf | Op::HasFlags(_) | Op::PrototypeOf | Op::Load(_) | Op::Length(_) => {
            all_are(&|ty| ty.is(Kinds::OBJECT | Kinds::CELL))
        }
        Op::InBounds(_) => is(0, Kinds::OBJECT) && function.ty(inst.args[1]).range().is_some(),
        Op::GetElement(_) => is(0, Kinds::OBJECT) && is(1, Kinds::NUMBER) && inst.ty.may_be(Kinds::UNDEFINED),
        _ => false,
    }
}

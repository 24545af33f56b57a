//! One walk down the dominator tree that folds instructions and branches, and reuses what has been computed,
//! loaded or stored before.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::{Aliases, Args, BlockId, Const, Elements, Function, Kinds, Op, Repr, Term, Ty, Value};
use rustc_hash::FxHashMap;

use super::fold::{self, Fold};
use crate::budget;
use crate::effects::{Locations, World};
use crate::facts::Facts;
use crate::graph::{self, is_allocation, root};

/// Returns whether it changed something from which another round might learn.
pub fn rewrite(function: &mut Function, cfg: &Cfg, world: World) -> bool {
    let written_on_the_way = graph::since_dominator(cfg, |block| world.block_writes(function, block));
    let mut writes_at_end = SecondaryMap::<BlockId, usize>::new();
    let mut rewriter = Rewriter {
        block: function.entry,
        function,
        cfg,
        world,
        facts: Facts::new(world),
        aliases: Aliases::default(),
        constants: FxHashMap::default(),
        available: FxHashMap::default(),
        writes: Vec::new(),
        stretches: SecondaryMap::new(),
        stretch: 0,
        invoked: None,
        kept: Vec::new(),
        changed: false,
    };
    let mut reached = EntitySet::new();
    reached.insert(cfg.order[0]);
    for block in graph::preorder(cfg) {
        let dominator = cfg.immediate_dominator(block);
        let is_entered_later =
            |&from: &BlockId| cfg.position(from) > cfg.position(block) && !cfg.dominates(block, from);
        if dominator.is_some_and(|above| reached.contains(above))
            && cfg.predecessors[block].iter().any(is_entered_later)
        {
            reached.insert(block);
        }
        if reached.contains(block) {
            rewriter.writes.truncate(dominator.map_or(0, |above| writes_at_end[above]));
            rewriter.write(written_on_the_way[block]);
            rewriter.visit_block(block);
            writes_at_end[block] = rewriter.writes.len();
            rewriter.function.blocks[block].term.successors().for_each(|next| _ = reached.insert(next));
        }
    }
    rewriter.changed
}

/// A value that an operation would give.
#[derive(Clone, Copy)]
struct Available {
    value: Value,
    block: BlockId,
    /// How many of `Rewriter::writes` came before it.
    time: usize,
}

struct Rewriter<'a> {
    function: &'a mut Function,
    cfg: &'a Cfg,
    world: World<'a>,
    facts: Facts<'a>,
    aliases: Aliases,
    constants: FxHashMap<Const, Value>,
    /// By operation and the roots of its operands.
    available: FxHashMap<(Op, Args), Available>,
    /// All that is written on the way from the entry to here, in order.
    writes: Vec<Locations>,
    /// Numbers the runs of instructions with no test among them, and says in which each value is defined.
    stretches: SecondaryMap<Value, usize>,
    stretch: usize,
    block: BlockId,
    /// The instruction that the block ends by invoking.
    invoked: Option<Value>,
    kept: Vec<Value>,
    changed: bool,
}

impl Rewriter<'_> {
    fn visit_block(&mut self, block: BlockId) {
        self.block = block;
        self.stretch += 1;
        self.facts.enter(self.function, self.cfg, block);
        self.function.blocks[block].params.iter().for_each(|&param| self.stretches[param] = self.stretch);
        let insts = std::mem::take(&mut self.function.blocks[block].insts);
        let mut term = std::mem::take(&mut self.function.blocks[block].term);
        self.invoked = if let Term::Invoke(invoked, _) = term { Some(invoked) } else { None };
        if insts.into_iter().find(|&inst| !self.visit(inst)).is_some_and(|last| self.invoked != Some(last)) {
            self.changed |= !matches!(std::mem::take(&mut term), Term::Unreachable);
        }
        term.map_uses(|value| self.operand(value));
        let term = self.fold_term(term);
        self.function.blocks[block].insts = std::mem::take(&mut self.kept);
        self.function.blocks[block].term = term;
    }

    fn constant(&mut self, constant: Const) -> Value {
        *self.constants.entry(constant).or_insert_with(|| self.function.constant(constant))
    }

    fn integer(&mut self, integer: i64) -> Value {
        self.constant(Const::number(integer as f64))
    }

    /// The best form of a value here.
    fn operand(&mut self, value: Value) -> Value {
        let value = self.aliases.resolve(value);
        match self.function.as_const(value).or_else(|| self.facts.ty(self.function, value).as_const()) {
            Some(constant) => self.constant(constant),
            None => match self.facts.witness(self.function, value) {
                Some(witness) if self.function.ty(witness).is_within(self.function.ty(value)) => witness,
                _ => value,
            },
        }
    }

    /// Returns whether control goes on past the instruction.
    fn visit(&mut self, inst: Value) -> bool {
        for index in 0..self.function.values[inst].args.len() {
            self.function.values[inst].args[index] = self.operand(self.function.values[inst].args[index]);
        }
        let is_assume = self.function.values[inst].op == Op::Assume;
        while let Some(folded) = self.fold(inst) {
            let (op, args) = match folded {
                Fold::Const(constant) => (Op::Assume, Args::from_slice(&[self.constant(constant)])),
                Fold::Value(value) => (Op::Assume, Args::from_slice(&[self.operand(value)])),
                Fold::Op(op, args) => (op, args),
                Fold::ConstantFirst(op, first, second) => (op, Args::from_slice(&[self.integer(first), second])),
                Fold::ConstantSecond(op, first, second) => (op, Args::from_slice(&[first, self.integer(second)])),
            };
            (self.function.values[inst].op, self.function.values[inst].args) = (op, args);
        }
        let op = self.function.values[inst].op.clone();
        if op == Op::Assume {
            return self.visit_assume(inst, is_assume);
        }
        let ty = self.facts.result(self.function, inst);
        self.changed |= std::mem::replace(&mut self.function.values[inst].ty, ty).repr() != ty.repr();
        if op == Op::Guard && self.function.as_const(self.function.values[inst].args[0]) == Some(Const::Bool(true)) {
            return true;
        }
        if self.world.rereads(&op).is_some() && self.invoked != Some(inst) {
            let args = self.function.values[inst].args.clone();
            if ty.as_const().is_some() && !op.may_throw() {
                return true;
            }
            if let Some(earlier) = self.find(&op, &args) {
                return self.reuse(inst, earlier);
            }
            self.remember(op.clone(), &args, inst);
        } else {
            self.stretch += usize::from(op == Op::Guard);
            self.write(self.world.writes(&op));
            self.remember_stored(inst);
        }
        self.keep(inst);
        let goes_on = self.facts.pass(self.function, inst, ty);
        if goes_on && op == Op::Guard {
            self.convert_guarded(self.function.values[inst].args[0]);
        }
        goes_on
    }

    /// Converts a number once, as soon as a guard has shown that it has a better representation.
    fn convert_guarded(&mut self, condition: Value) {
        let test = &self.function.values[condition];
        let (Op::IsInteger(_) | Op::Is(Kinds::NUMBER), &[subject]) = (&test.op, &test.args[..]) else { return };
        let subject = self.operand(subject);
        let ty = self.facts.ty(self.function, subject);
        if self.function.ty(subject).range().is_none() && !ty.is_never() {
            let converted = self.function.add_value(Op::Assume, &[subject], ty);
            self.visit_assume(converted, false);
        }
    }

    fn keep(&mut self, inst: Value) {
        self.stretches[inst] = self.stretch;
        self.kept.push(inst);
    }

    fn reuse(&mut self, inst: Value, earlier: Value) -> bool {
        let earlier = self.operand(earlier);
        let (old, new) = (&self.function.values[earlier], &self.function.values[inst]);
        // Read through other operands, the new one may be known to be one of fewer objects.
        let is_narrowing = old.op == new.op && old.args != new.args;
        graph::make_assume(self.function, inst, earlier);
        self.visit_assume(inst, is_narrowing)
    }

    /// Keeps an `Assume` only for what the facts cannot do: tell the code generator, or hold loads in place.
    fn visit_assume(&mut self, inst: Value, may_narrow_objects: bool) -> bool {
        let function = &*self.function;
        let ty = self.facts.result(function, inst);
        let operand = function.values[inst].args[0];
        let (source, before) = (root(function, operand), function.ty(operand));
        let is_exact = function.as_const(source).is_some() || is_allocation(function, source);
        let is_natural = |ty: Ty| ty.range().is_some_and(|range| range.lo >= 0);
        let tells_more = ty.repr() != before.repr()
            || !before.is_within(Ty::new(ty.kinds(), before.numbers()))
            || is_natural(ty) != is_natural(before);
        let holds_loads =
            may_narrow_objects && ty.may_be(Kinds::OBJECT | Kinds::CELL) && self.stretches[operand] != self.stretch;
        // A narrower type may narrow a block parameter in turn.
        self.changed |= !function.ty(inst).is_within(ty);
        if !self.facts.pass(function, inst, ty) {
            return false;
        }
        if is_exact || !(tells_more || holds_loads) {
            self.aliases.set(inst, if is_exact { source } else { operand });
            return true;
        }
        if before.repr() == function.ty(source).repr() {
            self.function.values[inst].args[0] = source;
        }
        self.function.values[inst].ty = ty;
        if ty.is(Kinds::NUMBER) || ty.repr() == Repr::Bool {
            self.facts.add_witness(self.function, inst);
        }
        self.keep(inst);
        true
    }

    fn key(&self, op: Op, args: &[Value]) -> (Op, Args) {
        (op, args.iter().map(|&arg| root(self.function, arg)).collect())
    }

    fn remember(&mut self, op: Op, args: &[Value], value: Value) {
        self.available.insert(self.key(op, args), Available { value, block: self.block, time: self.writes.len() });
    }

    fn find(&self, op: &Op, args: &[Value]) -> Option<Value> {
        let found = self.available.get(&self.key(op.clone(), args))?;
        let reads = self.world.rereads(op)?;
        let is_intact = || {
            let since = &self.writes[found.time..];
            since.len() <= budget::WRITES_SEARCHED && !since.iter().any(|written| written.meets(&reads))
        };
        (self.cfg.dominates(found.block, self.block) && (reads.is_empty() || is_intact())).then_some(found.value)
    }

    fn write(&mut self, written: Locations) {
        if !written.is_empty() {
            self.writes.push(written);
        }
    }

    /// Notes what loads would read back.
    fn remember_stored(&mut self, inst: Value) {
        let args = self.function.values[inst].args.clone();
        match self.function.values[inst].op {
            Op::StoreGlobal(global) => self.remember(Op::LoadGlobal(global), &[], args[0]),
            Op::Store(field) => self.remember(Op::Load(field), &args[..1], args[1]),
            Op::StoreElement(elements) if !elements.typed => {
                self.remember(Op::LoadElement(elements), &args[..2], args[2])
            }
            Op::Allocate(shape) => {
                for (&field, &value) in self.world.image.shapes[shape].fields.iter().zip(&args[1..]) {
                    self.remember(Op::Load(field), &[inst], value);
                }
            }
            Op::AllocateArray(_, elements) => {
                let length = self.constant(Const::number((args.len() - 1) as f64));
                self.remember(Op::Length(elements), &[inst], length);
            }
            _ => {}
        }
    }

    fn fold(&mut self, inst: Value) -> Option<Fold> {
        if let Some((operand, op, args)) = fold::cheaper_operand(self.function, &self.facts, inst) {
            let cheaper = self.function.add_value(op, &args, Ty::int(medlar_ir::Range::SAFE));
            self.visit(cheaper);
            let mut args = self.function.values[inst].args.clone();
            args[operand] = self.operand(cheaper);
            return Some(Fold::Op(self.function.values[inst].op.clone(), args));
        }
        self.fold_access(inst).or_else(|| fold::fold(self.function, &self.facts, self.world, inst))
    }

    /// Drops the check from an access whose index is known to be in bounds.
    fn fold_access(&mut self, inst: Value) -> Option<Fold> {
        let (Op::InBounds(elements) | Op::HasElement(elements) | Op::GetElement(elements) | Op::SetElement(elements)) =
            self.function.values[inst].op
        else {
            return None;
        };
        let args = self.function.values[inst].args.clone();
        if !self.is_in_bounds(elements, args[0], args[1]) {
            return None;
        }
        match self.function.values[inst].op {
            Op::InBounds(_) => Some(Fold::Const(Const::Bool(true))),
            Op::SetElement(_) => Some(Fold::Op(Op::StoreElement(elements), args)),
            _ if elements.holey => None,
            Op::HasElement(_) => Some(Fold::Const(Const::Bool(true))),
            _ => {
                let stored = stored_type(elements, self.function.ty(inst));
                (!stored.is_never()).then(|| {
                    self.function.values[inst].ty = stored;
                    Fold::Op(Op::LoadElement(elements), args)
                })
            }
        }
    }

    fn is_in_bounds(&self, elements: Elements, array: Value, index: Value) -> bool {
        let (function, facts) = (&*self.function, &self.facts);
        let Some(range) = facts.range(function, index).filter(|range| range.lo >= 0) else { return false };
        let is_below = |length: Value| {
            facts.range(function, length).is_some_and(|lengths| range.hi < lengths.lo)
                || facts.is_ordered(function, index, length, true)
        };
        let was_tested = |test: Value| facts.ty(function, test).is(Kinds::TRUE);
        !elements.holey && self.find(&Op::Length(elements), &[array]).is_some_and(is_below)
            || self.find(&Op::InBounds(elements), &[array, index]).is_some_and(was_tested)
    }

    fn fold_term(&mut self, mut term: Term) -> Term {
        while let Term::Branch(condition, edges) = &mut term
            && self.function.values[*condition].op == Op::Not
        {
            *condition = self.operand(self.function.values[*condition].args[0]);
            edges.swap(0, 1);
        }
        if term.edges().len() < 2 {
            return term;
        }
        let can_take = |index: usize| {
            let mark = self.facts.mark();
            let is_possible = self.facts.take_edge(self.function, &term, index);
            self.facts.forget_since(mark);
            is_possible
        };
        let possible: Vec<bool> = (0..term.edges().len()).map(can_take).collect();
        if !possible.contains(&false) {
            return term;
        }
        let mut edges = term.edges().iter().zip(&possible).filter(|(_, can)| **can).map(|(edge, _)| edge.clone());
        match &term {
            Term::Invoke(..) if possible[1] => {
                // An invoke needs both edges, though it never takes the first.
                if !matches!(self.function.blocks[term.edges()[0].target].term, Term::Unreachable) {
                    term.edges_mut()[0] = self.function.add_block().into();
                }
                term
            }
            Term::Switch(value, cases, _) => {
                let edges: Vec<_> = edges.collect();
                let kept = cases.iter().zip(&possible).filter(|(_, can)| **can).map(|(&case, _)| case);
                self.changed = true;
                match &edges[..] {
                    [] => Term::Unreachable,
                    [only] => Term::Jump(only.clone()),
                    _ => Term::Switch(*value, kept.take(edges.len() - 1).collect(), edges),
                }
            }
            _ => {
                self.changed = true;
                edges.next().map_or(Term::Unreachable, Term::Jump)
            }
        }
    }
}

/// What an element that exists can be, given what reading any index can give.
pub fn stored_type(elements: Elements, read: Ty) -> Ty {
    if elements.typed { read.only(Kinds::NUMBER) } else { read.meet(elements.values) }
}

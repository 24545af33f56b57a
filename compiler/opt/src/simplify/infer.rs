//! Infers types and integer ranges, optimistically: a loop variable starts with the type that it enters with.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Function, Numbers, Range, Term, Ty, Value};

use crate::effects::World;
use crate::facts::Facts;
use crate::{budget, graph};

/// Much can be added to one of these before it needs a guard, and a double is quickly seen to be one.
pub const ROOMY: Range = Range::new(Range::SAFE.lo / 4, Range::SAFE.hi / 4);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One pass, in which loop variables keep their types.
    Forward,
    FixedPoint,
}

/// A type within its present one for each value that can be reached.
pub fn infer(function: &Function, cfg: &Cfg, world: World, effort: Effort) -> SecondaryMap<Value, Option<Ty>> {
    let mut inference = Inference {
        function,
        cfg,
        order: graph::preorder(cfg),
        facts: Facts::new(world),
        reached: EntitySet::new(),
        entering: SecondaryMap::new(),
        returning: SecondaryMap::new(),
    };
    inference.reached.insert(function.entry);
    let passes = if effort == Effort::FixedPoint { budget::INFERENCE_PASSES } else { 0 };
    match (0..passes).find(|&pass| inference.pass(if pass < 2 { Merge::Join } else { Merge::Widen })) {
        Some(0 | 1) => {}
        Some(_) => _ = inference.pass(Merge::Narrow),
        None => {
            inference.reached.extend(cfg.order.iter().copied());
            inference.pass(Merge::Keep);
        }
    }
    inference.facts.types
}

/// How a loop variable takes in what came back to it in the last pass.
#[derive(Clone, Copy)]
enum Merge {
    Join,
    Widen,
    /// Once the types have settled, this takes back what widening overshot.
    Narrow,
    Keep,
}

struct Inference<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    order: Vec<BlockId>,
    facts: Facts<'a>,
    reached: EntitySet<BlockId>,
    /// What each parameter has received since its block was last visited, over forward edges and over the others.
    entering: SecondaryMap<Value, Ty>,
    returning: SecondaryMap<Value, Ty>,
}

impl Inference<'_> {
    /// Returns whether every back edge brought only what its target had allowed for.
    fn pass(&mut self, merge: Merge) -> bool {
        let mut is_settled = true;
        for index in 0..self.order.len() {
            let block = self.order[index];
            if self.reached.contains(block) {
                self.facts.enter(self.function, self.cfg, block);
                self.merge_params(block, merge);
                if self.visit_instructions(block) {
                    is_settled &= self.follow_edges(block);
                }
            }
        }
        is_settled
    }

    fn merge_params(&mut self, block: BlockId, merge: Merge) {
        if block == self.function.entry {
            return;
        }
        for &param in &self.function.blocks[block].params {
            let entering = std::mem::take(&mut self.entering[param]);
            let returning = std::mem::take(&mut self.returning[param]);
            let so_far = self.facts.types[param].unwrap_or(Ty::NEVER).join(entering);
            let declared = self.function.ty(param);
            self.facts.types[param] = Some(match merge {
                Merge::Join => declared.meet(so_far.join(returning)),
                Merge::Widen => declared.meet(widen(so_far, returning)),
                Merge::Narrow => declared.meet(entering.join(returning)),
                Merge::Keep if graph::is_header(self.cfg, block) => declared,
                Merge::Keep => declared.meet(entering),
            });
        }
    }

    /// Returns whether control reaches the terminator.
    fn visit_instructions(&mut self, block: BlockId) -> bool {
        let block = &self.function.blocks[block];
        block.insts.iter().all(|&inst| {
            let ty = self.facts.result(self.function, inst);
            self.facts.types[inst] = Some(ty);
            self.facts.pass(self.function, inst, ty) || matches!(block.term, Term::Invoke(last, _) if last == inst)
        })
    }

    fn follow_edges(&mut self, block: BlockId) -> bool {
        let function = self.function;
        let term = &function.blocks[block].term;
        let mut is_settled = true;
        for (index, edge) in term.edges().iter().enumerate() {
            let mark = self.facts.mark();
            if self.facts.take_edge(function, term, index) {
                let goes_back = self.cfg.position(edge.target) <= self.cfg.position(block);
                is_settled &= !self.reached.insert(edge.target) || !goes_back;
                for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                    let ty = function.ty(param).meet(self.facts.ty(function, arg));
                    let received = if goes_back { &mut self.returning[param] } else { &mut self.entering[param] };
                    *received = received.join(ty);
                    is_settled &= !goes_back || self.facts.types[param].is_some_and(|allowed| ty.is_within(allowed));
                }
            }
            self.facts.forget_since(mark);
        }
        is_settled
    }
}

/// Moves a bound that grew out to the next at which a representation, or a sign, changes.
fn widen(old: Ty, new: Ty) -> Ty {
    const LOWS: [i64; 5] = [0, -1, Range::I32.lo, ROOMY.lo, Range::SAFE.lo];
    const HIGHS: [i64; 4] = [Range::I32.hi, Range::U32.hi, ROOMY.hi, Range::SAFE.hi];
    let joined = old.join(new);
    let (Some(old), Some(grown)) = (old.numbers().range(), joined.numbers().range()) else { return joined };
    let lo = LOWS.into_iter().find(|&step| grown.lo < old.lo && step <= grown.lo).unwrap_or(grown.lo);
    let hi = HIGHS.into_iter().find(|&step| grown.hi > old.hi && step >= grown.hi).unwrap_or(grown.hi);
    Ty::new(joined.kinds(), Numbers::Int(Range::new(lo, hi)))
}

//! Control flow within one lowered instruction.

use medlar_ir::{BlockId, Edge, Kinds, Op, Range, Term, Ty, Value};

use super::body::Body;
use crate::plan::Receiver;

/// Where the paths of an instruction meet again with its result.
#[derive(Clone, Copy)]
pub struct Join {
    block: BlockId,
    result: Value,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Path {
    Warm,
    Cold,
}

/// Receivers with equal arms need not be told apart.
pub fn add_arm<Arm: PartialEq>(arms: &mut Vec<(Vec<Receiver>, Arm)>, receiver: Receiver, arm: Arm) {
    match arms.iter_mut().find(|it| it.1 == arm) {
        Some((receivers, _)) => receivers.push(receiver),
        None => arms.push((vec![receiver], arm)),
    }
}

impl Body<'_, '_> {
    pub fn join(&mut self, ty: Ty) -> Join {
        let block = self.out.block();
        Join { block, result: self.out.function.add_param(block, ty) }
    }

    pub fn arrive(&mut self, join: Join, result: Value) {
        self.out.jump(join.block, &[result]);
    }

    /// Arrives by the last path, and goes on from the join.
    pub fn finish(&mut self, join: Join, result: Value) -> Value {
        self.arrive(join, result);
        self.out.switch_to(join.block);
        join.result
    }

    pub fn is(&mut self, value: Value, kinds: Kinds) -> Value {
        self.out.push(Op::Is(kinds), &[value], Ty::boolean(self.ty(value).test(kinds)))
    }

    /// If the condition comes out so, runs `side`, which must end its block. Otherwise goes on.
    pub fn divert(&mut self, condition: Value, outcome: bool, path: Path, side: impl FnOnce(&mut Self)) {
        if self.ty(condition).truthiness() == Some(!outcome) {
            return;
        }
        let aside = if path == Path::Cold { self.out.cold_block() } else { self.out.block() };
        let onward = self.out.block();
        let (if_true, if_false) = if outcome { (aside, onward) } else { (onward, aside) };
        self.out.branch(condition, if_true, if_false);
        self.out.switch_to(aside);
        side(self);
        self.out.switch_to(onward);
    }

    /// Runs the arm that the value is a receiver of. Each arm gets the value as it knows it.
    pub fn dispatch<Arm>(
        &mut self,
        value: Value,
        arms: &[(Vec<Receiver>, Arm)],
        ty: Ty,
        mut lower_arm: impl FnMut(&mut Self, Value, &Arm) -> Value,
    ) -> Value {
        let kinds: Vec<Kinds> =
            arms.iter().map(|arm| arm.0.iter().map(|&it| self.analysis.kind_of(it)).collect()).collect();
        match arms {
            [] => return self.unreachable(),
            [(_, arm)] => {
                let is_untracked = kinds[0].contains(Kinds::OBJECT);
                let value = if is_untracked { value } else { self.cast(value, Ty::of(kinds[0])) };
                return lower_arm(self, value, arm);
            }
            _ => {}
        }
        let blocks: Vec<BlockId> = arms.iter().map(|_| self.out.block()).collect();
        let shared: Kinds =
            (0..arms.len()).flat_map(|a| kinds[..a].iter().map(move |&b| (a, b))).map(|(a, b)| kinds[a] & b).collect();
        for (index, &block) in blocks.iter().enumerate() {
            let own = kinds[index] - shared;
            if shared.is_empty() && index + 1 == arms.len() {
                self.out.jump(block, &[]);
            } else if !own.is_empty() {
                let (is_own, next) = (self.is(value, own), self.out.block());
                self.out.branch(is_own, block, next);
                self.out.switch_to(next);
            }
        }
        if !shared.is_empty() {
            let receivers = arms.iter().zip(&blocks).flat_map(|(arm, &block)| arm.0.iter().map(move |&it| (it, block)));
            let ambiguous: Vec<_> = receivers.filter(|it| shared.intersects(self.analysis.kind_of(it.0))).collect();
            let otherwise = ambiguous[ambiguous.len() - 1].1;
            self.switch_on_class(value, &ambiguous, otherwise);
        }
        let join = self.join(ty);
        for ((block, (_, arm)), kinds) in blocks.into_iter().zip(arms).zip(kinds) {
            self.out.switch_to(block);
            let value = self.assume(value, Ty::of(kinds));
            let result = lower_arm(self, value, arm);
            self.arrive(join, result);
        }
        self.finish(join, value)
    }

    pub fn switch_on_class(&mut self, value: Value, cases: &[(Receiver, BlockId)], otherwise: BlockId) {
        let mut cases: Vec<(i32, BlockId)> = (cases.iter())
            .filter_map(|&(receiver, block)| match receiver {
                Receiver::Object(object) if block != otherwise => Some((self.image.class(object), block)),
                _ => None,
            })
            .collect();
        cases.sort();
        let class = self.out.push(Op::ClassOf, &[value], Ty::int(Range::NATURAL));
        let edges = cases.iter().map(|it| it.1).chain([otherwise]).map(Edge::from).collect();
        self.out.terminate(Term::Switch(class, cases.iter().map(|it| it.0).collect(), edges));
    }
}

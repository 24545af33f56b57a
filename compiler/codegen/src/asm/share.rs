//! Lets variables whose lives do not overlap share a place, by a linear scan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{Asm, Ins, Local};

/// The first and the last instruction of something.
type Span = (usize, usize);

/// For each variable that is mentioned, the one whose place it takes.
pub type Sharing = SecondaryMap<Local, Option<Local>>;

struct Loop {
    span: Span,
    parent: Option<usize>,
}

impl Asm {
    pub(super) fn share_locals(&mut self) {
        let sharing = self.share(self.signature.params.len(), |ins, mention| match ins {
            Ins::Get(local) | Ins::Set(local) | Ins::Tee(local) => mention(local),
            Ins::Reload(_) | Ins::StoreMap(_) | Ins::FrameEnd => mention(Self::stack_pointer()),
            Ins::OpenMark | Ins::StoreSite(_) | Ins::LoadSite => mention(Self::stack_pointer()),
            _ => {}
        });
        for ins in &mut self.code {
            if let Ins::Get(local) | Ins::Set(local) | Ins::Tee(local) = ins {
                *local = sharing[*local].expect("the local is mentioned");
            }
        }
    }

    /// The first `params` variables are alive from the start, and keep their places.
    pub(super) fn share(&self, params: usize, mentions: impl Fn(Ins, &mut dyn FnMut(Local))) -> Sharing {
        let mut lives = self.lives(params, mentions);
        lives.sort_unstable();
        let mut sharing = Sharing::with_capacity(self.locals.len());
        let mut taken = BinaryHeap::<Reverse<(usize, Local)>>::new();
        let mut free: [Vec<Local>; 3] = Default::default();
        for (first, local, last) in lives {
            while let Some(&Reverse((_, place))) = taken.peek().filter(|Reverse((until, _))| *until < first) {
                free[self.locals[place] as usize].push(place);
                taken.pop();
            }
            // The place that was freed last makes a copy from a dying variable disappear.
            let place = free[self.locals[local] as usize].pop().unwrap_or(local);
            sharing[local] = Some(place);
            taken.push(Reverse((last, place)));
        }
        sharing
    }

    /// Each variable, between the first and the last instruction at which it may be alive. One that lives around a
    /// loop was assigned outside it, so a loop that holds all the mentions of a variable does not lengthen its life.
    fn lives(&self, params: usize, mentions: impl Fn(Ins, &mut dyn FnMut(Local))) -> Vec<(usize, Local, usize)> {
        let (loops, innermost) = self.loops();
        let mut spans = SecondaryMap::<Local, Option<Span>>::with_capacity(self.locals.len());
        (0..params).for_each(|index| spans[Local::new(index)] = Some((0, 0)));
        for (at, &ins) in self.code.iter().enumerate() {
            mentions(ins, &mut |local| spans[local].get_or_insert((at, at)).1 = at);
        }
        // The outermost loop around one instruction that does not hold the other.
        let apart = |inside: usize, outside: usize| {
            let around = std::iter::successors(innermost[inside], |&index| loops[index].parent);
            around.map(|index| loops[index].span).take_while(|&(start, end)| outside <= start || end < outside).last()
        };
        let extended = |(local, span): (Local, &Option<Span>)| {
            let (first, last) = (*span)?;
            Some((
                apart(first, last).map_or(first, |span| span.0),
                local,
                apart(last, first).map_or(last, |span| span.1),
            ))
        };
        spans.iter().filter_map(extended).collect()
    }

    /// The loops, and the innermost one around each instruction.
    fn loops(&self) -> (Vec<Loop>, Vec<Option<usize>>) {
        let mut loops: Vec<Loop> = Vec::new();
        let mut innermost = Vec::with_capacity(self.code.len() + 1);
        let mut open_is_loop = Vec::new();
        let mut current = None;
        for (at, ins) in self.code.iter().enumerate() {
            innermost.push(current);
            match ins {
                Ins::Block(..) | Ins::If(..) => open_is_loop.push(false),
                Ins::Loop(_) => {
                    open_is_loop.push(true);
                    loops.push(Loop { span: (at, at), parent: current });
                    current = Some(loops.len() - 1);
                }
                Ins::End => {
                    if let (Some(true), Some(index)) = (open_is_loop.pop(), current) {
                        loops[index].span.1 = at;
                        current = loops[index].parent;
                    }
                }
                _ => {}
            }
        }
        innermost.push(None);
        (loops, innermost)
    }
}

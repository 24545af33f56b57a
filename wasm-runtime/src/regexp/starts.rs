//! What the text must go on with for each instruction to lead to a match. The matcher neither takes nor remembers a
//! choice that this rules out, so most patterns run without backtracking.

use super::node::Assertion;
use super::program::{Class, Instruction, Label, Program};
use super::set::{END, Latin1Set, Set};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Starts {
    pub latin1: Latin1Set,
    /// Any character beyond Latin-1.
    pub has_wide: bool,
    /// The end of the text.
    pub has_end: bool,
}

impl Starts {
    const ALL: Self = Self { latin1: Latin1Set::FULL, has_wide: true, has_end: true };

    fn of(class: &Class) -> Self {
        let has_wide = class.set.ranges().last().is_some_and(|&[_, end]| end > 0x100);
        Self { latin1: class.latin1, has_wide, has_end: false }
    }

    fn of_units(units: &[u16], has_end: bool) -> Self {
        let mut starts = Self { has_end, ..Self::default() };
        for &unit in units {
            match u8::try_from(unit) {
                Ok(byte) => starts.latin1.insert(byte),
                Err(_) => starts.has_wide = true,
            }
        }
        starts
    }

    #[inline(never)]
    fn or(self, other: Self) -> Self {
        let (has_wide, has_end) = (self.has_wide | other.has_wide, self.has_end | other.has_end);
        Self { latin1: self.latin1.or(other.latin1), has_wide, has_end }
    }

    #[inline(never)]
    fn and(self, other: Self) -> Self {
        let (has_wide, has_end) = (self.has_wide & other.has_wide, self.has_end & other.has_end);
        Self { latin1: self.latin1.and(other.latin1), has_wide, has_end }
    }

    /// For the next code unit, if there is one.
    #[inline(always)]
    pub fn admit(&self, unit: Option<u32>) -> bool {
        unit.map_or(self.has_end, |unit| u8::try_from(unit).map_or(self.has_wide, |byte| self.latin1.contains(byte)))
    }

    /// Takes from a class all that may start a match.
    #[inline(never)]
    fn remove_from(self, class: &mut Class) {
        class.latin1 = class.latin1.and(self.latin1.complement());
        if self.has_wide {
            class.set = Set::default();
        }
    }
}

impl Program {
    /// Fills in the starts of all steps, and what follows from them.
    pub(super) fn find_starts(&mut self) {
        let mut has_changed = true;
        while core::mem::take(&mut has_changed) {
            for label in (0..self.steps.len()).rev() {
                let starts = self.starts_of(label as Label);
                has_changed |= core::mem::replace(&mut self.steps[label].starts, starts) != starts;
            }
        }
        for label in 1..self.steps.len() {
            let following = self.steps[label].starts;
            match &mut self.steps[label - 1].instruction {
                Instruction::Run { class, gives_back, .. } => {
                    *gives_back &= Starts::of(&self.classes[*class as usize]).and(following) != Starts::default();
                }
                &mut Instruction::LazyRun { skipped, .. } => following.remove_from(&mut self.classes[skipped as usize]),
                _ => {}
            }
        }
        self.skipped = Class { latin1: Latin1Set::FULL, set: Set::from_edges(&[0, END]) };
        self.steps[0].starts.remove_from(&mut self.skipped);
    }

    #[inline(never)]
    fn starts_at(&self, label: Label) -> Starts {
        self.steps[label as usize].starts
    }

    fn starts_of(&self, label: Label) -> Starts {
        let of_class = |class: u32| Starts::of(&self.classes[class as usize]);
        let next = || self.starts_at(label + 1);
        match self.steps[label as usize].instruction {
            Instruction::Text { units, .. } => Starts::of_units(&units[..1], false),
            Instruction::Class(class) | Instruction::Run { class, min: 1.., .. } => of_class(class),
            Instruction::Run { class, .. } | Instruction::LazyRun { class, .. } => of_class(class).or(next()),
            Instruction::Assert(Assertion::TextEnd) => Starts::of_units(&[], true).and(next()),
            Instruction::Assert(Assertion::LineEnd) => Starts::of_units(&[0x0A, 0x0D, 0x2028], true).and(next()),
            Instruction::Look { is_negated: false, after, .. } => self.starts_at(after).and(next()),
            Instruction::Look { after: target, .. } | Instruction::Jump(target) => self.starts_at(target),
            Instruction::Fork { first, second } => self.starts_at(first).or(self.starts_at(second)),
            Instruction::JumpIfBelow { target, .. } | Instruction::JumpIfReached { target, .. } => {
                self.starts_at(target).or(next())
            }
            Instruction::BackwardRun { .. }
            | Instruction::Backreference { .. }
            | Instruction::EndLook { .. }
            | Instruction::Succeed => Starts::ALL,
            Instruction::Assert(_)
            | Instruction::Mark(_)
            | Instruction::Clear { .. }
            | Instruction::ResetCount(_)
            | Instruction::Count(_)
            | Instruction::RequireProgress(_) => next(),
        }
    }
}

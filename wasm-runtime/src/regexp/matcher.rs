//! Runs a program against a text by backtracking. Choices wait on a stack in the heap, so long texts cannot overflow.

use alloc::vec;
use alloc::vec::Vec;

use super::Flags;
use super::input::{Input, Unit};
use super::program::{Instruction, Label, Program, Register};
use crate::string::Units;

/// In the registers of a group that has taken no part.
pub const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Backtrack {
    Resume {
        label: Label,
        position: u32,
    },
    /// Gives up a character of a run that has reached `position`, and may shrink to `required`.
    Shorten {
        label: Label,
        position: u32,
        required: u32,
    },
    Restore {
        register: Register,
        value: u32,
    },
}

struct Matcher<'a, U> {
    program: &'a Program,
    input: Input<'a, U>,
    registers: Vec<u32>,
    stack: Vec<Backtrack>,
}

/// The registers after the first match at or after `from`, or just there if the program is sticky.
pub fn find(program: &Program, text: Units, from: u32) -> Option<Vec<u32>> {
    match text {
        Units::Latin1(bytes) => search(program, bytes, from),
        Units::Utf16(units) => search(program, units, from),
    }
}

#[inline(never)]
fn search<U: Unit>(program: &Program, units: &[U], from: u32) -> Option<Vec<u32>> {
    let input = Input { units, is_unicode: program.flags.is_unicode() };
    // Like V8, start with the whole of a surrogate pair.
    let from = from - u32::from(input.pair_around(from).is_some());
    let last = if program.is_anchored || program.flags.has(Flags::STICKY) { from } else { input.len() };
    let mut starts = (from..last + 1).filter(|&start| {
        program.first.as_ref().is_none_or(|first| input.may_start(first, start)) && input.pair_around(start).is_none()
    });

    let mut matcher = None;
    loop {
        let start = starts.next()?;
        let matcher = matcher.get_or_insert_with(|| Matcher::new(program, input));
        if let Some(end) = matcher.run(0, start) {
            matcher.registers[..2].copy_from_slice(&[start, end]);
            return Some(core::mem::take(&mut matcher.registers));
        }
    }
}

impl<'a, U: Unit> Matcher<'a, U> {
    fn new(program: &'a Program, input: Input<'a, U>) -> Self {
        const USUAL_DEPTH: usize = 64;
        let registers = vec![ABSENT; program.register_count as usize];
        Self { program, input, registers, stack: Vec::with_capacity(USUAL_DEPTH) }
    }

    #[inline(always)]
    fn get(&self, register: Register) -> u32 {
        self.registers[register as usize]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, value: u32) {
        let value = core::mem::replace(&mut self.registers[register as usize], value);
        self.stack.push(Backtrack::Restore { register, value });
    }

    /// Returns where the match ends. After a failure, the registers and the stack are as they were.
    #[inline(never)]
    fn run(&mut self, mut label: Label, mut position: u32) -> Option<u32> {
        let (Program { code, classes, .. }, input, floor) = (self.program, self.input, self.stack.len());
        loop {
            let instruction = &code[label as usize];
            label += 1;
            let reached = match *instruction {
                Instruction::Unit(unit) => (input.unit(position) == Some(unit.into())).then_some(position + 1),
                Instruction::Class { class, is_backward } => {
                    input.step_in(&classes[class as usize], position, is_backward)
                }
                Instruction::Run { class, min, max, is_backward } => {
                    input.run(&classes[class as usize], position, min, max, is_backward).map(|(required, position)| {
                        if position != required {
                            self.stack.push(Backtrack::Shorten { label, position, required });
                        }
                        position
                    })
                }
                Instruction::Assert(assertion) => input.satisfies(assertion, position).then_some(position),
                Instruction::Backreference { group, ignores_case, is_backward } => {
                    match [self.get(2 * group), self.get(2 * group + 1)] {
                        [ABSENT, _] | [_, ABSENT] => continue,
                        span => input.repeat(span, position, ignores_case, is_backward),
                    }
                }
                Instruction::Look { is_negated, after } => {
                    let matches = self.look(label, position);
                    label = after;
                    (matches != is_negated).then_some(position)
                }
                Instruction::RequireProgress(mark) => (self.get(mark) != position).then_some(position),
                Instruction::Succeed => return Some(position),
                Instruction::Fork { first, second, guard } => {
                    label = second;
                    if guard.is_none_or(|guard| input.may_start(&classes[guard as usize].latin1, position)) {
                        self.stack.push(Backtrack::Resume { label, position });
                        label = first;
                    }
                    continue;
                }
                Instruction::Jump(target) => {
                    label = target;
                    continue;
                }
                Instruction::JumpIfBelow { counter, count, target } => {
                    label = if self.get(counter) < count { target } else { label };
                    continue;
                }
                Instruction::JumpIfReached { counter, count, target } => {
                    label = if self.get(counter) >= count { target } else { label };
                    continue;
                }
                Instruction::Mark(register) => {
                    self.set(register, position);
                    continue;
                }
                Instruction::ResetCount(counter) => {
                    self.set(counter, 0);
                    continue;
                }
                Instruction::Count(counter) => {
                    self.set(counter, self.get(counter) + 1);
                    continue;
                }
                Instruction::Clear { first, end } => {
                    self.clear(first, end);
                    continue;
                }
            };
            match reached {
                Some(reached) => position = reached,
                None => (label, position) = self.backtrack(floor)?,
            }
        }
    }

    #[inline(never)]
    fn clear(&mut self, first_group: u32, end_group: u32) {
        for register in 2 * first_group..2 * end_group {
            if self.get(register) != ABSENT {
                self.set(register, ABSENT);
            }
        }
    }

    /// Runs the body of a lookaround. Its choices are dropped, but what it did to the registers can still be undone.
    #[inline(never)]
    fn look(&mut self, label: Label, position: u32) -> bool {
        let floor = self.stack.len();
        let matches = self.run(label, position).is_some();
        let mut kept = floor;
        for index in floor..self.stack.len() {
            if let entry @ Backtrack::Restore { .. } = self.stack[index] {
                self.stack[kept] = entry;
                kept += 1;
            }
        }
        self.stack.truncate(kept);
        matches
    }

    /// Goes back to the latest choice above `floor`.
    #[inline(always)]
    fn backtrack(&mut self, floor: usize) -> Option<(Label, u32)> {
        while self.stack.len() > floor {
            match self.stack.last_mut()? {
                &mut Backtrack::Restore { register, value } => self.registers[register as usize] = value,
                &mut Backtrack::Resume { label, position } => {
                    self.stack.pop();
                    return Some((label, position));
                }
                Backtrack::Shorten { label, position, required } if position != required => {
                    (_, *position) = self.input.step(*position, position > required)?;
                    return Some((*label, *position));
                }
                Backtrack::Shorten { .. } => {}
            }
            self.stack.pop();
        }
        None
    }
}

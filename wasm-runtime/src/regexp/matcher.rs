//! Runs a program against a text by backtracking. Choices wait on a stack in the heap, so long texts cannot overflow.

use core::num::NonZeroU32;

use super::Flags;
use super::input::{Input, Unit};
use super::program::{Instruction, Label, Opening, Program, Register};
use crate::buffer::Buffer;
use crate::memory::{self, Global, Plain};
use crate::store::Store;
use crate::string::Units;

/// In the registers of a group that has taken no part.
pub const ABSENT: u32 = u32::MAX;

/// In place of a frame's label.
const RESTORE: Label = Label::MAX;

/// Room that is enough for most matches, which then allocate nothing.
static USUAL_REGISTERS: Global<[u32; 256]> = Global::new([0; _]);
static USUAL_STACK: Global<[Frame; 1024]> = Global::new([Frame { label: 0, first: 0, last: 0 }; _]);

/// A choice to go on at `label`, from each position from `first` to `last`. With `RESTORE` for a label, `first` is a
/// register and `last` is the value that it had.
#[derive(Clone, Copy)]
#[repr(C)]
struct Frame {
    label: Label,
    first: u32,
    last: u32,
}

impl Plain for Frame {}

/// Their address, in a type that lets an `Option` of it be returned in a register.
#[derive(Clone, Copy)]
pub struct Registers(NonZeroU32);

impl Registers {
    #[inline(always)]
    fn new(count: u32) -> Self {
        let fits = count as usize * 4 <= size_of_val(&USUAL_REGISTERS);
        let address = if fits { USUAL_REGISTERS.address() } else { Store::uninitialized(count * 4).data() };
        Self(NonZeroU32::new(address).unwrap_or(NonZeroU32::MIN))
    }

    #[inline(always)]
    fn get(self, register: Register) -> u32 {
        memory::read(self.0.get() + register * 4, 0)
    }

    #[inline(always)]
    fn put(self, register: Register, value: u32) {
        memory::write(self.0.get() + register * 4, 0, value);
    }

    /// Where a group starts and ends.
    #[inline(always)]
    pub fn span(self, group: u32) -> [u32; 2] {
        memory::read(self.0.get() + group * 8, 0)
    }

    #[inline(always)]
    fn forget_groups(self, count: u32) {
        (1..count).for_each(|group| memory::write_volatile(self.0.get() + group * 8, 0, u64::MAX));
    }

    /// Changes a register until the next backtrack. Without a choice to go back to, the old value does not matter.
    #[inline(always)]
    fn set(self, register: Register, value: u32, stack: &mut Buffer<Frame>) {
        if !stack.is_empty() {
            stack.push(Frame { label: RESTORE, first: register, last: self.get(register) });
        }
        self.put(register, value);
    }
}

/// The registers after the first match at or after `from`, or just there if the program is sticky.
#[inline(always)]
pub fn find(program: &Program, text: Units, from: u32) -> Option<Registers> {
    match text {
        Units::Latin1(bytes) => search(program, bytes, from),
        Units::Utf16(units) => search(program, units, from),
    }
}

#[inline(always)]
fn search<U: Unit>(program: &Program, units: &[U], from: u32) -> Option<Registers> {
    let input = Input { units, is_unicode: program.flags.is_unicode() };
    // Like V8, start with the whole of a surrogate pair.
    let start = from - u32::from(input.pair_around(from).is_some());
    let starts = &program.steps.first()?.starts;
    if program.is_anchored || program.flags.has(Flags::STICKY) {
        return if starts.admit(input.unit(start)) { attempt(program, units, start) } else { None };
    }
    scan(program, units, start)
}

/// Tries each position at which a match may start.
#[inline(never)]
fn scan<U: Unit>(program: &Program, units: &[U], mut start: u32) -> Option<Registers> {
    let input = Input { units, is_unicode: program.flags.is_unicode() };
    while start <= input.len() {
        start = match &program.opening {
            Opening::Text(text) => input.find(text, start)?,
            _ => input.pass(&program.skipped, start, input.len()),
        };
        if (start < input.len() || program.steps.first()?.starts.has_end) && input.pair_around(start).is_none() {
            if let Some(registers) = attempt(program, units, start) {
                return Some(registers);
            }
            if let Opening::Run(class) = program.opening {
                start = input.pass(&program.classes[class as usize], start, input.len());
            }
        }
        start += 1;
    }
    None
}

#[inline(never)]
fn attempt<U: Unit>(program: &Program, units: &[U], start: u32) -> Option<Registers> {
    let input = Input { units, is_unicode: program.flags.is_unicode() };
    let steps = &program.steps[..];
    let class_at = |class: u32| &program.classes[class as usize];
    let admits = |label: Label, position: u32| steps[label as usize].starts.admit(input.unit(position));
    let registers = Registers::new(program.register_count);
    registers.forget_groups(program.group_count);
    let mut stack = Buffer::starting_in(&USUAL_STACK);
    let (mut label, mut position) = (0, start);
    'steps: loop {
        let instruction = &steps[label as usize].instruction;
        label += 1;
        'fail: {
            match *instruction {
                Instruction::Text { ref units, len } => {
                    if !input.has_text(position, units, len.into()) {
                        break 'fail;
                    }
                    position += u32::from(len);
                }
                Instruction::Class(class) => {
                    let Some(past) = input.step_in(class_at(class), position, false) else { break 'fail };
                    position = past;
                }
                Instruction::Run { class, min, max, gives_back } => {
                    let Some((last, first)) = input.run(class_at(class), position, min, max) else { break 'fail };
                    position = first;
                    if gives_back && first != last {
                        stack.push(Frame { label, first: first - 1, last });
                    }
                }
                Instruction::LazyRun { class, skipped } => {
                    position = input.pass(class_at(skipped), position, input.len());
                    if let Some(past) = input.step_in(class_at(class), position, false) {
                        stack.push(Frame { label: label - 1, first: past, last: past });
                    }
                }
                Instruction::BackwardRun { class, min, max } => {
                    let Some((last, first)) = input.run_by_steps(class_at(class), position, min, max, true) else {
                        break 'fail;
                    };
                    position = first;
                    if first != last {
                        stack.push(Frame { label, first: first + 1, last });
                    }
                }
                Instruction::Assert(assertion) => {
                    if !input.satisfies(assertion, position) {
                        break 'fail;
                    }
                }
                Instruction::Backreference { group, ignores_case, is_backward } => {
                    let span = registers.span(group);
                    if !span.contains(&ABSENT) {
                        let Some(past) = input.repeat(span, position, ignores_case, is_backward) else { break 'fail };
                        position = past;
                    }
                }
                Instruction::Look { is_negated, after, entry } => {
                    registers.put(entry, stack.len() as u32);
                    registers.put(entry + 1, position);
                    if is_negated && admits(label, position) {
                        stack.push(Frame { label: after, first: position, last: position });
                    } else if is_negated {
                        label = after;
                    }
                }
                Instruction::EndLook { is_negated, entry } => {
                    // What the body did to the registers is undone by the next backtrack, which may be this one.
                    let floor = registers.get(entry) as usize;
                    let kept = drop_choices(&mut stack[floor..]);
                    stack.truncate(floor + kept);
                    if is_negated {
                        break 'fail;
                    }
                    position = registers.get(entry + 1);
                }
                Instruction::RequireProgress(mark) => {
                    if registers.get(mark) == position {
                        break 'fail;
                    }
                }
                Instruction::Succeed => {
                    registers.put(0, start);
                    registers.put(1, position);
                    return Some(registers);
                }
                Instruction::Fork { mut first, mut second } => {
                    let unit = input.unit(position);
                    label = loop {
                        let other = &steps[second as usize];
                        if steps[first as usize].starts.admit(unit) {
                            if other.starts.admit(unit) {
                                stack.push(Frame { label: second, first: position, last: position });
                            }
                            break first;
                        }
                        match other.instruction {
                            Instruction::Fork { first: a, second: b } if other.starts.admit(unit) => {
                                (first, second) = (a, b);
                            }
                            _ => break second,
                        }
                    };
                }
                Instruction::Jump(target) => label = target,
                Instruction::JumpIfBelow { counter, count, target } => {
                    label = if registers.get(counter) < count { target } else { label };
                }
                Instruction::JumpIfReached { counter, count, target } => {
                    label = if registers.get(counter) >= count { target } else { label };
                }
                Instruction::Mark(register) => registers.set(register, position, &mut stack),
                Instruction::ResetCount(counter) => registers.set(counter, 0, &mut stack),
                Instruction::Count(counter) => registers.set(counter, registers.get(counter) + 1, &mut stack),
                Instruction::Clear { first, end } => {
                    for register in (2 * first..2 * end).filter(|&register| registers.get(register) != ABSENT) {
                        registers.set(register, ABSENT, &mut stack);
                    }
                }
            }
            continue 'steps;
        }

        (label, position) = loop {
            let Frame { label, mut first, last } = stack.pop()?;
            if label == RESTORE {
                registers.put(first, last);
                continue;
            }
            let is_viable = |position| admits(label, position) && input.pair_around(position).is_none();
            let stride = if first < last { 1 } else { -1 };
            while first != last && !is_viable(first) {
                first = first.wrapping_add_signed(stride);
            }
            if first != last {
                stack.push(Frame { label, first: first.wrapping_add_signed(stride), last });
            } else if !is_viable(first) {
                continue;
            }
            break (label, first);
        };
    }
}

/// Moves the frames that restore registers to the front, and counts them.
#[inline(never)]
fn drop_choices(frames: &mut [Frame]) -> usize {
    let mut kept = 0;
    for index in 0..frames.len() {
        if frames[index].label == RESTORE {
            frames[kept] = frames[index];
            kept += 1;
        }
    }
    kept
}

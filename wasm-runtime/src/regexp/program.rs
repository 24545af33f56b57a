//! The instructions of the matcher, and their generation from a tree.

use alloc::vec::Vec;

use super::Flags;
use super::node::{Assertion, NamedGroups, Node, Quantifier, Target, UNBOUNDED};
use super::parse::Tree;
use super::set::{Latin1Set, Set};
use super::starts::Starts;
use crate::string::{Builder, Str};

/// An index among a program's instructions.
pub type Label = u32;
/// Holds a position or a count. The first ones are where each group starts and ends.
pub type Register = u32;
/// An index among a program's classes.
pub type ClassId = u32;

/// How many code units one instruction compares.
pub const TEXT_UNITS: usize = 8;

#[derive(Clone, Copy)]
pub enum Instruction {
    /// Code units that are no surrogates.
    Text {
        units: [u16; TEXT_UNITS],
        len: u8,
    },
    Class(ClassId),
    /// A greedy repetition of a class. It needs one choice point, or none if no shorter run can lead to a match.
    Run {
        class: ClassId,
        min: u32,
        max: u32,
        gives_back: bool,
    },
    /// `*?` of a class. No match can go on from a character of `skipped`, which is a part of it.
    LazyRun {
        class: ClassId,
        skipped: ClassId,
    },
    /// The one instruction for characters in a lookbehind.
    BackwardRun {
        class: ClassId,
        min: u32,
        max: u32,
    },
    Assert(Assertion),
    Backreference {
        group: u32,
        ignores_case: bool,
        is_backward: bool,
    },
    /// The body follows, up to its `EndLook`. The height of the stack goes to `entry`, and the position after that.
    Look {
        is_negated: bool,
        after: Label,
        entry: Register,
    },
    EndLook {
        is_negated: bool,
        entry: Register,
    },
    Jump(Label),
    /// Goes on at `first`, and at `second` if that fails.
    Fork {
        first: Label,
        second: Label,
    },
    Mark(Register),
    /// Forgets the groups from `first` up to `end`.
    Clear {
        first: u32,
        end: u32,
    },
    ResetCount(Register),
    Count(Register),
    JumpIfBelow {
        counter: Register,
        count: u32,
        target: Label,
    },
    JumpIfReached {
        counter: Register,
        count: u32,
        target: Label,
    },
    /// Fails at the position that was marked.
    RequireProgress(Register),
    Succeed,
}

pub struct Step {
    pub instruction: Instruction,
    pub starts: Starts,
}

#[derive(Default)]
pub struct Class {
    pub latin1: Latin1Set,
    /// Asked only about the other characters.
    pub set: Set,
}

/// What a search can make of the way in which a pattern starts.
pub enum Opening {
    /// Every match starts with these units.
    Text(Vec<u16>),
    /// An unbounded run. An attempt that fails has tried all that one from later in the run would.
    Run(ClassId),
    Other,
}

pub struct Program {
    pub steps: Vec<Step>,
    pub classes: Vec<Class>,
    pub register_count: u32,
    /// Includes the whole match.
    pub group_count: u32,
    pub names: Vec<NamedGroups>,
    /// The names, interned.
    pub keys: Vec<Str>,
    pub flags: Flags,
    pub is_anchored: bool,
    pub opening: Opening,
    /// Characters with which no match starts.
    pub skipped: Class,
}

fn interned(name: &[u32]) -> Str {
    let mut builder = Builder::new();
    name.iter().for_each(|&code_point| builder.push_code_point(code_point));
    builder.finish().unwrap_or_else(Str::empty).intern()
}

impl Program {
    pub fn new(Tree { root, group_count, names }: Tree, flags: Flags) -> Self {
        let mut program = Self {
            steps: Vec::new(),
            classes: Vec::new(),
            register_count: 2 * group_count,
            group_count,
            keys: names.iter().map(|named| interned(&named.name)).collect(),
            names,
            flags,
            is_anchored: root.is_anchored(),
            opening: Opening::Other,
            skipped: Class::default(),
        };
        program.emit(&root, false);
        program.push(Instruction::Succeed);
        program.thread_jumps();
        program.find_starts();
        program.opening = program.opening();
        program
    }

    /// Replaces each jump with its target, where that does the same from anywhere.
    fn thread_jumps(&mut self) {
        for label in (0..self.steps.len()).rev() {
            if let Instruction::Jump(target) = self.steps[label].instruction
                && let copy @ (Instruction::Jump(_) | Instruction::Fork { .. } | Instruction::Succeed) =
                    self.steps[target as usize].instruction
            {
                self.steps[label].instruction = copy;
            }
        }
    }

    fn opening(&self) -> Opening {
        let mut instructions = self.steps.iter().map(|step| step.instruction);
        let looks_back = instructions.clone().any(|it| matches!(it, Instruction::Backreference { .. }));
        match instructions.find(|it| !matches!(*it, Instruction::Mark(register) if register < 2 * self.group_count)) {
            Some(Instruction::Text { units, len: len @ 2.. }) => Opening::Text(units[..len.into()].to_vec()),
            Some(Instruction::Run { class, max: UNBOUNDED, .. }) if !looks_back => Opening::Run(class),
            _ => Opening::Other,
        }
    }

    fn here(&self) -> Label {
        self.steps.len() as Label
    }

    #[inline(never)]
    fn push(&mut self, instruction: Instruction) -> Label {
        self.steps.push(Step { instruction, starts: Starts::default() });
        self.here() - 1
    }

    /// Keeps a place for an instruction that refers to later code.
    fn reserve(&mut self) -> Label {
        self.push(Instruction::Succeed)
    }

    fn fill(&mut self, place: Label, instruction: Instruction) {
        self.steps[place as usize].instruction = instruction;
    }

    fn new_register(&mut self) -> Register {
        self.register_count += 1;
        self.register_count - 1
    }

    #[inline(never)]
    fn class_of(&mut self, set: &Set) -> ClassId {
        self.classes.push(Class { latin1: Latin1Set::of(set), set: set.clone() });
        self.classes.len() as ClassId - 1
    }

    #[inline(never)]
    fn emit_run(&mut self, set: &Set, min: u32, max: u32, is_backward: bool) {
        let class = self.class_of(set);
        self.push(match (min, max) {
            _ if is_backward => Instruction::BackwardRun { class, min, max },
            (1, 1) => Instruction::Class(class),
            _ => Instruction::Run { class, min, max, gives_back: min != max },
        });
    }

    fn emit_sequence(&mut self, mut nodes: &[Node]) {
        while let Some(first) = nodes.first() {
            let (mut units, mut len) = ([0; TEXT_UNITS], 0);
            for (place, unit) in units.iter_mut().zip(nodes.iter().map_while(Node::as_unit)) {
                (*place, len) = (unit, len + 1);
            }
            if len < 2 {
                self.emit(first, false);
            } else {
                self.push(Instruction::Text { units, len });
            }
            nodes = &nodes[len.max(1).into()..];
        }
    }

    #[inline(never)]
    fn emit(&mut self, node: &Node, is_backward: bool) {
        match node {
            Node::Set(set) => match node.as_unit() {
                Some(unit) if !is_backward => _ = self.push(Instruction::Text { units: [unit; _], len: 1 }),
                _ => self.emit_run(set, 1, 1, is_backward),
            },
            Node::Sequence(nodes) if is_backward => nodes.iter().rev().for_each(|node| self.emit(node, true)),
            Node::Sequence(nodes) => self.emit_sequence(nodes),
            Node::Alternatives(nodes) => self.emit_alternatives(nodes, is_backward),
            Node::Group(group, body) => {
                self.push(Instruction::Mark(2 * group + u32::from(is_backward)));
                self.emit(body, is_backward);
                self.push(Instruction::Mark(2 * group + u32::from(!is_backward)));
            }
            Node::Repeat(quantifier, body) => self.emit_repeat(quantifier, body, is_backward),
            &Node::Look { is_behind, is_negated, ref body } => {
                let (look, entry) = (self.reserve(), self.new_register());
                self.new_register();
                self.emit(body, is_behind);
                let after = self.push(Instruction::EndLook { is_negated, entry }) + 1;
                self.fill(look, Instruction::Look { is_negated, after, entry });
            }
            &Node::Assert(assertion) => {
                self.push(Instruction::Assert(assertion));
            }
            &Node::Backreference { ref target, ignores_case } => {
                let groups = match target {
                    Target::Number(group) => core::slice::from_ref(group),
                    Target::Name(name) => {
                        self.names.iter().find(|it| it.name == *name).map_or(&[][..], |it| &it.groups)
                    }
                };
                // A group that took no part matches the empty string, so those of one name can follow each other.
                for &group in groups {
                    let instruction = Instruction::Backreference { group, ignores_case, is_backward };
                    self.steps.push(Step { instruction, starts: Starts::default() });
                }
            }
        }
    }

    fn emit_alternatives(&mut self, nodes: &[Node], is_backward: bool) {
        let Some((last, others)) = nodes.split_last() else { return };
        let mut exits = Vec::new();
        for node in others {
            let fork = self.reserve();
            self.emit(node, is_backward);
            exits.push(self.reserve());
            self.fill(fork, Instruction::Fork { first: fork + 1, second: self.here() });
        }
        self.emit(last, is_backward);
        for exit in exits {
            self.fill(exit, Instruction::Jump(self.here()));
        }
    }

    /// `(?:A|B)*` as `A*(?:BA*)*`, which tries the same things in the same order, and takes a class `A` in one step.
    fn emit_unrolled(&mut self, set: &Set, others: &[Node], is_required: bool) {
        let entry = is_required.then(|| {
            let fork = self.reserve();
            self.emit_run(set, 1, 1, false);
            fork
        });
        let head = self.here();
        self.emit_run(set, 0, UNBOUNDED, false);
        let fork = self.reserve();
        self.emit_alternatives(others, false);
        let exit = self.push(Instruction::Jump(head)) + 1;
        self.fill(fork, Instruction::Fork { first: fork + 1, second: exit });
        entry.inspect(|&entry| self.fill(entry, Instruction::Fork { first: entry + 1, second: fork + 1 }));
    }

    /// Lays out the tests of the count, the fork, the body, and the jump back, leaving out all that is not needed.
    fn emit_repeat(&mut self, quantifier: &Quantifier, body: &Node, is_backward: bool) {
        let &Quantifier { min, max, is_greedy, ref groups } = quantifier;
        let (may_be_empty, is_open) = (body.may_be_empty(), max == UNBOUNDED && !is_backward);
        match body {
            Node::Set(set) if is_greedy || min == max => return self.emit_run(set, min, max, is_backward),
            Node::Set(set) if is_open => {
                if min > 0 {
                    self.emit_run(set, min, min, false);
                }
                let instruction = Instruction::LazyRun { class: self.class_of(set), skipped: self.class_of(set) };
                self.push(instruction);
                return;
            }
            Node::Alternatives(nodes) if is_open && is_greedy && min <= 1 && groups.is_empty() && !may_be_empty => {
                if let [Node::Set(set), others @ ..] = &nodes[..] {
                    return self.emit_unrolled(set, others, min == 1);
                }
            }
            _ => {}
        }
        let mark = may_be_empty.then(|| self.new_register());
        let is_plain = matches!((min, max), (0, 1 | UNBOUNDED)) || (min, max) == (1, UNBOUNDED) && mark.is_none();
        let counter = (!is_plain).then(|| self.new_register());
        if let Some(counter) = counter {
            self.push(Instruction::ResetCount(counter));
        } else if min == 1 {
            self.push(Instruction::Jump(self.here() + 2));
        }
        let head = self.here();
        if let Some(counter) = counter {
            self.push(Instruction::JumpIfBelow { counter, count: min, target: head + 3 });
            self.reserve();
        }
        let fork = self.reserve();

        if let Some(mark) = mark {
            self.push(Instruction::Mark(mark));
        }
        if !groups.is_empty() && max > 1 {
            self.push(Instruction::Clear { first: groups.start, end: groups.end });
        }
        self.emit(body, is_backward);
        if let Some(mark) = mark {
            // Only the turns that are required may be empty.
            if let Some(counter) = counter {
                self.push(Instruction::JumpIfBelow { counter, count: min, target: self.here() + 2 });
            }
            self.push(Instruction::RequireProgress(mark));
        }
        if let Some(counter) = counter {
            self.push(Instruction::Count(counter));
        }
        if counter.is_some() || max > 1 {
            self.push(Instruction::Jump(head));
        }

        let exit = self.here();
        if let Some(counter) = counter {
            self.fill(fork - 1, Instruction::JumpIfReached { counter, count: max, target: exit });
        }
        let (first, second) = if is_greedy { (fork + 1, exit) } else { (exit, fork + 1) };
        self.fill(fork, Instruction::Fork { first, second });
    }
}

//! The instructions of the matcher, and their generation from a tree.

use alloc::vec::Vec;

use super::Flags;
use super::node::{Assertion, NamedGroups, Node, Quantifier, Target, UNBOUNDED};
use super::parse::Tree;
use super::set::{Latin1Set, Set};

/// An index among a program's instructions.
pub type Label = u32;
/// Holds a position or a count. The first ones are where each group starts and ends.
pub type Register = u32;
/// An index among a program's classes.
pub type ClassId = u32;

#[derive(Clone, Copy)]
pub enum Instruction {
    /// A code unit that is no surrogate, forwards.
    Unit(u16),
    Class {
        class: ClassId,
        is_backward: bool,
    },
    /// A greedy repetition of a class, which needs only one choice point.
    Run {
        class: ClassId,
        min: u32,
        max: u32,
        is_backward: bool,
    },
    Assert(Assertion),
    Backreference {
        group: u32,
        ignores_case: bool,
        is_backward: bool,
    },
    /// The body follows, up to its `Succeed`.
    Look {
        is_negated: bool,
        after: Label,
    },
    Jump(Label),
    /// Goes on at `first`, and at `second` if that fails. `guard` has what a match from `first` can start with.
    Fork {
        first: Label,
        second: Label,
        guard: Option<ClassId>,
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

pub struct Class {
    pub latin1: Latin1Set,
    pub set: Set,
}

pub struct Program {
    pub code: Vec<Instruction>,
    pub classes: Vec<Class>,
    pub register_count: u32,
    /// Includes the whole match.
    pub group_count: u32,
    pub names: Vec<NamedGroups>,
    pub flags: Flags,
    pub is_anchored: bool,
    /// The Latin-1 characters with which a match can start, unless it can be empty.
    pub first: Option<Latin1Set>,
}

impl Program {
    pub fn new(Tree { root, group_count, names }: Tree, flags: Flags) -> Self {
        let mut program = Self {
            code: Vec::new(),
            classes: Vec::new(),
            register_count: 2 * group_count,
            group_count,
            names,
            flags,
            is_anchored: root.is_anchored(),
            first: root.first(),
        };
        program.emit(&root, false);
        program.push(Instruction::Succeed);
        program
    }

    fn here(&self) -> Label {
        self.code.len() as Label
    }

    #[inline(never)]
    fn push(&mut self, instruction: Instruction) -> Label {
        self.code.push(instruction);
        self.here() - 1
    }

    /// Keeps a place for an instruction that refers to later code.
    fn reserve(&mut self) -> Label {
        self.push(Instruction::Succeed)
    }

    fn fill(&mut self, place: Label, instruction: Instruction) {
        self.code[place as usize] = instruction;
    }

    fn new_register(&mut self) -> Register {
        self.register_count += 1;
        self.register_count - 1
    }

    #[inline(never)]
    fn add_class(&mut self, latin1: Latin1Set, set: Set) -> ClassId {
        self.classes.push(Class { latin1, set });
        self.classes.len() as ClassId - 1
    }

    #[inline(never)]
    fn class_of(&mut self, set: &Set) -> ClassId {
        self.add_class(Latin1Set::of(set), set.clone())
    }

    #[inline(never)]
    fn guard_of(&mut self, node: &Node, is_backward: bool) -> Option<ClassId> {
        node.first().filter(|_| !is_backward).map(|first| self.add_class(first, Set::default()))
    }

    #[inline(never)]
    fn emit(&mut self, node: &Node, is_backward: bool) {
        match node {
            Node::Set(set) => {
                let instruction = match set.as_single() {
                    Some(unit @ ..0xD800) if !is_backward => Instruction::Unit(unit as u16),
                    _ => Instruction::Class { class: self.class_of(set), is_backward },
                };
                self.push(instruction);
            }
            Node::Sequence(nodes) if is_backward => nodes.iter().rev().for_each(|node| self.emit(node, true)),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.emit(node, false)),
            Node::Alternatives(nodes) => self.emit_alternatives(nodes, is_backward),
            Node::Group(group, body) => {
                self.push(Instruction::Mark(2 * group + u32::from(is_backward)));
                self.emit(body, is_backward);
                self.push(Instruction::Mark(2 * group + u32::from(!is_backward)));
            }
            Node::Repeat(quantifier, body) => self.emit_repeat(quantifier, body, is_backward),
            &Node::Look { is_behind, is_negated, ref body } => {
                let look = self.reserve();
                self.emit(body, is_behind);
                let after = self.push(Instruction::Succeed) + 1;
                self.fill(look, Instruction::Look { is_negated, after });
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
                    self.code.push(Instruction::Backreference { group, ignores_case, is_backward });
                }
            }
        }
    }

    fn emit_alternatives(&mut self, nodes: &[Node], is_backward: bool) {
        let Some((last, others)) = nodes.split_last() else { return };
        let mut exits = Vec::new();
        for node in others {
            let (fork, guard) = (self.reserve(), self.guard_of(node, is_backward));
            self.emit(node, is_backward);
            exits.push(self.reserve());
            self.fill(fork, Instruction::Fork { first: fork + 1, second: self.here(), guard });
        }
        self.emit(last, is_backward);
        for exit in exits {
            self.fill(exit, Instruction::Jump(self.here()));
        }
    }

    /// Lays out the tests of the count, the fork, the body, and the jump back, leaving out all that is not needed.
    fn emit_repeat(&mut self, quantifier: &Quantifier, body: &Node, is_backward: bool) {
        let &Quantifier { min, max, is_greedy, ref groups } = quantifier;
        if let (Node::Set(set), true) = (body, is_greedy) {
            let class = self.class_of(set);
            self.push(Instruction::Run { class, min, max, is_backward });
            return;
        }
        let mark = body.first().is_none().then(|| self.new_register());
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
        let choice = if is_greedy {
            Instruction::Fork { first: fork + 1, second: exit, guard: self.guard_of(body, is_backward) }
        } else {
            Instruction::Fork { first: exit, second: fork + 1, guard: None }
        };
        self.fill(fork, choice);
    }
}

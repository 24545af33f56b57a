//! The tree of a pattern. Flags have been applied: sets are closed under case, and `^` knows about lines.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::set::{Latin1Set, Set};

pub const UNBOUNDED: u32 = u32::MAX;

pub enum Node {
    Set(Set),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Group(u32, Box<Node>),
    Repeat(Quantifier, Box<Node>),
    Look { is_behind: bool, is_negated: bool, body: Box<Node> },
    Assert(Assertion),
    Backreference { target: Target, ignores_case: bool },
}

pub struct Quantifier {
    pub min: u32,
    pub max: u32,
    pub is_greedy: bool,
    /// Those inside the body, which each turn starts without.
    pub groups: Range<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assertion {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    /// When Unicode case is ignored, what folds to a word character is one too.
    Boundary {
        is_negated: bool,
        folds: bool,
    },
}

pub enum Target {
    Number(u32),
    Name(Vec<u32>),
}

/// A name, and the groups that have it. No two of those can take part in the same match.
pub struct NamedGroups {
    pub name: Vec<u32>,
    pub groups: Vec<u32>,
}

impl Node {
    /// Adds the Latin-1 characters with which a forward match may start. Returns whether a match may be empty.
    pub fn add_first(&self, first: &mut Latin1Set) -> bool {
        match self {
            Self::Set(set) => {
                first.add_all(&Latin1Set::of(set));
                false
            }
            Self::Sequence(nodes) => nodes.iter().all(|node| node.add_first(first)),
            Self::Alternatives(nodes) => nodes.iter().filter(|node| node.add_first(first)).count() > 0,
            Self::Group(_, body) => body.add_first(first),
            Self::Repeat(quantifier, body) => body.add_first(first) || quantifier.min == 0,
            Self::Look { .. } | Self::Assert(_) => true,
            Self::Backreference { .. } => {
                *first = Latin1Set::FULL;
                true
            }
        }
    }

    /// `None` if a match may be empty.
    pub fn first(&self) -> Option<Latin1Set> {
        let mut first = Latin1Set::default();
        (!self.add_first(&mut first)).then_some(first)
    }

    /// Whether it is sure to match only at the start of a text.
    pub fn is_anchored(&self) -> bool {
        match self {
            Self::Assert(assertion) => *assertion == Assertion::TextStart,
            Self::Sequence(nodes) => nodes.first().is_some_and(Self::is_anchored),
            Self::Alternatives(nodes) => nodes.iter().all(Self::is_anchored),
            Self::Group(_, body) => body.is_anchored(),
            _ => false,
        }
    }
}

//! The tree of a pattern. Flags have been applied: sets are closed under case, and `^` knows about lines.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::set::Set;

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
    /// False only if every match takes a character.
    pub fn may_be_empty(&self) -> bool {
        match self {
            Self::Set(_) => false,
            Self::Sequence(nodes) => nodes.iter().all(Self::may_be_empty),
            Self::Alternatives(nodes) => nodes.iter().any(Self::may_be_empty),
            Self::Group(_, body) => body.may_be_empty(),
            Self::Repeat(quantifier, body) => quantifier.min == 0 || body.may_be_empty(),
            Self::Look { .. } | Self::Assert(_) | Self::Backreference { .. } => true,
        }
    }

    /// The one code unit that it matches, unless that may be half of a character.
    pub fn as_unit(&self) -> Option<u16> {
        let Self::Set(set) = self else { return None };
        set.as_single().filter(|&unit| unit < 0xD800).map(|unit| unit as u16)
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

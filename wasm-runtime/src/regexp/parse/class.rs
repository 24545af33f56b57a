//! Character classes: the plain kind, and those of the `v` flag, which nest and may hold strings.

use alloc::vec::Vec;

use super::escape::INVALID_PROPERTY;
use super::{Fault, Parsed, Parser, simplified};
use crate::regexp::Flags;
use crate::regexp::fold::canonical;
use crate::regexp::node::Node;
use crate::regexp::set::Set;

/// With the `v` flag these must be escaped, these may be, and these are reserved when doubled.
const SET_SYNTAX: &[u8] = b"()[]{}/-|";
const SET_PUNCTUATORS: &[u8] = b"&-!#%,:;<=>@`~";
const DOUBLED_PUNCTUATORS: &[u8] = b"&!#$%*+,.:;<=>?@^`~";

const UNTERMINATED: Fault = "Unterminated character class";
const INVALID_CLASS: Fault = "Invalid character class";
const INVALID_CHARACTER: Fault = "Invalid character in character class";
const INVALID_OPERATION: Fault = "Invalid set operation in character class";

/// The members of a class, closed under case if that is ignored.
#[derive(Default)]
struct Members {
    set: Set,
    /// Those that are not one character long.
    strings: Vec<Vec<u32>>,
    /// As the syntax tells, whatever the operations have left.
    may_have_strings: bool,
}

impl From<Set> for Members {
    fn from(set: Set) -> Self {
        Self { set, ..Self::default() }
    }
}

enum Operand {
    Character(u32),
    Members(Members),
}

impl Parser {
    /// Reads what follows a `[`.
    #[inline(never)]
    pub(super) fn class(&mut self) -> Parsed<Node> {
        let Members { set, mut strings, .. } = self.class_members()?;
        let has_empty_string = strings.iter().any(Vec::is_empty);
        strings.retain(|string| !string.is_empty());
        let mut alternatives = Vec::new();
        while let Some(longest) = (0..strings.len()).max_by_key(|&index| strings[index].len()) {
            let string = strings.swap_remove(longest);
            alternatives.push(Node::Sequence(string.iter().map(|&code_point| self.literal(code_point)).collect()));
        }
        alternatives.push(Node::Set(set));
        if has_empty_string {
            alternatives.push(Node::Sequence(Vec::new()));
        }
        Ok(simplified(alternatives, Node::Alternatives))
    }

    #[inline(never)]
    fn class_members(&mut self) -> Parsed<Members> {
        let is_negated = self.take("^");
        let members = self.union()?;
        if is_negated && members.may_have_strings {
            return Err("Negated character class may contain strings");
        }
        Ok(if is_negated { members.set.complement().into() } else { members })
    }

    fn is_at_operator(&self) -> bool {
        self.flags.has(Flags::UNICODE_SETS) && matches!(&[self.peek(0), self.peek(1)], b"--" | b"&&")
    }

    fn union(&mut self) -> Parsed<Members> {
        let has_sets = self.flags.has(Flags::UNICODE_SETS);
        let (mut members, mut characters, start) = (Members::default(), Set::default(), self.position);
        let mut add = |operand| match operand {
            Operand::Character(code_point) => members.set.add(code_point, code_point),
            Operand::Members(more) => {
                members.set.add_all(&more.set);
                members.strings.extend(more.strings);
                members.may_have_strings |= more.may_have_strings;
            }
        };
        while !self.take("]") {
            let is_first = self.position == start;
            let first = self.operand()?;
            if self.is_at_operator() {
                return if is_first { self.operations(first) } else { Err(INVALID_OPERATION) };
            }
            if self.peek(1) == b']' && !has_sets || !self.take("-") {
                add(first);
                continue;
            }
            match (first, self.operand()?) {
                (Operand::Character(first), Operand::Character(last)) if first <= last => characters.add(first, last),
                (Operand::Character(_), Operand::Character(_)) => return Err("Range out of order in character class"),
                _ if self.flags.is_unicode() => return Err(INVALID_CLASS),
                (first, last) => [first, Operand::Character(b'-'.into()), last].into_iter().for_each(&mut add),
            }
        }
        members.set.add_all(&characters);
        members.set = self.folded(members.set);
        Ok(members)
    }

    /// Reads the rest of a class that is a chain of `--` or of `&&`.
    #[inline(never)]
    fn operations(&mut self, first: Operand) -> Parsed<Members> {
        let intersects = self.peek(0) == b'&';
        let mut members = self.members_of(first);
        while !self.take("]") {
            let fault = if self.is_at_end() { UNTERMINATED } else { INVALID_OPERATION };
            self.expect(if intersects { "&&" } else { "--" }, fault)?;
            if intersects && self.peek(0) == b'&' {
                return Err(INVALID_CHARACTER);
            }
            let other = self.operand().map(|operand| self.members_of(operand))?;
            members.strings.retain(|string| other.strings.contains(string) == intersects);
            members.may_have_strings &= other.may_have_strings || !intersects;
            members.set = members.set.without(&if intersects { other.set.complement() } else { other.set });
        }
        Ok(members)
    }

    fn members_of(&mut self, operand: Operand) -> Members {
        match operand {
            Operand::Character(code_point) => self.folded(Set::single(code_point)).into(),
            Operand::Members(members) => members,
        }
    }

    #[inline(never)]
    fn operand(&mut self) -> Parsed<Operand> {
        if self.flags.has(Flags::UNICODE_SETS) {
            if self.take("[") {
                return self.nested(Self::class_members).map(Operand::Members);
            }
            if self.take("\\q{") {
                return self.strings().map(Operand::Members);
            }
        }
        if self.take("\\") {
            let reword =
                |fault| if fault == INVALID_PROPERTY { "Invalid property name in character class" } else { fault };
            if let Some(set) = self.set_escape().map_err(reword)? {
                return Ok(Operand::Members(set.into()));
            }
            self.position -= 1;
        }
        self.class_character().map(Operand::Character)
    }

    #[inline(never)]
    fn class_character(&mut self) -> Parsed<u32> {
        let has_sets = self.flags.has(Flags::UNICODE_SETS);
        let (symbol, following) = (self.peek(0), self.peek(1));
        let code_point = self.next().ok_or(UNTERMINATED)?;
        match symbol {
            b'\\' if has_sets && SET_PUNCTUATORS.contains(&following) => self.next().ok_or(UNTERMINATED),
            b'\\' => self.character_escape(true),
            _ if has_sets && SET_SYNTAX.contains(&symbol) => Err(INVALID_CHARACTER),
            _ if has_sets && symbol == following && DOUBLED_PUNCTUATORS.contains(&symbol) => Err(INVALID_OPERATION),
            _ => Ok(code_point),
        }
    }

    /// Reads `ab|c}`.
    #[inline(never)]
    fn strings(&mut self) -> Parsed<Members> {
        let ignores_case = self.flags.has(Flags::IGNORE_CASE);
        let mut members = Members::default();
        loop {
            let mut string = Vec::new();
            while !matches!(self.peek(0), b'|' | b'}') {
                let code_point = self.class_character()?;
                string.push(if ignores_case { canonical(code_point, true) } else { code_point });
            }
            match *string {
                [code_point] => members.set.add(code_point, code_point),
                _ => members.strings.push(string),
            }
            if self.next() == Some(b'}'.into()) {
                members.may_have_strings = !members.strings.is_empty();
                members.set = self.folded(members.set);
                return Ok(members);
            }
        }
    }
}

//! The syntax of patterns, with the leniency of Annex B outside Unicode mode. Faults are told in V8's words.

mod class;
mod escape;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Flags;
use super::fold;
use super::node::{Assertion, NamedGroups, Node, Quantifier, Target, UNBOUNDED};
use super::set::{END, Set};
use crate::string::Units;

/// Bounds every recursion over a pattern, for the sake of the runtime's stack.
const MAX_DEPTH: u32 = 200;
const LINE_TERMINATORS: [u32; 6] = [0x0A, 0x0B, 0x0D, 0x0E, 0x2028, 0x202A];
const NOTHING_TO_REPEAT: Fault = "Nothing to repeat";

pub type Fault = &'static str;
type Parsed<T> = Result<T, Fault>;

pub struct Tree {
    pub root: Node,
    /// Includes the whole match.
    pub group_count: u32,
    pub names: Vec<NamedGroups>,
}

struct Parser {
    /// Code points in Unicode mode, and otherwise code units.
    source: Vec<u32>,
    position: usize,
    /// As the enclosing groups have modified them.
    flags: Flags,
    depth: u32,
    /// These two decide what `\1` and `\k` mean, so they are found in advance.
    total_groups: u32,
    has_names: bool,
    group_count: u32,
    names: Vec<NamedGroups>,
    /// The indices in `names` of groups that could match together with one here.
    names_in_scope: Vec<usize>,
    referenced_names: Vec<Vec<u32>>,
}

pub fn parse(source: Units, flags: Flags) -> Parsed<Tree> {
    let mut parser = Parser {
        source: if flags.is_unicode() {
            source.code_points().collect()
        } else {
            source.iter().map(u32::from).collect()
        },
        position: 0,
        flags,
        depth: 0,
        total_groups: 0,
        has_names: false,
        group_count: 1,
        names: Vec::new(),
        names_in_scope: Vec::new(),
        referenced_names: Vec::new(),
    };
    parser.count_groups();
    let root = parser.disjunction()?;
    if !parser.is_at_end() {
        return Err("Unmatched ')'");
    }
    if !parser.referenced_names.iter().all(|name| parser.names.iter().any(|known| known.name == *name)) {
        return Err("Invalid named capture referenced");
    }
    Ok(Tree { root, group_count: parser.group_count, names: parser.names })
}

/// The one node of a list that has just one, or else what `combine` makes of the list.
fn simplified(mut nodes: Vec<Node>, combine: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { combine(nodes) }
}

impl Parser {
    fn is_at_end(&self) -> bool {
        self.position >= self.source.len()
    }

    /// An ASCII character, or a byte that is none.
    #[inline(never)]
    fn peek(&self, ahead: usize) -> u8 {
        self.source.get(self.position + ahead).and_then(|&symbol| u8::try_from(symbol).ok()).unwrap_or(u8::MAX)
    }

    #[inline(never)]
    fn next(&mut self) -> Option<u32> {
        let symbol = *self.source.get(self.position)?;
        self.position += 1;
        Some(symbol)
    }

    #[inline(never)]
    fn take(&mut self, text: &str) -> bool {
        let found = text.bytes().enumerate().all(|(ahead, byte)| self.peek(ahead) == byte);
        self.position += if found { text.len() } else { 0 };
        found
    }

    fn expect(&mut self, text: &str, fault: Fault) -> Parsed<()> {
        if self.take(text) { Ok(()) } else { Err(fault) }
    }

    /// Stays where it was if `read` gives nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let result = read(self);
        if result.is_none() {
            self.position = start;
        }
        result
    }

    /// Reads between `min` and `max` digits. Too large a number is `UNBOUNDED`.
    #[inline(never)]
    fn number(&mut self, radix: u32, min: usize, max: usize) -> Option<u32> {
        let (mut count, mut value) = (0, 0u32);
        while count < max
            && let Some(digit) = char::from(self.peek(count)).to_digit(radix)
        {
            value = value.saturating_mul(radix).saturating_add(digit);
            count += 1;
        }
        self.position += if count >= min { count } else { 0 };
        (count >= min).then_some(value)
    }

    fn decimal(&mut self) -> Option<u32> {
        self.number(10, 1, usize::MAX)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err("Regular expression too large");
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn count_groups(&mut self) {
        let mut is_in_class = false;
        while !self.is_at_end() {
            match self.peek(0) {
                b'\\' => self.position += 1,
                symbol @ (b'[' | b']') => is_in_class = symbol == b'[',
                b'(' if !is_in_class => {
                    let is_named = [self.peek(1), self.peek(2)] == *b"?<" && !matches!(self.peek(3), b'=' | b'!');
                    self.has_names |= is_named;
                    self.total_groups += u32::from(is_named || self.peek(1) != b'?');
                }
                _ => {}
            }
            self.position += 1;
        }
        self.position = 0;
    }

    /// Adds the other cases, if case is ignored here.
    #[inline(never)]
    fn folded(&mut self, set: Set) -> Set {
        if self.flags.has(Flags::IGNORE_CASE) { fold::close(set, self.flags.is_unicode()) } else { set }
    }

    #[inline(never)]
    fn literal(&mut self, code_point: u32) -> Node {
        Node::Set(self.folded(Set::single(code_point)))
    }

    #[inline(never)]
    fn disjunction(&mut self) -> Parsed<Node> {
        let outer_names = self.names_in_scope.len();
        let (mut alternatives, mut inner_names) = (Vec::new(), Vec::new());
        loop {
            let mut terms = Vec::new();
            while !self.is_at_end() && !matches!(self.peek(0), b'|' | b')') {
                terms.push(self.term()?);
            }
            alternatives.push(simplified(terms, Node::Sequence));
            inner_names.extend_from_slice(&self.names_in_scope[outer_names..]);
            self.names_in_scope.truncate(outer_names);
            if !self.take("|") {
                self.names_in_scope.extend_from_slice(&inner_names);
                return Ok(simplified(alternatives, Node::Alternatives));
            }
        }
    }

    fn term(&mut self) -> Parsed<Node> {
        if let Some(assertion) = self.assertion() {
            return Ok(Node::Assert(assertion));
        }
        let first_group = self.group_count;
        let is_lookbehind = self.take("(?<=") || self.take("(?<!");
        let is_lookahead = !is_lookbehind && (self.take("(?=") || self.take("(?!"));
        let atom = if is_lookbehind || is_lookahead {
            let is_negated = self.source[self.position - 1] == b'!'.into();
            Node::Look { is_behind: is_lookbehind, is_negated, body: Box::new(self.group_body()?) }
        } else {
            self.atom()?
        };
        let Some((min, max)) = self.repetition()? else { return Ok(atom) };
        if is_lookbehind || is_lookahead && self.flags.is_unicode() {
            return Err("Invalid quantifier");
        }
        let quantifier = Quantifier { min, max, is_greedy: !self.take("?"), groups: first_group..self.group_count };
        Ok(Node::Repeat(quantifier, Box::new(atom)))
    }

    fn assertion(&mut self) -> Option<Assertion> {
        let is_multiline = self.flags.has(Flags::MULTILINE);
        let (assertion, len) = match [self.peek(0), self.peek(1)] {
            [b'^', _] => (if is_multiline { Assertion::LineStart } else { Assertion::TextStart }, 1),
            [b'$', _] => (if is_multiline { Assertion::LineEnd } else { Assertion::TextEnd }, 1),
            [b'\\', letter @ (b'b' | b'B')] => {
                let folds = self.flags.is_unicode() && self.flags.has(Flags::IGNORE_CASE);
                (Assertion::Boundary { is_negated: letter == b'B', folds }, 2)
            }
            _ => return None,
        };
        self.position += len;
        Some(assertion)
    }

    fn repetition(&mut self) -> Parsed<Option<(u32, u32)>> {
        let bounds = match self.peek(0) {
            b'*' => (0, UNBOUNDED),
            b'+' => (1, UNBOUNDED),
            b'?' => (0, 1),
            b'{' => {
                return match self.braces() {
                    Some((min, max)) if min > max => Err("numbers out of order in {} quantifier"),
                    None if self.flags.is_unicode() => Err("Incomplete quantifier"),
                    bounds => Ok(bounds),
                };
            }
            _ => return Ok(None),
        };
        self.position += 1;
        Ok(Some(bounds))
    }

    #[inline(never)]
    fn braces(&mut self) -> Option<(u32, u32)> {
        self.attempt(|parser| {
            let min = parser.take("{").then(|| parser.decimal())??;
            let max = if parser.take(",") { parser.decimal().unwrap_or(UNBOUNDED) } else { min };
            parser.take("}").then_some((min, max))
        })
    }

    fn atom(&mut self) -> Parsed<Node> {
        if self.braces().is_some() {
            return Err(NOTHING_TO_REPEAT);
        }
        let (symbol, code_point) = (self.peek(0), self.next().unwrap_or_default());
        match symbol {
            b'*' | b'+' | b'?' => Err(NOTHING_TO_REPEAT),
            b'{' | b'}' | b']' if self.flags.is_unicode() => Err("Lone quantifier brackets"),
            b'.' if self.flags.has(Flags::DOT_ALL) => Ok(Node::Set(Set::from_edges(&[0, END]))),
            b'.' => Ok(Node::Set(Set::from_edges(&LINE_TERMINATORS).complement())),
            b'(' => self.group(),
            b'[' => self.class(),
            b'\\' => self.atom_escape(),
            _ => Ok(self.literal(code_point)),
        }
    }

    fn group(&mut self) -> Parsed<Node> {
        let number = self.group_count;
        if self.take("?<") {
            self.declare_name(number)?;
        } else if self.take("?") {
            let outer = self.flags;
            self.modifiers()?;
            let body = self.group_body();
            self.flags = outer;
            return body;
        }
        self.group_count += 1;
        Ok(Node::Group(number, Box::new(self.group_body()?)))
    }

    fn group_body(&mut self) -> Parsed<Node> {
        let body = self.nested(Self::disjunction)?;
        self.expect(")", "Unterminated group")?;
        Ok(body)
    }

    /// Reads `i-s:`, or just the colon.
    #[inline(never)]
    fn modifiers(&mut self) -> Parsed<()> {
        let (mut seen, mut removes) = (0, false);
        while !self.take(":") {
            let flag = match self.peek(0) {
                b'i' => Flags::IGNORE_CASE,
                b'm' => Flags::MULTILINE,
                b's' => Flags::DOT_ALL,
                b'-' if removes => return Err("Multiple dashes in flag group"),
                b'-' => 0,
                _ => return Err("Invalid group"),
            };
            if seen & flag != 0 {
                return Err("Repeated flag in flag group");
            }
            seen |= flag;
            removes |= flag == 0;
            self.flags = Flags(if removes { self.flags.0 & !flag } else { self.flags.0 | flag });
            self.position += 1;
        }
        if removes && seen == 0 { Err("Invalid flag group") } else { Ok(()) }
    }

    #[inline(never)]
    fn declare_name(&mut self, group: u32) -> Parsed<()> {
        let name = self.group_name()?;
        let index = self.names.iter().position(|known| known.name == name).unwrap_or(self.names.len());
        if self.names_in_scope.contains(&index) {
            return Err("Duplicate capture group name");
        }
        if index == self.names.len() {
            self.names.push(NamedGroups { name, groups: Vec::new() });
        }
        self.names[index].groups.push(group);
        self.names_in_scope.push(index);
        Ok(())
    }

    #[inline(never)]
    fn atom_escape(&mut self) -> Parsed<Node> {
        let (ignores_case, total_groups) = (self.flags.has(Flags::IGNORE_CASE), self.total_groups);
        if self.peek(0) != b'0'
            && let Some(group) = self.attempt(|parser| parser.decimal().filter(|&group| group <= total_groups))
        {
            return Ok(Node::Backreference { target: Target::Number(group), ignores_case });
        }
        if (self.has_names || self.flags.is_unicode()) && self.take("k") {
            self.expect("<", "Invalid named reference")?;
            let name = self.group_name()?;
            self.referenced_names.push(name.clone());
            return Ok(Node::Backreference { target: Target::Name(name), ignores_case });
        }
        match self.set_escape()? {
            Some(set) => Ok(Node::Set(set)),
            None => self.character_escape(false).map(|code_point| self.literal(code_point)),
        }
    }
}

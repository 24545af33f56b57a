//! What follows a backslash, and the names of groups.

use alloc::string::String;
use alloc::vec::Vec;

use unicode_id_start::{is_id_continue, is_id_start};

use super::{Fault, Parsed, Parser};
use crate::regexp::set::{END, Set};
use crate::regexp::{Flags, properties};
use crate::string::join_surrogates;

const DIGITS: [u32; 2] = [0x30, 0x3A];
const WORD_CHARACTERS: [u32; 8] = [0x30, 0x3A, 0x41, 0x5B, 0x5F, 0x60, 0x61, 0x7B];
const SPACES: [u32; 20] = [
    0x09, 0x0E, 0x20, 0x21, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028, 0x202A, 0x202F, 0x2030, 0x205F, 0x2060,
    0x3000, 0x3001, 0xFEFF, 0xFF00,
];
const SYNTAX_CHARACTERS: &[u8] = br"^$\.*+?()[]{}|/";

const INVALID_ESCAPE: Fault = "Invalid escape";
const INVALID_UNICODE_ESCAPE: Fault = "Invalid Unicode escape";
const INVALID_DECIMAL_ESCAPE: Fault = "Invalid decimal escape";
pub const INVALID_PROPERTY: Fault = "Invalid property name";

impl Parser {
    /// An escape that stands for a set, closed under case if that is ignored.
    #[inline(never)]
    pub(super) fn set_escape(&mut self) -> Parsed<Option<Set>> {
        let letter = self.peek(0);
        let is_negated = letter.is_ascii_uppercase();
        let edges: &[u32] = match letter.to_ascii_lowercase() {
            b'd' => &DIGITS,
            b's' => &SPACES,
            b'w' => &WORD_CHARACTERS,
            b'p' if self.flags.is_unicode() => return self.property(is_negated).map(Some),
            _ => return Ok(None),
        };
        self.position += 1;
        let set = self.folded(Set::from_edges(edges));
        Ok(Some(if is_negated { set.complement() } else { set }))
    }

    fn property(&mut self, is_negated: bool) -> Parsed<Set> {
        self.position += 1;
        self.expect("{", INVALID_PROPERTY)?;
        let first = self.word();
        let second = self.take("=").then(|| self.word());
        self.expect("}", INVALID_PROPERTY)?;
        let has_sets = self.flags.has(Flags::UNICODE_SETS);
        let set = match &second {
            Some(value) => properties::find(Some(&first), value),
            None if has_sets && properties::is_of_strings(&first) => {
                return Err("Properties of strings are not supported yet");
            }
            None => properties::find(None, &first),
        };
        // The two Unicode modes differ in whether case is folded before or after the negation.
        Ok(match (set.ok_or(INVALID_PROPERTY)?, is_negated) {
            (set, false) => self.folded(set),
            (set, true) if has_sets => self.folded(set).complement(),
            (set, true) => self.folded(set.complement()),
        })
    }

    #[inline(never)]
    fn word(&mut self) -> String {
        let mut word = String::new();
        while let symbol @ (b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'z') = self.peek(0) {
            word.push(symbol.into());
            self.position += 1;
        }
        word
    }

    /// An escape that stands for one character.
    #[inline(never)]
    pub(super) fn character_escape(&mut self, is_in_class: bool) -> Parsed<u32> {
        let is_unicode = self.flags.is_unicode();
        let (symbol, following) = (self.peek(0), self.peek(1));
        if !is_unicode && let Some(octal) = self.number(8, 1, if symbol <= b'3' { 3 } else { 2 }) {
            return Ok(octal);
        }
        let code_point = self.next().ok_or("\\ at end of pattern")?;
        let is_control_letter = following.is_ascii_alphabetic()
            || is_in_class && !is_unicode && (following.is_ascii_digit() || following == b'_');
        let (meaning, fault) = match symbol {
            b'b' => (Some(0x08), INVALID_ESCAPE),
            b't' => (Some(0x09), INVALID_ESCAPE),
            b'n' => (Some(0x0A), INVALID_ESCAPE),
            b'v' => (Some(0x0B), INVALID_ESCAPE),
            b'f' => (Some(0x0C), INVALID_ESCAPE),
            b'r' => (Some(0x0D), INVALID_ESCAPE),
            b'0' => ((!following.is_ascii_digit()).then_some(0), INVALID_DECIMAL_ESCAPE),
            b'1'..=b'7' if is_in_class => (None, INVALID_DECIMAL_ESCAPE),
            b'c' if is_control_letter => (self.next().map(|letter| letter % 32), INVALID_ESCAPE),
            b'c' if is_unicode => (None, INVALID_UNICODE_ESCAPE),
            b'c' => {
                // The backslash stands for itself, and so will the letter.
                self.position -= 1;
                return Ok(b'\\'.into());
            }
            b'x' => (self.number(16, 2, 2), INVALID_ESCAPE),
            b'u' => (self.unicode_escape(is_unicode), INVALID_UNICODE_ESCAPE),
            b'k' if self.has_names => return Err(INVALID_ESCAPE),
            _ if SYNTAX_CHARACTERS.contains(&symbol) || is_in_class && symbol == b'-' => return Ok(code_point),
            _ => (None, INVALID_ESCAPE),
        };
        meaning.or((!is_unicode).then_some(code_point)).ok_or(fault)
    }

    /// What follows `\u`.
    #[inline(never)]
    fn unicode_escape(&mut self, is_unicode: bool) -> Option<u32> {
        if is_unicode && self.take("{") {
            return self.number(16, 1, usize::MAX).filter(|&code_point| code_point < END && self.take("}"));
        }
        let unit = self.number(16, 4, 4)?;
        let pair = self.attempt(|parser| {
            let trail = (is_unicode && parser.take("\\u")).then(|| parser.number(16, 4, 4))??;
            join_surrogates(unit, trail)
        });
        pair.or(Some(unit))
    }

    /// Reads `name>`.
    #[inline(never)]
    pub(super) fn group_name(&mut self) -> Parsed<Vec<u32>> {
        const INVALID_NAME: Fault = "Invalid capture group name";
        let mut name = Vec::new();
        while name.is_empty() || !self.take(">") {
            let code_point = if self.take("\\u") {
                self.unicode_escape(true).ok_or(INVALID_UNICODE_ESCAPE)?
            } else {
                let first = self.next().ok_or(INVALID_NAME)?;
                self.attempt(|parser| join_surrogates(first, parser.next()?)).unwrap_or(first)
            };
            let is_allowed = match char::from_u32(code_point).ok_or(INVALID_NAME)? {
                '$' | '_' => true,
                character if name.is_empty() => is_id_start(character),
                character => is_id_continue(character) || matches!(character, '\u{200C}' | '\u{200D}'),
            };
            if !is_allowed {
                return Err(INVALID_NAME);
            }
            name.push(code_point);
        }
        Ok(name)
    }
}

//! Refuses text that would make the parser, and the passes over its tree, recurse too deeply.
//!
//! This runs before the parser, so it only estimates where tokens and statements end.

use crate::source::{Fault, Source};

/// Brackets of all kinds, within one another.
const MAX_BRACKETS: usize = 1000;
/// Tokens in the expressions and statements that are open at one point. `a + b + c` and `else if` nest too.
pub const MAX_CHAIN: usize = 20_000;

const WORDS_BEFORE_OPERANDS: [&[u8]; 13] = [
    b"await",
    b"case",
    b"delete",
    b"do",
    b"else",
    b"in",
    b"instanceof",
    b"new",
    b"return",
    b"throw",
    b"typeof",
    b"void",
    b"yield",
];

pub fn check(source: &Source) -> Result<(), Fault> {
    let mut scanner = Scanner { text: source.text.as_bytes(), ..Scanner::default() };
    while scanner.at < scanner.text.len() {
        let start = scanner.at;
        scanner.token();
        if scanner.brackets.len() > MAX_BRACKETS {
            return Err(Fault::new(
                source.span_at(start),
                format!("brackets are nested more than {MAX_BRACKETS} deep"),
            ));
        }
        if scanner.chain > MAX_CHAIN {
            let message = format!("a chain of operators or statements is more than {MAX_CHAIN} tokens long");
            return Err(Fault::new(source.span_at(start), message));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
    brackets: Vec<Bracket>,
    chain: usize,
    after_operand: bool,
    /// A word other than `else` would start a new statement here.
    at_boundary: bool,
}

struct Bracket {
    is_substitution: bool,
    chain_outside: usize,
}

impl Scanner<'_> {
    fn token(&mut self) {
        let (start, byte) = (self.at, self.text[self.at]);
        self.at += 1;
        match (byte, self.text.get(self.at)) {
            (b'\n', _) => return self.at_boundary |= self.after_operand,
            (b'/', Some(b'/')) => return self.skip_while(|byte| byte != b'\n'),
            (b'/', Some(b'*')) => return self.skip_comment(),
            _ if byte.is_ascii_whitespace() => return,
            _ => {}
        }
        let at_boundary = std::mem::replace(&mut self.at_boundary, matches!(byte, b';' | b'}'));
        let after_operand = std::mem::replace(&mut self.after_operand, true);
        let mut starts_anew = byte == b',' || (at_boundary && !after_operand);
        match byte {
            b'(' | b'[' | b'{' => self.open(false),
            b')' | b']' | b'}' => self.close(),
            b'`' => self.skip_template_text(),
            b'"' | b'\'' => self.skip_literal(byte),
            b'/' if !after_operand => self.skip_literal(byte),
            _ if is_in_word(byte) => {
                self.skip_while(is_in_word);
                let word = &self.text[start..self.at];
                self.after_operand = !WORDS_BEFORE_OPERANDS.contains(&word);
                starts_anew = at_boundary && word != b"else";
            }
            _ => self.after_operand = false,
        }
        if starts_anew {
            self.chain = self.brackets.last().map_or(0, |bracket| bracket.chain_outside);
        }
        self.chain += 1;
    }

    fn open(&mut self, is_substitution: bool) {
        self.brackets.push(Bracket { is_substitution, chain_outside: self.chain });
        self.after_operand = false;
    }

    fn close(&mut self) {
        let Some(bracket) = self.brackets.pop() else { return };
        self.chain = bracket.chain_outside;
        if bracket.is_substitution {
            self.skip_template_text();
        }
    }

    fn next(&mut self) -> Option<u8> {
        self.text.get(self.at).copied().inspect(|_| self.at += 1)
    }

    fn skip_while(&mut self, accept: impl Fn(u8) -> bool) {
        self.at += self.text[self.at..].iter().take_while(|&&byte| accept(byte)).count();
    }

    fn skip_comment(&mut self) {
        let end = self.text[self.at + 1..].windows(2).position(|pair| pair == b"*/");
        self.at = end.map_or(self.text.len(), |end| self.at + end + 3);
    }

    /// A string or a regular expression. Neither goes past its line, which limits the harm of a wrong guess.
    fn skip_literal(&mut self, delimiter: u8) {
        let mut in_class = false;
        while let Some(byte) = self.next() {
            match byte {
                b'\\' => _ = self.next(),
                b'[' | b']' if delimiter == b'/' => in_class = byte == b'[',
                _ if byte == b'\n' || (byte == delimiter && !in_class) => break,
                _ => {}
            }
        }
    }

    fn skip_template_text(&mut self) {
        while let Some(byte) = self.next() {
            match byte {
                b'\\' => _ = self.next(),
                b'`' => break,
                b'$' if self.text.get(self.at) == Some(&b'{') => {
                    self.at += 1;
                    return self.open(true);
                }
                _ => {}
            }
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

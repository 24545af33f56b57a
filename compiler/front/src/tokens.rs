//! An estimate of the tokens of a text, for where the parser cannot be asked: before it runs, and after it fails.

use std::ops::Range;

const WORDS_BEFORE_OPERANDS: [&str; 13] =
    ["await", "case", "delete", "do", "else", "in", "instanceof", "new", "return", "throw", "typeof", "void", "yield"];

/// A word or a number, a quoted literal, a piece of a template, or one character of punctuation.
#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub is_word: bool,
    pub starts_line: bool,
    /// An expression may end with it.
    pub ends_operand: bool,
    /// The piece of a template between two substitutions does both.
    pub closes: bool,
    pub opens: bool,
    /// The brackets that are open before it, and the innermost of them: a backtick for a substitution.
    pub depth: usize,
    pub within: Option<u8>,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Default)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    brackets: Vec<u8>,
    /// The depths of the open parentheses that belong to `if`, `while` and the like.
    heads: Vec<usize>,
    previous: Token<'a>,
    after_dot: bool,
    has_stray_bracket: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let starts_line = self.skip_space();
        let (start, depth, within) = (self.at, self.brackets.len(), self.brackets.last().copied());
        let byte = self.byte()?;
        let mut token = Token { start, starts_line, depth, within, ends_operand: true, ..Token::default() };
        match byte {
            b'(' | b'[' | b'{' => self.brackets.push(byte),
            b')' | b']' | b'}' => token.closes = self.close(byte),
            b'`' => self.skip_template_text(),
            b'"' | b'\'' => self.skip_literal(byte),
            b'/' if !self.previous.ends_operand => self.skip_literal(byte),
            _ if is_in_word(byte) => {
                self.skip_while(is_in_word);
                token.is_word = true;
            }
            _ => token.ends_operand = false,
        }
        token.text = &self.text[start..self.at];
        token.opens = self.brackets.len() + usize::from(token.closes) > depth;
        token.ends_operand &= !(token.opens || token.is_word && WORDS_BEFORE_OPERANDS.contains(&token.text));
        if token.text == "(" && matches!(self.previous.text, "for" | "if" | "while" | "with") && !self.after_dot {
            self.heads.push(depth + 1);
        }
        token.ends_operand &= !(token.closes && self.heads.pop_if(|head| *head == depth).is_some());
        (self.after_dot, self.previous) = (self.previous.text == ".", token);
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Whether every bracket so far has met its match.
    pub fn is_balanced(&self) -> bool {
        self.brackets.is_empty() && !self.has_stray_bracket
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest().first().copied().inspect(|_| self.at += 1)
    }

    fn skip_while(&mut self, accept: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| accept(byte)).count();
    }

    /// Returns whether a line ended.
    fn skip_space(&mut self) -> bool {
        let mut starts_line = self.at == 0;
        loop {
            match self.rest() {
                [b'/', b'/', ..] => self.skip_while(|byte| byte != b'\n'),
                [b'#', b'!', ..] if self.at == 0 => self.skip_while(|byte| byte != b'\n'),
                [b'/', b'*', ..] => {
                    self.at = self.text[self.at + 2..].find("*/").map_or(self.text.len(), |end| self.at + end + 4);
                }
                [byte, ..] if byte.is_ascii_whitespace() => {
                    starts_line |= *byte == b'\n';
                    self.at += 1;
                }
                _ => return starts_line,
            }
        }
    }

    fn close(&mut self, closer: u8) -> bool {
        let opener = self.brackets.pop();
        match (opener, closer) {
            (Some(b'`'), _) => self.skip_template_text(),
            (Some(b'('), b')') | (Some(b'['), b']') | (Some(b'{'), b'}') => {}
            _ => self.has_stray_bracket = true,
        }
        opener.is_some()
    }

    /// A string or a regular expression. Neither goes past its line, which limits the harm of a wrong guess.
    fn skip_literal(&mut self, delimiter: u8) {
        let mut in_class = false;
        while let Some(byte) = self.byte() {
            match byte {
                b'\\' if self.rest().starts_with(b"\r\n") => self.at += 2,
                b'\\' => _ = self.byte(),
                b'[' | b']' if delimiter == b'/' => in_class = byte == b'[',
                b'\n' => return self.at -= 1,
                _ if byte == delimiter && !in_class => return,
                _ => {}
            }
        }
    }

    fn skip_template_text(&mut self) {
        while let Some(byte) = self.byte() {
            match byte {
                b'\\' => _ = self.byte(),
                b'`' => return,
                b'$' if self.rest().starts_with(b"{") => {
                    self.at += 1;
                    return self.brackets.push(b'`');
                }
                _ => {}
            }
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

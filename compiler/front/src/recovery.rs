//! Goes on after a syntax error, by leaving out the top-level statement that has it.
//!
//! Leaving out less could make errors of correct code.

use std::ops::Range;

use crate::tokens::{Token, Tokens};

const CONTINUATIONS: [&str; 11] =
    ["as", "catch", "else", "extends", "finally", "from", "implements", "in", "instanceof", "satisfies", "while"];

pub struct Statements {
    /// Where each starts, and whether the one before it is sure to have ended.
    starts: Vec<(usize, bool)>,
    end: usize,
    is_balanced: bool,
}

impl Statements {
    pub fn find(text: &str) -> Self {
        let (mut tokens, mut starts, mut previous) = (Tokens::new(text), vec![(0, true)], Token::default());
        for token in &mut tokens {
            let is_at_margin = token.starts_line && text[..token.start].ends_with('\n');
            let follows_end = previous.text == ";" || is_at_margin && previous.ends_operand;
            if token.depth == 0 && token.is_word && follows_end && !CONTINUATIONS.contains(&token.text) {
                starts.push((token.start, previous.text == ";"));
            }
            previous = token;
        }
        Self { starts, end: text.len(), is_balanced: tokens.is_balanced() }
    }

    /// What to leave out for an error at this offset. Where brackets do not match, nothing after it can be trusted.
    pub fn around(&self, offset: usize) -> Range<usize> {
        let next = self.starts.partition_point(|&(start, _)| start <= offset);
        let may_be_earlier = self.starts[next - 1] == (offset, false);
        let end = self.starts.get(next).filter(|_| self.is_balanced).map_or(self.end, |&(start, _)| start);
        self.starts[next - 1 - usize::from(may_be_earlier)].0..end
    }
}

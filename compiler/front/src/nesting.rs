//! Refuses text that would make the parser, and the passes over its tree, recurse too deeply.

use crate::Code;
use crate::source::{Fault, Source};
use crate::tokens::{Token, Tokens};

/// Brackets of all kinds, within one another.
const MAX_BRACKETS: usize = 1000;
/// Tokens in the expressions and statements that are open at one point. `a + b + c` and `else if` nest too.
pub const MAX_CHAIN: usize = 20_000;

pub fn check(source: &Source) -> Result<(), Fault> {
    let (mut chain, mut chains_outside, mut previous) = (0, Vec::new(), Token::default());
    for token in Tokens::new(&source.text) {
        if token.closes {
            chain = chains_outside.pop().unwrap_or(0);
        } else if starts_anew(&previous, &token) {
            chain = chains_outside.last().copied().unwrap_or(0);
        }
        chains_outside.extend(token.opens.then_some(chain));
        chain += 1;
        let refuse = |message| Err(Fault::new(source.span_at(token.start), message).with_code(Code::Limit));
        if chains_outside.len() > MAX_BRACKETS {
            return refuse(format!("brackets are nested more than {MAX_BRACKETS} deep"));
        }
        if chain > MAX_CHAIN {
            return refuse(format!("a chain of operators or statements is more than {MAX_CHAIN} tokens long"));
        }
        previous = token;
    }
    Ok(())
}

fn starts_anew(previous: &Token, token: &Token) -> bool {
    if token.is_word {
        (matches!(previous.text, ";" | "}") || token.starts_line && previous.ends_operand) && token.text != "else"
    } else {
        token.text == "," || previous.text == ";"
    }
}

//! Refuses text that would make the parser, and the passes over its tree, recurse too deeply.

use crate::Code;
use crate::source::{Fault, Source};
use crate::tokens::{Token, Tokens};

/// Brackets of all kinds, within one another.
const MAX_BRACKETS: usize = 1000;
/// Tokens in the expressions and statements that are open at one point. `a + b + c` and `else if` nest too.
pub const MAX_CHAIN: usize = 20_000;
/// Each `<` may open a list of types, and the parser takes quadratic time to find that it does not.
const MAX_ANGLES: usize = 256;

/// Words that go on with what comes before them, and words that need something after them.
const INFIXES: [&str; 6] = ["as", "else", "extends", "in", "instanceof", "satisfies"];
const PREFIXES: [&str; 7] = ["as", "extends", "infer", "keyof", "readonly", "satisfies", "unique"];

#[derive(Clone, Copy, Default)]
struct Open {
    chain: usize,
    angles: usize,
}

pub fn check(source: &Source) -> Result<(), Fault> {
    let (mut open, mut outside, mut previous) = (Open::default(), Vec::<Open>::new(), Token::default());
    let has_types = source.is_typescript();
    for token in Tokens::new(&source.text) {
        let around = outside.last().copied().unwrap_or_default();
        match token.text {
            _ if token.closes => open = outside.pop().unwrap_or_default(),
            _ if starts_statement(&previous, &token) => open = around,
            "," => open.chain = around.chain,
            "<" if has_types && previous.text != "<" && !source.text[token.start + 1..].starts_with(['<', '=']) => {
                open.angles += 1;
            }
            ">" if previous.text != "=" && open.angles > around.angles => open.angles -= 1,
            "&" | "|" if previous.text == token.text => open.angles = around.angles,
            _ => {}
        }
        outside.extend(token.opens.then_some(open));
        open.chain += 1;
        let message = if outside.len() > MAX_BRACKETS {
            format!("brackets are nested more than {MAX_BRACKETS} deep")
        } else if open.angles > MAX_ANGLES {
            format!("more than {MAX_ANGLES} `<` are open at once")
        } else if open.chain > MAX_CHAIN {
            format!("a chain of operators or statements is more than {MAX_CHAIN} tokens long")
        } else {
            previous = token;
            continue;
        };
        return Err(Fault::new(source.span_at(token.start), message).with_code(Code::Limit));
    }
    Ok(())
}

fn starts_statement(previous: &Token, token: &Token) -> bool {
    let may_end =
        previous.text == "}" || token.starts_line && previous.ends_operand && !PREFIXES.contains(&previous.text);
    if token.is_word {
        (previous.text == ";" || may_end) && !INFIXES.contains(&token.text)
    } else {
        previous.text == ";"
    }
}

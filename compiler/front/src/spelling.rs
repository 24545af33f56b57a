//! Recognises the spellings of other languages, and says what TypeScript has for them.

use crate::Code;
use crate::source::{Fault, Source};
use crate::tokens::{Token, Tokens};

/// How a word stands in the language that it comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    /// Before another word: `def f`.
    Prefix,
    /// Between operands: `a and b`.
    Infix,
    /// At the head of a block: `elif (a) {`.
    Head,
    /// After `let`.
    Modifier,
    /// As a value, so it parses, and is only an unknown name.
    Value,
}

pub struct Spelling {
    word: &'static str,
    usage: Usage,
    /// What can take the word's place.
    pub replacement: Option<&'static str>,
    pub hint: &'static str,
}

const fn spelling(word: &'static str, usage: Usage, replacement: Option<&'static str>, hint: &'static str) -> Spelling {
    Spelling { word, usage, replacement, hint }
}

const FUNCTION: &str = "a function is written `function name(parameters) { … }`";
const ELSE_IF: &str = "this is written `else if (condition) { … }`";

const SPELLINGS: &[Spelling] = &[
    spelling("def", Usage::Prefix, Some("function"), FUNCTION),
    spelling("fn", Usage::Prefix, Some("function"), FUNCTION),
    spelling("fun", Usage::Prefix, Some("function"), FUNCTION),
    spelling("func", Usage::Prefix, Some("function"), FUNCTION),
    spelling("lambda", Usage::Prefix, None, "a function without a name is written `(parameters) => result`"),
    spelling("pub", Usage::Prefix, Some("export"), "a declaration is made public with `export`"),
    spelling("struct", Usage::Prefix, Some("interface"), "a record's type is written `interface Name { … }`"),
    spelling("trait", Usage::Prefix, Some("interface"), "a set of methods is written `interface Name { … }`"),
    spelling("impl", Usage::Prefix, None, "methods are written inside `class Name { … }`"),
    spelling("val", Usage::Prefix, Some("const"), "a variable that never changes is declared with `const`"),
    spelling("raise", Usage::Prefix, Some("throw"), "an error is raised with `throw new Error(message)`"),
    spelling("not", Usage::Prefix, None, "negation is written `!value`, or `!(a < b)` for a comparison"),
    spelling("mut", Usage::Modifier, Some("let"), "a `let` variable can always change, so it needs no `mut`"),
    spelling("and", Usage::Infix, Some("&&"), "logical and is written `&&`"),
    spelling("or", Usage::Infix, Some("||"), "logical or is written `||`"),
    spelling("elif", Usage::Head, Some("else if"), ELSE_IF),
    spelling("elsif", Usage::Head, Some("else if"), ELSE_IF),
    spelling("elseif", Usage::Head, Some("else if"), ELSE_IF),
    spelling("except", Usage::Head, Some("catch"), "errors are caught with `try { … } catch (error) { … }`"),
    spelling("match", Usage::Head, None, "a choice among values is written `switch (value) { case …: … }`"),
    spelling("foreach", Usage::Head, None, "a loop over values is written `for (const item of items) { … }`"),
    spelling("loop", Usage::Head, Some("while (true)"), "an endless loop is written `while (true) { … }`"),
    spelling("unless", Usage::Head, None, "this is written `if (!condition) { … }`"),
    spelling("True", Usage::Value, Some("true"), "truth is written `true`"),
    spelling("False", Usage::Value, Some("false"), "falsehood is written `false`"),
    spelling("None", Usage::Value, Some("null"), "the absence of a value is written `null` or `undefined`"),
    spelling("nil", Usage::Value, Some("null"), "the absence of a value is written `null` or `undefined`"),
    spelling("print", Usage::Value, Some("console.log"), "a line is printed with `console.log(value)`"),
    spelling("println", Usage::Value, Some("console.log"), "a line is printed with `console.log(value)`"),
    spelling("len", Usage::Value, None, "the length of an array or a string is `value.length`"),
];

const DECLARERS: [&str; 10] =
    ["as", "class", "const", "enum", "function", "import", "let", "namespace", "using", "var"];

/// What to say of a name that nothing declares.
pub fn foreign_name(name: &str) -> Option<&'static Spelling> {
    SPELLINGS.iter().find(|it| it.word == name && it.usage == Usage::Value)
}

/// The words of the table that a file uses as another language would, and binds nowhere.
pub struct Suspects<'a>(Vec<(&'static Spelling, [Token<'a>; 3])>);

impl<'a> Suspects<'a> {
    pub fn find(text: &'a str) -> Self {
        let (mut suspects, mut bound) = (Vec::new(), [false; SPELLINGS.len()]);
        let mut window = [Token::default(); 3];
        for token in Tokens::new(text).chain([Token { start: text.len(), starts_line: true, ..Token::default() }]) {
            window = [window[1], window[2], token];
            let find = || SPELLINGS.iter().position(|it| it.word == window[1].text);
            let Some(index) = window[1].is_word.then(find).flatten() else { continue };
            let before = &text[..window[0].range().end];
            if before.ends_with('.') && !before.ends_with("...") {
                continue;
            }
            bound[index] |= is_bound(&SPELLINGS[index], &window);
            suspects.push((index, window));
        }
        Self(
            suspects.into_iter().filter(|it| !bound[it.0]).map(|(index, window)| (&SPELLINGS[index], window)).collect(),
        )
    }

    /// The fault to report in place of a syntax error at this offset, if a suspect accounts for it.
    pub fn explain(&self, source: &Source, error: usize) -> Option<Fault> {
        let earlier = &self.0[..self.0.partition_point(|(_, [_, word, _])| word.start <= error)];
        let line_start = source.text[..source.text.floor_char_boundary(error)].rfind('\n').map_or(0, |end| end + 1);
        let mut on_line = earlier.iter().rev().take_while(|(_, [_, word, _])| word.start >= line_start);
        let (spelling, [previous, word, _]) = on_line.find(|(spelling, [previous, word, next])| {
            let precedes_word = next.is_word && !next.starts_line && error <= next.start;
            match spelling.usage {
                Usage::Prefix => precedes_word,
                Usage::Modifier => precedes_word && previous.text == "let",
                Usage::Infix => error == word.start && previous.ends_operand,
                Usage::Head => word.starts_line || matches!(previous.text, "{" | "}" | ";" | "=" | "return"),
                Usage::Value => false,
            }
        })?;
        let range = if spelling.usage == Usage::Modifier { previous.start } else { word.start }..word.range().end;
        let message = format!("`{}` is another language's spelling", &source.text[range.clone()]);
        let fault =
            Fault::new(source.span_of(range), message).with_code(Code::ForeignSpelling).with_hint(spelling.hint);
        Some(spelling.replacement.into_iter().fold(fault, Fault::with_replacement))
    }
}

/// Whether the middle token is declared here, or used as only a variable can be. A doubt counts as yes.
fn is_bound(spelling: &Spelling, [previous, word, next]: &[Token; 3]) -> bool {
    let modifies = spelling.usage == Usage::Modifier
        && previous.text == "let"
        && next.is_word
        && !next.starts_line
        && !matches!(next.text, "of" | "in");
    let is_declared = DECLARERS.contains(&previous.text) && !modifies || previous.text == "*";
    let is_typed = matches!(next.text, ":" | "!") && (word.within == Some(b'(') || previous.text == ",");
    let is_typed = is_typed && !(spelling.usage == Usage::Infix && previous.ends_operand && next.text == "!");
    is_declared
        || is_typed
        || previous.text == "," && next.starts_line
        || matches!(next.text, "," | ")" | "]" | "}" | "=" | ";" | "?")
}

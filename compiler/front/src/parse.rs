use swc_common::{Span, Spanned};
use swc_ecma_ast::{EsVersion, ModuleItem, Program};
use swc_ecma_parser::error::{Error, SyntaxError};
use swc_ecma_parser::{EsSyntax, Lexer, Parser, StringInput, Syntax, TsSyntax};

use crate::modules::Format;
use crate::recovery::Statements;
use crate::source::{Fault, Source};
use crate::spelling::Suspects;
use crate::{Code, nesting};

/// How often a file is parsed again after an error, and how many bytes that may come to.
const MAX_RETRIES: usize = 20;
const MAX_RETRIED_BYTES: usize = 16 << 20;

type Parsed = (Vec<ModuleItem>, Format);

/// Without a format, the file is an ES module if it has the syntax of one.
pub fn parse(source: &Source, format: Option<Format>) -> Result<Parsed, Fault> {
    let (parsed, fault) = parse_leniently(source, format);
    fault.map_or(Ok(parsed), Err)
}

/// With a fault, the tree has those top-level statements that could be read.
pub fn parse_leniently(source: &Source, format: Option<Format>) -> (Parsed, Option<Fault>) {
    let nothing = || (Vec::new(), Format::Standard);
    let attempted = nesting::check(source).map(|()| attempt(source, &source.text, format.as_ref()));
    let mut errors = match attempted {
        Ok(Ok(parsed)) => return (parsed, None),
        _ if source.text.contains('\0') => {
            let fault = Fault::new(source.span().shrink_to_lo(), "this is a binary file, not source text");
            return (nothing(), Some(fault.with_code(Code::UnreadableFile)));
        }
        Ok(Err(errors)) => errors,
        Err(fault) => return (nothing(), Some(fault)),
    };
    let (statements, suspects) = (Statements::find(&source.text), Suspects::find(&source.text));
    let (mut text, mut first) = (source.text.clone(), None);
    for retry in 1..=MAX_RETRIES {
        let (mut left_out_to, mut has_changed) = (0, false);
        for error in errors.iter().take(crate::fault::MAX_FAULTS) {
            let offset = source.range(error.span()).start;
            let range = statements.around(offset);
            if offset >= left_out_to && (first.is_none() || !text[range.clone()].trim().is_empty()) {
                suspects.explain(source, offset).unwrap_or_else(|| fault_of(source, error)).add_to(&mut first);
                (left_out_to, has_changed) = (range.end + usize::from(range.end == text.len()), true);
                text.replace_range(range.clone(), &" ".repeat(range.len()));
            }
        }
        if !has_changed || retry * text.len() > MAX_RETRIED_BYTES {
            break;
        }
        match attempt(source, &text, format.as_ref()) {
            Ok(parsed) => return (parsed, first),
            Err(more) => errors = more,
        }
    }
    (nothing(), first)
}

fn fault_of(source: &Source, error: &Error) -> Fault {
    let span = Span::new(error.span().lo.max(source.span().lo), error.span().hi.max(source.span().lo));
    Fault::new(span, error.kind().msg())
}

/// Parses `text` in place of the source's own. The errors are in order.
fn attempt(source: &Source, text: &str, format: Option<&Format>) -> Result<Parsed, Vec<Error>> {
    parse_as(source, text, format).or_else(|errors| match format {
        // Only CommonJS has `return` at the top level. The reading that gets further is the likelier one.
        None => parse_as(source, text, Some(&Format::CommonJs))
            .map_err(|others| if others[0].span().lo > errors[0].span().lo { others } else { errors }),
        Some(_) => Err(errors),
    })
}

fn parse_as(source: &Source, text: &str, format: Option<&Format>) -> Result<Parsed, Vec<Error>> {
    let span = source.span();
    let input = StringInput::new(text, span.lo, span.hi);
    let mut parser = Parser::new_from(Lexer::new(syntax_of(source), EsVersion::EsNext, input, None));
    let parsed = match format {
        Some(Format::CommonJs) => parser.parse_commonjs().map(Program::Script),
        Some(_) => parser.parse_module().map(Program::Module),
        None => parser.parse_program(),
    };
    // Sloppy code may have a function as the body of an `if`. The binder refuses the other cases.
    let is_for_the_binder = |error: &Error| {
        matches!(error.kind(), SyntaxError::DeclNotAllowed) && source.text_at(error.span()) == Some("function")
    };
    let recovered = parser.take_errors().into_iter().filter(|error| !is_for_the_binder(error));
    let mut errors: Vec<_> = recovered.chain(parsed.as_ref().err().cloned()).collect();
    errors.sort_by_key(|error| error.span().lo);
    match parsed {
        Ok(Program::Module(module)) if errors.is_empty() => Ok((module.body, Format::Standard)),
        Ok(Program::Script(script)) if errors.is_empty() => {
            Ok((script.body.into_iter().map(ModuleItem::Stmt).collect(), Format::CommonJs))
        }
        _ => Err(errors),
    }
}

/// Some syntax is accepted only so that it can be refused by name.
fn syntax_of(source: &Source) -> Syntax {
    if source.is_typescript() {
        Syntax::Typescript(TsSyntax { decorators: true, dts: is_declaration_file(&source.path), ..TsSyntax::default() })
    } else {
        Syntax::Es(EsSyntax { import_attributes: true, explicit_resource_management: true, ..EsSyntax::default() })
    }
}

/// Whether it holds only types, and is no part of a program.
pub fn is_declaration_file(path: &std::path::Path) -> bool {
    let name = path.to_string_lossy();
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| name.ends_with(ending))
}

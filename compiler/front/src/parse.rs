use swc_common::Spanned;
use swc_ecma_ast::{EsVersion, ModuleItem, Program};
use swc_ecma_parser::error::{Error, SyntaxError};
use swc_ecma_parser::{EsSyntax, Lexer, Parser, StringInput, Syntax, TsSyntax};

use crate::modules::Format;
use crate::nesting;
use crate::source::{Fault, Source};

/// Without a format, the file is an ES module if it has the syntax of one.
pub fn parse(source: &Source, format: Option<Format>) -> Result<(Vec<ModuleItem>, Format), Fault> {
    nesting::check(source)?;
    parse_as(source, format.as_ref()).or_else(|fault| match format {
        // Only CommonJS has `return` at the top level.
        None => parse_as(source, Some(&Format::CommonJs)).or(Err(fault)),
        Some(_) => Err(fault),
    })
}

fn parse_as(source: &Source, format: Option<&Format>) -> Result<(Vec<ModuleItem>, Format), Fault> {
    let span = source.span();
    let input = StringInput::new(&source.text, span.lo, span.hi);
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
    let errors = recovered.chain(parsed.as_ref().err().cloned());
    match (errors.min_by_key(|error| error.span().lo), parsed) {
        (Some(error), _) | (None, Err(error)) => Err(Fault::new(error.span(), error.kind().msg())),
        (None, Ok(Program::Module(module))) => Ok((module.body, Format::Standard)),
        (None, Ok(Program::Script(script))) => {
            Ok((script.body.into_iter().map(ModuleItem::Stmt).collect(), Format::CommonJs))
        }
    }
}

/// Some syntax is accepted only so that it can be refused by name.
fn syntax_of(source: &Source) -> Syntax {
    if source.is_typescript() {
        Syntax::Typescript(TsSyntax {
            decorators: true,
            dts: source.path.to_string_lossy().ends_with(".d.ts"),
            ..TsSyntax::default()
        })
    } else {
        Syntax::Es(EsSyntax { import_attributes: true, explicit_resource_management: true, ..EsSyntax::default() })
    }
}

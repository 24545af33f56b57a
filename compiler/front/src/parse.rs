use swc_common::Spanned;
use swc_ecma_ast::{EsVersion, ModuleItem, Program};
use swc_ecma_parser::error::{Error, SyntaxError};
use swc_ecma_parser::{EsSyntax, Lexer, Parser, StringInput, Syntax, TsSyntax};

use crate::nesting;
use crate::source::{Fault, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Module,
    Script,
    /// A module if it has the syntax of one.
    Either,
}

pub struct Parsed {
    pub body: Vec<ModuleItem>,
    pub is_script: bool,
}

pub fn parse(source: &Source, goal: Goal) -> Result<Parsed, Fault> {
    nesting::check(source)?;
    let span = source.span();
    let input = StringInput::new(&source.text, span.lo, span.hi);
    let mut parser = Parser::new_from(Lexer::new(syntax_of(source), EsVersion::EsNext, input, None));
    let parsed = match goal {
        Goal::Module => parser.parse_module().map(Program::Module),
        Goal::Script => parser.parse_commonjs().map(Program::Script),
        Goal::Either => parser.parse_program(),
    };
    // Sloppy code may have a function as the body of an `if`. The binder refuses the other cases.
    let is_for_the_binder = |error: &Error| {
        matches!(error.kind(), SyntaxError::DeclNotAllowed) && source.text_at(error.span()) == Some("function")
    };
    let recovered = parser.take_errors().into_iter().filter(|error| !is_for_the_binder(error));
    let errors = recovered.chain(parsed.as_ref().err().cloned());
    match (errors.min_by_key(|error| error.span().lo), parsed) {
        (Some(error), _) | (None, Err(error)) => Err(Fault::new(error.span(), error.kind().msg())),
        (None, Ok(Program::Module(module))) => Ok(Parsed { body: module.body, is_script: false }),
        (None, Ok(Program::Script(script))) => {
            Ok(Parsed { body: script.body.into_iter().map(ModuleItem::Stmt).collect(), is_script: true })
        }
    }
}

/// Some syntax is accepted only so that it can be refused by name.
fn syntax_of(source: &Source) -> Syntax {
    let name = source.path.to_string_lossy();
    if [".ts", ".mts", ".cts"].iter().any(|extension| name.ends_with(extension)) {
        Syntax::Typescript(TsSyntax { decorators: true, dts: name.ends_with(".d.ts"), ..TsSyntax::default() })
    } else {
        Syntax::Es(EsSyntax { import_attributes: true, explicit_resource_management: true, ..EsSyntax::default() })
    }
}

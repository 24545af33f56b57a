//! Reads the declarations of the runtime's functions.

use std::collections::BTreeMap;
use std::path::PathBuf;

use medlar_ir::program::{Effect, Extern};
use medlar_ir::{Hint, Kinds, Numbers, Program, Range, Ty};
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, ModuleItem, TsKeywordTypeKind as Keyword, TsType};

use crate::Diagnostic;
use crate::modules::Format;
use crate::parse::parse;
use crate::source::{Fault, Source, Sources};

pub fn declare_externs(program: &mut Program, files: &BTreeMap<PathBuf, String>) -> Result<(), Diagnostic> {
    let mut sources = Sources::default();
    for (path, text) in files.iter().filter(|(path, _)| path.to_string_lossy().ends_with(".runtime.d.ts")) {
        declare_file(program, sources.add(path.clone(), text)).map_err(|fault| sources.diagnose(fault))?;
    }
    Ok(())
}

/// The effect that a namespace of this name declares.
pub fn effect_named(name: &str) -> Option<Effect> {
    match name {
        "pure" => Some(Effect::Pure),
        "reads" => Some(Effect::Reads),
        "acts" => Some(Effect::Acts),
        "writes" => Some(Effect::Writes),
        _ => None,
    }
}

fn declare_file(program: &mut Program, source: &Source) -> Result<(), Fault> {
    let (body, _) = parse(source, Some(Format::Standard))?;
    for namespace in declarations(&body).filter_map(Decl::as_ts_module) {
        let effect = namespace.id.as_ident().and_then(|name| effect_named(&name.sym));
        let effect = effect.ok_or_else(|| Fault::new(namespace.id.span(), "this is not the name of an effect"))?;
        let body = namespace.body.as_ref().and_then(ast::TsNamespaceBody::as_ts_module_block);
        for decl in body.into_iter().flat_map(|block| declarations(&block.body)).filter_map(Decl::as_fn_decl) {
            if program.tables.externs.values().any(|known| decl.ident.sym == known.name) {
                return Err(Fault::new(decl.ident.span, "this runtime function is declared twice"));
            }
            program.tables.externs.push(extern_of(decl, effect)?);
        }
    }
    Ok(())
}

fn declarations(items: &[ModuleItem]) -> impl Iterator<Item = &Decl> {
    items.iter().filter_map(|item| item.as_stmt()?.as_decl())
}

fn extern_of(decl: &ast::FnDecl, effect: Effect) -> Result<Extern, Fault> {
    let annotated = |annotation: Option<&ast::TsTypeAnn>| match annotation {
        Some(annotation) => ty_of(&annotation.type_ann),
        None => Err(Fault::new(decl.ident.span, "the parameters and the result of a runtime function need types")),
    };
    let params =
        decl.function.params.iter().map(|param| annotated(param.pat.as_ident().and_then(|it| it.type_ann.as_deref())));
    let result = Some(annotated(decl.function.return_type.as_deref())?).filter(|result| !result.is_never());
    Ok(Extern { name: decl.ident.sym.to_string(), params: params.collect::<Result<_, _>>()?, result, effect })
}

fn ty_of(written: &TsType) -> Result<Ty, Fault> {
    let numbers = |numbers| Ty::new(Kinds::empty(), numbers);
    let known = match written {
        TsType::TsUnionOrIntersectionType(ast::TsUnionOrIntersectionType::TsUnionType(union)) => {
            return union.types.iter().try_fold(Ty::NEVER, |all, member| Ok(all.join(ty_of(member)?)));
        }
        TsType::TsKeywordType(keyword) => kinds_of(keyword.kind).map(Ty::of),
        TsType::TsTypeRef(reference) => match reference.type_name.as_ident().map(|name| &*name.sym) {
            Some("i32") => Some(numbers(Numbers::Int(Range::I32))),
            Some("nat") => Some(numbers(Numbers::Int(Range::NATURAL))),
            Some("float") => Some(numbers(Numbers::Any(Hint::Fraction))),
            Some("Cell") => Some(Ty::of(Kinds::CELL)),
            Some("Hole") => Some(Ty::of(Kinds::HOLE)),
            _ => None,
        },
        _ => None,
    };
    known.ok_or_else(|| Fault::new(written.span(), "this type cannot be passed to or from the runtime"))
}

fn kinds_of(keyword: Keyword) -> Option<Kinds> {
    Some(match keyword {
        Keyword::TsUnknownKeyword => Kinds::ANY,
        Keyword::TsNumberKeyword => Kinds::NUMBER,
        Keyword::TsObjectKeyword => Kinds::OBJECT,
        Keyword::TsBooleanKeyword => Kinds::BOOLEAN,
        Keyword::TsBigIntKeyword => Kinds::BIGINT,
        Keyword::TsStringKeyword => Kinds::STRING,
        Keyword::TsSymbolKeyword => Kinds::SYMBOL,
        Keyword::TsUndefinedKeyword => Kinds::UNDEFINED,
        Keyword::TsNullKeyword => Kinds::NULL,
        Keyword::TsVoidKeyword | Keyword::TsNeverKeyword => Kinds::empty(),
        Keyword::TsAnyKeyword | Keyword::TsIntrinsicKeyword => return None,
    })
}

//! The types of a library's loader.

use std::fmt::Write;

use medlar_front::library::{Interface, Literal, Signature, Slot, Type};
use medlar_imports::library::TYPED_ARRAYS;

use super::{INSTANTIATE, exports_instantiate};
use crate::{NOTICE, quoted};

/// The text of the `.d.mts` beside the loader.
pub fn library_declarations(interface: &Interface) -> String {
    let mut text = String::from(NOTICE);
    for definition in &interface.definitions {
        _ = writeln!(text, "export type {} = {};", definition.name, type_text(interface, &definition.ty));
    }
    let comment = |comment: &Option<String>| comment.as_ref().map_or(String::new(), |it| format!("{it}\n"));
    let mut members = String::new();
    for (index, export) in interface.exports.iter().enumerate() {
        let (name, comment) = (quoted(&export.name), comment(&export.comment));
        let declaration = match (&export.as_function, &export.as_constant) {
            (Some(signature), None) => format!("function $export{index}{}", signature_text(interface, signature)),
            (None, Some(ty)) => format!("const $export{index}: {}", type_text(interface, ty)),
            _ => format!("const $export{index}: any"),
        };
        _ = writeln!(text, "{comment}declare {declaration};");
        _ = writeln!(members, "  {name}: typeof $export{index};");
        if interface.host_functions.is_empty() {
            _ = writeln!(text, "export {{ $export{index} as {} }};", property_name(&export.name));
        }
    }
    if exports_instantiate(interface) {
        let mut host = String::new();
        for function in &interface.host_functions {
            let mut signature = function.signature.clone();
            if let Type::Promise(result) = interface.structure(&signature.result).clone() {
                signature.result = Type::Union(vec![*result, signature.result]);
            }
            let signature = signature_text(interface, &signature);
            _ = writeln!(host, "  {}{}{signature};", comment(&function.comment), function.name);
        }
        let param = if host.is_empty() { String::new() } else { format!("host: {{\n{host}}}") };
        _ = writeln!(text, "/** Makes an instance of the library, with its own state, and runs its top-level code. */");
        _ = writeln!(text, "export function {INSTANTIATE}({param}): Promise<{{\n{members}}}>;");
    }
    text + "export {};\n"
}

fn signature_text(interface: &Interface, signature: &Signature) -> String {
    let required = signature.params.iter().rposition(|param| !param.is_optional).map_or(0, |last| last + 1);
    let param = |(index, param): (usize, &Slot)| match index < required {
        true => format!("{}: {}", param.name, type_text(interface, &param.passed())),
        false => format!("{}?: {}", param.name, type_text(interface, &param.ty)),
    };
    let rest = signature.rest.iter().map(|rest| format!("...{}: {}[]", rest.name, operand_text(interface, &rest.ty)));
    let params: Vec<_> = signature.params.iter().enumerate().map(param).chain(rest).collect();
    format!("({}): {}", params.join(", "), result_text(interface, &signature.result))
}

fn result_text(interface: &Interface, ty: &Type) -> String {
    if *ty == Type::Undefined { "void".into() } else { type_text(interface, ty) }
}

pub fn type_text(interface: &Interface, ty: &Type) -> String {
    let list =
        |parts: &[Type], separator| parts.iter().map(|it| type_text(interface, it)).collect::<Vec<_>>().join(separator);
    match ty {
        Type::Unknown => "any".into(),
        Type::Foreign(_) => "object".into(),
        Type::Undefined => "undefined".into(),
        Type::Null => "null".into(),
        Type::Boolean => "boolean".into(),
        Type::Number => "number".into(),
        Type::String => "string".into(),
        Type::BigInt => "bigint".into(),
        Type::Literal(it) => literal(it),
        Type::TypedArray(kind) => TYPED_ARRAYS[*kind].into(),
        Type::Named(id) => interface.definitions[*id].name.clone(),
        Type::Array(element) => format!("{}[]", operand_text(interface, element)),
        Type::Tuple(parts) => format!("[{}]", list(parts, ", ")),
        Type::Union(parts) => list(parts, " | "),
        Type::Dictionary(value) => format!("{{ [key: string]: {} }}", type_text(interface, value)),
        Type::Promise(result) => format!("Promise<{}>", result_text(interface, result)),
        Type::Object(slots) => {
            let slot = |slot: &Slot| {
                let mark = if slot.is_optional { "?" } else { "" };
                format!("{}{mark}: {}", property_name(&slot.name), type_text(interface, &slot.ty))
            };
            format!("{{ {} }}", slots.iter().map(slot).collect::<Vec<_>>().join("; "))
        }
    }
}

fn operand_text(interface: &Interface, ty: &Type) -> String {
    if matches!(ty, Type::Union(_)) { format!("({})", type_text(interface, ty)) } else { type_text(interface, ty) }
}

fn property_name(name: &str) -> String {
    let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        && name.starts_with(|it: char| !it.is_ascii_digit());
    if is_word { name.into() } else { quoted(name) }
}

pub fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Boolean(boolean) => boolean.to_string(),
        Literal::Number(number) => number.to_string(),
        Literal::String(text) => quoted(text),
    }
}

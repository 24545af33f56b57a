//! Reads annotations as `Type`s. There is no type checker here: what would take one is `Unknown`.

use std::path::{Path, PathBuf};

use medlar_imports::library::TYPED_ARRAYS;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Expr, Lit, TsKeywordTypeKind as Keyword, TsType, TsTypeElement};

use super::scopes::{Scopes, declarations_of};
use super::{Definition, Interface, Literal, Slot, Type};
use crate::syntax::{literal_text, peel};

/// A generic type can refer to itself with ever new arguments.
const MAX_DEFINITIONS: usize = 1000;

/// The standard classes whose objects are more than their properties.
const FOREIGN_CLASSES: &str = "\
    ArrayBuffer AsyncGenerator AsyncIterable Buffer DataView Date Function Generator IterableIterator Iterator Map \
    ReadonlyMap ReadonlySet RegExp Set SharedArrayBuffer URL URLSearchParams WeakMap WeakRef WeakSet";

pub struct Annotations {
    pub interface: Interface,
    scopes: Scopes,
    /// For each definition: the file and the name of its declaration, and its arguments.
    origins: Vec<(PathBuf, String, Vec<Type>)>,
}

/// Where an annotation is written.
#[derive(Clone)]
pub struct Place<'a> {
    path: &'a Path,
    variables: Vec<(&'a str, Type)>,
}

impl<'a> Place<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, variables: Vec::new() }
    }

    /// A parameter without an argument is `Unknown`, whatever it extends, so that all of the value crosses.
    pub fn within(&self, params: Option<&'a ast::TsTypeParamDecl>, arguments: &[Type]) -> Self {
        let arguments = arguments.iter().cloned().chain(std::iter::repeat(Type::Unknown));
        let names = params.into_iter().flat_map(|it| &it.params).map(|param| &*param.name.sym);
        Self { path: self.path, variables: names.zip(arguments).chain(self.variables.iter().cloned()).collect() }
    }
}

impl Annotations {
    pub fn new(scopes: Scopes) -> Self {
        Self { interface: Interface::default(), scopes, origins: Vec::new() }
    }

    pub fn annotation(&mut self, place: &Place, annotation: Option<&ast::TsTypeAnn>) -> Type {
        annotation.map_or(Type::Unknown, |it| self.read(place, &it.type_ann))
    }

    fn read_all<'t>(&mut self, place: &Place, types: impl IntoIterator<Item = &'t Box<TsType>>) -> Vec<Type> {
        types.into_iter().map(|ty| self.read(place, ty)).collect()
    }

    fn read(&mut self, place: &Place, ty: &TsType) -> Type {
        use ast::TsUnionOrIntersectionType::{TsIntersectionType, TsUnionType};
        match ty {
            TsType::TsKeywordType(keyword) => of_keyword(keyword.kind),
            TsType::TsLitType(literal) => of_literal(&literal.lit),
            TsType::TsParenthesizedType(inner) => self.read(place, &inner.type_ann),
            TsType::TsTypeOperator(it) if it.op == ast::TsTypeOperatorOp::ReadOnly => self.read(place, &it.type_ann),
            TsType::TsTypePredicate(predicate) if predicate.asserts => Type::Undefined,
            TsType::TsTypePredicate(_) => Type::Boolean,
            TsType::TsFnOrConstructorType(_) => Type::Foreign("function".into()),
            TsType::TsArrayType(array) => Type::Array(self.read(place, &array.elem_type).into()),
            TsType::TsTupleType(tuple) => {
                let elements = tuple.elem_types.iter().map(|element| &element.ty);
                let varies = elements.clone().any(|ty| ty.is_ts_optional_type() || ty.is_ts_rest_type());
                if varies { Type::Array(Type::Unknown.into()) } else { Type::Tuple(self.read_all(place, elements)) }
            }
            TsType::TsTypeLit(literal) => self.members(place, &literal.members),
            TsType::TsUnionOrIntersectionType(TsUnionType(union)) => Type::Union(self.read_all(place, &union.types)),
            TsType::TsUnionOrIntersectionType(TsIntersectionType(it)) => {
                let parts = self.read_all(place, &it.types);
                self.intersection(parts)
            }
            TsType::TsTypeRef(reference) => {
                let arguments = self.read_all(place, reference.type_params.iter().flat_map(|it| &it.params));
                match &reference.type_name {
                    ast::TsEntityName::Ident(name) => self.reference(place, None, &name.sym, arguments),
                    ast::TsEntityName::TsQualifiedName(name) => name.left.as_ident().map_or(Type::Unknown, |left| {
                        self.reference(place, Some(&left.sym), &name.right.sym, arguments)
                    }),
                }
            }
            _ => Type::Unknown,
        }
    }

    fn members(&mut self, place: &Place, members: &[TsTypeElement]) -> Type {
        let mut slots = Vec::new();
        for member in members {
            let (key, is_computed, is_optional, ty) = match member {
                TsTypeElement::TsPropertySignature(it) => {
                    (&it.key, it.computed, it.optional, self.annotation(place, it.type_ann.as_deref()))
                }
                TsTypeElement::TsGetterSignature(it) => {
                    (&it.key, it.computed, false, self.annotation(place, it.type_ann.as_deref()))
                }
                TsTypeElement::TsMethodSignature(it) => {
                    (&it.key, it.computed, it.optional, Type::Foreign("function".into()))
                }
                TsTypeElement::TsIndexSignature(index) => {
                    let values = index.type_ann.as_deref().filter(|_| members.len() == 1);
                    return Type::Dictionary(self.annotation(place, values).into());
                }
                TsTypeElement::TsSetterSignature(_) => continue,
                _ => return Type::Foreign("function".into()),
            };
            let name = match &**key {
                Expr::Ident(name) if !is_computed => name.sym.to_string(),
                Expr::Lit(Lit::Num(number)) => ryu_js::Buffer::new().format(number.value).into(),
                other => match literal_text(other) {
                    Some(text) => text,
                    None => return Type::Dictionary(Type::Unknown.into()),
                },
            };
            put(&mut slots, Slot { name, ty, is_optional });
        }
        if slots.is_empty() { Type::Unknown } else { Type::Object(slots) }
    }

    /// Of objects, or of a primitive and a brand.
    fn intersection(&self, parts: Vec<Type>) -> Type {
        let structures = || parts.iter().map(|part| self.interface.structure(part));
        if let Some(primitive) = structures().find(|it| matches!(it, Type::Number | Type::String | Type::BigInt)) {
            return primitive.clone();
        }
        let mut merged: Vec<Slot> = Vec::new();
        for part in structures() {
            let Type::Object(slots) = part else { return Type::Unknown };
            for slot in slots {
                let differs = merged.iter().any(|other| other.name == slot.name && other.ty != slot.ty);
                put(&mut merged, Slot { ty: if differs { Type::Unknown } else { slot.ty.clone() }, ..slot.clone() });
            }
        }
        if merged.is_empty() { Type::Unknown } else { Type::Object(merged) }
    }

    fn reference(&mut self, place: &Place, namespace: Option<&str>, name: &str, arguments: Vec<Type>) -> Type {
        if let Some((_, ty)) = place.variables.iter().find(|it| it.0 == name && namespace.is_none()) {
            return ty.clone();
        }
        let Some((tree, name)) = self.scopes.find(place.path, namespace, name) else {
            return if namespace.is_some() { Type::Unknown } else { self.standard(name, &arguments) };
        };
        let origin = (tree.path.clone(), name, arguments);
        if let Some(id) = self.origins.iter().position(|known| *known == origin) {
            return Type::Named(id);
        }
        let id = self.origins.len();
        if id == MAX_DEFINITIONS {
            return Type::Unknown;
        }
        self.origins.push(origin.clone());
        let (_, name, arguments) = origin;
        let is_free = |name: &String| self.interface.definitions.iter().all(|other| other.name != *name);
        let own_name = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}{number}"))).find(is_free);
        self.interface.definitions.push(Definition { name: own_name.unwrap_or_default(), ty: Type::Unknown });

        let place = Place::new(&tree.path);
        let parts: Vec<_> =
            declarations_of(&tree, &name).flat_map(|decl| self.declared(&place, decl, &arguments)).collect();
        self.interface.definitions[id].ty =
            <[Type; 1]>::try_from(parts).map_or_else(|it| self.intersection(it), |[it]| it);
        Type::Named(id)
    }

    /// The types of which a declaration is the intersection.
    fn declared<'a>(&mut self, place: &Place<'a>, decl: &'a Decl, arguments: &[Type]) -> Vec<Type> {
        match decl {
            Decl::TsTypeAlias(it) => vec![self.read(&place.within(it.type_params.as_deref(), arguments), &it.type_ann)],
            Decl::TsInterface(it) => {
                let place = place.within(it.type_params.as_deref(), arguments);
                let mut parts = Vec::new();
                for parent in &it.extends {
                    let arguments = self.read_all(&place, parent.type_args.iter().flat_map(|it| &it.params));
                    let name = parent.expr.as_ident();
                    parts.push(name.map_or(Type::Unknown, |name| self.reference(&place, None, &name.sym, arguments)));
                }
                let members = self.members(&place, &it.body.body);
                // A member narrows the one that it inherits.
                for part in parts.iter_mut().filter(|_| !it.body.body.is_empty()) {
                    if let (Type::Object(inherited), Type::Object(own)) = (self.interface.structure(part), &members) {
                        let narrowed = |slot: &Slot| own.iter().find(|it| it.name == slot.name).unwrap_or(slot).clone();
                        *part = Type::Object(inherited.iter().map(narrowed).collect());
                    }
                }
                parts.extend((parts.is_empty() || !it.body.body.is_empty()).then_some(members));
                parts
            }
            Decl::TsEnum(it) => {
                let texts = it.members.iter().map(|member| member.init.as_deref().and_then(literal_text));
                let member = |text: Option<String>| text.map_or(Type::Number, |it| Type::Literal(Literal::String(it)));
                vec![if texts.clone().all(|it| it.is_none()) {
                    Type::Number
                } else {
                    Type::Union(texts.map(member).collect())
                }]
            }
            Decl::Class(class) => vec![Type::Foreign(class.ident.sym.to_string())],
            _ => Vec::new(),
        }
    }

    /// A type of TypeScript's own library.
    fn standard(&self, name: &str, arguments: &[Type]) -> Type {
        let argument = |index: usize| arguments.get(index).cloned().unwrap_or(Type::Unknown);
        let keys = |index| {
            let text = |literal| if let Literal::String(text) = literal { Some(text) } else { None };
            self.interface.literals(&argument(index))?.into_iter().map(text).collect::<Option<Vec<_>>>()
        };
        let mapped = |map: &dyn Fn(&Slot) -> Option<Slot>| match self.interface.structure(&argument(0)) {
            Type::Object(slots) => Type::Object(slots.iter().filter_map(map).collect()),
            _ => Type::Unknown,
        };
        match name {
            "Array" | "ReadonlyArray" => Type::Array(argument(0).into()),
            "Promise" | "PromiseLike" => Type::Promise(argument(0).into()),
            "Readonly" => argument(0),
            "Partial" | "Required" => mapped(&|slot| Some(Slot { is_optional: name == "Partial", ..slot.clone() })),
            "Pick" | "Omit" => keys(1).map_or(Type::Unknown, |keys| {
                mapped(&|slot| (keys.contains(&slot.name) == (name == "Pick")).then(|| slot.clone()))
            }),
            "Record" => keys(0).map_or(Type::Dictionary(argument(1).into()), |keys| {
                Type::Object(keys.into_iter().map(|name| Slot { name, ty: argument(1), is_optional: false }).collect())
            }),
            _ if is_foreign_class(name) => Type::Foreign(name.into()),
            _ => TYPED_ARRAYS.iter().position(|&kind| kind == name).map_or(Type::Unknown, Type::TypedArray),
        }
    }
}

pub fn is_foreign_class(name: &str) -> bool {
    FOREIGN_CLASSES.split(' ').any(|class| class == name)
}

/// A name that is repeated keeps its place.
fn put(slots: &mut Vec<Slot>, slot: Slot) {
    match slots.iter_mut().find(|other| other.name == slot.name) {
        Some(other) => *other = slot,
        None => slots.push(slot),
    }
}

fn of_keyword(keyword: Keyword) -> Type {
    match keyword {
        Keyword::TsNumberKeyword => Type::Number,
        Keyword::TsBooleanKeyword => Type::Boolean,
        Keyword::TsStringKeyword => Type::String,
        Keyword::TsBigIntKeyword => Type::BigInt,
        Keyword::TsNullKeyword => Type::Null,
        Keyword::TsVoidKeyword | Keyword::TsUndefinedKeyword | Keyword::TsNeverKeyword => Type::Undefined,
        Keyword::TsSymbolKeyword => Type::Foreign("symbol".into()),
        _ => Type::Unknown,
    }
}

fn of_literal(literal: &ast::TsLit) -> Type {
    match literal {
        ast::TsLit::Bool(boolean) => Type::Literal(Literal::Boolean(boolean.value)),
        ast::TsLit::Number(number) if number.value.is_finite() => Type::Literal(Literal::Number(number.value)),
        ast::TsLit::Number(_) => Type::Number,
        ast::TsLit::Str(text) => {
            text.value.as_str().map_or(Type::String, |it| Type::Literal(Literal::String(it.into())))
        }
        ast::TsLit::Tpl(_) => Type::String,
        ast::TsLit::BigInt(_) => Type::BigInt,
    }
}

/// What TypeScript infers for a variable or a parameter from a literal.
pub fn inferred(value: &Expr) -> Type {
    match peel(value) {
        Expr::Lit(Lit::Num(_)) => Type::Number,
        Expr::Lit(Lit::Bool(_)) => Type::Boolean,
        Expr::Lit(Lit::BigInt(_)) => Type::BigInt,
        Expr::Lit(Lit::Str(_)) | Expr::Tpl(_) => Type::String,
        Expr::Unary(unary) if unary.op == ast::UnaryOp::Minus && inferred(&unary.arg) == Type::Number => Type::Number,
        _ => Type::Unknown,
    }
}

//! What annotations and initialisers say of a value's type, with its names not yet followed.
//!
//! This is no type checker: it serves `switch`, hover and definition, and whatever it does not know is `Unknown`.

use std::ops::Range;
use std::rc::Rc;

use medlar_front::syntax::{literal_text, parameter_properties};
use swc_atoms::Atom;
use swc_ecma_ast as ast;
use swc_ecma_ast::{ClassMember, Expr, TsKeywordTypeKind as Keyword, TsType, TsTypeElement};

use super::{Declared, Kind, Meaning, ScopeId, SymbolId};
use crate::document::bytes;

pub enum Term {
    Unknown,
    Literal(Literal),
    /// Without `null` and `undefined`, which are the union of nothing.
    Union(Vec<Rc<Term>>),
    Intersection(Vec<Rc<Term>>),
    Object(Vec<Member>),
    Array(Rc<Term>),
    /// With what calling or constructing it gives.
    Function(Rc<Term>),
    /// An enum or a namespace as an object, and an enum as a type.
    Scope(ScopeId),
    Cases(ScopeId),
    Module(String),
    /// The reference at this offset.
    Name(usize),
    Symbol(SymbolId),
    Member(Rc<Term>, Atom, Meaning),
    Indexed(Rc<Term>, Rc<Term>),
    Element(Rc<Term>),
    Result(Rc<Term>),
    Keys(Rc<Term>),
}

#[derive(Clone)]
pub struct Literal {
    /// As source text, so that equal values have equal texts.
    pub value: String,
    /// The enum and its member.
    pub member: Option<(Atom, Atom)>,
}

pub struct Member {
    pub name: Atom,
    pub declared: Declared,
    pub term: Rc<Term>,
    pub is_private: bool,
}

/// Library types that are taken to be their argument, and those that hold its values.
const WRAPPERS: [&str; 5] = ["Awaited", "NonNullable", "Promise", "Readonly", "Required"];
const COLLECTIONS: [&str; 5] = ["Array", "Iterable", "ReadonlyArray", "ReadonlySet", "Set"];

pub fn unknown() -> Rc<Term> {
    Term::Unknown.into()
}

fn literal(value: impl ToString) -> Term {
    Term::Literal(Literal { value: value.to_string(), member: None })
}

pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// The parser's span for a name includes its annotation.
pub fn name_bytes(name: &ast::Ident) -> Range<usize> {
    let whole = bytes(name);
    whole.start..whole.end.min(whole.start + name.sym.len())
}

pub fn of_annotation(annotation: &Option<Box<ast::TsTypeAnn>>) -> Option<Rc<Term>> {
    annotation.as_ref().map(|it| of_type(&it.type_ann))
}

pub fn returning(annotation: &Option<Box<ast::TsTypeAnn>>) -> Rc<Term> {
    Term::Function(of_annotation(annotation).unwrap_or_else(unknown)).into()
}

pub fn of_type(ty: &TsType) -> Rc<Term> {
    use ast::TsUnionOrIntersectionType::{TsIntersectionType, TsUnionType};
    let all = |types: &[Box<TsType>]| types.iter().map(|it| of_type(it)).collect();
    Rc::new(match ty {
        TsType::TsKeywordType(keyword) => match keyword.kind {
            Keyword::TsBooleanKeyword => Term::Union(vec![literal(true).into(), literal(false).into()]),
            Keyword::TsNullKeyword | Keyword::TsUndefinedKeyword | Keyword::TsNeverKeyword => Term::Union(Vec::new()),
            _ => Term::Unknown,
        },
        TsType::TsLitType(it) => match &it.lit {
            ast::TsLit::Str(text) => literal(quoted(&text.value.to_string_lossy())),
            ast::TsLit::Number(number) => literal(number.value),
            ast::TsLit::Bool(truth) => literal(truth.value),
            _ => Term::Unknown,
        },
        TsType::TsUnionOrIntersectionType(TsUnionType(it)) => Term::Union(all(&it.types)),
        TsType::TsUnionOrIntersectionType(TsIntersectionType(it)) => Term::Intersection(all(&it.types)),
        TsType::TsParenthesizedType(it) => return of_type(&it.type_ann),
        TsType::TsTypeLit(it) => of_elements(&it.members),
        TsType::TsArrayType(it) => Term::Array(of_type(&it.elem_type)),
        TsType::TsFnOrConstructorType(ast::TsFnOrConstructorType::TsFnType(it)) => {
            Term::Function(of_type(&it.type_ann.type_ann))
        }
        TsType::TsTypeRef(it) => match (it.type_name.as_ident(), it.type_params.as_ref().map(|it| &it.params[..])) {
            (Some(name), Some([only])) if WRAPPERS.contains(&&*name.sym) => return of_type(only),
            (Some(name), Some([only])) if COLLECTIONS.contains(&&*name.sym) => Term::Array(of_type(only)),
            _ => of_entity(&it.type_name, Meaning::Type),
        },
        TsType::TsTypeQuery(ast::TsTypeQuery { expr_name: ast::TsTypeQueryExpr::TsEntityName(name), .. }) => {
            of_entity(name, Meaning::Value)
        }
        TsType::TsTypeOperator(it) if it.op == ast::TsTypeOperatorOp::KeyOf => Term::Keys(of_type(&it.type_ann)),
        TsType::TsTypeOperator(it) => return of_type(&it.type_ann),
        TsType::TsIndexedAccessType(it) => match it.index_type.as_ts_keyword_type() {
            Some(index) if index.kind == Keyword::TsNumberKeyword => Term::Element(of_type(&it.obj_type)),
            _ => Term::Indexed(of_type(&it.obj_type), of_type(&it.index_type)),
        },
        _ => Term::Unknown,
    })
}

fn of_entity(name: &ast::TsEntityName, meaning: Meaning) -> Term {
    match name {
        ast::TsEntityName::Ident(name) => Term::Name(bytes(name).start),
        ast::TsEntityName::TsQualifiedName(it) => {
            Term::Member(of_entity(&it.left, meaning).into(), it.right.sym.clone(), meaning)
        }
    }
}

pub fn of_elements(elements: &[TsTypeElement]) -> Term {
    let member = |element: &TsTypeElement| {
        let (key, kind, term) = match element {
            TsTypeElement::TsPropertySignature(it) if !it.computed => {
                (&it.key, Kind::Property, of_annotation(&it.type_ann)?)
            }
            TsTypeElement::TsGetterSignature(it) if !it.computed => {
                (&it.key, Kind::Property, of_annotation(&it.type_ann)?)
            }
            TsTypeElement::TsMethodSignature(it) if !it.computed => (&it.key, Kind::Method, returning(&it.type_ann)),
            _ => return None,
        };
        let name = key.as_ident().map(|it| it.sym.clone()).or_else(|| literal_text(key).map(Atom::from))?;
        Some(Member { name, declared: Declared::new(kind, bytes(key), bytes(element)), term, is_private: false })
    };
    Term::Object(elements.iter().filter_map(member).collect())
}

pub fn of_expr(expr: &Expr) -> Rc<Term> {
    of_value(expr, false)
}

/// Only under `as const` do the parts of an object or an array keep their literal types.
fn of_value(expr: &Expr, is_const: bool) -> Rc<Term> {
    Rc::new(match expr {
        Expr::Paren(ast::ParenExpr { expr, .. })
        | Expr::TsNonNull(ast::TsNonNullExpr { expr, .. })
        | Expr::TsSatisfies(ast::TsSatisfiesExpr { expr, .. })
        | Expr::Await(ast::AwaitExpr { arg: expr, .. }) => return of_value(expr, is_const),
        Expr::TsConstAssertion(it) => return of_value(&it.expr, true),
        Expr::TsAs(ast::TsAsExpr { type_ann, .. }) | Expr::TsTypeAssertion(ast::TsTypeAssertion { type_ann, .. }) => {
            return of_type(type_ann);
        }
        Expr::Ident(name) if name.sym == "undefined" => Term::Union(Vec::new()),
        Expr::Ident(_) | Expr::This(_) => Term::Name(bytes(expr).start),
        Expr::Lit(ast::Lit::Null(_)) => Term::Union(Vec::new()),
        Expr::Lit(ast::Lit::Bool(truth)) => literal(truth.value),
        Expr::Lit(ast::Lit::Num(number)) => literal(number.value),
        Expr::Unary(ast::UnaryExpr { op: ast::UnaryOp::Minus, arg, .. }) => {
            arg.as_lit().and_then(ast::Lit::as_num).map_or(Term::Unknown, |number| literal(-number.value))
        }
        Expr::Member(member) => of_member(member),
        Expr::OptChain(chain) => match &*chain.base {
            ast::OptChainBase::Member(member) => of_member(member),
            ast::OptChainBase::Call(call) => Term::Result(of_expr(&call.callee)),
        },
        Expr::Call(ast::CallExpr { callee: ast::Callee::Expr(callee), .. })
        | Expr::New(ast::NewExpr { callee, .. }) => Term::Result(of_expr(callee)),
        Expr::Fn(it) => return returning(&it.function.return_type),
        Expr::Arrow(it) => return returning(&it.return_type),
        Expr::Array(array) if is_const => {
            let element =
                |it: &ast::ExprOrSpread| if it.spread.is_some() { unknown() } else { of_value(&it.expr, true) };
            Term::Array(Term::Union(array.elems.iter().flatten().map(element).collect()).into())
        }
        Expr::Object(object) if object.props.iter().all(ast::PropOrSpread::is_prop) => {
            Term::Object(object.props.iter().filter_map(|it| of_property(it.as_prop()?, is_const)).collect())
        }
        _ => literal_text(expr).map_or(Term::Unknown, |text| literal(quoted(&text))),
    })
}

fn of_member(member: &ast::MemberExpr) -> Term {
    match property_name(&member.prop) {
        Some(name) => Term::Member(of_expr(&member.obj), name, Meaning::Value),
        None => Term::Element(of_expr(&member.obj)),
    }
}

pub fn property_name(property: &ast::MemberProp) -> Option<Atom> {
    match property {
        ast::MemberProp::Ident(name) => Some(name.sym.clone()),
        ast::MemberProp::PrivateName(name) => Some(format!("#{}", name.name).into()),
        ast::MemberProp::Computed(key) => literal_text(&key.expr).map(Atom::from),
    }
}

pub fn key_name(key: &ast::PropName) -> Option<Atom> {
    match key {
        ast::PropName::Ident(name) => Some(name.sym.clone()),
        ast::PropName::Str(text) => Some(text.value.to_atom_lossy().into_owned()),
        _ => None,
    }
}

/// Where the body of the function starts, if the expression is one.
pub fn body_start(expr: &Expr) -> Option<usize> {
    match expr {
        Expr::Fn(it) => it.function.body.as_ref().map(|body| bytes(body).start),
        Expr::Arrow(it) => Some(bytes(&*it.body).start),
        _ => None,
    }
}

pub fn of_property(property: &ast::Prop, is_const: bool) -> Option<Member> {
    let (name, declared, term) = match property {
        ast::Prop::Shorthand(name) => {
            let declared = Declared::new(Kind::Property, bytes(name), bytes(name));
            (name.sym.clone(), declared, Term::Name(bytes(name).start).into())
        }
        ast::Prop::KeyValue(it) => {
            let declared = Declared::new(Kind::Property, bytes(&it.key), bytes(property));
            let end = body_start(&it.value).or((!it.value.is_lit()).then_some(declared.name.end));
            (key_name(&it.key)?, declared.with_body(end), of_value(&it.value, is_const))
        }
        ast::Prop::Method(ast::MethodProp { key, function }) => {
            let declared = Declared::new(Kind::Method, bytes(key), bytes(key).start..bytes(function).end);
            (
                key_name(key)?,
                declared.with_body(function.body.as_ref().map(|it| bytes(it).start)),
                returning(&function.return_type),
            )
        }
        _ => return None,
    };
    Some(Member { name, declared, term, is_private: false })
}

/// The type of its instances, and of the class itself.
pub fn of_class(class: &ast::Class) -> (Rc<Term>, Rc<Term>) {
    let (mut own, mut statics) = (Vec::new(), Vec::new());
    for (member, is_static) in class.body.iter().filter_map(of_class_member) {
        if is_static { &mut statics } else { &mut own }.push(member);
    }
    let constructors = class.body.iter().filter_map(ClassMember::as_constructor);
    let written = constructors.flat_map(|it| &it.params).filter_map(ast::ParamOrTsParamProp::as_ts_param_prop);
    for (name, parameter) in parameter_properties(class).zip(written) {
        let annotated = parameter.param.as_ident().or_else(|| parameter.param.as_assign()?.left.as_ident());
        own.push(Member {
            name: name.sym.clone(),
            declared: Declared::new(Kind::Property, name_bytes(name), bytes(parameter)),
            term: annotated.and_then(|it| of_annotation(&it.type_ann)).unwrap_or_else(unknown),
            is_private: parameter.accessibility == Some(ast::Accessibility::Private),
        });
    }
    let inherited = class.super_class.iter().map(|parent| Rc::new(Term::Result(of_expr(parent))));
    let instance = Rc::new(Term::Intersection(std::iter::once(Term::Object(own).into()).chain(inherited).collect()));
    (instance.clone(), Term::Intersection(vec![Term::Object(statics).into(), Term::Function(instance).into()]).into())
}

fn of_class_member(member: &ClassMember) -> Option<(Member, bool)> {
    let declared = |kind, key| Declared::new(kind, key, bytes(member));
    let method = |key, kind, function: &ast::Function| {
        let term = match kind {
            ast::MethodKind::Method => returning(&function.return_type),
            _ => of_annotation(&function.return_type).unwrap_or_else(unknown),
        };
        (declared(Kind::Method, key).with_body(function.body.as_ref().map(|it| bytes(it).start)), term)
    };
    let field = |key: Range<usize>, annotation: &Option<Box<ast::TsTypeAnn>>, value: &Option<Box<Expr>>| {
        let end = annotation.as_ref().map(|it| bytes(it).end).or(value.as_deref().and_then(body_start));
        let term = of_annotation(annotation).or(value.as_deref().map(of_expr)).unwrap_or_else(unknown);
        (declared(Kind::Property, key.clone()).with_body(end.or(Some(key.end))), term)
    };
    let private = |key: &ast::PrivateName| Atom::from(format!("#{}", key.name));
    let (name, (declared, term), is_static, access) = match member {
        ClassMember::Constructor(it) => {
            let declared =
                declared(Kind::Constructor, bytes(&it.key)).with_body(it.body.as_ref().map(|it| bytes(it).start));
            ("constructor".into(), (declared, unknown()), false, it.accessibility)
        }
        ClassMember::Method(it) => {
            (key_name(&it.key)?, method(bytes(&it.key), it.kind, &it.function), it.is_static, it.accessibility)
        }
        ClassMember::PrivateMethod(it) => {
            (private(&it.key), method(bytes(&it.key), it.kind, &it.function), it.is_static, None)
        }
        ClassMember::ClassProp(it) => {
            (key_name(&it.key)?, field(bytes(&it.key), &it.type_ann, &it.value), it.is_static, it.accessibility)
        }
        ClassMember::PrivateProp(it) => {
            (private(&it.key), field(bytes(&it.key), &it.type_ann, &it.value), it.is_static, None)
        }
        _ => return None,
    };
    let is_private = name.starts_with('#') || access == Some(ast::Accessibility::Private);
    Some((Member { name, declared, term, is_private }, is_static))
}

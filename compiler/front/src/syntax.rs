//! Views of the parser's tree without its types, in which things that mean the same look the same.

use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Expr, Ident, ModuleDecl, ModuleItem, Pat, Stmt};

/// The identity of a node of the tree: the address of its span, which no other node shares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(usize);

impl Node {
    pub fn of(span: &Span) -> Self {
        Self(std::ptr::from_ref(span).addr())
    }
}

/// The expression within any parentheses and type syntax.
pub fn peel(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Paren(ast::ParenExpr { expr, .. })
            | Expr::TsAs(ast::TsAsExpr { expr, .. })
            | Expr::TsConstAssertion(ast::TsConstAssertion { expr, .. })
            | Expr::TsInstantiation(ast::TsInstantiation { expr, .. })
            | Expr::TsNonNull(ast::TsNonNullExpr { expr, .. })
            | Expr::TsSatisfies(ast::TsSatisfiesExpr { expr, .. })
            | Expr::TsTypeAssertion(ast::TsTypeAssertion { expr, .. }) => expr,
            _ => return expr,
        };
    }
}

/// The two names of `object.property`.
pub fn qualified_name(expr: &Expr) -> Option<(&Ident, &str)> {
    let member = peel(expr).as_member()?;
    Some((peel(&member.obj).as_ident()?, &member.prop.as_ident()?.sym))
}

/// The value of a string literal, or of a template without substitutions.
pub fn literal_text(expr: &Expr) -> Option<String> {
    let text = match peel(expr) {
        Expr::Tpl(template) if template.exprs.is_empty() => template.quasis.first()?.cooked.as_ref()?,
        other => &other.as_lit()?.as_str()?.value,
    };
    Some(text.to_string_lossy().into_owned())
}

/// A member of a list of statements.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Statement(&'a Stmt),
    Declaration { decl: &'a Decl, is_exported: bool },
}

impl<'a> Item<'a> {
    pub fn of(stmt: &'a Stmt) -> Self {
        let mut unlabelled = stmt;
        while let Stmt::Labeled(labelled) = unlabelled {
            unlabelled = &labelled.body;
        }
        unlabelled.as_decl().map_or(Self::Statement(stmt), |decl| Self::Declaration { decl, is_exported: false })
    }

    pub fn list(stmts: &'a [Stmt]) -> Vec<Self> {
        stmts.iter().map(Self::of).filter(Self::has_meaning).collect()
    }

    pub fn module_list(items: &'a [ModuleItem]) -> Vec<Self> {
        let view = |item: &'a ModuleItem| match item {
            ModuleItem::Stmt(stmt) => Some(Self::of(stmt)),
            ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(export)) => {
                Some(Self::Declaration { decl: &export.decl, is_exported: true })
            }
            ModuleItem::ModuleDecl(_) => None,
        };
        items.iter().filter_map(view).filter(Self::has_meaning).collect()
    }

    pub fn as_function(self) -> Option<&'a ast::FnDecl> {
        if let Self::Declaration { decl, .. } = self { decl.as_fn_decl() } else { None }
    }

    fn has_meaning(&self) -> bool {
        !matches!(self, Self::Declaration { decl, .. } if is_only_a_type(decl))
    }
}

pub fn is_only_a_type(decl: &Decl) -> bool {
    match decl {
        Decl::Class(class) => class.declare,
        Decl::Fn(function) => function.function.body.is_none(),
        Decl::Var(variables) => variables.declare,
        Decl::Using(_) => false,
        Decl::TsInterface(_) | Decl::TsTypeAlias(_) => true,
        Decl::TsEnum(enumeration) => enumeration.declare,
        Decl::TsModule(namespace) => Namespace::of(namespace).is_none_or(|namespace| namespace.items.is_empty()),
    }
}

/// The names that a declaration binds.
pub fn declared_names(decl: &Decl) -> Vec<&Ident> {
    match decl {
        Decl::Class(ast::ClassDecl { ident, .. }) | Decl::Fn(ast::FnDecl { ident, .. }) => vec![ident],
        Decl::Var(variables) => variables.decls.iter().flat_map(|it| Element::of(&it.name).target.names()).collect(),
        Decl::TsEnum(enumeration) => vec![&enumeration.id],
        Decl::TsModule(namespace) => namespace.id.as_ident().into_iter().collect(),
        Decl::Using(_) | Decl::TsInterface(_) | Decl::TsTypeAlias(_) => Vec::new(),
    }
}

pub fn has_directive(items: &[Item], directive: &str) -> bool {
    let text = |item: &Item<'_>| match item {
        Item::Statement(Stmt::Expr(statement)) => statement.expr.as_lit()?.as_str()?.raw.clone(),
        _ => None,
    };
    items.iter().map_while(text).any(|raw| raw[1..raw.len() - 1] == *directive)
}

/// `namespace A.B { … }`.
pub struct Namespace<'a> {
    pub path: Vec<&'a Ident>,
    pub block: &'a ast::TsModuleBlock,
    pub items: Vec<Item<'a>>,
}

impl<'a> Namespace<'a> {
    pub fn of(decl: &'a ast::TsModuleDecl) -> Option<Self> {
        let mut path = vec![decl.id.as_ident().filter(|_| !decl.declare)?];
        let mut body = decl.body.as_ref()?;
        loop {
            match body {
                ast::TsNamespaceBody::TsNamespaceDecl(inner) => {
                    path.push(&inner.id);
                    body = &inner.body;
                }
                ast::TsNamespaceBody::TsModuleBlock(block) => {
                    return Some(Self { path, block, items: Item::module_list(&block.body) });
                }
            }
        }
    }
}

/// What is assigned to or declared.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Name(&'a Ident),
    Member(&'a ast::MemberExpr),
    Super(&'a ast::SuperPropExpr),
    Array(&'a ast::ArrayPat),
    Object(&'a ast::ObjectPat),
    Invalid(Span),
}

impl<'a> Target<'a> {
    pub fn of_expr(expr: &'a Expr) -> Self {
        match peel(expr) {
            Expr::Ident(ident) => Self::Name(ident),
            Expr::Member(member) => Self::Member(member),
            Expr::SuperProp(property) => Self::Super(property),
            other => Self::Invalid(other.span()),
        }
    }

    pub fn of_assignment(target: &'a ast::AssignTarget) -> Self {
        use ast::AssignTarget::{Pat, Simple};
        use ast::SimpleAssignTarget as Kind;
        match target {
            Simple(Kind::Ident(name)) => Self::Name(&name.id),
            Simple(Kind::Member(member)) => Self::Member(member),
            Simple(Kind::SuperProp(property)) => Self::Super(property),
            Simple(
                Kind::Paren(ast::ParenExpr { expr, .. })
                | Kind::TsAs(ast::TsAsExpr { expr, .. })
                | Kind::TsNonNull(ast::TsNonNullExpr { expr, .. })
                | Kind::TsSatisfies(ast::TsSatisfiesExpr { expr, .. })
                | Kind::TsTypeAssertion(ast::TsTypeAssertion { expr, .. }),
            ) => Self::of_expr(expr),
            Pat(ast::AssignTargetPat::Array(pattern)) => Self::Array(pattern),
            Pat(ast::AssignTargetPat::Object(pattern)) => Self::Object(pattern),
            _ => Self::Invalid(target.span()),
        }
    }

    pub fn as_name(self) -> Option<&'a Ident> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub fn names(self) -> Vec<&'a Ident> {
        match self {
            Self::Name(name) => vec![name],
            Self::Array(array) => array.elems.iter().flatten().flat_map(|it| Element::of(it).target.names()).collect(),
            Self::Object(object) => {
                object.props.iter().flat_map(|it| Element::of_property(it).target.names()).collect()
            }
            Self::Member(_) | Self::Super(_) | Self::Invalid(_) => Vec::new(),
        }
    }
}

/// A parameter, or a part of a pattern.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub target: Target<'a>,
    pub default: Option<&'a Expr>,
    pub is_rest: bool,
}

impl<'a> Element<'a> {
    pub fn of(pattern: &'a Pat) -> Self {
        Self::plain(match pattern {
            Pat::Ident(name) => Target::Name(&name.id),
            Pat::Array(array) => Target::Array(array),
            Pat::Object(object) => Target::Object(object),
            Pat::Expr(expr) => Target::of_expr(expr),
            Pat::Invalid(invalid) => Target::Invalid(invalid.span),
            Pat::Assign(assign) => return Self::with_default(assign),
            Pat::Rest(rest) => return Self { is_rest: true, ..Self::of(&rest.arg) },
        })
    }

    pub fn of_property(property: &'a ast::ObjectPatProp) -> Self {
        match property {
            ast::ObjectPatProp::KeyValue(pair) => Self::of(&pair.value),
            ast::ObjectPatProp::Assign(short) => {
                Self { default: short.value.as_deref(), ..Self::plain(Target::Name(&short.key.id)) }
            }
            ast::ObjectPatProp::Rest(rest) => Self { is_rest: true, ..Self::of(&rest.arg) },
        }
    }

    fn of_constructor_parameter(parameter: &'a ast::ParamOrTsParamProp) -> Self {
        match parameter {
            ast::ParamOrTsParamProp::Param(parameter) => Self::of(&parameter.pat),
            ast::ParamOrTsParamProp::TsParamProp(property) => match &property.param {
                ast::TsParamPropParam::Ident(name) => Self::plain(Target::Name(&name.id)),
                ast::TsParamPropParam::Assign(assign) => Self::with_default(assign),
            },
        }
    }

    fn plain(target: Target<'a>) -> Self {
        Self { target, default: None, is_rest: false }
    }

    fn with_default(assign: &'a ast::AssignPat) -> Self {
        Self { default: Some(&assign.right), ..Self::of(&assign.left) }
    }

    /// Whether binding it runs no code.
    pub fn is_inert(&self) -> bool {
        self.default.is_none() && self.target.as_name().is_some()
    }
}

#[derive(Clone, Copy)]
pub enum FunctionKind<'a> {
    /// Written with the `function` keyword. The name is that of a function expression.
    Plain(Option<&'a Ident>),
    Arrow,
    Method,
    Constructor(&'a ast::Class),
    /// Defines the instance fields of a class whose constructor cannot do so itself.
    Initializer(&'a ast::Class),
}

pub enum Body<'a> {
    Items(Vec<Item<'a>>),
    Expression(&'a Expr),
}

pub struct Function<'a> {
    pub span: &'a Span,
    pub kind: FunctionKind<'a>,
    pub params: Vec<Element<'a>>,
    pub body: Body<'a>,
    pub is_async: bool,
    pub is_generator: bool,
}

impl<'a> Function<'a> {
    pub fn new(function: &'a ast::Function, kind: FunctionKind<'a>) -> Self {
        Self {
            span: &function.span,
            kind,
            params: function.params.iter().map(|param| Element::of(&param.pat)).collect(),
            body: Body::Items(function.body.as_ref().map_or_else(Vec::new, |body| Item::list(&body.stmts))),
            is_async: function.is_async,
            is_generator: function.is_generator,
        }
    }

    pub fn declared(decl: &'a ast::FnDecl) -> Self {
        Self::new(&decl.function, FunctionKind::Plain(None))
    }

    pub fn of_expr(expr: &'a Expr) -> Option<Self> {
        match peel(expr) {
            Expr::Fn(expr) => Some(Self::new(&expr.function, FunctionKind::Plain(expr.ident.as_ref()))),
            Expr::Arrow(arrow) => Some(Self {
                span: &arrow.span,
                kind: FunctionKind::Arrow,
                params: arrow.params.iter().map(Element::of).collect(),
                body: match &*arrow.body {
                    ast::ArrowFunctionBody::FunctionBody(body) => Body::Items(Item::list(&body.stmts)),
                    ast::ArrowFunctionBody::Expr(expr) => Body::Expression(expr),
                },
                is_async: arrow.is_async,
                is_generator: false,
            }),
            _ => None,
        }
    }

    pub fn constructor(class: &'a ast::Class) -> Self {
        let mut function = Self::implicit(class, FunctionKind::Constructor(class));
        if let Some((constructor, body)) = written_constructor(class) {
            function.params = constructor.params.iter().map(Element::of_constructor_parameter).collect();
            function.body = Body::Items(Item::list(&body.stmts));
        }
        function
    }

    pub fn initializer(class: &'a ast::Class) -> Self {
        Self::implicit(class, FunctionKind::Initializer(class))
    }

    fn implicit(class: &'a ast::Class, kind: FunctionKind<'a>) -> Self {
        let body = Body::Items(Vec::new());
        Self { span: &class.span, kind, params: Vec::new(), body, is_async: false, is_generator: false }
    }

    pub fn is_coroutine(&self) -> bool {
        self.is_async || self.is_generator
    }

    pub fn has_simple_parameters(&self) -> bool {
        self.params.iter().all(|param| param.is_inert() && !param.is_rest)
    }

    pub fn has_directive(&self, directive: &str) -> bool {
        matches!(&self.body, Body::Items(items) if has_directive(items, directive))
    }
}

pub fn written_constructor(class: &ast::Class) -> Option<(&ast::Constructor, &ast::FunctionBody)> {
    class.body.iter().filter_map(|member| member.as_constructor()).find_map(|it| Some((it, it.body.as_ref()?)))
}

/// The names of `constructor(private x)`.
pub fn parameter_properties(class: &ast::Class) -> impl Iterator<Item = &Ident> {
    let params = written_constructor(class).into_iter().flat_map(|(constructor, _)| &constructor.params);
    let properties = params.filter(|param| param.is_ts_param_prop());
    properties.filter_map(|param| Element::of_constructor_parameter(param).target.as_name())
}

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Public(&'a ast::PropName),
    Private(&'a ast::PrivateName),
}

/// A member of a class, other than its constructor.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    Method { key: Key<'a>, is_static: bool, kind: ast::MethodKind, function: &'a ast::Function },
    Field { key: Key<'a>, is_static: bool, value: Option<&'a Expr> },
    StaticBlock(&'a ast::BlockStmt),
}

impl<'a> Member<'a> {
    pub fn all(class: &'a ast::Class) -> impl Iterator<Item = Self> {
        let method = |key, is_static, kind, function: &'a ast::Function| {
            function.body.is_some().then_some(Self::Method { key, is_static, kind, function })
        };
        let field =
            |key, is_static, value: &'a Option<Box<Expr>>| Self::Field { key, is_static, value: value.as_deref() };
        class.body.iter().filter_map(move |member| match member {
            ast::ClassMember::Method(it) => method(Key::Public(&it.key), it.is_static, it.kind, &it.function),
            ast::ClassMember::PrivateMethod(it) => method(Key::Private(&it.key), it.is_static, it.kind, &it.function),
            ast::ClassMember::ClassProp(it) if it.declare || it.is_abstract => None,
            ast::ClassMember::ClassProp(it) => Some(field(Key::Public(&it.key), it.is_static, &it.value)),
            ast::ClassMember::PrivateProp(it) => Some(field(Key::Private(&it.key), it.is_static, &it.value)),
            ast::ClassMember::StaticBlock(it) => Some(Self::StaticBlock(&it.body)),
            _ => None,
        })
    }

    pub fn key(self) -> Option<Key<'a>> {
        match self {
            Self::Method { key, .. } | Self::Field { key, .. } => Some(key),
            Self::StaticBlock(_) => None,
        }
    }
}

/// The parts of a method, getter or setter of an object literal.
pub fn literal_method(property: &ast::Prop) -> Option<(&ast::PropName, ast::MethodKind, &ast::Function)> {
    match property {
        ast::Prop::Method(it) => Some((&it.key, ast::MethodKind::Method, &it.function)),
        ast::Prop::Getter(it) => Some((&it.key, ast::MethodKind::Getter, &it.function)),
        ast::Prop::Setter(it) => Some((&it.key, ast::MethodKind::Setter, &it.function)),
        _ => None,
    }
}

/// The value of `__proto__: value` in an object literal.
pub fn literal_prototype(property: &ast::Prop) -> Option<&Expr> {
    property.as_key_value().filter(|pair| is_named(&pair.key, "__proto__")).map(|pair| &*pair.value)
}

/// Whether a key is written out as this name.
pub fn is_named(key: &ast::PropName, name: &str) -> bool {
    match key {
        ast::PropName::Ident(written) => written.sym == name,
        ast::PropName::Str(written) => written.value.as_str() == Some(name),
        _ => false,
    }
}

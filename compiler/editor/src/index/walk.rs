//! Finds the scopes of a file, and every use of a name.

use std::ops::Range;
use std::rc::Rc;

use medlar_front::Tree;
use medlar_front::syntax::{Element, Target, literal_text, peel, qualified_name};
use swc_atoms::Atom;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Ident, Stmt};
use swc_ecma_visit::{Visit, VisitWith};

use super::terms::{self, Term, name_bytes, unknown};
use super::{Declared, Index, Kind, MODULE_SCOPE, Meaning, Reference, Scope, ScopeId, Usage};
use crate::document::bytes;

const GLOBAL_OBJECTS: [&str; 2] = ["global", "globalThis"];
/// Methods of arrays that pass each element first to their callback.
const ITERATORS: [&str; 9] = ["every", "filter", "find", "findIndex", "findLast", "flatMap", "forEach", "map", "some"];

pub(super) struct Indexer<'a> {
    pub tree: &'a Tree,
    pub index: Index,
    pub scope: ScopeId,
    /// Within `declare`, where nothing runs.
    pub is_ambient: bool,
    /// Where the declaration that is being exported goes.
    pub exporting_to: Option<ScopeId>,
    /// The statement that is being walked, if it is in a list from which it could be taken.
    pub statement: Option<Range<usize>>,
    /// What the next function has for `this`, and for a first parameter without an annotation.
    this: Option<Rc<Term>>,
    element: Option<Rc<Term>>,
}

impl<'a> Indexer<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let index = Index { scopes: vec![Scope { holds_vars: true, ..Scope::default() }], ..Index::default() };
        let (exporting_to, statement, this, element) = Default::default();
        Self { tree, index, scope: MODULE_SCOPE, is_ambient: false, exporting_to, statement, this, element }
    }

    pub fn new_scope(&mut self, holds_vars: bool) -> ScopeId {
        self.index.scopes.push(Scope { parent: Some(self.scope), holds_vars, ..Scope::default() });
        self.index.scopes.len() - 1
    }

    pub fn within(&mut self, scope: ScopeId, walk: impl FnOnce(&mut Self)) {
        let outer = (std::mem::replace(&mut self.scope, scope), self.exporting_to.take(), self.statement.take());
        walk(self);
        (self.scope, self.exporting_to, self.statement) = outer;
    }

    pub fn scoped(&mut self, holds_vars: bool, walk: impl FnOnce(&mut Self)) {
        let scope = self.new_scope(holds_vars);
        self.within(scope, walk);
    }

    pub fn refer(&mut self, name: &Ident, meaning: Meaning, usage: Usage) {
        self.refer_at(name.sym.clone(), name_bytes(name), meaning, usage);
    }

    fn refer_at(&mut self, name: Atom, span: Range<usize>, meaning: Meaning, usage: Usage) {
        let usage = if self.is_ambient { Usage::Mention } else { usage };
        self.index.references.push(Reference { name, span, scope: self.scope, meaning, usage, symbol: None });
    }

    fn assign(&mut self, target: Target, usage: Usage) {
        let mut element = |element: Element| {
            self.assign(element.target, usage);
            element.default.into_iter().for_each(|default| default.visit_with(self));
        };
        match target {
            Target::Array(array) => array.elems.iter().flatten().for_each(|it| element(Element::of(it))),
            Target::Object(object) => {
                object.props.iter().for_each(|it| element(Element::of_property(it)));
                object.props.iter().filter_map(|it| it.as_key_value()).for_each(|it| it.key.visit_with(self));
            }
            Target::Name(name) => self.refer(name, Meaning::Value, usage),
            Target::Member(member) => {
                if peel(&member.obj).as_ident().is_some_and(|it| GLOBAL_OBJECTS.contains(&&*it.sym)) {
                    self.index.own_globals.extend(terms::property_name(&member.prop));
                }
                member.visit_with(self);
            }
            Target::Super(property) => property.visit_with(self),
            Target::Invalid(_) => {}
        }
    }

    fn declare_this(&mut self, term: Option<Rc<Term>>) {
        let declared = Declared::new(Kind::Parameter, 0..0, 0..0);
        self.declare(&"this".into(), declared, Some(term.unwrap_or_else(unknown)), None);
    }

    fn for_each(&mut self, head: &ast::ForHead, source: &Expr, body: &Stmt, element: Rc<Term>) {
        self.scoped(false, |this| {
            match head {
                ast::ForHead::VarDecl(variables) => this.variables(variables, Some(&element)),
                ast::ForHead::UsingDecl(using) => this.using(using),
                ast::ForHead::Pat(pattern) => this.assign(Element::of(pattern).target, Usage::Write),
            }
            source.visit_with(this);
            body.visit_with(this);
        });
    }

    fn entity(&mut self, mut name: &ast::TsEntityName, meaning: Meaning) {
        while let ast::TsEntityName::TsQualifiedName(qualified) = name {
            name = &qualified.left;
        }
        name.as_ident().into_iter().for_each(|name| self.refer(name, meaning, Usage::Mention));
    }
}

impl Visit for Indexer<'_> {
    fn visit_module_items(&mut self, items: &[ast::ModuleItem]) {
        for item in items {
            self.statement = Some(bytes(item));
            item.visit_with(self);
        }
    }

    fn visit_stmts(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            self.statement = Some(bytes(stmt));
            stmt.visit_with(self);
        }
    }

    fn visit_module_decl(&mut self, decl: &ast::ModuleDecl) {
        self.module_declaration(decl);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        self.statement.take_if(|statement| *statement != bytes(stmt));
        self.index.has_dynamic_scope |= stmt.is_with();
        match stmt {
            Stmt::Decl(decl) => self.declaration(decl),
            Stmt::ForIn(it) => self.for_each(&it.left, &it.right, &it.body, unknown()),
            Stmt::ForOf(it) => {
                self.for_each(&it.left, &it.right, &it.body, Term::Element(terms::of_expr(&it.right)).into())
            }
            Stmt::For(_) => self.scoped(false, |this| stmt.visit_children_with(this)),
            Stmt::Switch(it) => {
                it.discriminant.visit_with(self);
                self.scoped(false, |this| it.cases.visit_with(this));
            }
            _ => stmt.visit_children_with(self),
        }
    }

    fn visit_block_stmt(&mut self, block: &ast::BlockStmt) {
        self.scoped(false, |this| block.stmts.visit_with(this));
    }

    fn visit_static_block(&mut self, block: &ast::StaticBlock) {
        self.scoped(true, |this| block.body.stmts.visit_with(this));
    }

    fn visit_var_decl(&mut self, variables: &ast::VarDecl) {
        self.variables(variables, None);
    }

    fn visit_catch_clause(&mut self, clause: &ast::CatchClause) {
        self.scoped(false, |this| {
            clause.param.iter().for_each(|it| this.parameter(it, unknown()));
            clause.body.visit_with(this);
        });
    }

    fn visit_function(&mut self, function: &ast::Function) {
        let this_type = self.this.take();
        self.scoped(true, |this| {
            this.declare_this(this_type);
            function.visit_children_with(this);
        });
    }

    fn visit_param(&mut self, param: &ast::Param) {
        self.parameter(&param.pat, unknown());
    }

    fn visit_ts_param_prop(&mut self, property: &ast::TsParamProp) {
        match &property.param {
            ast::TsParamPropParam::Ident(name) => self.parameter(&name.clone().into(), unknown()),
            ast::TsParamPropParam::Assign(it) => {
                self.parameter(&it.left, unknown());
                it.right.visit_with(self);
            }
        }
    }

    fn visit_arrow_expr(&mut self, arrow: &ast::ArrowExpr) {
        let mut element = self.element.take();
        self.scoped(true, |this| {
            arrow.type_params.visit_with(this);
            arrow.params.iter().for_each(|it| this.parameter(it, element.take().unwrap_or_else(unknown)));
            arrow.return_type.visit_with(this);
            arrow.body.visit_with(this);
        });
    }

    fn visit_class(&mut self, class: &ast::Class) {
        let (instance, itself) = terms::of_class(class);
        self.scoped(false, |this| {
            class.type_params.visit_with(this);
            class.super_class.visit_with(this);
            class.super_type_params.visit_with(this);
            class.implements.visit_with(this);
            class.decorators.visit_with(this);
            for member in &class.body {
                use ast::ClassMember::{ClassProp, Method, PrivateMethod, PrivateProp};
                let is_static = match member {
                    Method(ast::ClassMethod { is_static, .. })
                    | PrivateMethod(ast::PrivateMethod { is_static, .. })
                    | ClassProp(ast::ClassProp { is_static, .. })
                    | PrivateProp(ast::PrivateProp { is_static, .. }) => *is_static,
                    _ => member.is_static_block(),
                };
                let receiver = if is_static { &itself } else { &instance };
                this.this = matches!(member, Method(_) | PrivateMethod(_)).then(|| receiver.clone());
                this.scoped(true, |this| {
                    this.declare_this(Some(receiver.clone()));
                    member.visit_children_with(this);
                });
            }
        });
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Ident(name) => {
                self.index.has_dynamic_scope |= name.sym == "eval";
                self.refer(name, Meaning::Value, Usage::Read);
            }
            Expr::This(_) => self.refer_at("this".into(), bytes(expr), Meaning::Value, Usage::Mention),
            Expr::Unary(ast::UnaryExpr { op: ast::UnaryOp::TypeOf, arg, .. }) if arg.is_ident() => {
                arg.as_ident().into_iter().for_each(|name| self.refer(name, Meaning::Value, Usage::Probe));
            }
            Expr::Update(update) => self.assign(Target::of_expr(&update.arg), Usage::Update),
            Expr::Assign(assign) => {
                let usage = if assign.op == ast::AssignOp::Assign { Usage::Write } else { Usage::Update };
                self.assign(Target::of_assignment(&assign.left), usage);
                self.commonjs_export(assign);
                assign.right.visit_with(self);
            }
            Expr::Fn(ast::FnExpr { ident: Some(name), function }) => self.scoped(false, |this| {
                let id = this.function_name(name, function);
                this.index.symbols[id].is_needed = true;
                function.visit_with(this);
            }),
            Expr::Class(ast::ClassExpr { ident: Some(name), class }) => self.scoped(false, |this| {
                let id = this.class_name(name, class);
                this.index.symbols[id].is_needed = true;
                class.visit_with(this);
            }),
            _ => expr.visit_children_with(self),
        }
    }

    fn visit_call_expr(&mut self, call: &ast::CallExpr) {
        call.callee.visit_with(self);
        call.type_args.visit_with(self);
        let (callee, first) = (call.callee.as_expr(), call.args.first().map(|it| &*it.expr));
        if callee.is_none_or(|it| it.is_ident_ref_to("require")) && !call.callee.is_super_() {
            self.index.specifiers.extend(first.and_then(|it| Some((literal_text(it)?, bytes(it)))));
        }
        if callee.and_then(|it| qualified_name(it)).is_some_and(|(_, name)| name == "defineProperty")
            && first.and_then(|it| peel(it).as_ident()).is_some_and(|it| GLOBAL_OBJECTS.contains(&&*it.sym))
        {
            self.index.own_globals.extend(call.args.get(1).and_then(|it| literal_text(&it.expr)).map(Atom::from));
        }
        let method = callee.and_then(|it| it.as_member()).filter(|_| first.is_some_and(Expr::is_arrow));
        let method = method.filter(|it| it.prop.as_ident().is_some_and(|name| ITERATORS.contains(&&*name.sym)));
        self.element = method.map(|it| Term::Element(terms::of_expr(&it.obj)).into());
        call.args.visit_with(self);
    }

    fn visit_prop(&mut self, property: &ast::Prop) {
        match property {
            ast::Prop::Shorthand(name) => self.refer(name, Meaning::Value, Usage::Shorthand),
            _ => property.visit_children_with(self),
        }
    }

    fn visit_ts_type(&mut self, ty: &ast::TsType) {
        let was_ambient = std::mem::replace(&mut self.is_ambient, true);
        match ty {
            ast::TsType::TsTypeRef(it) => self.entity(&it.type_name, Meaning::Type),
            ast::TsType::TsTypeQuery(it) => {
                it.expr_name.as_ts_entity_name().into_iter().for_each(|name| self.entity(name, Meaning::Value));
            }
            _ => {}
        }
        use ast::TsType::{TsConditionalType, TsFnOrConstructorType, TsMappedType};
        if matches!(ty, TsFnOrConstructorType(_) | TsMappedType(_) | TsConditionalType(_)) {
            self.scoped(false, |this| ty.visit_children_with(this));
        } else {
            ty.visit_children_with(self);
        }
        self.is_ambient = was_ambient;
    }

    fn visit_ts_type_element(&mut self, element: &ast::TsTypeElement) {
        let first = self.index.references.len();
        self.scoped(false, |this| element.visit_children_with(this));
        // The parser gives a key as an expression, which is then no use of a name.
        if let ast::TsTypeElement::TsPropertySignature(ast::TsPropertySignature { key, computed: false, .. })
        | ast::TsTypeElement::TsMethodSignature(ast::TsMethodSignature { key, computed: false, .. })
        | ast::TsTypeElement::TsGetterSignature(ast::TsGetterSignature { key, computed: false, .. })
        | ast::TsTypeElement::TsSetterSignature(ast::TsSetterSignature { key, computed: false, .. }) = element
            && key.is_ident()
        {
            self.index.references.swap_remove(first);
        }
    }

    fn visit_ts_type_param(&mut self, param: &ast::TsTypeParam) {
        let declared = Declared::new(Kind::Parameter, name_bytes(&param.name), bytes(param));
        self.declare(&param.name.sym, declared, None, Some(unknown()));
        param.visit_children_with(self);
    }

    fn visit_ts_expr_with_type_args(&mut self, parent: &ast::TsExprWithTypeArgs) {
        let heads = std::iter::successors(Some(&*parent.expr), |it| Some(&*it.as_member()?.obj));
        heads.filter_map(Expr::as_ident).for_each(|name| self.refer(name, Meaning::Type, Usage::Mention));
        parent.type_args.visit_with(self);
    }
}

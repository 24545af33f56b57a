//! Declarations: the symbols that they make, and how each could be taken out.

use std::ops::Range;
use std::rc::Rc;

use medlar_front::syntax::peel;
use swc_atoms::Atom;
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Expr, Ident, ObjectPatProp, Pat};
use swc_ecma_visit::VisitWith;

use super::terms::{self, Literal, Term, name_bytes, of_annotation, unknown};
use super::walk::Indexer;
use super::{Declared, Kind, MODULE_SCOPE, Meaning, Removal, ScopeId, Symbol, SymbolId};
use crate::document::bytes;

/// A value up to this long is part of its variable's signature.
const SHORT_VALUE: usize = 60;

/// What takes one item out of a list with commas.
pub(super) fn removal_from(items: &[impl Spanned], index: usize) -> Range<usize> {
    let own = bytes(&items[index]);
    match (index.checked_sub(1), items.get(index + 1)) {
        (_, Some(next)) => own.start..bytes(next).start,
        (Some(previous), None) => bytes(&items[previous]).end..own.end,
        (None, None) => own,
    }
}

/// Whether evaluating it does nothing but give a value.
fn is_inert(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Lit(_) | Expr::Ident(_) | Expr::This(_) | Expr::Fn(_) | Expr::Arrow(_) => true,
        Expr::Tpl(template) => template.exprs.is_empty(),
        Expr::Unary(unary) => unary.arg.is_lit(),
        Expr::Class(it) => is_inert_class(&it.class),
        Expr::Array(array) => array.elems.iter().flatten().all(|it| it.spread.is_none() && is_inert(&it.expr)),
        Expr::Object(object) => object.props.iter().all(|it| match it.as_prop().map(|it| &**it) {
            Some(ast::Prop::KeyValue(pair)) => !pair.key.is_computed() && is_inert(&pair.value),
            Some(ast::Prop::Method(method)) => !method.key.is_computed(),
            other => other.is_some_and(ast::Prop::is_shorthand),
        }),
        _ => false,
    }
}

fn is_inert_class(class: &ast::Class) -> bool {
    class.super_class.as_deref().is_none_or(is_inert)
        && class.body.iter().all(|member| match member {
            ast::ClassMember::Method(it) => !it.key.is_computed(),
            ast::ClassMember::ClassProp(it) => {
                !it.key.is_computed() && (!it.is_static || it.value.as_deref().is_none_or(is_inert))
            }
            ast::ClassMember::PrivateProp(it) => !it.is_static || it.value.as_deref().is_none_or(is_inert),
            _ => !member.is_static_block(),
        })
}

impl Indexer<'_> {
    pub(super) fn declare(
        &mut self,
        name: &Atom,
        declared: Declared,
        value: Option<Rc<Term>>,
        ty: Option<Rc<Term>>,
    ) -> SymbolId {
        // A script's functions can be seen outside their blocks.
        let hoists = declared.kind == Kind::Var
            || declared.kind == Kind::Function && self.tree.is_commonjs && self.statement.is_some();
        let mut scope = self.exporting_to.unwrap_or(self.scope);
        while hoists && !self.index.scopes[scope].holds_vars {
            scope = self.index.scopes[scope].parent.unwrap_or(MODULE_SCOPE);
        }
        let symbols = &mut self.index.symbols;
        let id = *self.index.scopes[scope].names.entry(name.clone()).or_insert_with(|| {
            let name = name.clone();
            symbols.push(Symbol {
                name,
                declarations: Vec::new(),
                value: None,
                ty: None,
                members: None,
                is_needed: false,
            });
            symbols.len() - 1
        });
        let symbol = &mut symbols[id];
        symbol.is_needed |= self.is_ambient || self.exporting_to.is_some() || declared.kind == Kind::Parameter;
        for (known, added) in [(&mut symbol.value, value), (&mut symbol.ty, ty)] {
            *known = match (known.take(), added) {
                // Which overload a call means is not known.
                (Some(_), Some(_)) if declared.kind == Kind::Function => Some(unknown()),
                (Some(known), Some(added)) if matches!(declared.kind, Kind::Interface | Kind::Namespace) => {
                    Some(Term::Intersection(vec![known, added]).into())
                }
                (known, added) => known.or(added),
            };
        }
        symbol.declarations.push(declared);
        if self.exporting_to == Some(MODULE_SCOPE) && symbol.declarations.len() == 1 {
            self.export_symbol(name.clone(), id);
        }
        id
    }

    fn statement_removal(&self, is_inert: bool) -> Removal {
        self.statement.clone().filter(|_| is_inert).map_or(Removal::Never { is_shorthand: false }, Removal::Statement)
    }

    /// For a declaration that is a whole statement, with its body from the first brace after `header_end`.
    fn braced(&self, kind: Kind, name: &Ident, extent: Range<usize>, header_end: usize, is_inert: bool) -> Declared {
        let brace = self.tree.text.get(header_end..extent.end).and_then(|rest| rest.find('{'));
        let declared = Declared::new(kind, name_bytes(name), extent).with_body(brace.map(|it| header_end + it));
        Declared { removal: self.statement_removal(is_inert), ..declared }
    }

    pub(super) fn declaration(&mut self, decl: &Decl) {
        let was_ambient = self.is_ambient;
        self.is_ambient |= match decl {
            Decl::Class(ast::ClassDecl { declare, .. }) | Decl::Fn(ast::FnDecl { declare, .. }) => *declare,
            Decl::Var(it) => it.declare,
            Decl::TsEnum(it) => it.declare,
            Decl::TsModule(it) => it.declare,
            _ => false,
        };
        match decl {
            Decl::Var(variables) => self.variables(variables, None),
            Decl::Using(using) => self.using(using),
            Decl::Fn(it) => {
                self.function_name(&it.ident, &it.function);
                it.function.visit_with(self);
            }
            Decl::Class(it) => {
                self.class_name(&it.ident, &it.class);
                it.class.visit_with(self);
            }
            Decl::TsInterface(it) => _ = self.interface(it),
            Decl::TsTypeAlias(it) => {
                let declared = Declared::new(Kind::Type, name_bytes(&it.id), bytes(it)).with_body(None);
                let declared = Declared { removal: self.statement_removal(true), ..declared };
                self.declare(&it.id.sym, declared, None, Some(terms::of_type(&it.type_ann)));
                self.scoped(false, |this| it.visit_children_with(this));
            }
            Decl::TsEnum(it) => self.enumeration(it),
            Decl::TsModule(it) => match (&it.id, &it.body) {
                (ast::TsModuleName::Ident(name), Some(body)) if !it.global => self.namespace(name, bytes(it), body),
                (_, Some(ast::TsNamespaceBody::TsModuleBlock(block))) if it.global => block.body.visit_with(self),
                _ => self.scoped(true, |this| it.body.visit_with(this)),
            },
        }
        self.is_ambient = was_ambient;
    }

    pub(super) fn function_name(&mut self, name: &Ident, function: &ast::Function) -> SymbolId {
        let declared = Declared::new(Kind::Function, name_bytes(name), bytes(function));
        let declared = declared.with_body(function.body.as_ref().map(|body| bytes(body).start));
        let declared = Declared { removal: self.statement_removal(true), ..declared };
        self.declare(&name.sym, declared, Some(terms::returning(&function.return_type)), None)
    }

    pub(super) fn class_name(&mut self, name: &Ident, class: &ast::Class) -> SymbolId {
        let parts = [class.type_params.span(), class.super_class.span(), class.super_type_params.span()];
        let ends = parts.iter().map(bytes).chain(class.implements.iter().map(bytes)).map(|it| it.end);
        let header_end = ends.fold(bytes(class).start, usize::max);
        let (instance, itself) = terms::of_class(class);
        let declared = self.braced(Kind::Class, name, bytes(class), header_end, is_inert_class(class));
        self.declare(&name.sym, declared, Some(itself), Some(instance))
    }

    pub(super) fn interface(&mut self, decl: &ast::TsInterfaceDecl) -> SymbolId {
        let parents = decl.extends.iter().map(|parent| terms::of_expr(&parent.expr));
        let parts = std::iter::once(terms::of_elements(&decl.body.body).into()).chain(parents);
        let declared = self.braced(Kind::Interface, &decl.id, bytes(decl), bytes(&decl.body).start, true);
        let id = self.declare(&decl.id.sym, declared, None, Some(Term::Intersection(parts.collect()).into()));
        let was_ambient = std::mem::replace(&mut self.is_ambient, true);
        self.scoped(false, |this| decl.visit_children_with(this));
        self.is_ambient = was_ambient;
        id
    }

    /// Declares an enum or a namespace, and gives the scope that all of its blocks share.
    fn container(&mut self, name: &Ident, declared: Declared, as_type: fn(ScopeId) -> Term) -> ScopeId {
        let earlier = self.index.scopes[self.exporting_to.unwrap_or(self.scope)].names.get(&name.sym);
        let shared = earlier.and_then(|&id| self.index.symbols[id].members);
        let members = shared.unwrap_or_else(|| self.new_scope(true));
        let [value, ty] = [Term::Scope(members), as_type(members)].map(|it| shared.is_none().then(|| it.into()));
        let id = self.declare(&name.sym, declared, value, ty);
        self.index.symbols[id].members = Some(members);
        // Each block sees the names that are around that block.
        self.index.scopes[members].parent = Some(self.scope);
        members
    }

    fn enumeration(&mut self, decl: &ast::TsEnumDecl) {
        let is_inert = decl.members.iter().all(|it| it.init.as_deref().is_none_or(is_inert));
        let declared = self.braced(Kind::Enum, &decl.id, bytes(decl), bytes(&decl.id).end, is_inert);
        let members = self.container(&decl.id, declared, Term::Cases);
        self.within(members, |this| {
            let mut next = Some("0".to_owned());
            for member in &decl.members {
                let name = match &member.id {
                    ast::TsEnumMemberId::Ident(name) => name.sym.clone(),
                    ast::TsEnumMemberId::Str(text) => text.value.to_atom_lossy().into_owned(),
                };
                let written = member.init.as_deref().map(|init| {
                    let earlier = init.as_ident().and_then(|it| this.index.look_up(members, &it.sym, Meaning::Value));
                    let term = earlier
                        .and_then(|id| this.index.symbols[id].value.clone())
                        .unwrap_or_else(|| terms::of_expr(init));
                    if let Term::Literal(literal) = &*term { Some(literal.value.clone()) } else { None }
                });
                let value = written.unwrap_or(next).unwrap_or_else(|| format!("{}.{name}", decl.id.sym));
                next = value.parse::<f64>().ok().map(|number| (number + 1.0).to_string());
                let term = Rc::new(Term::Literal(Literal { value, member: Some((decl.id.sym.clone(), name.clone())) }));
                let declared = Declared::new(Kind::EnumMember, bytes(&member.id), bytes(member));
                let id = this.declare(&name, declared, Some(term.clone()), Some(term));
                this.index.symbols[id].is_needed = true;
                member.init.visit_with(this);
            }
        });
    }

    fn namespace(&mut self, name: &Ident, extent: Range<usize>, body: &ast::TsNamespaceBody) {
        let declared = self.braced(Kind::Namespace, name, extent, bytes(name).end, false);
        let members = self.container(name, Declared { body: 0..0, ..declared }, Term::Scope);
        self.within(members, |this| match body {
            ast::TsNamespaceBody::TsModuleBlock(block) => this.scoped(true, |this| block.body.visit_with(this)),
            ast::TsNamespaceBody::TsNamespaceDecl(inner) => {
                this.exporting_to = Some(members);
                this.namespace(&inner.id, bytes(inner), &inner.body);
            }
        });
    }

    pub(super) fn using(&mut self, using: &ast::UsingDecl) {
        for resource in &using.decls {
            let declared = Declared { keyword: Some("using"), ..Declared::new(Kind::Const, 0..0, bytes(using)) };
            self.pattern(&resource.name, unknown(), &declared, true);
            resource.init.visit_with(self);
        }
    }

    /// `element` is given in the head of a loop over one.
    pub(super) fn variables(&mut self, variables: &ast::VarDecl, element: Option<&Rc<Term>>) {
        let kind = match variables.kind {
            ast::VarDeclKind::Var => Kind::Var,
            ast::VarDeclKind::Let => Kind::Let,
            ast::VarDeclKind::Const => Kind::Const,
        };
        for (index, variable) in variables.decls.iter().enumerate() {
            let (init, own) = (variable.init.as_deref(), bytes(variable));
            let extent = if index == 0 { bytes(variables).start..own.end } else { own.clone() };
            let function_body = init.and_then(terms::body_start);
            let is_short = kind == Kind::Const && init.is_some_and(|it| bytes(it).len() <= SHORT_VALUE);
            let is_annotated = variable.name.as_ident().is_some_and(|it| it.type_ann.is_some());
            let end = function_body.or(is_short.then_some(own.end)).filter(|_| !is_annotated);
            let is_sole = variables.decls.len() == 1;
            let removal = match init.filter(|it| !is_inert(it)) {
                None if is_sole => self.statement_removal(true),
                None => Removal::Text(removal_from(&variables.decls, index)),
                Some(init) if is_sole && self.statement.is_some() && self.can_stand_alone(init) => {
                    Removal::Text(extent.start..bytes(init).start)
                }
                Some(_) => Removal::Never { is_shorthand: false },
            };
            let declared = Declared {
                keyword: Some(variables.kind.as_str()),
                header: own.start..end.unwrap_or(bytes(&variable.name).end),
                body: if init.is_some_and(|it| function_body.is_some() || it.is_class()) { own } else { 0..0 },
                removal,
                ..Declared::new(kind, 0..0, extent)
            };
            let term = element.cloned().or(init.map(terms::of_expr)).unwrap_or_else(unknown);
            let may_change = kind != Kind::Const && matches!(*term, Term::Literal(_));
            self.pattern(&variable.name, if may_change { unknown() } else { term }, &declared, false);
            let outer = (self.exporting_to.take(), self.statement.take());
            variable.init.visit_with(self);
            (self.exporting_to, self.statement) = outer;
        }
    }

    fn can_stand_alone(&self, expr: &Expr) -> bool {
        let text = self.tree.text.get(bytes(expr)).unwrap_or_default();
        text.starts_with(char::is_alphabetic)
            && !["function", "class", "async", "let"].iter().any(|it| text.starts_with(it))
    }

    pub(super) fn parameter(&mut self, pattern: &Pat, term: Rc<Term>) {
        self.pattern(pattern, term, &Declared::new(Kind::Parameter, 0..0, bytes(pattern)), true);
    }

    /// `whole` describes the declaration, as it would be for a plain name.
    fn pattern(&mut self, pattern: &Pat, term: Rc<Term>, whole: &Declared, is_needed: bool) {
        let part = |node: Range<usize>, removal| Declared { header: node, body: 0..0, removal, ..whole.clone() };
        match pattern {
            Pat::Ident(name) => {
                name.type_ann.visit_with(self);
                self.variable(&name.id, of_annotation(&name.type_ann).unwrap_or(term), whole.clone(), is_needed);
            }
            Pat::Assign(it) => {
                let removal =
                    if is_inert(&it.right) { whole.removal.clone() } else { Removal::Never { is_shorthand: false } };
                self.pattern(&it.left, term, &Declared { removal, ..whole.clone() }, is_needed);
                it.right.visit_with(self);
            }
            Pat::Rest(it) => {
                it.type_ann.visit_with(self);
                self.pattern(&it.arg, of_annotation(&it.type_ann).unwrap_or_else(unknown), whole, is_needed);
            }
            Pat::Array(array) => {
                array.type_ann.visit_with(self);
                for element in array.elems.iter().flatten() {
                    self.pattern(element, unknown(), &part(bytes(element), Removal::Text(bytes(element))), is_needed);
                }
            }
            Pat::Object(object) => {
                object.type_ann.visit_with(self);
                let term = of_annotation(&object.type_ann).unwrap_or(term);
                let member = |name: Option<Atom>| {
                    name.map_or_else(unknown, |it| Term::Member(term.clone(), it, Meaning::Value).into())
                };
                // What is named before a rest is thereby left out of it.
                let omits = object.props.last().is_some_and(ObjectPatProp::is_rest);
                for (index, property) in object.props.iter().enumerate() {
                    let mut removed = removal_from(&object.props, index);
                    let rest =
                        self.tree.text.get(removed.end..).filter(|_| object.props.len() == 1).unwrap_or_default();
                    removed.end += usize::from(rest.starts_with(','));
                    let mut declared = part(bytes(property), Removal::Text(removed));
                    match property {
                        ObjectPatProp::KeyValue(it) => {
                            it.key.visit_with(self);
                            declared.header = bytes(&it.value);
                            self.pattern(&it.value, member(terms::key_name(&it.key)), &declared, is_needed || omits);
                        }
                        ObjectPatProp::Assign(it) => {
                            if !it.value.as_deref().is_none_or(is_inert) {
                                declared.removal = Removal::Never { is_shorthand: true };
                            }
                            self.variable(
                                &it.key.id,
                                member(Some(it.key.id.sym.clone())),
                                declared,
                                is_needed || omits,
                            );
                            it.value.visit_with(self);
                        }
                        ObjectPatProp::Rest(it) => self.pattern(&it.arg, unknown(), &declared, is_needed),
                    }
                }
            }
            Pat::Expr(_) | Pat::Invalid(_) => {}
        }
    }

    fn variable(&mut self, name: &Ident, term: Rc<Term>, declared: Declared, is_needed: bool) {
        let id = self.declare(&name.sym, Declared { name: name_bytes(name), ..declared }, Some(term), None);
        self.index.symbols[id].is_needed |= is_needed;
    }
}

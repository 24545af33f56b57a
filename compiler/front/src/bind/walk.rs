//! Statements and expressions, in the order in which they are evaluated.

use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Stmt};
use swc_ecma_visit::{Visit, VisitWith};

use super::binder::{Binder, Subject};
use super::declarations::Mode;
use super::{BindingKind, Home, ScopeKind};
use crate::nesting::MAX_CHAIN;
use crate::source::Fault;
use crate::syntax::{Element, Function, FunctionKind, Item, Node, Target, literal_method, literal_prototype};

impl Visit for Binder {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        if self.statement_depth == MAX_CHAIN {
            let message = format!("statements are nested more than {MAX_CHAIN} deep");
            return self.fail(Fault::new(stmt.span(), message).with_code(crate::Code::Limit));
        }
        self.statement_depth += 1;
        if let Stmt::Labeled(ast::LabeledStmt { body, .. })
        | Stmt::With(ast::WithStmt { body, .. })
        | Stmt::While(ast::WhileStmt { body, .. })
        | Stmt::DoWhile(ast::DoWhileStmt { body, .. })
        | Stmt::For(ast::ForStmt { body, .. })
        | Stmt::ForIn(ast::ForInStmt { body, .. })
        | Stmt::ForOf(ast::ForOfStmt { body, .. }) = stmt
        {
            self.check_body(body);
        }
        match stmt {
            Stmt::Decl(ast::Decl::Var(variables)) => self.variables(variables, false),
            // `if (x) function f() {}` means what it would in a block.
            Stmt::Decl(ast::Decl::Fn(decl)) => {
                self.check_bare_function(decl);
                self.scoped(ScopeKind::Block, &decl.function.span, |binder| binder.items(&[Item::of(stmt)]));
            }
            Stmt::Decl(decl) => self.fail(Fault::new(decl.span(), "A declaration cannot be the body of a statement")),
            Stmt::With(with) => {
                with.obj.visit_with(self);
                self.scoped(ScopeKind::With, &with.span, |binder| {
                    let object = binder.new_implicit("");
                    binder.names.implicit_at.insert(Node::of(&with.span), object);
                    with.body.visit_with(binder);
                });
            }
            Stmt::While(_) | Stmt::DoWhile(_) => self.looping(|binder| stmt.visit_children_with(binder)),
            _ => stmt.visit_children_with(self),
        }
        self.statement_depth -= 1;
    }

    fn visit_block_stmt(&mut self, block: &ast::BlockStmt) {
        self.scoped(ScopeKind::Block, &block.span, |binder| binder.items(&Item::list(&block.stmts)));
    }

    fn visit_do_while_stmt(&mut self, stmt: &ast::DoWhileStmt) {
        stmt.body.visit_with(self);
        stmt.test.visit_with(self);
    }

    /// Each turn has its own copy of the variables of the head, and begins with the update.
    fn visit_for_stmt(&mut self, stmt: &ast::ForStmt) {
        self.looping(|binder| {
            binder.scoped(ScopeKind::Block, &stmt.span, |binder| {
                stmt.init.visit_with(binder);
                stmt.update.visit_with(binder);
                stmt.test.visit_with(binder);
                stmt.body.visit_with(binder);
            });
        });
    }

    fn visit_var_decl(&mut self, variables: &ast::VarDecl) {
        self.variables(variables, false);
    }

    fn visit_for_in_stmt(&mut self, stmt: &ast::ForInStmt) {
        self.for_each(&stmt.span, &stmt.left, &stmt.right, &stmt.body);
    }

    fn visit_for_of_stmt(&mut self, stmt: &ast::ForOfStmt) {
        self.names.functions[self.context.function].awaits |= stmt.is_await;
        self.for_each(&stmt.span, &stmt.left, &stmt.right, &stmt.body);
    }

    fn visit_switch_stmt(&mut self, stmt: &ast::SwitchStmt) {
        stmt.discriminant.visit_with(self);
        self.scoped(ScopeKind::Block, &stmt.span, |binder| {
            binder.start_item();
            stmt.cases.iter().for_each(|case| case.test.visit_with(binder));
            for case in &stmt.cases {
                let known = binder.names.scopes[binder.scope].bindings.len();
                for item in Item::list(&case.cons) {
                    if let Item::Declaration { decl: ast::Decl::Using(using), .. } = item {
                        binder.fail(Fault::new(using.span, "A `using` declaration in a case needs a block around it"));
                    }
                    binder.item(item);
                }
                let end = binder.tick();
                for &id in &binder.names.scopes[binder.scope].bindings[known..] {
                    let binding = &mut binder.names.bindings[id];
                    if binding.kind != BindingKind::Function {
                        binding.certain_until = end;
                    }
                }
            }
        });
    }

    fn visit_catch_clause(&mut self, clause: &ast::CatchClause) {
        self.scoped(ScopeKind::Catch, &clause.span, |binder| {
            if let Some(parameter) = clause.param.as_ref().map(Element::of) {
                let kind = if parameter.is_inert() { BindingKind::CatchName } else { BindingKind::Let };
                binder.element(parameter, Mode::Lexical(kind));
            }
            let items = Item::list(&clause.body.stmts);
            binder.scoped(ScopeKind::CatchBody, &clause.body.span, |binder| binder.items(&items));
        });
    }

    fn visit_return_stmt(&mut self, stmt: &ast::ReturnStmt) {
        stmt.arg.visit_with(self);
        self.names.functions[self.context.function].may_replace_this |= stmt.arg.is_some();
        let own_this = self.names.functions[self.context.function].this;
        if let Some(this) = own_this.filter(|&this| self.names.bindings[this].kind == BindingKind::DerivedThis) {
            self.touch(this);
        }
    }

    fn visit_expr_stmt(&mut self, stmt: &ast::ExprStmt) {
        self.check_expression_statement(stmt);
        stmt.expr.visit_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.check_expression(expr);
        match expr {
            Expr::Ident(name) => self.use_name(name, false),
            Expr::This(this) => {
                if let Some(binding) = self.context.this {
                    self.add_use(Some(&this.span), Subject::Binding(binding), false);
                }
            }
            Expr::MetaProp(meta) => {
                if let (ast::MetaPropKind::NewTarget, Some(binding)) = (meta.kind, self.context.new_target) {
                    self.add_use(Some(&meta.span), Subject::Binding(binding), false);
                }
            }
            Expr::Fn(_) | Expr::Arrow(_) => Function::of_expr(expr).iter().for_each(|it| _ = self.function(it, None)),
            Expr::Class(class) => _ = self.class(&class.class, class.ident.as_ref()),
            Expr::Await(awaited) => {
                self.names.functions[self.context.function].awaits = true;
                awaited.arg.visit_with(self);
            }
            Expr::Lit(ast::Lit::Regex(regex)) => self.check_regex(regex),
            Expr::Update(update) => self.target(Target::of_expr(&update.arg), Mode::Assign),
            Expr::Assign(assign) => {
                self.assignment(Target::of_assignment(&assign.left), Some(&assign.right), Mode::Assign)
            }
            _ => expr.visit_children_with(self),
        }
    }

    fn visit_object_lit(&mut self, literal: &ast::ObjectLit) {
        let properties = || literal.props.iter().filter_map(|property| property.as_prop());
        if let Some(second) = properties().filter_map(|property| literal_prototype(property)).nth(1) {
            self.fail(Fault::new(second.span(), "Duplicate __proto__ fields are not allowed in object literals"));
        }
        if !properties().any(|property| literal_method(property).is_some()) {
            return literal.props.visit_with(self);
        }
        self.scoped(ScopeKind::Block, &literal.span, |binder| {
            let home = binder.new_binding(binder.scope, "", BindingKind::Implicit);
            binder.names.implicit_at.insert(Node::of(&literal.span), home);
            for property in &literal.props {
                match property.as_prop().and_then(|property| literal_method(property)) {
                    Some((key, _, function)) => {
                        key.visit_with(binder);
                        binder.function(&Function::new(function, FunctionKind::Method), Some(Home::Object(home)));
                    }
                    None => property.visit_with(binder),
                }
            }
            binder.initialize(home);
        });
    }

    fn visit_prop(&mut self, property: &ast::Prop) {
        match property {
            ast::Prop::Shorthand(name) => self.use_name(name, false),
            ast::Prop::Assign(it) => self.fail(Fault::new(it.span, "Invalid shorthand property initializer")),
            _ => property.visit_children_with(self),
        }
    }

    fn visit_call_expr(&mut self, call: &ast::CallExpr) {
        call.visit_children_with(self);
        call.callee.as_super_().into_iter().for_each(|keyword| self.super_call(keyword));
    }

    fn visit_super_prop_expr(&mut self, property: &ast::SuperPropExpr) {
        self.super_property(&property.obj);
        property.prop.visit_with(self);
    }

    fn visit_private_name(&mut self, name: &ast::PrivateName) {
        self.use_private(name);
    }

    fn visit_ts_type(&mut self, _: &ast::TsType) {}
}

impl Binder {
    fn for_each(&mut self, span: &Span, head: &ast::ForHead, source: &Expr, body: &Stmt) {
        self.looping(|binder| {
            binder.scoped(ScopeKind::Block, span, |binder| {
                source.visit_with(binder);
                match head {
                    ast::ForHead::VarDecl(variables) => {
                        for variable in &variables.decls {
                            binder.refuse_loop_initializer(variables, variable);
                            binder.element(Element::of(&variable.name), Mode::of(variables.kind, false));
                        }
                    }
                    ast::ForHead::Pat(pattern) => binder.element(Element::of(pattern), Mode::Assign),
                    ast::ForHead::UsingDecl(using) => binder.using(using),
                }
                body.visit_with(binder);
            });
        });
    }
}

use medlar_ir::Value;
use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Stmt};

use super::Lowerer;
use super::conditions::{kinds_named, typeof_operand};
use super::control::{Control, Keyword};
use super::literals::Naming;
use super::patterns::Origin;
use crate::bind::{BindingKind, FunctionId, Hoisted, ScopeId};
use crate::source::Fault;
use crate::syntax::{Element, Function, Item, Node};

/// A `finally` block is copied for each way into it, unless it is this long, or within this many that are copied.
const MAX_COPIED_FINALLY_BYTES: u32 = 1000;
const MAX_COPIED_FINALLY_DEPTH: u32 = 2;

type Declared<'a> = FxHashMap<FunctionId, &'a ast::FnDecl>;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn items(&mut self, scope: ScopeId, items: &[Item<'a>]) {
        self.items_from(scope, items, 0, &self.declared_functions(items));
    }

    fn items_from(&mut self, id: ScopeId, items: &[Item<'a>], start: usize, declared: &Declared<'a>) {
        let scope = &self.names.scopes[id];
        let due_before =
            |end| scope.hoisted.partition_point(|it| if scope.is_top_level { 0 } else { it.before_item } < end);
        for (index, &item) in items.iter().enumerate().skip(start) {
            self.make_functions(&scope.hoisted[due_before(index)..due_before(index + 1)], declared);
            if let Item::Declaration { decl: Decl::Using(using), .. } = item {
                let mut rest = |lowerer: &mut Self| lowerer.items_from(id, items, index + 1, declared);
                return self.resources(&using.decls, using.is_await, &mut rest);
            }
            self.item(item);
            self.export_to_namespace(id, item);
        }
    }

    fn resources(&mut self, resources: &'a [ast::VarDeclarator], is_async: bool, rest: &mut dyn FnMut(&mut Self)) {
        let Some((ast::VarDeclarator { name, init: Some(init), span, .. }, others)) = resources.split_first() else {
            return rest(self);
        };
        let element = Element::of(name);
        let resource = self.value_for(element.target, init);
        self.at(*span).disposing(resource, is_async, |lowerer| {
            lowerer.bind(element, resource);
            lowerer.resources(others, is_async, rest);
        });
    }

    fn declared_functions(&self, items: &[Item<'a>]) -> Declared<'a> {
        let functions = items.iter().filter_map(|item| item.as_function());
        functions.map(|decl| (self.names.function_at[&Node::of(&decl.function.span)], decl)).collect()
    }

    fn make_functions(&mut self, hoisted: &[Hoisted], declared: &Declared<'a>) {
        for &Hoisted { binding, function, .. } in hoisted {
            let decl = declared[&function];
            let value = self.function(&Function::declared(decl), Naming::Text(&decl.ident.sym));
            if self.names.bindings[binding].kind == BindingKind::Function {
                self.initialize(binding, value);
            } else {
                self.store_unchecked(binding, value);
            }
        }
    }

    fn item(&mut self, item: Item<'a>) {
        match item {
            Item::Statement(stmt) => self.statement(stmt),
            Item::Declaration { decl, .. } => self.declaration(decl),
        }
    }

    fn declaration(&mut self, decl: &'a Decl) {
        match decl {
            Decl::Var(variables) => self.variables(variables),
            Decl::Class(decl) => {
                let class = self.class(&decl.class, Naming::Text(&decl.ident.sym));
                self.store_name(&decl.ident, class);
            }
            Decl::Fn(decl) => {
                if let Some(&var) = self.names.implicit_at.get(&Node::of(&decl.ident.span)) {
                    let function = self.load_name(&decl.ident);
                    self.store_unchecked(var, function);
                }
            }
            Decl::TsEnum(decl) => self.enumeration(decl),
            Decl::TsModule(decl) => self.namespace(decl),
            Decl::Using(_) | Decl::TsInterface(_) | Decl::TsTypeAlias(_) => {}
        }
    }

    pub(super) fn variables(&mut self, variables: &'a ast::VarDecl) {
        for variable in &variables.decls {
            let element = Element::of(&variable.name);
            match &variable.init {
                Some(init) => _ = self.assign(element.target, init, Origin::Declaration),
                None if variables.kind == ast::VarDeclKind::Var => {}
                None => {
                    let nothing = self.undefined();
                    self.bind(element, nothing);
                }
            }
        }
    }

    pub(super) fn block(&mut self, block: &'a ast::BlockStmt) {
        self.scoped_items(&block.span, &Item::list(&block.stmts));
    }

    fn scoped_items(&mut self, span: &Span, items: &[Item<'a>]) {
        let scope = self.enter_scope_at(span);
        self.items(scope, items);
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Expr(statement) => _ = self.expression(&statement.expr),
            Stmt::Block(block) => self.block(block),
            Stmt::Decl(Decl::Fn(decl)) => self.scoped_items(&decl.function.span, &[Item::of(stmt)]),
            Stmt::Decl(decl) => self.declaration(decl),
            Stmt::If(stmt) => self.if_statement(stmt),
            Stmt::Switch(stmt) => self.switch(stmt),
            Stmt::Try(stmt) => self.try_statement(stmt),
            Stmt::Return(stmt) => {
                let value = stmt.arg.as_ref().map(|arg| self.expression(arg));
                self.at(stmt.span).return_statement(value);
            }
            Stmt::Throw(stmt) => {
                self.go_cold();
                let value = self.expression(&stmt.arg);
                self.at(stmt.span).throw(value, false);
            }
            Stmt::Break(stmt) => self.jump_statement(Keyword::Break, stmt.label.as_ref(), stmt.span),
            Stmt::Continue(stmt) => self.jump_statement(Keyword::Continue, stmt.label.as_ref(), stmt.span),
            Stmt::Labeled(_) | Stmt::While(_) | Stmt::DoWhile(_) | Stmt::For(_) | Stmt::ForIn(_) | Stmt::ForOf(_) => {
                self.labelled(stmt)
            }
            Stmt::With(stmt) => self.with_statement(stmt),
            Stmt::Empty(_) | Stmt::Debugger(_) => {}
        }
    }

    fn jump_statement(&mut self, keyword: Keyword, label: Option<&ast::Ident>, span: Span) {
        if !self.jump_out(keyword, label.map(|label| &label.sym)) {
            self.fail(Fault::new(span, "There is no statement here for this to jump to"));
        }
    }

    /// A statement with labels, or a loop with or without them.
    fn labelled(&mut self, mut stmt: &'a Stmt) {
        let mut labels = Vec::<Atom>::new();
        while let Stmt::Labeled(labelled) = stmt {
            labels.push(labelled.label.sym.clone());
            stmt = &labelled.body;
        }
        let after = self.builder.block();
        let needs_label =
            !matches!(stmt, Stmt::While(_) | Stmt::DoWhile(_) | Stmt::For(_) | Stmt::ForIn(_) | Stmt::ForOf(_));
        let target = Control::Target { keyword: Keyword::Break, labels: labels.clone(), needs_label, block: after };
        self.with_control(target, |lowerer| match stmt {
            Stmt::While(stmt) => lowerer.while_loop(stmt, &labels, after),
            Stmt::DoWhile(stmt) => lowerer.do_while_loop(stmt, &labels, after),
            Stmt::For(stmt) => lowerer.for_loop(stmt, &labels, after),
            Stmt::ForIn(stmt) => lowerer.for_in_loop(stmt, &labels, after),
            Stmt::ForOf(stmt) if stmt.is_await => lowerer.for_await_loop(stmt, &labels, after),
            Stmt::ForOf(stmt) => lowerer.for_of_loop(stmt, &labels, after),
            other => lowerer.statement(other),
        });
        self.enter(after);
    }

    fn if_statement(&mut self, first: &'a ast::IfStmt) {
        let after = self.builder.block();
        let mut next = Some(first);
        while let Some(stmt) = next.take() {
            let [if_true, if_false] = self.blocks();
            self.branch_on(&stmt.test, if_true, if_false);
            self.builder.switch_to(if_true);
            self.statement(&stmt.cons);
            self.builder.jump(after, &[]);
            self.builder.switch_to(if_false);
            match stmt.alt.as_deref() {
                Some(Stmt::If(chained)) => next = Some(chained),
                Some(alternative) => self.statement(alternative),
                None => {}
            }
        }
        self.enter(after);
    }

    fn switch(&mut self, stmt: &'a ast::SwitchStmt) {
        let tests = || stmt.cases.iter().filter_map(|case| case.test.as_deref());
        let classified = typeof_operand(&stmt.discriminant).filter(|_| tests().all(|test| kinds_named(test).is_some()));
        let subject = match classified {
            Some(operand) => self.typeof_operand(operand),
            None => self.expression(&stmt.discriminant),
        };
        let scope = self.enter_scope_at(&stmt.span);
        let bodies: Vec<_> = stmt.cases.iter().map(|case| (self.builder.block(), Item::list(&case.cons))).collect();
        let all_items: Vec<_> = bodies.iter().flat_map(|(_, items)| items).copied().collect();
        self.make_functions(&self.names.scopes[scope].hoisted, &self.declared_functions(&all_items));

        let after = self.builder.block();
        let mut otherwise = after;
        for (case, &(block, _)) in stmt.cases.iter().zip(&bodies) {
            match &case.test {
                Some(test) => {
                    let matches = self.case_matches(subject, test, classified.is_some());
                    self.leave_if(matches, true, block);
                }
                None => otherwise = block,
            }
        }
        self.builder.jump(otherwise, &[]);
        self.with_target(Keyword::Break, &[], after, |lowerer| {
            for (block, items) in bodies {
                lowerer.enter(block);
                items.into_iter().for_each(|item| lowerer.item(item));
            }
        });
        self.enter(after);
    }

    fn case_matches(&mut self, subject: Value, test: &'a ast::Expr, is_typeof: bool) -> Value {
        match kinds_named(test).filter(|_| is_typeof) {
            Some(kinds) => self.is(kinds, subject),
            None => {
                let value = self.expression(test);
                self.strictly_equal(subject, value)
            }
        }
    }

    fn try_statement(&mut self, stmt: &'a ast::TryStmt) {
        let Some(finalizer) = &stmt.finalizer else { return self.try_catch(stmt) };
        let is_long = finalizer.span.hi.0 - finalizer.span.lo.0 > MAX_COPIED_FINALLY_BYTES;
        let is_shared = is_long || self.finally_depth >= MAX_COPIED_FINALLY_DEPTH;
        let finalize = |lowerer: &mut Self, _| {
            lowerer.finally_depth += 1;
            lowerer.block(finalizer);
            lowerer.finally_depth -= 1;
        };
        self.with_cleanup(is_shared, |lowerer| lowerer.try_catch(stmt), finalize);
    }

    fn try_catch(&mut self, stmt: &'a ast::TryStmt) {
        let Some(clause) = &stmt.handler else { return self.block(&stmt.block) };
        let after = self.builder.block();
        let thrown = self.catching(|lowerer| {
            lowerer.block(&stmt.block);
            lowerer.builder.jump(after, &[]);
        });
        self.enter_scope_at(&clause.span);
        if let Some(parameter) = &clause.param {
            let error = self.at(parameter.span()).call_helper("caught", &[thrown]);
            self.bind(Element::of(parameter), error);
        }
        self.block(&clause.body);
        self.enter(after);
    }
}

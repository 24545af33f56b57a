//! Takes every call of `echo` out of a file, and keeps what each was given.

use std::ops::Range;
use std::path::Path;

use medlar_front::Fix;
use medlar_front::syntax::peel;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Stmt};
use swc_ecma_visit::{Visit, VisitWith};

use crate::document::{Document, bytes};
use crate::index::{Kind, Removal, SymbolId, Term};
use crate::{Action, Project};

impl Project {
    /// What can be done to a whole file, apart from the fixes of its problems.
    pub fn actions(&self, path: &Path) -> Vec<Action> {
        let Some(document) = self.document(path).ok().filter(|it| it.tree.errors.is_empty()) else { return Vec::new() };
        remove_echoes(&document).map(|fix| Action::new(&fix, &self.lines_of(&document))).into_iter().collect()
    }
}

fn remove_echoes(document: &Document) -> Option<Fix> {
    let index = &document.index;
    let is_echo = |term: &Term| matches!(term, Term::Member(module, name, _) if name == "echo" && matches!(&**module, Term::Module(it) if it == "medlar"));
    let symbol = index
        .symbols
        .iter()
        .position(|it| it.declarations[0].kind == Kind::Import && it.value.as_deref().is_some_and(is_echo))?;
    let mut remover = Remover { document, symbol, calls: 0, statement_start: None, edits: Vec::new() };
    document.tree.body.visit_with(&mut remover);
    let Remover { calls, mut edits, .. } = remover;
    if calls == index.references.iter().filter(|it| it.symbol == Some(symbol)).count() {
        edits.extend(match &index.symbols[symbol].declarations[0].removal {
            Removal::Statement(statement) => Some(document.removal_of_statement(statement.clone())),
            Removal::Text(range) => Some((range.clone(), String::new())),
            Removal::Never { .. } => None,
        });
    }
    edits.sort_by_key(|it| it.0.start);
    (calls > 0).then(|| Fix { title: "Remove every `echo`".into(), edits })
}

struct Remover<'a> {
    document: &'a Document,
    symbol: SymbolId,
    calls: usize,
    /// Of the latest statement that is an expression.
    statement_start: Option<usize>,
    edits: Vec<(Range<usize>, String)>,
}

impl Remover<'_> {
    /// The argument, if the expression is a call of `echo`.
    fn argument<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let call = expr.as_call()?;
        let name = call.callee.as_expr()?.as_ident()?;
        let [ast::ExprOrSpread { spread: None, expr }] = &call.args[..] else { return None };
        (self.document.index.reference_at(bytes(name).start)?.symbol == Some(self.symbol)).then_some(expr)
    }

    /// `is_whole` if what takes the call's place needs no parentheses, whatever its operators.
    fn unwrap(&mut self, expr: &Expr, is_whole: bool) {
        let Some(argument) = self.argument(expr) else { return expr.visit_children_with(self) };
        let (call, inner) = (bytes(expr), bytes(argument));
        let text = self.document.text(inner.clone());
        let binds_tightly = matches!(
            argument,
            Expr::Ident(_) | Expr::Member(_) | Expr::Call(_) | Expr::Array(_) | Expr::Paren(_) | Expr::This(_)
        );
        let starts_statement = self.statement_start == Some(call.start);
        let is_ambiguous =
            starts_statement && ["{", "function", "class", "async"].iter().any(|it| text.starts_with(it));
        let (open, close) = if (is_whole || binds_tightly) && !is_ambiguous { ("", "") } else { ("(", ")") };
        // Without a semicolon before it, a statement that starts with punctuation continues the one before.
        let joins = starts_statement
            && (!open.is_empty() || !text.starts_with(char::is_alphanumeric))
            && !self.document.text(0..call.start).trim_end().ends_with([';', '{', ')', ':'])
            && self.document.indentation(call.start).is_some();
        self.edits.push((call.start..inner.start, format!("{}{open}", if joins { ";" } else { "" })));
        self.edits.push((inner.end..call.end, close.into()));
        self.calls += 1;
        self.unwrap(argument, is_whole || !open.is_empty());
    }

    /// Whether the statement only echoed a value, and has been removed.
    fn remove(&mut self, stmt: &Stmt) -> bool {
        let argument = stmt.as_expr().and_then(|it| self.argument(&it.expr));
        let is_idle = argument.is_some_and(|it| self.is_idle(it));
        if is_idle {
            self.calls += 1;
            self.edits.push(self.document.removal_of_statement(bytes(stmt)));
        }
        is_idle
    }

    fn is_idle(&self, expr: &Expr) -> bool {
        match peel(expr) {
            Expr::Lit(_) | Expr::Ident(_) | Expr::This(_) => true,
            Expr::Member(member) => {
                self.is_idle(&member.obj) && member.prop.as_computed().is_none_or(|it| self.is_idle(&it.expr))
            }
            Expr::Bin(binary) => self.is_idle(&binary.left) && self.is_idle(&binary.right),
            Expr::Tpl(template) => template.exprs.iter().all(|it| self.is_idle(it)),
            Expr::Array(array) => array.elems.iter().flatten().all(|it| it.spread.is_none() && self.is_idle(&it.expr)),
            Expr::Object(object) => object.props.iter().all(|it| it.as_prop().is_some_and(|it| it.is_shorthand())),
            _ => false,
        }
    }
}

impl Visit for Remover<'_> {
    fn visit_module_item(&mut self, item: &ast::ModuleItem) {
        if !item.as_stmt().is_some_and(|stmt| self.remove(stmt)) {
            item.visit_children_with(self);
        }
    }

    fn visit_stmts(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            if !self.remove(stmt) {
                stmt.visit_with(self);
            }
        }
    }

    fn visit_expr_stmt(&mut self, stmt: &ast::ExprStmt) {
        self.statement_start = Some(bytes(stmt).start);
        self.unwrap(&stmt.expr, true);
    }

    fn visit_return_stmt(&mut self, stmt: &ast::ReturnStmt) {
        stmt.arg.iter().for_each(|it| self.unwrap(it, true));
    }

    fn visit_var_declarator(&mut self, variable: &ast::VarDeclarator) {
        variable.name.visit_with(self);
        variable.init.iter().for_each(|it| self.unwrap(it, true));
    }

    fn visit_expr_or_spread(&mut self, argument: &ast::ExprOrSpread) {
        self.unwrap(&argument.expr, true);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.unwrap(expr, false);
    }
}

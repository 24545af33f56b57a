//! A `switch` without `default` that misses members of an enum or a union.

use std::rc::Rc;

use medlar_front::syntax::peel;
use medlar_front::{Code, Diagnostic, Fix};
use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Stmt};
use swc_ecma_visit::{Visit, VisitWith};

use crate::Project;
use crate::document::{Document, bytes};
use crate::index::{Literal, SymbolId, of_expr, property_name, quoted};
use crate::types::{Typed, Types};

/// How many missing cases the message names.
const MOST_NAMED: usize = 12;

/// A variable, and the properties that are read from it in turn.
type Subject = (SymbolId, Vec<Atom>);

struct Switches<'a> {
    project: &'a Project,
    document: &'a Rc<Document>,
    /// What has been tested so far, and may therefore have fewer values than its declaration says. An empty list of
    /// properties stands for all of the variable.
    narrowed: FxHashSet<Subject>,
    in_condition: bool,
    warnings: Vec<Diagnostic>,
}

pub fn missing(project: &Project, document: &Rc<Document>) -> Vec<Diagnostic> {
    let mut switches =
        Switches { project, document, narrowed: FxHashSet::default(), in_condition: false, warnings: Vec::new() };
    if document.tree.text.contains("switch") {
        document.tree.body.visit_with(&mut switches);
    }
    switches.warnings
}

impl Visit for Switches<'_> {
    fn visit_switch_stmt(&mut self, switch: &ast::SwitchStmt) {
        self.warnings.extend(self.check(switch));
        // Only within its cases, unless one of them leaves.
        let subject = self.subject(&switch.discriminant).filter(|it| self.narrowed.insert(it.clone()));
        switch.visit_children_with(self);
        let leaves = |it: &ast::SwitchCase| it.cons.last().is_some_and(|it| !it.is_break_stmt());
        subject.filter(|_| !switch.cases.iter().any(leaves)).inspect(|it| _ = self.narrowed.remove(it));
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        if let Stmt::If(ast::IfStmt { test, .. }) | Stmt::While(ast::WhileStmt { test, .. }) = stmt {
            let outer = std::mem::replace(&mut self.in_condition, true);
            test.visit_with(self);
            self.in_condition = outer;
            return match stmt {
                Stmt::If(it) => std::iter::once(&it.cons).chain(&it.alt).for_each(|branch| branch.visit_with(self)),
                _ => stmt.as_while_stmt().into_iter().for_each(|it| it.body.visit_with(self)),
            };
        }
        stmt.visit_children_with(self);
    }

    fn visit_function(&mut self, function: &ast::Function) {
        let outer = std::mem::take(&mut self.narrowed);
        function.visit_children_with(self);
        self.narrowed = outer;
    }

    fn visit_bin_expr(&mut self, binary: &ast::BinExpr) {
        use ast::BinaryOp::{EqEq, EqEqEq, In, InstanceOf, NotEq, NotEqEq};
        let is_nullish = |it: &Expr| it.is_null() || it.is_ident_ref_to("undefined");
        if matches!(binary.op, EqEq | EqEqEq | NotEq | NotEqEq | In | InstanceOf) && !is_nullish(&binary.right) {
            self.narrowed.extend([&binary.left, &binary.right].map(|it| self.subject(it)).into_iter().flatten());
        }
        binary.visit_children_with(self);
    }

    /// The callee may be a type guard.
    fn visit_call_expr(&mut self, call: &ast::CallExpr) {
        let is_assertion = self.document.text(bytes(&call.callee)).starts_with("assert");
        if self.in_condition || is_assertion {
            self.narrowed.extend(call.args.iter().filter_map(|it| self.subject(&it.expr)).collect::<Vec<_>>());
        }
        call.visit_children_with(self);
    }
}

impl Switches<'_> {
    fn subject(&self, expr: &Expr) -> Option<Subject> {
        let member = match peel(expr) {
            name @ (Expr::Ident(_) | Expr::This(_)) => {
                return Some((self.document.index.reference_at(bytes(name).start)?.symbol?, Vec::new()));
            }
            Expr::Unary(ast::UnaryExpr { op: ast::UnaryOp::TypeOf, arg, .. }) => return self.subject(arg),
            Expr::OptChain(chain) => chain.base.as_member()?,
            other => other.as_member()?,
        };
        let (symbol, mut path) = self.subject(&member.obj)?;
        path.push(property_name(&member.prop).unwrap_or_default());
        Some((symbol, path))
    }

    fn literals(&self, expr: &Expr) -> Option<Vec<Literal>> {
        Types::new(self.project).literals(&Typed::new(self.document, of_expr(expr)))
    }

    fn check(&self, switch: &ast::SwitchStmt) -> Option<Diagnostic> {
        let tests: Vec<&Expr> = switch.cases.iter().map(|case| case.test.as_deref()).collect::<Option<_>>()?;
        if let Some((symbol, path)) = self.subject(&switch.discriminant)
            && (0..=path.len()).any(|length| self.narrowed.contains(&(symbol, path[..length].to_vec())))
        {
            return None;
        }
        let possible = self.literals(&switch.discriminant).filter(|it| it.len() > 1)?;
        let mut covered = FxHashSet::default();
        for test in &tests {
            covered.extend(self.literals(test).filter(|it| it.len() <= 1)?.into_iter().map(|it| it.value));
        }
        let missing: Vec<_> = possible.into_iter().filter(|it| covered.insert(it.value.clone())).collect();
        let cases: Vec<_> = missing.iter().map(|it| self.spelling(it, &tests)).collect();
        let mut named: Vec<_> = cases.iter().take(MOST_NAMED).map(|it| format!("`{}`", it.0)).collect();
        named.extend((cases.len() > MOST_NAMED).then(|| format!("and {} more", cases.len() - MOST_NAMED)));
        let message = format!("this `switch` has no case for {}", named.join(", "));
        let warning = self.document.warning(Code::MissingCases, bytes(&switch.discriminant), message);
        let fix = cases.iter().all(|it| it.1).then(|| self.add_cases(switch, &cases));
        let hint = Some("add the cases, or a `default`".into());
        (!cases.is_empty()).then(|| Diagnostic { hint, fixes: fix.into_iter().collect(), ..warning })
    }

    /// How a case is written here, and whether that is sure to be in scope.
    fn spelling(&self, literal: &Literal, tests: &[&Expr]) -> (String, bool) {
        let Some((enumeration, member)) = &literal.member else { return (literal.value.clone(), true) };
        let is_sibling = |test: &Expr| {
            self.literals(test)
                .into_iter()
                .flatten()
                .any(|it| it.member.is_some_and(|(owner, _)| owner == *enumeration))
        };
        let written = tests.iter().take(MOST_NAMED).find_map(|it| it.as_member().filter(|_| is_sibling(it)));
        let owner = written.map_or(&**enumeration, |it| self.document.text(bytes(&it.obj)));
        let is_visible = written.is_some() || self.document.index.scopes[0].names.contains_key(enumeration);
        let is_word = ast::Ident::verify_symbol(member).is_ok();
        (if is_word { format!("{owner}.{member}") } else { format!("{owner}[{}]", quoted(member)) }, is_visible)
    }

    fn add_cases(&self, switch: &ast::SwitchStmt, cases: &[(String, bool)]) -> Fix {
        let (document, whole, last) = (self.document, bytes(switch), switch.cases.last());
        let outer = document.indentation(whole.start).unwrap_or_default();
        let margin =
            last.and_then(|it| document.indentation(bytes(it).start)).map_or(format!("{outer}  "), str::to_owned);
        let step = margin.strip_prefix(outer).filter(|it| !it.is_empty()).unwrap_or("  ");
        let mut lines: Vec<_> = cases.iter().map(|it| format!("{margin}case {}:", it.0)).collect();
        lines.push(format!("{margin}{step}throw new Error(\"not implemented\");"));
        if last.is_some_and(|it| !ends_abruptly(&it.cons)) {
            lines.insert(0, format!("{margin}{step}break;"));
        }
        let end = document.text(0..whole.end - 1).trim_end().len();
        let newline = document.line_ending();
        let text = format!("{newline}{}{newline}{outer}", lines.join(newline));
        Fix { title: "Add the missing cases".into(), edits: vec![(end..whole.end - 1, text)] }
    }
}

fn ends_abruptly(statements: &[Stmt]) -> bool {
    match statements.last() {
        Some(Stmt::Block(block)) => ends_abruptly(&block.stmts),
        last => matches!(last, Some(Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) | Stmt::Throw(_))),
    }
}

//! Refuses what the formatter cannot lay out in reasonable time.

use std::ops::Range;
use std::path::Path;

use medlar_front::{Code, Diagnostic, Tree};
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Stmt, TsType};
use swc_ecma_visit::{Visit, VisitWith};

use crate::Project;
use crate::document::bytes;

/// The formatter counts its indentation in one byte.
const MAX_DEPTH: usize = 100;
/// Its time doubles with each list that it may or may not break, within another.
const MAX_UNDECIDED: usize = 20;

impl Project {
    /// Gives the file's first syntax error, or else the place where it passes the formatter's limits.
    pub fn can_format(&self, path: &Path) -> Result<(), Diagnostic> {
        let tree = self.parsed(path)?;
        let mut nesting = Nesting { tree: &tree, depth: 0, undecided: 0, excess: None };
        tree.body.visit_with(&mut nesting);
        let Some((span, what)) = nesting.excess else { return Ok(()) };
        Err(Diagnostic::new(Code::Limit, format!("{what}, which is too much to format"), &tree.path, &tree.text, span))
    }
}

struct Nesting<'a> {
    tree: &'a Tree,
    depth: usize,
    undecided: usize,
    excess: Option<(Range<usize>, String)>,
}

impl Nesting<'_> {
    fn enter(&mut self, node: &(impl Spanned + VisitWith<Self>), undecided: usize) {
        if self.depth == MAX_DEPTH {
            self.excess.get_or_insert((bytes(node), format!("code is nested more than {MAX_DEPTH} deep")));
        } else if undecided > MAX_UNDECIDED {
            self.excess.get_or_insert((
                bytes(node),
                format!("lists are nested more than {MAX_UNDECIDED} deep in one expression"),
            ));
        } else {
            let outer = (self.depth, self.undecided);
            (self.depth, self.undecided) = (self.depth + 1, undecided);
            node.visit_children_with(self);
            (self.depth, self.undecided) = outer;
        }
    }

    /// A list whose bracket ends a line stays broken.
    fn list(&mut self, node: &(impl Spanned + VisitWith<Self>)) {
        let rest = self.tree.text.get(bytes(node).start + 1..).unwrap_or_default();
        self.enter(node, if rest.starts_with(['\n', '\r']) { 0 } else { self.undecided + 1 });
    }
}

impl Visit for Nesting<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        self.enter(stmt, 0);
    }

    fn visit_if_stmt(&mut self, stmt: &ast::IfStmt) {
        for link in std::iter::successors(Some(stmt), |it| it.alt.as_ref()?.as_if_stmt()) {
            link.test.visit_with(self);
            std::iter::once(&link.cons)
                .chain(link.alt.iter().filter(|it| !it.is_if_stmt()))
                .for_each(|it| it.visit_with(self));
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Array(_) | Expr::Object(_) => self.list(expr),
            Expr::Paren(_) | Expr::Class(_) | Expr::Arrow(_) | Expr::Tpl(_) => self.enter(expr, self.undecided),
            _ => expr.visit_children_with(self),
        }
    }

    fn visit_expr_or_spreads(&mut self, arguments: &[ast::ExprOrSpread]) {
        arguments.iter().for_each(|it| self.enter(it, self.undecided + 1));
    }

    fn visit_pat(&mut self, pattern: &ast::Pat) {
        self.list(pattern);
    }

    fn visit_ts_type(&mut self, ty: &TsType) {
        if ty.is_ts_conditional_type() { self.enter(ty, self.undecided) } else { self.list(ty) }
    }
}

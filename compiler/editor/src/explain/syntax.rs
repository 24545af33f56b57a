//! What an explanation needs to know of the source, since the compiler's positions do not say.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use swc_ecma_ast as ast;
use swc_ecma_ast::Stmt;
use swc_ecma_visit::{Visit, VisitWith};

use crate::document::{Document, bytes};

#[derive(Default)]
pub struct Syntax {
    /// The outermost, in order.
    loops: Vec<Range<usize>>,
    /// By the start of the key: all of `object.key`.
    pub accesses: FxHashMap<usize, Range<usize>>,
    /// By where they end.
    pub classes: FxHashSet<usize>,
    pub methods: FxHashSet<usize>,
}

impl Syntax {
    pub fn new(document: &Document) -> Self {
        let mut syntax = Self::default();
        document.tree.body.visit_with(&mut syntax);
        syntax
    }

    pub fn is_in_loop(&self, offset: usize) -> bool {
        self.loops[..self.loops.partition_point(|it| it.start <= offset)].last().is_some_and(|it| offset < it.end)
    }
}

impl Visit for Syntax {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let is_loop =
            matches!(stmt, Stmt::For(_) | Stmt::ForIn(_) | Stmt::ForOf(_) | Stmt::While(_) | Stmt::DoWhile(_));
        if is_loop && !self.is_in_loop(bytes(stmt).start) {
            self.loops.push(bytes(stmt));
        }
        stmt.visit_children_with(self);
    }

    fn visit_member_expr(&mut self, member: &ast::MemberExpr) {
        self.accesses.insert(bytes(&member.prop).start, bytes(member));
        member.visit_children_with(self);
    }

    fn visit_class(&mut self, class: &ast::Class) {
        self.classes.insert(bytes(class).end);
        let methods = class.body.iter().filter(|it| it.is_method() || it.is_private_method());
        self.methods.extend(methods.map(|it| bytes(it).end));
        class.visit_children_with(self);
    }
}

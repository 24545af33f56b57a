//! A CommonJS module that throws is run again by the next `require`. The variables of one that may well do so are
//! bound as a function's are. Any other keeps its static top level, which can run only once.

use swc_ecma_ast as ast;
use swc_ecma_visit::{Visit, VisitWith};

use crate::modules::{Format, Graph, ModuleId};

pub(super) fn may_run_again(graph: &Graph, id: ModuleId) -> bool {
    let module = &graph.modules[id];
    let mut search = OwnThrow(false);
    if module.format == Format::CommonJs {
        module.body.visit_with(&mut search);
    }
    search.0 && !graph.order[..graph.static_count].contains(&id)
}

/// Finds a `throw` that is in no function.
struct OwnThrow(bool);

impl Visit for OwnThrow {
    fn visit_throw_stmt(&mut self, _: &ast::ThrowStmt) {
        self.0 = true;
    }

    fn visit_expr(&mut self, _: &ast::Expr) {}

    fn visit_decl(&mut self, _: &ast::Decl) {}
}

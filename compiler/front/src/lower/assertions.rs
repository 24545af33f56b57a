//! The text of the calls that may be of `assert.ok`, which quotes its own call when it fails.

use medlar_ir::Value;
use swc_common::Spanned;
use swc_ecma_ast::{CallExpr, Expr, Lit};

use super::Lowerer;
use super::calls::call_site;
use crate::modules::{Format, Graph, ModuleId};
use crate::syntax::peel;

/// What the function is called wherever it is passed on to.
const USUAL_NAMES: [&str; 4] = ["assert", "ok", "strict", "default"];

#[derive(Clone, Copy, Default)]
pub struct AssertUse {
    pub in_program: bool,
    pub in_module: bool,
}

pub fn loads_assert(graph: &Graph, module: ModuleId) -> bool {
    let module = &graph.modules[module];
    module.dependencies.iter().chain(module.required.values()).any(|&id| {
        let target = if let Format::Facade(target) = graph.modules[id].format { target } else { id };
        matches!(&graph.modules[target].format, Format::Builtin(name) if name.starts_with("assert"))
    })
}

impl Lowerer<'_, '_> {
    /// Where the analysis knows the function to be another, nothing is left of this.
    pub(super) fn quote_if_assertion(&mut self, call: &CallExpr, callee: &Expr, function: Value) {
        let may_lack_message = match &call.args[..] {
            [_] => true,
            [_, message] => !matches!(peel(&message.expr), Expr::Lit(Lit::Str(_)) | Expr::Tpl(_)),
            _ => false,
        };
        if !(self.unit.assert_use.in_program && may_lack_message && self.may_name_assert(callee)) {
            return;
        }
        let (before, rest) = self.unit.text_around(call.span, call_site(callee).lo);
        let text = self.string(&quotation(before, rest));
        self.at(callee.span()).call_helper("quoteAssertion", &[function, text]);
    }

    fn may_name_assert(&self, callee: &Expr) -> bool {
        match peel(callee) {
            Expr::Ident(name) if USUAL_NAMES.contains(&&*name.sym) => true,
            Expr::Ident(name) => {
                let is_alias = |binding| self.names.bindings[binding].function.is_none();
                self.unit.assert_use.in_module && self.reference(&name.span).is_some_and(|it| is_alias(it.binding))
            }
            Expr::Member(member) => member.prop.as_ident().is_some_and(|name| USUAL_NAMES.contains(&&*name.sym)),
            _ => false,
        }
    }
}

/// Node quotes only the line that has the function's name, which `rest` starts with.
fn quotation(before: &str, rest: &str) -> String {
    let start = before.rsplit('\n').next().filter(|line| !line.trim_start().starts_with('.'));
    [start, rest.lines().next()].into_iter().flatten().collect()
}

//! Tells `echo` where it is called from. Any call may turn out to be of it, so in a program that imports it each one
//! asks, and the analysis folds nearly all the questions away.

use medlar_ir::{Op, Value};
use swc_common::Span;

use super::Lowerer;
use crate::modules::{Format, Graph, OWN_MODULE};

pub fn is_imported(graph: &Graph) -> bool {
    graph.modules.values().any(|module| matches!(&module.format, Format::Builtin(name) if name == OWN_MODULE))
}

impl Lowerer<'_, '_> {
    /// Before a call. As in `list.map(echo)`, a first argument counts too.
    pub(super) fn place_echo(&mut self, call: Span, callee: Value, arguments: &[Value]) {
        if !self.unit.has_echo {
            return;
        }
        let (line, _) = self.unit.graph.sources.containing(call.lo).line_and_column(call.lo);
        let (echo, place) = (self.helper("echo"), self.string(&format!("{}:{line}", self.unit.file_name(call))));
        for &operand in arguments.first().into_iter().chain([&callee]) {
            if self.as_const(operand).is_none() {
                let is_echo = self.emit(Op::StrictEq, &[operand, echo]);
                self.when(is_echo, true, |lowerer| _ = lowerer.call_helper("placeEcho", &[place]));
            }
        }
    }
}

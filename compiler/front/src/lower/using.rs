//! `using`. Each resource is a cleanup around the rest of its scope.

use medlar_ir::Value;

use super::Lowerer;

impl Lowerer<'_, '_> {
    /// `rest` binds the value's name, and runs what is left of the scope.
    pub(super) fn disposing(&mut self, value: Value, is_async: bool, rest: impl FnOnce(&mut Self)) {
        let (span, operands) = (self.span, [value, self.boolean(is_async)]);
        let resource = self.call_helper("acquire", &operands);
        let release = |lowerer: &mut Self| {
            let outcome = lowerer.at(span).call_helper("release", &[resource]);
            if is_async {
                lowerer.await_value(outcome);
            }
        };
        self.with_cleanup(false, rest, |lowerer, thrown| {
            let Some(thrown) = thrown else { return release(lowerer) };
            let released = lowerer.builder.block();
            let later = lowerer.catching(|lowerer| {
                release(lowerer);
                lowerer.builder.jump(released, &[]);
            });
            let errors = [later, thrown].map(|error| lowerer.call_helper("caught", &[error]));
            let combined = lowerer.call_helper("suppressedError", &errors);
            lowerer.throw(combined, false);
            lowerer.builder.switch_to(released);
        });
    }
}

//! Imports of what one of Node's modules has, or is thought to have, and the prelude does not.

use medlar_ir::Program;

use super::builtin_exports;
use crate::Code;
use crate::modules::{Format, Graph};
use crate::source::Fault;

pub fn lacking_exports(prelude: &Program, graph: &Graph) -> Vec<Fault> {
    let mut faults = Vec::new();
    for module in graph.modules.values() {
        for import in module.interface.all_imports() {
            let Format::Facade(target) = graph.modules[module.dependencies[import.request]].format else { continue };
            let (Format::Builtin(builtin), Some(name)) = (&graph.modules[target].format, &import.name) else {
                continue;
            };
            let exports = builtin_exports(prelude, builtin);
            if !exports.is_empty() && name != "default" && !exports.iter().any(|it| name == it.as_str()) {
                let specifier = &module.interface.requests[import.request].specifier;
                let message =
                    format!("`{name}` of `{specifier}` is unknown or not supported yet, and throws when it is used");
                let fault = Fault::new(import.span, message).with_code(Code::UnsupportedApi);
                faults.push(fault.suggesting(name, exports.iter().map(String::as_str), &graph.sources));
            }
        }
    }
    faults
}

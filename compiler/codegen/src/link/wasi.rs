//! Makes a module a WASI command, with the adapter that the runtime has from `host-shims/wasi`.

use walrus::{FunctionBuilder, FunctionId, ImportKind};

use super::Linker;

/// The adapter's functions that `_start` calls.
pub struct Adapter {
    begin: FunctionId,
    end_turn: FunctionId,
}

impl Linker {
    /// Has the adapter serve the host imports, and adds its functions to the roots.
    pub(super) fn adapt_imports(&mut self, roots: &mut Vec<FunctionId>) -> Adapter {
        let imports = self.module.imports.iter().filter(|import| import.module == medlar_imports::MODULE);
        let served = imports.filter_map(|import| match import.kind {
            ImportKind::Function(function) => Some((function, self.export(&format!("wasi_{}", import.name)))),
            _ => None,
        });
        for (import, server) in served.collect::<Vec<_>>() {
            self.forward_import(import, server);
            roots.push(server);
        }
        let adapter = Adapter { begin: self.export("wasi_begin"), end_turn: self.export("wasi_end_turn") };
        roots.extend([adapter.begin, adapter.end_turn]);
        adapter
    }
}

impl Adapter {
    /// Exports `_start`, which gives the program turns for as long as it asks for them.
    pub fn export_start(&self, module: &mut walrus::Module, start: FunctionId, stack_budget: u32) {
        let mut builder = FunctionBuilder::new(&mut module.types, &[], &[]);
        builder.func_body().call(self.begin).loop_(None, |turn| {
            let again = turn.id();
            turn.i32_const(stack_budget.cast_signed()).call(start).call(self.end_turn).br_if(again);
        });
        let function = builder.finish(Vec::new(), &mut module.funcs);
        module.exports.add("_start", function);
    }
}

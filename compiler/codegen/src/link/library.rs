//! The imports of a library.

use medlar_imports::library::HOST_MODULE;
use medlar_ir::ExternId;
use medlar_ir::program::Extern;
use walrus::{FunctionId, ValType};

use super::Linker;
use crate::plan::Plan;

impl Linker {
    /// `None` for a function of the runtime.
    pub(super) fn host_import(&mut self, plan: &Plan, id: ExternId) -> Option<FunctionId> {
        let Extern { name, params, result, .. } = &plan.externs[id];
        let name = name.strip_prefix(Extern::HOST_PREFIX)?;
        let ty = self.module.types.add(&vec![ValType::F64; params.len()], result.map(|_| ValType::F64).as_slice());
        Some(self.module.add_import_func(HOST_MODULE, name, ty).0)
    }

    /// Has the runtime serve `fatal` itself, and returns the function that does.
    pub(super) fn serve_fatal(&mut self) -> FunctionId {
        let import = self.module.imports.get_func(medlar_imports::MODULE, "fatal").expect("the runtime can fail");
        let server = self.export("library_fatal");
        self.forward_import(import, server);
        server
    }
}

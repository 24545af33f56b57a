//! Guesses which functions run often, and so are worth fast code rather than small code.

use medlar_ir::FuncId;
use medlar_ir::program::{Export, Role};

use super::{Plan, Target};

/// A program of more instructions than this must show that a function repeats. In a smaller one, being recursive or
/// called through the table is enough.
const SMALL_PROGRAM: usize = 100_000;
/// The same for the library, of which much may be linked and little used. It counts the whole module.
const SMALL_MODULE: usize = 40_000;

/// Register allocation takes time quadratic in the blocks of a function, so one larger than this gets no inline paths.
const HUGE_FUNCTION: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    /// Only blocks that are not expected to run call it, or it is too large to be made larger.
    Rare,
    Once,
    Repeated,
}

impl Plan<'_> {
    pub(super) fn spread_heat(&mut self, table: &[FuncId]) {
        let size = |counts: &dyn Fn(FuncId) -> bool| -> usize {
            self.units.iter().filter(|it| counts(*it.0)).map(|it| it.1.insts().count()).sum()
        };
        let in_prelude = |id: FuncId| self.image.functions[id].in_prelude;
        let (is_small, is_all_small) = (size(&|id| !in_prelude(id)) <= SMALL_PROGRAM, size(&|_| true) <= SMALL_MODULE);
        let is_trusted = |id| if in_prelude(id) { is_all_small } else { is_small };
        let through_table = |id| if is_trusted(id) { Heat::Repeated } else { Heat::Once };
        let mut pending: Vec<_> = table.iter().map(|&id| (id, through_table(id))).collect();
        pending.push((self.image.entry, Heat::Once));
        let heat_of = |export: &Export| if export.role == Role::Failure { Heat::Once } else { Heat::Repeated };
        pending.extend(self.image.exports.iter().map(|export| (export.function, heat_of(export))));
        while let Some((id, mut heat)) = pending.pop() {
            let unit = self.units.get_mut(&id).expect("the function is reached");
            let code = &self.image.functions[id];
            let calls_itself =
                || unit.insts().any(|(_, it)| Target::of(&unit.body.values[it].op) == Some(Target::Function(id)));
            if code.is_shared {
                heat = Heat::Once;
            } else if unit.heat < Heat::Once && unit.recursive && !code.in_prelude && (is_small || calls_itself()) {
                heat = Heat::Repeated;
            }
            if heat <= unit.heat {
                continue;
            }
            unit.heat = heat;
            for (_, block, node) in unit.flow.blocks().filter(|&(_, block, _)| unit.flow.coldness[block].rare == 0) {
                let heat = if unit.is_hot(block, node) { Heat::Repeated } else { Heat::Once };
                let insts = unit.body.blocks[block].insts.iter();
                let callees = insts.filter_map(|&inst| Target::of(&unit.body.values[inst].op)?.function());
                pending.extend(callees.map(|callee| (callee, heat)));
            }
        }
        for unit in self.units.values_mut().filter(|unit| unit.insts().count() > HUGE_FUNCTION) {
            unit.heat = Heat::Rare;
        }
    }
}

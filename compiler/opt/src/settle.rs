//! Cranelift computes a pure value where it is first needed, not where it stands. That undoes hoisting wherever a
//! floating-point constant is involved, and makes a long sum wait, with all its terms spilled, until its end. So such
//! values are stored, where they stand, to a variable that nothing reads.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::image::Global;
use medlar_ir::{Function, GlobalId, Image, NumOp, Op, Range, Repr, Ty, Value};

use crate::budget;
use crate::graph::{self, Loops};

/// The variables. A module has them only if they are used.
#[derive(Clone, Copy)]
pub struct Sinks {
    double: GlobalId,
    integer: GlobalId,
}

impl Sinks {
    pub fn new(image: &mut Image) -> Self {
        let [double, integer] =
            [Ty::NUMBER, Ty::int(Range::I32)].map(|ty| image.globals.push(Global { ty, initial: None }));
        Self { double, integer }
    }

    pub fn settle_values(self, function: &mut Function) {
        let cfg = Cfg::new(function);
        let settled = find_late_values(function, &cfg);
        for block in cfg.order {
            for inst in std::mem::take(&mut function.blocks[block].insts) {
                function.blocks[block].insts.push(inst);
                if settled.contains(inst) {
                    let sink = if function.ty(inst).repr() == Repr::I32 { self.integer } else { self.double };
                    let store = function.add_value(Op::StoreGlobal(sink), &[inst], Ty::NEVER);
                    function.blocks[block].insts.push(store);
                }
            }
        }
    }
}

fn find_late_values(function: &Function, cfg: &Cfg) -> EntitySet<Value> {
    let (loops, cold) = (Loops::new(cfg), graph::cold_blocks(function, cfg));
    let homes = graph::homes(function, &cfg.order);
    let mut late = EntitySet::new();
    let mut involves_constant = EntitySet::new();
    // How many elements wait to be added to each sum.
    let mut terms = SecondaryMap::<Value, usize>::new();
    for &block in cfg.order.iter().filter(|&&block| !cold.contains(block)) {
        let innermost = loops.around(block).next();
        for &value in &function.blocks[block].insts {
            let inst = &function.values[value];
            let is_arithmetic = matches!(inst.op, Op::Num(_));
            let has_constant = |&arg: &Value| function.as_const(arg).is_some() || involves_constant.contains(arg);
            if is_arithmetic && inst.ty.repr() == Repr::F64 && inst.args.iter().any(has_constant) {
                involves_constant.insert(value);
            }
            let Some(innermost) = innermost else { continue };
            let is_outside = |&arg: &Value| homes[arg].is_some_and(|home| !loops.contains(innermost, home));
            late.extend(inst.args.iter().copied().filter(|arg| involves_constant.contains(*arg) && is_outside(arg)));
            terms[value] = match inst.op {
                Op::LoadElement(_) => 1,
                Op::Num(NumOp::Add | NumOp::IntAdd) => inst.args.iter().map(|&arg| terms[arg]).sum(),
                Op::Num(_) | Op::Assume => inst.args.iter().map(|&arg| terms[arg].min(1)).max().unwrap_or(0),
                _ => 0,
            };
            if terms[value] >= budget::WAITING_TERMS && inst.ty.repr() != Repr::I64 {
                late.insert(value);
                terms[value] = 0;
            }
        }
    }
    late
}

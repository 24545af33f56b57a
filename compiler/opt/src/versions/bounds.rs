//! Makes the guards on indices cheaper, once they have all been placed.

use medlar_abi::cell::{array, typed_array};
use medlar_ir::cfg::{Cfg, reverse_postorder};
use medlar_ir::{Elements, Field, Function, Kinds, Op, Range, Storage, Ty, Value};
use rustc_hash::FxHashMap;

use super::emit::Emitter;
use crate::graph::{self, Loops, root, split_offset};

/// Guards on the indices `i + a`, `i + b`… of one array, with no effect among them, become guards on the least and
/// the greatest, where the first was. Simplification drops the one on the least if it cannot be negative.
pub fn merge_guards(function: &mut Function) {
    for block in reverse_postorder(function) {
        let (mut emit, insts) = Emitter::rebuild(function, block);
        let function = &*emit.function;
        let runs: Vec<_> = insts.split_inclusive(|&it| matches!(function.values[it].op, Op::Checkpoint(_))).collect();
        for run in runs {
            let mut spans = FxHashMap::<(Value, Value), Option<Range>>::default();
            for (key, _, offset) in run.iter().filter_map(|&inst| bounds_guard(emit.function, inst)) {
                let span = spans.entry(key).or_default();
                *span = Some(span.map_or(Range::new(offset, offset), |span| span.join(Range::new(offset, offset))));
            }
            for &inst in run {
                let Some((key, test, offset)) = bounds_guard(emit.function, inst) else {
                    emit.keep(inst);
                    continue;
                };
                match spans.insert(key, None).flatten() {
                    Some(span) if span.lo < span.hi => guard_span(&mut emit, test, span.lo - offset, span.hi - offset),
                    Some(_) => emit.keep(inst),
                    None => {}
                }
            }
        }
    }
}

/// For a guard on an index: the array and the index's base, the test, and the index's offset from its base.
fn bounds_guard(function: &Function, inst: Value) -> Option<((Value, Value), Value, i64)> {
    let (Op::Guard, &[test]) = (&function.values[inst].op, &function.values[inst].args[..]) else { return None };
    let (Op::InBounds(_), &[array, index]) = (&function.values[test].op, &function.values[test].args[..]) else {
        return None;
    };
    let (base, offset) = split_offset(function, index);
    let is_exact = offset == 0 || function.ty(function.values[root(function, index)].args[0]).range().is_some();
    let is_near = is_exact && i16::try_from(offset).is_ok() && function.ty(index).range()?.is_within(Range::SAFE);
    is_near.then_some(((root(function, array), base), test, offset))
}

/// Guards the indices at these distances from the one that is tested.
fn guard_span(emit: &mut Emitter, test: Value, below: i64, above: i64) {
    let test = emit.function.values[test].clone();
    let [least, greatest] = [below, above].map(|distance| {
        let distance = emit.integer(distance as i32);
        emit.arithmetic(medlar_ir::NumOp::IntAdd, &[test.args[1], distance])
    });
    emit.require(least, Range::new(0, i64::MAX));
    emit.guard(test.op, &[test.args[0], greatest]);
}

/// Gives each access in a loop the parts of its array as operands, so that their loads can be shared and hoisted.
pub fn expose_parts(function: &mut Function) {
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let homes = graph::homes(function, &cfg.order);
    for &block in &cfg.order {
        let Some(innermost) = loops.around(block).next() else { continue };
        let (mut emit, insts) = Emitter::rebuild(function, block);
        for inst in insts {
            let access = emit.function.values[inst].clone();
            let is_outer = |array: Value| homes[array].is_none_or(|home| !loops.contains(innermost, home));
            let parts = match access.op {
                Op::InBounds(elements) if is_outer(access.args[0]) => vec![bound(&mut emit, elements, access.args[0])],
                Op::LoadElement(elements) | Op::StoreElement(elements) if is_outer(access.args[0]) => {
                    place(&mut emit, elements, access.args[0])
                }
                _ => Vec::new(),
            };
            emit.function.values[inst].args.extend(parts);
            emit.keep(inst);
        }
    }
}

fn load_part(emit: &mut Emitter, elements: Elements, array: Value, offset: u32, storage: Storage, ty: Ty) -> Value {
    emit.push(Op::Load(Field { offset, storage, alias: elements.extent }), &[array], ty)
}

/// Read as signed, it has the same bits.
fn bound(emit: &mut Emitter, elements: Elements, array: Value) -> Value {
    let offset = if elements.typed { typed_array::LENGTH } else { array::DENSE };
    load_part(emit, elements, array, offset, Storage::I32, Ty::int(Range::I32))
}

fn place(emit: &mut Emitter, elements: Elements, array: Value) -> Vec<Value> {
    let offset = if elements.typed { typed_array::STORE } else { array::STORE };
    let store = load_part(emit, elements, array, offset, Storage::Ref, Ty::of(Kinds::CELL));
    let start = elements
        .typed
        .then(|| load_part(emit, elements, array, typed_array::BYTE_OFFSET, Storage::I32, Ty::int(Range::I32)));
    [store].into_iter().chain(start).collect()
}

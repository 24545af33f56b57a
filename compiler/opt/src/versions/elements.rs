//! Takes accesses to arrays to be in bounds, and to find an element.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{AliasId, BlockId, Elements, Function, Kinds, Op, Term, Ty, Value};
use rustc_hash::FxHashSet;

use super::emit::Emitter;
use crate::effects::World;
use crate::graph::{self, root};
use crate::simplify::infer::ROOMY;
use crate::simplify::stored_type;

/// Returns the gain.
pub fn guard_accesses(function: &mut Function, world: World) -> usize {
    let order = reverse_postorder(function);
    let (probes, sparse) = find_probes(function, &order);
    let weight = super::weights(function);
    let mut read = FxHashSet::default();
    let mut gain = 0;
    for block in order {
        let (mut emit, insts) = Emitter::rebuild(function, block);
        for inst in insts {
            let (op, args) = (emit.function.values[inst].op.clone(), emit.function.values[inst].args.clone());
            let place = |function: &Function| (root(function, args[0]), root(function, args[1]));
            match op {
                Op::GetElement(elements)
                    if !probes.contains(inst)
                        && !stored_type(elements, emit.function.ty(inst)).is(Kinds::UNDEFINED) =>
                {
                    read.insert(place(emit.function));
                    let index = guard_index(&mut emit, elements, args[0], args[1]);
                    let ty = emit.function.ty(inst);
                    let (element, ty) = load(&mut emit, elements, args[0], index, ty);
                    graph::make_assume(emit.function, inst, element);
                    emit.function.values[inst].ty = ty;
                    gain += weight(block);
                }
                Op::SetElement(elements) => {
                    let is_length = matches!(emit.function.values[place(emit.function).1].op, Op::Length(_));
                    let may_append = is_length || sparse.contains(elements.alias) || !world.is_presized(elements);
                    if elements.typed || !may_append || read.contains(&place(emit.function)) {
                        emit.function.values[inst].args[1] = guard_index(&mut emit, elements, args[0], args[1]);
                        emit.function.values[inst].op = Op::StoreElement(elements);
                        gain += weight(block);
                    }
                }
                _ => {}
            }
            emit.keep(inst);
        }
    }
    gain
}

/// The reads whose result is tested, as it may well be missing, and the arrays that are tested for `undefined`.
fn find_probes(function: &Function, order: &[BlockId]) -> (EntitySet<Value>, EntitySet<AliasId>) {
    let (mut probes, mut sparse) = (EntitySet::new(), EntitySet::new());
    for &block in order {
        let Term::Branch(condition, _) = function.blocks[block].term else { continue };
        let test = &function.values[condition];
        let Some(subject) = test.args.first().map(|&subject| root(function, subject)) else { continue };
        let Op::GetElement(elements) = function.values[subject].op else { continue };
        match test.op {
            Op::Is(kinds) if Kinds::NULLISH.contains(kinds) && kinds.contains(Kinds::UNDEFINED) => {
                probes.insert(subject);
                sparse.insert(elements.alias);
            }
            Op::Truthy | Op::Is(Kinds::OBJECT) if !elements.typed => _ = probes.insert(subject),
            _ => {}
        }
    }
    (probes, sparse)
}

fn guard_index(emit: &mut Emitter, elements: Elements, array: Value, index: Value) -> Value {
    let index = if emit.function.ty(index).range().is_some() { index } else { emit.require(index, ROOMY) };
    emit.guard(Op::InBounds(elements), &[array, index]);
    index
}

/// Returns the element, and its type once the guards have passed.
fn load(emit: &mut Emitter, elements: Elements, array: Value, index: Value, read: Ty) -> (Value, Ty) {
    let stored = stored_type(elements, read);
    let loaded = if elements.holey { stored.join(Ty::of(Kinds::HOLE)) } else { stored };
    let element = emit.push(Op::LoadElement(elements), &[array, index], loaded);
    // Where all else is of one kind, `undefined` is most likely there only for want of a proof.
    let defined = stored.without(Kinds::UNDEFINED);
    let is_uniform = [Kinds::NUMBER, Kinds::BOOLEAN, Kinds::STRING, Kinds::OBJECT].into_iter().any(|it| defined.is(it));
    let expected = if is_uniform { defined } else { stored };
    if expected.is(Kinds::NUMBER) {
        emit.guard(Op::Is(Kinds::NUMBER), &[element]);
    } else if loaded != expected {
        let is_missing = emit.push(Op::Is(loaded.kinds() - expected.kinds()), &[element], Ty::BOOLEAN);
        emit.guard(Op::Not, &[is_missing]);
    }
    (element, expected)
}

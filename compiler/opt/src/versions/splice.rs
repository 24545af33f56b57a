//! Binds each guard to its checkpoint, and puts a finished version in front of the general one.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::{Cfg, reverse_postorder};
use medlar_ir::{BlockId, Const, Function, Op, Term, Value};
use rustc_hash::FxHashMap;

use super::region::{Checkpoints, Version, blocks_after_effects, is_effect};
use crate::effects::World;
use crate::graph::{self, Copier};

/// Each guard, with the nearest checkpoint that dominates it. `None` for one that an effect separates from it.
fn bindings(function: &Function, world: World) -> FxHashMap<Value, Option<Value>> {
    let cfg = Cfg::new(function);
    let follows_effect = blocks_after_effects(function, &cfg, world);
    let mut at_end = SecondaryMap::<BlockId, Option<Value>>::new();
    let mut bindings = FxHashMap::default();
    for &block in &cfg.order {
        let mut nearest =
            cfg.immediate_dominator(block).and_then(|above| at_end[above]).filter(|_| !follows_effect[block]);
        for &inst in &function.blocks[block].insts {
            match &function.values[inst].op {
                Op::Checkpoint(_) => nearest = Some(inst),
                Op::Guard => _ = bindings.insert(inst, nearest),
                op if is_effect(world, op) => nearest = None,
                _ => {}
            }
        }
        at_end[block] = nearest;
    }
    bindings
}

/// Copying blocks can, rarely, leave a guard without a checkpoint. Such a version could repeat an effect.
pub fn are_guards_bound(function: &Function, world: World) -> bool {
    bindings(function, world).values().all(Option::is_some)
}

/// That frees the values which only they kept. No guard can move afterwards.
pub fn drop_unused_checkpoints(function: &mut Function, world: World) {
    let mut used = EntitySet::new();
    used.extend(bindings(function, world).into_values().flatten());
    for block in function.blocks.values_mut() {
        block.insts.retain(|&inst| !matches!(function.values[inst].op, Op::Checkpoint(_)) || used.contains(inst));
    }
}

pub fn splice(general: &mut Function, version: Version, checkpoints: &Checkpoints, world: World) {
    let Version { head, mut body, arguments, .. } = version;
    let bindings = bindings(&body, world);
    let mut copier = Copier::default();
    let params = std::mem::take(&mut body.blocks[body.entry].params);
    params.into_iter().zip(arguments).for_each(|(param, argument)| copier.bind_value(param, argument));
    let blocks = reverse_postorder(&body);
    copier.copy(&body, &blocks, general);
    general.blocks[head].term = Term::Jump(copier.block(body.entry).into());

    let mut exits = FxHashMap::default();
    for original in blocks {
        let block = copier.block(original);
        for (position, inst) in body.blocks[original].insts.iter().enumerate().rev() {
            if let Op::Guard | Op::Checkpoint(_) = body.values[*inst].op {
                general.blocks[block].insts.remove(position);
            }
            let Some(checkpoint) = bindings.get(inst) else { continue };
            let checkpoint = checkpoint.expect("only versions whose guards are bound are spliced");
            let resume = resume(general, copier.value(checkpoint), checkpoints);
            let condition = copier.value(body.values[*inst].args[0]);
            let rest = graph::split_block(general, block, position);
            general.blocks[block].term = if general.as_const(condition) == Some(Const::Bool(false)) {
                resume
            } else {
                let exit = *exits.entry(checkpoint).or_insert_with(|| {
                    general.blocks.push(medlar_ir::Block { term: resume, cold: true, ..Default::default() })
                });
                Term::Branch(condition, [rest.into(), exit.into()])
            };
        }
    }
}

fn resume(general: &Function, checkpoint: Value, checkpoints: &Checkpoints) -> Term {
    let inst = &general.values[checkpoint];
    let Op::Checkpoint(target) = inst.op else { unreachable!("guards are bound to checkpoints") };
    let moves = checkpoints.live(target).iter().copied().zip(inst.args.iter().copied());
    Term::Resume(target, moves.filter(|(to, from)| to != from).collect())
}

//! Guarded versions. A hot region is copied into a function of its own, where guards make likely things certain.
//! The copy is optimised, and spliced back in front of the general version, to which a failed guard leads.
//!
//! Guards carry no state. A `Checkpoint` follows every effect and every merge of paths with effects, so the nearest
//! one that dominates a guard is always a place from which the general version can do the same work again.

mod bounds;
mod elements;
mod emit;
mod integers;
mod region;
mod splice;

use cranelift_entity::EntitySet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Function, Op, Value};

use self::region::{Checkpoints, Region, Version};
use crate::calls::graph::Heat;
use crate::effects::World;
use crate::graph::{self, Loops};
use crate::loops::{self, hoist_invariants};
use crate::simplify::selects::form_selects;
use crate::simplify::simplify;
use crate::{budget, zeros};

/// Returns whether it made any. If so, no pass that needs SSA form can follow.
pub fn add_versions(function: &mut Function, world: World, heat: Heat) -> bool {
    let mut regions = choose_regions(function, heat);
    if regions.is_empty() {
        return false;
    }
    let mut general = function.clone();
    let checkpoints = Checkpoints::place(&mut general, world, &mut regions);
    let sign_matters = zeros::sign_matters(&general, |_, _| true);
    let make = |region: &Region| {
        let mut version = region.copy(&general, &checkpoints, world);
        optimize_version(&mut version, world, &checkpoints, &sign_matters).then_some(version)
    };
    let versions: Vec<_> = regions.iter().filter_map(make).collect();
    if versions.is_empty() {
        return false;
    }
    versions.into_iter().for_each(|version| splice::splice(&mut general, version, &checkpoints, world));
    *function = general;
    true
}

/// The outermost loops that can have a version, or else the whole of a function that is called repeatedly.
fn choose_regions(function: &Function, heat: Heat) -> Vec<Region> {
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), graph::cold_blocks(function, &cfg));
    let region = |head: BlockId, blocks: &[BlockId]| {
        let warm: Vec<_> = blocks.iter().copied().filter(|&block| !cold.contains(block)).collect();
        let size: usize = warm.iter().map(|&block| graph::block_size(function, block)).sum();
        let mut ops = warm.iter().flat_map(|&block| &function.blocks[block].insts).map(|&it| &function.values[it].op);
        let is_possible = !cold.contains(head) && size <= budget::VERSION_SIZE && !ops.any(|op| *op == Op::Yield);
        is_possible.then(|| Region::new(function, &cfg, head, warm))
    };
    let mut regions = Vec::new();
    let mut covered = EntitySet::new();
    for (id, looped) in loops.all.iter().rev() {
        if looped.parent.is_some_and(|parent| covered.contains(parent)) {
            covered.insert(id);
        } else if let Some(region) = region(looped.header, &looped.blocks) {
            covered.insert(id);
            regions.push(region);
        }
    }
    if regions.is_empty() && heat == Heat::Repeatedly {
        regions.extend(region(function.entry, &cfg.order));
    }
    regions
}

/// Returns whether the version is sound, and gains enough to be worth its size.
fn optimize_version(
    version: &mut Version,
    world: World,
    checkpoints: &Checkpoints,
    general_signs: &EntitySet<Value>,
) -> bool {
    let body = &mut version.body;
    let mut gain = elements::guard_accesses(body, world);
    simplify(body, world);
    let signs = zeros::sign_matters(body, |block, index| general_signs.contains(checkpoints.live(block)[index]));
    gain += integers::speculate(body, &signs);
    let is_worthwhile = gain >= budget::LEAST_GAIN && gain * budget::SIZE_PER_GAIN >= graph::size(body);
    integers::guard_loop_variables(body, world, &version.initial_types);
    if !is_worthwhile && !loops::can_overlap(body, world) {
        return false;
    }
    simplify(body, world);
    let mut run = |pass: &dyn Fn(&mut Function) -> bool| {
        let changed = pass(body);
        if changed {
            simplify(body, world);
        }
        changed
    };
    run(&form_selects);
    run(&|body| hoist_invariants(body, world));
    (0..budget::UNROLL_ROUNDS)
        .all(|_| run(&|body| loops::unroll_loops(body, Heat::Seldom, budget::GUARDED_UNROLLED_SIZE)));
    run(&|body| {
        bounds::merge_guards(body);
        hoist_invariants(body, world);
        bounds::expose_parts(body);
        hoist_invariants(body, world);
        loops::overlap_inner_loops(body, world);
        splice::drop_unused_checkpoints(body, world);
        true
    });
    run(&|body| loops::rotate_loops(body, world));

    splice::are_guards_bound(body, world)
}

/// How much one thing saved in each block counts for.
fn weights(function: &Function) -> impl Fn(BlockId) -> usize + use<> {
    let loops = Loops::new(&Cfg::new(function));
    move |block| budget::LOOP_WEIGHT.pow(loops.depth(block).min(3) as u32)
}

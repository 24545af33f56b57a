//! Marks the places at which a region's general version can take over, and copies the region.

use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexSet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{Args, BlockId, Const, Edge, Function, Kinds, Op, Term, Ty, Value};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::emit::Emitter;
use crate::effects::World;
use crate::graph::{self, Copier};

pub struct Region {
    /// A loop's header, or the function's entry.
    head: BlockId,
    /// Those that are expected to run. They include `head`.
    blocks: Vec<BlockId>,
    /// Empty blocks on the edges that leave the region, other than those that guards will stand for.
    exits: Vec<BlockId>,
    initial_types: Vec<Ty>,
}

/// A region as a function.
pub struct Version {
    pub head: BlockId,
    pub body: Function,
    /// What its parameters stand for: the head's parameters, and then the values from before the region.
    pub arguments: Vec<Value>,
    /// For a loop, the types with which the head's parameters enter it.
    pub initial_types: Vec<Ty>,
}

/// The blocks of the general version that can take over, with the values of their region that are live there.
#[derive(Default)]
pub struct Checkpoints {
    live: SecondaryMap<BlockId, Option<Vec<Value>>>,
    cold: EntitySet<BlockId>,
}

/// What must not be done twice. A call without effects counts too, or failing guards could repeat it without bound.
pub fn is_effect(world: World, op: &Op) -> bool {
    world.is_observable(op) || matches!(op, Op::Call(_))
}

/// Whether an effect can come between each block and its immediate dominator.
pub fn blocks_after_effects(function: &Function, cfg: &Cfg, world: World) -> SecondaryMap<BlockId, bool> {
    graph::since_dominator(cfg, |block| {
        function.blocks[block].insts.iter().any(|&it| is_effect(world, &function.values[it].op))
    })
}

impl Checkpoints {
    /// Splits blocks so that each checkpoint is the start of one without parameters.
    pub fn place(function: &mut Function, world: World, regions: &mut [Region]) -> Self {
        let cfg = Cfg::new(function);
        let follows_effect = blocks_after_effects(function, &cfg, world);
        let mut checkpoints = Self { cold: graph::cold_blocks(function, &cfg), ..Self::default() };
        for region in regions.iter_mut() {
            let members: FxHashSet<_> = region.blocks.iter().copied().collect();
            for block in region.blocks.clone() {
                let first_new = region.blocks.len();
                checkpoints.split_edges(function, region, &members, block);
                for position in (0..graph::end_position(function, block)).rev() {
                    if is_effect(world, &function.values[function.blocks[block].insts[position]].op) {
                        region.blocks.push(graph::split_block(function, block, position + 1));
                    }
                }
                if block == region.head || follows_effect[block] {
                    region.blocks.push(graph::split_block(function, block, 0));
                }
                region.blocks[first_new..].iter().for_each(|&new| checkpoints.live[new] = Some(Vec::new()));
            }
            region.exits.iter().for_each(|&exit| checkpoints.live[exit] = Some(Vec::new()));
        }
        checkpoints.find_live_values(function, regions);
        checkpoints
    }

    pub fn live(&self, block: BlockId) -> &[Value] {
        self.live[block].as_deref().unwrap_or_default()
    }

    fn split_edges(
        &mut self,
        function: &mut Function,
        region: &mut Region,
        members: &FxHashSet<BlockId>,
        block: BlockId,
    ) {
        let term = function.blocks[block].term.clone();
        let guarded = self.unlikely_side(&term);
        for (index, edge) in term.edges().iter().enumerate().filter(|&(index, _)| Some(index) != guarded) {
            if !members.contains(&edge.target) {
                let exit = graph::split_edge(function, block, index);
                function.blocks[exit].cold |= self.cold.contains(edge.target);
                region.exits.push(exit);
            } else if let Term::Invoke(..) = term {
                region.blocks.push(graph::split_edge(function, block, index));
            }
        }
    }

    /// The edge of a branch that a guard will stand for.
    fn unlikely_side(&self, term: &Term) -> Option<usize> {
        let Term::Branch(_, edges) = term else { return None };
        edges.iter().position(|edge| self.cold.contains(edge.target))
    }

    fn find_live_values(&mut self, function: &Function, regions: &[Region]) {
        let cfg = Cfg::new(function);
        let mut users = SecondaryMap::<Value, Vec<BlockId>>::new();
        for &block in &cfg.order {
            graph::operands(function, block).for_each(|value| users[value].push(block));
        }
        let mut last_live = SecondaryMap::<BlockId, Option<Value>>::new();
        let mut region_of = SecondaryMap::<BlockId, Option<BlockId>>::new();
        for region in regions {
            region.blocks.iter().chain(&region.exits).for_each(|&block| region_of[block] = Some(region.head));
            for &home in &region.blocks {
                for value in graph::definitions(function, home) {
                    let mut pending = std::mem::take(&mut users[value]);
                    while let Some(block) = pending.pop() {
                        if block == home || last_live[block].replace(value) == Some(value) {
                            continue;
                        }
                        pending.extend(&cfg.predecessors[block]);
                        if let Some(live) = self.live[block].as_mut().filter(|_| region_of[block] == Some(region.head))
                        {
                            live.push(value);
                        }
                    }
                }
            }
        }
    }
}

impl Region {
    pub fn new(function: &Function, cfg: &Cfg, head: BlockId, blocks: Vec<BlockId>) -> Self {
        let entries = cfg.predecessors[head].iter().filter(|&&from| !cfg.dominates(head, from));
        let mut initial_types = Vec::new();
        for edge in entries.flat_map(|&from| function.blocks[from].term.edges()).filter(|edge| edge.target == head) {
            initial_types.resize(edge.args.len(), Ty::NEVER);
            initial_types.iter_mut().zip(&edge.args).for_each(|(ty, &arg)| *ty = ty.join(function.ty(arg)));
        }
        Self { head, blocks, exits: Vec::new(), initial_types }
    }

    pub fn copy(&self, general: &Function, checkpoints: &Checkpoints, world: World) -> Version {
        let blocks: Vec<_> = self.blocks.iter().chain(&self.exits).copied().collect();
        let defined: FxHashSet<_> = blocks.iter().flat_map(|&block| graph::definitions(general, block)).collect();
        let head_params = &general.blocks[self.head].params;
        let used = blocks.iter().flat_map(|&block| graph::operands(general, block));
        let outer = used.filter(|&value| !defined.contains(&value) && general.as_const(value).is_none());
        let arguments: IndexSet<_, FxBuildHasher> = head_params.iter().copied().chain(outer).collect();

        let mut body = Function::default();
        let mut copier = Copier::default();
        for &argument in &arguments {
            copier.bind_value(argument, body.add_param(body.entry, general.ty(argument)));
        }
        let start = general.blocks[self.head].term.edges()[0].target;
        let entry = body.entry;
        add_checkpoint(&mut body, &copier, checkpoints, start, entry);
        for &argument in &arguments {
            if let Op::LoadGlobal(global) = general.values[argument].op
                && world.effects.literals.has(global)
                && general.ty(argument).is(Kinds::OBJECT)
            {
                // Loaded again, it is seen to be a literal.
                let mut emit = Emitter::new(&mut body, entry);
                let reloaded = emit.push(Op::LoadGlobal(global), &[], general.ty(argument));
                emit.guard(Op::Same, &[reloaded, copier.value(argument)]);
                copier.bind_value(argument, reloaded);
            }
        }
        copier.copy(general, &blocks, &mut body);
        let entering = Args::from_slice(&body.params()[..head_params.len()]);
        body.blocks[body.entry].term = Term::Jump(Edge { target: copier.block(self.head), args: entering });

        for &block in &blocks {
            if checkpoints.live[block].is_some() {
                add_checkpoint(&mut body, &copier, checkpoints, block, copier.block(block));
            }
            if let Some(side) = checkpoints.unlikely_side(&general.blocks[block].term) {
                guard_branch(&mut body, copier.block(block), side);
            }
        }
        for exit in self.exits.iter().map(|&exit| copier.block(exit)) {
            let never = body.constant(Const::Bool(false));
            Emitter::new(&mut body, exit).guard_that(never);
            body.blocks[exit].term = Term::Unreachable;
        }
        let initial_types = self.initial_types.clone();
        Version { head: self.head, body, arguments: arguments.into_iter().collect(), initial_types }
    }
}

fn add_checkpoint(body: &mut Function, copier: &Copier, checkpoints: &Checkpoints, general: BlockId, at: BlockId) {
    let live: Args = checkpoints.live(general).iter().map(|&value| copier.value(value)).collect();
    let checkpoint = body.add_value(Op::Checkpoint(general), &live, Ty::NEVER);
    body.blocks[at].insts.insert(0, checkpoint);
}

/// Replaces the branch that ends a block by a guard that it does not take one side.
fn guard_branch(body: &mut Function, block: BlockId, side: usize) {
    let Term::Branch(condition, edges) = std::mem::take(&mut body.blocks[block].term) else { return };
    let mut emit = Emitter::new(body, block);
    if side == 0 {
        emit.guard(Op::Not, &[condition])
    } else {
        emit.guard_that(condition)
    }
    body.blocks[block].term = Term::Jump(edges[1 - side].clone());
}

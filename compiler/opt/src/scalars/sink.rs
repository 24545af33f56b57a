//! Partial escape analysis. An object's slots are variables until it escapes, and it is allocated only there, with
//! the values that they then have. So a constructor's stores become operands of its allocation.

use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::{IndexMap, IndexSet};
use medlar_ir::cfg::Cfg;
use medlar_ir::{Aliases, Args, BlockId, Const, Function, Kinds, Op, SsaBuilder, Ty, Value, Variable};
use rustc_hash::FxBuildHasher;

use crate::budget;
use crate::effects::World;
use crate::graph::{self, as_integer, end_position, is_allocation};
use crate::simplify::fold::{field_index, shape_of};

/// Returns whether any allocation went or moved.
pub fn sink_allocations(function: &mut Function, world: World) -> bool {
    let cfg = Cfg::new(function);
    let cold = graph::cold_blocks(function, &cfg);
    let mut objects = find_objects(function, &cfg, world);
    // An object that another holds must wait until that one is dealt with, so the later, outer ones go first.
    let (mut held, mut chosen) = (EntitySet::new(), EntitySet::new());
    let mut plans = Vec::new();
    while let Some((_, object)) = objects.pop() {
        if held.contains(object.value) || object.contents(function).any(|(_, value)| chosen.contains(value)) {
            continue;
        }
        if let Some(escapes) = object.plan(function, &cfg, &cold) {
            held.extend(object.contents(function).map(|(_, value)| value));
            chosen.insert(object.value);
            plans.push((object, escapes));
        }
    }
    if plans.is_empty() {
        return false;
    }
    let mut edits = Edits::default();
    plans.iter().for_each(|(object, escapes)| edits.replace(function, object, escapes));
    edits.apply(function, &cfg);
    true
}

struct Object {
    value: Value,
    home: BlockId,
    /// By block, and in order within each.
    uses: IndexMap<BlockId, Vec<Use>, FxBuildHasher>,
}

#[derive(Clone, Copy)]
struct Use {
    /// Past the instructions for the terminator.
    position: usize,
    /// `None` where the object escapes.
    access: Option<Access>,
}

/// A slot is an operand of the allocation.
#[derive(Clone, Copy)]
enum Access {
    Read(usize),
    Write(usize, Value),
    Answer(Const),
}

#[derive(Default)]
struct Escapes {
    /// Where in each block the object is allocated.
    points: IndexMap<BlockId, usize, FxBuildHasher>,
    /// The blocks that start with it allocated.
    real: IndexSet<BlockId, FxBuildHasher>,
}

fn find_objects(function: &Function, cfg: &Cfg, world: World) -> IndexMap<Value, Object, FxBuildHasher> {
    let mut objects = IndexMap::<Value, Object, FxBuildHasher>::default();
    let mut is_object = EntitySet::new();
    for &block in &cfg.order {
        let insts = &function.blocks[block].insts;
        for (position, &inst) in insts.iter().enumerate() {
            let args = &function.values[inst].args;
            for &arg in args.iter().filter(|&&arg| is_object.contains(arg)) {
                let access = access(function, world, arg, inst);
                objects[&arg].uses.entry(block).or_default().push(Use { position, access });
            }
            if is_allocation(function, inst) && args.len() <= 1 + budget::SCALAR_SLOTS {
                is_object.insert(inst);
                objects.insert(inst, Object { value: inst, home: block, uses: IndexMap::default() });
            }
        }
        for value in function.blocks[block].term.uses().filter(|&value| is_object.contains(value)) {
            objects[&value].uses.entry(block).or_default().push(Use { position: insts.len(), access: None });
        }
    }
    objects
}

/// What an instruction does with an object that has not escaped, unless it makes it escape.
fn access(function: &Function, world: World, object: Value, inst: Value) -> Option<Access> {
    let (op, args) = (&function.values[inst].op, &function.values[inst].args);
    if let Op::Same | Op::StrictEq = op {
        return Some(Access::Answer(Const::Bool(args[0] == args[1])));
    }
    if args[1..].contains(&object) {
        return None;
    }
    let shape = shape_of(function, world, object)?;
    let slots = &function.values[object].args;
    let is_array = matches!(function.values[object].op, Op::AllocateArray(..));
    let element = || {
        let slot = usize::try_from(as_integer(function, args[1])?).ok()?.checked_add(1)?;
        (is_array && !function.ty(*slots.get(slot)?).may_be(Kinds::HOLE)).then_some(slot)
    };
    match *op {
        Op::Load(field) if !is_array => Some(Access::Read(1 + field_index(shape, field)?)),
        Op::Store(field) if !is_array => Some(Access::Write(1 + field_index(shape, field)?, args[1])),
        Op::PrototypeOf => Some(shape.prototype.map_or(Access::Read(0), Access::Answer)),
        Op::HasFlags(flags) => Some(Access::Answer(Const::Bool(shape.flags.intersects(flags)))),
        Op::Length(_) if is_array => Some(Access::Answer(Const::number((slots.len() - 1) as f64))),
        Op::GetElement(_) | Op::LoadElement(_) => element().map(Access::Read),
        Op::SetElement(_) | Op::StoreElement(_) => element().map(|slot| Access::Write(slot, args[2])),
        Op::HasElement(_) | Op::InBounds(_) => element().map(|_| Access::Answer(Const::Bool(true))),
        _ => None,
    }
}

impl Object {
    /// Each slot, with every value that it may get.
    fn contents<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = (usize, Value)> + 'a {
        let written = self.uses.values().flatten().filter_map(|used| match used.access {
            Some(Access::Write(slot, value)) => Some((slot, value)),
            _ => None,
        });
        function.values[self.value].args.iter().copied().enumerate().chain(written)
    }

    fn first_escape(&self, block: BlockId) -> Option<usize> {
        self.uses.get(&block)?.iter().find(|used| used.access.is_none()).map(|used| used.position)
    }

    /// Where to allocate it instead, if that gains anything.
    fn plan(&self, function: &Function, cfg: &Cfg, cold: &EntitySet<BlockId>) -> Option<Escapes> {
        let is_affordable = |escapes: &Escapes| {
            let warm = escapes.points.keys().filter(|&&block| !cold.contains(block)).count();
            escapes.points.len() <= budget::MATERIALISATIONS && (warm <= 1 || self.saves_accesses(escapes))
        };
        let far = self.first_escape(self.home).is_none().then(|| self.find_escapes(function, cfg)).flatten();
        let escapes = far.filter(is_affordable).unwrap_or_else(|| {
            let position = self.first_escape(self.home).unwrap_or(usize::MAX).min(end_position(function, self.home));
            let real = self.uses.keys().copied().filter(|&block| block != self.home).collect();
            Escapes { points: [(self.home, position)].into_iter().collect(), real }
        });
        (!escapes.points.contains_key(&self.home) || self.saves_accesses(&escapes)).then_some(escapes)
    }

    fn saves_accesses(&self, escapes: &Escapes) -> bool {
        self.uses.iter().any(|(block, uses)| {
            !escapes.real.contains(block) && escapes.points.get(block).is_none_or(|&point| uses[0].position < point)
        })
    }

    fn find_escapes(&self, function: &Function, cfg: &Cfg) -> Option<Escapes> {
        let live = self.live_blocks(cfg)?;
        let mut escapes = Escapes::default();
        escapes.points.extend(self.uses.keys().filter_map(|&block| Some((block, self.first_escape(block)?))));
        let mut ending_real: Vec<_> = escapes.points.keys().copied().collect();
        while let Some(block) = ending_real.pop() {
            for next in function.blocks[block].term.successors().filter(|next| live.contains(next)) {
                if !escapes.real.insert(next) {
                    continue;
                }
                ending_real.push(next);
                // Where paths meet, it must have been allocated on all of them.
                for &other in &cfg.predecessors[next] {
                    escapes.points.entry(other).or_insert_with(|| {
                        ending_real.push(other);
                        usize::MAX
                    });
                }
            }
        }
        escapes.points.retain(|block, _| !escapes.real.contains(block));
        escapes.points.iter_mut().for_each(|(&block, point)| *point = end_position(function, block).min(*point));
        Some(escapes)
    }

    /// The blocks at whose start it is still to be used.
    fn live_blocks(&self, cfg: &Cfg) -> Option<IndexSet<BlockId, FxBuildHasher>> {
        let mut live = IndexSet::default();
        let mut pending: Vec<_> = self.uses.keys().copied().collect();
        while let Some(block) = pending.pop() {
            if block != self.home && live.insert(block) {
                pending.extend(&cfg.predecessors[block]);
            }
            if live.len() > budget::SCALAR_BLOCKS {
                return None;
            }
        }
        Some(live)
    }
}

/// Changes that wait until all objects have been dealt with, so that positions stay right.
#[derive(Default)]
struct Edits {
    ssa: SsaBuilder,
    removed: EntitySet<Value>,
    inserted: SecondaryMap<BlockId, Vec<(usize, Value)>>,
    reads: EntitySet<Value>,
}

impl Edits {
    fn replace(&mut self, function: &mut Function, object: &Object, escapes: &Escapes) {
        let allocation = function.values[object.value].clone();
        let mut types = vec![Ty::NEVER; allocation.args.len()];
        object.contents(function).for_each(|(slot, value)| types[slot] = types[slot].join(function.ty(value)));
        let slots: Vec<_> = types.into_iter().map(|ty| self.ssa.variable(ty)).collect();
        let pointer = self.ssa.variable(allocation.ty);
        slots.iter().zip(&allocation.args).for_each(|(&slot, &value)| self.ssa.write(slot, object.home, value));
        self.removed.insert(object.value);

        let unused_points = escapes.points.keys().filter(|&block| !object.uses.contains_key(block));
        for &block in object.uses.keys().chain(unused_points) {
            let uses = object.uses.get(&block).map_or(&[][..], Vec::as_slice);
            let point = escapes.points.get(&block).copied();
            let real_from = if escapes.real.contains(&block) { 0 } else { point.unwrap_or(usize::MAX) };
            let (before, after) = uses.split_at(uses.partition_point(|used| used.position < real_from));
            for (position, access) in before.iter().filter_map(|used| Some((used.position, used.access?))) {
                self.perform(function, block, function.blocks[block].insts[position], access, &slots);
            }
            if let Some(position) = point {
                let args: Args = slots.iter().map(|&slot| self.ssa.read(function, slot, block)).collect();
                let real = function.add_value(allocation.op.clone(), &args, allocation.ty);
                function.values[real].site = allocation.site;
                self.inserted[block].push((position, real));
                self.ssa.write(pointer, block, real);
            }
            for used in after {
                let real = self.ssa.read(function, pointer, block);
                let redirect = |value| if value == object.value { real } else { value };
                match function.blocks[block].insts.get(used.position) {
                    Some(&inst) => function.values[inst].args.iter_mut().for_each(|arg| *arg = redirect(*arg)),
                    None => function.blocks[block].term.map_uses(redirect),
                }
            }
        }
    }

    fn perform(&mut self, function: &mut Function, block: BlockId, inst: Value, access: Access, slots: &[Variable]) {
        let result = match access {
            Access::Read(slot) => self.ssa.read(function, slots[slot], block),
            Access::Answer(constant) => function.constant(constant),
            Access::Write(slot, value) => {
                self.removed.insert(inst);
                return self.ssa.write(slots[slot], block, value);
            }
        };
        graph::make_assume(function, inst, result);
        self.reads.insert(inst);
    }

    fn apply(mut self, function: &mut Function, cfg: &Cfg) {
        for &block in &cfg.order {
            let insts = &mut function.blocks[block].insts;
            self.inserted[block].sort_by_key(|&(position, _)| position);
            let mut inserted = self.inserted[block].iter().peekable();
            for (position, inst) in std::mem::take(insts).into_iter().enumerate() {
                insts.extend(std::iter::from_fn(|| inserted.next_if(|(at, _)| *at == position)).map(|&(_, new)| new));
                insts.extend(Some(inst).filter(|&inst| !self.removed.contains(inst)));
            }
            insts.extend(inserted.map(|&(_, new)| new));
        }
        self.ssa.finish(function);
        let mut aliases = Aliases::default();
        for &block in &cfg.order {
            let mut insts = std::mem::take(&mut function.blocks[block].insts);
            insts.retain(|&inst| {
                !self.reads.contains(inst)
                    || graph::replace(function, &mut aliases, inst, function.values[inst].args[0])
            });
            function.blocks[block].insts = insts;
        }
        function.map_uses(|value| aliases.resolve(value));
    }
}

//! Keeps movable values where the collector finds them.
//!
//! A value is stored in its slot at the first safepoint that it lives across, and from then on it is read from
//! there. Each block says where it expects its values, and the edges into it put them there. A loop without calls
//! expects what it reads in locals; one with calls expects them in slots, so that neither stores on each turn.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use medlar_abi::memory::COLLECTION_WANTED;
use medlar_ir::{BlockId, FuncId, Function, Kinds, Value};

use super::{Home, Lowering};
use crate::asm::vocabulary::*;
use crate::plan::flow::{Coldness, Node};
use crate::plan::liveness::{Liveness, Tracked};
use crate::plan::{self, Plan, Target, Unit};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Local,
    Both,
    Slot,
}

/// In order of value.
type Places = Vec<(Value, Place)>;

pub struct Roots {
    liveness: Liveness,
    current: SecondaryMap<Value, Place>,
    on_entry: SecondaryMap<BlockId, Places>,
    on_exit: SecondaryMap<BlockId, Places>,
    /// The predecessors that have been lowered, and the number of all of them.
    arrivals: SecondaryMap<BlockId, (Vec<BlockId>, usize)>,
    /// The positions of the blocks that read each value, in order.
    readers: SecondaryMap<Value, Vec<usize>>,
    /// The positions of the blocks with safepoints, in order.
    safepoints: Vec<(usize, Coldness)>,
}

fn place_in(places: &Places, value: Value) -> Place {
    places.binary_search_by_key(&value, |&(it, _)| it).map_or(Place::Local, |index| places[index].1)
}

impl Roots {
    pub fn new(plan: &Plan, id: FuncId, homes: &SecondaryMap<Value, Option<Home>>) -> Self {
        let Unit { body, flow, .. } = plan.unit(id);
        let mut tracked = Tracked::new();
        if plan.effects(Target::Function(id)).collects {
            for (value, home) in
                homes.iter().filter(|&(value, home)| home.is_some() && plan::constant(body, value).is_none())
            {
                tracked[value] = home.map(|home| home.owner).filter(|&owner| body.ty(owner).may_be(Kinds::MOVABLE));
            }
        }
        let (current, on_entry, on_exit, arrivals, readers, safepoints) = Default::default();
        let liveness = Liveness::new(body, tracked);
        let mut roots = Self { liveness, current, on_entry, on_exit, arrivals, readers, safepoints };
        for (position, id, node) in flow.blocks() {
            let block = &body.blocks[id];
            let insts = block.insts.iter().map(|&inst| &body.values[inst]);
            let reads = insts.clone().flat_map(|inst| inst.args.iter().copied()).chain(block.term.uses());
            for value in reads.filter_map(|value| roots.liveness.tracked[value]) {
                roots.readers[value].push(position);
            }
            if insts.clone().any(|inst| plan.effects_of(inst).collects) {
                roots.safepoints.push((position, flow.coldness[id]));
            }
            node.routes.iter().for_each(|route| roots.arrivals[route.target].1 += 1);
        }
        roots
    }

    pub fn across(&self, function: &Function, block: BlockId, is_safepoint: impl Fn(Value) -> bool) -> Vec<Vec<Value>> {
        self.liveness.across(function, block, is_safepoint)
    }

    pub fn read(&self, home: Home) -> Ins {
        if self.current[home.owner] == Place::Slot { Ins::Reload(home.local) } else { Ins::Get(home.local) }
    }

    /// Whether the one way into the block is from this other.
    pub fn only_follows(&self, block: BlockId, other: Option<BlockId>) -> bool {
        let (arrived, expected) = &self.arrivals[block];
        *expected == 1 && arrived.first().copied() == other
    }

    pub fn define(&mut self, value: Value) {
        self.current[value] = Place::Local;
    }

    /// Decides where the block expects its values, from the predecessors so far.
    pub fn enter(&mut self, unit: &Unit, block: BlockId, node: &Node) {
        let (arrived, expected) = &self.arrivals[block];
        let coldness = &unit.flow.coldness;
        let mut deciding: Vec<_> = arrived.iter().filter(|&&from| coldness[from] <= coldness[block]).collect();
        if deciding.is_empty() || node.in_loop.is_none() {
            deciding = arrived.iter().collect();
        }
        let entered_loop = node.in_loop.as_ref().filter(|_| arrived.len() < *expected);
        let calls = entered_loop.is_some_and(|nodes| self.has_safepoint(nodes, coldness[block]));
        let places = self.liveness.live_in[block].iter().map(|&value| {
            let merged =
                deciding.iter().map(|&&from| place_in(&self.on_exit[from], value)).reduce(|a, b| match (a, b) {
                    (Place::Slot, _) | (_, Place::Slot) => Place::Slot,
                    (Place::Both, Place::Both) => Place::Both,
                    _ => Place::Local,
                });
            let place = match (merged.unwrap_or_default(), entered_loop) {
                _ if calls => Place::Slot,
                (Place::Slot, Some(nodes)) if self.is_read_in(value, nodes) => Place::Both,
                (place, _) => place,
            };
            (value, place)
        });
        self.on_entry[block] = places.collect();
        self.on_entry[block].iter().for_each(|&(value, place)| self.current[value] = place);
        unit.body.blocks[block].params.iter().for_each(|&param| self.define(param));
    }

    fn has_safepoint(&self, nodes: &Range<usize>, warmth: Coldness) -> bool {
        let first = self.safepoints.partition_point(|&(position, _)| position < nodes.start);
        let mut within = self.safepoints[first..].iter().take_while(|&&(position, _)| position < nodes.end);
        within.any(|&(_, coldness)| coldness <= warmth)
    }

    fn is_read_in(&self, value: Value, nodes: &Range<usize>) -> bool {
        let readers = &self.readers[value];
        readers.get(readers.partition_point(|&position| position < nodes.start)).is_some_and(|it| nodes.contains(it))
    }

    pub fn leave(&mut self, function: &Function, block: BlockId) {
        let live = self.liveness.live_out(function, block);
        self.on_exit[block] = live.into_iter().map(|value| (value, self.current[value])).collect();
        function.blocks[block].term.successors().for_each(|next| self.arrivals[next].0.push(block));
    }

    /// Goes back to the end of a block, to write its terminator.
    pub fn return_to(&mut self, block: BlockId) {
        self.on_exit[block].iter().for_each(|&(value, place)| self.current[value] = place);
    }
}

impl Lowering<'_, '_> {
    fn save(&mut self, value: Value) {
        let local = self.home(value).local;
        ops!(self.asm; Asm::stack_pointer(), local, Ins::Save(local));
    }

    fn reload(&mut self, value: Value) {
        let local = self.home(value).local;
        ops!(self.asm; Ins::Reload(local), Set(local));
    }

    fn store_map(&mut self, live: impl Iterator<Item = Value>) {
        let locals = live.map(|value| self.home(value).local).collect();
        self.asm.store_map(locals);
    }

    pub(super) fn before_safepoint(&mut self, live: &[Value]) {
        for &value in live {
            if self.roots.current[value] == Place::Local {
                self.save(value);
            }
        }
        self.store_map(live.iter().copied());
    }

    pub(super) fn after_safepoint(&mut self, live: &[Value]) {
        live.iter().for_each(|&value| self.roots.current[value] = Place::Slot);
        self.fresh.clear();
    }

    /// Puts values where the target expects them. `assigned`, in order, have just been given new values in locals.
    pub(super) fn conform_to(&mut self, target: BlockId, assigned: &[Value]) {
        for (value, wanted) in self.roots.on_entry[target].clone() {
            let place = if assigned.binary_search(&value).is_ok() { Place::Local } else { self.roots.current[value] };
            match (place, wanted) {
                (Place::Local, Place::Both | Place::Slot) => self.save(value),
                (Place::Slot, Place::Both | Place::Local) => self.reload(value),
                _ => {}
            }
        }
    }

    /// Collects if that is wanted, when everything is as the block expects it, and leaves it so.
    pub(super) fn poll_before(&mut self, block: BlockId) {
        let params = self.function.blocks[block].params.iter().copied();
        let params =
            params.filter(|&param| self.roots.liveness.tracked[param].is_some() && self.unit.used.contains(param));
        let live: Places =
            params.map(|param| (param, Place::Local)).chain(self.roots.on_entry[block].clone()).collect();
        ops!(self.asm; 0, Load(Width::I32, COLLECTION_WANTED));
        self.asm.when(None, Unlikely);
        live.iter().filter(|&&(_, place)| place == Place::Local).for_each(|&(value, _)| self.save(value));
        self.store_map(live.iter().map(|&(value, _)| value));
        ops!(self.asm; Ins::FrameEnd, runtime("collect"));
        live.iter().filter(|&&(_, place)| place != Place::Slot).for_each(|&(value, _)| self.reload(value));
        ops!(self.asm; End);
    }
}

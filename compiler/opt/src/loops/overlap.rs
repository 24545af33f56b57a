//! Overlaps the runs of an inner loop that belong to several turns of the outer one.
//!
//! A loop that has no effects, and whose every turn waits for the arithmetic of the last, leaves most of the processor
//! idle. So before it starts, a new loop advances it together with its next few runs, in *lanes*, until one of them
//! would end or fail a guard. The states that they have then wait in a queue, and each run starts from its own.
//! The lanes only ever compute what the runs would, so nothing needs undoing if the outer loop ends first.

use cranelift_entity::SecondaryMap;
use medlar_abi::cell::typed_array;
use medlar_ir::cfg::Cfg;
use medlar_ir::{
    BlockId, Builder, Comparison, Elements, Field, Function, Kinds, NumOp, Op, Range, SsaBuilder, Storage, Term, Ty,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::step;
use crate::budget;
use crate::effects::{Locations, World};
use crate::graph::{self, LoopId, Loops};

/// Returns whether there was such a loop. It may leave empty blocks.
pub fn overlap_inner_loops(function: &mut Function, world: World) -> bool {
    let nests = find_nests(function, world);
    let mut ssa = SsaBuilder::default();
    let mut builder = Builder::new(std::mem::take(function));
    nests.iter().for_each(|nest| nest.overlap(&mut builder, &mut ssa));
    *function = builder.function;
    ssa.finish(function);
    !nests.is_empty()
}

/// It may leave empty blocks.
pub fn can_overlap(function: &mut Function, world: World) -> bool {
    !find_nests(function, world).is_empty()
}

/// Straight-line code.
#[derive(Clone, Copy)]
enum Step {
    Compute(Value),
    /// A condition, and what it is for control to go on.
    Test(Value, bool),
}

struct Nest {
    outer_preheader: BlockId,
    preheader: BlockId,
    header: BlockId,
    /// The outer loop's counters, with what a turn adds to each.
    counters: Vec<(Value, i64)>,
    /// What leads from the outer header to the inner one, and round the inner loop.
    approach: Vec<Step>,
    turn: Vec<Step>,
    variables: Vec<Variable>,
    /// The arrays that the outer loop stores into. A lane stops rather than read one of them.
    stored: Vec<(Elements, Value)>,
}

/// A parameter of the inner loop's header.
struct Variable {
    param: Value,
    first: Value,
    next: Value,
    /// It is the same in every lane.
    is_shared: bool,
}

fn find_nests(function: &mut Function, world: World) -> Vec<Nest> {
    graph::add_preheaders(function);
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let finder = Finder { function, world, homes: graph::homes(function, &cfg.order), cfg: &cfg, loops: &loops };
    loops.all.keys().filter_map(|inner| finder.nest(inner)).collect()
}

struct Finder<'a> {
    function: &'a Function,
    world: World<'a>,
    cfg: &'a Cfg,
    loops: &'a Loops,
    homes: SecondaryMap<Value, Option<BlockId>>,
}

impl Finder<'_> {
    fn nest(&self, inner_id: LoopId) -> Option<Nest> {
        let (function, inner) = (self.function, &self.loops.all[inner_id]);
        let outer_id = inner.parent.filter(|_| inner.is_innermost)?;
        let outer = &self.loops.all[outer_id];
        let preheader = self.cfg.immediate_dominator(inner.header)?;
        let (mut approach, first) = self.trace(outer_id, outer.header, inner.header)?;
        let (turn, next) = self.trace(inner_id, inner.header, inner.header)?;
        let params = &function.blocks[inner.header].params;
        if turn.len() > budget::LANE_SIZE || !params.iter().all(|&param| function.ty(param).is(Kinds::NUMBER)) {
            return None;
        }

        let counters = self.counters(outer_id);
        let (stored, written) = self.writes(outer_id);
        let mut foreseen: FxHashSet<_> =
            counters.iter().map(|&(counter, _)| counter).chain(params.iter().copied()).collect();
        let is_known =
            |foreseen: &FxHashSet<Value>, value: Value| foreseen.contains(&value) || self.is_outside(outer_id, value);
        let mut foresee = |step: &Step| match *step {
            Step::Test(condition, _) => is_known(&foreseen, condition),
            Step::Compute(value) => {
                let inst = &function.values[value];
                let is_stable =
                    inst.op == Op::Assume || self.world.reads(&inst.op).is_some_and(|it| !it.meets(&written));
                is_stable && inst.args.iter().all(|&arg| is_known(&foreseen, arg)) && foreseen.insert(value)
            }
        };
        let mut are_tests_foreseen = true;
        approach.retain(|step| {
            let is_foreseen = foresee(step);
            are_tests_foreseen &= is_foreseen || matches!(step, Step::Compute(_));
            is_foreseen
        });
        if !(are_tests_foreseen
            && turn.iter().all(foresee)
            && first.iter().chain(next).all(|&it| is_known(&foreseen, it)))
        {
            return None;
        }

        let variable = |(index, &param)| Variable { param, first: first[index], next: next[index], is_shared: true };
        let variables = params.iter().enumerate().map(variable).collect();
        let outer_preheader = self.cfg.immediate_dominator(outer.header)?;
        let mut nest =
            Nest { outer_preheader, preheader, header: inner.header, counters, approach, turn, variables, stored };
        nest.find_shared_variables(function);
        let is_slow = |variable: &Variable| !variable.is_shared && function.ty(variable.param).range().is_none();
        (nest.variables.iter().any(is_slow) && nest.approach.len() <= budget::LANE_SIZE).then_some(nest)
    }

    fn is_outside(&self, id: LoopId, value: Value) -> bool {
        self.homes[value].is_none_or(|home| !self.loops.contains(id, home))
    }

    /// The arrays from before a loop that it stores into, and all else that it writes.
    fn writes(&self, id: LoopId) -> (Vec<(Elements, Value)>, Locations) {
        let (mut stored, mut written) = (Vec::new(), Locations::default());
        let insts = self.loops.all[id].blocks.iter().flat_map(|&block| &self.function.blocks[block].insts);
        for inst in insts.map(|&inst| &self.function.values[inst]) {
            match inst.op {
                Op::StoreElement(elements) if self.is_outside(id, inst.args[0]) => {
                    stored.push((elements, inst.args[0]))
                }
                ref op => written = written | self.world.writes(op),
            }
        }
        (stored, written)
    }

    /// The only way within a loop from one block to another, and what it passes to that one.
    fn trace(&self, within: LoopId, mut block: BlockId, end: BlockId) -> Option<(Vec<Step>, &[Value])> {
        let mut steps = Vec::new();
        loop {
            let current = &self.function.blocks[block];
            steps.extend(current.insts.iter().map(|&value| match &self.function.values[value] {
                inst if inst.op == Op::Guard => Step::Test(inst.args[0], true),
                _ => Step::Compute(value),
            }));
            let edge = match &current.term {
                Term::Jump(edge) => edge,
                Term::Branch(condition, edges) => {
                    let leaving = edges.iter().position(|edge| !self.loops.contains(within, edge.target))?;
                    steps.push(Step::Test(*condition, leaving == 1));
                    &edges[1 - leaving]
                }
                _ => return None,
            };
            if edge.target == end {
                return Some((steps, &edge.args));
            }
            if self.cfg.predecessors[edge.target].len() > 1 {
                return None;
            }
            block = edge.target;
        }
    }

    fn counters(&self, id: LoopId) -> Vec<(Value, i64)> {
        let looped = &self.loops.all[id];
        let params = self.function.blocks[looped.header].params.iter().enumerate();
        params.filter_map(|(position, &param)| Some((param, step(self.function, looped, position)?))).collect()
    }
}

/// The values of one lane. What is missing is the same as in the outer loop's present turn.
#[derive(Default)]
struct Lane(FxHashMap<Value, Value>);

impl Lane {
    fn get(&self, value: Value) -> Value {
        self.0.get(&value).copied().unwrap_or(value)
    }

    fn run(&mut self, builder: &mut Builder, nest: &Nest, steps: &[Step], otherwise: BlockId) {
        for &step in steps {
            match step {
                Step::Test(condition, truth) => test(builder, self.get(condition), truth, otherwise),
                Step::Compute(value) => {
                    let inst = builder.function.values[value].clone();
                    let args: Vec<_> = inst.args.iter().map(|&arg| self.get(arg)).collect();
                    if let Op::LoadElement(read) | Op::GetElement(read) | Op::HasElement(read) = inst.op {
                        for &(elements, array) in
                            nest.stored.iter().filter(|(elements, _)| elements.alias == read.alias)
                        {
                            let places = [array, args[0]].map(|array| place_of_elements(builder, elements, array));
                            let is_same = builder.push(Op::Same, &places, Ty::BOOLEAN);
                            test(builder, is_same, false, otherwise);
                        }
                    }
                    self.0.insert(value, builder.push(inst.op, &args, inst.ty));
                }
            }
        }
    }
}

/// What two arrays have in common if their elements overlap.
fn place_of_elements(builder: &mut Builder, elements: Elements, array: Value) -> Value {
    let store = Field { offset: typed_array::STORE, storage: Storage::Ref, alias: elements.extent };
    if elements.typed { builder.push(Op::Load(store), &[array], Ty::of(Kinds::CELL)) } else { array }
}

fn test(builder: &mut Builder, condition: Value, truth: bool, otherwise: BlockId) {
    let next = builder.block();
    let [if_true, if_false] = if truth { [next, otherwise] } else { [otherwise, next] };
    builder.branch(condition, if_true, if_false);
    builder.switch_to(next);
}

impl Nest {
    fn lanes(&self) -> usize {
        let own_variables = self.variables.iter().filter(|variable| !variable.is_shared).count();
        (budget::LANE_VARIABLES / own_variables.max(1)).clamp(2, budget::LANES)
    }

    fn find_shared_variables(&mut self, function: &Function) {
        let mut differing: FxHashSet<_> = self.counters.iter().map(|&(counter, _)| counter).collect();
        let mut count = 0;
        while std::mem::replace(&mut count, differing.len()) < differing.len() {
            for &step in self.approach.iter().chain(&self.turn) {
                if let Step::Compute(value) = step
                    && function.values[value].args.iter().any(|arg| differing.contains(arg))
                {
                    differing.insert(value);
                }
            }
            for variable in &mut self.variables {
                if differing.contains(&variable.first) || differing.contains(&variable.next) {
                    variable.is_shared = false;
                    differing.insert(variable.param);
                }
            }
        }
    }

    fn overlap(&self, builder: &mut Builder, ssa: &mut SsaBuilder) {
        let counts = Ty::int(Range::new(0, self.lanes() as i64 - 1));
        let waiting = ssa.variable(counts);
        let none = builder.number(0.0);
        ssa.write(waiting, self.outer_preheader, none);
        // For each variable, its waiting values. They all have the same if it is shared.
        let queues: Vec<Vec<_>> = (self.variables.iter())
            .map(|variable| {
                let ty = builder.function.ty(variable.param);
                let unused = builder.number(ty.range().map_or(0.0, |range| range.lo as f64));
                let places = (1..if variable.is_shared { 2 } else { self.lanes() })
                    .map(|_| ssa.variable(ty.join(builder.function.ty(unused))));
                let queue: Vec<_> = places.collect();
                queue.iter().for_each(|&place| ssa.write(place, self.outer_preheader, unused));
                queue
            })
            .collect();

        let [fill, take, filled] = [builder.block(), builder.block(), builder.cold_block()];
        let alone = graph::split_edge(&mut builder.function, self.preheader, 0);
        builder.switch_to(self.preheader);
        let count = ssa.read(&mut builder.function, waiting, self.preheader);
        let is_empty = builder.push(Op::Compare(Comparison::Eq), &[count, none], Ty::BOOLEAN);
        builder.branch(is_empty, fill, take);

        builder.switch_to(take);
        let one = builder.number(1.0);
        ssa.write(waiting, take, builder.push(Op::Num(NumOp::Sub), &[count, one], counts));
        let mut state = Vec::new();
        for queue in &queues {
            let values: Vec<_> = queue.iter().map(|&place| ssa.read(&mut builder.function, place, take)).collect();
            queue.iter().zip(&values[1..]).for_each(|(&place, &value)| ssa.write(place, take, value));
            state.push(values[0]);
        }
        builder.jump(self.header, &state);

        builder.switch_to(fill);
        let lanes = self.advance_lanes(builder, alone, filled);
        builder.switch_to(filled);
        ssa.write(waiting, filled, builder.number((self.lanes() - 1) as f64));
        for (variable, queue) in self.variables.iter().zip(&queues) {
            queue.iter().zip(&lanes[1..]).for_each(|(&place, lane)| ssa.write(place, filled, lane.get(variable.param)));
        }
        builder.jump(self.header, &self.variables.iter().map(|it| lanes[0].get(it.param)).collect::<Vec<_>>());
    }

    /// Builds the new loop, which ends at `done`. It goes to `alone` if a lane would not even reach the inner loop.
    fn advance_lanes(&self, builder: &mut Builder, alone: BlockId, done: BlockId) -> Vec<Lane> {
        let mut lanes = vec![Lane::default()];
        while lanes.len() < self.lanes() {
            let mut lane = Lane::default();
            for &(counter, step) in &self.counters {
                let operands = [lanes[lanes.len() - 1].get(counter), builder.number(step as f64)];
                let ty = builder.function.ty(counter);
                let mut next = builder.push(Op::Num(NumOp::Add), &operands, Ty::NUMBER);
                // The types of all that follows rest on the counter's.
                if let Some(range) = ty.range() {
                    let fits = builder.push(Op::IsInteger(range), &[next], Ty::BOOLEAN);
                    test(builder, fits, true, alone);
                    next = builder.push(Op::Assume, &[next], ty);
                }
                lane.0.insert(counter, next);
            }
            lane.run(builder, self, &self.approach, alone);
            lanes.push(lane);
        }

        let header = builder.block();
        let slots = || {
            self.variables
                .iter()
                .flat_map(|it| (0..if it.is_shared { 1 } else { self.lanes() }).map(move |lane| (it, lane)))
        };
        builder.jump(header, &slots().map(|(variable, lane)| lanes[lane].get(variable.first)).collect::<Vec<_>>());
        builder.switch_to(header);
        for (variable, lane) in slots() {
            let param = builder.function.add_param(header, builder.function.ty(variable.param));
            // A later slot of the same variable overrides this one.
            lanes[lane..].iter_mut().for_each(|lane| _ = lane.0.insert(variable.param, param));
        }
        lanes.iter_mut().for_each(|lane| lane.run(builder, self, &self.turn, done));
        builder.jump(header, &slots().map(|(variable, lane)| lanes[lane].get(variable.next)).collect::<Vec<_>>());
        lanes
    }
}

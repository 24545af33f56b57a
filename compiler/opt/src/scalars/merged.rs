//! Scalar replacement of immutable objects that meet in block parameters. Each question that is asked of such a
//! parameter (a field, its class, its kind) becomes a parameter of its own, which every edge answers.

use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexSet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{Args, BlockId, Const, Function, Kinds, Op, Term, Ty, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::effects::World;
use crate::graph::{self, Loops, root};
use crate::simplify::fold::{field_index, shape_of};

/// Returns whether any parameter was split.
pub fn split_params(function: &mut Function, world: World) -> bool {
    let cfg = Cfg::new(function);
    let mut flows = Flows::new(function, &cfg, world);
    if flows.params.is_empty() {
        return false;
    }
    if flows.rebuild_at_escapes(function, &cfg, world) {
        flows = Flows::new(function, &cfg, world);
    }
    let split = flows.splittable(function);
    let is_asked = |&inst: &Value| {
        let inst = &function.values[inst];
        is_question(world, &inst.op) && split.contains(root(function, inst.args[0]))
    };
    let questions: Vec<_> = graph::instructions(function).filter(is_asked).collect();
    let mut types = FxHashMap::<Op, Ty>::default();
    for inst in questions.iter().map(|&question| &function.values[question]) {
        types.entry(inst.op.clone()).and_modify(|ty| *ty = ty.join(inst.ty)).or_insert(inst.ty);
    }
    let mut splitter =
        Splitter { cfg: &cfg, world, flows: &flows, split, types, answers: FxHashMap::default(), pending: Vec::new() };
    for &question in &questions {
        let (op, param) = (function.values[question].op.clone(), root(function, function.values[question].args[0]));
        let answer = splitter.param_for(function, param, op);
        graph::make_assume(function, question, answer);
    }
    splitter.answer_on_edges(function);
    !questions.is_empty()
}

fn is_question(world: World, op: &Op) -> bool {
    matches!(op, Op::Load(_) | Op::ClassOf | Op::Is(_)) && world.is_pure(op)
}

fn is_record(function: &Function, value: Value) -> bool {
    matches!(function.values[value].op, Op::Allocate(_))
}

/// A use other than a question or an edge: an instruction, or else the block's terminator.
#[derive(Clone, Copy, PartialEq)]
struct Escape {
    block: BlockId,
    inst: Option<Value>,
}

/// How allocations flow through block parameters. All of it is by root.
#[derive(Default)]
struct Flows {
    /// Those that an allocation reaches.
    params: IndexSet<Value, FxBuildHasher>,
    homes: SecondaryMap<Value, Option<BlockId>>,
    inputs: SecondaryMap<Value, Vec<Value>>,
    outputs: SecondaryMap<Value, Vec<Value>>,
    escapes: SecondaryMap<Value, Vec<Escape>>,
    /// What is tested before it is loaded from, so that some of its inputs may lack the field.
    tested: EntitySet<Value>,
}

impl Flows {
    fn new(function: &Function, cfg: &Cfg, world: World) -> Self {
        let mut flows = Self { homes: graph::homes(function, &cfg.order), ..Self::default() };
        let is_tracked = |value: Value| is_record(function, value) || function.values[value].op == Op::Param;
        for &block in &cfg.order {
            for &value in &function.blocks[block].insts {
                let inst = &function.values[value];
                for &arg in inst.args.iter().filter(|&&arg| is_tracked(root(function, arg))) {
                    let is_load = matches!(inst.op, Op::Load(_));
                    if inst.op == Op::Assume || is_load && !function.ty(arg).is(Kinds::OBJECT | Kinds::CELL) {
                        flows.tested.insert(root(function, arg));
                    }
                    if inst.op != Op::Assume && !is_question(world, &inst.op) {
                        flows.escapes[root(function, arg)].push(Escape { block, inst: Some(value) });
                    }
                }
            }
            let term = &function.blocks[block].term;
            if let Term::Return(value) | Term::Branch(value, _) | Term::Switch(value, ..) = *term {
                flows.escapes[root(function, value)].push(Escape { block, inst: None });
            }
            for edge in term.edges() {
                for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                    flows.inputs[param].push(root(function, arg));
                    flows.outputs[root(function, arg)].push(param);
                    if is_record(function, root(function, arg)) {
                        flows.params.insert(param);
                    }
                    // There is no place between a call and its edge to ask about its result.
                    if matches!(*term, Term::Invoke(call, _) if call == arg) {
                        flows.escapes[param].push(Escape { block, inst: Some(arg) });
                    }
                }
            }
        }
        let mut next = 0;
        while let Some(&param) = flows.params.get_index(next) {
            flows.params.extend(&flows.outputs[param]);
            next += 1;
        }
        flows
    }

    fn splittable(&self, function: &Function) -> EntitySet<Value> {
        let mut tested = EntitySet::new();
        let mut pending: Vec<_> = self.params.iter().copied().filter(|&param| self.tested.contains(param)).collect();
        while let Some(param) = pending.pop() {
            if tested.insert(param) {
                pending.extend(&self.inputs[param]);
            }
        }
        let mut split = EntitySet::new();
        split.extend(self.params.iter().copied());
        let is_opaque = |&input: &Value| {
            function.ty(input).may_be(Kinds::OBJECT | Kinds::CELL)
                && !is_record(function, input)
                && !split.contains(input)
        };
        let must_stay = |&param: &Value| {
            !self.escapes[param].is_empty() || tested.contains(param) && self.inputs[param].iter().any(is_opaque)
        };
        pending.extend(self.params.iter().copied().filter(must_stay));
        while let Some(param) = pending.pop() {
            if split.remove(param) {
                pending.extend(&self.inputs[param]);
                pending.extend(self.outputs[param].iter().filter(|&&output| tested.contains(output)));
            }
        }
        split
    }

    /// Where objects of one shape flow through parameters and then escape once, lets a copy escape instead.
    /// Returns whether there was such a place.
    fn rebuild_at_escapes(&self, function: &mut Function, cfg: &Cfg, world: World) -> bool {
        let loops = Loops::new(cfg);
        let mut seen = EntitySet::new();
        let mut rebuilds = Vec::new();
        for &param in &self.params {
            let web = self.web(param, &mut seen);
            let mut sources =
                web.iter().filter(|&value| !self.params.contains(value)).map(|&it| &function.values[it].op);
            let Some(op @ &Op::Allocate(id)) = sources.next() else { continue };
            let shape = &world.image.shapes[id];
            let is_value = shape.prototype.is_some() && shape.fields.iter().all(|&it| world.is_pure(&Op::Load(it)));
            if is_value && sources.all(|other| other == op) && self.escapes_once(function, &loops, &web) {
                let (params, records): (Vec<Value>, Vec<Value>) =
                    web.iter().partition(|&value| self.params.contains(value));
                let field_type = |index: usize| {
                    let values = records.iter().map(|&record| function.values[record].args[1 + index]);
                    values.fold(Ty::NEVER, |ty, value| ty.join(function.ty(value)))
                };
                let types: Vec<_> = (0..shape.fields.len()).map(field_type).collect();
                let site = function.values[records[0]].site;
                for param in params {
                    rebuilds.extend(self.escapes[param].iter().map(|&escape| (param, escape, id, types.clone(), site)));
                }
            }
        }
        for &(param, escape, id, ref types, site) in &rebuilds {
            let (shape, mut new) = (&world.image.shapes[id], Vec::new());
            let mut args = Args::from_slice(&[function.constant(Const::Undefined)]);
            let fields = shape.fields.iter().zip(types);
            new.extend(fields.map(|(&field, &ty)| function.add_value(Op::Load(field), &[param], ty)));
            args.extend_from_slice(&new);
            let copy = function.add_value(Op::Allocate(id), &args, Ty::of(shape.kinds));
            function.values[copy].site = site;
            new.push(copy);
            let insts = &function.blocks[escape.block].insts;
            let position = insts.iter().position(|&inst| Some(inst) == escape.inst).unwrap_or(insts.len());
            function.blocks[escape.block].insts.splice(position..position, new);
            match escape.inst {
                None => function.blocks[escape.block].term = Term::Return(copy),
                Some(inst) => {
                    let redirect = |&arg: &Value| if root(function, arg) == param { copy } else { arg };
                    function.values[inst].args = function.values[inst].args.iter().map(redirect).collect();
                }
            }
        }
        !rebuilds.is_empty()
    }

    /// All that edges connect to a parameter, unless it has been seen.
    fn web(&self, param: Value, seen: &mut EntitySet<Value>) -> Vec<Value> {
        let (mut web, mut pending) = (Vec::new(), vec![param]);
        while let Some(value) = pending.pop() {
            if seen.insert(value) {
                web.push(value);
                pending.extend(self.inputs[value].iter().chain(&self.outputs[value]));
            }
        }
        web
    }

    /// Whether no object of the web can escape twice, which would show that the copies are not the same.
    fn escapes_once(&self, function: &Function, loops: &Loops, web: &[Value]) -> bool {
        let escapes: Vec<_> = web.iter().flat_map(|&value| &self.escapes[value]).collect();
        let is_return =
            |escape: &Escape| escape.inst.is_none() && matches!(function.blocks[escape.block].term, Term::Return(_));
        match escapes[..] {
            [only] if only.inst.is_some() => loops.around(only.block).next().is_none_or(|id| {
                let is_new_each_turn = |home: BlockId| loops.contains(id, home) && home != loops.all[id].header;
                web.iter().all(|&value| self.homes[value].is_some_and(is_new_each_turn))
            }),
            _ => escapes.into_iter().all(is_return),
        }
    }
}

/// Inference narrows it from what the edges pass.
const ANYTHING: Ty = Ty::of(Kinds::all());

struct Splitter<'a> {
    cfg: &'a Cfg,
    world: World<'a>,
    flows: &'a Flows,
    split: EntitySet<Value>,
    /// What each question can give.
    types: FxHashMap<Op, Ty>,
    answers: FxHashMap<(Value, Op), Value>,
    /// The new parameters in the order of their making, which is the order in which edges must pass them.
    pending: Vec<(Value, Op)>,
}

impl Splitter<'_> {
    fn home(&self, param: Value) -> BlockId {
        self.flows.homes[param].expect("a parameter has a block")
    }

    fn param_for(&mut self, function: &mut Function, param: Value, question: Op) -> Value {
        let home = self.home(param);
        *self.answers.entry((param, question.clone())).or_insert_with(|| {
            self.pending.push((param, question));
            function.add_param(home, ANYTHING)
        })
    }

    fn answer_on_edges(&mut self, function: &mut Function) {
        let mut next = 0;
        while let Some((param, question)) = self.pending.get(next).cloned() {
            next += 1;
            let home = self.home(param);
            let position = function.blocks[home].params.iter().position(|&own| own == param).expect("it is its home");
            for from in self.cfg.predecessors[home].chunk_by(|a, b| a == b).map(|same| same[0]) {
                for index in 0..function.blocks[from].term.edges().len() {
                    let edge = &function.blocks[from].term.edges()[index];
                    if edge.target == home {
                        let answer = self.answer(function, from, edge.args[position], &question);
                        function.blocks[from].term.edges_mut()[index].args.push(answer);
                    }
                }
            }
        }
    }

    fn answer(&mut self, function: &mut Function, block: BlockId, object: Value, question: &Op) -> Value {
        let (source, ty) = (root(function, object), self.types[question]);
        if self.split.contains(source) {
            return self.param_for(function, source, question.clone());
        }
        if let Op::Load(field) = *question {
            if is_record(function, source) {
                let index = shape_of(function, self.world, source).and_then(|shape| field_index(shape, field));
                return match index {
                    Some(index) => function.values[source].args[1 + index],
                    None => placeholder(function, ty),
                };
            }
            if !function.ty(source).may_be(Kinds::OBJECT | Kinds::CELL) {
                return placeholder(function, ty);
            }
        }
        // A test may have been typed for the objects that get past an earlier one.
        let ty = match question {
            Op::Load(_) => ty,
            Op::Is(_) => Ty::BOOLEAN,
            _ => Ty::int(medlar_ir::Range::NATURAL),
        };
        let answer = function.add_value(question.clone(), &[object], ty);
        let position = graph::end_position(function, block);
        function.blocks[block].insts.insert(position, answer);
        answer
    }
}

/// A value that is never looked at, in the representation of this type.
fn placeholder(function: &mut Function, ty: Ty) -> Value {
    function.constant(match ty.numbers().range() {
        Some(range) => Const::number(range.lo as f64),
        None if ty.may_be(Kinds::NUMBER) => Const::number(0.0),
        None if ty.is(Kinds::BOOLEAN) => Const::Bool(false),
        None => Const::Undefined,
    })
}

//! What is worked out once for a function, whatever its arguments.

use std::collections::BTreeSet;
use std::rc::Rc;

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::program::Atoms;
use medlar_ir::{BinaryOp, BlockId, Const, Edge, FuncId, Function, JsOp, Kinds, Op, Term, Ty, Value};
use smallvec::SmallVec;

use crate::budget;
use crate::construction::Constructions;
use crate::solver::Analysis;

/// The closure, `this` and `new.target`.
pub const IMPLICIT_PARAMS: usize = 3;

pub struct Prepared {
    /// With an `Assume [value, condition, outcome]` wherever a branch tells something about a value, and an
    /// `Assume [value, assumptions…]` where paths meet that have each made one.
    pub function: Function,
    pub cfg: Cfg,
    pub constructions: Constructions,
    pub declared: usize,
    pub counts_arguments: bool,
    pub allocates: bool,
    pub uses: SecondaryMap<Value, u32>,
    pub representatives: SecondaryMap<Value, Option<Value>>,
    pub tested_for_hole: EntitySet<Value>,
}

impl Prepared {
    /// Whether the function can tell what is passed at this position, which counts the implicit parameters.
    pub fn reads_param(&self, position: usize) -> bool {
        position >= IMPLICIT_PARAMS && self.counts_arguments
            || self.function.params().get(position).is_some_and(|&param| self.uses[param] > 0)
    }
}

impl Analysis<'_> {
    pub fn prepare(&mut self, id: FuncId) -> Rc<Prepared> {
        let program = self.program;
        let make = || {
            let mut function = program.functions[id].body.get().clone();
            split_critical_edges(&mut function);
            let cfg = Cfg::new(&function);
            let constructions = Constructions::find(&function, &cfg, &program.tables.atoms);
            insert_assumptions(&mut function, &cfg, &constructions, &program.tables.atoms);
            let has =
                |test: fn(JsOp) -> bool| function.values.values().any(|it| matches!(it.op, Op::Js(op) if test(op)));
            Rc::new(Prepared {
                declared: function.params().len() - IMPLICIT_PARAMS,
                counts_arguments: has(|op| matches!(op, JsOp::ArgumentCount | JsOp::Rest(_))),
                allocates: has(|op| {
                    matches!(
                        op,
                        JsOp::New(_) | JsOp::NewArray | JsOp::CreateThis | JsOp::CreateObject | JsOp::NewTypedArray(_)
                    )
                }),
                uses: count_uses(&function, &cfg),
                representatives: crate::tables::representatives(program, &function, &cfg),
                tested_for_hole: tested_for_hole(&function),
                function,
                cfg,
                constructions,
            })
        };
        self.prepared[id].get_or_insert_with(make).clone()
    }
}

/// The value that assumptions were made about.
pub fn origin_of(function: &Function, mut value: Value) -> Value {
    while function.values[value].op == Op::Assume {
        value = function.values[value].args[0];
    }
    value
}

/// The receiver and the key, if the value was read from a property with a constant key.
pub fn as_property_read(function: &Function, value: Value) -> Option<(Value, Const)> {
    let inst = &function.values[origin_of(function, value)];
    let Op::Js(JsOp::Get(_)) = inst.op else { return None };
    Some((origin_of(function, inst.args[0]), function.as_const(inst.args[1])?))
}

fn count_uses(function: &Function, cfg: &Cfg) -> SecondaryMap<Value, u32> {
    let mut uses = SecondaryMap::new();
    for block in cfg.order.iter().map(|&block| &function.blocks[block]) {
        let by_insts = block.insts.iter().flat_map(|&inst| function.values[inst].args.iter().copied());
        by_insts.chain(block.term.uses()).for_each(|value| uses[value] += 1);
    }
    uses
}

fn tested_for_hole(function: &Function) -> EntitySet<Value> {
    let mut tested = EntitySet::new();
    let tests = function.values.values().filter(|inst| inst.op == Op::Is(Kinds::HOLE));
    tested.extend(tests.map(|test| origin_of(function, test.args[0])));
    tested
}

/// Gives each edge from a branch to a merge a block, in which values can be narrowed.
fn split_critical_edges(function: &mut Function) {
    let mut entries = SecondaryMap::<BlockId, u32>::new();
    function.blocks.values().flat_map(|block| block.term.successors()).for_each(|target| entries[target] += 1);
    for block in function.blocks.keys() {
        for index in 0..2 {
            if matches!(&function.blocks[block].term, Term::Branch(_, edges) if entries[edges[index].target] > 1) {
                let between = function.add_block();
                let edge = std::mem::replace(&mut function.blocks[block].term.edges_mut()[index], Edge::from(between));
                function.blocks[between].cold = function.blocks[edge.target].cold;
                function.blocks[between].term = Term::Jump(edge);
            }
        }
    }
}

/// The values about which a condition tells something.
fn subjects(function: &Function, condition: Value) -> SmallVec<[Value; 4]> {
    let inst = &function.values[condition];
    let (operands, sees_through_reads) = match inst.op {
        Op::Is(_) | Op::Truthy | Op::StrictEq => (&inst.args[..], true),
        Op::Js(JsOp::Binary(BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge)) => (&inst.args[..], false),
        Op::Js(JsOp::Has | JsOp::HasFlags(_) | JsOp::Binary(BinaryOp::InstanceOf)) => (&inst.args[..1], false),
        Op::Js(JsOp::Call { spread: false, .. }) if inst.args.len() == 3 => (&inst.args[2..], false),
        _ => (&[][..], false),
    };
    let receivers = operands.iter().filter(|_| sees_through_reads).filter_map(|&it| as_property_read(function, it));
    let mut subjects: SmallVec<_> =
        operands.iter().map(|&it| origin_of(function, it)).chain(receivers.map(|it| it.0)).collect();
    subjects.sort();
    subjects.dedup();
    subjects
}

/// Of calls, only one of a method named `isArray` counts.
fn is_test(function: &Function, value: Value, atoms: &Atoms) -> bool {
    let inst = &function.values[value];
    let is_named = |(_, key)| matches!(key, Const::String(name) if atoms.text(name) == "isArray");
    let is_call = matches!(inst.op, Op::Js(JsOp::Call { .. }));
    (!is_call || as_property_read(function, inst.args[0]).is_some_and(is_named))
        && !subjects(function, value).is_empty()
}

/// Sees through negations, and through ToBoolean of what is a test already.
fn plain_condition(function: &Function, mut condition: Value, mut outcome: bool, atoms: &Atoms) -> (Value, bool) {
    loop {
        let inst = &function.values[condition];
        let operand = inst.args.first().map(|&operand| origin_of(function, operand));
        match (&inst.op, operand) {
            (Op::Not, Some(operand)) => (condition, outcome) = (operand, !outcome),
            (Op::Truthy, Some(operand)) if function.values[operand].op == Op::Not => condition = operand,
            (Op::Truthy, Some(operand)) if is_test(function, operand, atoms) => condition = operand,
            _ => return (condition, outcome),
        }
    }
}

/// The latest assumption about each value on the way down the dominator tree.
#[derive(Default)]
struct Scope {
    latest: SecondaryMap<Value, Option<Value>>,
    /// Each value with what it had before.
    trail: Vec<(Value, Option<Value>)>,
}

impl Scope {
    fn current(&self, value: Value) -> Value {
        self.latest[value].unwrap_or(value)
    }

    fn assume(&mut self, function: &mut Function, subject: Value, grounds: &[Value]) -> Value {
        let assumption = function.add_value(Op::Assume, &[&[self.current(subject)], grounds].concat(), Ty::NEVER);
        self.trail.push((subject, self.latest[subject].replace(assumption)));
        assumption
    }

    fn rewind(&mut self, length: usize) {
        for (value, before) in self.trail.drain(length..).rev() {
            self.latest[value] = before;
        }
    }
}

fn insert_assumptions(function: &mut Function, cfg: &Cfg, constructions: &Constructions, atoms: &Atoms) {
    let mut scope = Scope::default();
    let mut trail_at_end = SecondaryMap::<BlockId, usize>::new();
    // For each merge, the values that every edge so far has narrowed, with those assumptions.
    let mut narrowed_on_edges = SecondaryMap::<BlockId, Option<Vec<(Value, Vec<Value>)>>>::new();
    let mut blocks = vec![function.entry];
    while let Some(block) = blocks.pop() {
        scope.rewind(cfg.immediate_dominator(block).map_or(0, |above| trail_at_end[above]));
        let mut assumptions = Vec::new();
        if let [from] = cfg.predecessors[block][..]
            && let Term::Branch(condition, edges) = &function.blocks[from].term
        {
            let outcome = edges[0].target == block;
            let (condition, outcome) = plain_condition(function, origin_of(function, *condition), outcome, atoms);
            for subject in subjects(function, condition) {
                if function.as_const(subject).is_none() && constructions.of(subject).is_none() {
                    let outcome = function.constant(Const::Bool(outcome));
                    assumptions.push(scope.assume(function, subject, &[condition, outcome]));
                }
            }
        }
        for (subject, alternatives) in narrowed_on_edges[block].take().into_iter().flatten() {
            assumptions.push(scope.assume(function, subject, &alternatives));
        }
        let contents = &mut function.blocks[block];
        for &inst in &contents.insts {
            function.values[inst].args.iter_mut().for_each(|arg| *arg = scope.current(*arg));
        }
        contents.term.map_uses(|value| scope.current(value));
        contents.insts.splice(0..0, assumptions);
        trail_at_end[block] = scope.trail.len();

        let is_merge = |&target: &BlockId| cfg.predecessors[target].len() > 1 && !cfg.dominates(target, block);
        for merge in function.blocks[block].term.successors().filter(is_merge) {
            let since = cfg.immediate_dominator(merge).map_or(0, |above| trail_at_end[above]);
            let recent = &scope.trail[since.max(scope.trail.len().saturating_sub(budget::MERGED_ASSUMPTIONS))..];
            let narrowed = narrowed_on_edges[merge].get_or_insert_with(|| {
                let subjects: BTreeSet<Value> = recent.iter().map(|it| it.0).collect();
                subjects.into_iter().map(|subject| (subject, Vec::new())).collect()
            });
            narrowed.retain(|(subject, _)| recent.iter().any(|it| it.0 == *subject));
            narrowed.iter_mut().for_each(|(subject, alternatives)| alternatives.push(scope.current(*subject)));
        }
        blocks.extend(cfg.children[block].iter().rev());
    }
}

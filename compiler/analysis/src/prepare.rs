//! What is worked out once for a function, whatever its arguments.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BinaryOp, BlockId, Const, Edge, FuncId, Function, JsOp, Op, Term, Ty, Value};
use smallvec::SmallVec;

use crate::construction::Constructions;
use crate::solver::Analysis;

/// The closure, `this` and `new.target`.
pub const IMPLICIT_PARAMS: usize = 3;

pub struct Prepared {
    /// With an `Assume [value, condition, outcome]` wherever a branch tells something about a value.
    pub function: Function,
    pub cfg: Cfg,
    pub constructions: Constructions,
    pub declared: usize,
    pub counts_arguments: bool,
    pub allocates: bool,
    /// The `Rest`s that have one use.
    pub single_use_rests: Vec<Value>,
}

impl Analysis<'_> {
    pub fn prepare(&mut self, id: FuncId) -> Rc<Prepared> {
        let program = self.program;
        let make = || {
            let mut function = program.functions[id].body.get().clone();
            split_edges_with_arguments(&mut function);
            let cfg = Cfg::new(&function);
            let constructions = Constructions::find(&function, &cfg, &program.tables.atoms);
            insert_assumptions(&mut function, &cfg, &constructions);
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
                single_use_rests: single_use_rests(&function),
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

fn single_use_rests(function: &Function) -> Vec<Value> {
    let uses = |rest| {
        let by_insts = function.values.values().flat_map(|inst| inst.args.iter().copied());
        by_insts.chain(function.blocks.values().flat_map(|block| block.term.uses())).filter(|&it| it == rest).count()
    };
    let rests = function.values.iter().filter(|(_, inst)| matches!(inst.op, Op::Js(JsOp::Rest(_))));
    rests.map(|(rest, _)| rest).filter(|&rest| uses(rest) == 1).collect()
}

/// Gives such an edge of a branch a block, in which its arguments can be narrowed.
fn split_edges_with_arguments(function: &mut Function) {
    for block in function.blocks.keys() {
        for index in 0..2 {
            if matches!(&function.blocks[block].term, Term::Branch(_, edges) if !edges[index].args.is_empty()) {
                let between = function.add_block();
                let edge = std::mem::replace(&mut function.blocks[block].term.edges_mut()[index], Edge::from(between));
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
        _ => (&[][..], false),
    };
    let receivers = operands.iter().filter(|_| sees_through_reads).filter_map(|&it| as_property_read(function, it));
    let mut subjects: SmallVec<_> =
        operands.iter().map(|&it| origin_of(function, it)).chain(receivers.map(|it| it.0)).collect();
    subjects.sort();
    subjects.dedup();
    subjects
}

/// Sees through negations, and through ToBoolean of what is a test already.
fn plain_condition(function: &Function, mut condition: Value, mut outcome: bool) -> (Value, bool) {
    loop {
        let inst = &function.values[condition];
        let operand = inst.args.first().map(|&operand| origin_of(function, operand));
        match (&inst.op, operand) {
            (Op::Not, Some(operand)) => (condition, outcome) = (operand, !outcome),
            (Op::Truthy, Some(operand)) if function.values[operand].op == Op::Not => condition = operand,
            (Op::Truthy, Some(operand)) if !subjects(function, operand).is_empty() => condition = operand,
            _ => return (condition, outcome),
        }
    }
}

fn insert_assumptions(function: &mut Function, cfg: &Cfg, constructions: &Constructions) {
    enum Step {
        Enter(BlockId),
        Restore(Value, Option<Value>),
    }
    let mut narrowed = SecondaryMap::<Value, Option<Value>>::new();
    let mut steps = vec![Step::Enter(function.entry)];
    while let Some(step) = steps.pop() {
        let block = match step {
            Step::Enter(block) => block,
            Step::Restore(value, outer) => {
                narrowed[value] = outer;
                continue;
            }
        };
        let mut assumptions = Vec::new();
        if let [from] = cfg.predecessors[block][..]
            && let Term::Branch(condition, edges) = &function.blocks[from].term
        {
            let (condition, outcome) =
                plain_condition(function, origin_of(function, *condition), edges[0].target == block);
            for subject in subjects(function, condition) {
                if function.as_const(subject).is_none() && constructions.of(subject).is_none() {
                    let args =
                        [narrowed[subject].unwrap_or(subject), condition, function.constant(Const::Bool(outcome))];
                    let assumption = function.add_value(Op::Assume, &args, Ty::NEVER);
                    steps.push(Step::Restore(subject, narrowed[subject].replace(assumption)));
                    assumptions.push(assumption);
                }
            }
        }
        let current = |value| narrowed[value].unwrap_or(value);
        let contents = &mut function.blocks[block];
        for &inst in &contents.insts {
            function.values[inst].args.iter_mut().for_each(|arg| *arg = current(*arg));
        }
        contents.term.map_uses(current);
        contents.insts.splice(0..0, assumptions);
        steps.extend(cfg.children[block].iter().map(|&child| Step::Enter(child)));
    }
}

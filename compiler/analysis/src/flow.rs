//! Evaluates one instance to its own fixed point, following only the branches that can be taken.

use medlar_ir::{BlockId, Edge, Function, Op, Term, Value};

use crate::instance::{Facts, InstanceId};
use crate::prepare::Prepared;
use crate::solver::{Analysis, Fact};
use crate::types::Type;

/// The instance that is being evaluated.
pub struct Frame<'a> {
    pub instance: InstanceId,
    pub body: &'a Prepared,
    pub facts: Facts,
    pub params: &'a [Value],
    /// A block that has been passed has more to take in.
    again: bool,
}

impl Frame<'_> {
    pub fn function(&self) -> &Function {
        &self.body.function
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.facts.types[value]
    }
}

impl Analysis<'_> {
    pub fn evaluate(&mut self, instance: InstanceId) {
        let body = self.instances[instance].body.clone();
        let function = &body.function;
        let facts = std::mem::take(&mut self.instances[instance].facts);
        let params = self.instances[instance].param_values();
        let mut frame = Frame { instance, body: &body, facts, params: &params, again: true };
        if !std::mem::replace(&mut frame.facts.reached[function.entry], true) {
            frame.facts.types.resize(function.values.len());
            for (value, inst) in &function.values {
                if let Op::Const(constant) = inst.op {
                    frame.facts.types[value] = self.type_of_const(constant);
                }
            }
        }
        for (index, &param) in params.iter().enumerate() {
            let passed = self.instances[instance].params[index];
            let is_argument = index == 1 || index >= crate::prepare::IMPLICIT_PARAMS;
            frame.facts.types[param] = if is_argument { self.blur(&frame, passed) } else { passed };
        }
        self.instances[instance].running = true;
        while std::mem::take(&mut frame.again) {
            for &block in &body.cfg.order {
                if frame.facts.reached[block] {
                    self.evaluate_block(&mut frame, block);
                }
            }
        }
        self.instances[instance].running = false;
        self.instances[instance].facts = frame.facts;
    }

    fn evaluate_block(&mut self, frame: &mut Frame, id: BlockId) {
        let block = &frame.body.function.blocks[id];
        for &value in &block.insts {
            if let Term::Invoke(invoked, [_, handler]) = &block.term
                && *invoked == value
            {
                self.follow(frame, id, handler);
            }
            self.site = Some((frame.instance, value));
            let result = self.evaluate_inst(frame, value);
            frame.facts.types[value] = result;
            self.steps += 1;
            if result.is_never() || self.is_exhausted() {
                return;
            }
        }
        match &block.term {
            Term::Unreachable => {}
            Term::Return(value) => self.add_result(frame.instance, frame.type_of(*value)),
            Term::Jump(edge) | Term::Invoke(_, [edge, _]) => self.follow(frame, id, edge),
            Term::Branch(condition, edges) => {
                for (edge, outcome) in edges.iter().zip([true, false]) {
                    if !frame.type_of(*condition).ty.when_truthy(outcome).is_never() {
                        self.follow(frame, id, edge);
                    }
                }
            }
            Term::Switch(_, _, edges) => edges.iter().for_each(|edge| self.follow(frame, id, edge)),
            Term::Resume(..) => unreachable!("only the optimiser makes guarded versions"),
        }
    }

    fn follow(&mut self, frame: &mut Frame, from: BlockId, edge: &Edge) {
        let cfg = &frame.body.cfg;
        let goes_back = cfg.position(edge.target) <= cfg.position(from);
        let mut grew = !std::mem::replace(&mut frame.facts.reached[edge.target], true);
        for (&param, &arg) in frame.body.function.blocks[edge.target].params.iter().zip(&edge.args) {
            let (old, passed) = (frame.type_of(param), frame.type_of(arg));
            let new = if goes_back { self.widen(old, passed) } else { self.join(old, passed) };
            frame.facts.types[param] = new;
            grew |= new != old;
        }
        frame.again |= grew && goes_back;
    }

    pub fn add_result(&mut self, instance: InstanceId, result: Type) {
        self.instances[instance].result = self.grow(Fact::Result(instance), self.instances[instance].result, result);
    }

    /// Under `--no-opt`, forgets all about a value in the user's code.
    pub fn blur(&mut self, frame: &Frame, value: Type) -> Type {
        if self.optimize || self.is_in_prelude(frame.instance) || !value.may_be(medlar_ir::Kinds::ANY) {
            value
        } else {
            self.join(value, Type::ANY)
        }
    }
}

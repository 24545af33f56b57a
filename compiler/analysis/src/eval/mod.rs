//! The type, the effects and the plan of each instruction. One without a result has the type `undefined`, so that
//! `never` means that it does not finish.

mod access;
mod allocation;
mod assignment;
mod calls;
mod copies;
mod guesses;
mod narrowing;
mod operators;
mod reflection;

use medlar_ir::{ExternId, JsOp, Kinds, Numbers, Op, Range, Ty, UnaryOp, Value};
use smallvec::SmallVec;

use crate::flow::Frame;
use crate::heap::{ObjectId, ObjectState};
use crate::plan::Plan;
use crate::prepare::IMPLICIT_PARAMS;
use crate::solver::{Analysis, Fact};
use crate::types::{Item, Type};

/// An instruction that is being evaluated.
pub struct Step<'a> {
    pub frame: &'a Frame<'a>,
    pub value: Value,
    pub args: &'a [Value],
    pub operands: &'a [Type],
}

type Outcome = (Type, Plan);

fn plain(result: Type) -> Outcome {
    (result, Plan::Plain)
}

impl Analysis<'_> {
    pub fn evaluate_inst(&mut self, frame: &mut Frame, value: Value) -> Type {
        let inst = &frame.body.function.values[value];
        let operands: SmallVec<[Type; 6]> = inst.args.iter().map(|&arg| frame.type_of(arg)).collect();
        if inst.op != Op::Assume && operands.iter().any(|operand| operand.is_never()) {
            frame.facts.plans[value] = Plan::Plain;
            return Type::NEVER;
        }
        let step = Step { frame, value, args: &inst.args, operands: &operands };
        let (result, plan) = match inst.op {
            Op::Js(op) => self.evaluate_generic(&step, op),
            ref op => plain(self.evaluate_simple(&step, op)),
        };
        frame.facts.plans[value] = plan;
        result
    }

    fn evaluate_simple(&mut self, step: &Step, op: &Op) -> Type {
        let operands = step.operands;
        match *op {
            Op::Assume => self.narrow(step),
            Op::Is(kinds) => Type::boolean(operands[0].ty.test(kinds)),
            Op::Truthy => {
                Type::boolean([false, true].into_iter().find(|&it| self.when_truthy(operands[0], !it).is_never()))
            }
            Op::Not => Type::boolean(operands[0].ty.truthiness().map(|truth| !truth)),
            Op::StrictEq => Type::boolean(self.strict_equality(operands[0], operands[1])),
            Op::Throw { .. } => {
                self.thrown = self.grow(Fact::Thrown, self.thrown, operands[0]);
                Type::NEVER
            }
            Op::Caught => {
                self.watch(Fact::Thrown);
                self.thrown.or(Kinds::HOLE)
            }
            Op::Yield => {
                self.add_result(step.frame.instance, operands[0]);
                step.frame.type_of(step.frame.function().params()[IMPLICIT_PARAMS])
            }
            Op::Runtime(id) => self.runtime_result(id, operands),
            Op::LoadGlobal(global) => {
                self.watch(Fact::Global(global));
                self.blur(step.frame, self.globals[global])
            }
            Op::StoreGlobal(global) => {
                self.globals[global] = self.grow(Fact::Global(global), self.globals[global], operands[0]);
                Type::UNDEFINED
            }
            Op::Num(op) => op.result(operands[0].ty.numbers(), operands[operands.len() - 1].ty.numbers()).into(),
            Op::CharCode => Ty::int(Range::new(0, 0xFFFF)).into(),
            _ => unreachable!("{op:?} is not an operation of a generic program"),
        }
    }

    fn evaluate_generic(&mut self, step: &Step, op: JsOp) -> Outcome {
        let (result, plan) = match op {
            JsOp::Binary(_) | JsOp::Unary(_) => self.evaluate_operator(step, op),
            JsOp::Get(presence) => self.evaluate_get(step, presence),
            JsOp::Copy => self.evaluate_copy(step),
            JsOp::Has => return self.evaluate_has(step),
            JsOp::Set { .. } | JsOp::Replace | JsOp::Define => return self.evaluate_assignment(step, op),
            JsOp::Call { .. } | JsOp::Construct { .. } => self.evaluate_call(step, op),
            JsOp::IsInitialized(_) => return plain(Type::BOOLEAN),
            JsOp::InitializeGlobal(global) => return plain(self.evaluate_simple(step, &Op::StoreGlobal(global))),
            JsOp::Trust(kinds) => return plain(self.only(step.operands[0], kinds)),
            JsOp::CreateThis
            | JsOp::ConstructResult
            | JsOp::New(_)
            | JsOp::Initialize
            | JsOp::NewArray
            | JsOp::LoadSlot(_)
            | JsOp::StoreSlot(_)
            | JsOp::ArgumentCount
            | JsOp::Rest(_)
            | JsOp::CreateObject
            | JsOp::NewTypedArray(_) => return self.evaluate_allocation(step, op),
            _ => return self.evaluate_reflection(step, op),
        };
        let is_exact = match op {
            JsOp::Call { .. } => self.calls_helper(step),
            _ => matches!(op, JsOp::Unary(UnaryOp::ToKey | UnaryOp::ToString)),
        };
        (if is_exact || result.is(Kinds::BOOLEAN) { result } else { self.blur(step.frame, result) }, plan)
    }

    /// Whether the callee is a function of the prelude that the front end named itself.
    fn calls_helper(&self, step: &Step) -> bool {
        let callee = step.frame.function().as_const(step.args[0]).and_then(|_| self.sole_object(step.operands[0]));
        callee.and_then(|it| self.objects[it].function).is_some_and(|it| self.program.functions[it].in_prelude)
    }

    /// A few answers are worked out here because they decide what is linked: they spare `console.log("label", x)` the
    /// format specifiers, and a typed array the code for other kinds and for changing lengths.
    fn runtime_result(&mut self, id: ExternId, operands: &[Type]) -> Type {
        let declared = &self.program.tables.externs[id];
        match declared.name.as_str() {
            "string_contains" if self.never_contains(operands[0], operands[1]) => Type::boolean(Some(false)),
            "typed_storage" if !operands[0].is_open(Kinds::OBJECT) => {
                let storages = self.objects_in(operands[0]).into_iter().map(|it| self.objects[it].storage as u8);
                storages.fold(Numbers::None, |all, storage| all.join(Numbers::of(storage.into()))).into()
            }
            "typed_lengths_may_change" => Type::boolean(Some(self.typed_lengths_change())),
            "trace_may_be_read" => {
                Type::boolean(Some(self.state_of(ObjectId::UNTRACKED).contains(ObjectState::STACKS_READ)))
            }
            "trace_will_be_read" => {
                self.add_state(ObjectId::UNTRACKED, ObjectState::STACKS_READ);
                Type::UNDEFINED
            }
            "typed_lengths_will_change" => {
                self.add_state(ObjectId::UNTRACKED, ObjectState::TYPED_LENGTHS_CHANGE);
                Type::UNDEFINED
            }
            _ => declared.result.map_or(Type::UNDEFINED, Type::from),
        }
    }

    fn typed_lengths_change(&mut self) -> bool {
        self.state_of(ObjectId::UNTRACKED).contains(ObjectState::TYPED_LENGTHS_CHANGE)
    }

    fn never_contains(&self, text: Type, part: Type) -> bool {
        let Some(medlar_ir::Const::String(part)) = self.as_const(part) else { return false };
        let atoms = &self.program.tables.atoms;
        let part = atoms.units(part);
        let contains =
            |item: &Item| matches!(*item, Item::Atom(it) if atoms.units(it).windows(part.len()).any(|it| it == part));
        !part.is_empty() && !text.is_open(Kinds::STRING) && !self.items(text).iter().any(contains)
    }
}

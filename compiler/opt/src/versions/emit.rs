//! Adds guards, and what they test, to a block that is being rebuilt.

use medlar_ir::{BlockId, Const, Function, NumOp, Op, Range, Ty, Value};

pub struct Emitter<'a> {
    pub function: &'a mut Function,
    block: BlockId,
}

impl<'a> Emitter<'a> {
    pub fn new(function: &'a mut Function, block: BlockId) -> Self {
        Self { function, block }
    }

    /// Empties the block, and returns the instructions that it had.
    pub fn rebuild(function: &'a mut Function, block: BlockId) -> (Self, Vec<Value>) {
        let insts = std::mem::take(&mut function.blocks[block].insts);
        (Self { function, block }, insts)
    }

    pub fn keep(&mut self, inst: Value) {
        self.function.blocks[self.block].insts.push(inst);
    }

    pub fn push(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        let inst = self.function.add_value(op, args, ty);
        self.keep(inst);
        inst
    }

    pub fn integer(&mut self, integer: i32) -> Value {
        self.function.constant(Const::number(integer.into()))
    }

    /// The operands must be integers small enough for the result to fit in 64 bits.
    pub fn arithmetic(&mut self, op: NumOp, args: &[Value]) -> Value {
        let range = |arg: Value| self.function.ty(arg).range().expect("the operand has been guarded");
        let result = op.integer_range(range(args[0]), range(args[args.len() - 1])).expect("the operands are small");
        self.push(Op::Num(op), args, Ty::int(result))
    }

    pub fn guard(&mut self, test: Op, args: &[Value]) {
        let condition = self.push(test, args, Ty::BOOLEAN);
        self.guard_that(condition);
    }

    pub fn guard_that(&mut self, condition: Value) {
        self.push(Op::Guard, &[condition], Ty::NEVER);
    }

    /// The value, as an integer in the range.
    pub fn require(&mut self, value: Value, range: Range) -> Value {
        let (ty, wanted) = (self.function.ty(value), Ty::int(range));
        if ty.is_within(wanted) && !ty.is_never() {
            return value;
        }
        self.guard(Op::IsInteger(range), &[value]);
        self.push(Op::Assume, &[value], Some(ty.meet(wanted)).filter(|met| !met.is_never()).unwrap_or(wanted))
    }
}

use crate::{BlockId, Const, Edge, Function, Op, SiteId, Term, Ty, Value};

/// Appends to a function, one block at a time.
#[derive(Default)]
pub struct Builder {
    pub function: Function,
    /// `None` after a terminator. What is added then goes nowhere.
    current: Option<BlockId>,
    /// Where instructions that throw go from now on.
    pub handler: Option<Edge>,
    /// The position of the instructions that throw from now on.
    pub site: Option<SiteId>,
}

impl Builder {
    /// Starts at the end of the function's entry block.
    pub fn new(function: Function) -> Self {
        Self { current: Some(function.entry), function, handler: None, site: None }
    }

    pub fn current(&self) -> Option<BlockId> {
        self.current
    }

    pub fn switch_to(&mut self, block: BlockId) {
        self.current = Some(block);
    }

    pub fn block(&mut self) -> BlockId {
        self.function.add_block()
    }

    pub fn cold_block(&mut self) -> BlockId {
        let block = self.block();
        self.function.blocks[block].cold = true;
        block
    }

    pub fn constant(&mut self, constant: Const) -> Value {
        self.function.constant(constant)
    }

    pub fn number(&mut self, number: f64) -> Value {
        self.constant(Const::number(number))
    }

    /// Under a handler, an instruction that may throw ends its block, and building goes on in a new one.
    pub fn push(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        let may_throw = op.may_throw();
        let value = self.function.add_value(op, args, ty);
        let Some(block) = self.current else { return value };
        self.function.blocks[block].insts.push(value);
        if may_throw {
            self.function.values[value].site = self.site;
            if let Some(handler) = self.handler.clone() {
                let next = self.block();
                self.terminate(Term::Invoke(value, [next.into(), handler]));
                self.switch_to(next);
            }
        }
        value
    }

    pub fn terminate(&mut self, term: Term) {
        if let Some(block) = self.current.take() {
            self.function.blocks[block].term = term;
        }
    }

    pub fn jump(&mut self, target: BlockId, args: &[Value]) {
        self.terminate(Term::Jump(Edge::new(target, args)));
    }

    pub fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        self.terminate(Term::Branch(condition, [if_true.into(), if_false.into()]));
    }
}

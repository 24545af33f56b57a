use cranelift_entity::PrimaryMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{BlockId, Const, Op, SiteId, Ty, Value};

pub type Args = SmallVec<[Value; 4]>;

/// A control-flow graph in SSA form, with block parameters for phis. The graph may be irreducible.
///
/// The entry block has no predecessors, and its parameters are the function's. Constants are in no block, and can
/// be used anywhere. Blocks that the entry does not reach, and values that no block lists, are garbage.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Function {
    pub blocks: PrimaryMap<BlockId, Block>,
    pub values: PrimaryMap<Value, Inst>,
    pub entry: BlockId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Value>,
    pub term: Term,
    /// Expected never to run. A guarded version leaves it out, with all that it dominates.
    pub cold: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inst {
    pub op: Op,
    pub args: Args,
    /// What the result can be. `Ty::NEVER` for no result, and in a `Program` for all but constants.
    pub ty: Ty,
    /// For what can throw in the user's code.
    pub site: Option<SiteId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    pub target: BlockId,
    pub args: Args,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    #[default]
    Unreachable,
    Return(Value),
    Jump(Edge),
    /// On a boolean: the first edge when it is true.
    Branch(Value, [Edge; 2]),
    /// On an integer that is one of the cases, or else takes the last edge, of which there is one more than cases.
    Switch(Value, Vec<i32>, Vec<Edge>),
    /// Takes the second edge if the instruction, which is the last of this block, threw. A throw from any other
    /// instruction leaves the function.
    Invoke(Value, [Edge; 2]),
    /// Leaves a guarded version for the general one: assigns each first value its second, all at once, and jumps
    /// to a block without parameters. It is the one exception to SSA, and only the last pass makes it.
    Resume(BlockId, Vec<(Value, Value)>),
}

impl Edge {
    pub fn new(target: BlockId, args: &[Value]) -> Self {
        Self { target, args: args.into() }
    }
}

impl From<BlockId> for Edge {
    fn from(target: BlockId) -> Self {
        Self::new(target, &[])
    }
}

impl Term {
    /// Every way out but a `Resume`, which `successors` includes.
    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Unreachable | Self::Return(_) | Self::Resume(..) => &[],
            Self::Jump(edge) => std::slice::from_ref(edge),
            Self::Branch(_, edges) | Self::Invoke(_, edges) => edges,
            Self::Switch(_, _, edges) => edges,
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Self::Unreachable | Self::Return(_) | Self::Resume(..) => &mut [],
            Self::Jump(edge) => std::slice::from_mut(edge),
            Self::Branch(_, edges) | Self::Invoke(_, edges) => edges,
            Self::Switch(_, _, edges) => edges,
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        let resumed = if let Self::Resume(target, _) = self { Some(*target) } else { None };
        self.edges().iter().map(|edge| edge.target).chain(resumed)
    }

    /// The values that are read. An `Invoke` names its instruction without reading it.
    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        let (operand, moves) = match self {
            Self::Return(value) | Self::Branch(value, _) | Self::Switch(value, ..) => (Some(*value), &[][..]),
            Self::Resume(_, moves) => (None, &moves[..]),
            _ => (None, &[][..]),
        };
        let passed = self.edges().iter().flat_map(|edge| edge.args.iter().copied());
        operand.into_iter().chain(passed).chain(moves.iter().map(|&(_, from)| from))
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        match self {
            Self::Return(value) | Self::Branch(value, _) | Self::Switch(value, ..) => *value = map(*value),
            Self::Resume(_, moves) => moves.iter_mut().for_each(|(_, from)| *from = map(*from)),
            _ => {}
        }
        for arg in self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
            *arg = map(*arg);
        }
    }
}

impl Default for Function {
    fn default() -> Self {
        let mut blocks = PrimaryMap::new();
        let entry = blocks.push(Block::default());
        Self { blocks, values: PrimaryMap::new(), entry }
    }
}

impl Function {
    pub fn params(&self) -> &[Value] {
        &self.blocks[self.entry].params
    }

    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default())
    }

    /// Makes a value without placing it in a block.
    pub fn add_value(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        self.values.push(Inst { op, args: args.into(), ty, site: None })
    }

    pub fn add_param(&mut self, block: BlockId, ty: Ty) -> Value {
        let param = self.add_value(Op::Param, &[], ty);
        self.blocks[block].params.push(param);
        param
    }

    /// Constants are not unique: compare them by `as_const`.
    pub fn constant(&mut self, constant: Const) -> Value {
        self.add_value(Op::Const(constant), &[], Ty::of_const(constant))
    }

    pub fn as_const(&self, value: Value) -> Option<Const> {
        if let Op::Const(constant) = self.values[value].op { Some(constant) } else { None }
    }

    pub fn ty(&self, value: Value) -> Ty {
        self.values[value].ty
    }

    /// Rewrites every operand in every block.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for block in self.blocks.values_mut() {
            for &inst in &block.insts {
                self.values[inst].args.iter_mut().for_each(|arg| *arg = map(*arg));
            }
            block.term.map_uses(&mut map);
        }
    }
}

//! Module variables that are given one literal. What can never change in it is known wherever it is read.

use cranelift_entity::SecondaryMap;
use medlar_ir::{Const, FuncId, Function, GlobalId, Image, Kinds, Op, ShapeId, Value};

use crate::budget;
use crate::effects::World;
use crate::graph::{self, as_integer, root};
use crate::simplify::fold::field_index;

/// A value as it was made.
#[derive(Clone, Default)]
enum Literal {
    #[default]
    Unknown,
    Const(Const),
    Record(ShapeId, Vec<Literal>),
    Array(Vec<Literal>),
}

#[derive(Default)]
pub struct Literals(SecondaryMap<GlobalId, Option<Literal>>);

impl Literal {
    fn new(function: &Function, value: Value, depth: usize) -> Self {
        let inst = &function.values[root(function, value)];
        let parts = || inst.args[1..].iter().map(|&part| Self::new(function, part, depth + 1)).collect();
        match inst.op {
            Op::Const(constant) if constant != Const::Hole => Self::Const(constant),
            _ if depth == budget::LITERAL_DEPTH || inst.args.len() > budget::LITERAL_PARTS => Self::Unknown,
            Op::Allocate(shape) => Self::Record(shape, parts()),
            Op::AllocateArray(..) => Self::Array(parts()),
            _ => Self::Unknown,
        }
    }
}

impl Literals {
    pub fn new(image: &Image, functions: impl Iterator<Item = FuncId>) -> Self {
        let mut literals = Self::default();
        for body in functions.map(|id| &image.functions[id].body) {
            for inst in graph::instructions(body).map(|inst| &body.values[inst]) {
                let Op::StoreGlobal(global) = inst.op else { continue };
                let is_only_object =
                    literals.0[global].is_none() && !matches!(image.globals[global].initial, Some(Const::Object(..)));
                let literal = is_only_object.then(|| Literal::new(body, inst.args[0], 0));
                literals.0[global] = Some(literal.unwrap_or_default());
            }
        }
        literals
    }

    pub fn has(&self, global: GlobalId) -> bool {
        matches!(self.0[global], Some(Literal::Record(..) | Literal::Array(_)))
    }

    /// The result of a read from one of them.
    pub fn read(&self, function: &Function, world: World, value: Value) -> Option<Const> {
        let inst = &function.values[value];
        let length = || match self.find(function, world, inst.args[0], 1)? {
            Literal::Array(elements) if world.is_pure(&inst.op) => Some(elements.len() as i64),
            _ => None,
        };
        match inst.op {
            Op::Length(_) => Some(Const::number(length()? as f64)),
            Op::InBounds(_) => {
                let (indices, length) = (function.ty(inst.args[1]).range()?, length()?);
                (indices.lo >= 0 && indices.hi < length).then_some(Const::Bool(true))
            }
            Op::Load(_) | Op::GetElement(_) | Op::LoadElement(_) => match self.find(function, world, value, 0)? {
                Literal::Const(constant) => Some(*constant),
                _ => None,
            },
            _ => None,
        }
    }

    fn find(&self, function: &Function, world: World, value: Value, depth: usize) -> Option<&Literal> {
        let inst = &function.values[root(function, value)];
        if let Op::LoadGlobal(global) = inst.op {
            // Until its one store, the variable holds no object.
            return self.0[global].as_ref().filter(|_| function.ty(value).is(Kinds::OBJECT));
        }
        let is_read = matches!(inst.op, Op::Load(_) | Op::GetElement(_) | Op::LoadElement(_));
        if !is_read || depth > budget::LITERAL_DEPTH || !world.is_pure(&inst.op) {
            return None;
        }
        match (&inst.op, self.find(function, world, inst.args[0], depth + 1)?) {
            (&Op::Load(field), Literal::Record(shape, fields)) => {
                fields.get(field_index(&world.image.shapes[*shape], field)?)
            }
            (Op::GetElement(_) | Op::LoadElement(_), Literal::Array(elements)) => {
                elements.get(usize::try_from(as_integer(function, inst.args[1])?).ok()?)
            }
            _ => None,
        }
    }
}

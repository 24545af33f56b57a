//! Finds the functions that the entry reaches, by calls or through static data, and readies their bodies.

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::image::Convention;
use medlar_ir::program::Effect;
use medlar_ir::{Const, ExternId, FuncId, Function, Image, Op, Repr};

use super::{Target, coroutine};
use crate::data::Data;
use crate::form::Form;

#[derive(Default)]
pub struct Reach {
    pub bodies: SecondaryMap<FuncId, Option<Function>>,
    pub callees: SecondaryMap<FuncId, Vec<Target>>,
    /// The code of every shape that is reached.
    pub table: Vec<FuncId>,
    pub needs_primitive_prototypes: bool,
}

impl Reach {
    /// `allocate` is the function that makes the activations of coroutines.
    pub fn new(image: &Image, allocate: ExternId) -> Self {
        let mut reach = Self::default();
        // Laying data out is the one way to learn what it refers to. This copy of it is thrown away.
        let mut data = Data::new(image, 0);
        let mut pending: Vec<_> = image.roots().collect();
        loop {
            while let Some(id) = pending.pop() {
                if reach.bodies[id].is_none() {
                    reach.visit(image, id, allocate, &mut data);
                    pending.extend(reach.callees[id].iter().filter_map(|target| target.function()));
                }
            }
            let Some(id) = data.table_entry(reach.table.len()) else { return reach };
            reach.table.push(id);
            pending.push(id);
        }
    }

    fn visit(&mut self, image: &Image, id: FuncId, allocate: ExternId, data: &mut Data) {
        let code = &image.functions[id];
        let mut body = code.body.clone();
        if let Convention::Stacked { arguments: Some(shape) } = code.convention {
            data.shape(shape);
        }
        let undefined = body.constant(Const::Undefined);
        for block in reverse_postorder(&body) {
            let mut operands: Vec<_> = body.blocks[block].term.uses().collect();
            for &value in &body.blocks[block].insts {
                let inst = &mut body.values[value];
                match inst.op {
                    Op::Allocate(shape) | Op::AllocateArray(shape, _) => {
                        data.shape(shape);
                        if image.shapes[shape].prototype.is_some() {
                            inst.args[0] = undefined;
                        }
                    }
                    Op::LoadGlobal(global) | Op::StoreGlobal(global) => drop(data.variable(global)),
                    // By way of the host it may come to call itself, so it must check the stack.
                    Op::Runtime(callee) if image.tables.externs[callee].effect == Effect::Reenters => {
                        self.callees[id].push(Target::Function(id));
                    }
                    _ => self.callees[id].extend(Target::of(&inst.op)),
                }
                if !self.needs_primitive_prototypes && may_look_up_on_primitives(image, &inst.op) {
                    self.needs_primitive_prototypes = true;
                    data.link_primitive_prototypes();
                }
                operands.extend(&inst.args);
            }
            for constant in operands.into_iter().filter_map(|operand| body.as_const(operand)) {
                data.constant(constant, Form::Ref);
            }
        }
        self.bodies[id] = Some(match code.coroutine_frame {
            Some(frame) => coroutine::lower(body, frame, allocate),
            None => body,
        });
    }
}

/// A runtime function can do so only if it takes any value and reads memory.
fn may_look_up_on_primitives(image: &Image, op: &Op) -> bool {
    match *op {
        Op::CachedGet(_) | Op::CachedSet(_) | Op::PrototypeOf => true,
        Op::Runtime(id) => {
            let declared = &image.tables.externs[id];
            declared.effect != Effect::Pure && declared.param_reprs().any(|repr| repr == Repr::Boxed)
        }
        _ => false,
    }
}

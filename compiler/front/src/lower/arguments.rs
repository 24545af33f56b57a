//! A function that only reads from `arguments`, or ends by handing it to `apply`, needs just the array of values.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{Aliases, BlockId, Const, Function, JsOp, Op, Term, Ty, Value};

use super::unit::Unit;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Length,
    Element,
    /// Of a parameter that is an alias of an element.
    Parameter,
    Apply,
}

/// An instruction that uses the object, and where it stands.
type Place = (Use, Value, BlockId);

impl Unit<'_> {
    pub(super) fn spare_arguments_object(&self, function: &mut Function) {
        let order = reverse_postorder(function);
        let mut insts = order.iter().flat_map(|&block| &function.blocks[block].insts).copied();
        let Some(object) = insts.find(|&inst| self.calls(function, inst, "createArguments")) else { return };
        let Some(uses) = self.harmless_uses(function, &order, object) else { return };
        let creation = function.values[object].clone();
        let &[_, no_receiver, values, callee] = &creation.args[..] else { return };
        let mut aliases = Aliases::default();
        aliases.set(object, values);
        order.iter().for_each(|&block| remove(function, block, object));
        for (kind, inst, block) in uses {
            let args = function.values[inst].args.clone();
            match kind {
                Use::Length => {}
                Use::Parameter => {
                    aliases.set(inst, args[args.len() - 1]);
                    remove(function, block, inst);
                }
                Use::Element => {
                    let helper = function.constant(self.program.helper("argumentAt"));
                    function.values[inst].op = creation.op.clone();
                    function.values[inst].args = [helper, no_receiver, values, callee, args[1]][..].into();
                }
                Use::Apply => {
                    let helper = function.constant(self.program.helper("argumentsFor"));
                    let operands = [helper, no_receiver, values, callee, args[0]];
                    let passed = function.add_value(creation.op.clone(), &operands, Ty::NEVER);
                    function.values[inst].args[3] = passed;
                    let insts = &mut function.blocks[block].insts;
                    insts.insert(insts.iter().position(|&it| it == inst).expect("it is in its block"), passed);
                }
            }
        }
        function.map_uses(|value| aliases.resolve(value));
    }

    fn calls(&self, function: &Function, inst: Value, helper: &str) -> bool {
        let inst = &function.values[inst];
        matches!(inst.op, Op::Js(JsOp::Call { .. }))
            && function.as_const(inst.args[0]) == Some(self.program.helper(helper))
    }

    fn harmless_uses(&self, function: &Function, order: &[BlockId], object: Value) -> Option<Vec<Place>> {
        let mut uses = Vec::new();
        for &block in order {
            if function.blocks[block].term.uses().any(|value| value == object) {
                return None;
            }
            for &inst in &function.blocks[block].insts {
                let args = &function.values[inst].args;
                if let Some(position) = args.iter().position(|&arg| arg == object) {
                    (!args[position + 1..].contains(&object)).then_some(())?;
                    uses.push((self.use_by(function, inst, position)?, inst, block));
                }
            }
        }
        // Another `apply` than the built-in one gets an object of its own, which it may change.
        let is_last = |(index, &(_, _, block)): (usize, &Place)| {
            let later = blocks_after(function, block);
            uses.iter().enumerate().all(|(other, it)| !later.contains(it.2) && (it.2 != block || other <= index))
        };
        uses.iter().enumerate().filter(|it| it.1.0 == Use::Apply).all(is_last).then_some(uses)
    }

    fn use_by(&self, function: &Function, user: Value, position: usize) -> Option<Use> {
        let reads = |value: Value, name: &str| {
            let inst = &function.values[value];
            let is_name = |key| matches!(key, Const::String(atom) if self.program.tables.atoms.text(atom) == name);
            matches!(inst.op, Op::Js(JsOp::Get(_))) && function.as_const(inst.args[1]).is_some_and(is_name)
        };
        let inst = &function.values[user];
        match (&inst.op, position) {
            (Op::Js(JsOp::Get(_)), 0) => Some(if reads(user, "length") { Use::Length } else { Use::Element }),
            (_, 2) if self.calls(function, user, "readAliased") => Some(Use::Parameter),
            (Op::Js(JsOp::Call { spread: false, .. }), 3) if reads(inst.args[0], "apply") => Some(Use::Apply),
            _ => None,
        }
    }
}

fn remove(function: &mut Function, block: BlockId, inst: Value) {
    let block = &mut function.blocks[block];
    block.insts.retain(|&it| it != inst);
    if let Term::Invoke(invoked, [next, _]) = &block.term
        && *invoked == inst
    {
        block.term = Term::Jump(next.clone());
    }
}

fn blocks_after(function: &Function, start: BlockId) -> EntitySet<BlockId> {
    let mut reached = EntitySet::new();
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        pending.extend(function.blocks[block].term.successors().filter(|&next| reached.insert(next)));
    }
    reached
}

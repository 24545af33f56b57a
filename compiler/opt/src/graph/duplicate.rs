//! Copies blocks, into another function or within their own.

use indexmap::IndexMap;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{Block, BlockId, Const, Function, Inst, SsaBuilder, Term, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{definitions, homes};

/// Remembers the copy of each block and value. What has no copy stands for itself.
#[derive(Default)]
pub struct Copier {
    blocks: FxHashMap<BlockId, BlockId>,
    values: FxHashMap<Value, Value>,
    constants: FxHashMap<Const, Value>,
}

impl Copier {
    pub fn block(&self, original: BlockId) -> BlockId {
        self.blocks.get(&original).copied().unwrap_or(original)
    }

    pub fn value(&self, original: Value) -> Value {
        self.values.get(&original).copied().unwrap_or(original)
    }

    pub fn bind_value(&mut self, original: Value, copy: Value) {
        self.values.insert(original, copy);
    }

    /// Copies blocks to another function. Whatever else they name, other than constants, must have been bound.
    pub fn copy(&mut self, source: &Function, blocks: &[BlockId], target: &mut Function) {
        for &block in blocks {
            for value in super::operands(source, block) {
                if let Some(constant) = source.as_const(value) {
                    let copy = *self.constants.entry(constant).or_insert_with(|| target.constant(constant));
                    self.values.insert(value, copy);
                }
            }
            let insts = definitions(source, block).map(|value| source.values[value].clone());
            self.add(block, source.blocks[block].clone(), insts, target);
        }
        self.connect(blocks, target);
    }

    fn add(&mut self, original: BlockId, mut block: Block, insts: impl Iterator<Item = Inst>, target: &mut Function) {
        for (value, inst) in block.params.iter_mut().chain(&mut block.insts).zip(insts) {
            let copy = target.values.push(inst);
            self.values.insert(std::mem::replace(value, copy), copy);
        }
        self.blocks.insert(original, target.blocks.push(block));
    }

    /// Makes the copies of these blocks name copies.
    fn connect(&self, originals: &[BlockId], target: &mut Function) {
        for &original in originals {
            let block = &mut target.blocks[self.block(original)];
            for &inst in &block.insts {
                target.values[inst].args.iter_mut().for_each(|arg| *arg = self.value(*arg));
            }
            block.term.map_uses(|value| self.value(value));
            block.term.edges_mut().iter_mut().for_each(|edge| edge.target = self.block(edge.target));
            if let Term::Invoke(inst, _) = &mut block.term {
                *inst = self.value(*inst);
            }
        }
    }
}

/// Copies blocks within a function. That breaks SSA until `repair` has merged each value with its copies.
#[derive(Default)]
pub struct Duplicates {
    copies: IndexMap<Value, Vec<Value>, FxBuildHasher>,
}

impl Duplicates {
    /// Edges among the blocks lead to the copies, and all others where they did. Nothing leads in yet.
    pub fn duplicate(&mut self, function: &mut Function, blocks: &[BlockId]) -> Copier {
        let mut copier = Copier::default();
        for &block in blocks {
            let values: Vec<_> = definitions(function, block).collect();
            let insts: Vec<_> = values.iter().map(|&value| function.values[value].clone()).collect();
            copier.add(block, function.blocks[block].clone(), insts.into_iter(), function);
            values.into_iter().for_each(|value| self.copies.entry(value).or_default().push(copier.value(value)));
        }
        copier.connect(blocks, function);
        copier
    }

    /// Returns whether there was anything to repair.
    pub fn repair(self, function: &mut Function) -> bool {
        let order = reverse_postorder(function);
        let homes = homes(function, &order);
        let mut ssa = SsaBuilder::default();
        let mut variables = FxHashMap::default();
        for (&original, copies) in &self.copies {
            let variable = ssa.variable(function.ty(original));
            variables.insert(original, variable);
            for &value in copies.iter().chain([&original]) {
                if let Some(home) = homes[value] {
                    ssa.write(variable, home, value);
                }
            }
        }
        for block in order {
            let mut reaching = |function: &mut Function, value: Value| match variables.get(&value) {
                Some(&variable) => ssa.read(function, variable, block),
                None => value,
            };
            for position in 0..function.blocks[block].insts.len() {
                let inst = function.blocks[block].insts[position];
                for index in 0..function.values[inst].args.len() {
                    function.values[inst].args[index] = reaching(function, function.values[inst].args[index]);
                }
            }
            let mut term = std::mem::take(&mut function.blocks[block].term);
            term.map_uses(|value| reaching(function, value));
            function.blocks[block].term = term;
        }
        ssa.finish(function);
        !self.copies.is_empty()
    }
}

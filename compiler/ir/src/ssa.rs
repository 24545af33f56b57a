//! Builds SSA form from variables, after Braun and others, but without recursion or sealing: a read with no write
//! before it in its block is a placeholder until the graph is complete.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::cfg::Cfg;
use crate::{BlockId, Const, Function, Op, Ty, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable(u32);
cranelift_entity::entity_impl!(Variable, "var");

#[derive(Default)]
pub struct SsaBuilder {
    types: cranelift_entity::PrimaryMap<Variable, Ty>,
    at_end: FxHashMap<(Variable, BlockId), Value>,
    placeholders: Vec<(Variable, BlockId, Value)>,
}

impl SsaBuilder {
    /// `ty` is given to the parameters that the variable turns into.
    pub fn variable(&mut self, ty: Ty) -> Variable {
        self.types.push(ty)
    }

    /// Reads and writes within one block must be reported in their order.
    pub fn write(&mut self, variable: Variable, block: BlockId, value: Value) {
        self.at_end.insert((variable, block), value);
    }

    pub fn read(&mut self, function: &mut Function, variable: Variable, block: BlockId) -> Value {
        *self.at_end.entry((variable, block)).or_insert_with(|| {
            let placeholder = function.add_value(Op::Param, &[], self.types[variable]);
            self.placeholders.push((variable, block, placeholder));
            placeholder
        })
    }

    /// Resolves every read. On a path with no write, a variable is `undefined`. Returns what became of the reads.
    pub fn finish(mut self, function: &mut Function) -> Aliases {
        let cfg = Cfg::new(function);
        let mut aliases = Aliases::default();
        while let Some((variable, block, placeholder)) = self.placeholders.pop() {
            match cfg.predecessors[block][..] {
                [] => aliases.set(placeholder, function.constant(Const::Undefined)),
                [only] => aliases.set(placeholder, self.read_at_end(function, &cfg, variable, only)),
                ref predecessors => {
                    function.blocks[block].params.push(placeholder);
                    for from in predecessors.chunk_by(|a, b| a == b).map(|same| same[0]) {
                        let value = self.read_at_end(function, &cfg, variable, from);
                        let edges = function.blocks[from].term.edges_mut();
                        edges.iter_mut().filter(|edge| edge.target == block).for_each(|edge| edge.args.push(value));
                    }
                }
            }
        }
        function.map_uses(|value| aliases.resolve(value));
        function.remove_params_into(&mut aliases);
        aliases
    }

    fn read_at_end(&mut self, function: &mut Function, cfg: &Cfg, variable: Variable, mut block: BlockId) -> Value {
        let start = block;
        while let (false, &[only]) = (self.at_end.contains_key(&(variable, block)), &cfg.predecessors[block][..]) {
            block = only;
        }
        let value = self.read(function, variable, block);
        self.at_end.insert((variable, start), value);
        value
    }
}

/// Values that have been replaced by others.
#[derive(Default)]
pub struct Aliases(SecondaryMap<Value, Option<Value>>);

impl Aliases {
    pub fn set(&mut self, old: Value, new: Value) {
        self.0[old] = Some(new);
    }

    pub fn resolve(&mut self, value: Value) -> Value {
        let mut root = value;
        while let Some(next) = self.0[root] {
            root = next;
        }
        let mut on_path = value;
        while on_path != root {
            on_path = self.0[on_path].replace(root).unwrap_or(root);
        }
        root
    }
}

impl Function {
    /// Removes each block parameter that only ever receives one value, and empties unreachable blocks.
    pub fn remove_trivial_params(&mut self) {
        self.remove_params_into(&mut Aliases::default());
    }

    fn remove_params_into(&mut self, aliases: &mut Aliases) {
        let order = crate::cfg::reverse_postorder(self);
        let mut incoming = SecondaryMap::<BlockId, Vec<(BlockId, usize)>>::new();
        for &block in &order {
            for (index, edge) in self.blocks[block].term.edges().iter().enumerate() {
                incoming[edge.target].push((block, index));
            }
        }
        for (id, block) in self.blocks.iter_mut() {
            if incoming[id].is_empty() && id != self.entry {
                *block = Default::default();
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &order[1..] {
                let mut keep = Vec::new();
                for (position, &param) in self.blocks[block].params.iter().enumerate() {
                    let passed =
                        |&(from, index): &(BlockId, usize)| self.blocks[from].term.edges()[index].args[position];
                    let mut sources = incoming[block].iter().map(|edge| aliases.resolve(passed(edge)));
                    let first = sources.find(|&source| source != param).unwrap_or(param);
                    let same_const = |other| self.as_const(first).is_some_and(|it| self.as_const(other) == Some(it));
                    let trivial = first != param && sources.all(|it| it == param || it == first || same_const(it));
                    if trivial {
                        aliases.set(param, first);
                    }
                    keep.push(!trivial);
                }
                if keep.contains(&false) {
                    changed = true;
                    let mut kept = keep.iter();
                    self.blocks[block].params.retain(|_| kept.next() == Some(&true));
                    for &(from, index) in &incoming[block] {
                        let mut kept = keep.iter();
                        self.blocks[from].term.edges_mut()[index].args.retain(|_| kept.next() == Some(&true));
                    }
                }
            }
        }
        self.map_uses(|value| aliases.resolve(value));
    }
}

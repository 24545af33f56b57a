//! Which values are still needed where. A `Resume` is a definition too, so a value may have several.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Function, Term, Value};
use rustc_hash::FxHashSet;

/// For each value of interest, the one that a use of it reads: most often itself.
pub type Tracked = SecondaryMap<Value, Option<Value>>;

pub struct Liveness {
    pub tracked: Tracked,
    /// In order, and without the block's parameters.
    pub live_in: SecondaryMap<BlockId, Vec<Value>>,
}

/// The values that a terminator assigns, other than parameters.
pub fn resumed(term: &Term) -> &[(Value, Value)] {
    if let Term::Resume(_, moves) = term { moves } else { &[] }
}

impl Liveness {
    /// Walks back from the uses of each value, so the time is that of writing down the answer.
    pub fn new(function: &Function, tracked: Tracked) -> Self {
        let cfg = Cfg::new(function);
        let mut definitions = FxHashSet::default();
        let mut exposed = Vec::new();
        for &id in &cfg.order {
            let block = &function.blocks[id];
            definitions.extend(block.params.iter().filter_map(|&param| tracked[param]).map(|param| (param, id)));
            for &inst in &block.insts {
                let reads = function.values[inst].args.iter().filter_map(|&arg| Some((tracked[arg]?, id)));
                exposed.extend(reads.filter(|read| !definitions.contains(read)));
                if tracked[inst] == Some(inst) {
                    definitions.insert((inst, id));
                }
            }
            let reads = block.term.uses().filter_map(|value| Some((tracked[value]?, id)));
            exposed.extend(reads.filter(|read| !definitions.contains(read)));
            definitions.extend(resumed(&block.term).iter().map(|&(to, _)| (to, id)));
        }
        exposed.sort_unstable();
        let mut live_in = SecondaryMap::<BlockId, Vec<Value>>::new();
        for (value, start) in exposed {
            let mut pending = vec![start];
            while let Some(block) = pending.pop() {
                if live_in[block].last() != Some(&value) {
                    live_in[block].push(value);
                    pending
                        .extend(cfg.predecessors[block].iter().filter(|&&from| !definitions.contains(&(value, from))));
                }
            }
        }
        Self { tracked, live_in }
    }

    /// What is live just before the block's terminator.
    pub fn live_out(&self, function: &Function, block: BlockId) -> BTreeSet<Value> {
        let term = &function.blocks[block].term;
        let mut live: BTreeSet<_> = term.successors().flat_map(|next| &self.live_in[next]).copied().collect();
        for (to, _) in resumed(term) {
            live.remove(to);
        }
        live.extend(term.uses().filter_map(|value| self.tracked[value]));
        live
    }

    /// What lives across each chosen instruction of the block, from the last one to the first.
    pub fn across(&self, function: &Function, block: BlockId, chosen: impl Fn(Value) -> bool) -> Vec<Vec<Value>> {
        let mut live = self.live_out(function, block);
        let mut found = Vec::new();
        for &inst in function.blocks[block].insts.iter().rev() {
            live.remove(&inst);
            if chosen(inst) {
                found.push(live.iter().copied().collect());
            }
            live.extend(function.values[inst].args.iter().filter_map(|&arg| self.tracked[arg]));
        }
        found
    }
}

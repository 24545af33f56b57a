//! Facts about a function's control flow. None of it recurses, so no function is too long or too deep.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::{BlockId, Function};

/// The reachable blocks, their predecessors and their dominators.
pub struct Cfg {
    /// Reverse postorder. Of two successors, the first comes first where it can.
    pub order: Vec<BlockId>,
    /// One entry for each edge.
    pub predecessors: SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>,
    /// The blocks that each immediately dominates, in `order`.
    pub children: SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>,
    position: SecondaryMap<BlockId, Option<u32>>,
    dominator: SecondaryMap<BlockId, Option<BlockId>>,
    /// Each block's interval in a preorder walk of the dominator tree.
    subtree: SecondaryMap<BlockId, (u32, u32)>,
}

pub fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let mut seen = SecondaryMap::<BlockId, bool>::with_capacity(function.blocks.len());
    let unvisited = |block: BlockId| (block, function.blocks[block].term.successors());
    let mut stack = vec![unvisited(function.entry)];
    let mut order = Vec::with_capacity(function.blocks.len());
    seen[function.entry] = true;
    while let Some((block, successors)) = stack.last_mut() {
        match successors.next_back() {
            Some(next) if std::mem::replace(&mut seen[next], true) => {}
            Some(next) => stack.push(unvisited(next)),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let mut cfg = Self {
            order: reverse_postorder(function),
            predecessors: SecondaryMap::with_capacity(function.blocks.len()),
            children: SecondaryMap::with_capacity(function.blocks.len()),
            position: SecondaryMap::with_capacity(function.blocks.len()),
            dominator: SecondaryMap::with_capacity(function.blocks.len()),
            subtree: SecondaryMap::with_capacity(function.blocks.len()),
        };
        for (position, &block) in (0..).zip(&cfg.order) {
            cfg.position[block] = Some(position);
            for successor in function.blocks[block].term.successors() {
                cfg.predecessors[successor].push(block);
            }
        }
        cfg.find_dominators();
        cfg.number_subtrees();
        cfg
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.position[block].is_some()
    }

    /// The block's index in `order`.
    pub fn position(&self, block: BlockId) -> usize {
        self.position[block].expect("the block is reachable") as usize
    }

    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        self.dominator[block]
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (start, end) = self.subtree[above];
        (start..end).contains(&self.subtree[below].0)
    }

    pub fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.position[a] > self.position[b] { &mut a } else { &mut b };
            *later = self.dominator[*later].expect("only the entry has no dominator, and it comes first");
        }
        a
    }

    /// The iterative algorithm of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self) {
        // The search in which each block was last passed. A handler with many predecessors would be quadratic without.
        let mut passed = SecondaryMap::<BlockId, u32>::with_capacity(self.order.len());
        let mut search = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                search += 1;
                let known = |&from: &BlockId| from == self.order[0] || self.dominator[from].is_some();
                let candidates = self.predecessors[block].iter().rev().copied().filter(known);
                let found = candidates.reduce(|mut found, mut other| {
                    while found != other && passed[other] != search {
                        let later = if self.position[found] > self.position[other] { &mut found } else { &mut other };
                        passed[*later] = search;
                        *later = self.dominator[*later].expect("only the entry has no dominator, and it comes first");
                    }
                    found
                });
                changed |= std::mem::replace(&mut self.dominator[block], found) != found;
            }
        }
    }

    fn number_subtrees(&mut self) {
        let mut sizes = SecondaryMap::<BlockId, u32>::with_default(1);
        for &block in self.order.iter().rev() {
            if let Some(parent) = self.dominator[block] {
                sizes[parent] += sizes[block];
            }
        }
        let mut next_start = SecondaryMap::<BlockId, u32>::new();
        for &block in &self.order {
            let mut start = 0;
            if let Some(parent) = self.dominator[block] {
                self.children[parent].push(block);
                start = next_start[parent];
                next_start[parent] += sizes[block];
            }
            self.subtree[block] = (start, start + sizes[block]);
            next_start[block] = start + 1;
        }
    }
}

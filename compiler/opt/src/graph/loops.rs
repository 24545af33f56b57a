//! Natural loops and their nesting.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use medlar_ir::BlockId;
use medlar_ir::cfg::Cfg;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoopId(u32);
cranelift_entity::entity_impl!(LoopId, "loop");

pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// With those of inner loops, in reverse postorder.
    pub blocks: Vec<BlockId>,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    pub is_innermost: bool,
}

pub struct Loops {
    /// Each comes before the one that holds it.
    pub all: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<BlockId, Option<LoopId>>,
}

impl Loops {
    pub fn new(cfg: &Cfg) -> Self {
        let mut loops = Self { all: PrimaryMap::new(), innermost: SecondaryMap::new() };
        for &header in cfg.order.iter().rev() {
            let predecessors = cfg.predecessors[header].iter().copied();
            let latches: Vec<_> = predecessors.filter(|&from| cfg.dominates(header, from)).collect();
            if !latches.is_empty() {
                loops.discover(cfg, header, latches);
            }
        }
        for &block in &cfg.order {
            let mut holder = loops.innermost[block];
            while let Some(id) = holder {
                loops.all[id].blocks.push(block);
                holder = loops.all[id].parent;
            }
        }
        loops
    }

    /// Walks back from the latches, stepping over the inner loops, which are known by now.
    fn discover(&mut self, cfg: &Cfg, header: BlockId, latches: Vec<BlockId>) {
        let mut pending = latches.clone();
        let id = self.all.push(Loop { header, parent: None, blocks: Vec::new(), latches, is_innermost: true });
        self.innermost[header] = Some(id);
        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost[block] = Some(id);
                    pending.extend(&cfg.predecessors[block]);
                }
                Some(inner) if inner != id => {
                    self.all[inner].parent = Some(id);
                    self.all[id].is_innermost = false;
                    pending.extend(&cfg.predecessors[self.all[inner].header]);
                }
                Some(_) => {}
            }
        }
    }

    /// The loops that hold a block, from the innermost out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        std::iter::successors(self.innermost[block], |&id| self.all[id].parent)
    }

    pub fn depth(&self, block: BlockId) -> usize {
        self.around(block).count()
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).any(|holder| holder == id)
    }
}

//! Who calls whom, and how often.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::program::Role;
use medlar_ir::{FuncId, Image, Op};

use crate::graph::{Loops, cold_blocks};

/// How often a function or a call is expected to run.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    #[default]
    Never,
    /// Library code that is shared, or that is linked only because a call might be to anything. There is much of
    /// it, and its size matters more than its speed.
    Reserve,
    Seldom,
    Repeatedly,
}

/// It holds the entry, the code of every shape, and what those call.
pub struct CallGraph {
    /// Sets of functions that all reach each other by known calls, each after those that it calls.
    pub components: Vec<Vec<FuncId>>,
    /// How many instructions and shapes name each function.
    pub references: SecondaryMap<FuncId, u32>,
    pub heat: SecondaryMap<FuncId, Heat>,
    recursive: EntitySet<FuncId>,
    calls: Calls,
}

type Calls = SecondaryMap<FuncId, Vec<(FuncId, Heat)>>;

pub fn callee(op: &Op) -> Option<FuncId> {
    if let Op::Call(callee) | Op::CallStacked { target: Some(callee), .. } = *op { Some(callee) } else { None }
}

impl CallGraph {
    pub fn new(image: &Image) -> Self {
        let stacked = || image.shapes.values().filter_map(|shape| shape.code);
        let mut search = Search::default();
        stacked().chain(image.roots()).for_each(|root| search.visit(image, root));
        let (references, heat, recursive) = Default::default();
        let mut graph = Self { components: search.components, references, heat, recursive, calls: Calls::new() };
        graph.references[image.entry] = 1;
        graph.heat[image.entry] = Heat::Seldom;
        for export in &image.exports {
            graph.references[export.function] = 1;
            graph.heat[export.function] = if export.role == Role::Failure { Heat::Reserve } else { Heat::Repeatedly };
        }
        for id in stacked() {
            graph.references[id] += 1;
            graph.heat[id] = if image.functions[id].in_prelude { Heat::Reserve } else { Heat::Repeatedly };
        }
        graph.follow_calls(image, &search.calls);
        graph.calls = search.calls;
        graph
    }

    fn follow_calls(&mut self, image: &Image, calls: &Calls) {
        for component in self.components.iter().rev() {
            let first = component[0];
            let is_recursive = component.len() > 1 || calls[first].iter().any(|&(callee, _)| callee == first);
            let hottest = component.iter().map(|&id| self.heat[id]).max().unwrap_or_default();
            for &id in component {
                let code = &image.functions[id];
                if is_recursive {
                    self.recursive.insert(id);
                    self.heat[id] = hottest.at(Heat::Repeatedly);
                }
                if code.is_shared {
                    self.heat[id] = self.heat[id].min(Heat::Reserve);
                } else if self.heat[id] == Heat::Reserve && !code.in_prelude {
                    self.heat[id] = Heat::Repeatedly;
                }
            }
            for &id in component {
                for &(callee, local) in &calls[id] {
                    self.references[callee] += 1;
                    let most = if image.functions[callee].is_shared { Heat::Reserve } else { Heat::Repeatedly };
                    self.heat[callee] = self.heat[callee].max(self.heat[id].at(local).min(most));
                }
            }
        }
    }

    pub fn is_recursive(&self, id: FuncId) -> bool {
        self.recursive.contains(id)
    }

    /// Groups of functions, in which each comes after those that it calls and that are before it in `bottom_up`.
    pub fn levels(&self) -> Vec<Vec<FuncId>> {
        let mut levels = Vec::<Vec<FuncId>>::new();
        let mut next_level = SecondaryMap::<FuncId, usize>::new();
        for id in self.bottom_up() {
            let level = self.calls[id].iter().map(|&(callee, _)| next_level[callee]).max().unwrap_or(0);
            levels.resize_with(levels.len().max(level + 1), Vec::new);
            levels[level].push(id);
            next_level[id] = level + 1;
        }
        levels
    }

    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = FuncId> + '_ {
        self.components.iter().flatten().copied()
    }
}

impl Heat {
    /// The heat of a block in a function of this heat, given the block's in one call.
    pub fn at(self, local: Self) -> Self {
        if self.min(local) < Self::Seldom { self.min(local) } else { self.max(local) }
    }

    pub fn within_call(is_cold: bool, loop_depth: usize) -> Self {
        match (is_cold, loop_depth) {
            (true, _) => Self::Never,
            (false, 0) => Self::Seldom,
            (false, _) => Self::Repeatedly,
        }
    }
}

fn calls_of(image: &Image, id: FuncId) -> Vec<(FuncId, Heat)> {
    let function = &image.functions[id].body;
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), cold_blocks(function, &cfg));
    let calls_in = |&block| {
        let heat = Heat::within_call(cold.contains(block), loops.depth(block));
        function.blocks[block].insts.iter().filter_map(move |&inst| Some((callee(&function.values[inst].op)?, heat)))
    };
    cfg.order.iter().flat_map(calls_in).collect()
}

/// The path-based search for strongly connected components, with a stack of its own.
#[derive(Default)]
struct Search {
    calls: Calls,
    components: Vec<Vec<FuncId>>,
    /// The functions met that are in no component yet, and each one's place among them.
    open: Vec<FuncId>,
    places: SecondaryMap<FuncId, Option<usize>>,
    closed: EntitySet<FuncId>,
    /// The places in `open` at which a component may start.
    starts: Vec<usize>,
}

impl Search {
    fn visit(&mut self, image: &Image, root: FuncId) {
        let mut path = Vec::new();
        self.meet(image, root, &mut path);
        while let Some((id, calls_done)) = path.last_mut() {
            if let Some(&(callee, _)) = self.calls[*id].get(*calls_done) {
                *calls_done += 1;
                self.meet(image, callee, &mut path);
                continue;
            }
            if let Some(start) = self.starts.pop_if(|start| Some(*start) == self.places[*id]) {
                let component: Vec<_> = self.open.drain(start..).rev().collect();
                self.closed.extend(component.iter().copied());
                self.components.push(component);
            }
            path.pop();
        }
    }

    fn meet(&mut self, image: &Image, id: FuncId, path: &mut Vec<(FuncId, usize)>) {
        match self.places[id] {
            None => {
                self.places[id] = Some(self.open.len());
                self.starts.push(self.open.len());
                self.open.push(id);
                self.calls[id] = calls_of(image, id);
                path.push((id, 0));
            }
            Some(_) if self.closed.contains(id) => {}
            Some(place) => while self.starts.pop_if(|start| *start > place).is_some() {},
        }
    }
}

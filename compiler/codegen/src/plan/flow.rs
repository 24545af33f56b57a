//! Orders a function's blocks so that Wasm's nested control can express them: each loop is a run of nodes that is
//! entered at its first, and every other edge goes forwards.
//!
//! A cycle with several entries gets a *dispatch* node at its head, through which edges from outside, and those
//! back to its chosen header, find their way by a label. A cycle that comes round by both warm and cold paths
//! becomes two loops, so that the inner one holds the warm paths alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use cranelift_entity::{EntityRef, SecondaryMap};
use medlar_ir::{BlockId, Function, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::components::components;

/// A way out of a node.
#[derive(Clone, Copy)]
pub struct Route {
    /// The next node: the target's, or a dispatch on the way there.
    pub to: usize,
    pub target: BlockId,
    /// It closes a loop in which garbage may have been made.
    pub polls: bool,
}

#[derive(Default)]
pub struct Node {
    /// `None` for a dispatch.
    pub block: Option<BlockId>,
    /// For a block, one for each successor. For a dispatch, one for each target, the likeliest last.
    pub routes: Vec<Route>,
    /// The nodes of the innermost loop around it.
    pub in_loop: Option<Range<usize>>,
}

/// How many unlikely turns it takes to reach a block, at the least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coldness {
    /// Into blocks that are not expected to run.
    pub rare: u32,
    /// Out of a guarded version.
    pub unguarded: u32,
}

pub struct Flow {
    pub nodes: Vec<Node>,
    pub coldness: SecondaryMap<BlockId, Coldness>,
}

/// A node and the index of one of its routes.
type Link = (usize, usize);

enum Step {
    Place(Vec<usize>),
    CloseLoop,
}

/// Until they are in order, the nodes of blocks have the blocks' numbers.
struct Graph<'a> {
    function: &'a Function,
    coldness: &'a SecondaryMap<BlockId, Coldness>,
    nodes: Vec<Node>,
    incoming: Vec<Vec<Link>>,
}

impl Flow {
    pub fn new(function: &Function) -> Self {
        let coldness = coldness(function);
        let nodes = Graph::new(function, &coldness).into_order();
        Self { nodes, coldness }
    }

    /// Each block, with its position and its node.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, BlockId, &Node)> {
        self.nodes.iter().enumerate().filter_map(|(position, node)| Some((position, node.block?, node)))
    }

    /// Marks the back edges that can be taken after an allocation within their loop. Returns whether there are any.
    pub fn place_polls(&mut self, allocates: impl Fn(BlockId) -> bool) -> bool {
        let mut latest_allocation = vec![None; self.nodes.len()];
        let mut any = false;
        for (position, node) in self.nodes.iter_mut().enumerate() {
            let latest = if node.block.is_some_and(&allocates) { Some(position) } else { latest_allocation[position] };
            for route in &mut node.routes {
                if route.to > position {
                    latest_allocation[route.to] = latest_allocation[route.to].max(latest);
                } else {
                    route.polls = latest >= Some(route.to);
                    any |= route.polls;
                }
            }
        }
        any
    }
}

fn coldness(function: &Function) -> SecondaryMap<BlockId, Coldness> {
    let mut found = SecondaryMap::<BlockId, Coldness>::new();
    let mut settled = SecondaryMap::<BlockId, bool>::new();
    let mut queue = BinaryHeap::from([Reverse((Coldness::default(), function.entry))]);
    while let Some(Reverse((coldness, id))) = queue.pop() {
        if std::mem::replace(&mut settled[id], true) {
            continue;
        }
        found[id] = coldness;
        let is_choice = matches!(function.blocks[id].term, Term::Branch(..) | Term::Switch(..));
        for next in function.blocks[id].term.successors() {
            let block = &function.blocks[next];
            let mut coldness = coldness;
            match block.term {
                Term::Resume(..) if block.cold => coldness.unguarded += 1,
                Term::Unreachable if is_choice => coldness.rare += 1,
                _ => coldness.rare += u32::from(block.cold),
            }
            queue.push(Reverse((coldness, next)));
        }
    }
    found
}

impl<'a> Graph<'a> {
    fn new(function: &'a Function, coldness: &'a SecondaryMap<BlockId, Coldness>) -> Self {
        let nodes = function.blocks.keys().map(|block| Node { block: Some(block), ..Node::default() }).collect();
        let mut graph = Self { function, coldness, nodes, incoming: vec![Vec::new(); function.blocks.len()] };
        for block in medlar_ir::cfg::reverse_postorder(function) {
            for target in function.blocks[block].term.successors() {
                graph.add_route(block.index(), Route { to: target.index(), target, polls: false });
            }
        }
        graph
    }

    fn add_route(&mut self, from: usize, route: Route) {
        self.incoming[route.to].push((from, self.nodes[from].routes.len()));
        self.nodes[from].routes.push(route);
    }

    fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].routes.iter().map(|route| route.to)
    }

    fn into_order(mut self) -> Vec<Node> {
        let outermost = components(self.function.entry.index(), |node| self.successors(node).collect());
        let mut steps: Vec<_> = outermost.into_iter().rev().map(Step::Place).collect();
        let mut order = Vec::new();
        let mut open_loops = Vec::new();
        // By position: the header of the innermost loop, and where the loop with this header ends.
        let mut headers = Vec::new();
        let mut ends = FxHashMap::default();
        while let Some(step) = steps.pop() {
            let Step::Place(component) = step else {
                ends.extend(open_loops.pop().map(|header| (header, order.len())));
                continue;
            };
            let mut first = component[0];
            if component.len() > 1 || self.successors(first).any(|next| next == first) {
                let members: FxHashSet<_> = component.iter().copied().collect();
                first = self.header(&component, &members);
                let inside = |&next: &usize| next != first && members.contains(&next);
                let body = components(first, |node| self.successors(node).filter(inside).collect());
                steps.push(Step::CloseLoop);
                steps.extend(body.into_iter().skip(1).rev().map(Step::Place));
                open_loops.push(order.len());
            }
            order.push(first);
            headers.push(open_loops.last().copied());
        }
        let mut positions = vec![0; self.nodes.len()];
        order.iter().enumerate().for_each(|(position, &node)| positions[node] = position);
        let placed = order.iter().zip(headers).map(|(&node, header)| {
            let mut node = std::mem::take(&mut self.nodes[node]);
            node.routes.iter_mut().for_each(|route| route.to = positions[route.to]);
            Node { in_loop: header.map(|start| start..ends[&start]), ..node }
        });
        placed.collect()
    }

    /// The one node by which the cycle is entered, which is added if need be.
    fn header(&mut self, component: &[usize], members: &FxHashSet<usize>) -> usize {
        let coldness = |node| self.coldness[BlockId::new(node)];
        let links = component.iter().flat_map(|&member| self.incoming[member].iter().map(move |&link| (member, link)));
        let entries: Vec<_> = links.filter(|(_, (from, _))| !members.contains(from)).collect();
        let resumes = |from: usize| {
            self.nodes[from].block.is_none_or(|block| matches!(self.function.blocks[block].term, Term::Resume(..)))
        };
        let best = entries.iter().min_by_key(|&&(entry, (from, _))| (coldness(entry), resumes(from)));
        let head = best.expect("a reachable cycle has an entry").0;

        let back_edges = self.incoming[head].iter().filter(|(from, _)| members.contains(from));
        let (cold, warm): (Vec<Link>, Vec<Link>) = back_edges.partition(|&&(from, _)| coldness(from) > coldness(head));
        let is_mixed = !cold.is_empty() && !warm.is_empty();
        if !is_mixed && entries.iter().all(|&(entry, _)| entry == head) {
            return head;
        }
        let mut rerouted: Vec<_> = entries.iter().map(|&(_, link)| link).chain(cold).collect();
        rerouted.extend(warm.iter().filter(|_| !is_mixed));
        rerouted.sort_by_key(|&(from, index)| self.nodes[from].routes[index].to == head);
        self.add_dispatch(component, &rerouted)
    }

    fn add_dispatch(&mut self, component: &[usize], links: &[Link]) -> usize {
        let dispatch = self.nodes.len();
        self.nodes.push(Node::default());
        self.incoming.push(links.into());
        let rerouted: FxHashSet<_> = links.iter().collect();
        component.iter().for_each(|&member| self.incoming[member].retain(|link| !rerouted.contains(link)));
        let mut targets = FxHashSet::default();
        for &(from, index) in links {
            let route = self.nodes[from].routes[index];
            self.nodes[from].routes[index].to = dispatch;
            if targets.insert(route.target) {
                self.add_route(dispatch, route);
            }
        }
        dispatch
    }
}

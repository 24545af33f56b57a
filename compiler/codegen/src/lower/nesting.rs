//! Wraps the code of a function's nodes in the blocks and loops that its branches need.

use crate::asm::Label;
use crate::asm::vocabulary::*;
use crate::plan::flow::Node;

/// The labels by which each node is reached.
pub struct Labels {
    forward: Vec<Label>,
    backward: Vec<Label>,
    /// The first node that branches forwards to each.
    first_source: Vec<Option<usize>>,
}

impl Labels {
    pub fn new(asm: &mut Asm, nodes: usize) -> Self {
        let [forward, backward] = [(); 2].map(|()| (0..nodes).map(|_| asm.label()).collect());
        Self { forward, backward, first_source: vec![None; nodes] }
    }

    /// Nodes must ask in order.
    pub fn branch(&mut self, from: usize, to: usize) -> Label {
        if to <= from {
            return self.backward[to];
        }
        self.first_source[to].get_or_insert(from);
        self.forward[to]
    }

    /// A block ends just before its target, and starts as late as it can without cutting into anything else.
    pub fn nest(&self, nodes: &[Node], code: Vec<Vec<Ins>>, out: &mut Vec<Ins>) {
        // What opens before each node, innermost first, and how much closes there.
        let mut opening = vec![Vec::new(); nodes.len()];
        let mut closing = vec![0; nodes.len() + 1];
        // The outermost constructs that are complete so far, in order.
        let mut complete: Vec<(usize, usize)> = Vec::new();
        let mut open_loops: Vec<(usize, usize)> = Vec::new();
        let mut enclose = |mut start: usize, end: usize, construct: Ins| {
            while let Some((inner_start, _)) = complete.pop_if(|&mut (_, inner_end)| inner_end > start) {
                start = start.min(inner_start);
            }
            complete.push((start, end));
            opening[start].push(construct);
            closing[end] += 1;
        };
        for position in 0..=nodes.len() {
            while let Some((start, _)) = open_loops.pop_if(|&mut (_, end)| end == position) {
                enclose(start, position, Ins::Loop(self.backward[start]));
            }
            let Some(node) = nodes.get(position) else { break };
            if let Some(source) = self.first_source[position] {
                enclose(source, position, Ins::Block(self.forward[position], None));
            }
            open_loops.extend(node.in_loop.iter().filter(|it| it.start == position).map(|it| (it.start, it.end)));
        }
        for (position, code) in code.into_iter().enumerate() {
            out.extend(opening[position].iter().rev());
            out.extend(code);
            out.extend(std::iter::repeat_n(End, closing[position + 1]));
        }
    }
}

//! Terminators, and the moves along their edges.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use medlar_ir::{BlockId, Edge, Op, Term, Value};
use rustc_hash::FxHashMap;

use super::Lowering;
use super::nesting::Labels;
use crate::asm::vocabulary::*;
use crate::form::Form;
use crate::plan::flow::Route;
use crate::plan::liveness::resumed;

/// The node whose terminator is being written, and how it reaches others.
struct Exits {
    position: usize,
    labels: Labels,
    /// The number by which dispatch nodes know each block that one of them must choose.
    numbers: SecondaryMap<BlockId, Option<i32>>,
}

/// The code along an edge, and the node that it leads to.
struct Way {
    code: Vec<Ins>,
    to: usize,
}

impl Lowering<'_, '_> {
    /// Edges come after all blocks, when it is known where each block expects its values.
    pub(super) fn control(&mut self) {
        let (unit, nodes) = (self.unit, &self.unit.flow.nodes);
        let mut code = vec![Vec::new(); nodes.len()];
        for (position, block, node) in unit.flow.blocks() {
            self.asm.hot = unit.is_hot(block, node);
            if !self.roots.only_follows(block, position.checked_sub(1).and_then(|before| nodes[before].block)) {
                self.fresh.clear();
            }
            self.roots.enter(unit, block, node);
            code[position] = self.capture(|this| this.block(block));
            self.roots.leave(self.function, block);
        }
        let mut exits =
            Exits { position: 0, labels: Labels::new(&mut self.asm, nodes.len()), numbers: SecondaryMap::new() };
        let mut unused = 0..;
        for route in nodes.iter().filter(|node| node.block.is_none() && node.routes.len() > 1).flat_map(|it| &it.routes)
        {
            exits.numbers[route.target] = exits.numbers[route.target].or_else(|| unused.next());
        }
        for (position, node) in nodes.iter().enumerate() {
            exits.position = position;
            code[position].extend(self.capture(|this| match node.block {
                Some(block) => {
                    this.asm.hot = unit.is_hot(block, node);
                    this.roots.return_to(block);
                    this.terminator(block, &node.routes, &mut exits);
                }
                None => this.dispatch(&node.routes, &mut exits),
            }));
        }
        exits.labels.nest(nodes, code, &mut self.asm.code);
    }

    fn terminator(&mut self, block: BlockId, routes: &[Route], exits: &mut Exits) {
        let term = &self.function.blocks[block].term;
        match term {
            Term::Unreachable => ops!(self.asm; Ins::Unreachable),
            Term::Return(value) => self.return_value(*value),
            Term::Jump(edge) => {
                let way = self.edge(edge, routes[0], exits);
                self.follow(way, exits);
            }
            Term::Resume(..) => {
                let way = self.way(resumed(term), routes[0], exits);
                self.follow(way, exits);
            }
            Term::Branch(condition, edges) => {
                let ways = [0, 1].map(|index| self.edge(&edges[index], routes[index], exits));
                let [if_true, if_false] = [0, 1].map(|index| self.unit.flow.coldness[routes[index].target]);
                let here = self.unit.flow.coldness[block];
                let unlikely = [if_true, if_false].iter().position(|&it| it > here && it > if_true.min(if_false));
                self.push(*condition, Form::Bool);
                let test = &self.function.values[*condition];
                let on_doubles =
                    matches!(test.op, Op::Compare(_)) && test.args.iter().any(|&it| self.range(it).is_none());
                self.fork(ways, unlikely, on_doubles && self.asm.hot, exits);
            }
            Term::Invoke(inst, [next, handler]) => {
                let inst = &self.function.values[*inst];
                let code = self.capture(|this| this.trace(inst.site));
                let mut caught = self.edge(handler, routes[1], exits);
                caught.code.splice(..0, code);
                if matches!(inst.op, Op::Throw { .. }) {
                    return self.follow(caught, exits);
                }
                let next = self.edge(next, routes[0], exits);
                ops!(self.asm; self.threw);
                let unlikely = (!caught.code.is_empty()).then_some(0);
                self.fork([caught, next], unlikely, false, exits);
            }
            Term::Switch(operand, cases, edges) => self.switch(*operand, cases, edges, routes, exits),
        }
    }

    fn edge(&mut self, edge: &Edge, route: Route, exits: &Exits) -> Way {
        let params = self.function.blocks[edge.target].params.iter().copied();
        self.way(&params.zip(edge.args.iter().copied()).collect::<Vec<_>>(), route, exits)
    }

    fn way(&mut self, moves: &[(Value, Value)], route: Route, exits: &Exits) -> Way {
        let code = self.capture(|this| {
            let mut assigned = this.assign(moves);
            assigned.sort_unstable();
            this.conform_to(route.target, &assigned);
            if route.polls {
                this.poll_before(route.target);
            }
            if let (None, Some(number)) = (this.unit.flow.nodes[route.to].block, exits.numbers[route.target]) {
                ops!(this.asm; number, Set(this.destination));
            }
        });
        Way { code, to: route.to }
    }

    /// Assigns each first value its second, all at once, by way of the stack. Returns those that it assigned.
    fn assign(&mut self, moves: &[(Value, Value)]) -> Vec<Value> {
        let (mut assigned, mut sets) = (Vec::new(), Vec::new());
        for &(to, from) in moves {
            if !self.unit.used.contains(to) || self.constant(to).is_some() {
                continue;
            }
            let home = self.home(to);
            if !matches!(self.simple(from, home.form), Some(Ins::Get(local)) if local == home.local) {
                self.push(from, home.form);
                sets.push(Set(home.local));
            }
            assigned.push(to);
        }
        self.asm.code.extend(sets.iter().rev());
        assigned
    }

    /// The last thing that a node does.
    fn follow(&mut self, way: Way, exits: &mut Exits) {
        self.asm.code.extend(way.code);
        if way.to != exits.position + 1 {
            ops!(self.asm; Br(exits.labels.branch(exits.position, way.to)));
        }
    }

    /// Takes the first way if the condition on the stack holds, and else the second. Cranelift does not fold a
    /// negation into a comparison of doubles, so such a condition `stays_as_is`.
    fn fork(&mut self, ways: [Way; 2], unlikely: Option<usize>, stays_as_is: bool, exits: &mut Exits) {
        let falls_through = ways.iter().position(|way| way.to == exits.position + 1);
        let mut taken = falls_through.map_or(usize::from(ways[1].code.is_empty()), |index| 1 - index);
        // Engines heed a hint on an `if` without an `else` only when it says that the body is cold.
        if let (Some(index), true, false) = (unlikely, self.asm.hot, ways[taken].code.is_empty()) {
            taken = index;
        }
        let through_else = taken == 1 && stays_as_is;
        let odds = unlikely.map_or(Even, |index| if (index == taken) != through_else { Unlikely } else { Likely });
        let [first, second] = ways;
        let (branch, rest) = if taken == 0 { (first, second) } else { (second, first) };
        if taken == 1 && !through_else {
            ops!(self.asm; I32Eqz);
        }
        let label = exits.labels.branch(exits.position, branch.to);
        if branch.code.is_empty() && !through_else {
            ops!(self.asm; BrIf(label, self.asm.hint(odds)));
        } else {
            self.asm.when(None, odds);
            self.asm.code.extend(through_else.then_some(Else));
            self.asm.code.extend(branch.code);
            ops!(self.asm; Br(label), End);
        }
        self.follow(rest, exits);
    }

    fn switch(&mut self, operand: Value, cases: &[i32], edges: &[Edge], routes: &[Route], exits: &mut Exits) {
        let mut known = FxHashMap::default();
        // An edge with code of its own gets a block, after whose end that code is.
        let mut detours = Vec::new();
        let mut labels = Vec::new();
        for (edge, &route) in edges.iter().zip(routes) {
            labels.push(*known.entry(edge).or_insert_with(|| {
                let way = self.edge(edge, route, exits);
                let onward = exits.labels.branch(exits.position, way.to);
                if way.code.is_empty() {
                    return onward;
                }
                detours.push((way.code, onward));
                self.asm.block(None)
            }));
        }
        let default = labels[cases.len()];
        let integer = if self.form(operand) == Form::I32 {
            self.operand(operand, Form::I32)
        } else {
            let number = self.operand(operand, Form::F64);
            ops!(self.asm; number, I32TruncSSatF64);
            let integer = self.asm.pop(Type::I32);
            ops!(self.asm; integer, F64ConvertSI32, number, F64Ne, BrIf(default, Even));
            integer.into()
        };
        // Of equal cases, the first wins.
        let sorted: BTreeMap<_, _> = cases.iter().copied().zip(labels).rev().collect();
        let sorted: Vec<_> = sorted.into_iter().filter(|&(_, label)| label != default).collect();
        self.asm.switch(integer, &sorted, default);
        for (code, onward) in detours.into_iter().rev() {
            ops!(self.asm; End);
            self.asm.code.extend(code);
            ops!(self.asm; Br(onward));
        }
    }

    fn dispatch(&mut self, routes: &[Route], exits: &mut Exits) {
        let (likeliest, others) = routes.split_last().expect("a dispatch leads somewhere");
        let number = |route: &Route| exits.numbers[route.target].expect("the target has a number");
        let others = others.iter().filter(|route| route.to != likeliest.to);
        let mut cases: Vec<_> =
            others.map(|route| (number(route), exits.labels.branch(exits.position, route.to))).collect();
        if cases.is_empty() {
            return self.follow(Way { code: Vec::new(), to: likeliest.to }, exits);
        }
        cases.sort_unstable();
        let default = exits.labels.branch(exits.position, likeliest.to);
        if cases.len() > 1 {
            ops!(self.asm; self.destination, number(likeliest), I32Eq, BrIf(default, Even));
        }
        self.asm.switch(self.destination.into(), &cases, default);
    }
}

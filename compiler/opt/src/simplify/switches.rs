//! Turns a chain of tests of one integer against constants into a switch.

use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Comparison, Edge, Function, Op, Range, Term, Value};

use crate::budget;
use crate::graph::{self, as_integer, root};

pub fn form_switches(function: &mut Function) {
    let cfg = Cfg::new(function);
    let uses = graph::use_counts(function, &cfg.order);
    for &block in &cfg.order {
        let Some((subject, case, [hit, mut miss])) = case_test(function, block) else { continue };
        let (mut cases, mut edges, mut absorbed) = (vec![case], vec![hit], Vec::new());
        while let (&[_], &[test]) = (&cfg.predecessors[miss.target][..], &function.blocks[miss.target].insts[..])
            && let Some((other, case, [hit, next])) = case_test(function, miss.target)
            && root(function, other) == root(function, subject)
            && uses[test] == 1
            && matches!(function.blocks[miss.target].term, Term::Branch(condition, _) if condition == test)
            && miss.args.is_empty()
        {
            if !cases.contains(&case) {
                cases.push(case);
                edges.push(hit);
            }
            absorbed.push(std::mem::replace(&mut miss, next).target);
        }
        if cases.len() >= budget::SWITCH_CASES {
            edges.push(miss);
            function.blocks[block].term = Term::Switch(subject, cases, edges);
            absorbed.into_iter().for_each(|absorbed| function.blocks[absorbed] = Default::default());
        }
    }
}

/// The subject, the constant and the edges of a block that ends in such a test.
fn case_test(function: &Function, block: BlockId) -> Option<(Value, i32, [Edge; 2])> {
    let Term::Branch(condition, edges) = &function.blocks[block].term else { return None };
    let test = &function.values[*condition];
    let (Op::Compare(Comparison::Eq), &[subject, case]) = (&test.op, &test.args[..]) else { return None };
    function.ty(subject).range().filter(|range| range.is_within(Range::I32))?;
    Some((subject, as_integer(function, case)?.try_into().ok()?, edges.clone()))
}

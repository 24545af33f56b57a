//! How often the optimiser expects each instruction of a finished image to run, for explanations.

use medlar_ir::cfg::Cfg;
use medlar_ir::{FuncId, Image, SiteId, Value};

use crate::calls::graph::{CallGraph, Heat};
use crate::graph::{Loops, cold_blocks};

pub struct Surveyed {
    pub function: FuncId,
    pub value: Value,
    pub site: Option<SiteId>,
    /// It is on the way to a throw, or otherwise not expected to run.
    pub is_cold: bool,
    pub in_loop: bool,
    /// Its function is recursive, or is called from a loop.
    pub in_hot_function: bool,
}

/// Callees come before their callers.
pub fn survey(image: &Image) -> Vec<Surveyed> {
    let calls = CallGraph::new(image);
    let mut all = Vec::new();
    for function in calls.bottom_up() {
        let body = &image.functions[function].body;
        let cfg = Cfg::new(body);
        let (loops, cold) = (Loops::new(&cfg), cold_blocks(body, &cfg));
        for &block in &cfg.order {
            let (in_hot_function, in_loop) = (calls.heat[function] == Heat::Repeatedly, loops.depth(block) > 0);
            let is_cold = cold.contains(block);
            all.extend(body.blocks[block].insts.iter().map(|&value| Surveyed {
                function,
                value,
                site: body.values[value].site,
                is_cold,
                in_loop,
                in_hot_function,
            }));
        }
    }
    all
}

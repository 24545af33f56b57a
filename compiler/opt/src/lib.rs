//! The optimiser. It takes the image that specialisation makes, which is correct but naive, and leaves one that
//! means the same.
//!
//! Functions are optimised bottom-up, in three sweeps. The first only shrinks them, which shows the clones that are
//! alike and the fields that never change. The second inlines for speed and replaces objects by scalars. The third
//! works on loops, and ends with the guarded versions. Every limit is in `budget`.

mod budget;
mod calls;
mod constants;
mod effects;
mod facts;
mod finish;
mod graph;
mod loops;
mod scalars;
mod settle;
mod simplify;
mod survey;
mod versions;
mod work;
mod zeros;

use medlar_ir::{FuncId, Function, Image};

use crate::calls::counters::add_integer_twins;
use crate::calls::graph::{CallGraph, Heat};
use crate::calls::inline::{Eagerness, Inliner, Sites};
use crate::calls::merge::{Likeness, drop_unreachable, merge_functions};
use crate::calls::signatures::{fit_signatures, returned_type};
use crate::effects::{Effects, World};
use crate::settle::Sinks;
pub use crate::survey::{Surveyed, survey};
use crate::work::{Bench, Verifier};

/// With `verify`, checks the IR after each pass, and panics with the name of the one that broke it.
/// Returns each function that was inlined, with its caller, by their origins.
pub fn optimize(image: &mut Image, verify: bool) -> Vec<(FuncId, FuncId)> {
    let verifier = Verifier { is_on: verify };
    let mut sites = Sites::new(std::mem::take(&mut image.tables.sites));
    merge_functions(image, Likeness::Exact);
    for eagerness in [Eagerness::Shrink, Eagerness::Speed] {
        if eagerness == Eagerness::Speed {
            add_integer_twins(image);
        }
        inline_sweep(image, eagerness, &mut sites, verifier);
        merge_functions(image, Likeness::Exact);
        fit_signatures(image);
        drop_unreachable(image);
        verifier.check_image(image, "merging functions and fitting signatures");
    }
    image.tables.sites = sites.table;
    loop_sweep(image, verifier);
    merge_functions(image, Likeness::SameCode);
    drop_unreachable(image);
    verifier.check_image(image, "merging functions");
    sites.inlined
}

fn inline_sweep(image: &mut Image, eagerness: Eagerness, sites: &mut Sites, verifier: Verifier) {
    let calls = CallGraph::new(image);
    let effects = Effects::new(image, &calls);
    let mut inliner = Inliner::new(image, &calls, eagerness, sites);
    let bench = Bench { effects: &effects, verifier };
    for level in calls.levels() {
        let mut changing = level.clone();
        for round in 0..budget::INLINE_ROUNDS {
            changing.retain(|&id| {
                let is_due = round == 0 && (eagerness == Eagerness::Shrink || calls.heat[id] > Heat::Reserve);
                let inline = |body: &mut Function, world: World| inliner.inline_calls(body, id, world);
                bench.work_on(image, id, |work| work.run("inlining", inline)) || is_due
            });
            bench.work_on_all(image, &changing, |work| {
                work.simplify();
                work.run("scalar replacement", scalars::replace_objects);
            });
        }
        for &id in level.iter().filter(|&&id| calls.is_recursive(id)) {
            bench.work_on(image, id, |work| {
                work.repeat("inlining recursion", budget::RECURSION_ROUNDS, |body, world| {
                    inliner.inline_recursion(body, id, world)
                });
                work.repeat("inlining base cases", 1, |body, world| inliner.inline_base_cases(body, id, world));
            });
        }
        bench.work_on_all(image, &level, |work| {
            work.repeat("dropping signs", 1, |body, _| zeros::drop_unseen_signs(body));
        });
        inliner.forget(&level);
        for id in level {
            let code = &mut image.functions[id];
            let result = code.result.meet(returned_type(&code.body));
            // A coroutine also returns what it yields.
            if code.coroutine_frame.is_none() && !result.is_never() {
                code.result = result;
            }
        }
    }
}

fn loop_sweep(image: &mut Image, verifier: Verifier) {
    let sinks = Sinks::new(image);
    let calls = CallGraph::new(image);
    let effects = Effects::new(image, &calls);
    Bench { effects: &effects, verifier }.work_on_all(image, &calls.bottom_up().collect::<Vec<_>>(), |work| {
        let heat = calls.heat[work.id];
        work.simplify();
        work.repeat("unrolling", budget::UNROLL_ROUNDS, |body, _| {
            loops::unroll_loops(body, heat, budget::UNROLLED_SIZE)
        });
        work.run("scalar replacement", scalars::replace_objects);
        work.repeat("hoisting", 1, loops::hoist_invariants);
        work.run("forming switches", |body, _| simplify::switches::form_switches(body));
        if heat > Heat::Reserve
            && !work.run("guarded versions", |body, world| versions::add_versions(body, world, heat))
        {
            work.repeat("rotating loops", 1, loops::rotate_loops);
        }
        work.run("finishing", |body, _| finish::finish(body));
        if heat > Heat::Reserve {
            work.run("settling values", |body, _| sinks.settle_values(body));
        }
    });
}

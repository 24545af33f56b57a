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
mod zeros;

use medlar_ir::{FuncId, Function, Image};

use crate::calls::counters::add_integer_twins;
use crate::calls::graph::{CallGraph, Heat};
use crate::calls::inline::{Eagerness, Inliner, Sites};
use crate::calls::merge::{Likeness, drop_unreachable, merge_functions};
use crate::calls::signatures::{fit_signatures, returned_type};
use crate::effects::{Effects, World};
use crate::settle::Sinks;
use crate::simplify::simplify;
pub use crate::survey::{Surveyed, survey};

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
    for id in calls.bottom_up() {
        with_function(image, &effects, id, verifier, |work| {
            for round in 0..budget::INLINE_ROUNDS {
                if !work.run("inlining", |body, world| inliner.inline_calls(body, id, world)) && round > 0 {
                    break;
                }
                work.simplify();
                work.run("scalar replacement", scalars::replace_objects);
            }
            work.repeat("inlining recursion", budget::RECURSION_ROUNDS, |body, world| {
                inliner.inline_recursion(body, id, world)
            });
            work.repeat("inlining base cases", 1, |body, world| inliner.inline_base_cases(body, id, world));
            work.repeat("dropping signs", 1, |body, _| zeros::drop_unseen_signs(body));
        });
        let code = &mut image.functions[id];
        let result = code.result.meet(returned_type(&code.body));
        // A coroutine also returns what it yields.
        if code.coroutine_frame.is_none() && !result.is_never() {
            code.result = result;
        }
    }
}

fn loop_sweep(image: &mut Image, verifier: Verifier) {
    let sinks = Sinks::new(image);
    let calls = CallGraph::new(image);
    let effects = Effects::new(image, &calls);
    for id in calls.bottom_up() {
        let heat = calls.heat[id];

        with_function(image, &effects, id, verifier, |work| {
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
}

/// A function that has been taken out of the image to be worked on.
struct Work<'a> {
    body: Function,
    id: FuncId,
    world: World<'a>,
    verifier: Verifier,
}

fn with_function(image: &mut Image, effects: &Effects, id: FuncId, verifier: Verifier, job: impl FnOnce(&mut Work)) {
    let body = std::mem::take(&mut image.functions[id].body);
    let mut work = Work { body, id, world: World { image, effects }, verifier };
    job(&mut work);
    image.functions[id].body = work.body;
}

impl Work<'_> {
    fn run<T>(&mut self, name: &str, pass: impl FnOnce(&mut Function, World) -> T) -> T {
        let result = pass(&mut self.body, self.world);
        if self.verifier.is_on
            && let Err(fault) = medlar_ir::verify::function(&self.body)
        {
            let (image, id) = (self.world.image, self.id);
            let text = medlar_ir::print::function(&self.body, &image.tables);
            panic!("{name} broke {id} {:?}: {fault}\n{text}", image.functions[id].name);
        }
        result
    }

    /// Runs a pass, and simplifies after it, for as long as it changes something.
    fn repeat(&mut self, name: &str, rounds: usize, mut pass: impl FnMut(&mut Function, World) -> bool) {
        for _ in 0..rounds {
            if !self.run(name, &mut pass) {
                break;
            }
            self.simplify();
        }
    }

    fn simplify(&mut self) {
        self.run("simplification", simplify);
    }
}

#[derive(Clone, Copy)]
struct Verifier {
    is_on: bool,
}

impl Verifier {
    fn check_image(self, image: &Image, pass: &str) {
        if self.is_on
            && let Err(fault) = medlar_ir::verify::image(image)
        {
            panic!("{pass} broke {fault}");
        }
    }
}

//! Runs passes on functions, on as many threads as there are. The result does not depend on how many.

use medlar_ir::{FuncId, Function, Image};
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

use crate::effects::{Effects, World};
use crate::simplify::simplify;

#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub effects: &'a Effects,
    pub verifier: Verifier,
}

/// A function that has been taken out of the image to be worked on.
pub struct Work<'a> {
    pub id: FuncId,
    body: &'a mut Function,
    world: World<'a>,
    verifier: Verifier,
}

impl Bench<'_> {
    /// The job may read the other functions.
    pub fn work_on<T>(self, image: &mut Image, id: FuncId, job: impl FnOnce(&mut Work) -> T) -> T {
        let mut body = std::mem::take(&mut image.functions[id].body);
        let result = job(&mut self.work(image, id, &mut body));
        image.functions[id].body = body;
        result
    }

    /// The job reads no function's body but its own.
    pub fn work_on_all(self, image: &mut Image, ids: &[FuncId], job: impl Fn(&mut Work) + Sync) {
        let mut bodies: Vec<_> = ids.iter().map(|&id| (id, std::mem::take(&mut image.functions[id].body))).collect();
        #[cfg(not(target_family = "wasm"))]
        let each = bodies.par_iter_mut().with_max_len(1);
        #[cfg(target_family = "wasm")]
        let each = bodies.iter_mut();
        each.for_each(|(id, body)| job(&mut self.work(image, *id, body)));
        bodies.into_iter().for_each(|(id, body)| image.functions[id].body = body);
    }

    fn work<'a>(&'a self, image: &'a Image, id: FuncId, body: &'a mut Function) -> Work<'a> {
        Work { id, body, world: World { image, effects: self.effects }, verifier: self.verifier }
    }
}

impl Work<'_> {
    pub fn run<T>(&mut self, name: &str, pass: impl FnOnce(&mut Function, World) -> T) -> T {
        let result = pass(self.body, self.world);
        if self.verifier.is_on
            && let Err(fault) = medlar_ir::verify::function(self.body)
        {
            let (image, id) = (self.world.image, self.id);
            let text = medlar_ir::print::function(self.body, &image.tables);
            panic!("{name} broke {id} {:?}: {fault}\n{text}", image.functions[id].name);
        }
        result
    }

    /// Runs a pass, and simplifies after it, for as long as it changes something.
    pub fn repeat(&mut self, name: &str, rounds: usize, mut pass: impl FnMut(&mut Function, World) -> bool) {
        for _ in 0..rounds {
            if !self.run(name, &mut pass) {
                break;
            }
            self.simplify();
        }
    }

    pub fn simplify(&mut self) {
        self.run("simplification", simplify);
    }
}

#[derive(Clone, Copy)]
pub struct Verifier {
    pub is_on: bool,
}

impl Verifier {
    pub fn check_image(self, image: &Image, pass: &str) {
        if self.is_on
            && let Err(fault) = medlar_ir::verify::image(image)
        {
            panic!("{pass} broke {fault}");
        }
    }
}

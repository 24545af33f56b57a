//! Guesses at the shape of the next object, from that of the last one under the same key.
//!
//! A shape here has a boxed field for each property, in order, and names without special characters. The parser
//! checks a guess key by key, so a wrong one only costs time.

use crate::cell::Ref;
use crate::gc::stat_collections;
use crate::memory::{self, Global};
use crate::shape::Shape;

const INDEX_BITS: u32 = 7;
const ENTRY_SIZE: u32 = size_of::<Ref>() as u32;

static SHAPES: Global<[Ref; 1 << INDEX_BITS]> = Global::new([Ref::NONE; 1 << INDEX_BITS]);
/// The number of collections before the table was last used. It is no root, so each one empties it.
static EPOCH: Global<u32> = Global::new(0);

/// To be called before the others, in each exported call.
pub fn refresh() {
    if EPOCH.get() != stat_collections() {
        EPOCH.set(stat_collections());
        memory::fill(SHAPES.address(), 0, ENTRY_SIZE << INDEX_BITS);
    }
}

#[inline(always)]
fn offset(context: Ref) -> u32 {
    (context.0.wrapping_mul(0x9E37_79B1) >> (u32::BITS - INDEX_BITS)) * ENTRY_SIZE
}

#[inline(always)]
pub fn guess(context: Ref) -> Option<Shape> {
    memory::read::<Ref>(SHAPES.address(), offset(context)).present().map(Shape)
}

pub fn remember(context: Ref, shape: Shape) {
    memory::write(SHAPES.address(), offset(context), shape);
}

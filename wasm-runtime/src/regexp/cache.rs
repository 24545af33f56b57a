//! Recently used patterns, by source and flags. A full collection frees all programs, and so empties the cache.

use alloc::boxed::Box;

use super::Flags;
use super::parse::{Fault, parse};
use super::program::Program;
use crate::cell::Ref;
use crate::heap::allocator;
use crate::memory::Global;
use crate::string::Str;

const BUCKET_BITS: u32 = 8;
const BUCKET_SIZE: usize = 8;

#[derive(Clone, Copy)]
struct Entry {
    /// Interned, so it stays put for as long as the program does.
    source: Ref,
    flags: Flags,
    /// That of the allocator, in which the program is valid.
    generation: u32,
    program: Option<&'static Program>,
}

/// Lists its entries from newest to oldest.
type Bucket = [Global<Entry>; BUCKET_SIZE];

const VACANT: Entry = Entry { source: Ref::NONE, flags: Flags(0), generation: 0, program: None };

static BUCKETS: [Bucket; 1 << BUCKET_BITS] = [const { [const { Global::new(VACANT) }; _] }; _];

/// The program must not outlive the exported call.
#[inline(always)]
pub fn program_for(source: Str, flags: Flags) -> Result<&'static Program, Fault> {
    let source = source.intern();
    let bucket = &BUCKETS[(source.address().wrapping_mul(0x9E37_79B9) >> (u32::BITS - BUCKET_BITS)) as usize];
    let is_wanted = |it: &Entry| it.source == source.0 && it.flags == flags && it.generation == allocator::generation();
    match bucket.iter().map(Global::get).find(is_wanted).and_then(|entry| entry.program) {
        Some(program) => Ok(program),
        None => compile(source, flags, bucket),
    }
}

#[cold]
#[inline(never)]
fn compile(source: Str, flags: Flags, bucket: &Bucket) -> Result<&'static Program, Fault> {
    let program = &*Box::leak(Box::new(Program::new(parse(source.units(), flags)?, flags)));
    let mut entry = Entry { source: source.0, flags, generation: allocator::generation(), program: Some(program) };
    for place in bucket {
        let older = place.get();
        place.set(entry);
        entry = older;
    }
    Ok(program)
}

//! Recently used patterns, by source and flags. A full collection empties the cache.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::Flags;
use super::parse::{Fault, parse};
use super::program::Program;
use crate::cell::Ref;
use crate::heap::allocator;
use crate::memory::Global;
use crate::string::Str;

const BUCKET_COUNT: usize = 256;
const BUCKET_SIZE: usize = 8;

struct Entry {
    /// Interned, so it stays put for as long as the cache does.
    source: Ref,
    flags: Flags,
    program: Program,
}

/// Lists its entries from oldest to newest.
type Bucket = RefCell<Vec<Entry>>;

/// The buckets, and the generation of the allocator in which they are valid.
static CACHE: Global<Option<(&[Bucket], u32)>> = Global::new(None);

#[inline(never)]
fn buckets<'call>() -> &'call [Bucket] {
    match CACHE.get() {
        Some((buckets, generation)) if generation == allocator::generation() => buckets,
        _ => {
            let buckets = (0..BUCKET_COUNT).map(|_| Bucket::default()).collect::<Vec<_>>().leak();
            CACHE.set(Some((buckets, allocator::generation())));
            buckets
        }
    }
}

pub fn with_program<T>(source: Str, flags: Flags, act: impl FnOnce(&Program) -> T) -> Result<T, Fault> {
    let source = source.intern();
    let mut bucket = buckets()[source.hash() as usize % BUCKET_COUNT].borrow_mut();
    find_or_compile(&mut bucket, source, flags).map(act)
}

#[cold]
#[inline(never)]
fn compile(source: Str, flags: Flags) -> Result<Program, Fault> {
    Ok(Program::new(parse(source.units(), flags)?, flags))
}

#[inline(never)]
fn find_or_compile(bucket: &mut Vec<Entry>, source: Str, flags: Flags) -> Result<&Program, Fault> {
    if let Some(index) = bucket.iter().position(|entry| entry.source == source.0 && entry.flags == flags) {
        return Ok(&bucket[index].program);
    }
    let entry = Entry { source: source.0, flags, program: compile(source, flags)? };
    if bucket.len() == BUCKET_SIZE {
        bucket.remove(0);
    }
    Ok(&bucket.push_mut(entry).program)
}

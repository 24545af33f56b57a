//! Regular expressions: a pattern is parsed to a tree, which becomes a program for a backtracking matcher.

mod cache;
mod fold;
mod input;
mod matcher;
mod node;
mod parse;
mod program;
mod properties;
mod set;
mod starts;

use matcher::{ABSENT, Registers};
use program::Program;

use crate::cell::Ref;
use crate::memory;
use crate::store::Store;
use crate::string::Str;

/// One bit for each letter, in the order `dgimsuvy`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
struct Flags(u32);

impl Flags {
    const IGNORE_CASE: u32 = 1 << 2;
    const MULTILINE: u32 = 1 << 3;
    const DOT_ALL: u32 = 1 << 4;
    const UNICODE: u32 = 1 << 5;
    const UNICODE_SETS: u32 = 1 << 6;
    const STICKY: u32 = 1 << 7;

    fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    fn is_unicode(self) -> bool {
        self.has(Self::UNICODE | Self::UNICODE_SETS)
    }
}

/// A raw store of pairs: how many numbered and named groups there are, and then where each starts and ends.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Match(Store);

impl Match {
    const PAIR_SIZE: u32 = size_of::<[u32; 2]>() as u32;

    #[inline(always)]
    fn new(program: &Program, registers: Registers) -> Self {
        let (numbered, named) = (program.group_count, program.names.len() as u32);
        let found = Self(Store::uninitialized((1 + numbered + named) * Self::PAIR_SIZE));
        found.pairs()[0] = [numbered, named];
        for group in 0..numbered {
            let [start, end] = registers.span(group);
            memory::write_volatile(found.address_of(group), 0, u64::from(end) << u32::BITS | u64::from(start));
        }
        for (pair, named) in found.pairs()[1 + numbered as usize..].iter_mut().zip(&program.names) {
            let mut candidates = named.groups.iter().map(|&group| registers.span(group));
            *pair = candidates.find(|span| span[0] != ABSENT).unwrap_or([ABSENT; 2]);
        }
        found
    }

    #[inline(always)]
    fn address_of(self, group: u32) -> u32 {
        self.0.data() + (1 + group) * Self::PAIR_SIZE
    }

    #[inline(always)]
    fn span(self, group: u32) -> [u32; 2] {
        memory::read(self.address_of(group), 0)
    }

    fn pairs<'call>(self) -> &'call mut [[u32; 2]] {
        memory::slice_mut(self.0.data(), self.0.byte_length() / Self::PAIR_SIZE)
    }
}

#[unsafe(no_mangle)]
extern "C" fn regexp_error(source: Str, flags: Flags) -> Ref {
    cache::program_for(source, flags).map_or_else(|fault| Str::from_latin1(fault.as_bytes()).0, |_| Ref::UNDEFINED)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_match(source: Str, flags: Flags, text: Str, from: u32) -> Ref {
    let Ok(program) = cache::program_for(source, flags) else { return Ref::HOLE };
    matcher::find(program, text.units(), from).map_or(Ref::UNDEFINED, |registers| Match::new(program, registers).0.0)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_group_name(source: Str, flags: Flags, index: usize) -> Str {
    cache::program_for(source, flags).map_or_else(|_| Str::empty(), |program| program.keys[index])
}

#[unsafe(no_mangle)]
extern "C" fn match_numbered_count(found: Match) -> u32 {
    found.pairs()[0][0]
}

#[unsafe(no_mangle)]
extern "C" fn match_named_count(found: Match) -> u32 {
    found.pairs()[0][1]
}

#[unsafe(no_mangle)]
extern "C" fn match_start(found: Match, group: u32) -> u32 {
    found.span(group)[0]
}

#[unsafe(no_mangle)]
extern "C" fn match_end(found: Match, group: u32) -> u32 {
    found.span(group)[1]
}

#[unsafe(no_mangle)]
extern "C" fn match_text(found: Match, group: u32, text: Str) -> Ref {
    let [start, end] = found.span(group);
    if start == ABSENT { Ref::UNDEFINED } else { text.slice(start, end).0 }
}

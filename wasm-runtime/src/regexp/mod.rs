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

use matcher::ABSENT;
use program::Program;

use crate::cell::Ref;
use crate::memory;
use crate::store::Store;
use crate::string::{Builder, Str};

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

    fn new(program: &Program, registers: &[u32]) -> Self {
        let (numbered, named) = (program.group_count, program.names.len() as u32);
        let found = Self(Store::uninitialized((1 + numbered + named) * Self::PAIR_SIZE));
        let (pairs, spans) = (found.pairs(), registers.as_chunks().0);
        pairs[0] = [numbered, named];
        for (pair, span) in pairs[1..].iter_mut().zip(spans) {
            *pair = *span;
        }
        for (pair, named) in pairs[1 + numbered as usize..].iter_mut().zip(&program.names) {
            let mut candidates = named.groups.iter().map(|&group| spans[group as usize]);
            *pair = candidates.find(|span| span[0] != ABSENT).unwrap_or([ABSENT; 2]);
        }
        found
    }

    fn pairs<'call>(self) -> &'call mut [[u32; 2]] {
        memory::slice_mut(self.0.data(), self.0.byte_length() / Self::PAIR_SIZE)
    }
}

#[unsafe(no_mangle)]
extern "C" fn regexp_error(source: Str, flags: Flags) -> Ref {
    cache::with_program(source, flags, |_| Ref::UNDEFINED).unwrap_or_else(|fault| Str::from_latin1(fault.as_bytes()).0)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_match(source: Str, flags: Flags, text: Str, from: u32) -> Ref {
    let found = cache::with_program(source, flags, |program| {
        let registers = matcher::find(program, text.units(), from);
        registers.map_or(Ref::UNDEFINED, |registers| Match::new(program, &registers).0.0)
    });
    found.unwrap_or(Ref::HOLE)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_group_name(source: Str, flags: Flags, index: usize) -> Str {
    let name = cache::with_program(source, flags, |program| {
        let mut builder = Builder::new();
        program.names[index].name.iter().for_each(|&code_point| builder.push_code_point(code_point));
        builder.finish()
    });
    name.ok().flatten().unwrap_or_else(Str::empty)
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
extern "C" fn match_start(found: Match, group: usize) -> u32 {
    found.pairs()[1 + group][0]
}

#[unsafe(no_mangle)]
extern "C" fn match_end(found: Match, group: usize) -> u32 {
    found.pairs()[1 + group][1]
}

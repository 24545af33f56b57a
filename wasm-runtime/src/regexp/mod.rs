//! Regular expressions, compiled and run by regress.

mod cache;
mod errors;
mod outline;
mod pattern;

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

impl From<Flags> for regress::Flags {
    fn from(flags: Flags) -> Self {
        Self {
            icase: flags.has(Flags::IGNORE_CASE),
            multiline: flags.has(Flags::MULTILINE),
            dot_all: flags.has(Flags::DOT_ALL),
            unicode: flags.is_unicode(),
            unicode_sets: flags.has(Flags::UNICODE_SETS),
            no_opt: false,
        }
    }
}

/// A raw store of pairs: how many numbered and named groups there are, and then where each starts and ends.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Match(Store);

impl Match {
    const ABSENT: [i32; 2] = [-1, -1];

    fn new(numbered: usize, named: usize, groups: impl Iterator<Item = Option<regress::Range>>) -> Self {
        let found = Self(Store::uninitialized(((1 + numbered + named) * size_of::<[i32; 2]>()) as u32));
        let pairs = found.pairs();
        pairs[0] = [numbered as i32, named as i32];
        for (pair, group) in pairs[1..].iter_mut().zip(groups) {
            *pair = group.map_or(Self::ABSENT, |range| [range.start as i32, range.end as i32]);
        }
        found
    }

    fn pairs<'call>(self) -> &'call mut [[i32; 2]] {
        memory::slice_mut(self.0.data(), self.0.byte_length() / size_of::<[i32; 2]>() as u32)
    }
}

#[unsafe(no_mangle)]
extern "C" fn regexp_error(source: Str, flags: Flags) -> Ref {
    cache::with_pattern(source, flags, |_| Ref::UNDEFINED)
        .unwrap_or_else(|error| Str::from_latin1(errors::describe(&error, source.units()).as_bytes()).0)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_match(source: Str, flags: Flags, text: Str, from: u32) -> Ref {
    let found = cache::with_pattern(source, flags, |pattern| pattern.find(text.units(), from as usize));
    found.ok().flatten().map_or(Ref::UNDEFINED, |found| found.0.0)
}

#[unsafe(no_mangle)]
extern "C" fn regexp_group_name(source: Str, flags: Flags, index: usize) -> Str {
    let name = cache::with_pattern(source, flags, |pattern| {
        let mut builder = Builder::new();
        pattern.names[index].chars().for_each(|character| builder.push_code_point(character.into()));
        builder.finish()
    });
    name.ok().flatten().unwrap_or_else(Str::empty)
}

#[unsafe(no_mangle)]
extern "C" fn match_numbered_count(found: Match) -> i32 {
    found.pairs()[0][0]
}

#[unsafe(no_mangle)]
extern "C" fn match_named_count(found: Match) -> i32 {
    found.pairs()[0][1]
}

#[unsafe(no_mangle)]
extern "C" fn match_start(found: Match, group: usize) -> i32 {
    found.pairs()[1 + group][0]
}

#[unsafe(no_mangle)]
extern "C" fn match_end(found: Match, group: usize) -> i32 {
    found.pairs()[1 + group][1]
}

//! A compiled pattern, and searching with it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use regress::{Error, Regex};

use super::outline::{Outline, mentions_group};
use super::{Flags, Match};
use crate::string::Units;

pub struct Pattern {
    regex: Regex,
    flags: Flags,
    /// Includes the whole match.
    numbered_count: usize,
    pub names: Vec<Box<str>>,
    /// Whether it can only match at the start of a text.
    is_anchored: bool,
    /// regress cannot be told to try just one position. So a pattern that wants that is compiled as `(?:…)|()`, which
    /// matches wherever the search starts, and whose extra group tells of failure.
    has_fallback: bool,
    /// Whether it compares parts of the text regardless of case, which regress does for bytes only if they are ASCII.
    folds_text: bool,
}

#[inline(never)]
fn compile(prefix: &str, source: Units, suffix: &str, flags: Flags) -> Result<Regex, Error> {
    let mut pattern: Vec<u32> = prefix.bytes().map(u32::from).collect();
    if flags.is_unicode() {
        pattern.extend(source.code_points());
    } else {
        pattern.extend(source.iter().map(u32::from));
    }
    pattern.extend(suffix.bytes().map(u32::from));
    Regex::from_unicode(pattern.iter().copied(), flags)
}

#[inline(never)]
fn search(regex: &Regex, flags: Flags, text: Units, from: usize) -> Option<regress::Match> {
    match text {
        // SAFETY: this entry point takes the bytes of its text at once, and reads each as a code point.
        Units::Latin1(bytes) => regex.find_from_ascii(unsafe { str::from_utf8_unchecked(bytes) }, from).next(),
        Units::Utf16(units) if flags.is_unicode() => regex.find_from_utf16(units, from).next(),
        Units::Utf16(units) => regex.find_from_ucs2(units, from).next(),
    }
}

impl Pattern {
    pub fn new(source: Units, flags: Flags) -> Result<Self, Error> {
        // Only a match shows the groups, and an empty alternative gives one.
        let probe = search(&compile("|", source, "", flags)?, flags, Units::Latin1(&[]), 0);
        let numbered_count = 1 + probe.as_ref().map_or(0, |found| found.captures.len());
        let names = probe.iter().flat_map(regress::Match::named_groups).map(|(name, _)| name.into()).collect();

        let outline = Outline::of(source);
        let is_anchored = outline.is_anchored && !flags.has(Flags::MULTILINE);
        let has_fallback = (is_anchored || flags.has(Flags::STICKY)) && !mentions_group(source, numbered_count);
        let (prefix, suffix) = if has_fallback { ("(?:", ")|()") } else { ("", "") };
        let folds_text = outline.has_backreferences && (flags.has(Flags::IGNORE_CASE) || outline.has_modifiers);
        let regex = compile(prefix, source, suffix, flags)?;
        Ok(Self { regex, flags, numbered_count, names, is_anchored, has_fallback, folds_text })
    }

    pub fn find(&self, text: Units, mut from: usize) -> Option<Match> {
        // Like V8, start with the whole of a surrogate pair.
        if self.flags.is_unicode() && from > 0 && text.pair_at(from - 1).is_some() {
            from -= 1;
        }
        if self.is_anchored && from > 0 {
            return None;
        }
        let found = if self.folds_text && !text.is_wide() && !text.is_ascii() {
            search(&self.regex, self.flags, Units::Utf16(&text.iter().collect::<Vec<_>>()), from)
        } else {
            search(&self.regex, self.flags, text, from)
        }?;
        let fell_back = self.has_fallback && found.group(self.numbered_count).is_some();
        if fell_back || self.flags.has(Flags::STICKY) && found.start() != from {
            return None;
        }
        let groups = found.groups().take(self.numbered_count).chain(found.named_groups().map(|(_, range)| range));
        Some(Match::new(self.numbered_count, self.names.len(), groups))
    }
}

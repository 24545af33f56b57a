//! The order of Unicode's root collation, which English uses, for the Latin, Greek and Cyrillic scripts.
//!
//! A character stands for up to four elements. Strings are compared by the letters of those, then by their accents,
//! and then by case and variant.

use core::cmp::Ordering;

use super::collation_table::{RANGES, WEIGHTS};
use super::{Str, Units};
use crate::buffer::Buffer;

/// What `string_collate` gives if the order rests on a character that the table lacks.
const UNKNOWN_ORDER: i32 = 2;

/// The bits of the options, as builtins/string-locale.ts has them.
const BY_ACCENT: u32 = 1;
const BY_CASE: u32 = 2;
const UPPER_FIRST: u32 = 4;
const NUMERIC: u32 = 8;

/// The parts of an entry of the table: a letter, or zero; two accents, or zeros; and the place in the alphabet of the
/// second letter of a ligature.
const LETTER: u32 = 0x1FF;
const VARIANT: u32 = 3 << 9;
const UPPER: u32 = 1 << 11;
const ACCENT_SHIFTS: [u32; 2] = [12, 19];
const ACCENT: u32 = 0x7F;
const SECOND_LETTER_SHIFT: u32 = 26;
const UNKNOWN: u32 = u32::MAX;

/// An element has a letter, with its variant and case, or else an accent, all where an entry has its first. One for an
/// unknown character has this bit, and the code unit as its letter.
const FOREIGN: u32 = 1 << 31;
/// Below this, an element for the number of digits in a number has that number.
const COUNT: u32 = 1 << 30;

fn weights(unit: u16) -> u32 {
    let mut index = 0;
    for (start, end) in RANGES {
        if (start..end).contains(&unit) {
            return WEIGHTS[usize::from(index + unit - start)];
        }
        index += end - start;
    }
    UNKNOWN
}

fn is_digit(unit: u16) -> bool {
    u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_digit())
}

/// Anywhere else, a combining mark may change places with another or make a letter of its own.
fn may_take_mark(unit: u16) -> bool {
    u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphabetic())
}

fn elements(text: Units, is_numeric: bool) -> Buffer<u32> {
    let mut elements = Buffer::with_capacity(text.len() as u32);
    let mut index = 0;
    while let Some(unit) = text.get(index) {
        let entry = weights(unit);
        if is_numeric && is_digit(unit) {
            let end = (index..text.len()).find(|&at| !is_digit(text.at(at))).unwrap_or(text.len());
            let start = (index..end - 1).find(|&at| text.at(at) != b'0'.into()).unwrap_or(end - 1);
            elements.push(weights(b'0'.into()));
            elements.push(COUNT | (end - start) as u32);
            (start..end).for_each(|at| elements.push(weights(text.at(at))));
            index = end;
            continue;
        }
        let is_stray_mark = entry != 0 && entry & LETTER == 0 && !(index > 0 && may_take_mark(text.at(index - 1)));
        index += 1;
        if entry == UNKNOWN || is_stray_mark {
            elements.push(FOREIGN | u32::from(unit));
            continue;
        }
        let [first, second] = ACCENT_SHIFTS.map(|shift| (entry >> shift & ACCENT) << ACCENT_SHIFTS[0]);
        let ligature = match entry >> SECOND_LETTER_SHIFT {
            0 => 0,
            place => weights(u16::from(b'a') + place as u16 - 1) | entry & (VARIANT | UPPER),
        };
        let parts = [entry & (LETTER | VARIANT | UPPER), first, second, ligature];
        parts.into_iter().filter(|&part| part != 0).for_each(|part| elements.push(part));
    }
    elements
}

/// The part of each element that `mask` keeps. Those with nothing in `required` are left out.
fn level(elements: &[u32], required: u32, mask: u32) -> impl Iterator<Item = u32> {
    elements
        .iter()
        .filter_map(move |&it| if it >= COUNT { Some(it) } else { (it & required != 0).then_some(it & mask) })
}

#[inline(never)]
fn first_difference(a: &[u32], b: &[u32], required: u32, mask: u32) -> Option<[Option<u32>; 2]> {
    let (mut a, mut b) = (level(a, required, mask), level(b, required, mask));
    core::iter::repeat_with(|| [a.next(), b.next()]).take_while(|pair| *pair != [None; 2]).find(|[a, b]| a != b)
}

/// Most comparisons end at the first characters that differ, which are then ASCII letters.
fn by_first_letters(a: Units, b: Units) -> Option<Ordering> {
    let (a, b) = a.iter().zip(b.iter()).find(|(a, b)| a != b)?;
    let letter = |unit| may_take_mark(unit).then(|| weights(unit) & LETTER);
    Some(letter(a)?.cmp(&letter(b)?)).filter(|order| order.is_ne())
}

#[unsafe(no_mangle)]
extern "C" fn string_collate(left: Str, right: Str, options: u32) -> i32 {
    if let Some(order) = by_first_letters(left.units(), right.units()) {
        return order as i32;
    }
    let [a, b] = [left, right].map(|text| elements(text.units(), options & NUMERIC != 0));
    let order = |[a, b]: [Option<u32>; 2]| a.cmp(&b) as i32;
    if let Some(pair) = first_difference(&a, &b, LETTER, LETTER) {
        return if pair.iter().flatten().any(|it| it & FOREIGN != 0) { UNKNOWN_ORDER } else { order(pair) };
    }
    if options & BY_ACCENT != 0
        && let Some(pair) = first_difference(&a, &b, u32::MAX, ACCENT << ACCENT_SHIFTS[0])
    {
        return order(pair);
    }
    let mask = match (options & BY_CASE != 0, options & BY_ACCENT != 0) {
        (false, _) => return 0,
        (true, false) => UPPER,
        (true, true) => UPPER | VARIANT,
    };
    first_difference(&a, &b, LETTER, mask).map_or(0, |pair| {
        let is_by_case = options & UPPER_FIRST != 0 || mask == UPPER;
        let flip = if options & UPPER_FIRST != 0 { UPPER } else { 0 };
        order(pair.map(|it| it.map(|it| if is_by_case { it ^ flip } else { it & VARIANT })))
    })
}

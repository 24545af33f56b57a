//! Slices, ropes and concatenation.
//!
//! A string that keeps being appended to ends up as a slice at the tip of a *growable* base, a flat string with room
//! after its used part. Appending then copies only the new characters, and no rope is left for the collector to trace.
//! Earlier slices of the base see no change, and only one string can be extended from each tip.

use medlar_abi::cell::indirect_string::{LEFT, RIGHT, SIZE, START};
use medlar_abi::cell::string::{DATA, HASH, LENGTH, MAX_LENGTH};
use medlar_abi::shape::Builtin;

use super::{FLAG_BITS, Flat, GROWABLE, Str, vector};
use crate::cell::Ref;
use crate::heap;
use crate::shape::Shape;

/// A result of up to this length is flat.
const MAX_FLAT_RESULT: u32 = 80;
/// A piece of up to this length is appended at a tip at once. A longer one waits in a rope until it is read.
const MAX_EAGER_PIECE: u32 = 256;
/// A rope of this many appends is flattened as soon as each of them pays for copying so many characters.
const MIN_APPENDS: u32 = 4;
const CHARACTERS_PER_APPEND: u32 = 64;

/// A rope keeps this flag in its `START` field, and above it the number of ropes down its left edge.
const WIDE_ROPE: u32 = 1;

#[derive(Clone, Copy)]
pub struct Indirect(pub Ref);

impl Indirect {
    #[inline(always)]
    fn allocate(len: u32, start: u32, left: Ref, right: Ref) -> Self {
        let cell = heap::allocate(SIZE);
        cell.set_shape(Shape::builtin(Builtin::IndirectString));
        cell.set(LENGTH, len);
        cell.set(HASH, 0u32);
        cell.set(START, start);
        cell.set(LEFT, left);
        cell.set(RIGHT, right);
        Self(cell)
    }

    #[inline(always)]
    pub fn slice(base: Flat, start: u32, len: u32) -> Self {
        Self::allocate(len, start, base.0, Ref::NONE)
    }

    #[inline(always)]
    fn rope(left: Str, right: Str) -> Self {
        let appends = as_rope(left).map_or(0, Self::appends) + 1;
        let flags = if left.is_wide() || right.is_wide() { WIDE_ROPE } else { 0 };
        Self::allocate(left.len() + right.len(), appends << 1 | flags, left.0, right.0)
    }

    #[inline(always)]
    fn is_rope(self) -> bool {
        self.0.get::<Ref>(RIGHT) != Ref::NONE
    }

    #[inline(always)]
    fn appends(self) -> u32 {
        self.0.get::<u32>(START) >> 1
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        if self.is_rope() { self.0.get::<u32>(START) & WIDE_ROPE != 0 } else { Flat(self.0.get(LEFT)).is_wide() }
    }

    #[inline(always)]
    pub fn as_slice(self) -> Option<(Flat, u32)> {
        (!self.is_rope()).then(|| (Flat(self.0.get(LEFT)), self.0.get(START)))
    }

    /// The base, and the start in it, once this is a slice.
    #[inline(always)]
    pub fn locate(self) -> (Flat, u32) {
        if self.is_rope() {
            self.flatten(false);
        }
        (Flat(self.0.get(LEFT)), self.0.get(START))
    }

    /// Turns a rope into a slice.
    #[inline(never)]
    fn flatten(self, expects_appends: bool) {
        let (len, is_wide) = (Str(self.0).len(), self.is_wide());
        let mut head = Str(self.0);
        while let Some(rope) = as_rope(head) {
            head = rope.0.get(LEFT);
        }
        let (base, start) = Tip::of(head).and_then(|tip| tip.claim(len, is_wide)).unwrap_or_else(|| {
            // A rope that is mostly an earlier flattened one comes from a loop that reads as it appends.
            let is_growing = expects_appends || head.as_indirect().is_some() && head.len() >= len / 2;
            let base = Flat::allocate(if is_growing { (2 * len).min(MAX_LENGTH) } else { len }, is_wide);
            if is_growing {
                set_used(base, len);
            }
            (base, 0)
        });
        write_leaves(Str(self.0), base, start);
        self.0.set(START, start);
        self.0.store_ref(LEFT, base.0);
        self.0.set(RIGHT, Ref::NONE);
    }
}

impl From<Indirect> for Str {
    #[inline(always)]
    fn from(indirect: Indirect) -> Self {
        Self(indirect.0)
    }
}

#[inline(always)]
fn as_rope(text: Str) -> Option<Indirect> {
    text.as_indirect().filter(|indirect| indirect.is_rope())
}

/// Copies the characters of any string, without flattening it. Only the shorter part of a rope takes a recursive
/// call, so the depth is at most the logarithm of the length.
#[inline(never)]
pub fn write_leaves(mut text: Str, target: Flat, mut index: u32) {
    while let Some(rope) = as_rope(text) {
        let (left, right): (Str, Str) = (rope.0.get(LEFT), rope.0.get(RIGHT));
        if left.len() < right.len() {
            write_leaves(left, target, index);
            (text, index) = (right, index + left.len());
        } else {
            write_leaves(right, target, index + left.len());
            text = left;
        }
    }
    let units = text.units();
    // The head of a rope that is flattened at a tip is in place already.
    if units.address() != target.address_of(index) {
        target.write(index, units);
    }
}

#[inline(always)]
fn set_used(base: Flat, used: u32) {
    base.0.set(HASH, used << FLAG_BITS | GROWABLE);
}

/// A slice that ends where the used part of its growable base does.
#[derive(Clone, Copy)]
struct Tip {
    base: Flat,
    start: u32,
}

impl Tip {
    #[inline(always)]
    fn of(text: Str) -> Option<Self> {
        let (base, start) = text.as_indirect()?.as_slice()?;
        (base.0.get::<u32>(HASH) == (start + text.len()) << FLAG_BITS | GROWABLE).then_some(Self { base, start })
    }

    /// Takes room for the slice to grow to `len`. If there is none, the base stops being growable, so that no other
    /// string pays to move out of it.
    #[inline(always)]
    fn claim(self, len: u32, is_wide: bool) -> Option<(Flat, u32)> {
        let fits = self.start + len <= self.base.len() && (self.base.is_wide() || !is_wide);
        set_used(self.base, if fits { self.start + len } else { 0 });
        fits.then_some((self.base, self.start))
    }
}

#[unsafe(no_mangle)]
extern "C" fn string_concat(left: Str, right: Str) -> Ref {
    let len = left.len() + right.len();
    if left.is_empty() || right.is_empty() {
        return if left.is_empty() { right.0 } else { left.0 };
    }
    if len <= MAX_FLAT_RESULT
        && left.0.is_builtin(Builtin::Latin1)
        && right.0.is_builtin(Builtin::Latin1)
        && let Some(flat) = Flat::allocate_short(len, false)
    {
        vector::copy_overshooting(left.address() + DATA, flat.0.0 + DATA, left.len());
        vector::copy_overshooting(right.address() + DATA, flat.0.0 + DATA + left.len(), right.len());
        return flat.0;
    }
    if len > MAX_LENGTH { Ref::HOLE } else { concat_any(left, right, len).0 }
}

#[inline(never)]
fn concat_any(left: Str, right: Str, len: u32) -> Str {
    let tip = Tip::of(left).filter(|_| right.len() <= MAX_EAGER_PIECE);
    if let Some((base, start)) = tip.and_then(|tip| tip.claim(len, right.is_wide())) {
        if right.len() == 1 && right.0.is_builtin(Builtin::Latin1) {
            base.set(start + left.len(), right.0.get::<u8>(DATA).into());
        } else {
            write_leaves(right, base, start + left.len());
        }
        return Indirect::slice(base, start, len).into();
    }
    if len <= MAX_FLAT_RESULT {
        let flat = Flat::allocate(len, left.is_wide() || right.is_wide());
        write_leaves(left, flat, 0);
        write_leaves(right, flat, left.len());
        return flat.into();
    }
    let rope = Indirect::rope(left, right);
    if tip.is_some() || rope.appends() >= MIN_APPENDS.max(len / CHARACTERS_PER_APPEND) {
        rope.flatten(true);
    }
    rope.into()
}

#[unsafe(no_mangle)]
extern "C" fn string_splice(head: Str, text: Str, start: u32, end: u32, tail: Str) -> Ref {
    let middle = text.units().slice(start as usize, end as usize);
    let (added, is_wide) = (end - start + tail.len(), middle.is_wide() || tail.is_wide());
    let len = head.len() + added;
    let fill = |base: Flat, index: u32| {
        base.write(index, middle);
        write_leaves(tail, base, index + end - start);
    };
    let tip = Tip::of(head).filter(|_| added <= MAX_EAGER_PIECE);
    if let Some((base, first)) = tip.and_then(|tip| tip.claim(len, is_wide)) {
        fill(base, first + head.len());
        return Indirect::slice(base, first, len).0;
    }
    if added > MAX_EAGER_PIECE || len > MAX_LENGTH || added == 0 || (tip.is_none() && head.len() > MAX_EAGER_PIECE) {
        let longer = string_concat(head, text.slice(start, end));
        return if longer == Ref::HOLE { longer } else { string_concat(Str(longer), tail) };
    }
    // More pieces are likely to follow, so all but a short result gets room for them.
    let is_growing = len > MAX_FLAT_RESULT;
    let base = Flat::allocate(if is_growing { (2 * len).min(MAX_LENGTH) } else { len }, is_wide || head.is_wide());
    write_leaves(head, base, 0);
    fill(base, head.len());
    if !is_growing {
        return base.0;
    }
    set_used(base, len);
    Indirect::slice(base, 0, len).0
}

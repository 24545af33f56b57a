//! Strings. A string is flat (Latin-1 or UTF-16), a slice of a flat string, or a rope. Equal strings may differ in
//! form and in width.

mod builder;
mod case;
mod case_ignorable;
mod collate;
mod collation_table;
mod compare;
mod compose;
mod flat;
mod indirect;
pub mod intern;
mod normalize;
mod search;
mod unicode;
mod units;
mod uri;
pub mod vector;

pub use builder::Builder;
pub use flat::Flat;
use indirect::Indirect;
use medlar_abi::cell::string::{HASH, INTERNED, LENGTH, MAX_LENGTH};
use medlar_abi::shape::Builtin;
pub use search::string_index_of;
pub use unicode::{ascii_lanes, is_space, join_surrogates};
pub use units::Units;

use crate::cell::Ref;
use crate::memory::Plain;
use crate::number;
use crate::value::Value;

/// In the `HASH` field, three flags lie below the hash, which is zero until it is needed.
const FLAG_BITS: u32 = 3;
/// Marks a flat string with room to append, which only slices refer to. It has its used length in place of a hash.
const GROWABLE: u32 = 2;
/// Marks a string that is no number as a key. Unless it is interned, it has the one that is in place of a hash.
const NAME: u32 = 4;

/// Up to this length a part is copied, which costs about as much as a slice and keeps no long string alive.
const MAX_COPIED_PART: u32 = 32;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Str(pub Ref);

impl Plain for Str {}

impl Str {
    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0.0
    }

    pub fn empty() -> Self {
        Flat::empty().into()
    }

    #[inline(always)]
    pub fn from_code_unit(unit: u16) -> Self {
        Flat::single(unit).into()
    }

    #[inline(always)]
    pub fn from_latin1(bytes: &[u8]) -> Self {
        Self::from_units(Units::Latin1(bytes))
    }

    /// A copy of at most `MAX_LENGTH` units.
    #[inline(always)]
    pub fn from_units(units: Units) -> Self {
        Flat::copy_of(units.address(), units.len() as u32, units.is_wide()).into()
    }

    /// A string whose every byte `fill` writes.
    #[inline(always)]
    pub fn new_latin1(len: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        let flat = Flat::allocate(len as u32, false);
        fill(crate::memory::slice_mut(flat.address_of(0), len as u32));
        flat.into()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.get(LENGTH)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Flattens a rope. The view is good until the exported call returns.
    #[inline(always)]
    pub fn units<'call>(self) -> Units<'call> {
        let (flat, start) = self.locate();
        flat.units(start, self.len())
    }

    #[inline(always)]
    pub fn code_at(self, index: u32) -> u16 {
        self.units().at(index as usize)
    }

    /// With `start <= end <= len`.
    #[unsafe(export_name = "string_slice")]
    #[inline(never)]
    pub extern "C" fn slice(self, start: u32, end: u32) -> Self {
        let len = end - start;
        if len == self.len() {
            return self;
        }
        let (base, offset) = self.locate();
        if len > MAX_COPIED_PART {
            return Indirect::slice(base, offset + start, len).into();
        }
        Flat::copy_of(base.address_of(offset + start), len, base.is_wide()).into()
    }

    #[inline(always)]
    pub fn is_interned(self) -> bool {
        self.0.get::<u32>(HASH) & INTERNED != 0
    }

    /// The number that prints as this string. As a property key, the string stands for that number.
    #[inline]
    pub fn as_canonical_number(self) -> Option<f64> {
        const LONGEST: usize = "-0.0000012345678901234567".len();
        let units = self.units();
        match u8::try_from(units.get(0)?) {
            Ok(b'0'..=b'9' | b'-' | b'I' | b'N') if units.len() <= LONGEST => number::parse_canonical(units),
            _ => None,
        }
    }

    #[inline(always)]
    fn as_indirect(self) -> Option<Indirect> {
        self.0.is_builtin(Builtin::IndirectString).then_some(Indirect(self.0))
    }

    /// The bytes, if that is what the string has without being flattened.
    #[inline(always)]
    fn ready_latin1<'call>(self) -> Option<&'call [u8]> {
        let (flat, start) = self.as_indirect().map_or(Some((Flat(self.0), 0)), Indirect::as_slice)?;
        (!flat.is_wide()).then(|| crate::memory::slice(flat.address_of(start), self.len()))
    }

    /// The flat string that holds the characters, and where they start in it.
    #[inline(always)]
    pub fn locate(self) -> (Flat, u32) {
        self.as_indirect().map_or((Flat(self.0), 0), Indirect::locate)
    }

    /// Whether it has two bytes for each unit, or will once it is flat.
    #[inline(always)]
    fn is_wide(self) -> bool {
        self.as_indirect().map_or(Flat(self.0).is_wide(), Indirect::is_wide)
    }
}

impl From<Str> for Ref {
    #[inline(always)]
    fn from(text: Str) -> Self {
        text.0
    }
}

impl From<Str> for Value {
    #[inline(always)]
    fn from(text: Str) -> Self {
        text.0.into()
    }
}

/// How an export reports a result that would be too long.
#[inline(always)]
fn or_hole(text: Option<Str>) -> Ref {
    text.map_or(Ref::HOLE, Ref::from)
}

#[unsafe(no_mangle)]
extern "C" fn string_char_code(text: Str, index: u32) -> u32 {
    text.code_at(index).into()
}

#[unsafe(no_mangle)]
extern "C" fn string_from_char_code(code: u32) -> Str {
    Str::from_code_unit(code as u16)
}

#[unsafe(no_mangle)]
extern "C" fn string_unless_missing(code: i32) -> Ref {
    if code < 0 { Ref::UNDEFINED } else { Str::from_code_unit(code as u16).into() }
}

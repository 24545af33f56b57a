//! The text to parse, as bytes that a zero follows. With that, the parser need not test for the end.

use medlar_abi::cell::ALIGN;
use medlar_abi::shape::Builtin;

use super::narrow;
use crate::memory;
use crate::store::Store;
use crate::string::{Str, Units};

/// It lasts until the exported call returns.
pub struct Source {
    pub start: u32,
    pub end: u32,
    pub is_narrowed: bool,
}

impl Source {
    #[inline(never)]
    pub fn of(text: Str) -> Self {
        let source = match text.units() {
            Units::Latin1(bytes) => {
                let (mut start, length) = (bytes.as_ptr().expose_provenance() as u32, bytes.len() as u32);
                // Most flat strings end in padding, which can take the zero.
                if !text.0.is_builtin(Builtin::Latin1) || (start + length).is_multiple_of(ALIGN) {
                    let copy = Store::uninitialized(length + 1).data();
                    memory::copy(start, copy, length);
                    start = copy;
                }
                Self { start, end: start + length, is_narrowed: false }
            }
            Units::Utf16(units) => {
                let marks = units.iter().filter(|&&unit| narrow::needs_mark(unit)).count() as u32;
                let start = Store::uninitialized(text.len() + marks * (narrow::MARKED_SIZE - 1) + 1).data();
                Self { start, end: units.iter().fold(start, |at, &unit| narrow::write(at, unit)), is_narrowed: true }
            }
        };
        memory::write(source.end, 0, 0u8);
        source
    }

    /// The index in the text of the unit at this address.
    pub fn position_of(&self, address: u32) -> u32 {
        if !self.is_narrowed {
            return address - self.start;
        }
        core::iter::successors(Some(self.start), |&at| Some(narrow::read(at).1)).take_while(|&at| at < address).count()
            as u32
    }
}

//! Property keys.

use medlar_abi::Kinds;
use medlar_abi::cell::{store, string, symbol};
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::object::identity_hash;
use crate::store::Store;
use crate::string::Str;
use crate::symbol::symbol_is_private;
use crate::value::Value;

const LENGTH: &[u8; 6] = b"length";
/// In a stored key: the rest of the word is a small index, not an address.
const SMALL_INDEX: u32 = 1;

/// A key in its one canonical form: a number other than -0, or a *name*, which is a symbol or an interned string
/// that is not how a number prints.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Key(Value);

/// An array index is an integer from 0 to 2³² - 2.
#[inline(always)]
pub fn index_of(number: f64) -> Option<u32> {
    // The sum has an integer in its low bits. A conversion would bring several branches.
    let index = (number + (1u64 << 52) as f64).to_bits() as u32;
    (f64::from(index) == number && index != u32::MAX).then_some(index)
}

impl Key {
    /// For a string, a symbol or a number.
    #[inline(always)]
    pub fn of(value: Value) -> Self {
        let Some(cell) = value.as_reference() else { return Self::number(value.to_number()) };
        Self::known_name(value).map_or_else(|| Self::of_other(cell), Self::name)
    }

    /// The name that a key is, if it is a string that has been one before.
    #[inline(always)]
    pub fn known_name(value: Value) -> Option<Ref> {
        // What a symbol has in that place is aligned, and so says nothing.
        const { assert!(symbol::DESCRIPTION == string::HASH) };
        Str(value.as_reference()?).known_name().map(|name| name.0)
    }

    #[inline(never)]
    fn of_other(cell: Ref) -> Self {
        if cell.is_builtin(Builtin::Symbol) {
            return Self::name(cell);
        }
        let text = Str(cell);
        text.as_canonical_number().map_or_else(|| Self::name(text.to_name().0), Self::number)
    }

    #[inline(always)]
    pub fn name(name: Ref) -> Self {
        Self(name.into())
    }

    #[inline(always)]
    pub fn number(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self(Value::foreign_number(number + 0.0))
    }

    #[inline(always)]
    pub fn index(index: u32) -> Self {
        Self(Value::number(index.into()))
    }

    /// A string, a symbol or a number.
    #[inline(always)]
    pub fn to_value(self) -> Value {
        self.0
    }

    /// A string or a symbol.
    pub fn to_name(self) -> Ref {
        self.as_name().unwrap_or_else(|| crate::number::to_string(self.0.to_number()).0)
    }

    #[inline(always)]
    pub fn as_name(self) -> Option<Ref> {
        self.0.as_reference()
    }

    #[inline(always)]
    pub fn as_index(self) -> Option<u32> {
        // A name is a NaN, which equals nothing.
        index_of(self.0.to_number())
    }

    #[inline(always)]
    pub fn is_number(self) -> bool {
        self.as_name().is_none()
    }

    pub fn is_symbol(self) -> bool {
        self.0.as_kind(Kinds::SYMBOL).is_some()
    }

    #[inline(always)]
    pub fn is_private(self) -> bool {
        self.as_name().is_some_and(|name| name.is_builtin(Builtin::Symbol) && symbol_is_private(name))
    }

    pub fn length() -> Self {
        Self::name(Str::from_latin1(LENGTH).intern().0)
    }

    #[inline(never)]
    pub fn is_length(self) -> bool {
        // An interned string is flat.
        self.as_name().filter(|name| name.get::<u32>(string::LENGTH) == LENGTH.len() as u32).is_some_and(|name| {
            (name.is_builtin(Builtin::Latin1) && name.get::<[u8; 6]>(string::DATA) == *LENGTH)
                || (name.is_builtin(Builtin::Utf16) && name.get::<[u16; 6]>(string::DATA) == LENGTH.map(u16::from))
        })
    }

    /// Below 2³⁰, and the same for as long as the key lives, wherever it moves.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        match self.as_name() {
            Some(name) if name.is_builtin(Builtin::Symbol) => identity_hash(name),
            Some(name) => Str(name).hash(),
            None => ((self.0.0 ^ self.0.0 >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 34) as u32,
        }
    }

    /// Its stored form, if that is always the same word.
    #[inline(always)]
    pub fn as_word(self) -> Option<Ref> {
        let small_index = || self.as_index().filter(|&index| index <= u32::MAX >> 1);
        self.as_name().or_else(|| small_index().map(|index| Ref(index << 1 | SMALL_INDEX)))
    }

    /// The key in one word, as a property entry holds it: a name, a small index, or a raw store with the number.
    pub fn to_stored(self) -> Ref {
        if let Some(word) = self.as_word() {
            return word;
        }
        let holder = Store::uninitialized(size_of::<Value>() as u32).0;
        holder.set(store::DATA, self.0);
        holder
    }

    #[inline(always)]
    pub fn from_stored(stored: Ref) -> Self {
        if !Self::is_cell(stored) {
            Self::index(stored.0 >> 1)
        } else if stored.is_builtin(Builtin::RawStore) {
            Self(stored.get(store::DATA))
        } else {
            Self::name(stored)
        }
    }

    #[inline(always)]
    pub fn is_stored_as(self, stored: Ref) -> bool {
        self.as_word().map_or_else(|| Self::from_stored(stored) == self, |word| word == stored)
    }

    /// Whether a stored key is an address.
    #[inline(always)]
    pub fn is_cell(stored: Ref) -> bool {
        stored.0 & SMALL_INDEX == 0
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn number_hash(number: f64) -> u32 {
    Key::number(number).hash()
}

//! The elements of typed arrays, for generic code.

use medlar_abi::cell::store::DATA;
use medlar_abi::cell::typed_array::{BYTE_OFFSET, LENGTH, STORE};
use medlar_abi::{Kinds, Storage};

use crate::bigint::Big;
use crate::cell::Ref;
use crate::key::Key;
use crate::math::{from_half, to_half};
use crate::number::to_int32;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct TypedArray(pub Ref);

impl TypedArray {
    pub fn length(self) -> u32 {
        self.0.get(LENGTH)
    }

    /// The store, the offset in it and the storage of an element that exists.
    #[inline(always)]
    fn locate(self, key: Key) -> Option<(Ref, u32, Storage)> {
        let index = key.as_index().filter(|&index| index < self.length())?;
        let storage = self.0.shape().elements();
        Some((self.0.get(STORE), DATA + self.0.get::<u32>(BYTE_OFFSET) + (index << storage.size_log2()), storage))
    }

    pub fn has(self, key: Key) -> bool {
        self.locate(key).is_some()
    }

    #[inline(never)]
    pub fn get(self, key: Key) -> Value {
        let Some((store, offset, storage)) = self.locate(key) else { return Value::UNDEFINED };
        Value::foreign_number(match storage {
            Storage::I8 => store.get::<i8>(offset).into(),
            Storage::U8 | Storage::U8Clamped => store.get::<u8>(offset).into(),
            Storage::I16 => store.get::<i16>(offset).into(),
            Storage::U16 => store.get::<u16>(offset).into(),
            Storage::I32 => store.get::<i32>(offset).into(),
            Storage::U32 => store.get::<u32>(offset).into(),
            Storage::F32 => store.get::<f32>(offset).into(),
            Storage::F16 => from_half(store.get(offset)),
            Storage::I64 => return Big::from_small(store.get::<i64>(offset).into()).0.into(),
            Storage::U64 => return Big::from_small(store.get::<u64>(offset).into()).0.into(),
            _ => store.get(offset),
        })
    }

    /// Whether the value can be stored without a conversion.
    pub fn accepts(self, value: Value) -> bool {
        match self.0.shape().elements() {
            Storage::I64 | Storage::U64 => value.as_kind(Kinds::BIGINT).is_some(),
            _ => value.as_number().is_some(),
        }
    }

    /// For a value that it accepts. Does nothing if there is no such element.
    #[inline(never)]
    pub fn set(self, key: Key, value: Value) {
        let number = value.to_number();
        let Some((store, offset, storage)) = self.locate(key) else { return };
        match storage {
            Storage::I8 | Storage::U8 => store.set(offset, to_int32(number) as u8),
            Storage::U8Clamped => store.set(offset, clamp_to_byte(number)),
            Storage::I16 | Storage::U16 => store.set(offset, to_int32(number) as u16),
            Storage::I32 | Storage::U32 => store.set(offset, to_int32(number)),
            Storage::F32 => store.set(offset, number as f32),
            Storage::F16 => store.set(offset, to_half(number)),
            Storage::I64 | Storage::U64 => store.set(offset, Big(value.to_reference()).wrapped() as u64),
            _ => store.set(offset, number),
        }
    }
}

/// Rounds half to even, and saturates.
fn clamp_to_byte(number: f64) -> u8 {
    /// A sum this large has no bits for a fraction, so the addition does the rounding.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    (number + ROUNDER - ROUNDER) as u8
}

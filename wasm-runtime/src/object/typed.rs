//! The elements of typed arrays, for generic code.

use medlar_abi::Storage;
use medlar_abi::cell::store::DATA;
use medlar_abi::cell::typed_array::{BYTE_OFFSET, LENGTH, STORE};

use crate::cell::Ref;
use crate::key::Key;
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

    pub fn get(self, key: Key) -> Option<Value> {
        let (store, offset, storage) = self.locate(key)?;
        Some(Value::foreign_number(match storage {
            Storage::I8 => store.get::<i8>(offset).into(),
            Storage::U8 | Storage::U8Clamped => store.get::<u8>(offset).into(),
            Storage::I16 => store.get::<i16>(offset).into(),
            Storage::U16 => store.get::<u16>(offset).into(),
            Storage::I32 => store.get::<i32>(offset).into(),
            Storage::U32 => store.get::<u32>(offset).into(),
            Storage::F32 => store.get::<f32>(offset).into(),
            _ => store.get(offset),
        }))
    }

    /// Does nothing if there is no such element.
    #[inline(never)]
    pub fn set(self, key: Key, number: f64) {
        let Some((store, offset, storage)) = self.locate(key) else { return };
        match storage {
            Storage::I8 | Storage::U8 => store.set(offset, to_int32(number) as u8),
            Storage::U8Clamped => store.set(offset, clamp_to_byte(number)),
            Storage::I16 | Storage::U16 => store.set(offset, to_int32(number) as u16),
            Storage::I32 | Storage::U32 => store.set(offset, to_int32(number)),
            Storage::F32 => store.set(offset, number as f32),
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

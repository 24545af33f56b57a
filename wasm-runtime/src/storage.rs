//! Values as fields and elements hold them. The compiler guarantees that whatever is written fits.

use medlar_abi::Storage;
use medlar_abi::shape::Builtin;
use medlar_abi::value::I32_HOLE;

use crate::cell::Ref;
use crate::value::Value;

#[inline(always)]
pub fn read_field(cell: Ref, offset: u32, storage: Storage) -> Value {
    match storage {
        _ if storage < Storage::Ref => cell.get(offset),
        Storage::Ref => cell.get::<Ref>(offset).into(),
        Storage::Oddball => Ref(cell.get::<u8>(offset).into()).into(),
        _ => Value::number(cell.get::<i32>(offset).into()),
    }
}

#[inline(always)]
pub fn read_element(store: Ref, offset: u32, storage: Storage) -> Value {
    if storage == Storage::I32 && store.get::<i32>(offset) == I32_HOLE {
        return Value::HOLE;
    }
    read_field(store, offset, storage)
}

/// Writes a field or an array's element, with the barrier.
#[inline(always)]
pub fn write(cell: Ref, offset: u32, storage: Storage, value: Value) {
    match storage {
        _ if storage < Storage::Ref => cell.store_value(offset, value),
        Storage::Ref => cell.store_ref(offset, value.to_reference()),
        Storage::Oddball => cell.set(offset, value.to_reference().0 as u8),
        _ => cell.set(offset, value.as_number().map_or(I32_HOLE, |number| number as i32)),
    }
}

/// An element as it is stored, with zeros above it.
#[inline(always)]
pub fn bits_of(storage: Storage, value: Value) -> u64 {
    match storage {
        _ if storage < Storage::Ref => value.0,
        Storage::I32 => u64::from(value.as_number().map_or(I32_HOLE, |number| number as i32).cast_unsigned()),
        _ => value.to_reference().0.into(),
    }
}

/// The kind of store for an array's elements.
#[inline(always)]
pub fn store_kind(storage: Storage) -> Builtin {
    match storage {
        Storage::Boxed => Builtin::BoxedStore,
        Storage::Ref => Builtin::RefStore,
        _ => Builtin::RawStore,
    }
}

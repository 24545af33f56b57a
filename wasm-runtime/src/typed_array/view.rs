//! Numbers at any alignment, in either order of bytes.

use crate::math::{from_half, to_half};
use crate::memory;
use crate::store::Store;
use crate::value::Value;

#[inline(always)]
fn in_order(bits: u64, size: u32, is_little_endian: bool) -> u64 {
    if is_little_endian { bits } else { bits.swap_bytes() >> (64 - 8 * size) }
}

#[inline(always)]
fn read(store: Store, offset: u32, size: u32, is_little_endian: bool) -> u64 {
    let address = store.data() + offset;
    let bits = match size {
        1 => memory::read::<u8>(address, 0).into(),
        2 => memory::read::<u16>(address, 0).into(),
        4 => memory::read::<u32>(address, 0).into(),
        _ => memory::read(address, 0),
    };
    in_order(bits, size, is_little_endian)
}

#[inline(always)]
fn write(store: Store, offset: u32, size: u32, is_little_endian: bool, bits: u64) {
    let (address, bits) = (store.data() + offset, in_order(bits, size, is_little_endian));
    match size {
        1 => memory::write(address, 0, bits as u8),
        2 => memory::write(address, 0, bits as u16),
        4 => memory::write(address, 0, bits as u32),
        _ => memory::write(address, 0, bits),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_read(store: Store, offset: u32, size: u32, is_little_endian: bool) -> u32 {
    read(store, offset, size, is_little_endian) as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write(store: Store, offset: u32, size: u32, is_little_endian: bool, bits: u32) {
    write(store, offset, size, is_little_endian, bits.into());
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_read_float(store: Store, offset: u32, size: u32, is_little_endian: bool) -> f64 {
    let bits = read(store, offset, size, is_little_endian);
    let number = match size {
        2 => from_half(bits as u16),
        4 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    };
    Value::foreign_number(number).to_number()
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_float(store: Store, offset: u32, size: u32, is_little_endian: bool, number: f64) {
    let bits = match size {
        2 => to_half(number).into(),
        4 => (number as f32).to_bits().into(),
        _ => number.to_bits(),
    };
    write(store, offset, size, is_little_endian, bits);
}

//! Numeric sorting. Elements are turned into unsigned keys of the same order and back, so each width needs one sort.

use medlar_abi::Storage;

use crate::math::to_half;
use crate::memory;
use crate::store::Store;

macro_rules! sort_by_width {
    ($($name:ident($bits:ty, signed: $signed:expr $(, float: $float:expr, $infinity:expr)?);)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(store: Store, offset: u32, count: u32, storage: u32) {
            const SIGN: $bits = 1 << (<$bits>::BITS - 1);
            let elements = memory::slice_mut::<$bits>(store.data() + offset, count);
            let is = |candidate: Storage| candidate as u32 == storage;

            // What to flip in a value whose sign is clear, and in one whose sign is set.
            let flips = [if is($signed) { SIGN } else { 0 }; 2];
            $(let flips = if is($float) {
                let nans = elements.iter_mut().filter(|bits| **bits & !SIGN > $infinity);
                nans.for_each(|bits| *bits &= !SIGN);
                [SIGN, <$bits>::MAX]
            } else {
                flips
            };)?
            elements.iter_mut().for_each(|bits| *bits ^= flips[usize::from(*bits >= SIGN)]);
            elements.sort_unstable();
            elements.iter_mut().for_each(|key| *key ^= flips[usize::from(*key < SIGN)]);
        }
    )*};
}

sort_by_width! {
    bytes_sort_1(u8, signed: Storage::I8);
    bytes_sort_2(u16, signed: Storage::I16, float: Storage::F16, to_half(f64::INFINITY));
    bytes_sort_4(u32, signed: Storage::I32, float: Storage::F32, f32::INFINITY.to_bits());
    bytes_sort_8(u64, signed: Storage::I64, float: Storage::F64, f64::INFINITY.to_bits());
}

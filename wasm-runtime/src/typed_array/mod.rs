//! The bytes behind typed arrays, `ArrayBuffer` and `DataView`. The prelude has checked every range, and passes
//! offsets and sizes as unsigned integers.

mod sort;
mod view;

use medlar_abi::cell::typed_array::LENGTH;
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::memory;
use crate::store::Store;

#[unsafe(no_mangle)]
pub extern "C" fn typed_storage(array: Ref) -> u32 {
    array.shape().elements() as u32
}

/// The compiler works out the real answer. This one is always safe.
#[unsafe(no_mangle)]
pub extern "C" fn typed_lengths_may_change() -> bool {
    true
}

/// A call to this is a message to the compiler.
#[unsafe(no_mangle)]
pub extern "C" fn typed_lengths_will_change() {}

#[unsafe(no_mangle)]
pub extern "C" fn typed_set_length(array: Ref, length: u32) {
    array.set(LENGTH, length);
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_clear(store: Store, offset: u32, size: u32) {
    memory::fill(store.data() + offset, 0, size);
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_allocate(size: u32) -> Store {
    Store::zeroed(Builtin::RawStore, size)
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_length(store: Store) -> f64 {
    store.byte_length().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_copy(source: Store, from: u32, target: Store, to: u32, size: u32) {
    memory::copy(source.data() + from, target.data() + to, size);
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_repeat(store: Store, offset: u32, pattern_size: u32, size: u32) {
    /// Copying stops doubling here, so that its source stays in the nearest cache.
    const LONGEST_COPY: u32 = 16 << 10;

    let start = store.data() + offset;
    let first = memory::read(start, 0);
    if memory::slice::<u8>(start, pattern_size).iter().all(|&byte| byte == first) {
        return memory::fill(start, first, size);
    }
    let mut done = pattern_size;
    while done < size {
        let step = done.min(LONGEST_COPY).min(size - done);
        memory::copy(start, start + done, step);
        done += step;
    }
}

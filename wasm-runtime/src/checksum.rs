//! Adler-32, for the `medlar` module.

use crate::memory;
use crate::store::Store;

#[unsafe(no_mangle)]
extern "C" fn bytes_adler32(store: Store, start: u32, length: u32) -> u32 {
    adler2::adler32_slice(memory::slice(store.data() + start, length))
}

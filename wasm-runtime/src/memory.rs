//! Linear memory by address. Wasm checks every access, so a wrong address can spoil the program but not its host.

use core::cell::Cell;
use core::ptr::with_exposed_provenance_mut;

/// A type for which every pattern of bits is a value.
pub trait Plain: Copy + 'static {}

macro_rules! plain {
    ($($type:ty),*) => { $(impl Plain for $type {})* };
}
plain!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);
impl<T: Plain, const N: usize> Plain for [T; N] {}

/// Below this many bytes, a loop is faster than the engine's call for a bulk operation.
const BULK_THRESHOLD: u32 = 128;

#[inline(always)]
fn pointer<T>(base: u32, offset: u32) -> *mut T {
    // SAFETY: cells do not wrap around the address space. Saying so lets the offset fold into the instruction.
    unsafe { with_exposed_provenance_mut::<u8>(base as usize).add(offset as usize).cast() }
}

#[inline(always)]
pub fn read<T: Plain>(base: u32, offset: u32) -> T {
    // SAFETY: any bits are a `T`.
    unsafe { pointer::<T>(base, offset).read_unaligned() }
}

#[inline(always)]
pub fn write<T: Plain>(base: u32, offset: u32, value: T) {
    // SAFETY: callers write only to cells and to the runtime's own areas.
    unsafe { pointer::<T>(base, offset).write_unaligned(value) }
}

/// The slice must not outlive the exported call that made it, nor see a write by another route.
#[inline(always)]
pub fn slice<'call, T: Plain>(address: u32, count: u32) -> &'call [T] {
    // SAFETY: cells move only between exported calls, and are aligned for their contents.
    unsafe { core::slice::from_raw_parts(pointer(address, 0), count as usize) }
}

/// Like `slice`, and the only route to its memory while it is in use.
#[inline(always)]
pub fn slice_mut<'call, T: Plain>(address: u32, count: u32) -> &'call mut [T] {
    // SAFETY: as for `slice`.
    unsafe { core::slice::from_raw_parts_mut(pointer(address, 0), count as usize) }
}

/// The ranges may overlap.
#[inline(always)]
pub fn copy(from: u32, to: u32, size: u32) {
    // SAFETY: as for `write`.
    unsafe { pointer::<u8>(from, 0).copy_to(pointer(to, 0), size as usize) }
}

#[inline(always)]
pub fn fill(address: u32, byte: u8, size: u32) {
    // SAFETY: as for `write`.
    unsafe { pointer::<u8>(address, 0).write_bytes(byte, size as usize) }
}

/// Copies aligned 8-byte words, to a lower address if the ranges overlap.
#[inline(always)]
pub fn copy_words(from: u32, to: u32, size: u32) {
    if size >= BULK_THRESHOLD {
        return copy(from, to, size);
    }
    let mut offset = 0;
    while offset < size {
        write_volatile(to, offset, read::<u64>(from, offset));
        offset += 8;
    }
}

/// Clears aligned 8-byte words.
#[inline(always)]
pub fn zero_words(address: u32, size: u32) {
    if size >= BULK_THRESHOLD {
        return fill(address, 0, size);
    }
    let mut offset = 0;
    while offset < size {
        write_volatile(address, offset, 0u64);
        offset += 8;
    }
}

/// Like `copy_words`, but leaves alone the pages that would not change. Much of a large buffer may never have been
/// written, and the system provides no memory for a page until it is.
pub fn copy_sparingly(from: u32, to: u32, size: u32) {
    for_each_page(size, |offset, length| {
        if differs(length, |at| read::<u64>(from + offset, at) != read(to + offset, at)) {
            copy(from + offset, to + offset, length);
        }
    });
}

/// Like `zero_words`, but leaves alone the pages that would not change.
#[inline(never)]
pub fn zero_sparingly(address: u32, size: u32) {
    for_each_page(size, |offset, length| {
        if differs(length, |at| read::<u64>(address + offset, at) != 0) {
            fill(address + offset, 0, length);
        }
    });
}

#[inline(always)]
fn for_each_page(size: u32, visit: impl Fn(u32, u32)) {
    const SYSTEM_PAGE: u32 = 4096;
    let mut offset = 0;
    while offset < size {
        visit(offset, SYSTEM_PAGE.min(size - offset));
        offset += SYSTEM_PAGE;
    }
}

#[inline(always)]
fn differs(size: u32, word_differs: impl Fn(u32) -> bool) -> bool {
    (0..size / 8).any(|word| word_differs(word * 8))
}

/// Volatile, so that a loop of these is neither unrolled nor turned back into a bulk operation.
#[inline(always)]
pub fn write_volatile<T: Plain>(base: u32, offset: u32, value: T) {
    // SAFETY: as for `write`. Wasm takes alignment as a mere hint.
    unsafe { pointer::<T>(base, offset).write_volatile(value) }
}

/// A variable of the runtime. One that starts as zero takes no room in the module.
#[repr(transparent)]
pub struct Global<T>(Cell<T>);

// SAFETY: a module has one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T: Copy> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        self.0.get()
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        self.0.set(value);
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        self.0.as_ptr().expose_provenance() as u32
    }
}

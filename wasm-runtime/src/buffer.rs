//! A growable vector for use within one exported call. Its memory is garbage afterwards.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use medlar_abi::cell::ALIGN;

use crate::heap;
use crate::memory::{self, Global, Plain};
use crate::store::Store;

const MINIMUM_BYTES: u32 = 64;

/// It may hold references and boxed values, since nothing moves during a call.
pub struct Buffer<T: Plain> {
    /// Address of the first item, which a capacity of zero leaves arbitrary.
    data: u32,
    length: u32,
    capacity: u32,
    items: PhantomData<T>,
}

impl<T: Plain> Buffer<T> {
    const ITEM_SIZE: u32 = size_of::<T>() as u32;

    pub const fn new() -> Self {
        Self { data: ALIGN, length: 0, capacity: 0, items: PhantomData }
    }

    /// One that uses this memory until it needs more.
    #[inline(always)]
    pub fn starting_in<const N: usize>(room: &'static Global<[T; N]>) -> Self {
        Self { data: room.address(), capacity: N as u32, ..Self::new() }
    }

    pub fn with_capacity(capacity: u32) -> Self {
        let mut buffer = Self::new();
        buffer.reserve(capacity);
        buffer
    }

    /// Makes room for this many more items.
    #[inline(always)]
    pub fn reserve(&mut self, additional: u32) {
        if additional > self.capacity - self.length {
            let wanted = self.length.saturating_add(additional).max(self.capacity.saturating_mul(2));
            let bytes = heap::size_of_items(wanted, Self::ITEM_SIZE).max(MINIMUM_BYTES);
            self.data = regrow(self.data, self.length * Self::ITEM_SIZE, bytes);
            self.capacity = bytes / Self::ITEM_SIZE;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.reserve(1);
        memory::write(self.data, self.length * Self::ITEM_SIZE, item);
        self.length += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        Some(memory::read(self.data, self.length * Self::ITEM_SIZE))
    }

    /// Appends items with arbitrary contents, for the caller to fill in.
    #[inline(always)]
    pub fn append_uninitialized(&mut self, count: u32) -> &mut [T] {
        self.reserve(count);
        let start = self.data + self.length * Self::ITEM_SIZE;
        self.length += count;
        memory::slice_mut(start, count)
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length as u32);
    }
}

impl<T: Plain> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        memory::slice(self.data, self.length)
    }
}

impl<T: Plain> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        memory::slice_mut(self.data, self.length)
    }
}

/// Returns the address of `capacity` bytes that start with the `used` bytes at `data`.
#[inline(never)]
fn regrow(data: u32, used: u32, capacity: u32) -> u32 {
    let store = Store::uninitialized(capacity);
    if used != 0 {
        memory::copy(data, store.data(), used);
    }
    store.data()
}

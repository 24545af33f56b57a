//! The part of a module that is written in Rust. Only what a program reaches is linked into it.
//!
//! Nothing here collects, except `collect` itself, or calls the program's code. So an address stays valid until the
//! exported function that got it returns, and no code needs roots.

#![no_std]

extern crate alloc;
// Only its exports are wanted, by the linker.
extern crate medlar_wasi as _;

mod array;
mod bigint;
mod buffer;
mod cache;
mod call;
mod cell;
mod checksum;
mod date;
mod encoding;
mod gc;
mod heap;
mod inspect;
mod io;
mod json;
mod key;
mod library;
mod math;
mod memory;
mod number;
mod object;
mod regexp;
mod shape;
mod storage;
mod store;
mod string;
mod symbol;
mod trace;
mod typed_array;
mod value;

// Looking at the message would link `core::fmt` into every module.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

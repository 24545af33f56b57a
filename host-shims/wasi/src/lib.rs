//! Serves the table of host imports from WASI preview 1.
//!
//! This is a part of the runtime, which exports `wasi_NAME` for each import. In a WASI build the linker calls those in
//! place of the imports, and adds a `_start` that calls `wasi_begin`, and then `start` and `wasi_end_turn` in a loop.

#![no_std]

extern crate alloc;

mod arguments;
mod output;
mod process;
mod system;

use core::cell::RefCell;

use crate::process::Process;

struct Shared(RefCell<Process>);

// SAFETY: a module has one thread.
unsafe impl Sync for Shared {}

/// It starts as all zeros, and so takes no room in a module.
static PROCESS: Shared = Shared(RefCell::new(Process::new()));

#[unsafe(no_mangle)]
extern "C" fn wasi_begin() {
    PROCESS.0.borrow_mut().begin();
}

/// Takes the result of `start`. Returns whether the program gets another turn, once that is due.
#[unsafe(no_mangle)]
extern "C" fn wasi_end_turn(code: i32) -> bool {
    PROCESS.0.borrow_mut().end_turn(code)
}

macro_rules! adapter_bindings {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($param:ident: $ty:ty),*) $(reads $input:ident)? $(writes $output:ident)? $(-> $result:ty)?;
    )*) => {$(
        #[unsafe(export_name = concat!("wasi_", stringify!($name)))]
        unsafe extern "C" fn $name(
            $($param: $ty,)* $($input: *const u8, length: usize,)? $($output: *mut u8, length: usize,)?
        ) $(-> $result)? {
            // SAFETY: the only callers are the guest bindings, which pass the parts of a slice.
            $(let $input = unsafe { core::slice::from_raw_parts($input, length) };)?
            $(let $output = unsafe { core::slice::from_raw_parts_mut($output, length) };)?
            PROCESS.0.borrow_mut().$name($($param,)* $($input,)? $($output,)?)
        }
    )*};
}

medlar_imports::host_imports!(adapter_bindings);

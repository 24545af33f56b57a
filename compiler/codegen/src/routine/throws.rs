//! What happens on the way of a throw.

use medlar_abi::memory::{EXCEPTION, site};

use crate::asm::vocabulary::*;
use crate::data::Address;

/// Code names a site by a number, which is shorter than its address. Real sites count from zero.
pub const NO_SITE: i32 = -1;

impl Asm {
    pub(super) fn throw(&mut self, value: Ins) {
        ops!(self; 0, value, Store(Width::I64, EXCEPTION), runtime("trace_reset"));
    }

    pub(super) fn trace(&mut self, number: Ins) {
        ops!(self; number, NO_SITE, I32Ne);
        self.when(None, Even);
        ops!(self; number, site::SIZE, I32Mul, Address::SITES, I32Add, runtime("trace_push"), End);
    }
}

//! What happens on the way of a throw.

use medlar_abi::memory::{EXCEPTION, site};
use medlar_abi::value::{HOLE, box_reference};

use crate::asm::vocabulary::*;
use crate::data::Address;

// Code names a site by a number, which is shorter than its address. Real sites count from zero.
pub const NO_SITE: i32 = -1;
/// The stack check failed, and nothing has been thrown yet.
pub const OVERFLOW_SITE: i32 = -2;

impl Asm {
    pub(super) fn throw(&mut self, value: Ins) {
        ops!(self; 0, value, Store(Width::I64, EXCEPTION), runtime("trace_reset"));
    }

    pub(super) fn trace(&mut self, number: Ins) {
        ops!(self; number, OVERFLOW_SITE, I32Eq);
        self.when(None, Even);
        self.throw(box_reference(HOLE).into());
        ops!(self; End, number, NO_SITE, I32GtS);
        self.when(None, Even);
        ops!(self; number, site::SIZE, I32Mul, Address::SITES, I32Add, runtime("trace_push"), End);
    }
}

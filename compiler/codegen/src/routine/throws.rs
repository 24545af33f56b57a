//! What happens on the way of a throw.

use medlar_abi::memory::{EXCEPTION, site};

use crate::asm::vocabulary::*;
use crate::data::Address;

impl Asm {
    pub(super) fn throw(&mut self, value: Ins) {
        ops!(self; 0, value, Store(Width::I64, EXCEPTION), runtime("trace_reset"));
    }

    pub(super) fn trace(&mut self, number: Ins) {
        ops!(self; number, site::NO_SITE, I32Ne);
        self.when(None, Even);
        ops!(self; number, site::SIZE, I32Mul, Address::SITES, I32Add, runtime("trace_push"), End);
    }
}

//! Cheney's copying collection, from the nursery to the top of old space.

use medlar_abi::cell::SHAPE;

use super::roots;
use super::trace::{Phase, size_of_cell, trace_cell};
use crate::cell::Ref;
use crate::heap::{old, remembered};
use crate::shape::Shape;
use crate::{cache, memory};

/// In place of a shape: the rest of the word is the address of the cell's copy.
const FORWARDED: u32 = 1;

/// Leaves nothing live in the nursery. Returns the size of the roots in bytes.
pub fn collect(stack_pointer: u32) -> u32 {
    let root_bytes = roots::trace_variables(stack_pointer, Phase::Evacuate);
    remembered::drain(|slot| Phase::Evacuate.visit(slot));
    scan_new_cells();
    cache::nursery_moved();
    root_bytes
}

/// The cells that were born old lie just before the copies, so one scan serves both.
#[inline(never)]
fn scan_new_cells() {
    let mut cell = old::unscanned();
    while cell < old::top() {
        cell += trace_cell(Ref(cell), Phase::Evacuate, visit);
    }
    old::set_scanned();
}

#[inline(always)]
pub fn visit(slot: u32) {
    let cell: Ref = memory::read(slot, 0);
    if cell.is_young() {
        memory::write(slot, 0, evacuate(cell.unskewed()) + cell.skew());
    }
}

#[inline(always)]
fn evacuate(cell: Ref) -> u32 {
    let header: u32 = cell.get(SHAPE);
    if header & FORWARDED != 0 {
        return header - FORWARDED;
    }
    let size = size_of_cell(cell, Shape(Ref(header)));
    let copy = old::bump(size);
    memory::copy_words(cell.0, copy, size);
    cell.set(SHAPE, copy + FORWARDED);
    copy
}

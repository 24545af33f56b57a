//! How large each kind of cell is, and where it keeps its pointers.
//!
//! A *slot* is the address of a reference. That of a boxed reference is the address of its low half.

use medlar_abi::cell::{indirect_string, record, store, string};
use medlar_abi::shape::Builtin;

use super::{full, minor};
use crate::cell::Ref;
use crate::heap::align;
use crate::memory;
use crate::shape::{self, PropertyList, Shape};
use crate::store::Store;
use crate::string::Str;
use crate::value::Value;

const LATIN1: Shape = Shape::builtin(Builtin::Latin1);
const UTF16: Shape = Shape::builtin(Builtin::Utf16);
const INDIRECT_STRING: Shape = Shape::builtin(Builtin::IndirectString);
const SHAPE: Shape = Shape::builtin(Builtin::Shape);
const BOXED_STORE: Shape = Shape::builtin(Builtin::BoxedStore);
const REF_STORE: Shape = Shape::builtin(Builtin::RefStore);

/// What to do at each slot. Cold code takes this at run time, so that a module has one copy of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Evacuate,
    Mark,
    Relocate,
}

impl Phase {
    #[inline(never)]
    pub fn visit(self, slot: u32) {
        match self {
            Self::Evacuate => minor::visit(slot),
            Self::Mark => full::mark(slot),
            Self::Relocate => full::relocate(slot),
        }
    }

    pub fn visit_boxed(self, slot: u32) {
        if holds_reference(slot) {
            self.visit(slot);
        }
    }
}

#[inline(always)]
fn holds_reference(boxed_slot: u32) -> bool {
    memory::read::<Value>(boxed_slot, 0).as_reference().is_some()
}

#[inline(always)]
pub fn size_of_cell(cell: Ref, shape: Shape) -> u32 {
    match shape.record_size() {
        0 => size_of_other(cell, shape),
        size => size,
    }
}

#[inline(always)]
fn size_of_other(cell: Ref, shape: Shape) -> u32 {
    match shape {
        LATIN1 => align(string::DATA + cell.get::<u32>(string::LENGTH)),
        UTF16 => align(string::DATA + cell.get::<u32>(string::LENGTH) * 2),
        INDIRECT_STRING => indirect_string::SIZE,
        SHAPE => shape::DERIVED_SIZE,
        _ => align(store::DATA + Store(cell).byte_length()),
    }
}

/// Visits the slots of a cell, other than its shape, and returns its size. `visit` is `phase.visit`, made inline.
#[inline(always)]
pub fn trace_cell(cell: Ref, phase: Phase, visit: impl Fn(u32)) -> u32 {
    const { assert!(record::FIELDS == store::DATA) };
    let shape = cell.shape();
    let mut size = shape.record_size();
    let (boxed_end, refs_end) = if size != 0 {
        if cell.get::<u32>(record::EXTRA) != 0 {
            phase.visit(cell.0 + record::EXTRA);
        }
        (shape.boxed_end(), shape.refs_end())
    } else {
        size = size_of_other(cell, shape);
        match shape {
            BOXED_STORE => (size, size),
            REF_STORE => (store::DATA, store::DATA + Store(cell).byte_length()),
            LATIN1 | UTF16 if phase == Phase::Evacuate => return size,
            _ => {
                trace_irregular(cell, phase);
                return size;
            }
        }
    };
    let mut slot = cell.0 + record::FIELDS;
    while slot < cell.0 + boxed_end {
        if holds_reference(slot) {
            visit(slot);
        }
        slot += 8;
    }
    while slot < cell.0 + refs_end {
        visit(slot);
        slot += 4;
    }
    size
}

#[inline(never)]
fn trace_irregular(cell: Ref, phase: Phase) {
    match cell.shape() {
        LATIN1 | UTF16 => Str(cell).forget_name(),
        INDIRECT_STRING => {
            Str(cell).forget_name();
            phase.visit(cell.0 + indirect_string::LEFT);
            phase.visit(cell.0 + indirect_string::RIGHT);
        }
        SHAPE => trace_shape(Shape(cell), phase),
        shape if shape == PropertyList::shape() => PropertyList(cell).for_each_slot(|slot| phase.visit(slot)),
        _ => {}
    }
}

#[inline(never)]
pub fn trace_shape(shape: Shape, phase: Phase) {
    shape.for_each_slot(|slot| phase.visit(slot));
    if phase == Phase::Relocate {
        shape.sweep_transitions(full::survivor);
    }
}

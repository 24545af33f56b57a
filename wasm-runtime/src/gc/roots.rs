//! The pointers into the heap from outside it.

use medlar_abi::memory::{EXCEPTION, NEW_TARGET, frame_map, header};
use medlar_abi::shape;

use super::full;
use super::trace::{Phase, trace_shape};
use crate::cell::Ref;
use crate::heap::static_header;
use crate::memory;
use crate::shape::Shape;

/// Visits the roots that are written without a barrier. Returns their size in bytes.
#[inline(never)]
pub fn trace_variables(stack_pointer: u32, phase: Phase) -> u32 {
    phase.visit_boxed(EXCEPTION);
    phase.visit(NEW_TARGET);
    let globals = static_header(header::BOXED_GLOBALS_START);
    let mut slot = globals;
    while slot < static_header(header::REF_GLOBALS_START) {
        phase.visit_boxed(slot);
        slot += 8;
    }
    while slot < static_header(header::REF_GLOBALS_END) {
        phase.visit(slot);
        slot += 4;
    }
    (slot - globals) + trace_stack(stack_pointer, phase)
}

/// The word below the first frame is zero.
fn trace_stack(stack_pointer: u32, phase: Phase) -> u32 {
    let mut frame = stack_pointer;
    while let Some(map) = memory::read::<Ref>(frame - 4, 0).present() {
        frame -= map.get::<u32>(frame_map::FRAME_SIZE);
        for &entry in memory::slice::<u32>(map.0 + frame_map::SLOTS, map.get(frame_map::COUNT)) {
            let slot = frame + (entry & !frame_map::BOXED);
            if entry & frame_map::BOXED != 0 { phase.visit_boxed(slot) } else { phase.visit(slot) }
        }
    }
    stack_pointer - frame
}

/// Visits static records and shapes. A minor collection learns of their young pointers from the barrier instead.
#[inline(never)]
pub fn trace_statics(phase: Phase) {
    let mut record = static_header(header::RECORDS_START);
    while record < static_header(header::RECORDS_END) {
        record += full::trace(Ref(record), phase);
    }
    let mut address = static_header(header::SHAPES_START);
    while address < static_header(header::SHAPES_END) {
        trace_shape(Shape(Ref(address)), phase);
        address += shape::SIZE;
    }
}

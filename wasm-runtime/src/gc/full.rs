//! Sliding compaction of old space: mark, plan, update every pointer, and then move. The nursery is empty, and
//! serves as the mark stack.

use medlar_abi::cell::SHAPE;
use medlar_abi::memory::{NURSERY_SIZE, NURSERY_START};

use super::trace::{Phase, size_of_cell, trace_cell};
use super::{marks, roots};
use crate::cache;
use crate::cell::Ref;
use crate::heap::{LARGE, old};
use crate::memory::{self, Global};
use crate::string::intern;

/// The cells below this need no work: at first because they are static, and later because they do not move.
static FLOOR: Global<u32> = Global::new(0);
/// In bytes.
static STACK_DEPTH: Global<u32> = Global::new(0);
/// The lowest and highest of the marked cells that did not fit on the stack.
static OVERFLOW: Global<Option<(u32, u32)>> = Global::new(None);

#[derive(Clone, Copy)]
pub enum WeakStep {
    BeforeMarking,
    AfterMarking,
    AfterPlanning,
}

/// Set by the first weak table, so that a program without any links no code for them.
pub static WEAK_TABLES: Global<Option<fn(WeakStep)>> = Global::new(None);

fn notify_weak_tables(step: WeakStep) {
    // Left to see that it has only one possible value, the optimiser would call that directly.
    if let Some(take_part) = core::hint::black_box(&WEAK_TABLES).get() {
        take_part(step);
    }
}

pub fn collect(stack_pointer: u32) {
    FLOOR.set(old::start());
    marks::clear();
    notify_weak_tables(WeakStep::BeforeMarking);
    trace_roots(stack_pointer, Phase::Mark);
    mark_reachable();
    notify_weak_tables(WeakStep::AfterMarking);

    let end = marks::plan();
    FLOOR.set(marks::end_of_run(old::start()));
    intern::sweep(survivor);
    notify_weak_tables(WeakStep::AfterPlanning);
    trace_roots(stack_pointer, Phase::Relocate);
    trace_marked(old::start(), old::top(), Phase::Relocate);
    cache::invalidate();

    slide();
    old::release_from(end);
}

fn trace_roots(stack_pointer: u32, phase: Phase) {
    roots::trace_variables(stack_pointer, phase);
    roots::trace_statics(phase);
    phase.visit(intern::TABLE.address());
}

/// Visits all of a cell's slots, and returns its size. The shape comes last, since it has not moved yet.
#[inline(never)]
pub fn trace(cell: Ref, phase: Phase) -> u32 {
    let visit = |slot| {
        if needs_work(memory::read(slot, 0)) {
            phase.visit(slot);
        }
    };
    let size = trace_cell(cell, phase, visit);
    visit(cell.0 + SHAPE);
    size
}

/// Traces the marked cells that start in this inclusive range.
#[inline(never)]
fn trace_marked(mut address: u32, last: u32, phase: Phase) {
    while let Some(cell) = marks::next_live(address).filter(|&cell| cell <= last) {
        address = cell + trace(Ref(cell), phase);
        drain_stack();
    }
}

#[inline(always)]
fn needs_work(cell: Ref) -> bool {
    cell.0 >= FLOOR.get() && cell.0 < old::top()
}

#[inline(always)]
pub fn is_unmarked(cell: Ref) -> bool {
    needs_work(cell) && !marks::is_marked(cell)
}

#[inline(always)]
pub fn mark(slot: u32) {
    let cell = memory::read::<Ref>(slot, 0).unskewed();
    if !is_unmarked(cell) {
        return;
    }
    marks::mark(cell, size_of_cell(cell, cell.shape()));
    let depth = STACK_DEPTH.get();
    if depth < NURSERY_SIZE {
        memory::write(depth + NURSERY_START, 0, cell);
        STACK_DEPTH.set(depth + 4);
    } else {
        let (first, last) = OVERFLOW.get().unwrap_or((cell.0, cell.0));
        OVERFLOW.set(Some((first.min(cell.0), last.max(cell.0))));
    }
}

#[inline(always)]
fn drain_stack() {
    while let Some(depth) = STACK_DEPTH.get().checked_sub(4) {
        STACK_DEPTH.set(depth);
        trace(memory::read(depth + NURSERY_START, 0), Phase::Mark);
    }
}

#[inline(never)]
pub fn mark_reachable() {
    drain_stack();
    while let Some((first, last)) = OVERFLOW.get() {
        OVERFLOW.set(None);
        trace_marked(first, last, Phase::Mark);
    }
}

#[inline(always)]
pub fn relocate(slot: u32) {
    let cell: Ref = memory::read(slot, 0);
    if needs_work(cell) {
        memory::write(slot, 0, marks::destination(cell.0) + cell.skew());
    }
}

/// Where a cell will be after the move, unless it is dead.
#[inline(never)]
pub fn survivor(cell: Ref) -> Option<Ref> {
    if needs_work(cell) { marks::is_marked(cell).then(|| Ref(marks::destination(cell.0))) } else { Some(cell) }
}

fn slide() {
    let mut end = FLOOR.get();
    while let Some(start) = marks::next_live(end) {
        end = marks::end_of_run(start);
        let (to, size) = (marks::destination(start), end - start);
        if to != start {
            if size < LARGE { memory::copy_words(start, to, size) } else { memory::copy_sparingly(start, to, size) }
        }
    }
}

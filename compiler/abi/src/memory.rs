//! The map of linear memory, in order of address: oddballs, shared state, builtin shapes, the runtime's stack and
//! data, the shadow stack, the nursery, the program's static data, and then old space.

pub const PAGE_SIZE: u32 = 1 << 16;
/// Memory goes on for this long after the last cell, since vector loops read past their end.
pub const SLACK: u32 = 64;

/// `u32`: where the next young cell goes. Generated code allocates by raising it, up to `ALLOCATION_LIMIT`.
pub const ALLOCATION_TOP: u32 = 48;
/// `u32`.
pub const ALLOCATION_LIMIT: u32 = 52;
/// `u32`: not zero when the next safepoint should call the collector.
pub const COLLECTION_WANTED: u32 = 56;
/// Reference: `new.target` of the call with stacked arguments that is being entered.
pub const NEW_TARGET: u32 = 60;
/// Boxed, and a root: the value being thrown. The hole stands for a stack overflow.
pub const EXCEPTION: u32 = 64;

/// What the module of a library keeps between its host's calls.
pub mod library {
    /// `u32`: how far its top-level code has got.
    pub const STATE: u32 = 120;
    /// `u32`: the stack pointer with which an export is entered.
    pub const HOST_FRAME: u32 = 124;

    pub const FRESH: u32 = 0;
    pub const STARTED: u32 = 1;
    pub const READY: u32 = 2;
}

pub const BUILTIN_SHAPES: u32 = 128;

/// The runtime's own stack and data lie between these.
pub const RUNTIME_START: u32 = 1024;
pub const RUNTIME_END: u32 = 1 << 20;

/// The shadow stack grows upwards. A host with a small native stack starts it nearer to the limit.
pub const STACK_START: u32 = RUNTIME_END;
pub const STACK_LIMIT: u32 = STACK_START + (1 << 20);
/// Room past the limit for calls that cannot recurse, and for their stacked arguments.
pub const STACK_END: u32 = STACK_LIMIT + (1 << 18);
/// A call takes one byte of shadow stack for each this many bytes of its estimated native frame.
pub const NATIVE_BYTES_PER_STACK_BYTE: u32 = 4;

pub const NURSERY_START: u32 = STACK_END;
pub const NURSERY_SIZE: u32 = 8 << 20;

pub const STATIC_START: u32 = NURSERY_START + NURSERY_SIZE;

/// What the compiler tells the runtime about the program's static data. It lies at `STATIC_START`.
pub mod header {
    /// `u32` each: static records lie back to back between these addresses. They are roots.
    pub const RECORDS_START: u32 = 0;
    pub const RECORDS_END: u32 = 4;
    /// `u32` each: static shapes, other than the builtin ones.
    pub const SHAPES_START: u32 = 8;
    pub const SHAPES_END: u32 = 12;
    /// `u32` each: static strings, back to back, all distinct.
    pub const STRINGS_START: u32 = 16;
    pub const STRINGS_END: u32 = 20;
    /// `u32` each: inline caches.
    pub const CACHES_START: u32 = 24;
    pub const CACHES_END: u32 = 28;
    /// `u32` each: module variables, first the boxed ones and then the references. They are roots.
    pub const BOXED_GLOBALS_START: u32 = 32;
    pub const REF_GLOBALS_START: u32 = 36;
    pub const REF_GLOBALS_END: u32 = 40;
    /// `u32`: where static data ends and old space may begin.
    pub const END: u32 = 44;
    /// `u32`: 1 under `--gc-stress`.
    pub const GC_STRESS: u32 = 48;
    pub const SIZE: u32 = 56;
}

/// Before a call that may collect, a function stores the address of a static frame map in the last four bytes of
/// its frame, and passes the frame's end as the callee's stack pointer. So the collector walks down from there.
pub mod frame_map {
    /// `u32`: size of the frame in bytes.
    pub const FRAME_SIZE: u32 = 0;
    /// `u32`: number of live slots.
    pub const COUNT: u32 = 4;
    /// `u32` each: a slot's offset from the frame's start, plus `BOXED` unless it holds a reference.
    pub const SLOTS: u32 = 8;
    pub const BOXED: u32 = 1;
}

/// In a program that reads the stack of an error, a function that can come to make one keeps two more words in its
/// frame. These are their distances from the frame's end.
pub mod frame_mark {
    /// `i32`: the number of the site that is calling, or `NO_SITE`.
    pub const SITE: u32 = 12;
    /// `u32`: size of the frame in bytes. It is zero below the first frame.
    pub const FRAME_SIZE: u32 = 8;
}

/// Where in the user's source a throw passed: a static record for each call that can throw.
pub mod site {
    /// References to static strings.
    pub const FUNCTION_NAME: u32 = 0;
    pub const FILE: u32 = 4;
    /// `u32` each, from 1.
    pub const LINE: u32 = 8;
    pub const COLUMN: u32 = 12;
    /// Address of the site into which this one was inlined, or zero.
    pub const CALLER: u32 = 16;
    pub const SIZE: u32 = 20;

    /// Code names a site by a number, which is shorter than its address. Real sites count from zero.
    pub const NO_SITE: i32 = -1;
}

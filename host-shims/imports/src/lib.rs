//! The interface between a module and its host: what the module imports, what it exports, and how it is sealed.

#![no_std]

pub mod guest;
mod seal;

pub use seal::{CHECKSUM_HEADER, Rejection, VERSION_HEADER, check, stamp};

/// Raise this with any change to the table or the exports, so that hosts refuse modules built before it.
pub const VERSION: u32 = 2;

/// The module name of every import.
pub const MODULE: &str = "medlar";

/// The name of an empty custom section, which says that the program's own code recurses. A host that can get a deeper
/// stack at some cost need not pay it for other modules.
pub const RECURSIVE: &str = "recursive";

pub mod exports {
    pub const MEMORY: &str = "memory";
    /// `(native_stack_bytes: i32) -> i32`: runs the program, and returns its exit code unless it has called
    /// `wake_after`.
    pub const START: &str = "start";
    /// `() -> u64`.
    pub const BYTES_ALLOCATED: &str = "stat_bytes_allocated";
    /// `() -> u32`.
    pub const COLLECTIONS: &str = "stat_collections";
}

/// Hands the table of host imports to a macro that makes bindings from it.
///
/// `reads` and `writes` name a range of the module's memory. It is passed after the other parameters, as an address
/// and a length in bytes. All text is UTF-8.
#[macro_export]
macro_rules! host_imports {
    ($bindings:ident) => {
        $bindings! {
            /// Writes to standard output. The host does the buffering.
            fn print() reads text;
            /// Writes to standard error.
            fn print_err() reads text;
            /// The length of `process.argv`, which starts with the host's name and the program's.
            fn argument_count() -> u32;
            /// Copies as much of an argument as fits, and returns its whole length.
            fn argument(index: u32) writes buffer -> u32;
            /// Ends the program. It does not return.
            fn exit(code: i32);
            /// Ends the program with a failure that it cannot catch, such as "out of memory". It does not return.
            fn fatal() reads message;
            /// Differs from run to run. It is not fit for keys.
            fn random_seed() -> u64;
            /// Milliseconds since 1970.
            fn wall_clock() -> f64;
            /// Milliseconds since the program started.
            fn monotonic_clock() -> f64;
            /// How many milliseconds local time is ahead of UTC. The time is as `wall_clock` has it, but may be NaN.
            fn zone_offset(time: f64) -> i32;
            /// 1 if the local time zone is UTC itself, and otherwise 0.
            fn zone_is_utc() -> u32;
            /// Asks that `start`, once it has returned, be called again after this many milliseconds.
            fn wake_after(delay: f64);
        }
    };
}

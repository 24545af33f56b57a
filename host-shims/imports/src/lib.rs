//! The interface between a module and its host: what the module imports, what it exports, and how it is sealed.

#![no_std]

pub mod guest;
pub mod library;
mod seal;

pub use seal::{CHECKSUM_HEADER, Rejection, VERSION_HEADER, check, stamp, unsealed};

/// Raise this when an import or an export changes or goes, so that hosts refuse modules built before. A new one needs
/// no new version: a host that lacks an import says so.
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

pub mod input {
    /// The source that is standard input.
    pub const STANDARD: u32 = 0;
    /// A result of `read_input`.
    pub const NOT_READY: i32 = -1;
    /// A result of `read_input`.
    pub const FAILED: i32 = -2;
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
            /// The length of `process.argv`. The first two entries stand for the host and the program.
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
            /// Copies some of the next bytes, and returns how many: 0 at the end, or `input::FAILED`. If there are
            /// none yet it blocks when `waits` is 1, and otherwise returns `input::NOT_READY`.
            fn read_input(source: u32, waits: u32) writes buffer -> i32;
            /// Asks that `start`, once it has returned, be called again when there is something to read. With
            /// `wake_after` too, the first to come counts.
            fn wake_on_input(source: u32);
        }
    };
}

macro_rules! names {
    ($(
        $(#[$doc:meta])*
        fn $name:ident $params:tt $(reads $input:ident)? $(writes $output:ident)? $(-> $result:ty)?;
    )*) => {
        /// Those of all imports.
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

host_imports!(names);

/// What a host does for the import `argument`.
pub fn copy_argument(argument: &[u8], buffer: &mut [u8]) -> u32 {
    let length = argument.len().min(buffer.len());
    buffer[..length].copy_from_slice(&argument[..length]);
    argument.len() as u32
}

//! What the module of a library adds to the interface. `docs/libraries.md` describes the protocol.

/// The module name of the imports that the source declares.
pub const HOST_MODULE: &str = "host";
/// The module name of `settled(promise: u32, is_fulfilled: u32)` and `wake_soon()`.
pub const EVENTS_MODULE: &str = "medlar:library";

/// The exports that serve the host. Their parameters and results are `f64` unless said otherwise. A library that reads
/// no messages lacks those about them.
pub mod services {
    /// `(native_stack_bytes: i32)`: runs the top-level code. The first call of any other export does so if need be.
    pub const START: &str = "medlar:start";
    /// `() -> i32`: the address of the outcome, which never changes.
    pub const OUTCOME: &str = "medlar:outcome";
    /// `(words) -> address`: begins a message to the module.
    pub const MESSAGE: &str = "medlar:message";
    /// `(bytes) -> address`: adds the elements of a typed array to that message.
    pub const ATTACH: &str = "medlar:attach";
    /// `()`: makes the host function that is running throw the error in the message.
    pub const THROW: &str = "medlar:throw";
    /// `(promise, is_fulfilled)`: settles a promise of the host's with the message.
    pub const SETTLE: &str = "medlar:settle";
    /// `()`: a turn of the event loop.
    pub const TURN: &str = "medlar:turn";
    /// Before the name of a constant, `() -> f64`: 1 for a function, and otherwise the value is the outcome.
    pub const CONSTANT: &str = "medlar:constant:";
    /// Before the name of a function, if the module has another use for that.
    pub const RENAMED: &str = "medlar:function:";
}

/// Offsets in the outcome: what the module last handed to its host.
pub mod outcome {
    /// An entry.
    pub const VALUE: u32 = 0;
    /// An entry: after a throw, the lines of its stack trace.
    pub const TRACE: u32 = 16;
    /// `u32`: why the module trapped. The host sets it back to zero.
    pub const STATUS: u32 = 32;
    pub const SIZE: u32 = 40;

    /// The value was thrown, and the library can go on.
    pub const THREW: u32 = 1;
    /// The value is a message such as "out of memory", and the library must not be used again.
    pub const FAILED: u32 = 2;
}

/// Offsets in the description of one value.
pub mod entry {
    /// `u32`.
    pub const TAG: u32 = 0;
    /// `u32`: how many characters, elements or properties it has.
    pub const COUNT: u32 = 4;
    /// An `f64`, or else a `u32` that is the address of those parts.
    pub const PAYLOAD: u32 = 8;
    pub const SIZE: u32 = 16;
}

macro_rules! tags {
    ($($(#[$doc:meta])* $name:ident = $number:literal,)*) => {
        /// The kinds of value, in an entry, and in a message where the type is not known.
        pub mod tag {
            $($(#[$doc])* pub const $name: u32 = $number;)*
            pub const ALL: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
        }
    };
}

tags! {
    UNDEFINED = 0,
    NULL = 1,
    FALSE = 2,
    TRUE = 3,
    NUMBER = 4,
    LATIN1 = 5,
    UTF16 = 6,
    /// Latin-1 that stays at its address for good, so that the host may remember it.
    CONSTANT = 7,
    /// The magnitude is in `u32`s, from its low end.
    BIGINT = 8,
    NEGATIVE_BIGINT = 9,
    /// Of entries.
    ARRAY = 10,
    /// An array of `f64`s.
    NUMBERS = 11,
    /// Of entries: keys and values by turns.
    OBJECT = 12,
    /// Like an object, with `name` and `message` among its keys.
    ERROR = 13,
    /// The count is its number.
    PROMISE = 14,
    /// To this is added an index into `TYPED_ARRAYS`.
    TYPED_ARRAY = 16,
}

/// In the order of their `Storage`s. The last three cross into a module only where an annotation names them.
pub const TYPED_ARRAYS: [&str; 12] = [
    "Int32Array",
    "Int8Array",
    "Uint8Array",
    "Uint8ClampedArray",
    "Int16Array",
    "Uint16Array",
    "Uint32Array",
    "Float32Array",
    "Float64Array",
    "Float16Array",
    "BigInt64Array",
    "BigUint64Array",
];

/// How deeply a value may nest.
pub const MAX_DEPTH: u32 = 2000;

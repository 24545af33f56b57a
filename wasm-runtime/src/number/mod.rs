//! Numbers to text and back, and the arithmetic that Wasm lacks.

mod arithmetic;
mod big;
mod decimal;
mod parse;
mod print;
mod radix;
mod text;

pub use arithmetic::{remainder, to_int32};
pub use decimal::{ZEROS, eight_digits};
pub use parse::{POWERS_OF_TEN, parse_canonical, parse_decimal};
pub use print::{format, integer_to_string, to_string};

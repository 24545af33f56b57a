//! How values and objects lie in linear memory. The compiler and the runtime both read these facts from here.
//!
//! Addresses are unsigned 32-bit integers. Every cell is 8-aligned and starts with the address of its shape.

#![no_std]

pub mod cell;
mod kinds;
pub mod memory;
pub mod shape;
mod storage;
pub mod value;

pub use kinds::Kinds;
pub use shape::{PropertyFlags, ShapeFlags};
pub use storage::Storage;

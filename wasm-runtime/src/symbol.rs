//! Symbols and private names.

use medlar_abi::cell::symbol::{DESCRIPTION, IS_PRIVATE};
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::object::Object;
use crate::shape::Shape;

#[unsafe(no_mangle)]
pub extern "C" fn symbol_new(description: Ref, is_private: bool) -> Ref {
    let symbol = Object::new(Shape::builtin(Builtin::Symbol)).0;
    symbol.set(DESCRIPTION, description);
    symbol.set(IS_PRIVATE, u32::from(is_private));
    symbol
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_description(symbol: Ref) -> Ref {
    symbol.get(DESCRIPTION)
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_is_private(symbol: Ref) -> bool {
    symbol.get::<u32>(IS_PRIVATE) != 0
}

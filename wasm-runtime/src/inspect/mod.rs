//! What the prelude needs to read objects that the analysis has only observed.

mod width;
mod width_table;

use medlar_abi::PropertyFlags;
use medlar_abi::cell::store::DATA;
use medlar_abi::cell::{array, typed_array};
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::key::Key;
use crate::object::Object;
use crate::store::Store;
use crate::string::{Str, string_index_of};

const KEY_SIZE: u32 = size_of::<Ref>() as u32;

#[unsafe(no_mangle)]
extern "C" fn key_list(object: Object, named: bool, flags: u32) -> Store {
    let wanted = PropertyFlags::from_bits_truncate(flags as u8);
    let mut keys = if named { object.named_keys() } else { object.keys() };
    let mut count = 0;
    for index in 0..keys.len() {
        let key = Key::of(keys[index]);
        if object.own(key).is_some_and(|own| own.flags.contains(wanted)) {
            keys[count] = key.to_name().into();
            count += 1;
        }
    }
    let list = Store::zeroed(Builtin::RefStore, count as u32 * KEY_SIZE);
    (0..).zip(&keys[..count]).for_each(|(index, key)| list.0.set(DATA + index * KEY_SIZE, key.to_reference()));
    list
}

#[unsafe(no_mangle)]
extern "C" fn key_list_length(list: Store) -> u32 {
    list.byte_length() / KEY_SIZE
}

#[unsafe(no_mangle)]
extern "C" fn key_list_at(list: Store, index: u32) -> Ref {
    list.0.get(DATA + index * KEY_SIZE)
}

#[unsafe(no_mangle)]
extern "C" fn element_count(list: Object) -> f64 {
    let field = if list.as_array().is_some() { array::LENGTH } else { typed_array::LENGTH };
    list.0.get::<u32>(field).into()
}

#[unsafe(no_mangle)]
extern "C" fn next_element(array: Object, from: f64, end: f64) -> f64 {
    array.next_index(from as u32).map_or(end, f64::from)
}

#[unsafe(no_mangle)]
extern "C" fn own_store(object: Object, key: Ref) -> Ref {
    object.own(Key::name(key)).map_or(Ref::NONE, |own| own.value.to_reference())
}

#[unsafe(no_mangle)]
extern "C" fn string_contains(text: Str, part: Str) -> bool {
    string_index_of(text, part, 0) >= 0
}

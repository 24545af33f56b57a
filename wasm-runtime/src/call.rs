//! Arguments on the shadow stack, to and from arrays.

use crate::array::Array;
use crate::key::Key;
use crate::memory;
use crate::object::Object;
use crate::shape::Shape;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn array_from_stack(shape: Shape, arguments: u32, count: u32) -> Array {
    Array::from_values(shape, memory::slice(arguments, count))
}

/// Writes the elements of an array without holes as boxed arguments. Returns their number, or -1 if that is more
/// than `room`.
#[unsafe(no_mangle)]
pub extern "C" fn spread_arguments(array: Array, destination: u32, room: u32) -> i32 {
    let count = array.length();
    if count > room {
        return -1;
    }
    let mut is_complete = count == array.dense_count();
    for (index, value) in (0..).zip(array.values()) {
        memory::write_volatile(destination + index * 8, 0, value);
        is_complete &= value != Value::HOLE;
    }
    if !is_complete {
        fill_gaps(array, memory::slice_mut(destination, count));
    }
    count as i32
}

#[cold]
#[inline(never)]
fn fill_gaps(array: Array, arguments: &mut [Value]) {
    for (index, argument) in (0..).zip(arguments) {
        *argument = Object(array.0).own(Key::index(index)).map_or(Value::UNDEFINED, |own| own.value);
    }
}

//! Describes a value to the host as a tree of entries. They point at the characters and elements where those are, so
//! they hold until the module next runs.

use medlar_abi::cell::typed_array::{BYTE_OFFSET, LENGTH, STORE};
use medlar_abi::memory::header::{STRINGS_END, STRINGS_START};
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags, Storage};
use medlar_imports::library::{MAX_DEPTH, entry, tag};

use crate::array::Array;
use crate::bigint::Big;
use crate::buffer::Buffer;
use crate::cell::Ref;
use crate::heap::{self, static_header};
use crate::key::Key;
use crate::memory::{self, Plain};
use crate::object::{self, Object};
use crate::store::Store;
use crate::string::{Str, Units};
use crate::value::Value;

/// What the prelude knows, and the runtime does not.
pub struct Keys {
    pub plain_prototype: Ref,
    pub error_brand: Ref,
    pub string_tag: Ref,
    pub constructor: Ref,
    /// `name`, `message` and `cause`.
    pub of_errors: [Ref; 3],
}

/// The error says what could not be described.
type Described = Result<(), Str>;

/// An object whose entry has yet to be written.
#[derive(Clone, Copy)]
#[repr(C)]
struct Task {
    at: u32,
    object: Ref,
    depth: u32,
    /// An ancestor, taken anew at each power of two, which a cycle soon comes back to.
    mark: Ref,
}

impl Plain for Task {}

struct Describer<'a> {
    keys: &'a Keys,
    /// Only the primitives directly in the object count, and nothing fails.
    is_shallow: bool,
    tasks: Buffer<Task>,
    current: Task,
}

#[inline(always)]
pub fn write_entry(at: u32, tag: u32, count: u32, address: u32) {
    memory::write(at, entry::TAG, tag);
    memory::write(at, entry::COUNT, count);
    memory::write(at, entry::PAYLOAD, address);
}

#[inline(always)]
fn write_number(at: u32, number: f64) {
    memory::write(at, entry::TAG, tag::NUMBER);
    memory::write(at, entry::PAYLOAD, number);
}

/// Anything that has no tag of its own is described as `undefined`.
#[inline(never)]
pub fn describe_primitive(at: u32, value: Value) {
    let Some(cell) = value.as_reference() else { return write_number(at, value.to_number()) };
    let (tag, count, address) = if cell.is(Kinds::STRING) {
        let is_constant = (static_header(STRINGS_START)..static_header(STRINGS_END)).contains(&cell.0);
        match Str(cell).units() {
            Units::Latin1(units) if is_constant => (tag::CONSTANT, units.len(), units.as_ptr().addr()),
            Units::Latin1(units) => (tag::LATIN1, units.len(), units.as_ptr().addr()),
            Units::Utf16(units) => (tag::UTF16, units.len(), units.as_ptr().addr()),
        }
    } else if cell.is(Kinds::BIGINT) {
        let (digits, is_negative) = (Big(cell).digits(), Big(cell).is_negative());
        (if is_negative { tag::NEGATIVE_BIGINT } else { tag::BIGINT }, digits.len(), digits.as_ptr().addr())
    } else {
        let tag = match cell {
            Ref::NULL => tag::NULL,
            Ref::FALSE => tag::FALSE,
            Ref::TRUE => tag::TRUE,
            _ => tag::UNDEFINED,
        };
        (tag, 0, 0)
    };
    write_entry(at, tag, count as u32, address as u32);
}

pub fn describe_object(at: u32, object: Object, is_shallow: bool, keys: &Keys) -> Described {
    let current = Task { at, object: object.0, depth: 1, mark: Ref::NONE };
    let mut describer = Describer { keys, is_shallow, tasks: Buffer::new(), current };
    loop {
        describer.container()?;
        let Some(next) = describer.tasks.pop() else { return Ok(()) };
        describer.current = next;
    }
}

#[cold]
fn refuse(what: &[u8]) -> Described {
    Err(Str::from_latin1(what))
}

fn allocate(count: u32, size: u32) -> u32 {
    Store::uninitialized(heap::size_of_items(count, size)).data()
}

fn get(holder: Ref, name: Ref) -> Value {
    object::get(holder.into(), Key::name(name))
}

impl Describer<'_> {
    #[inline(always)]
    fn member(&mut self, at: u32, value: Value) -> Described {
        match value.as_number() {
            Some(number) => write_number(at, number),
            None => self.reference(at, value.to_reference())?,
        }
        Ok(())
    }

    #[inline(never)]
    fn reference(&mut self, at: u32, cell: Ref) -> Described {
        let Task { object, depth, mark, .. } = self.current;
        if self.is_shallow || !cell.is(Kinds::OBJECT | Kinds::SYMBOL | Kinds::CELL | Kinds::HOLE) {
            describe_primitive(at, cell.into());
        } else if !cell.is(Kinds::OBJECT) {
            return refuse(if cell.is(Kinds::SYMBOL) { b"symbol" } else { b"getter" });
        } else if cell == mark {
            return refuse(b"circular structure");
        } else if depth == MAX_DEPTH {
            return refuse(b"structure this deep");
        } else {
            let mark = if depth.is_power_of_two() { object } else { mark };
            self.tasks.push(Task { at, object: cell, depth: depth + 1, mark });
        }
        Ok(())
    }

    fn container(&mut self) -> Described {
        let Task { at, object: cell, .. } = self.current;
        let object = Object(cell);
        if object.is_proxy() {
            return refuse(b"proxy");
        }
        if let Some(array) = object.as_array() {
            return self.array(array);
        }
        if cell.is(Kinds::TYPED_ARRAY) {
            let tag = tag::TYPED_ARRAY + cell.shape().elements() as u32 - Storage::I32 as u32;
            write_entry(at, tag, cell.get(LENGTH), cell.get::<Store>(STORE).data() + cell.get::<u32>(BYTE_OFFSET));
            return Ok(());
        }
        let is_plain = cell.shape().prototype() == self.keys.plain_prototype;
        if !is_plain && get(cell, self.keys.error_brand) != Value::UNDEFINED {
            return self.properties(tag::ERROR, &self.keys.of_errors);
        }
        if !is_plain {
            self.require_data(cell)?;
        }
        self.properties(tag::OBJECT, &[])
    }

    /// An instance of the program's own class crosses as its fields. That of a built-in has state that would be lost.
    #[inline(never)]
    fn require_data(&self, cell: Ref) -> Described {
        if cell.is(Kinds::FUNCTION) {
            return refuse(b"function");
        }
        let maker = get(cell, self.keys.constructor).as_kind(Kinds::FUNCTION);
        let built_in = maker.filter(|maker| maker.shape().flags().contains(ShapeFlags::NATIVE));
        let name = built_in.and_then(|maker| get(maker, self.keys.of_errors[0]).as_kind(Kinds::STRING));
        match get(cell, self.keys.string_tag).as_kind(Kinds::STRING).or(name).map(Str) {
            Some(kind) if !kind.equals(Str::from_latin1(b"Object")) => Err(kind),
            _ => Ok(()),
        }
    }

    fn array(&mut self, array: Array) -> Described {
        let length = array.length();
        if (0..length).all(|index| array.dense(index).as_number().is_some()) {
            let numbers = allocate(length, size_of::<f64>() as u32);
            (0..length).zip(memory::slice_mut(numbers, length)).for_each(|(index, slot)| *slot = array.dense(index));
            write_entry(self.current.at, tag::NUMBERS, length, numbers);
            return Ok(());
        }
        let entries = allocate(length, entry::SIZE);
        write_entry(self.current.at, tag::ARRAY, length, entries);
        (0..length).try_for_each(|index| {
            let element = Some(array.dense(index)).filter(|&element| element != Value::HOLE);
            let element = element.unwrap_or_else(|| object::get(array.0.into(), Key::index(index)));
            self.member(entries + index * entry::SIZE, element)
        })
    }

    /// The own enumerable properties, after those with some other names that are not `undefined`.
    fn properties(&mut self, tag: u32, others: &[Ref]) -> Described {
        const PAIR: u32 = 2 * entry::SIZE;
        let object = Object(self.current.object);
        let named = object.named_properties();
        let listed = if named.is_some() { Buffer::new() } else { object.keys() };
        let most = others.len() + if named.is_some() { object.shape().properties().len() } else { listed.len() };
        let (at, entries) = (self.current.at, allocate(most as u32, PAIR));
        let mut count = 0;
        let mut add = |name: Ref, value| {
            let pair = entries + count * PAIR;
            count += 1;
            describe_primitive(pair, name.into());
            self.member(pair + entry::SIZE, value)
        };
        for &name in others {
            let value = get(object.0, name);
            if value != Value::UNDEFINED && value != Value::HOLE {
                add(name, value)?;
            }
        }
        let crosses = |name: Ref, flags: PropertyFlags| {
            flags.contains(PropertyFlags::ENUMERABLE) && name.is(Kinds::STRING) && !others.contains(&name)
        };
        for property in named.into_iter().flatten().filter(|it| crosses(it.key(), it.flags())) {
            add(property.key(), object.read(property))?;
        }
        for key in listed.iter().map(|&key| Key::of(key)) {
            let name = key.to_name();
            object.own(key).filter(|own| crosses(name, own.flags)).map_or(Ok(()), |own| add(name, own.value))?;
        }
        write_entry(at, tag, count, entries);
        Ok(())
    }
}

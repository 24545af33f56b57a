//! `JSON.stringify` for plain data. At anything else it gives up, and the prelude starts again: nothing that the
//! program could notice has happened by then.

use medlar_abi::{Kinds, PropertyFlags, ShapeFlags};

use super::output::{Output, Place};
use crate::array::Array;
use crate::cell::Ref;
use crate::key::Key;
use crate::memory::Global;
use crate::object::{self, Object};
use crate::shape::Shape;
use crate::string::Str;
use crate::value::Value;

/// This bounds the recursion, and is also how a cycle shows.
const MAX_DEPTH: u32 = 64;
const KNOWN_SHAPES: usize = 32;
const LEAST_CAPACITY: u32 = 128;

/// Programs tend to write texts of one size, and a good guess saves growing the output.
static LAST_LENGTH: Global<u32> = Global::new(0);

struct Writer {
    output: Output,
    /// `None` for text without white space.
    gap: Option<Str>,
    hook: Key,
    /// The private names of objects that are not written as their properties.
    brands: [Ref; 4],
    /// Shapes whose objects have neither.
    plain_shapes: [Shape; KNOWN_SHAPES],
}

/// `undefined`, symbols and functions have no text: an object leaves them out, and an array has `null`.
const WITHOUT_TEXT: Kinds = Kinds::UNDEFINED.union(Kinds::SYMBOL).union(Kinds::FUNCTION);

impl Writer {
    #[inline(always)]
    fn require_plain(&mut self, object: Object) -> Option<()> {
        let (shape, slot) = (object.shape(), (object.shape().0.0 / 8) as usize % KNOWN_SHAPES);
        if self.plain_shapes[slot] != shape {
            self.is_plain(object).then_some(())?;
            self.plain_shapes[slot] = shape;
        }
        Some(())
    }

    #[inline(never)]
    fn is_plain(&self, object: Object) -> bool {
        let shape = object.shape();
        // An own property can differ between objects of one shape, so it must be absent.
        !shape.flags().intersects(ShapeFlags::PROXY | ShapeFlags::NAMESPACE)
            && !shape
                .properties()
                .iter()
                .any(|property| self.brands.contains(&property.key()) || self.hook.is_stored_as(property.key()))
            && Object::prototype_in(shape)
                .is_none_or(|parent| object::get(parent.0.into(), self.hook) == Value::UNDEFINED)
    }

    /// After `reserve`. A value without text is written as `null`.
    #[inline(always)]
    fn value(&mut self, at: Place, value: Value, depth: u32) -> Option<Place> {
        let Some(cell) = value.as_reference() else { return Some(at.put_number(value.to_number())) };
        let kinds = cell.shape().kinds();
        if kinds.intersects(Kinds::STRING) {
            self.output.string(at, Str(cell))
        } else if kinds.intersects(Kinds::OBJECT) {
            self.container(at, Object(cell), depth)
        } else if cell == Ref::TRUE {
            Some(at.put(b"true"))
        } else if cell == Ref::FALSE {
            Some(at.put(b"false"))
        } else {
            (!kinds.intersects(Kinds::BIGINT | Kinds::HOLE)).then(|| at.put(b"null"))
        }
    }

    #[inline(never)]
    fn container(&mut self, mut at: Place, object: Object, depth: u32) -> Option<Place> {
        (depth < MAX_DEPTH).then_some(())?;
        self.require_plain(object)?;
        if let Some(array) = object.as_array() {
            at = at.put(b"[");
            for index in 0..array.length() {
                let value = Some(array.dense(index)).filter(|&value| value != Value::HOLE);
                let value = value.unwrap_or_else(|| missing_element(array, index));
                at = self.start_member(at, depth)?;
                at = self.value(at, value, depth + 1)?.put(b",");
            }
            return self.close(at, array.length() > 0, b']', depth);
        }
        if object.0.is(Kinds::FUNCTION) {
            return Some(at.put(b"null"));
        }
        let Some(properties) = object.named_properties() else { return self.indexed_object(at, object, depth) };
        let mut has_members = false;
        at = at.put(b"{");
        for property in properties {
            if property.flags().contains(PropertyFlags::ENUMERABLE) && property.key().is(Kinds::STRING) {
                let value = object.read(property);
                if self.has_text(value)? {
                    at = self.member(at, Str(property.key()), value, depth)?;
                    has_members = true;
                }
            }
        }
        self.close(at, has_members, b'}', depth)
    }

    /// An object with numbers among its keys, which come first.
    #[inline(never)]
    fn indexed_object(&mut self, mut at: Place, object: Object, depth: u32) -> Option<Place> {
        let mut has_members = false;
        at = at.put(b"{");
        for key in object.keys().iter().map(|&key| Key::of(key)).filter(|key| !key.is_symbol()) {
            let own = object.own(key)?;
            if own.flags.contains(PropertyFlags::ENUMERABLE) && self.has_text(own.value)? {
                at = self.member(at, Str(key.to_name()), own.value, depth)?;
                has_members = true;
            }
        }
        self.close(at, has_members, b'}', depth)
    }

    /// For the value of a property, which for an accessor is a cell.
    #[inline(always)]
    fn has_text(&mut self, value: Value) -> Option<bool> {
        let Some(cell) = value.as_kind(WITHOUT_TEXT | Kinds::CELL) else { return Some(true) };
        (!cell.is(Kinds::CELL) && (!cell.is(Kinds::FUNCTION) || self.is_plain(Object(cell)))).then_some(false)
    }

    #[inline(always)]
    fn member(&mut self, mut at: Place, name: Str, value: Value, depth: u32) -> Option<Place> {
        at = self.start_member(at, depth)?;
        at = self.output.string(at, name)?.put(b":");
        if self.gap.is_some() {
            at = at.put(b" ");
        }
        Some(self.value(at, value, depth + 1)?.put(b","))
    }

    #[inline(always)]
    fn start_member(&mut self, at: Place, depth: u32) -> Option<Place> {
        match self.gap {
            None => self.output.reserve(at),
            Some(gap) => self.new_line(at, gap, depth + 1),
        }
    }

    /// Every member is followed by a comma, and the last one's is taken back.
    #[inline(always)]
    fn close(&mut self, at: Place, has_members: bool, bracket: u8, depth: u32) -> Option<Place> {
        let at = match self.gap {
            _ if !has_members => at,
            None => self.output.reserve(at.back())?,
            Some(gap) => self.new_line(at.back(), gap, depth)?,
        };
        Some(at.put(&[bracket]))
    }

    #[inline(never)]
    fn new_line(&mut self, at: Place, gap: Str, depth: u32) -> Option<Place> {
        let (mut at, gap) = (self.output.unit(at, b'\n'.into())?, gap.units());
        for _ in 0..depth {
            at = gap.iter().try_fold(at, |at, unit| self.output.unit(at, unit))?;
        }
        self.output.reserve(at)
    }
}

/// The hole if a getter must run.
#[cold]
#[inline(never)]
fn missing_element(array: Array, index: u32) -> Value {
    object::get(array.0.into(), Key::index(index))
}

#[unsafe(no_mangle)]
extern "C" fn json_stringify(
    object: Object,
    gap: Str,
    hook: Str,
    number: Ref,
    string: Ref,
    boolean: Ref,
    raw: Ref,
) -> Ref {
    let (output, start) = Output::new(LAST_LENGTH.get() + LAST_LENGTH.get() / 8 + LEAST_CAPACITY);
    let mut writer = Writer {
        output,
        gap: Some(gap).filter(|gap| !gap.is_empty()),
        hook: Key::name(hook.intern().0),
        brands: [number, string, boolean, raw],
        plain_shapes: [Shape(Ref::NONE); KNOWN_SHAPES],
    };
    let text = match writer.container(start, object, 0) {
        Some(end) => writer.output.finish(end),
        None => {
            writer.output.discard();
            None
        }
    };
    LAST_LENGTH.set(text.map_or(0, Str::len));
    text.map_or(Ref::UNDEFINED, Ref::from)
}

#[unsafe(no_mangle)]
extern "C" fn json_quote(text: Str) -> Ref {
    let (mut output, start) = Output::new(text.len() + 2);
    output.string(start, text).and_then(|end| output.finish(end)).map_or(Ref::HOLE, Ref::from)
}

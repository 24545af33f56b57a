//! `JSON.stringify` for plain data. At anything else it gives up, and the prelude starts again: nothing that the
//! program could notice has happened by then.

use medlar_abi::cell::record;
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags};

use super::output::{self, Output, Place};
use crate::array::Array;
use crate::cell::Ref;
use crate::key::Key;
use crate::memory::Global;
use crate::object::{self, Object, Own};
use crate::shape::{Property, Shape, State};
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
    brands: [Ref; 5],
    /// Shapes whose objects have neither.
    known: [Known; KNOWN_SHAPES],
}

#[derive(Clone, Copy)]
struct Known {
    shape: Shape,
    /// Its properties, if every one is enumerable and has a short name.
    simple_properties: Option<&'static [Property]>,
}

/// `undefined`, symbols and functions have no text: an object leaves them out, and an array has `null`.
const WITHOUT_TEXT: Kinds = Kinds::UNDEFINED.union(Kinds::SYMBOL).union(Kinds::FUNCTION);

impl Writer {
    /// `None` unless the object is plain.
    #[inline(always)]
    fn examine(&mut self, object: Object) -> Option<Known> {
        let slot = (object.shape().0.0 / 8) as usize % KNOWN_SHAPES;
        if self.known[slot].shape != object.shape() {
            self.learn(object, slot)?;
        }
        Some(self.known[slot])
    }

    #[inline(never)]
    fn learn(&mut self, object: Object, slot: usize) -> Option<()> {
        self.is_plain(object).then_some(())?;
        let shape = object.shape();
        let is_simple = shape.kinds() == Kinds::ORDINARY
            && !shape.is(State::Dictionary)
            && shape.properties().iter().all(|property| {
                property.flags().contains(PropertyFlags::ENUMERABLE) && output::is_short(property.key())
            });
        self.known[slot] = Known { shape, simple_properties: is_simple.then(|| shape.properties()) };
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
        let known = self.examine(object)?;
        // Elements, which an object's shape says nothing of, would be among its extras.
        let Some(properties) = known.simple_properties.filter(|_| object.0.get::<Ref>(record::EXTRA) == Ref::NONE)
        else {
            return match object.as_array() {
                Some(array) => self.array(at, array, depth),
                None => self.any_object(at, object, depth),
            };
        };
        let mut has_members = false;
        at = at.put(b"{");
        for &property in properties {
            let value = object.read(property);
            if self.has_text(value)? {
                at = self.start_member(at, depth)?.put_short(Str(property.key()));
                at = self.finish_member(at, value, depth)?;
                has_members = true;
            }
        }
        self.close(at, has_members, b'}', depth)
    }

    #[inline(always)]
    fn array(&mut self, mut at: Place, array: Array, depth: u32) -> Option<Place> {
        at = at.put(b"[");
        for index in 0..array.length() {
            let value = Some(array.dense(index)).filter(|&value| value != Value::HOLE);
            let value = value.unwrap_or_else(|| missing_element(array, index));
            at = self.start_member(at, depth)?;
            at = self.value(at, value, depth + 1)?.put(b",");
        }
        self.close(at, array.length() > 0, b']', depth)
    }

    #[inline(never)]
    fn any_object(&mut self, at: Place, object: Object, depth: u32) -> Option<Place> {
        if object.0.is(Kinds::FUNCTION) {
            return Some(at.put(b"null"));
        }
        let mut progress = (at.put(b"{"), false);
        if let Some(properties) = object.named_properties() {
            for property in properties {
                progress = self.any_member(
                    progress,
                    property.key(),
                    Own { value: object.read(property), flags: property.flags() },
                    depth,
                )?;
            }
        } else {
            for key in object.keys().iter().map(|&key| Key::of(key)) {
                progress = self.any_member(progress, key.to_name(), object.own(key)?, depth)?;
            }
        }
        self.close(progress.0, progress.1, b'}', depth)
    }

    /// Writes a property, unless it is one that JSON leaves out. With the place goes whether any has been written.
    #[inline(never)]
    fn any_member(
        &mut self,
        (at, has_members): (Place, bool),
        name: Ref,
        own: Own,
        depth: u32,
    ) -> Option<(Place, bool)> {
        if !own.flags.contains(PropertyFlags::ENUMERABLE) || !name.is(Kinds::STRING) || !self.has_text(own.value)? {
            return Some((at, has_members));
        }
        let at = self.start_member(at, depth)?;
        let at = self.output.string(at, Str(name))?;
        Some((self.finish_member(at, own.value, depth)?, true))
    }

    /// For the value of a property, which for an accessor is a cell.
    #[inline(always)]
    fn has_text(&mut self, value: Value) -> Option<bool> {
        let Some(cell) = value.as_kind(WITHOUT_TEXT | Kinds::CELL) else { return Some(true) };
        (!cell.is(Kinds::CELL) && (!cell.is(Kinds::FUNCTION) || self.is_plain(Object(cell)))).then_some(false)
    }

    #[inline(always)]
    fn finish_member(&mut self, at: Place, value: Value, depth: u32) -> Option<Place> {
        let at = if self.gap.is_some() { at.put(b": ") } else { at.put(b":") };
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
    bigint: Ref,
    raw: Ref,
) -> Ref {
    let (output, start) = Output::new(LAST_LENGTH.get() + LAST_LENGTH.get() / 8 + LEAST_CAPACITY);
    let mut writer = Writer {
        output,
        gap: Some(gap).filter(|gap| !gap.is_empty()),
        hook: Key::name(hook.intern().0),
        brands: [number, string, boolean, bigint, raw],
        known: [Known { shape: Shape(Ref::NONE), simple_properties: None }; KNOWN_SHAPES],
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

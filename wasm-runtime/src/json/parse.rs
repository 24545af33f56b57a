//! `JSON.parse`. Values wait on a stack until their container closes, which is then made at its exact size.

use medlar_abi::PropertyFlags;
use medlar_abi::cell::record;

use super::cursor::{Cursor, Error, Problem};
use super::layouts;
use super::source::Source;
use crate::array::Array;
use crate::buffer::Buffer;
use crate::cell::Ref;
use crate::heap;
use crate::key::Key;
use crate::memory::{self, Global, Plain};
use crate::object::Object;
use crate::shape::{Property, Shape, State};
use crate::string::Str;
use crate::value::Value;

const VALUE_SIZE: u32 = size_of::<Value>() as u32;
const PROPERTY_SIZE: u32 = size_of::<Property>() as u32;

static PROBLEM: Global<u32> = Global::new(0);
static PROBLEM_POSITION: Global<u32> = Global::new(0);

// What a frame is reading.
const DOCUMENT: u32 = 0;
const ARRAY: u32 = 1;
/// An object whose keys have so far been those of the guessed shape.
const GUESSED_OBJECT: u32 = 2;
/// An object whose keys are on their stack.
const OBJECT: u32 = 3;
/// Likewise, and one of them had an escape, so that its shape cannot serve as a guess.
const ESCAPED_OBJECT: u32 = 4;

/// A container that is open.
#[derive(Clone, Copy)]
#[repr(C)]
struct Frame {
    kind: u32,
    /// Where its values start on their stack.
    start: u32,
    /// The nearest key under which it lies.
    context: Ref,
    /// In a guessed object: the shape, and the addresses of its next entry and of the end of its entries.
    shape: Shape,
    next: u32,
    end: u32,
}

impl Plain for Frame {}

impl Frame {
    #[inline(always)]
    fn new(kind: u32, start: usize, context: Ref) -> Self {
        Self { kind, start: start as u32, context, shape: Shape(Ref::NONE), next: 0, end: 0 }
    }

    #[inline(always)]
    fn object(start: usize, context: Ref) -> Self {
        let Some(shape) = layouts::guess(context) else { return Self::new(OBJECT, start, context) };
        let entries = shape.properties().as_ptr_range();
        let (next, end) = (entries.start.expose_provenance() as u32, entries.end.expose_provenance() as u32);
        Self { shape, next, end, ..Self::new(GUESSED_OBJECT, start, context) }
    }
}

/// What only objects that were not guessed need.
struct Builder {
    template: Shape,
    keys: Buffer<Str>,
}

impl Builder {
    /// Takes over an object that began as this shape does, up to the entry at `next`.
    #[inline(never)]
    fn adopt(&mut self, shape: Shape, next: u32) {
        let matched = shape.properties().iter().take_while(|&entry| core::ptr::from_ref(entry).addr() as u32 != next);
        matched.for_each(|entry| self.keys.push(Str(entry.key())));
    }

    #[inline(never)]
    fn build(&mut self, values: &[Value], context: Option<Ref>) -> Object {
        let start = self.keys.len() - values.len();
        let object = Object::with_room(self.template, values.len() as u32);
        for (&name, &value) in self.keys[start..].iter().zip(values) {
            let is_known = object.shape().expecting(name.0).is_some();
            object.define(if is_known { Key::name(name.0) } else { Key::of(name.into()) }, value, PropertyFlags::PLAIN);
        }
        self.keys.truncate(start);
        let (shape, count) = (object.shape(), values.len());
        let is_regular = !shape.is(State::Dictionary)
            && shape.properties().len() == count
            && shape.record_size() == record::FIELDS + count as u32 * VALUE_SIZE;
        if let Some(context) = context.filter(|_| is_regular) {
            layouts::remember(context, shape);
        }
        object
    }
}

#[inline(always)]
fn parse(mut cursor: Cursor, object_shape: Shape, array_shape: Shape) -> Result<Value, Error> {
    let mut builder = Builder { template: object_shape, keys: Buffer::new() };
    let mut values = Buffer::<Value>::with_capacity(32);
    let mut frames = Buffer::<Frame>::with_capacity(4);
    let mut frame = Frame::new(DOCUMENT, 0, Ref::NONE);
    loop {
        let context = if frame.kind >= GUESSED_OBJECT {
            read_key(&mut cursor, &mut frame, &mut builder, values.len())?
        } else {
            frame.context
        };

        let token = cursor.peek_token();
        let mut value = if token == b'"' {
            cursor.at += 1;
            cursor.string()?.into()
        } else if token.is_ascii_digit() || token == b'-' {
            Value::number(cursor.number()?)
        } else if token == b'{' {
            cursor.at += 1;
            if !cursor.take_token(b'}') {
                frames.push(core::mem::replace(&mut frame, Frame::object(values.len(), context)));
                continue;
            }
            Object::new(object_shape).0.into()
        } else if token == b'[' {
            cursor.at += 1;
            if !cursor.take_token(b']') {
                frames.push(core::mem::replace(&mut frame, Frame::new(ARRAY, values.len(), context)));
                continue;
            }
            Array::empty(array_shape).0.into()
        } else {
            read_word(&mut cursor, token)?
        };

        // Adds the value to its container, and closes those that end with it.
        loop {
            if frame.kind == DOCUMENT {
                cursor.peek_token();
                return if cursor.is_at_end() { Ok(value) } else { Err(cursor.error(Problem::TrailingText)) };
            }
            values.push(value);
            if cursor.take_token(b',') {
                break;
            }
            let members = &values[frame.start as usize..];
            value = if frame.kind == ARRAY {
                cursor.expect(b']', Problem::UnclosedArray)?;
                Array::from_values(array_shape, members).0.into()
            } else {
                cursor.expect(b'}', Problem::UnclosedObject)?;
                close_object(&frame, &mut builder, members).0.into()
            };
            values.truncate(frame.start as usize);
            frame = frames.pop().unwrap_or(frame);
        }
    }
}

/// Reads a key and its colon.
#[inline(always)]
fn read_key(cursor: &mut Cursor, frame: &mut Frame, builder: &mut Builder, value_count: usize) -> Result<Ref, Error> {
    if !cursor.take_token(b'"') {
        return Err(cursor.error(if value_count == frame.start as usize {
            Problem::NoFirstKey
        } else {
            Problem::NoKey
        }));
    }
    let expected = (frame.next != frame.end).then(|| memory::read::<Property>(frame.next, 0).key());
    let name = match expected {
        Some(name) if cursor.take_name(name) => {
            frame.next += PROPERTY_SIZE;
            name
        }
        _ => {
            if frame.kind == GUESSED_OBJECT {
                builder.adopt(frame.shape, frame.next);
                (frame.kind, frame.next) = (OBJECT, frame.end);
            }
            let (name, is_verbatim);
            (name, is_verbatim, cursor.at) = cursor.name()?;
            if !is_verbatim {
                frame.kind = ESCAPED_OBJECT;
            }
            builder.keys.push(name);
            name.0
        }
    };
    cursor.expect(b':', Problem::NoColon)?;
    Ok(name)
}

#[inline(always)]
fn read_word(cursor: &mut Cursor, first: u8) -> Result<Value, Error> {
    match first {
        b't' => cursor.word(b"true").map(|()| Value::TRUE),
        b'f' => cursor.word(b"false").map(|()| Value::FALSE),
        _ => cursor.word(b"null").map(|()| Value::NULL),
    }
}

#[inline(always)]
fn close_object(frame: &Frame, builder: &mut Builder, values: &[Value]) -> Object {
    if frame.kind == GUESSED_OBJECT {
        if frame.next == frame.end {
            let size = values.len() as u32 * VALUE_SIZE;
            let cell = heap::allocate(record::FIELDS + size);
            cell.set_shape(frame.shape);
            cell.set(record::EXTRA, Ref::NONE);
            memory::copy_words(values.as_ptr().addr() as u32, cell.0 + record::FIELDS, size);
            return Object(cell);
        }
        builder.adopt(frame.shape, frame.next);
    }
    builder.build(values, (frame.kind != ESCAPED_OBJECT).then_some(frame.context))
}

#[unsafe(no_mangle)]
extern "C" fn json_parse(text: Str, object: Ref, array: Ref) -> Value {
    let source = Source::of(text);
    layouts::refresh();
    parse(Cursor { at: source.start, source: &source }, object.shape(), array.shape()).unwrap_or_else(
        |Error(problem, at)| {
            PROBLEM.set(problem as u32);
            PROBLEM_POSITION.set(source.position_of(at));
            Value::HOLE
        },
    )
}

#[unsafe(no_mangle)]
extern "C" fn json_problem() -> u32 {
    PROBLEM.get()
}

#[unsafe(no_mangle)]
extern "C" fn json_problem_position() -> u32 {
    PROBLEM_POSITION.get()
}

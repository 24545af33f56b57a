//! The module's side of a library's boundary: the messages that it reads, and the outcome that it leaves.

mod describe;

use medlar_abi::memory::library::{READY, STATE};
use medlar_imports::library::{entry, outcome, tag};

use self::describe::{Keys, describe_object, describe_primitive, write_entry};
use crate::bigint::Big;
use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::object::Object;
use crate::store::Store;
use crate::string::{Flat, Str};
use crate::value::Value;

const WORD: u32 = 8;

static OUTCOME: Global<[u64; (outcome::SIZE / WORD) as usize]> = Global::new([0; _]);

// An attribute cannot name `EVENTS_MODULE`.
#[link(wasm_import_module = "medlar:library")]
unsafe extern "C" {
    safe fn settled(promise: u32, is_fulfilled: bool);
    safe fn wake_soon();
}

#[unsafe(no_mangle)]
extern "C" fn library_outcome() -> u32 {
    OUTCOME.address()
}

fn value_entry() -> u32 {
    OUTCOME.address() + outcome::VALUE
}

#[unsafe(no_mangle)]
extern "C" fn library_ready() {
    memory::write(STATE, 0, READY);
}

#[unsafe(no_mangle)]
extern "C" fn library_wake_soon() {
    wake_soon();
}

#[unsafe(no_mangle)]
extern "C" fn library_settled(promise: u32, is_fulfilled: bool) {
    settled(promise, is_fulfilled);
}

#[unsafe(no_mangle)]
extern "C" fn library_threw(trace: Str) {
    describe_primitive(OUTCOME.address() + outcome::TRACE, trace.0.into());
    memory::write(OUTCOME.address(), outcome::STATUS, outcome::THREW);
}

/// Takes the place of the import `fatal`, so that a library that only computes needs no imports.
#[unsafe(no_mangle)]
extern "C" fn library_fatal(message: u32, length: u32) {
    write_entry(value_entry(), tag::LATIN1, length, message);
    memory::write(OUTCOME.address(), outcome::STATUS, outcome::FAILED);
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn outcome_of_nan() -> f64 {
    memory::write(value_entry(), entry::TAG, tag::NUMBER);
    memory::write(value_entry(), entry::PAYLOAD, f64::NAN);
    f64::NAN
}

#[unsafe(no_mangle)]
extern "C" fn outcome_of_primitive(value: Value) {
    describe_primitive(value_entry(), value);
}

#[unsafe(no_mangle)]
extern "C" fn outcome_of_promise(promise: u32) {
    write_entry(value_entry(), tag::PROMISE, promise, 0);
}

#[unsafe(no_mangle)]
extern "C" fn outcome_of_object(
    object: Object,
    is_shallow: bool,
    plain_prototype: Ref,
    error_brand: Ref,
    string_tag: Ref,
    constructor: Ref,
    name: Ref,
    message: Ref,
    cause: Ref,
) -> Ref {
    let keys = Keys { plain_prototype, error_brand, string_tag, constructor, of_errors: [name, message, cause] };
    describe_object(value_entry(), object, is_shallow, &keys).map_or_else(Ref::from, |()| Ref::UNDEFINED)
}

#[unsafe(no_mangle)]
extern "C" fn message_allocate(byte_length: f64) -> Store {
    Store::uninitialized(byte_length as u32)
}

#[unsafe(no_mangle)]
extern "C" fn message_address(store: Store) -> f64 {
    store.data().into()
}

/// The address of some bytes of a message. One that is too short is the host's mistake.
#[inline(always)]
fn locate(message: Store, position: u32, byte_length: u64) -> u32 {
    assert!(u64::from(position) * u64::from(WORD) + byte_length <= message.byte_length().into());
    message.data() + position * WORD
}

#[unsafe(no_mangle)]
extern "C" fn message_number(message: Store, position: u32) -> f64 {
    Value::foreign_number(memory::read(locate(message, position, WORD.into()), 0)).to_number()
}

#[unsafe(no_mangle)]
extern "C" fn message_string(message: Store, position: u32, length: u32, is_wide: bool) -> Str {
    Flat::copy_of(locate(message, position, u64::from(length) << u32::from(is_wide)), length, is_wide).into()
}

#[unsafe(no_mangle)]
extern "C" fn message_bigint(message: Store, position: u32, count: u32, is_negative: bool) -> Big {
    let mut digits: &[u32] = memory::slice(locate(message, position, u64::from(count) * 4), count);
    while let [rest @ .., 0] = digits {
        digits = rest;
    }
    Big::from_digits(is_negative, digits)
}

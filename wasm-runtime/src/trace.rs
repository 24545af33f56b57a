//! Stack traces: the call sites that the exception in flight has passed, and those under which an error was made.

use core::iter::successors;

use medlar_abi::memory::{EXCEPTION, frame_mark, site};

use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::number;
use crate::store::Store;
use crate::string::{Builder, Str};
use crate::value::Value;

/// As in V8.
const FRAME_LIMIT: u32 = 10;

/// How many frames are searched for the function at which a trace is to be cut.
const SEARCH_LIMIT: usize = 32;

/// Innermost first.
static SITES: Global<[Ref; FRAME_LIMIT as usize]> = Global::new([Ref::NONE; _]);
static COUNT: Global<u32> = Global::new(0);

#[unsafe(no_mangle)]
pub extern "C" fn trace_reset() {
    COUNT.set(0);
}

#[unsafe(no_mangle)]
pub extern "C" fn trace_push(site: Ref) {
    let count = COUNT.get();
    if count < FRAME_LIMIT {
        memory::write(SITES.address(), count * 4, site);
        COUNT.set(count + 1);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn trace_text() -> Str {
    let mut text = Builder::new();
    let mut frames = 0;
    for &innermost in memory::slice::<Ref>(SITES.address(), COUNT.get()) {
        let mut site = innermost;
        while site != Ref::NONE && frames < FRAME_LIMIT {
            push_frame(&mut text, site);
            site = site.get(site::CALLER);
            frames += 1;
        }
    }
    text.finish().unwrap_or_else(Str::empty)
}

#[unsafe(no_mangle)]
extern "C" fn trace_is_of(thrown: Ref) -> bool {
    memory::read::<Value>(0, EXCEPTION).as_reference() == Some(thrown)
}

/// The compiler works out the real answer. This one is always safe.
#[unsafe(no_mangle)]
extern "C" fn trace_may_be_read() -> bool {
    true
}

/// A call to this is a message to the compiler.
#[unsafe(no_mangle)]
extern "C" fn trace_will_be_read() {}

/// The code generator supplies the last two arguments.
#[unsafe(no_mangle)]
extern "C" fn trace_capture(limit: u32, cut_at: Ref, stack_pointer: u32, first_site: u32) -> Store {
    let size_of = |end: u32| memory::read::<u32>(end - frame_mark::FRAME_SIZE, 0);
    let ends = successors(Some(stack_pointer), |&end| Some(end - size_of(end))).take_while(|&end| size_of(end) != 0);
    let numbers = ends.map(|end| memory::read::<i32>(end - frame_mark::SITE, 0)).filter(|&it| it != site::NO_SITE);
    let sites = numbers.flat_map(|number| {
        let innermost = Ref(first_site + number.cast_unsigned() * site::SIZE);
        successors(Some(innermost), |site| site.get::<Ref>(site::CALLER).present())
    });

    let is_cut = |site: Ref| site.get::<Str>(site::FUNCTION_NAME).equals(Str(cut_at));
    let cut = if cut_at == Ref::UNDEFINED { None } else { sites.clone().take(SEARCH_LIMIT).position(is_cut) };
    let kept = sites.skip(cut.map_or(0, |index| index + 1)).take(limit as usize);
    let store = Store::uninitialized(kept.clone().count() as u32 * 4);
    kept.zip(0..).for_each(|(site, index)| memory::write(store.data(), index * 4, site));
    store
}

#[unsafe(no_mangle)]
extern "C" fn trace_captured_text(captured: Store) -> Str {
    let mut text = Builder::new();
    for &site in memory::slice::<Ref>(captured.data(), captured.byte_length() / 4) {
        push_frame(&mut text, site);
    }
    text.finish().unwrap_or_else(Str::empty)
}

#[inline(always)]
fn push_frame(text: &mut Builder, site: Ref) {
    let name: Str = site.get(site::FUNCTION_NAME);
    push_part(text, b"\n    at ", if name.is_empty() { Str::from_latin1(b"<anonymous>") } else { name });
    push_part(text, b" (", site.get(site::FILE));
    push_part(text, b":", number::integer_to_string(site.get(site::LINE)));
    push_part(text, b":", number::integer_to_string(site.get(site::COLUMN)));
    text.push_latin1(b")");
}

#[inline(never)]
fn push_part(text: &mut Builder, prefix: &[u8], part: Str) {
    text.push_latin1(prefix);
    text.push_units(part.units());
}

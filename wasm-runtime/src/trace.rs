//! The call sites that the exception in flight has passed.

use medlar_abi::memory::site;

use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::number;
use crate::string::{Builder, Str};

/// As in V8.
const FRAME_LIMIT: u32 = 10;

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

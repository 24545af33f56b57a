//! The process, as far as the host grants it: output, arguments, the clock and the exit code.

use medlar_imports::guest;

use crate::buffer::Buffer;
use crate::memory::{self, Global};
use crate::store::Store;
use crate::string::{Builder, Str};

const STANDARD_OUTPUT: u32 = 1;
const REPLACEMENT: u32 = char::REPLACEMENT_CHARACTER as u32;

/// Text goes to the host in pieces of about this size.
const CHUNK_SIZE: u32 = 4096;
/// After a full chunk there is room for one more character, and a line feed.
static CHUNK: Global<[u8; CHUNK_SIZE as usize + 8]> = Global::new([0; CHUNK_SIZE as usize + 8]);

#[inline(always)]
fn send(stream: u32, bytes: &[u8]) {
    if stream == STANDARD_OUTPUT { guest::print(bytes) } else { guest::print_err(bytes) }
}

/// Nearly every module links this, so it is written for size.
#[inline(never)]
fn write(stream: u32, text: Str, ends_line: bool) {
    let (units, chunk) = (text.units(), CHUNK.address());
    let (mut index, mut used) = (0, 0);
    loop {
        while index < units.len() && used < CHUNK_SIZE {
            let mut code = u32::from(units.at(index));
            index += 1;
            if code >> 11 == 0xD800 >> 11 {
                code = match units.get(index).map(u32::from) {
                    Some(low) if code < 0xDC00 && low >> 10 == 0xDC00 >> 10 => {
                        index += 1;
                        0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF)
                    }
                    _ => REPLACEMENT,
                };
            }
            used += encode(code, chunk + used);
        }
        let is_last = index == units.len();
        memory::write(chunk + used, 0, b'\n');
        send(stream, memory::slice(chunk, used + u32::from(is_last && ends_line)));
        if is_last {
            return;
        }
        used = 0;
    }
}

/// Writes a code point as UTF-8, in a word that it may not fill. Returns its length.
#[inline(always)]
fn encode(mut code: u32, address: u32) -> u32 {
    let (mut tail, mut length, mut lead, mut room) = (0, 1, 0, 0x7F);
    while code > room {
        tail = (tail | 0x80 | code & 0x3F) << 8;
        code >>= 6;
        length += 1;
        (lead, room) = (0xFF00 >> length & 0xFF, 0x7F >> length);
    }
    memory::write(address, 0, tail | lead | code);
    length
}

#[unsafe(no_mangle)]
extern "C" fn write_text(stream: u32, text: Str) {
    write(stream, text, false);
}

#[unsafe(no_mangle)]
extern "C" fn write_line(stream: u32, text: Str) {
    write(stream, text, true);
}

#[unsafe(no_mangle)]
extern "C" fn write_bytes(stream: u32, store: Store, start: u32, length: u32) {
    let start = start.min(store.byte_length());
    send(stream, memory::slice(store.data() + start, length.min(store.byte_length() - start)));
}

#[unsafe(no_mangle)]
extern "C" fn process_argument_count() -> u32 {
    guest::argument_count()
}

#[unsafe(no_mangle)]
extern "C" fn process_argument(index: u32) -> Str {
    let mut bytes = Buffer::<u8>::new();
    guest::argument(index, bytes.append_uninitialized(guest::argument(index, &mut [])));
    decode(&bytes).unwrap_or_else(Str::empty)
}

/// Hosts give well-formed UTF-8.
fn decode(bytes: &[u8]) -> Option<Str> {
    let mut text = Builder::new();
    let mut rest = bytes.iter();
    while let Some(&lead) = rest.next() {
        let length = lead.leading_ones();
        let tail = rest.by_ref().take(length.saturating_sub(1) as usize);
        let code = tail.fold(u32::from(lead) & 0x7F >> length, |code, &byte| code << 6 | u32::from(byte & 0x3F));
        text.push_code_point(code);
    }
    text.finish()
}

#[unsafe(no_mangle)]
extern "C" fn process_clock() -> f64 {
    guest::monotonic_clock()
}

#[unsafe(no_mangle)]
extern "C" fn process_wall_clock() -> f64 {
    guest::wall_clock()
}

#[unsafe(no_mangle)]
extern "C" fn process_wake_after(delay: f64) {
    guest::wake_after(delay);
}

#[unsafe(no_mangle)]
extern "C" fn process_exit(code: i32) {
    guest::exit(code);
    core::arch::wasm32::unreachable()
}

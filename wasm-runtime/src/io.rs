//! The process, as far as the host grants it: input, output, arguments, the clock and the exit code.

use medlar_imports::guest;

use crate::buffer::Buffer;
use crate::encoding::{self, utf8};
use crate::memory::{self, Global};
use crate::store::Store;
use crate::string::{Flat, Str};

const STANDARD_OUTPUT: u32 = 1;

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
fn write(stream: u32, flat: Flat, start: u32, length: u32, ends_line: bool) {
    let (units, chunk) = (flat.units(start, length), CHUNK.address());
    let (mut index, mut used) = (0, 0);
    loop {
        while index < units.len() && used < CHUNK_SIZE {
            let (bytes, count) = utf8::encode_next(units, &mut index);
            memory::write(chunk + used, 0, bytes);
            used += count;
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

#[inline(never)]
fn write_any(stream: u32, text: Str, ends_line: bool) {
    let (flat, start) = text.locate();
    write(stream, flat, start, text.len(), ends_line);
}

#[unsafe(no_mangle)]
extern "C" fn write_text(stream: u32, text: Str) {
    write_any(stream, text, false);
}

#[unsafe(no_mangle)]
extern "C" fn write_line(stream: u32, text: Str) {
    write_any(stream, text, true);
}

/// `write_line` for a constant. Having no rope to flatten, it links no heap.
#[unsafe(no_mangle)]
extern "C" fn write_flat_line(stream: u32, text: Str) {
    write(stream, Flat(text.0), 0, text.len(), true);
}

#[unsafe(no_mangle)]
extern "C" fn write_bytes(stream: u32, store: Store, start: u32, length: u32) {
    let start = start.min(store.byte_length());
    send(stream, memory::slice(store.data() + start, length.min(store.byte_length() - start)));
}

#[unsafe(no_mangle)]
extern "C" fn input_read(source: u32, waits: bool, store: Store, start: u32, length: u32) -> i32 {
    guest::read_input(source, waits.into(), encoding::range(store, start, length))
}

#[unsafe(no_mangle)]
extern "C" fn input_wake_when_ready(source: u32) {
    guest::wake_on_input(source);
}

#[unsafe(no_mangle)]
extern "C" fn process_argument_count() -> u32 {
    guest::argument_count()
}

#[unsafe(no_mangle)]
extern "C" fn process_argument(index: u32) -> Str {
    let mut bytes = Buffer::<u8>::new();
    guest::argument(index, bytes.append_uninitialized(guest::argument(index, &mut [])));
    utf8::decode(&bytes).unwrap_or_else(Str::empty)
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

//! Standard output and error. Only the first is buffered, and text keeps its order when both go to one place.

use wasip1::{ERRNO_AGAIN, ERRNO_INTR, ERRNO_PIPE, Fd};

use crate::system::{self, NANOSECONDS_PER_MILLISECOND, STANDARD_ERROR, STANDARD_OUTPUT};

const CAPACITY: usize = 16 << 10;

pub struct Output {
    buffer: [u8; CAPACITY],
    used: usize,
    pub is_terminal: bool,
}

impl Output {
    pub const fn new() -> Self {
        Self { buffer: [0; CAPACITY], used: 0, is_terminal: false }
    }

    pub fn print(&mut self, text: &[u8]) {
        if text.len() > CAPACITY - self.used {
            self.flush();
        }
        match self.buffer.get_mut(self.used..self.used + text.len()) {
            Some(room) if !self.is_terminal => {
                room.copy_from_slice(text);
                self.used += text.len();
            }
            _ => send(STANDARD_OUTPUT, text),
        }
    }

    pub fn print_err(&mut self, text: &[u8]) {
        self.flush();
        send(STANDARD_ERROR, text);
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        send(STANDARD_OUTPUT, &self.buffer[..core::mem::take(&mut self.used)]);
    }
}

/// Ends the program if the bytes cannot be written.
#[inline(never)]
fn send(file: Fd, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match system::write(file, bytes) {
            Ok(written @ 1..) => bytes = &bytes[written..],
            // A parent such as Node may have made the pipe non-blocking.
            Err(ERRNO_AGAIN | ERRNO_INTR) => _ = system::wait(Some(NANOSECONDS_PER_MILLISECOND), false),
            Err(ERRNO_PIPE) => system::exit(0),
            _ => {
                system::write(STANDARD_ERROR, b"error: cannot write the program's output\n").ok();
                system::exit(1)
            }
        }
    }
}

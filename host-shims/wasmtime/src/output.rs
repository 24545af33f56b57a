//! The program's standard output and error.
//!
//! They share one buffer, which is emptied when the other stream is written to. So text keeps its order when both go
//! to one place.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::os::patiently;

const CAPACITY: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Nothing more can be written.
pub struct Closed;

pub struct Output {
    buffer: Mutex<Buffer>,
    /// By `Stream`.
    is_terminal: [bool; 2],
}

struct Buffer {
    bytes: Vec<u8>,
    stream: Stream,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new() -> Self {
        Self {
            buffer: Mutex::new(Buffer { bytes: Vec::with_capacity(CAPACITY), stream: Stream::Out, failure: None }),
            is_terminal: [io::stdout().is_terminal(), io::stderr().is_terminal()],
        }
    }

    pub fn write(&self, stream: Stream, text: &[u8]) -> Result<(), Closed> {
        let mut buffer = self.lock();
        if buffer.stream != stream || buffer.bytes.len() + text.len() > CAPACITY {
            buffer.flush();
            buffer.stream = stream;
        }
        buffer.bytes.extend_from_slice(text);
        if self.is_terminal[stream as usize] {
            buffer.flush();
        }
        if buffer.failure.is_some() { Err(Closed) } else { Ok(()) }
    }

    pub fn flush(&self) {
        self.lock().flush();
    }

    /// Flushes, takes no more, and reports lost output. A reader that has gone away did not want it, so that is no
    /// error.
    pub fn close(&self) -> io::Result<()> {
        let mut buffer = self.lock();
        buffer.flush();
        let failure = buffer.failure.replace(ErrorKind::BrokenPipe.into());
        failure.filter(|error| error.kind() != ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Buffer {
    fn flush(&mut self) {
        if self.failure.is_none() && !self.bytes.is_empty() {
            let sent = match self.stream {
                Stream::Out => send(io::stdout().lock(), &self.bytes),
                Stream::Err => send(io::stderr().lock(), &self.bytes),
            };
            self.failure = sent.err();
        }
        self.bytes.clear();
    }
}

fn send(mut sink: impl Write, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match patiently(|| sink.write(bytes))? {
            0 => return Err(ErrorKind::WriteZero.into()),
            written => bytes = &bytes[written..],
        }
    }
    patiently(|| sink.flush())
}

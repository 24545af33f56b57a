//! Each host import is the method of `Process` that has its name.

use core::mem;

use medlar_imports::input;
use wasip1::{CLOCKID_MONOTONIC, CLOCKID_REALTIME, ERRNO_AGAIN, ERRNO_INTR};

use crate::arguments::Arguments;
use crate::output::Output;
use crate::system::{self, NANOSECONDS_PER_MILLISECOND, STANDARD_INPUT, STANDARD_OUTPUT};

pub struct Process {
    arguments: Arguments,
    output: Output,
    started: u64,
    /// In nanoseconds.
    pause: Option<u64>,
    awaits_input: bool,
    /// What the wait before this turn found, until it is read.
    has_input: bool,
}

impl Process {
    pub const fn new() -> Self {
        Self {
            arguments: Arguments::new(),
            output: Output::new(),
            started: 0,
            pause: None,
            awaits_input: false,
            has_input: false,
        }
    }

    pub fn begin(&mut self) {
        self.started = system::now(CLOCKID_MONOTONIC);
        self.output.is_terminal = system::is_terminal(STANDARD_OUTPUT);
    }

    pub fn end_turn(&mut self, code: i32) -> bool {
        let (pause, awaits_input) = (self.pause.take(), mem::take(&mut self.awaits_input));
        if pause.is_none() && !awaits_input {
            if code != 0 {
                self.exit(code);
            }
            self.output.flush();
            return false;
        }
        if pause != Some(0) || awaits_input {
            self.output.flush();
            self.has_input = system::wait(pause, awaits_input);
        }
        true
    }

    pub fn print(&mut self, text: &[u8]) {
        self.output.print(text);
    }

    pub fn print_err(&mut self, text: &[u8]) {
        self.output.print_err(text);
    }

    /// WASI's arguments start with the program's name, which a host may leave out, and never name the host.
    pub fn argument_count(&mut self) -> u32 {
        self.arguments.count().max(1) as u32 + 1
    }

    pub fn argument(&mut self, index: u32, buffer: &mut [u8]) -> u32 {
        medlar_imports::copy_argument(self.arguments.get(index.saturating_sub(1) as usize), buffer)
    }

    pub fn exit(&mut self, code: i32) {
        self.output.flush();
        system::exit(code as u8)
    }

    pub fn fatal(&mut self, message: &[u8]) {
        for part in [b"error: ", message, b"\n"] {
            self.print_err(part);
        }
        self.exit(1);
    }

    pub fn random_seed(&self) -> u64 {
        system::random().unwrap_or_else(|_| system::now(CLOCKID_REALTIME))
    }

    pub fn wall_clock(&self) -> f64 {
        milliseconds(system::now(CLOCKID_REALTIME))
    }

    pub fn monotonic_clock(&self) -> f64 {
        milliseconds(system::now(CLOCKID_MONOTONIC) - self.started)
    }

    /// WASI has no time zones.
    pub fn zone_offset(&self, _time: f64) -> i32 {
        0
    }

    pub fn zone_is_utc(&self) -> u32 {
        1
    }

    /// Some hosts round a wait down to whole milliseconds, which would make the loop spin through the rest.
    pub fn wake_after(&mut self, delay: f64) {
        let whole = u64::from(delay as u32);
        self.pause = Some((whole + u64::from(delay > whole as f64)) * NANOSECONDS_PER_MILLISECOND);
    }

    pub fn read_input(&mut self, source: u32, waits: u32, buffer: &mut [u8]) -> i32 {
        if source != input::STANDARD {
            return input::FAILED;
        }
        if !mem::take(&mut self.has_input) && waits == 0 {
            return input::NOT_READY;
        }
        self.output.flush();
        loop {
            match system::read(STANDARD_INPUT, buffer) {
                Ok(count) => return count as i32,
                Err(ERRNO_AGAIN | ERRNO_INTR) if waits == 0 => return input::NOT_READY,
                Err(ERRNO_AGAIN | ERRNO_INTR) => _ = system::wait(None, true),
                Err(_) => return input::FAILED,
            }
        }
    }

    pub fn wake_on_input(&mut self, _source: u32) {
        self.awaits_input = true;
    }
}

fn milliseconds(nanoseconds: u64) -> f64 {
    nanoseconds as f64 / NANOSECONDS_PER_MILLISECOND as f64
}

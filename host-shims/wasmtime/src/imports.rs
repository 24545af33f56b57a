//! Serves the table of host imports: each entry is bound to the method of `Process` that has its name.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

use medlar_imports::input;
use wasmtime::{Caller, Instance, Linker, Memory, Module, Store, Trap};

use crate::input::Input;
use crate::limits::MemoryLimit;
use crate::output::{Closed, Output, Stream};
use crate::{Options, zone};

/// The program's view of the world.
pub struct Process {
    arguments: Vec<String>,
    input: Input,
    output: Arc<Output>,
    started: Instant,
    memory: Option<Memory>,
    pub memory_limit: MemoryLimit,
    pause: Option<Duration>,
    awaits_input: bool,
}

/// Why an import ends the program instead of returning.
#[derive(Debug)]
pub enum Stop {
    Exit(i32),
    Fatal(String),
    OutputClosed,
}

impl Process {
    pub fn new(options: &Options, output: Arc<Output>) -> Self {
        Self {
            arguments: options.arguments.clone(),
            input: Input::default(),
            output,
            started: Instant::now(),
            memory: None,
            memory_limit: MemoryLimit::new(options.max_memory),
            pause: None,
            awaits_input: false,
        }
    }

    pub fn attach(&mut self, memory: Memory) {
        self.memory = Some(memory);
    }

    /// Waits until the program's next turn is due. Returns whether it has asked for one.
    pub fn await_turn(&mut self) -> bool {
        match (self.pause.take(), mem::take(&mut self.awaits_input)) {
            (pause, true) => self.await_input(pause.unwrap_or(Duration::MAX)),
            (Some(pause), false) => thread::sleep(pause),
            (None, false) => return false,
        }
        true
    }

    fn await_input(&mut self, limit: Duration) {
        // The writer of the input may be waiting for an answer.
        if !self.input.wait(Duration::ZERO) {
            self.output.flush();
            self.input.wait(limit);
        }
    }

    fn print(&self, text: &[u8]) -> Result<(), Stop> {
        Ok(self.output.write(Stream::Out, text)?)
    }

    fn print_err(&self, text: &[u8]) -> Result<(), Stop> {
        Ok(self.output.write(Stream::Err, text)?)
    }

    fn argument_count(&self) -> Result<u32, Stop> {
        Ok(self.arguments.len() as u32)
    }

    fn argument(&self, index: u32, buffer: &mut [u8]) -> Result<u32, Stop> {
        let argument = self.arguments.get(index as usize).map_or(&[][..], String::as_bytes);
        Ok(medlar_imports::copy_argument(argument, buffer))
    }

    fn exit(&self, code: i32) -> Result<(), Stop> {
        Err(Stop::Exit(code))
    }

    fn fatal(&self, message: &[u8]) -> Result<(), Stop> {
        Err(Stop::Fatal(self.memory_limit.explain(&String::from_utf8_lossy(message))))
    }

    fn random_seed(&self) -> Result<u64, Stop> {
        // The standard library keys its hashers from the system's entropy.
        Ok(RandomState::new().hash_one(()))
    }

    fn wall_clock(&self) -> Result<f64, Stop> {
        Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1e3)
    }

    fn monotonic_clock(&self) -> Result<f64, Stop> {
        Ok(self.started.elapsed().as_secs_f64() * 1e3)
    }

    fn zone_offset(&self, time: f64) -> Result<i32, Stop> {
        Ok(zone::offset(time))
    }

    fn zone_is_utc(&self) -> Result<u32, Stop> {
        Ok(zone::is_utc().into())
    }

    fn wake_after(&mut self, delay: f64) -> Result<(), Stop> {
        self.pause = Some(Duration::try_from_secs_f64(delay / 1e3).unwrap_or_default());
        Ok(())
    }

    fn read_input(&mut self, source: u32, waits: u32, buffer: &mut [u8]) -> Result<i32, Stop> {
        if source != input::STANDARD {
            return Ok(input::FAILED);
        }
        if waits != 0 {
            self.await_input(Duration::MAX);
        }
        if !self.input.wait(Duration::ZERO) {
            return Ok(input::NOT_READY);
        }
        Ok(self.input.read(buffer).map_or(input::FAILED, |count| count as i32))
    }

    fn wake_on_input(&mut self, _source: u32) -> Result<(), Stop> {
        self.awaits_input = true;
        Ok(())
    }
}

macro_rules! host_bindings {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($param:ident: $ty:ty),*) $(reads $input:ident)? $(writes $output:ident)? $(-> $result:ty)?;
    )*) => {
        pub fn instantiate(store: &mut Store<Process>, module: &Module) -> wasmtime::Result<Instance> {
            let mut linker = Linker::new(module.engine());
            $(linker.func_wrap(
                medlar_imports::MODULE,
                stringify!($name),
                |mut caller: Caller<'_, Process>,
                 $($param: $ty,)* $($input: u32, length: u32,)? $($output: u32, length: u32,)?|
                 -> wasmtime::Result<_> {
                    let (_memory, process) = split(&mut caller);
                    $(let $input = range(_memory, $input, length)?;)?
                    $(let $output = range(_memory, $output, length)?;)?
                    let result $(: $result)? = process.$name($($param,)* $($input,)? $($output,)?)?;
                    Ok(result)
                },
            )?;)*
            linker.instantiate(store, module)
        }
    };
}

medlar_imports::host_imports!(host_bindings);

fn split<'a>(caller: &'a mut Caller<'_, Process>) -> (&'a mut [u8], &'a mut Process) {
    match caller.data().memory {
        Some(memory) => memory.data_and_store_mut(caller),
        None => (&mut [], caller.data_mut()),
    }
}

fn range(memory: &mut [u8], address: u32, length: u32) -> Result<&mut [u8], Trap> {
    memory.get_mut(address as usize..).and_then(|rest| rest.get_mut(..length as usize)).ok_or(Trap::MemoryOutOfBounds)
}

impl From<Closed> for Stop {
    fn from(_: Closed) -> Self {
        Self::OutputClosed
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the program was stopped")
    }
}

impl std::error::Error for Stop {}

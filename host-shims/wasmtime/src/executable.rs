//! A native executable is the launcher, a module's machine code, and a trailer: the code's length as a little-endian
//! `u64`, its Adler-32, and a mark. So making one takes no linker.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow};
use wasmtime::Module;

use crate::{Options, Outcome, engine, supervisor};

const MARK: [u8; 8] = *b"\0medlar\n";
const TRAILER_SIZE: usize = size_of::<u64>() + size_of::<u32>() + MARK.len();

/// The bytes of an executable that runs a module.
#[cfg(feature = "compiler")]
pub fn make(
    launcher: &[u8],
    wasm: &[u8],
    processors: crate::Processors,
    cache: Option<&std::path::Path>,
) -> Result<Vec<u8>> {
    let code = crate::compiler::precompile(wasm, processors, cache)?;
    Ok([launcher, &code, &trailer(&code)].concat())
}

/// Runs the program at the end of this process's executable.
pub fn run_own(options: &Options) -> Result<Outcome> {
    let code = read_own_code()
        .context("cannot read this executable")?
        .context("this executable is damaged, or was changed by a tool such as `strip`: build it again with medlar")?;
    let engine = engine::create(&engine::config())?;
    // SAFETY: the code is as medlar wrote it, and whoever can change it can change the launcher too.
    let module = unsafe { Module::deserialize(&engine, code) }
        .map_err(|error| anyhow!("this executable cannot run on this machine: {error:#}"))?;
    supervisor::run(module, options)
}

fn trailer(code: &[u8]) -> Vec<u8> {
    [&(code.len() as u64).to_le_bytes()[..], &adler2::adler32_slice(code).to_le_bytes(), &MARK].concat()
}

/// `None` if the file does not end with whole code.
fn read_own_code() -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(env::current_exe()?)?;
    let end = file.seek(SeekFrom::End(-(TRAILER_SIZE as i64)))?;
    let mut found = [0; TRAILER_SIZE];
    file.read_exact(&mut found)?;
    let length = u64::from_le_bytes(*found.first_chunk().expect("the trailer starts with the length"));
    let Some(start) = end.checked_sub(length) else { return Ok(None) };
    let mut code = vec![0; length as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut code)?;
    Ok((trailer(&code) == found).then_some(code))
}

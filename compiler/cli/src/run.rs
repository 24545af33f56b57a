//! `medlar run`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path};
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use medlar_host::{Options, Stats};

use crate::arguments::Run;
use crate::cached;

const WASM_MAGIC: [u8; 4] = *b"\0asm";

pub fn run(run: &Run) -> Result<ExitCode> {
    let (file, rest) = run.command.split_first().context("there is no file to run")?;
    let file = Path::new(file);
    let wasm = if is_module(file) {
        let recompiles = run.compiler.no_opt || run.compiler.gc_stress || run.compiler.wasm_opt;
        ensure!(!recompiles, "{} is already built: give -O, --no-opt or --gc-stress to `medlar build`", file.display());
        fs::read(file).with_context(|| format!("cannot read {}", file.display()))?
    } else {
        cached::module(file, run.compiler)?
    };

    let options = Options {
        arguments: argv(file, rest)?,
        cache: cached::folder(),
        perf_map: run.compiler.debug,
        max_memory: run.max_memory,
        timeout: run.timeout,
    };
    let outcome = medlar_host::run(&wasm, &options).with_context(|| format!("cannot run {}", file.display()))?;
    // As with any process, only the low byte of the code survives.
    let status = outcome.exit.map_or_else(|error| crate::report(&error), |code| ExitCode::from(code as u8));
    if let Some(Stats { bytes_allocated, collections, peak_memory }) = outcome.stats.filter(|_| run.stats) {
        crate::tell(&format!(
            "bytes allocated: {bytes_allocated}\ncollections: {collections}\npeak memory: {peak_memory}\n"
        ));
    }
    Ok(status)
}

/// The name counts too, so that a module whose start is damaged is not taken for source.
fn is_module(file: &Path) -> bool {
    let mut start = [0; WASM_MAGIC.len()];
    file.extension().is_some_and(|extension| extension == "wasm")
        || file.is_file()
            && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == WASM_MAGIC
}

fn argv(file: &Path, rest: &[OsString]) -> io::Result<Vec<String>> {
    let leading = [env::current_exe().unwrap_or_else(|_| "medlar".into()), path::absolute(file)?].map(OsString::from);
    Ok(leading.iter().chain(rest).map(|argument| argument.to_string_lossy().into_owned()).collect())
}

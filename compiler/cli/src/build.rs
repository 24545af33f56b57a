//! `medlar build`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use medlar_driver::Compiled;
use medlar_host::Processors;

use crate::arguments::{Build, Cpu, Target, Text};
use crate::compile::compile_as;
use crate::{javascript, output, target, tools};

pub fn build(build: &Build) -> Result<()> {
    ensure!(build.stack.is_none() || build.target == Target::Wasi, "--stack is only for --target wasi");
    ensure!(build.cpu.is_none() || build.target == Target::Native, "--cpu is only for --target native");
    let has_loader = build.js || build.lib;
    ensure!(!has_loader || build.target == Target::Wasm, "--js and --lib are only for --target wasm");
    let sources = Arc::new(javascript::Sources::default());
    let compiled = compile_as(build.lib, &build.file, build.compiler, sources.clone())?;
    let mut warnings = tools::project().lints(&[fs::canonicalize(&build.file)?]);
    warnings.extend_from_slice(&compiled.warnings);
    medlar_editor::put_in_order(&mut warnings);
    tools::check::show(warnings);
    let bytes = match build.emit {
        None => for_target(&compiled, build)?,
        Some(Text::Ir) => compiled.ir().into_bytes(),
        Some(Text::Wat) => compiled.wat().into_bytes(),
    };
    let Some(output) = &build.output else {
        return match io::stdout().write_all(&bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to stdout"),
        };
    };
    if has_loader && build.emit.is_none() {
        return javascript::write(&compiled, bytes, &sources, output);
    }
    let target = fs::canonicalize(output).unwrap_or_else(|_| output.clone());
    ensure!(target != fs::canonicalize(&build.file)?, "the output would overwrite the source, {}", output.display());
    let replace = if build.target == Target::Native { output::replace_executable } else { output::replace };
    replace(&target, &bytes).with_context(|| format!("cannot write {}", output.display()))
}

fn for_target(compiled: &Compiled, build: &Build) -> Result<Vec<u8>> {
    match build.target {
        Target::Wasm => target::wasm(compiled, build.compiler),
        Target::Wasi => target::wasi(compiled, build.compiler, build.stack.unwrap_or(target::WASI_STACK)),
        Target::Native => {
            let processors = if build.cpu == Some(Cpu::Native) { Processors::LikeThis } else { Processors::Any };
            target::native(&target::wasm(compiled, build.compiler)?, processors)
        }
    }
}

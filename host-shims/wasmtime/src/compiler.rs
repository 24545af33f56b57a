//! The way from a module's bytes to its machine code.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use wasmtime::{Config, Engine, Module, ProfilingStrategy};

use crate::cache::{Cache, Key};
use crate::{Options, engine};

const CACHE_CAPACITY: u64 = 256 << 20;

/// Those that machine code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processors {
    /// All of this architecture. For x86-64, those of level 2, which began in 2009.
    Any,
    /// Those with every extension that this machine's has.
    LikeThis,
}

pub fn load(wasm: &[u8], options: &Options) -> Result<Module> {
    let mut config = engine::config();
    if options.perf_map {
        config.generate_address_map(true).profiler(ProfilingStrategy::PerfMap);
    }
    let engine = engine::create(&config)?;
    let code = compile(&engine, wasm, options.cache.as_deref())?;
    // SAFETY: the code is fresh, or from the cache. Only this user can write to that, and it returns only the very
    // bytes that were stored for the key.
    let module = unsafe { Module::deserialize(&engine, code) };
    let module = module.map_err(|error| anyhow!("cannot load the module's machine code: {error:#}"))?;
    check_imports(&module)?;
    Ok(module)
}

pub fn precompile(wasm: &[u8], processors: Processors, cache: Option<&Path>) -> Result<Vec<u8>> {
    let mut config = engine::config();
    if processors == Processors::Any {
        use_common_instructions(&mut config)?;
    }
    compile(&engine::create(&config)?, wasm, cache)
}

fn compile(engine: &Engine, wasm: &[u8], cache: Option<&Path>) -> Result<Vec<u8>> {
    medlar_imports::check(wasm)?;
    let cache = cache.and_then(|parent| Cache::open(&parent.join("code"), CACHE_CAPACITY));
    let key = Key::new((engine.precompile_compatibility_hash(), wasm));
    if let Some(code) = cache.as_ref().and_then(|cache| cache.get(key)) {
        return Ok(code);
    }
    let code = engine.precompile_module(wasm).map_err(|error| anyhow!("the module is not valid: {error:#}"))?;
    cache.inspect(|cache| cache.put(key, &code));
    Ok(code)
}

fn use_common_instructions(config: &mut Config) -> Result<()> {
    // Naming the target keeps wasmtime from looking at the processor.
    config.target(&target_lexicon::HOST.to_string()).map_err(|error| anyhow!("{error:#}"))?;
    if cfg!(target_arch = "x86_64") {
        // SAFETY: wasmtime refuses to load code that the processor cannot run.
        unsafe { config.cranelift_flag_enable("x86-64-v2") };
    }
    Ok(())
}

fn check_imports(module: &Module) -> Result<()> {
    for import in module.imports() {
        match import.module() {
            medlar_imports::MODULE if medlar_imports::NAMES.contains(&import.name()) => {}
            medlar_imports::MODULE => bail!("it imports `{}`, and needs a newer medlar", import.name()),
            "wasi_snapshot_preview1" => bail!(
                "it was built with --target wasi, and medlar is not a WASI host: run it with one, as in `wasmtime \
                 FILE`, or build it without that option"
            ),
            other => bail!("it imports `{}` from `{other}`, which only its embedder can supply", import.name()),
        }
    }
    Ok(())
}

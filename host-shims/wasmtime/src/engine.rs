//! The engine's settings, and the way from a module's bytes to its machine code.

use anyhow::{Result, anyhow};
use wasmtime::{Config, Engine, Module, ProfilingStrategy};

use crate::Options;
use crate::cache::{Cache, Key};

const WASM_STACK: usize = 240 << 20;
/// Leaves room for the host's own frames.
pub const THREAD_STACK: usize = WASM_STACK + (16 << 20);
/// All that 32-bit addresses reach. With this much reserved, and a guard after it, no access needs a bounds check.
pub const MEMORY_LIMIT: u64 = 1 << 32;
const MEMORY_GUARD: u64 = 1 << 31;

pub fn load(wasm: &[u8], options: &Options) -> Result<Module> {
    let engine = Engine::new(&config(options)).map_err(|error| anyhow!("cannot set up wasmtime: {error:#}"))?;
    let cache = options.cache.as_deref().and_then(Cache::open);
    let key = Key::new(wasm, engine.precompile_compatibility_hash());

    // SAFETY: only this user can write to the cache, and it returns only the very bytes that were stored for the key.
    let cached = cache.as_ref().and_then(|cache| unsafe { Module::deserialize(&engine, cache.get(key)?) }.ok());
    if let Some(module) = cached {
        return Ok(module);
    }
    let module = Module::from_binary(&engine, wasm).map_err(|error| anyhow!("the module is not valid: {error:#}"))?;
    if let (Some(cache), Ok(code)) = (cache, module.serialize()) {
        cache.put(key, &code);
    }
    Ok(module)
}

fn config(options: &Options) -> Config {
    let mut config = Config::new();
    config
        .max_wasm_stack(WASM_STACK)
        .async_stack_size(THREAD_STACK)
        .memory_reservation(MEMORY_LIMIT)
        .memory_guard_size(MEMORY_GUARD)
        .memory_may_move(false)
        // Data lies on both sides of the nursery, so an image of memory would be megabytes of zeros.
        .memory_init_cow(false)
        .table_lazy_init(false)
        .wasm_branch_hinting(true)
        .generate_address_map(options.perf_map)
        .native_unwind_info(cfg!(windows));
    if options.perf_map {
        config.profiler(ProfilingStrategy::PerfMap);
    }
    config
}

//! The engine's settings. Machine code loads only under the settings that it was compiled with.

use anyhow::{Result, anyhow};
use wasmtime::{Config, Engine};

const WASM_STACK: usize = 240 << 20;
/// Leaves room for the host's own frames.
pub const THREAD_STACK: usize = WASM_STACK + (16 << 20);
/// All that 32-bit addresses reach. With this much reserved, and a guard after it, no access needs a bounds check.
pub const MEMORY_LIMIT: u64 = 1 << 32;
const MEMORY_GUARD: u64 = 1 << 31;

pub fn config() -> Config {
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
        // Otherwise these depend on the cargo features, which the launcher has fewer of.
        .gc_support(false)
        .wasm_gc(false)
        .wasm_features(wasmtime::WasmFeatures::EXCEPTIONS, false)
        .generate_address_map(false)
        .native_unwind_info(cfg!(windows));
    config
}

pub fn create(config: &Config) -> Result<Engine> {
    Engine::new(config).map_err(|error| anyhow!("cannot set up wasmtime: {error:#}"))
}

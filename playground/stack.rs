//! The build script of both workers, whose libraries recurse as deeply as the source nests.

/// Enough that the engine's own stack runs out first, which the worker can tell from a crash.
const STACK_BYTES: usize = 32 << 20;

fn main() {
    println!("cargo::rerun-if-changed=../stack.rs");
    println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
}

//! Builds `wasm-runtime`, which the code generator embeds.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use medlar_abi::memory::{RUNTIME_END, RUNTIME_START};

const TARGET: &str = "wasm32-unknown-unknown";
const STACK_SIZE: u32 = 128 << 10;

/// What the runtime is made from, relative to the repository.
const SOURCES: [&str; 7] = [
    "wasm-runtime/src",
    "wasm-runtime/Cargo.toml",
    "wasm-runtime/Cargo.lock",
    "wasm-runtime/.cargo",
    "compiler/abi/src",
    "host-shims/imports/src",
    "host-shims/wasi",
];

fn main() {
    let manifest = path_from("CARGO_MANIFEST_DIR");
    let repository = manifest.ancestors().nth(2).expect("the crate lies in compiler/");
    let out = path_from("OUT_DIR");
    // Beside the profile's `build` folder, so that checks and builds share one.
    let target_dir = out.ancestors().nth(3).unwrap_or(&out).join("wasm-runtime");
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", repository.join(source).display());
    }

    let mut cargo = Command::new(path_from("CARGO"));
    for (name, _) in env::vars_os().filter(|(name, _)| shapes_the_outer_build(&name.to_string_lossy())) {
        cargo.env_remove(name);
    }
    let status = cargo
        .current_dir(repository.join("wasm-runtime"))
        .args(["build", "--quiet", "--release", "--target", TARGET, "--target-dir"])
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags(repository).join("\x1f"))
        .status()
        .expect("cargo starts");
    assert!(status.success(), "wasm-runtime did not build");
    let built = target_dir.join(TARGET).join("release/medlar_runtime.wasm");
    std::fs::copy(built, out.join("runtime.wasm")).expect("the runtime was built");
}

fn path_from(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("cargo sets {variable}")).into()
}

/// Where packages come from is still the user's business; how they are compiled is not.
fn shapes_the_outer_build(variable: &str) -> bool {
    const PREFIXES: [&str; 8] = [
        "CARGO_BUILD_",
        "CARGO_ENCODED_",
        "CARGO_INCREMENTAL",
        "CARGO_PROFILE_",
        "CARGO_TARGET_",
        "CLIPPY_",
        "RUSTC_",
        "RUSTFLAGS",
    ];
    PREFIXES.iter().any(|prefix| variable.starts_with(prefix))
}

fn flags(repository: &Path) -> Vec<String> {
    let link_args = [
        "--emit-relocs".into(),
        "--no-stack-first".into(),
        format!("--global-base={RUNTIME_START}"),
        format!("-zstack-size={STACK_SIZE}"),
        // Linking fails if the stack and the data need more.
        format!("--initial-memory={RUNTIME_END}"),
    ];
    let mut flags: Vec<_> = link_args.iter().map(|arg| format!("-Clink-arg={arg}")).collect();
    flags.push("-Ctarget-feature=+simd128".into());
    // An indirect jump costs more than the few tests that the runtime's matches need.
    flags.push("-Cjump-tables=no".into());
    // Stripping would take the relocations too.
    flags.push("-Cstrip=none".into());
    flags.push(format!("--remap-path-prefix={}=medlar", repository.display()));
    if let Some(home) = env::var_os("CARGO_HOME") {
        flags.push(format!("--remap-path-prefix={}=cargo", Path::new(&home).display()));
    }
    flags
}

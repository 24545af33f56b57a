//! Builds the launcher, which `--target native` puts in front of a program's machine code.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// What the launcher is made from, relative to the repository.
const SOURCES: [&str; 5] =
    ["host-shims/native", "host-shims/wasmtime", "host-shims/imports", "Cargo.toml", "Cargo.lock"];

/// Flags such as `-Ctarget-cpu=native` suit this machine's medlar, but not what it builds for other machines.
const OUTER_SETTINGS: [&str; 4] =
    ["CARGO_ENCODED_RUSTFLAGS", "CARGO_INCREMENTAL", "CLIPPY_ARGS", "RUSTC_WORKSPACE_WRAPPER"];

fn main() {
    let variable = |name| env::var_os(name).map(PathBuf::from).unwrap_or_else(|| panic!("cargo sets {name}"));
    let (manifest, out, target) = (variable("CARGO_MANIFEST_DIR"), variable("OUT_DIR"), variable("TARGET"));
    let repository = manifest.ancestors().nth(2).expect("the crate lies in compiler/");
    // Beside the profile's `build` folder, so that checks and builds share one.
    let target_dir = out.ancestors().nth(3).unwrap_or(&out).join("launcher");
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={}", repository.join(source).display()));

    let mut cargo = Command::new(variable("CARGO"));
    OUTER_SETTINGS.iter().for_each(|name| _ = cargo.env_remove(name));
    let status = cargo
        .current_dir(repository)
        .args(["build", "--quiet", "--package", "medlar-launcher", "--profile", "launcher", "--target"])
        .arg(&target)
        .arg("--target-dir")
        .arg(&target_dir)
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the launcher did not build");
    let extension = if env::var_os("CARGO_CFG_WINDOWS").is_some() { "exe" } else { "" };
    let built = target_dir.join(target).join("launcher/medlar-launcher").with_extension(extension);
    fs::copy(built, out.join("launcher")).expect("the launcher was built");
}

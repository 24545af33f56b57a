//! The grammar of the command line. Doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum};
use jiff::SignedDuration;
use serde::Serialize;

/// Compiles TypeScript and JavaScript to small, fast WebAssembly
#[derive(Parser)]
#[command(name = "medlar", version)]
pub enum Command {
    /// Run a program, from its source or from a built module
    #[command(override_usage = "medlar run [OPTIONS] <FILE> [ARGS]...")]
    Run(Run),
    /// Compile a program to a WebAssembly module or a native executable
    Build(Build),
    /// Run programs on every target and on Node, and compare what they do
    Parity(Parity),
    /// Start a project
    Init(Init),
    /// Report a program's errors and warnings, without building it
    Check(crate::tools::check::Check),
    /// Say what makes a program slow or its module big
    Explain(crate::tools::explain::Explain),
    /// List what a module exports
    Decls(crate::tools::decls::Decls),
    /// Format source files
    Fmt(crate::tools::fmt::Fmt),
    /// Run the language server
    Lsp(crate::lsp::Lsp),
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub compiler: Compiler,
    /// Afterwards, print bytes allocated, collections and peak memory on stderr
    #[arg(long)]
    pub stats: bool,
    /// End the program if it needs more memory than this, such as 64M or 1.5G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// End the program if it runs for longer than this, such as 10 (seconds), 500ms or 2m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub timeout: Option<Duration>,
    /// The source file or module. All that follows it is passed to the program
    #[arg(value_name = "FILE", required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Build {
    /// The source file
    pub file: PathBuf,
    /// Where to write the result
    #[arg(short, long, value_name = "OUT", required_unless_present = "emit")]
    pub output: Option<PathBuf>,
    /// Write text instead of a module, to stdout unless there is an OUT
    #[arg(long, value_name = "FORM", conflicts_with_all = ["target", "wasm_opt"])]
    pub emit: Option<Text>,
    /// What to build
    #[arg(long, default_value = "wasm")]
    pub target: Target,
    /// Also write a loader for Node and browsers: OUT, with the ending `.mjs`
    #[arg(long, conflicts_with = "emit")]
    pub js: bool,
    /// Make the exports callable, and write a loader (`.mjs`) and its types (`.d.mts`) beside OUT
    #[arg(long)]
    pub lib: bool,
    /// For WASI: the native stack that the host has [default: 512K]
    #[arg(long, value_name = "SIZE", value_parser = stack_size)]
    pub stack: Option<u32>,
    /// For a native executable: the processors that it runs on [default: any]
    #[arg(long)]
    pub cpu: Option<Cpu>,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// A module for `medlar run` and the JavaScript host
    Wasm,
    /// A command for any host of WASI preview 1
    Wasi,
    /// An executable for this system, which needs nothing installed
    Native,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Cpu {
    /// All of this architecture
    Any,
    /// Those with every extension that this machine's has
    Native,
}

#[derive(Args)]
pub struct Parity {
    /// Programs, or folders of them. A folder with a `main` file is one program
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Where to run them
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "node,wasmtime,js,chromium,wasi,native")]
    pub targets: Vec<Host>,
    /// Print JSON instead of the matrix
    #[arg(long)]
    pub json: bool,
    /// How long each run may take
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "60")]
    pub timeout: Duration,
    /// How many programs to check at once [default: one for each core]
    #[arg(short, long, value_name = "COUNT")]
    pub jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Host {
    /// The source, on Node
    Node,
    /// The module, on `medlar run`
    Wasmtime,
    /// The module, on the JavaScript host in Node
    Js,
    /// The module, on the JavaScript host in headless Chromium
    #[value(alias = "browser")]
    Chromium,
    /// The WASI build, on `node:wasi`
    Wasi,
    /// The native executable
    Native,
}

#[derive(Args)]
pub struct Init {
    /// Where. Files that are already there are kept
    #[arg(default_value = ".")]
    pub folder: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Text {
    /// The compiler's IR, as the code generator gets it
    Ir,
    /// The module, in the WebAssembly text format
    Wat,
}

#[derive(Args, Clone, Copy, Hash)]
pub struct Compiler {
    /// Make the module smaller with Binaryen's wasm-opt
    #[arg(short = 'O')]
    pub wasm_opt: bool,
    /// Keep the program's code generic, and skip the optimiser
    #[arg(long)]
    pub no_opt: bool,
    /// Collect garbage far more often than needed, and poison freed memory
    #[arg(long)]
    pub gc_stress: bool,
    /// Check the IR after every pass
    #[arg(long, hide = true)]
    pub verify: bool,
    /// Keep function names for profilers, and when running, write a map for `perf`
    #[arg(long)]
    pub debug: bool,
}

fn size(text: &str) -> Result<u64, String> {
    parse_size::Config::new().with_binary().parse_size(text).map_err(|_| "expected a size, such as 64M or 1.5G".into())
}

fn stack_size(text: &str) -> Result<u32, String> {
    let bytes = u32::try_from(size(text)?).ok().filter(|&bytes| bytes >= 64 << 10);
    bytes.ok_or_else(|| "expected at least 64K, and less than 4G".into())
}

fn duration(text: &str) -> Result<Duration, String> {
    let span = text.parse::<SignedDuration>().or_else(|_| format!("{text}s").parse());
    let positive = span.ok().filter(SignedDuration::is_positive).map(SignedDuration::unsigned_abs);
    positive.ok_or_else(|| "expected a time above zero, such as 10 (seconds), 500ms or 2m".into())
}

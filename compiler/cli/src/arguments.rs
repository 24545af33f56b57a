//! The grammar of the command line. Doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

/// Compiles TypeScript and JavaScript to small, fast WebAssembly
#[derive(Parser)]
#[command(name = "medlar", version)]
pub enum Command {
    /// Run a program, from its source or from a built module
    #[command(override_usage = "medlar run [OPTIONS] <FILE> [ARGS]...")]
    Run(Run),
    /// Compile a program to a WebAssembly module
    Build(Build),
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub compiler: Compiler,
    /// Afterwards, print bytes allocated, collections and peak memory on stderr
    #[arg(long)]
    pub stats: bool,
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
    #[arg(long, value_name = "FORM")]
    pub emit: Option<Text>,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Text {
    /// The compiler's IR, as the code generator gets it
    Ir,
    /// The module, in the WebAssembly text format
    Wat,
}

#[derive(Args, Clone, Copy)]
pub struct Compiler {
    /// Keep the program's code generic, and skip the optimiser
    #[arg(long)]
    pub no_opt: bool,
    /// Collect garbage far more often than needed, and poison freed memory
    #[arg(long)]
    pub gc_stress: bool,
    /// Check the IR after every pass
    #[arg(long, hide = true)]
    pub verify: bool,
    /// Keep function names, and when running, write a map for `perf`
    #[arg(long, hide = true)]
    pub debug: bool,
}

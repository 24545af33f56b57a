//! Lowers the prelude, so that the compiler starts from its IR and never parses it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io, thread};

const PRELUDE: &str = "../prelude";
const STACK_BYTES: usize = 256 << 20;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> io::Result<ExitCode> {
    println!("cargo::rerun-if-changed={PRELUDE}");
    Ok(match thread::Builder::new().stack_size(STACK_BYTES).spawn(lower)?.join() {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(failure)) => {
            println!("cargo::error=in the prelude: {}", failure.to_string().replace('\n', " "));
            ExitCode::SUCCESS
        }
        Err(_panic) => ExitCode::FAILURE,
    })
}

fn lower() -> Result<(), Failure> {
    let mut sources = Vec::new();
    collect(Path::new(PRELUDE), "", &mut sources)?;
    sources.sort();
    let files: Vec<_> = sources.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let prelude = medlar_front::lower_prelude(&files)?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("prelude.bin"), prelude.encode())?)
}

/// Gathers the text of each TypeScript file, under a name that is the same on every system.
fn collect(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{name}/"), sources)?;
        } else if name.ends_with(".ts") {
            sources.push((name, fs::read_to_string(entry.path())?));
        }
    }
    Ok(())
}

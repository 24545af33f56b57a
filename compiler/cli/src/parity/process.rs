//! Runs a command to its end, within limits.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// For each stream.
pub const MOST_OUTPUT: u64 = 64 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub code: i32,
}

/// The output goes through files in the folder: Node drops what a pipe has not taken when a program exits.
pub fn run(mut command: Command, input: Option<&Path>, folder: &Path, limit: Duration) -> Result<Outcome> {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.join(name));
    command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    command.stdin(input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
    let mut child = spawn(&mut command).with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let code = wait(&mut child, [&stdout, &stderr], limit).inspect_err(|_| {
        child.kill().and_then(|()| child.wait()).ok();
    })?;
    Ok(Outcome { stdout: fs::read(stdout)?, stderr: fs::read(stderr)?, code })
}

/// Gives every host the same surroundings. WASI has no time zone but UTC.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("TZ", "UTC").env_remove("FORCE_COLOR");
    command
}

/// A new executable is busy while another thread's child, which is about to close it, still has it open.
fn spawn(command: &mut Command) -> io::Result<Child> {
    loop {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(POLL_INTERVAL),
            result => return result,
        }
    }
}

fn wait(child: &mut Child, outputs: [&Path; 2], limit: Duration) -> Result<i32> {
    let started = Instant::now();
    loop {
        let status = child.try_wait()?;
        if outputs.iter().any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > MOST_OUTPUT)) {
            bail!("it wrote more than {} MiB", MOST_OUTPUT >> 20);
        }
        match status {
            Some(status) => return status.code().with_context(|| format!("it ended by {status}")),
            None if started.elapsed() > limit => bail!("it did not end in {limit:?}"),
            None => thread::sleep(POLL_INTERVAL),
        }
    }
}

//! Runs the `medlar` binary in a folder of its own, with its own cache.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const TIME_LIMIT: Duration = Duration::from_secs(180);

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    /// `None` after a signal.
    pub code: Option<i32>,
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Any program, to be run in this folder.
    pub fn tool(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command.env("MEDLAR_CACHE_DIR", self.path("cache")).env("TZ", "UTC");
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_medlar"));
        command.args(arguments);
        command
    }

    pub fn medlar(&self, arguments: &[&str]) -> Outcome {
        self.outcome(&mut self.command(arguments))
    }

    pub fn outcome(&self, command: &mut Command) -> Outcome {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.path(name));
        let create = |path| File::create(path).unwrap();
        let child = command.stdout(create(&stdout)).stderr(create(&stderr)).spawn();
        let code = wait(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")));
        let read = |path| fs::read_to_string(path).expect("medlar writes UTF-8");
        Outcome { stdout: read(stdout), stderr: read(stderr), code }
    }
}

/// The exit code. A process that hangs fails the test.
pub fn wait(mut child: Child) -> Option<i32> {
    let started = Instant::now();
    while started.elapsed() < TIME_LIMIT {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    panic!("no answer in {TIME_LIMIT:?}");
}

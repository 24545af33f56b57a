//! Headless Chromium, through `scripts/chromium.mts`. Each request and each answer is one line of JSON.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::json;

use super::process::{MOST_OUTPUT, Outcome};

pub struct Browser {
    driver: Child,
    answers: BufReader<ChildStdout>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Code(i32),
    Failure(String),
}

impl Browser {
    pub fn start(driver: &mut Command, chromium: &Path) -> Result<Self> {
        let mut driver = driver.arg(chromium).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut browser = Self { answers: BufReader::new(driver.stdout.take().expect("it is piped")), driver };
        browser.answer()?;
        Ok(browser)
    }

    pub fn run(&mut self, module: &Path, input: Option<&Path>, folder: &Path, limit: Duration) -> Result<Outcome> {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.join(name));
        let input = input.map(fs::canonicalize).transpose()?;
        let request = json!({
            "module": module.to_string_lossy(),
            "stdin": input.as_deref().map(Path::to_string_lossy),
            "outputs": [stdout.to_string_lossy(), stderr.to_string_lossy()],
            "seconds": limit.as_secs_f64(),
            "mostOutput": MOST_OUTPUT,
        });
        writeln!(self.driver.stdin.as_ref().expect("it is piped"), "{request}").context("Chromium has ended")?;
        let code = self.answer()?;
        Ok(Outcome { stdout: fs::read(stdout)?, stderr: fs::read(stderr)?, code })
    }

    fn answer(&mut self) -> Result<i32> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        match serde_json::from_str(&line).ok().context("Chromium has ended")? {
            Answer::Code(code) => Ok(code),
            Answer::Failure(message) => Err(anyhow!(message)),
        }
    }
}

impl Drop for Browser {
    /// Waiting closes the driver's input, at which it closes Chromium.
    fn drop(&mut self) {
        self.driver.wait().ok();
    }
}

//! The result of `medlar parity`. As JSON it is these types, and as text a matrix of them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::compare::{Comparison, Difference, Stream};
use super::hosts::Run;
use super::process::Outcome;
use super::programs::Program;
use crate::arguments::Host;

const COLUMN: usize = 11;

#[derive(Serialize)]
pub struct Report {
    pub ok: bool,
    pub targets: Vec<Host>,
    pub paths: Vec<PathCount>,
    pub programs: Vec<Row>,
}

#[derive(Serialize)]
pub struct PathCount {
    pub path: String,
    pub programs: usize,
    pub agree: usize,
}

#[derive(Serialize)]
pub struct Row {
    program: String,
    pub ok: bool,
    /// Why it could not be built.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    runs: BTreeMap<Host, Cell>,
    #[serde(flatten)]
    comparison: Comparison,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    /// The streams are given by their Adler-32, in hexadecimal.
    Ended {
        stdout: String,
        stderr: String,
        exit: i32,
    },
    Failed {
        error: String,
    },
}

pub fn heading(targets: &[Host]) -> String {
    table_line("", targets.iter().map(name))
}

impl Report {
    pub fn summary(&self) -> String {
        let mut text = String::from("\n");
        if self.programs.iter().any(|row| !row.comparison.exempt.is_empty()) {
            text += "~ differs only in stack frames, paths or the form of an uncaught error\n";
        }
        for PathCount { path, programs, agree } in &self.paths {
            let noun = if *programs == 1 { "program" } else { "programs" };
            text += &format!("{path}: {programs} {noun}, {agree} the same, {} different\n", programs - agree);
        }
        text
    }
}

impl Row {
    pub fn new(program: &Program, runs: &[Run], comparison: Comparison) -> Self {
        let cell = |run: &anyhow::Result<Outcome>| match run {
            Ok(outcome) => {
                let sum = |bytes| format!("{:08x}", adler2::adler32_slice(bytes));
                Cell::Ended { stdout: sum(&outcome.stdout), stderr: sum(&outcome.stderr), exit: outcome.code }
            }
            Err(error) => Cell::Failed { error: format!("{error:#}") },
        };
        Self {
            program: program.entry.display().to_string(),
            ok: comparison.differences.is_empty() && runs.iter().all(|(_, run)| run.is_ok()),
            error: None,
            runs: runs.iter().map(|(host, run)| (*host, cell(run))).collect(),
            comparison,
        }
    }

    pub fn unbuilt(program: &Program, error: &anyhow::Error) -> Self {
        let error = crate::describe(error, medlar_driver::Style::Plain);
        Self { ok: false, error: Some(error), ..Self::new(program, &[], Comparison::default()) }
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}: {}\n", self.program, if self.ok { "ok" } else { "FAILED" });
        if let Some(error) = &self.error {
            return error.lines().fold(text, |text, line| text + format!("  {line}").trim_end() + "\n");
        }
        for stream in Stream::ALL {
            text += &table_line(&name(&stream), self.runs.iter().map(|(&host, cell)| self.entry(host, cell, stream)));
        }
        for (host, cell) in &self.runs {
            if let Cell::Failed { error } = cell {
                text += &format!("  {}: {error}\n", name(host));
            }
        }
        self.comparison.differences.iter().fold(text, |text, difference| text + describe(difference).as_str())
    }

    fn entry(&self, host: Host, cell: &Cell, stream: Stream) -> String {
        let Cell::Ended { stdout, stderr, exit } = cell else { return "-".into() };
        let Comparison { differences, exempt } = &self.comparison;
        // A difference from Node is that of all the targets, so it is marked in Node's column.
        let odd_one = |it: &Difference| if it.against == Host::Node { Host::Node } else { it.target };
        let mark = if differences.iter().any(|it| (it.stream, odd_one(it)) == (stream, host)) {
            "!"
        } else if exempt.iter().any(|it| (it.stream, it.target) == (stream, host)) {
            "~"
        } else {
            ""
        };
        match stream {
            Stream::Stdout => format!("{stdout}{mark}"),
            Stream::Stderr => format!("{stderr}{mark}"),
            Stream::Exit => format!("{exit}{mark}"),
        }
    }
}

fn describe(Difference { stream, target, against, line, actual, expected }: &Difference) -> String {
    let (target, against) = (name(target), name(against));
    if *stream == Stream::Exit {
        let [actual, expected] = [actual, expected].map(|code| code.as_deref().unwrap_or_default());
        return format!("  exit code is {actual} on {target}, and {expected} on {against}\n");
    }
    let side = |host: &str, text: &Option<String>| {
        format!("    {host:COLUMN$}{}\n", text.as_ref().map_or("(the end)".into(), |text| format!("{text:?}")))
    };
    format!("  {} differs at line {line}\n{}{}", name(stream), side(&against, expected), side(&target, actual))
}

fn table_line(label: &str, entries: impl Iterator<Item = String>) -> String {
    let line = entries.fold(format!("  {label:8}"), |line, entry| format!("{line}{entry:COLUMN$}"));
    format!("{}\n", line.trim_end())
}

/// The text has the names that the JSON has.
fn name(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|name| Some(name.as_str()?.to_owned())).unwrap_or_default()
}

//! `medlar parity`: runs programs on every target and on Node, and compares what they do.

mod browser;
mod compare;
mod hosts;
mod process;
mod programs;
mod reference;
mod report;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use self::hosts::Hosts;
use self::programs::Program;
use self::report::{PathCount, Report, Row};
use crate::arguments::Parity;

pub fn parity(parity: &Parity) -> Result<ExitCode> {
    let mut targets = parity.targets.clone();
    targets.sort();
    targets.dedup();
    ensure!(targets.len() > 1, "there is nothing to compare: --targets needs at least two");
    let found = parity.paths.iter().map(|path| programs::find(path)).collect::<Result<Vec<_>>>()?;
    let hosts = Hosts::find(&targets, parity)?;

    let print = |text: &str| io::stdout().write_all(text.as_bytes()).context("cannot write to stdout");
    let print_text = |text: String| if parity.json { Ok(()) } else { print(&text) };
    let mut rows = Vec::new();
    print_text(report::heading(&targets))?;
    check_all(&found.iter().flatten().collect::<Vec<_>>(), &hosts, parity.jobs, |row| {
        print_text(row.text())?;
        rows.push(row);
        Ok(())
    })?;

    let mut rest = rows.iter();
    let counts = parity.paths.iter().zip(&found).map(|(path, programs)| PathCount {
        path: path.display().to_string(),
        programs: programs.len(),
        agree: rest.by_ref().take(programs.len()).filter(|row| row.ok).count(),
    });
    let report = Report { ok: rows.iter().all(|row| row.ok), targets, paths: counts.collect(), programs: rows };
    print(&if parity.json { serde_json::to_string_pretty(&report)? + "\n" } else { report.summary() })?;
    Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Checks several programs at once, and hands on their rows in order.
fn check_all(
    programs: &[&Program],
    hosts: &Hosts,
    jobs: Option<NonZero<usize>>,
    mut take: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let queue = Mutex::new(programs.iter().enumerate());
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 0..jobs.min(programs.len()) {
            let sender = sender.clone();
            let work =
                move || std::iter::from_fn(next).try_for_each(|(at, it)| sender.send((at, check(it, hosts))).ok());
            let worker = thread::Builder::new().stack_size(medlar_driver::STACK_BYTES);
            worker.spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        drop(sender);
        let (mut early, mut taken) = (BTreeMap::new(), 0);
        for (index, row) in finished {
            early.insert(index, row);
            while let Some(row) = early.remove(&taken) {
                take(row)?;
                taken += 1;
            }
        }
        Ok(())
    })
}

fn check(program: &Program, hosts: &Hosts) -> Row {
    let runs = panic::catch_unwind(AssertUnwindSafe(|| hosts.run(program)));
    match runs.unwrap_or_else(|_| Err(anyhow!(crate::CRASHED))) {
        Ok(runs) => Row::new(program, &runs, compare::compare(&runs, &hosts.names_in_node(program))),
        Err(error) => Row::unbuilt(program, &error),
    }
}

//! Runs programs, and compares what they do with what Node did.
//!
//! A case is `NAME.stdout` beside `NAME.ts` or `NAME/main.ts`, with `NAME.stderr` and `NAME.exit` where those are not
//! empty and 0. Any of JavaScript's and TypeScript's extensions will do.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::support::{Sandbox, repository};

const EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cts", "cjs"];

/// A name, and its options for `medlar run`.
type Mode = (&'static str, &'static [&'static str]);
const OPTIMIZED: Mode = ("optimized", &["--verify"]);
const ALL_MODES: [Mode; 3] = [OPTIMIZED, ("no-opt", &["--no-opt", "--verify"]), ("gc-stress", &["--gc-stress"])];

fn main() -> ExitCode {
    let tests = repository().join("tests");
    let areas = entries(&tests.join("cases")).filter(|path| path.is_dir());
    let mut trials: Vec<_> = areas.flat_map(|area| trials_in(&area, &ALL_MODES)).collect();
    trials.extend(["bench", "packages"].into_iter().flat_map(|folder| trials_in(&tests.join(folder), &[OPTIMIZED])));
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn trials_in(folder: &Path, modes: &[Mode]) -> Vec<Trial> {
    let area = folder.file_name().unwrap().display();
    let mut trials = Vec::new();
    for expected in entries(folder).filter(|path| path.extension().is_some_and(|extension| extension == "stdout")) {
        for &(mode, options) in modes {
            let (name, expected) =
                (format!("{area}/{}/{mode}", expected.file_stem().unwrap().display()), expected.clone());
            trials.push(Trial::test(name, move || run(&expected, options)));
        }
    }
    assert!(!trials.is_empty(), "there are no cases in {}", folder.display());
    trials
}

fn run(expected: &Path, options: &[&str]) -> Result<(), Failed> {
    let source = [expected.to_owned(), expected.with_extension("").join("main")]
        .iter()
        .flat_map(|base| EXTENSIONS.map(|extension| base.with_extension(extension)))
        .find(|path| path.is_file())
        .ok_or("the case has no program")?;
    let outcome = Sandbox::new().medlar(&[&["run"], options, &[&source.to_string_lossy()]].concat());

    let recorded = |extension| fs::read_to_string(expected.with_extension(extension)).ok();
    let code = recorded("exit").map_or(Ok(0), |text| text.trim().parse())?;
    if outcome.code != Some(code) {
        return Err(format!("expected exit code {code}, got {:?}\n{}", outcome.code, outcome.stderr).into());
    }
    compare("stdout", &fs::read_to_string(expected)?, &outcome.stdout)?;
    compare("stderr", &recorded("stderr").unwrap_or_default(), &outcome.stderr)
}

fn compare(stream: &str, expected: &str, actual: &str) -> Result<(), Failed> {
    let [expected, actual] = [expected, actual].map(|text| text.split('\n').map(Some).chain([None]));
    match expected.zip(actual).zip(1..).find(|((expected, actual), _)| expected != actual) {
        None => Ok(()),
        Some(((expected, actual), line)) => {
            let [expected, actual] = [expected, actual].map(|text| text.unwrap_or("(the end)"));
            Err(format!("{stream} differs at line {line}\n  node: {expected}\nmedlar: {actual}").into())
        }
    }
}

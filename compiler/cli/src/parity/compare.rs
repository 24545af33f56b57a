//! Finds where the runs of one program differ.

use std::borrow::Cow;
use std::cmp::Reverse;

use bstr::ByteSlice;
use serde::Serialize;

use super::hosts::Run;
use super::process::Outcome;
use super::reference::{self, Exemption, Names, Pair};
use crate::arguments::Host;

/// How many bytes of a long line are shown, on either side of the first that differs.
const CONTEXT: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
    Exit,
}

#[derive(Default, Serialize)]
pub struct Comparison {
    pub differences: Vec<Difference>,
    pub exempt: Vec<Exempt>,
}

#[derive(Serialize)]
pub struct Difference {
    pub stream: Stream,
    pub target: Host,
    pub against: Host,
    /// From 1, among the lines that are compared.
    pub line: usize,
    /// Those lines, with their line feeds. `None` is past the end.
    pub actual: Option<String>,
    pub expected: Option<String>,
}

/// Outputs that differ only where they may.
#[derive(Serialize)]
pub struct Exempt {
    pub stream: Stream,
    pub target: Host,
    pub reasons: Vec<Exemption>,
}

impl Stream {
    pub const ALL: [Self; 3] = [Self::Stdout, Self::Stderr, Self::Exit];

    fn of(self, outcome: &Outcome) -> Cow<'_, [u8]> {
        match self {
            Self::Stdout => Cow::from(&outcome.stdout),
            Self::Stderr => Cow::from(&outcome.stderr),
            Self::Exit => outcome.code.to_string().into_bytes().into(),
        }
    }
}

pub fn compare(runs: &[Run], names: &Names) -> Comparison {
    let mut comparison = Comparison::default();
    for stream in Stream::ALL {
        let outputs: Vec<_> =
            runs.iter().filter_map(|(host, run)| Some((*host, stream.of(run.as_ref().ok()?)))).collect();
        // Taking what most hosts gave for the standard puts the blame on the odd one.
        let votes = |text| outputs.iter().filter(|(_, other)| other == text).count();
        let targets = outputs.iter().filter(|(host, _)| *host != Host::Node);
        let Some((against, standard)) = targets.min_by_key(|(_, text)| Reverse(votes(text))) else { continue };
        for (target, text) in &outputs {
            let pair = match target {
                Host::Node => reference::against_node(text, standard, stream == Stream::Stderr, names),
                _ => reference::between_targets(text, standard, stream == Stream::Stderr),
            };
            if !pair.is_same() {
                comparison.differences.push(Difference::new(stream, [*target, *against], pair));
            } else if !pair.exemptions.is_empty() {
                comparison.exempt.push(Exempt { stream, target: *target, reasons: pair.exemptions });
            }
        }
    }
    comparison
}

impl Difference {
    fn new(stream: Stream, mut hosts: [Host; 2], Pair { mut sides, .. }: Pair) -> Self {
        // Node is never the one that is wrong.
        if hosts[0] == Host::Node {
            hosts.reverse();
            sides.reverse();
        }
        let shared = &sides[0][..sides[0].iter().zip(&*sides[1]).take_while(|(a, b)| a == b).count()];
        let start = shared.rfind_byte(b'\n').map_or(0, |end| end + 1);
        let [actual, expected] = [&sides[0], &sides[1]]
            .map(|text| text[start..].lines_with_terminator().next().map(|line| excerpt(line, shared.len() - start)));
        let line = shared.iter().filter(|&&byte| byte == b'\n').count() + 1;
        Self { stream, target: hosts[0], against: hosts[1], line, actual, expected }
    }
}

fn excerpt(line: &[u8], column: usize) -> String {
    let (start, end) = (column.saturating_sub(CONTEXT), line.len().min(column + CONTEXT));
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), line[start..end].to_str_lossy(), mark(end < line.len()))
}

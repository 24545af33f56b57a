//! One run of the program: medlar's, and in a race the browser's after it.

use serde::Deserialize;

use crate::project::Invocation;
use crate::transcript::{Piece, Stream, Transcript};

/// How much of a line is shown where two outputs part.
const EXCERPT_BYTES: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Run,
    Race,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Event {
    Output {
        stream: u8,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    Exited(Exit),
    Failed {
        message: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exit {
    pub code: i32,
    pub milliseconds: f64,
    pub peak_memory: Option<f64>,
    /// By an error that nothing caught. Each engine reports that in its own words.
    #[serde(default)]
    uncaught: bool,
}

pub enum Ending {
    Exited(Exit),
    Failed(String),
    Stopped,
}

#[derive(Default)]
pub struct Attempt {
    pub transcript: Transcript,
    pub ending: Option<Ending>,
}

pub struct Run {
    pub mode: Mode,
    pub invocation: Invocation,
    pub medlar: Attempt,
    pub javascript: Option<Attempt>,
    /// What the page shows of medlar's output.
    pub shown: Vec<Piece>,
    pub verdict: Option<Verdict>,
}

pub enum Verdict {
    Agree,
    Differ { what: String, medlar: String, javascript: String },
}

impl Attempt {
    pub fn exit(&self) -> Option<Exit> {
        if let Some(Ending::Exited(exit)) = self.ending { Some(exit) } else { None }
    }
}

impl Run {
    pub fn new(mode: Mode, invocation: Invocation) -> Self {
        Self { mode, invocation, medlar: Attempt::default(), javascript: None, shown: Vec::new(), verdict: None }
    }

    pub fn is_going(&self) -> bool {
        self.javascript.as_ref().unwrap_or(&self.medlar).ending.is_none()
    }

    fn latest(&mut self) -> &mut Attempt {
        self.javascript.as_mut().unwrap_or(&mut self.medlar)
    }

    pub fn print(&mut self, stream: u8, bytes: &[u8]) {
        self.latest().transcript.append(if stream == 1 { Stream::Out } else { Stream::Err }, bytes);
    }

    pub fn end(&mut self, ending: Ending) {
        let attempt = self.latest();
        attempt.transcript.finish();
        attempt.ending = Some(ending);
        self.refresh();
        self.verdict = self.javascript.as_ref().and_then(|javascript| judge(&self.medlar, javascript));
    }

    pub fn refresh(&mut self) {
        self.shown = self.medlar.transcript.tail();
    }
}

fn judge(medlar: &Attempt, javascript: &Attempt) -> Option<Verdict> {
    let (ours, theirs) = (medlar.exit()?, javascript.exit()?);
    let (medlar, javascript) = (&medlar.transcript, &javascript.transcript);
    let codes = || {
        let (medlar, javascript) = (ours.code.to_string(), theirs.code.to_string());
        (ours.code != theirs.code).then(|| Verdict::Differ { what: "the exit code".into(), medlar, javascript })
    };
    let errors = || match theirs.uncaught {
        true if medlar.stderr.starts_with(&javascript.stderr) => None,
        _ => difference("stderr", &medlar.stderr, &javascript.stderr),
    };
    Some(
        difference("stdout", &medlar.stdout, &javascript.stdout)
            .or_else(codes)
            .or_else(errors)
            .unwrap_or(Verdict::Agree),
    )
}

fn difference(stream: &str, medlar: &[u8], javascript: &[u8]) -> Option<Verdict> {
    if medlar == javascript {
        return None;
    }
    let common = medlar.iter().zip(javascript).take_while(|(ours, theirs)| ours == theirs).count();
    let lines = || medlar[..common].split(|&byte| byte == b'\n');
    let start = common - lines().next_back().map_or(0, <[u8]>::len).min(EXCERPT_BYTES / 2);
    let excerpt = |output: &[u8]| match output[start..].split_inclusive(|&byte| byte == b'\n').next() {
        Some(line) => String::from_utf8_lossy(&line[..line.len().min(EXCERPT_BYTES)]).replace('\n', "↵"),
        None => "(the end of the output)".into(),
    };
    let what = format!("line {} of {stream}", lines().count());
    Some(Verdict::Differ { what, medlar: excerpt(medlar), javascript: excerpt(javascript) })
}

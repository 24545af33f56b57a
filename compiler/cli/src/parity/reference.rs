//! Where Node is not the reference: takes those parts out of its output and of medlar's, and leaves all the rest.

use std::borrow::Cow;

use bstr::ByteSlice;
use serde::Serialize;

const REPORT: &[u8] = b"Uncaught ";
const OVERFLOW: &[u8] = b"Uncaught RangeError: Maximum call stack size exceeded";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exemption {
    UncaughtReport,
    StackFrames,
    Paths,
    StackDepth,
}

/// What Node says where a module, which knows nothing of this machine, says `medlar` and `/`.
#[derive(Default)]
pub struct Names {
    pub host: String,
    pub folder: String,
}

/// Two outputs, and what has been left out of them.
pub struct Pair<'a> {
    pub sides: [Cow<'a, [u8]>; 2],
    pub exemptions: Vec<Exemption>,
}

impl<'a> Pair<'a> {
    fn new(sides: [&'a [u8]; 2]) -> Self {
        Self { sides: sides.map(Cow::Borrowed), exemptions: Vec::new() }
    }

    pub fn is_same(&self) -> bool {
        self.sides[0] == self.sides[1]
    }

    /// Nothing is left out of outputs that already agree.
    fn exempt(mut self, exemption: Exemption, cut: impl FnOnce(&[u8], &[u8]) -> Option<[Vec<u8>; 2]>) -> Self {
        if !self.is_same()
            && let Some(sides) = cut(&self.sides[0], &self.sides[1]).map(|sides| sides.map(Cow::Owned))
            && sides != self.sides
        {
            self.sides = sides;
            self.exemptions.push(exemption);
        }
        self
    }
}

/// Hosts differ in one thing only: how deep the stack is, and so in the frames of an overflow.
pub fn between_targets<'a>(first: &'a [u8], second: &'a [u8], is_stderr: bool) -> Pair<'a> {
    Pair::new([first, second]).exempt(Exemption::StackDepth, |first, second| {
        let cut = |text: &[u8]| {
            let (before, report) = text.split_at(text.rfind(OVERFLOW).filter(|_| is_stderr)?);
            Some([before, &without_frames(report)].concat())
        };
        Some([cut(first)?, cut(second)?])
    })
}

pub fn against_node<'a>(node: &'a [u8], medlar: &'a [u8], is_stderr: bool, names: &Names) -> Pair<'a> {
    Pair::new([node, medlar])
        .exempt(Exemption::StackFrames, |node, medlar| Some([without_frames(node), without_frames(medlar)]))
        .exempt(Exemption::Paths, |node, medlar| Some([names.as_in_medlar(node), names.as_in_medlar(medlar)]))
        .exempt(Exemption::UncaughtReport, |node, medlar| before_reports(node, medlar).filter(|_| is_stderr))
}

impl Names {
    fn as_in_medlar(&self, text: &[u8]) -> Vec<u8> {
        let replacements =
            [(self.host.clone(), "medlar"), (format!("{}/", self.folder), "/"), (self.folder.clone(), "/")];
        let meaningful = replacements.iter().filter(|(name, _)| name.len() > 1);
        meaningful.fold(text.to_vec(), |text, (name, replacement)| text.replace(name, replacement))
    }
}

/// What the program itself wrote, if both outputs go on with a report of the same uncaught error.
fn before_reports(node: &[u8], medlar: &[u8]) -> Option<[Vec<u8>; 2]> {
    // Node signs its report, but does not mark where it starts. medlar does.
    node.lines().next_back()?.strip_prefix(b"Node.js v")?;
    let shared = node.iter().zip(medlar).take_while(|(a, b)| a == b).count();
    let start = medlar[..medlar.len().min(shared + REPORT.len())].rfind(REPORT)?;
    let report = node[start..].trim_ascii_start();
    // It starts with the place of the throw, so anything else there is output that medlar lacks.
    let (_, line) = report.lines().next()?.rsplit_once_str(":")?;
    let headline = medlar[start + REPORT.len()..].lines().next()?;
    let message = headline.split_once_str("Error: ").map(|(_, message)| message);
    let is_same_error = !line.is_empty()
        && line.iter().all(u8::is_ascii_digit)
        && message.is_none_or(|message| report.lines().any(|line| line.ends_with(&[b": ", message].concat())));
    is_same_error.then(|| [node[..start].to_vec(), medlar[..start].to_vec()])
}

/// What follows an error's last frame on its line, such as the ` {` before its properties, joins the line before.
fn without_frames(text: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    for (index, line) in text.split_str("\n").enumerate() {
        match after_frame(line).filter(|_| index > 0) {
            Some(rest) => kept.extend(rest),
            None => kept.extend((index > 0).then_some(&b'\n').into_iter().chain(line)),
        }
    }
    kept
}

/// The rest of a line that holds a frame.
fn after_frame(line: &[u8]) -> Option<&[u8]> {
    let text = line.strip_prefix(b"    ")?.trim_ascii_start();
    if text.starts_with(b"... ") && text.ends_with(b" lines matching cause stack trace ...") {
        return Some(b"");
    }
    let text = text.strip_prefix(b"at ")?;
    let frame = [&b" {"[..], b","].iter().find_map(|rest| text.strip_suffix(*rest)).unwrap_or(text);
    let place = frame.strip_suffix(b")").unwrap_or(frame);
    let is_number = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let is_place = place.ends_with(b"<anonymous>")
        || place.ends_with(b"(native")
        || place.rsplit_once_str("(index ").is_some_and(|(_, index)| is_number(index))
        || place.rsplit_str(":").take(2).filter(|part| is_number(part)).count() == 2;
    is_place.then_some(&text[frame.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODE_REPORT: &str = "file:///app/main.ts:2\nthrow new TypeError('bad');\n^\n\nTypeError: bad\n    at \
                               file:///app/main.ts:2:7\n\nNode.js v26.10.0\n";

    fn agrees(node: &str, medlar: &str) -> bool {
        let names = Names { host: "/usr/bin/node".into(), folder: "/app".into() };
        against_node(node.as_bytes(), medlar.as_bytes(), true, &names).is_same()
    }

    #[test]
    fn only_the_form_of_an_uncaught_report_is_exempt() {
        let node = format!("Uncaught by design\n{NODE_REPORT}");
        assert!(agrees(&node, "Uncaught by design\nUncaught TypeError: bad\n    at main.ts:2:7\n"));
        assert!(!agrees(&node, "Uncaught by design\nUncaught TypeError: other\n"));
        assert!(!agrees(&node, "Uncaught by design\nextra\nUncaught TypeError: bad\n"));
        assert!(!agrees(&node, "Uncaught by design\n"));
        assert!(!agrees(&format!("lost\n{NODE_REPORT}"), "Uncaught TypeError: bad\n"));
        assert!(!agrees("", "Uncaught TypeError: bad\n"));
        assert!(!agrees(NODE_REPORT, ""));
    }

    #[test]
    fn only_frames_are_left_out_of_a_printed_error() {
        let node = "Error: a\n    at f (file:///app/main.ts:1:2)\n    at new Promise (<anonymous>) {\n  code: 1\n}\n";
        assert!(agrees(node, "Error: a\n    at f (main.ts:1:2) {\n  code: 1\n}\n"));
        assert!(!agrees(node, "Error: a\n    at f (main.ts:1:2) {\n  code: 2\n}\n"));
        assert!(!agrees("list\n    at noon\n", "list\n    at night\n"));
        assert!(!agrees("a\n", "a"));
    }

    #[test]
    fn the_names_of_the_host_and_the_entry_are_exempt() {
        assert!(agrees("/usr/bin/node /app/main.ts /app\n", "medlar /main.ts /\n"));
        assert!(!agrees("/app/main.ts\n", "/other.ts\n"));
    }

    #[test]
    fn targets_may_differ_only_in_the_frames_of_an_overflow() {
        let agree = |headline: &str| {
            let [first, second] = ["ping", "pong"].map(|name| format!("{headline}\n    at {name} (main.ts:1:2)\n"));
            between_targets(first.as_bytes(), second.as_bytes(), true).is_same()
        };
        assert!(agree("Uncaught RangeError: Maximum call stack size exceeded"));
        assert!(!agree("Uncaught TypeError: bad"));
    }
}

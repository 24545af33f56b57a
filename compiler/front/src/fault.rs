//! A diagnostic that has yet to be joined with its source.

use swc_common::Span;

use crate::diagnostic::closest;
use crate::source::Sources;
use crate::tokens::Tokens;
use crate::{Code, Diagnostic, Fix, Label};

/// How many faults one stage keeps.
pub const MAX_FAULTS: usize = 100;
/// How many steps of a chain of imports are kept.
const MAX_IMPORTS: usize = 32;

#[derive(Clone)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    code: Code,
    hint: Option<String>,
    label: Option<(Span, &'static str)>,
    /// What should stand in place of `span`.
    replacement: Option<String>,
    /// Those found after it, by stages that went on.
    later: Vec<Fault>,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { span, message, code: Code::Syntax, hint: None, label: None, replacement: None, later: Vec::new() }
    }

    /// `subject` includes its verb: "decorators are".
    pub fn unsupported(span: Span, subject: &str) -> Self {
        Self::new(span, format!("{subject} not supported yet")).with_code(Code::UnsupportedSyntax)
    }

    /// `first` is a dummy for a name that the source does not declare, such as `require`.
    pub fn duplicate(span: Span, first: Span, message: impl Into<String>) -> Self {
        let (first, span) = if first.lo > span.lo { (span, first) } else { (first, span) };
        let label = (!first.is_dummy()).then_some((first, "first declared here"));
        Self { label, ..Self::new(span, message).with_code(Code::DuplicateDeclaration) }
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn with_replacement(self, text: impl Into<String>) -> Self {
        Self { replacement: Some(text.into()), ..self }
    }

    /// If a candidate is close to `name`, with which the span starts, suggests it in place of any other hint.
    pub fn suggesting<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>, sources: &Sources) -> Self {
        let Some(meant) = closest(name, candidates) else { return self };
        let source = sources.containing(self.span.lo);
        let written = source.text_at(self.span).unwrap_or_default();
        let replacement = written.strip_prefix(name).map(|rest| match rest {
            // The rest of the file knows it by the name that it has now.
            "" if Tokens::new(&source.text).filter(|it| it.text == name).nth(1).is_some() => {
                format!("{meant} as {name}")
            }
            _ => format!("{meant}{rest}"),
        });
        Self { replacement, ..self.with_hint(format!("did you mean `{meant}`?")) }
    }

    /// Keeps this fault as the first, or after it.
    pub fn add_to(mut self, first: &mut Option<Self>) {
        let Some(first) = first else { return *first = Some(self) };
        let later = std::mem::take(&mut self.later);
        for fault in std::iter::once(self).chain(later) {
            if first.later.len() + 1 < MAX_FAULTS
                && !first.later.iter().chain([&*first]).any(|it| it.span == fault.span)
            {
                first.later.push(fault);
            }
        }
    }
}

impl Sources {
    /// The fault and all that followed it.
    pub fn diagnose_all(&self, mut fault: Fault) -> Vec<Diagnostic> {
        let later = std::mem::take(&mut fault.later);
        std::iter::once(fault).chain(later).map(|fault| self.diagnose(fault)).collect()
    }

    pub fn diagnose(&self, Fault { span, message, code, hint, label, replacement, .. }: Fault) -> Diagnostic {
        let request = |span: &Span| self.containing(span.lo).request;
        let imports = std::iter::successors(request(&span), request).take(MAX_IMPORTS);
        let Label { path, source, span, .. } = self.label(span, "");
        Diagnostic {
            hint,
            labels: label.map(|(span, message)| self.label(span, message)).into_iter().collect(),
            imports: imports.map(|span| self.label(span, "imported here")).collect(),
            fixes: replacement.map(|text| Fix::replace(span.clone(), &text)).into_iter().collect(),
            ..Diagnostic::new(code, message, &path, &source, span)
        }
    }

    fn label(&self, span: Span, message: &str) -> Label {
        let source = self.containing(span.lo);
        let bytes = source.range(span.with_hi(span.hi.max(span.lo)));
        let [start, end] = [bytes.start, bytes.end].map(|offset| source.text.floor_char_boundary(offset));
        Label { message: message.into(), path: source.path.clone(), source: source.shared_text(), span: start..end }
    }
}

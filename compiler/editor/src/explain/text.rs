//! An explanation for a person to read.

use std::fmt::{self, Display, Write};
use std::path::Path;

use super::{Allocation, Dynamic, Explanation, Function, Object, Report, Signature, Size, Value};
use crate::is_in_package;

/// How long each list may be. The JSON has everything.
const MOST_SIGNATURES: usize = 4;
const MOST_FINDINGS: usize = 8;
const MOST_CAUSES: usize = 5;
const MOST_PARTS: usize = 12;
const MOST_PACKAGE_FUNCTIONS: usize = 10;

impl Explanation {
    pub fn text(&self) -> String {
        self.report.to_string().lines().flat_map(|line| [medlar_driver::printable(line), "\n".into()]).collect()
    }
}

fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// The first lines, and how many more there are.
fn clipped(lines: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut lines: Vec<_> = lines.collect();
    if lines.len() > most + 1 {
        let more = lines.split_off(most).len();
        lines.push(format!("and {} more", grouped(more)));
    }
    lines
}

impl Value {
    pub(super) fn held(&self) -> String {
        match self.representation {
            "none" => format!("inferred as {}", self.ty),
            "boxed" => format!("inferred as {}, held boxed", self.ty),
            "reference" => format!("inferred as {}, held as a reference", self.ty),
            unboxed => format!("inferred as {}, held unboxed as {unboxed}", self.ty),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.name.is_empty() {
            write!(out, "{}: ", self.name)?;
        }
        match (self.representation, &*self.ty) {
            ("none" | "reference", ty) | (_, ty @ "boolean") => out.write_str(ty),
            ("boxed", ty) => write!(out, "boxed {ty}"),
            (unboxed, _) => out.write_str(unboxed),
        }
    }
}

fn listed(values: &[Value]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}) -> {}", listed(&self.parameters), self.result)
    }
}

impl Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.name.starts_with('{') { "object" } else { &self.name };
        match self.bytes {
            Some(bytes) => write!(out, "{name} {{ {} }}, {bytes} bytes", listed(&self.fields)),
            None => write!(out, "array of {}", Value { name: String::new(), ..self.fields[0].clone() }),
        }
    }
}

impl Display for Allocation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "allocates {}", self.what)?;
        self.within.iter().filter(|it| !it.is_empty()).try_for_each(|name| write!(out, " within `{name}`"))?;
        match &self.inlined_at {
            Some(call) if call.file == self.location.file => write!(out, " for the call on line {}", call.start.line)?,
            Some(call) => write!(out, " for the call at {call}")?,
            None => {}
        }
        out.write_str(if self.repeats { ", repeatedly" } else { "" })
    }
}

impl Display for Dynamic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.source.is_empty() {
            write!(out, "`{}`{}: ", self.source, if self.repeats { ", repeatedly" } else { "" })?;
        }
        out.write_str(&self.message)?;
        self.cause.iter().try_for_each(|it| write!(out, "\ncause: {} `{}`: {}", it.location, it.source, it.message))
    }
}

impl Function {
    pub(super) fn is_top_level(&self) -> bool {
        self.name == "(top level)"
    }

    /// A few words.
    pub fn summary(&self) -> String {
        let mut words = Vec::new();
        words.extend(
            (self.signatures.len() > 1 && !self.is_top_level())
                .then(|| format!("specialised {} ways", self.signatures.len())),
        );
        words.extend((!self.inlined_into.is_empty()).then(|| "inlined".into()));
        words.extend(self.is_guarded.then(|| "guarded".into()));
        words.extend((self.bytes > 0).then(|| counted(self.bytes, "byte", "bytes")));
        if words.is_empty() { "no code of its own".into() } else { words.join(", ") }
    }

    pub fn facts(&self) -> Vec<String> {
        if self.signatures.is_empty() {
            return vec!["never called, so it is left out".into()];
        }
        let signatures = self.signatures.iter().filter(|_| !self.is_top_level());
        let mut facts = clipped(signatures.map(|it| format!("compiled as {it}")), MOST_SIGNATURES);
        if !self.inlined_into.is_empty() {
            facts
                .push(format!("inlined into {}", clipped(self.inlined_into.iter().cloned(), MOST_FINDINGS).join(", ")));
        }
        if self.is_guarded {
            facts.push("has a guarded version, for integers and indices in bounds".into());
        }
        let removed =
            self.removed_allocations.iter().map(|it| format!("{} (line {})", it.what, it.location.start.line));
        if !self.removed_allocations.is_empty() {
            facts.push(format!("kept off the heap: {}", clipped(removed, MOST_FINDINGS).join(", ")));
        }
        let mut allocations: Vec<_> = self.allocations.iter().collect();
        allocations.sort_by_key(|it| !it.repeats);
        let mut lines: Vec<_> = allocations.iter().map(|it| format!("line {}: {it}", it.location.start.line)).collect();
        lines.dedup();
        facts.extend(clipped(lines.into_iter(), MOST_FINDINGS));
        let mut dynamic: Vec<_> =
            self.dynamic.iter().filter_map(|it| Some((it, it.location.as_ref()?.start.line))).collect();
        dynamic.sort_by_key(|it| !it.0.repeats);
        facts.extend(clipped(dynamic.iter().map(|(it, line)| format!("line {line}: dynamic {it}")), MOST_FINDINGS));
        facts
    }

    fn is_in_package(&self) -> bool {
        is_in_package(Path::new(&self.location.file))
    }
}

fn section(out: &mut fmt::Formatter, title: &str, lines: &[String]) -> fmt::Result {
    if !lines.is_empty() {
        writeln!(out, "{title}")?;
        lines.iter().try_for_each(|line| writeln!(out, "  {}", line.replace('\n', "\n    ")))?;
        out.write_char('\n')?;
    }
    Ok(())
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (in_packages, own): (Vec<_>, Vec<_>) = self.functions.iter().partition(|it| it.is_in_package());
        let (unused, used): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| it.signatures.is_empty());
        section(out, "Summary", &self.summary())?;
        for function in used {
            section(
                out,
                &format!("{} at {}: {}", function.name, function.location, function.summary()),
                &function.facts(),
            )?;
        }
        let unused = unused.iter().filter(|it| !it.is_top_level()).map(|it| format!("{} at {}", it.name, it.location));
        section(out, "Never called, and left out", &clipped(unused, MOST_FINDINGS))?;

        let mut largest: Vec<_> = in_packages.into_iter().filter(|it| it.bytes > 0).collect();
        largest.sort_by_key(|it| std::cmp::Reverse(it.bytes));
        let line = |it: &&Function| format!("{:>9}  {} at {}", grouped(it.bytes), it.name, it.location);
        section(out, "Largest functions of packages", &clipped(largest.iter().map(line), MOST_PACKAGE_FUNCTIONS))?;

        let objects =
            self.objects.iter().filter(|it| !is_in_package(Path::new(&it.location.file)) && !it.fields.is_empty());
        section(out, "Objects", &clipped(objects.map(|it| format!("{}: {it}", it.location)), 4 * MOST_FINDINGS))?;
        self.size.fmt(out)
    }
}

impl Report {
    pub fn summary(&self) -> Vec<String> {
        let dynamic = || self.functions.iter().flat_map(|it| &it.dynamic);
        let allocations = self.functions.iter().flat_map(|it| &it.allocations).filter(|it| it.repeats).count();
        let mut lines = vec![format!(
            "{} in all. Code that runs repeatedly has {} and {}.",
            counted(self.size.total, "byte", "bytes"),
            counted(dynamic().filter(|it| it.repeats).count(), "dynamic operation", "dynamic operations"),
            counted(allocations, "allocation", "allocations"),
        )];
        if let Some(loss) = &self.loss {
            let place = loss.location.as_ref().map(|it| format!("{it} ")).unwrap_or_default();
            lines.push(format!("Precision is lost throughout: {place}{loss}"));
        }
        let mut causes = indexmap::IndexMap::<_, usize>::new();
        for cause in dynamic().filter(|it| it.repeats && self.loss.is_none()).filter_map(|it| it.cause.as_ref()) {
            *causes.entry(format!("{} `{}`: {}", cause.location, cause.source, cause.message)).or_default() += 1;
        }
        causes.sort_by(|_, a, _, b| b.cmp(a));
        lines
            .extend(causes.iter().take(MOST_CAUSES).map(|(cause, count)| format!("Cause of {count} dynamic: {cause}")));
        let advice =
            self.loss.iter().chain(dynamic().filter(|it| it.repeats && self.loss.is_none())).filter_map(|it| it.advice);
        lines.extend(advice.collect::<indexmap::IndexSet<_>>().into_iter().map(|it| format!("Advice: {it}")));
        lines
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let row = |bytes, name: &str| {
            format!("{:>9} {:>3}%  {name}", grouped(bytes), (100 * bytes + self.total / 2) / self.total)
        };
        let groups = [
            (self.program, "your code and packages, with what is inlined into them"),
            (self.library, "the standard library"),
            (self.runtime, "the runtime"),
            (self.data - self.runtime_data, "strings, shapes and static objects"),
            (self.runtime_data, "the runtime's tables, for Unicode and numbers"),
            (self.other, "headers and the like"),
        ];
        section(out, "Bytes", &groups.map(|(bytes, name)| row(bytes, name)))?;
        let parts = self.parts.iter().map(|part| match &part.reached_from {
            Some(place) => row(part.bytes, &format!("{}, reached from {place}", part.name)),
            None => row(part.bytes, &part.name),
        });
        writeln!(out, "Largest parts of the library and the runtime")?;
        clipped(parts, MOST_PARTS).iter().try_for_each(|line| writeln!(out, "  {line}"))
    }
}

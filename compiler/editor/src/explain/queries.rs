//! The parts of an explanation that are about one place.

use std::collections::BTreeMap;
use std::path::Path;

use medlar_driver::Described;
use medlar_ir::{FuncId, Hint as Guess, Numbers};

use super::{Explanation, Function, Hint, wording};
use crate::{Location, Position};

impl Explanation {
    /// The IR of the function at a position, or of those into which it was inlined.
    pub fn ir_at(&self, path: &Path, position: Position) -> Option<String> {
        let image = self.explained.image();
        Some(self.hosts_at(path, position)?.iter().map(|&id| medlar_ir::print::code(image, id)).collect())
    }

    /// The same, in the WebAssembly text format.
    pub fn wat_at(&self, path: &Path, position: Position) -> Option<String> {
        let suffixes: Vec<_> =
            self.hosts_at(path, position)?.iter().map(|id| [" ", "\""].map(|end| format!(".{id}{end}"))).collect();
        let mut is_wanted = false;
        let wanted = self.wat.get_or_init(|| self.explained.wat()).lines().filter(|line| {
            if line.starts_with("  (") || *line == ")" {
                is_wanted = line.starts_with("  (func") && suffixes.iter().flatten().any(|it| line.contains(it));
            }
            is_wanted
        });
        Some(wanted.flat_map(|line| [line.get(2..).unwrap_or(line), "\n"]).collect())
    }

    fn hosts_at(&self, path: &Path, position: Position) -> Option<&[FuncId]> {
        let file = self.names.get(path)?;
        let index =
            self.report.functions.iter().rposition(|it| it.location.file == *file && it.location.contains(position))?;
        Some(&self.hosts[index][..]).filter(|hosts| !hosts.is_empty())
    }

    /// In order of position.
    pub fn hints(&self, path: &Path) -> Vec<Hint> {
        let mut hints = Vec::new();
        for function in self.report.functions.iter().filter(|it| Some(&it.location.file) == self.names.get(path)) {
            if !function.is_top_level() && !function.signatures.is_empty() {
                let detail = Some(function.facts().join("\n"));
                hints.push(Hint { position: function.location.end, label: function.summary(), detail });
            }
            for it in function.allocations.iter().filter(|it| it.repeats) {
                hints.push(Hint { position: it.location.end, label: "allocates".into(), detail: Some(it.to_string()) });
            }
            for (it, location) in function.dynamic.iter().filter_map(|it| Some((it, it.location.as_ref()?))) {
                hints.push(Hint { position: location.end, label: "dynamic".into(), detail: Some(it.to_string()) });
            }
        }
        hints.sort_by_key(|hint| hint.position);
        hints.dedup_by(|a, b| (a.position, &a.label) == (b.position, &b.label));
        hints
    }

    /// For the function or class with which this declaration ends.
    pub(crate) fn about_function(&self, declaration: &Location) -> Vec<String> {
        let is_it = |it: &&Function| {
            !it.is_top_level() && it.location.file == declaration.file && it.location.end == declaration.end
        };
        let Some(function) = self.report.functions.iter().find(is_it) else { return Vec::new() };
        let layouts = self.report.objects.iter().filter(|it| it.location == function.location);
        layouts.map(ToString::to_string).chain(function.facts()).collect()
    }

    /// For the variable that these names stand for, each where it is given a value.
    pub(crate) fn about_variable(&self, stores: impl Iterator<Item = Location>) -> Vec<String> {
        let stored: Vec<_> = stores.filter_map(|it| self.variables.get(&(it.file, it.start))).flatten().collect();
        // Each copy of a function has its own variable, unless other functions assign to it too.
        let is_shared = stored.iter().any(|it| it.0 != stored[0].0);
        let mut copies = BTreeMap::<usize, Described>::new();
        for (_, copy, value) in stored {
            let joined = copies.entry(if is_shared { 0 } else { *copy }).or_default();
            *joined = std::mem::take(joined).join(value);
        }
        let fact = |value: &Described| {
            let is_guessed =
                value.ty.numbers() == Numbers::Any(Guess::Integer) && value.ty.repr() == medlar_ir::Repr::F64;
            let guess = if is_guessed { ", or as an integer in a guarded version" } else { "" };
            format!("{}{guess}", wording::value("", value).held())
        };
        copies.values().map(fact).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// For the property that is declared here, within a class or a literal.
    pub(crate) fn about_field(&self, declaration: &Location, name: &str) -> Vec<String> {
        let around =
            |it: &&super::Object| it.location.file == declaration.file && it.location.contains(declaration.start);
        let fields = self.report.objects.iter().filter(around).flat_map(|it| &it.fields).filter(|it| it.name == name);
        fields.map(super::Value::held).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// For the dynamic operation that ends with this name.
    pub(crate) fn about_operation(&self, name: &Location) -> Option<String> {
        let mut all = self.report.functions.iter().flat_map(|it| &it.dynamic);
        all.find(|it| it.location.as_ref().is_some_and(|at| at.file == name.file && at.end == name.end))
            .map(ToString::to_string)
    }
}

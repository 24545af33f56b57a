//! Records where functions and values come from, if the program asks for that.

use medlar_ir::origins::{Extent, FunctionOrigin};
use medlar_ir::{Aliases, FuncId, Value};
use swc_common::Span;

use super::{Lowerer, Unit};

/// Of one function, while it is being lowered.
#[derive(Default)]
pub struct Notes {
    /// A dummy for the code at the top of a module.
    pub extent: Span,
    values: Vec<(Value, Span)>,
    variables: Vec<(Value, Span)>,
}

fn extent(span: Span) -> Extent {
    Extent { start: span.lo.0, end: span.hi.0 }
}

impl Lowerer<'_, '_> {
    pub(super) fn note_value(&mut self, value: Value, span: Span) {
        if self.unit.program.origins.is_some() {
            self.notes.values.push((value, span));
        }
    }

    /// For a name that is given this value.
    pub(super) fn note_variable(&mut self, value: Value, name: Span) {
        if self.unit.program.origins.is_some() {
            let is_parameter = self.builder.function.params().contains(&value);
            self.notes.values.extend(is_parameter.then_some((value, name)));
            self.notes.variables.push((value, name));
        }
    }
}

impl Unit<'_> {
    pub(super) fn note_site(&mut self, site: &medlar_ir::program::Site, span: Span) {
        if let Some(origins) = &mut self.program.origins {
            origins.sites.entry((site.file, site.line, site.column)).or_insert(extent(span));
        }
    }

    pub(super) fn note_function(&mut self, function: FuncId, notes: Notes, mut aliases: Aliases) {
        if self.in_prelude && !notes.extent.is_dummy() {
            let file = self.file_name(notes.extent);
            self.program.prelude_files.entry(file).or_default().push(function);
        }
        let Some(origins) = &mut self.program.origins else { return };
        let is_top_level = notes.extent.is_dummy();
        let module = self.graph.sources.containing(self.graph.modules[self.module].span.lo);
        let whole = extent(if is_top_level { module.span() } else { notes.extent });
        let mut origin = FunctionOrigin { extent: whole, is_top_level, ..FunctionOrigin::default() };
        // A value belongs to the expression that makes it, and not to the names by which it is then read.
        let (made, read): (Vec<_>, Vec<_>) = notes.values.into_iter().partition(|it| aliases.resolve(it.0) == it.0);
        for (value, span) in made.into_iter().chain(read).chain(notes.variables.iter().copied()) {
            origin.values.entry(aliases.resolve(value)).or_insert(extent(span));
        }
        origin.variables = notes.variables.into_iter().map(|it| (aliases.resolve(it.0), extent(it.1))).collect();
        origins.functions.insert(function, origin);
        if origins.files.is_empty() {
            origins.files = self.graph.sources.iter().map(|it| (it.span().lo.0, it.path.clone())).collect();
        }
    }
}

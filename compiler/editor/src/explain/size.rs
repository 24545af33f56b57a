//! What takes the bytes of a module.

use std::collections::BTreeMap;

use medlar_abi::memory::{RUNTIME_END, RUNTIME_START};
use medlar_ir::FuncId;
use medlar_ir::origins::Extent;
use rustc_hash::{FxHashMap, FxHashSet};
use wasmparser::{DataKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

use super::functions::{Outline, callee};
use super::{Context, Part, Size};

#[derive(Default)]
pub struct Module {
    /// Without the names.
    total: usize,
    data: usize,
    runtime_data: usize,
    pub generated: BTreeMap<FuncId, usize>,
    /// By the runtime's module that they come from, and for its exports by the first word of their names.
    runtime: BTreeMap<String, usize>,
    exports: BTreeMap<String, usize>,
}

impl Module {
    /// Takes a module that has the names of its functions.
    pub fn measure(bytes: &[u8]) -> Self {
        Self::read(bytes).expect("the code generator emits well-formed modules")
    }

    fn read(bytes: &[u8]) -> wasmparser::Result<Self> {
        let (mut module, mut sizes, mut previous_end) = (Self { total: bytes.len(), ..Self::default() }, Vec::new(), 0);
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            let end = payload.as_section().map_or(previous_end, |(_, range)| range.end);
            let length = end - std::mem::replace(&mut previous_end, end);
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        sizes.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(0));
                    }
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        let DataKind::Active { offset_expr, .. } = segment.kind else { continue };
                        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else { continue };
                        let is_runtime = (RUNTIME_START..RUNTIME_END).contains(&value.cast_unsigned());
                        module.data += segment.range.len();
                        module.runtime_data += if is_runtime { segment.range.len() } else { 0 };
                    }
                }
                Payload::CustomSection(section) => {
                    let KnownCustom::Name(names) = section.as_known() else { continue };
                    module.total -= length;
                    for subsection in names {
                        let Name::Function(names) = subsection? else { continue };
                        for naming in names {
                            let naming = naming?;
                            module.add(naming.name, sizes[naming.index as usize]);
                        }
                    }
                }
                _ => {}
            }
        }
        for (subject, bytes) in std::mem::take(&mut module.exports) {
            let part = if module.runtime.contains_key(&subject) { subject } else { "other".into() };
            *module.runtime.entry(part).or_default() += bytes;
        }
        Ok(module)
    }

    fn add(&mut self, name: &str, bytes: usize) {
        if let Some(id) = name.rsplit_once(".f").and_then(|(_, id)| id.parse().ok()) {
            self.generated.insert(FuncId::from_u32(id), bytes);
            return;
        }
        let word = |text: &str| text.chars().take_while(char::is_ascii_alphabetic).collect::<String>();
        let (parts, part) = match name.split_once("medlar_runtime") {
            Some((_, path)) => (&mut self.runtime, word(path.trim_start_matches(|it: char| !it.is_ascii_alphabetic()))),
            None => (&mut self.exports, word(name)),
        };
        *parts.entry(part).or_default() += bytes;
    }
}

impl Context<'_> {
    pub(super) fn size(self, module: &Module, outline: &Outline) -> Size {
        let (image, reached_from) = (self.explained.image(), self.reached_from(outline));
        let files = self.explained.prelude_files.iter();
        let file_of: FxHashMap<_, _> = files.flat_map(|(file, ids)| ids.iter().map(move |&id| (id, &**file))).collect();
        let mut size = Size {
            total: module.total,
            data: module.data,
            runtime_data: module.runtime_data,
            runtime: module.runtime.values().sum(),
            ..Size::default()
        };
        let mut parts = BTreeMap::<&str, BTreeMap<Option<Extent>, usize>>::new();
        for (id, &bytes) in &module.generated {
            if outline.own.contains(id) {
                size.program += bytes;
                continue;
            }
            size.library += bytes;
            let part = library_part(file_of.get(&image.functions[*id].origin).unwrap_or(&"start"));
            *parts.entry(part).or_default().entry(reached_from.get(id).copied()).or_default() += bytes;
        }
        for (name, shares) in parts {
            let caller = shares.iter().filter(|it| it.0.is_some()).max_by_key(|it| it.1).and_then(|it| *it.0);
            let reached_from = caller.map(|at| self.location(at));
            size.parts.push(Part { name: format!("library/{name}"), bytes: shares.values().sum(), reached_from });
        }
        let runtime = module.runtime.iter().filter(|it| *it.1 > 0);
        size.parts.extend(runtime.map(|(name, &bytes)| Part {
            name: format!("runtime/{name}"),
            bytes,
            reached_from: None,
        }));
        size.parts.sort_by_key(|part| std::cmp::Reverse(part.bytes));
        Size { other: size.total - size.program - size.library - size.runtime - size.data, ..size }
    }

    /// For each function of the library, the first of the user's calls that leads to it.
    fn reached_from(self, outline: &Outline) -> FxHashMap<FuncId, Extent> {
        let (image, mut reached) = (self.explained.image(), FxHashMap::default());
        let mut callees = FxHashMap::<FuncId, FxHashSet<FuncId>>::default();
        for it in &self.explained.survey {
            callees
                .entry(it.function)
                .or_default()
                .extend(callee(&image.functions[it.function].body.values[it.value].op));
        }
        let mut calls = outline.library_calls.clone();
        calls.sort_unstable();
        for (place, root) in calls {
            let mut pending = vec![root];
            while let Some(id) = pending.pop() {
                if image.functions[id].in_prelude && !reached.contains_key(&id) {
                    reached.insert(id, place);
                    pending.extend(callees.get(&id).into_iter().flatten());
                }
            }
        }
        reached
    }
}

/// `builtins/array-join.ts` is part of `array`, and `node/inspect/layout.ts` of `inspect`.
fn library_part(file: &str) -> &str {
    let (folder, rest) = file.split_once('/').unwrap_or(("", file));
    match rest.split(['/', '.', '-']).next().unwrap_or(rest) {
        _ if matches!(folder, "core" | "language") => rest.trim_end_matches(".ts"),
        "typed" => "typed-array",
        subject => subject,
    }
}

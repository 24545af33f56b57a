//! What the functions of one program share while they are lowered.

use std::borrow::Cow;
use std::path::{Component, Path};

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexMap;
use medlar_ir::program::{Site, StaticObject, Symbol, Template};
use medlar_ir::{
    Atom, Const, FuncId, GlobalId, Kinds, Program, PropertyFlags, ShapeFlags, SiteId, StaticId, TemplateId,
};
use rustc_hash::{FxBuildHasher, FxHashMap};
use swc_common::{BytePos, Span};

use super::assertions::{AssertUse, loads_assert};
use crate::bind::{BindingId, BindingKind, FunctionId, Names};
use crate::erase::erase_types;
use crate::modules::{Graph, ModuleId};
use crate::source::Fault;

pub struct Unit<'a> {
    pub program: Program,
    pub graph: &'a Graph,
    pub names: &'a Names,
    pub in_prelude: bool,
    /// The module that is being lowered, and its text without types.
    pub(super) module: ModuleId,
    text: Cow<'a, str>,
    pub(super) assert_use: AssertUse,
    /// The values of static variables.
    pub constants: SecondaryMap<BindingId, Option<Const>>,
    /// Namespace objects that are mentioned, and not yet made.
    pub(super) namespaces: Vec<(ModuleId, StaticId)>,
    /// A `finally` block is lowered more than once, but not the functions in it.
    pub(super) code: SecondaryMap<FunctionId, Option<FuncId>>,
    /// These hold, at run time: the record of an ES module, its `import.meta`, and what `require` keeps of others.
    pub(super) records: SecondaryMap<ModuleId, Option<GlobalId>>,
    pub(super) metas: SecondaryMap<ModuleId, Option<GlobalId>>,
    pub(super) module_objects: SecondaryMap<ModuleId, Option<GlobalId>>,
    /// The functions that `require` calls.
    pub(super) loaders: SecondaryMap<ModuleId, Option<StaticId>>,
    /// What the host of a library supplies, by global name.
    pub(super) host_functions: FxHashMap<String, Const>,
    pub(super) has_echo: bool,
    function_objects: SecondaryMap<FunctionId, Option<StaticId>>,
    globals: SecondaryMap<BindingId, Option<GlobalId>>,
    sites: FxHashMap<Site, SiteId>,
    file_names: FxHashMap<BytePos, Atom>,
    internal_names: FxHashMap<Atom, Const>,
    box_template: Option<TemplateId>,
    fault: Option<Fault>,
    /// Each with the first place that it is about.
    pub(super) warnings: IndexMap<String, Fault, FxBuildHasher>,
}

impl<'a> Unit<'a> {
    pub fn new(program: Program, graph: &'a Graph, names: &'a Names, in_prelude: bool) -> Self {
        Self {
            program,
            graph,
            names,
            in_prelude,
            module: graph.entry(),
            text: Cow::default(),
            assert_use: AssertUse {
                in_program: graph.modules.keys().any(|id| loads_assert(graph, id)),
                in_module: false,
            },
            records: SecondaryMap::new(),
            metas: SecondaryMap::new(),
            module_objects: SecondaryMap::new(),
            loaders: SecondaryMap::new(),
            constants: SecondaryMap::new(),
            namespaces: Vec::new(),
            code: SecondaryMap::new(),
            host_functions: FxHashMap::default(),
            has_echo: super::echo::is_imported(graph),
            function_objects: SecondaryMap::new(),
            globals: SecondaryMap::new(),
            sites: FxHashMap::default(),
            file_names: FxHashMap::default(),
            internal_names: FxHashMap::default(),
            box_template: None,
            fault: None,
            warnings: IndexMap::default(),
        }
    }

    pub fn finish(mut self) -> Result<Program, Fault> {
        self.make_namespaces();
        self.fault.map_or(Ok(self.program), Err)
    }

    pub(super) fn enter_module(&mut self, id: ModuleId) {
        let module = &self.graph.modules[id];
        let source = self.graph.sources.containing(module.span.lo);
        let has_types = source.is_typescript() && !module.body.is_empty();
        self.text = if has_types { erase_types(source, &module.body).into() } else { Cow::from(&source.text) };
        self.module = id;
        self.assert_use.in_module = loads_assert(self.graph, id);
    }

    /// The text of a span of the current module, before and after a position within it.
    pub(super) fn text_around(&self, span: Span, middle: BytePos) -> (&str, &str) {
        let source = self.graph.sources.containing(span.lo);
        let part = |span| self.text.get(source.range(span)).unwrap_or_default();
        (part(span.with_hi(middle)), part(span.with_lo(middle)))
    }

    /// What `toString` gives for a function of the current module.
    pub(super) fn function_source(&mut self, span: Span) -> Const {
        let text = self.text.get(self.graph.sources.containing(span.lo).range(span)).unwrap_or_default();
        Const::String(self.program.tables.atoms.intern(without_prefixes(text)))
    }

    /// The path of the file that has this span, from the entry's folder.
    pub(super) fn file_name(&self, span: Span) -> String {
        relative_path(&self.graph.sources.containing(span.lo).path, &self.graph.root)
    }

    pub(super) fn warn_unsupported(&mut self, span: Span, name: &str) {
        self.warn(
            span,
            crate::Code::UnsupportedApi,
            format!("`{name}` is not supported yet, and throws when it is used"),
        );
    }

    pub(super) fn warn(&mut self, span: Span, code: crate::Code, message: String) {
        self.warnings.entry(message).or_insert_with_key(|message| Fault::new(span, message).with_code(code));
    }

    pub fn fail(&mut self, fault: Fault) {
        fault.add_to(&mut self.fault);
    }

    pub fn atom(&mut self, text: &str) -> Atom {
        self.program.tables.atoms.intern(text)
    }

    pub fn helper(&mut self, name: &str, span: Span) -> Const {
        self.program.helpers.get(name).copied().unwrap_or_else(|| {
            self.fail(Fault::new(span, format!("this needs `{name}`, which the prelude does not export")));
            Const::Undefined
        })
    }

    pub fn new_symbol(&mut self, description: Atom, is_private: bool) -> Const {
        Const::Symbol(self.program.tables.symbols.push(Symbol { description, is_private }))
    }

    /// In the prelude, a name like `$next` is a private one, so the library's records are out of a program's reach.
    pub fn as_internal_name(&mut self, constant: Const) -> Option<Const> {
        let (Const::String(name), true) = (constant, self.in_prelude) else { return None };
        let &[sigil, initial, ..] = self.program.tables.atoms.units(name) else { return None };
        if sigil != u16::from(b'$') || !u8::try_from(initial).is_ok_and(|it| it.is_ascii_lowercase()) {
            return None;
        }
        let symbol = self.internal_names.get(&name).copied().unwrap_or_else(|| self.new_symbol(name, true));
        self.internal_names.insert(name, symbol);
        Some(symbol)
    }

    /// Gives an identity to an object that `Lowerer::make` will make.
    pub fn reserve_static(&mut self) -> StaticId {
        self.program.statics.push(StaticObject { template: TemplateId::new(0), operands: Vec::new() })
    }

    pub fn function_object(&mut self, function: FunctionId) -> StaticId {
        let id = self.function_objects[function].unwrap_or_else(|| self.reserve_static());
        *self.function_objects[function].insert(id)
    }

    pub fn static_value(&mut self, id: BindingId) -> Const {
        if let Some(constant) = self.constants[id] {
            return constant;
        }
        let binding = &self.names.bindings[id];
        let constant = match (binding.function, binding.kind) {
            (Some(function), _) => Const::Object(self.function_object(function), Kinds::FUNCTION),
            (None, BindingKind::Namespace(module)) => {
                let object = self.reserve_static();
                self.namespaces.push((module, object));
                Const::Object(object, Kinds::ORDINARY)
            }
            (None, BindingKind::PrivateName) => {
                let description = self.atom(&binding.name);
                self.new_symbol(description, true)
            }
            // The prelude's other constants are all set first, unless that failed.
            (None, _) => Const::Undefined,
        };
        *self.constants[id].insert(constant)
    }

    /// The value of a data property, or the getter of an accessor, of a static object that has been made.
    pub fn static_property(&mut self, object: Const, name: &str) -> Option<Const> {
        let key = Const::String(self.atom(name));
        let Const::Object(id, _) = object else { return None };
        let object = &self.program.statics[id];
        let template = &self.program.templates[object.template];
        let index = template.properties.iter().position(|&(other, _)| other == key)?;
        let accessors = template.properties[..index].iter().filter(|(_, it)| it.contains(PropertyFlags::ACCESSOR));
        object.operands.get(1 + template.slots as usize + index + accessors.count()).copied()
    }

    /// For a static variable, the global only tells whether the declaration has run.
    pub fn global(&mut self, id: BindingId) -> GlobalId {
        let binding = &self.names.bindings[id];
        let initial = if binding.is_preset && !binding.starts_as_hole() { Const::Undefined } else { Const::Hole };
        *self.globals[id].get_or_insert_with(|| self.program.globals.push(initial))
    }

    pub(super) fn box_template(&mut self) -> TemplateId {
        let template =
            || Template { kind: Kinds::CELL, flags: ShapeFlags::empty(), function: None, slots: 1, properties: vec![] };
        *self.box_template.get_or_insert_with(|| self.program.templates.push(template()))
    }

    /// The prelude, and code that stands for nothing in the source, have no sites.
    pub(super) fn site(&mut self, function_name: Atom, span: Span) -> Option<SiteId> {
        if self.in_prelude || span.is_dummy() {
            return None;
        }
        let source = self.graph.sources.containing(span.lo);
        let name = || self.program.tables.atoms.intern(&relative_path(&source.path, &self.graph.root));
        let file = *self.file_names.entry(source.span().lo).or_insert_with(name);
        let (line, column) = source.line_and_column(span.lo);
        let site = Site { function_name, file, line, column, caller: None };
        self.note_site(&site, span);
        Some(*self.sites.entry(site).or_insert_with(|| self.program.tables.sites.push(site)))
    }
}

/// The parser counts these words as part of the function that follows them.
fn without_prefixes(text: &str) -> &str {
    ["export", "default", "static"].iter().fold(text.trim_start(), |text, word| {
        let ends_word = |next: char| next.is_whitespace() || matches!(next, '*' | '/' | '#' | '[');
        let rest = text.strip_prefix(word).filter(|rest| rest.starts_with(ends_word));
        rest.map(after_comments).filter(|rest| !rest.starts_with('(')).unwrap_or(text)
    })
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let comment =
            [("/*", "*/"), ("//", "\n")].iter().find_map(|(start, end)| text.strip_prefix(start)?.split_once(end));
        let Some((_, rest)) = comment else { return text };
        text = rest;
    }
}

fn relative_path(path: &Path, folder: &Path) -> String {
    let common = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let upwards = folder.components().skip(common).map(|_| Component::ParentDir);
    let parts = upwards.chain(path.components().skip(common));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

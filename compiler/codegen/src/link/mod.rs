//! Adds the program's functions and data to the runtime's module, and removes what of the runtime they do not reach.

mod encode;
mod hints;
mod library;
mod merge;
mod runtime;
mod segments;
mod wasi;

use std::cmp::Reverse;

use indexmap::IndexSet;
use medlar_abi::memory::PAGE_SIZE;
use medlar_imports::exports;
use medlar_ir::ExternId;
use rustc_hash::{FxBuildHasher, FxHashMap};
use walrus::ir::Value;
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, FunctionId, InstrLocId, MemoryId, Module, ModuleConfig, RefType,
    TableId,
};

use self::encode::{Encoder, value_types};
use self::runtime::Relocations;
use crate::asm::{Asm, Callee, Signature};
use crate::data::{Data, Finished};
use crate::form::Form;
use crate::plan::Plan;
use crate::{Options, lower};

/// The exports of the runtime that stay exports.
const KEPT_FUNCTIONS: [&str; 2] = [exports::BYTES_ALLOCATED, exports::COLLECTIONS];

struct Linker {
    module: Module,
    /// The runtime's functions, by their index in its module.
    runtime_functions: Vec<FunctionId>,
    memory: MemoryId,
    table: TableId,
}

pub fn link(plan: &Plan, options: Options) -> Vec<u8> {
    let mut linker = Linker::new(options);
    let table_start = linker.module.tables.get(linker.table).initial as u32;
    let mut data = Data::new(plan.image, table_start);
    if plan.needs_primitive_prototypes {
        data.link_primitive_prototypes();
    }
    let is_library = !plan.image.exports.is_empty();
    let entries = match is_library {
        true => lower::library::exports(plan, &mut data),
        false => vec![(exports::START.into(), lower::start(plan, &mut data))],
    };
    let mut reached = lower_reached(plan, &entries, &mut data);
    let twins = merge::twins(&reached);
    reached.retain(|(callee, _)| !twins.contains_key(callee));
    let data = data.finish(options.gc_stress);

    let mut functions = FxHashMap::default();
    for (callee, asm) in &reached {
        functions.insert(*callee, linker.declare(plan, *callee, asm.as_ref()));
    }
    for (twin, first) in twins {
        functions.insert(twin, functions[&first]);
    }
    let mut roots: Vec<_> = functions.values().copied().collect();
    roots.extend(KEPT_FUNCTIONS.map(|name| linker.export(name)));
    let wasi = options.wasi_stack.map(|stack| (linker.adapt_imports(&mut roots), stack));
    roots.extend(is_library.then(|| linker.serve_fatal()));
    linker.shake_runtime(&roots);
    linker.add_data(&data);
    let code: Vec<_> = data.table.iter().map(|&id| functions[&Callee::Function(id)]).collect();
    linker.add_to_table(table_start, code);

    let Linker { mut module, memory, table, .. } = linker;
    let globals = data.globals.iter().map(|&(ty, initial)| {
        module.globals.add_local(ty.into(), true, false, ConstExpr::Value(encode::constant(initial, &data.layout)))
    });
    let globals = globals.collect();
    let Signature { params, results } = Signature::stacked();
    let stacked = module.types.add(&value_types(&params), &value_types(&results));
    let hints = hints::BranchHints::default();
    let mut encoder = Encoder { layout: &data.layout, functions, globals, memory, table, stacked, hints };
    for (callee, asm) in &reached {
        asm.iter().for_each(|asm| encoder.define(&mut module, encoder.functions[callee], asm));
    }
    for (name, asm) in &entries {
        let entry = encode::declare(&mut module, asm, name.clone());
        encoder.define(&mut module, entry, asm);
        match &wasi {
            Some((adapter, stack)) => adapter.export_start(&mut module, entry, *stack),
            None => _ = module.exports.add(name, entry),
        }
    }
    if plan.recurses() && wasi.is_none() {
        module.customs.add(walrus::RawCustomSection { name: medlar_imports::RECURSIVE.into(), data: Vec::new() });
    }
    walrus::passes::gc::run(&mut module);
    if !encoder.hints.is_empty() {
        module.customs.add(encoder.hints);
    }
    module.emit_wasm()
}

/// All that the entries come to call, or that their data puts in the table, with the code of what is not the runtime's.
fn lower_reached(plan: &Plan, entries: &[(String, Asm)], data: &mut Data) -> Vec<(Callee, Option<Asm>)> {
    let mut known: IndexSet<Callee, FxBuildHasher> = entries.iter().flat_map(|(_, asm)| asm.callees()).collect();
    let mut reached = Vec::new();
    for slot in 0.. {
        while let Some(&callee) = known.get_index(reached.len()) {
            let asm = match callee {
                Callee::Function(id) => Some(lower::function(plan, id, data)),
                Callee::Routine(routine) => Some(routine.assemble()),
                Callee::LibraryStart => Some(lower::library::start(plan)),
                Callee::Extern(_) | Callee::Runtime(_) => None,
            };
            known.extend(asm.iter().flat_map(Asm::callees));
            reached.push((callee, asm));
        }
        let Some(id) = data.table_entry(slot) else { break };
        known.insert(Callee::Function(id));
    }
    reached
}

fn offset(address: u32) -> ConstExpr {
    ConstExpr::Value(Value::I32(address.cast_signed()))
}

impl Linker {
    fn new(options: Options) -> Self {
        let mut config = ModuleConfig::new();
        config
            .generate_name_section(options.names)
            .generate_producers_section(false)
            .preserve_code_transform(true)
            .on_instr_loc(|_| InstrLocId::default())
            .function_order(|_, functions| functions.sort_by_key(|function| Reverse(function.uses())));
        let mut module = config.parse(runtime::BYTES).expect("the runtime is a valid module");
        for section in module.customs.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            module.customs.delete(section);
        }
        let table = module.tables.iter().next().map(walrus::Table::id);
        // Slot 0 is never used.
        let table = table.unwrap_or_else(|| module.tables.add_local(false, 1, None, RefType::FUNCREF));
        let memory = module.get_memory_id().expect("the runtime has one memory");
        Self { runtime_functions: module.funcs.iter().map(walrus::Function::id).collect(), module, memory, table }
    }

    fn export(&self, name: &str) -> FunctionId {
        self.module.exports.get_func(name).unwrap_or_else(|_| panic!("the runtime exports no `{name}`"))
    }

    fn declare(&mut self, plan: &Plan, callee: Callee, asm: Option<&Asm>) -> FunctionId {
        let name = match callee {
            Callee::Runtime(name) => return self.export(name),
            Callee::Extern(id) => return self.host_import(plan, id).unwrap_or_else(|| self.declared_export(plan, id)),
            Callee::LibraryStart => exports::START.into(),
            Callee::Function(id) => format!("{}.{id}", plan.image.functions[id].name),
            Callee::Routine(routine) => format!("{routine:?}"),
        };
        encode::declare(&mut self.module, asm.expect("generated functions have code"), name)
    }

    fn forward_import(&mut self, import: FunctionId, server: FunctionId) {
        let replaced = self.module.replace_imported_func(import, |(body, params)| {
            params.iter().for_each(|&param| _ = body.local_get(param));
            body.call(server);
        });
        replaced.expect("it is an import");
    }

    fn declared_export(&self, plan: &Plan, id: ExternId) -> FunctionId {
        let declared = &plan.externs[id];
        let function = self.export(&declared.name);
        let types = |types: &[medlar_ir::Ty]| types.iter().map(|&ty| Form::of(ty).ty().into()).collect::<Vec<_>>();
        assert_eq!(
            self.module.types.params_results(self.module.funcs.get(function).ty()),
            (&types(&declared.params)[..], &types(declared.result.as_slice())[..]),
            "the runtime's `{}` is not as the prelude declares it",
            declared.name,
        );
        function
    }

    /// Leaves only the data and the table entries that the roots reach. Then walrus can drop the other functions.
    fn shake_runtime(&mut self, roots: &[FunctionId]) {
        let indices: FxHashMap<_, _> = self.runtime_functions.iter().copied().zip(0..).collect();
        let reached = Relocations::read().reach(roots.iter().filter_map(|root| indices.get(root).copied()));

        let is_kept = |name: &str| name == exports::MEMORY || KEPT_FUNCTIONS.contains(&name);
        let dropped = self.module.exports.iter().filter(|export| !is_kept(&export.name)).map(walrus::Export::id);
        dropped.collect::<Vec<_>>().into_iter().for_each(|export| self.module.exports.delete(export));

        let segments: Vec<_> = self.module.data.iter().map(walrus::Data::id).collect();
        segments.into_iter().for_each(|segment| self.module.data.delete(segment));
        self.module.memories.get_mut(self.memory).data_segments.clear();
        self.add_bytes(0, &reached.memory);

        self.module.tables.get_mut(self.table).elem_segments.clear();
        for id in self.module.elements.iter().map(walrus::Element::id).collect::<Vec<_>>() {
            let walrus::Element { kind, items, .. } = self.module.elements.get(id);
            let (
                ElementKind::Active { offset: ConstExpr::Value(Value::I32(first)), .. },
                ElementItems::Functions(entries),
            ) = (kind.clone(), items.clone())
            else {
                panic!("the runtime's table is not a plain list of functions");
            };
            self.module.elements.delete(id);
            for (slot, function) in (first.cast_unsigned()..).zip(entries) {
                if reached.indirect.contains(&indices[&function]) {
                    self.add_to_table(slot, vec![function]);
                }
            }
        }
    }

    fn add_to_table(&mut self, first_slot: u32, functions: Vec<FunctionId>) {
        if functions.is_empty() {
            return;
        }
        let table = self.module.tables.get_mut(self.table);
        table.initial = table.initial.max(u64::from(first_slot) + functions.len() as u64);
        table.maximum = Some(table.initial);
        let kind = ElementKind::Active { table: self.table, offset: offset(first_slot) };
        table.elem_segments.insert(self.module.elements.add(kind, ElementItems::Functions(functions)));
    }

    fn add_data(&mut self, data: &Finished) {
        data.runs.iter().for_each(|(address, bytes)| self.add_bytes(*address, bytes));
        self.module.memories.get_mut(self.memory).initial =
            (data.layout.end() + medlar_abi::memory::SLACK).div_ceil(PAGE_SIZE).into();
    }

    fn add_bytes(&mut self, address: u32, bytes: &[u8]) {
        for range in segments::segments(bytes) {
            let kind = DataKind::Active { memory: self.memory, offset: offset(address + range.start as u32) };
            let segment = self.module.data.add(kind, bytes[range].to_vec());
            self.module.memories.get_mut(self.memory).data_segments.insert(segment);
        }
    }
}

//! Finds the parts of the runtime that some of its functions reach, from the relocations that its linker left.

use std::collections::BTreeSet;
use std::ops::Range;

use wasmparser::{
    DataKind, KnownCustom, Linking, Operator, Parser, Payload, RelocationEntry, RelocationType, Result, SymbolInfo,
    TypeRef,
};

pub static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.wasm"));

enum Symbol {
    Function(u32),
    /// A segment, and a range within it.
    Data(usize, Range<usize>),
    Other,
}

struct Segment {
    address: u32,
    /// Where the bytes are in the module.
    bytes: Range<usize>,
}

/// A place in the module's bytes that refers to a symbol.
struct Relocation {
    at: usize,
    symbol: usize,
    takes_address: bool,
}

#[derive(Default)]
pub struct Relocations {
    imported_functions: u32,
    bodies: Vec<Range<usize>>,
    segments: Vec<Segment>,
    symbols: Vec<Symbol>,
    /// In order of place.
    relocations: Vec<Relocation>,
}

pub struct Reached {
    /// The functions that may be called through the table.
    pub indirect: BTreeSet<u32>,
    /// The runtime's initial memory, from address zero, with zeros for all that is not reached.
    pub memory: Vec<u8>,
}

impl Relocations {
    pub fn read() -> Self {
        Self::parse().expect("the runtime is a valid module")
    }

    fn parse() -> Result<Self> {
        let mut this = Self::default();
        let mut section_starts = Vec::new();
        for payload in Parser::new(0).parse_all(BYTES) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        this.imported_functions += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => this.bodies.push(body.range()),
                Payload::DataSection(segments) => {
                    for segment in segments {
                        this.add_segment(&segment?)?;
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(linking) => {
                        for subsection in linking {
                            this.add_symbols(subsection?)?;
                        }
                    }
                    KnownCustom::Reloc(relocations) => {
                        let start = section_starts[relocations.section_index() as usize];
                        for entry in relocations.entries() {
                            this.add_relocation(start, entry?);
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        this.relocations.sort_by_key(|relocation| relocation.at);
        Ok(this)
    }

    fn add_segment(&mut self, segment: &wasmparser::Data) -> Result<()> {
        let DataKind::Active { offset_expr, .. } = &segment.kind else { panic!("the runtime has passive data") };
        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
            panic!("the runtime has data at no fixed address");
        };
        let bytes = segment.range.end - segment.data.len()..segment.range.end;
        self.segments.push(Segment { address: value.cast_unsigned(), bytes });
        Ok(())
    }

    fn add_symbols(&mut self, subsection: Linking) -> Result<()> {
        let Linking::SymbolTable(symbols) = subsection else { return Ok(()) };
        for symbol in symbols {
            self.symbols.push(match symbol? {
                SymbolInfo::Func { index, .. } => Symbol::Function(index),
                SymbolInfo::Data { symbol: Some(it), .. } => {
                    Symbol::Data(it.index as usize, it.offset as usize..it.offset as usize + it.size as usize)
                }
                _ => Symbol::Other,
            });
        }
        Ok(())
    }

    fn add_relocation(&mut self, section_start: usize, entry: RelocationEntry) {
        // The index of this kind is a type's, not a symbol's.
        if entry.ty != RelocationType::TypeIndexLeb {
            self.relocations.push(Relocation {
                at: section_start + entry.offset as usize,
                symbol: entry.index as usize,
                takes_address: entry.ty != RelocationType::FunctionIndexLeb,
            });
        }
    }

    fn body(&self, function: u32) -> Option<Range<usize>> {
        Some(self.bodies[function.checked_sub(self.imported_functions)? as usize].clone())
    }

    pub fn reach(&self, functions: impl Iterator<Item = u32>) -> Reached {
        let end = self.segments.iter().map(|segment| segment.address as usize + segment.bytes.len()).max();
        let mut reached = Reached { indirect: BTreeSet::new(), memory: vec![0; end.unwrap_or(0)] };
        let mut seen = vec![false; self.symbols.len()];
        let mut pending: Vec<_> = functions.filter_map(|function| self.body(function)).collect();
        while let Some(bytes) = pending.pop() {
            let first = self.relocations.partition_point(|relocation| relocation.at < bytes.start);
            for relocation in self.relocations[first..].iter().take_while(|relocation| relocation.at < bytes.end) {
                let is_new = !std::mem::replace(&mut seen[relocation.symbol], true);
                match &self.symbols[relocation.symbol] {
                    &Symbol::Function(function) => {
                        reached.indirect.extend(relocation.takes_address.then_some(function));
                        pending.extend(self.body(function).filter(|_| is_new));
                    }
                    // Data that starts as zero is in no segment of the module.
                    Symbol::Data(segment, range) if is_new && *segment < self.segments.len() => {
                        let Segment { address, bytes } = &self.segments[*segment];
                        let source = bytes.start + range.start..bytes.start + range.end;
                        reached.memory[*address as usize + range.start..][..range.len()]
                            .copy_from_slice(&BYTES[source.clone()]);
                        pending.push(source);
                    }
                    _ => {}
                }
            }
        }
        reached
    }
}

//! The custom section that tells engines which way branches mostly go.

use std::borrow::Cow;
use std::collections::BTreeMap;

use walrus::{CodeTransform, CustomSection, FunctionId, IdsToIndices, InstrLocId};

/// Branches are marked with locations, which walrus turns into offsets.
#[derive(Debug, Default)]
pub struct BranchHints {
    /// By location: the function, and whether the branch is likely to be taken.
    marked: Vec<(FunctionId, bool)>,
    /// The same, with the offset in the function's body.
    placed: Vec<(FunctionId, usize, bool)>,
}

impl BranchHints {
    pub fn mark(&mut self, function: FunctionId, is_likely: bool) -> InstrLocId {
        self.marked.push((function, is_likely));
        InstrLocId::new(self.marked.len() as u32 - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.marked.is_empty()
    }
}

impl CustomSection for BranchHints {
    fn name(&self) -> &str {
        "metadata.code.branch_hint"
    }

    fn apply_code_transform(&mut self, transform: &CodeTransform) {
        let starts: BTreeMap<_, _> = transform.function_ranges.iter().map(|(id, range)| (*id, range.start)).collect();
        let placed = transform.instruction_map.iter().map(|&(location, offset)| {
            let (function, is_likely) = self.marked[location.data() as usize];
            (function, offset - starts[&function], is_likely)
        });
        self.placed = placed.collect();
    }

    fn data(&self, indices: &IdsToIndices) -> Cow<'_, [u8]> {
        let mut functions = BTreeMap::<u32, BTreeMap<u32, bool>>::new();
        for &(function, offset, is_likely) in &self.placed {
            functions.entry(indices.get_func_index(function)).or_default().insert(offset as u32, is_likely);
        }
        let mut section = wasm_encoder::BranchHints::new();
        for (index, hints) in functions {
            let hint = |(branch_func_offset, is_likely): (u32, bool)| wasm_encoder::BranchHint {
                branch_func_offset,
                branch_hint_value: is_likely.into(),
            };
            section.function_hints(index, hints.into_iter().map(hint));
        }
        let mut encoded = Vec::new();
        wasm_encoder::Encode::encode(&section, &mut encoded);
        // walrus writes the size and the name itself.
        let mut reader = wasmparser::BinaryReader::new(&encoded, 0);
        reader.read_var_u32().and_then(|_| reader.read_string()).expect("the section has a size and a name");
        encoded[reader.current_position()..].to_vec().into()
    }
}

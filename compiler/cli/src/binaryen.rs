//! `-O`: Binaryen's optimiser, run on a finished module.

use anyhow::Result;

use crate::arguments::Compiler;

/// The module as the flags want it.
pub fn finish(wasm: Vec<u8>, flags: Compiler) -> Result<Vec<u8>> {
    if flags.wasm_opt { optimize(&wasm, flags.debug) } else { Ok(wasm) }
}

#[cfg(not(feature = "wasm-opt"))]
fn optimize(_wasm: &[u8], _keeps_names: bool) -> Result<Vec<u8>> {
    anyhow::bail!(
        "-O needs Binaryen, and this medlar was built without it: use the npm package, or install medlar with \
         `--features wasm-opt`"
    )
}

#[cfg(feature = "wasm-opt")]
fn optimize(wasm: &[u8], keeps_names: bool) -> Result<Vec<u8>> {
    use std::fs;

    use anyhow::Context;
    use wasm_opt::{Feature, OptimizationOptions};

    /// What modules already use. Binaryen must add nothing that a host may lack.
    const FEATURES: [Feature; 5] =
        [Feature::BulkMemory, Feature::Multivalue, Feature::ReferenceTypes, Feature::Simd, Feature::TruncSat];

    // The library works only on files.
    let folder = tempfile::tempdir().context("cannot make a folder for wasm-opt")?;
    let [input, output] = ["in.wasm", "out.wasm"].map(|name| folder.path().join(name));
    fs::write(&input, without_stale_sections(wasm)?).context("cannot write a file for wasm-opt")?;
    let mut options = OptimizationOptions::new_optimize_for_size();
    FEATURES.into_iter().for_each(|feature| _ = options.enable_feature(feature));
    options.debug_info(keeps_names).zero_filled_memory(true).run(&input, &output).context("wasm-opt failed")?;
    let mut optimized = fs::read(output).context("cannot read what wasm-opt wrote")?;
    medlar_imports::stamp(&mut optimized);
    Ok(optimized)
}

/// Binaryen would copy the seal and the branch hints, which hold only for the code as it was.
#[cfg(feature = "wasm-opt")]
fn without_stale_sections(wasm: &[u8]) -> Result<Vec<u8>> {
    use wasmparser::{KnownCustom, Parser, Payload};

    let mut module = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(medlar_imports::unsealed(wasm)?) {
        let payload = payload?;
        let is_stale = match &payload {
            Payload::CustomSection(section) => matches!(section.as_known(), KnownCustom::BranchHints(_)),
            _ => false,
        };
        if let Some((id, range)) = payload.as_section().filter(|_| !is_stale) {
            module.section(&wasm_encoder::RawSection { id, data: &wasm[range] });
        }
    }
    Ok(module.finish())
}

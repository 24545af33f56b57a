//! `medlar fmt` for the playground. It has its own parser, so it is a module apart, which loads when first used.

use std::path::Path;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn format(name: &str, text: &str) -> Result<String, String> {
    medlar_format::format(Path::new(name), text)
}

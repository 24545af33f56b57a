//! `medlar init`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::arguments::Init;
use crate::output;

const MAIN: &str = r#"function greet(name: string): string {
  return `Hello, ${name}!`;
}

console.log(greet(process.argv[2] ?? "world"));
"#;

/// What keeps a program runnable by Node as well.
const TSCONFIG: &str = r#"{
  "compilerOptions": {
    "target": "esnext",
    "module": "nodenext",
    "types": ["node"],
    "strict": true,
    "noEmit": true,
    "allowImportingTsExtensions": true,
    "erasableSyntaxOnly": true,
    "verbatimModuleSyntax": true
  }
}
"#;

const GITIGNORE: &str = "node_modules/\n*.wasm\n";

pub fn init(init: &Init) -> Result<()> {
    let folder = &init.folder;
    let real = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
    let package = package(&package_name(&real.with_context(|| format!("cannot make {}", folder.display()))?));
    let files = [("main.ts", MAIN), ("package.json", &package), ("tsconfig.json", TSCONFIG), (".gitignore", GITIGNORE)];
    for (name, contents) in files {
        let path = folder.join(name);
        let exists = path.symlink_metadata().is_ok();
        if !exists {
            output::replace(&path, contents.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
        }
        crate::tell(&format!("{} {name}\n", if exists { "kept" } else { "wrote" }));
    }
    crate::tell(&format!("Now try: medlar run {}\n", folder.join("main.ts").display()));
    Ok(())
}

/// The folder's name, in the characters that npm allows.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "app".into() } else { words.join("-") }
}

fn package(name: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        r#"{{
  "name": "{name}",
  "private": true,
  "type": "module",
  "scripts": {{
    "start": "medlar run main.ts",
    "build": "medlar build main.ts -o {name}.wasm",
    "test": "medlar parity --targets node,wasmtime main.ts"
  }},
  "devDependencies": {{
    "@types/node": "^26.0.0",
    "medlar": "^{version}"
  }}
}}
"#
    )
}

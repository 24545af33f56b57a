//! Makes the host's `table.ts` and `protocol.ts` from the interface in Rust, so that `tsc` checks the host against it.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use medlar_imports::library::{self, entry, outcome, services, tag};
use medlar_imports::{CHECKSUM_HEADER, MODULE, RECURSIVE, VERSION, VERSION_HEADER, exports};

struct Import {
    name: &'static str,
    params: &'static [(&'static str, &'static str)],
    range: &'static [&'static str],
    result: &'static [&'static str],
}

macro_rules! describe {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($param:ident: $ty:ty),*) $(reads $input:ident)? $(writes $output:ident)? $(-> $result:ty)?;
    )*) => {
        const IMPORTS: &[Import] = &[$(Import {
            name: stringify!($name),
            params: &[$((stringify!($param), stringify!($ty))),*],
            range: &[$(stringify!($input))? $(stringify!($output))?],
            result: &[$(stringify!($result))?],
        }),*];
    };
}
medlar_imports::host_imports!(describe);

fn typescript(rust: &str) -> &'static str {
    if matches!(rust, "u64" | "i64") { "bigint" } else { "number" }
}

fn table() -> String {
    let (mut methods, mut bindings) = (String::new(), String::new());
    for Import { name, params, range, result } in IMPORTS {
        let list = |param: fn(&str, &str) -> String, range_as: fn(&str) -> String| {
            let params = params.iter().map(|(name, ty)| param(name, ty));
            params.chain(range.iter().map(|name| range_as(name))).collect::<Vec<_>>().join(", ")
        };
        let typed = |name: &str, ty: &str| format!("{name}: {}", typescript(ty));
        let result = result.first().map_or("void", |ty| typescript(ty));
        writeln!(methods, "  {name}({}): {result};", list(typed, |name| format!("{name}: Uint8Array"))).unwrap();
        let received = list(typed, |_| "address: number, length: number".into());
        let unsigned = |name: &str, ty: &str| if ty == "u32" { format!("{name} >>> 0") } else { name.into() };
        let passed = list(unsigned, |_| "range(address, length)".into());
        writeln!(bindings, "    {name}: ({received}) => host.{name}({passed}),").unwrap();
    }
    let (memory, start, library_start) = (exports::MEMORY, exports::START, services::START);
    let (allocated, collections) = (exports::BYTES_ALLOCATED, exports::COLLECTIONS);
    format!(
        r#"// Generated from host-shims/imports/src/lib.rs, which documents it: `UPDATE=1 ./x test table_is_current`.

export const VERSION = {VERSION};
export const VERSION_HEADER = {VERSION_HEADER:?};
export const CHECKSUM_HEADER = {CHECKSUM_HEADER:?};
export const MODULE = {MODULE:?};
export const RECURSIVE = {RECURSIVE:?};
export const MEMORY = {memory:?};
export const START = {start:?};
export const LIBRARY_START = {library_start:?};
export const BYTES_ALLOCATED = {allocated:?};
export const COLLECTIONS = {collections:?};

export interface Imports {{
{methods}}}

export function bind(host: Imports, memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {{
  const range = (address: number, length: number) => new Uint8Array(memory().buffer, address >>> 0, length >>> 0);
  return {{
{bindings}  }};
}}
"#
    )
}

fn protocol() -> String {
    let mut text = String::from(
        "// Generated from host-shims/imports/src/library.rs, which documents it: `UPDATE=1 ./x test table_is_current`.\n\n",
    );
    macro_rules! constants {
        ($prefix:literal, $module:ident: $($name:ident)*) => {
            $(writeln!(text, "export const {}{} = {:?};", $prefix, stringify!($name), $module::$name).unwrap();)*
        };
    }
    constants!("", library: HOST_MODULE EVENTS_MODULE MAX_DEPTH TYPED_ARRAYS);
    constants!("SERVICE_", services: OUTCOME MESSAGE ATTACH THROW SETTLE TURN CONSTANT);
    constants!("OUTCOME_", outcome: VALUE TRACE STATUS THREW FAILED);
    constants!("ENTRY_", entry: TAG COUNT PAYLOAD SIZE);
    tag::ALL.iter().for_each(|(name, number)| writeln!(text, "export const TAG_{name} = {number};").unwrap());
    text
}

#[test]
fn table_is_current() {
    for (file, text) in [("src/table.ts", table()), ("src/library/protocol.ts", protocol())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if env::var_os("UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert_eq!(fs::read_to_string(path).unwrap().replace('\r', ""), text, "set UPDATE=1 to rewrite {file}");
    }
}

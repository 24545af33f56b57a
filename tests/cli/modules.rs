use crate::{HELLO, Sandbox};

#[test]
fn a_module_runs_under_any_name() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.write("program", sandbox.build());
    sandbox.medlar(&["run", "main.wasm"]).assert_prints("hello\n");
    sandbox.medlar(&["run", "program"]).assert_prints("hello\n");
}

#[test]
fn a_damaged_module_is_refused() {
    let sandbox = Sandbox::with(HELLO);
    let whole = sandbox.build();
    let flipped = [0, whole.len() / 2, whole.len() - 1].map(|index| {
        let mut module = whole.clone();
        module[index] ^= 4;
        module
    });
    let resized = [Vec::new(), whole[..whole.len() / 2].to_vec(), [&whole[..], b"\n"].concat()];
    for module in flipped.iter().chain(&resized) {
        sandbox.write("main.wasm", module);
        sandbox.medlar(&["run", "main.wasm"]).assert_error(&["main.wasm", "damaged"]);
    }
}

#[test]
fn a_module_for_another_interface_must_be_rebuilt() {
    let sandbox = Sandbox::with(HELLO);
    let mut module = sandbox.build();
    let section = [&b"medlar"[..], &medlar_imports::VERSION.to_le_bytes()].concat();
    let version = module.windows(section.len()).rposition(|window| window == section).unwrap() + "medlar".len();
    module[version] -= 1;
    let (contents, checksum) = module.split_last_chunk_mut().unwrap();
    *checksum = adler2::adler32_slice(contents).to_le_bytes();
    sandbox.write("main.wasm", module);
    sandbox.medlar(&["run", "main.wasm"]).assert_error(&["main.wasm", "rebuild"]);
}

#[test]
fn options_of_the_compiler_do_not_apply_to_a_module() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.build();
    sandbox.medlar(&["run", "--gc-stress", "main.wasm"]).assert_error(&["already built"]);
}

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::{HELLO, Sandbox};

fn entries(sandbox: &Sandbox) -> Vec<PathBuf> {
    fs::read_dir(sandbox.path("cache/code")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_changed_program_gets_its_own_entry() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.run().assert_prints("hello\n");
    sandbox.write("main.ts", "console.log('jello');");
    sandbox.run().assert_prints("jello\n");
    assert_eq!(entries(&sandbox).len(), 2);
}

#[test]
fn all_that_a_compilation_depends_on_is_checked() {
    let sandbox = Sandbox::new();
    let run = || sandbox.medlar(&["run", "app/main.ts"]);
    sandbox.write("app/main.ts", "import 'part';");
    sandbox.write("node_modules/part/index.js", "console.log(1);");
    run().assert_prints("1\n");

    // The same size, and the same time.
    let part = sandbox.path("node_modules/part/index.js");
    let modified = part.metadata().unwrap().modified().unwrap();
    fs::write(&part, "console.log(2);").unwrap();
    fs::File::options().write(true).open(&part).unwrap().set_modified(modified).unwrap();
    run().assert_prints("2\n");

    // Files that were looked for, and were not there.
    sandbox.write("node_modules/part/other.js", "console.log(3);");
    sandbox.write("node_modules/part/package.json", r#"{ "main": "other.js" }"#);
    run().assert_prints("3\n");
    sandbox.write("app/node_modules/part/index.js", "console.log(4);");
    run().assert_prints("4\n");

    let collections = |option| sandbox.medlar(&["run", "--stats", option, "app/main.ts"]).stderr;
    sandbox.write("app/main.ts", "const all = [];\nfor (let i = 0; i < 9; i++) all.push([i]);\nconsole.log(all);");
    assert!(
        collections("--verify").contains("collections: 0") && !collections("--gc-stress").contains("collections: 0")
    );

    fs::remove_file(sandbox.path("app/main.ts")).unwrap();
    run().assert_error(&["cannot read"]);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.run().assert_prints("hello\n");
    let entry = &entries(&sandbox)[0];
    let whole = fs::read(entry).unwrap();
    let mut altered = whole.clone();
    altered[whole.len() / 2] ^= 1;
    for damaged in [&[], &whole[..whole.len() / 2], &altered] {
        fs::write(entry, damaged).unwrap();
        sandbox.run().assert_prints("hello\n");
        assert!(fs::read(entry).unwrap() == whole);
    }
}

#[test]
fn concurrent_runs_share_one_entry() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.build();
    let start = |_| sandbox.command(&["run", "main.wasm"]).stdout(Stdio::piped()).spawn().unwrap();
    for child in (0..12).map(start).collect::<Vec<_>>() {
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"hello\n"[..]));
    }
    assert_eq!(entries(&sandbox).len(), 1);
}

#[test]
fn a_cache_that_cannot_be_made_is_no_error() {
    let sandbox = Sandbox::with(HELLO);
    sandbox.write("cache", "a file in the folder's place");
    sandbox.run().assert_prints("hello\n");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    use super::*;

    #[test]
    fn a_second_run_reuses_the_module_and_its_code() {
        let sandbox = Sandbox::with(HELLO);
        let [first, second] = [(); 2].map(|()| {
            sandbox.run().assert_prints("hello\n");
            let program = fs::read_dir(sandbox.path("cache/programs")).unwrap().next().unwrap().unwrap().path();
            [&program, &entries(&sandbox)[0]].map(|entry| entry.metadata().unwrap().ino())
        });
        assert_eq!(first, second);
    }

    #[test]
    fn a_link_that_leads_elsewhere_is_a_change() {
        let sandbox = Sandbox::with("import './link/index.ts';");
        for name in ["one", "two"] {
            sandbox.write(&format!("{name}/index.ts"), format!("console.log('{name}');"));
        }
        for name in ["one", "two"] {
            std::os::unix::fs::symlink(name, sandbox.path("link")).unwrap();
            sandbox.run().assert_prints(&format!("{name}\n"));
            fs::remove_file(sandbox.path("link")).unwrap();
        }
    }

    #[test]
    fn the_cache_is_private() {
        let sandbox = Sandbox::with(HELLO);
        sandbox.run().assert_prints("hello\n");
        let modes = [&sandbox.path("cache/code"), &entries(&sandbox)[0]].map(|path| path.metadata().unwrap().mode());
        assert_eq!(modes.map(|mode| mode & 0o777), [0o700, 0o600]);
    }

    #[test]
    fn a_folder_that_others_can_write_is_not_used() {
        let sandbox = Sandbox::with(HELLO);
        fs::create_dir_all(sandbox.path("cache/code")).unwrap();
        fs::set_permissions(sandbox.path("cache/code"), fs::Permissions::from_mode(0o777)).unwrap();
        sandbox.run().assert_prints("hello\n");
        assert!(entries(&sandbox).is_empty());
    }
}

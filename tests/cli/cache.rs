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
    fn a_second_run_reuses_the_entry() {
        let sandbox = Sandbox::with(HELLO);
        let [first, second] = [(); 2].map(|()| {
            sandbox.run().assert_prints("hello\n");
            entries(&sandbox)[0].metadata().unwrap().ino()
        });
        assert_eq!(first, second);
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

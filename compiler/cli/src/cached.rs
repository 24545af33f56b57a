//! Spares `medlar run` from compiling a program that has not changed.
//!
//! The compiler's output depends only on its options and on the answers that it gets about files. So an entry holds a
//! module with every question that was asked for it, and is good while each still has the same answer. No time stamp
//! of a source is trusted.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, io};

use anyhow::Result;
use medlar_driver::{FileKind, Files};
use medlar_host::{Cache, Key};
use serde::{Deserialize, Serialize};

use crate::arguments::Compiler;
use crate::binaryen;
use crate::compile::{Disk, compile_from};

const CAPACITY: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Question {
    Read,
    Kind,
    Canonicalize,
}

type Digest = [u8; blake3::OUT_LEN];
/// A file that changed during the compilation may have two answers, so the entry is never good.
type Answers = BTreeSet<(Question, OsString, Digest)>;

/// The folder for all that medlar caches.
pub fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("MEDLAR_CACHE_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("medlar")))
}

/// The module for a source file.
pub fn module(file: &Path, flags: Compiler) -> Result<Vec<u8>> {
    let slot = slot(file, flags);
    if let Some(wasm) = slot.as_ref().and_then(|(cache, key)| still_good(&cache.get(*key)?)) {
        return Ok(wasm);
    }
    let witness = Arc::new(Witness::default());
    let wasm = binaryen::finish(compile_from(file, flags, witness.clone())?.wasm(), flags)?;
    if let (Some((cache, key)), Ok(answers)) = (slot, postcard::to_allocvec(&witness.0)) {
        cache.put(key, &[&answers[..], &wasm].concat());
    }
    Ok(wasm)
}

fn slot(file: &Path, flags: Compiler) -> Option<(Cache, Key)> {
    // Reading a pipe to see whether it has changed would use it up.
    let entry = fs::canonicalize(file).ok().filter(|entry| entry.is_file())?;
    let key = Key::new((compiler_identity()?, flags, entry));
    Some((Cache::open(&folder()?.join("programs"), CAPACITY)?, key))
}

/// Hashing the executable would take longer than all the rest.
fn compiler_identity() -> Option<impl std::hash::Hash> {
    let path = env::current_exe().ok()?;
    let metadata = fs::metadata(&path).ok()?;
    // An installer may set the time of modification, but not that of creation.
    Some((env!("CARGO_PKG_VERSION"), path, metadata.len(), metadata.modified().ok()?, metadata.created().ok()))
}

fn still_good(entry: &[u8]) -> Option<Vec<u8>> {
    let (answers, wasm) = postcard::take_from_bytes::<Answers>(entry).ok()?;
    let witness = Witness::default();
    for (question, path, _) in &answers {
        let path = Path::new(path);
        match question {
            Question::Read => _ = witness.read(path),
            Question::Kind => _ = witness.kind(path),
            Question::Canonicalize => _ = witness.canonicalize(path),
        }
    }
    (witness.0.into_inner().ok()? == answers).then(|| wasm.to_vec())
}

/// The disk, with a record of what it has said.
#[derive(Default)]
struct Witness(Mutex<Answers>);

impl Witness {
    fn note(&self, question: Question, path: &Path, answer: Option<&[u8]>) {
        let digest = answer.map_or_else(Digest::default, |bytes| blake3::hash(bytes).into());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert((question, path.into(), digest));
    }
}

impl Files for Witness {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = Disk.read(path);
        self.note(Question::Read, path, contents.as_deref().ok());
        contents
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let kind = Disk.kind(path);
        self.note(Question::Kind, path, kind.map(|kind| [kind as u8]).as_ref().map(|byte| &byte[..]));
        kind
    }

    /// It only goes into the hints of errors, never into a module.
    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        let real = Disk.canonicalize(path);
        self.note(Question::Canonicalize, path, real.as_ref().ok().map(|real| real.as_os_str().as_encoded_bytes()));
        real
    }
}

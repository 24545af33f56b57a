//! Modules or their machine code, kept between runs in a folder that is private to the user.
//!
//! An entry is one file, named by its key, which appears by an atomic rename and ends with a digest of its contents.
//! So runs need no lock, and a file that is cut short or altered is just a miss. No failure here is an error.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File, Metadata};
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

pub struct Cache {
    folder: PathBuf,
    capacity: u64,
}

#[derive(Clone, Copy)]
pub struct Key(blake3::Hash);

impl Key {
    pub fn new(inputs: impl Hash) -> Self {
        let mut hasher = KeyHasher(blake3::Hasher::new());
        inputs.hash(&mut hasher);
        Self(hasher.0.finalize())
    }

    fn digest(self, code: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(self.0.as_bytes(), code)
    }
}

struct KeyHasher(blake3::Hasher);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is the whole digest")
    }
}

impl Cache {
    /// `None` if the folder cannot be made, or if others could put code in it.
    pub fn open(folder: &Path, capacity: u64) -> Option<Self> {
        ensure_private_folder(folder).ok()?;
        Some(Self { folder: folder.to_owned(), capacity })
    }

    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(key)).ok()?;
        if !is_private(&file.metadata().ok()?) {
            return None;
        }
        let mut entry = Vec::new();
        file.read_to_end(&mut entry).ok()?;
        let (code, digest) = entry.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        if key.digest(code) != *digest {
            return None;
        }
        // Eviction takes the time of modification for that of the last use.
        file.set_modified(SystemTime::now()).ok();
        entry.truncate(code.len());
        Some(entry)
    }

    pub fn put(&self, key: Key, code: &[u8]) {
        self.write(key, code).ok();
        self.evict().ok();
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(key.0.to_hex().as_str())
    }

    fn write(&self, key: Key, code: &[u8]) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(code)?;
        file.write_all(key.digest(code).as_bytes())?;
        file.persist(self.path(key))?;
        Ok(())
    }

    /// Keeps the most recently used files that fit. What a killed run left half-written ages out with the rest.
    fn evict(&self) -> io::Result<()> {
        let mut files: Vec<_> = fs::read_dir(&self.folder)?
            .filter_map(|entry| {
                let entry = entry.ok()?;
                let metadata = entry.metadata().ok()?;
                Some((Reverse(metadata.modified().ok()?), metadata.len(), entry.path()))
            })
            .collect();
        files.sort();
        let mut total = 0;
        for (_, size, path) in files {
            total += size;
            if total > self.capacity {
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}

/// Makes the folder if it is missing, and fails unless it is private.
fn ensure_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    if is_private(&fs::metadata(path)?) { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// Whether it belongs to this user, and no other has access.
#[cfg(unix)]
fn is_private(metadata: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: `geteuid` has no preconditions.
    metadata.uid() == unsafe { libc::geteuid() } && metadata.mode() & 0o077 == 0
}

/// Elsewhere, files inherit the access rules of the user's profile.
#[cfg(not(unix))]
fn is_private(_: &Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_key_covers_module_and_settings() {
        let parent = tempfile::tempdir().unwrap();
        let cache = Cache::open(&parent.path().join("code"), 2500).unwrap();
        cache.put(Key::new((b"module", 1)), b"code");
        assert_eq!(cache.get(Key::new((b"module", 1))).unwrap(), b"code");
        assert_eq!(cache.get(Key::new((b"module", 2))), None);
        assert_eq!(cache.get(Key::new((b"other", 1))), None);
    }

    #[test]
    fn an_entry_under_another_name_is_a_miss() {
        let parent = tempfile::tempdir().unwrap();
        let cache = Cache::open(&parent.path().join("code"), 2500).unwrap();
        let [first, second] = [1, 2].map(|settings| Key::new((b"module", settings)));
        cache.put(first, b"code");
        fs::rename(cache.path(first), cache.path(second)).unwrap();
        assert_eq!(cache.get(second), None);
    }

    #[test]
    fn the_least_recently_used_entry_goes_first() {
        let parent = tempfile::tempdir().unwrap();
        let cache = Cache::open(&parent.path().join("code"), 2500).unwrap();
        let [used, unused, new] = [1, 2, 3].map(|settings| Key::new((b"module", settings)));
        for (key, age) in [(used, 20), (unused, 10)] {
            cache.put(key, &[0; 1000]);
            File::open(cache.path(key)).unwrap().set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        cache.get(used).unwrap();
        cache.put(new, &[0; 1000]);
        assert_eq!([used, unused, new].map(|key| cache.get(key).is_some()), [true, false, true]);
    }
}

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// The files that a program may import. Paths are absolute.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// What is at the path, after following links.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The names in a folder, in any order. They are only used to suggest one.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// The path without links, by which a module is known.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Directory,
}

/// Files held in memory, by path.
impl Files for BTreeMap<PathBuf, String> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).map(|text| text.clone().into_bytes()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let (next, _) = self.range(path.to_owned()..).next().filter(|(next, _)| next.starts_with(path))?;
        Some(if next == path { FileKind::File } else { FileKind::Directory })
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let names = self.keys().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        names.map(|name| name.to_string_lossy().into_owned()).collect()
    }
}

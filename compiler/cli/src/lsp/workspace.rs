//! The files as the editor has them: what is open, over what is on the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use lsp_types::Uri;
use medlar_driver::{FileKind, Files};
use medlar_editor::Project;
use url::Url;

use crate::compile::Disk;

const ENTRY_NAMES: [&str; 4] = ["main.ts", "main.js", "index.ts", "index.js"];

/// A copy is a snapshot, and shares the texts.
#[derive(Clone, Default)]
pub struct Workspace {
    open: BTreeMap<PathBuf, Document>,
    root: Option<PathBuf>,
    /// The client's choice of the file from which programs start.
    entry: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
}

/// The path without links, also for a file that has not been saved yet.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = Url::parse(uri.as_str()).ok()?.to_file_path().ok()?;
    let unsaved = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(unsaved).or(Some(path))
}

impl Workspace {
    /// Takes the parameters of `initialize`.
    pub fn new(parameters: &serde_json::Value) -> Self {
        let root = parameters["workspaceFolders"][0]["uri"].as_str().or(parameters["rootUri"].as_str());
        let root = root.and_then(|uri| path_of(&uri.parse().ok()?));
        let entry = parameters["initializationOptions"]["entry"].as_str();
        let entry = entry.and_then(|entry| fs::canonicalize(root.clone().unwrap_or_default().join(entry)).ok());
        Self { root, entry, ..Self::default() }
    }

    /// Gives the path, if the document is a file.
    pub fn set(&mut self, uri: Uri, version: i32, text: String) -> Option<PathBuf> {
        let path = path_of(&uri)?;
        self.open.insert(path.clone(), Document { uri, version, text: text.into() });
        Some(path)
    }

    pub fn close(&mut self, uri: &Uri) -> Option<PathBuf> {
        self.open.extract_if(.., |_, document| document.uri == *uri).next().map(|(path, _)| path)
    }

    pub fn open_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.open.keys()
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.open.get(path)
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.document(path).map(|it| it.uri.clone()).or_else(|| Url::from_file_path(path).ok()?.as_str().parse().ok())
    }

    /// Its locations have absolute paths.
    pub fn project(&self) -> Project {
        Project::new(Arc::new(self.clone()), Path::new(""))
    }

    /// The program that a file is explained as a part of.
    pub fn entry_for(&self, project: &Project, file: &Path) -> PathBuf {
        let folders = file
            .ancestors()
            .skip(1)
            .take_while(|it| self.root.as_ref().is_some_and(|root| it.starts_with(root)) || Some(*it) == file.parent());
        let conventional = folders.flat_map(|folder| ENTRY_NAMES.map(|name| folder.join(name)));
        let mut candidates = self.entry.iter().cloned().chain(conventional).chain(self.open.keys().cloned());
        candidates
            .find(|it| (it != file || Some(it) == self.entry.as_ref()) && project.reaches(it, file))
            .unwrap_or_else(|| file.to_owned())
    }
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.document(path).map_or_else(|| Disk.read(path), |it| Ok(it.text.as_bytes().to_vec()))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.document(path).map(|_| FileKind::File).or_else(|| Disk.kind(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.document(path).map_or_else(|| Disk.canonicalize(path), |_| Ok(path.to_owned()))
    }
}

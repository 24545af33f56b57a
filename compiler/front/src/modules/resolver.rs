//! Node's resolution of ES modules, over the caller's files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{FileMetadata, FileSystem, ModuleType, Resolution, ResolveError, ResolveOptions, ResolverGeneric};
use swc_common::Span;

use crate::parse::Goal;
use crate::source::Fault;
use crate::{FileKind, Files};

pub struct Resolver {
    files: Arc<dyn Files>,
    inner: ResolverGeneric<Adapter>,
}

pub struct Resolved {
    pub path: PathBuf,
    pub goal: Goal,
}

impl Resolver {
    pub fn new(files: Arc<dyn Files>) -> Self {
        let options = ResolveOptions {
            condition_names: ["node", "import", "module-sync"].map(String::from).into(),
            fully_specified: true,
            builtin_modules: true,
            module_type: true,
            node_path: false,
            // `Files::canonicalize` follows links.
            symlinks: false,
            ..ResolveOptions::default()
        };
        Self { inner: ResolverGeneric::new_with_file_system(Adapter(files.clone()), options), files }
    }

    pub fn entry(&self, path: &Path) -> Result<Resolved, String> {
        let missing = || format!("Cannot find module '{}'", path.display());
        let path = self.files.canonicalize(path).map_err(|_| missing())?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or_else(missing)?;
        match self.inner.resolve(folder, &format!("./{}", name.to_string_lossy())) {
            Ok(resolution) => self.classify(&resolution),
            Err(ResolveError::NotFound(_)) => Err(missing()),
            Err(error) => Err(error.to_string()),
        }
    }

    pub fn import(&self, folder: &Path, specifier: &str, span: Span) -> Result<Resolved, Fault> {
        match self.inner.resolve(folder, specifier) {
            Ok(resolution) => self.classify(&resolution).map_err(|message| Fault::new(span, message)),
            Err(ResolveError::Builtin { resolved, .. }) => Err(Fault::unsupported(span, &format!("`{resolved}` is"))),
            Err(ResolveError::NotFound(_)) => {
                let fault = Fault::new(span, format!("Cannot find module '{specifier}'"));
                let stem = specifier.strip_suffix(".js").unwrap_or(specifier);
                let candidates = [".ts", ".js", "/index.ts", "/index.js"].map(|ending| format!("{stem}{ending}"));
                match candidates.iter().find(|candidate| self.inner.resolve(folder, candidate).is_ok()) {
                    Some(candidate) => Err(fault.with_hint(format!("did you mean '{candidate}'?"))),
                    None => Err(fault),
                }
            }
            Err(error) => Err(Fault::new(span, error.to_string())),
        }
    }

    pub fn read(&self, path: &Path) -> Result<String, String> {
        let bytes = self.files.read(path).map_err(|error| format!("Cannot read '{}': {error}", path.display()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn classify(&self, resolution: &Resolution) -> Result<Resolved, String> {
        let goal = match resolution.module_type() {
            Some(ModuleType::Module) => Goal::Module,
            Some(ModuleType::CommonJs) => Goal::Script,
            None => Goal::Either,
            Some(ModuleType::Json) => return Err("JSON modules are not supported yet".into()),
            Some(ModuleType::Wasm | ModuleType::Addon) => return Err("binary modules are not supported".into()),
        };
        let path = self.files.canonicalize(resolution.path()).map_err(|error| error.to_string())?;
        Ok(Resolved { path, goal })
    }
}

struct Adapter(Arc<dyn Files>);

impl FileSystem for Adapter {
    fn new() -> Self {
        Self(Arc::new(BTreeMap::new()))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        String::from_utf8(self.read(path)?).map_err(io::Error::other)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = self.0.kind(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(FileMetadata::new(kind == FileKind::File, kind == FileKind::Directory, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.canonicalize(path)
    }
}

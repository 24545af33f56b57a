//! Node's resolution of specifiers, over the caller's files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{
    FileMetadata, FileSystem, ModuleType, Resolution, ResolveError, ResolveOptions, ResolverGeneric, TsconfigDiscovery,
};
use swc_common::Span;

use super::Format;
use crate::source::Fault;
use crate::{FileKind, Files};

pub struct Resolver {
    files: Arc<dyn Files>,
    for_import: ResolverGeneric<Adapter>,
    for_require: ResolverGeneric<Adapter>,
    /// Node knows nothing of `paths` in `tsconfig.json`, so they only count for names that it would not find.
    for_paths: ResolverGeneric<Adapter>,
}

#[derive(Clone, Copy)]
pub enum Manner {
    Import,
    Require,
}

pub enum Resolved {
    /// With the format that its name or its package gives it.
    File(PathBuf, Option<Format>),
    Builtin(String),
}

impl Resolver {
    pub fn new(files: Arc<dyn Files>) -> Self {
        let strings = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
        let options = |condition, extensions| ResolveOptions {
            condition_names: strings(&["node", condition, "module-sync"]),
            extensions: strings(extensions),
            builtin_modules: true,
            module_type: true,
            node_path: false,
            // `Files::canonicalize` follows links.
            symlinks: false,
            ..ResolveOptions::default()
        };
        let import = ResolveOptions { fully_specified: true, ..options("import", &[".js", ".json"]) };
        let paths = ResolveOptions {
            tsconfig: Some(TsconfigDiscovery::Auto),
            extension_alias: vec![(".js".into(), strings(&[".js", ".ts"]))],
            ..options("import", &[".ts", ".js", ".json"])
        };
        let for_import = ResolverGeneric::new_with_file_system(Adapter(files.clone()), import);
        let for_require = for_import.clone_with_options(options("require", &[".js", ".json"]));
        Self { files, for_require, for_paths: for_import.clone_with_options(paths), for_import }
    }

    pub fn entry(&self, path: &Path) -> Result<(PathBuf, Option<Format>), String> {
        let missing = || format!("Cannot find module '{}'", path.display());
        let path = self.files.canonicalize(path).map_err(|_| missing())?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or_else(missing)?;
        match self.for_import.resolve(folder, &format!("./{}", name.to_string_lossy())) {
            Ok(resolution) => self.classify(&resolution),
            Err(ResolveError::NotFound(_)) => Err(missing()),
            Err(error) => Err(error.to_string()),
        }
    }

    pub fn resolve(&self, from: &Path, specifier: &str, manner: Manner, span: Span) -> Result<Resolved, Fault> {
        let folder = from.parent().unwrap_or(from);
        let resolver = match manner {
            Manner::Import => &self.for_import,
            Manner::Require => &self.for_require,
        };
        let resolution = resolver.resolve(folder, specifier).or_else(|error| match error {
            ResolveError::NotFound(_) | ResolveError::PackageImportNotDefined(..) if !specifier.starts_with('.') => {
                self.for_paths.resolve_file(from, specifier).or(Err(error))
            }
            _ => Err(error),
        });
        match resolution {
            Ok(resolution) => {
                let (path, format) = self.classify(&resolution).map_err(|message| Fault::new(span, message))?;
                Ok(Resolved::File(path, format))
            }
            Err(ResolveError::Builtin { resolved, .. }) => {
                Ok(Resolved::Builtin(resolved.trim_start_matches("node:").to_owned()))
            }
            Err(ResolveError::NotFound(_)) => {
                let fault = Fault::new(span, format!("Cannot find module '{specifier}'"));
                let stem = specifier.strip_suffix(".js").unwrap_or(specifier);
                let candidates = [".ts", ".js", "/index.ts", "/index.js"].map(|ending| format!("{stem}{ending}"));
                match candidates.iter().find(|candidate| resolver.resolve(folder, candidate).is_ok()) {
                    Some(candidate) => Err(fault.with_hint(format!("did you mean '{candidate}'?"))),
                    None => Err(fault),
                }
            }
            Err(error) => Err(Fault::new(span, error.to_string())),
        }
    }

    pub fn read(&self, path: &Path) -> Result<String, String> {
        let bytes = self.files.read(path).map_err(|error| format!("Cannot read '{}': {error}", path.display()))?;
        // Node replaces what is not UTF-8 in silence. That is kept only for packages, which the user cannot mend.
        if let Err(fault) = str::from_utf8(&bytes)
            && !path.iter().any(|folder| folder == "node_modules")
        {
            let line = bytes[..fault.valid_up_to()].split(|&byte| byte == b'\n').count();
            return Err(format!("Line {line} of '{}' is not valid UTF-8", path.display()));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn classify(&self, resolution: &Resolution) -> Result<(PathBuf, Option<Format>), String> {
        let format = match resolution.module_type() {
            Some(ModuleType::Module) => Some(Format::Standard),
            Some(ModuleType::CommonJs) => Some(Format::CommonJs),
            Some(ModuleType::Json) => Some(Format::Json),
            Some(ModuleType::Wasm | ModuleType::Addon) => return Err("binary modules are not supported".into()),
            None => None,
        };
        Ok((self.files.canonicalize(resolution.path()).map_err(|error| error.to_string())?, format))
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

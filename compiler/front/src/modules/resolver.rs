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
use crate::{Code, FileKind, Files};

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
        if specifier == super::OWN_MODULE {
            return Ok(Resolved::Builtin(specifier.into()));
        }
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
                let fault =
                    Fault::new(span, format!("Cannot find module '{specifier}'")).with_code(Code::MissingModule);
                let stem = specifier.strip_suffix(".js").unwrap_or(specifier);
                let candidates = [".ts", ".js", "/index.ts", "/index.js"].map(|ending| format!("{stem}{ending}"));
                let found = candidates.into_iter().find(|candidate| resolver.resolve(folder, candidate).is_ok());
                Err(match found.or_else(|| self.similar_specifier(folder, specifier)) {
                    Some(it) => fault.with_hint(format!("did you mean '{it}'?")).with_replacement(format!("{it:?}")),
                    None => fault,
                })
            }
            Err(error) => Err(Fault::new(span, error.to_string()).with_code(Code::MissingModule)),
        }
    }

    /// The specifier with the name of a file or a package that is there, in place of its own last part.
    fn similar_specifier(&self, folder: &Path, specifier: &str) -> Option<String> {
        let (start, name) = specifier.split_at(specifier.rfind('/').map_or(0, |slash| slash + 1));
        let mut names = match specifier.starts_with('.') {
            true => self.files.list(&folder.join(start)),
            false => folder.ancestors().flat_map(|it| self.files.list(&it.join("node_modules").join(start))).collect(),
        };
        names.sort();
        let stem = |name| Path::file_stem(Path::new(name)).and_then(|stem| stem.to_str()).unwrap_or(name);
        let names = || names.iter().map(String::as_str).filter(|&it| it != name);
        let meant = crate::closest(stem(name), names().map(stem)).unwrap_or(stem(name));
        let mut candidates = names().filter(|&it| stem(it) == meant).map(|it| format!("{start}{it}"));
        candidates.find(|it| self.for_import.resolve(folder, it).is_ok())
    }

    pub fn read(&self, path: &Path) -> Result<String, String> {
        let bytes = self.files.read(path).map_err(|error| format!("Cannot read '{}': {error}", path.display()))?;
        crate::source::decode(path, &bytes)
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

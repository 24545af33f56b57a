//! Writes files so that a reader, or a crash, finds either all of the old contents or all of the new.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(&File::options(), path, bytes)
}

/// For a file that exists, and keeps its permissions.
pub fn rewrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would get round a file that may not be written.
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let mut file = tempfile::Builder::new().prefix(".medlar").tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(permissions)?;
    file.into_temp_path().persist(path)?;
    Ok(())
}

pub fn replace_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let options = &mut File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o777);
    replace_with(options, path, bytes)
}

fn replace_with(options: &OpenOptions, path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // Renaming would take the place of a device or a pipe.
        return fs::write(path, bytes);
    }
    let create = |path: &Path| options.clone().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().prefix(".medlar").make_in(path.parent().unwrap_or(path), create)?;
    file.write_all(bytes)?;
    file.into_temp_path().persist(path)?;
    Ok(())
}

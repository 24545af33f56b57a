//! What differs between operating systems.

use std::fs::{self, DirBuilder, Metadata};
use std::io;
use std::path::Path;

/// Makes the folder if it is missing, and fails unless it is private.
pub fn ensure_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    if is_private(&fs::metadata(path)?) { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// Whether it belongs to this user, and no other has access.
#[cfg(unix)]
pub fn is_private(metadata: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: `geteuid` has no preconditions.
    metadata.uid() == unsafe { libc::geteuid() } && metadata.mode() & 0o077 == 0
}

/// Elsewhere, files inherit the access rules of the user's profile.
#[cfg(not(unix))]
pub fn is_private(_: &Metadata) -> bool {
    true
}

/// Asks for a range to be backed by large pages, which spares big arrays most of their page faults and TLB misses.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages(start: *mut u8, length: u64) {
    // SAFETY: this advice changes neither the contents of memory nor access to it, and a refusal is harmless.
    unsafe { libc::madvise(start.cast(), length as usize, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages(_: *mut u8, _: u64) {}

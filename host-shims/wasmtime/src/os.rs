//! What differs between operating systems.

use std::io::{self, ErrorKind};
use std::thread;
use std::time::Duration;

/// Waits out a pipe that is full or empty, which a parent such as Node may have made non-blocking.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(Duration::from_millis(1)),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Asks for a range to be backed by large pages, which spares big arrays most of their page faults and TLB misses.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages(start: *mut u8, length: u64) {
    // SAFETY: this advice changes neither the contents of memory nor access to it, and a refusal is harmless.
    unsafe { libc::madvise(start.cast(), length as usize, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages(_: *mut u8, _: u64) {}

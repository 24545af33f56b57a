//! The calls of WASI that the adapter makes, as safe functions.

use alloc::vec;
use alloc::vec::Vec;

use wasip1::{
    CLOCKID_MONOTONIC, Ciovec, Clockid, EVENTTYPE_CLOCK, EVENTTYPE_FD_READ, Errno, Event, FILETYPE_CHARACTER_DEVICE,
    Fd, Iovec, RIGHTS_FD_SEEK, Subscription, SubscriptionClock, SubscriptionFdReadwrite, SubscriptionU, SubscriptionUU,
};

// SAFETY, for all of this file: each call gets addresses and lengths of memory that is borrowed for it, and all zeros
// are a value of each of WASI's records.

pub const STANDARD_INPUT: Fd = 0;
pub const STANDARD_OUTPUT: Fd = 1;
pub const STANDARD_ERROR: Fd = 2;

pub const NANOSECONDS_PER_MILLISECOND: u64 = 1_000_000;

pub fn write(file: Fd, bytes: &[u8]) -> Result<usize, Errno> {
    unsafe { wasip1::fd_write(file, &[Ciovec { buf: bytes.as_ptr(), buf_len: bytes.len() }]) }
}

pub fn read(file: Fd, buffer: &mut [u8]) -> Result<usize, Errno> {
    unsafe { wasip1::fd_read(file, &[Iovec { buf: buffer.as_mut_ptr(), buf_len: buffer.len() }]) }
}

pub fn is_terminal(file: Fd) -> bool {
    unsafe { wasip1::fd_fdstat_get(file) }
        .is_ok_and(|it| it.fs_filetype == FILETYPE_CHARACTER_DEVICE && it.fs_rights_base & RIGHTS_FD_SEEK == 0)
}

/// In nanoseconds.
pub fn now(clock: Clockid) -> u64 {
    unsafe { wasip1::clock_time_get(clock, 1) }.unwrap_or(0)
}

pub fn random() -> Result<u64, Errno> {
    let mut bytes = [0; size_of::<u64>()];
    unsafe { wasip1::random_get(bytes.as_mut_ptr(), bytes.len()) }?;
    Ok(u64::from_le_bytes(bytes))
}

pub fn exit(code: u8) -> ! {
    unsafe { wasip1::proc_exit(code.into()) };
    unreachable!()
}

/// The text of all arguments, each followed by a zero, and where in it each starts.
pub fn arguments() -> Result<(Vec<u8>, Vec<usize>), Errno> {
    let (count, size) = unsafe { wasip1::args_sizes_get() }?;
    let (mut text, mut starts) = (vec![0_u8; size], vec![0_usize; count]);
    unsafe { wasip1::args_get(starts.as_mut_ptr().cast(), text.as_mut_ptr()) }?;
    starts.iter_mut().for_each(|start| *start -= text.as_ptr().addr());
    Ok((text, starts))
}

/// Waits for some nanoseconds or for standard input, whichever is first. Returns whether the input should be read.
#[inline(never)]
pub fn wait(nanoseconds: Option<u64>, for_input: bool) -> bool {
    let clock = SubscriptionClock { id: CLOCKID_MONOTONIC, timeout: nanoseconds.unwrap_or(0), precision: 0, flags: 0 };
    let fd_read = SubscriptionFdReadwrite { file_descriptor: STANDARD_INPUT };
    let both = [(EVENTTYPE_CLOCK, SubscriptionUU { clock }), (EVENTTYPE_FD_READ, SubscriptionUU { fd_read })]
        .map(|(kind, u)| Subscription { userdata: 0, u: SubscriptionU { tag: kind.raw(), u } });
    let wanted = &both[usize::from(nanoseconds.is_none())..1 + usize::from(for_input)];
    let mut events: [Event; 2] = unsafe { core::mem::zeroed() };
    match unsafe { wasip1::poll_oneoff(wanted.as_ptr(), events.as_mut_ptr(), wanted.len()) } {
        Ok(count) => events.iter().take(count).any(|event| event.type_ == EVENTTYPE_FD_READ),
        // Some hosts cannot poll a plain file, which is always ready.
        Err(_) => for_input,
    }
}

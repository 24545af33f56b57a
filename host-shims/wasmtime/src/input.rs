//! The program's standard input.
//!
//! No system can poll every kind of input, so a thread reads it, one chunk ahead. It starts at the first use.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::os::patiently;

const CHUNK_SIZE: usize = 64 << 10;

/// An empty one is the end of the input.
type Chunk = io::Result<Cursor<Vec<u8>>>;

#[derive(Default)]
pub struct Input {
    chunks: Option<Receiver<Chunk>>,
    current: Option<Chunk>,
}

impl Input {
    /// Waits until there is something to read, or for the limit. Returns whether there is.
    pub fn wait(&mut self, limit: Duration) -> bool {
        if self.current.is_none() {
            self.current = match self.chunks.get_or_insert_with(start_reading).recv_timeout(limit) {
                Ok(chunk) => Some(chunk),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some(Ok(Cursor::default())),
            };
        }
        self.current.is_some()
    }

    /// Gives what `wait` has found.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut chunk = self.current.take().ok_or(io::ErrorKind::WouldBlock)??;
        let count = chunk.read(buffer)?;
        if chunk.position() < chunk.get_ref().len() as u64 {
            self.current = Some(Ok(chunk));
        }
        Ok(count)
    }
}

fn start_reading() -> Receiver<Chunk> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_SIZE];
        loop {
            let count = patiently(|| io::stdin().read(&mut buffer));
            let is_last = !matches!(count, Ok(1..));
            if sender.send(count.map(|count| Cursor::new(buffer[..count].to_vec()))).is_err() || is_last {
                return;
            }
        }
    });
    receiver
}

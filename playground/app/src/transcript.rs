//! All that a program has printed, in order, with the pictures in its standard output picked out.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use yew::AttrValue;

use crate::picture::{Mismatch, Picture};

// The page shows only the end of a long transcript.
const SHOWN_BYTES: usize = 100_000;
const SHOWN_LINES: usize = 2000;
const SHOWN_BLOCKS: usize = 1000;
const SHOWN_PICTURES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Out,
    Err,
}

pub type SharedPicture = Rc<RefCell<Picture>>;

#[derive(Default)]
pub struct Transcript {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    blocks: VecDeque<Block>,
    has_dropped_blocks: bool,
    /// How much of `stdout` is in blocks.
    sorted: usize,
    /// The end of the last picture, where another may start as it may at the start of a line.
    picture_end: usize,
    unfinished: Option<SharedPicture>,
}

enum Block {
    Text(Stream, Range<usize>),
    Picture(SharedPicture),
}

pub enum Piece {
    /// Stands for all that came before the rest.
    Omission,
    Text(Stream, AttrValue),
    Picture(SharedPicture),
}

impl Transcript {
    pub fn append(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Out {
            self.stdout.extend(bytes);
            return self.sort();
        }
        self.push_text(Stream::Err, self.stderr.len()..self.stderr.len() + bytes.len());
        self.stderr.extend(bytes);
    }

    /// The program has ended, so what was held back as the possible start of a picture is text.
    pub fn finish(&mut self) {
        let rest = &self.stdout[self.sorted..];
        if let Some(picture) = self.unfinished.take().filter(|_| rest.last().is_some_and(u8::is_ascii_digit)) {
            // The last number of a plain picture needs no space after it.
            self.sorted += picture.borrow_mut().feed(&[rest, b"\n"].concat()).min(rest.len());
        }
        self.take_text(self.stdout.len() - self.sorted);
    }

    fn sort(&mut self) {
        while self.sorted < self.stdout.len() {
            let rest = &self.stdout[self.sorted..];
            if let Some(picture) = &self.unfinished {
                self.sorted += picture.borrow_mut().feed(rest);
                if picture.borrow().wants_more() {
                    return;
                }
                (self.unfinished, self.picture_end) = (None, self.sorted);
                continue;
            }
            let starts_line = self.sorted == self.picture_end || self.stdout[self.sorted - 1] == b'\n';
            match if starts_line { Picture::begin(rest) } else { Err(Mismatch::Other) } {
                Ok((picture, header)) => {
                    let picture = Rc::new(RefCell::new(picture));
                    self.sorted += header;
                    self.unfinished = Some(picture.clone());
                    self.push(Block::Picture(picture));
                }
                Err(Mismatch::Incomplete) => return,
                Err(Mismatch::Other) => {
                    let next = rest.windows(2).position(|pair| pair == b"\nP");
                    self.take_text(next.map_or(rest.len(), |newline| newline + 1));
                }
            }
        }
    }

    fn take_text(&mut self, length: usize) {
        self.push_text(Stream::Out, self.sorted..self.sorted + length);
        self.sorted += length;
    }

    fn push_text(&mut self, stream: Stream, range: Range<usize>) {
        match self.blocks.back_mut() {
            _ if range.is_empty() => {}
            Some(Block::Text(last, earlier)) if *last == stream && earlier.end == range.start => {
                earlier.end = range.end
            }
            _ => self.push(Block::Text(stream, range)),
        }
    }

    fn push(&mut self, block: Block) {
        if self.blocks.len() == SHOWN_BLOCKS {
            self.blocks.pop_front();
            self.has_dropped_blocks = true;
        }
        self.blocks.push_back(block);
    }

    /// As much of the end as a page can show without slowing down.
    pub fn tail(&self) -> Vec<Piece> {
        let (mut bytes, mut lines, mut pictures) = (SHOWN_BYTES, SHOWN_LINES, SHOWN_PICTURES);
        let mut pieces = Vec::new();
        let is_whole = self.blocks.iter().rev().all(|block| match block {
            Block::Picture(_) if pictures == 0 => false,
            Block::Picture(picture) => {
                pictures -= 1;
                pieces.push(Piece::Picture(picture.clone()));
                true
            }
            Block::Text(stream, range) => {
                let text = &if *stream == Stream::Out { &self.stdout } else { &self.stderr }[range.clone()];
                let clipped = &text[text.len().saturating_sub(bytes)..];
                let last_lines = clipped.split_inclusive(|&byte| byte == b'\n').rev().take(lines);
                let length: usize = last_lines.inspect(|_| lines -= 1).map(<[u8]>::len).sum();
                bytes -= length;
                pieces.push(Piece::Text(
                    *stream,
                    String::from_utf8_lossy(&text[text.len() - length..]).into_owned().into(),
                ));
                length == text.len()
            }
        });
        pieces.extend((!is_whole || self.has_dropped_blocks).then_some(Piece::Omission));
        pieces.reverse();
        pieces
    }
}

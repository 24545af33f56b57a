//! Cuts initial memory into data segments, leaving out the runs of zeros.

use std::ops::Range;

/// About what a segment costs besides its bytes.
const OVERHEAD: usize = 8;
/// Browsers refuse a module with 100,000.
const MOST: usize = 20_000;

/// The parts to write.
pub fn segments(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut gap = OVERHEAD;
    loop {
        let mut found: Vec<Range<usize>> = Vec::new();
        for at in (0..bytes.len()).filter(|&at| bytes[at] != 0) {
            match found.last_mut() {
                Some(last) if at - last.end <= gap => last.end = at + 1,
                _ => found.push(at..at + 1),
            }
        }
        if found.len() <= MOST {
            return found;
        }
        gap *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::segments;

    #[test]
    fn only_long_runs_of_zeros_are_left_out() {
        let bytes = [&[0, 1, 0, 0, 2][..], &[0; 20], &[3, 0]].concat();
        assert_eq!(segments(&bytes), [1..5, 25..26]);
    }
}

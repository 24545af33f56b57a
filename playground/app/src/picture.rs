//! Decodes a PPM image, plain (`P3`) or raw (`P6`), while it is still being printed.

const MAX_HEADER_BYTES: usize = 1024;
const MAX_SIDE: usize = 8192;
const MAX_PIXELS: usize = 4096 * 4096;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    is_plain: bool,
    maximum: u32,
    /// Red, green and blue, scaled to 255.
    samples: Vec<u8>,
    /// Of the samples, once all are there.
    pub checksum: Option<u32>,
    is_broken: bool,
}

pub enum Mismatch {
    /// More bytes may yet make it a picture.
    Incomplete,
    Other,
}

impl Picture {
    /// Reads a header, and says how long it is.
    pub fn begin(bytes: &[u8]) -> Result<(Self, usize), Mismatch> {
        let is_plain = match bytes {
            [b'P', kind @ (b'3' | b'6'), space, ..] if space.is_ascii_whitespace() => *kind == b'3',
            [b'P'] | [b'P', b'3' | b'6'] => return Err(Mismatch::Incomplete),
            _ => return Err(Mismatch::Other),
        };
        let mut numbers = Numbers { bytes: &bytes[..bytes.len().min(MAX_HEADER_BYTES)], at: 2 };
        let mut next =
            || numbers.read().map_err(|why| if bytes.len() < MAX_HEADER_BYTES { why } else { Mismatch::Other });
        let (width, height, maximum) = (next()? as usize, next()? as usize, next()?);
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || width * height > MAX_PIXELS || maximum == 0 {
            return Err(Mismatch::Other);
        }
        Ok((
            Self { width, height, is_plain, maximum, samples: Vec::new(), checksum: None, is_broken: false },
            numbers.at,
        ))
    }

    /// Takes as many bytes as make whole samples, and says how many that was.
    pub fn feed(&mut self, bytes: &[u8]) -> usize {
        let wanted = self.width * self.height * 3;
        let mut numbers = Numbers { bytes, at: 0 };
        while self.samples.len() < wanted {
            match if self.is_plain { numbers.read() } else { numbers.read_raw(if self.maximum > 255 { 2 } else { 1 }) }
            {
                Ok(sample) => self.samples.push((sample.min(self.maximum) * 255 / self.maximum) as u8),
                Err(why) => {
                    self.is_broken = matches!(why, Mismatch::Other);
                    return numbers.at;
                }
            }
        }
        self.checksum = Some(adler2::adler32_slice(&self.samples));
        numbers.at
    }

    pub fn wants_more(&self) -> bool {
        self.checksum.is_none() && !self.is_broken
    }

    pub fn rows(&self) -> usize {
        self.samples.len() / (self.width * 3)
    }

    /// The whole rows from this one on.
    pub fn rgba_from(&self, row: usize) -> Vec<u8> {
        let (pixels, _) = self.samples[row * self.width * 3..self.rows() * self.width * 3].as_chunks();
        pixels.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect::<Vec<_>>().into_flattened()
    }
}

/// Numbers of at most 16 bits. After a mismatch, `at` is where it was.
struct Numbers<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Numbers<'_> {
    /// Decimal digits, after any spaces and comments, and the one space that ends them.
    fn read(&mut self) -> Result<u32, Mismatch> {
        let (mut number, mut in_comment) = (None, false);
        for (index, &byte) in self.bytes.iter().enumerate().skip(self.at) {
            match (byte, number) {
                _ if in_comment => in_comment = byte != b'\n',
                (b'#', None) => in_comment = true,
                (b'0'..=b'9', _) => {
                    let longer = number.unwrap_or(0) * 10 + u32::from(byte - b'0');
                    number = Some(u16::try_from(longer).map_err(|_| Mismatch::Other)?.into());
                }
                _ if !byte.is_ascii_whitespace() => return Err(Mismatch::Other),
                (_, None) => {}
                (_, Some(number)) => {
                    self.at = index + 1;
                    return Ok(number);
                }
            }
        }
        // Without a limit, endless spaces would be read again with each piece of output.
        Err(if self.bytes.len() - self.at < MAX_HEADER_BYTES { Mismatch::Incomplete } else { Mismatch::Other })
    }

    fn read_raw(&mut self, size: usize) -> Result<u32, Mismatch> {
        let bytes = self.bytes.get(self.at..self.at + size).ok_or(Mismatch::Incomplete)?;
        self.at += size;
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }
}

//! A module ends with two custom sections, each of which holds a little-endian `u32`: the version of the host
//! interface, and the Adler-32 of every byte before that last number. Both are found without parsing the module.

use core::fmt;

use crate::VERSION;

// Section id, size of the section, length of the name, name.
pub const VERSION_HEADER: &[u8] = b"\x00\x0b\x06medlar";
pub const CHECKSUM_HEADER: &[u8] = b"\x00\x0c\x07adler32";

/// Why a host will not run a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    Unsealed,
    WrongChecksum,
    OtherVersion(u32),
}

/// Appends the version and the checksum to a finished module.
pub fn stamp(module: &mut (impl Extend<u8> + AsRef<[u8]>)) {
    stamp_version(module, VERSION);
}

fn stamp_version(module: &mut (impl Extend<u8> + AsRef<[u8]>), version: u32) {
    module.extend(VERSION_HEADER.iter().chain(&version.to_le_bytes()).chain(CHECKSUM_HEADER).copied());
    let checksum = adler2::adler32_slice(module.as_ref());
    module.extend(checksum.to_le_bytes());
}

/// Checks that a module is whole, and then that it was built for this version of the interface.
pub fn check(module: &[u8]) -> Result<(), Rejection> {
    unsealed(module).map(drop)
}

/// Checks a module, and gives it as it was before `stamp`.
pub fn unsealed(module: &[u8]) -> Result<&[u8], Rejection> {
    let (rest, checksum) = split_section(module, CHECKSUM_HEADER)?;
    if adler2::adler32_slice(&module[..module.len() - size_of::<u32>()]) != checksum {
        return Err(Rejection::WrongChecksum);
    }
    match split_section(rest, VERSION_HEADER)? {
        (contents, VERSION) => Ok(contents),
        (_, other) => Err(Rejection::OtherVersion(other)),
    }
}

/// What comes before the last section, and that section's number.
fn split_section<'a>(bytes: &'a [u8], header: &[u8]) -> Result<(&'a [u8], u32), Rejection> {
    let (rest, number) = bytes.split_last_chunk().ok_or(Rejection::Unsealed)?;
    Ok((rest.strip_suffix(header).ok_or(Rejection::Unsealed)?, u32::from_le_bytes(*number)))
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsealed => write!(f, "the module is damaged, or was not built by medlar: it has no checksum"),
            Self::WrongChecksum => write!(f, "the module is damaged: its checksum does not match its contents"),
            Self::OtherVersion(version) => write!(
                f,
                "the module was built for host interface {version}, and this medlar has {VERSION}: rebuild it from source"
            ),
        }
    }
}

impl core::error::Error for Rejection {}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;

    fn sealed(version: u32) -> Vec<u8> {
        let mut module = b"\0asm\x01\0\0\0".to_vec();
        stamp_version(&mut module, version);
        module
    }

    #[test]
    fn only_this_version_passes() {
        assert_eq!(check(&sealed(VERSION)), Ok(()));
        assert_eq!(check(&sealed(VERSION + 1)), Err(Rejection::OtherVersion(VERSION + 1)));
    }

    #[test]
    fn any_flipped_bit_or_truncation_is_damage() {
        let module = sealed(VERSION);
        for index in 0..module.len() {
            assert_eq!(check(&module[..index]), Err(Rejection::Unsealed));
            for bit in 0..8 {
                let mut damaged = module.clone();
                damaged[index] ^= 1 << bit;
                assert!(matches!(check(&damaged), Err(Rejection::Unsealed | Rejection::WrongChecksum)));
            }
        }
    }
}

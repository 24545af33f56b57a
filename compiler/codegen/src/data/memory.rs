//! Bytes whose addresses are not known until all of them have been written.

use medlar_abi::cell::ALIGN;
use medlar_abi::memory::STATIC_START;

/// The parts of static data, in order of address. `Low` starts at zero, and the rest follow `STATIC_START`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    Low,
    Header,
    Records,
    Shapes,
    Properties,
    Strings,
    Sites,
    FrameMaps,
    Elements,
    Caches,
    BoxedGlobals,
    RefGlobals,
    /// Empty.
    End,
}

const REGIONS: usize = Region::End as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub(super) region: Region,
    pub(super) offset: u32,
}

#[derive(Default)]
pub struct Memory {
    regions: [Vec<u8>; REGIONS],
    /// Where an address is to be written, and which.
    references: Vec<(Address, Address)>,
}

/// Where each region starts.
pub struct Layout([u32; REGIONS]);

impl Address {
    pub const SITES: Self = Self { region: Region::Sites, offset: 0 };

    pub const fn fixed(address: u32) -> Self {
        Self { region: Region::Low, offset: address }
    }

    pub(super) fn start_of(region: Region) -> Self {
        Self { region, offset: 0 }
    }
}

impl std::ops::Add<u32> for Address {
    type Output = Self;

    fn add(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

impl Memory {
    pub fn end_of(&self, region: Region) -> Address {
        Address { region, offset: self.regions[region as usize].len() as u32 }
    }

    /// Adds zeros to the region.
    pub fn reserve(&mut self, region: Region, size: u32) -> Address {
        let address = self.end_of(region);
        self.regions[region as usize].resize((address.offset + size) as usize, 0);
        address
    }

    pub fn write(&mut self, at: Address, bytes: &[u8]) {
        self.regions[at.region as usize][at.offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write_u16(&mut self, at: Address, number: u32) {
        self.write(at, &u16::try_from(number).expect("the analysis keeps records small").to_le_bytes());
    }

    pub fn write_u32(&mut self, at: Address, number: u32) {
        self.write(at, &number.to_le_bytes());
    }

    pub fn write_address(&mut self, at: Address, address: Address) {
        self.references.push((at, address));
    }

    /// The layout, and the runs of bytes with their addresses.
    pub fn finish(mut self) -> (Layout, [(u32, Vec<u8>); 2]) {
        let mut starts = [0; REGIONS];
        let mut next = STATIC_START;
        for (start, bytes) in starts.iter_mut().zip(&mut self.regions).skip(1) {
            bytes.resize(bytes.len().next_multiple_of(ALIGN as usize), 0);
            *start = next;
            next += bytes.len() as u32;
        }
        let layout = Layout(starts);
        for (at, address) in std::mem::take(&mut self.references) {
            self.write_u32(at, layout.resolve(address));
        }
        let [low, rest @ ..] = self.regions;
        (layout, [(0, low), (STATIC_START, rest.concat())])
    }
}

impl Layout {
    pub fn resolve(&self, address: Address) -> u32 {
        self.0[address.region as usize] + address.offset
    }

    pub fn end(&self) -> u32 {
        self.0[Region::End as usize]
    }
}

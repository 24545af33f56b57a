//! Lays out a function's frame on the shadow stack: boxed slots, references, the mark for stack traces if it has one,
//! and last the address of the frame map.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_abi::memory::{NATIVE_BYTES_PER_STACK_BYTE, frame_map, frame_mark, site};

use super::Local;
use super::vocabulary::*;
use crate::data::Data;

const WORD: u32 = 4;
const BOXED_SIZE: u32 = 8;

/// The return address, the saved registers, and room for temporaries.
const NATIVE_FRAME_BASE: u32 = 96;
/// For a host function, and the loader's code on the way to it and back.
const NATIVE_HOST_FRAMES: u32 = 2048;
/// Engines keep common subexpressions in slots of their own: about a byte for this many instructions.
const INSTRUCTIONS_PER_NATIVE_BYTE: usize = 8;

impl Asm {
    /// Replaces the instructions that depend on the frame. A recursive function pays for its native frame too. Any
    /// other is on the stack at most once, which the reserve that `start` sets aside covers.
    pub fn lay_out_frame(&mut self, recursive: bool, data: &mut Data) {
        let (offsets, slots_end) = self.place_slots();
        let is_marked = self.code.iter().any(|ins| matches!(ins, Ins::OpenMark));
        let is_empty = slots_end == 0 && !recursive && !self.code.iter().any(|ins| matches!(ins, Ins::StoreSite(_)));
        let needed = if is_empty { 0 } else { slots_end + if is_marked { frame_mark::SITE } else { WORD } };
        let charged = if recursive { self.native_frame_size() / NATIVE_BYTES_PER_STACK_BYTE } else { 0 };
        let size = needed.max(charged).next_multiple_of(BOXED_SIZE);
        let sp = Self::stack_pointer();
        // The map that the frame is known to hold already.
        let mut stored = None;
        for ins in std::mem::take(&mut self.code) {
            if matches!(ins, Ins::Loop(_) | Else | End) {
                stored = None;
            }
            match ins {
                Ins::Save(local) => ops!(self; Store(self.locals[local].width(), offsets[local])),
                Ins::Reload(local) => ops!(self; sp, Load(self.locals[local].width(), offsets[local])),
                Ins::StoreArgument(width, index) => ops!(self; Store(width, size + index * BOXED_SIZE)),
                Ins::FrameEnd if size == 0 => ops!(self; sp),
                Ins::FrameEnd => ops!(self; sp, size, I32Add),
                // An empty frame is invisible: the collector finds the caller's map just below it.
                Ins::StoreMap(_) | Ins::OpenMark if size == 0 => {}
                Ins::OpenMark => {
                    let mark = u64::from(size) << u32::BITS | u64::from(site::NO_SITE.cast_unsigned());
                    ops!(self; sp, mark, Store(Width::I64, size - frame_mark::SITE));
                }
                Ins::StoreSite(number) => ops!(self; sp, number, Store(Width::I32, size - frame_mark::SITE)),
                Ins::LoadSite if size == 0 => ops!(self; site::NO_SITE),
                Ins::LoadSite => ops!(self; sp, Load(Width::I32, size - frame_mark::SITE)),
                Ins::StoreMap(index) => {
                    let tag = |local| if self.locals[local] == Type::I64 { frame_map::BOXED } else { 0 };
                    let slots = self.maps[index].iter().map(|&local| offsets[local] + tag(local)).collect();
                    let map = data.frame_map(size, slots);
                    if stored.replace(map) != Some(map) {
                        ops!(self; sp, map, Store(Width::I32, size - WORD));
                    }
                }
                _ => ops!(self; ins),
            }
        }
    }

    /// The offset of each slot, and where they end.
    fn place_slots(&self) -> (SecondaryMap<Local, u32>, u32) {
        let sharing = self.share(0, |ins, mention| match ins {
            Ins::Save(local) | Ins::Reload(local) => mention(local),
            Ins::StoreMap(index) => self.maps[index].iter().for_each(|&local| mention(local)),
            _ => {}
        });
        let mut offsets = SecondaryMap::new();
        let mut end = 0;
        for (ty, size) in [(Type::I64, BOXED_SIZE), (Type::I32, WORD)] {
            for (local, _) in sharing.iter().filter(|&(local, &place)| place == Some(local) && self.locals[local] == ty)
            {
                offsets[local] = end;
                end += size;
            }
        }
        for (local, place) in sharing.iter() {
            offsets[local] = place.map_or(0, |place| offsets[place]);
        }
        (offsets, end)
    }

    fn native_frame_size(&self) -> u32 {
        let mut locals = EntitySet::new();
        locals.extend(self.params());
        locals.extend(
            self.code.iter().filter_map(|&ins| if let Set(local) | Tee(local) = ins { Some(local) } else { None }),
        );
        // Cranelift spills a float as a whole vector register.
        let spills: u32 = locals.iter().map(|local| if self.locals[local] == Type::F64 { 16 } else { 8 }).sum();
        let host = if self.calls_host { NATIVE_HOST_FRAMES } else { 0 };
        NATIVE_FRAME_BASE + host + spills + (self.code.len() / INSTRUCTIONS_PER_NATIVE_BYTE) as u32
    }
}

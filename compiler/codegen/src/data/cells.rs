//! Writes each kind of static cell as the ABI lays it out.

use medlar_abi::cell::{ALIGN, SHAPE, string, symbol};
use medlar_abi::memory::{BUILTIN_SHAPES, site};
use medlar_abi::shape::{self, Builtin, Geometry, property};
use medlar_ir::{Atom, Const, Kinds, PropertyFlags, ShapeId, SiteId, StaticId, Storage, SymbolId};

use super::{Address, Data, Item, ODDBALLS, Region};
use crate::asm::Ins;
use crate::form::Form;

/// A property's key, offset, storage and flags.
pub type Entry = (Const, u32, Storage, PropertyFlags);

impl Data<'_> {
    pub(super) fn write_builtins(&mut self) {
        self.memory.reserve(Region::Low, BUILTIN_SHAPES + Builtin::ALL.len() as u32 * shape::SIZE);
        for (address, builtin) in ODDBALLS {
            self.memory.write_u32(Address::fixed(address) + SHAPE, builtin.address());
        }
        for builtin in Builtin::ALL {
            let at = Address::fixed(builtin.address());
            self.write_shape_head(at, builtin.kinds(), Const::Null);
            builtin.geometry().inspect(|&geometry| self.write_geometry(at, geometry));
        }
    }

    /// Lets generic code find the methods of primitives, and so links them.
    pub fn link_primitive_prototypes(&mut self) {
        for &(builtin, prototype) in &self.image.primitive_prototypes {
            self.write_value(Address::fixed(builtin.address()) + shape::PROTOTYPE, prototype, Storage::Ref);
        }
    }

    pub(super) fn write_value(&mut self, at: Address, value: Const, storage: Storage) {
        let form = if storage == Storage::I32 { Form::HoleyI32 } else { Form::in_memory(storage) };
        match self.constant(value, form) {
            Ins::Address(oddball) if storage == Storage::Oddball => self.memory.write(at, &[oddball.offset as u8]),
            Ins::Address(address) => self.memory.write_address(at, address),
            Ins::WideAddress(tag, address) => {
                self.memory.write_address(at, address);
                self.memory.write_u32(at + Storage::Ref.size(), tag);
            }
            Ins::I32(integer) => self.memory.write(at, &integer.to_le_bytes()[..storage.size() as usize]),
            Ins::I64(bits) => self.memory.write(at, &bits.to_le_bytes()),
            _ => unreachable!("only typed arrays have storage like {storage:?}"),
        }
    }

    pub(super) fn write_string(&mut self, atom: Atom) -> Address {
        let units = self.image.tables.atoms.units(atom);
        let (builtin, bytes) = match units.iter().map(|&unit| u8::try_from(unit)).collect::<Result<Vec<_>, _>>() {
            Ok(bytes) => (Builtin::Latin1, bytes),
            Err(_) => (Builtin::Utf16, units.iter().flat_map(|unit| unit.to_le_bytes()).collect()),
        };
        let at = self.memory.reserve(Region::Strings, (string::DATA + bytes.len() as u32).next_multiple_of(ALIGN));
        self.memory.write_u32(at + SHAPE, builtin.address());
        self.memory.write_u32(at + string::LENGTH, units.len() as u32);
        self.memory.write_u32(at + string::HASH, string::INTERNED);
        self.memory.write(at + string::DATA, &bytes);
        at
    }

    pub(super) fn write_symbol(&mut self, id: SymbolId) -> Address {
        let declared = &self.image.tables.symbols[id];
        let at = self.memory.reserve(Region::Records, symbol::SIZE);
        self.memory.write_u32(at + SHAPE, Builtin::Symbol.address());
        self.write_value(at + symbol::DESCRIPTION, Const::String(declared.description), Storage::Ref);
        self.memory.write_u32(at + symbol::IS_PRIVATE, declared.is_private.into());
        at
    }

    pub(super) fn write_record(&mut self, at: Address, id: StaticId) {
        let record = &self.image.statics[id];
        let shape = self.shape(record.shape);
        self.memory.write_address(at + SHAPE, shape);
        for (field, &value) in self.image.shapes[record.shape].fields.iter().zip(&record.fields) {
            self.write_value(at + field.offset, value, field.storage);
        }
    }

    pub(super) fn write_shape(&mut self, at: Address, id: ShapeId) {
        let source = &self.image.shapes[id];
        self.write_shape_head(at, source.kinds, source.prototype.unwrap_or(Const::Null));
        self.write_geometry(at, source.geometry);
        self.memory.write_u32(at + shape::CLASS, source.class);
        self.memory.write(at + shape::ELEMENTS, &[source.elements as u8]);
        self.memory.write(at + shape::FLAGS, &[source.flags.bits()]);
        if let Some(code) = source.code {
            self.memory.write_u32(at + shape::CODE, self.table_start + self.table.insert_full(code).0 as u32);
        }
        if !source.properties.is_empty() {
            let entries = source.properties.iter().map(|it| {
                let field = source.fields[it.field];
                (it.key, field.offset, field.storage, it.flags)
            });
            let entries: Vec<_> = entries.collect();
            let list = self.once(Item::Properties(entries.clone()), |data| data.write_properties(&entries));
            self.memory.write_u16(at + shape::PROPERTY_COUNT, entries.len() as u32);
            self.memory.write_address(at + shape::PROPERTIES, list);
        }
    }

    fn write_shape_head(&mut self, at: Address, kinds: Kinds, prototype: Const) {
        self.memory.write_u32(at + SHAPE, Builtin::Shape.address());
        self.memory.write_u32(at + shape::KINDS, kinds.bits());
        self.write_value(at + shape::PROTOTYPE, prototype, Storage::Ref);
    }

    fn write_geometry(&mut self, at: Address, geometry: Geometry) {
        self.memory.write_u16(at + shape::RECORD_SIZE, geometry.size);
        self.memory.write_u16(at + shape::BOXED_END, geometry.boxed_end);
        self.memory.write_u16(at + shape::REFS_END, geometry.refs_end);
        self.memory.write_u16(at + shape::SPARE, geometry.spare);
    }

    fn write_properties(&mut self, entries: &[Entry]) -> Address {
        let list = self.memory.reserve(Region::Properties, entries.len() as u32 * property::SIZE);
        for (index, &(key, offset, storage, flags)) in (0..).zip(entries) {
            let at = list + index * property::SIZE;
            self.write_value(at + property::KEY, key, Storage::Ref);
            self.memory.write_u16(at + property::OFFSET, offset);
            self.memory.write(at + property::STORAGE, &[storage as u8]);
            self.memory.write(at + property::FLAGS, &[flags.bits()]);
        }
        list
    }

    pub(super) fn write_site(&mut self, at: Address, id: SiteId) {
        let source = self.image.tables.sites[id];
        self.write_value(at + site::FUNCTION_NAME, Const::String(source.function_name), Storage::Ref);
        self.write_value(at + site::FILE, Const::String(source.file), Storage::Ref);
        self.memory.write_u32(at + site::LINE, source.line);
        self.memory.write_u32(at + site::COLUMN, source.column);
        if let Some(caller) = source.caller {
            let caller = self.site(caller);
            self.memory.write_address(at + site::CALLER, caller);
        }
    }
}

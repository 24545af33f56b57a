//! The program's static data. Each thing is laid out when code first asks for its address, and brings along what it
//! refers to.

mod cells;
mod memory;

use indexmap::{IndexMap, IndexSet};
use medlar_abi::cell::{self, cache};
use medlar_abi::memory::{frame_map, header, site};
use medlar_abi::shape::Builtin;
use medlar_abi::value::{FALSE, HOLE, I32_HOLE, NULL, REFERENCE_TAG, TRUE, UNDEFINED};
use medlar_ir::{Const, FuncId, GlobalId, Image, Kinds, ShapeId, SiteId, StaticId, Storage};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::memory::{Address, Layout};
use self::memory::{Memory, Region};
use crate::asm::{Ins, Type};
use crate::form::Form;

/// In order of address.
pub const ODDBALLS: [(u32, Builtin); 5] = [
    (UNDEFINED, Builtin::Undefined),
    (NULL, Builtin::Null),
    (FALSE, Builtin::False),
    (TRUE, Builtin::True),
    (HOLE, Builtin::Hole),
];

/// Something that is laid out once.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Constant(Const),
    Shape(ShapeId),
    Properties(Vec<cells::Entry>),
    Global(GlobalId),
    Site(SiteId),
    FrameMap(u32, Vec<u32>),
}

/// What has room but no contents yet. Filling it later keeps long chains of references from recursing.
enum Unfilled {
    Record(StaticId),
    Shape(ShapeId),
    Site(SiteId),
}

/// Where a module variable is kept.
pub enum Variable {
    /// The collector sees these.
    Root(Address),
    Global(u32),
}

pub struct Data<'a> {
    image: &'a Image,
    memory: Memory,
    placed: FxHashMap<Item, Address>,
    unfilled: Vec<(Unfilled, Address)>,
    globals: IndexMap<GlobalId, (Type, Ins), FxBuildHasher>,
    /// The code of the shapes so far, which takes the slots of the table from `table_start` on.
    table: IndexSet<FuncId, FxBuildHasher>,
    table_start: u32,
}

pub struct Finished {
    pub layout: Layout,
    pub runs: [(u32, Vec<u8>); 2],
    /// Each Wasm global, with its initial value.
    pub globals: Vec<(Type, Ins)>,
    pub table: Vec<FuncId>,
}

impl<'a> Data<'a> {
    pub fn new(image: &'a Image, table_start: u32) -> Self {
        let mut data = Self {
            image,
            memory: Memory::default(),
            placed: FxHashMap::default(),
            unfilled: Vec::new(),
            globals: IndexMap::default(),
            table: IndexSet::default(),
            table_start,
        };
        data.memory.reserve(Region::Header, header::SIZE);
        data.write_builtins();
        data
    }

    /// The instruction that pushes a constant in this form, or a zero if it has no such form.
    pub fn constant(&mut self, constant: Const, form: Form) -> Ins {
        match (constant.as_number(), form) {
            (Some(number), Form::I32 | Form::U32 | Form::HoleyI32) => Ins::I32(number as i64 as i32),
            (Some(number), Form::I64) => Ins::I64(number as i64),
            (Some(number), Form::F64) => Ins::F64(number),
            (Some(number), Form::Boxed) => number.to_bits().into(),
            (None, Form::Bool) => Ins::I32((constant == Const::Bool(true)).into()),
            (None, Form::HoleyI32) => Ins::I32(I32_HOLE),
            (None, Form::Ref) => Ins::Address(self.reference(constant)),
            (None, Form::Boxed) => Ins::WideAddress(REFERENCE_TAG, self.reference(constant)),
            _ => form.ty().zero(),
        }
    }

    fn reference(&mut self, constant: Const) -> Address {
        let item = Item::Constant(constant);
        match constant {
            Const::Undefined | Const::Number(_) => Address::fixed(UNDEFINED),
            Const::Null => Address::fixed(NULL),
            Const::Hole => Address::fixed(HOLE),
            Const::Bool(value) => Address::fixed(if value { TRUE } else { FALSE }),
            Const::String(atom) => self.once(item, |data| data.write_string(atom)),
            Const::Symbol(symbol) => self.once(item, |data| data.write_symbol(symbol)),
            Const::Object(id, _) => self.once(Item::Constant(Const::Object(id, Kinds::empty())), |data| {
                let size = data.image.shapes[data.image.statics[id].shape].geometry.size;
                data.defer(Unfilled::Record(id), Region::Records, size.next_multiple_of(cell::ALIGN))
            }),
        }
    }

    pub fn shape(&mut self, id: ShapeId) -> Address {
        self.once(Item::Shape(id), |data| data.defer(Unfilled::Shape(id), Region::Shapes, medlar_abi::shape::SIZE))
    }

    pub fn variable(&mut self, id: GlobalId) -> Variable {
        let global = &self.image.globals[id];
        let form = Form::of(global.ty);
        if !global.ty.may_be(Kinds::MOVABLE) {
            let initial = global.initial.map_or(form.ty().zero(), |initial| self.constant(initial, form));
            return Variable::Global(self.globals.insert_full(id, (form.ty(), initial)).0 as u32);
        }
        Variable::Root(self.once(Item::Global(id), |data| {
            let storage = global.ty.field_storage();
            let region = if storage == Storage::Boxed { Region::BoxedGlobals } else { Region::RefGlobals };
            let address = data.memory.reserve(region, storage.size());
            global.initial.inspect(|&initial| data.write_value(address, initial, storage));
            address
        }))
    }

    /// A new inline cache.
    pub fn cache(&mut self, key: Const) -> Address {
        let address = self.memory.reserve(Region::Caches, cache::SIZE);
        self.write_value(address + cache::KEY, key, Storage::Ref);
        address
    }

    /// The site's index from `Address::SITES`.
    pub fn site_number(&mut self, id: SiteId) -> i32 {
        (self.site(id).offset / site::SIZE).cast_signed()
    }

    fn site(&mut self, id: SiteId) -> Address {
        self.once(Item::Site(id), |data| data.defer(Unfilled::Site(id), Region::Sites, site::SIZE))
    }

    pub fn frame_map(&mut self, frame_size: u32, mut slots: Vec<u32>) -> Address {
        slots.sort_unstable();
        self.once(Item::FrameMap(frame_size, slots.clone()), |data| {
            let bytes: Vec<_> = slots.iter().flat_map(|slot| slot.to_le_bytes()).collect();
            let address = data.memory.reserve(Region::FrameMaps, frame_map::SLOTS + bytes.len() as u32);
            data.memory.write_u32(address + frame_map::FRAME_SIZE, frame_size);
            data.memory.write_u32(address + frame_map::COUNT, slots.len() as u32);
            data.memory.write(address + frame_map::SLOTS, &bytes);
            address
        })
    }

    /// Elements to copy into a store. They refer to static cells alone, which never move.
    pub fn elements(&mut self, values: &[Const], storage: Storage) -> Address {
        let address = self.memory.reserve(Region::Elements, values.len() as u32 * storage.size());
        for (index, &value) in (0..).zip(values) {
            self.write_value(address + index * storage.size(), value, storage);
        }
        address
    }

    /// The function in this slot of the table, counting from the first that shapes take, if data has come to need one.
    pub fn table_entry(&mut self, index: usize) -> Option<FuncId> {
        self.fill();
        self.table.get_index(index).copied()
    }

    pub fn finish(mut self, gc_stress: bool) -> Finished {
        self.fill();
        let start = Address::start_of;
        let fields = [
            (header::RECORDS_START, start(Region::Records)),
            (header::RECORDS_END, self.memory.end_of(Region::Records)),
            (header::SHAPES_START, start(Region::Shapes)),
            (header::SHAPES_END, self.memory.end_of(Region::Shapes)),
            (header::STRINGS_START, start(Region::Strings)),
            (header::STRINGS_END, self.memory.end_of(Region::Strings)),
            (header::CACHES_START, start(Region::Caches)),
            (header::CACHES_END, self.memory.end_of(Region::Caches)),
            (header::BOXED_GLOBALS_START, start(Region::BoxedGlobals)),
            (header::REF_GLOBALS_START, start(Region::RefGlobals)),
            (header::REF_GLOBALS_END, self.memory.end_of(Region::RefGlobals)),
            (header::END, start(Region::End)),
        ];
        for (offset, address) in fields {
            self.memory.write_address(start(Region::Header) + offset, address);
        }
        self.memory.write_u32(start(Region::Header) + header::GC_STRESS, gc_stress.into());
        let (layout, runs) = self.memory.finish();
        Finished {
            layout,
            runs,
            globals: self.globals.into_values().collect(),
            table: self.table.into_iter().collect(),
        }
    }

    fn once(&mut self, item: Item, place: impl FnOnce(&mut Self) -> Address) -> Address {
        if let Some(&address) = self.placed.get(&item) {
            return address;
        }
        let address = place(self);
        self.placed.insert(item, address);
        address
    }

    fn defer(&mut self, item: Unfilled, region: Region, size: u32) -> Address {
        let address = self.memory.reserve(region, size);
        self.unfilled.push((item, address));
        address
    }

    fn fill(&mut self) {
        while let Some((item, address)) = self.unfilled.pop() {
            match item {
                Unfilled::Record(id) => self.write_record(address, id),
                Unfilled::Shape(id) => self.write_shape(address, id),
                Unfilled::Site(id) => self.write_site(address, id),
            }
        }
    }
}

//! What each instruction reads and writes, and what a call of each function can do.

use std::ops::BitOr;

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::program::Effect;
use medlar_ir::{AliasId, BlockId, Elements, FuncId, Function, GlobalId, Image, Kinds, Op, ShapeFlags, Term};

use crate::calls::graph::CallGraph;
use crate::constants::Literals;
use crate::graph;

const WORDS: usize = 8;

/// A set of mutable locations. In a large program several share a bit, so sets may seem to meet that do not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Locations([u64; WORDS]);

impl Locations {
    const ALL: Self = Self([u64::MAX; WORDS]);
    /// The first word is kept for what the runtime can write.
    const OPEN: Self = Self::in_word(0, u64::MAX);
    /// Which shape each object has, and so its prototype and flags.
    const SHAPES: Self = Self::in_word(0, 1);

    const fn in_word(index: usize, bits: u64) -> Self {
        let mut words = [0; WORDS];
        words[index] = bits;
        Self(words)
    }

    fn of(bit: Option<u16>) -> Self {
        bit.map_or_else(Self::default, |bit| Self::in_word(usize::from(bit / 64), 1 << (bit % 64)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }
}

impl BitOr for Locations {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Summary {
    writes: Locations,
    may_throw: bool,
    /// It may change something, throw or never finish.
    is_observable: bool,
    never_returns: bool,
    /// What a call reads, if another with the same arguments and memory could only do the same.
    reads: Option<Locations>,
}

/// It stays true while functions are optimised, as they only ever lose effects.
#[derive(Default)]
pub struct Effects {
    /// What has no bit never changes.
    alias_bits: SecondaryMap<AliasId, Option<u16>>,
    global_bits: SecondaryMap<GlobalId, Option<u16>>,
    loaded_globals: EntitySet<GlobalId>,
    pushed_extents: EntitySet<AliasId>,
    summaries: SecondaryMap<FuncId, Summary>,
    /// What any function that has code in a shape writes.
    unknown_writes: Locations,
    pub literals: Literals,
}

/// The program around the function that a pass works on. That function's body is not in the image meanwhile.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub image: &'a Image,
    pub effects: &'a Effects,
}

impl Effects {
    pub fn new(image: &Image, calls: &CallGraph) -> Self {
        let mut effects = Self { literals: Literals::new(image, calls.bottom_up()), ..Self::default() };
        effects.number_locations(image, calls);
        // An unknown callee writes what the others do, so the second pass knows what that is.
        for _ in 0..2 {
            for component in &calls.components {
                effects.summarise(image, component, calls.is_recursive(component[0]));
            }
            let stacked = image.shapes.values().filter_map(|shape| shape.code);
            effects.unknown_writes = stacked.fold(Locations::default(), |all, id| all | effects.summaries[id].writes);
        }
        effects
    }

    fn number_locations(&mut self, image: &Image, calls: &CallGraph) {
        for (alias, bit) in image.open_aliases.iter().zip((1..64).cycle()) {
            self.alias_bits[alias] = Some(bit);
        }
        let mut bits = (64..64 * WORDS as u16).cycle();
        let mut number = |bit: &mut Option<u16>| *bit = bit.or_else(|| bits.next());
        for code in calls.bottom_up().map(|id| &image.functions[id]) {
            if let Some(frame) = code.coroutine_frame {
                number(&mut self.alias_bits[frame.alias]);
            }
            for inst in graph::instructions(&code.body) {
                if let Op::Push(elements) = code.body.values[inst].op {
                    self.pushed_extents.insert(elements.extent);
                }
                match code.body.values[inst].op {
                    Op::LoadGlobal(global) => _ = self.loaded_globals.insert(global),
                    Op::StoreGlobal(global) => number(&mut self.global_bits[global]),
                    Op::Store(field) => number(&mut self.alias_bits[field.alias]),
                    Op::StoreElement(elements) | Op::SetElement(elements @ Elements { typed: true, .. }) => {
                        number(&mut self.alias_bits[elements.alias]);
                    }
                    Op::SetElement(elements) | Op::Push(elements) | Op::Pop(elements) => {
                        number(&mut self.alias_bits[elements.alias]);
                        number(&mut self.alias_bits[elements.extent]);
                    }
                    _ => {}
                }
            }
        }
    }

    /// The functions of a component call each other, so they share their effects.
    fn summarise(&mut self, image: &Image, component: &[FuncId], is_recursive: bool) {
        for &id in component {
            self.summaries[id].reads = Some(Locations::default());
        }
        let world = World { image, effects: self };
        // Recursion can overflow the stack.
        let mut summary = Summary { may_throw: is_recursive, is_observable: is_recursive, ..Summary::default() };
        summary.reads = Some(Locations::default());
        let mut never_return = Vec::new();
        for &id in component {
            let code = &image.functions[id];
            let cfg = Cfg::new(&code.body);
            if let Some(frame) = code.coroutine_frame {
                summary.writes = summary.writes | world.alias(frame.alias);
                summary.is_observable = true;
                summary.reads = None;
            }
            let mut returns = code.coroutine_frame.is_some();
            for &block in &cfg.order {
                let term = &code.body.blocks[block].term;
                returns |= matches!(term, Term::Return(_) | Term::Resume(..));
                summary.is_observable |= graph::is_header(&cfg, block);
                for &inst in &code.body.blocks[block].insts {
                    let op = &code.body.values[inst].op;
                    let is_caught = matches!(term, Term::Invoke(invoked, _) if *invoked == inst);
                    summary.may_throw |= !is_caught && world.may_throw(op);
                    summary.is_observable |= world.is_observable(op);
                    summary.reads = summary.reads.zip(world.reads_within_call(op)).map(|(all, read)| all | read);
                    // What happens during a yield is the caller's own doing.
                    if *op != Op::Yield {
                        summary.writes = summary.writes | world.writes(op);
                    }
                }
            }
            never_return.push(!returns);
        }
        for (&id, never_returns) in component.iter().zip(never_return) {
            self.summaries[id] = Summary { never_returns, ..summary };
        }
    }
}

impl World<'_> {
    fn alias(self, alias: AliasId) -> Locations {
        Locations::of(self.effects.alias_bits[alias])
    }

    /// Whether such arrays have some way to get longer other than an assignment past their end.
    pub fn is_presized(self, elements: Elements) -> bool {
        self.image.open_aliases.contains(elements.extent) || self.effects.pushed_extents.contains(elements.extent)
    }

    /// What the result depends on besides the operands. `None` for an instruction that running again, with the
    /// same operands and memory, would not just repeat.
    pub fn reads(self, op: &Op) -> Option<Locations> {
        Some(match *op {
            Op::Is(_) | Op::Truthy | Op::Not | Op::StrictEq | Op::Same | Op::Compare(_) | Op::IsInteger(_) => {
                Locations::default()
            }
            Op::Num(_) | Op::Select | Op::ToNumber | Op::CharCode | Op::StringLength | Op::ClassOf => {
                Locations::default()
            }
            Op::Runtime(id) if self.image.tables.externs[id].effect == Effect::Pure => Locations::default(),
            Op::HasFlags(flags) if !flags.contains(ShapeFlags::NOT_EXTENSIBLE) => Locations::default(),
            Op::HasFlags(_) | Op::PrototypeOf => Locations::SHAPES,
            Op::LoadGlobal(global) => Locations::of(self.effects.global_bits[global]),
            Op::Load(field) => self.alias(field.alias),
            Op::Length(elements) | Op::InBounds(elements) => self.alias(elements.extent),
            Op::GetElement(elements) | Op::HasElement(elements) | Op::LoadElement(elements) => {
                self.alias(elements.alias) | self.alias(elements.extent)
            }
            _ => return None,
        })
    }

    fn reads_within_call(self, op: &Op) -> Option<Locations> {
        match *op {
            Op::Call(callee) => self.effects.summaries[callee].reads,
            Op::Assume | Op::Allocate(_) | Op::AllocateArray(..) | Op::Throw { .. } => Some(Locations::default()),
            _ => self.reads(op),
        }
    }

    /// Like `reads`, for an instruction that has run once and finished. A call that returns an object makes a new one.
    pub fn rereads(self, op: &Op) -> Option<Locations> {
        match *op {
            Op::Call(callee) => {
                let has_no_identity =
                    self.image.functions[callee].result.is(Kinds::NUMBER | Kinds::ODDBALL | Kinds::STRING);
                self.effects.summaries[callee].reads.filter(|_| has_no_identity)
            }
            _ => self.reads(op),
        }
    }

    /// Whether the result depends on the operands alone.
    pub fn is_pure(self, op: &Op) -> bool {
        self.reads(op).is_some_and(Locations::is_empty)
    }

    pub fn writes(self, op: &Op) -> Locations {
        match *op {
            Op::StoreGlobal(global) => Locations::of(self.effects.global_bits[global]),
            Op::Store(field) => self.alias(field.alias),
            Op::StoreElement(elements) | Op::SetElement(elements @ Elements { typed: true, .. }) => {
                self.alias(elements.alias)
            }
            Op::SetElement(elements) | Op::Push(elements) | Op::Pop(elements) => {
                self.alias(elements.alias) | self.alias(elements.extent)
            }
            Op::Runtime(id) if self.image.tables.externs[id].effect == Effect::Writes => Locations::OPEN,
            Op::Runtime(id) if self.image.tables.externs[id].effect == Effect::Reenters => Locations::ALL,
            Op::CachedSet(_) => Locations::OPEN,
            Op::Call(callee) | Op::CallStacked { target: Some(callee), .. } => self.effects.summaries[callee].writes,
            Op::CallStacked { target: None, .. } => self.effects.unknown_writes,
            Op::Yield => Locations::ALL,
            _ => Locations::default(),
        }
    }

    pub fn block_writes(self, function: &Function, block: BlockId) -> Locations {
        let ops = function.blocks[block].insts.iter().map(|&inst| &function.values[inst].op);
        ops.filter(|op| self.is_observable(op)).fold(Locations::default(), |all, op| all | self.writes(op))
    }

    pub fn may_throw(self, op: &Op) -> bool {
        if let Op::Call(callee) = *op { self.effects.summaries[callee].may_throw } else { op.may_throw() }
    }

    pub fn never_returns(self, op: &Op) -> bool {
        match *op {
            Op::Call(callee) => self.effects.summaries[callee].never_returns,
            Op::Throw { .. } => true,
            _ => false,
        }
    }

    /// Whether it must run, and only once, even if its result is unused.
    pub fn is_observable(self, op: &Op) -> bool {
        match *op {
            Op::Call(callee) => self.effects.summaries[callee].is_observable,
            Op::Runtime(id) => !matches!(self.image.tables.externs[id].effect, Effect::Pure | Effect::Reads),
            Op::StoreGlobal(global) => self.effects.loaded_globals.contains(global),
            Op::Store(_) | Op::StoreElement(_) | Op::SetElement(_) | Op::Push(_) | Op::Pop(_) => true,
            Op::CachedSet(_) | Op::CallStacked { .. } | Op::Throw { .. } | Op::Yield => true,
            _ => false,
        }
    }
}

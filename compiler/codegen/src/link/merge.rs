//! Finds functions with the same code. Specialisation makes many that differ in types, but not in representations.

use std::mem::{Discriminant, discriminant};

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use walrus::ir::{BinaryOp, UnaryOp};

use crate::asm::{Asm, Callee, Ins, Label, Local, Signature, Type, Width};
use crate::data::Address;

/// Each round lets the callers of what has been merged be merged too.
const ROUNDS: usize = 6;

/// What follows the kind of an instruction. Hints make no difference, and callees are compared apart.
#[derive(PartialEq, Eq, Hash)]
enum Operand {
    None,
    Number(u64),
    Address(u32, Address),
    Local(Type, usize),
    Label(usize),
    Labels(Box<[usize]>),
    Block(Option<Type>),
    Access(Width, u32),
    Unary(Discriminant<UnaryOp>),
    Binary(Discriminant<BinaryOp>),
}

/// Numbers things in the order in which they appear.
struct Numbering<K: EntityRef>(SecondaryMap<K, Option<usize>>, usize);

impl<K: EntityRef> Numbering<K> {
    fn of(&mut self, key: K) -> usize {
        *self.0[key].get_or_insert_with(|| {
            self.1 += 1;
            self.1
        })
    }
}

fn outline(asm: &Asm) -> (&Signature, Vec<(Discriminant<Ins>, Operand)>) {
    let mut locals = Numbering::<Local>(SecondaryMap::new(), 0);
    let mut labels = Numbering::<Label>(SecondaryMap::new(), 0);
    asm.params().for_each(|param| _ = locals.of(param));
    let mut operand = |ins| match ins {
        Ins::I32(integer) => Operand::Number(integer as u64),
        Ins::I64(integer) => Operand::Number(integer as u64),
        Ins::F64(number) => Operand::Number(f64::to_bits(number)),
        Ins::GlobalGet(index) | Ins::GlobalSet(index) => Operand::Number(index.into()),
        Ins::Address(address) => Operand::Address(0, address),
        Ins::WideAddress(high, address) => Operand::Address(high, address),
        Ins::Get(local) | Ins::Set(local) | Ins::Tee(local) => Operand::Local(asm.locals[local], locals.of(local)),
        Ins::Loop(label) | Ins::Br(label) | Ins::BrIf(label, _) => Operand::Label(labels.of(label)),
        Ins::BrTable(index) => Operand::Labels(asm.tables[index].iter().map(|&label| labels.of(label)).collect()),
        Ins::Block(label, result) => {
            labels.of(label);
            Operand::Block(result)
        }
        Ins::If(result, _) => Operand::Block(result),
        Ins::Load(width, offset) | Ins::Store(width, offset) => Operand::Access(width, offset),
        Ins::Unary(op) => Operand::Unary(discriminant(&op)),
        Ins::Binary(op) => Operand::Binary(discriminant(&op)),
        _ => Operand::None,
    };
    (&asm.signature, asm.code.iter().map(|&ins| (discriminant(&ins), operand(ins))).collect())
}

/// For each function that has an earlier twin, that twin.
pub fn twins(functions: &[(Callee, Option<Asm>)]) -> FxHashMap<Callee, Callee> {
    let mut outlines = FxHashMap::default();
    let mut candidates = Vec::new();
    for (callee, asm) in functions.iter().filter_map(|(callee, asm)| Some((*callee, asm.as_ref()?))) {
        let next = outlines.len();
        candidates.push((callee, *outlines.entry(outline(asm)).or_insert(next), asm.callees().collect::<Vec<_>>()));
    }
    let mut twins = FxHashMap::default();
    for _ in 0..ROUNDS {
        let mut firsts = FxHashMap::default();
        let mut found = FxHashMap::default();
        for (function, outline, callees) in &candidates {
            let resolve = |callee| twins.get(callee).unwrap_or(callee);
            // Two functions that each call themselves are alike in that.
            let others = callees.iter().map(|callee| Some(*resolve(callee)).filter(|it| it != resolve(function)));
            let first = *firsts.entry((outline, others.collect::<Vec<_>>())).or_insert(*function);
            found.extend((first != *function).then_some((*function, first)));
        }
        if std::mem::replace(&mut twins, found).len() == twins.len() {
            break;
        }
    }
    twins
}

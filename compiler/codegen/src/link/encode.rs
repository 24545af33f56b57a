//! Turns flat code into walrus's tree.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use walrus::ir::{self, ExtendedLoad, Instr, InstrSeqId, LoadKind, MemArg, StoreKind, Value};
use walrus::{
    FunctionBuilder, FunctionId, FunctionKind, GlobalId, InstrLocId, LocalId, MemoryId, Module, TableId, TypeId,
    ValType,
};

use super::hints::BranchHints;
use crate::asm::{Asm, Callee, Ins, Label, Local, Odds, Type, Width};
use crate::data::Layout;

/// What code refers to.
pub struct Encoder<'a> {
    pub layout: &'a Layout,
    pub functions: FxHashMap<Callee, FunctionId>,
    pub globals: Vec<GlobalId>,
    pub memory: MemoryId,
    pub table: TableId,
    pub stacked: TypeId,
    pub hints: BranchHints,
}

impl From<Type> for ValType {
    fn from(ty: Type) -> Self {
        match ty {
            Type::I32 => Self::I32,
            Type::I64 => Self::I64,
            Type::F64 => Self::F64,
        }
    }
}

pub fn value_types(types: &[Type]) -> Vec<ValType> {
    types.iter().map(|&ty| ty.into()).collect()
}

pub fn constant(ins: Ins, layout: &Layout) -> Value {
    match ins {
        Ins::I32(integer) => Value::I32(integer),
        Ins::I64(integer) => Value::I64(integer),
        Ins::F64(number) => Value::F64(number),
        Ins::Address(address) => Value::I32(layout.resolve(address).cast_signed()),
        Ins::WideAddress(high, address) => Value::I64(i64::from(high) << 32 | i64::from(layout.resolve(address))),
        _ => unreachable!("{ins:?} should be gone by now"),
    }
}

/// A function with an empty body, so that others can call it before it has its own.
pub fn declare(module: &mut Module, asm: &Asm, name: String) -> FunctionId {
    let (params, results) = (value_types(&asm.signature.params), value_types(&asm.signature.results));
    let mut builder = FunctionBuilder::new(&mut module.types, &params, &results);
    builder.name(name);
    builder.finish(params.iter().map(|&ty| module.locals.add(ty)).collect(), &mut module.funcs)
}

fn access(width: Width, offset: u32) -> (LoadKind, StoreKind, MemArg) {
    let (signed, unsigned, atomic) = (ExtendedLoad::SignExtend, ExtendedLoad::ZeroExtend, false);
    let (load, store) = match width {
        Width::I8 => (LoadKind::I32_8 { kind: signed }, StoreKind::I32_8 { atomic }),
        Width::U8 => (LoadKind::I32_8 { kind: unsigned }, StoreKind::I32_8 { atomic }),
        Width::I16 => (LoadKind::I32_16 { kind: signed }, StoreKind::I32_16 { atomic }),
        Width::U16 => (LoadKind::I32_16 { kind: unsigned }, StoreKind::I32_16 { atomic }),
        Width::I32 => (LoadKind::I32 { atomic }, StoreKind::I32 { atomic }),
        Width::I64 => (LoadKind::I64 { atomic }, StoreKind::I64 { atomic }),
        Width::F32 => (LoadKind::F32, StoreKind::F32),
        Width::F64 => (LoadKind::F64, StoreKind::F64),
    };
    (load, store, MemArg { align: load.width(), offset: offset.into() })
}

impl Encoder<'_> {
    pub fn define(&mut self, module: &mut Module, id: FunctionId, asm: &Asm) {
        let FunctionKind::Local(function) = &mut module.funcs.get_mut(id).kind else { unreachable!("it was declared") };
        let mut locals = SecondaryMap::<Local, Option<LocalId>>::new();
        asm.params().zip(&function.args).for_each(|(param, &arg)| locals[param] = Some(arg));
        let mut local =
            |local: Local| *locals[local].get_or_insert_with(|| module.locals.add(asm.locals[local].into()));
        let builder = function.builder_mut();
        let mut labels = SecondaryMap::<Label, Option<InstrSeqId>>::new();
        let mut is_cold = SecondaryMap::<Label, bool>::new();
        // Each open sequence, and the one that an `Else` would go on to.
        let mut open = vec![(builder.func_body_id(), None)];
        for &ins in &asm.code {
            let &(current, alternative) = open.last().expect("the code is balanced");
            let mut sequence = |result: Option<Type>| builder.dangling_instr_seq(result.map(ValType::from)).id();
            let target = |label: Label| labels[label].expect("the label is open");
            let instr: Instr = match ins {
                Ins::Block(label, result) => {
                    let seq = *labels[label].insert(sequence(result));
                    open.push((seq, None));
                    ir::Block { seq }.into()
                }
                Ins::Loop(label) => {
                    let seq = *labels[label].insert(sequence(None));
                    open.push((seq, None));
                    ir::Loop { seq }.into()
                }
                Ins::If(result, _) => {
                    let (consequent, alternative) = (sequence(result), sequence(result));
                    open.push((consequent, Some(alternative)));
                    ir::IfElse { consequent, alternative }.into()
                }
                Ins::Else | Ins::End => {
                    open.pop();
                    open.extend(alternative.filter(|_| matches!(ins, Ins::Else)).map(|seq| (seq, None)));
                    continue;
                }
                Ins::Br(label) => ir::Br { block: target(label) }.into(),
                Ins::BrIf(label, _) => ir::BrIf { block: target(label) }.into(),
                Ins::BrTable(index) => {
                    let (&default, cases) = asm.tables[index].split_last().expect("a table has a default");
                    ir::BrTable { blocks: cases.iter().copied().map(target).collect(), default: target(default) }.into()
                }
                Ins::Get(it) => ir::LocalGet { local: local(it) }.into(),
                Ins::Set(it) => ir::LocalSet { local: local(it) }.into(),
                Ins::Tee(it) => ir::LocalTee { local: local(it) }.into(),
                _ => self.plain(ins),
            };
            let location = match ins {
                // One hint is enough to have the target laid out as cold.
                Ins::BrIf(label, Odds::Unlikely) if std::mem::replace(&mut is_cold[label], true) => {
                    InstrLocId::default()
                }
                Ins::If(_, odds) | Ins::BrIf(_, odds) if odds != Odds::Even => {
                    self.hints.mark(id, odds == Odds::Likely)
                }
                _ => InstrLocId::default(),
            };
            builder.instr_seq(current).instrs_mut().push((instr, location));
        }
    }

    /// An instruction that names no label and no local.
    fn plain(&self, ins: Ins) -> Instr {
        let memory = self.memory;
        match ins {
            Ins::GlobalGet(index) => ir::GlobalGet { global: self.globals[index as usize] }.into(),
            Ins::GlobalSet(index) => ir::GlobalSet { global: self.globals[index as usize] }.into(),
            Ins::Unary(op) => ir::Unop { op }.into(),
            Ins::Binary(op) => ir::Binop { op }.into(),
            Ins::Select => ir::Select { ty: None }.into(),
            Ins::Drop => ir::Drop {}.into(),
            Ins::Load(width, offset) => {
                let (kind, _, arg) = access(width, offset);
                ir::Load { memory, kind, arg }.into()
            }
            Ins::Store(width, offset) => {
                let (_, kind, arg) = access(width, offset);
                ir::Store { memory, kind, arg }.into()
            }
            Ins::MemoryCopy => ir::MemoryCopy { src: memory, dst: memory }.into(),
            Ins::Call(callee) => ir::Call { func: self.functions[&callee] }.into(),
            Ins::CallIndirect => ir::CallIndirect { ty: self.stacked, table: self.table }.into(),
            Ins::Return => ir::Return {}.into(),
            Ins::Unreachable => ir::Unreachable {}.into(),
            _ => ir::Const { value: constant(ins, self.layout) }.into(),
        }
    }
}

//! Rewrites short runs of instructions.

use super::Label;
use super::vocabulary::*;
use walrus::ir::BinaryOp;

impl Asm {
    pub(super) fn simplify(&mut self) {
        let mut code = Vec::with_capacity(self.code.len());
        // For each open construct, the label that leads to its end.
        let mut open: Vec<Option<Label>> = Vec::new();
        for &ins in &self.code {
            match ins {
                Ins::Block(label, _) => open.push(Some(label)),
                Ins::Loop(_) | Ins::If(..) => open.push(None),
                End => {
                    let label = open.pop().flatten();
                    code.pop_if(|last| matches!(*last, Br(target) if Some(target) == label));
                }
                _ => {}
            }
            code.push(ins);
            while rewrite_end(&mut code) {}
        }
        code.pop_if(|last| matches!(last, Ins::Return));
        self.code = code;
    }
}

fn rewrite_end(code: &mut Vec<Ins>) -> bool {
    use Ins::{Binary, Get, I32, If, Unary};
    let replace = |code: &mut Vec<Ins>, count: usize, with: &[Ins]| {
        code.truncate(code.len() - count);
        code.extend(with);
        true
    };
    match code[..] {
        [.., Set(a), Get(b)] if a == b => replace(code, 2, &[Tee(a)]),
        [.., Get(a), Set(b)] if a == b => replace(code, 2, &[]),
        [.., Get(a), Tee(b)] if a == b => replace(code, 1, &[]),
        [.., Tee(a), Drop] => replace(code, 2, &[Set(a)]),
        [.., Get(_) | I32(_) | Ins::I64(_) | Ins::F64(_), Drop] => replace(code, 2, &[]),
        [.., I32(0), Binary(I32Add | I32Sub | I32Or | I32Shl | I32ShrU | I32ShrS)] => replace(code, 2, &[]),
        [.., I32(0), Binary(I32Eq)] => replace(code, 2, &[Unary(I32Eqz)]),
        [.., I32(0), Binary(I32Ne), test @ (If(..) | BrIf(..) | Select)] => replace(code, 3, &[test]),
        [.., Unary(I32Eqz), Unary(I32Eqz), test @ (If(..) | BrIf(..) | Select)] => replace(code, 3, &[test]),
        [.., Binary(op), Unary(I32Eqz)] => opposite(op).is_some_and(|op| replace(code, 2, &[Binary(op)])),
        [.., Unary(I64ExtendSI32 | I64ExtendUI32), Unary(I32WrapI64)]
        | [.., Unary(I64ReinterpretF64), Unary(F64ReinterpretI64)]
        | [.., Unary(F64ReinterpretI64), Unary(I64ReinterpretF64)] => replace(code, 2, &[]),
        [.., Load(Width::I64, offset), Unary(F64ReinterpretI64)] => replace(code, 2, &[Load(Width::F64, offset)]),
        [.., Load(Width::I64, offset), Unary(I32WrapI64)] => replace(code, 2, &[Load(Width::I32, offset)]),
        [.., Unary(I64ReinterpretF64), Store(Width::I64, offset)] => replace(code, 2, &[Store(Width::F64, offset)]),
        [.., Unary(I64ReinterpretF64), Ins::StoreArgument(Width::I64, index)] => {
            replace(code, 2, &[Ins::StoreArgument(Width::F64, index)])
        }
        [.., Br(_) | Ins::Return | Ins::Unreachable, Ins::Unreachable] => replace(code, 1, &[]),
        _ => false,
    }
}

fn opposite(op: BinaryOp) -> Option<BinaryOp> {
    macro_rules! pairs {
        ($($a:ident $b:ident),*) => {
            match op { $($a => Some($b), $b => Some($a),)* _ => None }
        };
    }
    pairs!(
        I32Eq I32Ne, I32LtS I32GeS, I32LtU I32GeU, I32LeS I32GtS, I32LeU I32GtU,
        I64Eq I64Ne, I64LtS I64GeS, I64LtU I64GeU, I64LeS I64GtS, I64LeU I64GtU,
        F64Eq F64Ne
    )
}

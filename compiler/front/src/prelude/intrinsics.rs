//! The calls in the prelude that are single operations. `intrinsics.d.ts` describes them.

use medlar_ir::program::Effect;
use medlar_ir::{Const, JsOp, Kinds, NumOp, Op, Presence, ShapeFlags, Storage, Value};
use swc_ecma_ast::{CallExpr, Expr, ExprOrSpread};

use super::externs::effect_named;
use crate::lower::Lowerer;
use crate::source::Fault;
use crate::syntax::{peel, qualified_name};

impl<'a> Lowerer<'_, 'a> {
    /// Lowers the expression if it is an intrinsic or a call of the runtime.
    pub fn intrinsic(&mut self, expr: &'a Expr) -> Option<Value> {
        if !self.unit.in_prelude {
            return None;
        }
        if self.builtin_name(expr) == Some(("intrinsic", "hole")) {
            return Some(self.constant(Const::Hole));
        }
        let (call, namespace, name) = self.builtin_call(expr)?;
        let lowered = match effect_named(namespace) {
            _ if call.args.iter().any(|arg| arg.spread.is_some()) => None,
            Some(effect) => self.runtime_call(effect, name, &call.args),
            None => self.at(call.span).intrinsic_call(name, &call.args).filter(|_| namespace == "intrinsic"),
        };
        let message = || format!("`{namespace}.{name}` is not declared, or cannot take these arguments here");
        Some(lowered.unwrap_or_else(|| self.fail(Fault::new(call.span, message()))))
    }

    /// The parts of `namespace.name(…)`, where nothing in the prelude declares the namespace.
    pub fn builtin_call(&self, expr: &'a Expr) -> Option<(&'a CallExpr, &'a str, &'a str)> {
        let call = peel(expr).as_call()?;
        let (namespace, name) = self.builtin_name(call.callee.as_expr()?)?;
        Some((call, namespace, name))
    }

    pub(super) fn builtin_name(&self, expr: &'a Expr) -> Option<(&'a str, &'a str)> {
        let (namespace, name) = qualified_name(expr)?;
        self.reference(&namespace.span).is_none().then_some((&namespace.sym, name))
    }

    fn runtime_call(&mut self, effect: Effect, name: &str, args: &'a [ExprOrSpread]) -> Option<Value> {
        let mut externs = self.unit.program.tables.externs.iter();
        let (id, _) =
            externs.find(|(_, it)| it.name == name && it.effect == effect && it.params.len() == args.len())?;
        let operands = self.values_of(args);
        Some(self.emit(Op::Runtime(id), &operands))
    }

    fn intrinsic_call(&mut self, name: &str, args: &'a [ExprOrSpread]) -> Option<Value> {
        if let ("observe", [value, keys, hooks, getters]) = (name, args) {
            return self.observe(value, [keys, hooks], getters);
        }
        let mut operands = self.values_of(args);
        let op = match (name, &operands[..]) {
            ("call", [_, _, ..]) => JsOp::Call { text: self.describe(&args[0].expr), spread: false },
            ("apply", [_, _, _]) => JsOp::Call { text: self.describe(&args[0].expr), spread: true },
            ("construct", [_, _, _]) => {
                JsOp::Construct { text: self.describe(&args[0].expr), spread: true, is_super: false }
            }
            ("hasFlags", [_, _]) => JsOp::HasFlags(ShapeFlags::from_bits(self.small_constant(operands.remove(1))?)?),
            ("rest", [_]) => JsOp::Rest(self.small_constant(operands.remove(0))?.into()),
            ("newTypedArray", [_, _, _, _, _, _]) => {
                JsOp::NewTypedArray(*Storage::ALL.get(usize::from(self.small_constant(operands.remove(0))?))?)
            }
            ("rethrow", &[error]) => {
                self.throw(error, true);
                return Some(error);
            }
            ("createThis", [_]) => {
                operands.insert(0, self.undefined());
                JsOp::CreateThis
            }
            _ => return plain_operation(name, operands.len()).map(|op| self.emit(op, &operands)),
        };
        Some(self.js(op, &operands))
    }

    fn observe(
        &mut self,
        value: &'a ExprOrSpread,
        lists: [&'a ExprOrSpread; 2],
        getters: &'a ExprOrSpread,
    ) -> Option<Value> {
        let mut operands = vec![self.expression(&value.expr)];
        let [keys, hooks] = lists.map(|list| peel(&list.expr).as_array());
        let (keys, hooks) = (&keys?.elems, &hooks?.elems);
        for key in keys.iter().chain(hooks) {
            let key = self.expression(&key.as_ref()?.expr);
            operands.push(self.as_const(key).and(Some(key))?);
        }
        let getters = self.expression(&getters.expr);
        let Const::Bool(getters) = self.as_const(getters)? else { return None };
        Some(self.js(JsOp::Observe { hooks: hooks.len() as u32, getters }, &operands))
    }

    fn small_constant(&self, value: Value) -> Option<u8> {
        let number = self.as_const(value)?.as_number()?;
        (f64::from(number as u8) == number).then_some(number as u8)
    }
}

/// The operation of an intrinsic whose arguments are its operands.
fn plain_operation(name: &str, arguments: usize) -> Option<Op> {
    let js = Op::Js;
    Some(match (name, arguments) {
        ("isObject", 1) => Op::Is(Kinds::OBJECT),
        ("isArray", 1) => Op::Is(Kinds::ARRAY),
        ("isTypedArray", 1) => Op::Is(Kinds::TYPED_ARRAY),
        ("isHole", 1) => Op::Is(Kinds::HOLE),
        ("trustNumber", 1) => js(JsOp::Trust(Kinds::NUMBER)),
        ("trustString", 1) => js(JsOp::Trust(Kinds::STRING)),
        ("trustBoolean", 1) => js(JsOp::Trust(Kinds::BOOLEAN)),
        ("trustObject", 1) => js(JsOp::Trust(Kinds::OBJECT)),
        ("trustCell", 1) => js(JsOp::Trust(Kinds::CELL)),
        ("argumentCount", 0) => js(JsOp::ArgumentCount),
        ("createObject", 1) => js(JsOp::CreateObject),
        ("getPrototype", 1) => js(JsOp::GetPrototype),
        ("setPrototype", 2) => js(JsOp::SetPrototype),
        ("preventExtensions", 1) => js(JsOp::PreventExtensions),
        ("ownKeys", 1) => js(JsOp::OwnKeys),
        ("ownFlags", 2) => js(JsOp::OwnFlags),
        ("ownValue", 2) => js(JsOp::OwnValue),
        ("ownGetter", 2) => js(JsOp::OwnGetter),
        ("ownSetter", 2) => js(JsOp::OwnSetter),
        ("defineValue", 4) => js(JsOp::DefineValue),
        ("defineAccessor", 5) => js(JsOp::DefineAccessor),
        ("setFlags", 3) => js(JsOp::SetFlags),
        ("deleteOwn", 2) => js(JsOp::DeleteOwn),
        ("has", 2) => js(JsOp::Has),
        ("getPresent", 2) => js(JsOp::Get(Presence::Present)),
        ("getInRange", 2) => js(JsOp::Get(Presence::InRange)),
        ("replace", 3) => js(JsOp::Replace),
        ("define", 3) => js(JsOp::Define),
        ("newArray", 1) => js(JsOp::NewArray),
        ("push", 2) => js(JsOp::Push),
        ("dropLast", 1) => js(JsOp::Pop),
        ("setLength", 2) => js(JsOp::SetLength { shrinks: false }),
        ("truncate", 2) => js(JsOp::SetLength { shrinks: true }),
        ("isPlainArray", 1) => js(JsOp::IsPlainArray),
        ("mayHaveHoles", 1) => js(JsOp::MayHaveHoles),
        ("mayShrink", 1) => js(JsOp::MayShrink),
        ("typedStore", 1) => js(JsOp::LoadSlot(0)),
        ("typedBuffer", 1) => js(JsOp::LoadSlot(1)),
        ("typedLength", 1) => js(JsOp::LoadSlot(2)),
        ("typedByteOffset", 1) => js(JsOp::LoadSlot(3)),
        ("setTypedBuffer", 2) => js(JsOp::StoreSlot(1)),
        ("adopt", 3) => js(JsOp::Adopt),
        ("escape", 1) => js(JsOp::Escape),
        ("min", 2) => Op::Num(NumOp::Min),
        ("max", 2) => Op::Num(NumOp::Max),
        ("imul", 2) => Op::Num(NumOp::Imul),
        ("abs", 1) => Op::Num(NumOp::Abs),
        ("sqrt", 1) => Op::Num(NumOp::Sqrt),
        ("floor", 1) => Op::Num(NumOp::Floor),
        ("ceil", 1) => Op::Num(NumOp::Ceil),
        ("trunc", 1) => Op::Num(NumOp::Trunc),
        ("fround", 1) => Op::Num(NumOp::Fround),
        ("clz32", 1) => Op::Num(NumOp::Clz),
        ("charCode", 2) => Op::CharCode,
        _ => return None,
    })
}

//! Finds the properties that a function gives a new object before anything else can see it. They become fixed
//! fields, which are never absent, and need not hold the `undefined` that a field declaration stores first.

use medlar_ir::cfg::Cfg;
use medlar_ir::program::Atoms;
use medlar_ir::{BlockId, Const, Function, JsOp, Op, Term, Value};
use rustc_hash::FxHashMap;

use crate::budget;
use crate::heap::Key;

#[derive(Default)]
pub struct Constructions {
    /// By the `CreateThis`, `Copy` or `super(…)` that yields the object.
    objects: FxHashMap<Value, Construction>,
    stores: FxHashMap<Value, EarlyStore>,
}

#[derive(Default)]
pub struct Construction {
    pub fields: Vec<PlannedField>,
    /// Nothing has seen the object when the function returns it, so a derived constructor can add more.
    pub stays_unseen: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlannedField {
    pub key: Key,
    /// It is made by assignment, not by definition, so an inherited property can get in the way.
    pub is_assigned: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EarlyStore {
    /// Makes the property, unless an inherited one is in the way.
    First,
    /// Makes the property with a value that is overwritten before it can be read.
    Dead,
    Later,
}

/// An instruction, or a terminator.
type Use = (BlockId, Option<Value>);

impl Constructions {
    pub fn find(function: &Function, cfg: &Cfg, atoms: &Atoms) -> Self {
        let mut uses = FxHashMap::<Value, Vec<Use>>::default();
        for &block in &cfg.order {
            for &value in &function.blocks[block].insts {
                let inst = &function.values[value];
                inst.args
                    .iter()
                    .for_each(|arg| uses.get_mut(arg).into_iter().for_each(|it| it.push((block, Some(value)))));
                if matches!(inst.op, Op::Js(JsOp::CreateThis | JsOp::Copy | JsOp::Construct { is_super: true, .. })) {
                    uses.insert(value, Vec::new());
                }
            }
            for operand in function.blocks[block].term.uses() {
                uses.get_mut(&operand).into_iter().for_each(|it| it.push((block, None)));
            }
        }
        let mut found = Self::default();
        for (object, uses) in uses {
            let construction = found.follow(function, cfg, atoms, object, &uses);
            found.objects.insert(object, construction);
        }
        found
    }

    pub fn of(&self, object: Value) -> Option<&Construction> {
        self.objects.get(&object)
    }

    pub fn early_store(&self, store: Value) -> Option<EarlyStore> {
        self.stores.get(&store).copied()
    }

    /// The uses are in reverse postorder.
    fn follow(&mut self, function: &Function, cfg: &Cfg, atoms: &Atoms, object: Value, uses: &[Use]) -> Construction {
        let mut above_the_rest: Vec<BlockId> = uses.iter().map(|it| it.0).collect();
        for index in (1..uses.len()).rev() {
            above_the_rest[index - 1] = cfg.common_dominator(above_the_rest[index - 1], above_the_rest[index]);
        }
        let mut fields = Vec::<PlannedField>::new();
        let mut declarations = FxHashMap::<Key, Value>::default();
        for (&(block, user), above) in uses.iter().zip(above_the_rest) {
            let Some(user) = user else {
                if matches!(function.blocks[block].term, Term::Return(_)) {
                    continue;
                }
                return Construction { fields, stays_unseen: false };
            };
            let inst = &function.values[user];
            let constant_key = inst.args.get(1).and_then(|&key| Key::of_const(function.as_const(key)?, atoms));
            let key = constant_key.filter(|&key| key != Key::Element && !inst.args[1..].contains(&object));
            let is_known = key.is_some_and(|key| fields.iter().any(|it| it.key == key));
            let always_runs = above == block;
            match (&inst.op, key) {
                (Op::Is(_) | Op::Js(JsOp::ConstructResult), _) => {}
                (Op::Js(JsOp::Has), _) if is_known => {}
                (Op::Js(JsOp::Get(_)), Some(key)) if is_known => drop(declarations.remove(&key)),
                (Op::Js(JsOp::Set { .. } | JsOp::Define), Some(key)) if is_known => {
                    self.stores.insert(user, EarlyStore::Later);
                    if always_runs && let Some(declaration) = declarations.remove(&key) {
                        self.stores.insert(declaration, EarlyStore::Dead);
                    }
                }
                (Op::Js(op @ (JsOp::Set { .. } | JsOp::Define)), Some(key))
                    if always_runs && fields.len() < budget::PLANNED_FIELDS =>
                {
                    fields.push(PlannedField { key, is_assigned: *op != JsOp::Define });
                    self.stores.insert(user, EarlyStore::First);
                    if *op == JsOp::Define && function.as_const(inst.args[2]) == Some(Const::Undefined) {
                        declarations.insert(key, user);
                    }
                }
                _ => return Construction { fields, stays_unseen: false },
            }
        }
        Construction { fields, stays_unseen: true }
    }
}

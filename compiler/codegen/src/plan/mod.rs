//! What must be known about the whole program before any of it is lowered.

mod components;
mod coroutine;
pub mod flow;
mod heat;
pub mod liveness;
mod reach;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::image::Convention;
use medlar_ir::program::{Effect, Extern};
use medlar_ir::{BlockId, Const, ExternId, FuncId, Function, Image, Inst, Kinds, Op, Term, Ty, Value};
use rustc_hash::FxHashMap;

use self::flow::{Flow, Node};
pub use self::heat::Heat;
use self::reach::Reach;
use crate::asm::{Signature, Type};
use crate::form::Form;

/// The declared parameters of stacked code follow the closure, `this` and `new.target`.
pub const NEW_TARGET_PARAM: usize = 2;

/// The function of the runtime that reads the marks of the frames on the shadow stack.
pub const CAPTURE_STACK: &str = "trace_capture";

/// Cranelift passes integers beyond this many on the stack, and loads each as 64 bits. After a store of 32 bits that
/// stalls the processor, so they are passed as `i64`.
const INTEGER_REGISTERS: usize = 4;

/// What a call goes to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Function(FuncId),
    /// Any function in the table.
    Table,
}

/// What a call can do, as its caller sees it.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub throws: bool,
    /// It can reach a poll, so the call is a safepoint.
    pub collects: bool,
    /// It can allocate without having polled, so a loop around it must.
    pub litters: bool,
    pub uses_stack: bool,
    pub reads_new_target: bool,
    /// It can record a stack trace, so the caller's frame must say where it is calling from.
    pub captures_stack: bool,
}

/// One function that is reached.
pub struct Unit {
    pub body: Function,
    pub flow: Flow,
    /// The values that something reads.
    pub used: EntitySet<Value>,
    pub recursive: bool,
    pub polls_on_entry: bool,
    pub heat: Heat,
}

pub struct Plan<'a> {
    pub image: &'a Image,
    pub externs: PrimaryMap<ExternId, Extern>,
    /// Stands for the allocation of a coroutine's activation, which is done inline.
    pub activation_allocator: ExternId,
    pub needs_primitive_prototypes: bool,
    units: FxHashMap<FuncId, Unit>,
    effects: FxHashMap<Target, Effects>,
}

/// The constant that a value is, or that its type leaves it no choice but to be.
pub fn constant(function: &Function, value: Value) -> Option<Const> {
    function.as_const(value).or_else(|| function.ty(value).as_const())
}

/// The form in which a value of this type is passed, unless the type says it all.
pub fn passed_form(ty: Ty) -> Option<Form> {
    (!ty.is_never() && ty.as_const().is_none()).then(|| Form::of(ty))
}

impl Target {
    pub fn of(op: &Op) -> Option<Self> {
        match *op {
            Op::Call(id) => Some(Self::Function(id)),
            Op::CallStacked { target, .. } => Some(target.map_or(Self::Table, Self::Function)),
            _ => None,
        }
    }

    fn function(self) -> Option<FuncId> {
        if let Self::Function(id) = self { Some(id) } else { None }
    }
}

impl std::ops::BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.throws |= other.throws;
        self.collects |= other.collects;
        self.litters |= other.litters;
        self.uses_stack |= other.uses_stack;
        self.reads_new_target |= other.reads_new_target;
        self.captures_stack |= other.captures_stack;
    }
}

impl Unit {
    /// The form of each parameter of direct code that is passed at all.
    pub fn param_forms(&self) -> impl Iterator<Item = Option<Form>> {
        self.body.params().iter().map(|&param| passed_form(self.body.ty(param)).filter(|_| self.used.contains(param)))
    }

    /// Whether the block is worth fast code rather than small code.
    pub fn is_hot(&self, block: BlockId, node: &Node) -> bool {
        let coldness = self.flow.coldness[block];
        let repeats = node.in_loop.is_some() || self.heat == Heat::Repeated && coldness.unguarded == 0;
        repeats && coldness.rare == 0 && self.heat != Heat::Rare
    }

    pub fn insts(&self) -> impl Iterator<Item = (BlockId, Value)> {
        self.flow
            .blocks()
            .flat_map(|(_, block, _)| self.body.blocks[block].insts.iter().map(move |&inst| (block, inst)))
    }
}

impl<'a> Plan<'a> {
    pub fn new(image: &'a Image) -> Self {
        let mut externs = image.tables.externs.clone();
        let activation_allocator = externs.push(coroutine::allocator());
        let Reach { mut bodies, callees, table, needs_primitive_prototypes } = Reach::new(image, activation_allocator);
        let callees_of = |target| match target {
            Some(Target::Function(id)) => callees[id].iter().copied().map(Some).collect(),
            Some(Target::Table) => table.iter().map(|&id| Some(Target::Function(id))).collect(),
            // A root above the entry and the table, which is emitted even if nothing calls through it.
            None => image.roots().map(Target::Function).chain([Target::Table]).map(Some).collect(),
        };
        let groups = components::components(None, callees_of);

        let (units, effects) = Default::default();
        let mut plan = Self { image, externs, activation_allocator, needs_primitive_prototypes, units, effects };
        for group in groups[1..].iter().rev() {
            let members: Vec<_> = group.iter().flatten().copied().collect();
            let recursive = group.len() > 1 || callees_of(group[0]).contains(&group[0]);
            plan.add_group(&members, recursive, &table, &mut bodies);
        }
        plan.spread_heat(&table);
        plan
    }

    pub fn unit(&self, id: FuncId) -> &Unit {
        &self.units[&id]
    }

    /// Whether the program's own code can recurse, and so may want as deep a stack as its source has.
    pub fn recurses(&self) -> bool {
        self.units.iter().any(|(&id, unit)| unit.recursive && !self.image.functions[id].in_prelude)
    }

    pub fn effects(&self, target: Target) -> Effects {
        self.effects[&target]
    }

    pub fn signature(&self, id: FuncId) -> Signature {
        let code = &self.image.functions[id];
        if code.convention != Convention::Direct {
            return Signature::stacked();
        }
        let effects = self.effects(Target::Function(id));
        let params = self.unit(id).param_forms().flatten().map(Form::ty);
        let mut params: Vec<_> = effects.uses_stack.then_some(Type::I32).into_iter().chain(params).collect();
        params.iter_mut().filter(|ty| **ty != Type::F64).skip(INTEGER_REGISTERS).for_each(|ty| *ty = Type::I64);
        Signature {
            params,
            results: passed_form(code.result)
                .map(Form::ty)
                .into_iter()
                .chain(effects.throws.then_some(Type::I32))
                .collect(),
        }
    }

    /// For each parameter of direct code that is passed: its form, and whether it goes as a wider type.
    pub fn passing(&self, id: FuncId) -> Vec<Option<(Form, bool)>> {
        let skipped = self.effects(Target::Function(id)).uses_stack.into();
        let mut types = self.signature(id).params.into_iter().skip(skipped);
        self.unit(id).param_forms().map(|form| form.map(|form| (form, types.next() != Some(form.ty())))).collect()
    }

    /// What an instruction can do, with all that it calls.
    pub fn effects_of(&self, inst: &Inst) -> Effects {
        let mut effects = Target::of(&inst.op).map_or_else(Effects::default, |target| self.effects(target));
        effects.reads_new_target = false;
        match inst.op {
            Op::Throw { .. } => effects.throws = true,
            Op::CallStacked { spread, .. } => {
                effects.throws |= spread;
                effects.uses_stack = true;
            }
            Op::Allocate(_) | Op::AllocateArray(..) | Op::Push(_) | Op::CachedSet(_) => effects.litters = true,
            Op::SetElement(elements) => effects.litters = !elements.typed,
            Op::Runtime(id) if self.externs[id].effect == Effect::Reenters => {
                effects = Effects { collects: true, captures_stack: true, ..effects };
            }
            Op::Runtime(id) => {
                let declared = &self.externs[id];
                effects.captures_stack = declared.name == CAPTURE_STACK;
                effects.litters = matches!(declared.effect, Effect::Acts | Effect::Writes)
                    || declared.result.is_some_and(|ty| ty.may_be(Kinds::MOVABLE));
            }
            _ => {}
        }
        effects
    }

    /// Takes functions that all reach each other, once everything else that they call is known.
    fn add_group(
        &mut self,
        members: &[Target],
        recursive: bool,
        table: &[FuncId],
        bodies: &mut SecondaryMap<FuncId, Option<Function>>,
    ) {
        // Recursion can overflow the stack. It leaves no litter, as each member polls for its own.
        let assumed = Effects { throws: recursive, uses_stack: recursive, ..Effects::default() };
        self.effects.extend(members.iter().map(|&member| (member, assumed)));
        let has_table = members.contains(&Target::Table);
        if has_table {
            self.join_table(table);
        }
        let mut found = Vec::new();
        for id in members.iter().filter_map(|member| member.function()) {
            let (unit, effects) = self.study(id, bodies[id].take().expect("the function is reached"), recursive);
            self.units.insert(id, unit);
            found.push((Target::Function(id), effects));
        }
        let collects = found.iter().any(|(_, effects)| effects.collects);
        let captures_stack = found.iter().any(|(_, effects)| effects.captures_stack);
        let shared = |(member, effects)| (member, Effects { collects, captures_stack, ..effects });
        self.effects.extend(found.into_iter().map(shared));
        if has_table {
            self.join_table(table);
        }
    }

    fn join_table(&mut self, table: &[FuncId]) {
        let mut any = Effects::default();
        table.iter().for_each(|&id| any |= self.effects(Target::Function(id)));
        self.effects.insert(Target::Table, any);
    }

    fn study(&self, id: FuncId, mut body: Function, recursive: bool) -> (Unit, Effects) {
        self.remove_dead_handlers(&mut body);
        let flow = Flow::new(&body);
        let mut unit = Unit { body, flow, used: EntitySet::new(), recursive, polls_on_entry: false, heat: Heat::Rare };
        let convention = self.image.functions[id].convention;
        let mut effects = Effects {
            throws: recursive,
            uses_stack: recursive || convention != Convention::Direct,
            litters: matches!(convention, Convention::Stacked { arguments: Some(_) }),
            ..Effects::default()
        };
        let mut used = EntitySet::new();
        let mut littering = EntitySet::new();
        for (block, value) in unit.insts() {
            let mut own = self.effects_of(&unit.body.values[value]);
            own.throws &= !matches!(unit.body.blocks[block].term, Term::Invoke(inst, _) if inst == value);
            effects |= own;
            littering.extend(own.litters.then_some(block));
            used.extend(unit.body.values[value].args.iter().copied());
        }
        used.extend(unit.flow.blocks().flat_map(|(_, block, _)| unit.body.blocks[block].term.uses()));
        unit.used = used;
        unit.polls_on_entry = recursive && std::mem::take(&mut effects.litters);
        effects.collects |= unit.flow.place_polls(|block| littering.contains(block)) | unit.polls_on_entry;
        effects.uses_stack |= effects.collects || effects.captures_stack;
        effects.reads_new_target =
            convention != Convention::Direct && unit.param_forms().nth(NEW_TARGET_PARAM).flatten().is_some();
        (unit, effects)
    }

    /// Leaves an `Invoke` only on what can throw. That of a `Throw` gets its handler for both edges.
    fn remove_dead_handlers(&self, body: &mut Function) {
        for block in reverse_postorder(body) {
            let Term::Invoke(inst, [next, handler]) = &mut body.blocks[block].term else { continue };
            let inst = &body.values[*inst];
            if matches!(inst.op, Op::Throw { .. }) {
                *next = handler.clone();
            } else if !self.effects_of(inst).throws {
                body.blocks[block].term = Term::Jump(next.clone());
            }
        }
    }
}

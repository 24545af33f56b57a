//! Walks one instance, and lowers the blocks and instructions that can run.

use cranelift_entity::SecondaryMap;
use medlar_ir::image::{Code, Convention};
use medlar_ir::program::Effect;
use medlar_ir::{Args, BlockId, Builder, Const, Edge, Function, GlobalId, JsOp, Kinds, Op, Term, Ty, Value};

use super::Lowering;
use crate::heap::{Birth, Key, ObjectId};
use crate::instance::{Instance, InstanceId};
use crate::plan::Plan;
use crate::solver::Analysis;
use crate::types::Type;

pub struct Body<'l, 'a> {
    pub image: &'l mut Lowering<'a>,
    pub analysis: &'a Analysis<'a>,
    pub id: InstanceId,
    pub instance: &'a Instance,
    pub source: &'a Function,
    pub out: Builder,
    /// The array of stacked arguments.
    pub arguments: Option<Value>,
    values: SecondaryMap<Value, Option<Value>>,
    blocks: SecondaryMap<BlockId, Option<BlockId>>,
}

/// An instruction that is being lowered.
pub struct Step<'s> {
    /// The instruction and its operands as the analysis knows them.
    pub source: Value,
    pub source_args: &'s [Value],
    pub args: &'s [Value],
    pub plan: &'s Plan,
    pub ty: Ty,
}

pub fn lower(image: &mut Lowering, id: InstanceId) -> Code {
    let analysis = image.analysis;
    let instance = &analysis.instances[id];
    let def = &analysis.program.functions[instance.context.function];
    let array = analysis.births.get(&Birth::Arguments(id)).copied();
    let convention = match image.is_stacked(id) {
        true => Convention::Stacked { arguments: array.map(|array| image.shape(array)) },
        false => Convention::Direct,
    };
    let closure = analysis.sole_object(instance.params[0]).filter(|_| def.is_coroutine);
    let coroutine_frame = closure.and_then(|closure| image.layouts.field(analysis, closure, Key::Slot(0)));
    let mut body = Body {
        image,
        analysis,
        id,
        instance,
        source: &instance.body.function,
        out: Builder::new(Function::default()),
        arguments: None,
        values: SecondaryMap::new(),
        blocks: SecondaryMap::new(),
    };
    let entry = body.out.function.entry;
    for param in instance.param_values() {
        body.add_param(entry, param);
    }
    body.arguments = array.map(|_| body.out.function.add_param(entry, Ty::of(Kinds::ARRAY)));
    body.blocks[body.source.entry] = Some(entry);
    body.lower_blocks();
    analysis.note_lowered(id);
    let name = analysis.program.tables.atoms.text(def.name);
    Code {
        name,
        origin: instance.context.function,
        convention,
        result: instance.result.ty,
        coroutine_frame,
        is_shared: def.is_shared,
        in_prelude: def.in_prelude,
        body: body.out.function,
    }
}

impl Body<'_, '_> {
    pub fn type_of(&self, source: Value) -> Type {
        self.instance.facts.types[source]
    }

    pub fn value(&mut self, source: Value) -> Value {
        match self.analysis.as_const(self.type_of(source)) {
            Some(constant) => self.out.constant(constant),
            None => self.values[source].expect("definitions are lowered before their uses"),
        }
    }

    pub fn ty(&self, value: Value) -> Ty {
        self.out.function.ty(value)
    }

    pub fn undefined(&mut self) -> Value {
        self.out.constant(Const::Undefined)
    }

    /// An instruction without a result.
    pub fn effect(&mut self, op: Op, args: &[Value]) -> Value {
        self.out.push(op, args, Ty::NEVER);
        self.undefined()
    }

    /// Ends the block, and returns a value for the code that cannot follow.
    pub fn unreachable(&mut self) -> Value {
        self.out.terminate(Term::Unreachable);
        self.undefined()
    }

    /// The value, which is of this type from here on.
    pub fn assume(&mut self, value: Value, ty: Ty) -> Value {
        if self.out.function.as_const(value).is_some() {
            value
        } else {
            self.out.push(Op::Assume, &[value], self.ty(value).meet(ty))
        }
    }

    /// Like `assume`, where only the `Ty` can have changed.
    pub fn cast(&mut self, value: Value, ty: Ty) -> Value {
        if self.ty(value).is_within(ty) { value } else { self.assume(value, ty) }
    }

    fn add_param(&mut self, block: BlockId, source: Value) {
        self.values[source] = Some(self.out.function.add_param(block, self.type_of(source).ty));
    }

    /// A block can be first reached from a later one only in an irreducible loop, which the source cannot have.
    fn lower_blocks(&mut self) {
        for &source in &self.instance.body.cfg.order {
            if let Some(block) = self.blocks[source] {
                self.out.switch_to(block);
                self.lower_block(source);
            }
        }
    }

    fn edge(&mut self, source: &Edge) -> Edge {
        let target = self.blocks[source.target].unwrap_or_else(|| {
            let block = self.out.block();
            self.out.function.blocks[block].cold = self.source.blocks[source.target].cold;
            self.source.blocks[source.target].params.iter().for_each(|&param| self.add_param(block, param));
            *self.blocks[source.target].insert(block)
        });
        Edge { target, args: source.args.iter().map(|&arg| self.value(arg)).collect() }
    }

    fn lower_block(&mut self, id: BlockId) {
        let block = &self.source.blocks[id];
        for &value in &block.insts {
            self.out.handler = match &block.term {
                Term::Invoke(invoked, [_, handler]) if *invoked == value => Some(self.edge(handler)),
                _ => None,
            };
            let inst = &self.source.values[value];
            if inst.op == Op::Assume || inst.args.iter().all(|&arg| !self.type_of(arg).is_never()) {
                self.out.site = inst.site;
                let first_new = self.out.function.values.len();
                self.values[value] = Some(self.lower_inst(value));
                self.open_written_arrays(value, first_new);
                self.analysis.note_instructions((self.id, value), &mut self.out.function, first_new);
            }
            if self.type_of(value).is_never() {
                return self.out.terminate(Term::Unreachable);
            }
        }
        let term = match &block.term {
            Term::Return(value) => Term::Return(self.value(*value)),
            Term::Jump(edge) | Term::Invoke(_, [edge, _]) => Term::Jump(self.edge(edge)),
            Term::Branch(condition, [if_true, if_false]) => {
                let condition = self.value(*condition);
                match self.ty(condition).truthiness() {
                    Some(outcome) => Term::Jump(self.edge(if outcome { if_true } else { if_false })),
                    None => Term::Branch(condition, [self.edge(if_true), self.edge(if_false)]),
                }
            }
            Term::Switch(value, cases, edges) => {
                Term::Switch(self.value(*value), cases.clone(), edges.iter().map(|edge| self.edge(edge)).collect())
            }
            Term::Unreachable | Term::Resume(..) => Term::Unreachable,
        };
        self.out.terminate(term);
    }

    /// If an instruction has become a call in which the runtime writes, that may be to any array that it takes or gives.
    fn open_written_arrays(&mut self, source: Value, first_new: usize) {
        let writes = |op: &Op| match *op {
            Op::Runtime(id) => self.analysis.program.tables.externs[id].effect == Effect::Writes,
            _ => matches!(op, Op::CachedSet(_)),
        };
        if !self.out.function.values.values().skip(first_new).any(|inst| writes(&inst.op)) {
            return;
        }
        for &value in self.source.values[source].args.iter().chain([&source]) {
            for object in self.analysis.objects_in(self.type_of(value)) {
                if object != ObjectId::UNTRACKED && self.analysis.objects[object].kind == Kinds::ARRAY {
                    let elements = self.image.layouts.elements(self.analysis, object);
                    self.image.layouts.open_aliases.extend([elements.alias, elements.extent]);
                }
            }
        }
    }

    fn lower_inst(&mut self, source: Value) -> Value {
        let inst = &self.source.values[source];
        let result = self.type_of(source);
        let is_folded = self.analysis.as_const(result).is_some() || result.is_never();
        let operands = if inst.op == Op::Assume { &inst.args[..1] } else { &inst.args[..] };
        let args: Args = operands.iter().map(|&arg| self.value(arg)).collect();
        let plan = &self.instance.facts.plans[source];
        match inst.op {
            Op::Js(JsOp::IsInitialized(global)) => self.is_initialized(global, source),
            Op::Js(JsOp::InitializeGlobal(global)) => {
                if let Some(flag) = self.image.initialized_flags[global] {
                    let yes = self.out.constant(Const::Bool(true));
                    self.effect(Op::StoreGlobal(flag), &[yes]);
                }
                self.store_global(global, args[0])
            }
            Op::StoreGlobal(global) => self.store_global(global, args[0]),
            Op::Js(op) => {
                self.lower_generic(op, &Step { source, source_args: &inst.args, args: &args, plan, ty: result.ty })
            }
            Op::Throw { .. } => self.effect(inst.op.clone(), &args),
            Op::Runtime(id) => {
                let declared = &self.analysis.program.tables.externs[id];
                let args: Args = args.iter().zip(&declared.params).map(|(&arg, &ty)| self.promised(arg, ty)).collect();
                self.out.push(inst.op.clone(), &args, declared.result.unwrap_or(Ty::NEVER))
            }
            Op::Caught | Op::Yield => self.out.push(inst.op.clone(), &args, result.ty),
            _ if is_folded => self.undefined(),
            Op::Assume if result == self.type_of(inst.args[0]) => args[0],
            Op::Assume => self.assume(args[0], result.ty),
            Op::Num(_) => {
                let args: Args = args.iter().map(|&arg| self.promised(arg, Ty::NUMBER)).collect();
                self.out.push(inst.op.clone(), &args, result.ty)
            }
            // A variable with one possible value is never stored.
            Op::LoadGlobal(global) => match self.analysis.as_const(self.analysis.globals[global]) {
                Some(constant) => self.out.constant(constant),
                None => self.out.push(inst.op.clone(), &args, self.analysis.globals[global].ty),
            },
            _ => self.out.push(inst.op.clone(), &args, result.ty),
        }
    }

    /// An operand of whose kind the prelude is sure.
    fn promised(&mut self, value: Value, ty: Ty) -> Value {
        let is_boxed = ty.repr() == medlar_ir::Repr::Boxed;
        if is_boxed || !self.ty(value).may_be(ty.kinds()) { value } else { self.cast(value, Ty::of(ty.kinds())) }
    }

    fn lower_generic(&mut self, op: JsOp, step: &Step) -> Value {
        match (op, step.plan) {
            (JsOp::Binary(_) | JsOp::Unary(_), _) => self.lower_operator(op, step),
            (_, Plan::Property(plan)) => self.lower_access(op, step, plan),
            (_, Plan::Copy(copyings)) => self.lower_copy(step, copyings),
            (JsOp::Copy, &Plan::Helper(helper)) => self.call_helper(helper, step.args),
            (_, Plan::Call(plan)) => self.lower_call(op, step, plan),
            _ => self.lower_intrinsic(op, step),
        }
    }

    fn is_initialized(&mut self, global: GlobalId, at: Value) -> Value {
        match self.image.initialized_flags[global] {
            Some(flag) if !self.image.timing.is_initialized(global, (self.id, at)) => {
                self.out.push(Op::LoadGlobal(flag), &[], Ty::BOOLEAN)
            }
            _ => self.out.constant(Const::Bool(true)),
        }
    }

    fn store_global(&mut self, global: GlobalId, value: Value) -> Value {
        match self.analysis.as_const(self.analysis.globals[global]) {
            Some(_) => value,
            None => self.effect(Op::StoreGlobal(global), &[value]),
        }
    }
}

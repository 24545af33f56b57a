//! Allocation, slots and the prelude's intrinsics.

use medlar_ir::{Const, JsOp, Kinds, Op, PropertyFlags, Storage, TemplateId, Ty, Value};

use super::body::{Body, Step};
use super::dispatch::{Path, add_arm};
use super::{held_by, placeholder, typed_array_slot};
use crate::heap::{Key, ObjectId, ObjectState, template_fields};
use crate::layout::typed_elements;
use crate::plan::{Copying, Plan, Receiver};
use crate::prepare::IMPLICIT_PARAMS;

impl Body<'_, '_> {
    pub fn lower_intrinsic(&mut self, op: JsOp, step: &Step) -> Value {
        let args = step.args;
        if let Plan::Allocate(object) = *step.plan {
            return self.lower_allocation(op, object, step);
        }
        let is_folded = step.ty.is_never() || self.analysis.as_const(self.type_of(step.source)).is_some();
        let runtime_function = match op {
            JsOp::Initialize => {
                let key = self.analysis.keys_of(self.type_of(step.source_args[1]))[0];
                return self.access_fixed(step, key, Some(args[2]));
            }
            JsOp::StoreSlot(slot) => return self.access_fixed(step, Key::Slot(slot), Some(args[1])),
            JsOp::Push | JsOp::Pop => {
                let Some(&array) = self.arrays_in(step).first() else { return self.unreachable() };
                let (elements, array) =
                    (self.image.layouts.elements(self.analysis, array), self.cast(args[0], Ty::of(Kinds::ARRAY)));
                return match args.get(1) {
                    Some(&value) => self.effect(Op::Push(elements), &[array, value]),
                    None => self.effect(Op::Pop(elements), &[array]),
                };
            }
            JsOp::SetPrototype => "set_prototype",
            JsOp::PreventExtensions => "prevent_extensions",
            JsOp::DefineValue => "define_value",
            JsOp::DefineAccessor => "define_accessor",
            JsOp::SetFlags => "set_flags",
            JsOp::DeleteOwn => "delete_own",
            JsOp::SetLength { .. } => "array_set_length",
            JsOp::Rest(from) => {
                let Plan::Helper(helper) = *step.plan else { unreachable!("the rest of stacked arguments is copied") };
                let args = [self.arguments.expect("the arguments are stacked"), self.out.number(from.into())];
                return self.call_helper(helper, &args);
            }
            _ if is_folded => return self.undefined(),
            JsOp::OwnFlags => "own_flags",
            JsOp::OwnValue => "own_value",
            JsOp::OwnGetter => "own_getter",
            JsOp::OwnSetter => "own_setter",
            JsOp::IsPlainArray => "array_is_plain",
            JsOp::GetPrototype if self.may_change_prototype(step) => "prototype_of",
            _ => return self.lower_query(op, step),
        };
        let result = self.call_runtime(runtime_function, args);
        self.cast(result, step.ty)
    }

    fn lower_query(&mut self, op: JsOp, step: &Step) -> Value {
        let args = step.args;
        match op {
            JsOp::CreateThis | JsOp::Adopt | JsOp::Escape | JsOp::Observe { .. } | JsOp::Trust(_) => {
                self.cast(args[0], step.ty)
            }
            JsOp::ConstructResult => {
                let join = self.join(step.ty);
                for (value, kinds) in [(args[2], Kinds::UNDEFINED), (args[0], Kinds::OBJECT)] {
                    let keeps_result = self.is(value, kinds);
                    self.divert(keeps_result, true, Path::Warm, |this| {
                        let result = this.cast(args[0], step.ty);
                        this.arrive(join, result);
                    });
                    if self.ty(value).is(kinds) {
                        self.unreachable();
                    }
                }
                self.finish(join, args[1])
            }
            JsOp::LoadSlot(slot) => self.access_fixed(step, Key::Slot(slot), None),
            JsOp::ArgumentCount => {
                let array = self.analysis.births[&crate::heap::Birth::Arguments(self.id)];
                let elements = self.image.layouts.elements(self.analysis, array);
                self.out.push(Op::Length(elements), &[self.arguments.expect("the arguments are stacked")], step.ty)
            }
            JsOp::HasFlags(flags) => self.out.push(Op::HasFlags(flags), args, step.ty),
            JsOp::GetPrototype => self.out.push(Op::PrototypeOf, args, step.ty),
            _ => unreachable!("{op:?} has a plan, or is constant"),
        }
    }

    fn arrays_in(&self, step: &Step) -> Vec<ObjectId> {
        let objects = self.analysis.objects_in(self.type_of(step.source_args[0]));
        objects.into_iter().filter(|&it| self.analysis.objects[it].kind.contains(Kinds::ARRAY)).collect()
    }

    fn may_change_prototype(&self, step: &Step) -> bool {
        let unsettled = ObjectState::PROTOTYPE_CHANGED | ObjectState::ESCAPED;
        let objects = self.analysis.objects_in(self.type_of(step.source_args[0]));
        objects.into_iter().any(|it| it == ObjectId::UNTRACKED || self.analysis.objects[it].state.intersects(unsettled))
    }

    /// Loads or stores a slot, or a property that an object is still being made with.
    fn access_fixed(&mut self, step: &Step, key: Key, stored: Option<Value>) -> Value {
        let holders = self.type_of(step.source_args[0]);
        let access = |this: &mut Self, holder, field| match (field, stored) {
            (Some(field), Some(value)) => this.effect(Op::Store(field), &[holder, value]),
            (Some(field), None) => this.out.push(Op::Load(field), &[holder], step.ty),
            (None, _) => this.undefined(),
        };
        if let (true, Key::Slot(slot)) = (holders.may_be(Kinds::TYPED_ARRAY), key) {
            let array = self.cast(step.args[0], Ty::of(Kinds::TYPED_ARRAY));
            let Some(&first) = self.analysis.objects_in(holders).first().filter(|_| slot == 2) else {
                return access(self, array, Some(typed_array_slot(slot)));
            };
            let storage = Some(self.analysis.objects[first].storage).filter(|&it| it != Storage::Boxed);
            return self.out.push(Op::Length(typed_elements(storage.unwrap_or(Storage::U8))), &[array], step.ty);
        }
        let mut arms: Vec<(Vec<Receiver>, _)> = Vec::new();
        for holder in self.analysis.objects_in(holders) {
            let field = self.image.layouts.field(self.analysis, holder, key);
            add_arm(&mut arms, Receiver::Object(holder), field);
        }
        self.dispatch(step.args[0], &arms, step.ty, |this, holder, &field| access(this, holder, field))
    }

    fn lower_allocation(&mut self, op: JsOp, object: ObjectId, step: &Step) -> Value {
        let args = step.args;
        match op {
            JsOp::New(template) => self.allocate_from_template(object, template, args),
            JsOp::NewArray => self.allocate_array(object, args),
            JsOp::NewTypedArray(_) => self.allocate(object, &[args[0], args[1], args[2], args[4], args[3]]),
            JsOp::CreateObject => self.allocate(object, args),
            JsOp::CreateThis => {
                let (join, is_plain_call) = (self.join(step.ty), self.is(args[1], Kinds::UNDEFINED));
                self.divert(is_plain_call, true, Path::Warm, |this| this.arrive(join, args[0]));
                let mut operands = vec![self.cast(args[1], Ty::of(Kinds::OBJECT | Kinds::NULL))];
                let record = self.image.layouts.record(self.analysis, object);
                let fixed = record.fields.values().take(record.fields.len() - record.late);
                operands.extend(fixed.map(|&(field, _)| self.out.constant(placeholder(field))));
                let result = self.allocate(object, &operands);
                self.finish(join, result)
            }
            JsOp::Rest(from) => {
                let mut operands = vec![self.out.constant(self.analysis.program.helper("ArrayPrototype"))];
                let crate::instance::Arity::Exactly(count) = self.instance.context.arity else {
                    unreachable!("the rest of stacked arguments is copied")
                };
                let params = self.instance.param_values();
                operands.extend((from as usize..count).map(|index| self.value(params[IMPLICIT_PARAMS + index])));
                self.allocate_array(object, &operands)
            }
            JsOp::OwnKeys => {
                let prototype = self.out.constant(self.analysis.program.helper("ArrayPrototype"));
                let keys = self.allocate_array(object, &[prototype]);
                self.call_runtime("own_keys", &[args[0], keys]);
                keys
            }
            _ => unreachable!("{op:?} does not allocate"),
        }
    }

    pub fn lower_copy(&mut self, step: &Step, copyings: &[Copying]) -> Value {
        let analysis = self.analysis;
        let mut arms = Vec::new();
        for Copying { source, copy, keys } in copyings {
            let mut load = |key| match *source {
                Receiver::Object(source) if keys.contains(&key) => self.image.layouts.field(analysis, source, key),
                _ => None,
            };
            let loads: Vec<_> = analysis.objects[*copy].fixed_keys().map(|key| (key, load(key))).collect();
            add_arm(&mut arms, *source, (*copy, loads));
        }
        self.dispatch(step.args[0], &arms, step.ty, |this, source, (copy, loads)| {
            let mut operands = vec![this.out.constant(analysis.program.helper("ObjectPrototype"))];
            for &(key, load) in loads {
                let Some(field) = this.image.layouts.field(analysis, *copy, key) else { continue };
                let ty = analysis.objects[*copy].properties[&key].value.ty;
                operands.push(match load.filter(|_| !ty.is_never()) {
                    Some(load) => this.out.push(Op::Load(load), &[source], ty.meet(held_by(load.storage))),
                    None => this.out.constant(placeholder(field)),
                });
            }
            this.allocate(*copy, &operands)
        })
    }

    /// The operands end with the fixed fields.
    fn allocate(&mut self, object: ObjectId, operands: &[Value]) -> Value {
        let late = self.image.layouts.record(self.analysis, object).late;
        let holes = (0..late).map(|_| self.out.constant(Const::Hole));
        let operands: Vec<_> = operands.iter().copied().chain(holes).collect();
        self.out.push(Op::Allocate(self.image.shape(object)), &operands, Ty::of(self.analysis.objects[object].kind))
    }

    fn allocate_array(&mut self, array: ObjectId, operands: &[Value]) -> Value {
        let op = Op::AllocateArray(self.image.shape(array), self.image.layouts.elements(self.analysis, array));
        self.out.push(op, operands, Ty::of(Kinds::ARRAY))
    }

    fn allocate_from_template(&mut self, object: ObjectId, template: TemplateId, args: &[Value]) -> Value {
        let program = self.analysis.program;
        let mut operands = vec![args[0]];
        for (key, flags, operand) in template_fields(&program.templates[template], &program.tables.atoms) {
            let Some(field) = self.image.layouts.field(self.analysis, object, key) else { continue };
            let comes_later =
                key.as_const().is_some() && self.out.function.as_const(args[operand]) == Some(Const::Hole);
            operands.push(if flags.contains(PropertyFlags::ACCESSOR) {
                let record = [self.out.constant(Const::Null), args[operand], args[operand + 1]];
                self.out.push(Op::Allocate(self.image.accessors_shape), &record, Ty::of(Kinds::CELL))
            } else if comes_later {
                self.out.constant(placeholder(field))
            } else {
                args[operand]
            });
        }
        self.allocate(object, &operands)
    }
}

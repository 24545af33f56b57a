//! Making objects, and the slots and arguments that come with them.

use medlar_ir::{JsOp, Kinds, Numbers, PropertyFlags, Range, TemplateId, Ty};

use super::{Outcome, Step, plain};
use crate::heap::{Birth, Family, Key, Object, ObjectId, ObjectState, Property, PropertyState};
use crate::instance::{Arguments, Arity};
use crate::plan::Plan;
use crate::prepare::IMPLICIT_PARAMS;
use crate::solver::Analysis;
use crate::types::Type;

const BUFFER: Key = Key::Slot(1);

impl Analysis<'_> {
    pub(super) fn evaluate_allocation(&mut self, step: &Step, op: JsOp) -> Outcome {
        let operands = step.operands;
        let arity = self.instances[step.frame.instance].context.arity;
        let object = match op {
            JsOp::CreateThis => return self.create_this(step),
            JsOp::ConstructResult => return plain(self.construct_result(operands)),
            JsOp::LoadSlot(slot) => return plain(self.load_slot(step, slot)),
            JsOp::StoreSlot(_) if operands[0].may_be(Kinds::TYPED_ARRAY) => return plain(self.add_buffer(operands[1])),
            JsOp::StoreSlot(slot) => return self.initialize(operands[0], Key::Slot(slot), operands[1]),
            JsOp::Initialize => return self.initialize(operands[0], self.keys_of(operands[1])[0], operands[2]),
            JsOp::ArgumentCount => {
                let Arity::Exactly(count) = arity else { return plain(crate::lookup::string_length()) };
                return plain(Numbers::of(count as f64).into());
            }
            JsOp::Rest(from) => {
                let Arity::Exactly(count) = arity else {
                    let all = self.arguments_array(step.frame.instance).expect("stacked arguments are in an array");
                    let operands = [self.type_of_object(all), Numbers::of(from.into()).into()];
                    let (helper, rest) = self
                        .call_directly(self.builtin("argumentsFrom"), &Arguments::of_call(Type::UNDEFINED, &operands));
                    return (rest, Plan::Helper(helper));
                };
                let params = (from as usize..count).map(|index| step.frame.params[IMPLICIT_PARAMS + index]);
                let elements: Vec<_> = params.map(|param| step.frame.type_of(param)).collect();
                let prototype = self.type_of_object(self.builtin("ArrayPrototype"));
                self.new_array(prototype, &elements)
            }
            JsOp::NewArray => self.new_array(operands[0], &operands[1..]),
            JsOp::New(template) => self.new_from_template(step, template),
            JsOp::CreateObject => self.new_object(Kinds::ORDINARY, operands[0]),
            JsOp::NewTypedArray(storage) => {
                self.add_buffer(operands[2]);
                let make = || Object { storage, ..Object::new(Kinds::TYPED_ARRAY) };
                let array = self.object_born(Birth::Typed(operands[0], storage), make);
                self.start_with_prototype(array, operands[0]);
                array
            }
            _ => unreachable!("{op:?} is not about allocation"),
        };
        let result = self.type_of_object(object);
        // Under `--no-opt` it escapes, but stays known for the instructions that finish making it.
        self.blur(step.frame, result);
        (result, Plan::Allocate(object))
    }

    fn birth_here(&self) -> Birth {
        let (instance, value) = self.here();
        Birth::At((instance, self.instances[instance].body.representatives[value].unwrap_or(value)))
    }

    fn new_object(&mut self, kind: Kinds, prototype: Type) -> ObjectId {
        let object = self.object_born(self.birth_here(), || Object::new(kind));
        self.start_with_prototype(object, prototype);
        object
    }

    pub(super) fn new_array(&mut self, prototype: Type, elements: &[Type]) -> ObjectId {
        let array = self.new_object(Kinds::ARRAY, prototype);
        let all = elements.iter().fold(Type::NEVER, |all, &element| self.join(all, element));
        if all.may_be(Kinds::HOLE) {
            self.add_state(array, ObjectState::HOLEY);
        }
        let values = self.without(all, Kinds::HOLE);
        self.update(array, Key::Element, Property::data(values));
        array
    }

    fn new_from_template(&mut self, step: &Step, id: TemplateId) -> ObjectId {
        let (template, atoms) = (&self.program.templates[id], &self.program.tables.atoms);
        let count = self.objects.len();
        let object = self.object_born(self.birth_here(), || Object::of_template(template, atoms));
        let in_prelude = self.is_in_prelude(step.frame.instance);
        if self.objects.len() > count
            && template.kind == Kinds::ORDINARY
            && !in_prelude
            && !template.properties.is_empty()
        {
            self.join_literal_family(object);
        }
        self.fill_from_template(object, template, step.operands);
        object
    }

    pub(super) fn join_literal_family(&mut self, object: ObjectId) {
        let keys = self.objects[object].fixed_keys().collect();
        self.objects[object].family = Family::Literal(self.literal_keys.insert_full(keys).0 as u32);
    }

    fn create_this(&mut self, step: &Step) -> Outcome {
        let (this, prototype) = (step.operands[0], step.operands[1]);
        if prototype.is(Kinds::UNDEFINED) {
            return plain(this);
        }
        let prototypes = self.without(prototype, Kinds::UNDEFINED);
        let planned = self.fields_to_come(step);
        let keys: Vec<_> = planned.iter().map(|field| field.key).collect();
        let context = &self.instances[step.frame.instance].context;
        let def = &self.program.functions[context.function];
        let site = (context.origin.is_some() && (def.in_prelude || def.is_generic)).then(|| self.here());
        let fields = keys.iter().map(|&key| (key, PropertyFlags::PLAIN));
        let make = || Object::new(Kinds::ORDINARY).with_fields(fields);
        let object = self.object_born(Birth::Constructed(prototypes, keys.clone(), site), make);
        self.start_with_prototype(object, prototypes);
        for field in planned.iter().filter(|field| field.is_assigned) {
            let inherited = self.find_inherited(object, field.key);
            if inherited.may_run_code() || inherited.may_be_read_only {
                self.add_state(object, ObjectState::UNPLANNED);
            }
        }
        let mut result = self.type_of_object(object);
        if prototype.may_be(Kinds::UNDEFINED) {
            result = self.join(result, this);
        }
        (self.blur(step.frame, result), Plan::Allocate(object))
    }

    fn construct_result(&mut self, operands: &[Type]) -> Type {
        let (returned, this, new_target) = (operands[0], operands[1], operands[2]);
        let kept = if new_target.may_be(Kinds::UNDEFINED) { returned } else { self.only(returned, Kinds::OBJECT) };
        if new_target.is(Kinds::UNDEFINED) || returned.is(Kinds::OBJECT) { kept } else { self.join(kept, this) }
    }

    /// The buffers of all typed arrays are tracked together.
    fn add_buffer(&mut self, buffer: Type) -> Type {
        self.update(ObjectId::PRIVATE, BUFFER, Property::data(buffer));
        Type::UNDEFINED
    }

    fn load_slot(&mut self, step: &Step, slot: u32) -> Type {
        let holders = step.operands[0];
        if holders.may_be(Kinds::TYPED_ARRAY) {
            return match slot {
                0 => Type::of(Kinds::CELL),
                1 => self.recorded(ObjectId::PRIVATE, BUFFER).value,
                _ => Ty::int(Range::U32).into(),
            };
        }
        let holders = self.objects_in(holders);
        let mut value = Type::NEVER;
        for &holder in &holders {
            let held = self.own(holder, Key::Slot(slot)).value;
            value = self.join(value, held);
        }
        if self.as_const(value).is_none() {
            holders.iter().for_each(|&holder| self.mark(holder, Key::Slot(slot), PropertyState::LOADED));
        }
        value
    }

    fn initialize(&mut self, holders: Type, key: Key, value: Type) -> Outcome {
        for holder in self.objects_in(holders) {
            self.update(holder, key, Property::data(value));
        }
        plain(Type::UNDEFINED)
    }
}

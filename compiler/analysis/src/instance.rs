//! Instances: the copies of a function that are analysed apart, and which of them a call gets.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use medlar_ir::{BlockId, FuncId, Kinds, Numbers, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget;
use crate::construction::PlannedField;
use crate::heap::{Birth, Family, Key, Object, ObjectId, ObjectState, Property};
use crate::plan::Plan;
use crate::prepare::{IMPLICIT_PARAMS, Prepared};
use crate::solver::{Analysis, Fact, Site, Task};
use crate::types::{Item, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstanceId(u32);
cranelift_entity::entity_impl!(InstanceId, "instance");

pub struct Instance {
    pub context: Context,
    pub body: Rc<Prepared>,
    /// The function's parameters, and then any further arguments that it counts.
    pub params: Vec<Type>,
    pub result: Type,
    pub facts: Facts,
    pub running: bool,
    /// It is some object's code, and the runtime or an unknown caller may call it.
    pub in_table: bool,
    /// Some of its calls are not in the call graph.
    pub has_unknown_callers: bool,
    parent: Option<InstanceId>,
    signature: Option<Signature>,
    callers: u32,
}

/// What the latest evaluation found.
#[derive(Default)]
pub struct Facts {
    pub types: SecondaryMap<Value, Type>,
    pub plans: SecondaryMap<Value, Plan>,
    pub reached: SecondaryMap<BlockId, bool>,
}

/// What calls must agree on to share an instance.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Context {
    pub function: FuncId,
    /// The call in the user's code that this copy serves.
    pub origin: Option<Site>,
    pub arity: Arity,
    /// The fields that derived constructors will add to the object that this one makes.
    pub pending: Vec<PlannedField>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arity {
    /// The function does not count its arguments.
    Declared,
    Exactly(usize),
    Stacked,
}

pub struct Arguments<'a> {
    pub this: Type,
    pub new_target: Type,
    pub listed: &'a [Type],
    /// Any number of arguments of this type, in place of the listed ones.
    pub spread: Option<Type>,
    pub pending: &'a [PlannedField],
    /// The callee makes nothing that is worth telling apart by where it was called.
    pub is_incidental: bool,
}

/// What calls should agree on to share an instance.
type Signature = Vec<Trait>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Trait {
    /// Begins the traits of one argument.
    Kinds(Kinds),
    Family(Family),
    Item(Item),
    Numbers(Option<medlar_ir::Hint>),
    Integer(i64),
}

#[derive(Default)]
pub struct InstanceIndex {
    by_signature: FxHashMap<(Context, Option<Signature>), InstanceId>,
    counts: FxHashMap<Context, u32>,
    /// The call graph: what each call last went to, for each of its callees.
    pub calls: IndexMap<(Site, ObjectId, bool), InstanceId, FxBuildHasher>,
}

impl Instance {
    /// A value for each parameter. The further arguments get numbers past the function's own.
    pub fn param_values(&self) -> Vec<Value> {
        let function = &self.body.function;
        let further = (function.values.len()..).map(<Value as cranelift_entity::EntityRef>::new);
        function.params().iter().copied().chain(further).take(self.params.len()).collect()
    }
}

impl<'a> Arguments<'a> {
    fn read_by(&self, callee: &Prepared) -> Vec<Type> {
        let passed = (1..).zip([self.this, self.new_target].into_iter().chain(self.listed.iter().copied()));
        passed.filter(|it| callee.reads_param(it.0)).map(|it| it.1).chain(self.spread).collect()
    }

    pub fn of_call(this: Type, listed: &'a [Type]) -> Self {
        Self { this, new_target: Type::UNDEFINED, listed, spread: None, pending: &[], is_incidental: false }
    }
}

impl Analysis<'_> {
    pub fn entry_instance(&mut self, function: FuncId) -> InstanceId {
        let entry = self.add_instance(Context { function, origin: None, arity: Arity::Declared, pending: Vec::new() });
        self.instances[entry].params.fill(Type::of(Kinds::NUMBER));
        self.instances[entry].params[..IMPLICIT_PARAMS].fill(Type::UNDEFINED);
        entry
    }

    fn add_instance(&mut self, context: Context) -> InstanceId {
        let body = self.prepare(context.function);
        let counted = if let Arity::Exactly(count) = context.arity { count } else { 0 };
        let instance = self.instances.push(Instance {
            params: vec![Type::NEVER; IMPLICIT_PARAMS + body.declared.max(counted)],
            result: Type::NEVER,
            facts: Facts::default(),
            running: false,
            in_table: false,
            has_unknown_callers: false,
            parent: self.site.map(|site| site.0),
            signature: None,
            callers: 0,
            context,
            body,
        });
        self.schedule(Task::Evaluate(instance));
        instance
    }

    pub fn is_in_prelude(&self, instance: InstanceId) -> bool {
        self.program.functions[self.instances[instance].context.function].in_prelude
    }

    fn function_of(&self, callee: ObjectId) -> FuncId {
        self.objects[callee].function.expect("only functions are called")
    }

    /// Calls a function of the prelude from the current instruction.
    pub fn call_helper(&mut self, name: &str, listed: &[Type]) -> (InstanceId, Type) {
        self.call_directly(
            self.builtin(name),
            &Arguments { is_incidental: true, ..Arguments::of_call(Type::UNDEFINED, listed) },
        )
    }

    pub fn call_directly(&mut self, callee: ObjectId, arguments: &Arguments) -> (InstanceId, Type) {
        let is_coroutine = self.program.functions[self.function_of(callee)].is_coroutine;
        let instance = if is_coroutine { self.code_of(callee) } else { self.choose_instance(callee, arguments) };
        self.index.calls.insert((self.here(), callee, false), instance);
        (instance, self.enter(instance, callee, arguments))
    }

    pub fn call_through_table(&mut self, callee: ObjectId, arguments: &Arguments) -> Type {
        let instance = self.code_of(callee);
        self.instances[instance].in_table = true;
        match self.site {
            Some(site) => drop(self.index.calls.insert((site, callee, true), instance)),
            None => self.instances[instance].has_unknown_callers = true,
        }
        self.enter(instance, callee, arguments)
    }

    /// Calls whatever functions are in `callees`, as the slow path of an access, or an observer, would.
    pub fn call_accessors(&mut self, callees: Type, this: Type, listed: &[Type]) -> Type {
        let callees = self.only(callees, Kinds::FUNCTION);
        self.call_all_through_table(callees, &Arguments::of_call(this, listed))
    }

    pub fn call_all_through_table(&mut self, callees: Type, arguments: &Arguments) -> Type {
        let mut result = Type::NEVER;
        for callee in self.objects_in(callees) {
            let returned = if callee == ObjectId::UNTRACKED {
                for &value in
                    [arguments.this, arguments.new_target].iter().chain(arguments.listed).chain(&arguments.spread)
                {
                    self.escape(value);
                }
                Type::ANY
            } else {
                self.call_through_table(callee, arguments)
            };
            result = self.join(result, returned);
        }
        result
    }

    fn code_of(&mut self, callee: ObjectId) -> InstanceId {
        self.objects[callee].code.unwrap_or_else(|| {
            let origin = self.objects[callee].born_at.and_then(|(maker, _)| self.instances[maker].context.origin);
            let context =
                Context { function: self.function_of(callee), origin, arity: Arity::Stacked, pending: Vec::new() };
            let code = self.add_instance(context);
            self.instances[code].parent = None;
            *self.objects[callee].code.insert(code)
        })
    }

    /// Passes the arguments, and returns the result so far.
    fn enter(&mut self, instance: InstanceId, callee: ObjectId, arguments: &Arguments) -> Type {
        let is_coroutine = self.program.functions[self.function_of(callee)].is_coroutine;
        let missing = arguments.spread.unwrap_or_default().or(Kinds::UNDEFINED);
        let implicit = [self.type_of_object(callee), arguments.this, arguments.new_target];
        let passed = implicit.into_iter().chain(arguments.listed.iter().copied()).chain(std::iter::repeat(missing));
        for (index, passed) in passed.take(self.instances[instance].params.len()).enumerate() {
            let old = self.instances[instance].params[index];
            // A closure's slots can be read only while it is tracked.
            let new = match index {
                0 => self.union(old, passed),
                _ if is_coroutine || self.instances[instance].body.reads_param(index) => self.widen(old, passed),
                _ => Type::UNDEFINED,
            };
            if new != old {
                self.instances[instance].params[index] = new;
                self.schedule(Task::Evaluate(instance));
            }
        }
        if let Some(array) = self.arguments_array(instance) {
            for &argument in arguments.listed.iter().chain(&arguments.spread) {
                self.update(array, Key::Element, Property::data(argument));
            }
        }
        if self.site.is_some() && (self.instances[instance].callers <= 1 || self.instances[instance].result.is_never())
        {
            self.catch_up(instance);
        }
        self.watch(Fact::Result(instance));
        self.instances[instance].result
    }

    /// The array in which the instance gets its arguments, if it needs one.
    pub fn arguments_array(&mut self, instance: InstanceId) -> Option<ObjectId> {
        let Instance { context, body, .. } = &self.instances[instance];
        (context.arity == Arity::Stacked && body.counts_arguments).then(|| {
            let make = || Object { state: ObjectState::BOXED_ELEMENTS, ..Object::new(Kinds::ARRAY) };
            let array = self.object_born(Birth::Arguments(instance), make);
            self.start_with_prototype(array, Type::of(Kinds::NULL));
            array
        })
    }

    fn choose_instance(&mut self, callee: ObjectId, arguments: &Arguments) -> InstanceId {
        let context = self.context_of(callee, arguments);
        let signature = self.signature_of(callee, arguments, &context);
        let previous = self.index.calls.get(&(self.here(), callee, false)).copied();
        let key = (context, Some(signature));
        let chosen = match self.index.by_signature.get(&key).copied().or_else(|| self.recursion_target(&key)) {
            Some(instance) => instance,
            // The arguments have grown. Their earlier selves need no copy of their own.
            None => match previous.filter(|&it| self.instances[it].callers == 1 && self.instances[it].context == key.0)
            {
                Some(own) => self.register(own, key),
                None => self.fresh_instance(key),
            },
        };
        if previous != Some(chosen) {
            previous.into_iter().for_each(|previous| self.instances[previous].callers -= 1);
            self.instances[chosen].callers += 1;
        }
        chosen
    }

    fn fresh_instance(&mut self, (context, signature): (Context, Option<Signature>)) -> InstanceId {
        let most = match (self.program.functions[context.function].in_prelude, context.origin) {
            (true, Some(_)) => self.effort.instances_per_origin,
            (true, None) => self.effort.shared_instances,
            (false, _) if self.optimize => {
                self.effort.instances_of_user_function(self.prepare(context.function).function.values.len())
            }
            (false, _) => 0,
        };
        let count = self.index.counts.entry(context.clone()).or_default();
        *count += 1;
        let key = (context, signature.filter(|_| *count <= most));
        self.index.by_signature.get(&key).copied().unwrap_or_else(|| {
            let instance = self.add_instance(key.0.clone());
            self.register(instance, key)
        })
    }

    fn register(&mut self, instance: InstanceId, key: (Context, Option<Signature>)) -> InstanceId {
        if let Some(old) = std::mem::replace(&mut self.instances[instance].signature, key.1.clone()) {
            self.index.by_signature.remove(&(key.0.clone(), Some(old)));
        }
        self.index.by_signature.insert(key, instance);
        instance
    }

    fn ancestors(&self) -> impl Iterator<Item = InstanceId> + '_ {
        std::iter::successors(Some(self.here().0), |&instance| self.instances[instance].parent).take(budget::ANCESTORS)
    }

    /// A recursive call on the same kinds of primitive stays in its instance, whatever objects it has made since.
    fn recursion_target(&self, (context, signature): &(Context, Option<Signature>)) -> Option<InstanceId> {
        let kinds = |signature: &Option<Signature>| -> Vec<Trait> {
            signature.iter().flatten().copied().filter(|it| matches!(it, Trait::Kinds(_))).collect()
        };
        self.ancestors().find(|&ancestor| {
            let ancestor = &self.instances[ancestor];
            ancestor.context == *context
                && ancestor.signature.is_some()
                && kinds(&ancestor.signature) == kinds(signature)
        })
    }

    fn context_of(&mut self, callee: ObjectId, arguments: &Arguments) -> Context {
        let function = self.function_of(callee);
        let (def, body) = (&self.program.functions[function], self.prepare(function));
        let arity = match arguments.listed.len() {
            _ if arguments.spread.is_some() => Arity::Stacked,
            _ if !body.counts_arguments => Arity::Declared,
            count if count <= budget::DIRECT_ARGUMENTS => Arity::Exactly(count),
            _ => Arity::Stacked,
        };
        let callee = self.type_of_object(callee);
        let values = [callee].into_iter().chain(arguments.read_by(&body));
        let handles_objects = values.flat_map(|value| self.objects_in(value)).any(|object| !self.is_common(object));
        let constructs = arguments.new_target.may_be(Kinds::FUNCTION);
        let wants_own_copy = match def.in_prelude {
            true => {
                !def.is_shared
                    && !arguments.is_incidental
                    && (handles_objects || constructs || body.allocates && self.effort.separates_allocations)
            }
            false => def.is_generic && self.optimize,
        };
        let caller = &self.instances[self.here().0].context;
        let origin = match self.is_in_prelude(self.here().0) {
            _ if !wants_own_copy => None,
            true => caller.origin,
            false if def.in_prelude => Some(self.here()),
            // A generic constructor that such a one calls shares its origin, so that their number stays bounded.
            false => caller.origin.or(Some(self.here())),
        };
        Context { function, origin, arity, pending: arguments.pending.to_vec() }
    }

    /// Whether an object is the same to every caller.
    pub fn is_common(&self, object: ObjectId) -> bool {
        object == ObjectId::UNTRACKED
            || self.static_id(object).is_some()
                && self.objects[object].function.is_none_or(|it| self.program.functions[it].in_prelude)
    }

    fn signature_of(&mut self, callee: ObjectId, arguments: &Arguments, context: &Context) -> Signature {
        let def = &self.program.functions[context.function];
        let values = arguments.read_by(&self.prepare(context.function));
        // The prelude is written to fold, so it is told apart by constants too, of which strings matter as keys.
        let by_constants = def.in_prelude && !def.is_shared;
        let by_strings = by_constants && values.iter().any(|value| value.may_be(Kinds::OBJECT));
        let mut signature = vec![Trait::Family(Family::Itself(callee))];
        for value in values {
            let groups =
                [Kinds::BOOLEAN, Kinds::STRING].into_iter().filter(|&group| value.may_be(group) && !by_constants);
            // Shared code is big or cold, so one copy serves whatever comes with an object.
            let is_open = def.is_shared && value.may_be(Kinds::OBJECT);
            let kinds = if is_open { Kinds::ANY } else { value.ty.kinds() | groups.collect() };
            signature.push(Trait::Kinds(if def.in_prelude { kinds } else { kinds - Kinds::NULLISH }));
            let items = self.items(value);
            let mut traits: Vec<_> = (items.iter())
                .filter_map(|&item| match item {
                    Item::Object(object, _) if !def.in_prelude => Some(Trait::Family(self.objects[object].family)),
                    _ if def.is_shared => None,
                    Item::Atom(_) if !by_strings => None,
                    _ => Some(Trait::Item(item)),
                })
                .collect();
            traits.extend(match value.ty.numbers() {
                _ if !by_constants => None,
                Numbers::None => None,
                Numbers::Int(range) if range.lo == range.hi && (0..16).contains(&range.lo) => {
                    Some(Trait::Integer(range.lo))
                }
                Numbers::Int(_) => Some(Trait::Numbers(None)),
                numbers => Some(Trait::Numbers(Some(numbers.hint()))),
            });
            traits.sort();
            traits.dedup();
            signature.extend(traits);
        }
        signature
    }
}

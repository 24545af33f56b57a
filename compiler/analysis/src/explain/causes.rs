//! Follows a value back along the flow of data, to the place in the user's code that made it what it is.

use std::collections::VecDeque;

use medlar_ir::origins::Extent;
use medlar_ir::{Inst, JsOp, Kinds, Op, Term, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Trail;
use super::describe::Described;
use crate::heap::{Key, ObjectId, ObjectState, template_fields};
use crate::instance::InstanceId;
use crate::plan::Plan;
use crate::prepare::IMPLICIT_PARAMS;
use crate::solver::{Analysis, Site};
use crate::types::Type;

/// How many values one search looks at, and how many sources of each.
const MOST_VISITS: usize = 300;
const MOST_SOURCES: usize = 200;

pub struct Cause {
    pub at: Extent,
    pub why: Why,
}

pub enum Why {
    /// A value of this type comes from here.
    Gives(Described),
    AddedLater,
    /// A property is deleted or redefined.
    Reshaped,
    /// The object goes where the analysis cannot follow it.
    Escaped,
    /// So does the function that takes the value, which anything may then call.
    UnknownCallers,
    /// The library does not keep track of what it returns here.
    Library,
    TooManyKinds,
}

/// A value, and the instruction that hands it on.
#[derive(Clone, Copy)]
pub struct Source {
    pub value: Site,
    pub at: Site,
}

/// Where values can come from.
pub struct Flow<'a> {
    pub analysis: &'a Analysis<'a>,
    trail: &'a Trail,
    callers: FxHashMap<InstanceId, Vec<Site>>,
    callees: FxHashMap<Site, Vec<InstanceId>>,
    returned: FxHashMap<InstanceId, Vec<Source>>,
    /// For the parameters of blocks.
    passed: FxHashMap<Site, Vec<Source>>,
    stored: FxHashMap<(ObjectId, Key), Vec<Source>>,
    assigned: FxHashMap<medlar_ir::GlobalId, Vec<Source>>,
    thrown: Vec<Source>,
    pub reshaped: FxHashMap<ObjectId, Site>,
}

impl<'a> Flow<'a> {
    pub(crate) fn new(analysis: &'a Analysis<'a>, trail: &'a Trail) -> Self {
        let (callers, callees, returned, passed, stored, assigned, thrown, reshaped) = Default::default();
        let mut flow = Self { analysis, trail, callers, callees, returned, passed, stored, assigned, thrown, reshaped };
        for (&(site, ..), &callee) in &analysis.index.calls {
            flow.callers.entry(callee).or_default().push(site);
            flow.callees.entry(site).or_default().push(callee);
        }
        for (id, instance) in &analysis.instances {
            let function = &instance.body.function;
            for block in function.blocks.iter().filter(|it| instance.facts.reached[it.0]).map(|it| it.1) {
                let source = |value| Source { value: (id, value), at: (id, value) };
                block.insts.iter().for_each(|&value| flow.add_stores((id, value), &function.values[value]));
                if let Term::Return(value) = block.term {
                    flow.returned.entry(id).or_default().push(source(value));
                }
                for edge in block.term.edges() {
                    for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                        flow.passed.entry((id, param)).or_default().push(source(arg));
                    }
                }
            }
        }
        flow
    }

    fn add_stores(&mut self, at: Site, inst: &Inst) {
        let (analysis, args) = (self.analysis, &inst.args);
        let source = |value| Source { value: (at.0, value), at };
        let (objects, written): (Site, Vec<(Key, Value)>) = match inst.op {
            Op::StoreGlobal(global) | Op::Js(JsOp::InitializeGlobal(global)) => {
                return self.assigned.entry(global).or_default().push(source(args[0]));
            }
            Op::Throw { .. } => return self.thrown.push(source(args[0])),
            Op::Js(JsOp::Set { .. } | JsOp::Replace | JsOp::Define | JsOp::Initialize | JsOp::DefineValue) => {
                ((at.0, args[0]), vec![(self.key((at.0, args[1])), args[2])])
            }
            Op::Js(JsOp::DeleteOwn | JsOp::SetFlags | JsOp::DefineAccessor | JsOp::SetPrototype) => {
                return self
                    .reshaped
                    .extend(analysis.objects_in(self.type_of((at.0, args[0]))).into_iter().map(|it| (it, at)));
            }
            Op::Js(JsOp::Push) => ((at.0, args[0]), vec![(Key::Element, args[1])]),
            Op::Js(JsOp::StoreSlot(slot)) => ((at.0, args[0]), vec![(Key::Slot(slot), args[1])]),
            Op::Js(JsOp::NewArray) => (at, args[1..].iter().map(|&arg| (Key::Element, arg)).collect()),
            Op::Js(JsOp::New(template)) => {
                let fields = template_fields(&analysis.program.templates[template], &analysis.program.tables.atoms);
                (at, fields.into_iter().map(|(key, _, operand)| (key, args[operand])).collect())
            }
            _ => return,
        };
        for object in analysis.objects_in(self.type_of(objects)) {
            written.iter().for_each(|&(key, value)| self.stored.entry((object, key)).or_default().push(source(value)));
        }
    }

    fn key(&self, value: Site) -> Key {
        let key = self.type_of(value);
        let known = self.analysis.as_const(key).and_then(|it| Key::of_const(it, &self.analysis.program.tables.atoms));
        known.unwrap_or(if key.may_be(Kinds::STRING) { Key::AnyName } else { Key::Element })
    }

    pub fn type_of(&self, (instance, value): Site) -> Type {
        self.analysis.instances[instance].facts.types[value]
    }

    /// `None` for an argument past those that the function declares.
    pub fn inst(&self, (instance, value): Site) -> Option<&'a Inst> {
        self.analysis.instances[instance].body.function.values.get(value)
    }

    pub fn stores(&self, object: ObjectId, key: Key) -> &[Source] {
        self.stored.get(&(object, key)).map_or(&[], Vec::as_slice)
    }

    /// The instruction, or else the nearest call in the user's code that leads to it.
    pub fn in_user_code(&self, site: Site) -> Option<Extent> {
        let (mut pending, mut seen) = (VecDeque::from([site]), FxHashSet::default());
        while let Some(site) = pending.pop_front().filter(|_| seen.len() < MOST_VISITS) {
            let origin = self.analysis.instances[site.0].context.origin;
            match self.analysis.extent_of(site) {
                Some(extent) => return Some(extent),
                None if !seen.insert(site.0) => {}
                None if origin.is_some() => pending.extend(origin),
                None => pending.extend(self.callers.get(&site.0).into_iter().flatten().take(MOST_SOURCES)),
            }
        }
        None
    }

    pub fn escape_of(&self, object: ObjectId) -> Option<Extent> {
        self.in_user_code(*self.trail.escapes.get(&object)?)
    }

    pub fn cause_of_loss(&self, site: Site) -> Option<Cause> {
        let mut operands = self.inst(site)?.args.iter().map(|&arg| (site.0, arg));
        self.why_untracked(operands.find(|&it| self.type_of(it).is_open(Kinds::OBJECT))?)
    }

    pub fn source_of_kinds(&self, value: Site, kinds: Kinds) -> Option<Cause> {
        let (root, at) = self.root(value, |it| it.may_be(kinds))?;
        Some(Cause { at, why: Why::Gives(self.analysis.describe(self.type_of(root), 0)) })
    }

    pub fn why_untracked(&self, value: Site) -> Option<Cause> {
        let (root, at) = self.root(value, |it| it.is_open(Kinds::OBJECT))?;
        let (analysis, instance) = (self.analysis, &self.analysis.instances[root.0]);
        let escape_among = |value: Type| {
            let has_escaped = |&it: &ObjectId| analysis.objects[it].state.contains(ObjectState::ESCAPED);
            let mut escaped = analysis.objects_in(value).into_iter().filter(has_escaped).peekable();
            escaped.peek().is_some().then(|| escaped.find_map(|it| self.escape_of(it)).unwrap_or(at))
        };
        if instance.has_unknown_callers && instance.param_values().contains(&root.1) {
            return Some(Cause { at: escape_among(instance.params[0]).unwrap_or(at), why: Why::UnknownCallers });
        }
        let read_from = self.inst(root).filter(|it| matches!(it.op, Op::Js(JsOp::Get(_)))).map(|it| it.args[0]);
        Some(match read_from.and_then(|receiver| escape_among(self.type_of((root.0, receiver)))) {
            Some(at) => Cause { at, why: Why::Escaped },
            None if analysis.is_in_prelude(root.0) => Cause { at, why: Why::Library },
            None => Cause { at, why: Why::TooManyKinds },
        })
    }

    /// The nearest value that has the trait, though none of its sources does, and the user's last place on the way.
    fn root(&self, start: Site, has_trait: impl Fn(Type) -> bool) -> Option<(Site, Extent)> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut pending = VecDeque::from([(start, self.analysis.extent_of(start))]);
        let mut last = None;
        while let Some((value, place)) = pending.pop_front().filter(|_| seen.len() < MOST_VISITS || last.is_none()) {
            last = place.map(|place| (value, place)).or(last);
            let sources: Vec<_> =
                self.sources(value).into_iter().filter(|it| has_trait(self.type_of(it.value))).collect();
            if sources.is_empty() && place.is_some() {
                break;
            }
            for source in sources.into_iter().filter(|it| seen.insert(it.value)) {
                let own = self.analysis.extent_of(source.value).or_else(|| self.analysis.extent_of(source.at));
                pending.push_back((source.value, own.or(place)));
            }
        }
        last
    }

    fn sources(&self, site: Site) -> Vec<Source> {
        let analysis = self.analysis;
        let listed =
            |sources: Option<&Vec<Source>>| sources.into_iter().flatten().take(MOST_SOURCES).copied().collect();
        let Some(inst) = self.inst(site).filter(|it| it.op != Op::Param || self.passed.contains_key(&site)) else {
            return self.arguments_for(site);
        };
        let operand = |index: usize| (site.0, inst.args[index]);
        let operands = |count| (0..count).map(|index| Source { value: operand(index), at: site }).collect();
        let stored = |keys: &[Key]| {
            let objects = analysis.objects_in(self.type_of(operand(0)));
            let stores = objects.into_iter().flat_map(|it| keys.iter().flat_map(move |&key| self.stores(it, key)));
            stores.take(MOST_SOURCES).copied().collect()
        };
        let is_on_untracked = !inst.args.is_empty() && self.type_of(operand(0)).is_open(Kinds::OBJECT);
        match inst.op {
            Op::Param => listed(self.passed.get(&site)),
            Op::LoadGlobal(global) => listed(self.assigned.get(&global)),
            Op::Caught => listed(Some(&self.thrown)),
            Op::Assume => operands(1),
            Op::Js(JsOp::Get(_) | JsOp::OwnValue | JsOp::Call { .. } | JsOp::Construct { .. }) if is_on_untracked => {
                operands(1)
            }
            Op::Js(JsOp::Get(_) | JsOp::OwnValue) => stored(&[self.key(operand(1)), Key::AnyName]),
            Op::Js(JsOp::LoadSlot(slot)) => stored(&[Key::Slot(slot)]),
            _ if matches!(analysis.instances[site.0].facts.plans[site.1], Plan::Call(_)) => {
                let callees = self.callees.get(&site).into_iter().flatten();
                callees.flat_map(|it| self.returned.get(it)).flatten().take(MOST_SOURCES).copied().collect()
            }
            Op::Js(JsOp::New(_) | JsOp::NewArray) => Vec::new(),
            _ => operands(inst.args.len()),
        }
    }

    fn arguments_for(&self, (instance, param): Site) -> Vec<Source> {
        let index = self.analysis.instances[instance].param_values().iter().position(|&it| it == param);
        let callers = self.callers.get(&instance).into_iter().flatten().take(MOST_SOURCES);
        let passed = |&at: &Site| {
            let inst = self.inst(at)?;
            let position = match (&inst.op, index?) {
                (Op::Js(JsOp::Call { .. }), 1) => 1,
                (Op::Js(JsOp::Call { .. } | JsOp::Construct { .. }), index) => index.checked_sub(IMPLICIT_PARAMS)? + 2,
                // A helper of the prelude takes the instruction's own operands.
                (_, index) => index.checked_sub(IMPLICIT_PARAMS)?,
            };
            Some(Source { value: (at.0, *inst.args.get(position)?), at })
        };
        callers.filter_map(passed).collect()
    }
}

//! What the analysis found, in terms of the user's source. None of it runs unless the program has `origins`.

mod causes;
mod describe;
mod dynamic;

use std::cell::RefCell;

use cranelift_entity::EntityRef;
use medlar_ir::origins::{Extent, Origins};
use medlar_ir::{FuncId, Function, Image, JsOp, Kinds, Op, Program, SiteId, Ty, program};
use rustc_hash::FxHashMap;

pub use self::causes::{Cause, Why};
pub use self::describe::{Described, Layout};
pub use self::dynamic::{Dynamic, Operation};
use crate::heap::ObjectId;
use crate::instance::InstanceId;
use crate::plan::Plan;
use crate::prepare::IMPLICIT_PARAMS;
use crate::solver::{Analysis, Site};

#[derive(Default)]
pub struct Findings {
    pub loss: Option<Loss>,
    pub copies: Vec<Specialization>,
    pub dynamic: Vec<Dynamic>,
    pub layouts: Vec<Layout>,
    /// The expressions that make an object, before the optimiser has run, and what they make.
    pub made: Vec<(Extent, String)>,
    marks: Vec<Mark>,
}

/// Why the analysis stopped being precise, for the whole program.
pub enum Loss {
    /// A key that is not known is read from an object that is not tracked, so all of the library is linked.
    UnknownKey {
        at: Option<Extent>,
        cause: Option<Cause>,
    },
    Budget,
}

/// One copy of one of the user's functions.
pub struct Specialization {
    pub function: FuncId,
    pub is_coroutine: bool,
    /// Each with its name, unless it is a pattern, and its value, unless it is never read.
    pub params: Vec<(Option<Extent>, Option<Described>)>,
    pub result: Described,
    pub variables: Vec<(Extent, Described)>,
}

/// An instruction that is followed through the optimiser. It has a site on line 0, whose column is this one's index.
#[derive(Clone)]
pub struct Mark {
    pub at: Option<Extent>,
    pub allocates: Option<String>,
}

/// What an attempt notes as it goes.
#[derive(Default)]
pub struct Trail {
    escapes: FxHashMap<ObjectId, Site>,
    /// With the instruction, unless it happened between them.
    loss: Option<Option<Site>>,
    lowered: Vec<InstanceId>,
    marks: Vec<Mark>,
}

/// Like `specialize`. The image must go through `remove_marks` before it is emitted.
pub fn explain(program: &mut Program) -> (Image, Findings) {
    let mut findings = Findings::default();
    let mut image = crate::solve_and_lower(program, true, |analysis, is_solved| {
        let trail = analysis.trail.as_ref().expect("the program has origins").take();
        let flow = causes::Flow::new(analysis, &trail);
        if let Some(site) = trail.loss.filter(|_| !matches!(findings.loss, Some(Loss::UnknownKey { .. }))) {
            let cause = site.and_then(|site| flow.cause_of_loss(site));
            findings.loss = Some(Loss::UnknownKey { at: site.and_then(|site| flow.in_user_code(site)), cause });
        }
        if !is_solved {
            findings.loss.get_or_insert(Loss::Budget);
            return;
        }
        let own: Vec<_> = trail.lowered.iter().copied().filter(|&id| !analysis.is_in_prelude(id)).collect();
        findings.copies = own.iter().map(|&id| analysis.specialization(id)).collect();
        findings.dynamic = flow.dynamic_operations(&own);
        findings.layouts = analysis.layouts(&own);
        findings.made = own.iter().flat_map(|&id| analysis.made_by(id)).collect();
        findings.marks.clone_from(&trail.marks);
    });
    let name = image.tables.atoms.intern("length");
    for column in 0..findings.marks.len() as u32 {
        image.tables.sites.push(program::Site { function_name: name, file: name, line: 0, column, caller: None });
    }
    (image, findings)
}

pub fn remove_marks(image: &mut Image) {
    for inst in image.functions.values_mut().flat_map(|code| code.body.values.values_mut()) {
        inst.site.take_if(|site| image.tables.sites[*site].line == 0);
    }
}

impl Findings {
    pub fn mark(&self, site: &program::Site) -> Option<&Mark> {
        (site.line == 0).then(|| &self.marks[site.column as usize])
    }
}

impl Trail {
    pub(crate) fn if_wanted(program: &Program) -> Option<RefCell<Self>> {
        program.origins.is_some().then(RefCell::default)
    }
}

impl Analysis<'_> {
    pub(crate) fn note_escape(&self, object: ObjectId) {
        if let (Some(trail), Some(site)) = (&self.trail, self.site) {
            trail.borrow_mut().escapes.entry(object).or_insert(site);
        }
    }

    pub(crate) fn note_loss(&self) {
        self.trail.iter().for_each(|trail| _ = trail.borrow_mut().loss.get_or_insert(self.site));
    }

    pub(crate) fn note_lowered(&self, instance: InstanceId) {
        self.trail.iter().for_each(|trail| trail.borrow_mut().lowered.push(instance));
    }

    /// Marks, among the values that an instruction has become, those that allocate or ask the runtime.
    pub(crate) fn note_instructions(&self, source: Site, function: &mut Function, first_new: usize) {
        let Some(trail) = &self.trail else { return };
        for inst in function.values.values_mut().skip(first_new).filter(|inst| inst.site.is_none()) {
            let allocates = match (&inst.op, &self.instances[source.0].facts.plans[source.1]) {
                (Op::Allocate(_) | Op::AllocateArray(..), &Plan::Allocate(object)) => Some(self.object_name(object, 0)),
                (Op::Allocate(_), Plan::Copy(ways)) => ways.first().map(|it| self.object_name(it.copy, 0)),
                (Op::Allocate(_) | Op::AllocateArray(..), _) => Some("object".into()),
                (Op::Runtime(_), _) if inst.ty == Ty::STRING => Some("string".into()),
                (Op::Runtime(_), _) if inst.ty == Ty::of(Kinds::BIGINT) => Some("bigint".into()),
                (Op::Runtime(_) | Op::CachedGet(_) | Op::CachedSet(_) | Op::CachedHas(_), _) => None,
                _ => continue,
            };
            let marks = &mut trail.borrow_mut().marks;
            inst.site = Some(SiteId::new(self.program.tables.sites.len() + marks.len()));
            let is_allocation = !matches!(inst.op, Op::Runtime(_)) && allocates.is_some();
            let at = if is_allocation { self.literal_at(source) } else { self.position_of(source) };
            marks.push(Mark { at, allocates });
        }
    }

    fn origins(&self) -> &Origins {
        self.program.origins.as_ref().expect("the program has origins")
    }

    /// The expression whose value this is.
    fn expression_of(&self, (instance, value): Site) -> Option<Extent> {
        self.origins().functions.get(&self.instances[instance].context.function)?.values.get(&value).copied()
    }

    /// Where a stack trace would place it.
    fn position_of(&self, (instance, value): Site) -> Option<Extent> {
        let site = self.instances[instance].body.function.values.get(value)?.site?;
        self.origins().of_site(&self.program.tables.sites[site])
    }

    fn extent_of(&self, site: Site) -> Option<Extent> {
        self.expression_of(site).or_else(|| self.position_of(site))
    }

    /// A constructor's `this` has none: it is placed at the `new` into which it is inlined.
    fn literal_at(&self, site: Site) -> Option<Extent> {
        let op = &self.instances[site.0].body.function.values[site.1].op;
        self.expression_of(site).filter(|_| *op != Op::Js(JsOp::CreateThis))
    }

    fn made_by(&self, id: InstanceId) -> impl Iterator<Item = (Extent, String)> {
        let instance = &self.instances[id];
        instance.facts.plans.iter().filter_map(move |(value, plan)| match plan {
            &Plan::Allocate(object) => Some((self.literal_at((id, value))?, self.object_name(object, 0))),
            Plan::Call(call) if !call.targets.iter().any(|it| self.is_in_prelude(it.instance)) => {
                let constructs =
                    matches!(instance.body.function.values[value].op, Op::Js(JsOp::Construct { is_super: false, .. }));
                let object = self.sole_object(instance.facts.types[value]).filter(|_| constructs)?;
                Some((self.position_of((id, value))?, self.object_name(object, 0)))
            }
            _ => None,
        })
    }

    fn specialization(&self, id: InstanceId) -> Specialization {
        let instance = &self.instances[id];
        let function = instance.context.function;
        let declared = IMPLICIT_PARAMS..IMPLICIT_PARAMS + instance.body.declared;
        let param = |index: usize| {
            let name = self.expression_of((id, instance.body.function.params()[index]));
            (name, instance.body.reads_param(index).then(|| self.describe(instance.params[index], 0)))
        };
        let stores = self.origins().functions[&function].variables.iter();
        let stored = stores.map(|&(value, name)| (name, instance.facts.types[value])).filter(|it| !it.1.is_never());
        Specialization {
            function,
            is_coroutine: self.program.functions[function].is_coroutine,
            params: declared.map(param).collect(),
            result: self.describe(instance.result, 0),
            variables: stored.map(|(name, value)| (name, self.describe(value, 0))).collect(),
        }
    }
}

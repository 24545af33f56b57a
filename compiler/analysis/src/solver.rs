//! The worklist. A task watches the facts that it reads, and runs again when one of them grows.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::rc::Rc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexSet;
use medlar_ir::{Const, FuncId, GlobalId, Program, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::budget::Effort;
use crate::escape::Observers;
use crate::heap::{Birth, Key, Names, Object, ObjectId, Property};
use crate::instance::{Instance, InstanceId, InstanceIndex};
use crate::prepare::Prepared;
use crate::types::{ItemSets, Merges, Type};

const RECENT_WATCHES: usize = 2048;

/// The greatest runs first: the heap settles before code is looked at again, and callees before their callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Task {
    Evaluate(InstanceId),
    /// Applies what is done to untracked objects to one that they may be, or inherit from.
    Expose(ObjectId),
    /// With an index into the observers.
    Observe(ObjectId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// An object's state and prototype, and what unknown keys have done to it.
    Object(ObjectId),
    Property(ObjectId, Key),
    AnyProperty(ObjectId),
    Global(GlobalId),
    Result(InstanceId),
    Thrown,
}

/// An instruction of an instance.
pub type Site = (InstanceId, Value);

pub struct Analysis<'p> {
    pub program: &'p Program,
    pub names: Names,
    pub optimize: bool,
    pub sets: ItemSets,
    pub merges: Merges,
    pub objects: PrimaryMap<ObjectId, Object>,
    pub births: FxHashMap<Birth, ObjectId>,
    /// What each unknown key was last found to give.
    pub joined_properties: FxHashMap<(ObjectId, Key), Property>,
    /// Up to two of the program's functions for each name.
    pub methods: FxHashMap<Key, Vec<ObjectId>>,
    /// Whether the program may change a built-in prototype by a computed key.
    pub mentions_prototypes: bool,
    pub instances: PrimaryMap<InstanceId, Instance>,
    pub index: InstanceIndex,
    pub prepared: SecondaryMap<FuncId, Option<Rc<Prepared>>>,
    pub globals: PrimaryMap<GlobalId, Type>,
    pub thrown: Type,
    /// The instance of each of the program's exports.
    pub exports: Vec<InstanceId>,
    /// The lists of keys that the user's object literals have.
    pub literal_keys: IndexSet<Vec<Key>, FxBuildHasher>,
    pub observers: Observers,
    /// The instruction that is being evaluated.
    pub site: Option<Site>,
    /// Only for explanations.
    pub trail: Option<std::cell::RefCell<crate::explain::Trail>>,
    task: Option<Task>,
    pub effort: Effort,
    /// How much work has been done, and how much may be.
    pub steps: u64,
    most_steps: u64,
    depth: u32,
    pending: BTreeSet<Task>,
    watchers: FxHashMap<Fact, Vec<Task>>,
    watches: FxHashSet<(Fact, Task)>,
    /// Most watches repeat a recent one, and the whole set is too big for the processor's cache.
    recent_watches: Vec<Option<(Fact, Task)>>,
}

impl<'p> Analysis<'p> {
    pub fn new(program: &'p Program, names: Names, optimize: bool, effort: Effort) -> Self {
        let user_functions = program.functions.values().filter(|def| !def.in_prelude);
        let mut analysis = Self {
            program,
            names,
            optimize,
            sets: ItemSets::default(),
            merges: Merges::default(),
            objects: PrimaryMap::new(),
            births: FxHashMap::default(),
            joined_properties: FxHashMap::default(),
            methods: FxHashMap::default(),
            mentions_prototypes: crate::pollution::mentions_prototypes(program),
            instances: PrimaryMap::new(),
            index: InstanceIndex::default(),
            prepared: SecondaryMap::new(),
            globals: PrimaryMap::new(),
            thrown: Type::NEVER,
            exports: Vec::new(),
            literal_keys: IndexSet::default(),
            observers: Observers::default(),
            site: None,
            trail: crate::explain::Trail::if_wanted(program),
            task: None,
            effort,
            steps: 0,
            most_steps: effort.steps(user_functions.map(|def| def.body.get().values.len() as u64).sum()),
            depth: 0,
            pending: BTreeSet::new(),
            watchers: FxHashMap::default(),
            watches: FxHashSet::default(),
            recent_watches: vec![None; RECENT_WATCHES],
        };
        analysis.create_static_objects();
        for &initial in program.globals.values() {
            let initial = if initial == Const::Hole { Type::NEVER } else { analysis.type_of_const(initial) };
            analysis.globals.push(initial);
        }
        analysis
    }

    /// Runs to the fixed point, and returns the instance of the program's entry, unless the steps run out.
    pub fn solve(&mut self) -> Option<InstanceId> {
        let entry = self.entry_instance(self.program.entry.expect("only whole programs are specialised"));
        self.exports = self.program.exports.iter().map(|export| self.entry_instance(export.function)).collect();
        // In sweeps, so that a task takes in many changes at each run.
        while let Some(&first) = self.pending.last() {
            let mut next = Some(first);
            while let Some(task) = next {
                self.pending.remove(&task);
                self.run(task);
                next = self.pending.range(..task).next_back().copied();
            }
        }
        (!self.is_exhausted()).then_some(entry)
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps > self.most_steps
    }

    /// Once unknown keys are read from untracked objects, the whole library is linked and little stays tracked.
    pub fn give_up_on_precision(&mut self) {
        self.note_loss();
        self.steps = self.steps.max(self.most_steps.checked_add(1).unwrap_or(0));
    }

    fn run(&mut self, task: Task) {
        if self.is_exhausted() {
            return;
        }
        let outer = (self.task.replace(task), self.site.take());
        self.depth += 1;
        match task {
            Task::Evaluate(instance) => self.evaluate(instance),
            Task::Expose(object) => self.apply_untracked_uses(object),
            Task::Observe(object, observer) => self.apply_observer(object, observer),
        }
        self.depth -= 1;
        (self.task, self.site) = outer;
    }

    pub fn schedule(&mut self, task: Task) {
        self.pending.insert(task);
    }

    /// Brings a callee up to date now, which saves evaluating its caller twice.
    pub fn catch_up(&mut self, instance: InstanceId) {
        let task = Task::Evaluate(instance);
        if self.depth < crate::budget::NESTED_ANALYSES
            && !self.instances[instance].running
            && self.pending.remove(&task)
        {
            self.run(task);
        }
    }

    pub fn watch(&mut self, fact: Fact) {
        self.steps += 1;
        let Some(task) = self.task else { return };
        let recent = &mut self.recent_watches[FxBuildHasher.hash_one(fact) as usize % RECENT_WATCHES];
        if recent.replace((fact, task)) != Some((fact, task)) && self.watches.insert((fact, task)) {
            self.watchers.entry(fact).or_default().push(task);
        }
    }

    pub fn changed(&mut self, fact: Fact) {
        self.pending.extend(self.watchers.get(&fact).into_iter().flatten());
    }

    /// Widens a type, and reports the fact if that changed it.
    pub fn grow(&mut self, fact: Fact, old: Type, added: Type) -> Type {
        let new = self.widen(old, added);
        if new != old {
            self.changed(fact);
        }
        new
    }

    pub fn here(&self) -> Site {
        self.site.expect("an instruction is being evaluated")
    }
}

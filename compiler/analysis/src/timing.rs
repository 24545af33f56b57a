//! Proves that module variables are past their declarations where they are used.
//!
//! Declarations at the top level of modules run once each and in order, so a moment is a count of them. An instance
//! cannot run before the earliest of its calls, nor before the earliest of its closures is made.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::{BlockId, GlobalId, JsOp, Op, Value};
use rustc_hash::FxHashMap;

use crate::instance::InstanceId;
use crate::solver::{Analysis, Site};

pub struct Timing {
    declared_at: SecondaryMap<GlobalId, Option<u32>>,
    /// The moments of the instructions in the modules' own functions, by function.
    in_modules: SecondaryMap<InstanceId, Option<usize>>,
    moments: Vec<FxHashMap<Value, u32>>,
    earliest: SecondaryMap<InstanceId, u32>,
    /// The variables for which some test remains.
    pub tested: EntitySet<GlobalId>,
}

impl Timing {
    pub fn new(analysis: &mut Analysis, entry: InstanceId) -> Self {
        let mut timing = Self {
            declared_at: SecondaryMap::new(),
            in_modules: SecondaryMap::new(),
            moments: Vec::new(),
            earliest: SecondaryMap::with_default(u32::MAX),
            tested: EntitySet::new(),
        };
        timing.order_declarations(analysis);
        timing.find_earliest_runs(analysis, entry);
        for (id, instance) in &analysis.instances {
            for (value, inst) in &instance.body.function.values {
                if let Op::Js(JsOp::IsInitialized(global)) = inst.op
                    && !instance.facts.types[value].is_never()
                    && !timing.is_initialized(global, (id, value))
                {
                    timing.tested.insert(global);
                }
            }
        }
        timing
    }

    pub fn is_initialized(&self, global: GlobalId, at: Site) -> bool {
        self.declared_at[global].is_some_and(|declared| declared <= self.moment_of(at))
    }

    fn moment_of(&self, (instance, value): Site) -> u32 {
        match self.in_modules[instance] {
            Some(module) => self.moments[module].get(&value).copied().unwrap_or(0),
            None => self.earliest[instance],
        }
    }

    fn order_declarations(&mut self, analysis: &mut Analysis) {
        let mut count = 0;
        for &module in &analysis.program.modules {
            let body = analysis.prepare(module);
            let mut at_end = SecondaryMap::<BlockId, u32>::new();
            let mut moments = FxHashMap::default();
            let mut is_in_order = true;
            let start = count;
            for &block in &body.cfg.order {
                let mut moment = body.cfg.immediate_dominator(block).map_or(start, |above| at_end[above]);
                for &value in &body.function.blocks[block].insts {
                    moments.insert(value, moment);
                    if let Op::Js(JsOp::InitializeGlobal(global)) = body.function.values[value].op {
                        is_in_order &= moment == count;
                        if is_in_order {
                            (count, moment) = (count + 1, count + 1);
                            self.declared_at[global] = Some(moment);
                        }
                    }
                }
                at_end[block] = moment;
            }
            self.moments.push(moments);
        }
        let modules: FxHashMap<_, _> = analysis.program.modules.iter().zip(0..).collect();
        for (id, instance) in &analysis.instances {
            self.in_modules[id] = modules.get(&instance.context.function).copied();
        }
    }

    fn find_earliest_runs(&mut self, analysis: &Analysis, entry: InstanceId) {
        let mut called = SecondaryMap::<InstanceId, u32>::with_default(u32::MAX);
        called[entry] = 0;
        self.earliest[entry] = 0;
        for (id, instance) in &analysis.instances {
            if instance.has_unknown_callers {
                called[id] = 0;
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (&(site, ..), &callee) in &analysis.index.calls {
                called[callee] = called[callee].min(self.moment_of(site));
            }
            for (id, instance) in &analysis.instances {
                let closures = analysis.objects_in(instance.params[0]).into_iter();
                let made = closures.map(|it| analysis.objects[it].born_at.map_or(0, |site| self.moment_of(site))).min();
                let earliest = called[id].max(made.unwrap_or(0));
                changed |= std::mem::replace(&mut self.earliest[id], earliest) != earliest;
            }
        }
    }
}

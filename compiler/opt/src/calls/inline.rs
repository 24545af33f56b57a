//! Inlining: which calls are worth it, and the splice.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use medlar_ir::cfg::{Cfg, reverse_postorder};
use medlar_ir::program::Site;
use medlar_ir::{BlockId, Edge, FuncId, Function, Image, Op, SiteId, Term};
use rustc_hash::FxHashMap;

use super::graph::{CallGraph, Heat, callee};
use super::shortcuts::shortcuts;
use crate::budget;
use crate::effects::World;
use crate::graph::{self, Copier, Loops, cold_blocks, is_allocation, root};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eagerness {
    /// Only what makes the program no bigger, so that functions which were alike stay alike.
    Shrink,
    Speed,
}

pub struct Inliner<'a> {
    calls: &'a CallGraph,
    eagerness: Eagerness,
    sites: &'a mut Sites,
    references: SecondaryMap<FuncId, u32>,
    profiles: SecondaryMap<FuncId, Option<Profile>>,
    /// How much more the program may grow.
    allowance: usize,
}

#[derive(Clone, Copy)]
struct Profile {
    size: usize,
    has_loops: bool,
    returns_allocation: bool,
    returns_record: bool,
    calls_to_itself: usize,
}

struct CallSite {
    block: BlockId,
    position: usize,
    callee: FuncId,
    /// Within one call of the caller.
    heat: Heat,
    passes_allocation: bool,
}

impl Profile {
    fn new(function: &Function, id: FuncId) -> Self {
        let cfg = Cfg::new(function);
        let inputs = graph::inputs(function, &cfg.order);
        let returned = cfg.order.iter().filter_map(|&block| match function.blocks[block].term {
            Term::Return(value) => Some(root(function, value)),
            _ => None,
        });
        let sources = returned.flat_map(|value| inputs[value].iter().copied().chain([value]));
        let fresh: Vec<_> = sources.filter(|&value| is_allocation(function, value)).collect();
        Self {
            size: graph::size(function),
            has_loops: cfg.order.iter().any(|&block| graph::is_header(&cfg, block)),
            returns_allocation: !fresh.is_empty(),
            returns_record: fresh.iter().any(|&value| matches!(function.values[value].op, Op::Allocate(_))),
            calls_to_itself: graph::instructions(function).filter(|&it| function.values[it].op == Op::Call(id)).count(),
        }
    }
}

impl<'a> Inliner<'a> {
    pub fn new(image: &Image, calls: &'a CallGraph, eagerness: Eagerness, sites: &'a mut Sites) -> Self {
        let size: usize = calls.bottom_up().map(|id| graph::size(&image.functions[id].body)).sum();
        let (references, profiles) = (calls.references.clone(), SecondaryMap::new());
        Self { calls, eagerness, sites, references, profiles, allowance: size + budget::PROGRAM_GROWTH }
    }

    pub fn forget(&mut self, changed: &[FuncId]) {
        changed.iter().for_each(|&id| self.profiles[id] = None);
    }

    /// Whether every call of the function has been inlined.
    pub fn is_absorbed(&self, id: FuncId) -> bool {
        self.references[id] == 0
    }

    /// Inlines one level of calls to other functions. Returns whether there were any.
    pub fn inline_calls(&mut self, function: &mut Function, id: FuncId, world: World) -> bool {
        let mut size = graph::size(function);
        let mut sites = call_sites(function);
        sites.sort_by_key(|site| std::cmp::Reverse(site.heat));
        sites.retain(|site| {
            let code = &world.image.functions[site.callee];
            if site.callee == id || code.is_shared || code.coroutine_frame.is_some() {
                return false;
            }
            let profile = *self.profiles[site.callee].get_or_insert_with(|| Profile::new(&code.body, site.callee));
            let is_chosen = profile.calls_to_itself == 0 && profile.size <= self.size_limit(site, profile, id, size);
            if is_chosen {
                size += profile.size;
                self.sites.inlined.push((code.origin, world.image.functions[id].origin));
                self.account_for(site.callee, &code.body, profile);
            }
            is_chosen
        });
        self.splice_all(function, &mut sites, world, |callee| &world.image.functions[callee].body);
        !sites.is_empty()
    }

    /// Inlines a small recursive function into itself, once. Returns whether it did.
    pub fn inline_recursion(&mut self, function: &mut Function, id: FuncId, world: World) -> bool {
        let code = &world.image.functions[id];
        if self.eagerness == Eagerness::Shrink
            || self.calls.heat[id] < Heat::Repeatedly
            || code.coroutine_frame.is_some()
        {
            return false;
        }
        let profile = Profile::new(function, id);
        let copies = profile.calls_to_itself;
        if copies == 0 || profile.has_loops || profile.size * (1 + copies) > budget::RECURSIVE_SIZE {
            return false;
        }
        let original = function.clone();
        let mut sites = call_sites(function);
        sites.retain(|site| site.callee == id && site.heat > Heat::Never);
        sites.iter().for_each(|_| self.account_for(id, &original, profile));
        self.splice_all(function, &mut sites, world, |_| &original);
        !sites.is_empty()
    }

    /// Inlines the base cases of the recursive functions that this one calls repeatedly. Returns whether there were any.
    pub fn inline_base_cases(&mut self, function: &mut Function, id: FuncId, world: World) -> bool {
        if self.eagerness == Eagerness::Shrink || !self.calls.is_recursive(id) || self.calls.heat[id] < Heat::Repeatedly
        {
            return false;
        }
        let mut sites = call_sites(function);
        let mut bodies = FxHashMap::default();
        sites.retain(|site| {
            let code = &world.image.functions[site.callee];
            let body = if site.callee == id { &*function } else { &code.body };
            let is_wanted = site.heat > Heat::Never
                && self.calls.is_recursive(site.callee)
                && code.coroutine_frame.is_none()
                && !code.is_shared;
            is_wanted && bodies.entry(site.callee).or_insert_with(|| shortcuts(body, site.callee, world)).is_some()
        });
        sites.truncate(budget::SHORTCUT_CALLS);
        self.splice_all(function, &mut sites, world, |callee| {
            bodies[&callee].as_ref().expect("the others were dropped")
        });
        !sites.is_empty()
    }

    fn size_limit(&self, site: &CallSite, callee: Profile, caller: FuncId, caller_size: usize) -> usize {
        let heat = self.calls.heat[caller].at(site.heat);
        let is_only_call = self.references[site.callee] == 1;
        let may_free_allocation = site.passes_allocation || callee.returns_allocation;
        if site.heat == Heat::Never {
            return if is_only_call { budget::INLINE_TINY } else { budget::INLINE_TRIVIAL };
        }
        if self.eagerness == Eagerness::Shrink || caller_size > budget::CALLER_SIZE {
            return if is_only_call || heat == Heat::Repeatedly { budget::INLINE_TINY } else { budget::INLINE_TRIVIAL };
        }
        // A loop pays for its own call, and in a function of its own it has the registers to itself.
        let gains_much =
            !callee.has_loops || site.passes_allocation || callee.returns_record && heat == Heat::Repeatedly;
        match heat {
            _ if is_only_call && gains_much => budget::INLINE_ONLY_CALL,
            _ if is_only_call => budget::INLINE_HOT,
            Heat::Repeatedly if self.allowance == 0 => budget::INLINE_TINY,
            Heat::Repeatedly if may_free_allocation || gains_much && site.heat == Heat::Repeatedly => {
                budget::INLINE_PROFITABLE
            }
            Heat::Repeatedly => budget::INLINE_HOT,
            Heat::Reserve if site.heat == Heat::Repeatedly => budget::INLINE_TINY,
            _ => budget::INLINE_TRIVIAL,
        }
    }

    fn account_for(&mut self, id: FuncId, body: &Function, profile: Profile) {
        self.references[id] = self.references[id].saturating_sub(1);
        if !self.is_absorbed(id) {
            self.allowance = self.allowance.saturating_sub(profile.size);
            let called = graph::instructions(body).filter_map(|inst| callee(&body.values[inst].op));
            called.for_each(|called| self.references[called] += 1);
        }
    }

    fn splice_all<'b>(
        &mut self,
        function: &mut Function,
        sites: &mut [CallSite],
        world: World,
        body_of: impl Fn(FuncId) -> &'b Function,
    ) {
        // From the end of each block, so that the other positions stay right.
        sites.sort_by_key(|site| (site.block, std::cmp::Reverse(site.position)));
        sites.iter().for_each(|site| self.splice(function, site, body_of(site.callee), world));
    }

    fn splice(&mut self, function: &mut Function, site: &CallSite, body: &Function, world: World) {
        let call = function.blocks[site.block].insts.remove(site.position);
        let after = graph::split_block(function, site.block, site.position);
        let mut handler = None;
        if let Term::Invoke(invoked, [next, thrown]) = function.blocks[after].term.clone()
            && invoked == call
        {
            function.blocks[after].term = Term::Jump(next);
            handler = Some(thrown);
        }
        let args = std::mem::take(&mut function.values[call].args);
        let call_site = function.values[call].site.take();
        function.values[call].op = Op::Param;
        function.blocks[after].params.push(call);

        let blocks = reverse_postorder(body);
        let mut copier = Copier::default();
        copier.copy(body, &blocks, function);
        function.blocks[site.block].term = Term::Jump(Edge { target: copier.block(body.entry), args });
        for block in blocks.into_iter().map(|block| copier.block(block)) {
            if let Term::Return(value) = function.blocks[block].term {
                function.blocks[block].term = Term::Jump(Edge::new(after, &[value]));
            }
            for position in (0..function.blocks[block].insts.len()).rev() {
                let inst = function.blocks[block].insts[position];
                if !function.values[inst].op.may_throw() && function.values[inst].site.is_none() {
                    continue;
                }
                function.values[inst].site = self.sites.chain(function.values[inst].site, call_site);
                let is_caught = matches!(function.blocks[block].term, Term::Invoke(invoked, _) if invoked == inst);
                if let Some(handler) = &handler
                    && !is_caught
                    && world.may_throw(&function.values[inst].op)
                {
                    let next = graph::split_block(function, block, position + 1);
                    function.blocks[block].term = Term::Invoke(inst, [next.into(), handler.clone()]);
                }
            }
        }
    }
}

fn call_sites(function: &Function) -> Vec<CallSite> {
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), cold_blocks(function, &cfg));
    let mut sites = Vec::new();
    for &block in &cfg.order {
        let heat = Heat::within_call(cold.contains(block), loops.depth(block));
        for (position, &inst) in function.blocks[block].insts.iter().enumerate() {
            let inst = &function.values[inst];
            if let Op::Call(callee) = inst.op {
                let passes_allocation = inst.args.iter().any(|&arg| is_allocation(function, root(function, arg)));
                sites.push(CallSite { block, position, callee, heat, passes_allocation });
            }
        }
    }
    sites
}

/// The image's positions, to which inlining adds chains of callers.
pub struct Sites {
    pub table: PrimaryMap<SiteId, Site>,
    pub inlined: Vec<(FuncId, FuncId)>,
    added: FxHashMap<Site, SiteId>,
}

impl Sites {
    pub fn new(table: PrimaryMap<SiteId, Site>) -> Self {
        Self { table, inlined: Vec::new(), added: FxHashMap::default() }
    }

    /// The position of an instruction once it has been inlined at a call. The prelude's code has none of its own.
    fn chain(&mut self, own: Option<SiteId>, call: Option<SiteId>) -> Option<SiteId> {
        if call.is_none() {
            return own;
        }
        let frames: Vec<_> = std::iter::successors(own, |&site| self.table[site].caller).collect();
        frames.into_iter().rfold(call, |caller, frame| {
            let site = Site { caller, ..self.table[frame] };
            Some(*self.added.entry(site).or_insert_with(|| self.table.push(site)))
        })
    }
}

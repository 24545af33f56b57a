//! What became of each function of the source, read off the finished image.

use std::collections::{BTreeMap, BTreeSet};

use medlar_driver::{Specialization, Surveyed};
use medlar_ir::origins::Extent;
use medlar_ir::program::Site;
use medlar_ir::{FuncId, Inst, Op, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::size::Module;
use super::{Allocation, Context, Function, Signature, Value, wording};

/// How many kinds of object are named for one call of the library.
const MOST_KINDS: usize = 3;

pub struct Outline {
    pub functions: Vec<Function>,
    /// For each function: the compiled ones that have its code.
    pub hosts: Vec<Vec<FuncId>>,
    /// The compiled functions that count as the user's.
    pub own: FxHashSet<FuncId>,
    /// The user's calls of the library.
    pub library_calls: Vec<(Extent, FuncId)>,
}

struct Builder<'a> {
    context: Context<'a>,
    /// In order, and those around others first.
    extents: Vec<Extent>,
    /// The index of each of the user's functions. A coroutine is two functions of the program.
    index_of: FxHashMap<FuncId, usize>,
    outline: Outline,
    /// Whether each repeats.
    allocations: BTreeMap<Made, bool>,
    /// The optimiser has made an allocation that has no place, and could be any of the source's.
    has_unplaced: bool,
    /// The places whose code is still there, and whether it repeats.
    surviving: FxHashMap<Extent, bool>,
    made_by_library: FxHashMap<FuncId, BTreeSet<String>>,
    owners: FxHashMap<FuncId, usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Made {
    place: Extent,
    what: String,
    within: Option<String>,
    inlined_at: Option<Extent>,
}

pub fn callee(op: &Op) -> Option<FuncId> {
    if let Op::Call(callee) | Op::CallStacked { target: Some(callee), .. } = *op { Some(callee) } else { None }
}

impl Outline {
    pub(super) fn new(context: Context, module: &Module) -> Self {
        let mut builder = Builder::new(context);
        builder.qualify_names();
        let emitted = context.explained.survey.iter().filter(|it| module.generated.contains_key(&it.function));
        emitted.for_each(|it| builder.add_instruction(it));
        builder.add_code(module);
        builder.add_inlining();
        builder.add_findings();
        builder.outline
    }
}

impl<'a> Builder<'a> {
    fn new(context: Context<'a>) -> Self {
        let origins = &context.explained.origins.functions;
        let order = |extent: Extent, is_top_level: bool| (extent.start, std::cmp::Reverse(extent.end), !is_top_level);
        let mut groups = BTreeMap::<_, Vec<FuncId>>::new();
        origins.iter().for_each(|(&id, it)| groups.entry(order(it.extent, it.is_top_level)).or_default().push(id));
        let function = |ids: &Vec<FuncId>| {
            let origin = &origins[&ids[0]];
            let name = ids.iter().map(|id| &*context.explained.names[id.as_u32() as usize]).find(|it| !it.is_empty());
            Function {
                name: if origin.is_top_level { "(top level)" } else { name.unwrap_or("(anonymous)") }.into(),
                location: context.location(origin.extent),
                signatures: Vec::new(),
                inlined_into: Vec::new(),
                copies: 0,
                bytes: 0,
                is_guarded: false,
                allocations: Vec::new(),
                removed_allocations: Vec::new(),
                dynamic: Vec::new(),
            }
        };
        let (functions, hosts) = (groups.values().map(function).collect(), vec![Vec::new(); groups.len()]);
        Self {
            context,
            extents: groups.values().map(|ids| origins[&ids[0]].extent).collect(),
            index_of: groups
                .values()
                .enumerate()
                .flat_map(|(index, ids)| ids.iter().map(move |&id| (id, index)))
                .collect(),
            outline: Outline { functions, hosts, own: FxHashSet::default(), library_calls: Vec::new() },
            allocations: BTreeMap::new(),
            has_unplaced: false,
            surviving: FxHashMap::default(),
            made_by_library: FxHashMap::default(),
            owners: FxHashMap::default(),
        }
    }

    /// `Class.method` and `new Class`.
    fn qualify_names(&mut self) {
        for index in (0..self.extents.len()).rev() {
            let (syntax, span) = self.context.syntax(self.extents[index]);
            let own = &self.outline.functions[index];
            self.outline.functions[index].name = match self.around(self.extents[index], false) {
                _ if own.is_top_level() => continue,
                _ if syntax.classes.contains(&span.end) => format!("new {}", own.name),
                Some(class) if syntax.methods.contains(&span.end) => {
                    format!("{}.{}", self.outline.functions[class].name, own.name)
                }
                _ => continue,
            };
        }
    }

    /// The innermost function. One that is the extent itself counts only with `itself`.
    fn around(&self, extent: Extent, itself: bool) -> Option<usize> {
        let earlier = &self.extents[..self.extents.partition_point(|it| it.start <= extent.start)];
        earlier.iter().rposition(|it| extent.end <= it.end && (itself || *it != extent))
    }

    /// The places in the user's code, from the instruction's own out to the calls into which it was inlined.
    fn places(&self, site: Option<medlar_ir::SiteId>) -> Vec<Extent> {
        let explained = self.context.explained;
        let sites = &explained.image().tables.sites;
        let frames = std::iter::successors(site.map(|id| &sites[id]), |it| Some(&sites[it.caller?]));
        let place =
            |site: &Site| explained.findings.mark(site).map_or_else(|| explained.origins.of_site(site), |it| it.at);
        frames.filter_map(place).collect()
    }

    fn add_instruction(&mut self, surveyed: &Surveyed) {
        let explained = self.context.explained;
        let image = explained.image();
        let code = &image.functions[surveyed.function];
        let Inst { op, .. } = &code.body.values[surveyed.value];
        let places = self.places(surveyed.site);
        // A loop of the library's own, as over the arguments of `console.log`, is not the user's concern.
        let is_in_own_loop = |&place: &Extent| {
            let (syntax, span) = self.context.syntax(place);
            syntax.is_in_loop(span.start)
        };
        let is_callback = places.len() > 1 || self.is_own_mark(surveyed);
        let repeats =
            surveyed.in_hot_function || surveyed.in_loop && (is_callback || places.iter().any(is_in_own_loop));
        let own = self.index_of.get(&code.origin).copied();
        if let Some(owner) = own.or_else(|| self.around(*places.last()?, false)) {
            self.owners.entry(surveyed.function).or_insert(owner);
        }
        for &place in &places {
            *self.surviving.entry(place).or_default() |= repeats;
            let index = self.around(place, false);
            index.into_iter().for_each(|index| self.add_host(index, surveyed.function));
        }
        let place = places.first().copied().or(own.map(|index| self.extents[index]));
        let library = callee(op).filter(|&it| image.functions[it].in_prelude);
        self.outline.library_calls.extend(places.first().copied().zip(library));
        if surveyed.is_cold {
            return;
        }
        let marked =
            surveyed.site.and_then(|site| explained.findings.mark(&image.tables.sites[site])?.allocates.clone());
        self.has_unplaced |= matches!(op, Op::Allocate(_) | Op::AllocateArray(..)) && marked.is_none();
        let made: Vec<String> = match op {
            Op::Allocate(_) | Op::AllocateArray(..) => vec![marked.unwrap_or_else(|| "object".into())],
            Op::Runtime(_) => marked.into_iter().collect(),
            _ => library.and_then(|it| self.made_by_library.get(&it)).into_iter().flatten().cloned().collect(),
        };
        match place {
            _ if made.is_empty() => {}
            Some(place) => {
                let within = library.map(|_| self.context.source(self.context.whole(place)));
                let made = Made { place, what: made.join(", "), within, inlined_at: places.get(1).copied() };
                *self.allocations.entry(made).or_default() |= repeats;
            }
            None => {
                let kinds = self.made_by_library.entry(surveyed.function).or_default();
                // The shapes of the library's own objects mean nothing to the user.
                let plain = |what: String| match what {
                    _ if what.ends_with("[]") => "array".into(),
                    _ if what.starts_with('{') => "object".into(),
                    _ => what,
                };
                kinds.extend(made.into_iter().map(plain).take(MOST_KINDS.saturating_sub(kinds.len())));
            }
        }
    }

    fn is_own_mark(&self, surveyed: &Surveyed) -> bool {
        let explained = self.context.explained;
        surveyed.site.and_then(|site| explained.findings.mark(&explained.image().tables.sites[site])?.at).is_some()
    }

    fn add_host(&mut self, index: usize, host: FuncId) {
        if self.outline.hosts[index].last() != Some(&host) {
            self.outline.hosts[index].push(host);
        }
    }

    fn add_code(&mut self, module: &Module) {
        for (&id, &bytes) in &module.generated {
            let code = &self.context.explained.image().functions[id];
            let own = self.index_of.get(&code.origin).copied();
            let Some(index) = own.or(self.owners.get(&id).copied()) else { continue };
            let function = &mut self.outline.functions[index];
            function.copies += usize::from(own.is_some() && code.coroutine_frame.is_none());
            function.bytes += bytes;
            function.is_guarded |= code.body.blocks.values().any(|block| matches!(block.term, Term::Resume(..)));
            self.outline.own.insert(id);
            self.add_host(index, id);
        }
    }

    fn add_inlining(&mut self) {
        let explained = self.context.explained;
        // The log runs from callees to callers, so its reverse knows where a caller is before it meets the callees.
        for &(callee, caller) in explained.inlined.iter().collect::<indexmap::IndexSet<_>>().into_iter().rev() {
            let Some(&index) = self.index_of.get(&callee) else { continue };
            let (name, host) = match self.index_of.get(&caller) {
                Some(&host) => (self.outline.functions[host].name.clone(), Some(host)),
                None => (explained.names[caller.as_u32() as usize].clone(), self.around(self.extents[index], false)),
            };
            let hosts = host.filter(|&it| it != index).map(|it| self.outline.hosts[it].clone()).unwrap_or_default();
            self.outline.hosts[index].extend(hosts);
            self.outline.hosts[index].sort_unstable();
            self.outline.hosts[index].dedup();
            let function = &mut self.outline.functions[index];
            if !function.is_top_level() && !function.inlined_into.contains(&name) {
                function.inlined_into.insert(0, name);
            }
        }
    }

    fn add_findings(&mut self) {
        let (context, findings) = (self.context, &self.context.explained.findings);
        for copy in &findings.copies {
            let (index, signature) = (self.index_of[&copy.function], self.signature(copy));
            let signatures = &mut self.outline.functions[index].signatures;
            if !copy.is_coroutine && !signatures.contains(&signature) {
                signatures.push(signature);
            }
        }
        let mut dynamic: Vec<_> = findings.dynamic.iter().collect();
        dynamic.sort_by_key(|it| it.expression);
        for found in dynamic {
            let Some((index, &repeats)) = self.around(found.position, false).zip(self.surviving.get(&found.position))
            else {
                continue;
            };
            self.outline.functions[index].dynamic.push(context.dynamic(found, repeats));
        }
        let made = findings.made.iter().filter(|it| !self.has_unplaced && !self.surviving.contains_key(&it.0));
        for (place, what) in made.collect::<BTreeSet<_>>() {
            let allocation = Allocation {
                what: what.clone(),
                location: context.location(*place),
                within: None,
                inlined_at: None,
                repeats: false,
            };
            self.around(*place, false)
                .into_iter()
                .for_each(|it| self.outline.functions[it].removed_allocations.push(allocation.clone()));
        }
        for (Made { place, what, within, inlined_at }, repeats) in std::mem::take(&mut self.allocations) {
            // A closure is made by the function around it.
            let Some(index) = self.around(place, what != "function") else { continue };
            let (location, inlined_at) = (context.location(place), inlined_at.map(|it| context.location(it)));
            let allocation = Allocation { what, location, within, inlined_at, repeats };
            self.outline.functions[index].allocations.push(allocation);
        }
    }

    fn signature(&self, copy: &Specialization) -> Signature {
        let parameter = |(name, value): &(Option<Extent>, Option<_>)| {
            let name = name.map(|it| self.context.source(it)).unwrap_or_default();
            let name = name.split([':', '?', ' ']).next().unwrap_or_default();
            let unused = || Value { name: name.into(), ty: "unused".into(), representation: "none" };
            value.as_ref().map_or_else(unused, |it| wording::value(name, it))
        };
        Signature { parameters: copy.params.iter().map(parameter).collect(), result: wording::value("", &copy.result) }
    }
}

//! After the walk: resolves the uses, and works out from their times where each variable lives.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::binder::{Binder, Moment, Subject, Use};
use super::{BindingId, BindingKind, FunctionId, Names, Parent, Reference, Residence, ScopeKind, Store, Time};
use crate::modules::{Graph, Linker};
use crate::source::Fault;
use crate::syntax::Node;

/// A use of a variable that is known.
pub(super) struct Resolved {
    pub binding: BindingId,
    pub moment: Moment,
    node: Option<Node>,
    is_write: bool,
}

#[derive(Clone, Default)]
struct Sharing {
    /// Something other than the function that declares it uses it.
    is_shared: bool,
    /// When the first closure that needs it is made.
    first_capture: Option<Time>,
    last_change: Time,
}

impl Binder {
    pub(super) fn settle(mut self, graph: &Graph, in_prelude: bool) -> Result<Names, Fault> {
        if self.fault.is_some() {
            Linker::new(graph, &self.names).link().err().into_iter().for_each(|fault| self.fail(fault));
        }
        self.fault.take().map_or(Ok(()), Err)?;
        self.copy_block_functions_to_vars();
        let linker = Linker::new(graph, &self.names);
        let imports = linker.link()?.into_iter().collect();
        let exports: Vec<_> = graph.order.iter().flat_map(|&module| linker.exported_declarations(module)).collect();

        self.look_through_with();
        let mut uses = self.resolve_uses(&imports);
        self.names.resolve_aliases(&mut uses);
        let mut sharing = SecondaryMap::<BindingId, Sharing>::new();
        for binding in exports {
            sharing[binding].is_shared = true;
            if graph.has_cycle {
                // In a cycle, another module can reach it before any module has run.
                let function = self.names.owner(binding);
                let moment = Moment { time: Time::default(), function, enclosing_loop: None };
                uses.push(Resolved { binding, moment, node: None, is_write: false });
            }
        }
        self.names.find_static_classes();
        self.names.schedule_functions(&uses);
        self.preset_variables_without_initialiser();
        // Where a cycle is entered decides the order in which its modules run.
        let is_order_known = !(graph.has_cycle && graph.has_other_roots());
        for it in &uses {
            self.weigh(it, &mut sharing[it.binding], in_prelude, is_order_known);
        }
        self.names.choose_residences(&sharing, in_prelude);
        uses.iter().for_each(|it| self.names.capture(it));
        Ok(self.names)
    }

    /// Sloppy code also sees a function of a block as a `var`, unless that would clash with a declaration.
    fn copy_block_functions_to_vars(&mut self) {
        for (node, function, moment) in std::mem::take(&mut self.block_functions) {
            let name = self.names.bindings[function].name.clone();
            let mut clashes = false;
            let var_scope = self.names.scopes_from(self.names.bindings[function].scope).skip(1).find(|&scope| {
                let holds_vars = self.names.scopes[scope].kind.holds_vars();
                clashes |= self.names.declared_in(scope, &name).is_some_and(|it| match self.names.bindings[it].kind {
                    BindingKind::Var | BindingKind::CatchName => false,
                    kind => !(kind == BindingKind::Function && holds_vars),
                });
                holds_vars
            });
            if let Some(scope) = var_scope.filter(|&scope| !clashes && self.parameter_of(scope, &name).is_none()) {
                let var = self.var_in(scope, &name);
                self.names.implicit_at.insert(node, var);
                for (node, binding, is_write) in [(Some(node), function, false), (None, var, true)] {
                    self.uses.push(Use { node, subject: Subject::Binding(binding), is_write, moment });
                }
            }
        }
    }

    /// Finds the `with` statements between each name and its declaration, whose objects the use then needs too.
    fn look_through_with(&mut self) {
        if !self.names.scopes.values().any(|scope| scope.kind == ScopeKind::With) {
            return;
        }
        let mut needed = Vec::new();
        for it in &self.uses {
            let (Subject::Name(name, scope), Some(node)) = (&it.subject, it.node) else { continue };
            let names = &self.names;
            let passed = names.scopes_from(*scope).take_while(|&scope| names.declared_in(scope, name).is_none());
            let withs = passed.map(|scope| &names.scopes[scope]).filter(|scope| scope.kind == ScopeKind::With);
            let objects: Vec<_> = withs.map(|scope| scope.bindings[0]).collect();
            let need =
                |&object| Use { node: None, subject: Subject::Binding(object), is_write: false, moment: it.moment };
            needed.extend(objects.iter().map(need));
            self.names.with_at.extend((!objects.is_empty()).then_some((node, objects)));
        }
        self.uses.extend(needed);
    }

    fn resolve_uses(&mut self, imports: &FxHashMap<BindingId, BindingId>) -> Vec<Resolved> {
        let names = &mut self.names;
        let resolve = |Use { node, subject, is_write, moment }| {
            let declared = match subject {
                Subject::Binding(binding) => binding,
                Subject::Name(name, scope) => names.scopes_from(scope).find_map(|it| names.declared_in(it, &name))?,
            };
            let store = match names.bindings[declared].kind {
                BindingKind::Const | BindingKind::Import => Store::Throws,
                BindingKind::OwnName => Store::ThrowsIfStrict,
                _ => Store::Assigns,
            };
            let binding = imports.get(&declared).copied().unwrap_or(declared);
            names.reference_at.extend(node.map(|node| (node, Reference { binding, is_checked: false, store })));
            if let Residence::Member(object) = names.bindings[binding].residence {
                return Some(Resolved { binding: object, moment, node: None, is_write: false });
            }
            let is_write = is_write && store == Store::Assigns;
            names.bindings[binding].is_used = true;
            names.bindings[binding].is_reassigned |= is_write;
            Some(Resolved { binding, moment, node, is_write })
        };
        std::mem::take(&mut self.uses).into_iter().filter_map(resolve).collect()
    }

    fn preset_variables_without_initialiser(&mut self) {
        for binding in self.names.bindings.values_mut() {
            if binding.kind == BindingKind::Var && binding.initialized_at.is_none() {
                binding.is_preset = true;
                binding.initialized_at = Some(self.names.scopes[binding.scope].entered_at);
            }
        }
    }

    /// Notes what one use means for its variable, and whether it must check that the declaration has run.
    fn weigh(&mut self, it: &Resolved, sharing: &mut Sharing, in_prelude: bool, is_order_known: bool) {
        let names = &self.names;
        let owner = names.owner(it.binding);
        let is_foreign = it.moment.function != owner;
        sharing.is_shared |= is_foreign;
        let mut time = it.moment.time;
        let mut reached = it.moment.function;
        for function in names.functions_between(it.moment.function, owner) {
            if names.is_own_name(it.binding, function) {
                return;
            }
            time = names.functions[function].made_at;
            reached = names.functions[function].parent.unwrap_or(function);
        }
        if reached != owner && !is_order_known {
            time = Time::default();
        }
        if is_foreign {
            sharing.first_capture = Some(sharing.first_capture.map_or(time, |first| first.min(time)));
        }
        if it.is_write {
            let change = if is_foreign { Time::NEVER } else { self.last_repetition(it) };
            sharing.last_change = sharing.last_change.max(change);
        }
        let binding = &mut self.names.bindings[it.binding];
        let is_top_level = self.names.scopes[binding.scope].is_top_level;
        let is_ready_at_start = is_top_level && (in_prelude || binding.kind == BindingKind::Function);
        let may_be_early = binding.initialized_at.is_some_and(|at| time <= at) || time > binding.certain_until;
        if may_be_early && !is_ready_at_start {
            binding.is_preset = true;
            if let Some(reference) = it.node.and_then(|node| self.names.reference_at.get_mut(&node)) {
                reference.is_checked = binding.has_dead_zone();
            }
        }
    }

    /// The end of the outermost loop that repeats a use without making its variable anew.
    fn last_repetition(&self, it: &Resolved) -> Time {
        let entered_at = self.names.scopes[self.names.bindings[it.binding].scope].entered_at;
        let loops = std::iter::successors(it.moment.enclosing_loop, |&index| self.loops[index].outer);
        let repeating = loops.map(|index| &self.loops[index]).take_while(|it| it.start > entered_at);
        repeating.last().map_or(it.moment.time, |outermost| outermost.end)
    }
}

impl Names {
    fn owner(&self, binding: BindingId) -> FunctionId {
        self.scopes[self.bindings[binding].scope].function
    }

    fn is_own_name(&self, binding: BindingId, function: FunctionId) -> bool {
        self.bindings[binding].function == Some(function) && !self.bindings[binding].is_reassigned
    }

    /// Parameters stay aliases only in functions that use `arguments`, and each use of one then needs that object.
    fn resolve_aliases(&mut self, uses: &mut Vec<Resolved>) {
        for id in self.bindings.keys() {
            let arguments =
                self.bindings[id].alias.and_then(|(object, _)| self.functions[self.owner(object)].arguments);
            if !arguments.is_some_and(|arguments| self.bindings[arguments].is_used) {
                self.bindings[id].alias = None;
            }
        }
        let needs = |it: &Resolved| {
            let (binding, _) = self.bindings[it.binding].alias?;
            Some(Resolved { binding, moment: it.moment, node: None, is_write: false })
        };
        uses.extend(uses.iter().filter_map(needs).collect::<Vec<_>>());
    }

    /// A class declared at the top level is static if it keeps its name, and its parent, if any, is static.
    fn find_static_classes(&mut self) {
        for class in self.classes.values_mut() {
            let Some(name) = class.top_level_name.filter(|&name| !self.bindings[name].is_reassigned) else { continue };
            let parent = if let Parent::Named(node) = class.parent { self.reference_at.get(&node) } else { None };
            let parent = parent.map(|parent| &self.bindings[parent.binding]);
            let static_parent = parent.filter(|it| it.kind == BindingKind::Let && it.residence == Residence::Static);
            class.is_static = static_parent.is_some() || matches!(class.parent, Parent::None);
            if let Some(parent) = static_parent.and_then(|parent| parent.function) {
                class.may_get_old_object = self.functions[parent].may_replace_this;
                self.functions[class.constructor].may_replace_this |= class.may_get_old_object;
            }
            if class.is_static {
                self.scopes[class.scope].is_top_level = true;
                self.bindings[name].function = Some(class.constructor);
                self.bindings[name].residence = Residence::Static;
                class.methods.iter().for_each(|&method| self.functions[method].is_static = true);
            }
        }
    }

    fn choose_residences(&mut self, sharing: &SecondaryMap<BindingId, Sharing>, in_prelude: bool) {
        for (id, binding) in self.bindings.iter_mut().filter(|(_, binding)| binding.residence == Residence::Local) {
            let Sharing { is_shared, first_capture, last_change } = sharing[id];
            let last_change = last_change.max(binding.initialized_at.unwrap_or_default());
            if self.scopes[binding.scope].is_top_level {
                let is_known = binding.function.is_some() || in_prelude;
                binding.function.iter().for_each(|&function| self.functions[function].is_static = true);
                if is_known && !binding.is_reassigned {
                    binding.residence = Residence::Static;
                } else if is_shared || in_prelude {
                    binding.residence = Residence::Global;
                }
            } else if first_capture.is_some_and(|first| first <= last_change) {
                binding.residence = Residence::Boxed;
            }
        }
    }

    /// Passes a variable down through the closures between its declaration and a use.
    fn capture(&mut self, it: &Resolved) {
        let residence = self.bindings[it.binding].residence;
        if !matches!(residence, Residence::Local | Residence::Boxed) {
            return;
        }
        let (mut function, owner) = (it.moment.function, self.owner(it.binding));
        while function != owner {
            let is_itself = residence == Residence::Local && self.is_own_name(it.binding, function);
            let info = &mut self.functions[function];
            if is_itself && !info.own_names.contains(&it.binding) {
                info.own_names.push(it.binding);
            }
            match info.parent {
                Some(parent) if !is_itself && info.captures.insert(it.binding) => function = parent,
                _ => return,
            }
        }
    }
}

//! Decides when each function declaration is made: just before the first item of its scope that can reach it.

use cranelift_entity::SecondaryMap;

use super::settle::Resolved;
use super::{BindingId, BindingKind, FunctionId, Hoisted, Names, ScopeId, Time};

#[derive(Clone, Default)]
struct Declaration {
    /// Set for the function declarations.
    scope: Option<ScopeId>,
    /// The earliest mention other than by a function declaration of the same scope.
    needed_at: Option<Time>,
    /// The function declarations of the same scope that it mentions.
    mentions: Vec<FunctionId>,
    is_scheduled: bool,
}

type Declarations = SecondaryMap<FunctionId, Declaration>;

impl Names {
    pub(super) fn schedule_functions(&mut self, uses: &[Resolved]) {
        let mut declarations = Declarations::new();
        for (id, scope) in &self.scopes {
            scope.hoisted.iter().for_each(|hoisted| declarations[hoisted.function].scope = Some(id));
        }
        uses.iter().for_each(|it| self.note_mention(&mut declarations, it));
        for scope in self.scopes.keys() {
            self.schedule_scope(scope, &mut declarations);
        }
    }

    fn note_mention(&self, declarations: &mut Declarations, mention: &Resolved) {
        let binding = &self.bindings[mention.binding];
        let Some(function) = binding.function.filter(|&it| declarations[it].scope.is_some()) else { return };
        let owner = self.scopes[binding.scope].function;
        let outermost = self.functions_between(mention.moment.function, owner).last();
        match outermost.filter(|&it| declarations[it].scope == Some(binding.scope)) {
            Some(sibling) => declarations[sibling].mentions.push(function),
            None => {
                let needed_at = declarations[function].needed_at.get_or_insert(Time::NEVER);
                *needed_at = mention.moment.time.min(*needed_at);
            }
        }
    }

    fn schedule_scope(&mut self, scope: ScopeId, declarations: &mut Declarations) {
        let mut declared = std::mem::take(&mut self.scopes[scope].hoisted);
        declared.iter().for_each(|hoisted| self.functions[hoisted.function].made_at = Time::NEVER);
        // Of several declarations of a name, the last one counts.
        declared.retain(|hoisted| self.bindings[hoisted.binding].function == Some(hoisted.function));
        let binding_of: rustc_hash::FxHashMap<FunctionId, BindingId> =
            declared.iter().map(|hoisted| (hoisted.function, hoisted.binding)).collect();
        let needed_at = |function: FunctionId| declarations[function].needed_at;
        let mut roots: Vec<_> = declared.iter().filter_map(|it| Some((needed_at(it.function)?, it.function))).collect();
        roots.sort_by_key(|&(time, _)| time);
        if self.scopes[scope].is_top_level {
            // Other modules can reach these once this one has run.
            roots.extend(declared.iter().map(|hoisted| (Time::NEVER, hoisted.function)));
        }
        for (time, root) in roots {
            let (before_item, step) = self.item_containing(scope, time);
            for function in unscheduled_postorder(root, declarations) {
                let binding = binding_of[&function];
                let hoisted = &mut self.scopes[scope].hoisted;
                hoisted.push(Hoisted { binding, function, before_item });
                let made_at = Time(step, hoisted.len() as u32);
                self.functions[function].made_at = made_at;
                if self.bindings[binding].kind == BindingKind::Function {
                    self.bindings[binding].initialized_at = Some(made_at);
                }
            }
        }
    }

    /// The index of the item, and the step at which it starts.
    fn item_containing(&self, scope: ScopeId, time: Time) -> (usize, u32) {
        let times = &self.scopes[scope].item_times;
        match times.partition_point(|&start| start <= time).checked_sub(1) {
            Some(index) if time != Time::NEVER => (index, times[index].0),
            Some(index) => (index, time.0),
            None => (0, time.0),
        }
    }

    /// `inner` and the functions around it, up to `outer` or a module, which are left out.
    pub(super) fn functions_between(&self, inner: FunctionId, outer: FunctionId) -> impl Iterator<Item = FunctionId> {
        let outwards = std::iter::successors(Some(inner), |&function| self.functions[function].parent);
        outwards.take_while(move |&function| function != outer && self.functions[function].parent.is_some())
    }
}

/// Puts functions after those that they mention, which they can then copy, as far as cycles allow.
fn unscheduled_postorder(root: FunctionId, declarations: &mut Declarations) -> Vec<FunctionId> {
    let mut order = Vec::new();
    let mut stack = Vec::new();
    let mut next = Some(root);
    loop {
        match next {
            Some(function) if std::mem::replace(&mut declarations[function].is_scheduled, true) => {}
            Some(function) => stack.push(function),
            None => order.extend(stack.pop()),
        }
        let Some(&top) = stack.last() else { return order };
        next = declarations[top].mentions.pop();
    }
}

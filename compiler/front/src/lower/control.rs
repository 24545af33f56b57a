//! Jumps, and the cleanups that they pass through: `finally` blocks and the closing of iterators.

use medlar_ir::{BlockId, Op, Value};
use swc_atoms::Atom;

use super::Lowerer;
use super::emit::Join;

pub enum Control {
    Target {
        keyword: Keyword,
        labels: Vec<Atom>,
        needs_label: bool,
        block: BlockId,
    },
    /// With the ways out that have reached it so far, each with the value that it carries.
    Cleanup(Vec<(Exit, Join)>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Fallthrough,
    Throw,
    Return,
    /// To the target at this depth of the stack of controls.
    Jump(usize, BlockId),
}

impl Lowerer<'_, '_> {
    /// Makes `block` the target of a keyword within `body`.
    pub(super) fn with_target(
        &mut self,
        keyword: Keyword,
        labels: &[Atom],
        block: BlockId,
        body: impl FnOnce(&mut Self),
    ) {
        self.with_control(Control::Target { keyword, labels: labels.to_vec(), needs_label: false, block }, body);
    }

    pub(super) fn with_control(&mut self, control: Control, body: impl FnOnce(&mut Self)) -> Option<Control> {
        self.controls.push(control);
        body(self);
        self.controls.pop()
    }

    /// False if there is no such target.
    pub(super) fn jump_out(&mut self, wanted: Keyword, label: Option<&Atom>) -> bool {
        let exit = self.controls.iter().enumerate().rev().find_map(|(depth, control)| match control {
            Control::Target { keyword, labels, needs_label, block } if *keyword == wanted => {
                label.map_or(!needs_label, |label| labels.contains(label)).then_some(Exit::Jump(depth, *block))
            }
            _ => None,
        });
        let nothing = self.undefined();
        exit.inspect(|&exit| self.exit(exit, nothing)).is_some()
    }

    /// Goes to the nearest cleanup that lies on the way, or else all the way.
    pub(super) fn exit(&mut self, exit: Exit, value: Value) {
        if self.builder.current().is_none() {
            return;
        }
        let floor = if let Exit::Jump(depth, _) = exit { depth } else { 0 };
        let fresh = self.join();
        let routes = self.controls[floor..].iter_mut().rev().find_map(|control| match control {
            Control::Cleanup(routes) => Some(routes),
            Control::Target { .. } => None,
        });
        match (routes, exit) {
            (Some(routes), _) => {
                let known = routes.iter().find(|(other, _)| *other == exit).map(|&(_, join)| join);
                routes.extend(known.is_none().then_some((exit, fresh)));
                self.builder.jump(known.unwrap_or(fresh).block, &[value]);
            }
            (None, Exit::Jump(_, block)) => self.builder.jump(block, &[]),
            (None, _) => self.finish_return(value),
        }
    }

    /// Runs `body`, and goes on where its throws arrive, with the thrown value. `body` must end its own path.
    pub(super) fn catching(&mut self, body: impl FnOnce(&mut Self)) -> Value {
        let handler = self.builder.cold_block();
        let outer = self.builder.handler.replace(handler.into());
        body(self);
        self.builder.handler = outer;
        self.builder.switch_to(handler);
        self.emit(Op::Caught, &[])
    }

    /// Runs `cleanup` on every way out of `body`, giving it what was thrown, if that is the way. Each way gets its
    /// own copy, which keeps the types of their values apart, unless the copy `is_shared`.
    pub(super) fn with_cleanup(
        &mut self,
        is_shared: bool,
        body: impl FnOnce(&mut Self),
        mut cleanup: impl FnMut(&mut Self, Option<Value>),
    ) {
        let finished = self.with_control(Control::Cleanup(Vec::new()), |lowerer| {
            let thrown = lowerer.catching(|lowerer| {
                body(lowerer);
                let nothing = lowerer.undefined();
                lowerer.exit(Exit::Fallthrough, nothing);
            });
            lowerer.exit(Exit::Throw, thrown);
        });
        let Some(Control::Cleanup(routes)) = finished else { unreachable!("controls are popped as they were pushed") };
        let after = self.builder.block();
        for group in routes.chunks(if is_shared { routes.len() } else { 1 }) {
            let (start, taken) = (self.builder.block(), self.temporary(self.closure));
            let mut carried = Vec::new();
            for (index, &(_, join)) in (0..).zip(group) {
                self.builder.switch_to(join.block);
                let index = self.number(f64::from(index));
                self.write(taken, index);
                carried.push((index, self.temporary(join.value)));
                self.builder.jump(start, &[]);
            }
            self.builder.switch_to(start);
            cleanup(self, if let [(Exit::Throw, thrown)] = group { Some(thrown.value) } else { None });
            for (position, (&(exit, _), (index, value))) in (1..).zip(group.iter().zip(carried)) {
                let other = self.builder.block();
                if position < group.len() {
                    let taken = self.read(taken);
                    let is_this_one = self.emit(Op::StrictEq, &[taken, index]);
                    self.leave_if(is_this_one, false, other);
                }
                let value = self.read(value);
                self.resume_exit(exit, value, after);
                if position < group.len() {
                    self.builder.switch_to(other);
                }
            }
        }
        if routes.iter().any(|&(exit, _)| exit == Exit::Fallthrough) {
            self.builder.switch_to(after);
        }
    }

    fn resume_exit(&mut self, exit: Exit, value: Value, after: BlockId) {
        match exit {
            Exit::Fallthrough => self.builder.jump(after, &[]),
            Exit::Throw => self.throw(value, true),
            Exit::Return | Exit::Jump(..) => self.exit(exit, value),
        }
    }
}

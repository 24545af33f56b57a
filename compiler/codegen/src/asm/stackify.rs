//! Moves the definition of each local that is read once to where it is read, and removes those that never are.

use cranelift_entity::SecondaryMap;

use super::{Asm, Callee, Ins, Local};

/// How far, in instructions, a definition may move.
const REACH: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    None,
    Reads,
    Writes,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    reads: u32,
    writes: u32,
}

impl Asm {
    /// Works backwards, so that the last operand of an instruction makes way for the one before it.
    pub(super) fn stackify(&mut self) {
        let mut uses = SecondaryMap::<Local, Uses>::with_capacity(self.locals.len());
        self.params().for_each(|param| uses[param].writes += 1);
        for &ins in &self.code {
            if let Ins::Get(local) = ins {
                uses[local].reads += 1;
            } else if let Some(local) = written(ins) {
                uses[local].writes += 1;
            }
        }
        let mut pending = std::mem::take(&mut self.code);
        while let Some(ins) = pending.pop() {
            match ins {
                Ins::Begin(_) => {}
                Ins::Get(local) if matches!(uses[local], Uses { reads: 1, writes: 1 }) && sink(&mut pending, local) => {
                }
                Ins::Define(local) if uses[local].reads == 0 => {
                    let start = start_of(&pending, local);
                    if effect_of(&pending[start..]) == Effect::Writes {
                        self.code.push(Ins::Drop);
                        continue;
                    }
                    for dead in pending.drain(start..) {
                        if let Ins::Get(operand) = dead {
                            uses[operand].reads -= 1;
                        }
                    }
                }
                Ins::Set(local) if uses[local].reads == 0 => self.code.push(Ins::Drop),
                Ins::Define(local) => self.code.push(Ins::Set(local)),
                _ => self.code.push(ins),
            }
        }
        self.code.reverse();
    }
}

fn start_of(code: &[Ins], local: Local) -> usize {
    code.iter().rposition(|&ins| matches!(ins, Ins::Begin(it) if it == local)).expect("a definition has a beginning")
}

/// Moves the code that defines the local to the end, if nothing in between forbids that.
fn sink(code: &mut Vec<Ins>, local: Local) -> bool {
    let defines = |ins: &Ins| matches!(*ins, Ins::Define(it) if it == local);
    let Some(distance) = code.iter().rev().take(REACH).position(defines) else { return false };
    let end = code.len() - 1 - distance;
    let start = start_of(&code[..end], local);
    if !may_pass(&code[start..end], &code[end + 1..]) {
        return false;
    }
    code[start..].rotate_left(end + 1 - start);
    code.pop();
    true
}

fn may_pass(moved: &[Ins], passed: &[Ins]) -> bool {
    let mut depth = 0;
    let mut branches = false;
    for ins in passed {
        match ins {
            Ins::Loop(_) => return false,
            Ins::Else | Ins::End if depth == 0 => return false,
            Ins::End => depth -= 1,
            Ins::Block(..) | Ins::If(..) => depth += 1,
            _ => {}
        }
        branches |= matches!(ins, Ins::If(..) | Ins::Br(_) | Ins::BrIf(..) | Ins::BrTable(_));
    }
    let effects_commute = match (effect_of(moved), effect_of(passed)) {
        (Effect::Writes, other) => other == Effect::None && !branches,
        (Effect::Reads, other) => other != Effect::Writes,
        (Effect::None, _) => true,
    };
    effects_commute && !overwrites(moved, passed) && !overwrites(passed, moved)
}

/// Whether the first assigns a local that the second reads or assigns.
fn overwrites(writer: &[Ins], other: &[Ins]) -> bool {
    let touches = |local, ins| matches!(ins, Ins::Get(it) if it == local) || written(ins) == Some(local);
    writer.iter().filter_map(|&ins| written(ins)).any(|local| other.iter().any(|&ins| touches(local, ins)))
}

fn written(ins: Ins) -> Option<Local> {
    if let Ins::Set(local) | Ins::Tee(local) | Ins::Define(local) = ins { Some(local) } else { None }
}

/// A definition branches out of itself only after a call, so its own branches need not count.
fn effect_of(code: &[Ins]) -> Effect {
    let effects = code.iter().map(|ins| match ins {
        Ins::Call(Callee::Routine(routine)) if routine.is_pure() => Effect::None,
        Ins::Load(..) | Ins::Reload(_) | Ins::GlobalGet(_) | Ins::LoadSite => Effect::Reads,
        Ins::OpenMark | Ins::StoreSite(_) => Effect::Writes,
        Ins::Call(_) | Ins::CallIndirect | Ins::Return | Ins::Unreachable | Ins::GlobalSet(_) => Effect::Writes,
        Ins::Store(..) | Ins::MemoryCopy | Ins::Save(_) | Ins::StoreMap(_) | Ins::StoreArgument(..) => Effect::Writes,
        _ => Effect::None,
    });
    effects.max().unwrap_or(Effect::None)
}

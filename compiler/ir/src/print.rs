//! The text form.

use std::fmt::{self, Display, Write};

use crate::cfg::reverse_postorder;
use crate::program::Tables;
use crate::{Const, Edge, Function, Hint, Image, Kinds, Numbers, Op, Program, Term, Ty, Value};

/// The user's functions.
pub fn program(program: &Program) -> String {
    let own = program.functions.iter().filter(|(_, def)| !def.in_prelude);
    own.map(|(id, def)| {
        format!(
            "function {id} {:?}\n{}\n",
            program.tables.atoms.text(def.name),
            function(def.body.get(), &program.tables)
        )
    })
    .collect()
}

pub fn image(image: &Image) -> String {
    image.functions.keys().map(|id| code(image, id)).collect()
}

pub fn code(image: &Image, id: crate::FuncId) -> String {
    let code = &image.functions[id];
    let body = function(&code.body, &image.tables);
    format!("function {id} {:?} {:?} -> {}\n{body}\n", code.name, code.convention, code.result)
}

pub fn function(function: &Function, tables: &Tables) -> String {
    Printer { function, tables }.to_string()
}

struct Printer<'a> {
    function: &'a Function,
    tables: &'a Tables,
}

impl Printer<'_> {
    fn constant(&self, constant: Const) -> String {
        match constant {
            Const::Undefined | Const::Null | Const::Hole => format!("{constant:?}").to_lowercase(),
            Const::Bool(value) => value.to_string(),
            Const::Number(bits) => f64::from_bits(bits).to_string(),
            Const::String(atom) => format!("{:?}", self.tables.atoms.text(atom)),
            Const::Symbol(id) => format!("@{}", self.tables.atoms.text(self.tables.symbols[id].description)),
            Const::Object(id, _) => id.to_string(),
        }
    }

    fn operand(&self, value: Value) -> String {
        self.function.as_const(value).map_or_else(|| value.to_string(), |constant| self.constant(constant))
    }

    fn operands(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.operand(value)))
    }

    fn definition(&self, value: Value) -> String {
        let ty = self.function.ty(value);
        if ty.is_never() { value.to_string() } else { format!("{value}: {ty}") }
    }

    fn op(&self, op: &Op) -> String {
        match op {
            Op::Js(op) => format!("Js.{op:?}"),
            Op::Is(kinds) => format!("Is({})", Ty::of(*kinds)),
            Op::Runtime(id) => format!("Runtime({})", self.tables.externs[*id].name),
            Op::Load(field) => format!("Load(+{} {:?} {})", field.offset, field.storage, field.alias),
            Op::Store(field) => format!("Store(+{} {:?} {})", field.offset, field.storage, field.alias),
            Op::CachedGet(key) => format!("CachedGet({})", self.constant(*key)),
            Op::CachedHas(key) => format!("CachedHas({})", self.constant(*key)),
            Op::CachedSet(key) => format!("CachedSet({})", self.constant(*key)),
            op => format!("{op:?}"),
        }
    }

    fn edges(&self, edges: &[Edge]) -> String {
        list(edges.iter().map(|edge| format!("{}({})", edge.target, self.operands(&edge.args))))
    }

    fn term(&self, term: &Term) -> String {
        let edges = self.edges(term.edges());
        match term {
            Term::Unreachable => "unreachable".into(),
            Term::Return(value) => format!("return {}", self.operand(*value)),
            Term::Jump(_) => format!("jump {edges}"),
            Term::Branch(value, _) => format!("branch {} {edges}", self.operand(*value)),
            Term::Switch(value, cases, _) => format!("switch {} {cases:?} {edges}", self.operand(*value)),
            Term::Invoke(value, _) => format!("invoke {value} {edges}"),
            Term::Resume(target, moves) => {
                let moves = list(moves.iter().map(|&(to, from)| format!("{to} = {}", self.operand(from))));
                format!("resume {target} [{moves}]")
            }
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Display for Printer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for id in reverse_postorder(self.function) {
            let block = &self.function.blocks[id];
            let params = list(block.params.iter().map(|&param| self.definition(param)));
            writeln!(out, "  {id}({params}):{}", if block.cold { " cold" } else { "" })?;
            for &value in &block.insts {
                let inst = &self.function.values[value];
                writeln!(out, "    {} = {} {}", self.definition(value), self.op(&inst.op), self.operands(&inst.args))?;
            }
            writeln!(out, "    {}", self.term(&block.term))?;
        }
        Ok(())
    }
}

impl Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.kinds();
        let mut parts = Vec::new();
        let groups =
            [("any", Kinds::ANY), ("object", Kinds::OBJECT), ("string", Kinds::STRING), ("boolean", Kinds::BOOLEAN)];
        for (name, group) in groups {
            if rest.contains(group) {
                rest -= group;
                parts.push(name.to_owned());
            }
        }
        parts.extend(rest.iter_names().map(|(name, kind)| match self.numbers() {
            _ if kind != Kinds::NUMBER => name.to_lowercase(),
            Numbers::Int(range) => format!("int[{}, {}]", range.lo, range.hi),
            Numbers::Exactly(bits) => f64::from_bits(bits).to_string(),
            Numbers::Any(Hint::Integer) => "number~integer".into(),
            Numbers::Any(Hint::Fraction) => "number~fraction".into(),
            _ => "number".into(),
        }));
        if parts.is_empty() {
            return out.write_str("never");
        }
        parts.iter().enumerate().try_for_each(|(index, part)| {
            if index > 0 {
                out.write_char('|')?;
            }
            out.write_str(part)
        })
    }
}

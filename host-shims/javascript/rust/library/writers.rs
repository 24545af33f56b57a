//! JavaScript that checks a value against a type and writes it to the message `w`, as the module's reader for that
//! type expects it. Each type gets its own code, so that the engine's caches see one shape at each place.

use std::fmt::Write;

use medlar_front::library::{Choice, Interface, Literal, Type};
use medlar_imports::library::TYPED_ARRAYS;

use super::declarations::{literal, type_text};
use crate::quoted;

pub struct Writers<'a> {
    pub interface: &'a Interface,
    functions: String,
    /// How many functions and variables have been named.
    names: usize,
    is_written: Vec<bool>,
}

impl<'a> Writers<'a> {
    pub fn new(interface: &'a Interface) -> Self {
        Self { interface, functions: String::new(), names: 0, is_written: vec![false; interface.definitions.len()] }
    }

    /// The functions that the statements so far call.
    pub fn finish(self) -> String {
        self.functions
    }

    /// Statements for the value of a variable. `depth` is an expression.
    pub fn write(&mut self, ty: &Type, value: &str, label: &str, depth: &str) -> String {
        self.write_labelled(ty, value, &Label { expression: quoted(label), path: label }, depth)
    }

    /// As for `await`, a host function that is declared to give a promise may give its result.
    pub fn write_result(&mut self, ty: &Type, value: &str, label: &str) -> String {
        match self.interface.structure(ty) {
            Type::Promise(result) => self.promise(result, &format!("Promise.resolve({value})"), label),
            _ => self.write(ty, value, label, "0"),
        }
    }

    /// A statement that throws unless the value, at a glance, has the type. `label` is an expression.
    pub fn check(&self, ty: &Type, value: &str, label: &str) -> String {
        format!("if (!({})) {}", self.test(ty, value), self.mismatch(ty, value, label))
    }

    fn mismatch(&self, ty: &Type, value: &str, label: &str) -> String {
        let expected = match self.interface.structure(ty) {
            Type::Foreign(name) => format!("plain data (a {name} cannot be passed into a library)"),
            Type::Object(_) | Type::Dictionary(_) => "an object".into(),
            Type::Array(_) => "an array".into(),
            Type::Promise(_) => "a promise".into(),
            Type::Number | Type::Boolean | Type::String | Type::BigInt => {
                format!("a {}", type_text(self.interface, self.interface.structure(ty)))
            }
            other => type_text(self.interface, other),
        };
        format!("mismatch({label}, {}, {value});", quoted(&expected))
    }

    fn test(&self, ty: &Type, value: &str) -> String {
        match self.interface.structure(ty) {
            Type::Undefined => format!("{value} === undefined"),
            Type::Null => format!("{value} === null"),
            Type::Literal(it) => format!("{value} === {}", literal(it)),
            ty @ (Type::Boolean | Type::Number | Type::String | Type::BigInt) => {
                format!("typeof {value} === \"{}\"", type_text(self.interface, ty))
            }
            Type::TypedArray(kind) => format!("typedArrayKind({value}) === \"{}\"", TYPED_ARRAYS[*kind]),
            Type::Array(_) => format!("Array.isArray({value})"),
            Type::Tuple(parts) => format!("Array.isArray({value}) && {value}.length === {}", parts.len()),
            Type::Object(_) => format!("isRecord({value})"),
            Type::Dictionary(_) => format!("isDictionary({value})"),
            Type::Promise(_) => format!("isPromise({value})"),
            Type::Foreign(_) => "false".into(),
            Type::Unknown | Type::Union(_) | Type::Named(_) => "true".into(),
        }
    }

    fn write_labelled(&mut self, ty: &Type, value: &str, label: &Label, depth: &str) -> String {
        let check = match ty {
            Type::Unknown | Type::Union(_) | Type::Named(_) => String::new(),
            _ => self.check(ty, value, &label.expression) + " ",
        };
        check + &self.write_checked(ty, value, label, depth)
    }

    fn write_checked(&mut self, ty: &Type, value: &str, label: &Label, depth: &str) -> String {
        let (named, path) = (&label.expression, label.path);
        match ty {
            Type::Undefined | Type::Null | Type::Literal(_) | Type::Foreign(_) => String::new(),
            Type::Unknown => format!("writeUnknown(w, {value}, {named}, {depth});"),
            Type::Boolean => format!("w.number({value} ? 1 : 0);"),
            Type::Number => format!("w.number({value});"),
            Type::String => format!("w.string({value});"),
            Type::BigInt => format!("w.bigint({value});"),
            Type::TypedArray(_) => format!("w.typedArray({value});"),
            Type::Promise(result) => self.promise(result, value, path),
            Type::Named(_) => format!("{}(w, {value}, {named}, {depth});", self.function(ty, path)),
            Type::Dictionary(part) => {
                let path = format!("{path}[key]");
                format!("w.dictionary({value}, {}, {}, {depth});", self.function(part, &path), quoted(&path))
            }
            Type::Array(element) => {
                let (index, length) = (self.name("i"), self.name("n"));
                let each = self.part(element, &format!("{value}[{index}]"), &format!("{path}[]"), depth, false);
                let head = format!("let {index} = 0; {index} < {length}; {index}++");
                format!("const {length} = {value}.length; w.number({length}); for ({head}) {{ {each} }}")
            }
            Type::Tuple(parts) => {
                let part = |(at, ty)| self.part(ty, &format!("{value}[{at}]"), &format!("{path}[{at}]"), depth, false);
                parts.iter().enumerate().map(part).collect()
            }
            Type::Object(slots) => (slots.iter())
                .map(|slot| {
                    let (read, path) = (format!("{value}[{}]", quoted(&slot.name)), format!("{path}.{}", slot.name));
                    self.part(&slot.ty, &read, &path, depth, slot.is_optional)
                })
                .collect(),
            Type::Union(_) => self.choice(ty, value, label, depth),
        }
    }

    /// Reads a part of a value once, since a getter could answer differently the next time.
    fn part(&mut self, ty: &Type, read: &str, path: &str, depth: &str, is_optional: bool) -> String {
        let value = self.name("v");
        let mut write = self.write(ty, &value, path, depth);
        if is_optional {
            write = format!("if ({value} === undefined) w.number(0); else {{ w.number(1); {write} }}");
        }
        format!("\n  const {value} = {read}; {write}")
    }

    fn choice(&mut self, union: &Type, value: &str, label: &Label, depth: &str) -> String {
        let mut text = String::new();
        for (index, Choice { ty, discriminant }) in self.interface.choices(union).iter().enumerate() {
            let mut test = self.test(ty, value);
            if let Some((key, values)) = discriminant {
                let is = |it: &Literal| format!("{value}[{}] === {}", quoted(key), literal(it));
                _ = write!(test, " && ({})", values.iter().map(is).collect::<Vec<_>>().join(" || "));
            }
            _ = write!(
                text,
                "if ({test}) {{ w.number({index}); {} }}\n  else ",
                self.write_checked(ty, value, label, depth)
            );
        }
        text + &self.mismatch(union, value, &label.expression)
    }

    fn promise(&mut self, result: &Type, value: &str, path: &str) -> String {
        let path = format!("{path}, once awaited,");
        let write = match self.interface.structure(result) {
            // Whatever a `Promise<void>` gives is ignored.
            Type::Undefined => "() => {}".into(),
            _ => self.function(result, &path),
        };
        format!("w.promise({value}, {write}, {});", quoted(&path))
    }

    /// The name of a `WriteValue` for the type.
    fn function(&mut self, ty: &Type, path: &str) -> String {
        let interface = self.interface;
        let (name, path) = match *ty {
            Type::Unknown => return "writeUnknown".into(),
            Type::Named(id) if std::mem::replace(&mut self.is_written[id], true) => return format!("$type{id}"),
            Type::Named(id) => (format!("$type{id}"), &*interface.definitions[id].name),
            _ => (self.name("$write"), path),
        };
        let structure = interface.structure(ty);
        // Every cycle passes through the function of a named type. That of a union leaves the counting to its member.
        let is_container =
            |ty: &Type| matches!(ty, Type::Object(_) | Type::Array(_) | Type::Tuple(_) | Type::Dictionary(_));
        let counts = matches!(ty, Type::Named(_))
            && (is_container(structure) || interface.choices(structure).iter().any(|choice| is_container(&choice.ty)));
        let mut body = self.write_labelled(structure, "v", &Label { expression: "label".into(), path }, "depth");
        if counts {
            body = format!("w.enter(v, label, ++depth); {body}");
        }
        _ = writeln!(self.functions, "function {name}(w, v, label, depth) {{\n  {body}\n}}");
        name
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }
}

/// What a value is called in errors.
struct Label<'a> {
    expression: String,
    /// What the names of its parts start with.
    path: &'a str,
}

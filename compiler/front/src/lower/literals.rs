//! Literals of every kind, and property keys.

use medlar_ir::{BinaryOp, Const, JsOp, PropertyFlags, UnaryOp, Value};
use swc_atoms::Wtf8Atom;
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, MethodKind, PropName};

use super::Lowerer;
use super::objects::{Content, Draft, DraftKey, HIDDEN, Property};
use crate::source::Fault;
use crate::syntax::{Function, FunctionKind, Node, literal_method, literal_prototype, peel, qualified_name};

/// The letter of each bit of the flags that `createRegExp` takes.
const REGEXP_FLAGS: &str = "dgimsuvy";

/// What an anonymous function is named after.
#[derive(Clone, Copy)]
pub enum Naming<'n> {
    Text(&'n str),
    Key(Value, MethodKind),
}

impl<'a> Lowerer<'_, 'a> {
    pub fn literal(&mut self, literal: &ast::Lit) -> Value {
        match literal {
            ast::Lit::Str(text) => self.text(&text.value),
            ast::Lit::Bool(boolean) => self.boolean(boolean.value),
            ast::Lit::Null(_) => self.constant(Const::Null),
            ast::Lit::Num(number) => self.number(number.value),
            ast::Lit::BigInt(number) => {
                let (cache, digits) =
                    (self.unit.program.globals.push(Const::Undefined), self.string(&number.value.to_string()));
                self.at(number.span).once(cache, |lowerer| lowerer.call_helper("parseBigIntLiteral", &[digits]))
            }
            ast::Lit::Regex(regex) => {
                let bits = regex.flags.chars().filter_map(|letter| REGEXP_FLAGS.find(letter));
                let flags = self.number(bits.fold(0, |flags, bit| flags | 1 << bit).into());
                let operands = [self.string(&regex.exp), self.string(&regex.flags), flags];
                self.at(regex.span).call_helper("createRegExp", &operands)
            }
            ast::Lit::JSXText(it) => self.fail(Fault::unsupported(it.span, "JSX is")),
        }
    }

    pub(super) fn text(&mut self, text: &Wtf8Atom) -> Value {
        let units: Vec<u16> = text.to_ill_formed_utf16().collect();
        let atom = self.unit.program.tables.atoms.intern_units(&units);
        self.constant(Const::String(atom))
    }

    pub(super) fn template(&mut self, template: &'a ast::Tpl) -> Value {
        let mut result = None;
        let mut append = |lowerer: &mut Self, part| {
            result = Some(result.map_or(part, |before| lowerer.binary(BinaryOp::Add, before, part)));
        };
        for (index, quasi) in template.quasis.iter().enumerate() {
            match &quasi.cooked {
                Some(text) if text.is_empty() => {}
                Some(text) => {
                    let text = self.text(text);
                    append(self, text);
                }
                None => _ = self.fail(Fault::new(quasi.span, "Invalid escape sequence in template")),
            }
            if let Some(expr) = template.exprs.get(index) {
                let value = self.expression(expr);
                let text = self.at(expr.span()).unary(UnaryOp::ToString, value);
                append(self, text);
            }
        }
        result.unwrap_or_else(|| self.string(""))
    }

    /// The first argument of a tag, which is made once.
    pub(super) fn template_object(&mut self, template: &ast::Tpl) -> Value {
        let cache = self.unit.program.globals.push(Const::Undefined);
        self.once(cache, |lowerer| {
            let (mut cooked, mut raw) = (Vec::new(), Vec::new());
            for quasi in &template.quasis {
                cooked.push(match &quasi.cooked {
                    Some(text) => lowerer.text(text),
                    None => lowerer.undefined(),
                });
                raw.push(lowerer.string(&quasi.raw.replace("\r\n", "\n").replace('\r', "\n")));
            }
            let arrays = [lowerer.new_array(&cooked), lowerer.new_array(&raw)];
            lowerer.call_helper("templateObject", &arrays)
        })
    }

    /// `None` is an elision.
    pub(super) fn array(&mut self, elements: impl Iterator<Item = Option<&'a ast::ExprOrSpread>>) -> Value {
        let mut elements = elements.peekable();
        let mut leading = Vec::new();
        while let Some(element) = elements.next_if(|element| element.is_none_or(|it| it.spread.is_none())) {
            leading.push(match element {
                Some(element) => self.expression(&element.expr),
                None => self.hole(),
            });
        }
        let array = self.new_array(&leading);
        for element in elements {
            let Some(ast::ExprOrSpread { spread, expr }) = element else {
                self.call_helper("appendHole", &[array]);
                continue;
            };
            let value = self.expression(expr);
            if spread.is_some() {
                let text = self.iterable_text(expr);
                self.at(expr.span()).call_helper("spreadInto", &[array, value, text]);
            } else {
                self.js(JsOp::Push, &[array, value]);
            }
        }
        array
    }

    pub(super) fn object(&mut self, literal: &'a ast::ObjectLit) -> Value {
        let home = self.names.implicit_at.get(&Node::of(&literal.span)).copied();
        if home.is_some() {
            self.enter_scope_at(&literal.span);
        }
        let (mut draft, rest) = match &literal.props[..] {
            [ast::PropOrSpread::Spread(spread), rest @ ..] => self.start_from_spread(spread, rest),
            all => (Draft::new(self.plan_object(), None), all),
        };
        for property in rest {
            match property {
                ast::PropOrSpread::Prop(property) => {
                    if let Some((key, property)) = self.object_property(&mut draft, property) {
                        self.add_property(&mut draft, key, property);
                    }
                }
                ast::PropOrSpread::Spread(spread) => {
                    let source = self.expression(&spread.expr);
                    let object = self.complete(&mut draft);
                    self.at(spread.dot3_token).call_helper("copyProperties", &[object, source]);
                }
            }
        }
        let object = self.complete(&mut draft);
        home.into_iter().for_each(|home| self.initialize(home, object));
        object
    }

    /// Evaluates a property, and returns it unless it sets the prototype.
    pub(super) fn object_property(
        &mut self,
        draft: &mut Draft,
        property: &'a ast::Prop,
    ) -> Option<(DraftKey, Property)> {
        if let Some(prototype) = literal_prototype(property) {
            self.set_literal_prototype(draft, prototype);
            return None;
        }
        Some(match (property, literal_method(property)) {
            (_, Some((key, kind, function))) => {
                let key = self.draft_key(key);
                let method =
                    self.function(&Function::new(function, FunctionKind::Method), Naming::Key(key.value, kind));
                (key, Property::method(kind, method, PropertyFlags::PLAIN))
            }
            (ast::Prop::KeyValue(pair), _) => {
                let key = self.draft_key(&pair.key);
                (key, self.literal_value(&pair.value, Naming::Key(key.value, MethodKind::Method)))
            }
            (ast::Prop::Shorthand(name), _) => {
                let place = self.name_place(name);
                (self.string(&name.sym).into(), Property::data(self.load(place), PropertyFlags::PLAIN))
            }
            _ => return None,
        })
    }

    /// The prelude can give a property other attributes, with an intrinsic around its value.
    fn literal_value(&mut self, expr: &'a Expr, naming: Naming) -> Property {
        let wrapper = self.builtin_call(expr).filter(|_| self.unit.in_prelude);
        match wrapper.map(|(call, _, name)| (name, &call.args[..])) {
            Some(("hidden", [value])) => Property::data(self.expression(&value.expr), HIDDEN),
            Some(("permanent", [value])) => {
                let property = self.literal_value(&value.expr, naming);
                Property { flags: property.flags - PropertyFlags::CONFIGURABLE, ..property }
            }
            Some(("hiddenAccessor", [getter, setter])) => {
                let [getter, setter] = [getter, setter].map(|half| Some(self.expression(&half.expr)));
                let flags = PropertyFlags::CONFIGURABLE | PropertyFlags::ACCESSOR;
                Property { flags, content: Content::Accessor { getter, setter } }
            }
            _ => Property::data(self.named_expression(expr, naming), PropertyFlags::PLAIN),
        }
    }

    fn set_literal_prototype(&mut self, draft: &mut Draft, expr: &'a Expr) {
        let mut prototype = self.expression(expr);
        if !self.unit.in_prelude && self.as_const(prototype) != Some(Const::Null) {
            prototype = self.call_helper("literalPrototype", &[prototype]);
        }
        match draft {
            Draft::Planned { plan, .. } => plan.prototype = prototype,
            Draft::Made(object) => _ = self.js(JsOp::SetPrototype, &[*object, prototype]),
        }
    }

    fn draft_key(&mut self, key: &'a PropName) -> DraftKey {
        DraftKey { value: self.property_key(key), is_well_known_symbol: self.is_well_known_symbol(key) }
    }

    pub(super) fn is_well_known_symbol(&self, key: &PropName) -> bool {
        let names = key.as_computed().and_then(|key| qualified_name(peel(&key.expr)));
        names.is_some_and(|(object, _)| object.sym == "Symbol" && self.reference(&object.span).is_none())
    }

    /// A string, a symbol or a number.
    pub fn property_key(&mut self, key: &'a PropName) -> Value {
        match key {
            PropName::Ident(name) => self.string(&name.sym),
            PropName::Str(text) => self.text(&text.value),
            PropName::Num(number) => self.number(number.value),
            PropName::BigInt(number) => self.string(&number.value.to_string()),
            PropName::Computed(key) => {
                let value = self.expression(&key.expr);
                self.at(key.span).convert_to_key(value)
            }
        }
    }

    pub(super) fn convert_to_key(&mut self, value: Value) -> Value {
        match self.as_const(value) {
            Some(Const::String(_) | Const::Symbol(_) | Const::Number(_)) => value,
            _ => self.unary(UnaryOp::ToKey, value),
        }
    }

    /// The `name` of a function. It is a constant if the key is.
    pub fn function_name(&mut self, naming: Naming) -> Value {
        let (key, prefix) = match naming {
            Naming::Text(text) => return self.string(text),
            Naming::Key(key, MethodKind::Method) => (key, ""),
            Naming::Key(key, MethodKind::Getter) => (key, "get "),
            Naming::Key(key, MethodKind::Setter) => (key, "set "),
        };
        let tables = &self.unit.program.tables;
        let name = match self.as_const(key) {
            Some(Const::String(_)) if prefix.is_empty() => return key,
            Some(Const::String(name)) => tables.atoms.text(name),
            Some(Const::Number(bits)) => ryu_js::Buffer::new().format(f64::from_bits(bits)).to_owned(),
            Some(Const::Symbol(symbol)) => format!("[{}]", tables.atoms.text(tables.symbols[symbol].description)),
            _ => {
                let prefix = self.string(prefix);
                return self.call_helper("functionName", &[prefix, key]);
            }
        };
        self.string(&format!("{prefix}{name}"))
    }
}

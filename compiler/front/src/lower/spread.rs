//! An object literal that begins with a spread. V8 departs from the standard's order of keys there: up to the next
//! spread or computed key, it leaves out what a later property replaces, and defines accessors last.

use medlar_ir::JsOp;
use swc_ecma_ast as ast;
use swc_ecma_ast::{MethodKind, Prop, PropName, PropOrSpread};

use super::Lowerer;
use super::objects::Draft;
use crate::syntax::{literal_method, literal_prototype};

impl<'a> Lowerer<'_, 'a> {
    /// Returns the object, and the properties that are still to be added.
    pub(super) fn start_from_spread(
        &mut self,
        spread: &'a ast::SpreadElement,
        mut rest: &'a [PropOrSpread],
    ) -> (Draft, &'a [PropOrSpread]) {
        let source = self.expression(&spread.expr);
        let mut draft = Draft::Made(self.at(spread.dot3_token).js(JsOp::Copy, &[source]));
        let mut accessors = Vec::new();
        while let [PropOrSpread::Prop(property), later @ ..] = rest
            && !key_of(property).is_some_and(PropName::is_computed)
        {
            rest = later;
            let Some((key, evaluated)) = self.object_property(&mut draft, property) else { continue };
            if later.iter().filter_map(PropOrSpread::as_prop).any(|other| replaces(other, property)) {
                continue;
            }
            match kind_of(property) {
                MethodKind::Getter | MethodKind::Setter if name_of(property).is_some() => {
                    accessors.push((key, evaluated))
                }
                _ => self.add_property(&mut draft, key, evaluated),
            }
        }
        accessors.into_iter().for_each(|(key, accessor)| self.add_property(&mut draft, key, accessor));
        (draft, rest)
    }
}

fn replaces(later: &Prop, earlier: &Prop) -> bool {
    let kinds = [later, earlier].map(kind_of);
    let are_halves = kinds.contains(&MethodKind::Getter) && kinds.contains(&MethodKind::Setter);
    !are_halves && name_of(later).is_some() && name_of(later) == name_of(earlier)
}

/// `Method` stands for any data property.
fn kind_of(property: &Prop) -> MethodKind {
    literal_method(property).map_or(MethodKind::Method, |it| it.1)
}

fn key_of(property: &Prop) -> Option<&PropName> {
    property.as_key_value().map(|pair| &pair.key).or_else(|| Some(literal_method(property)?.0))
}

/// Numbers are listed apart from names, so they need no place.
fn name_of(property: &Prop) -> Option<&str> {
    match (property, key_of(property)) {
        _ if literal_prototype(property).is_some() => None,
        (Prop::Shorthand(name), _) => Some(&name.sym),
        (_, Some(PropName::Ident(name))) => Some(&name.sym),
        (_, Some(PropName::Str(text))) => text.value.as_str(),
        _ => None,
    }
}

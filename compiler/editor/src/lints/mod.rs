//! Warnings about code that compiles, but is probably not what was meant.

mod cases;
mod names;
mod unused;

use std::rc::Rc;

use medlar_front::Diagnostic;

use crate::Project;
use crate::document::Document;

/// None for a file with a syntax error, since what was left out of it may be what uses or declares a name.
pub fn all(project: &Project, document: &Rc<Document>) -> Vec<Diagnostic> {
    if !document.tree.errors.is_empty() {
        return Vec::new();
    }
    let mut warnings = cases::missing(project, document);
    if !document.index.has_dynamic_scope {
        warnings.extend(names::unknown(document));
        warnings.extend(names::assigned_constants(document));
        warnings.extend(unused::bindings(document));
    }
    warnings
}

//! Finds, before names are bound, what a module may load at run time, and what a CommonJS module seems to export.

use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::Expr;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::{Target, literal_text, peel, qualified_name};

#[derive(Default)]
pub struct Scan {
    pub required: Vec<(String, Span)>,
    pub imported: Vec<(String, Span)>,
    pub exports: Vec<Atom>,
    /// The specifiers of modules whose exports it passes on.
    pub reexports: Vec<String>,
    /// Whether it calls `createRequire`.
    pub creates_require: bool,
    /// The variables that are declared with the result.
    require_aliases: Vec<Atom>,
}

impl Visit for Scan {
    fn visit_call_expr(&mut self, call: &ast::CallExpr) {
        let first = call.args.first().map(|arg| &*arg.expr);
        let specifier = first.and_then(literal_text).map(|text| (text, call.span));
        self.creates_require |= is_create_require(call);
        match call.callee.as_expr().map(|callee| peel(callee)) {
            None if call.callee.is_import() => self.imported.extend(specifier),
            Some(Expr::Ident(name)) if name.sym == "require" || self.require_aliases.contains(&name.sym) => {
                self.required.extend(specifier);
            }
            Some(Expr::Call(inner)) if is_create_require(inner) => self.required.extend(specifier),
            Some(callee) => match called_name(callee) {
                Some("defineProperty") if first.is_some_and(is_exports) => {
                    self.exports.extend(call.args.get(1).and_then(|key| literal_text(&key.expr)).map(Atom::from));
                }
                Some("__exportStar" | "__export") => self.reexports.extend(first.and_then(required_text)),
                _ => {}
            },
            None => {}
        }
        call.visit_children_with(self);
    }

    fn visit_assign_expr(&mut self, assign: &ast::AssignExpr) {
        if let Target::Member(member) = Target::of_assignment(&assign.left) {
            let name = match &member.prop {
                ast::MemberProp::Computed(key) => literal_text(&key.expr).map(Atom::from),
                other => other.as_ident().map(|name| name.sym.clone()),
            };
            if is_exports(&member.obj) {
                self.exports.extend(name);
            } else if member.obj.is_ident_ref_to("module") && name.is_some_and(|name| name == "exports") {
                self.replace_exports(&assign.right);
            }
        }
        assign.visit_children_with(self);
    }

    fn visit_var_declarator(&mut self, declarator: &ast::VarDeclarator) {
        if declarator.init.as_ref().and_then(|value| peel(value).as_call()).is_some_and(is_create_require) {
            self.require_aliases.extend(declarator.name.as_ident().map(|name| name.sym.clone()));
        }
        declarator.visit_children_with(self);
    }

    fn visit_ts_type(&mut self, _: &ast::TsType) {}
}

impl Scan {
    fn replace_exports(&mut self, value: &Expr) {
        self.reexports.extend(required_text(value));
        for property in peel(value).as_object().into_iter().flat_map(|literal| &literal.props) {
            match property {
                ast::PropOrSpread::Spread(spread) => self.reexports.extend(required_text(&spread.expr)),
                ast::PropOrSpread::Prop(property) => self.exports.extend(match &**property {
                    ast::Prop::Shorthand(name) => Some(name.sym.clone()),
                    ast::Prop::KeyValue(ast::KeyValueProp { key, .. })
                    | ast::Prop::Method(ast::MethodProp { key, .. }) => match key {
                        ast::PropName::Str(text) => Some(text.value.to_atom_lossy().into_owned()),
                        other => other.as_ident().map(|name| name.sym.clone()),
                    },
                    _ => None,
                }),
            }
        }
    }
}

fn is_exports(expr: &Expr) -> bool {
    peel(expr).is_ident_ref_to("exports")
        || qualified_name(expr).is_some_and(|(object, name)| object.sym == "module" && name == "exports")
}

fn called_name(callee: &Expr) -> Option<&str> {
    callee.as_ident().map(|name| &*name.sym).or_else(|| Some(qualified_name(callee)?.1))
}

/// Bundlers import it under such names as `__createRequire` and `createRequire$1`.
fn is_create_require(call: &ast::CallExpr) -> bool {
    let name = call.callee.as_expr().and_then(|callee| called_name(peel(callee)));
    name.is_some_and(|name| name.contains("createRequire"))
}

fn required_text(expr: &Expr) -> Option<String> {
    let call =
        peel(expr).as_call().filter(|call| call.callee.as_expr().is_some_and(|it| it.is_ident_ref_to("require")))?;
    literal_text(&call.args.first()?.expr)
}

//! Imports and exports, those of types included.

use std::ops::Range;
use std::rc::Rc;

use medlar_front::syntax::{Target, qualified_name};
use swc_atoms::Atom;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Ident, ImportSpecifier, ModuleDecl};
use swc_ecma_visit::VisitWith;

use super::declare::removal_from;
use super::terms::{self, Term, name_bytes, unknown};
use super::walk::Indexer;
use super::{Declared, Export, Kind, MODULE_SCOPE, Meaning, Removal, SymbolId, Usage};
use crate::document::bytes;

fn exported_by(module: &str, name: Atom) -> Rc<Term> {
    Term::Member(Term::Module(module.into()).into(), name, Meaning::Either).into()
}

impl Indexer<'_> {
    pub(super) fn module_declaration(&mut self, decl: &ModuleDecl) {
        match decl {
            ModuleDecl::Import(import) => self.import(import),
            ModuleDecl::ExportDecl(export) => {
                // Around the block of a namespace lies the scope of its members.
                self.exporting_to = Some(self.index.scopes[self.scope].parent.unwrap_or(MODULE_SCOPE));
                if self.is_ambient && self.scope != MODULE_SCOPE && self.exporting_to == Some(MODULE_SCOPE) {
                    self.exporting_to = None;
                }
                self.declaration(&export.decl);
                self.exporting_to = None;
            }
            ModuleDecl::ExportNamed(list) => self.export_list(list),
            ModuleDecl::ExportAll(export) => {
                let module = self.specifier(&export.src);
                self.index.stars.push(module);
            }
            ModuleDecl::ExportDefaultDecl(export) => self.export_default(export),
            ModuleDecl::ExportDefaultExpr(export) => {
                match export.expr.as_ident() {
                    Some(name) => self.refer(name, Meaning::Either, Usage::Read),
                    None => export.expr.visit_with(self),
                }
                self.export_value("default".into(), bytes(export), &export.expr);
            }
            _ => decl.visit_children_with(self),
        }
    }

    fn specifier(&mut self, text: &ast::Str) -> String {
        let specifier = text.value.to_string_lossy().into_owned();
        self.index.specifiers.push((specifier.clone(), bytes(text)));
        specifier
    }

    fn import(&mut self, import: &ast::ImportDecl) {
        let (module, all) = (self.specifier(&import.src), &import.specifiers);
        let first_named = all.iter().position(ImportSpecifier::is_named).unwrap_or(all.len());
        for (index, specifier) in all.iter().enumerate() {
            let (own, local) = (bytes(specifier), specifier.local());
            let term = match specifier {
                ImportSpecifier::Named(it) => exported_by(
                    &module,
                    it.imported.as_ref().map_or_else(|| local.sym.clone(), |it| it.atom().into_owned()),
                ),
                ImportSpecifier::Default(_) => exported_by(&module, "default".into()),
                ImportSpecifier::Namespace(_) => Term::Module(module.clone()).into(),
            };
            let rest = self.tree.text.get(own.end..).unwrap_or_default();
            let through_comma = self.tree.text.len() - rest.trim_start().trim_start_matches(',').trim_start().len();
            let removal = match specifier {
                _ if all.len() == 1 => Removal::Statement(bytes(import)),
                ImportSpecifier::Namespace(_) => Removal::Text(removal_from(all, index)),
                ImportSpecifier::Named(_) if index > first_named => Removal::Text(removal_from(all, index)),
                _ => Removal::Text(own.start..through_comma),
            };
            let declared = Declared { removal, ..Declared::new(Kind::Import, name_bytes(local), bytes(import)) };
            self.declare(&local.sym, declared, Some(term.clone()), Some(term));
        }
    }

    fn export_list(&mut self, list: &ast::NamedExport) {
        let module = list.src.as_ref().map(|text| self.specifier(text));
        for specifier in &list.specifiers {
            let (name, term) = match (specifier, &module) {
                (ast::ExportSpecifier::Namespace(it), Some(module)) => (&it.name, Term::Module(module.clone()).into()),
                (ast::ExportSpecifier::Named(it), Some(module)) => {
                    (it.exported.as_ref().unwrap_or(&it.orig), exported_by(module, it.orig.atom().into_owned()))
                }
                (ast::ExportSpecifier::Named(it), None) => {
                    if let ast::ModuleExportName::Ident(local) = &it.orig {
                        self.refer(local, Meaning::Either, Usage::Mention);
                    }
                    (it.exported.as_ref().unwrap_or(&it.orig), Term::Name(bytes(&it.orig).start).into())
                }
                _ => continue,
            };
            let kind = if specifier.is_namespace() { Kind::Namespace } else { Kind::Import };
            self.export(name.atom().into_owned(), term, Declared::new(kind, bytes(name), bytes(list)));
        }
    }

    fn export_default(&mut self, export: &ast::ExportDefaultDecl) {
        let anonymous = Ident::new_no_ctxt("default".into(), export.span.shrink_to_lo());
        let id = match &export.decl {
            ast::DefaultDecl::Fn(it) => self.function_name(it.ident.as_ref().unwrap_or(&anonymous), &it.function),
            ast::DefaultDecl::Class(it) => self.class_name(it.ident.as_ref().unwrap_or(&anonymous), &it.class),
            ast::DefaultDecl::TsInterfaceDecl(it) => self.interface(it),
        };
        if !export.decl.is_ts_interface_decl() {
            export.decl.visit_children_with(self);
        }
        self.index.symbols[id].is_needed = true;
        if self.index.symbols[id].declarations.len() == 1 {
            self.export_symbol("default".into(), id);
        }
    }

    /// For `exports.name = …`, `module.exports.name = …` and `module.exports = …`.
    pub(super) fn commonjs_export(&mut self, assign: &ast::AssignExpr) {
        let (Target::Member(member), true) = (Target::of_assignment(&assign.left), self.tree.is_commonjs) else {
            return;
        };
        let Some(name) = terms::property_name(&member.prop).filter(|_| self.scope == MODULE_SCOPE) else { return };
        let is_exports = member.obj.is_ident_ref_to("exports")
            || qualified_name(&member.obj).is_some_and(|(object, name)| object.sym == "module" && name == "exports");
        match assign.right.as_object() {
            _ if is_exports => self.export_value(name, bytes(assign), &assign.right),
            _ if !(member.obj.is_ident_ref_to("module") && name == "exports") => {}
            Some(literal) => {
                for it in literal.props.iter().filter_map(|it| terms::of_property(it.as_prop()?, false)) {
                    self.export(it.name, it.term, it.declared);
                }
            }
            None => self.export_value("default".into(), bytes(assign), &assign.right),
        }
    }

    fn export_value(&mut self, name: Atom, extent: Range<usize>, value: &Expr) {
        let body = terms::body_start(value);
        let kind = if body.is_some() { Kind::Function } else { Kind::Const };
        let term = if value.is_member() { unknown() } else { terms::of_expr(value) };
        self.export(name, term, Declared::new(kind, extent.start..extent.start, extent).with_body(body));
    }

    pub(super) fn export_symbol(&mut self, name: Atom, id: SymbolId) {
        self.export(name, Term::Symbol(id).into(), self.index.symbols[id].declarations[0].clone());
    }

    fn export(&mut self, name: Atom, term: Rc<Term>, declared: Declared) {
        self.index.exports.push(Export { name, term, declared });
    }
}

//! What a module imports and exports. As when Node strips types, only what is marked `type` is left out.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Ident, ModuleDecl, ModuleExportName, ModuleItem, Stmt};

use crate::source::Fault;
use crate::syntax::{declared_names, is_only_a_type};

#[derive(Default)]
pub struct Interface {
    pub requests: Vec<Request>,
    pub imports: Vec<(Ident, Import)>,
    pub exports: IndexMap<Atom, Export, FxBuildHasher>,
    /// The requests of `export *`.
    pub stars: Vec<usize>,
}

#[derive(Clone)]
pub struct Request {
    pub specifier: String,
    pub span: Span,
}

pub struct Import {
    pub request: usize,
    /// `None` for the namespace object.
    pub name: Option<Atom>,
    pub span: Span,
}

pub enum Export {
    Local(Atom, Span),
    Indirect(Import),
}

impl Interface {
    /// Also rewrites `export default` as a declaration of the name `default`, which no program can write.
    pub fn extract(body: &mut [ModuleItem]) -> Result<Self, Fault> {
        let mut interface = Self::default();
        for item in body {
            let ModuleItem::ModuleDecl(decl) = item else { continue };
            match decl {
                ModuleDecl::Import(import) if !import.type_only => interface.add_import(import)?,
                ModuleDecl::ExportNamed(export) if !export.type_only => interface.add_export_list(export)?,
                ModuleDecl::ExportAll(export) if !export.type_only => {
                    let request = interface.request(&export.src);
                    interface.stars.push(request);
                }
                ModuleDecl::ExportDecl(export) => interface.add_declaration(&export.decl, None)?,
                ModuleDecl::ExportDefaultDecl(_) | ModuleDecl::ExportDefaultExpr(_) => {
                    let taken = std::mem::replace(item, ast::EmptyStmt { span: Span::default() }.into());
                    if let Some(decl) = default_declaration(taken) {
                        interface.add_declaration(&decl, Some("default"))?;
                        *item = Stmt::Decl(decl).into();
                    }
                }
                ModuleDecl::TsImportEquals(import) if !import.is_type_only => {
                    return Err(Fault::unsupported(import.span, "`import =` is"));
                }
                ModuleDecl::TsExportAssignment(export) => return Err(Fault::unsupported(export.span, "`export =` is")),
                _ => {}
            }
        }
        Ok(interface)
    }

    /// With those that are only exported again.
    pub fn all_imports(&self) -> impl Iterator<Item = &Import> {
        let passed_on = self.exports.values().filter_map(|export| match export {
            Export::Indirect(import) => Some(import),
            Export::Local(..) => None,
        });
        self.imports.iter().map(|(_, import)| import).chain(passed_on)
    }

    fn request(&mut self, specifier: &ast::Str) -> usize {
        self.requests.push(Request { specifier: specifier.value.to_string_lossy().into_owned(), span: specifier.span });
        self.requests.len() - 1
    }

    fn add_import(&mut self, import: &ast::ImportDecl) -> Result<(), Fault> {
        if import.phase != ast::ImportPhase::Evaluation {
            return Err(Fault::unsupported(import.span, "import phases are"));
        }
        let request = self.request(&import.src);
        for specifier in &import.specifiers {
            let name = match specifier {
                ast::ImportSpecifier::Named(named) if named.is_type_only => continue,
                ast::ImportSpecifier::Named(named) => {
                    Some(named.imported.as_ref().map_or_else(|| named.local.sym.clone(), name_of))
                }
                ast::ImportSpecifier::Default(_) => Some("default".into()),
                ast::ImportSpecifier::Namespace(_) => None,
            };
            self.imports.push((specifier.local().clone(), Import { request, name, span: specifier.span() }));
        }
        Ok(())
    }

    fn add_export_list(&mut self, list: &ast::NamedExport) -> Result<(), Fault> {
        let request = list.src.as_ref().map(|specifier| self.request(specifier));
        for specifier in &list.specifiers {
            let span = specifier.span();
            let (exported, name) = match specifier {
                ast::ExportSpecifier::Named(named) if !named.is_type_only => {
                    (named.exported.as_ref().unwrap_or(&named.orig), Some(name_of(&named.orig)))
                }
                ast::ExportSpecifier::Namespace(namespace) => (&namespace.name, None),
                _ => continue,
            };
            let export = match request {
                Some(request) => Export::Indirect(Import { request, name, span }),
                None => Export::Local(name.unwrap_or_default(), span),
            };
            self.add_export(name_of(exported), export, span)?;
        }
        Ok(())
    }

    fn add_declaration(&mut self, decl: &Decl, exported_as: Option<&str>) -> Result<(), Fault> {
        if is_only_a_type(decl) {
            return Ok(());
        }
        for local in declared_names(decl) {
            let is_merged =
                matches!(decl, Decl::TsEnum(_) | Decl::TsModule(_)) && self.exports.contains_key(&local.sym);
            if !is_merged {
                let name = exported_as.map_or_else(|| local.sym.clone(), Atom::from);
                self.add_export(name, Export::Local(local.sym.clone(), local.span), local.span)?;
            }
        }
        Ok(())
    }

    fn add_export(&mut self, name: Atom, export: Export, span: Span) -> Result<(), Fault> {
        match self.exports.insert(name.clone(), export) {
            Some(Export::Local(_, first) | Export::Indirect(Import { span: first, .. })) => {
                Err(Fault::duplicate(span, first, format!("Duplicate export of '{name}'")))
            }
            None => Ok(()),
        }
    }
}

fn name_of(name: &ModuleExportName) -> Atom {
    match name {
        ModuleExportName::Ident(ident) => ident.sym.clone(),
        ModuleExportName::Str(text) => text.value.to_atom_lossy().into_owned(),
    }
}

fn default_declaration(item: ModuleItem) -> Option<Decl> {
    let span = item.span();
    let anonymous = || Ident::new_no_ctxt("default".into(), span);
    match item.module_decl()? {
        ModuleDecl::ExportDefaultExpr(export) => {
            let variable =
                ast::VarDeclarator { span, name: anonymous().into(), init: Some(export.expr), definite: false };
            let kind = ast::VarDeclKind::Const;
            Some(ast::VarDecl { span, kind, decls: vec![variable], ..ast::VarDecl::default() }.into())
        }
        ModuleDecl::ExportDefaultDecl(export) => match export.decl {
            ast::DefaultDecl::Class(ast::ClassExpr { ident, class }) => {
                Some(ast::ClassDecl { ident: ident.unwrap_or_else(anonymous), declare: false, class }.into())
            }
            ast::DefaultDecl::Fn(ast::FnExpr { ident, function }) => {
                Some(ast::FnDecl { ident: ident.unwrap_or_else(anonymous), declare: false, function }.into())
            }
            ast::DefaultDecl::TsInterfaceDecl(_) => None,
        },
        _ => None,
    }
}

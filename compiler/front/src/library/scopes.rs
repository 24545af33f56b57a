//! Finds the declaration of a type. It may be in a file that the program never loads, so files are read anew.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, ModuleDecl, ModuleItem};

use crate::{Reader, Tree};

pub struct Scopes {
    reader: Reader,
    trees: FxHashMap<PathBuf, Option<Rc<Tree>>>,
    /// The exports that the current search has been through.
    visited: FxHashSet<(PathBuf, String)>,
}

/// A file that declares a type, and the name that it has there.
pub type Home = (Rc<Tree>, String);

/// Those of types with this name. An interface may have several.
pub fn declarations_of<'a>(tree: &'a Tree, name: &'a str) -> impl Iterator<Item = &'a Decl> {
    tree.body.iter().filter_map(declaration_in).filter(move |decl| match decl {
        Decl::TsInterface(it) => it.id.sym == name,
        Decl::TsTypeAlias(it) => it.id.sym == name,
        Decl::TsEnum(it) => it.id.sym == name,
        Decl::Class(it) => it.ident.sym == name,
        _ => false,
    })
}

pub fn declaration_in(item: &ModuleItem) -> Option<&Decl> {
    match item {
        ModuleItem::Stmt(stmt) => stmt.as_decl(),
        ModuleItem::ModuleDecl(decl) => Some(&decl.as_export_decl()?.decl),
    }
}

impl Scopes {
    pub fn new(reader: Reader) -> Self {
        Self { reader, trees: FxHashMap::default(), visited: FxHashSet::default() }
    }

    /// For `name`, or `namespace.name`, as it is written in a file.
    pub fn find(&mut self, path: &Path, namespace: Option<&str>, name: &str) -> Option<Home> {
        self.visited.clear();
        let tree = self.tree(path)?;
        let Some(namespace) = namespace else { return self.in_scope(&tree, name) };
        let (import, _) = import_of(&tree, namespace).filter(|(_, specifier)| specifier.is_namespace())?;
        self.imported(&tree, &import.src, name)
    }

    fn tree(&mut self, path: &Path) -> Option<Rc<Tree>> {
        self.trees.entry(path.to_owned()).or_insert_with(|| self.reader.read(path).ok().map(Rc::new)).clone()
    }

    fn in_scope(&mut self, tree: &Rc<Tree>, name: &str) -> Option<Home> {
        if declarations_of(tree, name).next().is_some() {
            return Some((tree.clone(), name.to_owned()));
        }
        let (import, specifier) = import_of(tree, name)?;
        let imported = specifier.as_named()?.imported.as_ref().map_or(name.into(), |it| it.atom().to_string());
        self.imported(tree, &import.src, &imported)
    }

    /// Node never sees an import of types, so its specifier may be one that only TypeScript resolves.
    fn imported(&mut self, importer: &Tree, specifier: &ast::Str, name: &str) -> Option<Home> {
        let specifier = specifier.value.to_string_lossy();
        let stem = specifier.strip_suffix(".js").unwrap_or(&specifier);
        let candidates = [".ts", ".d.ts", "/index.ts"].map(|ending| format!("{stem}{ending}"));
        let path = candidates
            .iter()
            .map(String::as_str)
            .chain([&*specifier])
            .find_map(|it| self.reader.resolve(&importer.path, it))?;
        let tree = self.tree(&path).filter(|_| self.visited.insert((path, name.to_owned())))?;
        self.exported(&tree, name)
    }

    fn exported(&mut self, tree: &Rc<Tree>, name: &str) -> Option<Home> {
        let decls = || tree.body.iter().filter_map(ModuleItem::as_module_decl);
        for list in decls().filter_map(ModuleDecl::as_export_named) {
            let mut specifiers = list.specifiers.iter().filter_map(ast::ExportSpecifier::as_named);
            if let Some(found) = specifiers.find(|it| *it.exported.as_ref().unwrap_or(&it.orig).atom() == name) {
                return match &list.src {
                    Some(source) => self.imported(tree, source, &found.orig.atom()),
                    None => self.in_scope(tree, &found.orig.atom()),
                };
            }
        }
        if declarations_of(tree, name).next().is_some() {
            return Some((tree.clone(), name.to_owned()));
        }
        decls().filter_map(ModuleDecl::as_export_all).find_map(|all| self.imported(tree, &all.src, name))
    }
}

fn import_of<'a>(tree: &'a Tree, local: &str) -> Option<(&'a ast::ImportDecl, &'a ast::ImportSpecifier)> {
    let mut imports = tree.body.iter().filter_map(|item| item.as_module_decl()?.as_import());
    imports.find_map(|import| Some((import, import.specifiers.iter().find(|it| it.local().sym == local)?)))
}

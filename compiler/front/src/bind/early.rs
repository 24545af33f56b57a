//! Early errors that the parser misses, other than declaring a name twice.

use rustc_hash::FxHashSet;
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::{EsReserved, Ident, Stmt};

use super::binder::Binder;
use crate::source::Fault;
use crate::syntax::{Function, FunctionKind, Key, Member, is_named};

impl Binder {
    /// The parser lets some reserved words through: those with escapes, and those in shorthand properties.
    pub(super) fn check_name(&mut self, name: &Ident) {
        // An anonymous default export is declared as `default`, and `package` is only reserved in strict code.
        let is_reserved = (name.sym.is_reserved() && !matches!(&*name.sym, "default" | "package"))
            || (self.context.is_strict && name.sym.is_reserved_in_strict_mode(false))
            || (self.context.is_async && name.sym == "await");
        if is_reserved {
            self.fail(Fault::new(name.span, "Unexpected reserved word"));
        }
    }

    /// For a name that is declared or assigned.
    pub(super) fn check_target_name(&mut self, name: &Ident) {
        self.check_name(name);
        if self.context.is_strict && name.sym.is_reserved_in_strict_bind() {
            self.fail(Fault::new(name.span, "Unexpected eval or arguments in strict mode"));
        }
    }

    pub(super) fn check_parameters(&mut self, syntax: &Function) {
        if !self.context.is_strict && matches!(syntax.kind, FunctionKind::Plain(_)) && syntax.has_simple_parameters() {
            return;
        }
        let mut seen = FxHashSet::default();
        let mut names = syntax.params.iter().flat_map(|param| param.target.names());
        if let Some(repeated) = names.find(|name| !seen.insert(&name.sym)) {
            self.fail(Fault::new(repeated.span, "Duplicate parameter name not allowed in this context"));
        }
    }

    /// Only in sloppy code, and only a plain function, may be a branch of `if`.
    pub(super) fn check_bare_function(&mut self, decl: &ast::FnDecl) {
        if self.context.is_strict || Function::declared(decl).is_coroutine() {
            self.misplaced_function(decl);
        }
    }

    /// For the body of a loop, or of a label that is not itself in a list of statements.
    pub(super) fn check_body(&mut self, body: &Stmt) {
        body.as_decl().and_then(ast::Decl::as_fn_decl).into_iter().for_each(|decl| self.misplaced_function(decl));
    }

    fn misplaced_function(&mut self, decl: &ast::FnDecl) {
        self.fail(Fault::new(decl.span(), "Functions can only be declared at top level or inside a block"));
    }

    /// With the engine that the runtime has, so a literal that passes here compiles there.
    pub(super) fn check_regex(&mut self, regex: &ast::Regex) {
        let ast::Regex { span, exp, flags } = regex;
        let is_unicode = flags.contains(['u', 'v']);
        let pattern: Vec<u32> =
            if is_unicode { exp.chars().map(u32::from).collect() } else { exp.encode_utf16().map(u32::from).collect() };
        let options = regress::Flags { no_opt: true, ..regress::Flags::from(&**flags) };
        if flags.contains('u') && flags.contains('v') {
            self.fail(Fault::new(*span, "Invalid regular expression flags"));
        } else if let Err(error) = regress::Regex::from_unicode(pattern.into_iter(), options) {
            self.fail(Fault::new(*span, format!("Invalid regular expression: /{exp}/{flags}: {error}")));
        }
    }

    pub(super) fn check_members(&mut self, class: &ast::Class) {
        for member in Member::all(class) {
            if let Member::Method { key: Key::Public(key), is_static: true, .. }
            | Member::Field { key: Key::Public(key), is_static: true, .. } = member
                && is_named(key, "prototype")
            {
                self.fail(Fault::new(key.span(), "Classes may not have a static property named 'prototype'"));
            }
        }
        for member in &class.body {
            match member {
                ast::ClassMember::AutoAccessor(it) => self.fail(Fault::unsupported(it.span, "`accessor` fields are")),
                ast::ClassMember::Method(it) => self.reject_decorators(&it.function.decorators),
                ast::ClassMember::PrivateMethod(it) => self.reject_decorators(&it.function.decorators),
                ast::ClassMember::ClassProp(it) => self.reject_decorators(&it.decorators),
                ast::ClassMember::PrivateProp(it) => self.reject_decorators(&it.decorators),
                _ => {}
            }
        }
        self.reject_decorators(&class.decorators);
    }

    fn reject_decorators(&mut self, decorators: &[ast::Decorator]) {
        decorators.iter().for_each(|decorator| self.fail(Fault::unsupported(decorator.span, "decorators are")));
    }
}

//! Early errors that the parser misses, other than declaring a name twice.

use std::iter::successors;

use rustc_hash::FxHashMap;
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{EsReserved, Expr, Ident, Stmt};

use super::binder::Binder;
use crate::source::Fault;
use crate::syntax::{Function, FunctionKind, Key, Member, is_named};

const MISPLACED_FUNCTION: &str = "Functions can only be declared at top level or inside a block";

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

    /// A function's own directive also decides what the function may be called.
    pub(super) fn check_declared_name(&mut self, name: &Ident, syntax: &Function) {
        let is_reserved = name.sym.is_reserved_in_strict_bind() || name.sym.is_reserved_in_strict_mode(false);
        if is_reserved && syntax.has_directive("use strict") {
            self.fail(Fault::new(name.span, format!("A strict function cannot be named '{}'", name.sym)));
        }
    }

    /// The parser takes a few declarations that are out of place for expressions.
    pub(super) fn check_expression_statement(&mut self, stmt: &ast::ExprStmt) {
        let mut first = &*stmt.expr;
        if let Expr::Assign(assign) = first
            && let Some(ast::SimpleAssignTarget::Member(member)) = assign.left.as_simple()
        {
            self.check_let_bracket(member);
            first = &member.obj;
        }
        match first {
            Expr::Fn(function) => self.fail(Fault::new(function.function.span, MISPLACED_FUNCTION)),
            Expr::Member(member) => self.check_let_bracket(member),
            _ => {}
        }
    }

    fn check_let_bracket(&mut self, member: &ast::MemberExpr) {
        if member.prop.is_computed() && member.obj.is_ident_ref_to("let") {
            self.fail(Fault::new(member.span, "Lexical declaration cannot appear in a single-statement context"));
        }
    }

    /// For the expression itself, and not those within it.
    pub(super) fn check_expression(&mut self, expr: &Expr) {
        let is_import = |expr: &Expr| expr.as_call().is_some_and(|call| call.callee.is_import());
        match expr {
            Expr::New(new)
                if successors(Some(&new.callee), |it| Some(&it.as_member()?.obj)).any(|it| is_import(it)) =>
            {
                self.fail(Fault::new(new.span, "Cannot use new with import"));
            }
            Expr::Call(call) if is_import(expr) => {
                let spread = call.args.iter().find_map(|arg| arg.spread);
                spread.into_iter().for_each(|span| self.fail(Fault::new(span, "Unexpected token '...'")));
            }
            Expr::Lit(ast::Lit::Str(ast::Str { span, raw: Some(raw), .. })) => {
                self.check_escapes(*span, raw, self.context.is_strict.then_some("strict mode"));
            }
            Expr::Tpl(template) => {
                template.quasis.iter().for_each(|it| self.check_escapes(it.span, &it.raw, Some("template strings")));
            }
            _ => {}
        }
    }

    /// `modern_place` names where the text is, if that allows no escape with a digit but `\0`.
    fn check_escapes(&mut self, span: Span, mut raw: &str, modern_place: Option<&str>) {
        while let Some((_, escape)) = raw.split_once('\\') {
            let is_legacy = matches!(escape.as_bytes(), [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..]);
            let code_point = escape.strip_prefix("u{").and_then(|rest| rest.split('}').next());
            if let (true, Some(place)) = (is_legacy, modern_place) {
                return self.fail(Fault::new(span, format!("Octal escape sequences are not allowed in {place}")));
            } else if code_point.is_some_and(|digits| digits.contains('_')) {
                return self.fail(Fault::new(span, "Invalid Unicode escape sequence"));
            }
            raw = escape.strip_prefix('\\').unwrap_or(escape);
        }
    }

    pub(super) fn check_resource_name(&mut self, name: &Ident) {
        if name.sym == "let" {
            self.fail(Fault::new(name.span, "let is disallowed as a lexically bound name"));
        }
    }

    /// Only sloppy code may give the one `var` of a `for … in` a value first.
    pub(super) fn refuse_loop_initializer(&mut self, list: &ast::VarDecl, variable: &ast::VarDeclarator) {
        let Some(init) = &variable.init else { return };
        self.fail(if list.kind == ast::VarDeclKind::Var && variable.name.is_ident() && !self.context.is_strict {
            Fault::unsupported(init.span(), "an initializer in `for … in` is")
        } else {
            Fault::new(init.span(), "for-in loop variable declaration may not have an initializer")
        });
    }

    pub(super) fn check_parameters(&mut self, syntax: &Function) {
        if !self.context.is_strict && matches!(syntax.kind, FunctionKind::Plain(_)) && syntax.has_simple_parameters() {
            return;
        }
        let mut seen = FxHashMap::default();
        let mut names = syntax.params.iter().flat_map(|param| param.target.names());
        if let Some(repeated) = names.find(|name| *seen.entry(&name.sym).or_insert(name.span) != name.span) {
            let first = seen.get(&repeated.sym).copied().unwrap_or_default();
            self.fail(Fault::duplicate(repeated.span, first, "Duplicate parameter name not allowed in this context"));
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
        self.fail(Fault::new(decl.span(), MISPLACED_FUNCTION));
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

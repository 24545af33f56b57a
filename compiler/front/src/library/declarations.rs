//! Finds the exports of the entry, and the functions that the program declares without defining.

use rustc_hash::FxHashMap;
use swc_common::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Expr, Pat};
use swc_ecma_visit::{Visit, VisitWith};

use super::annotations::{Annotations, Place, inferred, is_foreign_class};
use super::scopes::{Scopes, declaration_in};
use super::{Export, HostFunction, Interface, Signature, Slot, Type};
use crate::bind::{BindingId, BindingKind, Names};
use crate::lower::NODE_GLOBALS;
use crate::modules::{Format, Graph, Linker, ModuleId};
use crate::source::{Fault, Source};
use crate::syntax::{Node, declared_names, is_only_a_type, peel};
use crate::{Code, Reader, is_in_package};

/// The most parameters that a Wasm function can have is 1,000.
const MAX_PARAMS: usize = 500;
/// How many times `const a = b` is followed.
const MAX_ALIASES: usize = 16;

pub struct Described {
    pub interface: Interface,
    /// The variable of each export.
    pub bindings: Vec<BindingId>,
    pub warnings: Vec<Fault>,
}

struct Describer<'a> {
    graph: &'a Graph,
    names: &'a Names,
    annotations: Annotations,
    /// Each top-level declaration, with the span of its name.
    declarations: FxHashMap<BindingId, (&'a Decl, Span)>,
    warnings: Vec<Fault>,
}

/// What an export is, as far as its declaration shows.
enum Nature {
    Function(Signature),
    Constant(Type),
    Undecided,
    /// Why it cannot be exported.
    LeftOut(&'static str),
}

/// The parts of a function, an arrow or the type of one.
struct Header<'a> {
    span: Span,
    type_params: Option<&'a ast::TsTypeParamDecl>,
    params: Vec<&'a Pat>,
    result: Option<&'a ast::TsTypeAnn>,
    is_async: bool,
    /// It must get exactly the arguments that the host gave.
    counts_arguments: bool,
}

impl<'a> From<&'a ast::Function> for Header<'a> {
    fn from(it: &'a ast::Function) -> Self {
        let (type_params, result) = (it.type_params.as_deref(), it.return_type.as_deref());
        let params = it.params.iter().map(|param| &param.pat).collect();
        let mut search = ArgumentsSearch(false);
        it.visit_children_with(&mut search);
        Self { span: it.span, type_params, params, result, is_async: it.is_async, counts_arguments: search.0 }
    }
}

impl<'a> From<&'a ast::ArrowExpr> for Header<'a> {
    fn from(it: &'a ast::ArrowExpr) -> Self {
        let (type_params, result) = (it.type_params.as_deref(), it.return_type.as_deref());
        Self {
            span: it.span,
            type_params,
            params: it.params.iter().collect(),
            result,
            is_async: it.is_async,
            counts_arguments: false,
        }
    }
}

struct ArgumentsSearch(bool);

impl Visit for ArgumentsSearch {
    fn visit_ident(&mut self, name: &ast::Ident) {
        self.0 |= name.sym == "arguments";
    }

    fn visit_function(&mut self, _: &ast::Function) {}
}

struct AssignmentSearch<'a> {
    names: &'a Names,
    id: BindingId,
    found: usize,
}

impl AssignmentSearch<'_> {
    fn target(&mut self, name: &ast::Ident) {
        let reference = self.names.reference_at.get(&Node::of(&name.span));
        self.found += usize::from(reference.is_some_and(|it| it.binding == self.id));
    }
}

impl Visit for AssignmentSearch<'_> {
    fn visit_binding_ident(&mut self, name: &ast::BindingIdent) {
        self.target(&name.id);
    }

    fn visit_update_expr(&mut self, update: &ast::UpdateExpr) {
        peel(&update.arg).as_ident().into_iter().for_each(|name| self.target(name));
        update.visit_children_with(self);
    }
}

pub fn describe(graph: &Graph, names: &Names, reader: Reader) -> Result<Described, Fault> {
    let annotations = Annotations::new(Scopes::new(reader));
    let mut describer = Describer { graph, names, annotations, declarations: FxHashMap::default(), warnings: vec![] };
    graph.order.iter().for_each(|&id| describer.module(id));
    let entry = &graph.modules[graph.entry()];
    let exports = Linker::new(graph, names).namespace(graph.entry());
    if entry.format != Format::Standard || exports.is_empty() {
        let fault = Fault::new(entry.span, "a library's entry must be an ES module with exports");
        return Err(fault.with_code(Code::MissingExport).with_hint("write `export function …`"));
    }
    let bindings = exports.into_iter().filter_map(|(name, binding)| describer.export(name, binding)).collect();
    Ok(Described { interface: describer.annotations.interface, bindings, warnings: describer.warnings })
}

impl<'a> Describer<'a> {
    fn source(&self, span: Span) -> &'a Source {
        self.graph.sources.containing(span.lo)
    }

    fn warn(&mut self, span: Span, message: String, hint: &str) {
        self.warnings.push(Fault::new(span, message).with_code(Code::UnsupportedApi).with_hint(hint));
    }

    fn module(&mut self, id: ModuleId) {
        for decl in self.graph.modules[id].body.iter().filter_map(declaration_in) {
            match decl {
                Decl::Fn(function) if function.declare => self.host_function(function),
                _ if is_only_a_type(decl) => {}
                _ => {
                    let declared = |name: &ast::Ident| Some((self.names.top_level(id, &name.sym)?, (decl, name.span)));
                    self.declarations.extend(declared_names(decl).into_iter().filter_map(declared));
                }
            }
        }
    }

    fn host_function(&mut self, declared: &'a ast::FnDecl) {
        let (name, span) = (declared.ident.sym.to_string(), declared.ident.span);
        if NODE_GLOBALS.split(' ').any(|global| global == name) || is_in_package(&self.source(span).path) {
            return;
        }
        let signature = self.signature(Header::from(&*declared.function));
        self.check(&name, span, &signature.result);
        let function = HostFunction { name, comment: self.comment(span), signature };
        let functions = &mut self.annotations.interface.host_functions;
        match functions.iter_mut().find(|other| other.name == function.name) {
            // Overloads, or files that disagree.
            Some(other) if other.signature != function.signature => other.signature = Signature::unknown(),
            Some(_) => {}
            None => functions.push(function),
        }
    }

    fn export(&mut self, name: &str, binding: BindingId) -> Option<BindingId> {
        let span = self.declarations.get(&binding).map_or(self.graph.modules[self.graph.entry()].span, |it| it.1);
        let (as_function, as_constant) = match self.nature(binding, MAX_ALIASES) {
            Nature::Function(signature) => (Some(signature), None),
            Nature::Constant(ty) => (None, Some(ty)),
            Nature::Undecided => (Some(Signature::unknown()), Some(Type::Unknown)),
            Nature::LeftOut(reason) => {
                self.warn(
                    span,
                    format!("`{name}` is left out of the library: {reason}"),
                    "export functions that use it",
                );
                return None;
            }
        };
        for param in as_function.iter().flat_map(|it| it.params.iter().chain(&it.rest)) {
            self.check(name, span, &param.ty);
        }
        let export = Export { name: name.into(), comment: self.comment(span), as_function, as_constant };
        self.annotations.interface.exports.push(export);
        Some(binding)
    }

    fn check(&mut self, name: &str, span: Span, incoming: &Type) {
        if let Some(part) = self.annotations.interface.foreign_part(incoming, &mut Vec::new()) {
            let message = format!("a {part} cannot be passed into a library, so `{name}` throws when given one");
            self.warn(span, message, "pass plain data, and call the host through a `declare function`");
        }
    }

    fn nature(&mut self, id: BindingId, aliases_left: usize) -> Nature {
        let binding = &self.names.bindings[id];
        match self.declarations.get(&id).copied() {
            None if matches!(binding.kind, BindingKind::Namespace(_)) => Nature::LeftOut("it is a namespace"),
            Some((Decl::TsModule(_), _)) => Nature::LeftOut("it is a namespace"),
            Some((Decl::Class(_), _)) => Nature::LeftOut("it is a class"),
            Some((Decl::TsEnum(_), _)) => Nature::Constant(Type::Unknown),
            Some((Decl::Fn(_), _)) if binding.is_reassigned => Nature::Function(Signature::unknown()),
            Some((Decl::Fn(function), _)) => Nature::Function(self.signature(Header::from(&*function.function))),
            Some((Decl::Var(variables), span)) => {
                let own = variables.decls.iter().find(|it| it.name.as_ident().is_some_and(|it| it.id.span == span));
                if self.changes(id) {
                    return Nature::LeftOut("it changes, and the host would have only a copy");
                }
                own.map_or(Nature::Undecided, |variable| self.variable(variable, aliases_left))
            }
            _ => Nature::Undecided,
        }
    }

    /// To the binder, the declaration of a `var` is itself an assignment.
    fn changes(&self, id: BindingId) -> bool {
        let binding = &self.names.bindings[id];
        if binding.kind != BindingKind::Var {
            return binding.is_reassigned;
        }
        let mut search = AssignmentSearch { names: self.names, id, found: 0 };
        let homes = self.graph.modules.iter().filter(|it| self.names.top_level(it.0, &binding.name) == Some(id));
        homes.for_each(|(_, module)| module.body.visit_with(&mut search));
        search.found > 1
    }

    fn variable(&mut self, variable: &ast::VarDeclarator, aliases_left: usize) -> Nature {
        let annotation = variable.name.as_ident().and_then(|name| name.type_ann.as_deref());
        if let Some(function) = annotation.and_then(|it| it.type_ann.as_ts_fn_or_constructor_type()?.as_ts_fn_type()) {
            let params: Vec<_> = function.params.iter().cloned().map(as_pattern).collect();
            let (type_params, result) = (function.type_params.as_deref(), Some(&*function.type_ann));
            let header = Header {
                span: function.span,
                type_params,
                params: params.iter().collect(),
                result,
                is_async: false,
                counts_arguments: false,
            };
            return Nature::Function(self.signature(header));
        }
        let Some(value) = variable.init.as_deref().map(peel) else { return Nature::Undecided };
        match value {
            Expr::Arrow(arrow) => Nature::Function(self.signature(arrow.into())),
            Expr::Fn(function) => Nature::Function(self.signature(Header::from(&*function.function))),
            Expr::Class(_) => Nature::LeftOut("it is a class"),
            Expr::Ident(name) => match self.names.reference_at.get(&Node::of(&name.span)) {
                Some(reference) if aliases_left > 0 && !self.changes(reference.binding) => {
                    self.nature(reference.binding, aliases_left - 1)
                }
                _ => Nature::Undecided,
            },
            _ if cannot_be_copied(value) => Nature::LeftOut("it is not plain data"),
            _ => match self.annotations.annotation(&Place::new(&self.source(variable.span).path), annotation) {
                Type::Unknown if may_be_function(value) => Nature::Undecided,
                Type::Unknown => Nature::Constant(inferred(value)),
                ty if matches!(self.annotations.interface.structure(&ty), Type::Foreign(_) | Type::Unknown) => {
                    Nature::Undecided
                }
                ty => Nature::Constant(ty),
            },
        }
    }

    fn signature(&mut self, header: Header) -> Signature {
        let source = self.source(header.span);
        let place = Place::new(&source.path).within(header.type_params, &[]);
        let mut signature = Signature { params: Vec::new(), rest: None, result: Type::Unknown };
        for (index, &param) in header.params.iter().enumerate() {
            let (target, default) = match param {
                Pat::Assign(assign) => (&*assign.left, Some(&*assign.right)),
                _ => (param, None),
            };
            let (annotation, is_marked) = match target {
                Pat::Ident(it) => (&it.type_ann, it.id.optional),
                Pat::Array(it) => (&it.type_ann, it.optional),
                Pat::Object(it) => (&it.type_ann, it.optional),
                Pat::Rest(it) => (&it.type_ann, false),
                _ => (&None, false),
            };
            let ty = match default.filter(|_| annotation.is_none() && source.is_typescript()) {
                Some(default) => inferred(default),
                None => self.annotations.annotation(&place, annotation.as_deref()),
            };
            let named = target.as_rest().map_or(target, |rest| &rest.arg).as_ident();
            let name = named.map_or_else(|| format!("argument{}", index + 1), |it| it.id.sym.to_string());
            match self.annotations.interface.structure(&ty) {
                _ if !target.is_rest() => {
                    signature.params.push(Slot { name, ty, is_optional: is_marked || default.is_some() })
                }
                Type::Array(element) => {
                    signature.rest = Some(Slot { name, ty: (**element).clone(), is_optional: false })
                }
                _ => signature.rest = Some(Slot { name, ty: Type::Unknown, is_optional: false }),
            }
        }
        if header.params.len() > MAX_PARAMS || header.counts_arguments {
            signature = Signature::unknown();
        }
        signature.result = match self.annotations.annotation(&place, header.result) {
            Type::Unknown if header.is_async => Type::Promise(Type::Unknown.into()),
            ty => ty,
        };
        signature
    }

    /// The doc comment that ends on the line before a name.
    fn comment(&self, name: Span) -> Option<String> {
        let source = self.source(name);
        let before = source.text.get(..source.range(name).start)?;
        let above = before[..before.rfind('\n')?].trim_end().strip_suffix("*/")?;
        let comment = &above[above.rfind("/**")?..];
        (!comment.contains("*/")).then(|| format!("{}*/", comment.replace('\r', "")))
    }
}

fn as_pattern(param: ast::TsFnParam) -> Pat {
    match param {
        ast::TsFnParam::Ident(it) => it.into(),
        ast::TsFnParam::Array(it) => it.into(),
        ast::TsFnParam::Rest(it) => it.into(),
        ast::TsFnParam::Object(it) => it.into(),
    }
}

fn may_be_function(value: &Expr) -> bool {
    match value {
        Expr::Bin(binary) => binary.op.may_short_circuit(),
        _ => !matches!(
            value,
            Expr::Lit(_) | Expr::Tpl(_) | Expr::Unary(_) | Expr::Array(_) | Expr::Object(_) | Expr::New(_)
        ),
    }
}

/// As far as a glance shows.
fn cannot_be_copied(value: &Expr) -> bool {
    match peel(value) {
        Expr::Arrow(_) | Expr::Fn(_) | Expr::Class(_) | Expr::Lit(ast::Lit::Regex(_)) => true,
        Expr::New(new) => new.callee.as_ident().is_some_and(|class| is_foreign_class(&class.sym)),
        Expr::Array(array) => array.elems.iter().flatten().any(|element| cannot_be_copied(&element.expr)),
        Expr::Object(object) => object.props.iter().filter_map(|it| it.as_prop()).any(|property| match &**property {
            ast::Prop::KeyValue(pair) => cannot_be_copied(&pair.value),
            other => !other.is_shorthand(),
        }),
        _ => false,
    }
}

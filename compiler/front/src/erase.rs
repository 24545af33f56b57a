//! The text of TypeScript as Node runs it, and as functions show it: with spaces where the types were.

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{ClassMember, Expr, ModuleItem};
use swc_ecma_visit::{Visit, VisitWith};

use crate::source::Source;
use crate::syntax::is_only_a_type;

const MODIFIERS: [&str; 6] = ["abstract", "override", "private", "protected", "public", "readonly"];

/// Every byte keeps its offset.
pub fn erase_types(source: &Source, body: &[ModuleItem]) -> String {
    let mut eraser = Eraser { source, text: source.text.clone().into_bytes() };
    body.visit_with(&mut eraser);
    String::from_utf8(eraser.text).expect("whole characters are replaced")
}

struct Eraser<'a> {
    source: &'a Source,
    text: Vec<u8>,
}

impl Eraser<'_> {
    fn blank(&mut self, span: Span) {
        let bytes = self.text.get_mut(self.source.range(span)).unwrap_or_default();
        bytes.iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
    }

    /// Blanks the first occurrence of each of these.
    fn blank_within(&mut self, from: BytePos, to: BytePos, tokens: &[&str]) {
        let text = self.source.text_at(Span::new(from, to)).unwrap_or_default();
        for (offset, token) in tokens.iter().filter_map(|token| text.find(token).zip(Some(token))) {
            let start = from + BytePos(offset as u32);
            self.blank(Span::new(start, start + BytePos(token.len() as u32)));
        }
    }

    /// The modifiers before the key of a member, and the mark after it.
    fn member(&mut self, member: Span, key: Span) {
        self.blank_within(member.lo, key.lo, &MODIFIERS);
        self.blank_mark(key.hi);
    }

    fn blank_mark(&mut self, at: BytePos) {
        self.blank_within(at, at + BytePos(1), &["?", "!"]);
    }
}

impl Visit for Eraser<'_> {
    fn visit_ts_type_ann(&mut self, annotation: &ast::TsTypeAnn) {
        self.blank(annotation.span);
    }

    fn visit_ts_type_param_decl(&mut self, parameters: &ast::TsTypeParamDecl) {
        self.blank(parameters.span);
    }

    fn visit_ts_type_param_instantiation(&mut self, arguments: &ast::TsTypeParamInstantiation) {
        self.blank(arguments.span);
    }

    fn visit_function(&mut self, function: &ast::Function) {
        if let Some(this) = &function.this_param {
            self.blank(this.span);
            function.params.first().into_iter().for_each(|next| self.blank_within(this.span.hi, next.span.lo, &[","]));
        }
        function.visit_children_with(self);
    }

    fn visit_binding_ident(&mut self, name: &ast::BindingIdent) {
        if name.id.optional || name.type_ann.is_some() {
            self.blank_mark(name.id.span.lo + BytePos(name.id.sym.len() as u32));
        }
        name.visit_children_with(self);
    }

    fn visit_decl(&mut self, decl: &ast::Decl) {
        if is_only_a_type(decl) { self.blank(decl.span()) } else { decl.visit_children_with(self) }
    }

    fn visit_expr(&mut self, whole: &Expr) {
        match whole {
            Expr::TsAs(ast::TsAsExpr { expr, span, .. })
            | Expr::TsConstAssertion(ast::TsConstAssertion { expr, span })
            | Expr::TsNonNull(ast::TsNonNullExpr { expr, span })
            | Expr::TsSatisfies(ast::TsSatisfiesExpr { expr, span, .. }) => self.blank(span.with_lo(expr.span_hi())),
            _ => {}
        }
        whole.visit_children_with(self);
    }

    fn visit_class(&mut self, class: &ast::Class) {
        if let (Some(first), Some(last)) = (class.implements.first(), class.implements.last()) {
            self.blank_within(class.span.lo, first.span.lo, &[" implements"]);
            self.blank(first.span.to(last.span));
        }
        class.visit_children_with(self);
    }

    fn visit_class_member(&mut self, member: &ClassMember) {
        match member {
            ClassMember::Method(it) if it.function.body.is_some() => self.member(it.span, it.key.span()),
            ClassMember::Constructor(it) if it.body.is_some() => self.member(it.span, it.key.span()),
            ClassMember::ClassProp(it) if !it.declare && !it.is_abstract => self.member(it.span, it.key.span()),
            ClassMember::PrivateProp(it) => self.member(it.span, it.key.span),
            ClassMember::PrivateMethod(_) | ClassMember::StaticBlock(_) | ClassMember::Empty(_) => {}
            _ => self.blank(member.span()),
        }
        member.visit_children_with(self);
    }
}

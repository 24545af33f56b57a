//! Uses of names that throw when they are reached.

use medlar_front::{Code, Diagnostic, Fix, Label, NODE_GLOBALS, closest, foreign_name};
use rustc_hash::FxHashSet;

use crate::document::Document;
use crate::index::{Kind, Meaning, Reference, Usage};

const LANGUAGE_NAMES: [&str; 4] = ["Infinity", "NaN", "arguments", "undefined"];
const LITERALS: [&str; 3] = ["false", "null", "true"];
const COMMONJS_NAMES: [&str; 5] = ["__dirname", "__filename", "exports", "module", "require"];
const BROWSER_NAMES: [&str; 3] = ["document", "self", "window"];
/// Each search for a suggestion looks at every name in scope.
const MOST_SUGGESTIONS: usize = 100;

pub fn unknown(document: &Document) -> Vec<Diagnostic> {
    let index = &document.index;
    let unbound = || index.references.iter().filter(|it| it.symbol.is_none() && it.usage != Usage::Mention);
    let mut known: FxHashSet<&str> = globals(document).chain(index.own_globals.iter().map(|it| &**it)).collect();
    // A file that asks whether a name exists is written for several hosts. In a script, assigning one makes it.
    let vouches = |it: &&Reference| it.usage == Usage::Probe || it.usage == Usage::Write && document.tree.is_commonjs;
    known.extend(unbound().filter(vouches).map(|it| &*it.name));
    known.extend(BROWSER_NAMES.into_iter().filter(|_| unbound().any(|it| it.usage == Usage::Probe)));
    let unknown = unbound().filter(|it| !known.contains(&*it.name)).enumerate();
    unknown.map(|(count, reference)| report_unknown(document, reference, count < MOST_SUGGESTIONS)).collect()
}

fn globals(document: &Document) -> impl Iterator<Item = &str> {
    let given: &[&str] = if document.tree.is_commonjs { &COMMONJS_NAMES } else { &[] };
    NODE_GLOBALS.split(' ').chain(LANGUAGE_NAMES).chain(given.iter().copied())
}

fn report_unknown(document: &Document, reference: &Reference, suggests: bool) -> Diagnostic {
    let (index, name) = (&document.index, &*reference.name);
    let warning = document.warning(Code::UnknownName, reference.span.clone(), format!("`{name}` is not defined"));
    let (hint, replacement) = if let Some(spelling) = foreign_name(name) {
        (Some(spelling.hint.into()), spelling.replacement)
    } else if COMMONJS_NAMES.contains(&name) {
        (Some("an ES module has `import`, `export` and `import.meta` in place of CommonJS's names".into()), None)
    } else {
        let in_scope = index.scopes_from(reference.scope).flat_map(|scope| scope.names.values());
        let values = in_scope.map(|&id| &index.symbols[id]).filter(|it| it.term(Meaning::Value).is_some());
        let candidates = values.map(|it| &*it.name).chain(globals(document)).chain(LITERALS);
        let meant = suggests.then(|| closest(name, candidates)).flatten();
        (meant.map(|it| format!("did you mean `{it}`?")), meant)
    };
    let written = |it: &str| if reference.usage == Usage::Shorthand { format!("{name}: {it}") } else { it.into() };
    let fixes = replacement.map(|it| Fix::replace(reference.span.clone(), &written(it)));
    Diagnostic { hint, fixes: fixes.into_iter().collect(), ..warning }
}

pub fn assigned_constants(document: &Document) -> Vec<Diagnostic> {
    let report = |reference: &Reference| {
        let declared = &document.index.symbols[reference.symbol?].declarations[0];
        let what = match declared.kind {
            Kind::Const => "a constant",
            Kind::Import => "an import",
            _ => return None,
        };
        let message = format!("`{}` is {what}, so assigning to it throws", reference.name);
        let (path, source) = (document.tree.path.clone(), document.tree.text.clone());
        let label = Label { message: "declared here".into(), path, source, span: declared.name.clone() };
        let keyword = declared.extent.start..declared.extent.start + "const".len();
        let is_keyword = document.text(keyword.clone()) == "const" && keyword.end <= declared.name.start;
        let fix =
            is_keyword.then(|| Fix { title: "Declare it with `let`".into(), edits: vec![(keyword, "let".into())] });
        let warning = document.warning(Code::ConstantAssignment, reference.span.clone(), message);
        Some(Diagnostic { labels: vec![label], fixes: fix.into_iter().collect(), ..warning })
    };
    let writes = document.index.references.iter().filter(|it| matches!(it.usage, Usage::Write | Usage::Update));
    writes.filter_map(report).collect()
}

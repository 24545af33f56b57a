//! Formats TypeScript and JavaScript, in one style. It does not depend on the compiler, and builds for wasm32.

use std::path::Path;
use std::sync::LazyLock;

use dprint_plugin_typescript::configuration::{Configuration, ConfigurationBuilder, SortOrder};
use dprint_plugin_typescript::{FormatTextOptions, format_text};

const LINE_WIDTH: u32 = 100;
/// A pass can break a line that the next would lay out in another way.
const MOST_PASSES: usize = 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

static STYLE: LazyLock<Configuration> = LazyLock::new(|| {
    ConfigurationBuilder::new()
        .deno()
        .line_width(LINE_WIDTH)
        .ignore_node_comment_text("dprint-ignore")
        .ignore_file_comment_text("dprint-ignore-file")
        .import_declaration_sort_named_imports(SortOrder::Maintain)
        .export_declaration_sort_named_exports(SortOrder::Maintain)
        .build()
});

/// Gives text that formatting again leaves as it is. A byte order mark stays, and lines end as the first one does.
///
/// The text must be within the compiler's limits on nesting, since the formatter recurses.
pub fn format(path: &Path, text: &str) -> Result<String, String> {
    let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let has_returns = body.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    let mut passes = vec![body.replace("\r\n", "\n")];
    while passes.len() <= MOST_PASSES {
        let next = one_pass(path, &passes[passes.len() - 1])?;
        // Where layouts take turns, the same one is chosen from whichever of them comes first.
        let Some(chosen) = passes.iter().skip_while(|&it| *it != next).min() else {
            passes.push(next);
            continue;
        };
        let mark = &text[..text.len() - body.len()];
        return Ok(format!("{mark}{}", chosen.replace('\n', if has_returns { "\r\n" } else { "\n" })));
    }
    Err(format!("its layout does not settle in {MOST_PASSES} passes"))
}

fn one_pass(path: &Path, text: &str) -> Result<String, String> {
    let options =
        FormatTextOptions { path, extension: None, text: text.into(), config: &STYLE, external_formatter: None };
    let formatted =
        format_text(options).map_err(|error| error.to_string().lines().next().unwrap_or_default().to_owned())?;
    Ok(formatted.unwrap_or_else(|| text.into()))
}

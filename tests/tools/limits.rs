//! Bad input gets an error, and never a crash.

use std::fs::{self, File};
use std::path::Path;

use medlar_editor::Position;

use crate::support::{Sandbox, repository};
use crate::{MAIN, project};

const COMMANDS: [&[&str]; 5] = [&["check"], &["fmt"], &["decls"], &["explain"], &["build", "--emit", "ir"]];

#[track_caller]
fn assert_refused(sandbox: &Sandbox, commands: &[&[&str]], reason: &str) {
    for command in commands {
        let outcome = sandbox.medlar(&[command, &["main.ts"][..]].concat());
        let is_clear =
            outcome.stderr.starts_with("error: ") && outcome.stderr.contains(reason) && outcome.stderr.len() < 1500;
        assert!(outcome.code == Some(1) && is_clear, "{command:?} {reason}: {outcome:?}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let shapes = [
        ("(", "nested more than 1000"),
        ("[{a:", "nested more than 1000"),
        ("`${", "nested more than 1000"),
        ("f<a,", "`<` are open"),
        ("!", "tokens long"),
        ("a=>", "tokens long"),
        ("while (a)\n", "tokens long"),
        ("keyof\n", "tokens long"),
        ("a\nin\n", "tokens long"),
    ];
    for (opening, reason) in shapes {
        assert_refused(&Sandbox::holding(&[("main.ts", &opening.repeat(100_000))]), &COMMANDS, reason);
    }
}

#[test]
fn binary_and_huge_files_are_refused() {
    let sandbox = Sandbox::new();
    for bytes in [(0..=255).cycle().take(100_000).collect(), vec![0; 100_000], b"\xff\xfea\0=\x001\0".to_vec()] {
        sandbox.put("main.ts", bytes);
        assert_refused(&sandbox, &COMMANDS, "binary file");
    }
    File::create(sandbox.path("main.ts")).unwrap().set_len(500 << 20).unwrap();
    assert_refused(&sandbox, &COMMANDS, "limit of 64 MiB");
}

#[test]
fn the_formatter_has_its_own_limits() {
    let nested = |open: &str, close: &str, depth| format!("{}1{};\n", open.repeat(depth), close.repeat(depth));
    for (open, close, fits, too_deep) in
        [("compute(a,", ")", 12, 60), ("{", "}", 90, 900), ("if (a) ", "", 90, 900), ("f(()=>{", "})", 22, 300)]
    {
        assert_refused(
            &Sandbox::holding(&[("main.ts", &nested(open, close, too_deep))]),
            &[&["fmt"]],
            "too much to format",
        );
        assert_eq!(
            Sandbox::holding(&[("main.ts", &nested(open, close, fits))]).medlar(&["fmt"]).code,
            Some(0),
            "{open}"
        );
    }
}

#[test]
fn generated_code_is_within_the_limits() {
    let sources = [
        format!("export const table = [{}];", "1 << 3, -1, { a: [2] },".repeat(30_000)),
        format!("export const text = {}'';", "'line' +\n".repeat(9000)),
        format!("export let a = 0;\n{}", "if (a < 1) a++\nwhile (a < 1) {}\n".repeat(10_000)),
        format!("export const deep = {}{};", "[".repeat(990), "]".repeat(990)),
    ];
    for source in sources {
        let outcome = Sandbox::holding(&[("main.ts", &source)]).medlar(&["check", "--deny-warnings"]);
        assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    }
}

/// `MEDLAR_MUTANTS` sets how many are tried.
#[test]
fn truncated_and_mutated_sources_get_answers() {
    const PIECES: [&str; 20] = [
        "(", ")", "{", "}", "[", "`", "${", "'", "/", "/*", "\\", "<", "é", "🍐", "\r", "\u{2028}", " and ", "#", "=>",
        " export ",
    ];
    let cases = crate::files_in(&repository().join("tests/cases")).into_iter().filter(|it| it.0.ends_with(".ts"));
    let sources: Vec<_> = cases.map(|it| fs::read_to_string(it.1).unwrap()).filter(|it| it.len() > 10).collect();
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let (count, mut refused) = (std::env::var("MEDLAR_MUTANTS").map_or(400, |it| it.parse().unwrap()), 0);
    for _ in 0..count {
        let mut text = sources[below(sources.len())].clone();
        let at = text.floor_char_boundary(below(text.len()));
        match below(3) {
            0 => text.truncate(at),
            1 => text.insert_str(at, PIECES[below(PIECES.len())]),
            _ => text.replace_range(at..text.floor_char_boundary(at + 1 + below(12)), ""),
        }
        let (main, position) = (Path::new(MAIN), Position { line: 1 + below(30) as u32, column: 1 + below(40) as u32 });
        let answer = || {
            let project = project(&[("main.ts", &text)]);
            let diagnostics = project.check(&[main.to_owned()]).diagnostics;
            for diagnostic in &diagnostics {
                let rendered = medlar_driver::render(diagnostic, main, medlar_driver::Style::Plain);
                assert!(
                    rendered.contains(&format!(":{}", project.problem(diagnostic).location.start.line))
                        || text.is_empty()
                );
            }
            drop((
                project.outline(main),
                project.hover(main, position, None),
                project.actions(main),
                project.exports(main),
            ));
            drop(project.can_format(main).map(|()| medlar_format::format(main, &text)));
            diagnostics.iter().any(|it| it.severity == medlar_driver::Severity::Error)
        };
        refused += usize::from(std::panic::catch_unwind(answer).unwrap_or_else(|_| panic!("a crash on:\n{text}")));
    }
    assert!(refused > count / 4, "{refused}");
}

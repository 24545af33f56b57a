//! Each folder of `tests/diagnostics` is a program with something wrong.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use medlar_editor::Code;
use serde_json::Value;

use crate::client::Client;
use crate::support::{Sandbox, repository};
use crate::{MAIN, apply, codes, files_in, installed, list, problems, project};

fn folders() -> Vec<PathBuf> {
    fs::read_dir(repository().join("tests/diagnostics")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// What the playground computes: the same files, in memory.
fn in_memory(folder: &Path) -> Vec<medlar_editor::Problem> {
    let files: Vec<_> =
        files_in(folder).into_iter().map(|(name, path)| (name, fs::read_to_string(path).unwrap())).collect();
    project(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>()).problems(Path::new(MAIN))
}

#[test]
fn every_diagnostic_has_a_snapshot() {
    let mut seen = BTreeSet::new();
    for folder in folders() {
        let outcome = Sandbox::copy_of(&folder).medlar(&["check", "main.ts"]);
        let mut text = format!("{}{}exit code {}\n", outcome.stderr, outcome.stdout, outcome.code.unwrap());
        for problem in in_memory(&folder) {
            seen.insert(problem.code);
            let source = fs::read_to_string(folder.join(&problem.location.file)).unwrap();
            text += &format!("\n{} at {}\n", problem.code, problem.location);
            for fix in &problem.fixes {
                let fixed = apply(&source, fix);
                let only_in = |a: &str, b: &str, sign| -> String {
                    let is_changed = |line: &&str| {
                        a.lines().filter(|it| it == line).count() > b.lines().filter(|it| it == line).count()
                    };
                    a.lines().filter(is_changed).map(|line| format!("  {sign} {line}\n")).collect()
                };
                text += &format!("  {}\n{}{}", fix.title, only_in(&source, &fixed, '-'), only_in(&fixed, &source, '+'));
            }
        }
        insta::assert_snapshot!(folder.file_name().unwrap().to_str().unwrap(), text);
    }
    assert_eq!(seen, Code::ALL.iter().map(|code| code.name()).collect());
}

#[test]
fn check_build_the_server_and_the_playground_agree_on_places() {
    for folder in folders() {
        let sandbox = Sandbox::copy_of(&folder);
        let checked = sandbox.json(&["check", "--json", "main.ts"]);
        let place =
            |at: &Value| format!("{}:{}:{}", at["file"].as_str().unwrap(), at["start"]["line"], at["start"]["column"]);
        let places: Vec<_> = list(&checked["problems"]).iter().map(|it| place(&it["location"])).collect();
        assert_eq!(checked["problems"], serde_json::to_value(in_memory(&folder)).unwrap(), "{folder:?}");
        assert!(!places.is_empty(), "{folder:?}");

        let shown = |stderr: &str| -> Vec<String> {
            let reports = stderr.lines().zip(stderr.lines().skip(1)).filter(|it| it.0.starts_with(['e', 'w']));
            reports.map(|it| it.1.rsplit(' ').next().unwrap().to_owned()).collect()
        };
        let sorted = |places: &[String]| places.iter().cloned().collect::<BTreeSet<_>>();
        assert_eq!(sorted(&shown(&sandbox.medlar(&["check", "main.ts"]).stderr)), sorted(&places), "{folder:?}");
        let built = sandbox.medlar(&["build", "main.ts", "--emit", "ir"]);
        match &shown(&built.stderr)[..] {
            // It stops at an error.
            [only] if checked["roots"][0]["errors"] != 0 => assert!(places.contains(only), "{folder:?}: {only}"),
            all => assert_eq!(all, places, "{folder:?}"),
        }

        let mut client = Client::start(&sandbox);
        let (root, main) = (client.uri("") + "/", client.uri("main.ts"));
        let served = |it: &Value| {
            let related = &it["relatedInformation"][0]["location"];
            let is_elsewhere = related["uri"].as_str().is_some_and(|uri| uri != main);
            let (uri, start) = if is_elsewhere {
                (related["uri"].as_str().unwrap(), &related["range"]["start"])
            } else {
                (&*main, &it["range"]["start"])
            };
            let [line, column] = ["line", "character"].map(|key| start[key].as_u64().unwrap() + 1);
            format!("{}:{line}:{column}", uri.strip_prefix(&root).unwrap())
        };
        assert_eq!(
            client.open("main.ts", &sandbox.text("main.ts")).iter().map(served).collect::<Vec<_>>(),
            places,
            "{folder:?}"
        );
        client.stop();
    }
}

#[test]
fn run_prints_no_warnings_and_check_can_deny_them() {
    let sandbox = Sandbox::holding(&[("main.ts", "const spare = 1;\nconsole.log('ran');\n")]);
    let ran = sandbox.medlar(&["run", "main.ts"]);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("ran\n", ""));
    assert_eq!(sandbox.medlar(&["check"]).code, Some(0));
    assert_eq!(sandbox.medlar(&["check", "--deny-warnings"]).code, Some(1));
}

#[test]
fn a_folder_without_sources_fails() {
    let outcome = Sandbox::holding(&[("node_modules/a/index.js", ""), ("notes.txt", "")]).medlar(&["check"]);
    assert!(outcome.code == Some(1) && outcome.stderr.contains("no TypeScript or JavaScript file"), "{outcome:?}");
}

#[test]
fn a_mark_and_carriage_returns_change_no_place() {
    let source = "const é = 1, spare = 2;\nconsole.log(é, '🍐', absent);\n";
    let places = |source: &str| problems(source).into_iter().map(|it| it.location).collect::<Vec<_>>();
    assert_eq!(places(source).len(), 2);
    assert_eq!(places(&format!("\u{feff}{}", source.replace('\n', "\r\n"))), places(source));
}

#[test]
fn no_spelling_hint_for_a_word_that_the_file_binds() {
    let uses = [
        ("def", "def f(n):"),
        ("fn", "fn f() {}"),
        ("mut", "let mut x = 1;"),
        ("and", "a and b;"),
        ("elif", "elif (a) {}"),
        ("match", "match (a) {}"),
    ];
    let bindings = [
        "const W = 1;",
        "let W;",
        "let a, W\n",
        "var W = 1;",
        "function W() {}",
        "function* W() {}",
        "class W {}",
        "enum W {}",
        "const { W } = o;",
        "const { key: W, other } = o;",
        "const { W = 1 } = o;",
        "const { ...W } = o;",
        "const [W] = o;",
        "function g(W) {}",
        "function g(W: string) {}",
        "function g(a, W?: string) {}",
        "const g = W => 1;",
        "try {} catch (W) {}",
        "for (let W of o) {}",
        "import W from 'node:path';",
        "import * as W from 'node:path';",
        "import { join as W } from 'node:path';",
        "export const W = 1;",
        "namespace N { export const W = 1; }",
    ];
    for (word, foreign) in uses {
        for harmless in ["", "o.W(1);", "// const W = 1;", "o = 'const W = 1';", "o = { W: 1 };"] {
            assert_eq!(
                codes(&format!("{}\n{foreign}", harmless.replace('W', word))),
                ["foreign-spelling"],
                "{harmless} {foreign}"
            );
        }
        for binding in bindings {
            assert_eq!(codes(&format!("{}\n{foreign}", binding.replace('W', word))), ["syntax"], "{binding} {foreign}");
        }
    }
}

#[test]
fn real_packages_have_no_errors_and_no_hints() {
    let roots = ["acorn", "js-yaml", "lodash-es", "marked", "@noble/hashes", "pako"].map(installed);
    let arguments: Vec<_> = ["check", "--json"].into_iter().chain(roots.iter().map(String::as_str)).collect();
    let checked = Sandbox::new().json(&arguments);
    assert_eq!(list(&checked["roots"]).len(), roots.len());
    assert!(list(&checked["roots"]).iter().all(|it| it["files"].as_u64() >= Some(5) && it["errors"] == 0), "{checked}");
    assert!(list(&checked["problems"]).iter().all(|it| it["code"] == "unsupported-api"), "{}", checked["problems"]);
}

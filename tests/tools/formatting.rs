use std::fs;

use crate::files_in;
use crate::support::{Sandbox, repository};

const UNTIDY: &str = "import {echo} from 'medlar'\n// note\nconst a=[1,/* two */2]\necho( a )\n";
const TIDY: &str = "import { echo } from \"medlar\";\n// note\nconst a = [1, /* two */ 2];\necho(a);\n";

#[test]
fn it_keeps_comments_and_check_changes_nothing() {
    let sandbox = Sandbox::holding(&[("src/main.ts", UNTIDY), ("tidy.ts", TIDY), ("node_modules/a/index.js", UNTIDY)]);
    let checked = sandbox.medlar(&["fmt", "--check"]);
    assert_eq!((checked.code, &*checked.stdout, &*sandbox.text("src/main.ts")), (Some(1), "src/main.ts\n", UNTIDY));
    assert_eq!(sandbox.medlar(&["fmt"]).code, Some(0));
    assert_eq!([sandbox.text("src/main.ts"), sandbox.text("node_modules/a/index.js")], [TIDY, UNTIDY]);
    assert_eq!(sandbox.medlar(&["fmt", "--check"]).code, Some(0));
}

#[test]
fn a_file_that_does_not_parse_is_untouched_and_the_others_are_formatted() {
    let sandbox = Sandbox::holding(&[("a.ts", "const  a = ;\n"), ("b.ts", UNTIDY)]);
    let outcome = sandbox.medlar(&["fmt"]);
    assert!(outcome.code == Some(1) && outcome.stderr.contains("a.ts:1:12"), "{outcome:?}");
    assert_eq!([sandbox.text("a.ts"), sandbox.text("b.ts")], ["const  a = ;\n", TIDY]);
}

#[test]
fn a_mark_a_shebang_and_line_ends_stay() {
    let dress =
        [|it: &str| format!("\u{feff}{}", it.replace('\n', "\r\n")), |it: &str| format!("#!/usr/bin/env medlar\n{it}")];
    for dress in dress {
        let sandbox = Sandbox::holding(&[("é 🍐.ts", &dress(UNTIDY))]);
        sandbox.medlar(&["fmt"]);
        assert_eq!(sandbox.text("é 🍐.ts"), dress(TIDY));
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::holding(&[("real.ts", UNTIDY)]);
    fs::set_permissions(sandbox.path("real.ts"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real.ts", sandbox.path("link.ts")).unwrap();
    sandbox.medlar(&["fmt", "link.ts"]);
    assert!(sandbox.path("link.ts").is_symlink() && sandbox.text("real.ts") == TIDY);
    assert_eq!(fs::metadata(sandbox.path("real.ts")).unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn the_cases_format_once_and_for_all() {
    let sandbox = Sandbox::copy_of(&repository().join("tests/cases"));
    let formatted = sandbox.medlar(&["fmt"]);
    assert!(formatted.code == Some(0) && formatted.stdout.lines().count() > 50, "{formatted:?}");
    let again = sandbox.medlar(&["fmt", "--check"]);
    assert_eq!((again.code, &*again.stdout), (Some(0), ""));
}

#[test]
fn slow_the_cases_print_the_same_when_formatted() {
    let sandbox = Sandbox::copy_of(&repository().join("tests/cases"));
    assert_eq!(sandbox.medlar(&["fmt"]).code, Some(0));
    // As in the repository.
    sandbox.put("package.json", r#"{ "type": "module" }"#);
    let (mut count, mut differing) = (0, Vec::new());
    for (name, path) in files_in(&sandbox.path("")) {
        let Some(case) = name.strip_suffix(".stdout") else { continue };
        let candidates = ["ts", "js", "mjs", "cjs", "mts"]
            .into_iter()
            .flat_map(|it| [format!("{case}.{it}"), format!("{case}/main.{it}")]);
        let entry = candidates.into_iter().find(|it| sandbox.path(it).exists()).unwrap_or_else(|| panic!("no {case}"));
        count += 1;
        differing
            .extend((sandbox.medlar(&["run", &entry]).stdout != fs::read_to_string(path).unwrap()).then_some(entry));
    }
    assert!(count > 100);
    assert_eq!(differing, ["node/assert-source.ts", "syntax/source-text.ts"], "only these print their own text");
}

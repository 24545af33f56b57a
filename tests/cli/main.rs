//! The `medlar` command, as a user meets it.

mod building;
mod cache;
mod diagnostics;
mod init;
mod limits;
mod memory;
mod modules;
mod parity;
mod pollution;
mod sources;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod time_zones;

use std::fs;

use support::{Outcome, Sandbox, repository};

const HELLO: &str = "console.log(\"hello\");\n";

fn ray_tracer() -> String {
    fs::read_to_string(repository().join("www/examples/raytracer.ts")).unwrap()
}

impl Sandbox {
    /// With this as `main.ts`.
    fn with(source: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("main.ts", source);
        sandbox
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn run(&self) -> Outcome {
        self.medlar(&["run", "main.ts"])
    }

    /// Writes `main.wasm`, and returns its bytes.
    fn build(&self) -> Vec<u8> {
        self.medlar(&["build", "main.ts", "-o", "main.wasm"]).assert_prints("");
        fs::read(self.path("main.wasm")).unwrap()
    }
}

impl Outcome {
    #[track_caller]
    fn assert_prints(&self, stdout: &str) {
        assert_eq!(*self, Self { stdout: stdout.into(), stderr: String::new(), code: Some(0) });
    }

    /// Exactly one error, which has all of these in it, and nothing else.
    #[track_caller]
    fn assert_error(&self, parts: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        assert!(self.stderr.starts_with("error: ") && !self.stderr.contains("\nerror"), "{}", self.stderr);
        for part in parts {
            assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        }
    }
}

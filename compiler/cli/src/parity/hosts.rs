//! Finds the hosts, and runs a program on each.

use std::path::{self, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use medlar_host::Processors;
use tempfile::TempDir;

use super::browser::Browser;
use super::process::{self, Outcome};
use super::programs::Program;
use super::reference::Names;
use crate::arguments::{Compiler, Host, Parity};
use crate::compile::compile;
use crate::{output, target};

const NODE_MAJOR: u32 = 26;
/// These are about how Node was given the program, and are none of its output.
const NODE_OPTIONS: [&str; 2] =
    ["--disable-warning=ExperimentalWarning", "--disable-warning=MODULE_TYPELESS_PACKAGE_JSON"];

const BROWSERS: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

const SCRIPTS: [(&str, &str); 5] = [
    ("wasi.mts", include_str!("scripts/wasi.mts")),
    ("chromium.mts", include_str!("scripts/chromium.mts")),
    ("supply-medlar.cts", include_str!("scripts/supply-medlar.cts")),
    ("medlar.mjs", medlar_javascript::MEDLAR_MODULE),
    ("host.mjs", medlar_javascript::HOST),
];

/// What a program did on a host, or why that is not known.
pub type Run = (Host, Result<Outcome>);

pub struct Hosts {
    targets: Vec<Host>,
    flags: Compiler,
    limit: Duration,
    medlar: PathBuf,
    /// Empty if no target needs it.
    node: PathBuf,
    /// One serves all programs, in turn. It is dropped before its folder.
    browser: Option<Mutex<Browser>>,
    scripts: TempDir,
}

impl Hosts {
    pub fn find(targets: &[Host], parity: &Parity) -> Result<Self> {
        let scripts = tempfile::tempdir().context("cannot make a temporary folder")?;
        SCRIPTS.iter().try_for_each(|(name, text)| fs::write(scripts.path().join(name), text))?;
        let needs_node = targets.iter().any(|target| !matches!(target, Host::Wasmtime | Host::Native));
        let node = if needs_node { find_node()? } else { PathBuf::new() };
        let (targets, flags, limit) = (targets.to_vec(), parity.compiler, parity.timeout);
        let mut hosts = Self { targets, flags, limit, medlar: env::current_exe()?, node, browser: None, scripts };
        if hosts.targets.contains(&Host::Chromium) {
            let chromium = find_tool("CHROMIUM", "Chromium", &BROWSERS)?;
            let browser = Browser::start(hosts.node().arg(hosts.script("chromium.mts")), &chromium);
            hosts.browser = Some(Mutex::new(browser.with_context(|| format!("cannot start {}", chromium.display()))?));
        }
        Ok(hosts)
    }

    /// Compiles once for all targets. An error means that the program could not be built.
    pub fn run(&self, program: &Program) -> Result<Vec<Run>> {
        let folder = tempfile::tempdir_in(self.scripts.path())?;
        let path = |name| folder.path().join(name);
        let compiled = compile(&program.entry, self.flags)?;
        let (wasm, module) = (target::wasm(&compiled, self.flags)?, path("program.wasm"));
        fs::write(&module, &wasm)?;

        let input = program.input.as_deref();
        let run = |command| process::run(command, input, folder.path(), self.limit);
        let run_on = |host| match host {
            Host::Node => {
                let mut node = self.node();
                node.arg("--require").arg(self.script("supply-medlar.cts")).arg(path::absolute(&program.entry)?);
                run(node)
            }
            Host::Wasmtime => {
                let mut medlar = process::command(&self.medlar);
                medlar.arg("run").arg(&module);
                run(medlar)
            }
            Host::Js => {
                fs::write(path("program.mjs"), medlar_javascript::loader("program.wasm"))?;
                let mut node = self.node();
                node.arg(path("program.mjs"));
                run(node)
            }
            Host::Chromium => {
                let browser = self.browser.as_ref().expect("it was started for this target");
                browser.lock().unwrap_or_else(PoisonError::into_inner).run(&module, input, folder.path(), self.limit)
            }
            Host::Wasi => {
                fs::write(path("wasi.wasm"), target::wasi(&compiled, self.flags, target::WASI_STACK)?)?;
                let mut node = self.node();
                node.arg(self.script("wasi.mts")).arg(path("wasi.wasm"));
                run(node)
            }
            Host::Native => {
                // For this processor it has the code that `medlar run` has cached, so Cranelift runs once.
                let executable = path("program").with_extension(env::consts::EXE_EXTENSION);
                output::replace_executable(&executable, &target::native(&wasm, Processors::LikeThis)?)?;
                run(process::command(&executable))
            }
        };
        Ok(self.targets.iter().map(|&host| (host, run_on(host))).collect())
    }

    pub fn names_in_node(&self, program: &Program) -> Names {
        let entry = fs::canonicalize(&program.entry).unwrap_or_default();
        Names { host: self.node.display().to_string(), folder: entry.parent().unwrap_or(&entry).display().to_string() }
    }

    fn script(&self, name: &str) -> PathBuf {
        self.scripts.path().join(name)
    }

    fn node(&self) -> Command {
        let mut command = process::command(&self.node);
        command.args(NODE_OPTIONS);
        command
    }
}

/// Its own path for itself, which passes by any version manager's shim.
fn find_node() -> Result<PathBuf> {
    let node = find_tool("NODE", "Node", &["node"])?;
    let answer = Command::new(&node).args(["--print", "process.versions.node + ' ' + process.execPath"]).output();
    let answer = String::from_utf8(answer.with_context(|| format!("cannot start {}", node.display()))?.stdout)?;
    let (version, path) =
        answer.trim_end().split_once(' ').with_context(|| format!("{} is not Node", node.display()))?;
    let is_recent = version.split('.').next().and_then(|major| major.parse().ok()) >= Some(NODE_MAJOR);
    ensure!(is_recent, "parity needs Node {NODE_MAJOR} or later, and {} is {version}", node.display());
    Ok(path.into())
}

fn find_tool(variable: &str, title: &str, names: &[&str]) -> Result<PathBuf> {
    match env::var_os(variable).filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => which::which(&chosen)
            .ok()
            .with_context(|| format!("cannot find {title}: {variable} is {}, which is no program", chosen.display())),
        None => names.iter().find_map(|name| which::which(name).ok()).with_context(|| {
            format!("cannot find {title}: install it, set {variable} to its path, or choose other --targets")
        }),
    }
}

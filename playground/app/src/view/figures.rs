//! The state of the build, and the figures of the module and its last run.

use yew::prelude::*;

use super::{icon, send};
use crate::answers::Severity;
use crate::app::{App, Message};
use crate::units;

pub fn status(app: &App) -> Html {
    let building = &app.building;
    let errors = building.problems().iter().filter(|problem| problem.severity == Severity::Error).count();
    let (state, text) = match building.problems().len() {
        _ if !building.is_ready => ("loading", "Loading".into()),
        _ if !building.is_current() => ("compiling", "Compiling".into()),
        _ if app.is_running() => ("running", "Running".into()),
        _ if errors > 0 => ("failed", units::count(errors, "error")),
        _ if building.has_failed() => ("failed", "Not compiled".into()),
        0 => ("compiled", "Compiled".into()),
        warnings => ("warned", units::count(warnings, "warning")),
    };
    html!(<p class="status" data-state={state} role="status">{text}</p>)
}

pub fn figures(app: &App) -> Html {
    let build = app.building.build().filter(|build| build.module.is_some());
    let exit = app.run.as_ref().and_then(|run| run.medlar.exit());
    let size = build.and_then(|build| build.module.as_ref()).map(|module| units::bytes(module.len() as f64));
    let checksum = build.and_then(|build| build.checksum()).map(|checksum| format!("{checksum:08x}"));
    let figures = [
        ("Module", "The size of the .wasm file", size),
        ("Compile", "From source to module, in this page", build.map(|build| units::duration(build.milliseconds))),
        ("Run", "The last run, with the start of the module", exit.map(|exit| units::duration(exit.milliseconds))),
        (
            "Peak memory",
            "The size that linear memory reached",
            exit.and_then(|exit| exit.peak_memory).map(units::bytes),
        ),
        ("Checksum", "The module's Adler-32. The command line builds the same bytes", checksum),
    ];
    let figure = |(name, meaning, value): (&'static str, &'static str, Option<String>)| html!(<div title={meaning} data-figure={name}><dt>{name}</dt><dd>{value.as_deref().unwrap_or("–")}</dd></div>);
    html! {
        <footer class="figures">
            <dl>{for figures.map(figure)}</dl>
            <button class="button" aria-label="Download the module" title="Download the module"
                disabled={app.building.module().is_none()} onclick={send(app, || Message::DownloadModule)}>
                {icon("download")}<span>{".wasm"}</span>
            </button>
        </footer>
    }
}

//! medlar's time beside that of the browser's JavaScript engine.

use yew::prelude::*;

use super::icon;
use crate::run::{Attempt, Ending, Run, Verdict};
use crate::units;

/// Below this, start-up and the browser's coarse clock decide the ratio.
const MEASURABLE_MS: f64 = 20.0;

pub fn race(run: &Run) -> Html {
    let time = |attempt: &Attempt| attempt.exit().map(|exit| exit.milliseconds);
    let times = time(&run.medlar).zip(run.javascript.as_ref().and_then(time));
    let lane = |name: &'static str, attempt: Option<&Attempt>| {
        let (state, text, share) = match attempt.map(|attempt| &attempt.ending) {
            None => ("waiting", "–".into(), 0.0),
            Some(None) => ("running", "running".into(), 1.0),
            Some(Some(Ending::Exited(exit))) => {
                let longest = times.map_or(exit.milliseconds, |(ours, theirs)| ours.max(theirs));
                ("done", units::duration(exit.milliseconds), exit.milliseconds / longest.max(0.1))
            }
            Some(Some(Ending::Stopped)) => ("waiting", "stopped".into(), 0.0),
            Some(Some(Ending::Failed(_))) => ("waiting", "failed".into(), 0.0),
        };
        html! {
            <div class="lane" data-engine={name} data-state={state}>
                <span>{name}</span>
                <span class="track"><span style={format!("width: {:.1}%", share * 100.0)} /></span>
                <span class="time">{text}</span>
            </div>
        }
    };
    html! {
        <section class="race" aria-label="Race">
            <header>
                <h2>{times.map_or_else(|| if run.is_going() { "Racing" } else { "No result" }.into(), headline)}</h2>
                if let Some(Verdict::Agree) = run.verdict {
                    <p class="verdict good">{icon("check")}{"The outputs agree"}</p>
                } else if run.verdict.is_some() {
                    <p class="verdict bad">{icon("error")}{"The outputs differ"}</p>
                }
            </header>
            {lane("medlar", Some(&run.medlar))}
            {lane("JavaScript", run.javascript.as_ref())}
            if let Some(Verdict::Differ { what, medlar, javascript }) = &run.verdict {
                <div class="difference">
                    <p>{format!("The first difference is in {what}.")}</p>
                    <dl><dt>{"medlar"}</dt><dd>{medlar}</dd><dt>{"JavaScript"}</dt><dd>{javascript}</dd></dl>
                </div>
            }
            if let Some(Attempt { ending: Some(Ending::Failed(why)), .. }) = &run.javascript {
                <p class="difference">{why}</p>
            }
        </section>
    }
}

fn headline((ours, theirs): (f64, f64)) -> String {
    match theirs.max(0.1) / ours.max(0.1) {
        _ if ours.max(theirs) < MEASURABLE_MS => "Too quick to compare".into(),
        ratio @ 1.05.. => format!("medlar is {ratio:.1}× as fast"),
        ratio @ ..0.95 => format!("JavaScript is {:.1}× as fast", 1.0 / ratio),
        _ => "A tie".into(),
    }
}

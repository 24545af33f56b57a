//! Errors and warnings, with their fixes.

use yew::prelude::*;

use super::{icon, place, prose, send};
use crate::answers::{Action, Label, Problem, Severity};
use crate::app::{App, Message};
use crate::units;

const SHOWN: usize = 100;

pub fn panel(app: &App) -> Html {
    let problems = app.building.problems();
    let failure = app.building.latest.as_ref().and_then(|latest| latest.as_ref().err());
    html! {
        if failure.is_some() || !problems.is_empty() {
            <ul class="problems" aria-label="Problems">
                if let Some(failure) = failure {
                    <li class="problem" data-severity="error">{icon("error")}<p class="problem-text">{failure}</p></li>
                }
                {for problems.iter().take(SHOWN).map(|problem| row(app, problem))}
                if problems.len() > SHOWN {
                    <li class="problem">{format!("and {}", units::count(problems.len() - SHOWN, "other"))}</li>
                }
            </ul>
        }
    }
}

fn row(app: &App, Problem { severity, message, hint, location, labels, fixes }: &Problem) -> Html {
    let severity = if *severity == Severity::Error { "error" } else { "warning" };
    let go_to = app.link.callback(Message::GoTo);
    let label = |Label { message, location }: &Label| html!(<span class="problem-hint">{prose(message)}{" "}{place(location, &go_to)}</span>);
    let fix = |fix: &Action| {
        let chosen = fix.clone();
        html!(<button class="fix" onclick={send(app, move || Message::Apply(chosen.clone()))}>{prose(&fix.title)}</button>)
    };
    html! {
        <li class="problem" data-severity={severity}>
            {icon(severity)}
            <p class="problem-text">
                {prose(message)}
                {for hint.iter().map(|hint| html!(<span class="problem-hint">{prose(hint)}</span>))}
                {for labels.iter().map(label)}
                <span class="fixes">{for fixes.iter().map(fix)}</span>
            </p>
            {place(location, &go_to)}
        </li>
    }
}

//! The program's arguments and standard input.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{icon, send};
use crate::app::{App, Command, Message};
use crate::project::Project;

pub fn inputs(app: &App) -> Html {
    let project = &app.project;
    let typed = |event: &InputEvent| event.target_unchecked_into::<HtmlInputElement>().value();
    let arguments = Project { arguments: project.arguments.clone(), ..Project::default() };
    let on_width = app.link.callback(move |event| Message::SetArguments(arguments.with_first_argument(&typed(&event))));
    let on_arguments = app.link.callback(move |event| Message::SetArguments(typed(&event)));
    let on_enter = app
        .link
        .batch_callback(|event: KeyboardEvent| (event.key() == "Enter").then_some(Message::Command(Command::Run)));
    let on_stdin = app
        .link
        .callback(|event: InputEvent| Message::SetStdin(event.target_unchecked_into::<HtmlTextAreaElement>().value()));
    html! {
        <div class="inputs">
            <div class="inputs-row">
                <label class="arguments">
                    <span>{"Arguments"}</span>
                    <input class="field" value={project.arguments.clone()} placeholder="none" spellcheck="false"
                        autocapitalize="off" oninput={on_arguments} onkeydown={on_enter} />
                </label>
                if project.width {
                    <label class="width">
                        <span>{"Width"}</span>
                        <input type="range" min="160" max="1920" step="160" value={project.first_argument().to_owned()}
                            oninput={on_width} onchange={send(app, || Message::Command(Command::Run))} />
                    </label>
                }
                <button class={classes!("tool", "stdin-toggle", (!project.stdin.is_empty()).then_some("filled"))}
                    aria-expanded={app.shows_stdin.to_string()} onclick={send(app, || Message::ToggleStdin)}>
                    <span>{"Input"}</span>{icon("chevron")}
                </button>
            </div>
            if app.shows_stdin {
                <textarea class="field stdin" aria-label="Standard input" spellcheck="false" autocapitalize="off"
                    placeholder="What the program reads from standard input" value={project.stdin.clone()}
                    oninput={on_stdin} />
            }
        </div>
    }
}

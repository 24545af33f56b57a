//! The page, as a function of its state. Whatever a user or a program wrote is given to Yew as text.

mod explain;
mod figures;
mod files;
mod header;
mod inputs;
mod listing;
mod output;
mod problems;
mod race;

use yew::prelude::*;

use self::explain::Explain;
use self::listing::Listing;
use crate::answers::Location;
use crate::app::{App, Message, View};

const VIEWS: [(View, &str); 4] =
    [(View::Output, "Output"), (View::Explain, "Explain"), (View::Ir, "IR"), (View::Wat, "WAT")];

pub fn page(app: &App) -> Html {
    html! {
        <div class="page" data-shown={if app.shows_code { "code" } else { "results" }}>
            {header::header(app)}
            <main class="panes">
                <section class="pane code" aria-label="Code">
                    {files::tabs(app)}
                    <div class="editor" ref={&app.editor_host} />
                    {problems::panel(app)}
                    {inputs::inputs(app)}
                </section>
                <div class="divider" ref={&app.divider} role="separator" tabindex="0" aria-orientation="vertical"
                    aria-label="Width of the code" />
                <section class="pane results" aria-label="Results">
                    <div class="bar">
                        <div class="tabs" role="tablist" aria-label="Views">
                            {for VIEWS.map(|(view, name)| tab(app, Some(view), name, app.view == view))}
                        </div>
                        {figures::status(app)}
                    </div>
                    <div class="view" role="tabpanel">{view(app)}</div>
                    {figures::figures(app)}
                </section>
            </main>
            <nav class="switcher tabs" role="tablist" aria-label="Panes">
                {tab(app, None, "Code", app.shows_code)}
                {for VIEWS.map(|(view, name)| tab(app, Some(view), name, !app.shows_code && app.view == view))}
            </nav>
            <div class="notices" role="alert">
                if let Some(notice) = &app.notice {
                    <div class="notice">
                        <p>{prose(notice)}</p>
                        {icon_button("close", "Dismiss", send(app, || Message::Dismiss))}
                    </div>
                }
            </div>
        </div>
    }
}

fn view(app: &App) -> Html {
    let (success, cursor) = (app.building.success(), app.cursor());
    match app.view {
        _ if !app.building.is_ready => loading(app.building.loaded),
        View::Output => output::output(app),
        _ if app.building.has_failed() => {
            placeholder("warning", "The program does not compile", "Mend the error, and this view comes back.")
        }
        View::Explain => html!(<Explain {success} {cursor} go_to={app.link.callback(Message::GoTo)} />),
        View::Ir => html!(<Listing key="ir" form="ir" {success} {cursor} />),
        View::Wat => html!(<Listing key="wat" form="wat" {success} {cursor} />),
    }
}

fn loading(fraction: f64) -> Html {
    html! {
        <div class="placeholder">
            <h2>{if fraction < 1.0 { "Loading the compiler" } else { "Starting the compiler" }}</h2>
            <progress value={fraction.to_string()} aria-label="Loading the compiler" />
            <p>{"The whole compiler runs in this page. Your code is not sent anywhere."}</p>
        </div>
    }
}

fn working() -> Html {
    html!(<div class="placeholder working"><progress aria-label="Working" /></div>)
}

fn placeholder(symbol: &'static str, title: &str, text: &str) -> Html {
    html!(<div class="placeholder">{icon(symbol)}<h2>{title}</h2><p>{prose(text)}</p></div>)
}

fn tab(app: &App, view: Option<View>, name: &str, is_selected: bool) -> Html {
    html! {
        <button class="tab" role="tab" aria-selected={is_selected.to_string()} tabindex={tab_index(is_selected)}
            onclick={send(app, move || Message::Show(view))}>{name}</button>
    }
}

/// Tab stops only at the selected tab, and the arrow keys reach the others.
fn tab_index(is_selected: bool) -> &'static str {
    if is_selected { "0" } else { "-1" }
}

fn send<E: 'static>(app: &App, message: impl Fn() -> Message + 'static) -> Callback<E> {
    app.link.callback(move |_| message())
}

fn icon(name: &'static str) -> Html {
    html!(<i class="icon" data-icon={name} aria-hidden="true" />)
}

fn icon_button(symbol: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    let label = AttrValue::from(label.to_owned());
    html!(<button class="icon-button" title={&label} aria-label={&label} {onclick}>{icon(symbol)}</button>)
}

fn place(location: &Location, go_to: &Callback<Location>) -> Html {
    let target = location.clone();
    html! {
        <button class="place" onclick={go_to.reform(move |_| target.clone())}>
            {format!("{}:{}:{}", location.file, location.start.line, location.start.column)}
        </button>
    }
}

/// Text in which what stands between backticks is code.
fn prose(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { part.into() } else { html!(<code>{part}</code>) };
    text.split('`').enumerate().map(part).collect::<Html>()
}

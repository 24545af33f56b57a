//! The top of the page: the menu of projects, and the commands.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{icon, icon_button, send};
use crate::app::{App, Command, Message, Origin, Share};
use crate::drafts::Draft;
use crate::project::Example;
use crate::route::Route;
use crate::{bridge, units};

pub fn header(app: &App) -> Html {
    let command = |command| send(app, move || Message::Command(command));
    let badge = match app.origin {
        _ if app.is_unsaved => "Not saved",
        Origin::Example(_) => "Example",
        Origin::Link => "Link",
        Origin::Draft(_) => "Draft",
    };
    let (name, symbol, hint, primary) = match app.is_running() {
        true => ("Stop", "stop", "Stop the program (Esc)", Command::Stop),
        false => ("Run", "play", "Run the program (Ctrl or ⌘ + Enter)", Command::Run),
    };
    html! {
        <header class="header">
            <h1 class="brand"><i class="logo" aria-hidden="true" /><b>{"medlar"}</b><span>{" playground"}</span></h1>
            <button class="button chooser" popovertarget="projects" title="Examples and drafts"
                onclick={send(app, || Message::ListDrafts)}>
                <span class="chooser-title">{title(&app.project.title)}</span>
                <span class="badge" data-kind={badge}>{badge}</span>
                {icon("chevron")}
            </button>
            {menu(app)}
            <div class="commands">
                {icon_button("theme", "Switch between light and dark", Callback::from(|_| bridge::toggle_theme()))}
                <button class="button" popovertarget="share" popovertargetaction="show" aria-label="Share"
                    title="Copy a link that holds this project" onclick={send(app, || Message::Share)}>
                    {icon("link")}<span>{"Share"}</span>
                </button>
                <div class="popover share" id="share" popover="auto">{for app.share.as_ref().map(share)}</div>
                <button class="button" aria-label="Race" onclick={command(Command::Race)}
                    title="Run it on this browser's JavaScript engine too (Ctrl or ⌘ + Shift + Enter)">
                    {icon("flag")}<span>{"Race"}</span>
                </button>
                <button class="button primary" data-command={symbol} title={hint} onclick={command(primary)}>
                    {icon(symbol)}<span>{name}</span>
                </button>
            </div>
        </header>
    }
}

fn title(title: &str) -> &str {
    if title.is_empty() { "Untitled" } else { title }
}

fn menu(app: &App) -> Html {
    let item = |route: Route, is_current: bool, name: &str, detail: &str| {
        html! {
            <button class="menu-item" popovertarget="projects" popovertargetaction="hide"
                aria-current={is_current.to_string()} onclick={send(app, move || Message::Open(route.clone()))}>
                <b>{title(name)}</b><span>{detail}</span>
            </button>
        }
    };
    let example = |Example { id, description, project }: &Example| {
        let is_current = matches!(&app.origin, Origin::Example(open) if open == id);
        html!(<li>{item(Route::Example(id.clone()), is_current, &project.title, description)}</li>)
    };
    let draft = |Draft { id, saved, project }: &Draft| {
        let is_current = matches!(&app.origin, Origin::Draft(open) if open.id == *id);
        let detail = format!("Edited {}", units::age((js_sys::Date::now() as u64).saturating_sub(*saved)));
        let (route, id) = (Route::Draft(id.clone()), id.clone());
        html! {
            <li>
                {item(route, is_current, &project.title, &detail)}
                {icon_button("trash", "Delete this draft", send(app, move || Message::DeleteDraft(id.clone())))}
            </li>
        }
    };
    html! {
        <div class="popover menu" id="projects" popover="auto">
            <section aria-label="Examples">
                <h2>{"Examples"}</h2>
                <ul>{for app.examples.iter().map(example)}</ul>
            </section>
            <section aria-label="Your drafts">
                <h2>{"Your drafts"}</h2>
                <ul>{for app.drafts.iter().map(draft)}</ul>
                if app.drafts.is_empty() {
                    <p>{"Edit an example or a link, and your version is kept here, in this browser."}</p>
                }
            </section>
        </div>
    }
}

fn share(Share { link, is_copied }: &Share) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    match link {
        Err(why) => html!(<p>{why}</p>),
        Ok(link) => html! {
            <>
                <h2 role="status">if *is_copied { {icon("check")}{"Link copied"} } else { {"Copy this link"} }</h2>
                <input class="field" readonly=true aria-label="Link" value={link.clone()} {onfocus} />
                <p>{"The link itself holds the files, the arguments and the input. Nothing is uploaded."}</p>
            </>
        },
    }
}

//! The tabs of the project's files, and the tools for the open one.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{icon, icon_button, send, tab_index};
use crate::answers::{Action, Severity};
use crate::app::{App, Command, Message, Naming};
use crate::project::File;

pub fn tabs(app: &App) -> Html {
    let action = |action: &Action| {
        let chosen = action.clone();
        html!(<button class="tool action" onclick={send(app, move || Message::Apply(chosen.clone()))}>{super::prose(&action.title)}</button>)
    };
    html! {
        <div class="bar">
            <div class="files">
                <div class="tabs" role="tablist" aria-label="Files">
                    {for app.project.files.iter().enumerate().map(|(index, file)| tab(app, index, file))}
                </div>
                if app.naming == Some(Naming::New) {
                    <NameField name="" done={app.link.callback(Message::Named)} />
                } else {
                    {icon_button("plus", "Add a file", send(app, || Message::StartNaming(Naming::New)))}
                }
            </div>
            <div class="tools">{for app.building.actions.iter().map(action)}</div>
            <button class="tool" aria-busy={app.is_formatting.to_string()} title="Format this file (Shift + Alt + F)"
                onclick={send(app, || Message::Command(Command::Format))}>{icon("format")}<span>{"Format"}</span></button>
        </div>
    }
}

fn tab(app: &App, index: usize, File { name, .. }: &File) -> Html {
    if app.naming == Some(Naming::Existing(index)) {
        return html!(<NameField name={name.clone()} done={app.link.callback(Message::Named)} />);
    }
    let is_open = index == app.open_file;
    let mut problems = app.building.problems().iter();
    let has_errors = problems.any(|problem| problem.severity == Severity::Error && problem.location.file == *name);
    let rename = send(app, move || Message::StartNaming(Naming::Existing(index)));
    html! {
        <div class={classes!("file", is_open.then_some("open"), has_errors.then_some("faulty"))}>
            <button class="tab" role="tab" aria-selected={is_open.to_string()} tabindex={tab_index(is_open)}
                title={(index == 0).then_some("The program starts here")}
                onclick={send(app, move || Message::OpenFile(index))} ondblclick={&rename}>{name}</button>
            if is_open {
                {icon_button("pencil", &format!("Rename {name}"), rename)}
            }
            if is_open && index > 0 {
                {icon_button("close", &format!("Delete {name}"), send(app, move || Message::DeleteFile(index)))}
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct NameProps {
    name: AttrValue,
    done: Callback<Option<String>>,
}

#[component]
fn NameField(NameProps { name, done }: &NameProps) -> Html {
    let field = use_node_ref();
    use_effect_with((field.clone(), name.clone()), |(field, name)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(name);
            field.focus().ok();
            field.select();
        }
    });
    let typed = |event: &Event| Some(event.target_unchecked_into::<HtmlInputElement>().value());
    let onblur = done.reform(move |event: FocusEvent| typed(&event));
    let onkeydown = done.filter_reform(move |event: KeyboardEvent| {
        let name = match &*event.key() {
            "Enter" => typed(&event),
            "Escape" => None,
            _ => return None,
        };
        event.prevent_default();
        Some(name)
    });
    html! {
        <input class="field name" ref={field} aria-label="File name" placeholder="name.ts" spellcheck="false"
            autocapitalize="off" {onblur} onkeydown={move |event| _ = onkeydown.emit(event)} />
    }
}

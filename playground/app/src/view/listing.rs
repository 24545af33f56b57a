//! The IR or the WAT, of the function under the cursor or of the whole module.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{placeholder, working};
use crate::answers::Cursor;
use crate::bridge;

/// A cursor that is on the move is not followed.
const REST_MS: u32 = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: &'static str,
    /// The revision of the sources, once they have compiled.
    pub success: Option<u32>,
    pub cursor: Cursor,
}

#[derive(Clone, PartialEq)]
enum State {
    Waiting,
    Shown,
    NoCode,
    Failed(String),
}

#[component]
pub fn Listing(Props { form, success, cursor }: &Props) -> Html {
    let host = use_node_ref();
    let follows = use_state(|| true);
    let state = use_state_eq(|| State::Waiting);
    let (form, parent, setter) = (*form, host.clone(), state.setter());
    use_effect_with((*success, follows.then(|| cursor.clone())), move |(success, cursor)| {
        let is_wanted = Rc::new(Cell::new(true));
        let (cursor, is_still_wanted) = (bridge::encode(cursor), is_wanted.clone());
        let fetch = async move {
            let answer = bridge::listing(form, cursor).await;
            let Some(parent) = parent.cast().filter(|_| is_still_wanted.get()) else { return };
            setter.set(match answer {
                Ok(text) if text.is_undefined() => State::NoCode,
                Ok(text) => {
                    bridge::show_listing(&parent, form, &text);
                    State::Shown
                }
                Err(error) => State::Failed(bridge::message(error)),
            });
        };
        let timer = success.map(|_| Timeout::new(REST_MS, || spawn_local(fetch)));
        move || {
            is_wanted.set(false);
            drop(timer);
        }
    });
    let choice = |name: &str, value: bool| {
        let (is_chosen, follows) = (*follows == value, follows.setter());
        html!(<button aria-pressed={is_chosen.to_string()} onclick={move |_| follows.set(value)}>{name}</button>)
    };
    html! {
        <>
            <div class="listing-bar">
                <div class="segments" role="group" aria-label="How much to show">
                    {choice("At the cursor", true)}
                    {choice("Whole module", false)}
                </div>
                if *follows {
                    <span>{format!("{}:{}", cursor.file, cursor.line)}</span>
                }
            </div>
            <div class="listing" ref={host} hidden={*state != State::Shown} />
            {match &*state {
                State::NoCode => placeholder("cursor", "No code here", "Nothing in the module comes from this place. Put the cursor in a function that the program calls."),
                State::Failed(why) => placeholder("warning", "This view could not be made", why),
                State::Waiting => working(),
                State::Shown => Html::default(),
            }}
        </>
    }
}

//! What the compiler made of each function, and what takes the module's bytes.

use std::cell::Cell;
use std::rc::Rc;

use yew::platform::spawn_local;
use yew::prelude::*;

use super::{place, placeholder, prose, working};
use crate::answers::{Cursor, Explanation, Function, Label, Location, Part, Position, Size};
use crate::{bridge, units};

const SHOWN_PARTS: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The revision of the sources, once they have compiled.
    pub success: Option<u32>,
    pub cursor: Cursor,
    pub go_to: Callback<Location>,
}

#[component]
pub fn Explain(Props { success, cursor, go_to }: &Props) -> Html {
    let answer = use_state(|| None::<Result<Explanation, String>>);
    let setter = answer.setter();
    use_effect_with(*success, move |success| {
        let is_wanted = Rc::new(Cell::new(true));
        let is_still_wanted = is_wanted.clone();
        if success.is_some() {
            spawn_local(async move {
                let answer = bridge::decode(bridge::explain().await);
                is_still_wanted.get().then(|| setter.set(Some(answer)));
            });
        }
        move || is_wanted.set(false)
    });
    let functions = answer.iter().flatten().flat_map(|explanation| &explanation.functions);
    let current = functions.enumerate().filter(|(_, it)| it.location.contains(cursor)).last().map(|(index, _)| index);
    let current_card = use_node_ref();
    // At the very start of a file, where the cursor is before it has been placed, the view opens on its summary.
    let followed = current.filter(|_| (cursor.line, cursor.column) != (1, 1));
    use_effect_with((followed, current_card.clone()), |(followed, card)| {
        followed.and_then(|_| card.cast()).iter().for_each(bridge::reveal);
    });

    let Explanation { summary, functions, objects, size } = match &*answer {
        None => return working(),
        Some(Err(why)) => return placeholder("warning", "This view could not be made", why),
        Some(Ok(explanation)) => explanation,
    };
    let function = |(index, function)| card(function, (Some(index) == current).then_some(&current_card), go_to);
    let object = |Label { message, location }: &Label| html!(<li><code>{message}</code>{place(location, go_to)}</li>);
    html! {
        <div class="explain" tabindex="0">
            <div class="summary">{for summary.iter().map(|line| html!(<p>{prose(line)}</p>))}</div>
            {bytes(size, go_to)}
            <h2>{"Functions"}</h2>
            <div>{for functions.iter().enumerate().map(function)}</div>
            if !objects.is_empty() {
                <h2>{"Objects"}</h2>
                <ul class="rows">{for objects.iter().map(object)}</ul>
            }
        </div>
    }
}

fn card(
    Function { name, location, summary, facts }: &Function,
    current: Option<&NodeRef>,
    go_to: &Callback<Location>,
) -> Html {
    let fact = |fact: &String| {
        let numbered = fact.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
        match numbered.and_then(|(line, rest)| Some((line.parse().ok()?, rest))) {
            None => html!(<li>{prose(fact)}</li>),
            Some((line, rest)) => {
                let target = Location { start: Position { line, column: 1 }, ..location.clone() };
                let onclick = go_to.reform(move |_| target.clone());
                html!(<li><button class="place" {onclick}>{format!("line {line}")}</button>{" "}{prose(rest)}</li>)
            }
        }
    };
    html! {
        <section class="function" aria-current={current.is_some().to_string()}>
            <header>
                <h3>{name}</h3>
                <span class="function-summary">{summary}</span>
                {place(location, go_to)}
            </header>
            <ul>{for facts.iter().map(fact)}</ul>
            if let Some(current) = current {
                <span class="function-marker" ref={current} />
            }
        </section>
    }
}

fn bytes(size: &Size, go_to: &Callback<Location>) -> Html {
    let groups = [
        ("Your code", size.program),
        ("Library", size.library),
        ("Runtime", size.runtime),
        ("Data", size.data),
        ("Other", size.other),
    ];
    let share = |(_, bytes): (&str, f64)| html!(<span style={format!("width: {:.2}%", 100.0 * bytes / size.total)} />);
    let key = |(name, bytes): (&str, f64)| html!(<li>{name}{" "}<b>{units::bytes(bytes)}</b></li>);
    let part = |Part { name, bytes, reached_from }: &Part| html!(<li><b>{units::bytes(*bytes)}</b><code>{name}</code>{for reached_from.iter().map(|from| place(from, go_to))}</li>);
    html! {
        <section class="sizes" aria-label="Bytes">
            <div class="shares">{for groups.map(share)}</div>
            <ul class="legend">{for groups.map(key)}</ul>
            <details>
                <summary>{"Largest parts of the library and the runtime"}</summary>
                <ul class="rows">{for size.parts.iter().take(SHOWN_PARTS).map(part)}</ul>
            </details>
        </section>
    }
}

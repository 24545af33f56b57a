use yew::prelude::*;

use crate::answers::{Cursor, Location};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub success: Option<u32>,
    pub cursor: Cursor,
    pub go_to: Callback<Location>,
}

#[component]
pub fn Explain(_: &Props) -> Html {
    Html::default()
}

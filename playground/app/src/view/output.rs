//! What the program printed.

use std::rc::Rc;

use yew::prelude::*;

use super::{placeholder, race, send};
use crate::app::{App, Message, Origin};
use crate::run::{Ending, Mode, Run};
use crate::transcript::{Piece, SharedPicture, Stream};
use crate::{bridge, units};

pub fn output(app: &App) -> Html {
    let Some(run) = &app.run else {
        return match &app.building.latest {
            _ if app.wish.is_some() => Html::default(),
            Some(Err(failure)) => placeholder("warning", "The program was not compiled", failure),
            _ if app.building.has_failed() => {
                placeholder("warning", "The program does not compile", "Its errors are listed under the code.")
            }
            _ if matches!(app.origin, Origin::Link) => {
                placeholder("link", "This code came from a link", "It does not run until you press Run.")
            }
            _ => placeholder("play", "Ready to run", "Press Run, or `Ctrl` or `⌘` with `Enter`."),
        };
    };
    html! {
        <>
            if run.mode == Mode::Race {
                {race::race(run)}
            }
            <div class="output" tabindex="0" role="log" aria-live="off" aria-label="Output">
                <div class="transcript">
                    {for run.shown.iter().map(|piece| self::piece(app, run, piece))}
                    {ending(run)}
                </div>
            </div>
        </>
    }
}

fn piece(app: &App, run: &Run, piece: &Piece) -> Html {
    match piece {
        Piece::Omission => html! {
            <p class="remark omission">
                {"Earlier output is not shown. "}
                <button class="place" onclick={send(app, || Message::DownloadOutput)}>
                    {format!("Download all {} of stdout", units::bytes(run.medlar.transcript.stdout.len() as f64))}
                </button>
            </p>
        },
        Piece::Text(stream, text) => {
            html!(<samp class={if *stream == Stream::Out { "stdout" } else { "stderr" }}>{text}</samp>)
        }
        Piece::Picture(picture) => html!(<Figure picture={picture.clone()} rows={picture.borrow().rows()} />),
    }
}

fn ending(run: &Run) -> Html {
    let (class, text) = match &run.medlar.ending {
        None => return html!(<p class="remark waiting" />),
        Some(Ending::Exited(exit)) if exit.code != 0 => ("bad", format!("Exited with code {}", exit.code)),
        Some(Ending::Exited(_)) if run.shown.is_empty() => ("", "The program printed nothing.".into()),
        Some(Ending::Exited(_)) => return Html::default(),
        Some(Ending::Failed(why)) => ("bad", why.clone()),
        Some(Ending::Stopped) => ("", "Stopped".into()),
    };
    html!(<p class={classes!("remark", "ending", class)}>{text}</p>)
}

#[derive(Clone, Properties)]
struct FigureProps {
    picture: SharedPicture,
    rows: usize,
}

impl PartialEq for FigureProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.picture, &other.picture) && self.rows == other.rows
    }
}

#[component]
fn Figure(props: &FigureProps) -> Html {
    let canvas = use_node_ref();
    let drawn = use_mut_ref(|| None::<FigureProps>);
    use_effect_with((props.clone(), canvas.clone()), move |(props, canvas)| {
        let Some(canvas) = canvas.cast::<web_sys::HtmlCanvasElement>() else { return };
        let picture = props.picture.borrow();
        let earlier = drawn.replace(Some(props.clone())).filter(|earlier| Rc::ptr_eq(&earlier.picture, &props.picture));
        if earlier.is_none() {
            // This also clears it.
            canvas.set_width(picture.width as u32);
            canvas.set_height(picture.height as u32);
        }
        let top = earlier.map_or(0, |earlier| earlier.rows);
        if top < picture.rows() {
            bridge::draw_rows(&canvas, top, &picture.rgba_from(top));
        }
    });
    let picture = props.picture.borrow();
    let size = format!("{} × {}", picture.width, picture.height);
    let detail =
        picture.checksum.map_or_else(|| units::count(props.rows, "row"), |checksum| format!("Adler-32 {checksum}"));
    html! {
        <figure class="picture" style={format!("--width: {}; --height: {}", picture.width, picture.height)}>
            <canvas ref={canvas} role="img" aria-label={format!("A picture of {size} pixels")} />
            <figcaption>{format!("{size} · {detail}")}</figcaption>
        </figure>
    }
}

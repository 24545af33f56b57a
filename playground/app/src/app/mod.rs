//! The state of the page, and the messages that change it.

mod building;
mod documents;
mod running;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use serde::Deserialize;
use yew::html::Scope;
use yew::prelude::*;

pub use self::building::Building;
pub use self::documents::{Naming, Origin};
use crate::answers::{Action, Build, Cursor, Location, Position};
use crate::bridge::{self, Editor, Listener};
use crate::drafts::{self, Draft};
use crate::project::{Example, Project};
use crate::route::{self, Route};
use crate::run::{self, Mode, Run};

pub struct App {
    pub link: Scope<Self>,
    pub examples: Vec<Example>,
    /// As of when the menu was last opened.
    pub drafts: Vec<Draft>,
    pub project: Project,
    pub origin: Origin,
    /// The last edit could not be stored.
    pub is_unsaved: bool,
    pub open_file: usize,
    pub position: Position,
    pub naming: Option<Naming>,
    pub building: Building,
    /// What to do once the sources have been built.
    pub wish: Option<Mode>,
    pub run: Option<Run>,
    pub view: View,
    /// A narrow screen has room for the code or the view, not both.
    pub shows_code: bool,
    pub shows_stdin: bool,
    pub is_formatting: bool,
    pub share: Option<Share>,
    pub notice: Option<String>,
    pub editor_host: NodeRef,
    pub divider: NodeRef,
    editor: Editor,
    run_listener: Listener,
    repaint: Option<Timeout>,
    _listeners: ([Listener; 3], EventListener),
}

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Output,
    Explain,
    Ir,
    Wat,
}

pub struct Share {
    pub link: Result<String, String>,
    pub is_copied: bool,
}

pub enum Message {
    Editor(EditorEvent),
    Command(Command),
    Navigated,
    Open(Route),
    ListDrafts,
    DeleteDraft(String),
    OpenFile(usize),
    StartNaming(Naming),
    /// `None` cancels.
    Named(Option<String>),
    DeleteFile(usize),
    SetArguments(String),
    SetStdin(String),
    ToggleStdin,
    GoTo(Location),
    Apply(Action),
    Formatted(Result<(), String>),
    Progress(f64),
    Build,
    Built(u32, Result<Build, String>),
    Offer(u32, Vec<Action>),
    Program(run::Event),
    Repaint,
    Show(Option<View>),
    Share,
    Copied,
    DownloadModule,
    DownloadOutput,
    Dismiss,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EditorEvent {
    Edited { name: String, text: String },
    Moved { position: Position },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Run,
    Race,
    Stop,
    Format,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let edits = bridge::listener(link.callback(Message::Editor));
        let commands = bridge::listener(link.callback(Message::Command));
        let progress = bridge::listener(link.callback(Message::Progress));
        bridge::on_command(&commands);
        bridge::on_progress(&progress);
        let navigated = link.callback(|()| Message::Navigated);
        let navigation = EventListener::new(&gloo::utils::window(), "popstate", move |_| navigated.emit(()));
        let mut app = Self {
            examples: bridge::decode(Ok(bridge::examples())).expect("the examples are well formed"),
            drafts: Vec::new(),
            project: Project::default(),
            origin: Origin::Link,
            is_unsaved: false,
            open_file: 0,
            position: Position { line: 1, column: 1 },
            naming: None,
            building: Building::default(),
            wish: None,
            run: None,
            view: View::Output,
            shows_code: true,
            shows_stdin: false,
            is_formatting: false,
            share: None,
            notice: None,
            editor_host: NodeRef::default(),
            divider: NodeRef::default(),
            editor: Editor::new(&edits),
            run_listener: bridge::listener(link.callback(Message::Program)),
            repaint: None,
            _listeners: ([edits, commands, progress], navigation),
            link,
        };
        app.open(Route::current());
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Editor(EditorEvent::Edited { name, text }) => self.edit(&name, text),
            Message::Editor(EditorEvent::Moved { position }) => self.position = position,
            Message::Command(Command::Run) => self.ask_to(Mode::Run),
            Message::Command(Command::Race) => self.ask_to(Mode::Race),
            Message::Command(Command::Stop) => self.stop(),
            Message::Command(Command::Format) => self.format(),
            Message::Navigated => self.navigate(Route::current(), false),
            Message::Open(route) => self.navigate(Some(route), true),
            Message::ListDrafts => self.drafts = drafts::all(),
            Message::DeleteDraft(id) => self.delete_draft(&id),
            Message::OpenFile(index) => self.show_file(index),
            Message::StartNaming(naming) => self.naming = Some(naming),
            Message::Named(name) => self.finish_naming(name),
            Message::DeleteFile(index) => self.delete_file(index),
            Message::SetArguments(arguments) => self.set_arguments(arguments),
            Message::SetStdin(stdin) => self.set_stdin(stdin),
            Message::ToggleStdin => self.shows_stdin = !self.shows_stdin,
            Message::GoTo(location) => self.go_to(&location),
            Message::Apply(action) if self.building.is_current() => self.editor.apply(bridge::encode(&action)),
            Message::Apply(_) => return false,
            Message::Formatted(result) => (self.is_formatting, self.notice) = (false, result.err()),
            Message::Progress(fraction) => self.building.loaded = fraction,
            Message::Build => self.build(),
            Message::Built(revision, result) => self.built(revision, result),
            Message::Offer(revision, actions) => self.building.offer(revision, actions),
            Message::Program(event) => return self.hear(event),
            Message::Repaint => self.repaint(),
            Message::Show(view) => (self.shows_code, self.view) = (view.is_none(), view.unwrap_or(self.view)),
            Message::Share => self.share(),
            Message::Copied => self.share.iter_mut().for_each(|share| share.is_copied = true),
            Message::DownloadModule => self.download("wasm", self.building.module()),
            Message::DownloadOutput => {
                self.download("out", self.run.as_ref().map(|run| &*run.medlar.transcript.stdout))
            }
            Message::Dismiss => self.notice = None,
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        crate::view::page(self)
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if is_first && let (Some(host), Some(divider)) = (self.editor_host.cast(), self.divider.cast()) {
            self.editor.mount(&host);
            bridge::make_divider(&divider);
        }
    }
}

impl App {
    pub fn cursor(&self) -> Cursor {
        let Position { line, column } = self.position;
        Cursor { file: self.project.files[self.open_file].name.clone(), line, column }
    }

    fn format(&mut self) {
        if !std::mem::replace(&mut self.is_formatting, true) {
            let editor = self.editor.clone();
            self.link.send_future(async move { Message::Formatted(bridge::decode(editor.format().await)) });
        }
    }

    fn share(&mut self) {
        let link = route::link_to(&self.project);
        if let Ok(link) = link.clone() {
            self.link.send_future_batch(async move { bridge::copy(&link).await.ok().map(|_| Message::Copied) });
        }
        self.share = Some(Share { link, is_copied: false });
    }

    fn download(&self, extension: &str, bytes: Option<&[u8]>) {
        if let Some(bytes) = bytes {
            bridge::download(&format!("{}.{extension}", self.project.stem()), bytes);
        }
    }

    fn after(&self, milliseconds: u32, message: Message) -> Timeout {
        let link = self.link.clone();
        Timeout::new(milliseconds, move || link.send_message(message))
    }
}

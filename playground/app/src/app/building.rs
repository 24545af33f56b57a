//! Compiles as the user types. Each state of the sources has a revision, and answers about older ones are dropped.

use gloo::timers::callback::Timeout;

use super::{App, Message};
use crate::answers::{Action, Build, Problem};
use crate::bridge;

const TYPING_PAUSE_MS: u32 = 200;

#[derive(Default)]
pub struct Building {
    /// The fraction of the compiler that has been downloaded.
    pub loaded: f64,
    /// The compiler has answered at least once.
    pub is_ready: bool,
    /// Stays, while the next build is under way, so that the page does not flicker.
    pub latest: Option<Result<Build, String>>,
    /// What can be done to the open file, apart from mending its problems.
    pub actions: Vec<Action>,
    revision: u32,
    built: u32,
    pause: Option<Timeout>,
}

impl Building {
    pub fn is_current(&self) -> bool {
        self.built == self.revision
    }

    pub fn build(&self) -> Option<&Build> {
        self.latest.as_ref()?.as_ref().ok()
    }

    pub fn problems(&self) -> &[Problem] {
        self.build().map_or(&[], |build| &build.problems)
    }

    /// The module for the sources as they are now.
    pub fn module(&self) -> Option<&[u8]> {
        self.build().filter(|_| self.is_current())?.module.as_deref()
    }

    /// The revision, if it has given a module.
    pub fn success(&self) -> Option<u32> {
        self.module().map(|_| self.revision)
    }

    pub fn has_failed(&self) -> bool {
        self.latest.is_some() && self.build().is_none_or(|build| build.module.is_none())
    }

    pub(super) fn forget(&mut self) {
        (self.latest, self.actions) = (None, Vec::new());
    }

    pub(super) fn offer(&mut self, revision: u32, actions: Vec<Action>) {
        if revision == self.revision {
            self.actions = actions;
        }
    }
}

impl App {
    pub(super) fn sources_changed(&mut self) {
        bridge::set_sources(bridge::encode(&self.project.files));
        self.building.revision += 1;
        self.building.pause = Some(self.after(TYPING_PAUSE_MS, Message::Build));
    }

    /// Starts the build that is waiting for a pause, or tries again where the compiler itself failed.
    pub(super) fn build(&mut self) {
        let building = &mut self.building;
        if building.is_current() && matches!(building.latest, Some(Err(_))) {
            building.revision += 1;
        } else if building.pause.take().is_none() {
            return;
        }
        let revision = building.revision;
        self.link.send_future(async move { Message::Built(revision, bridge::decode(bridge::build().await)) });
    }

    pub(super) fn built(&mut self, revision: u32, result: Result<Build, String>) {
        let building = &mut self.building;
        if revision != building.revision {
            return;
        }
        (building.latest, building.built, building.is_ready) = (Some(result), revision, true);
        self.editor.set_problems(bridge::encode(&building.problems()));
        self.ask_for_actions();
        self.grant_wish();
    }

    pub(super) fn ask_for_actions(&mut self) {
        if let Some(revision) = self.building.success() {
            let file = self.cursor().file;
            let actions = async move { bridge::decode(bridge::actions(&file).await).unwrap_or_default() };
            self.link.send_future(async move { Message::Offer(revision, actions.await) });
        } else {
            self.building.actions.clear();
        }
    }
}

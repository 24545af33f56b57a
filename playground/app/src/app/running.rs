//! Runs the program, and takes in what it prints.

use super::{App, Message, View};
use crate::bridge;
use crate::run::{Attempt, Ending, Event, Mode, Run};

/// However fast a program prints, the page is drawn no more often than this.
const REPAINT_MS: u32 = 60;

impl App {
    pub fn is_running(&self) -> bool {
        self.wish.is_some() || self.run.as_ref().is_some_and(Run::is_going)
    }

    pub(super) fn ask_to(&mut self, mode: Mode) {
        self.stop();
        (self.wish, self.view, self.shows_code, self.notice) = (Some(mode), View::Output, false, None);
        self.build();
        self.grant_wish();
    }

    pub(super) fn grant_wish(&mut self) {
        let Some(mode) = self.wish.take_if(|_| self.building.is_current()) else { return };
        self.run = None;
        let Some(module) = self.building.module() else { return };
        match self.project.invocation() {
            Ok(invocation) => {
                bridge::run_module(module.to_vec(), bridge::encode(&invocation), &self.run_listener);
                self.run = Some(Run::new(mode, invocation));
            }
            Err(why) => self.notice = Some(why),
        }
    }

    pub(super) fn stop(&mut self) {
        self.wish = None;
        bridge::stop();
        self.run.iter_mut().filter(|run| run.is_going()).for_each(|run| run.end(Ending::Stopped));
    }

    /// Says whether the page must be drawn at once.
    pub(super) fn hear(&mut self, event: Event) -> bool {
        let Some(run) = self.run.as_mut().filter(|run| run.is_going()) else { return false };
        match event {
            Event::Output { stream, bytes } => {
                run.print(stream, &bytes);
                if run.javascript.is_none() && self.repaint.is_none() {
                    self.repaint = Some(self.after(REPAINT_MS, Message::Repaint));
                }
                return false;
            }
            Event::Failed { message } => run.end(Ending::Failed(message)),
            Event::Exited(exit) => {
                run.end(Ending::Exited(exit));
                // One after the other, so that they do not compete for a processor.
                if run.mode == Mode::Race && run.javascript.is_none() {
                    run.javascript = Some(Attempt::default());
                    bridge::run_sources(bridge::encode(&run.invocation), &self.run_listener);
                }
            }
        }
        true
    }

    pub(super) fn repaint(&mut self) {
        self.repaint = None;
        self.run.iter_mut().for_each(Run::refresh);
    }
}

//! Opening projects, and changing their files. The first edit to an example or a link makes a new draft of it.

use gloo::dialogs::confirm;

use super::{App, View};
use crate::answers::Location;
use crate::bridge;
use crate::drafts::{self, Draft, Version};
use crate::project::{Example, File, Project};
use crate::route::{self, Route};
use crate::run::Mode;

pub enum Origin {
    Example(String),
    Link,
    Draft(Version),
}

/// The file whose name is being typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    New,
    Existing(usize),
}

impl App {
    pub(super) fn navigate(&mut self, route: Option<Route>, is_new_entry: bool) {
        if self.is_unsaved && !confirm("Your edits could not be saved in this browser. Leave them?") {
            return;
        }
        route.iter().filter(|_| is_new_entry).for_each(Route::push);
        self.open(route);
    }

    /// Falls back on the latest draft, and then on the first example.
    pub(super) fn open(&mut self, route: Option<Route>) {
        let example = |example: &Example| (example.project.clone(), Origin::Example(example.id.clone()));
        let draft = |draft: Draft| {
            Route::Draft(draft.id.clone()).replace();
            (draft.project.clone(), Origin::Draft(draft.version()))
        };
        let asked = match route {
            Some(Route::Example(id)) => match self.examples.iter().find(|example| example.id == id) {
                Some(found) => Ok(Some(example(found))),
                None => Err(format!("There is no example named `{id}`.")),
            },
            Some(Route::Link(encoded)) => match route::open_link(&encoded) {
                Ok(project) => Ok(Some((project, Origin::Link))),
                Err(why) => Err(format!("This link cannot be opened. {why}")),
            },
            Some(Route::Draft(id)) => Ok(drafts::load(&id).map(draft)),
            None => Ok(None),
        };
        self.notice = asked.as_ref().err().cloned();
        let opened = asked.ok().flatten().or_else(|| drafts::all().into_iter().next().map(draft));
        let (project, origin) = opened.unwrap_or_else(|| example(&self.examples[0]));
        self.replace_project(project, origin);
    }

    fn replace_project(&mut self, project: Project, origin: Origin) {
        self.stop();
        // A draft may have begun as a stranger's link, so only an example runs unasked.
        self.wish = matches!(origin, Origin::Example(_)).then_some(Mode::Run);
        self.shows_stdin = !project.stdin.is_empty();
        (self.project, self.origin) = (project, origin);
        (self.run, self.naming, self.is_unsaved, self.view) = (None, None, false, View::Output);
        self.building.forget();
        self.editor.clear();
        self.sources_changed();
        self.show_file(0);
        self.build();
    }

    fn save(&mut self) {
        let earlier = if let Origin::Draft(version) = &self.origin { Some(version) } else { None };
        let saved = drafts::save(&self.project, earlier);
        if saved.is_none() && !self.is_unsaved {
            self.notice =
                Some("This browser's storage is full or switched off. Share a link to keep your edits.".into());
        }
        self.is_unsaved = saved.is_none();
        let Some(version) = saved else { return };
        if earlier.is_none_or(|earlier| earlier.id != version.id) {
            Route::Draft(version.id.clone()).replace();
        }
        self.origin = Origin::Draft(version);
    }

    pub(super) fn delete_draft(&mut self, id: &str) {
        if !confirm("Delete this draft? That cannot be undone.") {
            return;
        }
        drafts::delete(id);
        self.drafts = drafts::all();
        if matches!(&self.origin, Origin::Draft(version) if version.id == id) {
            self.open(None);
        }
    }

    pub(super) fn edit(&mut self, name: &str, text: String) {
        let Some(index) = self.project.position(name) else { return };
        self.project.files[index].text = text;
        self.save();
        self.sources_changed();
    }

    /// Trying an example with other arguments is not worth a draft.
    pub(super) fn set_arguments(&mut self, arguments: String) {
        self.project.arguments = arguments;
        if matches!(self.origin, Origin::Draft(_)) {
            self.save();
        }
    }

    pub(super) fn set_stdin(&mut self, stdin: String) {
        self.project.stdin = stdin;
        self.save();
    }

    pub(super) fn show_file(&mut self, index: usize) {
        self.open_file = index;
        self.editor.show(bridge::encode(&self.project.files), &self.project.files[index].name);
        self.ask_for_actions();
    }

    pub(super) fn go_to(&mut self, location: &Location) {
        let Some(index) = self.project.position(&location.file) else { return };
        self.shows_code = true;
        self.show_file(index);
        self.editor.go_to(bridge::encode(&location.start));
    }

    pub(super) fn finish_naming(&mut self, name: Option<String>) {
        let (Some(naming), Some(name)) = (self.naming.take(), name) else { return };
        let name = name.trim();
        if name.is_empty() || matches!(naming, Naming::Existing(index) if self.project.files[index].name == name) {
            return;
        }
        let name = if name.contains('.') { name.to_owned() } else { format!("{name}.ts") };
        let project = &mut self.project;
        let index = match naming {
            Naming::New => project.check_new_name(&name).map(|()| {
                project.files.push(File { name, text: String::new() });
                project.files.len() - 1
            }),
            Naming::Existing(index) => project.check_name(&name).map(|()| {
                project.files[index].name = name;
                index
            }),
        };
        self.notice = index.clone().err();
        index.into_iter().for_each(|index| self.files_changed(index));
    }

    pub(super) fn delete_file(&mut self, index: usize) {
        let File { name, text } = &self.project.files[index];
        if text.trim().is_empty() || confirm(&format!("Delete {name}? That cannot be undone.")) {
            self.project.files.remove(index);
            self.files_changed(index - 1);
        }
    }

    fn files_changed(&mut self, shown: usize) {
        self.save();
        self.sources_changed();
        self.show_file(shown);
        self.editor.focus();
    }
}

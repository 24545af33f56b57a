//! Edited projects, in the browser's storage. Each has a key of its own, and nothing but its own edits writes to it.

use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::project::Project;

const PREFIX: &str = "medlar.draft.";

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    /// Milliseconds since 1970.
    pub saved: u64,
    pub project: Project,
}

/// Which version of which draft a page holds.
#[derive(Clone)]
pub struct Version {
    pub id: String,
    saved: u64,
}

impl Draft {
    pub fn version(&self) -> Version {
        Version { id: self.id.clone(), saved: self.saved }
    }
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn load(id: &str) -> Option<Draft> {
    let draft: Draft = serde_json::from_str(&storage()?.get_item(&format!("{PREFIX}{id}")).ok()??).ok()?;
    Some(Draft { project: draft.project.checked().ok()?, ..draft })
}

/// The latest first.
pub fn all() -> Vec<Draft> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut drafts: Vec<_> = keys.filter_map(|key| load(key.strip_prefix(PREFIX)?)).collect();
    drafts.sort_by_key(|draft| std::cmp::Reverse(draft.saved));
    drafts
}

/// Makes a new draft if there is no earlier version, or if another tab has saved over that one. Fails if the storage
/// is full or forbidden.
pub fn save(project: &Project, earlier: Option<&Version>) -> Option<Version> {
    let own = earlier.filter(|earlier| load(&earlier.id).is_none_or(|stored| stored.saved == earlier.saved));
    let id = own.map_or_else(|| format!("{:x}", (Math::random() * 1e15) as u64), |own| own.id.clone());
    let draft = Draft { id, saved: Date::now() as u64, project: project.clone() };
    storage()?.set_item(&format!("{PREFIX}{}", draft.id), &serde_json::to_string(&draft).ok()?).ok()?;
    Some(draft.version())
}

pub fn delete(id: &str) {
    storage().and_then(|storage| storage.remove_item(&format!("{PREFIX}{id}")).ok());
}

//! What the address says to open. A link holds its whole project in the fragment, which no server is sent.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gloo::utils::{history, window};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use wasm_bindgen::JsValue;

use crate::project::Project;

const MAX_PROJECT_MB: usize = 4;
/// Chromium opens no address that is longer than 2 MiB.
const MAX_LINK_BYTES: usize = 2_000_000;

#[derive(Clone, PartialEq)]
pub enum Route {
    Example(String),
    /// The encoded project.
    Link(String),
    /// Its id is in the history entry and not in the address, which would mean nothing in another browser.
    Draft(String),
}

impl Route {
    pub fn current() -> Option<Self> {
        let fragment = window().location().hash().unwrap_or_default();
        match fragment.split_once('=') {
            Some(("#example", id)) => Some(Self::Example(id.into())),
            Some(("#code", encoded)) => Some(Self::Link(encoded.into())),
            _ => history().state().ok()?.as_string().map(Self::Draft),
        }
    }

    /// If the browser refuses, only the Back button and the choice of draft after a reload are affected.
    pub fn push(&self) {
        history().push_state_with_url(&self.state(), "", Some(&self.address())).ok();
    }

    pub fn replace(&self) {
        history().replace_state_with_url(&self.state(), "", Some(&self.address())).ok();
    }

    fn state(&self) -> JsValue {
        if let Self::Draft(id) = self { id.into() } else { JsValue::NULL }
    }

    fn address(&self) -> String {
        let address = window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        match self {
            Self::Example(id) => format!("{page}#example={id}"),
            Self::Link(encoded) => format!("{page}#code={encoded}"),
            Self::Draft(_) => page.into(),
        }
    }
}

pub fn link_to(project: &Project) -> Result<String, String> {
    let json = serde_json::to_vec(project).expect("a project is plain data");
    let link = Route::Link(URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 9))).address();
    let fits = json.len() <= MAX_PROJECT_MB << 20 && link.len() <= MAX_LINK_BYTES;
    if fits { Ok(link) } else { Err("This project is too large for a link.".into()) }
}

pub fn open_link(encoded: &str) -> Result<Project, String> {
    let damaged = || "It is damaged, or was cut short.".to_owned();
    let compressed = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| damaged())?;
    let json =
        decompress_to_vec_zlib_with_limit(&compressed, MAX_PROJECT_MB << 20).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => format!("It holds more than {MAX_PROJECT_MB} MB."),
            _ => damaged(),
        })?;
    serde_json::from_slice::<Project>(&json).map_err(|_| damaged())?.checked()
}

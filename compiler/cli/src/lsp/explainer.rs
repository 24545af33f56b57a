//! Answers hovers and inlay hints, on a thread of its own, from the latest compilation.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Context, Result, anyhow};
use lsp_server::{ErrorCode, Request, Response};
use lsp_types as lsp;
use lsp_types::request::{HoverRequest, Request as _};
use medlar_editor::{Explanation, Project};
use serde_json::from_value;

use super::workspace::{Workspace, path_of};
use super::{guarded, respond};

pub struct Explainer {
    jobs: Sender<(u64, Workspace, Request)>,
    /// Counts the changes to the workspace.
    revision: Arc<AtomicU64>,
}

/// What is known of one revision. A program that does not compile has no explanation.
struct Session {
    revision: u64,
    workspace: Workspace,
    project: Project,
    latest: Option<(PathBuf, Option<Explanation>)>,
}

impl Explainer {
    pub fn start(reply: impl Fn(Response) + Send + 'static) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<(u64, Workspace, Request)>();
        let revision = Arc::new(AtomicU64::new(0));
        let current = revision.clone();
        let work = move || {
            let mut session: Option<Session> = None;
            for (revision, workspace, Request { id, method, params }) in queue {
                if revision != current.load(Ordering::Relaxed) {
                    reply(Response::new_err(id, ErrorCode::ContentModified as i32, "the text has changed".into()));
                    continue;
                }
                session.take_if(|it| it.revision != revision);
                let session = session.get_or_insert_with(|| Session {
                    revision,
                    project: workspace.project(),
                    workspace,
                    latest: None,
                });
                reply(match &*method {
                    HoverRequest::METHOD => respond(id, || Ok(session.hover(from_value(params)?))),
                    _ => respond(id, || Ok(session.hints(from_value(params)?))),
                });
            }
        };
        let builder = thread::Builder::new().name("explainer".into()).stack_size(medlar_driver::STACK_BYTES);
        builder.spawn(work).context("cannot start the compiler's thread")?;
        Ok(Self { jobs, revision })
    }

    pub fn forget(&self) {
        self.revision.fetch_add(1, Ordering::Relaxed);
    }

    pub fn ask(&self, workspace: Workspace, request: Request) -> Result<()> {
        self.jobs.send((self.revision.load(Ordering::Relaxed), workspace, request)).map_err(|_| anyhow!(crate::CRASHED))
    }
}

impl Session {
    fn explain(&mut self, file: &Path) {
        let entry = self.workspace.entry_for(&self.project, file);
        if self.latest.as_ref().is_none_or(|(known, _)| *known != entry) {
            let explanation = guarded(|| Ok(self.project.explain(&entry)?)).ok();
            self.latest = Some((entry, explanation));
        }
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.latest.as_ref()?.1.as_ref()
    }

    fn hover(&mut self, parameters: lsp::TextDocumentPositionParams) -> Option<lsp::Hover> {
        let path = path_of(&parameters.text_document.uri)?;
        let position = self.workspace.position_in(&path, parameters.position);
        // Over nothing, it is not worth a compilation.
        self.project.hover(&path, position, None)?;
        self.explain(&path);
        Some(self.workspace.hover_out(self.project.hover(&path, position, self.explanation())?))
    }

    fn hints(&mut self, parameters: lsp::InlayHintParams) -> Option<Vec<lsp::InlayHint>> {
        let path = path_of(&parameters.text_document.uri)?;
        self.explain(&path);
        let hints = self.explanation()?.hints(&path).into_iter().map(|hint| lsp::InlayHint {
            position: self.workspace.position_out(&path, hint.position),
            label: hint.label.into(),
            tooltip: hint.detail.map(Into::into),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            padding_right: None,
            data: None,
        });
        Some(hints.filter(|it| (parameters.range.start..=parameters.range.end).contains(&it.position)).collect())
    }
}

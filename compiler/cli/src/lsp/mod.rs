//! `medlar lsp`: the language server. The answers come from `medlar_editor`, and only the protocol is here.
//!
//! One thread keeps the documents and answers whatever is quick. What needs a whole compilation goes to another, so
//! that diagnostics never wait for it.

mod convert;
mod explainer;
mod requests;
mod workspace;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Args;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{self as lsp, OneOf};
use medlar_editor::Problem;
use serde::Serialize;
use serde_json::from_value;

use self::explainer::Explainer;
use self::workspace::Workspace;

#[derive(Args)]
pub struct Lsp {
    /// Talk over stdin and stdout, as it always does. Some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    explainer: Explainer,
    /// The open files whose diagnostics are out of date. The last is the most urgent.
    stale: Vec<PathBuf>,
    problems: BTreeMap<PathBuf, Vec<Problem>>,
}

pub fn serve() -> Result<ExitCode> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    let server_info = Some(lsp::ServerInfo { name: "medlar".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
    connection
        .initialize_finish(id, serde_json::json!({ "capabilities": capabilities(), "serverInfo": server_info }))?;
    let sender = connection.sender.clone();
    let explainer = Explainer::start(move |response| _ = sender.send(response.into()))?;
    let workspace = Workspace::new(&parameters);
    let was_shut_down =
        Server { connection, workspace, explainer, stale: Vec::new(), problems: BTreeMap::new() }.run()?;
    // Waiting for the threads would also wait for a compilation that no one wants any more.
    drop(threads);
    Ok(ExitCode::from(u8::from(!was_shut_down)))
}

fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

/// A crash fails one request, and not the session.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!(crate::CRASHED)))
}

fn respond<T: Serialize>(id: RequestId, work: impl FnOnce() -> Result<T>) -> Response {
    match guarded(work) {
        Ok(result) => Response::new_ok(id, result),
        Err(error) => {
            let code =
                if error.is::<serde_json::Error>() { ErrorCode::InvalidParams } else { ErrorCode::RequestFailed };
            Response::new_err(id, code as i32, format!("{error:#}"))
        }
    }
}

impl Server {
    /// Returns whether the client ended the session properly.
    fn run(mut self) -> Result<bool> {
        loop {
            // Diagnostics wait until the edits that have arrived are all in.
            while self.connection.receiver.is_empty()
                && let Some(path) = self.stale.last().cloned()
            {
                self.diagnose(&path)?;
            }
            match self.connection.receiver.recv() {
                Ok(Message::Request(request)) if self.connection.handle_shutdown(&request)? => return Ok(true),
                Ok(Message::Request(request)) => self.request(request)?,
                Ok(Message::Notification(it)) if it.method == note::Exit::METHOD => return Ok(false),
                Ok(Message::Notification(it)) => {
                    self.notification(it).unwrap_or_else(|error| _ = crate::report(&error))
                }
                Ok(Message::Response(_)) => {}
                Err(_) => return Ok(false),
            }
        }
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> Result<()> {
        let changed = match &*method {
            note::DidOpenTextDocument::METHOD => {
                let it = from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.set(it.uri, it.version, it.text)
            }
            note::DidChangeTextDocument::METHOD => {
                let lsp::DidChangeTextDocumentParams { text_document: it, mut content_changes } = from_value(params)?;
                content_changes.pop().and_then(|change| self.workspace.set(it.uri, it.version, change.text))
            }
            note::DidCloseTextDocument::METHOD => {
                let uri = from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.workspace.close(&uri).map(|path| self.problems.remove(&path));
                self.publish(lsp::PublishDiagnosticsParams::new(uri, Vec::new(), None))?;
                None
            }
            note::DidSaveTextDocument::METHOD | note::DidChangeWatchedFiles::METHOD => None,
            _ => return Ok(()),
        };
        self.explainer.forget();
        self.stale = self.workspace.open_paths().filter(|&path| Some(path) != changed.as_ref()).cloned().collect();
        self.stale.extend(changed);
        Ok(())
    }

    fn diagnose(&mut self, path: &PathBuf) -> Result<()> {
        self.stale.retain(|it| it != path);
        let Some(document) = self.workspace.document(path) else { return Ok(()) };
        let problems = guarded(|| Ok(self.workspace.project().problems(path))).unwrap_or_default();
        let diagnostics = problems.iter().filter_map(|it| self.workspace.diagnostic(path, it)).collect();
        self.publish(lsp::PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version)))?;
        self.problems.insert(path.clone(), problems);
        Ok(())
    }

    fn publish(&self, parameters: lsp::PublishDiagnosticsParams) -> Result<()> {
        Ok(self
            .connection
            .sender
            .send(Notification::new(note::PublishDiagnostics::METHOD.into(), parameters).into())?)
    }

    fn request(&mut self, request: Request) -> Result<()> {
        if matches!(&*request.method, ask::HoverRequest::METHOD | ask::InlayHintRequest::METHOD) {
            return self.explainer.ask(self.workspace.clone(), request);
        }
        let Request { id, method, params } = request;
        let response = match &*method {
            ask::GotoDefinition::METHOD => respond(id, || self.workspace.definition(from_value(params)?)),
            ask::DocumentSymbolRequest::METHOD => respond(id, || self.workspace.outline(from_value(params)?)),
            ask::Formatting::METHOD => respond(id, || self.workspace.format(from_value(params)?)),
            ask::CodeActionRequest::METHOD => respond(id, || {
                let parameters: lsp::CodeActionParams = from_value(params)?;
                let Some(path) = workspace::path_of(&parameters.text_document.uri) else { return Ok(Vec::new()) };
                if self.stale.contains(&path) {
                    self.diagnose(&path)?;
                }
                Ok(self.workspace.actions(&path, &parameters, self.problems.get(&path).map_or(&[], Vec::as_slice)))
            }),
            _ => Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("medlar does not answer {method}")),
        };
        Ok(self.connection.sender.send(response.into())?)
    }
}

//! The least of an editor: it talks to `medlar lsp` over its real streams.

use std::fs;
use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use medlar_editor::Position;
use serde_json::{Value, json};
use url::Url;

use crate::support::{Sandbox, wait};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client<'a> {
    sandbox: &'a Sandbox,
    server: Child,
    messages: Receiver<Message>,
    count: i32,
}

impl<'a> Client<'a> {
    pub fn start(sandbox: &'a Sandbox) -> Self {
        let mut server = sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).ok()?).try_for_each(|it| sender.send(it))
        });
        let mut client = Self { sandbox, server, messages, count: 0 };
        client.request("initialize", json!({ "capabilities": {}, "rootUri": client.uri("") })).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(fs::canonicalize(self.sandbox.path("")).unwrap().join(name)).unwrap().into()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), parameters));
        loop {
            if let Message::Response(response) = self.messages.recv_timeout(PATIENCE).unwrap() {
                return response.response_result;
            }
        }
    }

    /// A request about a document, with the parameters of every kind for that position.
    pub fn ask(&mut self, method: &str, name: &str, Position { line, column }: Position) -> Value {
        let at = json!({ "line": line - 1, "character": column - 1 });
        let end = if method == "inlayHint" { json!({ "line": u32::MAX, "character": 0 }) } else { at.clone() };
        let parameters = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": at,
            "range": { "start": at, "end": end },
            "context": { "diagnostics": [] },
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        self.request(&format!("textDocument/{method}"), parameters).unwrap()
    }

    /// Gives the diagnostics that follow, as `change` does.
    pub fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        let document = json!({ "uri": self.uri(name), "languageId": "typescript", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics(name, 0)
    }

    pub fn change(&mut self, name: &str, version: i32, text: &str) -> Vec<Value> {
        let document = json!({ "uri": self.uri(name), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        self.diagnostics(name, version)
    }

    pub fn diagnostics(&mut self, name: &str, version: i32) -> Vec<Value> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.messages.recv_timeout(PATIENCE).unwrap()
                && params["uri"] == self.uri(name)
                && params["version"] == version
            {
                return crate::list(&params["diagnostics"]).to_vec();
            }
        }
    }

    pub fn stop(mut self) {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        assert_eq!(wait(self.server), Some(0));
    }
}

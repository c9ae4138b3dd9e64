//! A stand-in for an editor, which talks to the real program.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

/// Marks the cursor in a text.
pub const CURSOR: char = '§';

pub struct Client {
    pub server: Child,
    output: BufReader<ChildStdout>,
    count: u64,
    /// The open texts and the latest problems, by URI.
    pub texts: HashMap<String, String>,
    pub problems: HashMap<String, Value>,
}

pub fn uri(path: &Path) -> String {
    let escaped = |byte: u8| match byte {
        b'!'..=b'~' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file://{}", path.to_str().unwrap().bytes().map(escaped).collect::<String>())
}

impl Client {
    /// It has the built-in packs as an installed program does.
    pub fn start(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardwright"));
        command.arg("lsp").args(arguments).current_dir(folder).env("CARDWRIGHT_CHECKOUT", "");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client =
            Self { server, output, count: 0, texts: HashMap::new(), problems: HashMap::new() };
        client.ask("initialize", json!({ "capabilities": {} }));
        client.tell("initialized", json!({}));
        client
    }

    pub fn send(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.server.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(
            json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes(),
        );
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        assert!(!message.to_string().contains("internal error"), "{message}");
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.problems
                .insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
        }
        message
    }

    /// The result, or else the error.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(
            json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
                .to_string()
                .as_bytes(),
        );
        let reply =
            std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap();
        reply.get("error").unwrap_or(&reply["result"]).clone()
    }

    /// Opens or replaces a file's text, and gives the place of its cursor.
    pub fn type_in(&mut self, path: &Path, marked: &str) -> Value {
        let (uri, text, before) =
            (uri(path), marked.replace(CURSOR, ""), marked.split(CURSOR).next().unwrap());
        self.count += 1;
        let document = json!({ "uri": uri, "version": self.count, "languageId": "", "text": text });
        let is_open = self.texts.insert(uri.clone(), text.clone()).is_some();
        let method = if is_open { "textDocument/didChange" } else { "textDocument/didOpen" };
        self.tell(
            method,
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "textDocument": { "uri": uri }, "position": { "line": before.matches('\n').count(), "character": character } })
    }

    /// Waits until the problems of all that has been typed have come.
    pub fn settle(&mut self) {
        self.ask("nothing/much", Value::Null);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.stdin.take();
        self.server.wait().ok();
    }
}

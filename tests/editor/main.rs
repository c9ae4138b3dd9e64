//! `cardwright lsp`. It is also tried in a real editor, by `editor/neovim/test.lua`.

mod client;
mod completion;
mod names;
mod problems;
mod robustness;

use std::fs;
use std::path::PathBuf;

use client::{Client, uri};
use serde_json::{Value, json};
use tempfile::TempDir;

/// An editor in an empty folder.
struct Editor {
    client: Client,
    folder: TempDir,
}

impl Editor {
    fn with(files: &[(&str, &str)], arguments: &[&str]) -> Self {
        let folder = TempDir::with_prefix("my päck ").unwrap();
        let editor = Self { client: Client::start(folder.path(), arguments), folder };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        editor
    }

    /// With a set that adds to `classic`.
    fn new() -> Self {
        Self::with(&[("set/cards.rhai", "")], &[])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn ask_with(&mut self, method: &str, file: &str, marked: &str, more: Value) -> Value {
        let mut params = self.client.type_in(&self.path(file), marked);
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.client.ask(&format!("textDocument/{method}"), params)
    }

    fn ask(&mut self, method: &str, file: &str, marked: &str) -> Value {
        self.ask_with(method, file, marked, json!({ "context": { "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false } }))
    }

    /// The text under each problem of a file, and its message.
    fn marked(&mut self, file: &str) -> Vec<(String, String)> {
        self.client.settle();
        let uri = uri(&self.path(file));
        let text = self
            .client
            .texts
            .get(&uri)
            .cloned()
            .unwrap_or_else(|| fs::read_to_string(self.path(file)).unwrap());
        let problems =
            self.client.problems.get(&uri).and_then(Value::as_array).into_iter().flatten();
        problems
            .map(|it| {
                (
                    text[bytes(&text, &it["range"])].to_owned(),
                    it["message"].as_str().unwrap().to_owned(),
                )
            })
            .collect()
    }

    fn words_at_fault(&mut self, file: &str, text: &str) -> Vec<String> {
        self.client.type_in(&self.path(file), text);
        self.marked(file).into_iter().map(|(word, _)| word).collect()
    }
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |at: &Value| {
        let start: usize = text
            .split_inclusive('\n')
            .take(at["line"].as_u64().unwrap() as usize)
            .map(str::len)
            .sum();
        let units: Vec<u16> =
            text[start..].encode_utf16().take(at["character"].as_u64().unwrap() as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn edited(text: &str, edits: &[Value]) -> String {
    let mut text = text.replace(client::CURSOR, "");
    for edit in edits.iter().rev() {
        text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    text
}

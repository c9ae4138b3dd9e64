//! Runs the program in a folder of its own.

use std::fs;

pub use crate::folder::Folder;

impl Folder {
    pub fn append(&self, file: &str, text: &str) {
        self.write(file, fs::read_to_string(self.path(file)).unwrap_or_default() + text);
    }

    /// Gives what it printed, on either stream.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "cardwright {arguments}\n{printed}");
        printed
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0)).unwrap()
    }
}

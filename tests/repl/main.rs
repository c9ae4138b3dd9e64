//! The REPL as its users meet it: commands, `run`, `test`, and a real terminal.

mod any_line;
mod commands;
mod debugger;
#[path = "../common/folder.rs"]
mod folder;
mod hidden;
mod running;
mod table;
#[cfg(unix)]
mod terminal;
mod testing;
mod thoroughness;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use cardwright::packs::Packs;
use cardwright_repl::{Color, Failure, Screen, Session};
use folder::Folder;

const ZAP: &str = r#"spell("Zap").cost(1).cast(target("character", |t| damage(t, 2)));"#;

/// A session whose output comes back as text.
struct Driver(Session);

impl Driver {
    fn new(pack: impl AsRef<std::path::Path>) -> Self {
        Self(Session::new(Packs::resolve([pack]).unwrap()).unwrap())
    }

    fn attempt(&mut self, line: &str) -> Result<String, Failure> {
        let mut output = Vec::new();
        self.0.execute(line, &mut Screen::new(&mut output, Color::Off))?;
        Ok(String::from_utf8(output).unwrap())
    }

    /// Runs commands that are separated by `; `, all of which must succeed.
    #[track_caller]
    fn run(&mut self, lines: &str) -> String {
        let mut output = String::new();
        for line in lines.split("; ") {
            output += &self.attempt(line).unwrap_or_else(|failure| panic!("{line}: {failure}"));
        }
        output
    }

    #[track_caller]
    fn error(&mut self, line: &str) -> String {
        self.attempt(line).expect_err(line).to_string()
    }
}

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Starts the program with all three streams piped.
    fn spawn(&self, args: &str) -> std::process::Child {
        self.command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, args: &str, input: &str) -> Ran {
        let mut child = self.spawn(args);
        // The program may rightly end without reading.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "`{part}` is in:\n{text}");
}

/// The commands that give every seat of a pack's usual game to a random bot.
fn bots_in(pack: &str) -> String {
    let seats = *cardwright::packs::load(&[pack]).unwrap().players().start();
    (1..=seats).map(|seat| format!("bot p{seat} random")).collect::<Vec<_>>().join("; ")
}

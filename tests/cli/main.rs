//! The program as a user runs it.

mod bots;
mod decks;
#[path = "../common/folder.rs"]
mod folder;
mod packs;
mod planner;
mod printing;
mod program;
mod questions;
mod scripted;
mod serve;
mod shards;
mod sheets;
mod sim;
mod sweeps;
mod training;

use std::process::Command;

use folder::Folder;
use serde_json::Value;

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.succeeds()).unwrap()
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{message:?} is not in {:?}", self.stderr);
    }
}

fn card<'a>(cards: &'a Value, name: &str) -> Option<&'a Value> {
    cards.as_array().unwrap().iter().find(|card| card["key"] == name)
}

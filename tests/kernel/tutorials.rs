//! Runs every snippet of the tutorials, in order, as a reader would.
//!
//! A fence's info string says what the snippet is: `LANGUAGE file=PATH` is added to that file,
//! `repl pack=PACK` is a session whose commands follow `> `, and `console` has commands after `$ `.
//! The other lines of those two must be printed, in that order.

use crate::program::Folder;

fn follow(page: &str) {
    let folder = Folder::new();
    for (number, snippet) in page.split("\n```").skip(1).step_by(2).enumerate() {
        let (info, body) = snippet.split_once('\n').unwrap();
        let commands = |prompt| body.lines().filter_map(move |line| line.strip_prefix(prompt));
        if let Some((_, file)) = info.split_once(" file=") {
            folder.append(file, &format!("{body}\n"));
        } else if let Some(pack) = info.strip_prefix("repl pack=") {
            let file = format!("session-{number}");
            folder.append(&file, &commands("> ").collect::<Vec<_>>().join("\n"));
            assert_printed(body, &folder.run(&format!("run {file} --pack {pack}"), 0));
        } else {
            assert_eq!(info, "console", "no test would run this snippet:\n{body}");
            let run = |command: &str| folder.run(command.strip_prefix("cardwright ").unwrap(), 0);
            assert_printed(body, &commands("$ ").map(run).collect::<String>());
        }
    }
}

fn assert_printed(snippet: &str, output: &str) {
    let mut printed = output.lines().map(str::trim);
    for shown in snippet.lines().filter(|line| !line.starts_with(['>', '$'])) {
        assert!(printed.any(|line| line == shown.trim()), "{shown:?} is not in:\n{output}");
    }
}

#[test]
fn first_card() {
    follow(include_str!("../../docs/first-card.md"));
}

#[test]
fn first_game() {
    follow(include_str!("../../docs/first-game.md"));
}

#[test]
fn how_a_game_is_put_together() {
    follow(include_str!("../../docs/games.md"));
}

#[test]
fn tabletop_games() {
    follow(include_str!("../../docs/tabletop.md"));
}

#[test]
fn script_modules() {
    follow(include_str!("../../docs/modules.md"));
}

#[test]
fn built_in_games() {
    follow(include_str!("../../docs/built-in-games.md"));
}

#[test]
fn from_a_spreadsheet_to_paper() {
    follow(include_str!("../../docs/first-sheet.md"));
}

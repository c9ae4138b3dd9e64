//! The REPL in a pseudo-terminal.

use std::io::Write;
use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use super::{Folder, ZAP, assert_has, assert_lacks};

/// Only how long a broken test hangs.
const PATIENCE_MS: u64 = 60_000;
/// The line editor asks for bracketed paste once it is reading keys.
const READING: &str = "\x1b[?2004h";
const CLEAR: &str = "\x1b[2J\x1b[3J";

struct Terminal(PtySession);

impl Terminal {
    /// Gives the terminal, and what it showed before the first prompt.
    fn open(folder: &Folder, args: &str, no_color: &str) -> (Self, String) {
        Self::start(folder.command(args), no_color)
    }

    fn start(mut command: Command, no_color: &str) -> (Self, String) {
        command.env("TERM", "xterm").env("NO_COLOR", no_color);
        let mut terminal = Self(spawn_command(command, Some(PATIENCE_MS)).unwrap());
        let opening = terminal.until(READING);
        (terminal, opening)
    }

    fn quit(mut self) {
        self.press("quit\r");
        self.0.exp_eof().unwrap();
        self.0.process_mut().wait().unwrap();
    }

    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types a line, and gives all that is shown until the next prompt.
    fn enter(&mut self, keys: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.until(READING)
    }
}

#[test]
fn it_opens_in_colour_with_a_game_and_leaves_at_ctrl_d() {
    let folder = Folder::new();
    assert_lacks(&Terminal::open(&folder, "", "1").1, "\x1b[0m");
    let (mut terminal, opening) = Terminal::open(&folder, "", "");
    assert_has(&opening, "\x1b[0m");
    assert_has(&opening, "`help`");
    terminal.press("\x04");
    terminal.0.exp_eof().unwrap();
    assert!(matches!(
        terminal.0.process_mut().wait().unwrap(),
        rexpect::process::WaitStatus::Exited(_, 0)
    ));
}

#[test]
fn tab_completes_commands_cards_and_targets_and_history_outlasts_the_session() {
    let folder = Folder::new();
    let (mut terminal, _) = Terminal::open(&folder, "", "1");
    for keys in [
        "sandb\tmag\twarr\t",
        "add p2 bo\tchillwind y\tas yeti",
        "add p1 hand \"Mortal C\t",
        "pla\tmor\t-> chi\t",
    ] {
        assert_lacks(&terminal.enter(keys), "error");
    }
    assert_has(&terminal.enter("eval yeti.hea\t * 111"), "444");
    drop(terminal);
    let (mut terminal, _) = Terminal::open(&folder, "", "1");
    assert_has(&terminal.enter("\x1b[A"), "yeti.health * 111");
}

#[test]
fn lines_that_are_typed_ahead_or_pasted_all_run() {
    let folder = Folder::new();
    let (mut terminal, _) = Terminal::open(&folder, "", "1");
    terminal.press("sandbox\rset p1.mana = 7\r\x1b[200~set p2.mana = 3\rend\x1b[201~\reval `${current} after ${p1.mana}`\r");
    terminal.until("\"p2 after 7\"");
}

#[test]
fn ctrl_c_interrupts_a_long_command_and_keeps_the_game() {
    let folder = Folder::new();
    let (mut terminal, _) = Terminal::open(&folder, "", "1");
    terminal.enter("sandbox mage mage");
    terminal.enter("bot p2 mcts:1000000");
    terminal.press("end\r");
    terminal.until("p1 ends the turn");
    terminal.press("\x03");
    assert_has(&terminal.until(READING), "interrupted");
    terminal.press("half a line\x03");
    terminal.until(READING);
    terminal.enter("undo");
    assert_has(&terminal.enter("eval current"), "\"p1\"");
}

#[test]
fn a_saved_script_is_reloaded_however_it_is_written() {
    let folder = Folder::new();
    let script = folder.write("zap.rhai", ZAP);
    let (mut terminal, _) = Terminal::open(&folder, "--pack zap.rhai", "1");
    terminal.enter("sandbox");
    terminal.enter("add p1 hand Zap");
    let mut play_after = |message: &str| {
        terminal.until(message);
        let played = terminal.enter("play Zap -> p2.hero");
        terminal.enter("undo");
        played
    };
    std::fs::rename(folder.write("zap.tmp", ZAP.replace("t, 2", "t, 5")), &script).unwrap();
    assert_has(&play_after("reloaded"), "5 damage");

    let (halves, mut file) =
        (ZAP.replace("t, 2", "t, 11"), std::fs::File::create(&script).unwrap());
    file.write_all(&halves.as_bytes()[..30]).unwrap();
    assert_has(&play_after("zap.rhai:1"), "5 damage");
    file.write_all(&halves.as_bytes()[30..]).unwrap();
    assert_has(&play_after("reloaded"), "11 damage");
}

#[test]
fn a_saved_sheet_is_reloaded_too() {
    let folder = Folder::new();
    folder
        .write("zap.rhai", r#"sheet("zap.csv"); patch("Zap").cast(|| damage(foe.hero, me.harm));"#);
    folder.write("zap.csv", "name,type,cost,harm\nZap,spell,1,2\n");
    let (mut terminal, _) = Terminal::open(&folder, "--pack zap.rhai", "1");
    terminal.enter("sandbox");
    terminal.enter("add p1 hand Zap");
    folder.write("zap.csv", "name,type,cost,harm\nZap,spell,1,17\n");
    terminal.until("reloaded");
    assert_has(&terminal.enter("play Zap"), "17 damage");
}

#[test]
fn the_hot_seat_shows_each_player_only_their_own_hand() {
    let folder = Folder::new();
    let (mut terminal, opening) = Terminal::open(&folder, "--hot-seat", "1");
    assert_has(&opening, CLEAR);
    terminal.enter("");
    for line in [
        "sandbox mage mage",
        "add p1 hand Fireball",
        "add p2 hand Doomsayer",
        "add p2 deck Alexstrasza",
    ] {
        // The opening game may have asked p2 first.
        if terminal.enter(line).contains(CLEAR) {
            terminal.enter("");
        }
    }
    let first = terminal.enter("show");
    assert_has(&first, "Fireball");
    assert_lacks(&first, "Doomsayer");
    assert_has(&terminal.enter("show p2"), "only their own view");
    let between = terminal.enter("end");
    assert_has(between.rsplit(CLEAR).next().unwrap(), "Pass the keyboard to p2");
    assert_lacks(&between, "Alexstrasza");
    let second = terminal.enter("");
    assert_has(&second, "p2 draws Alexstrasza");
    assert_has(&second, "Doomsayer");
    assert_lacks(&second, "Fireball");
    assert_lacks(&terminal.enter("\x1b[A\x1b[A"), "show");
}

#[test]
fn a_game_is_resumed_after_the_program_is_killed() {
    let folder = Folder::new();
    let (mut terminal, _) = Terminal::open(&folder, "--bot random", "1");
    terminal.enter("set p2.hero.health = 17");
    terminal.0.process_mut().kill(rexpect::process::Signal::SIGKILL).unwrap();
    assert_has(&Terminal::open(&folder, "", "1").1, "`resume`");
    let (mut terminal, opening) = Terminal::open(&folder, "--resume", "1");
    assert_has(&opening, "the bot random");
    assert_has(&terminal.enter("eval p2.hero.health * 100"), "1700");
}

#[test]
fn two_sessions_on_one_pack_each_keep_their_game() {
    let folder = Folder::new();
    let health = |terminal: &mut Terminal| terminal.enter("eval p2.hero.health * 100");
    let open_two = |args| [(); 2].map(|()| Terminal::open(&folder, args, "1").0);
    let [mut one, mut other] = open_two("");
    one.enter("set p2.hero.health = 17");
    other.enter("set p2.hero.health = 23");
    one.enter("set p2.hero.health = 19");
    [one, other].into_iter().for_each(Terminal::quit);

    let [mut one, mut other] = open_two("--resume");
    assert_has(&health(&mut one), "1900");
    assert_has(&health(&mut other), "2300");
    other.enter("set p2.hero.health = 29");
    [one, other].into_iter().for_each(Terminal::quit);

    let (mut last, opening) = Terminal::open(&folder, "--resume", "1");
    assert_has(&opening, "`resume 2`");
    assert_has(&health(&mut last), "2900");
    last.enter("resume 2");
    assert_has(&health(&mut last), "1900");
    assert_has(&last.enter("resume 3"), "this pack has 2 earlier games");
}

#[test]
fn the_hot_seats_lines_never_reach_the_history_file() {
    let folder = Folder::new();
    let (mut terminal, _) = Terminal::open(&folder, "", "1");
    for line in ["sandbox", "hotseat", "", "eval \"private\"", "hotseat off", "eval \"public\""] {
        terminal.enter(line);
    }
    terminal.quit();
    assert_eq!(folder.read("state/history"), "#V2\nsandbox\nhotseat\neval \"public\"\nquit\n");
}

#[test]
fn a_relative_xdg_state_home_is_ignored() {
    let folder = Folder::new();
    for (xdg, kept_in) in [("here".into(), "home/.local/state"), (folder.path("full"), "full")] {
        let mut command = folder.command("");
        command.env_remove("CARDWRIGHT_STATE").env_remove("LOCALAPPDATA");
        command.env("HOME", folder.path("home")).env("XDG_STATE_HOME", xdg);
        Terminal::start(command, "1").0.enter("sandbox");
        assert_has(&folder.read(&format!("{kept_in}/cardwright/history")), "sandbox");
    }
    assert!(!folder.path("here").exists());
}

#[test]
fn the_table_is_as_wide_as_the_terminal() {
    let folder = Folder::new();
    for width in [40, 200] {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("stty rows 24 cols {width} && exec \"$0\"")]);
        command.arg(env!("CARGO_BIN_EXE_cardwright")).env("CARDWRIGHT_STATE", folder.path("state"));
        let shown = Terminal::start(command, "1").0.enter("show");
        // rexpect gives each byte as a character.
        let shown = String::from_utf8(shown.chars().map(|byte| byte as u8).collect()).unwrap();
        let rule = shown.lines().find(|line| line.starts_with("── ")).unwrap();
        assert_eq!(rule.chars().count(), width, "{rule}");
    }
}

#[test]
fn a_report_is_broken_between_words_to_fit_the_terminal() {
    let mut command = Command::new("sh");
    command.args(["-c", "stty rows 24 cols 40 && exec \"$0\" sim --games 50 2>/dev/null"]);
    command.arg(env!("CARGO_BIN_EXE_cardwright"));
    let shown = spawn_command(command, Some(PATIENCE_MS)).unwrap().exp_eof().unwrap();
    let shown = String::from_utf8(shown.chars().map(|byte| byte as u8).collect()).unwrap();
    assert_has(&shown, "50 games");
    assert_eq!(shown.lines().find(|line| line.chars().count() > 40), None);
}

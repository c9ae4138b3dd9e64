//! The prompt: a session for a person, at a terminal or through a pipe.

mod editor;
mod live;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use cardwright_engine::text::printable;
use cardwright_engine::text::quote_argument;
use cardwright_engine::{Pack, Player};
use editor::{Editor, Typed};
use live::{Live, lock};

use crate::Library;
use crate::commands::{DEFAULT_BOT, is_call_of};
use crate::failure::{Failure, Result};
use crate::render::{Color, Screen, Text, Tone};
use crate::session::autosave::{self, Autosaves};
use crate::session::{Audience, HotSeat, Session, bots};
use crate::syntax::clean;

/// Moves the cursor home, then clears the screen and the scrollback.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

/// How the prompt opens. By default with a new game of the pack's default decks against a bot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Opening {
    /// The decks, as `new` takes them.
    pub decks: Vec<String>,
    /// The seed; by default a fresh one.
    pub seed: Option<u64>,
    /// The bot for every seat but p1, or `off`.
    pub bot: Option<String>,
    /// Whether people share the terminal.
    pub hot_seat: bool,
    /// Whether to go on with the game that the last session left.
    pub resume: bool,
    /// A saved game to go on with.
    pub load: Option<PathBuf>,
    /// The commands of a game to go through unseen, up to the last, instead of starting one.
    pub replay: Vec<String>,
    /// A flag that the host sets at Ctrl-C, to interrupt a long command.
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Opening {
    fn command(&self) -> String {
        match &self.load {
            _ if self.resume => ":resume".to_owned(),
            Some(file) => format!(":load {}", quote_argument(&file.to_string_lossy())),
            None => {
                let words = self
                    .decks
                    .iter()
                    .map(|deck| quote_argument(deck))
                    .chain(self.seed.map(|seed| format!("--seed {seed}")));
                words.fold(":new".to_owned(), |command, word| format!("{command} {word}"))
            }
        }
    }

    fn bots(&self, pack: &Pack) -> Result<Vec<(Player, String)>> {
        let name = self.bot.as_deref().unwrap_or(if self.hot_seat { "off" } else { DEFAULT_BOT });
        if name.eq_ignore_ascii_case("off") {
            return Ok(Vec::new());
        }
        let name = crate::files::find_bot(pack, name, 0)?.to_string();
        Ok((1..).map_while(Player::new).map(|player| (player, name.clone())).collect())
    }
}

/// Reads commands from standard input until it ends, going on after errors.
///
/// # Errors
/// If the scripts do not load, the game that `opening` asks for cannot start, or the input fails.
pub fn run(library: impl Library + 'static, opening: &Opening) -> Result {
    let mut session = Session::new(library)?;
    session.audience = Audience::Person;
    session.regulars = opening.bots(&session.pack)?;
    session.hot_seat = if opening.hot_seat { HotSeat::Empty } else { HotSeat::Off };
    session.interrupt.clone_from(&opening.interrupt);
    let folder = crate::files::state_folder();
    session.autosaves = folder.as_ref().map(|folder| Autosaves::find(folder, &session.pack));

    let (live, color) = (Arc::new(Mutex::new(Live::new(session))), Color::of(&io::stdout()));
    let mut prompt = if io::stdin().is_terminal() {
        let folder = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok());
        let mut editor =
            Editor::new(Arc::clone(&live), folder.as_ref().map(|folder| folder.join("history")))?;
        if let Some(print) = editor.printer() {
            live::watch(&live, color, print)?;
        }
        Prompt {
            live,
            color,
            keyboard: Keyboard::Terminal(Box::new(editor)),
            autosaves: folder.is_some(),
        }
    } else {
        // What a pipe plays is no reason to replace a person's game.
        Prompt {
            live,
            color,
            keyboard: Keyboard::Pipe(Box::new(crate::lines(io::stdin().lock()))),
            autosaves: false,
        }
    };
    prompt.open(opening)?;
    match prompt.converse() {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

enum Keyboard {
    Terminal(Box<Editor>),
    Pipe(Box<dyn Iterator<Item = io::Result<String>>>),
}

struct Prompt {
    live: Arc<Mutex<Live>>,
    color: Color,
    keyboard: Keyboard,
    /// Whether each change is saved.
    autosaves: bool,
}

impl Prompt {
    fn open(&self, opening: &Opening) -> Result {
        let (session, mut stdout) = (&mut lock(&self.live).session, io::stdout());
        let screen = &mut Screen::new(&mut stdout, self.color).fitted();
        let mut replay = opening.replay.clone();
        let command = replay.pop().unwrap_or_else(|| opening.command());
        for command in &replay {
            session.execute(command, &mut Screen::new(&mut io::sink(), Color::Off))?;
        }
        match session.execute(&command, screen) {
            Err(failure) if command != ":new" && session.table.is_none() => return Err(failure),
            // A pack that is still being written may well not start a game yet.
            Err(failure) => report(&failure),
            Ok(()) => {}
        }
        let width = screen.width();
        screen.lines(welcome(session, opening).into_iter().flat_map(|line| line.wrapped(width)));
        Ok(())
    }

    fn converse(&mut self) -> io::Result<()> {
        while self.hand_over()? {
            let prompt = prompt_text(&lock(&self.live).session);
            match self.read(&prompt)? {
                Typed::End => break,
                Typed::Cancelled => writeln!(io::stdout(), "(Ctrl-D or `quit` leaves)")?,
                // A paste may hold many lines.
                Typed::Line(text) => {
                    for line in text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
                        if !self.hand_over()? || !self.execute(line)? {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        match &mut self.keyboard {
            Keyboard::Terminal(editor) => editor.read(prompt),
            Keyboard::Pipe(lines) => Ok(lines.next().transpose()?.map_or(Typed::End, Typed::Line)),
        }
    }

    /// Runs one line, and tells whether to go on.
    fn execute(&mut self, line: &str) -> io::Result<bool> {
        let (live, mut stdout) = (&mut *lock(&self.live), io::stdout());
        let screen = &mut Screen::new(&mut stdout, self.color).fitted();
        if let Keyboard::Terminal(editor) = &mut self.keyboard {
            editor.remember(line, live.session.hot_seat != HotSeat::Off);
        }
        if is_call_of("reload", &clean(line)) {
            live.has_changed();
        } else if let Err(failure) = live.refresh(screen) {
            report(&failure);
        }
        let changes = live.session.changes;
        if let Err(failure) = live.session.execute(line, screen) {
            report(&failure);
            if let Some(game) = live.session.game().ok().filter(|_| live.session.changes != changes)
            {
                live.session.ask(game, screen);
            }
        }
        if self.autosaves
            && live.session.changes != changes
            && let Err(failure) = autosave::write(&mut live.session)
        {
            report(&Failure::File(format!(
                "{failure}; the game is no longer saved by itself, so use `save FILE`"
            )));
            self.autosaves = false;
        }
        screen.flush()?;
        Ok(!live.session.has_quit)
    }

    /// If another person must decide, hides the last one's screen until they are ready. Tells whether
    /// to go on.
    fn hand_over(&mut self) -> io::Result<bool> {
        let (player, name) = {
            let session = &mut lock(&self.live).session;
            let Some((player, game)) = session.next_in_seat().zip(session.game().ok()) else {
                return Ok(true);
            };
            let name = game.player_name(player);
            session.hot_seat = HotSeat::Empty;
            (player, name)
        };
        let mut stdout = io::stdout();
        let clear = if stdout.is_terminal() { CLEAR } else { "" };
        write!(stdout, "{clear}")?;
        Screen::new(&mut stdout, self.color).fitted().line(
            Text::from("Pass the keyboard to ").and(Tone::Seat(player.index()), name).plain("."),
        );
        if let Keyboard::Terminal(editor) = &mut self.keyboard {
            editor.forget();
            loop {
                match editor.read("Press Enter when nobody else is looking. ")? {
                    Typed::Line(line) if line.trim().is_empty() => break,
                    Typed::Line(line) if line.trim() == "quit" => return Ok(false),
                    Typed::End => return Ok(false),
                    // The last player may still be typing.
                    Typed::Line(_) | Typed::Cancelled => {}
                }
            }
        }
        write!(stdout, "{clear}")?;
        let screen = &mut Screen::new(&mut stdout, self.color).fitted();
        lock(&self.live).session.take_seat(player, screen);
        screen.line(Tone::Faint.of("`moves` lists what you can do, and `help` all the commands."));
        screen.flush().map(|()| true)
    }
}

fn welcome(session: &Session, opening: &Opening) -> Vec<Text> {
    let Some(table) = &session.table else {
        return vec!["Type `new` or `sandbox` to start a game, or `help`.".into()];
    };
    if !opening.replay.is_empty() {
        return vec![
            "This is the game's end. `log` tells it all, and `undo` goes back through it.".into(),
        ];
    }
    let you = session.viewer().zip(table.bots.values().next());
    let you = you
        .map(|(you, bot)| {
            format!("You are {}, against the bot {bot}. ", table.game.player_name(you))
        })
        .unwrap_or_default();
    let mut lines =
        vec![Text::from(you).plain(
            "Type a number from `moves` to play, `show` for the table, `help` for the rest.",
        )];
    let left = session.autosaves.as_ref().map_or(0, Autosaves::left);
    if left > 0 && !opening.resume {
        lines.push(Tone::Notice.of("`resume` goes back to the game that you left last time."));
    }
    match left {
        0 | 1 => {}
        2 => lines.push(Tone::Notice.of("`resume 2` goes back to the other game that was left.")),
        _ => lines.push(
            Tone::Notice.of(format!("`resume 2` to `resume {left}` go back to earlier games.")),
        ),
    }
    lines
}

fn prompt_text(session: &Session) -> String {
    let who = session.game().ok().and_then(|game| match bots::decider(game) {
        Some(player) => Some(printable(&game.player_name(player)).replace('\n', " ")),
        None => game.decision().map(|_| "chance".to_owned()),
    });
    format!("{}> ", who.unwrap_or_default())
}

fn complain(failure: &Failure, screen: &mut Screen) {
    screen.message(Tone::Bad.of("error: "), &failure.to_string());
}

fn report(failure: &Failure) {
    let mut stderr = io::stderr();
    let color = Color::of(&stderr);
    let is_terminal = stderr.is_terminal();
    let screen = Screen::new(&mut stderr, color);
    complain(failure, &mut if is_terminal { screen.fitted() } else { screen });
}

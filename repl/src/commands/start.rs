//! Starting games: `new`, `sandbox` and `scenario`.

use std::hash::{BuildHasher, RandomState};

use cardwright_engine::text::{unescape, unquote};
use cardwright_engine::{Game, Setup};

use super::Call;
use crate::failure::Result;
use crate::files;
use crate::render::{Screen, Tone};
use crate::session::debugger::stepping::go_on;
use crate::session::{Audience, HotSeat, Session};
use crate::syntax::words;

/// The arguments that `new` and `sandbox` share.
#[derive(Default)]
struct Start<'a> {
    /// Decks or classes.
    names: Vec<&'a str>,
    seed: Option<u64>,
    fatigue: bool,
    setup: Setup,
}

fn read<'a>(call: &Call<'a>) -> Result<Start<'a>> {
    let mut start = Start::default();
    let mut words = words(call.text)?.into_iter();
    while let Some(word) = words.next() {
        if !word.starts_with("--") {
            start.names.push(unquote(word));
            continue;
        }
        let (flag, attached) =
            word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            attached
                .or_else(|| words.next())
                .map(unquote)
                .ok_or_else(|| call.misuse(format!("`{flag}` needs a value")))
        };
        let number = |text: &str| {
            text.parse::<u64>().map_err(|_| {
                call.misuse(format!("`{flag}` takes a whole number from 0, not `{text}`"))
            })
        };
        match flag {
            "--seed" => start.seed = Some(number(value()?)?),
            "--players" => {
                start.setup.players = Some(number(value()?)?.try_into().unwrap_or(usize::MAX))
            }
            "--set" => {
                let (name, text) = value()?
                    .split_once('=')
                    .ok_or_else(|| call.misuse("`--set` takes NAME=VALUE"))?;
                start.setup.settings.push((name.to_owned(), unquote(text).to_owned()));
            }
            "--manual" if attached.is_none() => start.setup.manual_chance = true,
            "--fatigue" if attached.is_none() && call.command.name() == "sandbox" => {
                start.fatigue = true
            }
            _ => return Err(call.misuse(format!("unknown option `{word}`"))),
        }
    }
    Ok(start)
}

/// A seed that differs from run to run and is short enough to type again.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub fn new(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let Start { names, seed, mut setup, .. } = read(call)?;
    for name in names {
        let path = session.locate(name);
        let is_list = name.contains("\\n") && !path.exists();
        let deck = if is_list { unescape(name) } else { path.to_string_lossy().into_owned() };
        setup.decks.push(files::find_deck(&session.pack, &deck)?);
    }
    let mut command = call.written(&session.pack);
    setup.seed = seed.unwrap_or_else(|| if session.is_casual() { fresh_seed() } else { 0 });
    if seed.is_none() {
        command += &format!(" --seed {}", setup.seed);
    }
    setup.stopped = session.debugger.breakpoints.has_lines() && session.hot_seat == HotSeat::Off;
    let game = Game::new(&session.pack, &setup)?;
    let bots = session.bots_for(&game);
    screen.lines(
        (session.is_casual() && session.hot_seat == HotSeat::Off).then(|| Tone::Faint.of(&command)),
    );
    session.start(command, game, setup.seed, &bots)?;
    if !setup.stopped {
        return session.open(0, screen);
    }
    match go_on(session, None, &mut None, screen)? {
        Some(true) => Ok(()),
        _ => session.open(session.game()?.trace_length(), screen),
    }
}

pub fn sandbox(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let Start { names, seed, fatigue, mut setup } = read(call)?;
    setup.seed = seed.unwrap_or(0);
    let game = Game::sandbox(&session.pack, &setup, &names, fatigue)?;
    session.start(call.written(&session.pack), game, setup.seed, &[])?;
    session.warn(screen);
    session.present(screen);
    Ok(())
}

pub fn scenario(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let name = call.required("the name")?;
    session.clear();
    session.in_scenario = true;
    screen.lines(
        (session.audience == Audience::Script).then(|| Tone::Strong.of(format!("scenario {name}"))),
    );
    Ok(())
}

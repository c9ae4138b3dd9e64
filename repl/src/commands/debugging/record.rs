//! `record FILE`: the game so far as a scenario.

use cardwright_engine::text::quote_argument;
use cardwright_engine::text::{counted, unquote};
use cardwright_engine::{Game, Output, PropertyView, SideView, ZoneLayout};

use super::replay::{Rerun, first_game, is_loaded};
use crate::commands::{Call, has_move};
use crate::failure::Result;
use crate::files;
use crate::render::{Screen, Tone};
use crate::session::Session;
use crate::session::debugger::open_game;
use crate::session::unfinished;
use crate::syntax::{clean, words};

/// A zone with more cards is only counted.
const MOST_NAMED: usize = 12;

/// A game as a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Its text.
    pub scenario: String,
    /// The name and text of a save that must lie beside it, if it starts from one.
    pub start: Option<(String, String)>,
    /// How many commands it has.
    pub commands: usize,
    /// Where it falls short of the game.
    pub notes: Vec<String>,
}

pub fn record(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    open_game(session)?;
    let path = &session.file_to_write(unquote(call.required("the file")?));
    let Recording { scenario, start, commands, notes } =
        recording(session, &path.file_stem().unwrap_or_default().to_string_lossy())?;
    let mut beside = String::new();
    if let Some((name, save)) = start {
        files::write_atomically(&path.with_file_name(&name), save)?;
        beside = format!(", which starts from {name} beside it");
    }
    files::write_atomically(path, scenario)?;
    let commands = counted(commands, "command");
    screen.line(Tone::Faint.of(format!("recorded {commands} in {}{beside}", path.display())));
    notes.iter().for_each(|note| screen.message(Tone::Notice.of("note: "), note));
    Ok(())
}

pub fn recording(session: &Session, stem: &str) -> Result<Recording> {
    let now = session.game()?;
    let inputs = session.inputs();
    let opening = inputs.first().map_or("", |input| &input.command);
    // The scenario must not need a save or a deck that may change or stay behind.
    let needs_files = is_loaded(opening)
        || words(opening)?.into_iter().skip(1).any(|word| session.locate(unquote(word)).is_file());
    let Rerun { done, misfit } = Rerun::of(session, &session.pack, needs_files)?;
    let save_name = format!("{stem}.start.json");

    let title = Some(clean(stem))
        .filter(|title| !title.is_empty())
        .unwrap_or_else(|| "a recorded game".to_owned());
    let packs = session.pack.names().join(" and ").replace(char::is_control, " ");
    let mut lines = vec![format!("# Recorded with the pack {packs}."), format!("scenario {title}")];
    lines.push(if needs_files {
        format!(":load {}", quote_argument(&save_name))
    } else {
        opening.to_owned()
    });
    lines.extend(done.iter().skip(1).map(|(command, _)| command.clone()));
    let mut notes = Vec::new();
    if let Some(((_, first), (_, last))) = done.first().zip(done.last()) {
        let tracks = changed_tracks(first, last);
        let expected = expectations(last, &tracks);
        if misfit.is_none() && !now.is_stopped() && expected != expectations(now, &tracks) {
            notes.push("the scripts have changed during this game, so the scenario ends in another position".to_owned());
        }
        lines.push(String::new());
        lines.extend(expected);
    }
    if let Some(failure) = &misfit {
        let (left_out, why) = (&inputs[done.len()..], failure.to_string());
        notes.push(format!(
            "`{}` fails when it is given again, so from there on the commands are comments: {why}",
            left_out[0].command
        ));
        lines.extend([String::new(), "# The next command fails:".to_owned()]);
        lines.extend(
            why.lines()
                .map(|line| format!("#   {line}"))
                .chain(left_out.iter().map(|input| format!("# {}", input.command))),
        );
    }
    lines.extend(way_out(&done));

    let start = if needs_files { Some((save_name, first_game(session)?.save())) } else { None };
    Ok(Recording { scenario: lines.join("\n") + "\n", start, commands: done.len(), notes })
}

/// A test may not end halfway through an effect, so one that would goes back to before it.
fn way_out(done: &[(String, Game)]) -> Vec<String> {
    let commands = match done.iter().rev().position(|(_, game)| unfinished(game).is_none()) {
        Some(0) => return Vec::new(),
        Some(count) => vec![":undo"; count],
        None => vec![":sandbox"],
    };
    ["", "# A scenario may not end halfway through an effect."]
        .into_iter()
        .chain(commands)
        .map(str::to_owned)
        .collect()
}

/// The game's own properties that have changed, even those that the table leaves out.
fn changed_tracks(first: &Game, last: &Game) -> Vec<String> {
    let of_game = last
        .differences_from(first)
        .into_iter()
        .filter(|change| change.subject == "the game" && change.property != "current");
    of_game.map(|change| format!("game.{}", change.property)).collect()
}

/// The position as `expect` lines, each of which is seen to hold.
fn expectations(game: &Game, tracks: &[String]) -> Vec<String> {
    let view = game.view(None);
    let mut groups: Vec<Vec<String>> =
        ["winner", "current"].map(|name| vec![name.to_owned()]).into();
    groups.extend((game.is_mid_effect()).then(|| vec!["options".to_owned()]));
    let shared = expressions(game, "game", &view.game);
    groups.extend(
        tracks.iter().map(|track| vec![track.clone()]).filter(|track| !shared.contains(track)),
    );
    groups.extend(shared);
    for player in &view.players {
        groups.extend(expressions(game, &player.player.to_string(), &player.side));
    }
    let comparison = |expression: String| {
        let comparison = format!("{expression} == {}", game.evaluate(&expression).ok()?);
        (clean(&comparison) == comparison && game.evaluate(&comparison) == Ok(Output::Bool(true)))
            .then_some(comparison)
    };
    let lines = groups
        .into_iter()
        .map(|group| group.into_iter().filter_map(comparison).collect::<Vec<_>>().join(" && "));
    let expect = if has_move(game.pack(), "expect") { ":expect" } else { "expect" };
    lines.filter(|line| !line.is_empty()).map(|line| format!("{expect} {line}")).collect()
}

/// What is worth knowing of a side, in groups that share a line.
fn expressions(game: &Game, holder: &str, side: &SideView) -> Vec<Vec<String>> {
    let path = |of: &str, name: &str| format!("{of}.{}", name.replace(' ', "_"));
    let traits = |of: &str, properties: &[PropertyView], keywords: &[String]| -> Vec<String> {
        let names = properties.iter().map(|property| &property.name).chain(keywords);
        names.map(|name| path(of, name)).collect()
    };
    let mut groups: Vec<Vec<String>> =
        traits(holder, &side.properties, &side.keywords).into_iter().map(|one| vec![one]).collect();
    for zone in &side.zones {
        let (cards, is_single) = (path(holder, &zone.name), zone.layout == ZoneLayout::Single);
        let is_named = !zone.in_play
            && zone.layout != ZoneLayout::Pile
            && (1..=MOST_NAMED).contains(&zone.count);
        match is_single {
            true if zone.count == 0 => groups.push(vec![cards.clone()]),
            true => {}
            false if is_named => groups.push(vec![format!("{cards}.map(|card| card.name)")]),
            false => groups.push(vec![format!("{cards}.len()")]),
        }
        for (index, card) in zone.cards.iter().enumerate().filter(|_| zone.in_play || is_single) {
            let of =
                if is_single && index == 0 { cards.clone() } else { format!("{cards}[{index}]") };
            // In a large zone, only what is not as printed.
            let printed = game.pack().card(&card.name).ok().filter(|_| zone.count > MOST_NAMED);
            let (mut properties, mut keywords) = (card.properties.clone(), card.keywords.clone());
            properties.retain(|property| !["cost", "max_health"].contains(&property.name.as_str()));
            if let Some(printed) = printed {
                properties.retain(|own| printed.properties.get(&own.name) != Some(&own.value));
                keywords.retain(|keyword| !printed.keywords.contains(keyword));
            }
            let facts = traits(&of, &properties, &keywords);
            if zone.count <= MOST_NAMED || !facts.is_empty() {
                groups.push(std::iter::once(path(&of, "name")).chain(facts).collect());
            }
        }
    }
    groups
}

//! What Tab offers. It names no card that the person at the keyboard may not know of.

use cardwright_engine::text::quote_argument;
use cardwright_engine::text::{fold, printable};
use cardwright_engine::{Bot, DecisionOption, Topic, ZoneView};

use crate::commands::{Argument, COMMANDS, Command};
use crate::session::Session;
use crate::syntax::{first_word, words};

/// Where in the line the candidates start, and what may replace the line from there.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Completion {
    pub start: usize,
    pub candidates: Vec<String>,
    /// A file's name would do too.
    pub or_file: bool,
}

/// Completes `line`, which ends at the cursor.
pub fn complete(session: &Session, line: &str) -> Completion {
    let mut completion = complete_from(session, line, 0);
    completion
        .candidates
        .retain(|candidate| printable(candidate) == *candidate && !candidate.contains('\n'));
    completion.candidates.sort();
    completion.candidates.dedup();
    completion
}

fn complete_from(session: &Session, line: &str, from: usize) -> Completion {
    let start = line.len() - line[from..].trim_start().len();
    let (name, text) = first_word(&line[start..]);
    let text_start = line.len() - text.len();
    if start + name.len() == line.len() {
        let moves = session.pack.moves().into_iter().map(|own| own.name);
        return matching(
            line,
            start,
            COMMANDS.iter().map(|command| command.name().to_owned()).chain(moves),
        );
    }
    let (done, word_start) = finished_words(text);
    let at = text_start + word_start;
    let Some(command) = Command::named(name) else {
        let legal = next_word(line, start, &offered(session, true));
        // Trying an illegal move is how one learns what forbids it.
        return if legal.candidates.is_empty() && at < line.len() {
            matching(line, at, cards_in_sight(session))
        } else {
            legal
        };
    };
    let last = command.arguments.len().saturating_sub(1);
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    match command.arguments.get(done.len().min(last)).unwrap_or(&Argument::Nothing) {
        Argument::Nothing => Completion::default(),
        Argument::Command if from == 0 => complete_from(session, line, text_start),
        Argument::Command => Completion::default(),
        Argument::Answer => next_word(line, start, &offered(session, false)),
        Argument::Words(known) => matching(line, at, owned(known)),
        Argument::Player => matching(
            line,
            at,
            session.game().iter().flat_map(|game| game.players()).map(|player| player.to_string()),
        ),
        Argument::Zone => matching(line, at, session.pack.zones().into_iter().map(quote_argument)),
        Argument::Bot => {
            matching(line, at, owned(&[&Bot::names_for(&session.pack)[..], &["off"]].concat()))
        }
        Argument::Class => {
            matching(line, at, session.pack.factions().into_iter().map(quote_argument))
        }
        Argument::File => Completion { or_file: true, ..Completion::default() },
        Argument::Deck => Completion {
            or_file: true,
            ..matching(line, at, session.pack.deck_names().into_iter().map(quote_argument))
        },
        Argument::Card => {
            // An unquoted name may already have several words.
            let name_start =
                done.get(last).map_or(at, |word| word.as_ptr() as usize - line.as_ptr() as usize);
            matching(
                line,
                name_start,
                session.pack.cards().iter().map(|card| quote_argument(&card.key)),
            )
        }
        Argument::Expression => {
            let is_part = |c: char| c.is_alphanumeric() || "_.[]".contains(c);
            let start = line.trim_end_matches(is_part).len();
            // One step of a path at a time.
            let steps = |path: &str| path.matches(['.', '[']).count();
            matching(
                line,
                start,
                expressions(session)
                    .into_iter()
                    .filter(|known| steps(known) == steps(&line[start..])),
            )
        }
    }
}

/// The words of `text` that are complete, and where the one being typed starts.
fn finished_words(text: &str) -> (Vec<&str>, usize) {
    let start = match words(text) {
        Ok(_) if text.ends_with(' ') => text.len(),
        Ok(all) => text.len() - all.last().map_or(0, |word| word.len()),
        Err(_) => text.rfind('"').unwrap_or(0),
    };
    (words(&text[..start]).unwrap_or_default(), start.min(text.len()))
}

/// How words are compared: without regard to quotes or letter case.
fn essence(text: &str) -> String {
    let ends_word = text.ends_with(' ') && !text.trim().is_empty();
    fold(&text.replace(['"', '\\'], "").replace('_', "\0")) + if ends_word { " " } else { "" }
}

fn matching(line: &str, start: usize, known: impl IntoIterator<Item = String>) -> Completion {
    let typed = essence(line.get(start..).unwrap_or(""));
    Completion {
        start,
        candidates: known.into_iter().filter(|name| essence(name).starts_with(&typed)).collect(),
        or_file: false,
    }
}

/// The commands of the pending decision, if it is or is not a choice of move.
fn offered(session: &Session, moves: bool) -> Vec<String> {
    let pending = session.game().ok().and_then(|game| game.decision());
    let pending = pending
        .filter(|pending| session.may_see(pending) && (pending.topic == Topic::Move) == moves);
    let spellings = |option: DecisionOption| {
        [option.command, format!("pick {}", quote_argument(&option.label))]
            .into_iter()
            .take(if moves { 1 } else { 2 })
    };
    pending.into_iter().flat_map(|pending| pending.options).flat_map(spellings).collect()
}

/// The word that each of `commands` has where the typed one ends.
fn next_word(line: &str, start: usize, commands: &[String]) -> Completion {
    let typed = essence(&line[start..]);
    let mut completion = Completion { start: line.len(), ..Completion::default() };
    for command in commands.iter().filter(|command| essence(command).starts_with(&typed)) {
        let words = words(command).unwrap_or_default();
        let Some(index) =
            (0..words.len()).find(|&index| essence(&words[..=index].join(" ")).starts_with(&typed))
        else {
            continue;
        };
        // It starts where the typed text has spelt out the words before it.
        let before = essence(&format!("{} ", words[..index].join(" ")));
        let mut breaks =
            line.match_indices(' ').map(|(at, _)| at + 1).filter(|&at| at > start).rev();
        if let Some(at) = breaks.find(|&at| essence(&line[start..at]) == before)
            && (completion.candidates.is_empty() || at == completion.start)
        {
            completion.start = at;
            completion.candidates.push(words[index].to_owned());
        }
    }
    completion
}

/// The names and labels of the cards that are in play or in a hand, as far as they are known.
fn cards_in_sight(session: &Session) -> Vec<String> {
    let Ok(game) = session.game() else { return Vec::new() };
    let view = game.view(session.viewer());
    let zones = view.zones();
    let cards = zones
        .filter(|zone| is_at_hand(zone))
        .flat_map(|zone| &zone.cards)
        .filter(|card| !card.hidden);
    cards
        .flat_map(|card| card.label.clone().into_iter().chain([quote_argument(&card.name)]))
        .collect()
}

fn is_at_hand(zone: &ZoneView) -> bool {
    zone.in_play || zone.name == "hand"
}

/// The paths and labels in sight, each with the properties that it shows.
fn expressions(session: &Session) -> Vec<String> {
    let Ok(game) = session.game() else { return Vec::new() };
    let view = game.view(session.viewer());
    let mut found: Vec<String> =
        ["winner", "current", "focused", "options"].map(str::to_owned).into();
    let sides = view.players.iter().map(|player| (player.player.to_string(), &player.side));
    for (holder, side) in sides.chain([("game".to_owned(), &view.game)]) {
        let names = side
            .properties
            .iter()
            .map(|property| &property.name)
            .chain(side.zones.iter().map(|zone| &zone.name));
        found.extend(names.map(|name| format!("{holder}.{name}")));
        for card in side.zones.iter().filter(|zone| is_at_hand(zone)).flat_map(|zone| &zone.cards) {
            for reference in card
                .path
                .iter()
                .chain(&card.label)
                .filter(|reference| !card.hidden && !reference.starts_with('('))
            {
                let properties = card
                    .properties
                    .iter()
                    .map(|property| property.name.as_str())
                    .chain(["name", "zone", "controller"]);
                found.extend(properties.map(|name| format!("{reference}.{name}")));
                found.push(reference.clone());
            }
        }
        found.push(holder);
    }
    found
}

#[cfg(test)]
mod tests {
    use cardwright_engine::{Pack, Source};

    use super::*;
    use crate::render::{Color, Screen};
    use crate::session::Audience;

    const GAME: &str = r#"
        zone("hand").visible_to("owner");
        card_type("tree");
        tree("Old Oak");
        tree("Old Élm");
        tree("Yew");
        action("plant").card("my hand").run(|card| ());
        action("rest").finishes().run(|| ());
        stage("main").moves(["plant", "rest"]);
        turn(["main"]);
    "#;

    fn session() -> Session {
        let mut session =
            Session::new(Pack::load(&[Source::new("wood").script("game.rhai", GAME)]).unwrap())
                .unwrap();
        session.audience = Audience::Person;
        for line in [
            "sandbox",
            "add p1 hand Old Oak",
            "add p1 hand Old Élm",
            "add p2 hand Yew",
            "bot p2 random",
        ] {
            Screen::capture(Color::Off, |screen| session.execute(line, screen)).1.unwrap();
        }
        session
    }

    /// The line with each candidate put in.
    fn completed(session: &Session, line: &str) -> Vec<String> {
        let Completion { start, candidates, .. } = complete(session, line);
        candidates.iter().map(|word| format!("{}{word}", &line[..start])).collect()
    }

    #[test]
    fn a_name_is_completed_however_it_was_begun() {
        let session = session();
        assert_eq!(completed(&session, "pla"), ["plant"]);
        assert_eq!(completed(&session, "plant "), [r#"plant "Old Oak""#, r#"plant "Old Élm""#]);
        assert_eq!(completed(&session, "plant old é"), [r#"plant "Old Élm""#]);
        assert_eq!(completed(&session, r#"reject plant "old o"#), [r#"reject plant "Old Oak""#]);
        assert_eq!(completed(&session, "add p2 hand old o"), [r#"add p2 hand "Old Oak""#]);
        assert_eq!(completed(&session, "expect 1 < p2.ha"), ["expect 1 < p2.hand"]);
    }

    #[test]
    fn a_hidden_card_is_not_offered() {
        assert_eq!(completed(&session(), "plant y"), [""; 0]);
    }

    #[test]
    fn the_cursor_may_be_anywhere() {
        let session = session();
        let lines = [
            " reject  plant\"Old Élm\" → é",
            "add  p1\u{a0}hand “Old \\\" É as x",
            "set é.é[0] = \"",
            "help\thelp help",
            "pick \" \" \"",
        ];
        for line in lines {
            for (cursor, _) in line.char_indices().chain([(line.len(), ' ')]) {
                assert!(completed(&session, &line[..cursor]).iter().all(|done| !done.is_empty()));
            }
        }
    }
}

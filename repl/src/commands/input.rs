//! The commands that act on a game alone: moves, answers and edits.

use cardwright_engine::text::unquote;
use cardwright_engine::{Error, Game, Output, Topic};

use super::Call;
use crate::failure::{Failure, Result};
use crate::session::Applied;
use crate::syntax::{first_word, top_level, words};

pub fn make_move(game: &mut Game, line: &str) -> Result<Applied> {
    game.act(line)?;
    Ok(Applied::by(line.to_owned()))
}

pub fn as_player(game: &mut Game, call: &Call) -> Result<Applied> {
    let text = call.required("the player")?;
    let name = words(text)?.first().copied().unwrap_or(text);
    let (player, command) = (game.player(unquote(name))?, text[name.len()..].trim());
    if command.is_empty() {
        return Err(call.misuse("the move is missing"));
    }
    match first_word(command) {
        (word, answer) if game.is_mid_effect() && word.eq_ignore_ascii_case("pick") => {
            game.call_on(player).and_then(|()| game.pick(answer))?
        }
        _ => game.act_as(player, command)?,
    }
    Ok(Applied::by(call.written(game.pack())))
}

pub fn go_on(game: &mut Game) -> Result<Applied> {
    game.go_on()?;
    Ok(Applied::by(super::GO_ON.to_owned()))
}

/// Takes the option with this number, from 1; or where a number is asked for, that number.
pub fn choose(game: &mut Game, number: &str) -> Result<Applied> {
    if game.decision().is_some_and(|pending| pending.topic == Topic::Number) {
        game.pick(number)?;
        return Ok(Applied::by(format!("pick {number}")));
    }
    let index = number
        .parse()
        .unwrap_or(usize::MAX)
        .checked_sub(1)
        .ok_or_else(|| Failure::refused("options count from 1"))?;
    let option = game.decision().and_then(|decision| decision.options.into_iter().nth(index));
    game.choose(index)?;
    Ok(Applied::by(option.map(|option| option.command).unwrap_or_default()))
}

pub fn pick(game: &mut Game, call: &Call) -> Result<Applied> {
    let answer = call.required("the answer")?;
    // A number is kept as the option that it meant, unless it is itself an option's label.
    let numbered = answer.parse::<usize>().ok().and_then(|number| {
        let options = game.decision().filter(|pending| pending.bounds.is_none())?.options;
        let is_label = options.iter().any(|option| option.label == answer);
        options.into_iter().nth(number.checked_sub(1)?).filter(|_| !is_label)
    });
    game.pick(answer)?;
    Ok(Applied::by(numbered.map_or_else(|| call.written(game.pack()), |option| option.command)))
}

pub fn chance(game: &mut Game, call: &Call) -> Result<Applied> {
    let manual = match call.required("`manual` or `seeded`")?.to_lowercase().as_str() {
        "manual" => true,
        "seeded" => false,
        other => return Err(call.misuse(format!("chance cannot be `{other}`"))),
    };
    let changed = manual != game.is_chance_manual();
    game.set_chance_manual(manual)?;
    Ok(Applied { changed, ..Applied::by(call.written(game.pack())) })
}

pub fn eval(game: &mut Game, call: &Call) -> Result<Applied> {
    let before = game.clone();
    let output = game.eval(call.required("the expression")?)?;
    let changed = *game != before || game.trace_length() != before.trace_length();
    let value = (output != Output::Nothing || !changed).then(|| output.to_string());
    Ok(Applied { command: call.written(game.pack()), value, changed })
}

/// The two sides of a `set`.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let (at, _) = top_level(text).into_iter().find(|&(_, c)| c == '=')?;
    Some((text[..at].trim(), text[at + 1..].trim_start()))
}

pub fn set(game: &mut Game, call: &Call) -> Result<Applied> {
    let is_assignment = |(place, value): &(&str, &str)| {
        !place.is_empty()
            && !value.is_empty()
            && !value.starts_with('=')
            && !place.ends_with(['+', '-', '*', '/'])
    };
    let (place, value) = assignment(call.text)
        .filter(is_assignment)
        .ok_or_else(|| call.misuse("`set` takes a property, `=` and a value"))?;
    game.set(place, value)?;
    Ok(Applied::by(call.written(game.pack())))
}

/// The arguments of `add`.
pub struct Addition<'a> {
    player: &'a str,
    pub zone: &'a str,
    pub card: String,
    cell: Option<String>,
    pub label: Option<&'a str>,
}

impl<'a> Addition<'a> {
    /// Takes `as LABEL` and `at X,Y` off the end, in either order.
    pub fn read(words: &[&'a str]) -> Option<Self> {
        let [player, zone, card @ ..] = words else { return None };
        let (mut card, mut cell, mut label) = (card, None, None);
        loop {
            let at =
                card.iter().rposition(|word| word.eq_ignore_ascii_case("at")).filter(|&at| at > 0);
            let is_cell = |at: &usize| {
                card[at + 1..].concat().contains(',')
                    && !card[at + 1..].concat().contains(char::is_alphabetic)
            };
            match (card, at.filter(is_cell)) {
                ([name @ .., word, last], _)
                    if label.is_none() && !name.is_empty() && word.eq_ignore_ascii_case("as") =>
                {
                    (card, label) = (name, Some(*last));
                }
                (_, Some(at)) if cell.is_none() => {
                    (card, cell) = (&card[..at], Some(card[at + 1..].concat()))
                }
                _ => break,
            }
        }
        (!card.is_empty()).then(|| Self {
            player,
            zone: unquote(zone),
            card: card.join(" "),
            cell,
            label,
        })
    }
}

pub fn add(game: &mut Game, call: &Call) -> Result<Applied> {
    let words = words(call.text)?;
    let Addition { player, zone, card, cell, label } = Addition::read(&words)
        .ok_or_else(|| call.misuse("`add` takes a player, a zone and a card"))?;
    let player = game.player(unquote(player))?;
    let place =
        cell.map_or_else(|| zone.to_owned(), |cell| format!("{} {cell}", zone.replace(' ', "_")));
    match game.add(player, &place, &card, label) {
        // The `as` may be part of an unquoted name.
        Err(Error::Malformed(_))
            if label.is_some() && game.add(player, zone, &words[2..].join(" "), None).is_ok() => {}
        result => result?,
    }
    Ok(Applied::by(call.written(game.pack())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_and_a_cell_come_off_the_end_in_either_order() {
        let read = |text| {
            let Addition { card, cell, label, .. } = Addition::read(&words(text).unwrap()).unwrap();
            (card, cell, label)
        };
        let both = ("Man at Arms".to_owned(), Some("2,-1".to_owned()), Some("x"));
        assert_eq!(read("p1 board Man at Arms at 2,-1 as x"), both);
        assert_eq!(read("p1 board Man at Arms as x at 2, -1"), both);
        assert_eq!(read("p1 board Man at Arms"), ("Man at Arms".to_owned(), None, None));
        assert!(Addition::read(&["p1", "board"]).is_none());
    }
}

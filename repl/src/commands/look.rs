//! The commands that only look: `show`, `log`, `moves`, `stages` and `card`.

use cardwright_engine::text::{fold, unescape, unquote};
use cardwright_engine::{Player, Topic};

use super::Call;
use crate::failure::{Failure, Result};
use crate::render::{Screen, Text, Tone, card, decision, table, trace};
use crate::session::{HotSeat, Session};
use crate::syntax::words;

/// Whose knowledge to keep to: the named player's, nobody's for `all`, or by default the session's.
fn viewer(session: &Session, name: Option<&str>) -> Result<Option<Player>> {
    let viewer = match name {
        None => session.viewer(),
        Some(name) if name.eq_ignore_ascii_case("all") => None,
        Some(name) => Some(session.game()?.player(unquote(name))?),
    };
    if session.hot_seat != HotSeat::Off && viewer != session.viewer() {
        return Err(Failure::refused(
            "in the hot seat each player sees only their own view; `hotseat off` ends that",
        ));
    }
    Ok(viewer)
}

pub fn show(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let (game, zones) = (session.game()?, session.pack.zones());
    let find_zone = |word: &str| zones.iter().find(|zone| fold(zone) == fold(unquote(word)));
    let (who, zone) = match words(call.text)?[..] {
        [] => (None, None),
        [word] if game.player(word).is_err() && find_zone(word).is_some() => {
            (None, find_zone(word))
        }
        [who] => (Some(who), None),
        [who, zone] => {
            let unknown = || {
                Failure::unknown(
                    "zone",
                    zone,
                    zones.iter().copied(),
                    &format!("known: {}", zones.join(", ")),
                )
            };
            (Some(who), Some(find_zone(zone).ok_or_else(unknown)?))
        }
        [_, _, extra, ..] => return Err(call.misuse(format!("`{extra}` does not belong there"))),
    };
    let view = game.view(viewer(session, who)?);
    if let Some(zone) = zone {
        screen.lines(table::zone_in_full(&view, zone, screen.width()));
        return Ok(());
    }
    screen.lines(table::lines(&view, screen.width()));
    screen.lines(decision::outcome(game));
    if let Some(pending) = view.decision.filter(|pending| pending.topic != Topic::Move) {
        screen.lines(decision::numbered(game, &pending, screen.width()));
    }
    Ok(())
}

pub fn log(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    if call.text == "--idle" {
        return super::debugging::idle::log(session, screen);
    }
    let (flags, names): (Vec<&str>, Vec<&str>) =
        words(call.text)?.into_iter().partition(|word| word.starts_with("--"));
    if let Some(extra) = flags.iter().find(|flag| **flag != "--json").or(names.get(1)) {
        return Err(call.misuse(format!("`{extra}` does not belong there")));
    }
    let lines = session.game()?.trace(0, viewer(session, names.first().copied())?);
    if flags.is_empty() {
        screen.lines(trace::lines(&lines));
    } else {
        lines.iter().for_each(|line| screen.json(line));
    }
    Ok(())
}

pub fn moves(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let game = session.game()?;
    match (session.decision(game).or_else(|| game.decision()), decision::outcome(game)) {
        (Some(pending), _) if session.may_see(&pending) => {
            screen.lines(decision::numbered(game, &pending, screen.width()))
        }
        (Some(_), _) => screen.line(format!("{} is deciding", game.player_name(game.focused()))),
        (None, Some(outcome)) => screen.line(outcome),
        (None, None) => {
            return Err(Failure::refused(
                "the game is stopped inside an effect; continue it first",
            ));
        }
    }
    Ok(())
}

pub fn stages(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let game = session.game()?;
    let stages = game.stages(viewer(session, Some(call.text).filter(|name| !name.is_empty()))?);
    for (index, stage) in stages.iter().enumerate() {
        let args = if stage.args.is_empty() {
            String::new()
        } else {
            format!(" ({})", stage.args.join(", "))
        };
        let source =
            stage.source.as_ref().map(|source| format!(", from {source}")).unwrap_or_default();
        let name = Tone::Faint
            .of(if index == 0 { "now   " } else { "then  " })
            .and(Tone::Strong, &stage.name)
            .plain(args);
        let player = Tone::Seat(stage.player.index()).of(game.player_name(stage.player));
        screen.line(name.plain(": ").then(player).and(Tone::Faint, source));
    }
    screen.lines(stages.is_empty().then(|| Text::from("nothing is pending")));
    Ok(())
}

pub fn card(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let name = call.required("the card")?;
    let info = session.pack.card(name).or_else(|_| session.pack.card(&unescape(unquote(name))))?;
    screen.lines(card::printed(&info, screen.width()));
    Ok(())
}

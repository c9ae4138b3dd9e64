//! Who plays: `bot`, `hotseat` and `hint`.

use super::Call;
use crate::failure::{Failure, Result};
use crate::files::find_bot;
use crate::render::{Screen, Tone};
use crate::session::{Audience, HotSeat, Session, bots};
use crate::syntax::words;
use cardwright_engine::text::unquote;

pub const DEFAULT_BOT: &str = "greedy";
const HINTS: usize = 5;

pub fn bot(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let table = session.table()?;
    let (player, name) = match words(call.text)?[..] {
        [] => return list_seats(session, screen),
        [player] => (player, DEFAULT_BOT),
        [player, name] => (player, name),
        [_, _, extra, ..] => return Err(call.misuse(format!("`{extra}` does not belong there"))),
    };
    let (player, from) = (table.game.player(unquote(player))?, table.game.trace_length());
    let bot = (!name.eq_ignore_ascii_case("off"))
        .then(|| bots::seated(&session.pack, unquote(name), table.seed, player))
        .transpose()?;
    if !table.game.is_sandbox() {
        session.regulars.retain(|(seat, _)| *seat != player);
        session.regulars.extend(bot.as_ref().map(|bot| (player, bot.to_string())));
    }
    session.begin_step(&call.written(&session.pack));
    if let Some(table) = &mut session.table {
        table.bots.remove(&player);
        table.bots.extend(bot.map(|bot| (player, bot)));
    }
    session.carry_on(from, screen)
}

/// Says who plays each seat, and lets a bot that was interrupted go on.
fn list_seats(session: &mut Session, screen: &mut Screen) -> Result {
    let table = session.table()?;
    for player in table.game.players() {
        let who = table
            .bots
            .get(&player)
            .map_or_else(|| "a person".to_owned(), |bot| format!("the bot {bot}"));
        screen.line(
            Tone::Seat(player.index()).of(table.game.player_name(player)).plain(format!(": {who}")),
        );
    }
    if !session.awaits_bot() {
        return Ok(());
    }
    let from = table.game.trace_length();
    session.begin_step("bot");
    session.carry_on(from, screen)
}

pub fn hot_seat(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let on = match call.text.to_lowercase().as_str() {
        "" | "on" => true,
        "off" => false,
        other => return Err(call.misuse(format!("`{other}` does not belong there"))),
    };
    if session.audience != Audience::Person {
        return Err(Failure::malformed("`hotseat` works only at the prompt"));
    }
    session.hot_seat = if on { HotSeat::Empty } else { HotSeat::Off };
    // With a bot opposite there would be nobody to share the terminal with.
    if let Some(table) = session
        .table
        .as_mut()
        .filter(|table| on && table.game.players().len() < table.bots.len() + 2)
    {
        table.bots.clear();
        session.regulars.clear();
    }
    session.changes += 1;
    session.present(screen);
    Ok(())
}

pub fn hint(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let table = session.table()?;
    let bot = find_bot(
        &session.pack,
        if call.text.is_empty() { "mcts" } else { unquote(call.text) },
        table.seed,
    )?;
    if table.game.decision().is_some_and(|pending| !session.may_see(&pending)) {
        return Err(Failure::refused("it is not your decision"));
    }
    let (game, heading) = (table.game.clone(), format!("{bot} ranks them by {}", bot.score_name()));
    let ranking = session.interruptibly(move || bot.rank(&game))??;
    screen.line(Tone::Faint.of(heading));
    for ranked in ranking.iter().take(HINTS) {
        let number = Tone::Notice.of(format!("{:>4} ", ranked.option + 1));
        screen.line(
            number
                .plain(&ranked.command)
                .padded(60.min(screen.width() - 9))
                .and(Tone::Faint, format!(" {:>8.2}", ranked.score)),
        );
    }
    Ok(())
}

//! `odds EXPRESSION after COMMAND`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cardwright_engine::{Distribution, Odds, Output, Probability};

use crate::commands::{self, Call};
use crate::failure::Result;
use crate::render::{Screen, Text, Tone};
use crate::session::Session;
use crate::session::debugger::open_game;
use crate::syntax::split_at_after;

pub fn odds(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let mut game = open_game(session)?.clone();
    let awaits_chance = game.decision().is_some_and(|pending| pending.player.is_none());
    game.set_chance_manual(true)?;
    let expression = match split_at_after(call.required("the expression")?) {
        Some((expression, "continue")) => game.resume().map(|()| expression)?,
        Some((expression, line)) => commands::apply(&mut game, line).map(|_| expression)?,
        None if awaits_chance => call.text,
        None => return Err(call.misuse("`after` and a command must follow the expression")),
    };
    // Ctrl-C leaves the work running unheard, so it has a flag of its own that the next command does not clear.
    let is_wanted = Arc::new(AtomicBool::new(true));
    let (expression, flag) = (expression.to_owned(), Arc::clone(&is_wanted));
    let odds = session
        .interruptibly(move || game.distribution(&expression, &|| flag.load(Ordering::Relaxed)));
    is_wanted.store(false, Ordering::Relaxed);
    let Distribution { outcomes, mean, cut_short_by, .. } = odds??;
    match mean {
        Some(mean) => {
            screen.lines(chart(&outcomes));
            screen.line(Tone::Strong.of(format!("mean {mean}")));
        }
        None => screen.lines(outcomes.last().map(|(_, it)| Tone::Strong.of(it.to_string()))),
    }
    if let Some((_, Probability::Sampled { samples, .. })) = outcomes.first() {
        screen.line(Tone::Notice.of("note: ").plain(format!(
            "sampled {samples} times, as there are over {} branches or {} random outcomes in a row",
            Odds::MOST_BRANCHES,
            Odds::MOST_IN_A_ROW
        )));
    }
    if let Some(prompt) = cut_short_by {
        screen.line(Tone::Notice.of("note: ").plain(format!(
            "where a player must decide ({prompt}), the expression is judged before they do"
        )));
    }
    Ok(())
}

/// A bar for each value. Of very many, it has the likeliest.
fn chart(outcomes: &[(Output, Probability)]) -> Vec<Text> {
    const LONGEST_BAR: usize = 24;
    const MOST_ROWS: usize = 100;
    let mut ranked: Vec<usize> = (0..outcomes.len()).collect();
    ranked.sort_by(|&a, &b| outcomes[b].1.value().total_cmp(&outcomes[a].1.value()));
    let highest = ranked.first().map_or(1.0, |&first| outcomes[first].1.value());
    let rest = ranked.split_off(MOST_ROWS.min(ranked.len()));
    ranked.sort_unstable();
    let width = outcomes.iter().map(|(value, _)| value.to_string().len()).max().unwrap_or(0);
    let row = |index: usize| {
        let (value, chance) = &outcomes[index];
        let length = (chance.value() / highest * LONGEST_BAR as f64).round() as usize;
        let bar = if length == 0 { "▏".to_owned() } else { "█".repeat(length) };
        let bar = Tone::Notice.of(bar).padded(LONGEST_BAR);
        Text::from(format!("{:>width$} ", value.to_string())).then(bar).plain(format!(" {chance}"))
    };
    let others =
        (!rest.is_empty()).then(|| Tone::Faint.of(format!("and {} rarer values", rest.len())));
    ranked.into_iter().map(row).chain(others).collect()
}

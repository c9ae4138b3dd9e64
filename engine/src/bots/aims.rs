//! What a bot plays for, in each kind of game.

use super::life;
use crate::kernel::limits::PLAYERS;
use crate::kernel::play::{Acting, Cx, Ruleset, Run};
use crate::kernel::rules::{Player, Rules, Value};
use crate::kernel::state::{State, Verdict, players_in};

/// From 1 for a win to -1 for a loss; `None` while they play on. With a score, a rank in between counts.
pub fn result(rules: &Rules, state: &State, player: Player) -> Option<f64> {
    let Some(ending) = &state.ending else {
        return (state.out & player.bit() != 0).then_some(-1.0);
    };
    let own = ending.standings[player.index()];
    Some(match ending.verdict {
        Verdict::Won if own.won => 1.0,
        Verdict::Won if rules.results.scoring.is_some() => {
            let last = state.all_sides().count().max(2) as f64;
            1.0 - 2.0 * (f64::from(own.rank) / last).sqrt()
        }
        Verdict::Drawn if !state.has_one_side() => 0.0,
        Verdict::Scored => 0.0,
        _ => -1.0,
    })
}

/// In points, once a game with a score is over: a payoff or a co-operative score as it is, and any
/// other less the mean of the other sides'. Higher is better.
pub fn margin(rules: &Rules, state: &State, player: Player) -> Option<f64> {
    let ending = state.ending.as_ref().filter(|_| rules.results.scoring.is_some())?;
    let score = |seat: Player| ending.standings[seat.index()].score.unwrap_or(0) as f64;
    Some(ahead_by(rules, state, player, score))
}

fn ahead_by(rules: &Rules, state: &State, player: Player, points: impl Fn(Player) -> f64) -> f64 {
    let (scoring, side) = (rules.results.scoring.as_ref(), state.side_of(player));
    let mean = |players: u8| {
        players_in(players).map(&points).sum::<f64>() / f64::from(players.count_ones().max(1))
    };
    let rivals = if scoring.is_some_and(|it| it.is_payoff) { 0 } else { state.seated() & !side };
    (mean(side) - mean(rivals)) * if scoring.is_some_and(|it| it.lowest_wins) { -1.0 } else { 1.0 }
}

/// How much the margin counts beside the result, from 0 to 1.
pub fn weight_of_margin(rules: &Rules, state: &State) -> f64 {
    match &rules.results.scoring {
        None => 0.0,
        Some(scoring) if scoring.is_payoff => 1.0,
        Some(_) if state.has_one_side() => 0.7,
        // It tells a near miss from a rout, which a few imagined games could not otherwise.
        Some(_) => 0.35,
    }
}

pub type Standings = [f32; PLAYERS];

/// How far each player is ahead: by the score, or else by the evaluation, or else by life. `None`
/// if a script cannot say yet.
pub fn standings(rules: &Ruleset, state: &State) -> Option<Standings> {
    let scoring = rules.results.scoring.as_ref();
    let mut own = [0.0; PLAYERS];
    match scoring.map(|it| &it.score).or(rules.evaluation.as_ref()) {
        Some(closure) => {
            let (mut state, mut run) = (state.clone(), Run::new());
            let mut cx = Cx { rules, st: &mut state, run: &mut run };
            for player in cx.st.seats() {
                cx.run.acting = Acting { player, ..Acting::default() };
                let Value::Int(score) =
                    cx.refresh().and_then(|()| cx.compute(closure, &[player.into()])).ok()?
                else {
                    return None;
                };
                own[player.index()] = score as f64;
            }
        }
        None => state.seats().for_each(|it| own[it.index()] = life::left(rules, state, it) as f64),
    }
    let mut standings = [0.0; PLAYERS];
    for player in state.seats() {
        standings[player.index()] = ahead_by(rules, state, player, |it| own[it.index()]) as f32;
    }
    Some(standings)
}

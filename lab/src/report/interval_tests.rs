//! Every kind of interval holds its true value 95 times in 100, by simulation.

use super::{Estimate, impact};
use crate::dice::Dice;
use crate::results::{CardCounts, CardsDrawn, Count, Paired, count_by_draws};

const TRIALS: usize = 2_000;

/// The least share is 93.5%, which is three standard errors below 95%.
#[track_caller]
fn assert_covers(
    what: &str,
    truth: f64,
    most: f64,
    mut trial: impl FnMut(&mut Dice) -> Option<Estimate>,
) {
    let dice = &mut Dice::new(7, what.len() as u64);
    let holds = |it: Estimate| (it.low..=it.high).contains(&truth);
    let share =
        (0..TRIALS).filter(|_| trial(dice).is_some_and(holds)).count() as f64 / TRIALS as f64;
    assert!((0.935..=most).contains(&share), "{what}: {share}");
}

fn wins(games: u64, chance: f64, dice: &mut Dice) -> Count {
    Count { wins: (0..games).filter(|_| dice.share() < chance).count() as u64, games }
}

#[test]
fn of_shares_and_their_differences() {
    for (games, chance) in [(40, 0.5), (300, 0.04), (1_000, 0.77)] {
        assert_covers(&format!("{games} at {chance}"), chance, 0.97, |dice| {
            Estimate::win_rate(wins(games, chance, dice))
        });
        assert_covers(&format!("{games} at {chance} less 0.3"), chance - 0.3, 0.97, |dice| {
            Estimate::difference(wins(games, chance, dice), wins(200, 0.3, dice))
        });
    }
}

#[test]
fn of_means_of_lopsided_numbers() {
    for games in [50, 1_000] {
        assert_covers(&format!("{games} lengths"), 1.0 / 3.0, 0.97, |dice| {
            let lengths: Vec<f64> = (0..games).map(|_| dice.share().powi(2)).collect();
            Estimate::mean(lengths.iter().sum(), lengths.iter().map(|it| it * it).sum(), games, 1)
        });
    }
}

#[test]
fn of_paired_changes() {
    for (games, lost, gained) in [(100, 0.1, 0.1), (1_000, 0.01, 0.04)] {
        assert_covers(&format!("{games} pairs"), gained - lost, 0.975, |dice| {
            let mut paired = Paired::default();
            for luck in (0..games).map(|_| dice.share()) {
                paired.count(luck < lost, luck >= 1.0 - gained);
            }
            Estimate::paired(paired, 1)
        });
    }
}

/// Games of any length, of which the middling ones are won least, with two copies of a card in thirty.
fn impact_of(games: u64, gain: f64, dice: &mut Dice) -> Option<Estimate> {
    let (mut card, mut all, mut drawn) =
        (CardCounts::default(), Count::default(), CardsDrawn::default());
    for _ in 0..games {
        let cards = 4 + dice.below(24) as u64;
        let is_drawn = dice.share() > ((30 - cards) * (29 - cards)) as f64 / 870.0;
        let won = dice.share()
            < 0.15 + (cards as f64 - 16.0).powi(2) / 220.0 + if is_drawn { gain } else { 0.0 };
        all.count(won);
        count_by_draws(&mut drawn.by_draws, cards, won);
        is_drawn.then(|| count_by_draws(&mut card.by_draws, cards, won));
    }
    impact::of(&card, all, &drawn)
}

#[test]
fn of_impacts() {
    for (games, gain) in [(100, 0.0), (1_000, 0.0), (1_000, 0.1)] {
        assert_covers(&format!("{games} games and {gain}"), gain, 0.975, |dice| {
            impact_of(games, gain, dice)
        });
    }
}

#[test]
fn among_forty_idle_cards_one_stands_out_in_few_reports() {
    let dice = &mut Dice::new(8, 0);
    let mut has_one =
        || (0..40).any(|_| impact_of(200, 0.0, dice).is_some_and(|it| it.stands_out(40)));
    let reports = (0..300).filter(|_| has_one()).count();
    assert!(reports <= 22, "{reports} of 300");
}

//! Tries one card on one board.

use super::boards::can_be_held;
use super::table::{LABEL, Step, Table, Tried};
use crate::game::Game;
use crate::kernel::play::{Arg, Dice, Move};
use crate::kernel::rules::{DefId, Holder, HookId, Player, Storage, slot};
use crate::script::verbs::combo;

/// The ways to play a card that are tried on one board.
const MOST_WAYS: usize = 8;
/// The answers given to see one effect through, and to play on after it.
const EFFECT_ANSWERS: usize = 100;
const FEW_ANSWERS: usize = 20;
const LATER_ANSWERS: usize = 40;
const LATER_TURNS: u32 = 3;
/// Enough of any resource to pay for any card.
const PLENTY: i32 = 50;

pub fn try_card(mut table: Table, card: DefId, player: Player, dice: &mut Dice) -> Tried {
    let pack = table.game.pack().clone();
    let (rules, def) = (pack.rules(), &pack.rules()[card]);
    let home = rules[def.kind].home;
    let is_held = can_be_held(rules, card);
    let Some(zone) = (if is_held { rules.roles.hand } else { home }) else {
        return play_on(&mut table, dice);
    };
    let before = table.clone();
    if !table.take(Step::Add { player, zone, card, is_tried: true })? {
        return Ok(());
    }
    if ways(&table).is_empty() {
        afford(&mut table)?;
    }
    let ways = ways(&table);
    let followed = dice.below(ways.len());
    for (index, &way) in ways.iter().enumerate() {
        let mut table = table.clone();
        table.take(Step::Answer(way))?;
        settle(&mut table, dice)?;
        let lingers = !(def.triggers.is_empty()
            && def.auras.is_empty()
            && def.hooks.iter().all(|(hook, _)| [HookId::CAST, combo::HOOK].contains(hook)));
        let left_effect = table.game.state.effects.iter().any(|effect| effect.def.is_some());
        if index == followed && (lingers || left_effect) {
            play_on(&mut table, dice)?;
        }
    }
    if ways.is_empty() {
        // Its time may come later, in answer to something. Failing that, it starts in play.
        play_on(&mut table, dice)?;
        let mut table = before;
        if let Some(zone) = home.filter(|_| is_held)
            && table.take(Step::Add { player, zone, card, is_tried: true })?
        {
            play_on(&mut table, dice)?;
        }
    }
    Ok(())
}

/// The moves that play the card on trial, as indices of options: one for each choice and kind of target.
fn ways(table: &Table) -> Vec<usize> {
    let (rules, state) = (table.game.rules(), &*table.game.state);
    let Some(card) = table.tried() else { return Vec::new() };
    let in_play = state[card].is_in_play(rules);
    let plays_it = |legal: &Move| match in_play {
        true => {
            rules[legal.action].params.is_empty()
                && rules[legal.action].aims.is_some()
                && state[card].controller == Some(state.focus)
        }
        false => legal.args.contains(&Arg::Entity(card)),
    };
    let mut seen = Vec::new();
    let mut is_new = |legal: &Move| {
        let target = legal.aim.target.or_else(|| {
            legal.args.iter().filter_map(|arg| arg.entity()).find(|&other| other != card)
        });
        let way = (
            legal.action,
            legal.aim.choice,
            target.map(|target| (state[target].kind, state[target].controller)),
        );
        !seen.contains(&way) && (seen.push(way), true).1
    };
    let moves = table.moves().into_iter().enumerate();
    moves
        .filter(|(_, legal)| plays_it(legal) && is_new(legal))
        .map(|(index, _)| index)
        .take(MOST_WAYS)
        .collect()
}

/// Raises whichever of the player's counters makes the card playable, or else all of their mana.
fn afford(table: &mut Table) -> Tried {
    let (pack, player) = (table.game.pack().clone(), table.game.focused());
    let rules = pack.rules();
    let raise = |counter: &crate::kernel::rules::Property| {
        Step::set(format!("{player}.{}", counter.name.replace(' ', "_")), PLENTY.min(counter.max))
    };
    let counters = rules.properties.iter().filter(|property| {
        property.holder == Holder::Player
            && !property.silent
            && matches!(property.storage, Storage::Counter(slot) if slot > slot::CARDS_PLAYED)
    });
    let singly = counters.map(|counter| vec![raise(counter)]);
    for steps in
        [rules.mana.iter().map(|kind| raise(&rules[kind.1])).collect()].into_iter().chain(singly)
    {
        let mut richer = table.clone();
        steps.into_iter().try_for_each(|step| richer.take(step).map(drop))?;
        if !ways(&richer).is_empty() {
            *table = richer;
            break;
        }
    }
    Ok(())
}

fn settle(table: &mut Table, dice: &mut Dice) -> Tried {
    let turn = table.game.turn();
    // A stage that asks and then queues itself is followed to the limit on a turn, which is cheap.
    let is_between_stages = |game: &Game| {
        game.turn() == turn && game.entries.len() <= FEW_ANSWERS && game.is_mid_effect()
    };
    for answers in 0.. {
        let has_patience = answers < EFFECT_ANSWERS || is_between_stages(&table.game);
        if !has_patience || table.is_at_rest() || !table.answer_at_random(dice)? {
            break;
        }
    }
    Ok(())
}

/// Lets turns pass and things happen, and then has the card die, so that its triggers fire.
pub fn play_on(table: &mut Table, dice: &mut Dice) -> Tried {
    let last_turn = table.game.turn() + LATER_TURNS;
    for _ in 0..LATER_ANSWERS {
        let is_held = table
            .tried()
            .is_some_and(|card| !table.game.state[card].is_in_play(table.game.rules()));
        let goes_on = match ways(table).first().filter(|_| is_held) {
            Some(&way) => table.take(Step::Answer(way))?,
            None => table.answer_at_random(dice)?,
        };
        if !goes_on || table.game.turn() >= last_turn {
            break;
        }
    }
    settle(table, dice)?;
    let (rules, state) = (table.game.rules(), &*table.game.state);
    let is_mortal = |card| {
        state[card].is_in_play(rules)
            && !rules[state[card].kind].vital
            && state.number(card, slot::MAX_HEALTH) > 0
    };
    if state.outcome.is_none() && table.is_at_rest() && table.tried().is_some_and(is_mortal) {
        table.take(Step::Eval(format!("destroy({LABEL})")))?;
        settle(table, dice)?;
    }
    Ok(())
}

//! Games that one player cannot tell from the real one.
//!
//! A hidden card keeps its entity and its place, and becomes another card. So whatever refers to it,
//! a recorded answer included, now means "the card that lies there". Halfway through an effect the
//! checkpoint is changed instead, the stage is run again, and a sample that the player could tell
//! from what they have seen is rejected.

mod cards;
mod knowledge;
mod sight;
mod values;

use std::sync::Arc;

use cards::HiddenCards;
use values::HiddenValues;

use super::{Game, Kept};
use crate::error::{Error, Result};
use crate::kernel::play::{Choice, Cx, Dice, Entry, Picker, Question, Run};
use crate::kernel::rules::{EntityId, Player, Value};
use crate::kernel::state::State;

/// How many samples in a row may be rejected before the search for one is given up.
const ATTEMPTS: usize = 100;
/// How many other answers are tried to learn whether a player could have missed the real one.
const PROBES: usize = 3;

/// One way that things could stand: a stage's start, and the inputs that lead on from it.
pub(crate) struct World {
    pub checkpoint: Arc<State>,
    pub entries: Vec<Entry>,
}

/// Draws [`World`]s for one player at one moment. What it draws depends on the dice that it is given
/// and on what that player knows, but not on the hidden cards, their order or the game's own dice.
pub(crate) struct Sampler<'a> {
    game: &'a Game,
    viewer: Player,
    cards: HiddenCards,
    values: Option<HiddenValues>,
    /// Halfway through an effect: the real game, traced from the checkpoint on.
    witnessed: Option<Game>,
    /// The entries that the viewer has not learnt, which are answered anew.
    secret_answers: Vec<usize>,
    /// Those and the entries that answer a card which the viewer cannot see, in order.
    unsettled: Vec<usize>,
}

impl Game {
    /// A game that `player` cannot tell from this one: the cards hidden from them and all future
    /// chance are drawn anew from `seed`.
    ///
    /// Cards of their own and shared ones change places among themselves. Those from an opponent's
    /// deck list become any cards that the list could hold. It agrees with what they remember and
    /// have been told. Hidden values and sealed moves are drawn anew too.
    ///
    /// # Errors
    /// [`Error::Refused`] if the debugger has stopped the game, or if it is halfway through an effect
    /// and no sample agreed with what the player has seen of it; [`Error::Script`] if a script fails.
    pub fn resampled(&self, player: Player, seed: u64) -> Result<Self> {
        let player = self.player(&player.to_string())?;
        if self.is_stopped() {
            self.awaited()?;
        }
        let (sampler, mut dice) = (Sampler::new(self, player, true), Dice::new(Dice::mix(seed, 1)));
        // With other cards a stage may be over at once, or have no legal move, as anyone would notice.
        // Only if that is so with nearly all of them does such a sample have to do.
        let mut best = Err(Error::Refused(format!(
            "no other hidden cards were found that fit what {player} has seen"
        )));
        for world in std::iter::from_fn(|| sampler.draw(&mut dice)).take(ATTEMPTS) {
            match self.in_world(world, Dice::new(Dice::mix(seed, 2))) {
                Ok(game) if game.moment() == self.moment() => return Ok(game),
                sample => best = best.or(sample),
            }
        }
        best
    }

    fn in_world(&self, World { checkpoint, entries }: World, dice: Dice) -> Result<Self> {
        let mut game = Self {
            state: Kept::Whole(Arc::clone(&checkpoint)),
            checkpoint: Kept::Whole(checkpoint),
            dice,
            stop_at: None,
            ..self.clone()
        };
        if self.question.is_some() {
            game.rerun(entries)?;
        }
        Ok(game)
    }

    /// How far play has come, and who is asked.
    fn moment(&self) -> impl PartialEq + use<> {
        let stages: Vec<_> = self.state.stages.iter().map(|stage| stage.kind).collect();
        let asked = self.question.as_ref().map(|it| (it.asking.player, it.asking.topic));
        (self.state.turn, self.moves_made, stages, asked)
    }

    /// Runs the current stage from another start and stops where `entries` run out, tracing only that.
    fn rehearse(&self, checkpoint: &Arc<State>, entries: &[Entry]) -> Option<Self> {
        let mut game = Self {
            checkpoint: Kept::Whole(Arc::clone(checkpoint)),
            manual_chance: true,
            trace: Some(rpds::Vector::new_sync()),
            trace_at_checkpoint: 0,
            stop_at: None,
            ..self.clone()
        };
        game.rerun(entries.to_vec()).ok().map(|_| game)
    }
}

impl<'a> Sampler<'a> {
    /// Unless it `remembers`, a card that has gone out of sight could be anywhere.
    pub fn new(game: &'a Game, viewer: Player, remembers: bool) -> Self {
        let witnessed = game
            .is_mid_effect()
            .then(|| game.rehearse(game.checkpoint.shared(), &game.entries))
            .flatten();
        let glimpsed =
            witnessed.iter().flat_map(|witnessed| sight::cards_named_to(witnessed, viewer));
        let known: Vec<EntityId> = glimpsed.chain(sight::cards_searched_by(game, viewer)).collect();
        let cards = HiddenCards::new(game, viewer, &known, remembers);
        let values = HiddenValues::new(game, viewer);
        let (secret_answers, unsettled) = (Vec::new(), Vec::new());
        let mut sampler =
            Self { game, viewer, cards, values, witnessed, secret_answers, unsettled };
        for index in 0..game.entries.len() {
            let is_secret = sampler.is_secret(index);
            let is_unsettled = is_secret || sampler.has_hidden_asker(index);
            sampler.secret_answers.extend(is_secret.then_some(index));
            sampler.unsettled.extend(is_unsettled.then_some(index));
        }
        sampler
    }

    /// A world that the viewer cannot tell from the real one, if one is found.
    pub fn draw(&self, dice: &mut Dice) -> Option<World> {
        (0..ATTEMPTS).find_map(|_| {
            let checkpoint = Arc::new(self.redraw(dice)?);
            let entries = self.answer_anew(&checkpoint, dice)?;
            (!self.game.is_mid_effect() || self.looks_real(&checkpoint, &entries))
                .then_some(World { checkpoint, entries })
        })
    }

    /// The game's checkpoint with all that is hidden drawn anew; `None` if that fails for these cards.
    fn redraw(&self, dice: &mut Dice) -> Option<State> {
        let (rules, mut state, mut run) =
            (self.game.rules(), self.cards.deal(self.game, dice)?, Run::new());
        self.values.iter().for_each(|values| values.redraw(rules, &mut state, dice));
        // What the others know is no more true of these cards than it is the viewer's to know.
        if state.knowledge.is_some() {
            state.change_knowledge(|known| {
                known.memories.retain(|memory| memory.viewer == self.viewer);
                known.clues.retain(|clue| clue.viewer == self.viewer || !self.is_hidden(clue.card));
            });
        }
        let mut cx = Cx { rules, st: &mut state, run: &mut run };
        cx.rebuild_cache().ok()?;
        // Once sealed moves have begun to take effect, they are as good as known.
        if let Some(offer) =
            rules.simultaneous_offer(cx.st).filter(|_| !self.game.state.sealed.is_empty())
        {
            let (focus, called) = (cx.st.focus, cx.st.seating.called);
            let others: Vec<_> =
                cx.st.sealed.extract_if(.., |it| it.player != self.viewer).collect();
            cx.run.input.agent = Some(Box::new(Picker(Dice::new(dice.seed()))));
            others.iter().try_for_each(|sealed| cx.seal_move(offer, sealed.player)).ok()?;
            (cx.st.focus, cx.st.seating.called) = (focus, called);
        }
        Some(state)
    }

    fn looks_real(&self, checkpoint: &Arc<State>, entries: &[Entry]) -> bool {
        let games = self.witnessed.as_ref().zip(self.game.rehearse(checkpoint, entries));
        games.is_some_and(|(real, sample)| sight::look_alike(real, &sample, self.viewer))
    }

    fn question_after(&self, checkpoint: &Arc<State>, entries: &[Entry]) -> Option<Arc<Question>> {
        self.game.rehearse(checkpoint, entries)?.question
    }

    /// Whether an entry holds something that the viewer does not know, and that new cards do not hide.
    fn is_secret(&self, index: usize) -> bool {
        let game = self.game;
        let Entry::Answer(asking, answer) = &game.entries[index] else { return false };
        match answer {
            _ if asking.player == Some(self.viewer) => false,
            // A card that the viewer has seen keeps its name, so it matters whether it was the one drawn.
            Choice::Value(Value::Entity(card)) => {
                asking.player.is_none()
                    && self.cards.some_went_out_of_sight()
                    && self.is_hidden(*card)
            }
            _ => self.question_after(game.checkpoint.shared(), &game.entries[..index]).is_some_and(
                |question| {
                    let others = question
                        .options
                        .iter()
                        .filter(|other| *other != answer && **other != Choice::TakeBack);
                    others.take(PROBES).any(|other| {
                        let mut entries = game.entries.copy();
                        entries[index] = Entry::Answer(*asking, other.clone());
                        self.looks_real(game.checkpoint.shared(), &entries)
                    })
                },
            ),
        }
    }

    /// An entry names the card that asked, which in another world may be another.
    fn has_hidden_asker(&self, index: usize) -> bool {
        let game = self.game;
        let Entry::Answer(asking, _) = &game.entries[index] else { return false };
        let could_be = |card| game.state[card].def == asking.about && self.is_hidden(card);
        game.all_cards().any(could_be)
            && self
                .question_after(game.checkpoint.shared(), &game.entries[..index])
                .is_some_and(|question| question.asker_seen_by & self.viewer.bit() == 0)
    }

    fn is_hidden(&self, card: EntityId) -> bool {
        let state = &self.game.state;
        card.index() < state.entities.len()
            && !state.is_visible(self.game.rules(), card, Some(self.viewer))
    }

    /// The game's entries with each secret answer drawn at random.
    fn answer_anew(&self, checkpoint: &Arc<State>, dice: &mut Dice) -> Option<Vec<Entry>> {
        let mut entries = self.game.entries.copy();
        for &index in &self.unsettled {
            let asked = self.game.rehearse(checkpoint, &entries[..index])?;
            let question = asked.question.as_deref()?;
            if let Entry::Answer(asking, _) = &mut entries[index]
                && !self.secret_answers.contains(&index)
            {
                asking.about = question.asking.about;
                continue;
            }
            let weight = |index: usize| question.weights.get(index).copied().unwrap_or(1);
            let mut options: Vec<(&Choice, u32)> = question
                .options
                .iter()
                .enumerate()
                .map(|(index, option)| (option, weight(index)))
                .collect();
            options.retain(|(option, _)| {
                **option != Choice::TakeBack
                    && option.card().is_none_or(|card| self.is_hidden(card))
            });
            options.sort_by_key(|(option, _)| option.card().map(|card| asked.state[card].def));
            let weights: Vec<u32> = options.iter().map(|&(_, weight)| weight).collect();
            let answer = options.get(dice.weighted(&weights))?.0.clone();
            let Entry::Answer(_, old) = std::mem::replace(
                &mut entries[index],
                Entry::Answer(question.asking, answer.clone()),
            ) else {
                return None;
            };
            if old.card().is_some() {
                swap_answers(&mut entries[index + 1..], &old, &answer);
            }
        }
        Some(entries)
    }
}

/// Two cards have changed places, so later answers that meant one now mean the other.
fn swap_answers(entries: &mut [Entry], a: &Choice, b: &Choice) {
    for entry in entries {
        match entry {
            Entry::Answer(_, answer) if answer == a => *answer = b.clone(),
            Entry::Answer(_, answer) if answer == b => *answer = a.clone(),
            _ => {}
        }
    }
}

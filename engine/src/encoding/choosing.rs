//! Taking one decision in steps.

use super::actions::{Actions, Spelling};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::kernel::play::{Choice, Question};
use crate::kernel::rules::{Player, Value};

/// A decision that is being taken as actions of an [`Encoding`](crate::Encoding): a move, say, then
/// its card, and then its target. A step that leaves no choice is passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choosing {
    player: Player,
    /// The options that are still possible, each with its index in the decision. They are sorted.
    open: Vec<(Spelling, usize)>,
    /// How many actions they all begin with.
    depth: usize,
}

impl Choosing {
    pub(super) fn new(actions: &Actions, game: &Game) -> Option<Self> {
        let question: &Question = game.question.as_deref()?;
        let (player, shown) = (question.asking.player?, game.shown(question));
        let choice = |option: usize| &question.options[shown[option]];
        let spelt = |it| (actions.spell(game, player, question.asking.topic, choice(it)), it);
        let offered = (0..shown.len()).filter(|&option| *choice(option) != Choice::TakeBack);
        let mut open: Vec<(Spelling, usize)> = offered.map(spelt).collect();
        open.sort();
        open.dedup_by(|later, earlier| {
            later.0 == earlier.0
                && match (choice(later.1), choice(earlier.1)) {
                    (&Choice::Value(Value::Entity(a)), &Choice::Value(Value::Entity(b))) => {
                        // That two hidden cards are twins is a secret.
                        [a, b].iter().all(|&card| game.can_name(card, Some(player)))
                            && game.interchangeable(a, b)
                    }
                    (a, b) => a == b,
                }
        });
        for namesakes in open.chunk_by_mut(|a, b| a.0 == b.0).filter(|all| all.len() > 1) {
            for (place, (spelling, _)) in namesakes.iter_mut().enumerate() {
                spelling.extend(actions.ordinal(place));
            }
        }
        open.sort();
        let mut choosing = (!open.is_empty()).then_some(Self { player, open, depth: 0 })?;
        choosing.pass_forced_steps();
        Some(choosing)
    }

    /// Who decides.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The actions that may be taken now, in rising order. There is at least one.
    pub fn legal(&self) -> impl Iterator<Item = usize> {
        self.open.chunk_by(|a, b| a.0[self.depth] == b.0[self.depth]).map(|it| it[0].0[self.depth])
    }

    /// Takes an action. If that settles the decision, it gives the index for [`Game::choose`].
    ///
    /// # Errors
    /// [`Error::Refused`] unless the action is [legal](Choosing::legal).
    pub fn take(&mut self, action: usize) -> Result<Option<usize>> {
        if !self.legal().any(|legal| legal == action) {
            return Err(Error::Refused(format!("the action {action} is not legal now")));
        }
        self.open.retain(|(spelling, _)| spelling[self.depth] == action);
        self.pass_forced_steps();
        Ok(if let [(_, option)] = self.open[..] { Some(option) } else { None })
    }

    /// The action that leads on to an option of the decision. `None` if the steps so far have ruled it
    /// out, if it takes an answer back, or if an earlier option is just the same.
    pub fn towards(&self, option: usize) -> Option<usize> {
        self.open.iter().find(|it| it.1 == option).map(|it| it.0[self.depth])
    }

    /// The actions so far, those that were passed over included.
    pub(super) fn taken(&self) -> &[usize] {
        &self.open[0].0[..self.depth]
    }

    fn pass_forced_steps(&mut self) {
        while let [first, .., last] = &self.open[..]
            && first.0[self.depth] == last.0[self.depth]
        {
            self.depth += 1;
        }
    }
}

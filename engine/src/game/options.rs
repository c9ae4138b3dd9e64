//! A question's options in words. Each has a command that means it and no other.
//!
//! A command is first looked up among these, and only then parsed, so no name can be misread. Where
//! several options come out in the same words, `WORDS (2)` is the second of them.

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::order::offered_cards;
use super::sets::{ADD, DONE, NONE};
use super::{DecisionOption, Game};
use crate::error::Result;
use crate::kernel::play::{Choice, Question, Topic};
use crate::kernel::rules::{EntityId, Player, Value};
use crate::kernel::state::Cards;
use crate::text::{fold, quote};

const TAKE_BACK: &str = "take back";

impl Game {
    /// The options as they are shown, each with its index in the question.
    pub(crate) fn listed(&self, question: &Question) -> Vec<(usize, DecisionOption)> {
        let is_draw = self.is_draw(question);
        let mut listed: Vec<(usize, DecisionOption)> = Vec::new();
        // For each wording: how many options have it, and where they are listed.
        let mut namesakes: IndexMap<String, (usize, SmallVec<[usize; 1]>)> = IndexMap::new();
        let mut renamed = Vec::new();
        for (index, mut option) in self.worded(question) {
            let (count, places) = namesakes.entry(option.command.clone()).or_default();
            *count += 1;
            let choice = &question.options[index];
            let same = places.iter().copied().find(|&place| {
                match (&question.options[listed[place].0], choice) {
                    (Choice::Move(earlier), Choice::Move(chosen)) => {
                        self.are_alike(earlier, chosen)
                    }
                    (earlier, _) => is_draw || earlier == choice,
                }
            });
            match (same, choice) {
                (Some(place), _) if is_draw || matches!(choice, Choice::Move(_)) => {
                    listed[place].1.weight += option.weight;
                    continue;
                }
                (Some(place), _) => option.command.clone_from(&listed[place].1.command),
                (None, _) if *count == 1 => {}
                (None, Choice::Move(_)) => {
                    option.command = numbered(&option.command, *count);
                    option.label.clone_from(&option.command);
                }
                (None, _) => {
                    option.command = numbered(&option.command, *count);
                    renamed.push(listed.len());
                }
            }
            places.push(listed.len());
            listed.push((index, option));
        }
        // An option's number is plainer, unless some label reads as that number.
        for place in renamed {
            let number = (place + 1).to_string();
            if question.asking.topic != Topic::Cards
                && listed.iter().all(|(_, option)| fold(&option.label).trim() != number)
            {
                listed[place].1.command = format!("pick {number}");
            }
        }
        if is_draw {
            listed.sort_by(|a, b| a.1.label.cmp(&b.1.label));
        }
        listed
    }

    /// The index in the question of the option that has exactly this command.
    pub(super) fn option_meant(&self, question: &Question, command: &str) -> Option<usize> {
        let worded = self.worded(question);
        let nth = |words: &str, number: usize| {
            let mut namesakes = worded.iter().filter(|(_, option)| option.command == words);
            Some(namesakes.nth(number.checked_sub(1)?)?.0)
        };
        nth(command, 1).or_else(|| {
            let (words, number) = command.strip_suffix(')')?.rsplit_once(" (")?;
            nth(words, number.parse().ok()?)
        })
    }

    /// A command that gives the answer at this index of the question, and not its twin: the order of
    /// the cards that are left decides what the same dice pick later.
    pub(crate) fn exact_command(&self, index: usize) -> Result<String> {
        let question = self.awaited()?;
        let shown = self.listed(question).into_iter().find(|&(listed, _)| listed == index);
        if let Some((_, option)) = shown {
            return Ok(option.command);
        }
        let path = |card| self.spoken_path(card);
        let by_place = match &question.options[index] {
            Choice::Move(chosen) => Some(self.command(chosen, |_, card| path(card)))
                .filter(|command| self.parse_move(command) == Ok(*chosen)),
            Choice::Value(Value::Entity(card)) => Some(path(*card))
                .filter(|path| self.find(path, &[], self.speaker()) == Ok(*card))
                .map(|path| format!("pick {path}")),
            _ => None,
        };
        Ok(by_place.unwrap_or_else(|| {
            let worded = self.worded(question);
            let own = worded.iter().position(|&(other, _)| other == index).unwrap_or(0);
            let words = &worded[own].1.command;
            let namesakes = worded[..=own].iter().filter(|(_, option)| option.command == *words);
            numbered(words, namesakes.count())
        }))
    }

    /// Every option with its index, in the order shown and before any are merged or numbered.
    fn worded(&self, question: &Question) -> Vec<(usize, DecisionOption)> {
        let (cards, decider) = (offered_cards(question), question.asking.player);
        let order = self.order_shown(question);
        let moves = order.iter().filter_map(|&index| match question.options[index] {
            Choice::Move(chosen) => Some(chosen),
            _ => None,
        });
        let mut commands = self.commands(&moves.collect::<Vec<_>>()).into_iter();
        let word = |index: usize| {
            let choice = &question.options[index];
            let (label, place, command) = match choice {
                Choice::Move(chosen) | Choice::Whole(chosen, _) => {
                    let (command, action) =
                        (commands.next().unwrap_or_default(), &self.rules()[chosen.action]);
                    let is_open = action.is_stepwise()
                        && chosen.settled_args(action).len() < action.params.len();
                    (format!("{command}{}", if is_open { " ..." } else { "" }), None, command)
                }
                Choice::Value(step)
                    if question.building.as_ref().is_some_and(|it| it.bounds.is_some()) =>
                {
                    self.step_option(question, step, &cards)
                }
                Choice::TakeBack => (TAKE_BACK.to_owned(), None, format!("pick {TAKE_BACK}")),
                Choice::Value(Value::Entity(card)) => self.card_option(*card, &cards, decider),
                Choice::Value(value) => {
                    let viewer = decider.filter(|_| !self.state.sandbox);
                    let label = self.state.describe_for(self.rules(), value, viewer);
                    let is_bare = matches!(value, Value::Int(_) | Value::Cell(_));
                    let command =
                        format!("pick {}", if is_bare { label.clone() } else { quote(&label) });
                    (label, None, command)
                }
            };
            let weight = question.weights.get(index).copied().unwrap_or(1).into();
            let takes_back = *choice == Choice::TakeBack;
            let (action, arguments, choice, target) = Default::default();
            let option = DecisionOption {
                label,
                place,
                command,
                weight,
                takes_back,
                action,
                arguments,
                choice,
                choice_label: None,
                target,
            };
            (index, option)
        };
        order.iter().copied().map(word).collect()
    }

    /// One step of a set or a number. Where a card is sure to end its set, it needs no `+`.
    fn step_option(
        &self,
        question: &Question,
        step: &Value,
        cards: &[EntityId],
    ) -> (String, Option<String>, String) {
        let (picked, most) = question
            .building
            .as_ref()
            .map_or((0, 0), |it| (it.picked.len(), it.bounds.map_or(0, |it| it.1)));
        let label = match (step, step.items()) {
            (Value::Entity(card), _) => {
                let (label, place, command) =
                    self.card_option(*card, cards, question.asking.player);
                let open = command.replacen("pick ", &format!("pick {ADD} "), 1);
                return (label, place, if most == 1 { command } else { open });
            }
            (_, []) => if picked == 0 { NONE } else { DONE }.to_owned(),
            (_, [Value::Int(from), Value::Int(to)]) if from == to => from.to_string(),
            (_, [Value::Int(from), Value::Int(to)]) => format!("{from} to {to}"),
            _ => self.state.describe(self.rules(), step),
        };
        (label.clone(), None, format!("pick {label}"))
    }

    /// Being offered a pile's cards is searching it. Any other hidden card is picked blind.
    pub(crate) fn can_name(&self, card: EntityId, decider: Option<Player>) -> bool {
        self.state.sandbox
            || self.is_in_pile(card)
            || self.state.is_visible(self.rules(), card, decider)
    }

    pub(super) fn label_and_place(
        &self,
        card: EntityId,
        decider: Option<Player>,
    ) -> (String, Option<String>) {
        let label = match self.can_name(card, decider) {
            true => self.state.name(self.rules(), card),
            false => self.state.cover(self.rules(), card).to_owned(),
        };
        let is_placed = !self.is_in_pile(card) && self.state[card].position.zone().is_some();
        (label, is_placed.then(|| self.path_seen_by(card, self.speaker())))
    }

    fn card_option(
        &self,
        card: EntityId,
        rivals: &[EntityId],
        decider: Option<Player>,
    ) -> (String, Option<String>, String) {
        let ((label, place), named) =
            (self.label_and_place(card, decider), self.can_name(card, decider));
        let rivals: Cards =
            rivals.iter().copied().filter(|&rival| self.can_name(rival, decider)).collect();
        // Twins in play differ in who is beside them, so a recorded pick must say which.
        let has_twin = rivals
            .iter()
            .any(|&rival| rival != card && self.state[rival].def == self.state[card].def);
        let reference = if place.is_some() && has_twin || !named {
            self.spoken_path(card)
        } else {
            self.reference(card, &rivals, None)
        };
        (label, place, format!("pick {reference}"))
    }
}

fn numbered(words: &str, number: usize) -> String {
    format!("{words} ({number})")
}

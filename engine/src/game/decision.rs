//! The pending decision, in words, and answering it.

use serde::Serialize;

use super::order::offered_cards;
use super::refs::parse_cell;
use super::{Argument, Failure, Game};
use crate::error::{Error, Problem, Result};
use crate::kernel::play::{Choice, Entry, Move, Question, Topic};
use crate::kernel::rules::{DefId, Player, Value};
use crate::kernel::state::Cards;
use crate::pack::MoveInfo;
use crate::text::{fold, unescape, unquote};

/// A question that the game waits on. It holds only what the one who decides may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// Who decides; `None` for chance.
    pub player: Option<Player>,
    /// What kind of question it is.
    pub topic: Topic,
    /// The question.
    pub prompt: String,
    /// The name of the card that asks, if one does and they can see it.
    pub card: Option<String>,
    /// The possible answers. There is at least one, unless a sandbox is [waiting](Game::waiting).
    pub options: Vec<DecisionOption>,
    /// The least and the most that a number may be, or that a set's cards may number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<(i32, i32)>,
    /// The cards that a set has so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub picked: Vec<Argument>,
}

/// One possible answer to a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DecisionOption {
    /// What it is called: a card's name, a choice's label, or a move's command.
    pub label: String,
    /// Where the card is, if it is one and that is known: `p2.board[0]`.
    pub place: Option<String>,
    /// The command that chooses it, as a scenario would have it: `pick Wisp`, `end`.
    pub command: String,
    /// For chance, its share of the total. For a move, how many alike ones it stands for.
    pub weight: u64,
    /// It withdraws the last answer instead of giving one.
    pub takes_back: bool,
    /// For a move, its name.
    pub action: Option<String>,
    /// A move's arguments in order, or the one value that answers a question.
    pub arguments: Vec<Argument>,
    /// For a move that is aimed: which branch of its card it takes, from 1, and its target.
    pub choice: Option<usize>,
    /// What that branch is called, if its card says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice_label: Option<String>,
    /// See `choice`.
    pub target: Option<Argument>,
}

impl Game {
    /// What the game waits on; `None` when it is over, or stopped by the debugger.
    pub fn decision(&self) -> Option<Decision> {
        self.decision_for(self.question.as_ref()?.asking.player.filter(|_| !self.state.sandbox))
    }

    /// The pending decision if it is `viewer`'s, as they may know it. With `None` it is anyone's, and
    /// names the card that asks even if the one who decides cannot see it.
    pub fn decision_for(&self, viewer: Option<Player>) -> Option<Decision> {
        let question = self.question.as_deref()?;
        if let Some(viewer) = viewer.filter(|&viewer| Some(viewer) != question.asking.player) {
            let mut game = self.awaiting().contains(&viewer).then(|| self.clone())?;
            game.call_on(viewer).ok().filter(|()| game.focused() == viewer)?;
            return game.decision_for(Some(viewer));
        }
        let with_data = |(index, option): (usize, DecisionOption)| {
            let choice = &question.options[index];
            let chosen = if let Choice::Move(chosen) = choice { Some(chosen) } else { None };
            DecisionOption {
                action: chosen.map(|chosen| self.rules()[chosen.action].name.clone()),
                arguments: self.arguments_of(question, choice),
                choice: chosen.and_then(|chosen| chosen.aim.choice).map(|at| usize::from(at) + 1),
                choice_label: chosen.and_then(|chosen| self.choice_label(chosen)),
                target: chosen
                    .and_then(|chosen| chosen.aim.target)
                    .map(|it| self.card_argument(it)),
                ..option
            }
        };
        let picked = question.building.iter().flat_map(|building| &building.picked);
        let about = question.asking.about;
        let is_known = viewer.is_none_or(|viewer| question.asker_seen_by & viewer.bit() != 0);
        Some(Decision {
            player: question.asking.player,
            topic: question.asking.topic,
            prompt: question.prompt.clone(),
            card: (is_known && about != DefId::GAME && about != DefId::PLAYER)
                .then(|| self.rules()[about].name.clone()),
            options: self.listed(question).into_iter().map(with_data).collect(),
            bounds: question.building.as_ref().and_then(|building| building.bounds),
            picked: picked.map(|&card| self.card_argument(card)).collect(),
        })
    }

    fn choice_label(&self, chosen: &Move) -> Option<String> {
        let (rules, card) = (self.rules(), chosen.args[0].entity()?);
        let plan = rules[self.state[card].def].hook(rules[chosen.action].aims?)?;
        let label = plan.label_of(chosen.aim.choice?.into());
        label.filter(|_| self.state.is_visible(rules, card, self.speaker())).map(str::to_owned)
    }

    /// The kinds of move that the present stage has for whoever is to move, legal just now or not.
    /// None while another question is pending.
    pub fn moves_in_stage(&self) -> Vec<MoveInfo> {
        let (rules, state) = (self.rules(), &*self.state);
        let is_asked = self.question.as_ref().is_some_and(|it| it.asking.topic == Topic::Move);
        let stage = state.stages.last().filter(|_| is_asked);
        let offer = stage.and_then(|stage| rules[stage.kind].body.offer());
        let actions = offer.map_or(&[][..], |offer| state.offered(offer).0);
        actions.iter().map(|&action| MoveInfo::of(rules, &rules[action])).collect()
    }

    /// Answers with the option at this index of [`Decision::options`], from 0.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such option; [`Error::Script`] if a script fails.
    pub fn choose(&mut self, option: usize) -> Result<()> {
        self.answer(self.index_of(option)?)
    }

    /// The index in the question of an option of the decision.
    pub(crate) fn index_of(&self, option: usize) -> Result<usize> {
        let shown = self.shown(self.answerable()?);
        shown.get(option).copied().ok_or_else(|| {
            let (number, last) = (option.saturating_add(1), shown.len());
            Error::Refused(format!("there is no option {number}: the last is {last}"))
        })
    }

    /// Answers with the option at this index of the question.
    pub(crate) fn answer(&mut self, index: usize) -> Result<()> {
        let question = self.awaited()?;
        let (asking, choice) = (question.asking, question.options[index].clone());
        match choice {
            Choice::Move(chosen) if self.quick && self.try_in_place(asking, chosen) => {}
            Choice::TakeBack => {
                let is_pick = |entry: &Entry| matches!(entry, Entry::Answer(asking, _) if asking.player.is_some());
                let last = self.entries.iter().rposition(is_pick).unwrap_or(0);
                self.rerun(self.entries[..last].to_vec())?;
            }
            choice => {
                self.input(Entry::Answer(asking, choice))?;
            }
        }
        Ok(())
    }

    /// Answers a decision other than which move to make: with an option's label, a card's label, name
    /// or path, or an option's number from 1. A label that is a number goes before the numbering.
    /// A set is given whole, as its cards or `none`, or card by card as `+ CARD` and then `done`.
    ///
    /// # Errors
    /// [`Error::Refused`] if that is not on offer; [`Error::Malformed`] if it means nothing or is
    /// ambiguous; [`Error::Script`] if a script fails.
    pub fn pick(&mut self, answer: &str) -> Result<()> {
        if self.waiting.is_some() {
            return self.after_waiting(|game| game.pick(answer));
        }
        let question = std::sync::Arc::clone(self.awaited()?);
        if question.asking.topic == Topic::Move {
            return Err(Error::Refused(format!(
                "nothing is being asked: it is {}'s move",
                self.player_name(self.focused())
            )));
        }
        if let Some(index) = self.option_meant(&question, &format!("pick {}", answer.trim())) {
            return self.answer(index);
        }
        if let Some(building) = question.building.as_ref().filter(|it| it.bounds.is_some()) {
            return self.pick_whole(&question, building, answer);
        }
        let listed = self.listed(&question);
        let offered = || {
            format!(
                "{}: {}",
                question.prompt,
                listed
                    .iter()
                    .map(|(_, option)| option.label.as_str())
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let wanted =
            parse_cell(answer).map_or_else(|| fold(unquote(answer)), |cell| cell.to_string());
        let unescaped = fold(&unescape(unquote(answer)));
        let is_card =
            |index: usize| matches!(question.options[index], Choice::Value(Value::Entity(_)));
        if let Some(&(index, _)) = listed.iter().find(|(index, option)| {
            !is_card(*index) && [&wanted, &unescaped].contains(&&fold(&option.label))
        }) {
            return self.answer(index);
        }
        if let Ok(number) = answer.trim().parse::<usize>() {
            return number.checked_sub(1).map_or_else(
                || Err(Error::Refused("options count from 1".to_owned())),
                |option| self.choose(option),
            );
        }
        if let Some(refusal) = self.rule_against(&question, self.rules().words.value(&wanted)) {
            return Err(refusal);
        }
        let not_offered = || {
            Error::Refused(format!("`{}` is not among the options ({})", answer.trim(), offered()))
        };
        let cards = offered_cards(&question);
        let named: Cards = cards
            .iter()
            .copied()
            .filter(|&card| self.can_name(card, question.asking.player))
            .collect();
        match self.look_up(answer, &[&named], self.speaker()) {
            Ok(Ok(card)) => match question
                .options
                .iter()
                .position(|choice| *choice == Choice::Value(card.into()))
            {
                Some(index) => self.answer(index),
                None => Err(self.rule_against(&question, card.into()).unwrap_or_else(not_offered)),
            },
            Ok(Err(_)) => {
                let labels = listed.iter().map(|(_, option)| &option.label);
                let mut problem = Problem::unknown("option", unquote(answer), labels);
                problem.help.get_or_insert_with(offered);
                Err(problem.into())
            }
            Err(Error::Refused(_)) => Err(not_offered()),
            Err(error) => Err(error),
        }
    }

    /// The rule that keeps an answer out of the options, if the script that asks can tell. It is only
    /// asked about words where words are on offer, and about visible cards of a type that is.
    fn rule_against(&self, question: &Question, answer: Value) -> Option<Error> {
        let is_alike = |option: &Choice| match (option, &answer) {
            (Choice::Value(Value::Entity(offered)), &Value::Entity(card)) => {
                self.state[*offered].kind == self.state[card].kind
                    && self.state.is_visible(self.rules(), card, self.speaker())
            }
            (Choice::Value(Value::Word(_)), Value::Word(_)) => offered_cards(question).is_empty(),
            _ => false,
        };
        if question.asking.player.is_none() || !question.options.iter().any(is_alike) {
            return None;
        }
        let stray = Entry::Answer(question.asking, Choice::Value(answer));
        match self.clone().rerun(self.entries.iter().cloned().chain([stray]).collect()) {
            Err(Failure::Error(error)) => Some(error),
            _ => None,
        }
    }
}

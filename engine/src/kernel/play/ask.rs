//! The one way in which anything enters a game: a question and its answer.

use std::any::Any;

use super::Run;
use super::{Acting, Building, Cx, Dice, Draft, Flow, Move, Spot, Stop};
use crate::kernel::limits;
use crate::kernel::rules::{Cell, DefId, EntityId, EventId, Player, PropertyId, Value, ZoneRef};
use crate::kernel::state::State;

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// Which move to make.
    Move,
    /// Which card or player.
    Target,
    /// Any other choice.
    Choice,
    /// Whether to change anything. The first option declines, and the `random` bot always does.
    Offer,
    /// Whether the picks just made are final.
    Commit,
    /// A random outcome.
    Chance,
    /// Which cards, of some. Each option adds one to the set or ends it.
    Cards,
    /// Which number. Each option is one, or narrows a wide range.
    Number,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Value(Value),
    Move(Move),
    /// A move that is given with arguments that are not listed: an array of all, with `()` for any
    /// that is missing. It is never an option.
    Whole(Move, Value),
    /// Withdraws the last answer, inside a draft.
    TakeBack,
}

impl Choice {
    /// The card or player that it is, if it is one.
    pub fn card(&self) -> Option<EntityId> {
        if let Self::Value(Value::Entity(card)) = self { Some(*card) } else { None }
    }
}

/// What tells one question from another when a stage is run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Asking {
    /// `None` for chance.
    pub player: Option<Player>,
    pub topic: Topic,
    /// The card that asks.
    pub about: DefId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub asking: Asking,
    /// The players who know which card asks, as bits.
    pub asker_seen_by: u8,
    pub prompt: String,
    pub options: Vec<Choice>,
    /// One for each option, or none if all are equally likely.
    pub weights: Vec<u32>,
    pub building: Option<Box<Building>>,
}

/// A change made from outside the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Add { def: DefId, zone: ZoneRef, cell: Option<Cell>, label: Option<String> },
    Set { entity: EntityId, property: PropertyId, value: Value },
    Keyword { entity: EntityId, keywords: u64, on: bool },
    Eval(String),
}

/// One input since the start of the stage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    Answer(Asking, Choice),
    Edit(Edit),
}

/// Answers every player's questions on the spot, so that nothing has to pause.
pub trait Agent: Any + Send {
    /// The index of one of `count` options, or `None` to stop playing.
    fn choose(
        &mut self,
        state: &State,
        asking: Asking,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize>;

    /// Dice with which the kernel may draw a move's sets for a player, where only some are legal.
    /// Without them it works out every step that is, which takes far longer.
    fn dice(&mut self, _player: Player) -> Option<&mut Dice> {
        None
    }

    /// Whether it reads the clues that players are given, which are otherwise not kept.
    fn hears_clues(&self) -> bool {
        false
    }

    /// Hears that a player has drawn or played a card.
    fn notice(&mut self, _event: EventId, _player: Player, _card: DefId) {}
}

/// Where answers come from: first the entries, then the dice or the agent.
#[derive(Default)]
pub struct Input {
    pub entries: Vec<Entry>,
    pub consumed: usize,
    /// With none, chance is asked like a player.
    pub dice: Option<Dice>,
    /// With one, nothing is recorded and the stage cannot be run again.
    pub agent: Option<Box<dyn Agent>>,
    pub draft: Option<Draft>,
    /// What the question that is about to be asked is a step of.
    pub building: Option<Box<Building>>,
    /// The agent has answered since the stage began, so the next stage gets a fresh allowance of work.
    pub decided: bool,
    /// How many of the entries had been given before this run, or with it.
    pub given: usize,
    /// The stage is known never to end, so its next question is an error.
    pub is_endless: bool,
    /// The move among the entries is one that was listed, and so need not be checked.
    pub is_listed: bool,
    /// The entries will not be run again, so what the dice give need not be added to them.
    pub forgets_rolls: bool,
    /// The moves made so far.
    pub moves_made: u64,
}

/// A question as its asker gives it. Options are only built when somebody looks at them.
pub struct Ask<'a> {
    pub player: Option<Player>,
    pub topic: Topic,
    pub prompt: &'a str,
    pub count: usize,
    pub option: &'a dyn Fn(usize) -> Choice,
    pub weights: &'a [u32],
}

impl Cx<'_> {
    /// The index of the answer, or `None` if an edit came first and the options may be stale.
    pub fn try_ask(&mut self, ask: &Ask) -> Flow<Option<usize>> {
        self.offer_in_draft(ask);
        if ask.count == 1 && ask.topic != Topic::Commit {
            return Ok(Some(0));
        }
        if ask.count == 0 || ask.count > limits::OPTIONS {
            return self.fail(format!(
                "a decision needs from 1 to {} options, but has {}",
                limits::OPTIONS,
                ask.count
            ));
        }
        let asking = Asking { player: ask.player, topic: ask.topic, about: self.run.acting.def };
        let index = match self.run.next_entry() {
            Some(Entry::Edit(edit)) => {
                return self.apply_edit(&edit, ask.player.unwrap_or(self.st.focus)).map(|()| None);
            }
            Some(Entry::Answer(asked, answer)) => {
                match (0..ask.count).find(|&index| asked == asking && (ask.option)(index) == answer)
                {
                    Some(index) => index,
                    None => return self.halt(Stop::Diverged),
                }
            }
            None => self.answer_now(asking, ask)?,
        };
        self.count_answer(ask.player);
        Ok(Some(index))
    }

    /// If play has stopped at an answer that is not on offer, lets `why_not` give the rule against it.
    #[cold]
    pub fn explain_stray_answer(&mut self, why_not: &Value) -> Flow {
        let input = &self.run.input;
        let last = input.consumed.checked_sub(1).and_then(|index| input.entries.get(index));
        let (Some(Stop::Diverged), Some(Entry::Answer(_, Choice::Value(answer)))) =
            (&self.run.stop, last)
        else {
            return Ok(());
        };
        let answer = answer.clone();
        self.run.stop = None;
        let reason = self.compute(why_not, &[answer])?;
        let reason = self.rules.words.str(&reason).map(str::to_owned);
        self.halt(reason.map_or(Stop::Diverged, Stop::Refused))
    }

    /// Asks a player for one of these values; `None` after an edit.
    pub fn try_pick<T: Clone + Into<Value>>(
        &mut self,
        topic: Topic,
        prompt: &str,
        options: &[T],
    ) -> Flow<Option<usize>> {
        if self.run.unasked == Some(self.me()) {
            return self.try_chance(prompt, options, &[]);
        }
        let option = |index: usize| Choice::Value(options[index].clone().into());
        self.try_ask(&Ask {
            player: Some(self.you()),
            topic,
            prompt,
            count: options.len(),
            option: &option,
            weights: &[],
        })
    }

    pub fn pick<T: Clone + Into<Value>>(
        &mut self,
        topic: Topic,
        prompt: &str,
        options: &[T],
    ) -> Flow<usize> {
        loop {
            if let Some(index) = self.try_pick(topic, prompt, options)? {
                return Ok(index);
            }
        }
    }

    #[inline]
    pub(super) fn answer_now(&mut self, asking: Asking, ask: &Ask) -> Flow<usize> {
        let input = &mut self.run.input;
        match (ask.player, &mut input.dice, &mut input.agent) {
            (None, Some(dice), agent) => {
                let index = if ask.weights.is_empty() {
                    dice.below(ask.count)
                } else {
                    dice.weighted(ask.weights)
                };
                if agent.is_none() {
                    input.entries.push(Entry::Answer(asking, (ask.option)(index)));
                    input.consumed += 1;
                }
                Ok(index)
            }
            (Some(_), _, Some(agent)) => match agent.choose(self.st, asking, ask.count, ask.option)
            {
                Some(index) => {
                    input.decided = true;
                    Ok(index)
                }
                None => self.halt(Stop::Break),
            },
            _ => self.pause(asking, ask),
        }
    }

    /// Tells the agent, if there is one, of a draw or a play.
    #[inline]
    pub(super) fn tell_agent(&mut self, event: EventId, player: Player, card: EntityId) {
        if let Some(agent) = &mut self.run.input.agent {
            agent.notice(event, player, self.st[card].def);
        }
    }

    #[cold]
    pub(super) fn pause<T>(&mut self, asking: Asking, ask: &Ask) -> Flow<T> {
        self.pause_among(asking, ask.prompt, (0..ask.count).map(ask.option).collect(), ask.weights)
    }

    pub(super) fn pause_among<T>(
        &mut self,
        asking: Asking,
        prompt: &str,
        mut options: Vec<Choice>,
        weights: &[u32],
    ) -> Flow<T> {
        if self.run.input.is_endless {
            return self.endless_questions();
        }
        let building = self.run.input.building.take();
        let has_begun = asking.player.is_some() && building.as_ref().is_some_and(|it| it.has_begun);
        if has_begun || self.run.may_take_back(asking.player) {
            options.push(Choice::TakeBack);
        }
        self.st.focus = asking.player.unwrap_or(self.st.focus);
        let question = Question {
            asking,
            asker_seen_by: self.actor_seen_by(),
            prompt: prompt.to_owned(),
            options,
            weights: weights.to_vec(),
            building,
        };
        self.halt(Stop::Ask(Box::new(question)))
    }

    pub(super) fn apply_edit(&mut self, edit: &Edit, player: Player) -> Flow {
        let focus = std::mem::replace(&mut self.st.focus, player);
        self.acting_as(Acting { player, ..Acting::default() }, |cx| {
            cx.run.site = Default::default();
            match edit {
                Edit::Set { entity, .. } | Edit::Keyword { entity, .. }
                    if !cx.st.has_all(&(*entity).into()) =>
                {
                    return cx.halt(Stop::Diverged);
                }
                Edit::Set { value, .. } if !cx.st.has_all(value) => return cx.halt(Stop::Diverged),
                Edit::Add { def, zone, cell, label } => {
                    cx.add_by_hand(*def, *zone, *cell, label.as_deref())?
                }
                Edit::Set { entity, property, value } => cx.store(*entity, *property, value)?,
                Edit::Keyword { entity, keywords, on: true } => {
                    cx.st.cache.stale |= keywords & cx.rules.inert != 0;
                    cx.st.give_keywords(*entity, *keywords)
                }
                Edit::Keyword { entity, keywords, on: false } => {
                    cx.st.cache.stale |= keywords & cx.rules.inert != 0;
                    cx.st.remove_keywords(*entity, *keywords)
                }
                Edit::Eval(source) => {
                    cx.run.prompt.evaluated = Some(cx.rules.scripts.eval(cx, source)?)
                }
            }
            cx.refresh()
        })?;
        self.st.focus = focus;
        Ok(())
    }

    fn add_by_hand(
        &mut self,
        def: DefId,
        zone: ZoneRef,
        cell: Option<Cell>,
        label: Option<&str>,
    ) -> Flow {
        if self.rules[zone.zone].single
            && let Some(&old) = self.st.contents(self.rules, zone).cards.first()
        {
            self.remove_from_game(old);
        }
        let spot = match cell.or_else(|| self.table().free_cells(zone).first().copied()) {
            Some(cell) => Spot::Cell(cell),
            None => Spot::Top,
        };
        if !self.table().has_room(zone, spot) {
            let (player, name) = (self.rules.player_name(zone.player), &self.rules[zone.zone].name);
            return self.halt(Stop::Refused(format!("{player}'s {name} has no room there")));
        }
        let card = self.create(def, Some(zone.player))?;
        self.place(card, zone, spot)?;
        if let Some(label) = label {
            let labels = std::sync::Arc::make_mut(self.st.labels.get_or_insert_default());
            labels.retain(|(known, _)| known != label);
            labels.push((label.to_owned(), card));
        }
        Ok(())
    }
}

impl Input {
    /// Forgets the entries of a stage that has ended. False if it has not used them all.
    pub fn end_stage(&mut self) -> bool {
        let has_used_all = self.consumed >= self.entries.len();
        self.entries.clear();
        (self.consumed, self.given, self.is_endless) = (0, 0, false);
        has_used_all
    }

    /// Supplies the outcome of the chance question that is about to be asked among `count` outcomes.
    pub(super) fn answer_by_chance(&mut self, about: DefId, outcome: Value, count: usize) {
        if count > 1 {
            self.entries.push(Entry::Answer(
                Asking { player: None, topic: Topic::Chance, about },
                Choice::Value(outcome),
            ));
        }
    }
}

impl Run {
    /// Whether anybody might read a prompt or a line of the trace.
    #[inline]
    pub fn is_attended(&self) -> bool {
        self.tracer.on || self.input.agent.is_none() || self.input.dice.is_none()
    }

    pub(super) fn next_entry_unread(&self) -> Option<&Entry> {
        self.input.entries.get(self.input.consumed)
    }

    #[inline]
    pub(super) fn next_entry(&mut self) -> Option<Entry> {
        let input = &mut self.input;
        let entry = input.entries.get(input.consumed)?.clone();
        input.consumed += 1;
        Some(entry)
    }
}

//! Asking for a set or a number, step by step or all at once, and for the rest of a move.

use super::searching::{FOR_A_DRAW, FOR_A_MOVE, FOR_A_STEP, Search};
use super::{Arg, Asking, Choice, Cx, Dice, Domain, Entry, Flow, Menu, Move, Stop, Topic};
use crate::kernel::rules::{Action, Value};
use crate::kernel::state::Cards;

/// How far a question has come that is answered step by step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Building {
    /// Which argument of a move it is, if any.
    pub argument: Option<usize>,
    pub picked: Cards,
    /// The cards that the set may still take, which a whole answer may name.
    pub rest: Cards,
    /// The bounds of the number, or of the set's size.
    pub bounds: Option<(i32, i32)>,
    /// The last answer was a part of it, and has shown nothing.
    pub has_begun: bool,
}

impl Cx<'_> {
    /// Asks `you` for one of a domain's values, which must be some; `None` after an edit. For the
    /// argument of a move, only steps from which `search` can finish it are offered.
    pub fn build(
        &mut self,
        prompt: &dyn Fn() -> String,
        mut domain: Domain,
        search: Option<&Search>,
    ) -> Flow<Option<Value>> {
        let topic = match &domain {
            Domain::Cards { .. } => Topic::Cards,
            Domain::Numbers(..) => Topic::Number,
            Domain::OneOf(values) if matches!(values.first(), Some(Value::Entity(_))) => {
                Topic::Target
            }
            Domain::OneOf(_) => Topic::Choice,
        };
        let tested = search.filter(|search| !search.action.is_free_from(search.args.len()));
        let (mut has_begun, mut known) = (search.is_some(), Vec::new());
        let prompt = if self.run.is_attended() { prompt() } else { String::new() };
        loop {
            if let Some(value) = domain.settled() {
                return Ok(Some(value));
            }
            let mut steps = domain.steps();
            if let Some(search) = tested {
                self.keep_promising(search, &domain, &mut steps, &mut known)?;
            }
            if let Some(whole) = self.whole_answer(topic, &domain).filter(|_| steps.len() > 1) {
                self.run.input.consumed += 1;
                self.count_answer(Some(self.you()));
                return self.admit(&domain, whole, "this").map(Some);
            }
            let mut asked = String::new();
            if self.run.input.agent.is_none() {
                let argument = search.map(|search| search.args.len());
                self.run.input.building = Some(Box::new(domain.building(argument, has_begun)));
                asked = Some(domain.bounds())
                    .filter(|bounds| !bounds.is_empty())
                    .map_or_else(|| prompt.clone(), |bounds| format!("{prompt} ({bounds})"));
            }
            let picked = self.try_pick(topic, &asked, &steps);
            self.run.input.building = None;
            let Some(picked) = picked? else { return Ok(None) };
            domain.narrow(&steps[picked]);
            has_begun |= steps.len() > 1;
        }
    }

    /// The next input, if it gives the whole value at once.
    fn whole_answer(&self, topic: Topic, domain: &Domain) -> Option<Value> {
        let asking = Asking { player: Some(self.you()), topic, about: self.run.acting.def };
        let Entry::Answer(asked, Choice::Value(answer)) = self.run.next_entry_unread()? else {
            return None;
        };
        match (domain, answer) {
            _ if *asked != asking => None,
            (Domain::Numbers(..), Value::Int(_)) => Some(answer.clone()),
            (Domain::Cards { picked, .. }, Value::List(more)) => {
                Some(Value::list(picked.iter().map(|&card| card.into()).chain(more.items.clone())))
            }
            _ => None,
        }
    }

    /// Refuses a value that is outside its domain.
    fn admit(&mut self, domain: &Domain, value: Value, taker: &str) -> Flow<Value> {
        if !self.st.has_all(&value) {
            return self.halt(Stop::Diverged);
        }
        if domain.contains(&value) {
            return Ok(value);
        }
        let word = |value: &Value| self.st.describe_for(self.rules, value, Some(self.you()));
        let reason = match (domain, value.as_list()) {
            (Domain::Cards { picked, rest, min, .. }, Some(set)) => {
                let is_offered =
                    |it: &Value| picked.iter().chain(rest).any(|&card| *it == card.into());
                let is_stray =
                    |&(at, card): &(usize, &Value)| !is_offered(card) || set[..at].contains(card);
                match set.iter().enumerate().find(is_stray) {
                    Some((_, card)) if is_offered(card) => format!("{} is named twice", word(card)),
                    Some((_, card)) => format!("{taker} cannot take {}", word(card)),
                    None if picked.len() + rest.len() < *min => {
                        format!("{taker} takes {}, and there are not so many", domain.bounds())
                    }
                    None => format!("{taker} takes {}, not {}", domain.bounds(), set.len()),
                }
            }
            (Domain::Numbers(from, to), _) if from <= to => {
                format!("{taker} takes {}, not {}", domain.bounds(), word(&value))
            }
            _ => format!("{taker} cannot take {} there", word(&value)),
        };
        self.halt(Stop::Refused(reason))
    }

    /// Keeps the steps that are seen to lead to a legal move, or all if none is. `known` are the
    /// values that have been found to, so that a way that was offered stays open.
    fn keep_promising(
        &mut self,
        search: &Search,
        domain: &Domain,
        steps: &mut super::domain::Steps,
        known: &mut Vec<Value>,
    ) -> Flow {
        let look = |cx: &mut Self, known: &mut Vec<Value>, part: &Domain, effort: u32| {
            if known.iter().any(|value| part.contains(value)) {
                return Ok(true);
            }
            let mut tried =
                Search { given: search.given, ..Search::new(search.action, &search.args, effort) };
            let is_found = cx.searching(|cx| cx.can_finish_in(&mut tried, part))?;
            known.extend(tried.args.drain(search.args.len()..).next().filter(|_| is_found));
            Ok(is_found)
        };
        if !look(self, known, domain, FOR_A_MOVE)? {
            return Ok(());
        }
        let (mut open, mut kept) = (domain.clone(), super::domain::Steps::new());
        for step in steps.drain(..) {
            let mut part = open.clone();
            part.narrow(&step);
            if look(self, known, &part, FOR_A_STEP)? {
                kept.push(step);
            } else if let (Domain::Cards { rest, .. }, true) =
                (&mut open, part.size() <= FOR_A_STEP.into())
            {
                // No legal set has this card, so the later searches need not try it.
                rest.retain(|card| step != (*card).into());
            }
        }
        *steps = kept;
        Ok(())
    }

    /// Checks those of a move's later arguments that are `given`, and asks for the others. They are
    /// all left in the run.
    pub(super) fn finish_move(&mut self, action: &Action, chosen: &Move, given: &[Value]) -> Flow {
        let listed = chosen.args.map(Value::from);
        let (is_typed, given) =
            (!given.is_empty(), if given.is_empty() { &listed[..] } else { given });
        let mut search =
            Search { given, ..Search::new(action, &listed[..action.listed], FOR_A_MOVE) };
        while let Some(param) = action.params.get(search.args.len()) {
            let domain = self.domain_after(action, &search.args)?;
            let value = match given.get(search.args.len()).filter(|value| **value != Value::Unit) {
                Some(value) if domain.contains(value) => value.clone(),
                Some(value) => self.admit(&domain, value.clone(), &format!("`{}`", action.name))?,
                // What may be left out of a typed move is.
                None if domain.contains(&Value::Unit) && is_typed => Value::Unit,
                None if domain.size() == 0.0 => {
                    let reason = format!("there is no legal way to finish this `{}`", action.name);
                    return self.halt(Stop::Refused(reason));
                }
                None => {
                    let word = if param.word.is_empty() { "what" } else { &param.word };
                    let prompt = || format!("{} {word}", action.name);
                    let Some(value) = self.build(&prompt, domain, Some(&search))? else { continue };
                    value
                }
            };
            search.args.push(value);
            let requirements = &action.requirements_by_arity[search.args.len()];
            if let Some(reason) = self.first_unmet(requirements, &search.args, true)? {
                return self.halt(Stop::Refused(reason));
            }
        }
        self.run.arguments = search.args;
        Ok(())
    }

    /// Whether moves that need a search are listed untested, for an agent that draws them at random.
    pub(super) fn lists_hopefully(&mut self) -> bool {
        let you = self.you();
        !self.run.lists_exactly
            && self.run.input.agent.as_mut().is_some_and(|it| it.dice(you).is_some())
    }

    /// Finishes the move that the agent has picked. If a few random tries find no way to, it picks
    /// among the others, and only when all have failed are they searched in full.
    #[inline(never)]
    pub(super) fn finish_pick(&mut self, asking: Asking, menu: &Menu, chosen: &mut Move) -> Flow {
        let (rules, you, mut left) = (self.rules, self.you(), None);
        while rules[chosen.action].needs_search() && self.lists_hopefully() {
            let agent = self.run.input.agent.as_mut();
            let dice = agent.and_then(|agent| agent.dice(you)).map(|dice| Dice::new(dice.seed()));
            if self.find_rest(chosen, FOR_A_DRAW, dice)? {
                return Ok(());
            }
            let left: &mut Vec<Move> = left.get_or_insert_with(|| menu.spelled_out(self.st));
            left.retain(|other| other != chosen);
            if left.is_empty() {
                for hoped in menu.spelled_out(self.st) {
                    if self.find_rest(&hoped, FOR_A_MOVE, None)? {
                        *chosen = hoped;
                        return Ok(());
                    }
                }
                return self.stuck();
            }
            let (agent, option) =
                (self.run.input.agent.as_mut(), |index| Choice::Move(left[index]));
            match agent.and_then(|agent| agent.choose(self.st, asking, left.len(), &option)) {
                Some(index) => *chosen = left[index],
                None => return self.halt(Stop::Break),
            }
        }
        let action = &rules[chosen.action];
        if action.is_stepwise() { self.finish_move(action, chosen, &[]) } else { Ok(()) }
    }

    fn find_rest(&mut self, chosen: &Move, effort: u32, dice: Option<Dice>) -> Flow<bool> {
        let action = &self.rules[chosen.action];
        let mut search =
            Search { dice, ..Search::new(action, &chosen.settled_args(action), effort) };
        let is_found = self.searching(|cx| cx.can_finish(&mut search))?;
        self.run.arguments = search.args;
        Ok(is_found)
    }
}

impl Move {
    /// The first arguments, which its listing has settled.
    pub fn settled_args(&self, action: &Action) -> Vec<Value> {
        let has_number = self.args.get(action.listed).is_some_and(|arg| *arg != Arg::None);
        self.args
            .iter()
            .take(action.listed + usize::from(has_number))
            .map(|&arg| arg.into())
            .collect()
    }
}

impl Domain {
    fn building(&self, argument: Option<usize>, has_begun: bool) -> Building {
        let (picked, rest, bounds) = match self.clone() {
            Self::Cards { picked, rest, min, max } => {
                (picked, rest, Some((min as i32, max as i32)))
            }
            Self::Numbers(from, to) => (Cards::new(), Cards::new(), Some((from, to))),
            Self::OneOf(_) => Default::default(),
        };
        Building { argument, picked, rest, bounds, has_begun }
    }
}

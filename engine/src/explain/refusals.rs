//! What forbids a move.

use super::{Explanation, Reason};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::kernel::play::Move;
use crate::kernel::rules::{EntityId, Holder, KeywordId, PropertyId, Storage, bits};

impl Game {
    /// The rule that forbids a move or a `pick`, with its script line and the cards that bring it to
    /// bear; `None` if it is legal.
    ///
    /// # Errors
    /// As for [`Game::act`], but for [`Error::Refused`].
    pub fn why_not(&self, command: &str) -> Result<Option<Explanation>> {
        if let Some(answer) = command.strip_prefix("pick ").filter(|_| self.is_mid_effect()) {
            return self.why_not_picked(answer);
        }
        let heading = match self.clone().act(command) {
            Ok(()) => return Ok(None),
            Err(Error::Refused(reason)) => reason,
            Err(error) => return Err(error),
        };
        let reasons = match self.parse_move(command) {
            Ok(given) if self.question.is_some() && !self.is_mid_effect() => {
                self.behind_refusal(&given, &heading)?
            }
            _ => Vec::new(),
        };
        Ok(Some(Explanation { heading, reasons }))
    }

    fn behind_refusal(&self, given: &Move, refusal: &str) -> Result<Vec<Reason>> {
        let (rules, state) = (self.rules(), &*self.state);
        let behind = self.inspect(|cx| {
            cx.run.observers.scrutiny = Some(Box::default());
            if cx.refusal(given, &[given.action])?.is_none_or(|reason| reason != refusal) {
                return Ok(Vec::new());
            }
            let rule = cx.run.observers.unmet_at.map(|site| self.reason("the rule", site));
            Ok(rule.into_iter().chain(self.behind_target(cx)?).collect())
        });
        let mut reasons = behind.unwrap_or_default();

        let mut cards: Vec<EntityId> =
            given.args.iter().filter_map(|arg| arg.entity()).chain(given.aim.target).collect();
        let name = |card: EntityId| &rules[state[card].def].name;
        let is_bystander = |&card: &EntityId| {
            state[card].is_in_play(rules) && !cards.contains(&card) && refusal.contains(name(card))
        };
        let bystanders: Vec<EntityId> = self.all_cards().filter(is_bystander).collect();
        cards.extend(bystanders);
        cards.dedup();
        for card in cards.into_iter().filter(|&card| refusal.contains(name(card))) {
            reasons.extend(self.mentioned_traits(card, refusal)?);
        }
        Ok(reasons)
    }

    /// Where the keywords and the changed stats that a refusal speaks of come from.
    fn mentioned_traits(&self, card: EntityId, refusal: &str) -> Result<Vec<Reason>> {
        let (rules, title) = (self.rules(), self.title(card));
        // What comes before a colon only repeats the move.
        let cause = refusal.split_once(':').map_or(refusal, |(_, cause)| cause);
        let words = format!(" {} ", cause.replace(|c: char| !c.is_alphanumeric(), " "));
        let is_mentioned = |name: &str| {
            let name = name.replace('_', " ");
            [format!(" {name} "), format!(" {name}s ")].iter().any(|form| words.contains(form))
        };
        let mut reasons = Vec::new();
        for keyword in bits(self.state[card].keywords)
            .map(KeywordId)
            .filter(|&keyword| is_mentioned(&rules[keyword].name))
        {
            let heading = format!("{title} has {}", rules[keyword].name);
            reasons.extend(Reason::section(heading, self.keyword_reasons(card, keyword)?));
        }
        for (index, property) in rules.properties.iter().enumerate() {
            if let (Storage::Stat(slot), Holder::Card) = (&property.storage, property.holder)
                && is_mentioned(&property.name)
                && self.state.number(card, *slot) != rules[self.state[card].def].numbers[*slot]
            {
                let heading =
                    format!("{title}: {} is {}", property.name, self.state.number(card, *slot));
                reasons.extend(Reason::section(
                    heading,
                    self.stat_reasons(card, PropertyId(index as u16))?,
                ));
            }
        }
        Ok(reasons)
    }
}

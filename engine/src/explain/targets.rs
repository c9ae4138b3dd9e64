//! Why a card is no legal target.

use super::{Explanation, Reason};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::kernel::play::{Cx, Flow, Miss, Sought};
use crate::kernel::rules::EntityId;

/// Where no target is legal, so many of the cards in play are accounted for.
const MOST_CARDS: usize = 16;

impl Game {
    /// What keeps a card from the filter that a refusal was about; or if none was named, each card in play.
    pub(super) fn behind_target(&self, cx: &mut Cx) -> Flow<Vec<Reason>> {
        let Some(sought) = take_sought(cx) else { return Ok(Vec::new()) };
        let in_play = self.all_cards().filter(|&card| cx.table().is_in_play(card)).take(MOST_CARDS);
        let cards: Vec<EntityId> =
            sought.given.map_or_else(|| in_play.collect(), |card| vec![card]);
        // The refusal of a named card tells of the rules for all targets itself.
        let reasons =
            cards.into_iter().map(|card| self.unfit(cx, &sought, card, sought.given.is_none()));
        reasons.filter_map(Result::transpose).collect()
    }

    /// The same for an answer to the pending question, whose stage is run again to learn its filter.
    pub(super) fn why_not_picked(&self, answer: &str) -> Result<Option<Explanation>> {
        let heading = match self.clone().pick(answer) {
            Ok(()) => return Ok(None),
            Err(Error::Refused(reason)) => reason,
            Err(error) => return Err(error),
        };
        let Ok(card) = self.find_any(answer) else {
            return Ok(Some(Explanation { heading, reasons: Vec::new() }));
        };
        let (mut state, mut run) = (self.checkpoint.copy(), self.new_run());
        (run.input.entries, run.observers.scrutiny) = (self.entries.copy(), Some(Box::default()));
        let mut cx = Cx { rules: self.rules(), st: &mut state, run: &mut run };
        cx.step().ok();
        cx.run.stop = None;
        let reason =
            take_sought(&mut cx).and_then(|it| self.unfit(&mut cx, &it, card, true).ok()?);
        Ok(Some(Explanation { heading, reasons: reason.into_iter().collect() }))
    }

    fn unfit(
        &self,
        cx: &mut Cx,
        sought: &Sought,
        card: EntityId,
        by_rules_too: bool,
    ) -> Flow<Option<Reason>> {
        let miss =
            cx.acting_as(sought.acting, |cx| match cx.miss(&sought.written, card, true)? {
                None if by_rules_too => Ok(cx.untargetable(card)?.map(Miss::from)),
                miss => Ok(miss),
            })?;
        let site = cx.rules[sought.acting.def].site;
        Ok(miss.map(|miss| self.missed(&format!("{}: ", self.title(card)), &miss, site)))
    }
}

fn take_sought(cx: &mut Cx) -> Option<Sought> {
    cx.run.observers.scrutiny.take()?.sought
}

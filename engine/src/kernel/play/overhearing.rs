//! Notes what keeps certain triggers from answering each event.
//!
//! A game that is overheard counts as intricate and listens for everything, so no other pays for this.

use std::sync::Arc;

use super::events::Listener;
use super::{Acting, Cx, Event, Flow, Hearing, Miss, Suspect, Tracking};
use crate::kernel::rules::{EntityId, Piece, Plan, Timing, Trigger};

impl<'a> Cx<'a> {
    fn suspicion(&self) -> Option<Arc<Tracking>> {
        let is_new = self.run.input.consumed >= self.run.input.given;
        let scrutiny = self.run.observers.scrutiny.as_ref().filter(|_| is_new)?;
        (!scrutiny.tracking.suspects.is_empty()).then(|| Arc::clone(&scrutiny.tracking))
    }

    pub fn trigger_of(&self, suspect: &Suspect) -> &'a Trigger {
        &self.rules[suspect.def].triggers[suspect.trigger]
    }

    /// An event's listeners are being found. With no `timing`, they are those of a card for its own death.
    #[cold]
    pub(super) fn overhear(&mut self, event: &Event, timing: Option<Timing>) {
        let Some(tracking) = self.suspicion() else { return };
        for (index, suspect) in tracking.suspects.iter().enumerate() {
            let trigger = self.trigger_of(suspect);
            let is_due = match timing {
                Some(timing) => trigger.timing == timing && !trigger.farewell,
                None => trigger.farewell && event.subject == suspect.card,
            };
            if is_due && trigger.event == event.kind {
                let hearing = self.hearing(index, suspect, event);
                tracking.found().hearings.push(hearing);
            }
        }
    }

    /// These listeners' turn has come, and the event's subject may have changed since they were found.
    #[cold]
    pub(super) fn overhear_again(&mut self, event: &Event, listeners: &[Listener]) {
        let Some(tracking) = self.suspicion() else { return };
        for listener in listeners.iter().filter(|listener| !listener.trigger.farewell) {
            let Some(index) = self.suspect_for(&tracking, listener.acting, listener.trigger) else {
                continue;
            };
            let again = self.hearing(index, &tracking.suspects[index], event);
            if let Some(hearing) = latest(&mut tracking.found().hearings, index, event.subject) {
                *hearing = again;
            }
        }
    }

    /// The acting card's trigger is about to run.
    pub(super) fn overhear_answer(&mut self, trigger: &Trigger) {
        let (Some(tracking), Some(event)) = (self.suspicion(), self.run.events.last()) else {
            return;
        };
        if let Some(index) = self.suspect_for(&tracking, self.run.acting, trigger)
            && let Some(hearing) = latest(&mut tracking.found().hearings, index, event.subject)
        {
            hearing.answered = true;
        }
    }

    fn suspect_for(&self, tracking: &Tracking, acting: Acting, trigger: &Trigger) -> Option<usize> {
        tracking.suspects.iter().position(|suspect| {
            std::ptr::eq(self.trigger_of(suspect), trigger)
                && match acting.effect {
                    Some(_) => suspect.effect == acting.effect,
                    None => suspect.card == acting.card,
                }
        })
    }

    fn hearing(&mut self, index: usize, suspect: &Suspect, event: &Event) -> Hearing {
        // The closures that this calls are the debugger's doing, as is any failure of theirs.
        let (scrutiny, work) = (self.run.observers.scrutiny.take(), self.run.work_left);
        self.run.events.push(event.clone());
        let obstacle =
            self.obstacle(suspect, event).unwrap_or_else(|_| Some("its filter fails".into()));
        self.run.events.pop();
        (self.run.observers.scrutiny, self.run.work_left, self.run.stop) = (scrutiny, work, None);
        // These two never come to a line of their own.
        let is_silent = event.is_query || matches!(self.trigger_of(suspect).effect, Plan::Lapse);
        let (subject, answered) = (event.subject, is_silent && obstacle.is_none());
        Hearing { suspect: index, subject, about: self.table().title(subject), obstacle, answered }
    }

    fn obstacle(&mut self, suspect: &Suspect, event: &Event) -> Flow<Option<Miss>> {
        let trigger = self.trigger_of(suspect);
        let acting = match self.suspect_acting(suspect) {
            Ok(acting) => acting,
            Err(why) => return Ok(Some(why.into())),
        };
        self.acting_as(acting, |cx| {
            if let Some(miss) = cx.miss(&trigger.subject.written, event.subject, false)? {
                return Ok(Some(miss));
            }
            let by_module = cx.rules.module.as_ref().and_then(|module| module.holds_back(cx));
            Ok(match by_module.filter(|_| !event.is_query) {
                _ if cx.overlooks(trigger, event.subject) => Some("that card is inert".into()),
                None if cx.times(acting, Piece::Trigger(trigger))? == 0 => {
                    Some("another card suppresses it".into())
                }
                why => why.map(Miss::from),
            })
        })
    }

    /// Who would act for a trigger now, or why nobody would.
    pub fn suspect_acting(&self, suspect: &Suspect) -> Result<Acting, String> {
        let (&Suspect { card, def, effect, .. }, trigger) = (suspect, self.trigger_of(suspect));
        let acting = match effect {
            Some(order) => {
                let effect = self.st.effect_by_order(order).filter(|it| it.def == Some(def));
                self.st.effect_acting(effect.ok_or("the effect is not there")?, def)
            }
            None if card == EntityId::GAME => self.st.rule_acting(def),
            None if !self.st.has_all(&card.into()) => {
                return Err("it is not in the game yet".to_owned());
            }
            None if self.st[card].def != def => {
                return Err(format!("it is {}", self.rules[self.st[card].def].name));
            }
            None => match self.out_of_action(card, trigger.zones) {
                Some(why) => return Err(why),
                None => self.card_acting(card),
            },
        };
        match self.is_working(acting, Piece::Trigger(trigger)) {
            true => Ok(acting),
            false => Err("it is suppressed or used up, or its card is inert".to_owned()),
        }
    }
}

fn latest(hearings: &mut [Hearing], suspect: usize, subject: EntityId) -> Option<&mut Hearing> {
    hearings.iter_mut().rfind(|it| it.suspect == suspect && it.subject == subject && !it.answered)
}

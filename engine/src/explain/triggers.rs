//! Why a trigger has stayed quiet.

use std::sync::Arc;

use super::{Explanation, Reason};
use crate::error::Result;
use crate::game::{Game, Tracker};
use crate::kernel::play::{Hearing, Miss, Suspect, Tracking};
use crate::kernel::rules::{DefId, EntityId, Timing, Trigger};

const MOST_HEARINGS: usize = 6;

impl Game {
    /// For each trigger of a card, of the effects on it or, for `game`, of the rules: whether it
    /// answered the latest events of its kind, and what kept it from the others. `replay` must give
    /// the inputs of interest again, to the games that they were given to, with the tracker on them.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed) if `reference` names nothing.
    #[doc(hidden)]
    pub fn why_quiet(&self, reference: &str, replay: impl FnOnce(&Tracker)) -> Result<Explanation> {
        let card = self.find_any(reference)?;
        let tracker =
            Tracker(Arc::new(Tracking { suspects: self.suspects(card), ..Tracking::default() }));
        let (suspects, title) = (&tracker.0.suspects, self.title(card));
        if suspects.is_empty() {
            return Ok(Explanation {
                heading: format!("{title} has no triggers"),
                reasons: Vec::new(),
            });
        }
        replay(&tracker);
        let (hearings, mut reasons) = (&tracker.0.found().hearings, Vec::new());
        for (index, suspect) in suspects.iter().enumerate() {
            let heard: Vec<&Hearing> = hearings.iter().filter(|it| it.suspect == index).collect();
            reasons.extend(self.account_for(suspect, &heard)?);
        }
        Ok(Explanation {
            heading: format!("the triggers of {title}, and the latest events"),
            reasons,
        })
    }

    fn suspects(&self, card: EntityId) -> Vec<Suspect> {
        let rules = self.rules();
        let own: &[DefId] =
            if card == EntityId::GAME { &rules.standing } else { &[self.state[card].def] };
        let effects = self.state.effects.iter().filter(|effect| effect.host == card);
        let effects = effects.filter_map(|effect| Some((effect.def?, Some(effect.order))));
        let all = own.iter().map(|&def| (def, None)).chain(effects).flat_map(|(def, effect)| {
            (0..rules[def].triggers.len()).map(move |trigger| Suspect {
                card,
                def,
                effect,
                trigger,
            })
        });
        all.collect()
    }

    fn account_for(&self, suspect: &Suspect, heard: &[&Hearing]) -> Result<Vec<Reason>> {
        let rules = self.rules();
        let trigger = &rules[suspect.def].triggers[suspect.trigger];
        let event = &rules[trigger.event].name;
        let line = |hearing: &&Hearing| {
            let lead = format!("{event} of {}: ", hearing.about);
            let late = Miss::from("the event was cancelled, or the card had gone before its turn");
            match hearing.answered {
                true => Reason::plain(format!("{lead}it triggered")),
                false => self.missed(
                    &lead,
                    hearing.obstacle.as_ref().unwrap_or(&late),
                    Default::default(),
                ),
            }
        };
        let mut lines: Vec<Reason> = heard.iter().map(line).collect();
        lines.dedup();
        lines.drain(..lines.len().saturating_sub(MOST_HEARINGS));
        if lines.is_empty() {
            let whose = if trigger.farewell { " of its own" } else { "" };
            lines.push(Reason::plain(format!("there has been no `{event}` event{whose} lately")));
        }
        let now = self.inspect(|cx| Ok(cx.suspect_acting(suspect).err()))?;
        let is_news = |why: &String| lines.last().is_none_or(|last| !last.text.ends_with(why));
        let now = now.filter(is_news).map(|why| Reason::plain(format!("now {why}")));
        lines.extend(now);
        let is_own = suspect.def == self.state[suspect.card].def;
        let owner = if is_own { String::new() } else { format!("{}: ", rules[suspect.def].name) };
        let mut section = Reason::section([owner, self.trigger_words(trigger)].concat(), lines);
        section[0].location = rules.locate(trigger.site);
        Ok(section)
    }

    fn trigger_words(&self, trigger: &Trigger) -> String {
        let rules = self.rules();
        let timing = match trigger.timing {
            Timing::Before => "before",
            Timing::Whenever => "whenever",
            Timing::After => "after",
        };
        let words = trigger.subject.written.items().iter().filter_map(|part| rules.words.str(part));
        let words: String = words.map(|words| format!(", {words:?}")).collect();
        format!("{timing}({:?}{words})", rules[trigger.event].name)
    }
}

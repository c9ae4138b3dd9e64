//! Why an aura misses a card.

use super::{Explanation, Reason};
use crate::error::Result;
use crate::game::Game;
use crate::kernel::play::{Acting, Cx, Flow, Miss};
use crate::kernel::rules::{Aura, EntityId, Piece, Value};

/// An aura, and who would act for it.
type Giver<'a> = (Acting, &'a Aura);

impl Game {
    /// Whether each aura reaches a card, and if not, why. `subject` is a `REF`, or `REF.PROPERTY` for
    /// the auras that change that. They are those of `source`, or else all that are in play.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed) if either names nothing;
    /// [`Error::Script`](crate::Error::Script) if a filter fails.
    #[doc(hidden)]
    pub fn why_missed(&self, subject: &str, source: Option<&str>) -> Result<Explanation> {
        let (card, property) = match self.find_any(subject) {
            Ok(card) => (card, None),
            Err(error) if !subject.contains('.') => return Err(error),
            Err(_) => self.find_place(subject).map(|(card, name)| (card, Some(name)))?,
        };
        let source = source.map(|source| self.find_any(source)).transpose()?;
        let verdicts = self.aura_verdicts(card, property.as_ref(), source)?;
        let heading = match (verdicts.is_empty(), source) {
            (true, Some(source)) => format!("{} has no aura", self.title(source)),
            (true, None) => format!("no aura is in play that could change {}", self.title(card)),
            (false, _) => format!("the auras, and {}", self.title(card)),
        };
        Ok(Explanation {
            heading,
            reasons: verdicts.into_iter().map(|(_, reason)| reason).collect(),
        })
    }

    /// The auras in play that change a property, but not this card's.
    pub(super) fn missing_auras(&self, card: EntityId, property: &Value) -> Result<Vec<Reason>> {
        let verdicts = self.aura_verdicts(card, Some(property), None)?.into_iter();
        let missing = verdicts.filter(|(reaches, _)| !reaches).map(|(_, reason)| reason);
        Ok(Reason::section("auras that miss it", missing.collect()))
    }

    fn aura_verdicts(
        &self,
        card: EntityId,
        property: Option<&Value>,
        source: Option<EntityId>,
    ) -> Result<Vec<(bool, Reason)>> {
        let rules = self.rules();
        let changes_it = |aura: &Aura| {
            let Some(name) = property else { return true };
            let (stat, changes) =
                (rules.find_stat(self.state[card].holder(), name).ok(), &aura.changes);
            let keyword = rules.meaning(name).keyword.map_or(0, |keyword| keyword.bit());
            let fixed = changes.fixed.changes.iter().map(|change| change.stat);
            (changes.fixed.keywords | changes.fixed.without) & keyword != 0
                || fixed.chain(changes.computed.iter().map(|it| it.0)).any(|it| Some(it) == stat)
        };
        self.inspect(|cx| {
            let mut verdicts = Vec::new();
            for (acting, aura) in givers(cx) {
                let is_about = match source {
                    Some(source) => acting.card == source,
                    None if acting.card == card || acting.card == EntityId::GAME => true,
                    None => {
                        !aura.filter.only_self
                            && (acting.effect.is_some() || cx.table().is_in_play(acting.card))
                    }
                };
                if is_about && changes_it(aura) {
                    let is_own = acting.def == self.state[acting.card].def;
                    let name = if is_own {
                        self.title(acting.card)
                    } else {
                        rules[acting.def].name.clone()
                    };
                    let miss = obstacle(cx, (acting, aura), card)?;
                    let reaches = miss.is_none();
                    let words = miss.unwrap_or_else(|| "it applies".into());
                    verdicts.push((reaches, self.missed(&format!("{name}: "), &words, aura.site)));
                }
            }
            Ok(verdicts)
        })
    }
}

/// Every aura of the rules, the cards and the effects, whether or not it works.
fn givers<'a>(cx: &Cx<'a>) -> Vec<Giver<'a>> {
    let (rules, state) = (cx.rules, &*cx.st);
    let cards = (0..state.entities.len()).map(|index| EntityId(index as u16));
    let effects = state.effects.iter().filter_map(|it| Some(state.effect_acting(it, it.def?)));
    (rules.standing.iter().map(|&def| state.rule_acting(def)))
        .chain(cards.filter(|&card| state.is_card(card)).map(|card| cx.card_acting(card)))
        .chain(effects)
        .flat_map(|acting| rules[acting.def].auras.iter().map(move |aura| (acting, aura)))
        .collect()
}

fn obstacle(cx: &mut Cx, (acting, aura): Giver, card: EntityId) -> Flow<Option<Miss>> {
    let is_printed = acting.effect.is_none() && acting.card != EntityId::GAME;
    if let Some(why) = is_printed.then(|| cx.out_of_action(acting.card, aura.zones)).flatten() {
        return Ok(Some(why.into()));
    }
    if !cx.is_working(acting, Piece::Aura) || cx.times(acting, Piece::Aura)? == 0 {
        return Ok(Some("it is suppressed, or its card is inert".into()));
    }
    cx.acting_as(acting, |cx| cx.miss(&aura.filter.written, card, !aura.filter.is_just_self()))
}

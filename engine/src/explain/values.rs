//! Where a stat, a counter or a keyword comes from.

use super::{Explanation, Reason};
use crate::error::Result;
use crate::game::Game;
use crate::kernel::play::Contribution;
use crate::kernel::rules::{
    Change, DefId, EntityId, Holder, KeywordId, Modifier, Op, PropertyId, Storage, Value, slot,
};
use crate::script::runtime::Machine;

impl Game {
    pub(super) fn why_value(&self, entity: EntityId, name: &Value) -> Result<Explanation> {
        let rules = self.rules();
        let (title, written) = (self.title(entity), self.state.describe(rules, name));
        let id = match (
            rules.find_property(self.state[entity].holder(), name),
            rules.meaning(name).keyword,
        ) {
            (Ok(id), _) => id,
            (Err(_), Some(keyword)) => {
                let has = self.inspect(|cx| Ok(cx.st[entity].has(keyword)))?;
                let heading = format!(
                    "{title} {} {}",
                    if has { "has" } else { "does not have" },
                    rules[keyword].name
                );
                let reasons =
                    [self.keyword_reasons(entity, keyword)?, self.missing_auras(entity, name)?];
                return Ok(Explanation { heading, reasons: reasons.concat() });
            }
            (Err(problem), None) => return Err(problem.into()),
        };
        let value = self.inspect(|cx| cx.read(entity, id))?;
        let (property, def) = (&rules[id], &rules[self.state[entity].def]);
        let reasons = match &property.storage {
            Storage::Stat(_) => self.stat_reasons(entity, id)?,
            Storage::Counter(slot::HEALTH) if property.holder != Holder::Game => {
                self.health_reasons(entity, name)?
            }
            Storage::Counter(slot) => {
                let reset = if property.each_turn { ", and again with each turn" } else { "" };
                vec![self.reason(
                    format!("a counter that starts at {}{reset}", def.numbers[*slot]),
                    def.site,
                )]
            }
            Storage::Variable(default) => {
                vec![Reason::plain(format!(
                    "a variable that starts as {}",
                    self.state.literal(rules, default, None)
                ))]
            }
            Storage::Attribute(_) => {
                vec![self.reason(format!("as printed on {}", def.name), def.site)]
            }
            Storage::Computed(closure) => {
                let body = closure.as_function().and_then(|function| {
                    Machine::of(rules).script.bodies.get(function.id as usize)
                });
                vec![self.reason(
                    "a script works it out",
                    body.map(|body| body.tree.site).unwrap_or_default(),
                )]
            }
            Storage::Native(..) => self.derived_reasons(entity, name)?,
        };
        Ok(Explanation {
            heading: format!("{title}: {written} is {}", self.state.literal(rules, &value, None)),
            reasons: [reasons, self.missing_auras(entity, name)?].concat(),
        })
    }

    /// Each buff and aura on an entity, in the order in which they apply.
    pub(super) fn contributions(&self, entity: EntityId) -> Result<Vec<Contribution>> {
        self.inspect(|cx| {
            cx.run.observers.explaining = Some((entity, Vec::new()));
            cx.st.mark_modified(entity);
            cx.st.cache.stale = true;
            cx.refresh()?;
            Ok(cx.run.observers.explaining.take().map(|(_, found)| found).unwrap_or_default())
        })
    }

    /// `+1 attack from X (aura)`, for this part of what it changes.
    pub(super) fn credit(
        &self,
        entity: EntityId,
        part: &Modifier,
        contribution: &Contribution,
    ) -> Reason {
        let (rules, &Contribution { source, site, until, .. }) = (self.rules(), contribution);
        let from = match source {
            DefId::GAME | DefId::PLAYER if rules.locate(site).is_none() => "`set` or `eval`",
            DefId::GAME | DefId::PLAYER => "the game's rules",
            _ => &rules[source].name,
        };
        let how = match until.map(|until| until.describe(rules)) {
            None if site == rules[source].site => String::new(),
            None => " (aura)".to_owned(),
            Some(duration) if duration.is_empty() => " (buff)".to_owned(),
            Some(duration) => format!(" (buff, {duration})"),
        };
        let what = match rules.describe_modifier(part, self.state[entity].def) {
            nothing if nothing.is_empty() => "+0".to_owned(),
            what => what,
        };
        self.reason(format!("{what} from {from}{how}"), site)
    }

    /// The printed value, and then each change with the total so far.
    pub(super) fn stat_reasons(&self, entity: EntityId, stat: PropertyId) -> Result<Vec<Reason>> {
        let (property, def) = (&self.rules()[stat], &self.rules()[self.state[entity].def]);
        let Some(slot) = property.slot() else { return Ok(Vec::new()) };
        let mut total = def.numbers[slot];
        let printed = if property.holder == Holder::Card {
            format!(", as printed on {}", def.name)
        } else {
            String::new()
        };
        let mut reasons = vec![self.reason(format!("base {total}{printed}"), def.site)];
        if self.state[entity].silenced && property.is_text && total != 0 {
            total = 0;
            reasons.push(Reason::plain("silenced, making 0"));
        }
        for contribution in self.contributions(entity)? {
            // The 0 of a `+2/+0` is no news, but a buff that does nothing at all is.
            let is_idle = contribution.modifier.is_nothing();
            let matters = |change: &&Change| {
                change.stat == stat && (is_idle || (change.op, change.amount) != (Op::Add, 0))
            };
            for &change in contribution.modifier.changes.iter().filter(matters) {
                total = change.op.apply(total, change.amount);
                let part = Modifier::of(change);
                let credit = self.credit(entity, &part, &contribution);
                reasons.push(Reason { text: format!("{}, making {total}", credit.text), ..credit });
            }
        }
        if self.inspect(|cx| Ok(cx.st.number(entity, slot)))? != total {
            reasons.push(Reason::plain(if total > property.max {
                format!("it cannot be more than {}", property.max)
            } else {
                format!("it cannot be less than {}", property.min)
            }));
        }
        Ok(reasons)
    }

    fn health_reasons(&self, entity: EntityId, name: &Value) -> Result<Vec<Reason>> {
        let mut reasons =
            self.stat_reasons(entity, self.rules().find_stat(self.state[entity].holder(), name)?)?;
        let (left, full) =
            self.inspect(|cx| Ok((cx.st.health(entity), cx.st.number(entity, slot::MAX_HEALTH))))?;
        let lost = i64::from(full) - i64::from(left);
        reasons.extend(
            (lost != 0).then(|| Reason::plain(format!("{lost} damage taken, leaving {left}"))),
        );
        Ok(reasons)
    }

    /// A player's total of a stat is explained by the cards in play that have some.
    fn derived_reasons(&self, entity: EntityId, name: &Value) -> Result<Vec<Reason>> {
        let (rules, state) = (self.rules(), &*self.state);
        let mut reasons = vec![Reason::plain("the engine works it out from the table")];
        let stat = rules.meaning(name).property[Holder::Card as usize];
        if let (Some(player), Some(stat)) = (state.as_player(entity), stat)
            && let Storage::Stat(slot) = rules[stat].storage
        {
            for card in self.all_cards() {
                let in_play = state[card].is_in_play(rules);
                if in_play
                    && state[card].controller == Some(player)
                    && state.number(card, slot) != 0
                {
                    let heading = format!("{} has {}", self.title(card), state.number(card, slot));
                    reasons.extend(Reason::section(heading, self.stat_reasons(card, stat)?));
                }
            }
        }
        Ok(reasons)
    }

    pub(super) fn keyword_reasons(
        &self,
        entity: EntityId,
        keyword: KeywordId,
    ) -> Result<Vec<Reason>> {
        let (rules, card, bit) = (self.rules(), &self.state[entity], keyword.bit());
        let (def, name) = (&rules[card.def], &rules[keyword].name);
        let (is_printed, is_own) = (def.keywords & bit != 0, card.own_keywords & bit != 0);
        let mut reasons = Vec::from_iter(
            is_printed.then(|| self.reason(format!("printed on {}", def.name), def.site)),
        );
        if is_printed != is_own {
            let history = self.history(entity);
            let latest = history.iter().rfind(|(_, record)| {
                !is_own && record.kind == "silence"
                    || record
                        .spans
                        .iter()
                        .any(|span| span.card.is_none() && span.text.contains(name))
            });
            let untold = || {
                Reason::plain(if is_own { "gained from the rules or `set`" } else { "lost since" })
            };
            reasons.push(latest.map_or_else(untold, |&(index, record)| self.cite(index, record)));
        }
        for contribution in self.contributions(entity)? {
            let Modifier { keywords, without, .. } = contribution.modifier;
            let part = Modifier {
                keywords: keywords & bit,
                without: without & bit,
                ..Modifier::default()
            };
            reasons.extend(
                ((keywords | without) & bit != 0)
                    .then(|| self.credit(entity, &part, &contribution)),
            );
        }
        if reasons.is_empty() {
            reasons.push(Reason::plain("it is not printed, and no buff or aura gives it"));
        }
        Ok(reasons)
    }
}

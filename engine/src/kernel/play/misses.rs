//! Why a card does not match a filter, in the words that its script used.

use super::{Acting, Cx, Flow};
use crate::kernel::rules::{
    Condition, EntityId, Filter, Holder, Measure, Rules, TypeId, Value, bits,
};

/// One reason in words, with the closure that it speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    pub text: String,
    pub closure: Option<u32>,
}

impl<T: Into<String>> From<T> for Miss {
    fn from(text: T) -> Self {
        Self { text: text.into(), closure: None }
    }
}

/// A filter among whose cards a move or an answer had to choose.
#[derive(Clone)]
pub struct Sought {
    pub written: Value,
    pub acting: Acting,
    /// The card that was named for it.
    pub given: Option<EntityId>,
}

impl Cx<'_> {
    /// Notes, for whoever asks why, the filter that a refusal or a question is about.
    #[cold]
    pub fn note_sought(&mut self, written: &Value, given: Option<EntityId>) {
        if let Some(scrutiny) = &mut self.run.observers.scrutiny {
            let acting = self.run.acting;
            scrutiny.sought = Some(Sought { written: written.clone(), acting, given });
        }
    }

    /// The first part of a filter that a card fails. A search also implies zones and types.
    pub fn miss(&mut self, written: &Value, card: EntityId, is_search: bool) -> Flow<Option<Miss>> {
        if *written == Value::Unit {
            return Ok(None);
        }
        if let Some(miss) = self.missed_part(written, card)? {
            return Ok(Some(miss));
        }
        let whole = self.check(self.rules.filter(written))?;
        if !is_search || self.would_select(&whole, card)? {
            return Ok(None);
        }
        Ok(Some(
            match whole.search_types & self.st[card].kind.bit() {
                0 if whole.zones.is_some()
                    || self.table().is_in_play(card)
                    || !self.st.is_card(card) =>
                {
                    let wanted = type_names(self.rules, whole.search_types);
                    format!("a filter with no type means {wanted}: {}", self.what_it_is(card))
                }
                _ => format!("a filter with no zone means in play: {}", self.where_it_is(card)),
            }
            .into(),
        ))
    }

    fn missed_part(&mut self, part: &Value, card: EntityId) -> Flow<Option<Miss>> {
        let rules = self.rules;
        let text = rules.words.str(part).unwrap_or("");
        for (place, term) in rules.filter_terms(text) {
            if !self.matches(&term, card)? {
                let fact = self.fact_for(&term, card)?.map(|fact| format!(": {fact}"));
                let fact = fact.unwrap_or_default();
                return Ok(Some(format!("the word `{}` does not fit{fact}", &text[place]).into()));
            }
        }
        let is_card = |item: &Value| matches!(item, Value::Entity(_));
        if let Some(parts) = part.as_list().filter(|items| !items.iter().any(is_card)) {
            let mut misses = parts.iter().map(|part| self.missed_part(part, card));
            return misses.find(|miss| !matches!(miss, Ok(None))).unwrap_or(Ok(None));
        }
        let mut filter = Filter::default();
        self.check(rules.narrow(&mut filter, part, false))?;
        Ok((!self.matches(&filter, card)?).then(|| match part.as_function() {
            Some(test) => {
                Miss { closure: Some(test.id), ..Miss::from("the filter's closure gives false") }
            }
            None => format!("it does not match {}", self.table().describe(part)).into(),
        }))
    }

    /// What it is about the card that a term asks for.
    fn fact_for(&mut self, term: &Filter, card: EntityId) -> Flow<Option<String>> {
        let (rules, entity) = (self.rules, self.st[card]);
        Ok(Some(match &term.conditions[..] {
            _ if term.types.is_some_and(|types| types & entity.kind.bit() == 0) => {
                self.what_it_is(card)
            }
            _ if term.zones.is_some_and(|zones| zones & entity.position.zone_bit() == 0) => {
                self.where_it_is(card)
            }
            [] if term.not_self && card == self.me() => "it is the acting card itself".to_owned(),
            [] if term.only_self && card != self.me() => "it is another card".to_owned(),
            [] if term.mine || term.enemy => {
                let holder =
                    entity.controller.map_or("nobody".to_owned(), |it| rules.player_name(it));
                format!("it is {holder}'s, and `you` is {}", rules.player_name(self.you()))
            }
            &[Condition::Compare(measure @ Measure::Property(ids), ..)] => {
                let name = ids.into_iter().flatten().next().map_or("", |id| &rules[id].name);
                match self.measure(measure, card)? {
                    Some(value) => format!("its {name} is {value}"),
                    None => format!("it has no {name}"),
                }
            }
            _ => return Ok(None),
        }))
    }

    fn what_it_is(&self, card: EntityId) -> String {
        format!("its type is {}", self.rules[self.st[card].kind].name)
    }

    pub(super) fn where_it_is(&self, card: EntityId) -> String {
        match (self.st[card].holder(), self.st[card].position.zone()) {
            (Holder::Card, Some(zone)) => format!("its zone is {}", self.rules[zone].name),
            _ => "it is in no zone".to_owned(),
        }
    }

    /// Why an ability that works in these zones does not work for its card now, if it does not.
    pub fn out_of_action(&self, card: EntityId, zones: u32) -> Option<String> {
        let (rules, entity) = (self.rules, &self.st[card]);
        if entity.silenced {
            return Some("it is silenced".to_owned());
        }
        (entity.position.zone_bit() & zones == 0).then(|| {
            let names = bits(zones.into()).filter_map(|zone| rules.zones.get(usize::from(zone)));
            let names: Vec<&str> = names.map(|zone| zone.name.as_str()).collect();
            let wanted =
                if zones == rules.in_play { "play".to_owned() } else { names.join(" or ") };
            format!("it works only in {wanted}, and {}", self.where_it_is(card))
        })
    }
}

fn type_names(rules: &Rules, types: u32) -> String {
    let kinds = bits(types.into()).filter_map(|kind| rules.types.get(usize::from(kind)));
    match types {
        TypeId::CARDS => "any card".to_owned(),
        _ => kinds.map(|kind| kind.name.as_str()).collect::<Vec<_>>().join(" or "),
    }
}

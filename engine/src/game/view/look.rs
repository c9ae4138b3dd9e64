//! How a card is drawn: first as its declarations suggest, then as the pack's `card_look`s say.

use serde::Serialize;

use super::{CardView, PropertyView, colours, known};
use crate::error::{Error, Problem, Result};
use crate::game::Game;
use crate::kernel::rules::{Def, EntityId, Holder, Property, Storage, TypeId, Value, Viewer, slot};

const SUITS: [(&str, &str, &str); 4] = [
    ("clubs", "♣", "black"),
    ("diamonds", "♦", "red"),
    ("hearts", "♥", "red"),
    ("spades", "♠", "black"),
];
const RANKS: &str = "A23456789TJQKA";

/// What is drawn on a card, besides its name and keywords.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Look {
    /// The name that means this card and no other.
    pub key: String,
    /// Its type, and what else sorts it.
    pub subtitle: String,
    /// Its description.
    pub text: String,
    /// A few words on how it stands.
    pub note: String,
    /// Its colour, as `#rrggbb`.
    pub colour: String,
    /// A sign for its middle, such as a suit.
    pub symbol: String,
    /// A rank for its corners. A card that has one is drawn as a playing card.
    pub index: String,
    /// What stands in its upper corner: by default its cost.
    pub corner: Option<Badge>,
    /// Its numbers.
    pub badges: Vec<Badge>,
    /// The zone that it is played into, if it stays in play.
    pub home: Option<String>,
}

/// A number or a word on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Badge {
    /// What it reads.
    pub text: String,
    /// The property that it shows, if it shows one.
    pub name: String,
    /// Its colour, as `#rrggbb`.
    pub colour: Option<String>,
    /// Whether it is one of the few that are drawn large.
    pub main: bool,
    /// How it differs from what is printed.
    pub change: Option<Change>,
}

/// The way in which a number differs from what is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// It is higher.
    Raised,
    /// It is lower, or the card is damaged.
    Lowered,
}

/// Draws a card that the viewer can see.
pub struct Painter<'a> {
    pub game: &'a Game,
    pub viewer: Viewer,
    pub card: EntityId,
}

impl Painter<'_> {
    fn def(&self) -> &Def {
        &self.game.rules()[self.game.state[self.card].def]
    }

    fn words(&self, value: &Value) -> String {
        match value {
            Value::Unit => String::new(),
            _ => self.game.state.describe_for(self.game.rules(), value, self.viewer),
        }
    }

    /// A printed attribute or number, in words.
    fn printed(&self, name: &str) -> Option<String> {
        let rules = self.game.rules();
        let id = rules.named(name).property[Holder::Card as usize]?;
        match rules[id].slot() {
            Some(slot) => Some(self.def().numbers[slot].to_string()),
            None => self.def().attribute(id).map(|value| self.words(value)),
        }
    }

    fn slot_of(&self, name: &str) -> Option<usize> {
        known::slot(self.game, self.viewer, self.card, name)
    }

    /// A stat or counter as a bare number, if the viewer knows it.
    fn number(&self, name: &str) -> Option<Badge> {
        let (slot, state) = (self.slot_of(name)?, &*self.game.state);
        let (now, printed) = (state.number(self.card, slot), self.def().numbers[slot]);
        let is_damaged = slot == slot::HEALTH && now < state.number(self.card, slot::MAX_HEALTH);
        let rules = self.game.rules();
        let is_stat = |it: &Property| {
            it.holder == Holder::Card && matches!(it.storage, Storage::Stat(own) if own == slot)
        };
        let is_printed = printed != 0 || rules.properties.iter().any(is_stat);
        let change = match now.cmp(&printed) {
            _ if is_damaged => Some(Change::Lowered),
            _ if !is_printed => None,
            std::cmp::Ordering::Less => Some(Change::Lowered),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Change::Raised),
        };
        Some(Badge { text: now.to_string(), name: name.to_owned(), change, ..Badge::default() })
    }

    /// The look of a card in a pack that says nothing about it.
    pub fn usual(&self, view: &CardView) -> Look {
        let (rules, def) = (self.game.rules(), self.def());
        let kind = &rules[self.game.state[self.card].kind];
        let sorts = def.attributes.iter().filter(|(id, _)| {
            let property = &rules[*id];
            !property.silent && !property.values.is_empty()
        });
        let sorts = sorts.flat_map(|(_, value)| value.items()).map(|value| self.words(value));
        let mut look = Look {
            key: def.key.clone(),
            subtitle: [kind.name.clone()].into_iter().chain(sorts).collect::<Vec<_>>().join(" · "),
            text: def.text.clone(),
            colour: self.colour(),
            corner: view.cost.and_then(|_| self.number("cost")),
            badges: self.main_stats(),
            home: kind.home.map(|zone| rules[zone].name.clone()),
            ..Look::default()
        };
        if kind.face.is_some() {
            let numbers: Vec<&str> = look.badges.iter().map(|badge| &badge.text[..]).collect();
            let rest = view.face.strip_prefix(&view.name).unwrap_or(&view.face).split(' ');
            let rest = rest.filter(|word| word.trim_start_matches("-/") != numbers.join("/"));
            look.note = rest.collect::<Vec<_>>().join(" ").trim().to_owned();
        } else {
            let told: Vec<usize> = kind.stats.iter().filter_map(|it| self.slot_of(it)).collect();
            let is_told =
                |slot| told.contains(&slot) || [slot::COST, slot::MAX_HEALTH].contains(&slot);
            let others =
                view.properties.iter().filter(|it| !self.slot_of(&it.name).is_some_and(is_told));
            look.badges.extend(others.map(|property| self.labelled(property)));
        }
        if let Some((index, (_, symbol, colour))) = self.rank_and_suit() {
            (look.index, look.symbol) = (index, symbol.to_owned());
            look.colour = colours::parse(colour).unwrap_or_default();
            look.badges.retain(|badge| badge.name != "rank");
        }
        look
    }

    /// That of its attribute `colour`, or else one for its faction or its type.
    fn colour(&self) -> String {
        let rules = self.game.rules();
        let own = ["colour", "color"].iter().find_map(|name| colours::parse(&self.printed(name)?));
        let faction = rules.decks.faction.as_ref().and_then(|faction| {
            let name = self.words(self.def().attribute(faction.of_card)?);
            rules[faction.of_card].values.iter().position(|known| *known == name)
        });
        let earlier_types = TypeId::CARDS & (self.def().kind.bit() - 1);
        own.unwrap_or_else(|| colours::nth(faction.unwrap_or(earlier_types.count_ones() as usize)))
    }

    /// The stats that its type lists. Only a lone one other than health needs its name.
    fn main_stats(&self) -> Vec<Badge> {
        let stats = &self.game.rules()[self.game.state[self.card].kind].stats;
        let badge = |(index, name): (usize, &String)| {
            let (number, is_health) = (self.number(name)?, self.slot_of(name)? == slot::HEALTH);
            let colour =
                if is_health { "red" } else { ["gold", "teal", "purple", "brown"][index % 4] };
            Some(match stats.len() > 1 || is_health {
                true => Badge { colour: colours::parse(colour), main: true, ..number },
                false => {
                    Badge { text: format!("{} {}", name.replace('_', " "), number.text), ..number }
                }
            })
        };
        stats.iter().enumerate().filter_map(badge).collect()
    }

    fn labelled(&self, property: &PropertyView) -> Badge {
        let number = self.number(&property.name).unwrap_or_default();
        Badge { text: property.in_words(), name: property.name.clone(), ..number }
    }

    /// A playing card is told by a name such as `QS`, or by its `suit` and `rank`.
    fn rank_and_suit(&self) -> Option<(String, (&'static str, &'static str, &'static str))> {
        let suit_called = |word: &str| {
            let is_called =
                |name: &str| [name, &name[..1]].iter().any(|it| it.eq_ignore_ascii_case(word));
            SUITS.into_iter().find(|(name, ..)| is_called(name))
        };
        let by_name = || {
            let name = &self.def().name;
            let (rank, suit) = name.split_at_checked(name.len().checked_sub(1)?)?;
            let is_rank = rank == "10" || rank.len() == 1 && RANKS.contains(rank);
            Some((rank.to_owned(), suit_called(suit).filter(|_| is_rank)?))
        };
        let by_properties = || {
            let (rank, suit) = (self.printed("rank")?, suit_called(&self.printed("suit")?)?);
            let rank = match rank.parse::<usize>() {
                Ok(number) => RANKS.get(number.checked_sub(1)?..number)?.to_owned(),
                Err(_) => rank,
            };
            Some((rank, suit)).filter(|(rank, _)| rank.len() <= 2)
        };
        let (rank, suit) = by_name().or_else(by_properties)?;
        Some((if rank == "T" { "10".to_owned() } else { rank }, suit))
    }

    /// Applies the pack's closures in turn.
    pub fn refine(&self, look: &mut Look) -> Result<()> {
        let mut closures = self.game.rules().table.looks.iter();
        closures.try_for_each(|(closure, _)| self.refine_by(closure, look))
    }

    /// The closure gives a map of what it would have otherwise.
    pub fn refine_by(&self, closure: &Value, look: &mut Look) -> Result<()> {
        const KEYS: [&str; 8] =
            ["subtitle", "text", "note", "colour", "symbol", "index", "corner", "badges"];
        for (key, value) in self.entries(&self.game.call_about(closure, self.card)?)? {
            match key.as_str() {
                "subtitle" => look.subtitle = self.words(value),
                "text" => look.text = self.words(value),
                "note" => look.note = self.words(value),
                "colour" | "color" => look.colour = self.read_colour(value)?,
                "symbol" => look.symbol = self.words(value),
                "index" => look.index = self.words(value),
                "corner" => look.corner = self.read_badge(value)?,
                "badges" => {
                    let badges = value.items().iter().map(|item| self.read_badge(item));
                    look.badges = badges.filter_map(Result::transpose).collect::<Result<_>>()?;
                }
                _ => return Err(Problem::unknown("part of a card's look", &key, KEYS).into()),
            }
        }
        Ok(())
    }

    /// A map's entries, less those that are `()`.
    fn entries<'v>(&self, map: &'v Value) -> Result<Vec<(String, &'v Value)>> {
        match map {
            Value::Unit => Ok(Vec::new()),
            Value::Map(map) => {
                let given = map.iter().filter(|(_, value)| *value != Value::Unit);
                Ok(given.map(|(key, value)| (self.words(key), value)).collect())
            }
            other => Err(Error::Malformed(format!("a card's look is a map, not {}", other.kind()))),
        }
    }

    fn read_colour(&self, value: &Value) -> Result<String> {
        let text = self.words(value);
        colours::parse(&text)
            .ok_or_else(|| Problem::unknown("colour", &text, colours::names()).into())
    }

    fn read_badge(&self, value: &Value) -> Result<Option<Badge>> {
        let mut badge = Badge::default();
        if !matches!(value, Value::Map(_)) {
            badge.text = self.words(value);
        } else {
            let entries = self.entries(value)?;
            if let Some((_, name)) = entries.iter().find(|(key, _)| key == "name") {
                self.game.rules().find_property(Holder::Card, name)?;
                let name = self.words(name);
                badge = Badge { name: name.clone(), ..self.number(&name).unwrap_or_default() };
            }
            for (key, value) in entries {
                match key.as_str() {
                    "name" => {}
                    "text" => badge.text = self.words(value),
                    "colour" | "color" => badge.colour = Some(self.read_colour(value)?),
                    "main" => badge.main = *value == Value::Bool(true),
                    _ => {
                        let keys = ["name", "text", "colour", "main"];
                        return Err(Problem::unknown("part of a badge", &key, keys).into());
                    }
                }
            }
        }
        Ok(Some(badge).filter(|badge| !badge.text.is_empty()))
    }
}

//! How people name a card: by label, by name or by path.

use super::Game;
use crate::error::{Error, Problem, Result};
use crate::kernel::rules::{Cell, EntityId, Holder, Layout, Player, TypeId, ZoneRef};
use crate::kernel::state::{Cards, Position};
use crate::text::{fold, printable, quote, unescape, unquote};

/// Reads `2,-1` or `(2, -1)`.
pub(super) fn parse_cell(text: &str) -> Option<Cell> {
    let (x, y) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
}

/// A move's name, a keyword or a path, quoted only if a line of a scenario would not keep it whole.
pub(super) fn intact(words: &str) -> String {
    let is_lost = |c: char| "#\"“”„`\u{feff}\u{200b}".contains(c) || c.is_whitespace() && c != ' ';
    if words.contains(is_lost) || printable(words) != words {
        quote(words)
    } else {
        words.to_owned()
    }
}

impl Game {
    /// Who is giving commands: in a sandbox nobody in particular, who may name any card.
    pub(super) fn speaker(&self) -> Option<Player> {
        (!self.state.sandbox).then_some(self.state.focus)
    }

    pub(crate) fn all_cards(&self) -> impl Iterator<Item = EntityId> + '_ {
        let ids = (0..self.state.entities.len()).map(|index| EntityId(index as u16));
        ids.filter(|&id| {
            self.state[id].holder() == Holder::Card && self.state[id].position != Position::Nowhere
        })
    }

    pub(crate) fn cards_in_play(&self) -> Cards {
        self.all_cards().filter(|&card| self.state[card].is_in_play(self.rules())).collect()
    }

    /// Any card or player, for the commands that stand outside the rules and may see everything.
    pub(crate) fn find_any(&self, text: &str) -> Result<EntityId> {
        let in_play = self.cards_in_play();
        let at_hand = |card: &EntityId| {
            self.state[*card].position.zone().is_some_and(|zone| {
                self.rules()[zone].layout != Layout::Pile
                    && Some(zone) != self.rules().roles.graveyard
            })
        };
        let at_hand: Cards = self.all_cards().filter(at_hand).collect();
        let tiers: [&[EntityId]; 2] = [&in_play, &at_hand];
        match self.find(text, &tiers[1..], None) {
            // A card in play is meant before its copy in a hand.
            Err(Error::Malformed(_)) if self.find(text, &tiers, None).is_ok() => {
                self.find(text, &tiers, None)
            }
            Err(Error::Refused(reason)) => Err(Error::Malformed(reason)),
            found => found,
        }
    }

    /// The card or player that `text` means. A name is looked for in each of `tiers` in turn, and then
    /// among all the cards that `viewer` can see.
    pub(crate) fn find(
        &self,
        text: &str,
        tiers: &[&[EntityId]],
        viewer: Option<Player>,
    ) -> Result<EntityId> {
        self.look_up(text, tiers, viewer)?.map_err(Error::from)
    }

    /// Like [`Game::find`], but a name that means nothing at all is the inner error.
    pub(crate) fn look_up(
        &self,
        text: &str,
        tiers: &[&[EntityId]],
        viewer: Option<Player>,
    ) -> Result<Result<EntityId, Problem>> {
        let (rules, state) = (self.rules(), &*self.state);
        let labelled = state.labels().iter().find(|(label, _)| label == text.trim());
        if let Some(found) =
            labelled.map(|(_, card)| Ok(*card)).or_else(|| self.find_path(text.trim(), viewer))
        {
            return found.map(Ok);
        }
        let name = unquote(text);
        let spellings = [fold(name), fold(text), fold(&unescape(name))];
        let is_named = |card: &EntityId| {
            let def = &rules[state[*card].def];
            def.kind.bit() & TypeId::CARDS != 0
                && (spellings.contains(&fold(&def.name)) || spellings.contains(&fold(&def.key)))
        };
        let visible: Cards =
            self.all_cards().filter(|&card| state.is_visible(rules, card, viewer)).collect();
        for tier in tiers.iter().copied().chain([&visible[..]]) {
            let found: Cards = tier.iter().copied().filter(is_named).collect();
            match found.first() {
                None => {}
                Some(&first) if found.iter().all(|&other| self.interchangeable(first, other)) => {
                    return Ok(Ok(first));
                }
                Some(_) => {
                    let paths: Vec<String> =
                        found.iter().map(|&card| self.path_seen_by(card, viewer)).collect();
                    return Err(Error::Malformed(format!(
                        "`{name}` could mean any of {}; say which",
                        paths.join(", ")
                    )));
                }
            }
        }
        if let Some(def) = rules.named(name).card {
            return Err(Error::Refused(format!("there is no {} in sight", rules[def].name)));
        }
        let labels = state.labels().iter().map(|(label, _)| label.as_str());
        let nearby = labels.chain(visible.iter().map(|&card| rules[state[card].def].name.as_str()));
        Ok(Err(match crate::text::suggest(name, nearby) {
            Some(near) => Problem::unknown("card or label", name, [near]),
            None => {
                Problem::unknown("card or label", name, rules.cards().map(|(_, def)| &def.name))
            }
        }))
    }

    /// `None` if `text` does not look like a player, a path or a cell.
    fn find_path(&self, text: &str, viewer: Option<Player>) -> Option<Result<EntityId>> {
        let (rules, state) = (self.rules(), &*self.state);
        if let Some(cell) = parse_cell(text).filter(|_| rules.roles.grid.is_some()) {
            let occupant = self.all_cards().find(|&card| state[card].position.cell() == Some(cell));
            return Some(
                occupant.ok_or_else(|| Error::Refused(format!("there is no card at {cell}"))),
            );
        }
        let (head, rest) = text.split_once('.').unwrap_or((text, ""));
        let player = match head {
            "game" if rest.is_empty() => return Some(Ok(EntityId::GAME)),
            "game" => None,
            _ => match rules.find_player(head).map(|_| self.player(head))? {
                Ok(player) if rest.is_empty() => return Some(Ok(player.entity())),
                Ok(player) => Some(player),
                Err(error) => return Some(Err(error)),
            },
        };
        Some(self.follow_path(text, player, rest, viewer))
    }

    fn follow_path(
        &self,
        path: &str,
        player: Option<Player>,
        rest: &str,
        viewer: Option<Player>,
    ) -> Result<EntityId> {
        let (rules, state) = (self.rules(), &*self.state);
        let (zone, index) =
            rest.split_once('[').map_or((rest, None), |(zone, index)| (zone, Some(index)));
        let zone = rules.find_zone(&rules.words.value(zone))?;
        let cards = match player {
            Some(player) if !rules[zone].shared => self.places(ZoneRef { zone, player }, viewer),
            Some(player) => {
                let mut cards = self.places(ZoneRef { zone, player }, viewer);
                cards.retain(|card| state[*card].counts_for(player));
                cards
            }
            None if rules[zone].shared => self.places(ZoneRef { zone, player: Player(0) }, viewer),
            None => {
                return Err(Error::Malformed(format!(
                    "`{path}`: each player has their own {}, as in p1.{rest}",
                    rules[zone].name
                )));
            }
        };
        let index = match index.map(|index| {
            index.strip_suffix(']').and_then(|index| index.trim().parse::<isize>().ok())
        }) {
            None if rules[zone].single => 0,
            Some(Some(index)) => index,
            _ => {
                return Err(Error::Malformed(format!(
                    "`{path}` needs a position from 0, as in {}[0]",
                    path.split('[').next().unwrap_or(path)
                )));
            }
        };
        let index =
            if index < 0 { cards.len().checked_add_signed(index) } else { Some(index as usize) };
        let found = index.and_then(|index| cards.get(index).copied());
        found.ok_or_else(|| {
            Error::Malformed(format!("there is no {path}: that zone holds {}", cards.len()))
        })
    }

    /// A zone's cards as `viewer` counts them in a path. A pile's middle is listed by name, so those
    /// that they know come first there, or their places would tell of the others' names.
    fn places(&self, zone: ZoneRef, viewer: Option<Player>) -> Cards {
        let (rules, state) = (self.rules(), &*self.state);
        let mut cards = state.listing_seen_by(rules, zone, viewer);
        if rules[zone.zone].layout == Layout::Pile {
            let (middle, count) = (state.contents(rules, zone).middle(), cards.len());
            cards[count - middle.end..count - middle.start]
                .sort_by_key(|&card| !state.is_visible(rules, card, viewer));
        }
        cards
    }

    /// Whether nothing but their place in a row or pile tells two cards apart.
    pub(crate) fn interchangeable(&self, a: EntityId, b: EntityId) -> bool {
        let state = &*self.state;
        let essence = |card: EntityId| {
            let entity = crate::kernel::state::Entity { order: 0, revealed_to: 0, ..state[card] };
            let numbers = &state.numbers[card.index() * state.stride..][..state.stride];
            let effects = state.effects.iter().filter(|effect| effect.host == card);
            let effects: Vec<_> = effects
                .map(|effect| (&effect.modifier, effect.def, effect.grip, effect.until))
                .collect();
            let variables: Vec<_> = state
                .variables
                .iter()
                .filter(|(holder, ..)| *holder == card)
                .map(|(_, id, value)| (id, value))
                .collect();
            let carries = state.attachments.iter().any(|(_, host)| *host == card);
            (entity, numbers, effects, variables, state.host_of(card), carries.then_some(card))
        };
        a == b || essence(a) == essence(b) && !state.stack.contains_key(&a)
    }

    /// Where a card is now, as in `p2.board[0]`. Unlike an id, it cannot follow the card anywhere.
    pub(crate) fn path(&self, entity: EntityId) -> String {
        self.path_seen_by(entity, None)
    }

    pub(super) fn path_seen_by(&self, entity: EntityId, viewer: Option<Player>) -> String {
        let (rules, state) = (self.rules(), &*self.state);
        let Some(zone) = state[entity].zone_ref() else {
            return state.as_player(entity).map_or_else(
                || quote(&state.name_for(rules, entity, viewer)),
                |player| player.to_string(),
            );
        };
        let cards = self.places(zone, viewer);
        self.path_at(entity, zone, cards.iter().position(|&card| card == entity).unwrap_or(0))
    }

    /// The path of the card at an index of its zone's listing.
    pub(super) fn path_at(&self, card: EntityId, zone: ZoneRef, index: usize) -> String {
        let kind = &self.rules()[zone.zone];
        let holder = if kind.shared { "game".to_owned() } else { zone.player.to_string() };
        match self.state[card].position.cell() {
            Some(cell) => cell.to_string(),
            // Even a zone for one card can come to hold more.
            None if kind.single && index == 0 => format!("{holder}.{}", kind.name),
            None => format!("{holder}.{}[{index}]", kind.name),
        }
    }

    /// A card's path as it stands in the speaker's command.
    pub(super) fn spoken_path(&self, card: EntityId) -> String {
        let path = self.path_seen_by(card, self.speaker());
        if self.state[card].position == Position::Nowhere { path } else { intact(&path) }
    }

    /// The plainest way for `viewer` to name a card when the command could mean any of `rivals`.
    pub(crate) fn reference(
        &self,
        entity: EntityId,
        rivals: &[EntityId],
        viewer: Option<Player>,
    ) -> String {
        self.spoken(entity, self.goes_by_name(entity, rivals, viewer))
    }

    pub(super) fn spoken(&self, card: EntityId, by_name: bool) -> String {
        if by_name {
            quote(&self.rules()[self.state[card].def].name)
        } else {
            self.spoken_path(card)
        }
    }

    /// Whether its name would mean this card, or one that is no different.
    pub(super) fn goes_by_name(
        &self,
        entity: EntityId,
        rivals: &[EntityId],
        viewer: Option<Player>,
    ) -> bool {
        let (rules, state) = (self.rules(), &*self.state);
        let def = &rules[state[entity].def];
        let by_place = state[entity]
            .position
            .zone()
            .is_none_or(|zone| rules[zone].single && rules[zone].in_play);
        let clashes = |&other: &EntityId| {
            rules[state[other].def].name == def.name && !self.interchangeable(entity, other)
        };
        let misread = || {
            def.name.parse::<i64>().is_ok()
                || state.labels().iter().any(|(label, _)| *label == def.name)
                || self.find_path(&def.name, None).is_some()
        };
        !by_place
            && state.is_visible(rules, entity, viewer)
            && !rivals.iter().any(clashes)
            && !misread()
    }
}

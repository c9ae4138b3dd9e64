//! Builds a view. Whatever is hidden is left out here, and nowhere later.

use super::look::Painter;
use super::{CardView, EffectView, PropertyView, SideView, ZoneLayout, ZoneView, known};
use crate::error::Error;
use crate::game::Game;
use crate::kernel::play::{Table, cover_in};
use crate::kernel::rules::{
    EntityId, Holder, Layout, Player, Property, PropertyId, Shown, Storage, TypeId, Value, Viewer,
    ZoneId, ZoneRef, slot,
};
use crate::kernel::state::{Effect, Origin, Step};

pub struct Looking<'a> {
    pub game: &'a Game,
    pub viewer: Viewer,
    /// It is for [`Game::picture`]: cards have their looks, and only who sees everything is told of scripts.
    pub is_picture: bool,
}

impl Looking<'_> {
    fn sees(&self, card: EntityId) -> bool {
        self.game.state.is_visible(self.game.rules(), card, self.viewer)
    }

    fn knows(&self, card: EntityId, property: PropertyId) -> bool {
        let rules = self.game.rules();
        self.viewer.is_among(self.game.state.known_to(rules, card, &rules[property]))
    }

    fn words(&self, value: &Value) -> String {
        self.game.state.describe_for(self.game.rules(), value, self.viewer)
    }

    /// A player's side, or the game's.
    pub fn side(&self, player: Option<Player>) -> SideView {
        let rules = self.game.rules();
        let entity = player.map_or(EntityId::GAME, Player::entity);
        let closure =
            if player.is_some() { &rules.table.player_status } else { &rules.table.status };
        let rest = (0..rules.zones.len())
            .map(|index| ZoneId(index as u8))
            .filter(|zone| !rules.table.order.contains(zone));
        let zones = rules.table.order.iter().copied().chain(rest);
        let zones = zones.filter(|&zone| {
            rules[zone].shared == player.is_none() && rules[zone].shown != Shown::Never
        });
        let mut status = closure.as_ref().map(|closure| self.worded(closure, entity));
        let is_own = player.is_some_and(|player| self.viewer.is_among(player.bit()));
        if let Some(private) = rules.table.private_status.as_ref().filter(|_| is_own) {
            status.get_or_insert_default().extend(self.worded(private, entity));
        }
        // Status lines stand for the properties on the table, but may not hold the hidden ones.
        if let Some(lines) = status.as_mut().filter(|_| rules.table.private_status.is_none()) {
            let holder = self.game.state.holder(entity) as usize;
            for PropertyView { name, value } in self.properties(entity) {
                let is_secret =
                    rules.named(&name).property[holder].is_some_and(|id| rules[id].is_secret());
                let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                lines.extend(is_secret.then(|| format!("{} {value}", name.replace('_', " "))));
            }
        }
        SideView {
            status,
            properties: self.properties(entity),
            keywords: self.keywords(entity),
            effects: self.effects(entity),
            zones: zones
                .map(|zone| self.zone(ZoneRef { zone, player: player.unwrap_or_default() }))
                .collect(),
        }
    }

    /// The lines that a script's closure gives for a card, a player or the game.
    fn worded(&self, closure: &Value, subject: EntityId) -> Vec<String> {
        match self.game.call_about(closure, subject) {
            Ok(lines) => lines
                .items()
                .iter()
                .filter(|line| **line != Value::Unit)
                .map(|line| self.words(line))
                .collect(),
            Err(error) => vec![self.failure(&error)],
        }
    }

    /// What stands in place of the words that a script failed to give.
    fn failure(&self, error: &Error) -> String {
        let told = match self.viewer {
            Viewer::Everything => error.to_string(),
            Viewer::Player(player) if !self.is_picture => {
                self.game.error_for(error, player).to_string()
            }
            _ => "a script failed".to_owned(),
        };
        format!("error: {}", told.lines().next().unwrap_or(""))
    }

    fn zone(&self, zone: ZoneRef) -> ZoneView {
        let (rules, state) = (self.game.rules(), &*self.game.state);
        // A spectator has followed the row as the other players have.
        let onlooker =
            state.outlooks.iter().find(|it| it.zone == zone && self.viewer == Viewer::Spectator);
        let follower = onlooker.map(|outlook| outlook.viewer).or(self.viewer.player());
        let (kind, mut cards) = (&rules[zone.zone], state.listing_seen_by(rules, zone, follower));
        let count = cards.len();
        // A pile's middle is listed by name, so a known card's index would tell of the hidden ones.
        if kind.layout == Layout::Pile {
            cards.retain(|card| self.sees(*card));
        }
        let is_sorted = !kind.sorted_by.is_empty() && cards.iter().all(|&card| self.sees(card));
        let shown = if is_sorted {
            Table { rules, st: state }.sorted(cards.clone())
        } else {
            cards.clone()
        };
        let place = |index, card| {
            if is_sorted { cards.iter().position(|&it| it == card) } else { Some(index) }
        };
        let card = |(index, &card): (usize, &EntityId)| CardView {
            path: place(index, card)
                .filter(|_| cards.len() == count)
                .map(|at| self.game.path_at(card, zone, at)),
            face_down: state[card].face_down,
            pile: kind
                .counted_by
                .filter(|&left| {
                    self.viewer
                        .is_among(state.audience(rules[left].visibility, state[card].controller))
                })
                .and_then(|left| rules[left].slot())
                .map(|slot| state.number(card, slot)),
            cell: state[card]
                .position
                .cell()
                .or_else(|| state.stack.get(&card)?.cell)
                .map(|cell| (cell.x, cell.y)),
            controller: state[card].controller,
            ..self.card(card, kind.grouped_by)
        };
        let layout = match kind.layout {
            Layout::Grid { columns, rows } => ZoneLayout::Grid { columns, rows },
            _ if kind.single => ZoneLayout::Single,
            Layout::Row => ZoneLayout::Row,
            Layout::Pile => ZoneLayout::Pile,
            Layout::Stack => ZoneLayout::Stack,
        };
        let (name, count_only) = (kind.name.clone(), kind.shown == Shown::Count);
        ZoneView {
            name,
            layout,
            in_play: kind.in_play,
            count_only,
            in_full: kind.shown == Shown::Cards,
            count,
            sorted: is_sorted,
            remembered: self.viewer.player().map_or_else(Vec::new, |viewer| {
                let cards = self.game.remembered(viewer, &state.contents(rules, zone).cards);
                cards.into_iter().map(|def| rules[def].name.clone()).collect()
            }),
            cards: shown.iter().enumerate().map(card).collect(),
        }
    }

    pub fn card(&self, card: EntityId, grouped_by: Option<PropertyId>) -> CardView {
        let (rules, state) = (self.game.rules(), &*self.game.state);
        if !self.sees(card) {
            let clue = self.viewer.player().and_then(|viewer| state.clue(viewer, card));
            let could_be = clue.iter().flat_map(|clue| &clue.could_be);
            return CardView {
                clues: clue.map(|clue| known::facts(self.game, &clue.could_be)).unwrap_or_default(),
                could_be: could_be.map(|&def| rules[def].name.clone()).collect(),
                name: state.cover(rules, card).to_owned(),
                hidden: true,
                ..CardView::default()
            };
        }
        let (def, kind) = (&rules[state[card].def], &rules[state[card].kind]);
        let properties = self.properties(card);
        let group = grouped_by
            .filter(|&id| self.knows(card, id))
            .and_then(|property| self.game.inspect(|cx| cx.read(card, property)).ok());
        let cost = state.number(card, slot::COST);
        let label = state.labels().iter().find(|(_, labelled)| *labelled == card);
        let label = label.filter(|_| self.viewer == Viewer::Everything);
        let mut view = CardView {
            name: def.name.clone(),
            kind: Some(kind.name.clone()),
            group: group.and_then(|group| group.items().first().map(|first| self.words(first))),
            face: kind.face.as_ref().map_or_else(
                || self.brief(card, &properties),
                |face| self.worded(face, card).join(" "),
            ),
            cost: (cost != 0 || def.printed.iter().any(|(_, id)| *id == PropertyId::COST))
                .then_some(cost),
            damaged: state.number(card, slot::HEALTH) < state.number(card, slot::MAX_HEALTH),
            properties,
            keywords: self.keywords(card),
            effects: self.effects(card),
            targets: self.targets(card),
            host: state.host_of(card).map(|host| self.words(&host.into())),
            label: label.map(|(label, _)| label.clone()),
            ..CardView::default()
        };
        if self.is_picture {
            let painter = Painter { game: self.game, viewer: self.viewer, card };
            let mut look = painter.usual(&view);
            if let Err(error) = painter.refine(&mut look) {
                look.note = self.failure(&error);
            }
            view.look = Some(look);
        }
        view
    }

    /// A type's own stats as `3/2`, then the card's other properties by name.
    fn brief(&self, card: EntityId, properties: &[PropertyView]) -> String {
        let (rules, state) = (self.game.rules(), &*self.game.state);
        let slot_of = |name: &str| known::slot(self.game, self.viewer, card, name);
        let stats = rules[state[card].kind].stats.iter().filter(|stat| slot_of(stat).is_some());
        let stats: Vec<&String> = stats.collect();
        let main: Vec<usize> = stats.iter().filter_map(|stat| slot_of(stat)).collect();
        let numbers: Vec<String> =
            main.iter().map(|&slot| state.number(card, slot).to_string()).collect();
        let lead = match &stats[..] {
            [] => None,
            [only] => Some(format!("{} {}", only.replace('_', " "), numbers.concat())),
            _ => Some(numbers.join("/")),
        };
        let is_told =
            |slot: usize| main.contains(&slot) || [slot::COST, slot::MAX_HEALTH].contains(&slot);
        let others =
            properties.iter().filter(|property| !slot_of(&property.name).is_some_and(is_told));
        let others = others.map(PropertyView::in_words);
        lead.into_iter().chain(others).collect::<Vec<_>>().join(", ")
    }

    fn properties(&self, entity: EntityId) -> Vec<PropertyView> {
        let (rules, state) = (self.game.rules(), &*self.game.state);
        let (holder, def) = (state[entity].holder(), &rules[state[entity].def]);
        let has_health = holder != Holder::Game && state.number(entity, slot::MAX_HEALTH) > 0;
        let view = |(index, property): (usize, &Property)| {
            let id = PropertyId(index as u16);
            let printed =
                def.printed.iter().find(|(_, printed)| *printed == id).map(|(name, _)| name);
            let value = match property.storage {
                Storage::Stat(slot) | Storage::Counter(slot) => {
                    let is_health =
                        holder != Holder::Game && [slot::HEALTH, slot::MAX_HEALTH].contains(&slot);
                    let is_track =
                        holder != Holder::Card && matches!(property.storage, Storage::Counter(_));
                    let number = state.number(entity, slot);
                    let matters = if is_health {
                        has_health
                    } else {
                        is_track || printed.is_some() || number != property.initial
                    };
                    matters.then_some(number)?.into()
                }
                Storage::Variable(_) => match state.variable(entity, id)? {
                    Value::Bool(flag) => (*flag).into(),
                    Value::Int(number) => (*number).into(),
                    other => self.words(other).into(),
                },
                _ => return None,
            };
            Some(PropertyView { name: property.name.clone(), value })
        };
        rules
            .properties
            .iter()
            .enumerate()
            .filter(|(_, property)| property.holder == holder && !property.silent)
            .filter(|(_, property)| self.viewer.is_among(state.known_to(rules, entity, property)))
            .filter_map(view)
            .collect()
    }

    fn keywords(&self, entity: EntityId) -> Vec<String> {
        self.game
            .rules()
            .keyword_names(self.game.state[entity].keywords)
            .map(str::to_owned)
            .collect()
    }

    fn effects(&self, host: EntityId) -> Vec<EffectView> {
        let effects = self.game.state.effects.iter().filter(|effect| effect.host == host);
        effects.map(|effect| self.effect(effect)).filter(|effect| !effect.name.is_empty()).collect()
    }

    fn effect(&self, effect: &Effect) -> EffectView {
        let (rules, state) = (self.game.rules(), &*self.game.state);
        let source = &rules[effect.source_def];
        let Origin { hidden_from, zone } = effect.origin;
        let is_known = self.viewer.is_among(!hidden_from);
        let source_name = if is_known { source.name.as_str() } else { cover_in(rules, zone) };
        EffectView {
            name: effect.title(rules, state[effect.host].def),
            text: effect.def.map(|def| rules[def].text.clone()).unwrap_or_default(),
            source: (source.kind.bit() & TypeId::CARDS != 0).then(|| source_name.to_owned()),
            controller: effect.controller,
            duration: Some(effect.until.describe(rules)).filter(|duration| !duration.is_empty()),
        }
    }

    fn targets(&self, card: EntityId) -> Vec<String> {
        let state = &*self.game.state;
        let Some(entry) = state.stack.get(&card) else { return Vec::new() };
        let target = |step: &Step| match *step {
            Step::Target { card, order, .. } if state[card].order != order => {
                Some("a target that is gone".to_owned())
            }
            Step::Target { card, .. } => {
                let cell =
                    state[card].position.cell().map(|cell| format!(" {cell}")).unwrap_or_default();
                Some(format!("{}{cell}", self.words(&card.into())))
            }
            _ => None,
        };
        entry.steps.iter().filter_map(target).collect()
    }
}

//! From the save format to a state, under rules that may have changed. Nothing in a save is trusted.

mod inputs;
mod past;
mod players;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::format as saved;
use crate::Pack;
use crate::kernel::limits;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{
    Cell, Change, DefId, EntityId, Holder, Layout, List, Modifier, Op, Player, Site, Storage,
    Value, ZoneId, ZoneRef, bounded, slot,
};
use crate::kernel::state::{
    Effect, Grip, Origin, Outcome, Outlook, Position, StackEntry, Stage, State, Step, Until,
};
use crate::pack::common_ending;

pub enum Unreadable {
    /// The save contradicts itself.
    Damaged(String),
    /// The game has something that the pack lacks, and cannot go on without it.
    Missing(String),
}

type Read<T> = Result<T, Unreadable>;

fn damaged<T>(what: impl Into<String>) -> Read<T> {
    Err(Unreadable::Damaged(what.into()))
}

fn missing(what: &str, name: &str) -> Unreadable {
    Unreadable::Missing(format!("the {what} `{name}`"))
}

/// Far enough from overflow that play can go on counting.
const MOST_TICKS: u32 = u32::MAX / 2;

pub struct Reader<'a> {
    pack: &'a Pack,
    /// The names of those that the save was made with.
    saved_packs: &'a [String],
    rules: &'a Ruleset,
    players: u8,
    entities: usize,
    files: FxHashMap<(Option<usize>, String), Option<u16>>,
    /// What had to be dropped.
    pub notes: BTreeSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(pack: &'a Pack, saved_packs: &'a [String]) -> Self {
        Self {
            pack,
            saved_packs,
            rules: pack.rules(),
            players: 0,
            entities: 0,
            files: FxHashMap::default(),
            notes: BTreeSet::new(),
        }
    }

    /// Its stats have yet to be worked out.
    pub fn state(&mut self, from: &saved::State) -> Read<State> {
        let rules = self.rules;
        (self.players, self.entities) = (from.players, from.entities.len());
        if !(1..=limits::PLAYERS).contains(&from.players.into())
            || !(usize::from(from.players) + 1..=limits::ENTITIES).contains(&self.entities)
        {
            return damaged("it has an impossible number of players or cards");
        }
        if !(rules.players.0..=rules.players.1).contains(&from.players.into()) {
            return Err(Unreadable::Missing(format!("a game for {} players", from.players)));
        }
        if [from.turn, from.clock, from.steps_this_turn].iter().any(|&count| count > MOST_TICKS) {
            return damaged("a count is out of range");
        }
        let mut state = State::new(rules, from.players);
        let dropped = self.create_cards(&mut state, from)?;
        for (index, entity) in
            from.entities.iter().enumerate().filter(|(index, _)| !dropped.contains(index))
        {
            self.entity(&mut state, EntityId(index as u16), entity)?;
        }
        state.variables.sort_by_key(|&(entity, property, _)| (entity, property));
        from.zones.iter().try_for_each(|zone| self.fill_zone(&mut state, zone, from, &dropped))?;
        self.stack(&mut state, &from.stack)?;
        for effect in &from.effects {
            let effect = self.effect(&state, effect)?;
            state.effects.extend(effect);
        }
        state.stages =
            from.stages.iter().rev().map(|stage| self.stage(stage)).collect::<Read<_>>()?;
        (state.current, state.focus) = (self.player(from.current)?, self.player(from.focus)?);
        (state.turn, state.clock, state.steps_this_turn, state.passes) =
            (from.turn, from.clock, from.steps_this_turn, from.passed.as_deref().map(mask));
        state.next_player = self.optional_player(from.next_player)?;
        state.out =
            from.out.iter().try_fold(0, |out, &player| Ok(out | self.player(player)?.bit()))?;
        state.outcome =
            match from.outcome.as_deref().map(|outcome| (outcome, Player::parse(outcome))) {
                None => None,
                Some(("draw", _)) => Some(Outcome::Draw),
                Some((_, Some(winner))) => Some(Outcome::Win(self.player(winner)?)),
                Some((other, None)) => return damaged(format!("`{other}` is no outcome")),
            };
        (state.maybe_dying, state.sandbox, state.empty_draws) =
            (from.maybe_dying, from.sandbox, !from.harmless_empty_draws);
        state.is_held = from.held && from.sandbox;
        let labels = from.labels.iter().filter(|(_, card)| !dropped.contains(card));
        let labels: Vec<_> = labels
            .map(|(label, card)| Ok((label.clone(), self.id(*card)?)))
            .collect::<Read<_>>()?;
        state.outlooks =
            from.outlooks.iter().map(|outlook| self.outlook(outlook)).collect::<Read<_>>()?;
        state.labels = (!labels.is_empty()).then(|| Arc::new(labels));
        self.players_part(&mut state, from)?;
        self.past_part(&mut state, from)?;
        Ok(state)
    }

    /// Gives the cards that the pack no longer has but the game can do without: those that are spent.
    fn create_cards(&mut self, state: &mut State, from: &saved::State) -> Read<BTreeSet<usize>> {
        let rules = self.rules;
        let is_graveyard = |zone: &&saved::Zone| {
            rules.named(&zone.zone).zone.is_some_and(|zone| Some(zone) == rules.roles.graveyard)
        };
        let live: BTreeSet<usize> = from
            .zones
            .iter()
            .filter(|zone| !is_graveyard(zone))
            .flat_map(|zone| zone.cards.iter().copied())
            .collect();
        let (mut dropped, mut lacking) = (BTreeSet::new(), BTreeSet::new());
        for (index, entity) in from.entities.iter().enumerate().skip(state.entities.len()) {
            let def = rules.named(&entity.card).card;
            if def.is_none() {
                let stands_in = !live.contains(&index) && rules.cards().next().is_some();
                lacking.extend((!stands_in).then(|| format!("`{}`", entity.card)));
                self.notes.insert(format!(
                    "the pack no longer has `{}`; its spent copies are gone",
                    entity.card
                ));
                dropped.insert(index);
            }
            // A dropped card keeps its number, as some other card that is nowhere.
            state.create(
                rules,
                def.or_else(|| Some(rules.cards().next()?.0)).unwrap_or_default(),
                None,
            );
        }
        match lacking.into_iter().collect::<Vec<_>>()[..] {
            [] => Ok(dropped),
            [ref one] => Err(Unreadable::Missing(format!("the card {one}"))),
            ref many => Err(Unreadable::Missing(format!(
                "the cards {}{}",
                many[..many.len().min(5)].join(", "),
                if many.len() > 5 { " and more" } else { "" }
            ))),
        }
    }

    fn entity(&mut self, state: &mut State, id: EntityId, from: &saved::Entity) -> Read<()> {
        let (rules, holder) = (self.rules, state[id].holder());
        let printed = if from.silenced { 0 } else { rules[state[id].def].keywords };
        let keywords = (printed | self.keywords(&from.gained)) & !self.keywords(&from.lost);
        let entity = &mut state[id];
        if holder == Holder::Card {
            (entity.owner, entity.controller) =
                (self.optional_player(from.owner)?, self.optional_player(from.controller)?);
        }
        (entity.own_keywords, entity.keywords, entity.order) = (keywords, keywords, from.order);
        (entity.revealed_to, entity.silenced, entity.doomed) =
            (mask(&from.revealed_to), from.silenced, from.doomed);
        (entity.hidden_from, entity.face_down) = (mask(&from.hidden_from), from.face_down);
        if let Some((health, max)) = from.health.filter(|_| holder != Holder::Game) {
            state.set_number(id, slot::HEALTH, bounded(health.into()));
            state.set_number(id, slot::SETTLED_MAX, bounded(max.into()).max(0));
        }
        let property =
            |name: &str| rules.named(name).property[holder as usize].map(|id| (id, &rules[id]));
        for (name, &value) in &from.counters {
            match property(name).map(|(_, property)| (property, &property.storage)) {
                Some((property, Storage::Counter(slot))) => {
                    state.set_number(id, *slot, value.clamp(property.min, property.max))
                }
                _ => self.drop("counter", name),
            }
        }
        for (name, value) in &from.variables {
            match property(name).map(|(property, kind)| (property, &kind.storage)) {
                Some((property, Storage::Variable(default))) => {
                    let value = self.value(value, 0)?;
                    state.variables.extend((value != *default).then_some((id, property, value)));
                }
                _ => self.drop("variable", name),
            }
        }
        Ok(())
    }

    fn fill_zone(
        &mut self,
        state: &mut State,
        from: &saved::Zone,
        all: &saved::State,
        dropped: &BTreeSet<usize>,
    ) -> Read<()> {
        let rules = self.rules;
        let zone = self.zone(&from.zone, from.player)?;
        let kind = &rules[zone.zone];
        for &index in from.cards.iter().filter(|index| !dropped.contains(index)) {
            let card = self.id(index)?;
            if state[card].holder() != Holder::Card || state[card].position != Position::Nowhere {
                return damaged(format!(
                    "the zone `{}` holds something that is elsewhere too",
                    from.zone
                ));
            }
            if let Some(reason) = rules
                .module
                .as_ref()
                .and_then(|module| module.misplaced(rules, state[card].def, zone.zone))
                .filter(|_| kind.in_play)
            {
                return Err(Unreadable::Missing(format!("a place for every card ({reason})")));
            }
            let position = Position::new(rules, zone.zone, all.entities[index].cell.map(cell));
            state[card].position = position.ok_or_else(|| {
                Unreadable::Missing(format!("the shape that the zone `{}` had", from.zone))
            })?;
            if !kind.shared {
                state[card].controller = Some(zone.player);
            }
            state.contents_mut(rules, zone).cards.push(card);
        }
        let contents = state.contents_mut(rules, zone);
        let length = contents.cards.len() as u16;
        if kind.layout == Layout::Pile {
            contents.known_bottom = from.known_bottom.min(length);
            contents.known_top = from.known_top.min(length - contents.known_bottom);
        }
        Ok(())
    }

    fn stack(&self, state: &mut State, entries: &[saved::StackEntry]) -> Read<()> {
        let Some(zone) = self.rules.roles.stack else { return Ok(()) };
        for card in state.held(zone, Player(0)).to_vec() {
            let entry = entries.iter().find(|entry| entry.card == card.index()).map(|entry| {
                let steps = entry.steps.iter().map(|step| {
                    Ok(match *step {
                        saved::Step::Target { card, order, forced } => {
                            Step::Target { card: self.id(card)?, order, forced }
                        }
                        saved::Step::Branch(branch) => Step::Branch(branch),
                        saved::Step::NoTarget => Step::NoTarget,
                    })
                });
                Ok(StackEntry {
                    steps: steps.collect::<Read<_>>()?,
                    cell: entry.cell.map(cell),
                    is_stand_in: entry.combo,
                    earlier: entry.played_earlier,
                    source: entry.ability_of.map(|card| self.id(card)).transpose()?,
                    cause: entry.cause.as_ref().map(|cause| self.cause(cause)).transpose()?,
                })
            });
            state.stack.insert(card, entry.transpose()?.unwrap_or_default());
        }
        Ok(())
    }

    fn effect(&mut self, state: &State, from: &saved::Effect) -> Read<Option<Effect>> {
        let (rules, host) = (self.rules, self.id(from.host)?);
        if from.order > MOST_TICKS
            || state.effects.last().is_some_and(|last| last.order >= from.order)
        {
            return damaged("its lasting effects are out of order");
        }
        let def = from.name.as_ref().map(|name| rules.named(name).effect.ok_or(name)).transpose();
        let until = match &from.until {
            None => Ok(Until::Forever),
            Some(saved::Until::EndOfTurn) => Ok(Until::EndOfTurn),
            Some(saved::Until::TurnOf(player)) => Ok(Until::TurnOf(self.player(*player)?)),
            Some(saved::Until::Expired(name)) => {
                rules.named(name).duration.map(Until::Expired).ok_or(name)
            }
        };
        let (Ok(def), Ok(until)) = (
            def.map_err(|name| self.drop("effect", name)),
            until.map_err(|name| self.drop("duration", name)),
        ) else {
            return Ok(None);
        };
        let ability = |name: &str| rules.find_ability(&rules.words.value(name)).ok();
        let (def, grip) = match (&from.lends, &from.suppresses) {
            (Some((name, card)), _) => (self.card(Some(card)), ability(name).map(Grip::Lends)),
            (_, Some(name)) => (None, ability(name).map(Grip::Suppresses)),
            _ => (def, None),
        };
        if let Some(name) = from.lends.as_ref().map(|it| &it.0).or(from.suppresses.as_ref())
            && (grip.is_none() || from.lends.is_some() && def.is_none())
        {
            self.drop("ability", name);
            return Ok(None);
        }
        let mut modifier = Modifier {
            keywords: self.keywords(&from.keywords),
            without: self.keywords(&from.without),
            layer: from
                .layer
                .as_ref()
                .and_then(|name| rules.find_layer(&rules.words.value(name)).ok()),
            ..Modifier::default()
        };
        for change in &from.changes {
            let op = match change.op {
                saved::Op::Add => Op::Add,
                saved::Op::Subtract => Op::Subtract,
                saved::Op::Set => Op::Set,
                saved::Op::Multiply => Op::Multiply,
                saved::Op::AddDownTo(floor) => Op::AddDownTo(floor),
                saved::Op::AtLeast => Op::AtLeast,
                saved::Op::AtMost => Op::AtMost,
            };
            match rules.find_stat(state[host].holder(), &rules.words.value(&change.stat)) {
                Ok(stat) => modifier.changes.push(Change {
                    stat,
                    op,
                    amount: bounded(change.amount.into()),
                }),
                Err(_) => self.drop("stat", &change.stat),
            }
        }
        let source = self.id(from.source)?;
        let origin = match &from.origin {
            Some(origin) => Origin {
                hidden_from: mask(&origin.hidden_from),
                zone: origin.zone.as_ref().and_then(|zone| rules.named(zone).zone),
            },
            None => super::write::likely_origin(rules, state, source, from.order),
        };
        Ok(Some(Effect {
            host,
            modifier,
            def,
            grip,
            data: from.data.as_ref().map_or(Ok(Value::Unit), |data| self.value(data, 0))?,
            until,
            source,
            origin,
            source_def: self.card(from.source_card.as_ref()).unwrap_or_default(),
            controller: self.player(from.controller)?,
            order: from.order,
            site: self.site(from.at.as_ref()),
        }))
    }

    fn stage(&self, from: &saved::Stage) -> Read<Stage> {
        let kind =
            self.rules.named(&from.stage).stage.ok_or_else(|| missing("stage", &from.stage))?;
        let args = if from.args.is_empty() {
            Value::Unit
        } else {
            Value::list(self.values(&from.args, 0)?)
        };
        Ok(Stage {
            kind,
            args,
            player: self.player(from.player)?,
            source: self.id(from.source)?,
            hidden_from: mask(&from.hidden_from),
            finished: from.finished,
        })
    }

    fn outlook(&self, from: &saved::Outlook) -> Read<Outlook> {
        let cards = from.cards.iter().map(|&(card, order)| Ok((self.id(card)?, order)));
        if from.cards.iter().map(|(card, _)| card).collect::<BTreeSet<_>>().len() < cards.len() {
            return damaged("a player sees one card twice");
        }
        Ok(Outlook {
            viewer: self.player(from.viewer)?,
            zone: self.zone(&from.zone, from.player)?,
            cards: cards.collect::<Read<_>>()?,
        })
    }

    fn values(&self, values: &[saved::Value], depth: usize) -> Read<Vec<Value>> {
        values.iter().map(|value| self.value(value, depth + 1)).collect()
    }

    fn value(&self, from: &saved::Value, depth: usize) -> Read<Value> {
        let rules = self.rules;
        Ok(match from {
            _ if depth > limits::NESTING + 1 => return damaged("a value is nested too deep"),
            saved::Value::Unit => Value::Unit,
            saved::Value::Bool(flag) => (*flag).into(),
            saved::Value::Int(number) => (*number).into(),
            saved::Value::Text(text) => rules.words.value(text),
            saved::Value::List(items) => Value::list(self.values(items, depth)?),
            saved::Value::Entity { entity } => self.id(*entity)?.into(),
            saved::Value::Printed { printed } => {
                Value::Def(rules.named(printed).card.ok_or_else(|| missing("card", printed))?)
            }
            saved::Value::Cell { cell: at } => cell(*at).into(),
            saved::Value::Map { map } => rules.words.map(
                map.iter()
                    .map(|(key, value)| Ok((rules.words.value(key), self.value(value, depth + 1)?)))
                    .collect::<Read<_>>()?,
            ),
            saved::Value::Zone { zone, player, cards } => {
                List::new(self.values(cards, depth)?, self.zone(zone, *player).ok()).into()
            }
        })
    }

    fn drop(&mut self, what: &str, name: &str) {
        self.notes.insert(format!(
            "the pack no longer has the {what} `{name}`, so the game goes on without it"
        ));
    }

    fn keywords(&mut self, names: &[String]) -> u64 {
        let mut all = 0;
        for name in names {
            match self.rules.named(name).keyword {
                Some(keyword) => all |= keyword.bit(),
                None => self.drop("keyword", name),
            }
        }
        all
    }

    fn card(&self, card: Option<&saved::Card>) -> Option<DefId> {
        let Some(card) = card else { return Some(DefId::GAME) };
        let meaning = self.rules.named(&card.key);
        if card.is_effect { meaning.effect } else { meaning.card }
    }

    /// A pack may have moved or been renamed, so the longest common ending of the paths counts first.
    fn site(&mut self, place: Option<&saved::Place>) -> Site {
        let Some(place) = place else { return Site::default() };
        let packs = place.pack.and_then(|pack| self.saved_packs.get(pack..=pack));
        let packs = packs.unwrap_or(self.saved_packs);
        let files = self.rules.files.iter().zip(0..=u16::MAX).filter_map(|(file, index)| {
            let shared = common_ending(&file.path, &place.file);
            let path = self.pack.script_paths().get(&file.path).filter(|_| shared > 0)?;
            let is_same_pack = packs.contains(&self.pack.names()[path.pack]);
            Some((shared, is_same_pack, path.within == place.file, index))
        });
        let find = || files.max().map(|(.., index)| index);
        let file = *self.files.entry((place.pack, place.file.clone())).or_insert_with(find);
        file.map_or_else(Site::default, |file| Site {
            file,
            line: place.line,
            column: place.column,
        })
    }

    fn zone(&self, name: &str, player: Player) -> Read<ZoneRef> {
        let zone: ZoneId = self.rules.named(name).zone.ok_or_else(|| missing("zone", name))?;
        Ok(ZoneRef { zone, player: self.player(player)? })
    }

    fn id(&self, index: usize) -> Read<EntityId> {
        if index < self.entities {
            Ok(EntityId(index as u16))
        } else {
            damaged(format!("it has no card number {index}"))
        }
    }

    fn player(&self, player: Player) -> Read<Player> {
        if player.0 < self.players {
            Ok(player)
        } else {
            damaged(format!("it has no player {player}"))
        }
    }

    fn optional_player(&self, player: Option<Player>) -> Read<Option<Player>> {
        player.map(|player| self.player(player)).transpose()
    }
}

fn mask(players: &[Player]) -> u8 {
    players.iter().fold(0, |mask, player| mask | player.bit())
}

fn cell((x, y): (i8, i8)) -> Cell {
    Cell { x, y }
}

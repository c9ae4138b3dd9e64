//! What one seat knows, as a row of numbers. Whatever is hidden is left out here.
//!
//! Which numbers are written, and in what order, may depend on the rules but never on the state.

use super::actions::Actions;
use super::choosing::Choosing;
use super::labels::{Labels, Numbers, TOPICS, flag, write_digits};
use super::slots::{Row, cells};
use crate::game::Game;
use crate::kernel::play::{Choice, Entry};
use crate::kernel::rules::{
    DefId, EntityId, Holder, Layout, Player, PropertyId, Storage, Value, bits, bounded,
};
use crate::kernel::state::Step;

const OF_SEAT: [&str; 7] =
    ["has the turn", "decides", "deals", "is a partner", "is out", "sits out", "has chosen"];
const OF_PLACE: [&str; 4] = ["is taken", "is hidden", "is face down", "is targeted"];

/// Writes numbers, and if asked their names.
pub struct Pen<'a> {
    pub numbers: &'a mut Vec<f32>,
    pub names: Option<&'a mut Vec<String>>,
}

impl Pen<'_> {
    /// A zero for each of `labels`, to be filled in.
    fn block(&mut self, of: impl Fn() -> String, labels: &[impl AsRef<str>]) -> &mut [f32] {
        if let Some(names) = &mut self.names {
            names.extend(labels.iter().map(|label| format!("{}: {}", of(), label.as_ref())));
        }
        let start = self.numbers.len();
        self.numbers.resize(start + labels.len(), 0.0);
        &mut self.numbers[start..]
    }
}

pub struct Sight<'a> {
    pub labels: &'a Labels,
    pub actions: &'a Actions,
    pub game: &'a Game,
    pub viewer: Player,
}

impl Sight<'_> {
    pub fn write(&self, mut pen: Pen, choosing: Option<&Choosing>) {
        self.moment(&mut pen);
        self.question(&mut pen, choosing);
        self.holder(&mut pen, EntityId::GAME, "game");
        for (seat, name) in (0..).zip(&self.labels.seats) {
            self.seat(&mut pen, self.actions.slots.player(self.viewer, seat), name);
        }
        self.actions.slots.rows.iter().for_each(|row| self.row(&mut pen, row));
    }

    fn sees(&self, card: EntityId) -> bool {
        self.game.state.is_visible(self.game.rules(), card, Some(self.viewer))
    }

    fn knows(&self, entity: EntityId, id: PropertyId) -> bool {
        let rules = self.game.rules();
        self.game.state.known_to(rules, entity, &rules[id]) & self.viewer.bit() != 0
    }

    fn count(&self, cards: &mut [f32], def: DefId, copies: f32) {
        if self.game.rules()[def].is_card() {
            cards[self.labels.index[def.index()]] += copies;
        }
    }

    fn moment(&self, pen: &mut Pen) {
        let state = &*self.game.state;
        let moment = [
            self.viewer.0.into(),
            state.turn,
            state.seating.round,
            state.seating.is_reversed.into(),
        ];
        pen.block(|| "table".into(), &["my seat", "turn", "round", "is reversed"])
            .copy_from_slice(&moment.map(|number| number as f32));
        let stages = pen.block(|| "stage".into(), &self.labels.stages);
        if let Some(stage) = self.game.known_stages(Some(self.viewer)).next() {
            stages[stage.kind.index()] = 1.0;
        }
    }

    fn question(&self, pen: &mut Pen, choosing: Option<&Choosing>) {
        let Self { labels, actions, game, viewer } = *self;
        let question = game.question.as_deref().filter(|it| it.asking.player == Some(viewer));
        let building = question.and_then(|question| question.building.as_deref());
        let topics = pen.block(|| "asked for".into(), &labels.topics);
        for (number, topic) in topics.iter_mut().zip(TOPICS) {
            *number = flag(question.is_some_and(|it| it.asking.topic == topic));
        }
        let asker = pen.block(|| "asked by".into(), &labels.cards);
        if let Some(question) = question.filter(|it| it.asker_seen_by & viewer.bit() != 0) {
            self.count(asker, question.asking.about, 1.0);
        }
        let picked = pen.block(|| "picked".into(), &labels.cards);
        for &card in building.iter().flat_map(|it| &it.picked) {
            self.count(picked, game.state[card].def, flag(game.can_name(card, Some(viewer))));
        }
        let (least, most) = building.and_then(|it| it.bounds).unwrap_or_default();
        let taken = choosing.map_or(&[][..], Choosing::taken);
        let sizes = [building.map_or(0, |it| it.picked.len()), taken.len()];
        pen.block(|| "question".into(), &["least", "most", "cards picked", "steps taken"])
            .copy_from_slice(&[least as f32, most as f32, sizes[0] as f32, sizes[1] as f32]);

        let so_far = pen.block(|| "so far".into(), &actions.names);
        let prompt = question.and_then(|it| actions.of_name(&game.rules().words.value(&it.prompt)));
        let own_move = |entry: &Entry| match entry {
            Entry::Answer(asking, Choice::Move(chosen)) if asking.player == Some(viewer) => {
                Some(actions.of_move(chosen.action))
            }
            _ => None,
        };
        let begun = game.entries.iter().filter_map(own_move).chain(prompt);
        begun
            .chain(taken.iter().copied())
            .filter(|&it| it < actions.names.len())
            .for_each(|action| so_far[action] = 1.0);
    }

    fn seat(&self, pen: &mut Pen, player: Player, name: &str) {
        let state = &*self.game.state;
        let is_among = |players: u8| players & player.bit() != 0;
        let facts = [
            state.current == player,
            state.focus == player,
            state.seating.dealer == player,
            player != self.viewer && is_among(state.side_of(self.viewer)),
            is_among(state.out),
            is_among(state.seating.resting),
            state.sealed.iter().any(|sealed| sealed.player == player),
        ];
        pen.block(|| name.into(), &OF_SEAT).copy_from_slice(&facts.map(flag));
        self.holder(pen, player.entity(), name);
    }

    /// The game or a player.
    fn holder(&self, pen: &mut Pen, holder: EntityId, name: &str) {
        let (labels, rules, state) = (self.labels, self.game.rules(), &*self.game.state);
        let numbers = &labels.numbers[state.holder(holder) as usize];
        self.numbers(pen.block(|| name.into(), &numbers.labels), numbers, holder);
        self.keywords(pen.block(|| format!("{name} keyword"), &labels.keywords), holder);
        for &id in &numbers.variables {
            let block = pen.block(|| format!("{name}.{}", rules[id].name), &labels.of_variable);
            self.variable(holder, id).into_iter().for_each(|value| self.value(block, value));
        }
        let effects = pen.block(|| format!("{name} effect"), &labels.effects);
        let known = state.effects.iter().filter(|effect| {
            effect.host == holder && effect.origin.hidden_from & self.viewer.bit() == 0
        });
        for def in known.filter_map(|effect| effect.def).filter(|&def| !rules[def].is_card()) {
            effects[labels.index[def.index()]] += 1.0;
        }
    }

    fn numbers(&self, block: &mut [f32], numbers: &Numbers, entity: EntityId) {
        for (number, &(slot, id)) in block.iter_mut().zip(&numbers.slots) {
            if id.is_none_or(|id| self.knows(entity, id)) {
                *number = self.game.state.number(entity, slot) as f32;
            }
        }
    }

    fn keywords(&self, block: &mut [f32], entity: EntityId) {
        bits(self.game.state[entity].keywords).for_each(|it| block[usize::from(it)] = 1.0);
    }

    fn variable(&self, entity: EntityId, id: PropertyId) -> Option<&Value> {
        let Storage::Variable(default) = &self.game.rules()[id].storage else { return None };
        self.knows(entity, id).then(|| self.game.state.variable(entity, id).unwrap_or(default))
    }

    /// A number as it is and an array by its length; then the seats, traits and first name in it.
    fn value(&self, block: &mut [f32], value: &Value) {
        let Self { labels, actions, game, viewer } = *self;
        let (head, rest) = block.split_at_mut(2);
        let (seats, rest) = rest.split_at_mut(labels.seats.len());
        let (traits, digits) = rest.split_at_mut(labels.traits.len());
        head.copy_from_slice(&[size(value), flag(*value != Value::Unit)]);
        let mut name = None;
        for item in value.items() {
            if let Value::Entity(entity) = *item {
                if let Some(player) = game.state.as_player(entity) {
                    seats[usize::from(actions.slots.seat(viewer, player))] = 1.0;
                } else if game.state.is_card(entity) && self.sees(entity) {
                    name = name.or(Some(actions.of_card(game.state[entity].def)));
                }
            }
            let text = game.rules().words.str(item);
            if let Some(at) = text.and_then(|text| labels.traits.iter().position(|it| it == text)) {
                traits[at] = 1.0;
            }
            name = name.or(actions.of_name(item));
        }
        write_digits(digits, name.unwrap_or(0));
    }

    /// How many cards it holds, how many of each are known to be there, and then its places.
    fn row(&self, pen: &mut Pen, row: &Row) {
        let Self { labels, actions, game, viewer } = *self;
        let (rules, state, kind) = (game.rules(), &*game.state, &game.rules()[row.zone]);
        let cards = &state.contents(rules, actions.slots.zone(viewer, row)).cards;
        pen.block(|| row.name.clone(), &["count"])[0] = cards.len() as f32;
        let known = pen.block(|| format!("{} has", row.name), &labels.cards);
        for &card in cards.iter().filter(|&&card| self.sees(card)) {
            let pile =
                kind.counted_by.filter(|&id| self.knows(card, id)).and_then(|id| rules[id].slot());
            self.count(
                known,
                state[card].def,
                pile.map_or(1.0, |slot| state.number(card, slot) as f32),
            );
        }
        game.remembered(viewer, cards).into_iter().for_each(|def| self.count(known, def, 1.0));
        // The order of these tells nothing.
        if !kind.sorted_by.is_empty() || kind.counted_by.is_some() {
            return;
        }
        let placed = actions.slots.placed(game, viewer, row);
        for place in 0..row.size {
            let name = || match (kind.layout, cells(rules).nth(place)) {
                (Layout::Grid { .. }, Some(cell)) => format!("{} {cell}", row.name),
                _ => format!("{}[{place}]", row.name),
            };
            self.place(pen, placed.iter().find(|it| it.0 == place).map(|it| it.1), &name);
        }
    }

    /// A hidden card counts as the mean of those that the viewer has been told it could be.
    fn place(&self, pen: &mut Pen, card: Option<EntityId>, name: &impl Fn() -> String) {
        let Self { labels, actions, game, viewer } = *self;
        let (rules, state) = (game.rules(), &*game.state);
        let (seen, numbers) =
            (card.filter(|&it| self.sees(it)), &labels.numbers[Holder::Card as usize]);
        let clue = card.filter(|_| seen.is_none()).and_then(|card| state.clue(viewer, card));
        let could_be = match seen {
            Some(card) => std::slice::from_ref(&state[card].def),
            None => clue.map_or(&[][..], |clue| &clue.could_be),
        };
        let share = 1.0 / could_be.len().max(1) as f32;

        let facts = pen.block(name, &OF_PLACE);
        if let Some(card) = card {
            let is_aimed_at = |step: &Step| matches!(*step, Step::Target { card: target, order, .. } if (target, order) == (card, state[card].order));
            let is_targeted = state
                .stack
                .iter()
                .any(|(&by, it)| self.sees(by) && it.steps.iter().any(is_aimed_at));
            facts.copy_from_slice(
                &[true, seen.is_none(), state[card].face_down, is_targeted].map(flag),
            );
        }
        let controller = pen.block(|| format!("{} controller", name()), &labels.seats);
        if let Some(player) = card.and_then(|card| state[card].controller) {
            controller[usize::from(actions.slots.seat(viewer, player))] = 1.0;
        }
        let print = pen.block(|| format!("{} is", name()), &labels.of_print);
        for def in could_be {
            print
                .iter_mut()
                .zip(&labels.prints[def.index()])
                .for_each(|(sum, it)| *sum += it * share);
        }
        let stats = pen.block(name, &numbers.labels);
        match seen {
            Some(card) => self.numbers(stats, numbers, card),
            None => could_be.iter().for_each(|&def| {
                let printed = numbers.slots.iter().map(|it| rules[def].numbers[it.0] as f32);
                stats.iter_mut().zip(printed).for_each(|(sum, it)| *sum += it * share);
            }),
        }
        let keywords = pen.block(|| format!("{} keyword", name()), &labels.keywords);
        seen.into_iter().for_each(|card| self.keywords(keywords, card));
        for &id in &numbers.variables {
            pen.block(name, &[&rules[id].name])[0] =
                seen.and_then(|card| self.variable(card, id)).map_or(0.0, size);
        }
    }
}

/// Any value as one number.
fn size(value: &Value) -> f32 {
    match *value {
        Value::Int(number) => bounded(number) as f32,
        Value::Bool(is_so) => flag(is_so),
        _ => value.items().len() as f32,
    }
}

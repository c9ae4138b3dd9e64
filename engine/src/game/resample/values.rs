//! What hidden counters and variables could be.
//!
//! A script may have put anything there, so the guess is what they were at like moments of random
//! games. They are taken together from one moment, which keeps them in step with each other.

use std::any::Any;
use std::sync::Arc;

use crate::game::{Game, Setup};
use crate::kernel::play::{Agent, Asking, Choice, Dice, Ruleset};
use crate::kernel::rules::{EntityId, Holder, Player, PropertyId, Storage, Value};
use crate::kernel::state::State;
use crate::pack::{Glimpse, Pack};

const GAMES: u64 = 96;
const MOST_DECISIONS: usize = 400;
/// Fewer glimpses than this would pass for certainty.
const ENOUGH: usize = 12;

type Place = (EntityId, PropertyId);

pub struct HiddenValues {
    /// Those of the game and the players, each with its index in a glimpse.
    of_seats: Vec<(Place, usize)>,
    of_cards: Vec<Place>,
    glimpses: Arc<Vec<Glimpse>>,
    likeliest: Vec<usize>,
}

/// The counters and variables of these entities.
fn places<'r>(
    rules: &'r Ruleset,
    state: &'r State,
    entities: std::ops::Range<usize>,
) -> impl Iterator<Item = Place> + 'r {
    entities.map(|index| EntityId(index as u16)).flat_map(move |entity| {
        let properties = rules.properties.iter().zip((0..).map(PropertyId));
        properties.filter_map(move |(property, id)| {
            let is_kept = matches!(property.storage, Storage::Counter(_) | Storage::Variable(_));
            let is_plain_card = property.holder == Holder::Card && !property.is_secret();
            (is_kept && property.holder == state.holder(entity) && !is_plain_card)
                .then_some((entity, id))
        })
    })
}

fn read(rules: &Ruleset, state: &State, (entity, id): Place) -> Value {
    match &rules[id].storage {
        Storage::Variable(default) => state.variable(entity, id).unwrap_or(default).clone(),
        _ => rules[id].slot().map(|slot| state.number(entity, slot)).into(),
    }
}

/// With no value, or one that names a card that this game lacks, it is as it starts.
fn write(rules: &Ruleset, state: &mut State, (entity, id): Place, value: Option<&Value>) {
    let value = value.filter(|value| state.has_all(value));
    match (&rules[id].storage, value) {
        (Storage::Counter(slot), Some(Value::Int(number))) => {
            state.set_number(entity, *slot, *number as i32)
        }
        (Storage::Counter(slot), _) => {
            state.set_number(entity, *slot, rules[state[entity].def].numbers[*slot])
        }
        (Storage::Variable(default), _) => {
            state.set_variable(entity, id, value.filter(|it| *it != default))
        }
        _ => {}
    }
}

fn glimpse(rules: &Ruleset, state: &State) -> Glimpse {
    let first_card = usize::from(state.players) + 1;
    let is_lasting = |place: &Place| {
        state[place.0].position.zone().is_some_and(|zone| rules[zone].keeps_changes)
    };
    let of_cards = places(rules, state, first_card..state.entities.len()).filter(is_lasting);
    Glimpse {
        moment: (state.stages.last().map(|stage| stage.kind), state.focus),
        turn: state.turn,
        of_seats: places(rules, state, 0..first_card)
            .map(|place| read(rules, state, place))
            .collect(),
        of_cards: of_cards.map(|place| (place.1, read(rules, state, place))).collect(),
    }
}

impl HiddenValues {
    pub fn new(game: &Game, viewer: Player) -> Option<Self> {
        let (rules, state) = (game.rules(), &*game.checkpoint);
        rules.properties.iter().find(|property| property.is_secret())?;
        let is_hidden = |&(entity, id): &Place| {
            state.audience(rules[id].visibility, state[entity].controller) & viewer.bit() == 0
        };
        let first_card = usize::from(state.players) + 1;
        let seats: Vec<Place> = places(rules, state, 0..first_card).collect();
        let (now, glimpses) = (glimpse(rules, state), glimpses(game));
        let unlike = |other: &Glimpse, are_secret: bool| {
            let pairs = seats.iter().zip(now.of_seats.iter().zip(&other.of_seats));
            pairs
                .filter(|(place, (a, b))| {
                    !is_hidden(place) && rules[place.1].is_secret() == are_secret && a != b
                })
                .count()
        };
        let distance = |it: &Glimpse| {
            (
                (it.moment != now.moment, unlike(it, true)),
                (it.turn.abs_diff(now.turn), unlike(it, false)),
            )
        };
        let mut ranked: Vec<_> = glimpses.iter().map(distance).zip(0..).collect();
        ranked.sort_unstable();
        let alike = ranked.partition_point(|it| it.0.0 == ranked[0].0.0);
        let farthest = ranked[..alike.min(ENOUGH)].last().map(|it| it.0);
        let likeliest =
            ranked.iter().take_while(|it| Some(it.0) <= farthest).map(|it| it.1).collect();
        Some(Self {
            of_seats: seats
                .iter()
                .copied()
                .zip(0..)
                .filter(|(place, _)| is_hidden(place))
                .collect(),
            of_cards: places(rules, state, first_card..state.entities.len())
                .filter(is_hidden)
                .collect(),
            glimpses,
            likeliest,
        })
    }

    pub fn redraw(&self, rules: &Ruleset, state: &mut State, dice: &mut Dice) {
        let seen = self
            .likeliest
            .get(dice.below(self.likeliest.len()))
            .map(|&index| &self.glimpses[index]);
        for &(place, index) in &self.of_seats {
            write(rules, state, place, seen.map(|seen| &seen.of_seats[index]));
        }
        for &place in &self.of_cards {
            let is_lasting =
                state[place.0].position.zone().is_some_and(|zone| rules[zone].keeps_changes);
            let values = seen
                .iter()
                .flat_map(|seen| &seen.of_cards)
                .filter(|it| is_lasting && it.0 == place.1);
            let values: Vec<&Value> = values.map(|it| &it.1).collect();
            write(rules, state, place, values.get(dice.below(values.len())).copied());
        }
    }
}

/// Every decision of some random games with this one's players and settings, and the pack's own decks.
fn glimpses(game: &Game) -> Arc<Vec<Glimpse>> {
    let (rules, state) = (game.rules(), &*game.checkpoint);
    let settings = places(rules, state, 0..1)
        .filter(|place| rules[place.1].is_setting && !rules[place.1].is_secret());
    let settings = settings
        .map(|it| (rules[it.1].name.clone(), state.describe(rules, &read(rules, state, it))));
    let (players, settings): (_, Vec<_>) = (usize::from(state.players), settings.collect());
    game.pack.glimpses((players, settings.clone()), || {
        let setup = Setup { players: Some(players), settings, trace: false, ..Setup::default() };
        let Ok(start) = Game::unstarted(&game.pack, &setup) else { return Vec::new() };
        let play = |seed: u64| {
            let onlooker =
                Onlooker { pack: game.pack.clone(), dice: Dice::new(!seed), seen: Vec::new() };
            let (_, run) = Game { dice: Dice::new(seed), ..start.clone() }
                .play_out(Box::new(onlooker))
                .ok()?;
            Some((run.input.agent? as Box<dyn Any>).downcast::<Onlooker>().ok()?.seen)
        };
        (0..GAMES).filter_map(play).flatten().collect()
    })
}

struct Onlooker {
    pack: Pack,
    dice: Dice,
    seen: Vec<Glimpse>,
}

impl Agent for Onlooker {
    fn choose(
        &mut self,
        state: &State,
        _: Asking,
        count: usize,
        _: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        self.seen.push(glimpse(self.pack.rules(), state));
        (self.seen.len() < MOST_DECISIONS).then(|| self.dice.below(count))
    }

    fn dice(&mut self, _: Player) -> Option<&mut Dice> {
        Some(&mut self.dice)
    }
}

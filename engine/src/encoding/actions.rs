//! The fixed list of actions, and how any option is spelt in them.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::slots::{Slots, cell_index, cells, seat_name};
use crate::game::Game;
use crate::kernel::play::{Arg, Choice, Topic};
use crate::kernel::rules::{ActionId, DefId, EntityId, Layout, Player, Rules, Value};

pub type Spelling = SmallVec<[usize; 6]>;

/// The actions that every game has, before its numbers.
const SIGNS: [&str; 10] =
    ["finish", "nothing", "no", "yes", "game", "choose", "other", "later", "minus", "large"];
const FINISH: usize = 0;
const NOTHING: usize = 1;
const NO: usize = 2;
const GAME: usize = 4;
const CHOOSE: usize = 5;
const OTHER: usize = 6;
const LATER: usize = 7;
const MINUS: usize = 8;
const LARGE: usize = 9;
/// The numbers below this have actions of their own, which are the digits of larger ones.
const BASE: u64 = 100;
/// Options that are spelt alike are told apart by their order, so many at a time.
const ORDINALS: usize = 16;
/// A longer string is a description, and no label.
const LONGEST_LABEL: usize = 60;

/// Each field but the first two says where a kind of action begins.
pub struct Actions {
    pub names: Vec<String>,
    pub slots: Slots,
    numbers: usize,
    ordinals: usize,
    seats: usize,
    moves: usize,
    cells: usize,
    /// For each of the slots' rows.
    rows: Vec<usize>,
    /// For each definition and each word, its action if it has one.
    cards: Vec<Option<usize>>,
    words: Vec<Option<usize>>,
}

fn extend(names: &mut Vec<String>, more: impl IntoIterator<Item = String>) -> usize {
    let first = names.len();
    names.extend(more);
    first
}

impl Actions {
    pub fn new(rules: &Rules, slots: Slots) -> Self {
        let mut list = SIGNS.map(str::to_owned).to_vec();
        let names = &mut list;
        let numbers = extend(names, (0..BASE).map(|number| format!("number {number}")));
        let ordinals = extend(names, (1..=ORDINALS).map(|number| format!("option {number}")));
        let seats = extend(names, (0..slots.players).map(|it| format!("player {}", seat_name(it))));
        let moves = extend(names, rules.actions.iter().map(|it| format!("move {}", it.name)));
        let cells = extend(names, cells(rules).map(|cell| format!("cell {cell}")));
        let rows = slots.rows.iter().map(|row| match rules[row.zone].layout {
            Layout::Grid { .. } => cells,
            _ => extend(names, (0..row.size).map(|at| format!("place {}[{at}]", row.name))),
        });
        let (rows, mut cards) = (rows.collect(), vec![None; rules.defs.len()]);
        for (id, def) in rules.cards() {
            cards[id.index()] = Some(extend(names, [format!("card {}", def.key)]));
        }
        let helps = rules.actions.iter().map(|action| action.help.as_str());
        let prose: FxHashSet<&str> = rules.defs.iter().map(|it| &*it.text).chain(helps).collect();
        let word = |text: &str| match rules.named(text).card.filter(|&it| rules[it].key == text) {
            Some(card) if cards[card.index()].is_some() => cards[card.index()],
            _ if text.len() > LONGEST_LABEL || text.contains('{') || prose.contains(text) => None,
            _ => Some(extend(names, [format!("word {text}")])),
        };
        let words = rules.words.iter().map(word).collect();
        Self { names: list, slots, numbers, ordinals, seats, moves, cells, rows, cards, words }
    }

    pub fn of_move(&self, action: ActionId) -> usize {
        self.moves + action.index()
    }

    pub fn of_card(&self, def: DefId) -> usize {
        self.cards[def.index()].unwrap_or(OTHER)
    }

    /// The action of a word or a printed card.
    pub fn of_name(&self, value: &Value) -> Option<usize> {
        match *value {
            Value::Word(word) => self.words[word.index()],
            Value::Def(def) => self.cards[def.index()],
            _ => None,
        }
    }

    /// No spelling is the start of another.
    pub fn spell(&self, game: &Game, viewer: Player, topic: Topic, option: &Choice) -> Spelling {
        let is_search = matches!(option, Choice::Value(_));
        let mut speller = Speller { actions: self, game, viewer, is_search, out: Spelling::new() };
        match option {
            Choice::Move(chosen) | Choice::Whole(chosen, _) => {
                speller.out.push(self.of_move(chosen.action));
                let given = chosen.args.iter().rposition(|&arg| arg != Arg::None);
                let args = &chosen.args[..given.map_or(0, |last| last + 1)];
                args.iter().for_each(|&arg| speller.value(&arg.into()));
                if let Some(choice) = chosen.aim.choice {
                    speller.out.push(CHOOSE);
                    speller.number(i64::from(choice) + 1);
                }
                chosen.aim.target.into_iter().for_each(|card| speller.card(card));
            }
            // A range goes by its lowest number.
            Choice::Value(Value::List(range)) if topic == Topic::Number => {
                range.items.iter().take(1).for_each(|from| speller.value(from));
            }
            Choice::Value(value) => speller.value(value),
            Choice::TakeBack => {}
        }
        speller.out.push(FINISH);
        speller.out
    }

    /// What follows the spelling of the option at this place among its namesakes.
    pub fn ordinal(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::repeat_n(LATER, place / ORDINALS).chain([self.ordinals + place % ORDINALS])
    }
}

struct Speller<'a> {
    actions: &'a Actions,
    game: &'a Game,
    viewer: Player,
    /// The cards of a pile that are on offer are seen.
    is_search: bool,
    out: Spelling,
}

impl Speller<'_> {
    fn value(&mut self, value: &Value) {
        match *value {
            Value::Unit => self.out.push(NOTHING),
            Value::Bool(flag) => self.out.push(NO + usize::from(flag)),
            Value::Int(number) => self.number(number),
            Value::Entity(card) => self.card(card),
            Value::Cell(cell) => {
                let index = cell_index(self.game.rules(), self.viewer, cell);
                self.out.push(index.map_or(OTHER, |index| self.actions.cells + index));
            }
            Value::List(ref list) => list.items.iter().for_each(|item| self.value(item)),
            _ => self.out.push(self.actions.of_name(value).unwrap_or(OTHER)),
        }
    }

    fn number(&mut self, number: i64) {
        let size = number.unsigned_abs();
        let more_digits = size.checked_ilog(BASE).unwrap_or(0);
        self.out.extend((number < 0).then_some(MINUS));
        self.out.extend((0..more_digits).map(|_| LARGE));
        let digit = |place| self.actions.numbers + (size / BASE.pow(place) % BASE) as usize;
        self.out.extend((0..=more_digits).rev().map(digit));
    }

    /// A card goes by its name. One that is hidden, on the grid or in play for a player goes by its place.
    fn card(&mut self, card: EntityId) {
        let Self { actions, game, viewer, .. } = *self;
        let (rules, state, slots) = (game.rules(), &*game.state, &actions.slots);
        if !state.is_card(card) {
            let seat = state.as_player(card).map(|player| slots.seat(viewer, player));
            return self.out.push(seat.map_or(GAME, |seat| actions.seats + usize::from(seat)));
        }
        let is_known = match self.is_search {
            true => game.can_name(card, Some(viewer)),
            false => state.is_visible(rules, card, Some(viewer)),
        };
        let zone = state[card].zone_ref().filter(|it| {
            let is_own = rules[it.zone].in_play && !rules[it.zone].shared;
            !is_known || is_own || state[card].position.cell().is_some()
        });
        let place = zone.and_then(|zone| slots.row_of(rules, viewer, zone)).and_then(|row| {
            let placed = slots.placed(game, viewer, &slots.rows[row]);
            Some(actions.rows[row] + placed.iter().find(|it| it.1 == card)?.0)
        });
        let name = is_known.then(|| actions.of_card(state[card].def));
        self.out.push(place.or(name).unwrap_or(OTHER));
    }
}

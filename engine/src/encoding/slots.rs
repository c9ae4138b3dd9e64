//! The places at the table as one seat counts them. Actions and observations number them alike.

use crate::game::Game;
use crate::kernel::rules::{Cell, EntityId, Layout, Player, Rules, ZoneId, ZoneRef};
use crate::kernel::state::{Cards, State};

/// How many places a hand or a zone in play has, if it has no limit and starts with no more.
const USUAL: usize = 16;
const MOST: usize = 128;

pub struct Slots {
    pub players: u8,
    /// Each zone in turn: a shared one once, and any other from the viewer's on.
    pub rows: Vec<Row>,
}

/// One copy of a zone.
pub struct Row {
    pub zone: ZoneId,
    /// How many seats on from the viewer's.
    pub seat: u8,
    /// Such as `me+1.hand`.
    pub name: String,
    /// How many of its cards have places of their own.
    pub size: usize,
    /// Those are its last cards, and not its first.
    keeps_latest: bool,
}

impl Slots {
    /// `state` is a table before its set-up.
    pub fn new(rules: &Rules, state: &State) -> Self {
        let mut rows = Vec::new();
        for (zone, kind) in (0..).map(ZoneId).zip(&rules.zones) {
            let is_lively = kind.in_play || Some(zone) == rules.roles.hand;
            let size = match (kind.layout, kind.limit) {
                (Layout::Grid { .. }, _) => kind.cells().count(),
                (Layout::Pile, _) => 1,
                _ if kind.single => 1,
                (_, Some(limit)) => limit.min(MOST),
                _ if is_lively => state.held(zone, Player(0)).len().clamp(USUAL, MOST),
                _ => state.players.into(),
            };
            let keeps_latest = kind.layout == Layout::Row && !is_lively;
            for seat in 0..if kind.shared { 1 } else { state.players } {
                let holder = if kind.shared { "game".to_owned() } else { seat_name(seat) };
                rows.push(Row {
                    zone,
                    seat,
                    name: format!("{holder}.{}", kind.name),
                    size,
                    keeps_latest,
                });
            }
        }
        Self { players: state.players, rows }
    }

    /// How many seats on from the viewer's a player sits.
    pub fn seat(&self, viewer: Player, other: Player) -> u8 {
        (other.0 + self.players - viewer.0) % self.players
    }

    pub fn player(&self, viewer: Player, seat: u8) -> Player {
        Player((viewer.0 + seat) % self.players)
    }

    pub fn zone(&self, viewer: Player, row: &Row) -> ZoneRef {
        ZoneRef { zone: row.zone, player: self.player(viewer, row.seat) }
    }

    /// The index of the row that holds a card.
    pub fn row_of(&self, rules: &Rules, viewer: Player, zone: ZoneRef) -> Option<usize> {
        let seat = if rules[zone.zone].shared { 0 } else { self.seat(viewer, zone.player) };
        self.rows.iter().position(|row| (row.zone, row.seat) == (zone.zone, seat))
    }

    /// The cards of a row that have places, each with its own.
    pub fn placed(&self, game: &Game, viewer: Player, row: &Row) -> Vec<(usize, EntityId)> {
        let (rules, state, zone) = (game.rules(), &*game.state, self.zone(viewer, row));
        let contents = state.contents(rules, zone);
        let cards = match rules[row.zone].layout {
            Layout::Grid { .. } => {
                let on_cell = |&card: &EntityId| {
                    Some((cell_index(rules, viewer, state[card].position.cell()?)?, card))
                };
                return contents.cards.iter().filter_map(on_cell).collect();
            }
            // Until chance has settled it, no card is on top.
            Layout::Pile if contents.known_top == 0 => Cards::new(),
            _ => state.listing_seen_by(rules, zone, Some(viewer)),
        };
        let skipped = if row.keeps_latest { cards.len().saturating_sub(row.size) } else { 0 };
        cards.into_iter().skip(skipped).take(row.size).enumerate().collect()
    }
}

pub fn seat_name(seat: u8) -> String {
    if seat == 0 { "me".to_owned() } else { format!("me+{seat}") }
}

/// The grid's cells. Every viewer has their own side where `y` is positive.
pub fn cells(rules: &Rules) -> impl Iterator<Item = Cell> {
    rules.roles.grid.into_iter().flat_map(|grid| rules[grid].cells())
}

pub fn cell_index(rules: &Rules, viewer: Player, cell: Cell) -> Option<usize> {
    let y = cell.y.saturating_abs() * if cell.is_on_side_of(viewer) { 1 } else { -1 };
    cells(rules).position(|other| other == Cell { y, ..cell })
}

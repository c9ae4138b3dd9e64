//! Where cards are, and where there is room.

use super::{Cx, Table};
use crate::kernel::rules::{Cell, DefId, EntityId, Layout, Player, ZoneId, ZoneRef};
use crate::kernel::state::{Cards, Entity, Position, Spot};

impl<'a> Table<'a> {
    #[inline]
    pub fn is_in_play(self, card: EntityId) -> bool {
        self.st[card].is_in_play(self.rules)
    }

    /// Whether its player cannot do without it, as they can while it is in a hand or deck.
    pub fn is_vital(self, card: EntityId) -> bool {
        let (zone, roles) = (self.st[card].position.zone(), &self.rules.roles);
        self.rules[self.st[card].kind].vital
            && (zone.is_none() || ![roles.hand, roles.deck].contains(&zone))
    }

    #[inline]
    pub fn is_inert(self, card: EntityId) -> bool {
        self.st[card].keywords & self.rules.inert != 0 && self.is_in_play(card)
    }

    pub fn is_scenery(self, card: EntityId) -> bool {
        self.st[card].kind.bit() & self.rules.scenery != 0 && self.is_in_play(card)
    }

    #[inline]
    pub fn cards_in(self, zone: ZoneRef) -> &'a [EntityId] {
        &self.st.contents(self.rules, zone).cards
    }

    /// A card's index in its zone.
    #[inline]
    pub fn slot_of(self, card: EntityId) -> Option<usize> {
        self.cards_in(self.st[card].zone_ref()?).iter().rposition(|&other| other == card)
    }

    pub fn occupant(self, grid: ZoneId, cell: Cell) -> Option<EntityId> {
        let cards = self.cards_in(ZoneRef { zone: grid, player: Player(0) });
        cards.iter().copied().find(|&card| self.st[card].position.cell() == Some(cell))
    }

    /// The empty cells on a player's side of a grid, front row first.
    pub fn free_cells(self, ZoneRef { zone, player }: ZoneRef) -> Vec<Cell> {
        let Layout::Grid { columns, rows } = self.rules[zone].layout else { return Vec::new() };
        let side = if player.0.is_multiple_of(2) { 1 } else { -1 };
        let mut cells = Vec::with_capacity(columns as usize * rows as usize);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| Cell { x: column + 1, y: side * (row + 1) }));
        }
        for &card in self.cards_in(ZoneRef { zone, player: Player(0) }) {
            if let Some(cell) = self.st[card].position.cell().filter(|cell| cell.y.signum() == side)
            {
                cells[(cell.y.abs() - 1) as usize * columns as usize + (cell.x - 1) as usize].x = 0;
            }
        }
        cells.retain(|cell| cell.x != 0);
        cells
    }

    #[inline(always)]
    pub fn has_room(self, zone: ZoneRef, spot: Spot) -> bool {
        let kind = &self.rules[zone.zone];
        kind.limit.is_none_or(|limit| self.cards_in(zone).len() < limit)
            && match (kind.layout, spot) {
                (Layout::Grid { .. }, Spot::Cell(cell)) => self.is_vacant(zone.zone, cell),
                (Layout::Grid { .. }, _) => false,
                _ => true,
            }
    }

    #[inline(never)]
    fn is_vacant(self, grid: ZoneId, cell: Cell) -> bool {
        Position::new(self.rules, grid, Some(cell)).is_some() && self.occupant(grid, cell).is_none()
    }

    /// The cards beside one: by the links printed on it, on its grid, or in its row.
    pub fn neighbors(self, card: EntityId) -> Cards {
        let (entity, mut found) = (self.st[card], Cards::new());
        let links = &self.rules[entity.def].links;
        links.iter().filter_map(|&link| self.find_by_def(link)).for_each(|card| found.push(card));
        let Some(zone) = entity.zone_ref().filter(|_| self.rules[entity.def].fixture.is_none())
        else {
            return found;
        };
        let cards = self.cards_in(zone);
        match (entity.position.cell(), self.slot_of(card)) {
            (Some(cell), _) => {
                let beside = |other: &EntityId| {
                    self.st[*other].position.cell().is_some_and(|other| other.distance(cell) == 1)
                };
                found.extend(cards.iter().copied().filter(beside));
            }
            (None, Some(slot)) if self.rules[zone.zone].layout == Layout::Row => {
                found.extend(
                    [slot.wrapping_sub(1), slot + 1]
                        .into_iter()
                        .filter_map(|slot| cards.get(slot).copied()),
                );
            }
            _ => {}
        }
        if self.rules.inert != 0 || self.rules.scenery != 0 {
            found.retain(|card| !self.is_inert(*card) && !self.is_scenery(*card));
        }
        found
    }

    /// The oldest card of this kind that is in some zone.
    #[inline]
    pub fn find_by_def(self, def: DefId) -> Option<EntityId> {
        let fits = |entity: &Entity| entity.def == def && entity.position != Position::Nowhere;
        let expected = self.rules[def]
            .fixture
            .map(|place| usize::from(place) + usize::from(self.st.players) + 1);
        let index = expected.filter(|&index| self.st.entities.get(index).is_some_and(fits));
        index.or_else(|| self.st.entities.iter().position(fits)).map(|index| EntityId(index as u16))
    }
}

impl Cx<'_> {
    /// The cells of a small grid that cards stand on, as bits. In a lull they are found once.
    #[inline]
    pub fn taken_cells(&mut self) -> u64 {
        let moment = self.run.moment();
        if let Some((_, taken)) = self.run.scratch.taken_cells.filter(|it| Some(it.0) == moment) {
            return taken;
        }
        let cards = self.rules.roles.grid.map_or(&[][..], |grid| self.st.held(grid, Player(0)));
        let cells = cards.iter().filter_map(|&card| self.st[card].position.cell());
        let taken = cells.fold(0, |taken, cell| taken | 1 << self.rules.grid.index(cell));
        self.run.scratch.taken_cells = moment.map(|moment| (moment, taken));
        taken
    }
}

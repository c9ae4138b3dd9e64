//! A card, a player or the game itself, and where it is.

use crate::kernel::rules::{
    Cell, Def, DefId, Holder, KeywordId, Layout, Player, Rules, TypeId, ZoneId, ZoneRef,
};

/// A zone known not to be a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlainZone(ZoneId);

/// A zone known to be a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridZone(ZoneId);

/// Where a card is. It has coordinates on a grid and nowhere else: [`Position::new`] is the only
/// way to name a zone here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Not yet in the game, or gone from it.
    Nowhere,
    In(PlainZone),
    On(GridZone, Cell),
}

impl Position {
    /// `None` if a grid gets no cell of its own, or another zone gets one.
    #[inline]
    pub fn new(rules: &Rules, zone: ZoneId, cell: Option<Cell>) -> Option<Self> {
        match (rules[zone].layout, cell) {
            (Layout::Grid { columns, rows }, Some(cell)) => {
                let inside = (1..=columns).contains(&cell.x)
                    && cell.y != 0
                    && (-rows..=rows).contains(&cell.y);
                inside.then_some(Self::On(GridZone(zone), cell))
            }
            (Layout::Grid { .. }, None) | (_, Some(_)) => None,
            (_, None) => Some(Self::In(PlainZone(zone))),
        }
    }

    #[inline]
    pub fn zone(self) -> Option<ZoneId> {
        match self {
            Self::Nowhere => None,
            Self::In(PlainZone(zone)) | Self::On(GridZone(zone), _) => Some(zone),
        }
    }

    #[inline]
    pub fn zone_bit(self) -> u32 {
        self.zone().map_or(0, ZoneId::bit)
    }

    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::On(_, cell) => Some(cell),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entity {
    pub def: DefId,
    pub kind: TypeId,
    pub owner: Option<Player>,
    pub controller: Option<Player>,
    pub position: Position,
    /// When it entered its zone, or play: the order of play.
    pub order: u32,
    /// The keywords that it has by itself, printed or gained.
    pub own_keywords: u64,
    /// Those, and the ones that buffs and auras give it.
    pub keywords: u64,
    /// The players who have been shown it since it last moved, as bits.
    pub revealed_to: u8,
    /// Once it has left the game: the players who could not see it where it was, as bits.
    pub hidden_from: u8,
    /// Its zone shows it to nobody, until it moves.
    pub face_down: bool,
    /// Its text no longer works.
    pub silenced: bool,
    /// It dies when deaths are next processed, whatever its health.
    pub doomed: bool,
}

impl Entity {
    pub fn new(id: DefId, def: &Def, owner: Option<Player>) -> Self {
        Self {
            def: id,
            kind: def.kind,
            owner,
            controller: owner,
            position: Position::Nowhere,
            order: 0,
            own_keywords: def.keywords,
            keywords: def.keywords,
            revealed_to: 0,
            hidden_from: 0,
            face_down: false,
            silenced: false,
            doomed: false,
        }
    }

    #[inline]
    pub fn has(&self, keyword: KeywordId) -> bool {
        self.keywords & keyword.bit() != 0
    }

    #[inline]
    pub fn is_in(&self, zone: ZoneId) -> bool {
        self.position.zone() == Some(zone)
    }

    #[inline]
    pub fn is_in_play(&self, rules: &Rules) -> bool {
        self.position.zone_bit() & rules.in_play != 0
    }

    /// Whether it is among a player's cards in a zone that all share.
    #[inline]
    pub fn counts_for(&self, player: Player) -> bool {
        self.controller.is_none_or(|controller| controller == player)
    }

    /// The copy of a zone that it is in.
    #[inline]
    pub fn zone_ref(&self) -> Option<ZoneRef> {
        Some(ZoneRef { zone: self.position.zone()?, player: self.controller.unwrap_or_default() })
    }

    #[inline]
    pub fn holder(&self) -> Holder {
        match self.kind {
            TypeId::GAME => Holder::Game,
            TypeId::PLAYER => Holder::Player,
            _ => Holder::Card,
        }
    }
}

//! Typed indices into the rules and the state.

use std::fmt;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub $repr);

        impl $name {
            #[allow(dead_code, reason = "not every kind of id indexes a table")]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// The game itself, a player or a card. It never leaves the engine.
    EntityId(u16);
    /// A card or a named effect as written.
    DefId(u16);
    TypeId(u8);
    ZoneId(u8);
    KeywordId(u8);
    PropertyId(u16);
    EventId(u8);
    HookId(u8);
    /// Something written in Rust, which `kernel::play` keeps: a getter, a setter or a stage.
    NativeId(u16);
    StageId(u8);
    ActionId(u8);
    /// A string that stands in some script.
    WordId(u32);
}

impl EntityId {
    pub const GAME: Self = Self(0);
}

impl TypeId {
    pub const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl ZoneId {
    pub const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl KeywordId {
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

impl EventId {
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// The positions of the bits that are set, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZeroU64::new(mask)?.trailing_zeros() as u8;
        mask &= mask - 1;
        Some(bit)
    })
}

/// A seat at the table, written `p1` to `p8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Player(pub(crate) u8);

impl Player {
    /// The player in a seat, counting from 0; `None` past the eighth.
    pub fn new(seat: usize) -> Option<Self> {
        (seat < crate::kernel::limits::PLAYERS).then_some(Self(seat as u8))
    }

    /// The seat, counting from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self.0
    }

    pub(crate) const fn entity(self) -> EntityId {
        EntityId(self.0 as u16 + 1)
    }

    /// Reads `p1` to `p8`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [b'p' | b'P', digit @ b'1'..=b'8'] => Some(Self(digit - b'1')),
            _ => None,
        }
    }
}

/// Whose knowledge a view keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Viewer {
    /// What this player may know.
    Player(Player),
    /// What lies open to all.
    Spectator,
    /// Hidden things too.
    Everything,
}

impl Viewer {
    /// The player, if it is one.
    pub fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    /// Whether they know what these players do, given as bits.
    #[inline]
    pub(crate) fn is_among(self, players: u8) -> bool {
        match self {
            Self::Player(player) => players & player.bit() != 0,
            Self::Spectator => players == u8::MAX,
            Self::Everything => true,
        }
    }
}

/// `None` sees everything.
impl From<Option<Player>> for Viewer {
    fn from(player: Option<Player>) -> Self {
        player.map_or(Self::Everything, Self::Player)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.0 + 1)
    }
}

impl serde::Serialize for Player {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Player {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| {
            serde::de::Error::custom(format!("`{text}` is not a player: use p1 to p8"))
        })
    }
}

/// A square of a grid. The sign of `y` is the side: positive for p1, p3, ..., never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub x: i8,
    pub y: i8,
}

impl Cell {
    /// Steps along rows and columns. Rows 1 and -1 touch.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (i32::from(self.x) - i32::from(other.x)).abs() + (self.row() - other.row()).abs()
    }

    /// Like `y`, but with no gap between the sides.
    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.y) - i32::from(self.y > 0)
    }

    pub fn is_on_side_of(self, player: Player) -> bool {
        (self.y > 0) == player.0.is_multiple_of(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A place in a script. Line 0 means nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(8))]
pub struct Site {
    pub file: u16,
    pub line: u16,
    pub column: u16,
}

//! The table as one player may know it.

mod colours;
mod known;
mod look;
mod looking;
mod mistakes;

pub use look::{Badge, Change, Look};
use looking::Looking;
use serde::Serialize;

use super::{Decision, Game, Kept};
use crate::error::Result;
use crate::kernel::rules::{DefId, Player, Viewer};
use crate::kernel::state::{Standing, players_in};
use crate::pack::Pack;

/// All that one player may know of a game as it stands. Cards are told apart only by where they
/// are, so nothing in it can follow a card through a hidden zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// Whose view it is, if a player's.
    pub viewer: Option<Player>,
    /// The number of the turn, counting each player's; 0 during set-up.
    pub turn: u32,
    /// Whose turn it is.
    pub current: Player,
    /// Who must decide now.
    pub focused: Player,
    /// `p1`, `p2`, ... or `draw`, once the game is over.
    pub winner: Option<String>,
    /// Each seat's rank and score, once it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standings: Option<Vec<Standing>>,
    /// Who may answer now.
    pub awaiting: Vec<Player>,
    /// What the game calls a round, and the number of this one, if it has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<(String, u32)>,
    /// The game's own counters, shared zones and basket of lasting effects.
    pub game: SideView,
    /// In seat order.
    pub players: Vec<PlayerView>,
    /// The pending decision, if it is the viewer's.
    pub decision: Option<Decision>,
}

/// One player's part of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// The seat.
    pub player: Player,
    /// What the game calls it.
    pub name: String,
    /// Whether they are out of the game.
    pub out: bool,
    /// Who wins and loses with them.
    pub partners: Vec<Player>,
    /// Whether they deal this round, in a game whose rounds are dealt.
    pub deals: bool,
    /// Whether they sit this round out.
    pub sitting_out: bool,
    /// Whether they have a move that waits for the other players'.
    pub has_chosen: bool,
    /// What they have.
    #[serde(flatten)]
    pub side: SideView,
}

/// What belongs to one player, or to the game itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideView {
    /// The lines that the game's script words for it, if it does. They replace the rest of its
    /// properties on the table.
    pub status: Option<Vec<String>>,
    /// Its counters, and its stats and variables that are not as they start.
    pub properties: Vec<PropertyView>,
    /// Its keywords.
    pub keywords: Vec<String>,
    /// The lasting effects on it, oldest first.
    pub effects: Vec<EffectView>,
    /// Its zones, in the order of the table.
    pub zones: Vec<ZoneView>,
}

/// A stat, counter or variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PropertyView {
    /// Its name in expressions.
    pub name: String,
    /// A number, true or false, or anything else in words.
    pub value: serde_json::Value,
}

impl PropertyView {
    fn in_words(&self) -> String {
        let name = self.name.replace('_', " ");
        match &self.value {
            serde_json::Value::Bool(true) => name,
            serde_json::Value::String(words) => format!("{name} {words}"),
            other => format!("{name} {other}"),
        }
    }
}

/// A buff, or a rule in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EffectView {
    /// Its name, or what it changes.
    pub name: String,
    /// The description of a named effect.
    pub text: String,
    /// The card that made it, if one did; its cover, if the viewer could not see it then.
    pub source: Option<String>,
    /// Who it acts for.
    pub controller: Player,
    /// How long it lasts, in words; `None` for good.
    pub duration: Option<String>,
}

/// How a zone keeps its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneLayout {
    /// Left to right.
    Row,
    /// A place for one card.
    Single,
    /// Top first.
    Pile,
    /// Newest first.
    Stack,
    /// Each card on a cell.
    Grid {
        /// `x` runs from 1 to this.
        columns: i8,
        /// `y` runs from 1 to this on one side, and from -1 down on the other.
        rows: i8,
    },
}

/// One zone of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZoneView {
    /// Its name in commands and expressions.
    pub name: String,
    /// How it keeps its cards.
    pub layout: ZoneLayout,
    /// Whether its cards are in play.
    pub in_play: bool,
    /// Whether the game asks for a table to show only how many cards it holds.
    pub count_only: bool,
    /// Whether it asks for a table to show the cards, however many they are.
    pub in_full: bool,
    /// How many cards it holds.
    pub count: usize,
    /// Whether its cards are listed in the game's own order, and not by their places.
    pub sorted: bool,
    /// The cards that the viewer saw go there, and so knows to be among the hidden ones.
    pub remembered: Vec<String>,
    /// Its cards. A pile lists only those that the viewer knows.
    pub cards: Vec<CardView>,
}

/// One card of a [`View`]. A hidden one has only its cover, place and controller.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardView {
    /// Its name or, if it is hidden, what the zone calls such a card.
    pub name: String,
    /// Whether the viewer does not know what it is.
    pub hidden: bool,
    /// Where it is, as commands take it: `p2.board[0]`. None in a pile with hidden cards.
    pub path: Option<String>,
    /// Its `x` and `y` on a grid or, on the stack, where it is to enter one.
    pub cell: Option<(i8, i8)>,
    /// Who controls it, if anyone does.
    pub controller: Option<Player>,
    /// Its card type.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The heading that it goes under, in a zone that groups its cards.
    pub group: Option<String>,
    /// Its numbers in brief, or whatever its type's `face` says.
    pub face: String,
    /// What it costs now, if a cost is printed on it.
    pub cost: Option<i32>,
    /// Whether its health is below its maximum.
    pub damaged: bool,
    /// Its printed numbers as they are now, and whatever else has changed.
    pub properties: Vec<PropertyView>,
    /// Its keywords, granted ones too.
    pub keywords: Vec<String>,
    /// The lasting effects on it, oldest first.
    pub effects: Vec<EffectView>,
    /// On the stack, what it is aimed at.
    pub targets: Vec<String>,
    /// The label that a scenario gave it. Left out of a player's view.
    pub label: Option<String>,
    /// Whether it lies face down, even if the viewer knows what it is.
    pub face_down: bool,
    /// The name of the card or player that it is attached to.
    pub host: Option<String>,
    /// In a supply, how many cards its pile has.
    pub pile: Option<i32>,
    /// What the viewer has been told of a hidden card, such as `colour R` or `rank not 1`.
    pub clues: Vec<String>,
    /// The names that those leave for it; none if they have been told nothing.
    pub could_be: Vec<String>,
    /// How to draw it. Only a [picture](Game::picture) has it, for the cards that are not hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
}

impl View {
    /// Every zone: each player's, and then the shared ones.
    pub fn zones(&self) -> impl Iterator<Item = &ZoneView> {
        self.players.iter().map(|it| &it.side).chain([&self.game]).flat_map(|side| &side.zones)
    }
}

impl Game {
    /// The table as `viewer` may know it; with `None`, all of it. If a closure that words the table
    /// fails, its error stands in place of the words, as far as [`Game::error_for`] allows.
    pub fn view(&self, viewer: Option<Player>) -> View {
        self.view_by(&Looking { game: self, viewer: viewer.into(), is_picture: false })
    }

    /// A view for a host that draws cards: each has its [`Look`]. It tells nothing of the scripts
    /// to a viewer who does not see everything, even if one fails.
    pub fn picture(&self, viewer: Viewer) -> View {
        self.view_by(&Looking { game: self, viewer, is_picture: true })
    }

    fn view_by(&self, looking: &Looking) -> View {
        let (state, viewer) = (&*self.state, looking.viewer.player());
        let rounds = self.rules().rounds.as_ref();
        let player_view = |player: Player| PlayerView {
            player,
            name: self.player_name(player),
            out: state.out & player.bit() != 0,
            partners: players_in(state.side_of(player) & !player.bit()).collect(),
            deals: state.seating.dealer == player && rounds.is_some_and(|it| it.start.is_some()),
            sitting_out: state.seating.resting & player.bit() != 0,
            has_chosen: state.sealed.iter().any(|sealed| sealed.player == player),
            side: looking.side(Some(player)),
        };
        View {
            viewer,
            turn: state.turn,
            current: state.current,
            focused: state.focus,
            winner: state.outcome.map(|outcome| outcome.to_string()),
            standings: self.standings().map(<[_]>::to_vec),
            awaiting: self.awaiting(),
            round: rounds.map(|rounds| (rounds.unit.clone(), self.round())),
            game: looking.side(None),
            players: state.seats().map(player_view).collect(),
            decision: (looking.viewer != Viewer::Spectator)
                .then(|| self.decision_for(viewer))
                .flatten(),
        }
    }

    fn face_of(&self, def: DefId) -> CardView {
        let mut state = self.state.copy();
        let card = state.create(self.rules(), def, Some(Player(0)));
        let game = Self { state: Kept::Whole(state.into()), ..self.clone() };
        let mut face =
            Looking { game: &game, viewer: Viewer::Everything, is_picture: false }.card(card, None);
        // Its closures may count on a card that lies somewhere.
        if game.rules()[game.state[card].kind]
            .face
            .as_ref()
            .is_some_and(|it| game.call_about(it, card).is_err())
        {
            face.face.clear();
        }
        let painter = look::Painter { game: &game, viewer: Viewer::Everything, card };
        let mut look = painter.usual(&face);
        painter.refine(&mut look).ok();
        CardView { look: Some(look), ..face }
    }
}

impl Pack {
    /// Every card as it is printed, with its [`Look`], in the order of [`Pack::cards`].
    ///
    /// # Errors
    /// [`Error::Script`](crate::Error::Script) if the cards that every game starts with cannot be laid out.
    pub fn faces(&self) -> Result<Vec<CardView>> {
        let game = Game::bare(self)?;
        Ok(self.rules().cards().map(|(def, _)| game.face_of(def)).collect())
    }
}

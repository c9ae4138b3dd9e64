//! A game as numbers, for a learner: what a seat knows as a fixed row, and its answers as fixed actions.
//! Both follow from the pack's declarations alone.

mod actions;
mod choosing;
mod labels;
mod observation;
mod slots;

use actions::Actions;
pub use choosing::Choosing;
use labels::Labels;
use observation::{Pen, Sight};
use slots::Slots;

use crate::error::{Error, Result};
use crate::game::{Game, Setup};
use crate::kernel::rules::Player;
use crate::kernel::state::Verdict;
use crate::pack::Pack;

/// The observations, actions and rewards of a pack's games at a table of some size.
///
/// ```
/// # use cardwright_engine::{Encoding, Game, Pack, Setup, Source};
/// let script = r#"
///     action("resign").finishes().run(|| win(foe));
///     action("prevail").finishes().run(|| win(you));
///     stage("main").moves(["resign", "prevail"]);
///     turn(["main"]);
/// "#;
/// let pack = Pack::load(&[Source::new("easy").script("game.rhai", script)])?;
/// let (encoding, mut game) = (Encoding::new(&pack, &Setup::default())?, Game::new(&pack, &Setup::default())?);
/// let prevail = encoding.actions().iter().position(|name| name == "move prevail").unwrap();
/// let option = encoding.choosing(&game)?.unwrap().take(prevail)?;
/// game.choose(option.unwrap())?;
/// assert_eq!(Encoding::rewards(&game), Some(vec![1.0, -1.0]));
/// # Ok::<(), cardwright_engine::Error>(())
/// ```
pub struct Encoding {
    pack: Pack,
    players: u8,
    actions: Actions,
    labels: Labels,
    features: Vec<String>,
}

impl Encoding {
    /// For the games that start from `setup`, whatever their seeds.
    ///
    /// # Errors
    /// As for [`Game::new`].
    pub fn new(pack: &Pack, setup: &Setup) -> Result<Self> {
        let game = Game::unstarted(pack, setup)?;
        let actions = Actions::new(pack.rules(), Slots::new(pack.rules(), &game.state));
        let labels = Labels::new(pack.rules(), &actions);
        // The names come from the code that writes the numbers, so the two cannot part.
        let mut features = Vec::new();
        let pen = Pen { numbers: &mut Vec::new(), names: Some(&mut features) };
        Sight { labels: &labels, actions: &actions, game: &game, viewer: Player(0) }
            .write(pen, None);
        Ok(Self { pack: pack.clone(), players: game.state.players, actions, labels, features })
    }

    /// The seats.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players).map(Player)
    }

    /// What each action means. Seats are counted from that of whoever acts: `me`, `me+1` and so on.
    pub fn actions(&self) -> &[String] {
        &self.actions.names
    }

    /// What each number of an observation means.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The pending decision as steps to take; `None` unless a player has something to choose from.
    ///
    /// # Errors
    /// [`Error::Malformed`] for a game of another pack, or at another table.
    pub fn choosing(&self, game: &Game) -> Result<Option<Choosing>> {
        self.admit(game)?;
        Ok(Choosing::new(&self.actions, game))
    }

    /// Appends all that `player` knows to `numbers`, with how far they have come in `choosing` if that is theirs.
    ///
    /// # Errors
    /// As for [`Encoding::choosing`], and if they are not at the table.
    pub fn observe(
        &self,
        game: &Game,
        player: Player,
        choosing: Option<&Choosing>,
        numbers: &mut Vec<f32>,
    ) -> Result<()> {
        self.admit(game)?;
        if player.0 >= self.players {
            return Err(Error::Malformed(format!("there is no {player} at this table")));
        }
        let choosing = choosing.filter(|it| it.player() == player);
        let sight = Sight { labels: &self.labels, actions: &self.actions, game, viewer: player };
        sight.write(Pen { numbers, names: None }, choosing);
        Ok(())
    }

    /// What a finished game is worth to each seat. A payoff, and the score of a game with one side, count
    /// as they are. Otherwise it runs evenly from 1 for the first side to -1 for the last.
    pub fn rewards(game: &Game) -> Option<Vec<f64>> {
        let (state, scoring) = (&*game.state, game.rules().results.scoring.as_ref());
        let ending = state.ending.as_ref()?;
        let leaders = state.all_sides().map(|side| side.trailing_zeros() as usize);
        let ranks: Vec<u8> = leaders.map(|seat| ending.standings[seat].rank).collect();
        let rewards = ending.standings.iter().map(|own| match (scoring, own.score) {
            (Some(scoring), Some(score)) if scoring.is_payoff || ranks.len() == 1 => {
                score as f64 * if scoring.lowest_wins { -1.0 } else { 1.0 } + 0.0
            }
            _ if ranks.len() == 1 => {
                f64::from(i8::from(own.won) - i8::from(ending.verdict == Verdict::Lost))
            }
            _ => {
                let lead: i32 = ranks.iter().map(|rank| rank.cmp(&own.rank) as i32).sum();
                f64::from(lead) / (ranks.len() - 1) as f64
            }
        });
        Some(rewards.collect())
    }

    fn admit(&self, game: &Game) -> Result<()> {
        if std::ptr::eq(game.rules(), self.pack.rules()) && game.state.players == self.players {
            return Ok(());
        }
        Err(Error::Malformed("the encoding is for another pack, or another table".to_owned()))
    }
}

impl std::fmt::Debug for Encoding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Encoding").field(&self.pack).finish()
    }
}

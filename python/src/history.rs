//! A game with its trace and every step to undo, which cost nothing until they are asked for.
//!
//! Steps by index go to a quick game, and only their indexes are noted. When somebody wants more, the
//! same steps are given to a full game.

use std::sync::Arc;

use cardwright_engine::{Error, Game, Pack, Result, Setup};

#[derive(Clone)]
pub struct History {
    /// The game as it stands. It is a quick one if there are any `untold` steps.
    now: Game,
    told: Told,
    untold: Vec<usize>,
    /// The full game before each input that it has had, latest first.
    earlier: rpds::ListSync<Game>,
}

/// Where the full game is.
#[derive(Clone)]
enum Told {
    Unbegun(Arc<Setup>),
    Behind(Box<Game>),
    Now,
}

impl History {
    pub fn begin(pack: &Pack, mut setup: Setup) -> Result<Self> {
        setup.quick = true;
        let now = Game::new(pack, &setup)?;
        setup.quick = false;
        Ok(Self { told: Told::Unbegun(Arc::new(setup)), ..Self::of(now) })
    }

    pub fn of(now: Game) -> Self {
        Self { now, told: Told::Now, untold: Vec::new(), earlier: rpds::List::new_sync() }
    }

    /// The game, which may have no trace.
    #[inline]
    pub fn now(&self) -> &Game {
        &self.now
    }

    #[inline]
    pub fn choose(&mut self, option: usize) -> Result<()> {
        if matches!(self.told, Told::Now) {
            let quick = self.now.quickened();
            self.told = Told::Behind(Box::new(std::mem::replace(&mut self.now, quick)));
        }
        self.now.choose(option).map(|()| self.untold.push(option))
    }

    /// The game with its trace.
    pub fn full(&mut self) -> Result<&Game> {
        let mut game = match &self.told {
            Told::Now => return Ok(&self.now),
            Told::Behind(game) => Game::clone(game),
            Told::Unbegun(setup) => Game::new(self.now.pack(), setup)?,
        };
        let mut earlier = self.earlier.clone();
        for &option in &self.untold {
            earlier.push_front_mut(game.clone());
            game.choose(option)?;
        }
        *self = Self { earlier, ..Self::of(game) };
        Ok(&self.now)
    }

    /// Gives the full game an input. If that changes it, it is one step to undo.
    pub fn change<T>(&mut self, input: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        let mut game = self.full()?.clone();
        let result = input(&mut game)?;
        let before = std::mem::replace(&mut self.now, game);
        if before.trace_length() != self.now.trace_length() || before != self.now {
            // A clone holds only what it does not share with the games before it.
            self.earlier.push_front_mut(before.clone());
        }
        Ok(result)
    }

    pub fn steps(&self) -> usize {
        self.earlier.len() + self.untold.len()
    }

    pub fn undo(&mut self, steps: usize) -> Result<()> {
        if steps > self.steps() {
            let most = cardwright_engine::text::counted(self.steps(), "step");
            return Err(Error::Refused(format!("only {most} can be undone")));
        }
        self.full()?;
        for _ in 0..steps {
            self.earlier.first().into_iter().for_each(|game| self.now = game.clone());
            self.earlier.drop_first_mut();
        }
        Ok(())
    }
}

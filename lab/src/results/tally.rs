//! The counts for the games under one pack.

use std::collections::BTreeMap;

use cardwright_engine::text::file_name;
use cardwright_engine::{Error, Summary, Verdict};
use serde::{Deserialize, Serialize};

use super::Add;
use super::add::add_fields;
use super::numbers::{Endings, Sums};

/// Wins among some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub wins: u64,
    pub games: u64,
}
add_fields!(Count { wins, games });

impl Count {
    #[inline]
    pub fn count(&mut self, won: bool) {
        self.wins += u64::from(won);
        self.games += 1;
    }
}

/// Counts a game among those with as many cards drawn; past 64, with about as many.
#[inline(always)]
pub fn count_by_draws(counts: &mut Vec<Count>, drawn: u64, won: bool) {
    #[cold]
    fn count_rare(counts: &mut Vec<Count>, drawn: u64, won: bool) {
        let shift = (drawn | 63).ilog2() - 5;
        let stratum = (32 * u64::from(shift) + (drawn >> shift)) as usize;
        counts.resize(counts.len().max(stratum + 1), Count::default());
        counts[stratum].count(won);
    }
    match counts.get_mut(drawn as usize).filter(|_| drawn < 64) {
        Some(count) => count.count(won),
        None => count_rare(counts, drawn, won),
    }
}

/// How a card was bought or drafted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taking {
    pub when_taken: Count,
    pub copies: u64,
    /// The sum of the turns in which it was first taken.
    pub first_turns: u64,
    /// The games in which it could be taken, and the times that it was not, as far as those are known.
    pub offered: u64,
    pub passed_over: u64,
}
add_fields!(Taking { when_taken, copies, first_turns, offered, passed_over });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardCounts {
    pub when_drawn: Count,
    pub when_played: Count,
    pub plays: u64,
    /// How many cards its entrant drew in the games in which it was drawn.
    pub drawn_among: u64,
    /// Those games, as [`count_by_draws`] sorts them.
    #[serde(default, with = "pairs")]
    pub by_draws: Vec<Count>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taking: Taking,
}
add_fields!(CardCounts { when_drawn, when_played, plays, drawn_among, by_draws, taking });

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// As one line of `wins/games`, since there are many.
mod pairs {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Count;

    pub fn serialize<S: Serializer>(counts: &[Count], serializer: S) -> Result<S::Ok, S::Error> {
        let pairs: Vec<_> = counts.iter().map(|it| format!("{}/{}", it.wins, it.games)).collect();
        serializer.serialize_str(&pairs.join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Count>, D::Error> {
        let count = |pair: &str| {
            let (wins, games) = pair.split_once('/')?;
            Some(Count { wins: wins.parse().ok()?, games: games.parse().ok()? })
        };
        let counts: Option<_> =
            String::deserialize(deserializer)?.split_whitespace().map(count).collect();
        counts.ok_or_else(|| D::Error::custom("expected pairs such as 3/5"))
    }
}

/// Sums of the number of cards that an entrant drew in each game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardsDrawn {
    pub all: u64,
    pub in_wins: u64,
    pub squares: u64,
    /// Its games, as [`count_by_draws`] sorts them.
    #[serde(default, with = "pairs")]
    pub by_draws: Vec<Count>,
}
add_fields!(CardsDrawn { all, in_wins, squares, by_draws });

/// A game that ends in a script error counts in `games`, `errors` and `failures`, and nowhere else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    /// This and the other lists have one item for each entrant, unless they say otherwise.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub errors: u64,
    pub moves: u64,
    /// The games that it played to their end.
    pub finished: Vec<u64>,
    pub going_first: Vec<Count>,
    /// Its games with each other entrant at the table.
    pub matchups: Vec<Vec<Count>>,
    pub cards: Vec<BTreeMap<String, CardCounts>>,
    pub cards_drawn: Vec<CardsDrawn>,
    /// For each seat.
    pub seat_wins: Vec<u64>,
    /// How many games took 0, 1, 2, ... turns.
    pub lengths: Vec<u64>,
    pub failures: Failures,
    /// The solo and co-operative games that were lost, and that ended with only a score.
    #[serde(default)]
    pub losses: u64,
    #[serde(default)]
    pub scored: u64,
    /// The winners of each game but for its first.
    #[serde(default)]
    pub shared_wins: u64,
    /// The games in which everyone was on one side.
    #[serde(default)]
    pub together: u64,
    /// These two are empty if no game had any.
    #[serde(default)]
    pub scores: Vec<Sums>,
    #[serde(default)]
    pub measures: BTreeMap<String, Vec<Sums>>,
    #[serde(default)]
    pub endings: Endings,
}
add_fields!(Tally {
    games,
    wins,
    draws,
    errors,
    moves,
    finished,
    going_first,
    matchups,
    cards,
    cards_drawn,
    seat_wins,
    lengths,
    failures,
    losses,
    scored,
    shared_wins,
    together,
    scores,
    measures,
    endings
});

impl Tally {
    pub fn new(entrants: usize, seats: usize) -> Self {
        Self {
            games: 0,
            wins: vec![0; entrants],
            draws: 0,
            errors: 0,
            moves: 0,
            finished: vec![0; entrants],
            going_first: vec![Count::default(); entrants],
            matchups: vec![vec![Count::default(); entrants]; entrants],
            cards: vec![BTreeMap::new(); entrants],
            cards_drawn: vec![CardsDrawn::default(); entrants],
            seat_wins: vec![0; seats],
            lengths: Vec::new(),
            ..Self::default()
        }
    }

    /// `drawn` is how many cards each seat drew.
    pub fn count_game(&mut self, seating: &[usize], game: &Summary, drawn: &[u64], length: u32) {
        let standings = game.standings();
        let winners = standings.iter().filter(|standing| standing.won).count();
        self.games += 1;
        match game.verdict() {
            Verdict::Won => self.shared_wins += winners as u64 - 1,
            Verdict::Lost => self.losses += 1,
            Verdict::Scored => self.scored += 1,
            _ => self.draws += 1,
        }
        self.together += u64::from(game.one_side);
        self.moves += game.moves;
        game.ending().into_iter().for_each(|reason| self.endings.count(reason));
        self.going_first[seating[0]].count(standings[0].won);
        for (seat, &entrant) in seating.iter().enumerate() {
            let won = standings[seat].won;
            if let Some(score) = standings[seat].score {
                self.scores.resize(self.wins.len(), Sums::default());
                self.scores[entrant].count(score as f64);
            }
            self.wins[entrant] += u64::from(won);
            self.seat_wins[seat] += u64::from(won);
            self.finished[entrant] += 1;
            let (all, sums) = (drawn[seat], &mut self.cards_drawn[entrant]);
            sums.all += all;
            sums.in_wins += all * u64::from(won);
            sums.squares += all * all;
            count_by_draws(&mut sums.by_draws, all, won);
            seating
                .iter()
                .filter(|&&other| other != entrant)
                .for_each(|&other| self.matchups[entrant][other].count(won));
        }
        let turns = length as usize;
        self.lengths.resize(self.lengths.len().max(turns + 1), 0);
        self.lengths[turns] += 1;
    }

    /// `names` are those of the game's measures.
    pub fn count_measures(&mut self, seating: &[usize], game: &Summary, names: &[String]) {
        for (name, values) in names.iter().zip(&game.measures) {
            let sums = self
                .measures
                .entry(name.clone())
                .or_insert_with(|| vec![Sums::default(); self.wins.len()]);
            for (&entrant, value) in seating.iter().zip(values) {
                value.iter().for_each(|&value| sums[entrant].count(value));
            }
        }
    }

    /// The games that somebody won.
    pub fn won(&self) -> u64 {
        [self.errors, self.draws, self.losses, self.scored]
            .into_iter()
            .fold(self.games, u64::saturating_sub)
    }

    pub fn count_failure(&mut self, number: u64, error: &Error) {
        self.games += 1;
        self.errors += 1;
        // One entry for each place, however its message varies, so that the list cannot grow with the games.
        let location =
            if let Error::Script(diagnostic) = error { diagnostic.location.as_ref() } else { None };
        let place = location.map(|at| format!("{}:{}:{}", file_name(&at.file), at.line, at.column));
        self.failures.include(&FailedGames {
            place,
            games: 1,
            first_game: number,
            error: error.to_string(),
        });
    }

    /// Whether it has the lists that [`Tally::new`] gives, and its totals agree.
    pub fn is_sound(&self, entrants: usize, seats: usize) -> bool {
        let sum = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
        let lists = [
            self.wins.len(),
            self.finished.len(),
            self.going_first.len(),
            self.matchups.len(),
            self.cards.len(),
            self.cards_drawn.len(),
        ];
        let unwon = sum(&[self.draws, self.losses, self.scored]);
        let ended = (sum(&self.wins) + unwon).saturating_sub(self.shared_wins.into());
        let numbers = self.measures.values().chain(Some(&self.scores).filter(|it| !it.is_empty()));
        let rows = self.matchups.iter().map(Vec::len).chain(numbers.map(Vec::len));
        lists.into_iter().chain(rows).all(|length| length == entrants)
            && self.seat_wins.len() == seats
            && ended + u128::from(self.errors) == self.games.into()
            && (sum(&self.lengths), sum(&self.seat_wins)) == (ended, sum(&self.wins))
            && sum(&self.finished) == ended * seats as u128
    }
}

/// The games that ended in a script error at one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FailedGames {
    /// The file's name, the line and the column, if the error has them.
    pub place: Option<String>,
    /// How many there were.
    pub games: u64,
    /// The number of the first.
    pub first_game: u64,
    /// Its error in full.
    pub error: String,
}

/// In the order of their first games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failures(pub Vec<FailedGames>);

impl Failures {
    fn include(&mut self, new: &FailedGames) {
        match self.0.iter_mut().find(|known| known.place == new.place) {
            Some(known) if known.first_game < new.first_game => known.games.add(&new.games),
            Some(known) => {
                *known = FailedGames { games: known.games.saturating_add(new.games), ..new.clone() }
            }
            None => self.0.push(new.clone()),
        }
        self.0.sort_by_key(|failed| failed.first_game);
    }
}

impl Add for Failures {
    fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|failed| self.include(failed));
    }
}

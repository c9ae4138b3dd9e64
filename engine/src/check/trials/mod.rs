//! Plays every card on generated boards, and whole games at random, to find what only shows in play.

mod boards;
mod card;
mod games;
mod idle;
mod reach;
mod table;

use std::rc::Rc;

use boards::{Board, PLAIN_BOARDS, Stock, is_scripted};
use reach::{Likelihood, Reach};
use rustc_hash::FxHashSet;
use table::{Crash, Observer, Table, Tried};

use super::{CheckReport, Finding, Severity};
use crate::containment::contain;
use crate::error::{Diagnostic, Error, Location, ProblemKind};
use crate::kernel::play::Dice;
use crate::kernel::rules::{DefId, Player};
use crate::pack::Pack;

/// How many random boards there are, and how many of them every scripted card is tried on.
const RANDOM_BOARDS: u64 = 48;
const BOARDS_FOR_ALL: usize = 2;
const GAMES: u64 = 6;
/// With those that look for a crash of the game's own rules that was seen on a generated board.
const MOST_GAMES: u64 = 30;

struct Trials<'a> {
    pack: &'a Pack,
    observer: Rc<Observer>,
    findings: &'a mut Vec<Finding>,
    /// Where scripts have crashed, and where a counter's floor has cut a write.
    places: FxHashSet<Option<Location>>,
    cut_places: FxHashSet<Option<Location>>,
    /// The cards that have crashed, which are kept off other cards' boards.
    crashed: FxHashSet<DefId>,
    /// The cards that have crashed only on boards that the game may never reach.
    doubted: FxHashSet<DefId>,
    /// The first of such crashes at each place, where the board is not ruled out.
    unconfirmed: Vec<Crash>,
    /// The game's own rules have failed on a generated board.
    suspects_rules: bool,
    reach: Reach,
    real_boards: Vec<Table>,
    games_played: usize,
    answers_left: usize,
}

pub fn run(pack: &Pack, report: &mut CheckReport) {
    let rules = pack.rules();
    let mut trials = Trials {
        pack,
        observer: Rc::new(Observer::new(rules)),
        findings: &mut report.findings,
        places: FxHashSet::default(),
        cut_places: FxHashSet::default(),
        crashed: FxHashSet::default(),
        doubted: FxHashSet::default(),
        unconfirmed: Vec::new(),
        suspects_rules: false,
        reach: Reach::default(),
        real_boards: Vec::new(),
        games_played: 0,
        answers_left: games::ANSWERS_IN_ALL_GAMES,
    };
    let cards: Vec<DefId> = rules
        .cards()
        .filter(|(_, def)| def.fixture.is_none() || is_scripted(def))
        .map(|(id, _)| id)
        .collect();
    let scripted: Vec<DefId> =
        cards.iter().copied().filter(|&card| is_scripted(&rules[card])).collect();
    let game_crashes = trials.play_games(0..GAMES);
    trials.show_real_boards();

    let plain = trials.lay_out(PLAIN_BOARDS, &Stock::of(rules, |_| true).plain(rules));
    for &card in &cards {
        let boards = if is_scripted(&rules[card]) { plain.len() } else { 1 };
        trials.try_on(plain.iter().take(boards), card);
    }
    report.cards_played = if plain.is_empty() { 0 } else { cards.len() };

    let sound = Stock::of(rules, |card| !trials.crashed.contains(&card));
    let random = trials.lay_out((1..=RANDOM_BOARDS).map(Board::Random), &sound);
    let mut boards = random.iter().cycle();
    for &card in &scripted {
        trials.try_on(boards.by_ref().take(BOARDS_FOR_ALL), card);
    }
    for board in &mut trials.real_boards {
        let mut furnished = board.clone();
        if trials.reach.furnish(&mut furnished).is_ok() {
            *board = furnished;
        }
    }
    let real = trials.real_boards.clone();
    let mut boards = real.iter().cycle();
    for &card in scripted.iter().filter(|_| !rules.has_module) {
        let count = if trials.doubted.contains(&card) { real.len() } else { BOARDS_FOR_ALL };
        trials.try_on(boards.by_ref().take(count), card);
    }
    // Only now, since a board has a much shorter scenario for the same crash.
    game_crashes.iter().for_each(|crash| trials.judge(crash));
    if game_crashes.is_empty() && (trials.suspects_rules || !trials.unconfirmed.is_empty()) {
        trials.play_games(GAMES..MOST_GAMES).iter().for_each(|crash| trials.judge(crash));
    }
    trials.find_idle(&scripted, &random);
    trials.report_unconfirmed();
    report.games_played = trials.games_played;
}

impl Trials<'_> {
    fn lay_out(&mut self, boards: impl IntoIterator<Item = Board>, stock: &Stock) -> Vec<Table> {
        let tables = boards.into_iter().filter_map(|board| {
            let table = self.guarded(|trials| {
                let mut table = board.lay_out(trials.pack, stock, &trials.observer)?;
                table.iter_mut().try_for_each(|table| trials.reach.furnish(table))?;
                Ok(table)
            });
            table.map_err(|crash| self.judge(&crash)).ok().flatten()
        });
        tables.collect()
    }

    fn try_on<'t>(&mut self, boards: impl Iterator<Item = &'t Table>, card: DefId) {
        boards.for_each(|board| self.try_card(board, card, 0, |_| Ok(())));
    }

    fn try_card(
        &mut self,
        board: &Table,
        card: DefId,
        attempt: u64,
        prepare: impl FnOnce(&mut Table) -> Tried,
    ) {
        // A crash may take long to show, and a card's first is mostly behind its others.
        if self.crashed.contains(&card) {
            return;
        }
        let mut table = board.clone();
        let state = &table.game.state;
        let mut dice = Dice::new(Dice::mix(attempt, card.0.into()) ^ state.entities.len() as u64);
        let first = if state.sandbox { Player(0) } else { state.focus };
        let player = if attempt % 4 == 3 { state.after(first) } else { first };
        let tried = self.guarded(|_| {
            prepare(&mut table).and_then(|()| card::try_card(table, card, player, &mut dice))
        });
        if let Err(crash) = tried {
            self.judge(&crash);
        }
    }

    /// Runs one trial. Reports a panic in it, and the writes that were cut before it began.
    fn guarded<T: Default>(&mut self, trial: impl FnOnce(&mut Self) -> Tried<T>) -> Tried<T> {
        self.report_cuts();
        contain(|| Ok::<_, Error>(trial(self))).unwrap_or_else(|error| {
            let finding = Finding::error(Diagnostic::new(error.to_string(), None));
            self.findings.extend(self.places.insert(None).then_some(finding));
            Ok(T::default())
        })
    }

    /// Whether the game's own rules failed, and no card or effect. They may count on anything that
    /// holds in a real game, such as hands of equal size, unless the script says what that is.
    fn is_excused(&self, crash: &Crash) -> bool {
        let rules = self.pack.rules();
        let is_rule = |name: &String| rules.standing.iter().any(|&rule| rules[rule].name == *name);
        crash.board.is_some()
            && !rules.has_module
            && rules.possible.is_empty()
            && crash.diagnostic.cards.first().is_none_or(is_rule)
    }

    fn likelihood(&self, crash: &Crash) -> Likelihood {
        crash.board.as_ref().map_or(Likelihood::Possible, |board| self.reach.likelihood(board))
    }

    /// Reports a crash if the game can come to it.
    fn judge(&mut self, crash: &Crash) {
        let (rules, diagnostic) = (self.pack.rules(), &crash.diagnostic);
        let cards = diagnostic.cards.iter().filter_map(|name| rules.named(name).card);
        if self.is_excused(crash) {
            self.suspects_rules = true;
            return self.doubted.extend(cards);
        }
        let likelihood = self.likelihood(crash);
        if likelihood == Likelihood::Possible {
            self.crashed.extend(cards);
            // Players who try might end a game that random ones cannot.
            let is_endless = diagnostic.kind == ProblemKind::NeverWon;
            return self
                .report(crash, if is_endless { Severity::Warning } else { Severity::Error });
        }
        self.doubted.extend(cards);
        let is_new =
            self.unconfirmed.iter().all(|other| other.diagnostic.location != diagnostic.location);
        self.unconfirmed
            .extend((likelihood == Likelihood::Unseen && is_new).then(|| crash.clone()));
    }

    /// Reports a crash, unless one has been at that place before.
    fn report(&mut self, crash: &Crash, severity: Severity) {
        if self.places.insert(crash.diagnostic.location.clone()) {
            let (mut diagnostic, scenario) = (crash.diagnostic.clone(), crash.scenario(self.pack));
            if self.likelihood(crash) == Likelihood::Unseen {
                diagnostic.help = Some(
                    "no random game had so few cards in a hand or deck; if no game can, say so with sandbox().requires(...)".to_owned(),
                );
            }
            self.findings.push(Finding { severity, diagnostic, scenario });
        }
    }

    /// Play goes on if the table cannot be worded or drawn, so those are only warnings.
    fn show_real_boards(&mut self) {
        let mut places = FxHashSet::default();
        let mistakes = self.real_boards.iter().flat_map(|board| board.game.mistakes_in_showing());
        let distinct = mistakes.filter(|mistake| places.insert(mistake.location.clone()));
        self.findings.extend(distinct.map(Finding::warning));
    }

    /// Later games may have shown that the board is possible after all.
    fn report_unconfirmed(&mut self) {
        self.report_cuts();
        for crash in std::mem::take(&mut self.unconfirmed) {
            let is_certain = self.likelihood(&crash) == Likelihood::Possible;
            self.report(&crash, if is_certain { Severity::Error } else { Severity::Warning });
        }
    }

    fn report_cuts(&mut self) {
        for cut in self.observer.cuts.take() {
            if !self.cut_places.contains(&cut.diagnostic.location)
                && !self.is_excused(&cut)
                && self.likelihood(&cut) == Likelihood::Possible
            {
                self.cut_places.insert(cut.diagnostic.location.clone());
                self.findings.push(Finding::warning(cut.diagnostic));
            }
        }
    }
}

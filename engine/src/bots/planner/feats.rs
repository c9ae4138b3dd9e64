//! The worst that a player can do in one turn: go round for ever, or deal the most damage.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::{self, Fork, Then};
use super::walk::{Reached, Route, Walker};
use crate::bots::lookahead::Lookahead;
use crate::bots::{habits, life};
use crate::error::{Error, ProblemKind, Result};
use crate::game::Game;
use crate::game::resample::World;
use crate::kernel::play::{Choice, Topic};
use crate::kernel::rules::Player;
use crate::kernel::state::State;

/// The most lines of each length that are played on, and the longest.
const WIDEST: usize = 24;
const DEEPEST: usize = 14;
/// The most answers in one round of a loop, and how often the same ones are tried as one.
const LONGEST_ROUND: usize = 6;
const MOST_TRIES: u32 = 3;
/// Moves that can be made so many times over count as a loop.
const ROUNDS: usize = 40;
/// The rounds of a loop that are shown, unless it wins within the second number of them.
const SHOWN_ROUNDS: (usize, usize) = (3, 200);

/// Something that the player to move can do in this turn, if the others stand by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feat {
    /// What sort it is.
    pub kind: FeatKind,
    /// The commands that do it in this game.
    pub commands: Vec<String>,
    /// The life that they take from the rival who has least.
    pub damage: i64,
    /// Whether they win the game.
    pub wins: bool,
}

/// The sorts of [`Feat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FeatKind {
    /// Moves that can be repeated at will. The commands go round a few times, or until they win.
    Loop,
    /// Effects that set each other off without end. The last command is a script error.
    Runaway,
    /// As much damage as was found.
    Damage,
}

struct Node {
    parent: Option<usize>,
    /// What its last answer is called in any world.
    name: u64,
    answer: Choice,
    route: Route,
    fork: Option<Fork>,
    life: i64,
}

/// Answers with their names, and how many at the end of them are to be repeated.
struct Line(Vec<(Choice, u64)>, usize);

impl Game {
    /// Searches this turn for a loop, or else for the most damage, by the shortest way. It sees hidden
    /// cards, so it is for finding faults and not for playing. Damage below `least_damage` that does not win is no feat.
    ///
    /// # Errors
    /// [`Error::Refused`] if no player is to move.
    #[doc(hidden)]
    pub fn find_feat(&self, least_damage: i64) -> Result<Option<Feat>> {
        let question = self.answerable()?;
        let player = question.asking.player.filter(|_| !self.is_mid_effect());
        let player = player.ok_or_else(|| Error::Refused("no player is to move".to_owned()))?;
        let mut ahead = Lookahead::new(self, question, player);
        let start = World { checkpoint: Arc::clone(self.checkpoint.shared()), entries: Vec::new() };
        let route = Route { start: Arc::new(start), first: None, then: Vec::new() };
        let mut walker = Walker::new(&mut ahead, self.turn());
        let fork = walker.walk(&route, Then::Pause).and_then(|reached| reached.fork);
        let life = least_life(self, &self.state, player);
        let root = Node { parent: None, name: 0, answer: Choice::TakeBack, route, fork, life };
        crate::contain(|| {
            Ok(Search { game: self, walker, nodes: vec![root], tries: FxHashMap::default() }
                .run(least_damage))
        })
    }

    /// The damage that it would take to put a player out, in a game that is won by damage.
    #[doc(hidden)]
    pub fn life(&self, player: Player) -> Option<i64> {
        let (rules, state) = (self.rules(), &*self.state);
        let is_mortal = player.0 < state.players && life::whole(rules, state, player) > 0;
        is_mortal.then(|| life::left(rules, state, player))
    }
}

/// Below 0 once the player has won.
fn least_life(game: &Game, state: &State, player: Player) -> i64 {
    let rivals = state.seats().filter(|it| state.side_of(player) & it.bit() == 0);
    let least = rivals.map(|it| life::left(game.rules(), state, it).max(0)).min().unwrap_or(0);
    match &state.ending {
        Some(ending) if ending.standings[player.index()].won => -1,
        Some(_) => i64::MAX,
        None => least,
    }
}

struct Search<'a, 'g> {
    game: &'g Game,
    walker: Walker<'a, 'g>,
    nodes: Vec<Node>,
    tries: FxHashMap<u64, u32>,
}

impl Search<'_, '_> {
    fn run(mut self, least_damage: i64) -> Option<Feat> {
        let (mut level, mut visited) = (vec![0], FxHashSet::default());
        for _ in 0..DEEPEST {
            let first = self.nodes.len();
            for parent in level {
                if let Some(feat) = self.expand(parent, &mut visited) {
                    return Some(feat);
                }
            }
            level = (first..self.nodes.len()).filter(|&it| self.nodes[it].fork.is_some()).collect();
            // Half of those that go on have done most damage, and half have most left to do.
            level.sort_by_key(|&it| self.nodes[it].life);
            if level.len() > WIDEST {
                let options =
                    |it: usize| self.nodes[it].fork.as_ref().map_or(0, |it| it.options.len());
                level[WIDEST / 2..].sort_by_key(|&it| std::cmp::Reverse(options(it)));
                level.truncate(WIDEST);
            }
        }
        let best = (1..self.nodes.len()).min_by_key(|&it| self.nodes[it].life)?;
        let is_enough = |damage: i64, wins: bool| wins || damage >= least_damage.max(1);
        let left = self.nodes[best].life;
        if !is_enough(self.nodes[0].life.saturating_sub(left), left < 0) {
            return None;
        }
        self.replay(&self.line(best, 0)).filter(|it| is_enough(it.damage, it.wins))
    }

    fn expand(&mut self, parent: usize, visited: &mut FxHashSet<u64>) -> Option<Feat> {
        let (fork, from) = (self.nodes[parent].fork.take()?, self.nodes[parent].route.clone());
        let (sight, rules) = (self.walker.guide().sight, self.walker.rules());
        let (state, mut met) =
            (fork.rest.as_ref().unwrap_or(&from.start.checkpoint), FxHashSet::default());
        for answer in
            fork.options.iter().filter(|it| met.insert(sight.option(rules, state, it))).take(200)
        {
            let (name, route) =
                (habits::name(state, 0, answer), from.answering(fork.asking, answer));
            let reached = self.walker.walk(&route, Then::Pause);
            let mut node = Node {
                parent: Some(parent),
                name,
                answer: answer.clone(),
                route,
                fork: None,
                life: i64::MAX,
            };
            let is_failure = reached.is_none();
            let mut is_new = true;
            if let Some(reached) = reached {
                node.life = least_life(self.game, &reached.state, self.walker.seat.0);
                (node.route, node.fork) = go_on(node.route, reached);
                is_new = node
                    .fork
                    .as_ref()
                    .is_none_or(|it| it.asking.topic != Topic::Move || visited.insert(it.position));
            }
            self.nodes.push(node);
            let last = self.nodes.len() - 1;
            let line =
                if is_failure { Some(self.line(last, 0)) } else { self.find_loop(last, is_new) };
            if let Some(feat) =
                line.and_then(|line| self.replay(&line)).filter(|it| it.kind != FeatKind::Damage)
            {
                return Some(feat);
            }
            self.nodes[last].fork.take_if(|_| !is_new);
        }
        None
    }

    fn line(&self, last: usize, repeated: usize) -> Line {
        let nodes =
            std::iter::successors(Some(&self.nodes[last]), |it| Some(&self.nodes[it.parent?]));
        let mut answers: Vec<_> =
            nodes.filter(|it| it.parent.is_some()).map(|it| (it.answer.clone(), it.name)).collect();
        answers.reverse();
        Line(answers, repeated)
    }

    /// Tries to repeat the last few answers, if the first of them is on offer again.
    fn find_loop(&mut self, last: usize, is_new: bool) -> Option<Line> {
        let fork = self.nodes[last].fork.as_ref().filter(|it| it.asking.topic == Topic::Move)?;
        let state = &self.nodes[last].route.start.checkpoint;
        let offered: Vec<u64> = fork.options.iter().map(|it| habits::name(state, 0, it)).collect();
        let Line(answers, _) = self.line(last, 0);
        let zones = state.zones.iter().flat_map(|zone| &zone.cards).map(|&card| &state[card]);
        let in_play = zones.filter(|it| it.is_in_play(self.walker.rules()));
        let board = in_play
            .fold(state.effects.len() as u64, |hash, it| habits::combine(hash, it.def.0.into()));
        // A position that comes back by another way has been looked at.
        let longest =
            if is_new || answers.len() < 5 { answers.len().min(LONGEST_ROUND) } else { 0 };
        let length = (1..=longest).find(|&length| {
            let cycle = &answers[answers.len() - length..];
            // Mana that was not enough for a round with these cards in play is no more so later, or in another order.
            let name = cycle
                .iter()
                .fold(board, |hash, it| hash.wrapping_add(habits::combine(1, it.1).rotate_left(7)));
            let tries = self.tries.entry(name).or_default();
            *tries += u32::from(offered.contains(&cycle[0].1));
            *tries <= MOST_TRIES && offered.contains(&cycle[0].1) && self.repeats(last, cycle)
        })?;
        Some(Line(answers, length))
    }

    fn repeats(&mut self, from: usize, cycle: &[(Choice, u64)]) -> bool {
        let (rules, player) = (self.walker.rules(), self.walker.seat.0);
        let mut route = self.nodes[from].route.clone();
        let mut fork = self.walker.walk(&route, Then::Pause).and_then(|it| it.fork);
        for (_, name) in cycle.iter().cycle().take(ROUNDS * cycle.len()) {
            let Some(asked) = fork else { return false };
            let state = asked.rest.as_ref().unwrap_or(&route.start.checkpoint);
            let Some(answer) = asked.options.iter().find(|it| habits::name(state, 0, it) == *name)
            else {
                return false;
            };
            route = route.answering(asked.asking, answer);
            let Some(mut reached) = self.walker.walk(&route, Then::Pause) else { return false };
            // A win must not cut the test short.
            life::rivals(&reached.state, player)
                .for_each(|it| life::restore(rules, &mut reached.state, it));
            (route, fork) = go_on(route, reached);
        }
        true
    }

    /// Plays a line in the real game, whose dice may differ; `None` if it does not work there.
    fn replay(&self, Line(answers, repeated): &Line) -> Option<Feat> {
        let (mut game, (player, turn)) = (self.game.clone(), self.walker.seat);
        let kind = if *repeated > 0 { FeatKind::Loop } else { FeatKind::Damage };
        let mut feat = Feat { kind, commands: Vec::new(), damage: 0, wins: false };
        let cycle =
            answers[answers.len() - repeated..].iter().cycle().take(repeated * SHOWN_ROUNDS.1);
        let mut shown = None;
        for (given, (answer, name)) in answers.iter().chain(cycle).enumerate() {
            if given == answers.len() + repeated * (SHOWN_ROUNDS.0 - 1) {
                shown = Some(feat.clone());
                if feat.damage <= 0 {
                    break;
                }
            }
            let options = &game.question.as_ref()?.options;
            let is_alike = |option: &Choice| habits::name(&game.state, 0, option) == *name;
            let same = options.iter().position(|it| it == answer && is_alike(it));
            let mut next = same.or_else(|| options.iter().position(is_alike));
            if next.is_none() {
                return shown;
            }
            while let Some(index) = next {
                feat.commands.push(game.exact_command(index).ok()?);
                match game.answer(index) {
                    Ok(()) => next = others_answer(&game, player, turn),
                    Err(Error::Script(fault)) if fault.kind == ProblemKind::Endless => {
                        return Some(Feat { kind: FeatKind::Runaway, ..feat });
                    }
                    Err(_) => return None,
                }
            }
            let left = least_life(&game, &game.state, player);
            (feat.damage, feat.wins) =
                (self.nodes[0].life.saturating_sub(left.max(0)).max(0), left < 0);
            if feat.wins {
                return Some(feat);
            }
        }
        shown.or(Some(feat))
    }
}

/// The route that goes on from where one has led, and the question there.
fn go_on(route: Route, Reached { state, fork, .. }: Reached) -> (Route, Option<Fork>) {
    match fork {
        Some(fork) if fork.asking.topic == Topic::Move => (Route::from(state), Some(fork)),
        Some(fork) => (route, Some(Fork { rest: Some(state), ..fork })),
        None => (route, None),
    }
}

/// The answer by which another player stands by, if one is being asked in this turn.
fn others_answer(game: &Game, player: Player, turn: u32) -> Option<usize> {
    let question = game
        .question
        .as_ref()
        .filter(|it| it.asking.player != Some(player) && game.turn() == turn)?;
    match question.asking.topic {
        Topic::Move => {
            guide::idle(game.rules(), question.options.len(), &|it| question.options[it].clone())
        }
        _ => Some(0),
    }
}

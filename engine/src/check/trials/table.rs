//! A game that remembers how it came about, so that a crash can be told as a scenario.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::error::{Diagnostic, Error, ProblemKind};
use crate::game::{Game, Setup};
use crate::kernel::play::{Choice, Dice, Move, Topic, Watch};
use crate::kernel::rules::{DefId, EntityId, Player, Rules, ZoneId};
use crate::pack::Pack;
use crate::text::quote;

/// What a scenario calls the card on trial.
pub const LABEL: &str = "tried";
/// A longer scenario would help nobody.
const LONGEST_SCENARIO: usize = 3_000;
const LONGEST_SHORTENED: usize = 150;

#[derive(Clone)]
pub enum Start {
    Sandbox {
        fatigue: bool,
        seed: u64,
        faction: Option<String>,
    },
    /// With the pack's decks of these names, or else its default ones.
    New {
        decks: Vec<String>,
        seed: u64,
    },
}

#[derive(Clone)]
pub enum Step {
    Add {
        player: Player,
        zone: ZoneId,
        card: DefId,
        is_tried: bool,
    },
    /// A place and an expression.
    Set(String, String),
    /// Lets a sandbox that waits play on.
    GoOn,
    Eval(String),
    /// An index into the pending question's options.
    Answer(usize),
    /// An answer as it is typed, which still means the same when other cards are taken away.
    Typed(String),
}

/// What all the tables of a check report to.
pub struct Observer {
    pub watch: Arc<Watch>,
    /// The writes that a counter's floor has cut, which stop nothing.
    pub cuts: RefCell<Vec<Crash>>,
}

impl Observer {
    pub fn new(rules: &Rules) -> Self {
        Self { watch: Arc::new(Watch::new(rules)), cuts: RefCell::default() }
    }
}

#[derive(Clone)]
pub struct Crash {
    pub diagnostic: Diagnostic,
    /// The last position between moves, if the game was not played by its rules alone.
    pub board: Option<Game>,
    start: Start,
    steps: rpds::List<Step>,
}

pub type Tried<T = ()> = Result<T, Box<Crash>>;

#[derive(Clone)]
pub struct Table {
    pub game: Game,
    /// As for [`Crash::board`].
    board: Option<Game>,
    observer: Rc<Observer>,
    start: Start,
    /// Latest first.
    steps: rpds::List<Step>,
}

impl Start {
    fn game(&self, pack: &Pack) -> crate::Result<Game> {
        let (Self::Sandbox { seed, .. } | Self::New { seed, .. }) = *self;
        let mut setup = Setup { seed, trace: false, ..Setup::default() };
        match self {
            Self::Sandbox { fatigue, faction, .. } => {
                Game::sandbox(pack, &setup, faction.as_deref().as_slice(), *fatigue)
            }
            Self::New { decks, .. } => {
                setup.decks =
                    decks.iter().map(|name| pack.deck(name)).collect::<crate::Result<_>>()?;
                Game::new(pack, &setup)
            }
        }
    }

    fn command(&self) -> String {
        let (mut words, seed) = match self {
            Self::Sandbox { fatigue, seed, faction } => {
                let words = ["sandbox".to_owned()].into_iter().chain(faction.as_deref().map(quote));
                (words.chain(fatigue.then(|| "--fatigue".to_owned())).collect::<Vec<_>>(), *seed)
            }
            Self::New { decks, seed } => (
                ["new".to_owned()]
                    .into_iter()
                    .chain(decks.iter().map(|deck| quote(deck)))
                    .collect(),
                *seed,
            ),
        };
        words.extend(
            (seed != 0 || matches!(self, Self::New { .. })).then(|| format!("--seed {seed}")),
        );
        words.join(" ")
    }
}

impl Step {
    pub fn set(place: impl Into<String>, value: impl ToString) -> Self {
        Self::Set(place.into(), value.to_string())
    }

    fn take(&self, game: &mut Game) -> crate::Result<()> {
        match self {
            &Self::Add { player, zone, card, is_tried } => {
                let pack = game.pack().clone();
                game.add(
                    player,
                    &pack.rules()[zone].name,
                    &pack.rules()[card].key,
                    is_tried.then_some(LABEL),
                )
            }
            Self::Set(place, value) => game.set(place, value),
            Self::GoOn => game.go_on(),
            Self::Eval(source) => game.eval(source).map(drop),
            Self::Answer(index) => game.answer(*index),
            Self::Typed(command) => match command.strip_prefix("pick ") {
                Some(answer) => game.pick(answer),
                None => game.act(command),
            },
        }
    }

    fn command(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        Some(match self {
            &Self::Add { player, zone, card, is_tried } => {
                let label = if is_tried { format!(" as {LABEL}") } else { String::new() };
                format!(
                    "add {player} {} {}{label}",
                    rules[zone].name.replace(' ', "_"),
                    quote(&rules[card].key)
                )
            }
            Self::Set(place, value) => format!("set {place} = {value}"),
            Self::GoOn => ":continue".to_owned(),
            Self::Eval(source) => format!("eval {source}"),
            Self::Typed(command) => command.clone(),
            Self::Answer(index) => {
                let question = game.question.as_deref()?;
                match question.options[*index] {
                    Choice::Move(_) => game.commands(&moves(game)).into_iter().nth(*index)?,
                    _ => {
                        game.listed(question)
                            .into_iter()
                            .find(|(listed, _)| listed == index)?
                            .1
                            .command
                    }
                }
            }
        })
    }
}

fn moves(game: &Game) -> Vec<Move> {
    let options = game.question.iter().flat_map(|question| &question.options);
    options
        .filter_map(|choice| if let Choice::Move(legal) = choice { Some(*legal) } else { None })
        .collect()
}

impl Crash {
    pub fn scenario(&self, pack: &Pack) -> Option<String> {
        if self.steps.len() > LONGEST_SCENARIO {
            return None;
        }
        let mut typed: Vec<(Step, String)> = Vec::new();
        if let Ok(mut game) = self.start.game(pack) {
            let (start, steps) = (game.clone(), self.steps.iter().collect::<Vec<_>>());
            for (later, step) in steps.into_iter().enumerate().rev() {
                let command = step.command(&game)?;
                let kept = if let Step::Answer(_) = step {
                    Step::Typed(command.clone())
                } else {
                    step.clone()
                };
                typed.push((kept, command));
                if later > 0 {
                    step.take(&mut game).ok()?;
                }
            }
            self.shorten(&start, &mut typed);
        }
        let lines =
            [self.start.command()].into_iter().chain(typed.into_iter().map(|(_, line)| line));
        Some(lines.map(|line| line + "\n").collect())
    }

    /// Leaves out each step that the crash happens without, unless replaying it would take long.
    fn shorten(&self, start: &Game, steps: &mut Vec<(Step, String)>) {
        if steps.len() > LONGEST_SHORTENED || self.diagnostic.kind == ProblemKind::Endless {
            return;
        }
        for left_out in (0..steps.len().saturating_sub(1)).rev() {
            let mut game = start.clone();
            let mut rest = steps.iter().enumerate().filter(|(index, _)| *index != left_out);
            let failure =
                rest.find_map(|(index, (step, _))| Some((index, step.take(&mut game).err()?)));
            if matches!(failure, Some((index, Error::Script(again))) if index + 1 == steps.len() && *again == self.diagnostic)
            {
                steps.remove(left_out);
            }
        }
    }
}

impl Table {
    /// `None` if the pack has no such game, for want of legal decks say.
    pub fn open(pack: &Pack, start: Start, observer: &Rc<Observer>) -> Tried<Option<Self>> {
        let steps = rpds::List::new();
        match start.game(pack) {
            Ok(game) => {
                let game = Game { watch: Some(Arc::clone(&observer.watch)), ..game };
                let board = game.is_sandbox().then(|| game.clone());
                let table = Self { game, board, observer: Rc::clone(observer), start, steps };
                table.note_cuts();
                Ok(Some(table))
            }
            Err(error) => fault(error).map_or(Ok(None), |diagnostic| {
                Err(Box::new(Crash { diagnostic, board: None, start, steps }))
            }),
        }
    }

    /// A copy of a real game, which edits may take where its rules cannot.
    pub fn to_be_edited(&self) -> Self {
        Self { board: Some(self.game.clone()), ..self.clone() }
    }

    /// Gives whether the rules allowed it.
    pub fn take(&mut self, step: Step) -> Tried<bool> {
        let Err(error) = step.take(&mut self.game) else {
            self.steps.push_front_mut(step);
            self.note_cuts();
            if self.board.is_some() && !self.game.is_mid_effect() {
                self.board = Some(self.game.clone());
            }
            return Ok(true);
        };
        let is_panic = matches!(error, Error::Internal(_));
        let Some(diagnostic) = fault(error) else { return Ok(false) };
        let mut crash = self.crash(diagnostic);
        crash.steps.push_front_mut(step);
        // No board excuses a panic.
        crash.board.take_if(|_| is_panic);
        Err(crash)
    }

    pub fn crash(&self, diagnostic: Diagnostic) -> Box<Crash> {
        let (board, start, steps) = (self.board.clone(), self.start.clone(), self.steps.clone());
        Box::new(Crash { diagnostic, board, start, steps })
    }

    fn note_cuts(&self) {
        let in_scripts = self.game.warnings(None).into_iter().filter(|cut| cut.location.is_some());
        self.observer.cuts.borrow_mut().extend(in_scripts.map(|cut| *self.crash(cut)));
    }

    /// The legal moves, if that is what is being asked, in the order of the question's options.
    pub fn moves(&self) -> Vec<Move> {
        moves(&self.game)
    }

    pub fn tried(&self) -> Option<EntityId> {
        self.game.state.labels().iter().find(|(label, _)| label == LABEL).map(|(_, card)| *card)
    }

    /// No effect is under way, and nothing waits for a response.
    pub fn is_at_rest(&self) -> bool {
        let state = &self.game.state;
        self.game.question.as_ref().is_none_or(|question| {
            question.asking.topic == Topic::Move && state.stack.is_empty() && state.passes.is_none()
        })
    }

    /// Answers at random. Of moves it first draws the kind, so that no kind drowns out the others.
    /// Gives whether there was anything to answer.
    pub fn answer_at_random(&mut self, dice: &mut Dice) -> Tried<bool> {
        let Some(question) = &self.game.question else { return Ok(false) };
        if question.options.is_empty() {
            return Ok(self.take(Step::GoOn)? && self.game.waiting().is_none());
        }
        let kind = |choice: &Choice| {
            if let Choice::Move(legal) = choice { Some(legal.action) } else { None }
        };
        let options =
            question.options.iter().enumerate().filter(|(_, choice)| **choice != Choice::TakeBack);
        let mut kinds: Vec<_> = options.clone().map(|(_, choice)| kind(choice)).collect();
        kinds.dedup();
        let Some(&wanted) = kinds.get(dice.below(kinds.len())) else { return Ok(false) };
        let fitting: Vec<usize> =
            options.filter(|(_, choice)| kind(choice) == wanted).map(|(index, _)| index).collect();
        self.take(Step::Answer(fitting[dice.below(fitting.len())]))
    }
}

/// What went wrong, unless the rules only refused.
fn fault(error: Error) -> Option<Diagnostic> {
    match error {
        Error::Script(diagnostic) => Some(*diagnostic),
        Error::Internal(_) => Some(Diagnostic::new(error.to_string(), None)),
        _ => None,
    }
}

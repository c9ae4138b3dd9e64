//! Changes a state under the rules.
//!
//! Code takes the least that it needs: a [`State`] or a [`Run`] alone, a [`Table`] to read a state under
//! its rules, and a [`Cx`], which is all three, only to ask, tell or run scripts.
//!
//! It is all straight-line code. When it cannot go on, because a question has
//! no answer yet or a script failed, it notes why in the [`Run`] and returns [`Halt`].

mod abilities;
mod ask;
mod atlas;
mod attachments;
mod building;
mod calls;
mod chance;
mod course;
mod describe;
mod domain;
mod draft;
mod effects;
mod ending;
mod events;
mod focus;
mod furniture;
mod harm;
mod knowing;
mod layering;
mod legality;
mod lending;
mod mana;
mod matching;
mod menu;
mod misses;
mod moves;
mod overhearing;
mod past;
mod piles;
mod places;
mod plans;
mod properties;
mod requirements;
mod rounds;
mod ruleset;
mod sandbox;
mod scrutiny;
mod searching;
mod select;
mod sieve;
mod sight;
mod simultaneous;
mod sorting;
mod stack;
mod stacked;
mod stages;
mod stats;
mod stopwatch;
mod trace;
mod tracking;
mod watch;
mod wording;
mod zones;

use std::any::Any;

pub use ask::*;
pub use building::Building;
pub use calls::*;
pub use chance::{Dice, Picker};
pub use course::{Course, Digest};
pub use describe::cover_in;
pub use domain::Domain;
pub use draft::Draft;
pub use effects::Lasting;
pub use ending::Close;
pub use events::Event;
pub use menu::{Base, Menu, Targets, Varies};
pub use misses::{Miss, Sought};
pub use moves::*;
pub use past::Period;
pub use piles::End;
pub use plans::Aim;
pub use properties::Cut;
pub use ruleset::{Getter, Ruleset, Setter};
pub use sandbox::Hold;
pub use scrutiny::*;
pub use sieve::{Batch, Lot, Sieve, Sift};
use sorting::SortKey;
pub use stack::{first_choice, first_target};
pub use stats::Contribution;
pub use stopwatch::{Lap, Stopwatch};
pub use trace::*;
pub use tracking::{Pause, Statement};
pub use watch::Watch;
pub use zones::Gap;

use super::limits;
use super::rules::{
    ActionId, DefId, EntityId, Player, Rules, Site, Trigger, TypeId, Value, ZoneId,
};
pub use super::state::Spot;
use super::state::State;
use crate::error::{Diagnostic, Problem, ProblemKind};

/// Play cannot go on. [`Run::stop`] says why, so no script can swallow it.
#[derive(Clone, Copy, Debug)]
pub struct Halt;

pub type Flow<T = ()> = Result<T, Halt>;

#[derive(Debug)]
pub enum Stop {
    /// A question has no answer yet.
    Ask(Box<Question>),
    /// The debugger's event count is reached.
    Break,
    /// The game has ended.
    Over,
    /// A recorded answer does not fit the question that is asked now.
    Diverged,
    /// The rules forbid the move.
    Refused(String),
    Fault(Box<Diagnostic>),
}

/// Rules written in Rust for speed, on top of the kernel.
pub trait RuleModule: Any + Send + Sync {
    fn set_up(&self, cx: &mut Cx) -> Flow;
    /// Runs once the turn has passed, before anything answers that.
    fn start_turn(&self, cx: &mut Cx) -> Flow;
    fn end_turn(&self, cx: &mut Cx) -> Flow;
    /// Lists the legal moves of those of its kinds that are among `actions`.
    fn list_moves(&self, cx: &mut Cx, actions: &[ActionId], menu: &mut Menu) -> Flow;
    /// Why the move is illegal, if it is. Arguments that it lacks are not judged.
    fn refusal(&self, cx: &mut Cx, chosen: &Move) -> Flow<Option<String>>;
    fn perform(&self, cx: &mut Cx, chosen: &Move) -> Flow;
    /// Why the acting card cannot pick this one as a target, if it cannot.
    fn untargetable(&self, cx: &Cx, card: EntityId) -> Option<&'static str>;
    /// The kinds of line that it adds to the trace, apart from its events.
    fn line_kinds(&self) -> &'static [&'static str];
    /// The slot of a vital card's counter that takes damage before its health does.
    fn shield_slot(&self) -> usize;
    fn owns_zone(&self, zone: ZoneId) -> bool;
    /// Why a card cannot be put in a zone by hand, if it cannot.
    fn misplaced(&self, rules: &Rules, def: DefId, zone: ZoneId) -> Option<String>;
    /// A card has become another, and so is new where it is.
    fn arrived(&self, cx: &mut Cx, card: EntityId);
    /// Why the acting card's triggers do not run now, though they are in place.
    fn holds_back(&self, cx: &Cx) -> Option<&'static str>;
    /// Whether a trigger whose filter matches may run. It may act first.
    fn admit(&self, cx: &mut Cx, trigger: &Trigger) -> Flow<bool>;
    fn empty_draw(&self, cx: &mut Cx, player: Player) -> Flow;
    /// Adds the stats that follow from others, after every buff and aura.
    fn derive(&self, cx: &mut Cx);
}

/// Whose script is running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Acting {
    /// `me`.
    pub card: EntityId,
    /// `you`.
    pub player: Player,
    /// The card or named effect that the script belongs to.
    pub def: DefId,
    /// The `order` of the lasting effect, if it is one.
    pub effect: Option<u32>,
    /// The players who know what is acting even if they cannot see `card` now, as bits.
    pub seen_by: u8,
}

/// What lives only while the engine runs: none of it is saved.
#[derive(Default)]
pub struct Run {
    pub stop: Option<Stop>,
    pub input: Input,
    pub tracer: Tracer,
    pub acting: Acting,
    /// The script line being run.
    pub site: Site,
    /// The events being answered, innermost last.
    pub events: Vec<Event>,
    pub work_left: i64,
    pub depth: u32,
    /// Only reading is allowed: a filter, a computed value or an expectation is being worked out.
    pub reading: bool,
    /// Where in the stage list a follow-up goes.
    pub queue_at: usize,
    /// The stage that offers the current move is to end with it.
    pub finishing: bool,
    /// The card being played, and how many its player played earlier this turn.
    pub playing: Option<(EntityId, i32)>,
    /// The choice and target that came with the move.
    pub aim: Aim,
    /// All the arguments of the move, if some were not listed with it.
    pub arguments: Vec<Value>,
    /// The rule module's move that a script runs in the place of, and how many more scripts do within that.
    pub wrapped: Option<(Move, usize)>,
    /// No move is listed that has not been tested.
    pub lists_exactly: bool,
    /// The card that is being put somewhere face down.
    pub face_down: Option<EntityId>,
    /// The card whose player's questions go to chance.
    pub unasked: Option<EntityId>,
    /// The card whose ability the acting one is using.
    pub mimicked: Option<DefId>,
    /// The card that was last played where a trigger could hear of it, with its choice.
    pub chose: Option<(DefId, u8)>,
    /// The data of the effects that ended with the cards whose deaths are being answered.
    pub keepsakes: Vec<Keepsake>,
    /// Where the cards that are dying stood.
    pub gaps: Vec<Gap>,
    pub hold: Hold,
    pub observers: Observers,
    pub prompt: Prompt,
    /// Buffers kept between uses.
    pub menu: Option<Box<Menu>>,
    pub scratch: Scratch,
}

pub struct Keepsake {
    pub card: EntityId,
    pub def: DefId,
    /// The effect's.
    pub order: u32,
    pub data: Value,
}

/// What tools want to know of a run. None of it changes the game.
#[derive(Default)]
pub struct Observers {
    /// Whether each function and closure runs as itself, and none is merged into its caller.
    pub sees_calls: bool,
    pub lap: Option<Lap>,
    /// Collects what changes this entity when stats are recomputed.
    pub explaining: Option<(EntityId, Vec<Contribution>)>,
    /// The requirement that last gave a reason for a refusal.
    pub unmet_at: Option<Site>,
    /// Kept only while exact odds are worked out.
    pub course: Option<Box<Course>>,
    pub watch: Option<std::sync::Arc<Watch>>,
    /// The writes that a counter's floor has cut short since the last input.
    pub cuts: Vec<Cut>,
    pub scrutiny: Option<Box<Scrutiny>>,
}

/// What the lines that are typed at the prompt keep.
#[derive(Default)]
pub struct Prompt {
    /// Those that have run, as the script machine has compiled them.
    pub typed: Vec<std::sync::Arc<dyn Any + Send + Sync>>,
    /// What `options` means, and whether a line has read it.
    pub options: Vec<String>,
    pub read_options: bool,
    /// What the last one gave.
    pub evaluated: Option<Value>,
}

impl Run {
    pub fn new() -> Self {
        Self { work_left: limits::WORK, ..Self::default() }
    }
}

/// A game being played.
pub struct Cx<'a> {
    pub rules: &'a Ruleset,
    pub st: &'a mut State,
    pub run: &'a mut Run,
}

/// A game as it stands, for what only reads it: where the cards are, who can see them, what they are called.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub rules: &'a Ruleset,
    pub st: &'a State,
}

impl Cx<'_> {
    #[inline(always)]
    pub fn table(&self) -> Table<'_> {
        Table { rules: self.rules, st: self.st }
    }

    pub fn halt<T>(&mut self, stop: Stop) -> Flow<T> {
        self.run.stop.get_or_insert(stop);
        Err(Halt)
    }

    /// Stops with an error at the script line being run.
    #[cold]
    pub fn fail<T>(&mut self, problem: impl Into<Problem>) -> Flow<T> {
        let diagnostic = Diagnostic::new(problem, self.rules.locate(self.run.site));
        self.halt(Stop::Fault(Box::new(diagnostic)))
    }

    #[inline]
    pub fn check<T>(&mut self, result: Result<T, Problem>) -> Flow<T> {
        result.or_else(|problem| self.fail(problem))
    }

    #[inline(always)]
    pub fn spend(&mut self, work: i64) -> Flow {
        self.run.work_left -= work;
        if self.run.work_left < 0 {
            return self.overworked();
        }
        Ok(())
    }

    #[cold]
    fn overworked(&mut self) -> Flow {
        if self.run.input.decided {
            return self.endless_questions();
        }
        let message =
            format!("this does not end: more than {} operations without a decision", limits::WORK);
        self.fail(
            Problem::with_help(
                message,
                "look for an endless loop, or triggers or stages that feed each other",
            )
            .of_kind(ProblemKind::Endless),
        )
    }

    #[cold]
    fn endless_questions<T>(&mut self) -> Flow<T> {
        self.fail(
            Problem::with_help(
                "this does not end: it goes on asking questions",
                "look for a loop whose condition never changes",
            )
            .of_kind(ProblemKind::Endless),
        )
    }

    pub fn me(&self) -> EntityId {
        self.run.acting.card
    }

    pub fn you(&self) -> Player {
        self.run.acting.player
    }

    pub fn foe(&self) -> Player {
        self.st.opponent(self.you())
    }

    /// A card acting by itself, for its controller.
    #[inline]
    pub fn card_acting(&self, card: EntityId) -> Acting {
        let entity = &self.st[card];
        Acting {
            card,
            player: entity.controller.unwrap_or(self.you()),
            def: entity.def,
            effect: None,
            seen_by: 0,
        }
    }

    /// Runs `body` with other meanings of `me` and `you`. An error in it names that card.
    #[inline(always)]
    pub fn acting_as<T>(
        &mut self,
        acting: Acting,
        body: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = (std::mem::replace(&mut self.run.acting, acting), self.run.site);
        let result = body(self);
        if result.is_err() {
            self.blame(acting.def);
        }
        (self.run.acting, self.run.site) = outer;
        result
    }

    #[cold]
    fn blame(&mut self, def: DefId) {
        const MOST_CARDS: usize = 6;
        if let Some(Stop::Fault(fault)) = &mut self.run.stop {
            fault.actors.add(self.run.acting.card.0, def.0);
        }
        let def = &self.rules[def];
        if let Some(Stop::Fault(fault)) = &mut self.run.stop
            && ![TypeId::GAME, TypeId::PLAYER].contains(&def.kind)
            && fault.cards.len() < MOST_CARDS
            && !fault.cards.contains(&def.name)
        {
            fault.location = fault.location.take().or_else(|| self.rules.locate(def.site));
            fault.cards.push(def.name.clone());
        }
    }
}

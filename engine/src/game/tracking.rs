//! Following a game's scripts line by line, and looking into their frames.

use std::sync::Arc;

use super::{Game, Line, Output};
use crate::error::{Error, Location, Problem, Result};
use crate::kernel::play::{self, Breakpoint, Passage, Pause, Tracking};
use crate::kernel::rules::{DefId, EntityId, Value};
use crate::pack::{Pack, common_ending};
use crate::script::runtime::Machine;
use crate::text::file_name;

/// Collects the statements that run in the games that it [tracks](Game::track). Give the same input
/// to the same game again, and they have the same indices: that is how to stop at one.
///
/// ```
/// # use cardwright_engine::{Game, Output, Pack, Setup, Source, Tracker};
/// let script = r#"
///     action("count").finishes().run(|| {
///         let total = 2;
///         say(total * 3);
///     });
///     stage("main").moves(["count"]);
///     turn(["main"]);
/// "#;
/// let pack = Pack::load(&[Source::new("sums").script("game.rhai", script)])?;
/// let mut game = Game::new(&pack, &Setup::default())?;
/// game.track(Some(&Tracker::new(Vec::new(), Some(1))));
/// game.act("count")?;
/// assert_eq!(game.frames()[0].location.line, 4);
/// assert_eq!(game.evaluate("total + 1")?, Output::Int(3));
/// # Ok::<(), cardwright_engine::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Tracker(pub(crate) Arc<Tracking>);

/// A function or closure that is under way in a game that has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Its name, unless it is a closure.
    pub function: Option<String>,
    /// The card or effect that it runs for.
    pub by: Option<String>,
    /// The statement that is running, or is about to.
    pub location: Location,
    /// Its parameters, what it has captured, and its variables so far.
    pub variables: Vec<(String, Output)>,
    /// What `me`, `you` and the fields of `event` are there.
    pub pronouns: Vec<(String, Output)>,
}

impl Tracker {
    /// It notes which statements meet `breakpoints`, and stops the game before the one with the index `stop_at`.
    pub fn new(breakpoints: Vec<Breakpoint>, stop_at: Option<usize>) -> Self {
        Self(Arc::new(Tracking { breakpoints, stop_at, ..Tracking::default() }))
    }

    /// The statements so far, even those of an input that has failed.
    pub fn passages(&self) -> Vec<Passage> {
        self.0.found().passages.clone()
    }

    /// A line for each verb that has changed nothing, with how long the trace was then.
    pub fn idle_steps(&self, pack: &Pack) -> Vec<(usize, Line)> {
        let line = |idle: &play::Idle| Line {
            kind: "idle".to_owned(),
            text: format!("`{}` changes nothing", idle.verb),
            depth: idle.depth.into(),
            cards: Vec::new(),
            by: actor(pack, idle.by),
            location: pack.rules().locate(idle.site),
        };
        self.0.found().idle.iter().map(|idle| (idle.events, line(idle))).collect()
    }
}

fn actor(pack: &Pack, def: DefId) -> Option<String> {
    let is_named = def != DefId::GAME && def != DefId::PLAYER;
    pack.rules().defs.get(def.index()).filter(|_| is_named).map(|def| def.name.clone())
}

impl Pack {
    /// A breakpoint at the first statement of a function or closure that is on this line, or in the
    /// same declaration after it. `file` may be just the end of a script's path.
    ///
    /// # Errors
    /// [`Error::Malformed`] if that names no script or several, or nothing runs there in a game.
    #[doc(hidden)]
    pub fn breakpoint(
        &self,
        file: &str,
        line: usize,
        condition: Option<&str>,
    ) -> Result<Breakpoint> {
        let script = &Machine::of(self.rules()).script;
        let index = self.script_named(file)?;
        let source = &script.sources[index];
        let is_here = |site: &crate::kernel::rules::Site| usize::from(site.file) == index;
        let statements = script.bodies.iter().flat_map(|body| body.tree.statements());
        let lines = statements.map(|it| it.start()).filter(is_here).map(|it| usize::from(it.line));
        let lines: Vec<usize> = lines.collect();
        let text = |line: usize| source.locate(line, 1).source;
        let is_same_declaration = |next: &usize| {
            line > 0 && (line + 1..=*next).all(|it| !text(it).starts_with(char::is_alphabetic))
        };
        // A later line of a statement means that statement.
        let within = script.bodies.iter().flat_map(|body| body.tree.statements()).filter(|it| {
            it.any(&|node| is_here(&node.site) && usize::from(node.site.line) == line)
        });
        let within = within.map(|it| usize::from(it.start().line)).max();
        let next = lines.iter().copied().filter(|&it| it >= line).min().filter(is_same_declaration);
        let found = next.filter(|&next| next == line).or(within).or(next).ok_or_else(|| {
            let nearest = lines.iter().min_by_key(|it| it.abs_diff(line));
            Problem::from(format!("nothing at {}:{line} runs during a game", source.path))
                .helped(nearest.map(|it| format!("the nearest line that does is {it}")))
        })?;
        Ok(Breakpoint {
            file: source.path.clone(),
            line: found,
            condition: condition.map(str::to_owned),
        })
    }

    fn script_named(&self, file: &str) -> Result<usize> {
        let sources = &Machine::of(self.rules()).script.sources;
        let file = file.trim_start_matches("./");
        let parts = |path: &str| path.split(['/', '\\']).count();
        let fits = |path: &str| {
            let path = path.trim_start_matches("./");
            common_ending(path, file) == parts(path).min(parts(file))
        };
        let found: Vec<usize> = (0..sources.len()).filter(|&it| fits(&sources[it].path)).collect();
        match (found.iter().find(|&&it| sources[it].path == file), &found[..]) {
            (Some(&only), _) | (_, &[only]) => Ok(only),
            (_, []) => {
                let names = sources.iter().map(|it| file_name(&it.path));
                Err(Problem::unknown("script", file, names).into())
            }
            _ => {
                let paths: Vec<&str> = found.iter().map(|&it| sources[it].path.as_str()).collect();
                Err(Error::Malformed(format!("`{file}` could mean any of {}", paths.join(", "))))
            }
        }
    }
}

impl Game {
    /// Has a tracker follow the inputs from now on, or none. The game goes the same way.
    #[doc(hidden)]
    pub fn track(&mut self, tracker: Option<&Tracker>) {
        self.tracking = tracker.map(|tracker| Arc::clone(&tracker.0));
    }

    /// The index of the statement before which a tracker has stopped it.
    #[doc(hidden)]
    pub fn passage(&self) -> Option<usize> {
        self.pause.as_ref()?.passage
    }

    /// What was under way when its last input stopped or asked, innermost first, if that was tracked.
    /// While there are any, expressions are evaluated in the [selected](Game::select_frame) one.
    #[doc(hidden)]
    pub fn frames(&self) -> Vec<Frame> {
        let frames = self.pause.iter().flat_map(|pause| &pause.frames);
        frames.filter_map(|frame| self.frame(frame)).collect()
    }

    /// The index of the frame in which expressions are evaluated.
    #[doc(hidden)]
    pub fn selected_frame(&self) -> usize {
        self.pause.as_ref().map_or(0, |pause| pause.selected)
    }

    /// Chooses that frame.
    ///
    /// # Errors
    /// [`Error::Malformed`] if there is none with this index.
    #[doc(hidden)]
    pub fn select_frame(&mut self, selected: usize) -> Result<()> {
        let pause = self.pause.as_mut().filter(|pause| selected < pause.frames.len());
        let pause: &mut Pause = Arc::make_mut(
            pause.ok_or_else(|| Error::Malformed(format!("there is no frame {selected}")))?,
        );
        pause.selected = selected;
        Ok(())
    }

    fn frame(&self, frame: &play::Frame) -> Option<Frame> {
        let rules = self.rules();
        let body = Machine::of(rules).script.bodies.get(frame.function as usize)?;
        let card = |card: EntityId| Value::from((card != EntityId::GAME).then_some(card));
        let mut pronouns =
            vec![("me", card(frame.acting.card)), ("you", frame.acting.player.into())];
        if let Some(event) = &frame.event {
            pronouns.extend([
                ("event.name", rules.words.value(&rules[event.kind].name)),
                ("event.subject", card(event.subject)),
                ("event.source", card(event.source)),
                ("event.target", event.target.into()),
                ("event.amount", event.amount.into()),
            ]);
        }
        pronouns.retain(|(_, value)| *value != Value::Unit);
        let shown = |name: &str, value: &Value| (name.to_owned(), self.output(value));
        Some(Frame {
            function: (!body.is_closure()).then(|| body.name.to_string()),
            by: actor(&self.pack, frame.acting.def),
            location: rules.locate(frame.site)?,
            variables: frame.variables.iter().map(|(name, value)| shown(name, value)).collect(),
            pronouns: pronouns.iter().map(|(name, value)| shown(name, value)).collect(),
        })
    }
}

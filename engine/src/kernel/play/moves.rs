//! Moves: taking one from a player, completing it and making it.

use super::{Aim, Asking, Choice, Cx, EVERYONE, Entry, Flow, Menu, Stop, Topic};
use crate::error::Problem;
use crate::kernel::rules::{
    Action, ActionId, Cell, DefId, EntityId, MOST_LISTED, Offer, ParamKind, Value, WordId, bounded,
};

/// One argument of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Arg {
    /// Not given.
    #[default]
    None,
    Entity(EntityId),
    Number(i32),
    Cell(Cell),
    Word(WordId),
}

impl Arg {
    pub fn from_value(value: &Value) -> Option<Self> {
        Some(match *value {
            Value::Entity(entity) => Self::Entity(entity),
            Value::Int(number) => Self::Number(bounded(number)),
            Value::Cell(cell) => Self::Cell(cell),
            Value::Word(word) => Self::Word(word),
            _ => return None,
        })
    }

    #[inline]
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }
}

impl From<Arg> for Value {
    fn from(arg: Arg) -> Self {
        match arg {
            Arg::None => Self::Unit,
            Arg::Entity(entity) => entity.into(),
            Arg::Number(number) => number.into(),
            Arg::Cell(cell) => cell.into(),
            Arg::Word(word) => Self::Word(word),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    pub action: ActionId,
    pub args: [Arg; MOST_LISTED],
    pub aim: Aim,
}

impl Move {
    pub const fn bare(action: ActionId) -> Self {
        Self { action, args: [Arg::None; MOST_LISTED], aim: Aim { choice: None, target: None } }
    }

    /// With this card as its first argument.
    #[inline]
    pub fn by(mut self, card: EntityId) -> Self {
        self.args[0] = Arg::Entity(card);
        self
    }

    #[inline]
    pub fn aimed(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    /// Its cards and players, each with its place among the arguments. The target comes after those.
    #[inline]
    pub fn cards(&self) -> impl Iterator<Item = (usize, EntityId)> {
        let all = self.args.iter().map(|arg| arg.entity()).chain([self.aim.target]);
        all.enumerate().filter_map(|(place, card)| Some((place, card?)))
    }

    /// Whether `self` is what `given` could become. Slots are never listed, so they do not count.
    pub fn completes(&self, given: &Self) -> bool {
        let fits =
            |(own, given): (&Arg, &Arg)| own == given || *given == Arg::None || *own == Arg::None;
        self.action == given.action
            && self.args.iter().zip(&given.args).all(fits)
            && self.aim.completes(given.aim)
    }
}

impl Cx<'_> {
    /// Sets `chosen` to the focused player's move, whole and legal; false if an edit came instead.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        actions: &[ActionId],
        are_native: bool,
        chosen: &mut Move,
    ) -> Flow<bool> {
        let asking = Asking { player: Some(self.you()), topic: Topic::Move, about: DefId::GAME };
        if self.run.input.consumed < self.run.input.entries.len() {
            return Ok(self.given_move(asking, actions)?.map(|given| *chosen = given).is_some());
        }
        let mut menu = self.run.menu.take().unwrap_or_default();
        menu.clear();
        match &self.rules.module {
            Some(module) if are_native => module.list_moves(self, actions, &mut menu)?,
            _ => self.list_moves(actions, &mut menu)?,
        }
        if menu.count() == 0 {
            return self.stuck();
        }
        let (state, input) = (&*self.st, &mut self.run.input);
        let option = |index: usize| Choice::Move(menu.get(state, index));
        let Some(agent) = &mut input.agent else { return self.pause_at(asking, menu) };
        let Some(index) = agent.choose(state, asking, menu.count(), &option) else {
            return self.halt(Stop::Break);
        };
        input.decided = true;
        *chosen = menu.get(state, index);
        if !are_native && self.rules[chosen.action].is_stepwise() {
            self.finish_pick(asking, &menu, chosen)?;
        }
        std::mem::forget(self.run.menu.replace(menu));
        Ok(true)
    }

    #[cold]
    fn pause_at<T>(&mut self, asking: Asking, menu: Box<Menu>) -> Flow<T> {
        let options = (0..menu.count()).map(|index| Choice::Move(menu.get(self.st, index)));
        let options = options.collect();
        self.run.menu = Some(menu);
        self.pause_among(asking, "make a move", options, &[])
    }

    #[inline(never)]
    fn given_move(&mut self, asking: Asking, actions: &[ActionId]) -> Flow<Option<Move>> {
        match self.run.next_entry() {
            Some(Entry::Edit(edit)) => {
                self.edit_between_moves(&edit)?;
                Ok(None)
            }
            Some(Entry::Answer(asked, Choice::Move(given))) if asked == asking => {
                if std::mem::take(&mut self.run.input.is_listed) {
                    return Ok(Some(given));
                }
                self.accept(given, &[], actions).map(Some)
            }
            Some(Entry::Answer(asked, Choice::Whole(given, args))) if asked == asking => {
                self.accept(given, args.items(), actions).map(Some)
            }
            _ => self.halt(Stop::Diverged),
        }
    }

    #[cold]
    pub(super) fn stuck<T>(&mut self) -> Flow<T> {
        let stage = self.st.stages.last().map(|stage| &self.rules[stage.kind]);
        self.run.site = stage.map(|stage| stage.site).unwrap_or_default();
        let (player, stage) =
            (self.rules.player_name(self.you()), stage.map_or("", |stage| &stage.name));
        let message = format!("{player} has no legal move in the stage `{stage}`");
        if self.st.sandbox && self.run.input.agent.is_none() {
            return self.wait(message);
        }
        self.fail(Problem::with_help(
            message,
            "offer a move that is always legal, or end the stage with `.done_when(...)`",
        ))
    }

    /// Checks a move that came from outside, and asks for the arguments that it lacks.
    fn accept(&mut self, mut given: Move, all: &[Value], actions: &[ActionId]) -> Flow<Move> {
        let action = &self.rules[given.action];
        if !given.cards().all(|(_, card)| self.st.has_all(&card.into())) {
            return self.halt(Stop::Diverged);
        }
        if let Some(reason) = self.refusal(&given, actions)? {
            return self.halt(Stop::Refused(reason));
        }
        for (index, param) in action.params.iter().enumerate().take(action.listed) {
            while given.args[index] == Arg::None && !matches!(param.kind, ParamKind::Slot) {
                let mut legal = Menu::default();
                self.list_moves(&[given.action], &mut legal)?;
                let mut options: Vec<Arg> = Vec::new();
                for legal in
                    legal.spelled_out(self.st).into_iter().filter(|legal| legal.completes(&given))
                {
                    if !options.contains(&legal.args[index]) {
                        options.push(legal.args[index]);
                    }
                }
                if options.is_empty() {
                    return self.halt(Stop::Refused(format!(
                        "there is no legal way to finish this `{}`",
                        action.name
                    )));
                }
                if options.contains(&Arg::None) {
                    break;
                }
                let topic =
                    if options[0].entity().is_some() { Topic::Target } else { Topic::Choice };
                let prompt = format!(
                    "{} {}",
                    action.name,
                    if param.word.is_empty() { "what" } else { &param.word }
                );
                if let Some(picked) = self.try_pick(topic, &prompt, &options)? {
                    given.args[index] = options[picked];
                }
            }
        }
        if action.is_stepwise() {
            self.finish_move(action, &given, all)?;
        }
        Ok(given)
    }

    #[inline(always)]
    pub(super) fn make_move(&mut self, chosen: &Move, offer: &Offer) -> Flow {
        let (rules, action) = (self.rules, &self.rules[chosen.action]);
        self.run.input.moves_made += 1;
        if chosen.action == ActionId::PASS {
            return self.pass();
        }
        self.run.finishing = action.finishes;
        match &rules.module {
            Some(module) if action.native => module.perform(self, chosen)?,
            _ => self.perform_scripted(action, chosen)?,
        }
        self.invite_responses(action, offer);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn perform_scripted(&mut self, action: &Action, chosen: &Move) -> Flow {
        if action.is_stepwise() {
            let args = std::mem::take(&mut self.run.arguments);
            return self.perform_with(action, chosen.aim, &args);
        }
        // An argument that is listed owns nothing.
        let args = std::mem::ManuallyDrop::new(chosen.args.map(Value::from));
        self.perform_with(action, chosen.aim, &args[..action.listed])
    }

    #[inline(always)]
    fn perform_with(&mut self, action: &Action, aim: Aim, args: &[Value]) -> Flow {
        self.run.site = action.site;
        let is_told = self.run.tracing() && action.says.as_deref() != Some("");
        if is_told {
            self.tell_move(action, args)?;
        }
        if self.st.cache.has_reveals {
            for card in
                args.iter().flat_map(Value::items).filter_map(|it| Arg::from_value(it)?.entity())
            {
                if action.concealed {
                    self.st.conceal(card);
                } else if self.table().seen_by(card) & self.you().bit() != 0 {
                    self.show(card, || EVERYONE);
                }
            }
        }
        self.run.aim = aim;
        self.beneath_if(is_told, |cx| {
            if let Some(run) = &action.run {
                cx.call(run, args)?.release();
            }
            cx.run.aim = Aim::default();
            cx.run.tracer.told.clear();
            cx.fill_markets()?;
            cx.settle()
        })
    }
}

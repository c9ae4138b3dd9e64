//! Settles a [`Plan`]'s targets and choices, then runs it.

use smallvec::SmallVec;

use super::{Cx, Flow, Part, Topic};
use crate::kernel::rules::{EntityId, Filter, HookId, NativeId, Piece, Plan, Value, slot};
use crate::kernel::state::{Cards, Step, Steps};

/// The first choice and the first target of a plan, which a move may bring with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aim {
    pub choice: Option<u8>,
    pub target: Option<EntityId>,
}

impl Aim {
    /// Whether `self` is what `given` could become.
    pub fn completes(self, given: Self) -> bool {
        given.choice.is_none_or(|_| given.choice == self.choice)
            && given.target.is_none_or(|_| given.target == self.target)
    }
}

impl<'a> Cx<'a> {
    /// How many cards `you` played this turn before the acting one.
    #[inline]
    pub fn played_earlier(&self) -> i32 {
        match self.run.playing {
            Some((card, earlier)) if card == self.me() => earlier,
            _ => self.st.number(self.you().entity(), slot::CARDS_PLAYED),
        }
    }

    /// The plan for playing a card: its stand-in if that applies, else `hook`.
    #[inline(always)]
    pub fn plan_of(&self, card: EntityId, hook: HookId) -> &'a Plan {
        match &self.rules[self.st[card].def].hooks[..] {
            [] => &Plan::Nothing,
            _ if self.st[card].silenced => &Plan::Nothing,
            [(only, plan)] if *only == hook && !self.st.cache.intricate => plan,
            _ => self.plan_among_several(card, hook),
        }
    }

    #[inline(never)]
    fn plan_among_several(&self, card: EntityId, hook: HookId) -> &'a Plan {
        let def = &self.rules[self.st[card].def];
        if self.st.cache.intricate && !self.is_working(self.card_acting(card), Piece::Hook(hook)) {
            return &Plan::Nothing;
        }
        let stand_in = self
            .rules
            .stand_in
            .and_then(|(hook, when)| def.hook(hook).filter(|_| self.passes(when)));
        stand_in.or_else(|| def.hook(hook)).unwrap_or(&Plan::Nothing)
    }

    fn passes(&self, test: NativeId) -> bool {
        self.rules.test(test)(self)
    }

    /// The matching cards that the acting card may pick.
    pub fn candidates(&mut self, filter: &Filter) -> Flow<Cards> {
        let mut cards = self.select(filter)?;
        self.keep_targetable(&mut cards)?;
        Ok(cards)
    }

    pub fn keep_targetable(&mut self, cards: &mut Cards) -> Flow {
        let rules = self.rules;
        if let Some(module) = &rules.module {
            self.keep(cards, |cx, card| Ok(module.untargetable(cx, card).is_none()))?;
        }
        if !rules.targeting.is_empty() {
            self.keep_sifted(cards, |cx, frame, batch| {
                cx.meeting_all(&rules.targeting, (frame, 0), batch)
            })?;
        }
        Ok(())
    }

    /// Why the acting card cannot pick this one, whatever its filter says.
    pub fn untargetable(&mut self, card: EntityId) -> Flow<Option<String>> {
        let by_module = self.rules.module.as_ref().and_then(|it| it.untargetable(self, card));
        let by_rules = self.first_unmet(&self.rules.targeting, &[card.into()], true)?;
        Ok(by_module.map(str::to_owned).or(by_rules))
    }

    /// Every way to aim a plan. If it is `optional`, a missing target does not rule a way out.
    pub fn aims(
        &mut self,
        plan: &Plan,
        optional: bool,
        so_far: Aim,
        found: &mut dyn FnMut(Aim),
    ) -> Flow {
        match plan {
            Plan::Nothing | Plan::Lapse | Plan::Call(_) => found(so_far),
            Plan::Guarded(card, then) => {
                if self.first_unmet(&self.rules[*card].requirements, &[], false)?.is_none() {
                    self.aims(then, optional, so_far, found)?;
                }
            }
            Plan::Either(test, branches) => {
                self.aims(&branches[usize::from(self.passes(*test))], optional, so_far, found)?
            }
            Plan::Target(filter, then) => match self.candidates(filter)? {
                none if none.is_empty() && optional => found(so_far),
                none if none.is_empty() => {}
                _ if so_far.target.is_some() => self.aims(then, optional, so_far, found)?,
                cards if matches!(**then, Plan::Call(_)) => {
                    cards.iter().for_each(|&card| found(Aim { target: Some(card), ..so_far }))
                }
                cards => cards.iter().try_for_each(|&card| {
                    self.aims(then, optional, Aim { target: Some(card), ..so_far }, found)
                })?,
            },
            Plan::Choose(branches) => {
                let mut seen: SmallVec<[Aim; 8]> = SmallVec::new();
                for (index, (_, branch)) in branches.iter().enumerate() {
                    let aim = Aim { choice: so_far.choice.or(Some(index as u8)), ..so_far };
                    self.aims(branch, optional, aim, &mut |aim| {
                        // The branches of a second choice lead to the same aims.
                        if so_far.choice.is_none() || !seen.contains(&aim) {
                            seen.push(aim);
                            found(aim);
                        }
                    })?;
                }
            }
        }
        Ok(())
    }

    pub fn can_aim(&mut self, plan: &Plan, optional: bool, given: Aim) -> Flow<bool> {
        let mut possible = false;
        self.aims(plan, optional, Aim::default(), &mut |aim| possible |= aim.completes(given))?;
        Ok(possible)
    }

    /// Why the acting card's plan cannot be aimed as given, if it cannot.
    pub fn aim_refusal(&mut self, plan: &Plan, optional: bool, given: Aim) -> Flow<Option<String>> {
        if self.can_aim(plan, optional, given)? {
            return Ok(None);
        }
        let name = self.known_name(self.me());
        let mut plan = plan;
        let mut choice = given.choice;
        loop {
            plan = match (plan, choice) {
                (Plan::Either(test, branches), _) => &branches[usize::from(self.passes(*test))],
                (Plan::Guarded(card, then), _) => {
                    let card = &self.rules[*card];
                    match self.first_unmet(&card.requirements, &[], true)? {
                        Some(why) => {
                            return Ok(Some(format!("{} cannot be chosen: {why}", card.name)));
                        }
                        None => then,
                    }
                }
                (Plan::Choose(branches), Some(chosen)) => match branches.get(usize::from(chosen)) {
                    Some((_, branch)) => {
                        choice = None;
                        branch
                    }
                    None => return Ok(Some(format!("{name} has only {} choices", branches.len()))),
                },
                _ => break,
            };
        }
        if let Plan::Target(filter, _) = plan {
            self.note_sought(&filter.written, given.target);
        }
        Ok(Some(match (plan, given.target) {
            (Plan::Nothing | Plan::Lapse | Plan::Call(_), _) if choice.is_some() => {
                format!("{name} offers no choice")
            }
            (Plan::Nothing | Plan::Lapse | Plan::Call(_), _) => format!("{name} takes no target"),
            (Plan::Target(filter, _), Some(target)) if self.would_select(filter, target)? => {
                match self.untargetable(target)? {
                    Some(reason) => {
                        format!("{name} cannot target {}: {reason}", self.known_name(target))
                    }
                    None if choice.is_some() => format!("{name} has no such choice"),
                    None => format!("{name} lacks a further target"),
                }
            }
            (_, Some(target)) => {
                format!("{} is not a legal target for {name}", self.known_name(target))
            }
            (Plan::Target(filter, _), None)
                if choice.is_some() && !self.candidates(filter)?.is_empty() =>
            {
                format!("{name} has no such choice")
            }
            (_, None) => format!("{name} has no legal target"),
        }))
    }

    /// Asks `you` whatever the plan needs and `given` does not say. `given` must be legal.
    #[inline(always)]
    pub fn decide(&mut self, plan: &Plan, optional: bool, given: Aim) -> Flow<Steps> {
        match (plan, given.target) {
            (Plan::Nothing | Plan::Call(_), _) => Ok(Steps::new()),
            (Plan::Target(_, then), Some(card)) if matches!(**then, Plan::Call(_)) => {
                let step = Step::Target { card, order: self.st[card].order, forced: false };
                Ok(Steps::from_buf_and_len([step; _], 1))
            }
            _ => self.decide_in_steps(plan, optional, given),
        }
    }

    fn decide_in_steps(&mut self, mut plan: &Plan, optional: bool, mut given: Aim) -> Flow<Steps> {
        let mut steps = Steps::new();
        loop {
            plan = match plan {
                Plan::Nothing | Plan::Lapse | Plan::Call(_) => return Ok(steps),
                Plan::Guarded(_, then) => {
                    steps.push(Step::Branch(0));
                    then
                }
                Plan::Either(test, branches) => {
                    let branch = self.passes(*test);
                    steps.push(Step::Branch(branch.into()));
                    &branches[usize::from(branch)]
                }
                Plan::Target(filter, then) => {
                    let picked = match given.target.take() {
                        Some(card) => Some((card, false)),
                        None => self.pick_target(&filter.written, |cx| cx.candidates(filter))?,
                    };
                    let Some((card, forced)) = picked else {
                        steps.push(Step::NoTarget);
                        return Ok(steps);
                    };
                    steps.push(Step::Target { card, order: self.st[card].order, forced });
                    then
                }
                Plan::Choose(branches) => {
                    let chosen = match given.choice.take() {
                        Some(chosen) => Some(chosen),
                        None => self.pick_branch(branches, optional, given)?,
                    };
                    steps.push(chosen.map_or(Step::NoTarget, Step::Branch));
                    match chosen.and_then(|chosen| branches.get(usize::from(chosen))) {
                        Some((_, branch)) => branch,
                        None => return Ok(steps),
                    }
                }
            };
        }
    }

    /// Asks `you` for one of the cards, and says whether it was the only one.
    pub fn pick_target(
        &mut self,
        written: &Value,
        mut cards: impl FnMut(&mut Self) -> Flow<Cards>,
    ) -> Flow<Option<(EntityId, bool)>> {
        loop {
            let cards = cards(self)?;
            if cards.is_empty() {
                return Ok(None);
            }
            let picked = self.try_pick(Topic::Target, "pick a target", &cards);
            if let Some(index) = picked.inspect_err(|_| self.note_sought(written, None))? {
                return Ok(Some((cards[index], cards.len() == 1)));
            }
        }
    }

    fn pick_branch(
        &mut self,
        branches: &[(String, Plan)],
        optional: bool,
        given: Aim,
    ) -> Flow<Option<u8>> {
        let mut viable = Vec::new();
        for (index, (_, branch)) in branches.iter().enumerate() {
            if self.can_aim(branch, optional, given)? {
                viable.push(index);
            }
        }
        if viable.is_empty() {
            return Ok(None);
        }
        // An answer is kept as its label, so no two may be alike.
        let mut labels: Vec<Value> = Vec::with_capacity(viable.len());
        for &index in &viable {
            let (words, label) = (&self.rules.words, &branches[index].0);
            let numbered = (2..).map(|number| words.value(&format!("{label} ({number})")));
            let mut forms = std::iter::once(words.value(label)).chain(numbered);
            let free = forms.find(|form| !labels.contains(form));
            labels.extend(free);
        }
        Ok(Some(viable[self.pick(Topic::Choice, "choose one", &labels)?] as u8))
    }

    /// Writes what was decided in the trace.
    #[inline]
    pub fn tell_steps(&mut self, plan: &Plan, steps: &[Step]) -> Flow {
        if self.run.tracing() { self.tell_each_step(plan, steps) } else { Ok(()) }
    }

    #[cold]
    fn tell_each_step(&mut self, mut plan: &Plan, steps: &[Step]) -> Flow {
        for &step in steps {
            plan = match (plan, step) {
                (Plan::Target(_, then), Step::Target { card, forced, .. }) => {
                    self.tell_target(card, forced).map(|()| then)?
                }
                (Plan::Choose(branches), Step::Branch(index))
                    if usize::from(index) < branches.len() =>
                {
                    let (label, branch) = &branches[usize::from(index)];
                    self.note_answer(
                        "choice",
                        "{} chooses {}",
                        &[Part::Player(self.you()), Part::Str(label)],
                    )?;
                    branch
                }
                (Plan::Either(_, branches), Step::Branch(index)) => {
                    &branches[usize::from(index.min(1))]
                }
                (Plan::Guarded(_, then), _) => then,
                _ => return self.note_answer("target", "there is no target", &[]),
            };
        }
        Ok(())
    }

    pub fn tell_target(&mut self, card: EntityId, forced: bool) -> Flow {
        let only = Part::Private(if forced { " (the only choice)" } else { "" }, self.you());
        self.note_answer(
            "target",
            "{} targets {}{}",
            &[Part::Player(self.you()), Part::Picked(card), only],
        )
    }

    /// Runs a plan as decided. Its closure gets the targets, or `args` if there are none.
    #[inline]
    pub fn execute(&mut self, plan: &Plan, steps: &[Step], args: &[Value]) -> Flow {
        let given = match (plan, steps) {
            (Plan::Nothing, _) => return Ok(()),
            (Plan::Call(closure), _) => self.call_effect(closure, args)?,
            (Plan::Target(_, then), &[Step::Target { card, .. }]) => match &**then {
                Plan::Call(closure) => self.call_effect(closure, &[card.into()])?,
                _ => return self.execute_in_steps(plan, steps, args),
            },
            _ => return self.execute_in_steps(plan, steps, args),
        };
        given.release();
        self.refresh()
    }

    fn execute_in_steps(&mut self, mut plan: &Plan, steps: &[Step], args: &[Value]) -> Flow {
        let mut targets: SmallVec<[Value; 2]> = SmallVec::new();
        let mut steps = steps.iter();
        loop {
            plan = match (plan, steps.next()) {
                (Plan::Call(closure), _) => {
                    // A closure that takes fewer than were picked gets the innermost.
                    let arity =
                        closure.as_function().map_or(0, |function| usize::from(function.arity));
                    let args = if targets.is_empty() {
                        args
                    } else {
                        &targets[targets.len().saturating_sub(arity)..]
                    };
                    self.call_effect(closure, args)?;
                    return self.refresh();
                }
                (Plan::Target(_, then), Some(&Step::Target { card, .. })) => {
                    targets.push(card.into());
                    then
                }
                (Plan::Choose(branches), Some(&Step::Branch(index)))
                    if usize::from(index) < branches.len() =>
                {
                    &branches[usize::from(index)].1
                }
                (Plan::Guarded(_, then), _) => then,
                (Plan::Either(_, branches), Some(&Step::Branch(index))) => {
                    &branches[usize::from(index.min(1))]
                }
                _ => return Ok(()),
            };
        }
    }

    /// Decides a plan and runs it at once.
    #[inline]
    pub fn run_plan(&mut self, plan: &Plan, args: &[Value]) -> Flow {
        if let Plan::Call(closure) = plan {
            self.call_effect(closure, args)?.release();
            return self.refresh();
        }
        self.decide_and_run(plan, args)
    }

    #[inline(never)]
    fn decide_and_run(&mut self, plan: &Plan, args: &[Value]) -> Flow {
        if self.run.reading {
            return self.fail("nobody can be asked here, where only reading is allowed");
        }
        let steps = self.decide(plan, true, Aim::default())?;
        self.tell_steps(plan, &steps)?;
        self.deeper(|cx| cx.execute(plan, &steps, args))
    }
}

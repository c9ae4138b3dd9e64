//! The stage list: what happens next.

use super::{Acting, Close, Cx, Event, Flow, Spot};
use crate::error::{Problem, ProblemKind};
use crate::kernel::limits;
use crate::kernel::rules::{
    EventId, Holder, Player, Reads, StageBody, StageId, StageKind, Storage, Value, ZoneRef,
};
use crate::kernel::state::State;
use crate::kernel::state::{Stage, Until};

impl<'a> Cx<'a> {
    /// Runs the next stage, or one move of it. A turn's stages are queued when the list runs dry.
    #[inline(never)]
    pub fn step(&mut self) -> Flow {
        self.step_inline()
    }

    #[inline(always)]
    fn step_inline(&mut self) -> Flow {
        if self.st.stages.is_empty() {
            self.st.stages.push(Stage::of_game(StageId::TURN_START, self.st.current));
        }
        self.run.scratch.start_stage();
        if self.run.input.decided {
            (self.run.input.decided, self.run.work_left) = (false, limits::WORK);
        }
        let Some(stage) = self.st.stages.last() else { return Ok(()) };
        let (id, card, player) = (stage.kind, stage.source, stage.player);
        let (kind, def) = (&self.rules[id], self.st[card].def);
        let acting = Acting { card, player, def, effect: None, seen_by: !stage.hidden_from };
        (self.run.acting, self.run.site) = (acting, kind.site);
        self.spend(limits::EVENT_WORK)?;
        #[cfg(test)]
        assert_ne!(kind.name, crate::containment::tests::PANICKING_STAGE);
        let ran = if self.st.sandbox { self.step_sandbox(id) } else { self.run_body(&kind.body) };
        ran.inspect_err(|_| self.blame(def))?;
        self.conclude()?;
        self.st.steps_this_turn += 1;
        if self.st.steps_this_turn > limits::STEPS_PER_TURN {
            return self.endless(kind).inspect_err(|_| self.blame(def));
        }
        Ok(())
    }

    /// Runs stages until play halts.
    pub fn play_on(&mut self) {
        while self.step_inline().is_ok() {}
    }

    #[cold]
    fn endless(&mut self, stage: &StageKind) -> Flow {
        let (name, steps) = (&stage.name, limits::STEPS_PER_TURN);
        let message =
            format!("the stage `{name}` never ends: this turn has had {steps} moves and stages");
        self.run.site = stage.site;
        self.fail(Problem::with_help(
            message,
            "give one of its moves `.finishes()`, or the stage `.done_when(...)`",
        ))
    }

    /// Runs the stage at the top of the list as any game would.
    #[inline(always)]
    fn run_body(&mut self, body: &'a StageBody) -> Flow {
        match body {
            StageBody::Moves(offer) => self.offer_move(offer),
            StageBody::Native(body) => self.run_stage(self.rules.native_stage(*body)),
            StageBody::Script(closure) => self.run_stage(|cx| cx.call_stage(closure)),
        }
    }

    /// The same, out of the way of the loop that plays whole games.
    #[inline(never)]
    pub(super) fn run_body_aside(&mut self, body: &'a StageBody) -> Flow {
        self.run_body(body)
    }

    #[inline(always)]
    fn run_stage(&mut self, body: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let stage = self.st.stages.pop();
        std::mem::replace(&mut self.st.running, stage).into_iter().for_each(Stage::release);
        self.run.queue_at = self.st.stages.len();
        self.st.focus = self.you();
        body(self)?;
        self.settle()?;
        self.st.running.take().into_iter().for_each(Stage::release);
        Ok(())
    }

    #[inline(never)]
    fn call_stage(&mut self, closure: &Value) -> Flow {
        match self.st.running.as_ref().map(|stage| &stage.args) {
            None | Some(Value::Unit) => self.call(closure, &[]),
            Some(args) => {
                let args = args.clone();
                self.call(closure, args.items())
            }
        }
        .map(Value::release)?;
        self.fill_markets()
    }

    /// Queues the stages of a turn from the one at `first`, to follow any that are queued already.
    #[inline(always)]
    fn queue_turn(&mut self, player: Player, first: usize) {
        let stage = |kind| Stage::of_game(kind, player);
        let (at, count) =
            (self.run.queue_at.min(self.st.stages.len()), self.rules.turn.len() - first + 1);
        let has_follow_ups = at < self.st.stages.len();
        self.st.stages.push(stage(StageId::TURN_END));
        self.rules.turn[first..].iter().rev().for_each(|&kind| self.st.stages.push(stage(kind)));
        if has_follow_ups {
            self.st.stages[at..].rotate_right(count);
        }
        self.run.queue_at = at + count;
    }

    /// Queues a stage to follow the running one, after those it has queued so far.
    pub fn then(&mut self, kind: StageId, args: Value) -> Flow {
        self.require_plain(&args)?;
        let (player, source, hidden_from) = (self.you(), self.me(), !self.actor_seen_by());
        let stage = Stage { kind, args, player, source, hidden_from, finished: false };
        let at = self.run.queue_at.min(self.st.stages.len());
        if self.st.stages[at..].iter().any(|queued| queued.kind == kind && *queued == stage) {
            let message = format!(
                "the stage `{}` is already queued here, with the same arguments",
                self.rules[kind].name
            );
            return self.fail(Problem::with_help(
                message,
                "to run it twice on purpose, give it an argument that tells the two apart",
            ));
        }
        if self.st.stages.len() >= limits::STAGES {
            return self.fail(format!("too many stages: {} may wait at once", limits::STAGES));
        }
        self.spend((self.st.stages.len() - at) as i64)?;
        self.st.stages.insert(at, stage);
        self.forget_passes_for(kind);
        Ok(())
    }

    /// The stage that offers the move being made, if one is.
    pub fn offering_stage(&self) -> Option<&Stage> {
        let stage = self.st.stages.get(self.run.queue_at.checked_sub(1)?).or(self.st.stages.last());
        stage.filter(|stage| {
            self.st.running.is_none() && self.rules[stage.kind].body.offer().is_some()
        })
    }

    /// Drops the waiting stages of a kind. Gives how many there were.
    pub fn skip(&mut self, kind: StageId) -> usize {
        if self.offering_stage().is_some_and(|stage| stage.kind == kind) {
            self.run.finishing = false;
        }
        let before = self.st.stages.len();
        let earlier = &self.st.stages[..self.run.queue_at.min(before)];
        self.run.queue_at = earlier.iter().filter(|stage| stage.kind != kind).count();
        self.st.stages.retain(|stage| stage.kind != kind);
        before - self.st.stages.len()
    }

    /// Puts the cards that every game has in place. Decks are added after these.
    pub fn lay_out_fixtures(&mut self) -> Flow {
        for &def in &self.rules.fixtures {
            let card = self.create(def, None)?;
            if let Some(zone) = self.rules[self.rules[def].kind].starts_in {
                self.place(card, ZoneRef { zone, player: Player(0) }, Spot::Middle)?;
                self.st[card].controller = None;
            }
        }
        self.st.cache.has_its_fixtures = self.table().has_its_fixtures();
        self.index_abilities();
        Ok(())
    }

    pub fn set_up(&mut self) -> Flow {
        let rules = self.rules;
        if self.st.sandbox {
            self.st.turn = 1;
        }
        if let Some(module) = &rules.module {
            module.set_up(self)?;
        }
        for closure in if self.st.sandbox { &rules.sandbox } else { &rules.setup } {
            self.call(closure, &[])?;
        }
        self.fill_markets()?;
        self.open_rounds();
        if self.st.sandbox {
            // A sandbox starts at the turn's first moves, unless its script has said what comes next.
            let offers = rules.first_moves();
            let first =
                if self.st.stages.is_empty() { offers.unwrap_or(0) } else { rules.turn.len() };
            self.queue_turn(self.st.current, first);
        }
        Ok(())
    }

    #[inline]
    pub fn start_turn(&mut self) -> Flow {
        let rules = self.rules;
        match rules.turn_limit {
            Some(limit) if self.st.turn >= limit => {
                let close =
                    if rules.results.scoring.is_some() { Close::ByScore } else { Close::Tie };
                return self.end_game(close, "the turn limit is reached");
            }
            None if self.st.turn >= limits::TURNS => {
                self.run.site =
                    rules.turn.first().map(|&stage| rules[stage].site).unwrap_or_default();
                let message =
                    format!("the game never ends: nobody has won after {} turns", limits::TURNS);
                return self.fail(
                    Problem::with_help(message, "give it a way to win, or a `turn_limit`")
                        .of_kind(ProblemKind::NeverWon),
                );
            }
            _ => {}
        }
        let player = if self.st.seating.is_plain() {
            let in_order =
                if self.st.turn == 0 { self.st.current } else { self.st.after(self.st.current) };
            let named = self.st.next_player.take();
            named.filter(|player| self.st.out & player.bit() == 0).unwrap_or(in_order)
        } else {
            self.next_in_order()?
        };
        (self.st.current, self.st.focus, self.run.acting.player) = (player, player, player);
        self.st.turn += 1;
        self.st.steps_this_turn = 0;
        self.st.cache.stale |= self.st.cache.volatile || rules.has_standing_auras;
        if self.st.cache.has_reveals {
            self.st.cache.has_reveals = self.st.entities.iter().any(|card| card.revealed_to != 0);
        }
        self.queue_turn(player, 0);
        self.reset_turn_counters();
        if let Some(module) = &rules.module {
            module.start_turn(self)?;
        }
        self.refresh()?;
        if self.is_unremarked(EventId::TURN_START)
            && !self.st.has_effects_until(Until::TurnOf(player))
        {
            return self.spend(limits::EVENT_WORK);
        }
        self.announce_turn(player)
    }

    #[inline(never)]
    fn announce_turn(&mut self, player: Player) -> Flow {
        let mut event = Event {
            amount: self.st.turn as i32,
            ..self.event(EventId::TURN_START, player.entity())
        };
        self.tell(&event)?;
        self.beneath_if(self.has_line(event.kind), |cx| {
            cx.end_effects(|effect| effect.until == Until::TurnOf(player))?;
            cx.allows(&mut event)?;
            cx.react(&mut Event { cancelled: false, ..event })?;
            cx.settle()
        })
    }

    #[inline]
    fn reset_turn_counters(&mut self) {
        for &id in &self.rules.each_turn {
            let property = &self.rules[id];
            let seats = usize::from(self.st.players);
            let holders = match property.holder {
                Holder::Game => 0..1,
                Holder::Player => 1..1 + seats,
                Holder::Card => 1 + seats..self.st.entities.len(),
            };
            let Storage::Counter(slot) = property.storage else {
                self.st.variables.retain(|(_, variable, _)| *variable != id);
                continue;
            };
            let (stride, initial) = (self.st.stride, property.initial);
            let (numbers, mut at) =
                (&mut self.st.numbers[..holders.end * stride], holders.start * stride + slot);
            while let Some(number) = numbers.get_mut(at) {
                (*number, at) = (initial, at + stride);
            }
            self.st.touch_counters(Reads::counter(slot));
        }
    }

    #[inline]
    pub fn end_turn(&mut self) -> Flow {
        let is_quiet = self.is_unremarked(EventId::TURN_END)
            && !self.st.has_effects_until(Until::EndOfTurn)
            && !self.st.maybe_dying
            && !self.st.cache.needs_work();
        if !is_quiet {
            return self.announce_end_of_turn();
        }
        self.spend(limits::EVENT_WORK)?;
        self.rules.module.as_ref().map_or(Ok(()), |module| module.end_turn(self))
    }

    #[inline(never)]
    fn announce_end_of_turn(&mut self) -> Flow {
        let mut event = self.event(EventId::TURN_END, self.st.current.entity());
        self.tell(&event)?;
        self.beneath_if(self.has_line(event.kind), |cx| {
            cx.allows(&mut event)?;
            cx.react(&mut Event { cancelled: false, ..event })?;
            cx.settle()?;
            cx.end_effects(|effect| effect.until == Until::EndOfTurn)?;
            if let Some(module) = &cx.rules.module {
                module.end_turn(cx)?;
            }
            cx.settle()
        })
    }
}

impl State {
    #[inline(always)]
    fn has_effects_until(&self, until: Until) -> bool {
        self.effects.iter().any(|effect| effect.until == until)
    }
}

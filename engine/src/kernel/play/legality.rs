//! Which moves are legal, and why the others are not.

use smallvec::SmallVec;

use super::searching::{FOR_A_MOVE, Search};
use super::{Acting, Aim, Arg, Base, Cx, Domain, Flow, Lot, Menu, Move, Varies, with_frame};
use crate::kernel::limits;
use crate::kernel::rules::{
    Action, ActionId, EntityId, Filter, HookId, MOST_LISTED, Param, ParamKind, Plan, Value, bits,
    bounded,
};
use crate::kernel::state::Cards;

type Args = SmallVec<[Arg; 32]>;

/// The moves of one decision, while they are listed kind by kind.
struct Listing<'l> {
    action: &'l Action,
    /// The arguments so far as values, and then room for the variables of the requirements.
    frame: &'l mut [Value],
    moves: &'l mut Menu,
    /// Those that a search gave up on. They are offered if nothing else is.
    doubtful: Vec<Move>,
}

/// The cards that were last found for an argument. They do not depend on the earlier ones.
#[derive(Default)]
struct Found<'l> {
    filter: Option<&'l Filter>,
    cards: Cards,
}

impl Cx<'_> {
    /// Every legal move of these kinds for `you`.
    pub fn list_moves(&mut self, actions: &[ActionId], moves: &mut Menu) -> Flow {
        let list = |cx: &mut Self| with_frame(8, |frame| cx.list_each(actions, frame, moves));
        self.in_lull(|cx| cx.reading(list))
    }

    #[inline(always)]
    fn list_each(&mut self, actions: &[ActionId], frame: &mut [Value], moves: &mut Menu) -> Flow {
        let (rules, mut listed_native) = (self.rules, false);
        let action = &rules[ActionId::PASS];
        let mut listing = Listing { action, frame, moves, doubtful: Vec::new() };
        let mut found: [Found; MOST_LISTED] = Default::default();
        for &id in actions {
            let (action, bare) = (&rules[id], &rules[id].requirements_by_arity[0]);
            match &rules.module {
                Some(module) if action.native => {
                    if !std::mem::replace(&mut listed_native, true) {
                        module.list_moves(self, actions, listing.moves)?;
                    }
                }
                _ if !bare.is_empty() && !self.meets_all(bare, &[])? => {}
                _ if action.params.is_empty() => listing.moves.push_one(Base::Bare(id)),
                _ => {
                    listing.action = action;
                    self.extend_move(&mut listing, &mut found, &mut Move::bare(id), 0)?;
                }
            }
        }
        if listing.moves.count() == 0 {
            listing.doubtful.into_iter().for_each(|hoped| listing.moves.push(hoped));
        }
        Ok(())
    }

    /// Lists a move whose later arguments are not listed, if it can be finished. If the next is
    /// one of a few numbers, it is listed with each.
    #[inline(never)]
    fn list_unfinished(&mut self, listing: &mut Listing, mut partial: Move, known: usize) -> Flow {
        let (action, earlier) = (listing.action, &listing.frame[..known]);
        partial.args[known..].fill(Arg::None);
        let domain = self.domain_after(action, earlier)?;
        let numbers = match domain {
            Domain::Numbers(from, to) if known < MOST_LISTED && Domain::is_narrow(from, to) => {
                Some(from..=to)
            }
            _ if domain.size() == 0.0 => return Ok(()),
            _ => None,
        };
        let is_taken_on_trust =
            action.is_free_from(known) || numbers.is_none() && self.lists_hopefully();
        let whole = numbers.is_none().then_some(None);
        for number in numbers.into_iter().flatten().map(Some).chain(whole) {
            if let Some(number) = number {
                partial.args[known] = Arg::Number(number);
            }
            if !is_taken_on_trust {
                let mut search = Search::new(action, earlier, FOR_A_MOVE);
                let part = number.map_or_else(|| domain.clone(), |it| Domain::Numbers(it, it));
                if !self.searching(|cx| cx.can_finish_in(&mut search, &part))? {
                    listing.doubtful.extend((search.effort == 0).then_some(partial));
                    continue;
                }
            }
            self.list_aims(action, partial, listing.moves)?;
        }
        Ok(())
    }

    /// Lists the legal moves that start with the first `known` arguments of this one, which meet their
    /// requirements.
    #[inline(never)]
    fn extend_move<'l>(
        &mut self,
        listing: &mut Listing<'l>,
        found: &mut [Found<'l>],
        partial: &mut Move,
        known: usize,
    ) -> Flow {
        let (Some(param), [found, later @ ..]) = (listing.action.params.get(known), found) else {
            return self.list_unfinished(listing, *partial, known);
        };
        match &param.kind {
            ParamKind::Cards(..) | ParamKind::Number(_) => {
                self.list_unfinished(listing, *partial, known)
            }
            ParamKind::Card(filter) => {
                if found.filter.is_none_or(|found_by| !found_by.is_surely(filter)) {
                    (found.cards, found.filter) = (self.select(filter)?, Some(&**filter));
                }
                self.extend_by(listing, later, partial, known, Lot::Entities(&found.cards))
            }
            ParamKind::Cell => {
                self.extend_by(listing, later, partial, known, Lot::Cells(&self.rules.grid.cells))
            }
            ParamKind::Slot | ParamKind::OneOf(_) => {
                let options = match &param.kind {
                    ParamKind::OneOf(source) => self.options_of(source, &listing.frame[..known])?,
                    _ => Value::list([()]),
                };
                self.extend_by(listing, later, partial, known, Lot::Values(options.items()))
            }
        }
    }

    #[inline(always)]
    fn extend_by<'l>(
        &mut self,
        listing: &mut Listing<'l>,
        found: &mut [Found<'l>],
        partial: &mut Move,
        known: usize,
        lot: Lot,
    ) -> Flow {
        let action = listing.action;
        let requirements = &action.requirements_by_arity[known + 1];
        let (is_played, is_last) =
            (known == 0 && action.aims.is_some(), known + 1 == action.params.len());
        let is_bare = |card: EntityId| self.rules[self.st[card].def].hooks.is_empty();
        // Nothing is left to aim once this argument is given.
        let is_whole = is_last
            && (action.aims.is_none() || known > 0 && partial.args[0].entity().is_none_or(is_bare));
        self.spend(1 + lot.count() as i64)?;
        let mut start = 0;
        while start < lot.count() {
            let mut batch = lot.batch(start, self.st);
            let meeting = self.meeting_all(requirements, (listing.frame, known), &mut batch)?;
            match batch.lot {
                Lot::Entities(cards) if is_whole => {
                    listing.moves.push_some(*partial, known, cards, meeting)
                }
                Lot::Cells(cells) if is_whole => {
                    listing.moves.push_cells(*partial, known, cells, meeting)
                }
                lot => {
                    for index in bits(meeting) {
                        let arg = lot.arg(index.into());
                        partial.args[known] = arg;
                        match arg.entity().filter(|_| is_played) {
                            Some(card) if self.unplayable(card, false)?.is_some() => {}
                            _ if is_whole => listing.moves.push(*partial),
                            _ if is_last => self.list_aims(action, *partial, listing.moves)?,
                            _ => {
                                listing.frame[known].assign(arg.into());
                                self.extend_move(listing, found, partial, known + 1)?;
                            }
                        }
                    }
                }
            }
            if listing.moves.count() > limits::OPTIONS {
                return self.too_many_forms(action);
            }
            start += 64;
        }
        Ok(())
    }

    #[inline]
    fn list_aims(&mut self, action: &Action, unaimed: Move, moves: &mut Menu) -> Flow {
        let Some((hook, card)) = action.aims.zip(unaimed.args[0].entity()) else {
            moves.push(unaimed);
            return Ok(());
        };
        if self.rules[self.st[card].def].hooks.is_empty() {
            moves.push(unaimed);
            return Ok(());
        }
        self.list_plan(hook, card, unaimed, moves)
    }

    fn list_plan(&mut self, hook: HookId, card: EntityId, unaimed: Move, moves: &mut Menu) -> Flow {
        self.acting_as(Acting { player: self.you(), ..self.card_acting(card) }, |cx| {
            match (cx.plan_of(card, hook), cx.may_lack_targets_for(card, hook)) {
                (Plan::Target(filter, then), false) if matches!(**then, Plan::Call(_)) => {
                    let (cards, start) = (cx.candidates(filter)?, moves.targets.len());
                    moves.targets.extend_from_slice(&cards);
                    let base = moves.keep(unaimed);
                    moves.push_listed(base, Varies::Aim, start..moves.targets.len());
                    Ok(())
                }
                (plan, optional) => cx.aims(plan, optional, Aim::default(), &mut |aim| {
                    moves.push(unaimed.aimed(aim))
                }),
            }
        })
    }

    #[inline]
    fn may_lack_targets_for(&self, card: EntityId, hook: HookId) -> bool {
        self.table().may_lack_targets(card) && (hook == HookId::CAST || !self.rules.activates)
    }

    #[cold]
    fn too_many_forms(&mut self, action: &Action) -> Flow {
        let (name, most) = (&action.name, limits::OPTIONS);
        self.run.site = action.site;
        self.fail(format!("`{name}` has too many forms: a decision may have {most} options"))
    }

    /// What an argument may be, before the move's requirements have their say.
    pub fn possible_args(&mut self, param: &Param, earlier: &[Value]) -> Flow<Args> {
        Ok(match &param.kind {
            ParamKind::Card(filter) => self.select(filter)?.into_iter().map(Arg::Entity).collect(),
            ParamKind::Cell => self.rules.grid.cells.iter().copied().map(Arg::Cell).collect(),
            ParamKind::Cards(filter, _) => {
                self.select(filter)?.into_iter().map(Arg::Entity).collect()
            }
            ParamKind::Slot | ParamKind::Number(_) => Args::from_slice(&[Arg::None]),
            ParamKind::OneOf(source) => {
                let options = self.options_of(source, earlier)?;
                options.items().iter().map(|it| Arg::from_value(it).unwrap_or_default()).collect()
            }
        })
    }

    /// `()` among the options means that the argument may be left out.
    pub(super) fn options_of(&mut self, source: &Value, earlier: &[Value]) -> Flow<Value> {
        let options =
            if source.is_callable() { self.compute(source, earlier)? } else { source.clone() };
        let is_exact = |option: &Value| match *option {
            Value::Int(number) => i64::from(bounded(number)) == number,
            Value::Unit | Value::Entity(_) | Value::Cell(_) | Value::Word(_) => true,
            _ => false,
        };
        if options.items().iter().all(is_exact) {
            return Ok(options);
        }
        let as_arg = |option: &Value| {
            Arg::from_value(option).or(matches!(option, Value::Unit).then_some(Arg::None))
        };
        match options.items().iter().map(as_arg).collect::<Option<Vec<Arg>>>() {
            Some(args) => Ok(Value::list(args)),
            None => self.fail(
                "a move's options must be cards, players, cells, numbers, or strings written in a script",
            ),
        }
    }

    /// The first broken requirement among those that take exactly the first `known` arguments.
    fn broken_rule(
        &mut self,
        action: &Action,
        partial: &Move,
        known: usize,
    ) -> Flow<Option<String>> {
        let args = partial.args.map(Value::from);
        for requirement in &action.requirements_by_arity[known] {
            if let Some(reason) = self.unmet(requirement, &args[..known], true)? {
                return Ok(Some(reason));
            }
        }
        match partial.args[0].entity().filter(|_| known == 1 && action.aims.is_some()) {
            Some(card) => self.unplayable(card, true),
            None => Ok(None),
        }
    }

    /// Why a card's own requirements keep `you` from playing it, if they do.
    #[inline]
    pub fn unplayable(&mut self, card: EntityId, explain: bool) -> Flow<Option<String>> {
        let requirements = &self.rules[self.st[card].def].requirements;
        if requirements.is_empty() {
            return Ok(None);
        }
        let acting = Acting { player: self.you(), ..self.card_acting(card) };
        let reason = self.acting_as(acting, |cx| cx.first_unmet(requirements, &[], explain))?;
        Ok(reason.map(|reason| {
            if explain {
                format!("{} cannot be played: {reason}", self.known_name(card))
            } else {
                reason
            }
        }))
    }

    /// Why `you` may not make a move, as far as it is given.
    pub fn refusal(&mut self, given: &Move, actions: &[ActionId]) -> Flow<Option<String>> {
        let (rules, action) = (self.rules, &self.rules[given.action]);
        if !actions.contains(&given.action) {
            let names: Vec<&str> = actions.iter().map(|&id| rules[id].name.as_str()).collect();
            return Ok(Some(format!(
                "`{}` is not a move now; the moves are: {}",
                action.name,
                names.join(", ")
            )));
        }
        if let Some(module) = rules.module.as_ref().filter(|_| action.native) {
            return module.refusal(self, given);
        }
        for known in 0..=action.listed {
            if let Some(reason) = self.broken_rule(action, given, known)? {
                return Ok(Some(reason));
            }
            let Some(param) = action.params[..action.listed].get(known) else { break };
            let possible = self.possible_args(param, &given.args.map(Value::from)[..known])?;
            match given.args[known] {
                arg if possible.contains(&arg) => {}
                Arg::None => return Ok(None),
                arg => {
                    if let ParamKind::Card(filter) = &param.kind {
                        self.note_sought(&filter.written, arg.entity());
                    }
                    return Ok(Some(self.misfit(action, arg, &possible)));
                }
            }
        }
        let Some((hook, card)) = action.aims.zip(given.args[0].entity()) else { return Ok(None) };
        self.acting_as(Acting { player: self.you(), ..self.card_acting(card) }, |cx| {
            cx.aim_refusal(cx.plan_of(card, hook), cx.may_lack_targets_for(card, hook), given.aim)
        })
    }

    /// Words the refusal of an argument, with what could stand there if that is not much.
    fn misfit(&self, action: &Action, given: Arg, possible: &[Arg]) -> String {
        const MOST_NAMED: usize = 8;
        let word = |arg: &Arg| match *arg {
            Arg::None => "nothing".to_owned(),
            Arg::Entity(card) => self.known_name(card),
            other => self.table().describe(&other.into()),
        };
        let refusal = format!("`{}` cannot take {} there", action.name, word(&given));
        if possible.is_empty() || possible.len() > MOST_NAMED {
            return refusal;
        }
        format!("{refusal}, only {}", possible.iter().map(word).collect::<Vec<_>>().join(", "))
    }
}

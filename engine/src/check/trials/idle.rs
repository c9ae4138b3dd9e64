//! Further chances for a card that has done nothing yet, and the warning if it never does.

use std::iter::repeat;

use super::boards::{self, can_be_held};
use super::table::{LABEL, Step, Table, Tried};
use super::{Trials, card};
use crate::check::Finding;
use crate::error::{Diagnostic, Problem};
use crate::kernel::play::Dice;
use crate::kernel::rules::{Def, DefId, Holder, Op, Plan, Rules, Storage, ZoneId, slot};

/// The further trials for one card, and for all such cards together.
const SECOND_CHANCES: usize = 400;
const ALL_SECOND_CHANCES: usize = 6_000;
/// Fewer further trials than this would not justify a warning.
const FEWEST_CHANCES: usize = 12;
/// How many boards a card's triggers and hooks are set off on by hand.
const PROVOKED_BOARDS: usize = 6;
/// How many of the pack's other cards join it at once.
const COMPANY: usize = 4;
const NEAREST_COMPANIES: usize = 3;
/// How often a rare board on which a card runs at last is tried, with other answers.
const RETRIES: u64 = 16;
const LATE_TURN: u32 = 30;

impl Trials<'_> {
    pub(super) fn find_idle(&mut self, cards: &[DefId], generated: &[Table]) {
        let rules = self.pack.rules();
        let real = self.real_boards.clone();
        // One real board after every two generated ones.
        let mut real_in_turn = real.iter().cycle();
        let boards: Vec<&Table> =
            generated.chunks(2).flat_map(|pair| pair.iter().chain(real_in_turn.next())).collect();
        let specimens = boards::specimens(rules, |card| !self.crashed.contains(&card));
        let idle: Vec<DefId> = cards.iter().copied().filter(|&card| self.is_idle(card)).collect();
        let chances =
            (ALL_SECOND_CHANCES / idle.len().max(1)).clamp(FEWEST_CHANCES, SECOND_CHANCES);
        for &card in idle.iter().filter(|_| !boards.is_empty()) {
            let neighbours = self.neighbours(card);
            let companies: Vec<&[DefId]> = neighbours.chunks(COMPANY).collect();
            for (board, attempt) in boards.iter().cycle().take(chances).zip(1..) {
                if !self.is_idle(card) {
                    break;
                }
                let mut dice = Dice::new(attempt);
                let specimen = specimens.get(dice.below(specimens.len()));
                let company = match attempt % 4 {
                    0 => companies.get(dice.below(NEAREST_COMPANIES)),
                    2 => None,
                    _ => companies.get(attempt as usize / 2 % companies.len().max(1)),
                };
                let prepare = |table: &mut Table| {
                    specimen.map_or(Ok(()), |&specimen| boards::add_specimen(table, specimen))?;
                    company.map_or(Ok(()), |company| add_company(table, company, attempt % 3 == 0))
                };
                if attempt % 5 == 0 {
                    let had_run = self.observer.watch.has_run(card);
                    for answers in 0..RETRIES {
                        self.force(board, |mut table| {
                            prepare(&mut table)
                                .and_then(|()| stir(&mut table, &mut dice.clone()))?;
                            let player = table.game.focused();
                            card::try_card(table, card, player, &mut Dice::new(attempt + answers))
                        });
                        if had_run == self.observer.watch.has_run(card) || !self.is_idle(card) {
                            break;
                        }
                    }
                } else {
                    self.try_card(board, card, attempt, prepare);
                }
            }
            let has_run = self.observer.watch.has_run(card);
            boards.iter().take(PROVOKED_BOARDS).for_each(|board| self.provoke(board, card));
            self.warn_if_idle(card, has_run);
        }
    }

    /// A trial that no rule leads to, so that a crash or a cut in it proves nothing.
    fn force(&mut self, board: &Table, trial: impl FnOnce(Table) -> Tried) {
        let _ = self.guarded(|_| trial(board.clone()));
        self.observer.cuts.take();
    }

    /// The other cards, from those that are declared nearest: a script may look for one of its set.
    fn neighbours(&self, card: DefId) -> Vec<DefId> {
        let rules = self.pack.rules();
        let is_wanted = |other: &DefId| {
            *other != card && can_be_held(rules, *other) && !self.crashed.contains(other)
        };
        let mut others: Vec<DefId> = rules.cards().map(|(id, _)| id).filter(is_wanted).collect();
        others.sort_by_key(|other| other.index().abs_diff(card.index()));
        others
    }

    /// Makes happen what a card waits for.
    fn provoke(&mut self, board: &Table, card: DefId) {
        // Some cards wait for another player's turn.
        let players = [board.game.focused(), board.game.state.after(board.game.focused())];
        let causes = provocations(self.pack.rules(), card);
        for (player, (zone, cause)) in
            players.into_iter().flat_map(|it| repeat(it).zip(causes.clone()))
        {
            if self.is_idle(card) {
                self.force(board, |mut table| {
                    if table.take(Step::Add { player, zone, card, is_tried: true })? {
                        cause.map(|source| table.take(Step::Eval(source))).transpose()?;
                        card::play_on(&mut table, &mut Dice::new(card.0.into()))?;
                    }
                    Ok(())
                });
            }
        }
    }

    fn is_idle(&self, card: DefId) -> bool {
        let def = &self.pack.rules()[card];
        def.has_abilities()
            && !has_working_aura(def)
            && !awaits_arguments(self.pack.rules(), def)
            && !self.observer.watch.has_acted(card)
            && !self.crashed.contains(&card)
            && !self.doubted.contains(&card)
    }

    fn warn_if_idle(&mut self, card: DefId, has_run: bool) {
        let rules = self.pack.rules();
        let def = &rules[card];
        // Its own requirements may ask for more than a generated board has.
        if self.is_idle(card) && (has_run || def.requirements.is_empty()) {
            let help = match has_run {
                true => {
                    "its script ran, but changed nothing; look at its conditions, filters and amounts"
                }
                false => {
                    "its script never ran; look at its targets, and at the events and filters of its triggers"
                }
            };
            let problem = Problem::with_help(
                format!("`{}` never does anything on any board that was tried", def.name),
                help,
            );
            self.findings.push(Finding::warning(Diagnostic::new(problem, rules.locate(def.site))));
        }
    }
}

/// Only a script runs one of its mechanics, and gives it something that a trial cannot make up.
fn awaits_arguments(rules: &Rules, def: &Def) -> bool {
    def.hooks.iter().any(|(hook, plan)| {
        rules.mechanic(*hook).is_some_and(|mechanic| mechanic.triggers.is_empty())
            && matches!(plan, Plan::Call(it) if it.as_function().is_some_and(|it| it.arity > 0))
    })
}

fn has_working_aura(def: &Def) -> bool {
    !def.repeats.is_empty()
        || def.auras.iter().any(|aura| {
            let (fixed, filter) = (&aura.changes.fixed, &aura.filter);
            let changes =
                fixed.changes.iter().any(|change| (change.op, change.amount) != (Op::Add, 0));
            let can_match = filter.types != Some(0)
                && filter.zones != Some(0)
                && !(filter.mine && filter.enemy);
            can_match
                && (changes
                    || fixed.keywords | fixed.without != 0
                    || !aura.changes.computed.is_empty())
        })
}

/// Gives every player these cards in the deck, and in play or else in the hand, where there is room.
fn add_company(table: &mut Table, cards: &[DefId], in_play: bool) -> Tried {
    let pack = table.game.pack().clone();
    let rules = pack.rules();
    for &card in cards {
        let near = if in_play { rules[rules[card].kind].home } else { rules.roles.hand };
        for zone in [rules.roles.deck, near].into_iter().flatten() {
            for player in table.game.players() {
                let mut fuller = table.clone();
                // The card on trial needs a place too.
                let step = Step::Add { player, zone, card, is_tried: false };
                if fuller.take(step.clone())? && fuller.clone().take(step)? {
                    *table = fuller;
                }
            }
        }
    }
    Ok(())
}

/// Makes it a late turn, and moves some of the game's and the players' counters.
fn stir(table: &mut Table, dice: &mut Dice) -> Tried {
    let game = table.game.clone();
    let rules = game.rules();
    let last_turn = rules.turn_limit.map_or(LATE_TURN, |limit| limit.min(LATE_TURN));
    table.take(Step::set("game.turn", 1 + dice.below(last_turn as usize)))?;
    for counter in &rules.properties {
        let holders = match (counter.holder, &counter.storage) {
            (Holder::Game, Storage::Counter(_)) => vec!["game".to_owned()],
            (Holder::Player, &Storage::Counter(slot)) if slot > slot::CARDS_PLAYED => {
                game.players().iter().map(ToString::to_string).collect()
            }
            _ => Vec::new(),
        };
        for holder in holders {
            if dice.below(2) == 0 {
                let most = [3, 10, 30][dice.below(3)];
                let value = (dice.below(most + 1) as i32).clamp(counter.min, counter.max);
                table.take(Step::set(
                    format!("{holder}.{}", counter.name.replace(' ', "_")),
                    value,
                ))?;
            }
        }
    }
    Ok(())
}

/// Where to put a card, and what to do then, for each of its hooks and triggers.
fn provocations(rules: &Rules, card: DefId) -> Vec<(ZoneId, Option<String>)> {
    let (def, roles) = (&rules[card], &rules.roles);
    let home = rules[def.kind].home.or(roles.hand);
    let mut found: Vec<(Option<ZoneId>, Option<String>)> = Vec::new();
    for (hook, _) in &def.hooks {
        found.push((home, Some(format!("run_hook({LABEL}, {:?})", rules.hooks[hook.index()]))));
    }
    if !def.triggers.is_empty() {
        found.push((roles.deck, Some("draw(1)".to_owned())));
        found.push((roles.hand, Some(format!("discard({LABEL})"))));
    }
    for trigger in &def.triggers {
        let event = &rules[trigger.event].name;
        let zones =
            (0..rules.zones.len() as u8).map(ZoneId).filter(|zone| trigger.zones & zone.bit() != 0);
        for zone in zones {
            found.push((Some(zone), None));
            for subject in [LABEL, "you", "foe"] {
                found.push((Some(zone), Some(format!("emit({event:?}, {subject}, 1)"))));
            }
            let to_all = format!("for c in cards(|c| true) {{ emit({event:?}, c, 99); }}");
            found.push((Some(zone), Some(to_all)));
        }
    }
    found.into_iter().filter_map(|(zone, cause)| Some((zone?, cause))).collect()
}

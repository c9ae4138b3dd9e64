//! Links what a card does: its hooks, triggers and auras.

use super::Cards;
use super::lacking;
use super::{Call, Linked};
use crate::error::{Problem, ProblemKind};
use crate::kernel::limits;
use crate::kernel::rules::{
    Aiming, Aura, Change, Changes, Def, EventId, Holder, HookId, Modifier, Op, Pass, Plan,
    PropertyId, Reads, Repeat, Rules, Site, Special, Spelt, Storage, Timing, Trigger, TypeId,
    Value, slot,
};
use crate::script::verbs::combo;
use crate::script::verbs::{MOST_ARGUMENTS, branch_parts};

/// Choices inside choices, which also stops a card from choosing itself for ever.
const DEEPEST_PLAN: usize = 6;

/// A card being linked.
pub struct Draft<'a> {
    pub def: Def,
    pub cards: &'a Cards,
    /// Where the next mistake is to be reported.
    pub site: Site,
    pub last_was_aura: bool,
}

/// What a plan's closure can be given.
#[derive(Clone, Copy, Default)]
pub struct Given {
    /// By whatever runs the plan, when it picks no target.
    arguments: usize,
    targets: usize,
    depth: usize,
}

impl Given {
    fn for_hook(hook: HookId) -> Self {
        let built_in = [HookId::CAST, combo::HOOK, HookId::ON_END].contains(&hook);
        Self { arguments: if built_in { 0 } else { MOST_ARGUMENTS }, ..Self::default() }
    }
}

pub fn plan(rules: &Rules, draft: &mut Draft, effect: &Value, given: Given) -> Linked<Plan> {
    let inner = Given { depth: given.depth + 1, ..given };
    if given.depth > DEEPEST_PLAN {
        return Err(format!("`target`, `choose` and `combo` may be nested {DEEPEST_PLAN} deep; does a card choose itself?").into());
    }
    if let Some(function) = effect.as_function() {
        let available = if given.targets > 0 { given.targets } else { given.arguments };
        if usize::from(function.arity) > available {
            let message = format!(
                "this closure takes {} arguments, but here it gets {available}",
                function.arity
            );
            return Err(Problem::with_help(
                message,
                "a closure gets one card for each `target(filter, ...)` around it",
            ));
        }
        return Ok(Plan::Call(effect.clone()));
    }
    let Some(Special::Deferred { verb, args, site }) = effect.as_special() else {
        return match effect {
            Value::Unit if given.depth > 0 => Ok(Plan::Nothing),
            other => Err(Problem::with_help(
                format!("expected an effect, but got {}", other.kind()),
                "an effect is a closure: || ...",
            )),
        };
    };
    let outer = std::mem::replace(&mut draft.site, *site);
    let built = match *verb {
        "target" => {
            let filter = rules.spelt(&args[0])?;
            let wanted = filter.count.unwrap_or(1);
            if wanted != 1 {
                return Err(Problem::with_help(
                    "a target that is picked as a card is played is one card",
                    "nest two `target`s, or ask inside a closure",
                ));
            }
            Plan::Target(
                filter,
                Box::new(plan(
                    rules,
                    draft,
                    args.get(1).unwrap_or(&Value::Unit),
                    Given { targets: given.targets + 1, ..inner },
                )?),
            )
        }
        "combo" => Plan::Either(
            combo::TEST,
            Box::new([plan(rules, draft, &args[0], inner)?, plan(rules, draft, &args[1], inner)?]),
        ),
        _ => Plan::Choose(
            args.iter()
                .enumerate()
                .map(|(index, written)| branch(rules, draft, written, index, inner))
                .collect::<Linked<_>>()?,
        ),
    };
    draft.site = outer;
    Ok(built)
}

fn branch(
    rules: &Rules,
    draft: &mut Draft,
    written: &Value,
    index: usize,
    given: Given,
) -> Linked<(String, Plan)> {
    let (label, effect) = branch_parts(rules, written, index);
    if !effect.is_string() && !matches!(effect, Value::Int(_)) {
        return Ok((label, plan(rules, draft, effect, given)?));
    }
    let card = rules.find_card(effect)?;
    let calls = draft.cards.get(&card).map_or(&[][..], |card| &card.calls);
    let Some(cast) = calls.iter().rfind(|call| call.name == "cast") else {
        let name = rules[card].name.clone();
        let message = format!("{name} has no effect to choose");
        return Err(Problem::new(ProblemKind::Incomplete { name }, message));
    };
    let effect = plan(rules, draft, cast.arg(0), given)?;
    let is_guarded = calls.iter().any(|call| call.name == "requires");
    Ok((label, if is_guarded { Plan::Guarded(card, Box::new(effect)) } else { effect }))
}

pub fn method(rules: &Rules, draft: &mut Draft, call: &Call) -> Linked {
    let words = |text: &str| rules.spelt(&rules.words.value(text));
    let subject = |index: usize| {
        if call.args.len() > index { rules.spelt(call.arg(1)) } else { Ok(Spelt::default()) }
    };
    match call.name.as_str() {
        "text" => draft.def.text = call.text(rules, 0)?,
        "keywords" => {
            for name in call.spread(0) {
                draft.def.keywords |= rules.find_keyword(name)?.bit();
            }
        }
        "before" => add_trigger(
            rules,
            draft,
            call,
            rules.find_event(call.arg(0))?,
            Timing::Before,
            subject(2)?,
        )?,
        "whenever" => add_trigger(
            rules,
            draft,
            call,
            rules.find_event(call.arg(0))?,
            Timing::Whenever,
            subject(2)?,
        )?,
        "after" => add_trigger(
            rules,
            draft,
            call,
            rules.find_event(call.arg(0))?,
            Timing::After,
            subject(2)?,
        )?,
        "at_start" => {
            add_trigger(rules, draft, call, EventId::TURN_START, Timing::After, words("my")?)?
        }
        "at_end" => {
            add_trigger(rules, draft, call, EventId::TURN_END, Timing::After, words("my")?)?
        }
        "on_death" => {
            add_trigger(rules, draft, call, EventId::DEATH, Timing::After, words("self")?)?
        }
        "ends_after" if draft.def.kind != TypeId::EFFECT => {
            return Err("only an `effect` can end".into());
        }
        "ends_after" => push_trigger(
            rules,
            draft,
            call,
            (rules.find_event(call.arg(0))?, Timing::Whenever),
            subject(1)?,
            Plan::Lapse,
        )?,
        "repeats" if call.args.len() > 2 => {
            add_repeat(rules, draft, call, call.number_in(2, 1..=limits::REPEATS)?)?
        }
        "repeats" => add_repeat(rules, draft, call, 2)?,
        "suppresses" => add_repeat(rules, draft, call, 0)?,
        "on_stack" if rules.roles.stack.is_none() => return Err(lacking("this game has no stack")),
        method @ ("on_stack" | "at_once") => {
            let last =
                draft.def.triggers.last_mut().ok_or(format!("`{method}` must follow a trigger"))?;
            if method == "on_stack" && last.timing == Timing::Before {
                return Err(
                    "a `before` trigger changes its event, so it cannot wait on the stack".into()
                );
            }
            last.uses_stack = Some(method == "on_stack");
        }
        "aura" => {
            let filter = rules.spelt(call.arg(0))?;
            let on_player = filter.types == Some(TypeId::PLAYER.bit());
            let changes = rules
                .changes(if on_player { Holder::Player } else { Holder::Card }, call.arg(1))?;
            add_aura(rules, draft, call.site, filter, changes, rules.in_play)?;
        }
        "discount" => {
            let mut changes = Changes::default();
            match call.arg(0) {
                Value::Int(_) => changes.fixed.changes.push(Change {
                    stat: PropertyId::COST,
                    op: Op::Subtract,
                    amount: call.number(0)?,
                }),
                _ => changes.computed.push((PropertyId::COST, Op::Subtract, call.closure(0, 1)?)),
            }
            change_in_hand(rules, draft, call.site, changes)?;
        }
        "while_in" => {
            let zones = zones(rules, call)?;
            let def = &mut draft.def;
            let last = if draft.last_was_aura {
                def.auras.last_mut().map(|aura| &mut aura.zones)
            } else {
                def.triggers.last_mut().map(|trigger| &mut trigger.zones)
            };
            *last.ok_or("`while_in` must follow a trigger or an aura")? = zones;
        }
        _ => draft.def.triggers.last_mut().ok_or("`late` must follow a trigger")?.late = true,
    }
    Ok(())
}

/// A cost that a closure works out: printed as 0, and raised by the closure's value in the hand.
pub fn computed_cost(rules: &Rules, draft: &mut Draft, call: &Call) -> Linked {
    let mut changes = Changes::default();
    changes.computed.push((PropertyId::COST, Op::Add, call.closure(0, 1)?));
    change_in_hand(rules, draft, call.site, changes)
}

fn change_in_hand(rules: &Rules, draft: &mut Draft, site: Site, changes: Changes) -> Linked {
    let hand = rules.roles.hand.ok_or_else(|| lacking("this game has no zone named `hand`"))?;
    add_aura(rules, draft, site, rules.spelt(&rules.words.value("self"))?, changes, hand.bit())
}

fn add_trigger(
    rules: &Rules,
    draft: &mut Draft,
    call: &Call,
    event: EventId,
    timing: Timing,
    subject: Spelt,
) -> Linked {
    let effect = plan(
        rules,
        draft,
        call.arg(call.args.len() - 1),
        Given { arguments: 2, ..Given::default() },
    )?;
    push_trigger(rules, draft, call, (event, timing), subject, effect)
}

fn push_trigger(
    rules: &Rules,
    draft: &mut Draft,
    call: &Call,
    when: (EventId, Timing),
    subject: Spelt,
    effect: Plan,
) -> Linked {
    draft.def.triggers.push(trigger(rules, call, when, subject, effect)?);
    draft.last_was_aura = false;
    Ok(())
}

pub fn trigger(
    rules: &Rules,
    call: &Call,
    (event, timing): (EventId, Timing),
    subject: Spelt,
    effect: Plan,
) -> Linked<Trigger> {
    if event == EventId::DEATH && timing == Timing::Before {
        return Err(Problem::with_help(
            "nothing can come before a death",
            "answer it with `after`, or change the damage with before(\"damage\", ...)",
        ));
    }
    Ok(Trigger {
        event,
        timing,
        farewell: event == EventId::DEATH && subject.only_self,
        subject,
        effect,
        zones: rules.in_play,
        late: false,
        hook: None,
        uses_stack: None,
        stacked: None,
        site: call.site,
    })
}

pub fn zones(rules: &Rules, call: &Call) -> Linked<u32> {
    call.spread(0).try_fold(0, |zones, name| Ok(zones | rules.find_zone(name)?.bit()))
}

/// Gives the card a hook, and if that is a mechanic's, the triggers that run it.
pub fn add_hook(rules: &Rules, draft: &mut Draft, hook: HookId, call: &Call) -> Linked {
    let triggers = rules.mechanic(hook).map_or(&[][..], |mechanic| &mechanic.triggers);
    let given = if triggers.is_empty() {
        Given::for_hook(hook)
    } else {
        Given { arguments: 2, ..Given::default() }
    };
    let plan = plan(rules, draft, call.arg(0), given)?;
    draft.def.hooks.retain(|(known, _)| *known != hook);
    draft.def.triggers.retain(|trigger| trigger.hook != Some(hook));
    for trigger in triggers {
        draft.def.triggers.push(Trigger {
            effect: plan.clone(),
            site: call.site,
            ..trigger.clone()
        });
        draft.last_was_aura = false;
    }
    draft.def.hooks.push((hook, plan));
    Ok(())
}

fn add_repeat(rules: &Rules, draft: &mut Draft, call: &Call, times: i32) -> Linked {
    let (ability, filter) = (rules.find_ability(call.arg(0))?, rules.spelt(call.arg(1))?);
    let without = if times == 0 { ability.keywords(rules) } else { 0 };
    if without != 0 {
        let changes =
            Changes { fixed: Modifier { without, ..Modifier::default() }, ..Changes::default() };
        add_aura(rules, draft, call.site, filter.clone(), changes, rules.in_play)?;
    }
    draft.def.repeats.push(Repeat { ability, filter: (*filter).clone(), times });
    Ok(())
}

fn add_aura(
    rules: &Rules,
    draft: &mut Draft,
    site: Site,
    filter: Spelt,
    changes: Changes,
    zones: u32,
) -> Linked {
    if changes
        .computed
        .iter()
        .any(|(.., closure)| closure.as_function().is_some_and(|function| function.arity > 1))
    {
        return Err("an aura's closure takes at most the card that it changes".into());
    }
    let mut stats = changes
        .fixed
        .changes
        .iter()
        .map(|change| change.stat)
        .chain(changes.computed.iter().map(|(stat, ..)| *stat));
    let mut ops = changes.fixed.changes.iter().map(|change| change.op);
    let pass = match stats
        .any(|stat| matches!(rules[stat].storage, Storage::Stat(slot::MAX_HEALTH)))
    {
        true => Pass::Health,
        false if ops.any(|op| matches!(op, Op::AtLeast | Op::AtMost)) => Pass::Bounds,
        false
            if changes.fixed.changes.iter().any(|change| matches!(change.op, Op::AddDownTo(_))) =>
        {
            Pass::Floored
        }
        false if filter.only_self && !changes.computed.is_empty() => Pass::Own,
        false => Pass::Others,
    };
    let reads = Reads::default();
    draft.def.auras.push(Aura { filter, changes, zones, pass, reads, is_lone: false, site });
    draft.last_was_aura = true;
    Ok(())
}

/// Sums up where and when the card's abilities work.
pub fn finish(rules: &Rules, Draft { mut def, .. }: Draft) -> Def {
    def.aiming = match def.hook(HookId::CAST) {
        _ if !def.requirements.is_empty() || def.hook(combo::HOOK).is_some() => Aiming::Other,
        None | Some(Plan::Call(_)) => Aiming::Nothing,
        Some(Plan::Target(filter, then))
            if matches!(**then, Plan::Call(_)) && rules.targeting.is_empty() =>
        {
            filter.as_simple().map_or(Aiming::Other, Aiming::At)
        }
        Some(_) => Aiming::Other,
    };
    for trigger in def.triggers.iter().filter(|trigger| !trigger.farewell) {
        def.listens[trigger.timing as usize] |= trigger.event.bit();
        def.active_in |= trigger.zones;
    }
    def.active_in |= if def.repeats.is_empty() { 0 } else { rules.in_play };
    def.active_in |= def.auras.iter().fold(0, |zones, aura| zones | aura.zones);
    def
}

//! Verbs that change cards and players where they are.

use super::{Args, verbs};
use crate::kernel::play::{Cx, Flow, Lasting, Part};
use crate::kernel::rules::{DefId, EntityId, Holder, Op, Rules, Special, Value};
use crate::kernel::state::{Effect, Until};

verbs! {
    "damage" "cards number" -> Number Acts damage;
    "heal" "cards number" -> Number Acts heal;
    "destroy" "cards" -> Nothing Acts destroy;
    "gain" "cards counter number" -> Nothing Acts gain;
    "buff" "cards changes duration?" -> Nothing Acts |cx, args| buff(cx, args, args.raw(1), 2);
    "to" "number" -> Any Builds |_, args| Ok(Special::Change(Op::Set, args.raw(0).clone()).into());
    "times" "number" -> Any Builds |_, args| Ok(Special::Change(Op::Multiply, args.raw(0).clone()).into());
    "down_to" "number number" -> Any Builds |cx, args| Ok(Special::Change(Op::AddDownTo(args.number(cx, 1)?), args.raw(0).clone()).into());
    "at_least" "number" -> Any Builds |_, args| Ok(Special::Change(Op::AtLeast, args.raw(0).clone()).into());
    "at_most" "number" -> Any Builds |_, args| Ok(Special::Change(Op::AtMost, args.raw(0).clone()).into());
    "grant" "cards keywords" -> Number Acts |cx, args| switch(cx, args, true);
    "strip" "cards keywords" -> Number Acts |cx, args| switch(cx, args, false);
    "has" "card keyword_or_effect" -> Flag Reads has;
    "attach" "cards effect_name duration? data?" -> Nothing Acts attach;
    "detach" "cards effect_name" -> Flag Acts detach;
    "enact" "effect_name duration? data?" -> Nothing Acts enact;
    "repeal" "effect_name player?" -> Flag Acts repeal;
    "in_force" "effect_name player?" -> Flag Reads |cx, args| basket_entry(cx, args).map(|effect| effect.is_some().into());
    "effect_data" "effect_name? player?" -> Any Reads effect_data;
    "lapse" "" -> Nothing Acts lapse;
    "expire" "duration" -> Nothing Acts expire;
    "silence" "cards" -> Nothing Acts |cx, args| each_in_play(cx, args, |cx, card| cx.silence(card, cx.rules.silent_keywords()));
    "transform" "cards card_name" -> Nothing Acts transform;
    "become" "card card" -> Nothing Acts become_copy;
    "take_control" "cards player?" -> Nothing Acts take_control;
}

fn each_in_play(
    cx: &mut Cx,
    args: Args,
    mut body: impl FnMut(&mut Cx, EntityId) -> Flow,
) -> Flow<Value> {
    for card in args.only_cards(cx, 0)? {
        if cx.table().is_in_play(card) {
            body(cx, card)?;
        }
    }
    Ok(Value::Unit)
}

fn damage(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (victims, amount, source) = (args.cards(cx, 0)?, args.number(cx, 1)?, cx.me());
    let hits = victims.into_iter().map(|victim| (source, victim, amount));
    cx.deal(hits, |_, _| Ok(false), |cx, _, victim, amount| cx.lose_health(victim, amount))
        .map(Value::from)
}

fn heal(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (targets, amount) = (args.cards(cx, 0)?, args.number(cx, 1)?);
    cx.heal(&targets, amount).map(Value::from)
}

/// What is in play dies when deaths are next processed. Any other card is discarded at once.
fn destroy(cx: &mut Cx, args: Args) -> Flow<Value> {
    for card in args.cards(cx, 0)? {
        if cx.table().is_in_play(card) || cx.st.as_player(card).is_some() {
            cx.st.doom(card);
            cx.note("destroy", "{} is doomed", &[Part::Card(card)])?;
        } else if cx.st[card]
            .position
            .zone()
            .is_some_and(|zone| Some(zone) != cx.rules.roles.graveyard)
        {
            cx.spend_card(card, Some(crate::kernel::rules::EventId::DISCARD))?;
        }
    }
    Ok(Value::Unit)
}

fn gain(cx: &mut Cx, args: Args) -> Flow<Value> {
    let amount = args.number(cx, 2)?;
    let add = |cx: &mut Cx, entity: EntityId| {
        let holder = cx.st[entity].holder();
        let property = args.named(cx, 1, |rules, name| rules.find_property(holder, name))?;
        match cx.read(entity, property)? {
            Value::Int(old) => {
                cx.write_counter(entity, property, old.saturating_add(amount.into()))
            }
            other => {
                let name = &cx.rules[property].name;
                cx.fail(format!("`{name}` is {}, so nothing can be added to it", other.kind()))
            }
        }
    };
    match *args.raw(0) {
        Value::Entity(entity) => add(cx, entity),
        _ => args.cards(cx, 0)?.iter().try_for_each(|&entity| add(cx, entity)),
    }
    .map(Value::from)
}

/// The cards that a lasting effect can be put on: not those that are spent or gone.
pub(super) fn hosts(cx: &mut Cx, args: Args) -> Flow<crate::kernel::state::Cards> {
    let mut hosts = args.cards(cx, 0)?;
    let is_spent = |card: EntityId| {
        cx.st[card].position.zone().is_none_or(|zone| Some(zone) == cx.rules.roles.graveyard)
    };
    hosts.retain(|card| cx.st[*card].holder() != Holder::Card || !is_spent(*card));
    Ok(hosts)
}

/// Buffs the cards of the first argument. The duration is the argument at `duration`.
pub fn buff(cx: &mut Cx, args: Args, changes: &Value, duration: usize) -> Flow<Value> {
    let (hosts, until) = (hosts(cx, args)?, args.duration(cx, duration)?);
    let changes = Args(std::slice::from_ref(changes)).value(cx, 0)?;
    if hosts.is_empty()
        && let Err(problem) = cx.rules.changes(Holder::Card, &changes)
        && cx.rules.changes(Holder::Player, &changes).is_err()
    {
        return cx.fail(problem);
    }
    for &host in &hosts {
        let changes = cx.check(cx.rules.changes(cx.st[host].holder(), &changes))?;
        let modifier = cx.modifier_for(&changes, host)?;
        cx.bestow(host, Lasting { modifier, until, ..Lasting::default() })?;
    }
    Ok(Value::Unit)
}

fn switch(cx: &mut Cx, args: Args, on: bool) -> Flow<Value> {
    let all = |rules: &Rules, names: &Value| {
        names.items().iter().try_fold(0, |all, name| Ok(all | rules.find_keyword(name)?.bit()))
    };
    let (keywords, mut switched) = (args.named(cx, 1, all)?, 0usize);
    for entity in hosts(cx, args)? {
        let before = cx.st[entity].keywords;
        switch_keywords(cx, entity, keywords, on)?;
        switched += usize::from(cx.st[entity].keywords != before);
    }
    Ok(switched.into())
}

/// Gives or takes an entity's own keywords, with a line in the trace if that shows.
pub fn switch_keywords(cx: &mut Cx, entity: EntityId, keywords: u64, on: bool) -> Flow {
    let before = cx.st[entity].keywords;
    cx.st.cache.stale |= keywords & cx.rules.inert != 0;
    if on {
        cx.st.give_keywords(entity, keywords)
    } else {
        cx.st.remove_keywords(entity, keywords)
    }
    cx.refresh()?;
    if !cx.run.tracing() {
        return Ok(());
    }
    match cx
        .rules
        .keyword_names((before ^ cx.st[entity].keywords) & keywords)
        .collect::<Vec<_>>()
        .join(", ")
    {
        names if names.is_empty() => Ok(()),
        names => cx.note_about(
            entity,
            "keyword",
            if on { "{} gets {}" } else { "{} loses {}" },
            &[Part::Card(entity), Part::Str(&names)],
        ),
    }
}

fn has(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (rules, name) = (cx.rules, args.value(cx, 1)?);
    let meaning = rules.meaning(&name);
    if let (Value::Def(def), Some(keyword)) = (args.raw(0), meaning.keyword) {
        return Ok((rules[*def].keywords & keyword.bit() != 0).into());
    }
    if let Some(Special::Likeness(was)) = args.raw(0).as_special() {
        return Ok(Value::Bool(match (meaning.keyword, meaning.effect) {
            (None, Some(def)) => was.effects.contains(&def),
            _ => was.keywords & cx.check(rules.find_keyword(&name))?.bit() != 0,
        }));
    }
    let entity = args.entity(cx, 0)?;
    match (meaning.keyword, meaning.effect) {
        (None, Some(def)) => Ok(cx
            .st
            .effects
            .iter()
            .any(|effect| Some(effect.host) == entity && effect.def == Some(def))
            .into()),
        _ => cx
            .check(rules.find_keyword(&name))
            .map(|keyword| entity.is_some_and(|entity| cx.st[entity].has(keyword)).into()),
    }
}

/// A named effect from the arguments at `first`: its name, duration and data.
fn lasting(cx: &mut Cx, args: Args, first: usize) -> Flow<Lasting> {
    let (def, until) = (args.named(cx, first, Rules::find_effect)?, args.duration(cx, first + 1)?);
    let data = args.value(cx, first + 2)?.into_owned();
    cx.require_plain(&data)?;
    Ok(Lasting { def: Some(def), until, data, ..Lasting::default() })
}

fn attach(cx: &mut Cx, args: Args) -> Flow<Value> {
    let lasting = lasting(cx, args, 1)?;
    hosts(cx, args)?
        .into_iter()
        .try_for_each(|host| cx.bestow(host, lasting.clone()))
        .map(Value::from)
}

fn enact(cx: &mut Cx, args: Args) -> Flow<Value> {
    lasting(cx, args, 0).and_then(|lasting| cx.bestow(EntityId::GAME, lasting)).map(Value::from)
}

fn detach(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (hosts, def) = (args.cards(cx, 0)?, args.named(cx, 1, Rules::find_effect)?);
    cx.end_effects(|effect| effect.def == Some(def) && hosts.contains(&effect.host))
        .map(|ended| (ended > 0).into())
}

/// Tells the basket's effects of the given name and, if one is given, player.
#[inline(always)]
fn in_basket(cx: &mut Cx, args: Args) -> Flow<impl Fn(&Effect) -> bool + use<>> {
    let def: DefId = args.named(cx, 0, Rules::find_effect)?;
    let player = if args.given(1) { Some(args.player(cx, 1)?) } else { None };
    Ok(move |effect: &Effect| {
        effect.def == Some(def)
            && effect.host == EntityId::GAME
            && player.is_none_or(|player| player == effect.controller)
    })
}

#[inline(always)]
fn basket_entry<'c>(cx: &'c mut Cx, args: Args) -> Flow<Option<&'c Effect>> {
    let fits = in_basket(cx, args)?;
    Ok(cx.st.effects.iter().rfind(|effect| fits(effect)))
}

fn repeal(cx: &mut Cx, args: Args) -> Flow<Value> {
    in_basket(cx, args).and_then(|fits| cx.end_effects(fits)).map(|ended| (ended > 0).into())
}

fn effect_data(cx: &mut Cx, args: Args) -> Flow<Value> {
    let effect = match cx.run.acting.effect {
        _ if args.given(0) => basket_entry(cx, args)?,
        Some(order) => cx.st.effect_by_order(order),
        None => return Ok(cx.run.keepsake().cloned().unwrap_or_default()),
    };
    Ok(effect.map_or(Value::Unit, |effect| effect.data.clone()))
}

fn lapse(cx: &mut Cx, _: Args) -> Flow<Value> {
    let Some(order) = cx.run.acting.effect else {
        return cx.fail("`lapse` ends the effect that calls it, so only an `effect` can");
    };
    cx.end_effects(|effect| effect.order == order).map(|_| Value::Unit)
}

fn expire(cx: &mut Cx, args: Args) -> Flow<Value> {
    match args.duration(cx, 0)? {
        Until::Forever => cx.fail("what lasts for ever cannot expire"),
        until => cx.end_effects(|effect| effect.until == until).map(|_| Value::Unit),
    }
}

fn transform(cx: &mut Cx, args: Args) -> Flow<Value> {
    let [def] = args.defs(cx, 1)?[..] else {
        return args.wrong(cx, 1, "one card's name", args.raw(1));
    };
    for card in hosts(cx, args)? {
        reshape(cx, card, def, |cx| {
            cx.recast(card, def);
            Ok(())
        })?;
    }
    Ok(Value::Unit)
}

fn become_copy(cx: &mut Cx, args: Args) -> Flow<Value> {
    let Some((card, original)) = args.entity(cx, 0)?.zip(args.entity(cx, 1)?) else {
        return Ok(Value::Unit);
    };
    reshape(cx, card, cx.st[original].def, |cx| cx.imitate(card, original)).map(Value::from)
}

fn reshape(cx: &mut Cx, card: EntityId, def: DefId, change: impl FnOnce(&mut Cx) -> Flow) -> Flow {
    let (rules, old) = (cx.rules, cx.st[card]);
    let misplaced = rules
        .module
        .as_ref()
        .zip(old.position.zone())
        .and_then(|(module, zone)| module.misplaced(rules, def, zone));
    if old.holder() != Holder::Card
        || rules[def].kind.bit() & crate::kernel::rules::TypeId::CARDS == 0
        || misplaced.is_some()
    {
        return cx.fail(format!("{} cannot become {}", cx.table().name(card), rules[def].name));
    }
    change(cx)?;
    if let Some(module) = &rules.module {
        module.arrived(cx, card);
    }
    cx.refresh()?;
    cx.note_about(
        card,
        "transform",
        "{} becomes {}",
        &[Part::Str(&rules[old.def].name), Part::Card(card)],
    )?;
    match rules.yielding_event("transform") {
        Some(kind) => cx.react(&mut cx.event(kind, card)),
        None => Ok(()),
    }
}

fn take_control(cx: &mut Cx, args: Args) -> Flow<Value> {
    let player = args.player(cx, 1)?;
    each_in_play(cx, args, |cx, card| cx.change_control(card, player).map(drop))
}

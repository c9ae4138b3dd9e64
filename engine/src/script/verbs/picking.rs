//! Verbs that find cards, ask players and ask chance.

use std::borrow::Cow;

use super::{Args, Verb, verbs};
use crate::error::Problem;
use crate::kernel::limits;
use crate::kernel::play::{Cx, Flow, Part, Topic};
use crate::kernel::rules::{
    Anchor, CardSet, Cell, Comparison, Condition, EntityId, Filter, HookId, Measure, Plan,
    Relation, Special, Value, ZoneRef,
};
use crate::kernel::state::Cards;

verbs! {
    "target" "filter effect?" -> Picks Plans target;
    "target_random" "filter effect? fallback?" -> Picks Acts target_random;
    "target_all" "filter effect?" -> Matches Reads target_all;
    "choose" "branch branch*" -> Nothing Plans choose;
    "ask" "prompt options closure?" -> Option Acts ask;
    "confirm" "prompt" -> Flag Acts confirm;
    "draft" "effect" -> Any Acts |cx, args| cx.draft(|cx| cx.call(args.raw(0), &[]));
    "random" "options weights?" -> Option Acts random;
    "roll" "number prompt?" -> Number Acts roll;
    "cards" "filter" -> Matches Reads |cx, args| found(cx, args).map(|cards| Value::cards(&cards, None));
    "count" "filter" -> Number Reads |cx, args| found(cx, args).map(|cards| cards.len().into());
    "exists" "filter" -> Flag Reads |cx, args| found(cx, args).map(|cards| (!cards.is_empty()).into());
    "matches" "card filter" -> Flag Reads matches;
    "card" "card_name" -> Card Reads |cx, args| args.named(cx, 0, |rules, name| rules.find_card(name)).map(|def| cx.table().find_by_def(def).into());
    "catalog" "filter" -> PrintedCards Reads catalog;
    "unplayable" "card" -> Any Reads unplayable;
    "except" "cards" -> Any Reads |cx, args| except(cx, args).map(filter_value);
    "adjacent_to" "place" -> Any Reads |cx, args| adjacent_to(cx, args).map(filter_value);
    "row_of" "place" -> Any Reads |cx, args| row_of(cx, args).map(filter_value);
    "column_of" "place" -> Any Reads |cx, args| column_of(cx, args).map(filter_value);
    "within" "place number" -> Any Reads |cx, args| within(cx, args).map(filter_value);
    "distance" "place place" -> Number Reads distance;
    "cell" "number number" -> Cell Builds cell;
    "cells" "" -> Cells Reads |cx, _| Ok(Value::list(cx.rules.grid.cells.iter().copied()));
    "free_cells" "player?" -> Cells Reads free_cells;
    "on_side_of" "place player" -> Flag Reads on_side_of;
}

pub fn found(cx: &mut Cx, args: Args) -> Flow<Cards> {
    let filter = args.filter(cx, 0)?;
    cx.select(&filter)
}

/// Runs the effect, if there is one, on each card. Gives the card, or an array if a count was asked for.
fn deliver(cx: &mut Cx, args: Args, cards: Cards, as_array: bool) -> Flow<Value> {
    if args.given(1) {
        let effect = args.closure(cx, 1)?;
        cards.iter().try_for_each(|&card| cx.call(effect, &[card.into()]).map(drop))?;
    }
    Ok(if as_array { Value::list(cards) } else { cards.first().copied().into() })
}

fn target(cx: &mut Cx, args: Args) -> Flow<Value> {
    let filter = args.filter(cx, 0)?;
    let mut picked = Cards::new();
    while picked.len() < filter.count.unwrap_or(1) {
        let others = |cx: &mut Cx| {
            cx.candidates(&filter)
                .map(|cards| cards.into_iter().filter(|card| !picked.contains(card)).collect())
        };
        let Some((card, forced)) = cx.pick_target(args.raw(0), others)? else { break };
        cx.tell_target(card, forced)?;
        picked.push(card);
    }
    deliver(cx, args, picked, filter.count.is_some())
}

/// So many distinct cards at random. The dying are passed over, unless the filter asks for them.
pub fn at_random(cx: &mut Cx, filter: &Filter, wanted: usize) -> Flow<Cards> {
    let mut picked = Cards::new();
    while picked.len() < wanted {
        let mut cards = cx.select(filter)?;
        let spares_dying = cx.st.maybe_dying && !filter.mentions_dying();
        cards.retain(|card| !(picked.contains(card) || spares_dying && cx.table().is_dying(*card)));
        if cards.len() <= wanted - picked.len() {
            picked.extend(cards);
            break;
        }
        picked
            .extend(cx.try_chance("which one, at random", &cards, &[])?.map(|index| cards[index]));
    }
    Ok(picked)
}

fn target_random(cx: &mut Cx, args: Args) -> Flow<Value> {
    let filter = args.filter(cx, 0)?;
    let wanted = filter.count.unwrap_or(1);
    let picked = at_random(cx, &filter, wanted)?;
    let missing = wanted - picked.len();
    let result = deliver(cx, args, picked, filter.count.is_some())?;
    if args.given(2) {
        let fallback = args.closure(cx, 2)?;
        (0..missing).try_for_each(|_| cx.call(fallback, &[]).map(drop))?;
    }
    Ok(result)
}

fn target_all(cx: &mut Cx, args: Args) -> Flow<Value> {
    let filter = args.filter(cx, 0)?;
    let cards = cx.select_in_order(&filter)?;
    deliver(cx, args, cards, true)
}

/// A branch of `choose` as written: an effect, `["label", effect]`, or a card by name or id.
pub fn branch_parts<'v>(
    rules: &crate::kernel::rules::Rules,
    branch: &'v Value,
    index: usize,
) -> (String, &'v Value) {
    match branch.as_list() {
        Some([label, effect]) if label.is_string() => {
            (rules.words.str(label).unwrap_or("").to_owned(), effect)
        }
        _ if !branch.is_string() && !matches!(branch, Value::Int(_) | Value::Def(_)) => {
            (format!("option {}", index + 1), branch)
        }
        _ => (
            rules
                .find_card(branch)
                .map_or_else(|_| format!("option {}", index + 1), |card| rules[card].name.clone()),
            branch,
        ),
    }
}

fn choose(cx: &mut Cx, args: Args) -> Flow<Value> {
    let rules = cx.rules;
    let mut branches = Vec::new();
    for (index, branch) in args.0.iter().enumerate() {
        let (label, effect) = branch_parts(rules, branch, index);
        let plan = match effect {
            Value::Function(_) | Value::Closure(_) => Plan::Call(effect.clone()),
            Value::Word(_) | Value::Text(_) | Value::Int(_) | Value::Def(_) => {
                let card = cx.check(rules.find_card(effect))?;
                let cast = rules[card].hook(HookId::CAST).cloned().unwrap_or(Plan::Nothing);
                Plan::Guarded(card, Box::new(cast))
            }
            other => {
                let message = format!(
                    "inside a closure the branches of `choose` must be closures or card names, but one is {}",
                    other.kind()
                );
                return cx.fail(Problem::with_help(message, "write || ..."));
            }
        };
        branches.push((label, plan));
    }
    cx.run_plan(&Plan::Choose(branches), &[]).map(Value::from)
}

/// The options of `ask` and `random`: an array of plain values as it is, or else a filter's cards.
pub(super) fn options<'v>(cx: &mut Cx, args: Args<'v>, index: usize) -> Flow<Cow<'v, Value>> {
    let value = args.value(cx, index)?;
    let is_option = |item: &Value| {
        matches!(item, Value::Entity(_)) || item.is_plain() && item.as_list().is_none()
    };
    if value.as_list().is_some_and(|items| items.iter().all(is_option)) {
        return Ok(value);
    }
    Ok(Cow::Owned(Value::cards(&found(cx, Args(std::slice::from_ref(&value)))?, None)))
}

fn ask(cx: &mut Cx, args: Args) -> Flow<Value> {
    let prompt = args.text(cx, 0)?;
    loop {
        let options = options(cx, args, 1)?;
        let options = options.items();
        let Some(first) = options.first() else { return Ok(Value::Unit) };
        let topic = if matches!(first, Value::Entity(_)) { Topic::Target } else { Topic::Choice };
        let picked = cx.try_pick(topic, &prompt, options);
        if picked.is_err() && topic == Topic::Target {
            cx.note_sought(args.raw(1), None);
        }
        if picked.is_err() && args.given(2) {
            let why_not = args.closure(cx, 2)?;
            cx.explain_stray_answer(why_not)?;
        }
        if let Some(index) = picked? {
            let only =
                Part::Private(if options.len() == 1 { " (the only choice)" } else { "" }, cx.you());
            let answer = match &options[index] {
                Value::Entity(card) => Part::Picked(*card),
                other => Part::Value(other),
            };
            cx.note_answer("pick", "{} picks {}{}", &[Part::Player(cx.you()), answer, only])?;
            return Ok(options[index].clone());
        }
    }
}

fn confirm(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (prompt, answers) = (args.text(cx, 0)?, ["yes", "no"]);
    let index =
        cx.pick(Topic::Choice, &prompt, &answers.map(|answer| cx.rules.words.value(answer)))?;
    cx.note_answer(
        "pick",
        "{} {}: {}",
        &[
            Part::Player(cx.you()),
            Part::Str(if index == 0 { "agrees" } else { "declines" }),
            Part::Str(&prompt),
        ],
    )?;
    Ok((index == 0).into())
}

fn random(cx: &mut Cx, args: Args) -> Flow<Value> {
    let outcomes = options(cx, args, 0)?;
    let outcomes = outcomes.items();
    let weight = |weight: &Value| {
        if let Value::Int(weight @ 1..=1_000_000) = weight { Some(*weight as u32) } else { None }
    };
    let weights: Option<Vec<u32>> = args.value(cx, 1)?.items().iter().map(weight).collect();
    let Some(weights) = weights.filter(|weights| !args.given(1) || weights.len() == outcomes.len())
    else {
        return cx.fail("`random` needs one weight, from 1 to 1000000, for each outcome");
    };
    if outcomes.windows(2).all(|pair| pair[0] == pair[1]) {
        return Ok(outcomes.last().cloned().unwrap_or_default());
    }
    cx.chance("which one, at random", outcomes, &weights).map(|index| outcomes[index].clone())
}

fn roll(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (sides, purpose) = (args.count(cx, 0, 6)?, args.text(cx, 1)?);
    if !(1..=limits::OPTIONS).contains(&sides) {
        return cx.fail(format!("a die has from 1 to {} sides", limits::OPTIONS));
    }
    let faces: smallvec::SmallVec<[usize; 8]> = (1..=sides).collect();
    cx.spend(sides as i64 / 8)?;
    let face =
        faces[cx.chance(if purpose.is_empty() { "the die" } else { &purpose }, &faces, &[])?];
    cx.note_answer("roll", "{} rolls {}", &[Part::Player(cx.you()), Part::Int(face as i32)])
        .map(|()| face.into())
}

fn matches(cx: &mut Cx, args: Args) -> Flow<Value> {
    let filter = args.filter(cx, 1)?;
    match args.raw(0) {
        Value::Def(def) => cx.matches_printed(&filter, *def).map(Value::from),
        _ => {
            args.entity(cx, 0)?.map_or(Ok(false), |card| cx.matches(&filter, card)).map(Value::from)
        }
    }
}

/// Why the card's own requirements keep `you` from playing it, or `()`.
fn unplayable(cx: &mut Cx, args: Args) -> Flow<Value> {
    let Some(card) = args.entity(cx, 0)? else { return Ok(Value::Unit) };
    Ok(cx.unplayable(card, true)?.map(|reason| cx.rules.words.value(&reason)).into())
}

fn catalog(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (rules, filter) = (cx.rules, args.filter(cx, 0)?);
    cx.spend(rules.defs.len() as i64 / 4)?;
    let mut found = Vec::new();
    for &id in
        rules.cards_by_key.iter().filter(|id| filter.allows_traits(rules.def_traits[id.index()]))
    {
        found.extend(cx.matches_printed(&filter, id)?.then_some(Value::Def(id)));
    }
    Ok(Value::list(found))
}

/// What makes the condition, for a verb that gives a filter of just one.
pub fn condition_of(verb: &Verb) -> Option<fn(&mut Cx, Args) -> Flow<Condition>> {
    Some(match verb.name {
        "except" => except,
        "adjacent_to" => adjacent_to,
        "row_of" => row_of,
        "column_of" => column_of,
        "within" => within,
        _ => return None,
    })
}

pub fn filter_value(condition: Condition) -> Value {
    Special::Filter(condition.into()).into()
}

#[inline(always)]
fn anchor(cx: &mut Cx, args: Args, index: usize) -> Flow<Anchor> {
    match args.raw(index) {
        Value::Cell(cell) => Ok(Anchor::Cell(*cell)),
        Value::Entity(card) => Ok(Anchor::Card(*card)),
        _ => Ok(Anchor::Card(args.entity(cx, index)?.unwrap_or(EntityId::GAME))),
    }
}

fn except(cx: &mut Cx, args: Args) -> Flow<Condition> {
    Ok(Condition::Except(CardSet::of(&args.cards(cx, 0)?).into()))
}

fn adjacent_to(cx: &mut Cx, args: Args) -> Flow<Condition> {
    Ok(Condition::Near(Relation::Adjacent, anchor(cx, args, 0)?))
}

fn row_of(cx: &mut Cx, args: Args) -> Flow<Condition> {
    Ok(Condition::Near(Relation::SameRow, anchor(cx, args, 0)?))
}

fn column_of(cx: &mut Cx, args: Args) -> Flow<Condition> {
    Ok(Condition::Near(Relation::SameColumn, anchor(cx, args, 0)?))
}

fn within(cx: &mut Cx, args: Args) -> Flow<Condition> {
    let distance = Measure::Distance(anchor(cx, args, 0)?);
    Ok(Condition::Compare(distance, Comparison::AT_MOST, args.number(cx, 1)?))
}

fn distance(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (a, b) = (anchor(cx, args, 0)?, anchor(cx, args, 1)?);
    match cx.cell_of(a).zip(cx.cell_of(b)) {
        Some((a, b)) => Ok(a.distance(b).into()),
        None => cx.fail("`distance` needs two cells, or cards on the grid"),
    }
}

fn cell(cx: &mut Cx, args: Args) -> Flow<Value> {
    match (i8::try_from(args.number(cx, 0)?), i8::try_from(args.number(cx, 1)?)) {
        (Ok(x), Ok(y)) => Ok(Cell { x, y }.into()),
        _ => cx.fail("no grid has such a cell"),
    }
}

fn free_cells(cx: &mut Cx, args: Args) -> Flow<Value> {
    let zone = ZoneRef { zone: cx.role(cx.rules.roles.grid, "grid")?, player: args.player(cx, 0)? };
    Ok(Value::list(cx.table().free_cells(zone)))
}

fn on_side_of(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (place, player) = (anchor(cx, args, 0)?, args.player(cx, 1)?);
    Ok(cx.cell_of(place).is_some_and(|cell| cell.is_on_side_of(player)).into())
}

//! Verbs for a game's own events, for questions about its rules, and for the trace.

use super::access::{current_event, require_acting};
use super::{Args, verbs};
use crate::kernel::play::{Acting, Cx, EVERYONE, Event, Flow, Part};
use crate::kernel::rules::{EntityId, Rules, Timing, Value, bounded};

verbs! {
    "emit" "event card? details? effect?" -> Any Acts emit;
    "query" "event card? details?" -> Number Reads |cx, args| query(cx, args, |_, event| event.amount.into());
    "forbidden" "event card? details?" -> Any Reads forbidden;
    "cancel" "text?" -> Nothing Reads cancel;
    "as_player" "player effect" -> Any Reads as_player;
    "as_card" "card effect" -> Any Reads as_card;
    "say" "value value*" -> Nothing Acts say;
    "secretly" "effect" -> Any Acts |cx, args| cx.only_for(cx.you(), |cx| cx.call(args.raw(0), &[]));
}

/// An event from its name, its subject, and an amount or a map of details.
#[inline(always)]
fn event(cx: &mut Cx, args: Args) -> Flow<Event> {
    let kind = args.named(cx, 0, Rules::find_event)?;
    let subject = args.entity(cx, 1)?.unwrap_or(cx.you().entity());
    let mut event = cx.event(kind, subject);
    match args.raw(2) {
        Value::Int(amount) => event.amount = bounded(*amount),
        Value::Map(map) => {
            for (key, value) in map.iter() {
                match (cx.rules.words.str(key), value) {
                    (Some("target"), Value::Entity(target)) => event.target = Some(*target),
                    (Some("amount"), Value::Int(amount)) => event.amount = bounded(*amount),
                    (Some("source"), Value::Entity(source)) => event.source = *source,
                    (_, Value::Unit) => {}
                    (Some(field @ ("amount" | "target" | "source")), other) => {
                        return cx
                            .fail(format!("the event's `{field}` cannot be {}", other.kind()));
                    }
                    _ => {}
                }
            }
            event.data = Some(map.clone());
        }
        Value::Unit | Value::Function(_) | Value::Closure(_) => {}
        other => return args.wrong(cx, 2, "an amount or a map", other),
    }
    Ok(event)
}

/// Gives the amount, as the triggers left it, or `()` if one cancelled the event.
fn emit(cx: &mut Cx, args: Args) -> Flow<Value> {
    let mut event = event(cx, args)?;
    if !cx.allows(&mut event)? {
        return Ok(Value::Unit);
    }
    let Some(body) = args.0.iter().skip(2).find(|arg| arg.is_callable()) else {
        return cx.announce(&mut event).map(|()| event.amount.into());
    };
    let happen = |cx: &mut Cx, event: &mut Event| {
        cx.fire(event, Timing::Whenever)?;
        cx.run.events.push(std::mem::take(event));
        let done = cx.call(body, &[]);
        *event = cx.run.events.pop().unwrap_or_default();
        done.and_then(|_| cx.fire(event, Timing::After))
    };
    if cx.rules[event.kind].says.is_empty() {
        happen(cx, &mut event)?;
    } else {
        cx.tell(&event)?;
        cx.beneath(|cx| happen(cx, &mut event))?;
    }
    Ok(event.amount.into())
}

/// Lets the `before` triggers of an event that does not happen say what its amount would be.
#[inline(always)]
fn query(cx: &mut Cx, args: Args, answer: impl FnOnce(&Cx, &Event) -> Value) -> Flow<Value> {
    let mut event = event(cx, args)?;
    event.is_query = true;
    cx.fire(&mut event, Timing::Before)?;
    Ok(answer(cx, &event))
}

fn forbidden(cx: &mut Cx, args: Args) -> Flow<Value> {
    query(cx, args, |cx, event| {
        event.cancelled.then(|| cx.rules.words.value(event.reason.as_deref().unwrap_or(""))).into()
    })
}

fn cancel(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (given, by) = (args.text(cx, 0)?, cx.known_actor().to_owned());
    if !current_event(cx)?.is_query {
        require_acting(cx, "`cancel`")?;
    }
    let event = current_event(cx)?;
    event.cancelled = true;
    event.reason =
        Some(if given.is_empty() { format!("{by} forbids it") } else { given.into_owned() }.into());
    let kind = event.kind;
    cx.note("cancel", "the {} is cancelled", &[Part::Str(&cx.rules[kind].name)]).map(Value::from)
}

fn as_player(cx: &mut Cx, args: Args) -> Flow<Value> {
    let acting = Acting { player: args.player(cx, 0)?, ..cx.run.acting };
    cx.acting_as(acting, |cx| cx.call(args.raw(1), &[]))
}

fn as_card(cx: &mut Cx, args: Args) -> Flow<Value> {
    let Some(card): Option<EntityId> = args.entity(cx, 0)? else { return Ok(Value::Unit) };
    cx.acting_as(cx.card_acting(card), |cx| cx.call(args.raw(1), &[]))
}

/// Cards given as arguments are hidden from those who cannot see them; a name put into a string is not.
fn say(cx: &mut Cx, args: Args) -> Flow<Value> {
    if cx.run.tracing() {
        let mut spans = Vec::new();
        args.0.iter().for_each(|part| cx.spell(Part::Value(part), &mut spans));
        cx.push_record("say", spans, EVERYONE)?;
    }
    Ok(Value::Unit)
}

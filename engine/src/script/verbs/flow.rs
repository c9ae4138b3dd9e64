//! Verbs that say what happens next, and who plays.

use super::{Args, verbs};
use crate::kernel::play::{Acting, Cx, Flow, Part};
use crate::kernel::rules::{List, Rules, Value};
use crate::kernel::state::players_in;

verbs! {
    "then" "stage value*" -> Nothing Acts then;
    "skip" "stage" -> Number Acts |cx, args| args.named(cx, 0, Rules::find_stage).map(|stage| cx.skip(stage).into());
    "finish" "" -> Nothing Acts finish;
    "stage_args" "" -> Any Reads |cx, _| Ok(Value::list(cx.st.running.as_ref().or(cx.offering_stage()).map_or(&[][..], |stage| stage.args.items()).to_vec()));
    "process_deaths" "" -> Nothing Acts |cx, _| cx.settle().map(Value::from);
    "next_turn" "player" -> Nothing Acts next_turn;
    "then_each" "stage value*" -> Nothing Acts then_each;
    "end_turn" "" -> Nothing Acts |cx, _| (cx.cut_turn_short(), Ok(Value::Unit)).1;
    "next_round" "" -> Nothing Acts |cx, _| cx.next_round().map(Value::from);
    "skip_turn" "players" -> Nothing Acts skip_turn;
    "reverse_order" "" -> Nothing Acts reverse_order;
    "sit_out" "players" -> Nothing Acts |cx, args| sit(cx, args, true);
    "sit_in" "players" -> Nothing Acts |cx, args| sit(cx, args, false);
}

fn then(cx: &mut Cx, args: Args) -> Flow<Value> {
    let (stage, given) = (args.named(cx, 0, Rules::find_stage)?, &args.0[1..]);
    cx.then(
        stage,
        if given.is_empty() { Value::Unit } else { List::new(given.to_vec(), None).into() },
    )
    .map(Value::from)
}

fn finish(cx: &mut Cx, _: Args) -> Flow<Value> {
    if cx.offering_stage().is_none() {
        return cx.fail(
            "`finish` ends the stage that offers the current move, and no move is being made",
        );
    }
    cx.run.finishing = true;
    Ok(Value::Unit)
}

fn next_turn(cx: &mut Cx, args: Args) -> Flow<Value> {
    cx.st.next_player = Some(args.player(cx, 0)?);
    Ok(Value::Unit)
}

/// From the player after `you`, who come last.
fn then_each(cx: &mut Cx, args: Args) -> Flow<Value> {
    for seat in cx.st.in_order_after(cx.st.playing(), cx.you()) {
        let player = cx.st.as_player(seat).unwrap_or_default();
        cx.acting_as(Acting { player, ..cx.run.acting }, |cx| then(cx, args))?;
    }
    Ok(Value::Unit)
}

fn skip_turn(cx: &mut Cx, args: Args) -> Flow<Value> {
    for player in players_in(args.players(cx, 0)?) {
        let skips = &mut cx.st.seating.skips[player.index()];
        *skips = skips.saturating_add(1);
    }
    Ok(Value::Unit)
}

fn reverse_order(cx: &mut Cx, _: Args) -> Flow<Value> {
    cx.st.seating.is_reversed ^= true;
    cx.st.touch();
    cx.note("order", "the order of play is reversed", &[]).map(Value::from)
}

fn sit(cx: &mut Cx, args: Args, out: bool) -> Flow<Value> {
    let resting = cx.st.seating.resting;
    for player in players_in(args.players(cx, 0)? & if out { !resting } else { resting }) {
        cx.st.seating.resting ^= player.bit();
        cx.st.touch();
        let words = Part::Str(if out { "sits out" } else { "is back in" });
        cx.note("order", "{} {}", &[Part::Player(player), words])?;
    }
    Ok(Value::Unit)
}

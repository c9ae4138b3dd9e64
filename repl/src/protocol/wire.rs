//! What goes over the wire, field by field, so that no change to the engine's types changes it.

use cardwright_engine::{
    Argument, Bot, CardView, Decision, EffectView, Game, Line, Pack, PropertyView, SideView,
    Standing, Topic, View, ZoneLayout, ZoneView,
};
use serde_json::{Value, json};

use super::request::OPS;
use crate::session::bots::decider;

const LONGEST_MESSAGE: usize = 4_000;

/// A message may quote a request, which may be huge.
pub fn brief(mut message: String) -> String {
    if let Some((end, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
        message.replace_range(end.., "...");
    }
    message
}

fn each<T>(items: &[T], word: impl Fn(&T) -> Value) -> Value {
    items.iter().map(word).collect()
}

pub fn hello(pack: &Pack) -> Value {
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "packs": pack.names(),
        "ops": OPS,
        "bots": Bot::names_for(pack),
        "min_players": pack.players().start(),
        "max_players": pack.players().end(),
    })
}

/// What everyone may know of where a game stands.
pub fn status(number: u64, game: &Game) -> Value {
    let waiting_for =
        decider(game).map_or_else(|| "chance".to_owned(), |player| player.to_string());
    json!({
        "game": number,
        "turn": game.turn(),
        "waiting_for": game.outcome().is_none().then_some(waiting_for),
        "awaiting": game.awaiting(),
        "standings": game.standings().map(|all| each(all, standing)),
        "verdict": game.verdict(),
        "ending": game.ending(),
        "round": game.pack().round_name().map(|_| game.round()),
        "winner": game.outcome().map(|outcome| outcome.to_string()),
    })
}

fn standing(standing: &Standing) -> Value {
    json!({"player": standing.player, "rank": standing.rank, "score": standing.score, "won": standing.won})
}

fn argument(given: &Argument) -> Value {
    match given {
        Argument::Nothing => json!({"type": "nothing"}),
        Argument::Card { name, path } => json!({"type": "card", "name": name, "path": path}),
        Argument::Player { player } => json!({"type": "player", "player": player}),
        Argument::Number { value } => json!({"type": "number", "value": value}),
        Argument::Cell { x, y } => json!({"type": "cell", "x": x, "y": y}),
        Argument::Word { value } => json!({"type": "word", "value": value}),
        Argument::Cards { min, max, from } => {
            json!({"type": "cards", "min": min, "max": max, "from": each(from, argument)})
        }
        Argument::Range { min, max } => json!({"type": "range", "min": min, "max": max}),
        _ => json!({"type": "later"}),
    }
}

/// A decision in the protocol's form.
pub fn decision(decision: &Decision) -> Value {
    let topic = match decision.topic {
        Topic::Move => "move",
        Topic::Target => "target",
        Topic::Offer => "offer",
        Topic::Commit => "commit",
        Topic::Chance => "chance",
        Topic::Cards => "cards",
        Topic::Number => "number",
        _ => "choice",
    };
    let options = each(&decision.options, |option| {
        json!({
            "label": option.label,
            "command": option.command,
            "path": option.place,
            "weight": option.weight,
            "takes_back": option.takes_back,
            "action": option.action,
            "arguments": each(&option.arguments, argument),
            "choice": option.choice,
            "target": option.target.as_ref().map(argument),
        })
    });
    json!({
        "player": decision.player,
        "topic": topic,
        "prompt": decision.prompt,
        "card": decision.card,
        "options": options,
        "bounds": decision.bounds,
        "picked": each(&decision.picked, argument),
    })
}

pub fn event(line: &Line) -> Value {
    json!({"kind": line.kind, "text": line.text, "depth": line.depth, "cards": line.cards})
}

/// A view in the protocol's form.
pub fn view(view: &View) -> Value {
    let players = each(&view.players, |player| {
        let mut fields = side(&player.side);
        (fields["player"], fields["name"], fields["out"]) =
            (json!(player.player), json!(player.name), json!(player.out));
        (fields["partners"], fields["deals"]) = (json!(player.partners), json!(player.deals));
        (fields["sitting_out"], fields["has_chosen"]) =
            (json!(player.sitting_out), json!(player.has_chosen));
        fields
    });
    json!({"viewer": view.viewer, "current": view.current, "shared": side(&view.game), "players": players})
}

fn side(side: &SideView) -> Value {
    json!({
        "status": side.status,
        "properties": properties(&side.properties),
        "keywords": side.keywords,
        "effects": each(&side.effects, effect),
        "zones": each(&side.zones, zone),
    })
}

fn properties(properties: &[PropertyView]) -> Value {
    properties.iter().map(|property| (property.name.clone(), property.value.clone())).collect()
}

fn effect(effect: &EffectView) -> Value {
    json!({
        "name": effect.name,
        "text": effect.text,
        "source": effect.source,
        "controller": effect.controller,
        "duration": effect.duration,
    })
}

fn zone(zone: &ZoneView) -> Value {
    let (layout, size) = match zone.layout {
        ZoneLayout::Grid { columns, rows } => ("grid", Some([columns, rows])),
        ZoneLayout::Single => ("single", None),
        ZoneLayout::Pile => ("pile", None),
        ZoneLayout::Stack => ("stack", None),
        _ => ("row", None),
    };
    json!({
        "name": zone.name,
        "layout": layout,
        "size": size,
        "in_play": zone.in_play,
        "count": zone.count,
        "sorted": zone.sorted,
        "remembered": zone.remembered,
        "cards": each(&zone.cards, card),
    })
}

fn card(card: &CardView) -> Value {
    json!({
        "name": card.name,
        "hidden": card.hidden,
        "path": card.path,
        "cell": card.cell,
        "controller": card.controller,
        "type": card.kind,
        "face": card.face,
        "properties": properties(&card.properties),
        "keywords": card.keywords,
        "effects": each(&card.effects, effect),
        "targets": card.targets,
        "face_down": card.face_down,
        "host": card.host,
        "pile": card.pile,
        "clues": card.clues,
        "could_be": card.could_be,
    })
}

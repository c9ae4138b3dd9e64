//! A card as printed.

use cardwright_engine::CardInfo;
use serde_json::Value;

use super::{Text, Tone, flow, hanging};

pub fn printed(card: &CardInfo, width: usize) -> Vec<Text> {
    let kind = if card.collectible {
        card.kind.clone()
    } else {
        format!("{}, not collectible", card.kind)
    };
    let mut lines = vec![Tone::Strong.of(&card.name).and(Tone::Faint, format!("  {kind}"))];
    let mut body = flow(facts(card).map(Text::from), ", ", width - 2);
    body.extend(card.text.lines().flat_map(|line| Text::from(line).wrapped(width - 2)));
    body.extend(card.location.iter().map(|at| Tone::Faint.of(format!("{}:{}", at.file, at.line))));
    lines.extend(hanging(Text::default(), 2, body));
    lines
}

/// Its properties and keywords, in words.
pub fn facts(card: &CardInfo) -> impl Iterator<Item = String> {
    let properties = card.properties.iter().filter_map(|(name, value)| fact(name, value));
    properties.chain(card.keywords.iter().cloned())
}

/// A property in words: `cost 2`, or just its name for one that is true. Nothing for one that is not.
pub fn fact(name: &str, value: &Value) -> Option<String> {
    let name = name.replace('_', " ");
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(name),
        Value::String(words) => Some(format!("{name} {words}")),
        other => Some(format!("{name} {other}")),
    }
}

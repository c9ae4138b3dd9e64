//! The trace: a tree of what happened, in words, with who may know each part.

use super::Run;
use super::{Cx, Flow, Stop};
use crate::kernel::rules::{DefId, EntityId, Player, Site, Value};

pub const EVERYONE: u8 = u8::MAX;

/// A run of words in a line of the trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    /// The players who may read `text`, as bits. The others read `cover`.
    pub seen_by: u8,
    pub cover: String,
    /// The card that it names.
    pub card: Option<EntityId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The name of the event, or a word for a line that is not one.
    pub kind: String,
    pub spans: Vec<Span>,
    pub depth: u16,
    /// The index of the record that caused it.
    pub cause: Option<usize>,
    /// The players who may know of it at all, as bits.
    pub seen_by: u8,
    /// The name of the card or effect whose script was running, and the line.
    pub by: Option<String>,
    pub site: Site,
}

#[derive(Default)]
pub struct Tracer {
    pub on: bool,
    pub records: Vec<Record>,
    /// How many records came before these.
    pub base: usize,
    /// Play stops when the trace is this long.
    pub stop_at: Option<usize>,
    pub depth: u16,
    pub cause: Option<usize>,
    /// The players from whom new records are kept, as bits.
    pub hidden_from: u8,
    /// Cards that change zones leave no line: any, or the next of each of these kinds.
    pub is_quiet: bool,
    pub told: Vec<DefId>,
}

impl Tracer {
    /// That of the whole game's trace.
    #[inline]
    pub fn length(&self) -> usize {
        self.base + self.records.len()
    }
}

/// What fills a `{}` in a line.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// A card, with its controller if it is in play; or a player.
    Card(EntityId),
    /// A card by its name alone, known also to these players.
    Name(EntityId, u8),
    /// A card that was picked. Whoever sees only some of the hand that it is in cannot tell which.
    Picked(EntityId),
    Player(Player),
    Int(i32),
    Str(&'a str),
    Value(&'a Value),
    /// Words for one player only.
    Private(&'a str, Player),
    /// A colon and some cards, for these players only.
    Aside(&'a Value, u8),
}

impl Cx<'_> {
    /// Adds a line to the trace. By convention it comes after the change that it tells of.
    #[inline]
    pub fn note(&mut self, kind: &str, template: &str, parts: &[Part]) -> Flow {
        if self.run.tracing() { self.record(kind, template, parts, EVERYONE) } else { Ok(()) }
    }

    /// Adds a line that only those who can see `card` learn of.
    #[inline]
    pub fn note_about(
        &mut self,
        card: EntityId,
        kind: &str,
        template: &str,
        parts: &[Part],
    ) -> Flow {
        self.note_for(|cx| cx.table().seen_by(card), kind, template, parts)
    }

    /// Adds a line that only some players learn of.
    #[inline]
    pub fn note_for(
        &mut self,
        seen_by: impl FnOnce(&Self) -> u8,
        kind: &str,
        template: &str,
        parts: &[Part],
    ) -> Flow {
        if self.run.tracing() { self.record(kind, template, parts, seen_by(self)) } else { Ok(()) }
    }

    #[cold]
    fn record(&mut self, kind: &str, template: &str, parts: &[Part], seen_by: u8) -> Flow {
        let mut spans = Vec::new();
        let mut parts = parts.iter();
        for (index, words) in template.split("{}").enumerate() {
            if let Some(&part) = (index > 0).then(|| parts.next()).flatten() {
                self.spell(part, &mut spans);
            }
            push_words(&mut spans, words);
        }
        self.push_record(kind, spans, seen_by)
    }

    /// Adds a line whose `{names}` are filled by `fill`; one that it does not know stays as written.
    pub fn record_named<'p>(
        &mut self,
        kind: &str,
        template: &str,
        seen_by: u8,
        fill: impl Fn(&str) -> Option<Part<'p>>,
    ) -> Flow {
        let mut spans = Vec::new();
        let mut rest = template;
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            push_words(&mut spans, before);
            match fill(name) {
                Some(part) => self.spell(part, &mut spans),
                None => push_words(&mut spans, &format!("{{{name}}}")),
            }
            rest = after;
        }
        push_words(&mut spans, rest);
        self.push_record(kind, spans, seen_by)
    }

    pub fn push_record(&mut self, kind: &str, spans: Vec<Span>, seen_by: u8) -> Flow {
        self.spend(spans.iter().map(|span| span.text.len() as i64 / 8).sum())?;
        let def = self.run.acting.def;
        let by = (def != DefId::GAME && def != DefId::PLAYER).then(|| self.rules[def].name.clone());
        let tracer = &mut self.run.tracer;
        let (depth, cause, seen_by) = (tracer.depth, tracer.cause, seen_by & !tracer.hidden_from);
        tracer.records.push(Record {
            kind: kind.to_owned(),
            spans,
            depth,
            cause,
            seen_by,
            by,
            site: self.run.site,
        });
        if tracer.stop_at == Some(tracer.length()) {
            return self.halt(Stop::Break);
        }
        Ok(())
    }

    pub fn spell(&self, part: Part, spans: &mut Vec<Span>) {
        match part {
            Part::Card(card) => {
                let entity = &self.st[card];
                if let Some(controller) =
                    entity.controller.filter(|_| self.table().is_in_play(card))
                {
                    let text = format!("{}'s ", self.rules.player_name(controller));
                    spans.push(Span {
                        text,
                        seen_by: self.table().seen_by(card),
                        cover: String::new(),
                        card: None,
                    });
                }
                self.spell(Part::Name(card, 0), spans);
                self.spell_cell(card, spans);
            }
            Part::Name(card, also_seen_by) => {
                self.spell_name(card, self.table().seen_by(card) | also_seen_by, spans);
            }
            Part::Picked(card) => match self.table().half_seeing(card) & !self.you().bit() {
                0 => self.spell(Part::Card(card), spans),
                unsure => self.spell_name(card, self.table().seen_by(card) & !unsure, spans),
            },
            Part::Player(player) => push_words(spans, &self.rules.player_name(player)),
            Part::Int(number) => push_words(spans, &number.to_string()),
            Part::Str(words) => push_words(spans, words),
            Part::Value(Value::Entity(card)) => self.spell(Part::Card(*card), spans),
            Part::Value(Value::List(list)) => {
                for (index, item) in list.items.iter().enumerate() {
                    push_words(spans, if index > 0 { ", " } else { "" });
                    self.spell(Part::Value(item), spans);
                }
            }
            Part::Value(Value::Map(map)) => {
                push_words(spans, "#{");
                for (index, (key, value)) in map.iter().enumerate() {
                    push_words(spans, if index > 0 { ", " } else { "" });
                    push_words(spans, &format!("{}: ", self.table().describe(key)));
                    self.spell_literal(value, spans);
                }
                push_words(spans, "}");
            }
            Part::Value(value) => push_words(spans, &self.table().describe(value)),
            Part::Aside(cards, seen_by) => {
                let from = spans.len();
                spans.push(Span {
                    text: ": ".to_owned(),
                    seen_by,
                    cover: String::new(),
                    card: None,
                });
                let mut listed = Vec::new();
                self.spell(Part::Value(cards), &mut listed);
                spans.append(&mut listed);
                spans[from..]
                    .iter_mut()
                    .for_each(|it| (it.seen_by, it.cover) = (seen_by, String::new()));
            }
            Part::Private(words, player) => {
                spans.push(Span {
                    text: words.to_owned(),
                    seen_by: player.bit(),
                    cover: String::new(),
                    card: None,
                });
            }
        }
    }

    fn spell_name(&self, card: EntityId, seen_by: u8, spans: &mut Vec<Span>) {
        spans.push(Span {
            text: self.table().name(card),
            seen_by,
            cover: if seen_by == EVERYONE { "" } else { self.table().cover(card) }.to_owned(),
            card: self.st.as_player(card).is_none().then_some(card),
        });
    }

    /// A value as it is written inside a map, with each hidden card in a span of its own.
    fn spell_literal(&self, value: &Value, spans: &mut Vec<Span>) {
        match value {
            Value::Entity(card) if self.table().seen_by(*card) != EVERYONE => {
                self.spell(Part::Name(*card, 0), spans);
            }
            Value::Map(_) => self.spell(Part::Value(value), spans),
            Value::List(list) => {
                push_words(spans, "[");
                for (index, item) in list.items.iter().enumerate() {
                    push_words(spans, if index > 0 { ", " } else { "" });
                    self.spell_literal(item, spans);
                }
                push_words(spans, "]");
            }
            _ => push_words(spans, &self.st.literal(self.rules, value, None)),
        }
    }

    /// On a grid, only its cell tells a card from its twins.
    pub(super) fn spell_cell(&self, card: EntityId, spans: &mut Vec<Span>) {
        if let Some(cell) = self.st[card].position.cell() {
            push_words(spans, &format!(" {cell}"));
        }
    }

    /// Runs `body` so that its lines are the effects of the last line.
    #[inline(always)]
    pub fn beneath<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.beneath_if(self.run.tracer.on, body)
    }

    #[inline(always)]
    pub fn beneath_if<T>(
        &mut self,
        has_line: bool,
        body: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let tracer = &mut self.run.tracer;
        let outer = (tracer.depth, tracer.cause);
        if has_line {
            tracer.depth = tracer.depth.saturating_add(1);
            tracer.cause = tracer.length().checked_sub(1);
        }
        let result = body(self);
        (self.run.tracer.depth, self.run.tracer.cause) = outer;
        result
    }

    /// Runs `body` so that the cards that it moves leave no lines of their own.
    pub fn quietly<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.run.tracer.is_quiet, true);
        let result = body(self);
        self.run.tracer.is_quiet = outer;
        result
    }

    /// Runs `body` so that only `player` learns what happens in it.
    pub fn only_for<T>(
        &mut self,
        player: Player,
        body: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = std::mem::replace(&mut self.run.tracer.hidden_from, !player.bit());
        let result = body(self);
        self.run.tracer.hidden_from = outer;
        result
    }
}

fn push_words(spans: &mut Vec<Span>, words: &str) {
    match spans.last_mut() {
        Some(last) if last.seen_by == EVERYONE && last.card.is_none() => last.text.push_str(words),
        _ if words.is_empty() => {}
        _ => spans.push(Span {
            text: words.to_owned(),
            seen_by: EVERYONE,
            cover: String::new(),
            card: None,
        }),
    }
}

impl Run {
    #[inline]
    pub fn tracing(&self) -> bool {
        self.tracer.on && !self.reading
    }
}

//! From a game to the save format.

mod past;

use std::collections::BTreeMap;

use super::format as saved;
use crate::Pack;
use crate::game::Game;
use crate::kernel::play::Ruleset;
use crate::kernel::play::{Aim, Asking, Choice, EVERYONE, Edit, Entry, Record};
use crate::kernel::rules::{
    ActionId, Cell, DefId, EntityId, Holder, Op, Player, Site, Storage, TypeId, Value, ZoneId,
    bits, slot,
};
use crate::kernel::state::{Effect, Grip, Origin, Seating, State, Step, Until};

pub fn write(game: &Game) -> saved::Save {
    let (rules, state) = (game.rules(), &*game.checkpoint);
    let writer = Writer { pack: &game.pack, rules, state };
    let (seed, draws) = game.dice.position();
    let cards = game.state.entities.iter().filter(|entity| entity.holder() == Holder::Card);
    let defs: std::collections::BTreeSet<DefId> = cards.map(|entity| entity.def).collect();
    let pending = game.question.as_ref().filter(|_| game.is_mid_effect());
    saved::Save {
        format: saved::FORMAT.to_owned(),
        version: saved::VERSION,
        checksum: None,
        packs: game.pack.names().to_vec(),
        seed: seed.to_string(),
        draws,
        state: writer.state(),
        inputs: game.entries.iter().filter_map(|entry| writer.input(entry)).collect(),
        pending: pending.map(|question| saved::Pending {
            asking: asking(rules, question.asking),
            prompt: question.prompt.clone(),
        }),
        stopped_at: game.is_stopped().then(|| game.trace_length()),
        manual_chance: game.manual_chance,
        moves_made: game.moves_at_checkpoint,
        printed: defs
            .into_iter()
            .map(|def| (rules[def].key.clone(), printed(rules, def)))
            .collect(),
        trace: game.trace.as_ref().map(|trace| {
            trace
                .iter()
                .take(game.trace_at_checkpoint)
                .map(|record| writer.record(record))
                .collect()
        }),
        caught_up: game.caught_up[..usize::from(state.players)].to_vec(),
    }
}

pub fn printed(rules: &Ruleset, def: DefId) -> saved::Printed {
    let def = &rules[def];
    let numbers = def
        .printed
        .iter()
        .filter_map(|(name, id)| Some((name.clone(), def.numbers[rules[*id].slot()?])));
    let mut keywords = keywords(rules, def.keywords);
    keywords.sort();
    saved::Printed { numbers: numbers.collect(), keywords }
}

/// How a card that has not moved since it made an effect is seen now. Any other was in plain sight.
pub fn likely_origin(rules: &Ruleset, state: &State, source: EntityId, order: u32) -> Origin {
    if state[source].order > order {
        return Origin::PUBLIC;
    }
    Origin::new(state.seen_by(rules, source), state[source].position.zone())
}

pub fn asking(rules: &Ruleset, asking: Asking) -> saved::Asking {
    saved::Asking { topic: asking.topic, player: asking.player, about: card(rules, asking.about) }
}

fn card(rules: &Ruleset, def: DefId) -> Option<saved::Card> {
    let is_written = def != DefId::GAME && def != DefId::PLAYER;
    is_written.then(|| saved::Card {
        key: rules[def].key.clone(),
        is_effect: rules[def].kind == TypeId::EFFECT,
    })
}

fn keywords(rules: &Ruleset, mask: u64) -> Vec<String> {
    bits(mask).filter_map(|bit| Some(rules.keywords.get(usize::from(bit))?.name.clone())).collect()
}

fn players(mask: u8) -> Vec<Player> {
    bits(mask.into()).map(Player).collect()
}

fn audience(mask: u8) -> Option<Vec<Player>> {
    (mask != EVERYONE).then(|| players(mask))
}

fn cell(cell: Cell) -> (i8, i8) {
    (cell.x, cell.y)
}

struct Writer<'a> {
    pack: &'a Pack,
    rules: &'a Ruleset,
    state: &'a State,
}

impl Writer<'_> {
    fn state(&self) -> saved::State {
        let (rules, state) = (self.rules, self.state);
        let copies = (0..rules.zones.len())
            .flat_map(|zone| state.seats().map(move |player| (ZoneId(zone as u8), player)));
        let zones = copies.zip(&state.zones).filter(|(_, contents)| !contents.cards.is_empty());
        let zones = zones.map(|((zone, player), contents)| saved::Zone {
            zone: rules[zone].name.clone(),
            player,
            cards: contents.cards.iter().map(|card| card.index()).collect(),
            known_bottom: contents.known_bottom,
            known_top: contents.known_top,
        });
        let stages = state.stages.iter().rev().map(|stage| saved::Stage {
            stage: rules[stage.kind].name.clone(),
            player: stage.player,
            args: self.values(stage.args.items()),
            source: stage.source.index(),
            hidden_from: players(stage.hidden_from),
            finished: stage.finished,
        });
        let stack = state.stack.iter().map(|(card, entry)| saved::StackEntry {
            card: card.index(),
            steps: entry.steps.iter().map(|&step| self::step(step)).collect(),
            cell: entry.cell.map(cell),
            combo: entry.is_stand_in,
            played_earlier: entry.earlier,
            ability_of: entry.source.map(EntityId::index),
            cause: entry.cause.as_deref().map(|cause| self.cause(cause)),
        });
        let outlooks = state.outlooks.iter().map(|outlook| saved::Outlook {
            viewer: outlook.viewer,
            zone: rules[outlook.zone.zone].name.clone(),
            player: outlook.zone.player,
            cards: outlook.cards.iter().map(|&(card, order)| (card.index(), order)).collect(),
        });
        let memories = state.memories().map(|memory| saved::Memory {
            viewer: memory.viewer,
            card: rules[memory.card].key.clone(),
            among: memory.among.iter().map(|card| card.index()).collect(),
        });
        let clues = state.clues().map(|clue| saved::Clue {
            viewer: clue.viewer,
            card: clue.card.index(),
            could_be: clue.could_be.iter().map(|&def| rules[def].key.clone()).collect(),
        });
        saved::State {
            players: state.players,
            current: state.current,
            focus: state.focus,
            turn: state.turn,
            clock: state.clock,
            entities: (0..state.entities.len())
                .map(|index| self.entity(EntityId(index as u16)))
                .collect(),
            zones: zones.collect(),
            stages: stages.collect(),
            stack: stack.collect(),
            effects: state.effects.iter().map(|effect| self.effect(effect)).collect(),
            passed: state.passes.map(players),
            next_player: state.next_player,
            steps_this_turn: state.steps_this_turn,
            out: players(state.out),
            outcome: state.outcome.map(|outcome| outcome.to_string()),
            maybe_dying: state.maybe_dying,
            sandbox: state.sandbox,
            held: state.is_held,
            harmless_empty_draws: !state.empty_draws,
            labels: state
                .labels()
                .iter()
                .map(|(label, card)| (label.clone(), card.index()))
                .collect(),
            outlooks: outlooks.collect(),
            ending: state.ending.as_ref().map(|ending| saved::Ending {
                verdict: ending.verdict,
                standings: ending.standings.iter().map(|it| (it.rank, it.score, it.won)).collect(),
                reason: ending.reason.clone(),
            }),
            seating: (state.seating != State::new(rules, state.players).seating)
                .then(|| seating(state)),
            sealed: state
                .sealed
                .iter()
                .map(|it| (it.player, self.call(it.action, &it.args, it.choice, it.target)))
                .collect(),
            memories: memories.collect(),
            clues: clues.collect(),
            attachments: state
                .attachments
                .iter()
                .map(|(card, host)| (card.index(), host.index()))
                .collect(),
            pasts: self.pasts(),
            history: state.history.iter().map(|happening| self.happening(happening)).collect(),
        }
    }

    fn entity(&self, id: EntityId) -> saved::Entity {
        let (rules, state, entity) = (self.rules, self.state, &self.state[id]);
        let (def, holder) = (&rules[entity.def], entity.holder());
        let differs = |slot: usize| state.number(id, slot) != def.numbers[slot];
        let health_slots =
            if holder == Holder::Game { &[][..] } else { &[slot::HEALTH, slot::SETTLED_MAX] };
        let mut counters = BTreeMap::new();
        for property in rules.properties.iter().filter(|property| property.holder == holder) {
            match property.storage {
                Storage::Counter(slot) if differs(slot) && !health_slots.contains(&slot) => {
                    counters.insert(property.name.clone(), state.number(id, slot));
                }
                _ => {}
            }
        }
        let first = state.variables.partition_point(|(holder, ..)| *holder < id);
        let variables = state.variables[first..].iter().take_while(|(holder, ..)| *holder == id);
        // A silenced card has no printed keywords to differ from.
        let printed = if entity.silenced { 0 } else { def.keywords };
        saved::Entity {
            card: if holder == Holder::Card { def.key.clone() } else { String::new() },
            owner: entity.owner,
            controller: entity.controller,
            cell: entity.position.cell().map(cell),
            order: entity.order,
            health: health_slots
                .iter()
                .any(|&slot| differs(slot))
                .then(|| (state.number(id, slot::HEALTH), state.number(id, slot::SETTLED_MAX))),
            counters,
            variables: variables
                .map(|(_, property, value)| (rules[*property].name.clone(), self.value(value)))
                .collect(),
            gained: keywords(rules, entity.own_keywords & !printed),
            lost: keywords(rules, printed & !entity.own_keywords),
            revealed_to: players(entity.revealed_to),
            hidden_from: players(entity.hidden_from),
            face_down: entity.face_down,
            silenced: entity.silenced,
            doomed: entity.doomed,
        }
    }

    fn effect(&self, effect: &Effect) -> saved::Effect {
        let rules = self.rules;
        let changes = effect.modifier.changes.iter().map(|change| saved::Change {
            stat: rules[change.stat].name.clone(),
            amount: change.amount,
            op: match change.op {
                Op::Add => saved::Op::Add,
                Op::Subtract => saved::Op::Subtract,
                Op::Set => saved::Op::Set,
                Op::Multiply => saved::Op::Multiply,
                Op::AddDownTo(floor) => saved::Op::AddDownTo(floor),
                Op::AtLeast => saved::Op::AtLeast,
                Op::AtMost => saved::Op::AtMost,
            },
        });
        saved::Effect {
            host: effect.host.index(),
            controller: effect.controller,
            order: effect.order,
            name: effect.def.filter(|_| effect.grip.is_none()).map(|def| rules[def].key.clone()),
            without: keywords(rules, effect.modifier.without),
            layer: effect
                .modifier
                .layer
                .zip(rules.layers.as_ref())
                .map(|(at, layers)| layers.names[usize::from(at)].clone()),
            lends: match effect.grip {
                Some(Grip::Lends(ability)) => Some(ability.name(rules).to_owned())
                    .zip(effect.def.and_then(|def| card(rules, def))),
                _ => None,
            },
            suppresses: match effect.grip {
                Some(Grip::Suppresses(ability)) => Some(ability.name(rules).to_owned()),
                _ => None,
            },
            changes: changes.collect(),
            keywords: keywords(rules, effect.modifier.keywords),
            data: (effect.data != Value::Unit).then(|| self.value(&effect.data)),
            until: match effect.until {
                Until::Forever => None,
                Until::EndOfTurn => Some(saved::Until::EndOfTurn),
                Until::TurnOf(player) => Some(saved::Until::TurnOf(player)),
                Until::Expired(duration) => {
                    Some(saved::Until::Expired(rules.durations[usize::from(duration)].clone()))
                }
            },
            source: effect.source.index(),
            source_card: card(rules, effect.source_def),
            origin: (effect.origin
                != likely_origin(rules, self.state, effect.source, effect.order))
            .then(|| saved::Origin {
                hidden_from: players(effect.origin.hidden_from),
                zone: effect.origin.zone.map(|zone| rules[zone].name.clone()),
            }),
            at: self.place(effect.site),
        }
    }

    fn place(&self, site: Site) -> Option<saved::Place> {
        let file = self.rules.files.get(usize::from(site.file)).filter(|_| site.line > 0)?;
        let path = self.pack.script_paths().get(&file.path)?;
        Some(saved::Place {
            file: path.within.clone(),
            line: site.line,
            column: site.column,
            pack: (self.pack.names().len() > 1).then_some(path.pack),
        })
    }

    fn values(&self, values: &[Value]) -> Vec<saved::Value> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn value(&self, value: &Value) -> saved::Value {
        let rules = self.rules;
        let text = |value| rules.words.str(value).unwrap_or("").to_owned();
        match value {
            Value::Bool(flag) => saved::Value::Bool(*flag),
            Value::Int(number) => saved::Value::Int(*number),
            Value::Word(_) | Value::Text(_) => saved::Value::Text(text(value)),
            Value::Entity(entity) => saved::Value::Entity { entity: entity.index() },
            Value::Def(def) => saved::Value::Printed { printed: rules[*def].key.clone() },
            Value::Cell(at) => saved::Value::Cell { cell: cell(*at) },
            Value::Map(map) => saved::Value::Map {
                map: map.iter().map(|(key, value)| (text(key), self.value(value))).collect(),
            },
            Value::List(list) => match list.zone {
                Some(of) => saved::Value::Zone {
                    zone: rules[of.zone].name.clone(),
                    player: of.player,
                    cards: self.values(&list.items),
                },
                None => saved::Value::List(self.values(&list.items)),
            },
            // Nothing else is plain, so nothing else is ever in a state.
            _ => saved::Value::Unit,
        }
    }

    fn call(
        &self,
        action: ActionId,
        args: &[Value],
        choice: Option<u8>,
        target: Option<EntityId>,
    ) -> saved::Move {
        let (name, args) = (self.rules[action].name.clone(), self.values(args));
        saved::Move { name, args, choice, target: target.map(EntityId::index) }
    }

    fn input(&self, entry: &Entry) -> Option<saved::Input> {
        let rules = self.rules;
        Some(match entry {
            Entry::Answer(_, Choice::TakeBack) => return None,
            Entry::Answer(to, Choice::Value(value)) => {
                saved::Input::Answer { to: asking(rules, *to), with: self.value(value) }
            }
            Entry::Answer(to, Choice::Move(chosen)) => {
                let (args, Aim { choice, target }) =
                    (chosen.settled_args(&rules[chosen.action]), chosen.aim);
                let with = self.call(chosen.action, &args, choice, target);
                saved::Input::Move { to: asking(rules, *to), with, whole: false }
            }
            Entry::Answer(to, Choice::Whole(chosen, args)) => {
                let with =
                    self.call(chosen.action, args.items(), chosen.aim.choice, chosen.aim.target);
                saved::Input::Move { to: asking(rules, *to), with, whole: true }
            }
            Entry::Edit(Edit::Add { def, zone, cell: at, label }) => saved::Input::Add {
                card: rules[*def].key.clone(),
                zone: rules[zone.zone].name.clone(),
                player: zone.player,
                cell: at.map(cell),
                label: label.clone(),
            },
            Entry::Edit(Edit::Set { entity, property, value }) => saved::Input::Set {
                entity: entity.index(),
                property: rules[*property].name.clone(),
                value: self.value(value),
            },
            Entry::Edit(Edit::Keyword { entity, keywords: mask, on }) => saved::Input::Keywords {
                entity: entity.index(),
                keywords: keywords(rules, *mask),
                on: *on,
            },
            Entry::Edit(Edit::Eval(source)) => saved::Input::Eval(source.clone()),
        })
    }

    fn record(&self, record: &Record) -> saved::Record {
        let words = record.spans.iter().map(|span| saved::Span {
            text: span.text.clone(),
            only_for: audience(span.seen_by),
            cover: if span.seen_by == EVERYONE { String::new() } else { span.cover.clone() },
            card: span.card.map(EntityId::index),
        });
        saved::Record {
            kind: record.kind.clone(),
            words: words.collect(),
            depth: record.depth,
            cause: record.cause,
            only_for: audience(record.seen_by),
            by: record.by.clone(),
            at: self.place(record.site),
        }
    }
}

fn seating(state: &State) -> saved::Seating {
    let Seating { round, dealer, is_reversed: reversed, resting, skips, fell, called } =
        state.seating;
    let [skips, fell] = [skips, fell].map(|counts| match counts.iter().all(|&count| count == 0) {
        true => Vec::new(),
        false => counts[..state.players.into()].to_vec(),
    });
    saved::Seating { dealer, round, reversed, resting: players(resting), skips, fell, called }
}

fn step(step: Step) -> saved::Step {
    match step {
        Step::Target { card, order, forced } => {
            saved::Step::Target { card: card.index(), order, forced }
        }
        Step::Branch(branch) => saved::Step::Branch(branch),
        Step::NoTarget => saved::Step::NoTarget,
    }
}

//! Links how a game proceeds: stages, moves, the turn, decks and the table.

use super::actions::{action_method, check_action, has_arguments, offer_of};
use super::{Call, Declaration, Linked, Linker, Method, methods, of_kind};
use crate::error::Problem;
use crate::kernel::limits;
use crate::kernel::rules::{
    Action, ActionId, Faction, FilterWord, Holder, Layout, Offer, Property, Rules, StageBody,
    StageId, StageKind, Storage, Value,
};
use crate::script::verbs::MOST_ARGUMENTS;

pub const STAGE_METHODS: &[Method] =
    methods!["moves" "actions", "responses" "actions", "done_when" "closure", "simultaneous" ""];

pub const DECK_METHODS: &[Method] = methods![
    "size" "number number?", "copies" "filter? number", "faction" "property text?", "requires" "closure text?", "defaults" "values",
    "aliases" "value",
];

impl Linker<'_> {
    pub(super) fn link_game(&mut self, all: &[Declaration]) {
        for Declaration { head, .. } in of_kind(all, &["filter_word"]) {
            self.attempt(head.site, |rules| {
                // One with a mistake is still declared, so that its uses are not mistakes too.
                let (name, filter) = (head.title(rules)?, head.filter(rules, 1));
                rules.add_filter_word(FilterWord {
                    name,
                    filter: filter.clone().unwrap_or_default(),
                })?;
                filter.map(drop)
            });
        }
        let mut earlier: Vec<&Declaration> = Vec::new();
        for declaration in of_kind(all, &["stage", "action"]) {
            let head = &declaration.head;
            let in_this_pack =
                |first: &Declaration| self.pack_of(first.head.site) == self.pack_of(head.site);
            if earlier.iter().any(|first| in_this_pack(first) && overrides(declaration, first)) {
                self.report(
                    format!(
                        "the {} `{}` is declared twice",
                        head.name,
                        self.rules.words.str(head.arg(0)).unwrap_or("")
                    ),
                    head.site,
                );
            }
            earlier.push(declaration);
            self.attempt(head.site, |rules| name(rules, declaration));
        }
        for declaration in
            of_kind(all, &["stage"]).chain(all.iter().filter(|other| other.head.name != "stage"))
        {
            let head = &declaration.head;
            let meaning = *self.rules.meaning(head.arg(0));
            self.attempt(head.site, |rules| link_head(rules, head));
            match (head.name.as_str(), meaning.stage, meaning.action) {
                ("stage", Some(id), _) => {
                    self.each_call(declaration, |rules, call| stage_method(rules, id, call))
                }
                ("action", _, Some(id)) => {
                    self.each_call(declaration, |rules, call| action_method(rules, id, call))
                }
                ("zone", ..) => self.each_call(declaration, |rules, call| {
                    let Some(zone) = meaning.zone.filter(|_| call.name == "stocked_with") else {
                        return Ok(());
                    };
                    let cards = call
                        .spread(0)
                        .map(|name| rules.find_card(name))
                        .collect::<Linked<Vec<_>>>()?;
                    rules.zones[zone.index()].stock.extend(cards);
                    Ok(())
                }),
                ("deck_rules", ..) => {
                    self.each_call(declaration, |rules, call| deck_method(rules, call))
                }
                ("sandbox", ..) => self.each_call(declaration, |rules, call| {
                    call.requirement(rules, 0).map(|condition| rules.possible.push(condition))
                }),
                ("layout", ..) => self.each_call(declaration, |rules, call| {
                    match call.name.as_str() {
                        "status" => rules.table.status = Some(call.closure(0, 0)?),
                        "private_status" => rules.table.private_status = Some(call.closure(0, 1)?),
                        _ => rules.table.player_status = Some(call.closure(0, 1)?),
                    }
                    Ok(())
                }),
                _ => {}
            }
        }
    }

    /// Finds what would leave a game unable to start or to go on.
    pub(super) fn check_game(&mut self, all: &[Declaration]) {
        if self.rules.turn.is_empty()
            && !all.iter().any(|declaration| declaration.head.name == "turn")
        {
            let help = "a game's script lists the stages of a turn, as in turn([\"main\"]), or asks for a rule module with rules(...)";
            self.report(
                super::lacking(super::NO_GAME).helped(Some(help.to_owned())),
                self.program.first_line(),
            );
        }
        for Declaration { head, calls } in of_kind(all, &["stage", "action", "card_type"]) {
            let meaning = *self.rules.meaning(head.arg(0));
            self.attempt(head.site, |rules| {
                match (head.name.as_str(), meaning.stage, meaning.action, meaning.kind) {
                    ("stage", Some(id), ..)
                        if rules[id].body.offer().is_some_and(|offer| offer.moves.is_empty())
                            && calls.is_empty() =>
                    {
                        Err(Problem::with_help(
                            format!("the stage `{}` does nothing", rules[id].name),
                            "give it a closure, or `.moves([...])`",
                        ))
                    }
                    ("stage", Some(id), ..) => {
                        rules[id].body.offer().map_or(Ok(()), |it| check_offer(rules, it))
                    }
                    ("action", _, Some(id), _) => check_action(&rules[id]),
                    ("card_type", .., Some(id))
                        if rules[id].starts_in.is_some_and(|zone| {
                            !rules[zone].shared || matches!(rules[zone].layout, Layout::Grid { .. })
                        }) =>
                    {
                        Err("`starts_in` needs a `common` zone that is not a grid".into())
                    }
                    _ => Ok(()),
                }
            });
        }
    }
}

fn check_offer(rules: &Rules, offer: &Offer) -> Linked {
    match offer.moves.iter().map(|&id| &rules[id]).find(|action| action.native) {
        _ if !offer.is_simultaneous => Ok(()),
        _ if offer.moves.is_empty() => Err("a simultaneous stage needs `.moves([...])`".into()),
        _ if !offer.responses.is_empty() => Err(Problem::with_help(
            "a simultaneous stage cannot take responses",
            "let a window follow it",
        )),
        Some(action) => {
            Err(format!("the rule module's `{}` cannot be made simultaneously", action.name).into())
        }
        None => Ok(()),
    }
}

/// Whether one stage or move would undo what another said. A stage may be given further methods.
fn overrides(later: &Declaration, first: &Declaration) -> bool {
    let repeats = |call: &Call| first.calls.iter().any(|other| other.name == call.name);
    let amends = |call: &Call| ["requires", "waives"].contains(&call.name.as_str());
    let is_amendment = |it: &Declaration| !it.calls.is_empty() && it.calls.iter().all(amends);
    let has_closure = [later, first].iter().any(|declaration| declaration.head.args.len() > 1);
    (&later.head.name, later.head.arg(0)) == (&first.head.name, first.head.arg(0))
        && !(is_amendment(later) || is_amendment(first))
        && (later.head.name == "action" || has_closure || later.calls.iter().any(repeats))
}

fn name(rules: &mut Rules, Declaration { head, calls }: &Declaration) -> Linked {
    let (name, meaning, site) = (head.title(rules)?, *rules.meaning(head.arg(0)), head.site);
    match (head.name.as_str(), meaning.stage, meaning.action) {
        ("stage", None, _) => rules
            .add_stage(StageKind { name, body: StageBody::Moves(Offer::default()), site })
            .map(drop),
        ("stage", Some(id), _) if id <= StageId::TURN_END => Err(Problem::with_help(
            format!("the stage `{name}` is built in"),
            "use setup(...), or a rule with `.at_start(...)` or `.at_end(...)`",
        )),
        ("action", _, None) if name.contains(char::is_whitespace) => {
            Err("a move's name is one word, since it starts a command".into())
        }
        ("action", _, None) => {
            rules.add_action(Action { name, site, ..Action::default() }).map(drop)
        }
        ("action", _, Some(id)) if rules[id].native && !has_arguments(calls) => Ok(()),
        ("action", _, Some(ActionId::PASS)) => Err(Problem::with_help(
            "`pass` is the built-in move that declines to respond",
            "choose another name",
        )),
        ("action", _, Some(id)) => {
            rules.is_amended |= rules[id].native;
            let waivable = rules[id].waivable;
            rules.actions[id.index()] = Action { name, site, waivable, ..Action::default() };
            Ok(())
        }
        _ => Ok(()),
    }
}

fn link_head(rules: &mut Rules, head: &Call) -> Linked {
    match head.name.as_str() {
        "stage" if head.args.len() > 1 => {
            let id = rules.find_stage(head.arg(0))?;
            if id > StageId::TURN_END {
                rules.stages[id.index()] = StageKind {
                    body: StageBody::Script(head.closure(1, MOST_ARGUMENTS)?),
                    site: head.site,
                    ..rules[id].clone()
                };
            }
        }
        "turn" => {
            rules.turn =
                head.spread(0).map(|name| rules.find_stage(name)).collect::<Linked<_>>()?;
            let takes_arguments = |id: &&StageId| matches!(&rules[**id].body, StageBody::Script(body) if body.as_function().is_some_and(|function| function.arity > 0));
            if rules.turn.is_empty() || rules.turn.iter().any(|&id| id <= StageId::TURN_END) {
                return Err(
                    "a turn needs stages of the game's own; its start and end are built in".into(),
                );
            }
            if let Some(&id) = rules.turn.iter().find(takes_arguments) {
                return Err(format!(
                    "the stage `{}` takes arguments, so only `then` can queue it",
                    rules[id].name
                )
                .into());
            }
        }
        "turn_limit" => rules.turn_limit = Some(head.number_in(0, 1..=limits::NUMBER)? as u32),
        "setup" => rules.setup.push(head.closure(0, 0)?),
        "sandbox" if !head.args.is_empty() => rules.sandbox.push(head.closure(0, 0)?),
        "targeting" => rules.targeting.push(head.requirement(rules, 1)?),
        "evaluation" => rules.evaluation = Some(head.closure(0, 1)?),
        "card_look" => rules.table.looks.push((head.closure(0, 1)?, head.site)),
        "layout" => {
            rules.table.order =
                head.spread(0).map(|name| rules.find_zone(name)).collect::<Linked<_>>()?
        }
        _ => {}
    }
    Ok(())
}

fn stage_method(rules: &mut Rules, id: StageId, call: &Call) -> Linked {
    let actions = |rules: &Rules| {
        call.spread(0).map(|name| rules.find_action(name)).collect::<Linked<Vec<_>>>()
    };
    match call.name.as_str() {
        "moves" => {
            let moves = actions(rules)?;
            if moves.contains(&ActionId::PASS) {
                return Err(Problem::with_help(
                    "`pass` is only for declining to respond",
                    "declare a move of your own with `.finishes()`",
                ));
            }
            offer_of(rules, id)?.moves = moves;
        }
        "responses" => {
            let responses = actions(rules)?.into_iter().filter(|&action| action != ActionId::PASS);
            offer_of(rules, id)?.responses =
                [ActionId::PASS].into_iter().chain(responses).collect();
        }
        "simultaneous" => offer_of(rules, id)?.is_simultaneous = true,
        _ => offer_of(rules, id)?.done_when = Some(call.closure(0, 0)?),
    }
    Ok(())
}

pub(super) fn link_faction(rules: &mut Rules, call: &Call) -> Linked {
    let of_card = rules.find_property(Holder::Card, call.arg(0))?;
    if rules[of_card].values.is_empty() {
        return Err("`faction` needs an attribute that lists its values".into());
    }
    let name = rules[of_card].name.clone();
    let of_player = match rules.named(&name).property[Holder::Player as usize] {
        Some(known) => known,
        None => rules.add_property(Property {
            silent: true,
            ..Property::new(&name, Holder::Player, Storage::Variable(Value::Unit))
        })?,
    };
    let common = if call.args.len() > 1 { Some(call.text(rules, 1)?) } else { None };
    rules.decks.faction = Some(Faction { of_card, of_player, common });
    Ok(())
}

fn deck_method(rules: &mut Rules, call: &Call) -> Linked {
    match (call.name.as_str(), call.args.len()) {
        ("size", count) => {
            let (fewest, most) = (call.size(0)?, call.size(count - 1)?);
            if most < fewest {
                let message = format!("no deck can have from {fewest} to {most} cards");
                return Err(Problem::with_help(message, format!("write size({most}, {fewest})")));
            }
            rules.decks.size = Some((fewest, most))
        }
        ("copies", 1) => rules.decks.copies = Some(call.size(0)?),
        ("copies", _) => {
            let limit = (call.text(rules, 0)?, call.filter(rules, 0)?, call.size(1)?);
            rules.decks.copies_of.retain(|(words, ..)| *words != limit.0);
            rules.decks.copies_of.push(limit);
        }
        ("requires", _) => rules.decks.requirements.push(call.requirement(rules, 1)?),
        ("defaults", _) => rules.decks.defaults = call.texts(rules, 0)?,
        ("aliases", _) => add_aliases(rules, call)?,
        _ => {}
    }
    Ok(())
}

fn add_aliases(rules: &mut Rules, call: &Call) -> Linked {
    let Value::Map(map) = call.arg(0) else { return Err(call.wrong(0, "a map")) };
    let is_listed = |rules: &Rules, problem: &Problem| {
        map.iter().any(|(name, _)| rules.words.str(name) == problem.kind.nearest())
    };
    for (name, aliases) in map.iter() {
        let card = match rules.find_card(name) {
            Ok(card) => card,
            Err(problem) if problem.kind.is_slip() && !is_listed(rules, &problem) => {
                return Err(problem);
            }
            // Deleting a card from a copy of a pack should not need an edit here too.
            Err(_) => continue,
        };
        for alias in aliases.items() {
            match (alias, rules.words.str(alias)) {
                (Value::Int(id), _) => drop(rules.decks.other_ids.insert(*id, card)),
                (_, Some(name)) => rules.decks.other_names.push((name.to_owned(), card)),
                _ => {
                    let (name, kind) = (&rules[card].name, alias.kind());
                    let rule = "an alias is a string or a whole number";
                    return Err(format!("{rule}, but one of {name} is {kind}").into());
                }
            }
        }
    }
    Ok(())
}

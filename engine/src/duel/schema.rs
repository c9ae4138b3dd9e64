//! What the duel declares: its zones, properties, types, moves and turn.

use super::ids::{EVENTS, KEYWORDS, MARKERS, TYPE_NAMES, keyword, kind, slot, zone};
use super::{Duel, combat, sole, turn};
use crate::error::Problem;
use crate::kernel::limits;
use crate::kernel::play::Ruleset;
use crate::kernel::play::{Cx, Flow, Getter};
use crate::kernel::rules::{
    Ability, Action, ActionId, CardType, EntityId, Filter, FilterWord, Holder, HookId, Keyword,
    Layout, Offer, Param, ParamKind, Property, PropertyId, Scope, Shape, Shown, Site, StageBody,
    StageKind, Storage, Value, Visibility, Zone, bounded,
};
use crate::script::declare::Shorthand;
use crate::script::verbs::Signature;

const fn shorthand(
    name: &'static str,
    takes: &'static str,
    means: &'static str,
    first: Option<&'static str>,
) -> Shorthand {
    Shorthand { method: (name, Signature::parse(takes)), means, first, keyword: Some(name) }
}

pub const SHORTHANDS: &[Shorthand] = &[
    shorthand("battlecry", "effect", "cast", None),
    shorthand("deathrattle", "effect", "on_death", None),
    shorthand("enrage", "changes", "aura", Some("self damaged")),
];

pub fn declare(rules: &mut Ruleset, numbers: &Value) -> Result<(), Problem> {
    declare_zones(rules)?;
    let keywords = KEYWORDS.iter().copied().chain(MARKERS.map(|name| (name, false)));
    for (name, silent) in keywords {
        rules.add_keyword(Keyword { name: name.to_owned(), silent })?;
    }
    let marked = |name, scope| Ability { scope, marker: rules.named(name).keyword };
    rules.abilities = vec![
        marked("battlecry", Scope::Hook(HookId::CAST)),
        marked("deathrattle", Scope::Farewells),
    ];
    let attack = declare_properties(rules)?;
    declare_types(rules)?;
    for (name, says) in EVENTS {
        rules.add_event(name, says)?;
    }
    rules.settle_schema();
    let secret = Filter {
        types: Some(kind::SPELL.bit()),
        keywords: keyword::SECRET.bit(),
        ..Filter::default()
    };
    rules.add_filter_word(FilterWord { name: "secret".to_owned(), filter: secret })?;
    declare_turn(rules)?;
    rules.watched = zone::WEAPON.bit() | zone::HERO.bit();
    let duel = read_numbers(rules, numbers, attack)?;
    rules.set_module(duel);
    Ok(())
}

fn declare_zones(rules: &mut Ruleset) -> Result<(), Problem> {
    let plain = |name, visibility| Zone {
        visibility,
        discards: Some(zone::GRAVEYARD),
        overflow: Some(zone::GRAVEYARD),
        ..Zone::new(name)
    };
    let in_play =
        |name, visibility| Zone { in_play: true, keeps_changes: true, ..plain(name, visibility) };
    let single = |name| Zone { single: true, ..in_play(name, Visibility::Everyone) };
    let zones = [
        single("hero"),
        in_play("board", Visibility::Everyone),
        single("weapon"),
        single("power"),
        Zone { cover: "a secret".to_owned(), ..in_play("secrets", Visibility::Owner) },
        plain("hand", Visibility::Owner),
        Zone { layout: Layout::Pile, shown: Shown::Count, ..plain("deck", Visibility::Nobody) },
        Zone { shown: Shown::Count, ..plain("graveyard", Visibility::Everyone) },
    ];
    zones.into_iter().try_for_each(|zone| rules.add_zone(zone).map(drop))
}

/// Gives the id of `attack`.
fn declare_properties(rules: &mut Ruleset) -> Result<PropertyId, Problem> {
    let card = |name, storage| Property::new(name, Holder::Card, storage);
    let player = |name, storage| Property::new(name, Holder::Player, storage);
    let spell_damage: Getter = |cx, player| {
        Ok(cx.st.as_player(player).map_or(0, |player| super::harm::spell_damage(cx, player)).into())
    };
    let attack = rules.add_property(card("attack", Storage::Stat(slot::ATTACK)))?;
    let properties = [
        Property { is_text: true, ..card("spell_damage", Storage::Stat(slot::SPELL_DAMAGE)) },
        card("overload", Storage::Stat(slot::OVERLOADS)),
        card("armor", Storage::Counter(slot::ARMOR)),
        Property { silent: true, ..card("attacks_made", Storage::Counter(slot::ATTACKS_MADE)) },
        // A weapon's durability is its health under another name.
        Property { silent: true, ..card("durability", Storage::Counter(slot::HEALTH)) },
        card("can_attack", rules.add_getter(Shape::Flag, super::amended::can_attack)),
        card("power", Storage::Attribute(Value::Unit)),
        player("mana", Storage::Counter(slot::MANA)),
        player("max_mana", Storage::Counter(slot::MAX_MANA)),
        player("overload", Storage::Counter(slot::OVERLOAD)),
        player("locked", Storage::Counter(slot::LOCKED)),
        player("fatigue", Storage::Counter(slot::FATIGUE)),
        Property {
            each_turn: true,
            silent: true,
            ..player("minions_played", Storage::Counter(slot::MINIONS_PLAYED))
        },
        player("doublings", Storage::Stat(slot::DOUBLINGS)),
        player("time_limit", Storage::Stat(slot::TIME_LIMIT)),
        Property {
            setter: Some(rules.add_setter(set_spell_damage)),
            ..player("spell_damage", rules.add_getter(Shape::Number, spell_damage))
        },
        player("armor", rules.add_getter(Shape::Number, armor)),
        player("room", rules.add_getter(Shape::Number, room)),
    ];
    properties.into_iter().try_for_each(|property| rules.add_property(property).map(drop))?;
    rules.properties[PropertyId::COST.index()].only_in = Some(zone::HAND.bit() | zone::POWER.bit());
    Ok(attack)
}

/// The hero makes up the difference.
fn set_spell_damage(cx: &mut Cx, entity: EntityId, wanted: &Value) -> Flow {
    let Value::Int(wanted) = *wanted else { return cx.fail("`spell_damage` needs a number") };
    let Some(player) = cx.st.as_player(entity) else { return Ok(()) };
    let Some(hero) = sole(cx, player, zone::HERO) else { return Ok(()) };
    let stat =
        cx.check(cx.rules.find_property(Holder::Card, &cx.rules.words.value("spell_damage")))?;
    let others = super::harm::spell_damage(cx, player) - cx.st.number(hero, slot::SPELL_DAMAGE);
    cx.store(hero, stat, &(bounded(wanted) - others).into())
}

fn armor(cx: &mut Cx, player: EntityId) -> Flow<Value> {
    let hero = cx.st.as_player(player).and_then(|player| sole(cx, player, zone::HERO));
    Ok(hero.map_or(0, |hero| cx.st.number(hero, slot::ARMOR)).into())
}

/// How many more minions fit on a player's board.
fn room(cx: &mut Cx, player: EntityId) -> Flow<Value> {
    let taken = cx.st.as_player(player).map_or(0, |player| cx.st.held(zone::BOARD, player).len());
    Ok(cx.rules[zone::BOARD].limit.unwrap_or(limits::ENTITIES).saturating_sub(taken).into())
}

fn declare_types(rules: &mut Ruleset) -> Result<(), Problem> {
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let card = |index: usize, home, stats| CardType {
        name: TYPE_NAMES[index].to_owned(),
        home,
        stats: names(stats),
        needs: names(&["cost"]),
        collectible: true,
        ..CardType::default()
    };
    let types = [
        CardType {
            character: true,
            vital: true,
            collectible: false,
            needs: Vec::new(),
            ..card(0, Some(zone::HERO), &["health"])
        },
        CardType { character: true, ..card(1, Some(zone::BOARD), &["attack", "health"]) },
        card(2, Some(zone::WEAPON), &["attack", "durability"]),
        CardType { collectible: false, ..card(3, Some(zone::POWER), &[]) },
        card(4, None, &[]),
    ];
    types.into_iter().try_for_each(|kind| rules.add_type(kind).map(drop))
}

fn declare_turn(rules: &mut Ruleset) -> Result<(), Problem> {
    let card = |word: &str, zones: u32, mine| {
        let filter = Filter {
            zones: Some(zones),
            search_zones: zones,
            search_types: !0b111,
            mine,
            enemy: !mine,
            ..Filter::default()
        };
        Param { word: word.to_owned(), kind: ParamKind::Card(filter.into()) }
    };
    let fighters = zone::HERO.bit() | zone::BOARD.bit();
    let native = |name: &str, help: &str, params| Action {
        name: name.to_owned(),
        help: help.to_owned(),
        params,
        native: true,
        ..Action::default()
    };
    let slot = Param { word: "at".to_owned(), kind: ParamKind::Slot };
    let actions = [
        Action {
            aims: Some(HookId::CAST),
            waivable: &["mana", "same secret"],
            ..native(
                "play",
                "play a card from the hand",
                vec![card("", zone::HAND.bit(), true), slot],
            )
        },
        Action {
            waivable: combat::Bar::NAMES,
            ..native(
                "attack",
                "attack with a minion or the hero",
                vec![card("", fighters, true), card("->", fighters, false)],
            )
        },
        Action {
            aims: Some(HookId::CAST),
            waivable: &["mana", "used"],
            ..native("power", "use the hero power", Vec::new())
        },
        Action { finishes: true, ..native("end", "end the turn", Vec::new()) },
    ];
    let moves: Vec<ActionId> =
        actions.into_iter().map(|action| rules.add_action(action)).collect::<Result<_, _>>()?;
    let [mulligan, draw] = [turn::mulligan, turn::draw].map(|body| rules.add_native_stage(body));
    let mut stage = |name: &str, body| {
        rules.add_stage(StageKind { name: name.to_owned(), body, site: Site::default() })
    };
    stage("mulligan", mulligan)?;
    let draw = stage("draw", draw)?;
    let main = stage("main", StageBody::Moves(Offer { moves, ..Offer::default() }))?;
    rules.turn = vec![draw, main];
    Ok(())
}

fn read_numbers(rules: &Ruleset, numbers: &Value, attack: PropertyId) -> Result<Duel, Problem> {
    const NAMES: [&str; 4] = ["max_mana", "first_hand", "second_hand", "fatigue"];
    let entries = if let Value::Map(map) = numbers { &map[..] } else { &[] };
    if let Some((key, _)) =
        entries.iter().find(|(key, _)| !NAMES.iter().any(|name| rules.words.str(key) == Some(name)))
    {
        return Err(rules.unknown("number of the duel", key, NAMES));
    }
    let number =
        |name: &str| match entries.iter().find(|(key, _)| rules.words.str(key) == Some(name)) {
            Some((_, Value::Int(number @ 0..))) => Ok(bounded(*number)),
            _ => Err(Problem::with_help(
                format!("the duel needs `{name}`, a whole number from 0"),
                format!("give it a map of: {}", NAMES.join(", ")),
            )),
        };
    let power = rules.find_property(Holder::Card, &rules.words.value("power"))?;
    let opening_hands = [number("first_hand")? as usize, number("second_hand")? as usize];
    Ok(Duel {
        max_mana: number("max_mana")?,
        opening_hands,
        fatigue: number("fatigue")?,
        attack,
        power,
    })
}

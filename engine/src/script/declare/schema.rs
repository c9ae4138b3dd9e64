//! Links what a game is made of. Declaring a zone, type or property again adds to it.

use super::{Call, Declaration, Linked, Linker, Method, methods, of_kind};
use crate::kernel::limits;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{
    CardType, Holder, Keyword, Layers, Layout, Property, PropertyId, Rules, Shown, Storage, TypeId,
    Value, Visibility, Zone, ZoneId,
};
use crate::script::verbs::combo;

pub const ZONE_METHODS: &[Method] = methods![
    "common" "", "visible_to" "visibility", "pile" "", "stack" "", "grid" "number number", "limit" "number",
    "overflow" "zone", "discards_to" "zone", "refills_from" "zone", "in_play" "", "keeps_changes" "", "single" "",
    "cover" "text", "shown_as" "shown", "grouped_by" "property", "discarded_by_default" "",
    "sorted_by" "property property*", "stocked_with" "card_names card_names*", "filled_from" "zone", "piles" "",
    "takes_triggers" "",
];

pub const TYPE_METHODS: &[Method] = methods![
    "home" "zone", "character" "", "scenery" "", "vital" "", "starts_in" "zone", "token" "", "stats" "property*", "needs" "property*",
    "hooks" "text*", "face" "closure", "attaches" "",
];

pub const PROPERTY_METHODS: &[Method] = methods![
    "of" "holder", "starts_at" "number", "range" "number number", "each_turn" "", "only_in" "zone", "silent" "", "says" "text",
    "visible_to" "visibility",
];

pub const HOLDERS: [(&str, Holder); 3] =
    [("card", Holder::Card), ("player", Holder::Player), ("game", Holder::Game)];

pub const SHOWN: [(&str, Shown); 3] =
    [("cards", Shown::Cards), ("count", Shown::Count), ("nothing", Shown::Never)];

pub const VISIBILITIES: [(&str, Visibility); 5] = [
    ("everyone", Visibility::Everyone),
    ("owner", Visibility::Owner),
    ("nobody", Visibility::Nobody),
    ("others", Visibility::Others),
    ("team", Visibility::Team),
];

impl Linker<'_> {
    pub(super) fn link_schema(&mut self, all: &[Declaration]) {
        for declaration in all {
            let head = &declaration.head;
            self.attempt(head.site, |rules| name(rules, head));
        }
        for declaration in
            of_kind(all, &["stat", "counter", "variable", "setting", "attribute", "computed"])
        {
            if let Some(id) =
                self.attempt(declaration.head.site, |rules| add_property(rules, declaration))
            {
                self.each_call(declaration, |rules, call| property_method(rules, id, call));
            }
        }
        for declaration in all {
            let meaning = *self.rules.meaning(declaration.head.arg(0));
            match (
                declaration.head.name.as_str(),
                meaning.zone,
                meaning.kind,
                meaning.keyword,
                meaning.event,
            ) {
                ("zone", Some(id), ..) => {
                    self.each_call(declaration, |rules, call| zone_method(rules, id, call))
                }
                ("card_type", _, Some(id), ..) => {
                    self.each_call(declaration, |rules, call| type_method(rules, id, call))
                }
                ("keyword", _, _, Some(id), _) => {
                    let has = |method| declaration.calls.iter().any(|call| call.name == method);
                    self.rules.keywords[id.index()].silent |= has("silent");
                    self.rules.inert |= if has("inert") { id.bit() } else { 0 };
                }
                ("event", .., Some(id)) => self.each_call(declaration, |rules, call| {
                    match call.name.as_str() {
                        "says" => rules.events[id.index()].says = call.text(rules, 0)?,
                        _ => rules.ordered |= id.bit(),
                    }
                    Ok(())
                }),
                ("layers", ..) => {
                    self.attempt(declaration.head.site, |rules| set_layers(rules, declaration));
                }
                ("players", ..) => self.each_call(declaration, |rules, call| {
                    let id =
                        rules.find_property(Holder::Player, &rules.words.value("max_health"))?;
                    rules.properties[id.index()].initial = call.number_in(0, 1..=limits::NUMBER)?;
                    Ok(())
                }),
                _ => {}
            }
        }
        assign_roles(&mut self.rules);
        for declaration in of_kind(all, &["zone"]) {
            self.attempt(declaration.head.site, |rules| {
                rules
                    .meaning(declaration.head.arg(0))
                    .zone
                    .map_or(Ok(()), |id| check_zone(rules, id))
            });
        }
        for declaration in of_kind(all, &["deck_rules"]) {
            self.each_call(declaration, |rules, call| {
                if call.name == "faction" { super::game::link_faction(rules, call) } else { Ok(()) }
            });
        }
        self.rules.settle_schema();
    }
}

/// Makes a declaration's name known, before anything refers to it.
fn name(rules: &mut Rules, head: &Call) -> Linked {
    let meaning = *rules.meaning(head.arg(0));
    match head.name.as_str() {
        "zone" if meaning.zone.is_none() => {
            rules.add_zone(Zone::new(&head.title(rules)?))?;
        }
        "card_type" if meaning.kind.is_some_and(|kind| kind.bit() & TypeId::CARDS == 0) => {
            return Err(
                format!("`{}` is built in, and cannot be a card type", head.title(rules)?).into()
            );
        }
        "card_type" if meaning.kind.is_none() => {
            rules.add_type(CardType {
                name: head.title(rules)?,
                collectible: true,
                ..CardType::default()
            })?;
        }
        "keyword" if meaning.keyword.is_none() => {
            rules.add_keyword(Keyword { name: head.title(rules)?, silent: false })?;
        }
        "mechanic" => {
            let name = head.title(rules)?;
            if meaning.keyword.is_none() {
                rules.add_keyword(Keyword { name: name.clone(), silent: false })?;
            }
            if rules.add_hook(&name)? <= combo::HOOK {
                return Err(format!("`{name}` is built in, and cannot be a mechanic").into());
            }
        }
        "event" if meaning.event.is_none() => {
            let name = head.title(rules)?;
            rules.add_event(&name, &format!("{name}: {{subject}}"))?;
        }
        "duration" if meaning.duration.is_none() => rules.add_duration(&head.title(rules)?)?,
        "players" => set_players(rules, head)?,
        "mana" => {
            for kind in head.texts(rules, 0)? {
                let cost = rules.add_property(Property::new(
                    &kind,
                    Holder::Card,
                    Storage::Stat(rules.free_slot(Holder::Card)),
                ))?;
                let pool = rules.add_property(Property::new(
                    &kind,
                    Holder::Player,
                    Storage::Counter(rules.free_slot(Holder::Player)),
                ))?;
                rules.mana.push((cost, pool));
            }
        }
        _ => {}
    }
    Ok(())
}

fn set_layers(rules: &mut Rules, Declaration { head, calls }: &Declaration) -> Linked {
    const MOST: usize = 32;
    let names = head.texts(rules, 0)?;
    if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name))
    {
        return Err(format!("the layer `{name}` is listed twice").into());
    }
    if names.len() > MOST {
        return Err(format!("a game may have {MOST} layers").into());
    }
    rules.layers = Some(Layers { names, keeps_damage: !calls.is_empty() });
    Ok(())
}

fn set_players(rules: &mut Rules, head: &Call) -> Linked {
    let most = limits::PLAYERS as i32;
    let players = if head.arg(0).as_list().is_some() {
        rules.player_names = head.texts(rules, 0)?;
        (rules.player_names.len(), rules.player_names.len())
    } else {
        let fewest = head.number_in(0, 1..=most)?;
        (
            fewest as usize,
            if head.args.len() > 1 { head.number_in(1, fewest..=most)? } else { fewest } as usize,
        )
    };
    if !(1..=limits::PLAYERS).contains(&players.0) || rules.has_module && players != rules.players {
        return Err(format!("this game cannot have {} players", players.1).into());
    }
    rules.players = players;
    Ok(())
}

fn add_property(
    rules: &mut Ruleset,
    Declaration { head, calls }: &Declaration,
) -> Linked<PropertyId> {
    let usual = if ["variable", "setting"].contains(&head.name.as_str()) {
        Holder::Game
    } else {
        Holder::Card
    };
    let holder = calls
        .iter()
        .rfind(|call| call.name == "of")
        .map_or(Ok(usual), |call| call.one_of(rules, "holder", &HOLDERS))?;
    let (name, slot) = (head.title(rules)?, rules.free_slot(holder));
    let storage = match head.name.as_str() {
        "stat" => Storage::Stat(slot),
        "counter" => Storage::Counter(slot),
        "attribute" => Storage::Attribute(Value::Unit),
        "computed" => Storage::Computed(head.closure(1, 1)?),
        _ => Storage::Variable(head.plain(1)?),
    };
    let id = match rules.named(&name).property[holder as usize] {
        Some(id)
            if std::mem::discriminant(&rules[id].storage) != std::mem::discriminant(&storage) =>
        {
            return Err(format!(
                "a {} already has a property `{name}` of another kind",
                holder.name()
            )
            .into());
        }
        Some(id) if matches!(storage, Storage::Variable(_) | Storage::Computed(_)) => {
            rules.properties[id.index()].storage = storage;
            id
        }
        Some(id) => id,
        None => rules.add_property(Property {
            is_setting: head.name == "setting",
            ..Property::new(&name, holder, storage)
        })?,
    };
    if head.name == "attribute" {
        for value in head.texts(rules, 1)? {
            rules.add_trait(&value)?;
            let values = &mut rules.properties[id.index()].values;
            values.extend((!values.contains(&value)).then_some(value));
        }
    }
    Ok(id)
}

fn property_method(rules: &mut Ruleset, id: PropertyId, call: &Call) -> Linked {
    let mut property = rules[id].clone();
    match (call.name.as_str(), &property.storage) {
        ("of", _) => {}
        ("silent", _) => property.silent = true,
        ("says", _) => property.says = Some(call.text(rules, 0)?),
        ("otherwise", _) => {
            property.storage =
                Storage::Attribute(super::cards::attribute_value(rules, id, call.arg(0))?)
        }
        ("starts_at", Storage::Stat(_) | Storage::Counter(_)) => {
            property.initial = call.number(0)?
        }
        ("range", Storage::Stat(_) | Storage::Counter(_)) => {
            property.has_range = true;
            (property.min, property.max) =
                (call.number(0)?, call.number_in(1, call.number(0)?..=limits::NUMBER)?)
        }
        ("each_turn", Storage::Counter(_) | Storage::Variable(_)) => property.each_turn = true,
        ("visible_to", Storage::Counter(_) | Storage::Variable(_)) => {
            property.visibility = call.one_of(rules, "visibility", &VISIBILITIES)?;
            let needs_owner =
                ![Visibility::Everyone, Visibility::Nobody].contains(&property.visibility);
            if needs_owner && property.holder == Holder::Game {
                return Err(crate::error::Problem::with_help(
                    format!("`{}` is the game's, so it has no owner", property.name),
                    "add `.of(\"player\")`, or make it visible to \"nobody\"",
                ));
            }
        }
        ("one_of", Storage::Variable(usual)) => {
            property.values = call.texts(rules, 0)?;
            if !property.values.iter().any(|value| rules.words.str(usual) == Some(value)) {
                return Err(format!("`{}` must start as one of these", property.name).into());
            }
        }
        ("only_in", Storage::Stat(_)) => {
            property.only_in = Some(rules.find_zone(call.arg(0))?.bit())
        }
        (method, _) => {
            return Err(format!("`{method}` does not apply to this kind of property").into());
        }
    }
    rules.properties[id.index()] = property;
    Ok(())
}

fn zone_method(rules: &mut Ruleset, id: ZoneId, call: &Call) -> Linked {
    let mut zone = rules[id].clone();
    let other = || rules.find_zone(call.arg(0)).map(Some);
    let reshapes =
        ["common", "pile", "stack", "grid", "single", "in_play"].contains(&call.name.as_str());
    if reshapes && rules.module.as_ref().is_some_and(|module| module.owns_zone(id)) {
        return Err(format!("the rule module settles what kind of zone `{}` is", zone.name).into());
    }
    match call.name.as_str() {
        "common" => zone.shared = true,
        "visible_to" => zone.visibility = call.one_of(rules, "visibility", &VISIBILITIES)?,
        "sorted_by" => {
            zone.sorted_by = call
                .spread(0)
                .map(|name| rules.find_property(Holder::Card, name))
                .collect::<Linked<_>>()?
        }
        // It names cards, and so is linked once they are known.
        "stocked_with" => {}
        "filled_from" => zone.filled_from = other()?,
        "piles" => zone.counted_by = Some(pile_counter(rules)?),
        "takes_triggers" => zone.takes_triggers = true,
        "pile" => zone.layout = Layout::Pile,
        "stack" => {
            (zone.layout, zone.shared, zone.keeps_changes, zone.visibility) =
                (Layout::Stack, true, true, Visibility::Everyone)
        }
        "grid" => {
            let (columns, rows) =
                (call.number_in(0, 1..=30)? as i8, call.number_in(1, 1..=15)? as i8);
            (zone.layout, zone.shared, zone.visibility) =
                (Layout::Grid { columns, rows }, true, Visibility::Everyone);
            (zone.in_play, zone.keeps_changes) = (true, true);
        }
        "limit" => zone.limit = Some(call.size(0)?),
        "overflow" => zone.overflow = other()?,
        "discards_to" => zone.discards = other()?,
        "refills_from" => zone.refill = other()?,
        "in_play" => (zone.in_play, zone.keeps_changes) = (true, true),
        "keeps_changes" => zone.keeps_changes = true,
        "single" => (zone.single, zone.limit) = (true, Some(1)),
        "cover" => zone.cover = call.text(rules, 0)?,
        "shown_as" => zone.shown = call.one_of(rules, "way to show a zone", &SHOWN)?,
        "grouped_by" => zone.grouped_by = Some(rules.find_property(Holder::Card, call.arg(0))?),
        _ => rules.roles.discarding = Some(id),
    }
    rules.zones[id.index()] = zone;
    Ok(())
}

fn pile_counter(rules: &mut Ruleset) -> Linked<PropertyId> {
    let left = Property::new("left", Holder::Card, Storage::Counter(rules.free_slot(Holder::Card)));
    let id = match rules.named("left").property[Holder::Card as usize] {
        Some(id) if matches!(rules[id].storage, Storage::Counter(_)) => id,
        _ => rules.add_property(Property { silent: true, ..left })?,
    };
    rules.properties[id.index()].initial = 1;
    Ok(id)
}

fn check_zone(rules: &Ruleset, id: ZoneId) -> Linked {
    let zone = &rules[id];
    let mut exits = [zone.overflow, zone.discards].into_iter().flatten();
    if let Some(grid) = exits.find(|&exit| matches!(rules[exit].layout, Layout::Grid { .. })) {
        return Err(format!(
            "`{}` cannot send cards to the grid `{}`: each would need a cell",
            zone.name, rules[grid].name
        )
        .into());
    }
    match zone.layout {
        Layout::Stack if rules.roles.stack != Some(id) => Err("a game has only one stack".into()),
        Layout::Grid { .. } if rules.roles.grid != Some(id) => {
            Err("a game has only one grid".into())
        }
        Layout::Grid { .. } if zone.refill.is_some() => Err("a grid cannot be refilled".into()),
        Layout::Grid { .. } | Layout::Stack
            if zone.filled_from.is_some() || zone.counted_by.is_some() =>
        {
            Err("only a row or a pile can be a market or a supply".into())
        }
        _ if zone.filled_from.is_some() && zone.limit.is_none() => {
            Err("`filled_from` needs a `limit` to fill the zone to".into())
        }
        _ if zone.filled_from.is_some_and(|from| rules[from].filled_from.is_some() && from >= id) => {
            Err("a zone can be filled only from a pile, or from a market that is declared before it".into())
        }
        layout if zone.takes_triggers && layout != Layout::Stack => Err("only a stack `takes_triggers`".into()),
        _ if zone.refill == Some(id) => Err("a zone cannot be refilled from itself".into()),
        _ => Ok(()),
    }
}

fn type_method(rules: &mut Ruleset, id: TypeId, call: &Call) -> Linked {
    let mut kind = rules[id].clone();
    let numbers = |rules: &Ruleset| {
        call.spread(0).try_for_each(|name| rules.find_property(Holder::Card, name).map(drop))?;
        call.texts(rules, 0)
    };
    match call.name.as_str() {
        "home" if rules.has_module && kind.home.is_some() => {
            return Err("the rule module settles where this type lives".into());
        }
        "home" => kind.home = Some(rules.find_zone(call.arg(0))?),
        "character" => kind.character = true,
        "scenery" => kind.scenery = true,
        "vital" => kind.vital = true,
        "attaches" => kind.attaches = true,
        "starts_in" => {
            (kind.starts_in, kind.collectible) = (Some(rules.find_zone(call.arg(0))?), false)
        }
        "token" => kind.collectible = false,
        "stats" => kind.stats = numbers(rules)?,
        "needs" => kind.needs = numbers(rules)?,
        "face" => kind.face = Some(call.closure(0, 1)?),
        _ => {
            for hook in call.texts(rules, 0)? {
                kind.hooks.push(rules.add_hook(&hook)?);
            }
        }
    }
    rules.types[id.index()] = kind;
    Ok(())
}

/// The general verbs find their zones by name and by layout.
fn assign_roles(rules: &mut Ruleset) {
    let with_layout = |is: fn(Layout) -> bool| {
        rules.zones.iter().position(|zone| is(zone.layout)).map(|index| ZoneId(index as u8))
    };
    let (stack, grid) = (
        with_layout(|layout| layout == Layout::Stack),
        with_layout(|layout| matches!(layout, Layout::Grid { .. })),
    );
    let (deck, hand) = (rules.named("deck").zone, rules.named("hand").zone);
    let graveyard = rules.named("graveyard").zone.or_else(|| rules[hand?].discards);
    let graveyard = graveyard.filter(|&zone| Some(zone) != grid && Some(zone) != stack);
    rules.roles = crate::kernel::rules::Roles {
        deck,
        hand,
        graveyard,
        stack,
        grid,
        discarding: rules.roles.discarding.or(hand),
    };
}

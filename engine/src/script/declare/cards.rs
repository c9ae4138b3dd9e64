//! Links cards, named effects and standing rules.

use indexmap::IndexMap;

use super::Cards;
use super::{Call, Declaration, Linked, Linker, Method, abilities, methods, sheets};
use crate::error::{Problem, ProblemKind};
use crate::kernel::rules::{
    CardPacks, Def, DefId, Holder, HookId, PropertyId, Rules, Storage, Traits, TypeId, Value, slot,
};
use crate::script::declare::Program;
use crate::script::verbs::combo;
use crate::script::verbs::signature;
use crate::text::fold;

/// The methods of cards, besides their abilities and those named after the game's own stats, attributes, keywords and hooks.
pub const CARD_METHODS: &[Method] = methods![
    "key" "text", "id" "number number*", "token" "", "collectible" "flag?", "stats" "number*", "links" "card_names*",
    "requires" "condition text?", "x_cost" "", "art" "text",
];

pub const ABILITY_METHODS: &[Method] = methods![
    "text" "text", "keywords" "keywords*", "before" "event filter? effect", "whenever" "event filter? effect",
    "after" "event filter? effect", "at_start" "effect", "at_end" "effect", "on_death" "effect", "ends_after" "event filter?",
    "aura" "filter changes", "discount" "number", "while_in" "zone*", "late" "",
    "repeats" "ability filter number?", "suppresses" "ability filter", "on_stack" "", "at_once" "",
];

pub fn declares_card(program: &Program, name: &str) -> bool {
    ["effect", "rule", "patch", "behaviour"].contains(&name) || program.type_builders.contains(name)
}

impl Linker<'_> {
    /// Settles which declarations count, and makes their names known.
    pub(super) fn name_cards(&mut self, mut declarations: Vec<Declaration>) -> Cards {
        let behaviours = sheets::take_behaviours(self, &mut declarations);
        let mut by_key: IndexMap<(bool, String), (Def, Declaration)> = IndexMap::new();
        let (mut patches, originals) = (Vec::new(), self.originals(&declarations));
        for mut declaration in declarations {
            let site = declaration.head.site;
            if declaration.head.name == "patch" {
                patches.push(declaration);
                continue;
            }
            let Some(def) = self.attempt(site, |rules| blank_def(rules, &declaration)) else {
                continue;
            };
            let key = (def.kind == TypeId::EFFECT, fold(&def.key));
            match by_key.get(&key) {
                Some((first, _)) if self.pack_of(first.site) == self.pack_of(site) => {
                    let at = self
                        .rules
                        .locate(first.site)
                        .map(|at| format!("{}:{}", at.file, at.line))
                        .unwrap_or_default();
                    let help =
                        "rename one; a token that shares a name needs a `.key(...)` of its own";
                    self.report(
                        Problem::with_help(
                            format!("`{}` is declared twice: also at {at}", def.key),
                            help,
                        ),
                        site,
                    );
                    continue;
                }
                // A card that replaces another keeps its ids, so that deck codes still find it.
                Some((_, replaced)) if !declaration.calls.iter().any(|call| call.name == "id") => {
                    declaration
                        .calls
                        .extend(replaced.calls.iter().filter(|call| call.name == "id").cloned());
                }
                _ => {}
            }
            by_key.insert(key, (def, declaration));
        }
        let mut cards = Cards::new();
        for (def, declaration) in by_key.into_values().chain(originals) {
            cards.extend(
                self.attempt(def.site, |rules| rules.add_def(def)).map(|id| (id, declaration)),
            );
        }
        for (&id, declaration) in &cards {
            if self.rules[id].kind != TypeId::EFFECT {
                let name = self.rules[id].name.clone();
                self.rules.meaning_mut(&name).card.get_or_insert(id);
            }
            self.each_call(declaration, |rules, call| {
                if call.name == "id" { add_ids(rules, id, call) } else { Ok(()) }
            });
        }
        for patch in patches {
            let found = self.attempt(patch.head.site, |rules| {
                patch
                    .head
                    .fits(signature!("card_name"))
                    .and_then(|()| rules.find_card(patch.head.arg(0)))
            });
            let patched = found
                .and_then(|id| cards.get_mut(&id))
                .filter(|card| self.pack_of(card.head.site) <= self.pack_of(patch.head.site));
            patched.into_iter().for_each(|card| card.calls.extend(patch.calls.iter().cloned()));
        }
        let shorthands = self.program.module.map_or(&[][..], |module| module.shorthands);
        for card in cards.values_mut() {
            sheets::with_behaviours(self, &mut card.calls, &behaviours);
            card.calls = std::mem::take(&mut card.calls)
                .into_iter()
                .flat_map(|call| self.expand(shorthands, call))
                .collect();
        }
        cards
    }

    fn expand(&mut self, shorthands: &[super::Shorthand], call: Call) -> Vec<Call> {
        let Some(shorthand) = shorthands.iter().find(|shorthand| shorthand.method.0 == call.name)
        else {
            return vec![call];
        };
        if self.attempt(call.site, |_| call.fits(shorthand.method.1)).is_none() {
            return Vec::new();
        }
        let word = |word: &str| self.rules.words.value(word);
        let keyword = shorthand.keyword.map(|keyword| Call {
            name: "keywords".to_owned(),
            args: vec![word(keyword)],
            site: call.site,
        });
        let args = shorthand.first.map(word).into_iter().chain(call.args).collect();
        [Call { name: shorthand.means.to_owned(), args, site: call.site }]
            .into_iter()
            .chain(keyword)
            .collect()
    }

    pub(super) fn link_cards(&mut self, cards: &Cards) {
        for (&id, declaration) in cards {
            let sites = declaration.calls.iter().chain([&declaration.head]).map(|call| call.site);
            let last = sites.map(|site| self.pack_of(site)).max().unwrap_or(0);
            let first = self.pack_of(declaration.head.site);
            self.rules.card_packs.push(CardPacks { card: id, first, last });
            let mut def = self.rules[id].clone();
            def.numbers = self.rules.initial_numbers(Holder::Card);
            let mut draft =
                abilities::Draft { def, cards, site: declaration.head.site, last_was_aura: false };
            let mistakes = self.mistakes.len();
            for (index, call) in declaration.calls.iter().enumerate() {
                // A later cost, as from a patch, replaces a computed one instead of adding to it.
                let is_cost = |call: &Call| call.name == "cost";
                if is_cost(call) && declaration.calls[index + 1..].iter().any(is_cost) {
                    continue;
                }
                draft.site = call.site;
                if let Err(problem) = card_method(self.program, &self.rules, &mut draft, call) {
                    self.report(problem, draft.site);
                }
            }
            let mut def = abilities::finish(&self.rules, draft);
            let is_row = self.sheets.pack_of(def.site).is_some();
            if self.mistakes.len() == mistakes && !self.sheets.is_spoiled(&def.key) {
                self.attempt(def.site, |rules| check_needs(rules, &def, is_row));
            }
            def.numbers[slot::HEALTH] = def.numbers[slot::MAX_HEALTH];
            def.numbers[slot::SETTLED_MAX] = def.numbers[slot::MAX_HEALTH];
            sheets::fill_text(self, &mut def, declaration);
            def.traits = traits(&self.rules, &def);
            if self.rules[def.kind].starts_in.is_some() {
                def.fixture = Some(self.rules.fixtures.len() as u16);
                self.rules.fixtures.push(id);
            }
            self.rules.standing.extend((declaration.head.name == "rule").then_some(id));
            self.rules.defs[id.index()] = def;
        }
    }
}

pub(super) fn blank_def(rules: &Rules, Declaration { head, calls }: &Declaration) -> Linked<Def> {
    head.fits(signature!("name"))?;
    let name = head.title(rules)?;
    let kind = if ["effect", "rule"].contains(&head.name.as_str()) {
        TypeId::EFFECT
    } else {
        rules.find_type(&rules.words.value(&head.name))?
    };
    let key = calls
        .iter()
        .rfind(|call| call.name == "key")
        .map_or(Ok(name.clone()), |call| call.title(rules))?;
    Ok(Def {
        name,
        key,
        kind,
        collectible: rules[kind].collectible,
        site: head.site,
        ..Def::default()
    })
}

fn add_ids(rules: &mut Rules, card: DefId, call: &Call) -> Linked {
    for id in call.spread(0) {
        let Value::Int(id) = *id else { return Err(call.wrong(0, "whole numbers")) };
        if let Some(other) = rules.card_ids.insert(id, card).filter(|&other| other != card) {
            return Err(format!("{} already has the id {id}", rules[other].name).into());
        }
        rules.defs[card.index()].ids.push(id);
    }
    Ok(())
}

fn card_method(
    program: &Program,
    rules: &Rules,
    draft: &mut abilities::Draft,
    call: &Call,
) -> Linked {
    if let Some(applied) = sheets::apply(rules, &mut draft.def, call) {
        return applied;
    }
    let is_card = draft.def.kind != TypeId::EFFECT;
    let is_called = |name: &str| name == call.name && !super::is_taken(rules, name);
    if let Some((_, signature)) = ABILITY_METHODS.iter().find(|(name, _)| is_called(name)) {
        return call.fits(*signature).and_then(|()| abilities::method(rules, draft, call));
    }
    let def = &mut draft.def;
    if let Some((_, signature)) =
        CARD_METHODS.iter().find(|(name, _)| is_called(name) && (is_card || *name == "key"))
    {
        call.fits(*signature)?;
        match call.name.as_str() {
            "token" => def.collectible = false,
            "x_cost" => def.has_x = true,
            "art" => def.art = Some(call.text(rules, 0)?),
            "collectible" => def.collectible = *call.arg(0) != Value::Bool(false),
            "links" => {
                def.links =
                    call.spread(0).map(|name| rules.find_card(name)).collect::<Linked<_>>()?
            }
            "requires" => def.requirements.push(call.requirement(rules, 0)?),
            "stats" => {
                let kind = &rules[def.kind];
                if call.args.len() != kind.stats.len() {
                    let message = format!(
                        "the stats of a {} are ({}), but this gives {} numbers",
                        kind.name,
                        kind.stats.join(", "),
                        call.args.len()
                    );
                    let sort = if kind.stats.is_empty() {
                        ProblemKind::NoStats
                    } else {
                        ProblemKind::Other
                    };
                    return Err(Problem::new(sort, message));
                }
                kind.stats
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, name)| print_property(rules, def, name, call, index))?;
            }
            _ => {}
        }
        return Ok(());
    }
    let meaning = rules.named(&call.name);
    let printable =
        meaning.property[Holder::Card as usize].filter(|&id| is_card && is_printable(rules, id));
    match (meaning.hook.filter(|&hook| has_hook(rules, def.kind, hook)), meaning.keyword, printable)
    {
        (_, Some(keyword), _) if call.args.is_empty() => def.keywords |= keyword.bit(),
        (Some(hook), keyword, _) => {
            call.fits(signature!("effect"))?;
            abilities::add_hook(rules, draft, hook, call)?;
            draft.def.keywords |= keyword.map_or(0, |keyword| keyword.bit());
        }
        (.., Some(PropertyId::COST)) if call.arg(0).as_function().is_some() => {
            call.fits(signature!("value"))?;
            let free = Call { name: call.name.clone(), args: vec![Value::Int(0)], site: call.site };
            print_property(rules, def, &call.name, &free, 0)?;
            abilities::computed_cost(rules, draft, call)?;
        }
        (.., Some(_)) => call
            .fits(signature!("value"))
            .and_then(|()| print_property(rules, def, &call.name, call, 0))?,
        (_, Some(_), _) => call.fits(signature!(""))?,
        _ => {
            return Err(Problem::unknown(
                &format!("method of a {}", rules[def.kind].name),
                &call.name,
                method_names(program, rules, def.kind),
            ));
        }
    }
    Ok(())
}

fn has_hook(rules: &Rules, kind: TypeId, hook: HookId) -> bool {
    match kind {
        _ if rules.mechanic(hook).is_some() => true,
        TypeId::EFFECT => hook != HookId::CAST && hook != combo::HOOK,
        _ => hook == HookId::CAST || hook == combo::HOOK || rules[kind].hooks.contains(&hook),
    }
}

pub(super) fn is_printable(rules: &Rules, id: PropertyId) -> bool {
    matches!(rules[id].storage, Storage::Stat(_) | Storage::Counter(_) | Storage::Attribute(_))
}

/// Every builder method of a type of card.
pub fn method_names(program: &Program, rules: &Rules, kind: TypeId) -> Vec<String> {
    let general = ABILITY_METHODS.iter().chain(CARD_METHODS).map(|(name, _)| *name);
    let shorthands = program
        .module
        .into_iter()
        .flat_map(|module| module.shorthands)
        .map(|shorthand| shorthand.method.0);
    let hooks = rules
        .hooks
        .iter()
        .enumerate()
        .filter(|(index, _)| has_hook(rules, kind, HookId(*index as u8)))
        .map(|(_, name)| name);
    let properties = rules.properties.iter().enumerate().filter(|(index, property)| {
        property.holder == Holder::Card && is_printable(rules, PropertyId(*index as u16))
    });
    let own = hooks
        .chain(properties.map(|(_, property)| &property.name))
        .chain(rules.keywords.iter().map(|keyword| &keyword.name));
    general
        .chain(shorthands)
        .chain(own.map(String::as_str))
        .map(|name| name.replace(' ', "_"))
        .collect()
}

pub(super) fn print_property(
    rules: &Rules,
    def: &mut Def,
    name: &str,
    call: &Call,
    index: usize,
) -> Linked {
    let id = rules.find_property(Holder::Card, &rules.words.value(name))?;
    match rules[id].slot() {
        Some(number) => {
            let id = if number == slot::HEALTH { PropertyId::MAX_HEALTH } else { id };
            def.numbers[rules[id].slot().unwrap_or(number)] =
                call.number_in(index, rules[id].min..=rules[id].max)?;
            def.printed.retain(|(_, known)| *known != id);
            def.printed.push((name.to_owned(), id));
        }
        None => {
            let value = attribute_value(rules, id, call.arg(index))?;
            def.attributes.retain(|(known, _)| *known != id);
            def.attributes.push((id, value));
        }
    }
    Ok(())
}

/// A value for an attribute, spelt as the attribute's own list has it.
pub fn attribute_value(rules: &Rules, id: PropertyId, value: &Value) -> Linked<Value> {
    let attribute = &rules[id];
    let listed = |item: &Value| {
        let found = attribute
            .values
            .iter()
            .find(|known| rules.words.str(item).is_some_and(|text| fold(text) == fold(known)));
        found.map(|known| rules.words.value(known)).ok_or_else(|| {
            let problem = rules.unknown(&attribute.name, item, &attribute.values);
            let add =
                format!("a new one is declared with attribute(\"{}\", [...])", attribute.name);
            Problem {
                help: Some(problem.help.map_or(add.clone(), |help| format!("{help} ({add})"))),
                ..problem
            }
        })
    };
    match value.as_list() {
        _ if !value.is_plain() => {
            Err(format!("`{}` needs a plain value, but got {}", attribute.name, value.kind())
                .into())
        }
        _ if attribute.values.is_empty() => Ok(value.clone()),
        Some(items) => items.iter().map(listed).collect::<Linked<Vec<_>>>().map(Value::list),
        None => listed(value),
    }
}

fn traits(rules: &Rules, def: &Def) -> Traits {
    let attributes = rules
        .properties
        .iter()
        .enumerate()
        .filter(|(_, property)| !property.values.is_empty() && !property.is_setting)
        .filter(|_| def.kind != TypeId::EFFECT);
    let values = attributes.filter_map(|(index, property)| match &property.storage {
        Storage::Attribute(default) => {
            Some(def.attribute(PropertyId(index as u16)).unwrap_or(default))
        }
        _ => None,
    });
    values
        .flat_map(Value::items)
        .filter_map(|value| rules.meaning(value).trait_bit)
        .fold(Traits::NONE, |traits, bit| traits.or(Traits::of(bit)))
}

fn check_needs(rules: &Rules, def: &Def, is_row: bool) -> Linked {
    let kind = &rules[def.kind];
    let is_given = |name: &&String| match rules.named(name).property[Holder::Card as usize] {
        Some(id) if rules[id].slot() == Some(slot::HEALTH) => {
            def.printed.iter().any(|(_, known)| *known == PropertyId::MAX_HEALTH)
        }
        Some(id) => {
            def.printed.iter().any(|(_, known)| *known == id) || def.attribute(id).is_some()
        }
        None => true,
    };
    let missing: Vec<&str> = kind
        .stats
        .iter()
        .chain(&kind.needs)
        .filter(|name| !is_given(name))
        .map(String::as_str)
        .collect();
    match missing.first() {
        None => Ok(()),
        Some(first) => {
            let help = if is_row {
                format!("give it a value in a column headed `{first}`")
            } else if kind.stats.iter().any(|stat| stat == first) {
                format!("add .stats({})", kind.stats.join(", "))
            } else {
                format!("add .{first}(...)")
            };
            Err(Problem::with_help(
                format!("the {} `{}` has no {}", kind.name, def.name, missing.join(" or ")),
                help,
            ))
        }
    }
}

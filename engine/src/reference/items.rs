//! Lists everything that scripts can name, from the tables that give it its meaning.

use crate::kernel::rules::{BUILT_IN_WORDS, Holder, Rules, Storage, TypeId};
use crate::script::declare::ModuleSpec;
use crate::script::declare::{ABILITY_METHODS, CARD_METHODS, DECLARATIONS, Method};
use crate::script::verbs::{self, DURATIONS};
use crate::script::verbs::{access, written_name};

const PRONOUNS: [&str; 6] = ["me", "you", "foe", "game", "event", "p1"];

pub struct Item {
    pub kind: &'static str,
    pub name: String,
    /// Its name, after what it belongs to if it is a method or a property.
    pub key: String,
    pub usage: String,
    /// What to say of it if the pack itself declares it.
    pub own_help: String,
}

fn word(kind: &'static str, name: &str, own_help: impl Into<String>) -> Item {
    Item {
        kind,
        name: name.to_owned(),
        key: name.to_owned(),
        usage: name.to_owned(),
        own_help: own_help.into(),
    }
}

fn member(kind: &'static str, owner: &str, name: &str, own_help: impl Into<String>) -> Item {
    let key = format!("{owner}.{}", name.replace(' ', "_"));
    Item { usage: key.clone(), key, ..word(kind, name, own_help) }
}

fn method(owner: &str, (name, signature): &Method) -> Item {
    Item {
        usage: format!("{owner}.{}", signature.usage(name)),
        ..member("method", owner, name, "")
    }
}

/// The verbs, declarations and builder methods, which no pack adds to.
pub fn callable(module: Option<&'static ModuleSpec>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for verb in module.into_iter().flat_map(|module| module.verbs).chain(verbs::general()) {
        if written_name(verb.name) == verb.name && !items.iter().any(|item| item.name == verb.name)
        {
            items.push(Item { usage: verb.usage(), ..word("verb", verb.name, "") });
        }
    }
    for (name, signature, methods) in DECLARATIONS {
        items.push(Item { usage: signature.usage(name), ..word("declaration", name, "") });
        // These have the methods of a `stat`, or of a card.
        if !["counter", "variable", "effect", "rule", "patch", "behaviour"].contains(name) {
            items.extend(methods.iter().map(|known| method(name, known)));
        }
    }
    let shorthands =
        module.into_iter().flat_map(|module| module.shorthands).map(|shorthand| &shorthand.method);
    items.extend(
        CARD_METHODS
            .iter()
            .chain(ABILITY_METHODS)
            .chain(shorthands)
            .map(|known| method("card", known)),
    );
    items
}

pub fn of(rules: &Rules, module: Option<&'static ModuleSpec>) -> Vec<Item> {
    let mut items = callable(module);
    // Only a rule module's moves have rules to waive.
    items.retain(|item| module.is_some() || item.key != "action.waives");
    for (_, kind) in rules
        .types
        .iter()
        .enumerate()
        .filter(|(index, _)| TypeId(*index as u8).bit() & TypeId::CARDS != 0)
    {
        let name = kind.name.replace(' ', "_");
        let stats = if kind.stats.is_empty() {
            String::new()
        } else {
            format!(", with .stats({})", kind.stats.join(", "))
        };
        items.push(Item {
            usage: format!("{name}(name)"),
            ..word("declaration", &name, format!("Declares a card of this type{stats}."))
        });
    }
    let hook = |name: &String| Item {
        usage: format!("card.{}(effect)", name.replace(' ', "_")),
        ..word("hook", name, "A hook of this game's cards, which its rules run with `run_hook`.")
    };
    items.extend(rules.hooks.iter().map(hook));
    items.extend(PRONOUNS.map(|name| word("pronoun", name, "")));
    for property in &rules.properties {
        let what = match &property.storage {
            Storage::Stat(_) => {
                "A stat of this game: a number that buffs and auras change.".to_owned()
            }
            Storage::Counter(_) => "A counter of this game: a number that scripts set.".to_owned(),
            Storage::Variable(_) if property.is_setting => {
                "A setting of this game, given when it starts.".to_owned()
            }
            Storage::Variable(_) => "A variable of this game: any plain value.".to_owned(),
            Storage::Attribute(_) if property.values.is_empty() => {
                "A fact that this game prints on cards.".to_owned()
            }
            Storage::Attribute(_) => {
                format!("Printed on cards: one of {}.", property.values.join(", "))
            }
            _ => "Worked out by this game's script.".to_owned(),
        };
        let mut item = member("property", property.holder.name(), &property.name, what);
        if verbs::built_in::is_hidden_by(property) {
            item.key.clear();
        }
        items.push(item);
    }
    for zone in &rules.zones {
        let help = if zone.single {
            "The card in this zone, or `()`."
        } else {
            "The cards in this zone. Its name is also a filter word."
        };
        items.push(member(
            "property",
            (if zone.shared { Holder::Game } else { Holder::Player }).name(),
            &zone.name,
            help,
        ));
    }
    items.extend(access::EVENT_FIELDS.map(|name| member("property", "event", name, "")));
    items.extend(access::CELL_FIELDS.map(|name| member("property", "cell", name, "")));
    items.extend(BUILT_IN_WORDS.iter().map(|name| word("filter word", name, "")));
    items.extend(
        rules
            .filter_words
            .iter()
            .map(|own| word("filter word", &own.name, "A filter word of this game.")),
    );
    items.extend(rules.traits.iter().map(|name| {
        word("filter word", name, "Matches the cards that have this printed on them.")
    }));
    let keyword =
        "A keyword of this game: a filter word, a card's method, and something that `has` tests.";
    items.extend(rules.keywords.iter().map(|known| word("keyword", &known.name, keyword)));
    items.extend(DURATIONS.map(|name| word("duration", name, "")));
    items.extend(
        rules
            .durations
            .iter()
            .map(|name| word("duration", name, "A duration of this game, which `expire` ends.")),
    );
    let event = |says: &str| {
        if says.is_empty() {
            "An event of this game.".to_owned()
        } else {
            format!("An event of this game: \"{says}\".")
        }
    };
    items.extend(rules.events.iter().map(|known| word("event", &known.name, event(&known.says))));
    items.extend(rules.actions.iter().map(|action| Item {
        usage: crate::pack::usage(action),
        ..word("move", &action.name, &action.help)
    }));
    items
}

//! What rows do to a card as it is linked: their own calls, behaviours, and the numbers in its text.

use rustc_hash::FxHashMap;

use super::rows::{BEHAVE, CLEAR, SET, WITHOUT};
use crate::error::Problem;
use crate::kernel::rules::{Def, FromRow, Holder, PropertyId, Rules, Storage, Value, slot};
use crate::script::declare::cards::{is_printable, print_property};
use crate::script::declare::{Call, Declaration, Linked, Linker};
use crate::script::verbs::signature;
use crate::text::{fold, placeholders};

/// `None` if it is not one of the calls that only rows make.
pub fn apply(rules: &Rules, def: &mut Def, call: &Call) -> Option<Linked> {
    if let Some(name) = call.name.strip_prefix(SET) {
        return Some(print_property(
            rules,
            def,
            name,
            &Call { name: name.to_owned(), ..call.clone() },
            0,
        ));
    }
    match (call.name.as_str(), call.name.strip_prefix(CLEAR)) {
        (_, Some(name)) => clear(rules, def, name),
        (WITHOUT, _) => {
            let keywords = call.args.iter().filter_map(|name| rules.meaning(name).keyword);
            keywords.for_each(|keyword| def.keywords &= !keyword.bit());
        }
        (BEHAVE, _) => {
            def.row.get_or_insert_default().behaviours = call.texts(rules, 0).unwrap_or_default();
        }
        _ => return None,
    }
    Some(Ok(()))
}

fn clear(rules: &Rules, def: &mut Def, name: &str) {
    match rules.named(name).property[Holder::Card as usize].filter(|&id| is_printable(rules, id)) {
        Some(id) => {
            def.attributes.retain(|(known, _)| *known != id);
            for (_, id) in def.printed.extract_if(.., |(known, _)| fold(known) == fold(name)) {
                rules[id].slot().into_iter().for_each(|slot| def.numbers[slot] = rules[id].initial);
            }
        }
        None if name == "art" => def.art = None,
        None if name == "collectible" => def.collectible = rules[def.kind].collectible,
        None => {}
    }
}

/// By folded name, each as it is spelt and with its calls.
pub type Behaviours = FxHashMap<String, (String, Vec<Call>)>;

/// Takes the declarations of behaviours out from among the cards.
pub fn take_behaviours(linker: &mut Linker, cards: &mut Vec<Declaration>) -> Behaviours {
    let is_a_type = linker.program.type_builders.contains("behaviour");
    let mut behaviours = Behaviours::default();
    for Declaration { head, calls } in
        cards.extract_if(.., |it| it.head.name == "behaviour" && !is_a_type)
    {
        let name = linker.attempt(head.site, |rules| {
            head.fits(signature!("text")).and_then(|()| head.title(rules))
        });
        behaviours.extend(name.map(|name| (fold(&name), (name, calls))));
    }
    behaviours
}

/// Gives a card the calls of the behaviours that its last row names, where its first row stands.
pub fn with_behaviours(linker: &mut Linker, calls: &mut Vec<Call>, behaviours: &Behaviours) {
    let Some(first) = calls.iter().position(|call| call.name == BEHAVE) else { return };
    let Some(last) = calls.extract_if(.., |call| call.name == BEHAVE).last() else { return };
    let mut given = Vec::new();
    for name in last.texts(&linker.rules, 0).unwrap_or_default() {
        match behaviours.get(&fold(&name)) {
            Some((_, calls)) => given.extend(calls.iter().cloned()),
            None => {
                let mut known: Vec<&String> = behaviours.values().map(|(name, _)| name).collect();
                known.sort_unstable();
                let problem = Problem::unknown("behaviour", &name, known);
                let usual = format!("a script declares it: behaviour(\"{name}\").cast(...)");
                linker.report(Problem { help: problem.help.or(Some(usual)), ..problem }, last.site);
            }
        }
    }
    calls.splice(first..first, [last].into_iter().chain(given));
}

/// Puts a card's printed values into its text. This comes last, so that they follow any patch.
pub fn fill_text(linker: &mut Linker, def: &mut Def, card: &Declaration) {
    let is_rows = |call: &Call| linker.sheets.pack_of(call.site).is_some();
    if !card.calls.iter().chain([&card.head]).any(is_rows) {
        return;
    }
    let site = card.calls.iter().rfind(|call| call.name == "text").unwrap_or(&card.head).site;
    let (wording, mut end) = (std::mem::take(&mut def.text), 0);
    for (place, name) in placeholders(&wording) {
        let Some(value) = printed(&linker.rules, def, name) else {
            // Such as {T} and {2} stand for symbols.
            if name.len() > 2 && name.starts_with(char::is_lowercase) {
                let known = linker.rules.properties.iter().map(|it| it.name.as_str());
                let near = Problem::unknown_near("column", name, known);
                linker.warn(
                    Problem {
                        message: format!("`{{{name}}}` is no column, so it stays in the text"),
                        ..near
                    },
                    site,
                );
            }
            continue;
        };
        let is_doubled =
            wording[end..place.start].ends_with('{') && wording[place.end..].starts_with('}');
        def.text += &wording[end..place.start - usize::from(is_doubled)];
        end = place.end + usize::from(is_doubled);
        match value {
            _ if is_doubled => def.text += &wording[place],
            Some(value) => def.text += &value,
            None if linker.sheets.is_spoiled(&def.key) => {}
            None => linker.report(
                format!("the text of {} needs its `{name}`, which is empty", def.key),
                site,
            ),
        }
    }
    def.text += &wording[end..];
    let FromRow { behaviours, .. } = *def.row.take().unwrap_or_default();
    def.row = Some(Box::new(FromRow { wording, behaviours }));
}

/// A script's text as a cell must have it, so that its braces stay.
pub fn escaped(rules: &Rules, def: &Def) -> String {
    let mut text = def.text.clone();
    let known = placeholders(&def.text).filter(|(_, name)| printed(rules, def, name).is_some());
    for (place, name) in known.collect::<Vec<_>>().into_iter().rev() {
        text.replace_range(place, &format!("{{{{{name}}}}}"));
    }
    text
}

/// `None` if cards have no such value, and `Some(None)` if only this one lacks it.
fn printed(rules: &Rules, def: &Def, name: &str) -> Option<Option<String>> {
    if fold(name) == "name" {
        return Some(Some(def.name.clone()));
    }
    let id = rules.named(&name.replace('-', " ")).property[Holder::Card as usize]?;
    let in_words = |value: &Value| match value {
        Value::Int(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(if *flag { "yes" } else { "no" }.to_owned()),
        other => rules.words.str(other).map(str::to_owned),
    };
    match &rules[id].storage {
        Storage::Attribute(default) => {
            let items = def.attribute(id).unwrap_or(default).items().iter().filter_map(in_words);
            Some(Some(items.collect::<Vec<_>>().join(", ")).filter(|words| !words.is_empty()))
        }
        _ => {
            let slot = rules[id].slot()?;
            let own = if slot == slot::HEALTH { PropertyId::MAX_HEALTH } else { id };
            let is_given =
                def.printed.iter().any(|(_, known)| *known == own) || def.numbers[slot] != 0;
            Some(is_given.then(|| def.numbers[slot].to_string()))
        }
    }
}

//! A pack's cards as a spreadsheet.

use indexmap::IndexMap;

use super::Pack;
use super::info::{CardInfo, json};
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{Def, Value, bits};
use crate::script::declare::{attribute_of, escaped};
use crate::sheets::values::is_dash;
use crate::text::as_cell;

impl Pack {
    /// These cards as CSV, which `sheet(...)` reads back with the same printed values. No cell can be
    /// taken for a formula.
    pub fn sheet(&self, cards: &[CardInfo]) -> String {
        let rules = self.rules();
        let defs = cards.iter().filter_map(|card| rules.named(&card.key).card);
        let rows: Vec<_> = defs.map(|card| row(rules, &rules[card])).collect();
        let own = rules.properties.iter().map(|property| property.name.as_str());
        let last = ["keywords", "text", "behaviour", "art", "collectible", "ids"];
        let mut headings: Vec<&str> = Vec::new();
        for heading in ["name", "key", "type"].into_iter().chain(own).chain(last) {
            let is_used =
                rows.iter().any(|row| row.get(heading).is_some_and(|cell| !cell.is_empty()));
            if (is_used || ["name", "type", "text"].contains(&heading))
                && !headings.contains(&heading)
            {
                headings.push(heading);
            }
        }
        let cells = |row: &IndexMap<&str, String>| {
            headings.iter().map(|heading| row.get(heading).cloned().unwrap_or_default()).collect()
        };
        let header: Vec<String> = headings.iter().map(|heading| as_cell(heading)).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in [header].into_iter().chain(rows.iter().map(cells)) {
            writer.write_record(record).expect("rows of one length can be written to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn row<'a>(rules: &'a Ruleset, def: &Def) -> IndexMap<&'a str, String> {
    let keywords = bits(def.keywords).map(|bit| rules.keywords[usize::from(bit)].name.as_str());
    let is_unusual = def.collectible != rules[def.kind].collectible;
    let from_row = def.row.as_deref();
    let texts = [
        ("name", def.name.clone()),
        ("key", if def.key == def.name { String::new() } else { def.key.clone() }),
        ("type", rules[def.kind].name.clone()),
        ("keywords", keywords.collect::<Vec<_>>().join(", ")),
        ("text", from_row.map_or_else(|| escaped(rules, def), |row| row.wording.clone())),
        ("behaviour", from_row.map(|row| row.behaviours.join(", ")).unwrap_or_default()),
        ("art", def.art.clone().unwrap_or_default()),
        (
            "collectible",
            if !is_unusual {
                ""
            } else if def.collectible {
                "yes"
            } else {
                "no"
            }
            .to_owned(),
        ),
        ("ids", def.ids.iter().map(i64::to_string).collect::<Vec<_>>().join(" / ")),
    ];
    let mut row: IndexMap<_, _> =
        texts.into_iter().map(|(heading, text)| (heading, as_cell(&text))).collect();
    for (name, id) in &def.printed {
        let spelt = rules.named(name).property[0].unwrap_or(*id);
        row.extend(
            rules[*id]
                .slot()
                .map(|slot| (rules[spelt].name.as_str(), def.numbers[slot].to_string())),
        );
    }
    for (id, value) in def.attributes.iter().filter(|(_, value)| *value != Value::Unit) {
        let cell = match rules.words.str(value) {
            Some(text) if !rules[*id].values.is_empty() => as_cell(text),
            Some(text)
                if attribute_of(&rules.words, &as_cell(text)) == *value && !is_dash(text) =>
            {
                as_cell(text)
            }
            // It would be read as a number, or as nothing.
            Some(text) => format!("'{}", as_cell(text).trim_start_matches('\'')),
            None if matches!(value, Value::Int(_)) => json(rules, value).to_string(),
            None => as_cell(&json(rules, value).to_string()),
        };
        row.insert(&rules[*id].name, cell);
    }
    row
}

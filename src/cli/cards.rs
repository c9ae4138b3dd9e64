//! `cardwright cards`

use std::io::IsTerminal;
use std::path::Path;

use cardwright::packs::Packs;
use cardwright_engine::text::{fold, printable};
use cardwright_engine::{CardInfo, Pack};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::{Failure, Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// List only the cards whose lines hold all of these words, such as `mage spell`
    words: Vec<String>,
    /// List only the cards of this pack, or with no name those of the last one
    #[arg(long, value_name = "PACK")]
    from: Option<Option<String>>,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
    /// Print a spreadsheet, which `sheet(...)` and `compare --patch` read
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// Name, type, cost, and everything else.
type Row = [String; 4];

pub fn run(args: &Args, packs: &Packs) -> Result {
    let pack = packs.load()?;
    let cards = match &args.from {
        Some(name) => of_pack(&pack, name.as_deref())?,
        None => pack.cards(),
    };
    let cards = matching(cards, &args.words);
    if args.json {
        return output::json(&cards);
    }
    if args.csv {
        let sheet = pack.sheet(&cards);
        // A file gets every character as it is, so that it reads back the same.
        return output::print(if std::io::stdout().is_terminal() {
            printable(&sheet)
        } else {
            sheet
        });
    }
    let rows: Vec<Row> = cards.iter().map(row).collect();
    if rows.is_empty() {
        output::note("no card matches");
        return Ok(());
    }
    let header = ["NAME", "TYPE", "COST", "DETAILS"].map(str::to_owned);
    let rows: Vec<&Row> = std::iter::once(&header).chain(&rows).collect();
    let widest =
        |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(40);
    let widths = [widest(0), widest(1)];
    let padded = |text: &str, width: usize| {
        format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
    };
    let lines = rows.iter().map(|[name, kind, cost, details]| {
        let (name, kind) = (padded(name, widths[0]), padded(kind, widths[1]));
        format!("{name}  {kind}  {cost:>4}  {details}").trim_end().to_owned()
    });
    output::fitted(&lines.collect::<Vec<_>>().join("\n"))
}

/// The cards of one of the loaded packs, by default the last.
pub fn of_pack(pack: &Pack, name: Option<&str>) -> Result<Vec<CardInfo>> {
    let is_meant = |known: &String| {
        name.is_none_or(|name| {
            Path::new(name).file_name().is_some_and(|it| it.eq_ignore_ascii_case(known))
        })
    };
    let index = pack.names().iter().rposition(is_meant).ok_or_else(|| {
        let (name, loaded) = (name.unwrap_or_default(), pack.names().join(", "));
        Failure::Input(format!(
            "no pack called `{name}` is loaded, only {loaded}; add it with --pack"
        ))
    })?;
    Ok(pack.cards_of(index))
}

/// Those whose lines hold all of these words.
pub fn matching(mut cards: Vec<CardInfo>, words: &[String]) -> Vec<CardInfo> {
    let words: Vec<String> = words.iter().map(|word| fold(word)).collect();
    cards.retain(|card| holds_all(&row(card), &words));
    cards
}

/// Each word must start a word of the row, so that `mage` does not find `damage`.
fn holds_all(row: &Row, words: &[String]) -> bool {
    let line = fold(&row.join(" "));
    let starts_word = |at: usize| !line[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    words.iter().all(|word| line.match_indices(word.as_str()).any(|(at, _)| starts_word(at)))
}

fn row(card: &CardInfo) -> Row {
    let mut properties: Vec<_> =
        card.properties.iter().filter(|(name, _)| *name != "cost").collect();
    properties.sort_by_key(|(_, value)| value.is_number());
    let mut facts: Vec<String> =
        properties.into_iter().filter_map(|(name, value)| fact(name, value)).collect();
    facts.extend(card.keywords.iter().cloned());
    facts.extend((!card.collectible).then(|| "uncollectible".to_owned()));
    let details = [facts.join(", "), card.text.clone()].into_iter().filter(|part| !part.is_empty());
    let cost = card.properties.get("cost").map(Value::to_string).unwrap_or_default();
    let cells = [card.key.clone(), card.kind.clone(), cost, details.collect::<Vec<_>>().join(". ")];
    cells.map(|cell| printable(&cell.replace('\n', " ")))
}

/// Terser than in the REPL: a word stands without its property's name.
fn fact(name: &str, value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(name.to_owned()),
        Value::String(word) => (!word.is_empty()).then(|| word.clone()),
        other => Some(format!("{name} {other}")),
    }
}

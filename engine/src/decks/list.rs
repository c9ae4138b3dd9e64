//! Reading a whole deck file, which may hold a list, a spreadsheet's rows, a code, a code with
//! its cards in comments, or another program's records.

use super::counts;
use super::draft::{Draft, Entry, Place, totals};
use super::lexicon::Lexicon;
use super::line::{self, Line};
use super::table::{self, Header};
use super::tree::{self, Malformed, Node};
use super::{Deck, code, factions, foreign, legality, posted, records};
use crate::error::{Problem, Result};
use crate::kernel::play::Ruleset;
use crate::kernel::rules::DefId;
use crate::text::{fold, suggest, unix_lines};

const MOST_BYTES: usize = 500_000;
const MOST_LINES: usize = 10_000;
/// The most lines that one quoted cell may span.
const MOST_CELL_LINES: usize = 20;
/// The most lines above the first card that may be passed over.
const MOST_TITLES: usize = 10;
const TOP: Place = Place { line: 1, source: "" };

/// Whatever is a legal deck when read strictly means just that. Only then is more guessed at, since
/// a lenient reading could take a title for a card.
pub fn read(rules: &Ruleset, file: &str, text: &str) -> Result<Deck> {
    let text = &*unix_lines(text);
    let name = crate::text::stem(file);
    let refuse = |problem: Problem, line: usize| {
        let mut draft = Draft::new(rules, file);
        draft.unreadable(problem, Place { line: line.max(1), source: "" });
        legality::judge(draft, name)
    };
    if text.len() > MOST_BYTES || text.lines().count() > MOST_LINES {
        let too_large = || {
            format!(
                "this is too large for a deck: more than {MOST_BYTES} bytes or {MOST_LINES} lines"
            )
        };
        return refuse(foreign::format(text).unwrap_or_else(|| too_large().into()), 1);
    }
    let as_list = |lexicon: &Lexicon| {
        let mut reader = Reader::new(lexicon, file);
        reader.read_rows(text);
        legality::judge(reader.finish(text), name)
    };
    let strict = || as_list(&Lexicon::strict(rules));
    let lenient = || match (foreign::format(text), tree::read(text)) {
        (Some(problem), _) => as_list(&Lexicon::lenient(rules)).or_else(|_| refuse(problem, 1)),
        (None, Some(Err(Malformed { message, line }))) => refuse(message.into(), line),
        (None, Some(Ok(root))) => {
            let lexicon = Lexicon::lenient(rules);
            let mut reader = Reader::new(&lexicon, file);
            match reader.read_records(&root, text) {
                Ok(()) => legality::judge(reader.finish(text), name),
                Err(problem) => refuse(problem, 1),
            }
        }
        (None, None) => as_list(&Lexicon::lenient(rules)),
    };
    strict().or_else(|_| lenient())
}

struct Reader<'a> {
    lexicon: &'a Lexicon<'a>,
    draft: Draft<'a>,
    /// The names that mean no card.
    unknown: Vec<String>,
    in_sideboard: bool,
    header: Header,
    codes: Vec<(String, Place<'a>)>,
    exported: Vec<Exported<'a>>,
}

/// A card that a game client has listed in a comment, perhaps in another language.
struct Exported<'a> {
    card: Option<DefId>,
    copies: usize,
    name: String,
    place: Place<'a>,
}

impl<'a> Reader<'a> {
    fn new(lexicon: &'a Lexicon<'a>, file: &'a str) -> Self {
        Self {
            lexicon,
            draft: Draft::new(lexicon.rules, file),
            unknown: Vec::new(),
            in_sideboard: false,
            header: Header::default(),
            codes: Vec::new(),
            exported: Vec::new(),
        }
    }

    fn read_records(&mut self, root: &Node, text: &'a str) -> Result<(), Problem> {
        let found = records::read(self.lexicon, root);
        let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let sources: Vec<&str> = text.lines().collect();
        for (line, offset) in found.lines {
            let index = starts.partition_point(|&start| start <= offset);
            // A whole file may be on one line.
            let source = sources.get(index).filter(|source| source.len() < 200).unwrap_or(&"");
            self.take(line, Place { line: index + 1, source });
        }
        let draft = &self.draft;
        if found.decks > 1 && draft.rules.decks.size.is_none_or(|(_, most)| draft.size() > most) {
            let message = format!("a file holds one deck, and this has {}", found.decks);
            return Err(Problem::with_help(message, "export the one that you want by itself"));
        }
        if draft.entries.is_empty() && self.codes.is_empty() && !draft.incomplete {
            let help = "give it `cards`, each with a `name` or an `id` and a `count`";
            return Err(Problem::with_help(
                "this layout of JSON or XML is not supported: no cards were found in it",
                help,
            ));
        }
        Ok(())
    }

    fn read_rows(&mut self, text: &'a str) {
        let lines: Vec<&str> = text.lines().collect();
        let mut index = 0;
        while let Some(&source) = lines.get(index) {
            let closing = || {
                lines[index + 1..]
                    .iter()
                    .take(MOST_CELL_LINES)
                    .position(|line| line.matches('"').count() % 2 == 1)
            };
            let more = if table::is_open(source) && comment(source).is_none() {
                closing().map_or(0, |at| at + 1)
            } else {
                0
            };
            let place = Place { line: index + 1, source };
            let row = lines[index..=index + more].join(" ");
            let line = if self.lexicon.is_lenient {
                self.read_posted(&row, place)
            } else {
                self.read_row(&row, place)
            };
            self.take(line, place);
            index += 1 + more;
        }
    }

    fn read_posted(&mut self, row: &str, place: Place<'a>) -> Line {
        if let Some(code) = posted::code_within(row).filter(|_| comment(row).is_none()) {
            return Line::Code(code);
        }
        let row = posted::without_markup(row);
        let heading = comment(&row).unwrap_or(&row);
        let is_main =
            heading.to_lowercase().contains("main") && line::is_heading(self.lexicon, heading);
        self.in_sideboard = !is_main && (self.in_sideboard || posted::is_aside(heading));
        if self.in_sideboard || row.starts_with("SB:") {
            return Line::Nothing;
        }
        match self.read_row(&row, place) {
            Line::Unknown { counted: false, .. } if posted::has_link(&row) => Line::Nothing,
            line => line,
        }
    }

    fn read_row(&mut self, row: &str, place: Place<'a>) -> Line {
        let lexicon = self.lexicon;
        let cuts = table::cuts(row);
        let is_note = comment(row).is_some_and(|rest| !rest.starts_with(counts::DELIMITERS));
        if let Some(header) =
            cuts.iter().filter(|_| !is_note).find_map(|cells| Header::read(lexicon, cells))
        {
            self.header = header;
            return Line::Nothing;
        }
        // Names may hold delimiters, so the uncut line is tried first.
        let plain = self.read_plain(row.trim_end_matches(counts::DELIMITERS), place);
        let Some(cells) = cuts.first().filter(|_| comment(row).is_none()) else { return plain };
        let is_tabular = row.contains('\t') && self.header.is_known();
        if matches!(plain, Line::Cards(_)) && !is_tabular && !row.ends_with(counts::DELIMITERS) {
            return plain;
        }
        let filled: Vec<&str> =
            cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        let field =
            if let [key, value] = filled[..] { line::field(lexicon, key, value) } else { None };
        let cards = || cuts.iter().find_map(|cells| self.header.cards(lexicon, cells));
        match (field.or_else(cards), plain, &filled[..]) {
            (Some(line), ..) => line,
            (None, _, [only]) => self.read_plain(only, place),
            (None, Line::Unknown { counted, .. }, _) if !counted || row.contains('\t') => {
                self.header.other(lexicon, cells)
            }
            (None, plain, _) => plain,
        }
    }

    fn read_plain(&mut self, text: &str, place: Place<'a>) -> Line {
        let lexicon = self.lexicon;
        let Some(comment) = comment(text) else { return line::read(lexicon, text) };
        if let Some((card, copies, name)) = line::exported(lexicon, comment) {
            self.exported.push(Exported { card, copies, name: name.to_owned(), place });
        }
        // A comment is never a mistake, so only a known faction counts.
        match comment.split_once(':').and_then(|(key, value)| line::field(lexicon, key, value)) {
            Some(Line::Faction(name)) if factions::named(lexicon.rules, &name).is_some() => {
                Line::Faction(name)
            }
            _ => Line::Nothing,
        }
    }

    fn take(&mut self, line: Line, place: Place<'a>) {
        let draft = &mut self.draft;
        if let Line::Unknown { name, .. } = &line {
            self.unknown.push(name.clone());
        }
        match line {
            Line::Nothing => {}
            Line::Cards(cards) => {
                cards.into_iter().for_each(|(card, copies)| draft.add(card, copies, place))
            }
            Line::Faction(name) => draft.declare_faction(&name, place),
            Line::Hint(name) => draft.hinted_faction = factions::named(draft.rules, &name),
            Line::Code(code) => self.codes.push((code, place)),
            Line::Unknown { counted: false, .. }
                if draft.entries.is_empty() && draft.titles.len() < MOST_TITLES =>
            {
                draft.titles.push(place)
            }
            Line::Unknown { name, .. } => draft.unknown_card(&name, place),
            Line::Unreadable(problem) => draft.unreadable(problem, place),
        }
    }

    fn finish(mut self, text: &str) -> Draft<'a> {
        if self.draft.entries.is_empty()
            && self.codes.is_empty()
            && self.exported.is_empty()
            && let Some(problem) = foreign::without_cards(text, &self.unknown)
        {
            let mut draft = self.draft.emptied();
            draft.unreadable(problem, TOP);
            return draft;
        }
        if let Some((code, place)) = self.codes.first().cloned() {
            if let Some((_, second)) = self
                .codes
                .iter()
                .find(|(other, _)| other.trim_end_matches('=') != code.trim_end_matches('='))
            {
                self.draft.mistake(
                    format!(
                        "a file holds one deck, and line {} has a deck code already",
                        place.line
                    ),
                    *second,
                );
                self.exported.clear();
            }
            self.take_code(&code, place);
        } else if self.draft.entries.is_empty() {
            for Exported { card, copies, name, place } in self.exported {
                match card {
                    Some(card) => self.draft.add(card, copies, place),
                    None => self.draft.unknown_card(&name, place),
                }
            }
        }
        question_titles(&mut self.draft);
        if self.draft.entries.is_empty() && !self.draft.incomplete {
            self.draft.unreadable(
                Problem::with_help("the deck has no cards", "list one a line, as in `2 NAME`"),
                TOP,
            );
        }
        self.draft
    }

    /// The code gives the cards. If the file lists them too, the two must agree.
    fn take_code(&mut self, code: &str, place: Place<'a>) {
        let draft = &mut self.draft;
        let code = match code::read(code) {
            Ok(code) => code,
            Err(problem) => return draft.unreadable(problem, place),
        };
        let mut listed = std::mem::take(&mut draft.entries);
        let lists_all = !listed.is_empty();
        if !lists_all {
            listed.extend(self.exported.iter().filter_map(|line| {
                Some(Entry { card: line.card?, copies: line.copies, place: line.place })
            }));
        }
        let (rules, lexicon) = (draft.rules, self.lexicon);
        if let Some(faction) =
            code.leaders.iter().find_map(|id| factions::led_by(rules, lexicon.by_id(*id)?))
        {
            draft.declare_faction(faction, place);
        }
        // If the comments name as many unknown cards as the code has unknown ids, they are the same.
        let unknown: Vec<_> = self.exported.iter().filter(|line| line.card.is_none()).collect();
        let unknown_ids = code.cards.iter().filter(|(id, _)| lexicon.by_id(*id).is_none());
        if unknown_ids.count() == unknown.len() && !unknown.is_empty() {
            return unknown.iter().for_each(|line| draft.unknown_card(&line.name, line.place));
        }
        for (id, copies) in code.cards {
            match lexicon.by_id(id) {
                Some(card) => draft.add(card, copies, place.unquoted()),
                None => draft.unreadable(
                    format!("the deck code holds the id {id}, which no card in the pack has"),
                    place.unquoted(),
                ),
            }
        }
        if !draft.incomplete {
            compare_with_code(draft, &listed, lists_all, place);
        }
    }
}

fn comment(line: &str) -> Option<&str> {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    let line = counts::trim(line);
    if SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)) {
        return None;
    }
    line.strip_prefix("//").or_else(|| line.starts_with('#').then(|| line.trim_start_matches('#')))
}

fn compare_with_code(draft: &mut Draft, listed: &[Entry], lists_all: bool, code: Place) {
    let (coded, listed) = (totals(&draft.entries), totals(listed));
    let unlisted = coded.keys().filter(|card| lists_all && !listed.contains_key(*card));
    for card in listed.keys().chain(unlisted) {
        let [in_list, in_code] =
            [&listed, &coded].map(|totals| totals.get(card).map_or(0, |entry| entry.copies));
        if in_list != in_code {
            let name = &draft.rules[*card].name;
            let message = format!(
                "the list has {in_list} of {name}, but the deck code on line {} has {in_code}",
                code.line
            );
            let place = listed.get(card).map_or(code.unquoted(), |entry| entry.place);
            draft.mistake(
                Problem::with_help(
                    message,
                    "delete the code to use the list, or the list to use the code",
                ),
                place,
            );
        }
    }
}

/// A title is a misspelt card if the deck has room for one more and the spelling is close, or if
/// the file holds nothing else.
fn question_titles(draft: &mut Draft) {
    let rules = draft.rules;
    if rules.decks.size.is_some_and(|(_, most)| draft.size() >= most) {
        return;
    }
    let is_all = draft.entries.is_empty() && !draft.incomplete;
    for place in draft.titles.clone() {
        let title = counts::trim(place.source);
        let near = suggest(title, rules.cards().map(|(_, def)| def.key.as_str()));
        if is_all
            || near.is_some_and(|near| strsim::damerau_levenshtein(&fold(near), &fold(title)) <= 2)
        {
            draft.unknown_card(title, place);
        }
    }
}

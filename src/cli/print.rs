//! `cardwright print`

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use cardwright::packs::Packs;
use cardwright_engine::Pack;
use cardwright_engine::text::counted;
use cardwright_print::{Card, Drawing, Duplex, Pages, Pile, Press, Record, Size, Sources};
use cardwright_repl::art;
use cardwright_repl::files::{find_deck_os, safe_name, write_atomically};
use clap::{ArgGroup, ValueHint};

use super::folders::create_folder;
use super::{Failure, Result, cards, output};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("to").args(["out", "tts", "png"]).multiple(true).required(true)))]
pub struct Args {
    /// Decks to print, each with its copies. With none, the cards of the last pack named
    #[arg(value_name = "DECK", value_hint = ValueHint::FilePath)]
    decks: Vec<OsString>,
    /// Write a PDF
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Write a saved object and its sheets for Tabletop Simulator
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    tts: Option<PathBuf>,
    /// Write a picture of each card
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    png: Option<PathBuf>,
    /// Exit with status 1 if a text does not fit, or a glyph or a picture is missing
    #[arg(long)]
    strict: bool,
    #[command(flatten, next_help_heading = "Which cards")]
    choice: Choice,
    #[command(flatten, next_help_heading = "How they look")]
    looks: Looks,
}

#[derive(clap::Args)]
struct Choice {
    /// The cards of all packs, not only those of the last
    #[arg(long, conflicts_with_all = ["decks", "from"])]
    all: bool,
    /// The cards of this pack
    #[arg(long, value_name = "PACK", conflicts_with = "decks")]
    from: Option<String>,
    /// Only the cards that `cardwright cards WORDS` lists. It may be repeated
    #[arg(long, value_name = "WORDS")]
    only: Vec<String>,
    /// So many of each card, whatever its deck or its sheet says
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    copies: Option<u16>,
    /// Only the cards that are new or changed since this earlier PDF, which may be the one at --out
    #[arg(long, value_name = "PDF", conflicts_with = "tts", value_hint = ValueHint::FilePath)]
    since: Option<PathBuf>,
}

#[derive(clap::Args)]
struct Looks {
    /// poker, bridge, mini, tarot, square, or millimetres as in 41x63
    #[arg(long, default_value = "poker", value_parser = Size::of_card)]
    size: Size,
    /// a4, letter, a3, legal, or millimetres as in 297x210
    #[arg(long, default_value = "a4", value_parser = Size::of_paper)]
    paper: Size,
    /// Paint so far past each cut, by default 3 mm
    #[arg(long, value_name = "MM", num_args = 0..=1, default_missing_value = "3", value_parser = bleed)]
    bleed: Option<f32>,
    /// Leave out the cut marks
    #[arg(long)]
    no_marks: bool,
    /// Follow each page with its backs, for printing on both sides
    #[arg(long, visible_alias = "duplex")]
    backs: bool,
    /// The printer turns sheets about their short edge
    #[arg(long, requires = "backs")]
    short_edge: bool,
    /// Move the backs so many millimetres right and down, as in 0.5,-1
    #[arg(long, value_name = "X,Y", requires = "backs", allow_hyphen_values = true, value_parser = offset)]
    back_offset: Option<(f32, f32)>,
    /// An SVG template for every face, in place of the pack's print/card.svg
    #[arg(long, value_name = "SVG", value_hint = ValueHint::FilePath)]
    template: Option<PathBuf>,
    /// The same for the back, in place of print/back.svg
    #[arg(long, value_name = "SVG", value_hint = ValueHint::FilePath)]
    back: Option<PathBuf>,
    /// The resolution of --png
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(20..=1200))]
    dpi: u32,
    /// The address at which you will put the pictures of --tts, so that other players see them
    #[arg(long, value_name = "URL", requires = "tts")]
    tts_url: Option<String>,
}

fn millimetres(text: &str, least: f32) -> Result<f32, String> {
    let number = text.trim().trim_end_matches("mm").parse().ok();
    number
        .filter(|it| (least..=10.0).contains(it))
        .ok_or(format!("give millimetres, from {least} to 10"))
}

fn bleed(text: &str) -> Result<f32, String> {
    millimetres(text, 0.0)
}

fn offset(text: &str) -> Result<(f32, f32), String> {
    let (right, down) = text.split_once(',').ok_or("give two numbers, as in 0.5,-1")?;
    Ok((millimetres(right, -10.0)?, millimetres(down, -10.0)?))
}

/// A name, and keys with their numbers of copies.
type List = (String, Vec<(String, usize)>);

pub fn run(args: &Args, packs: &Packs) -> Result {
    let (pack, looks) = (packs.load()?, &args.looks);
    output::warnings(&pack);
    let lists = lists(args, &pack, packs)?;
    let earlier = args.choice.since.as_deref().map(|file| {
        let record = fs::read(file)
            .map_err(|it| it.to_string())
            .and_then(|it| Record::read(&it).map_err(|it| it.to_string()));
        record.map_err(|cause| Failure::Input(format!("cannot read {}: {cause}", file.display())))
    });
    let mut record = earlier.transpose()?.unwrap_or_default();
    let cards = Card::all(&pack, &art::find(&pack, &packs.watched()))?;
    let mut sources = Sources::default();
    (sources.face, sources.back) = (looks.template.clone(), looks.back.clone());
    (sources.folders, sources.title) = (art::folders(&packs.watched()), pack.names()[0].clone());
    let press = Press::new(&sources, looks.size, &cards)?;

    let keys: HashSet<&str> =
        lists.iter().flat_map(|(_, list)| list).map(|(key, _)| key.as_str()).collect();
    let cards: Vec<&Card> = cards.iter().filter(|card| keys.contains(card.key())).collect();
    let bleed = looks.bleed.filter(|_| args.out.is_some() || args.png.is_some()).unwrap_or(0.0);
    let (faces, back) = (press.faces(&cards, bleed)?, press.back(bleed)?);
    let new = record.add(&piles(&lists, &faces).into_iter().flat_map(|(_, pile)| pile).collect());
    if let Some(file) = args.choice.since.as_ref().filter(|_| new.is_empty()) {
        return output::line(format_args!(
            "No card has changed since {}; nothing was written.",
            file.display()
        ));
    }
    let mut seen = HashSet::new();
    let distinct: Vec<&Drawing> =
        new.iter().map(|(face, _)| *face).filter(|it| seen.insert(it.key())).collect();
    let has_back = looks.backs || args.tts.is_some();
    let drawn: Vec<&Drawing> = distinct.into_iter().chain(has_back.then_some(&back)).collect();
    let of_cards =
        drawn.iter().flat_map(|it| it.flaws().iter().map(|flaw| format!("{}: {flaw}", it.key())));
    let flaws: Vec<String> = press.flaws().into_iter().chain(of_cards).collect();
    flaws.iter().for_each(|flaw| output::note(format_args!("warning: {flaw}")));

    let title = if let [(name, _)] = &lists[..] { name.clone() } else { packs.name() };
    if let Some(file) = &args.out {
        let mut pages = Pages::new(looks.paper);
        (pages.marks, pages.back_offset) = (!looks.no_marks, looks.back_offset.unwrap_or_default());
        pages.duplex = if looks.short_edge { Duplex::ShortEdge } else { Duplex::LongEdge };
        let (pdf, pages) =
            cardwright_print::pdf(&title, &new, looks.backs.then_some(&back), &pages, &record)?;
        write_atomically(file, pdf)?;
        let cards = counted(new.iter().map(|(_, copies)| copies).sum(), "card");
        output::line(format_args!(
            "Wrote {cards} on {} to {}.",
            counted(pages, "page"),
            file.display()
        ))?;
    }
    if let Some(folder) = &args.png {
        write_pictures(folder, &drawn, looks.dpi)?;
    }
    match &args.tts {
        Some(folder) if bleed > 0.0 => {
            write_saved_object(
                folder,
                &title,
                &piles(&lists, &press.faces(&cards, 0.0)?),
                &press.back(0.0)?,
                looks,
            )?;
        }
        Some(folder) => write_saved_object(folder, &title, &piles(&lists, &faces), &back, looks)?,
        None => {}
    }
    if args.strict && !flaws.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

fn lists(Args { decks, choice, .. }: &Args, pack: &Pack, packs: &Packs) -> Result<Vec<List>> {
    let mut lists = Vec::new();
    for deck in decks {
        let deck = find_deck_os(pack, deck)?;
        lists.push((
            deck.name().to_owned(),
            deck.cards().map(|(key, copies)| (key.to_owned(), copies)).collect(),
        ));
    }
    if decks.is_empty() {
        let own =
            if choice.all { pack.cards() } else { cards::of_pack(pack, choice.from.as_deref())? };
        // A pack that only brings decks or a design is about the cards that it adds to.
        let own = if own.is_empty() && choice.from.is_none() { pack.cards() } else { own };
        lists.push((
            packs.name(),
            own.iter().map(|card| (card.key.clone(), pack.copies(card))).collect::<Vec<_>>(),
        ));
    }
    let matching = |words: &String| {
        cards::matching(
            pack.cards(),
            &words.split_whitespace().map(str::to_owned).collect::<Vec<_>>(),
        )
    };
    let only: HashSet<String> =
        choice.only.iter().flat_map(matching).map(|card| card.key).collect();
    for (_, list) in &mut lists {
        list.iter_mut()
            .for_each(|(_, copies)| *copies = choice.copies.map_or(*copies, usize::from));
        list.retain(|(key, copies)| *copies > 0 && (choice.only.is_empty() || only.contains(key)));
    }
    if lists.iter().all(|(_, list)| list.is_empty()) {
        return Err(Failure::Input("no card matches, so there is nothing to print".to_owned()));
    }
    Ok(lists)
}

fn piles<'a>(lists: &[List], faces: &'a [Drawing]) -> Vec<(String, Pile<'a>)> {
    let by_key: HashMap<&str, &Drawing> = faces.iter().map(|face| (face.key(), face)).collect();
    let pile = |list: &[(String, usize)]| {
        list.iter()
            .filter_map(|(key, copies)| Some((*by_key.get(key.as_str())?, *copies)))
            .collect()
    };
    lists.iter().map(|(name, list)| (name.clone(), pile(list))).collect()
}

fn file_stem(name: &str) -> String {
    let safe = safe_name(&name.to_lowercase());
    let words: Vec<&str> = safe.split('-').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "card".to_owned() } else { words.join("-") }
}

fn write_pictures(folder: &Path, drawings: &[&Drawing], dpi: u32) -> Result {
    create_folder(folder)?;
    let mut taken = HashSet::new();
    let name = |drawing: &&Drawing| {
        let stem = file_stem(drawing.key());
        let mut names =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        folder.join(names.find(|name| taken.insert(name.clone())).unwrap_or_default() + ".png")
    };
    let files: Vec<PathBuf> = drawings.iter().map(name).collect();
    cardwright_print::png(drawings, dpi, |index, png| write_atomically(&files[index], png))?;
    output::line(format_args!("Wrote {} to {}.", counted(files.len(), "picture"), folder.display()))
}

fn write_saved_object(
    folder: &Path,
    title: &str,
    decks: &[(String, Pile)],
    back: &Drawing,
    looks: &Looks,
) -> Result {
    create_folder(folder)?;
    let local = std::path::absolute(folder)?.to_string_lossy().replace('\\', "/");
    let base =
        looks.tts_url.clone().unwrap_or(format!("file:///{}", local.trim_start_matches('/')));
    let stem = file_stem(title);
    for (name, contents) in
        cardwright_print::tabletop(&stem, decks, back, &format!("{}/", base.trim_end_matches('/')))?
    {
        write_atomically(&folder.join(name), contents)?;
    }
    let object = folder.join(format!("{stem}.json"));
    output::line(format_args!(
        "Wrote {}. Copy it and {stem}.png to Tabletop Simulator's Saves/Saved Objects.",
        object.display()
    ))
}

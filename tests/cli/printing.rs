//! `cardwright print`. PDFs are read back by another library than wrote them.

use std::fs;

use lopdf::{Document, Object};
use serde_json::Value;

use crate::Folder;

const GAME: &str = r#"stage("main", || end_game()); turn(["main"]); card_type("spell"); stat("attack"); sheet("cards.csv");"#;

fn pack(rows: &str) -> Folder {
    let folder = Folder::new();
    folder.write("mine/game.rhai", GAME);
    folder.write("mine/cards.csv", format!("name,attack,text,copies\n{rows}"));
    folder
}

/// For each page, its size and the upper left corner of each card, in millimetres from the lower left.
fn layout(folder: &Folder, file: &str) -> Vec<([f32; 2], Vec<[f32; 2]>)> {
    let pdf = Document::load(folder.path(file)).unwrap();
    let mm = |number: &Object| (number.as_float().unwrap() * 25.4 / 72.0 * 100.0).round() / 100.0;
    let page = |id| {
        let size = pdf.get_dictionary(id).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
        let operations = pdf.get_and_decode_page_content(id).unwrap().operations;
        let placed = operations
            .windows(2)
            .filter(|pair| pair[0].operator == "cm" && pair[1].operator == "Do");
        (
            [mm(&size[2]), mm(&size[3])],
            placed.map(|pair| [mm(&pair[0].operands[4]), mm(&pair[0].operands[5])]).collect(),
        )
    };
    pdf.page_iter().map(page).collect()
}

fn png_size(bytes: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()))
}

#[test]
fn a_deck_is_printed_at_true_size_with_its_copies() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("print handlock --out a.pdf").succeeds(),
        "Wrote 30 cards on 4 pages to a.pdf.\n"
    );
    let pages = layout(&folder, "a.pdf");
    assert_eq!(pages.iter().map(|(_, cards)| cards.len()).collect::<Vec<_>>(), [9, 9, 9, 3]);
    assert_eq!(
        (pages[0].0, &pages[0].1[..4]),
        ([210.0, 297.0], &[[9.75, 281.85], [73.25, 281.85], [136.75, 281.85], [9.75, 192.95]][..])
    );
    let pdf = Document::load(folder.path("a.pdf")).unwrap();
    let kinds = pdf
        .objects
        .values()
        .filter_map(|it| it.as_stream().ok()?.dict.get(b"Subtype").ok()?.as_name().ok());
    assert!(
        kinds.clone().all(|kind| kind != b"Image") && kinds.clone().any(|kind| kind == b"Form")
    );
}

#[test]
fn backs_lie_behind_their_faces() {
    let folder = pack("Zap,1,,1\nZip,1,,2\n");
    folder
        .run("--pack mine print --out a.pdf --backs --bleed --paper letter --size bridge")
        .succeeds();
    folder.run("--pack mine print --out b.pdf --backs --short-edge --only zap").succeeds();
    let [(paper, faces), (_, backs)] = &layout(&folder, "a.pdf")[..] else { panic!() };
    assert_eq!((*paper, faces.len(), backs.len()), ([215.9, 279.4], 3, 3));
    for (face, back) in faces.iter().zip(backs) {
        assert!(
            (face[0] + back[0] + 63.15 - 215.9).abs() < 0.02 && face[1] == back[1],
            "{face:?} {back:?}"
        );
    }
    // Turned top over bottom, the back's own upper left corner is at the lower right of its place.
    let pages = layout(&folder, "b.pdf");
    assert_eq!((&pages[0].1[..], &pages[1].1[..]), (&[[9.75, 281.85]][..], &[[73.25, 15.15]][..]));
}

#[test]
fn since_an_earlier_print_only_what_differs_is_printed() {
    let folder = pack("Zap,1,Deal {attack}.,2\nZip,1,,2\nZop,1,,1\n");
    let again = "--pack mine print --out a.pdf --since a.pdf";
    folder.run("--pack mine print --out a.pdf").succeeds();
    assert!(folder.run(&format!("{again} --bleed")).succeeds().starts_with("No card has changed"));
    folder.write(
        "mine/cards.csv",
        "name,attack,text,copies\nZap,2,Deal {attack}.,2\nZip,1,,3\nZop,1,,1\nNew,1,,1\n",
    );
    assert!(folder.run(again).succeeds().starts_with("Wrote 4 cards"));
    assert!(folder.run(again).succeeds().starts_with("No card has changed"));
    folder.write(
        "mine/art/zop.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5"/></svg>"#,
    );
    assert!(folder.run(again).succeeds().starts_with("Wrote 1 card on"));
    folder
        .run("--pack mine print --out b.pdf --since mine/cards.csv")
        .fails(1, "it is not a PDF as `cardwright print` wrote it");
}

#[test]
fn what_cannot_be_printed_is_told_by_card() {
    let folder = pack(&format!(
        "Fine <b>&amp; Ωμέγα שלום,1,{},1\nLong,1,{},1\nOdd \u{10fffd},1,,1\n",
        "word ".repeat(150),
        "word ".repeat(900)
    ));
    folder.write("mine/art/long.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01");
    let outcome = folder.run("--pack mine print --out a.pdf");
    let told: Vec<&str> = outcome.stderr.lines().collect();
    assert_eq!((outcome.status, told.len()), (Some(0), 3), "{told:?}");
    assert!(told[0].starts_with("warning: Long: its text does not fit at 5 pt"), "{told:?}");
    assert!(
        told[1].starts_with("warning: Long: the picture")
            && told[2].contains("no font has a glyph for \u{10fffd} (U+10FFFD)")
    );
    assert_eq!(folder.run("--pack mine print --out a.pdf --strict").status, Some(1));
}

#[test]
fn every_built_in_pack_fits_the_smallest_card() {
    for pack in cardwright::packs::built_in_names() {
        let told = Folder::new()
            .run(&format!("--pack {pack} print --size mini --strict --out a.pdf"))
            .succeeds();
        assert!(told.starts_with("Wrote"), "{pack}");
    }
}

#[test]
fn a_template_is_filled_fitted_and_kept_to_its_pack() {
    let guide = include_str!("../../docs/printing.md")
        .split("```svg\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = pack(&format!("Zap,1,Short,1\nLong,,{},1\n", "word ".repeat(400)));
    folder.write("mine/print/card.svg", guide);
    folder.run("--pack mine print --out a.pdf").fails(1, "card.svg:6:3: no card has a `health`");
    folder.write("mine/print/card.svg", guide.replace("/{health}", ""));
    let outcome = folder.run("--pack mine print --png pictures --dpi 254 --bleed 2");
    assert!(
        outcome.stderr.starts_with("warning: Long: its text does not fit")
            && outcome.stderr.lines().count() == 1,
        "{}",
        outcome.stderr
    );
    let first = fs::read(folder.path("pictures/zap.png")).unwrap();
    assert_eq!(png_size(&first), [675, 929]);

    folder.write("outside.svg", guide);
    folder.write(
        "mine/print/card.svg",
        guide
            .replace("/{health}", "")
            .replace("{art}", "../../outside.svg")
            .replace("{name}", "{name}!")
            .replace("\"serif", "\"Nonesuch"),
    );
    let told = folder.run("--pack mine print --png pictures --dpi 254 --bleed 2 --only zap").stderr;
    assert!(
        told.contains("the font `Nonesuch` is not")
            && told.contains("Zap: the picture ../../outside.svg is left out"),
        "{told}"
    );
    assert!(
        fs::read(folder.path("pictures/zap.png")).unwrap() != first,
        "the template is read anew"
    );
}

#[test]
fn the_saved_object_keeps_to_the_format_of_tabletop_simulator() {
    let folder = pack(
        &((0..70).map(|n| format!("Card {n},1,,1\n")).collect::<String>() + "[b]Bold,1,Text,3\n"),
    );
    folder.run("--pack mine print --tts out").succeeds();
    let read = |file: &str| {
        serde_json::from_slice::<Value>(&fs::read(folder.path(file)).unwrap()).unwrap()
    };
    let deck = &read("out/mine.json")["ObjectStates"][0];
    let (ids, cards) =
        (deck["DeckIDs"].as_array().unwrap(), deck["ContainedObjects"].as_array().unwrap());
    assert_eq!(
        (&deck["Name"], ids.len(), &ids[68..]),
        (&"DeckCustom".into(), 73, &[168, 200, 201, 201, 201].map(Value::from)[..])
    );
    assert!(
        cards.iter().zip(ids).all(|(card, id)| card["CardID"] == *id
            && card["CustomDeck"].as_object().unwrap().len() == 1)
    );
    assert_eq!([&cards[72]["Nickname"], &cards[72]["Description"]], ["[\u{200b}b]Bold", "Text"]);
    for (sheet, grid) in [("1", [10, 7]), ("2", [2, 2])] {
        let sheet = &deck["CustomDeck"][sheet];
        let picture = |key: &str| {
            fs::read(sheet[key].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap()
        };
        let (size, back) = (png_size(&picture("FaceURL")), png_size(&picture("BackURL")));
        assert_eq!([&sheet["NumWidth"], &sheet["NumHeight"]], grid);
        assert!(
            size.iter().zip(grid).all(|(side, cards)| *side <= 4096 && side % cards == 0)
                && back == [750, 1050],
            "{size:?} {back:?}"
        );
    }
    folder
        .run("--pack mine print --tts one --only 69 --tts-url https://example.org/cards")
        .succeeds();
    let lone = &read("one/mine.json")["ObjectStates"][0];
    assert_eq!(lone["Name"], "Card");
    assert!(
        lone["CustomDeck"]["1"]["FaceURL"]
            .as_str()
            .unwrap()
            .starts_with("https://example.org/cards/mine-faces-1-")
    );
}

#[test]
fn a_box_that_runs_off_the_card_does_not_hide_text() {
    let folder = pack(&format!("Zap,1,{},1\n", "Many words. ".repeat(12)));
    let template = r#"<svg viewBox="0 0 250 350"><text data-box="10 340 240 900" font-size="14">{text}</text></svg>"#;
    folder.write("mine/print/card.svg", template);
    let notes = folder.run("--pack mine print --out a.pdf").stderr;
    assert!(notes.contains("Zap: its text does not fit"), "{notes}");
}

#[test]
fn a_photo_is_turned_as_its_camera_noted() {
    let stored = include_bytes!("../fixtures/photos/stored.jpg");
    let drawn = |orientation: u8, turn: i32| {
        let notes = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let photo = [&stored[..2], notes, &[orientation, 0, 0, 0, 0, 0, 0], &stored[2..]].concat();
        let template = format!(
            r#"<svg viewBox="0 0 100 100"><image href="a.jpg" width="100" height="100"
            image-rendering="optimizeSpeed" transform="rotate({turn} 50 50)"/></svg>"#
        );
        let folder = pack("Zap,1,,1\n");
        folder.write("mine/a.jpg", photo);
        folder.write("mine/print/card.svg", template);
        folder.run("--pack mine print --png out --size 25.4x25.4 --dpi 100 --strict").succeeds();
        fs::read(folder.path("out/zap.png")).unwrap()
    };
    assert!(drawn(6, 0) != drawn(1, 0), "the note is heeded");
    assert!(drawn(6, 0) == drawn(8, 180), "a quarter turn to the right, and one to the left");
}

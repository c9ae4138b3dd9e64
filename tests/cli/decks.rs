//! `deck`, on the built-in decks. The formats' finer points are tested in the engine.

use std::fs::File;

use serde_json::json;

use crate::{Folder, Outcome};

const MIRACLE_ROGUE: &str = include_str!("../../scripts/cards/classic/decks/miracle-rogue.txt");

fn code() -> &'static str {
    MIRACLE_ROGUE.lines().find(|line| line.starts_with("AA")).unwrap()
}

#[test]
fn every_built_in_deck_is_legal_and_survives_its_own_code() {
    let pack = cardwright::packs::load(&["classic"]).unwrap();
    assert_eq!(pack.deck_names().len(), 11);
    for name in pack.deck_names() {
        let deck = pack.deck(name).unwrap();
        assert_eq!(deck.size(), 30);
        assert_eq!(pack.read_deck(name, &deck.code(&pack).unwrap()), Ok(deck));
    }
}

#[test]
fn a_name_a_code_a_file_and_the_printed_list_are_one_deck() {
    let here = Folder::new();
    let expected = here.run("deck miracle-rogue --json").json();
    let cards = &expected["cards"];
    assert_eq!(
        [&expected["hero"], &cards["SI:7 Agent"], &cards["Leeroy Jenkins"]],
        [&json!("rogue"), &json!(2), &json!(1)]
    );
    assert_eq!(here.run("deck Miracle-Rogue --code").succeeds().trim(), code());

    let rows = cards
        .as_object()
        .unwrap()
        .iter()
        .map(|(card, copies)| format!("{}\t{copies}\r\n", card.to_uppercase()));
    let sheet =
        "\u{feff}My deck\t\r\n\t\r\nCard\tQty\r\n".to_owned() + rows.collect::<String>().as_str();
    here.write("sheet.txt", sheet.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    here.write("export.txt", MIRACLE_ROGUE);
    here.write("printed.txt", here.run("deck miracle-rogue").succeeds());
    for deck in [code(), "export.txt", "printed.txt", "sheet.txt"] {
        assert_eq!(here.run(&format!("deck --json {deck}")).json(), expected, "{deck}");
    }
    let sheet = File::open(here.path("sheet.txt")).unwrap();
    assert_eq!(Outcome::of(here.command("deck - --json").stdin(sheet)).json(), expected);
}

#[test]
fn a_later_pack_adds_and_replaces_decks() {
    let here = Folder::new();
    here.write("set/decks/mine.txt", code());
    here.write("set/decks/handlock.csv", code());
    here.write("set/decks/bad.txt", "\n2 Firebal");
    assert_eq!(here.run("deck --list --json --pack set").json().as_array().unwrap().len(), 13);
    assert_eq!(here.run("deck mine --json --pack set").json()["hero"], "rogue");
    assert_eq!(here.run("deck handlock --json --pack set").json()["hero"], "rogue");
    here.run("deck bad --pack set").fails(1, "bad.txt:2:1: unknown card `Firebal`");
}

#[test]
fn what_is_no_legal_deck_is_refused_with_its_cause() {
    let here = Folder::new();
    here.run("deck miracle-rouge").fails(1, "did you mean `miracle-rogue`?");
    here.run("deck lost.txt").fails(1, "cannot read lost.txt: there is no such file");
    here.run(&format!("deck {}", &code()[..40])).fails(1, "cut short");
    for (list, message) in [
        ("3 Fireball", "d.txt:1:1: 3 copies of Fireball, but a deck may hold 2"),
        (
            "2 Fireball\n2 Leeroy Jenkins",
            "d.txt:2:1: 2 copies of Leeroy Jenkins, but a deck may hold 1",
        ),
        ("2 Fireball\n1 Sap", "d.txt:2:1: the class of Sap is rogue, but the deck's is mage"),
        ("2 Fireball\nThe Coin", "d.txt:2:1: The Coin is not collectible"),
        ("2 Fireball", "the deck has 2 cards, but must have 30"),
    ] {
        here.write("d.txt", list);
        here.run("deck d.txt").fails(1, message);
    }
}

#[test]
fn what_people_post_and_trackers_save_is_one_deck_with_the_code_that_it_had() {
    const CODE: &str =
        "AAEDAf0EAA/flQThlQTilQTmlQTnlQTolQStlgSvlgSwlgS2lgTVlgTplgSTogSgowS/owQAAA==";
    let pack = cardwright::packs::load(&["classic"]).unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/decks");
    let files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 7);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        for prefix in ["CS2_", "CORE_CS2_", "VAN_CS2_"] {
            let deck = pack.read_deck("d", &text.replace("CS2_", prefix));
            let deck = deck.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
            assert_eq!((deck.faction(), deck.code(&pack).as_deref()), (Some("mage"), Some(CODE)));
        }
    }
}

#[test]
fn every_classic_card_is_in_the_table_of_printings() {
    let printings = include_str!("../../scripts/cards/classic/printings.rhai");
    for card in cardwright::packs::load(&["classic"]).unwrap().cards() {
        assert!(
            !card.collectible || printings.contains(&format!("\"{}\": ", card.key)),
            "{}",
            card.key
        );
    }
}

#[test]
fn a_pack_may_use_the_word_aliases_and_a_later_printings_id_for_its_own_ends() {
    let here = Folder::new();
    let script = r#"
        attribute("aliases");
        fn aliases(a, b) { a + b }
        minion("Mine").id(69543).cost(aliases(1, 2)).stats(1, 1);
    "#;
    here.write("mine.rhai", script);
    let cards = here.run("cards Mine --json --pack mine.rhai").json();
    assert_eq!(crate::card(&cards, "Mine").unwrap()["cost"], 3);
    here.write("d.txt", "[69543, 69543, 69543]");
    here.run("deck d.txt --pack mine.rhai").fails(1, "3 copies of Mine");
}

#[test]
fn a_file_or_argument_in_a_format_that_is_not_supported_is_named() {
    let here = Folder::new();
    for (bytes, format) in [
        (&b"\x89PNG\r\n\x1a\n\0\0"[..], "a PNG image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image"),
        (b"%PDF-1.7\n", "a PDF document"),
        (b"PK\x03\x04\x14\0", ".xlsx"),
    ] {
        here.write("deck.txt", bytes);
        here.run("deck deck.txt").fails(1, format);
    }
    here.run("deck https://example.com/decks/1").fails(1, "a link (URL)");
    here.run("deck CEBAIAIFB4WDANQIAEAQGDAUDAQSIJZUAIAQCAIEAEAQKBIA").fails(1, "another game's");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let here = Folder::new();
    let name = std::ffi::OsStr::from_bytes(b"d\xe9ck.txt");
    std::fs::write(here.path("").join(name), code()).unwrap();
    let run = |command: &str| {
        Outcome::of(here.command(command).arg(name).env("CARDWRIGHT_STATE", "state"))
    };
    assert_eq!(run("deck --json").json()["hero"], "rogue");
    assert_eq!(run("sim --games 2 --json").json()["games"], 2);
    assert!(run("--bot off --decks").succeeds().contains("Valeera"));
    here.write("game.scenario", run("sim --record 1").succeeds());
    here.run("run game.scenario").succeeds();
}

#[test]
fn a_patch_that_makes_a_deck_illegal_is_blamed() {
    let here = Folder::new();
    here.write("nerf.rhai", r#"patch("Leeroy Jenkins").token();"#);
    for decks in ["", "miracle-rogue"] {
        for message in
            ["without the patch nerf.rhai, but not with it", "Leeroy Jenkins is not collectible"]
        {
            here.run(&format!("compare {decks} --patch nerf.rhai")).fails(1, message);
        }
    }
}

//! A file as people have it gives the same cards as a clean one.

use crate::*;

#[test]
fn a_row_is_a_card() {
    let pack = load(&[source(SCRIPT, CLEAN)]);
    let expected = serde_json::json!({
        "name": "Épée Bearer", "key": "Épée Bearer", "type": "ally", "collectible": true, "text": "", "ids": [], "scripted": false,
        "keywords": ["guard", "first strike"], "cost": 2, "attack": 3, "health": 4, "tribe": "elf", "copies": 2,
    });
    assert_eq!(card(&pack, "Épée Bearer"), expected);
    assert_eq!(card(&pack, "Zap")["text"], "Deal 3 damage; then, \"rest\".");
    assert_eq!(health_after(&pack, "Zap"), "17");
}

#[test]
fn separators_numbers_and_clutter_change_nothing() {
    let text = "\"Deal {Power} damage; then, \"\"rest\"\".\"";
    for sheet in [
        format!(
            "sep=;\nMy cards, second draft;;\n\n;;\nQTY;Card Name;TYPE;Cost (mana);ATK;HP;Power;Tribe;Guard;First-Strike;Rules text;Notes\n2,0;Épée Bearer ;Ally;2,00;+3;4;-;ELF;x;WAHR;;#REF!\n\n;;;;;;;;FALSCH;;;\n3x;Zap;Tricks;1;;;3,0;;;nein;{text};\n5;Total;;3\n"
        ),
        format!(
            "\tname\ttype\tcost\tstats\tpower\ttribe\tkeywords\ttext\tcount\r\n\t# Allies\r\n\tE\u{301}pe\u{301}e Bearer\tally\t2.0\t3/4\t\telf\tGuard First Strike\t\t2\r\n\tname\ttype\tcost\tstats\tpower\ttribe\tkeywords\ttext\tcount\r\n\tZap\ttrick\t1\t\t3.0\t\t\t{text}\t3\r\n"
        ),
        format!(
            "name, type, cost, attack, health, power, tribe, keywords, text, copies\nÉpée Bearer, ally, 2, 3, 4, , elf, guard/first_strike, , 2\nZap, trick, 1, , , 3, , , {text}, 3"
        ),
    ] {
        assert_as_clean(sheet);
    }
}

#[test]
fn so_does_the_encoding() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_as_clean(utf16);
    assert_as_clean(format!("\u{feff}{}", CLEAN.replace('\n', "\r")));
    assert_as_clean(CLEAN.chars().map(|c| c as u8).collect::<Vec<_>>());

    let russian = "name;type;text\nОгненный шар;trick;Наносит три единицы урона противнику\n";
    let bytes: Vec<u8> = russian
        .chars()
        .map(|c| if c.is_ascii() { c as u8 } else { (c as u32 - 0x350) as u8 })
        .collect();
    assert_eq!(
        cards(&load(&[source(r#"sheet("cards.csv");"#, &bytes)]))[0]["name"],
        "Огненный шар"
    );
    assert!(warnings(r#"sheet("cards.csv");"#, &bytes)[0].contains("was read as windows-1251"));
}

#[test]
fn every_built_in_pack_reads_back_as_it_was_written() {
    for name in cardwright::packs::built_in_names() {
        let mut sources = cardwright::packs::Packs::resolve([&name]).unwrap().sources().unwrap();
        let pack = load(&sources);
        let sheet = pack.sheet(&pack.cards());
        sources.push(Source::new("edited").sheet("edited.csv", sheet.clone()));
        let again = load(&sources);
        assert_eq!(cards(&again), cards(&pack), "{name}");
        assert_eq!(again.sheet(&again.cards()), sheet, "{name}");
    }
}

#[test]
fn awkward_values_read_back_and_never_run() {
    let declared = r#"attribute("tag");"#;
    let script = r#"
        trick("=HYPERLINK(1)").text("+1 Card;-2 cost\n@you, {cost} and \"{T}\"").cost(2).tag("007");
        trick("'Tis; =x").key("-key").token().id(5, 6).tag("12").art("art/x.png");
        ally("Elf").stats(0, 1).tribe(["elf", "orc"]).first_strike().long_reach(2).tag([1, "a", true]);
        trick("Dash").tag("-"); trick("Minus").tag(-4); trick("Flag").tag(false); trick("Sum").tag("=1+1");
    "#;
    let pack = load(&[source(&format!("{declared}{script}"), "")]);
    let sheet = pack.sheet(&pack.cards());
    assert_eq!(
        cards(&load(&[source(&format!(r#"{declared} sheet("cards.csv");"#), &sheet)])),
        cards(&pack),
        "{sheet}"
    );
    let cells = sheet.split([',', ';']).map(|cell| cell.trim_start_matches('"'));
    assert_eq!(
        cells.filter(|cell| cell.starts_with(['=', '+', '-', '@'])).collect::<Vec<_>>(),
        ["-4"]
    );
}

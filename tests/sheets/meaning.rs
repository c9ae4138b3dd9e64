//! What scripts and games make of rows.

use crate::*;

const BOLTS: &str = "name,type,power,behaviour,text,copies\nZap,trick,2,bolt,,2\nBlast,trick,5,\"Bolt, rare\",,\nGone,trick,1,,,0\n";
const BEHAVIOURS: &str = r#"
    behaviour("bolt").cast(|| damage(foe, me.power)).text("{name} deals {power}, not {{power}} or {T}.");
    behaviour("rare").guard();
"#;

#[test]
fn a_behaviour_serves_many_rows_and_a_patch_reaches_the_text() {
    let pack = load(&[source(
        &format!(r#"patch("Zap").power(4); {BEHAVIOURS} sheet("cards.csv");"#),
        BOLTS,
    )]);
    assert_eq!(
        [health_after(&pack, "Zap"), health_after(&pack, "Blast"), health_after(&pack, "Gone")],
        ["16", "15", "20"]
    );
    assert_eq!(card(&pack, "Zap")["text"], "Zap deals 4, not {power} or {T}.");
    assert_eq!(card(&pack, "Blast")["keywords"][0], "guard");
    assert!(pack.sheet(&pack.cards()).contains("\"Bolt, rare\""));
}

#[test]
fn a_script_may_declare_a_card_that_has_a_row() {
    let script =
        r#"trick("Zap").cost(9).guard().cast(|| damage(foe, me.power)); sheet("cards.csv");"#;
    let pack = load(&[source(script, "name,cost,power,keywords\nZap,1,6,\n")]);
    let zap = card(&pack, "Zap");
    assert_eq!(
        (&zap["cost"], &zap["keywords"][0], health_after(&pack, "Zap").as_str()),
        (&1.into(), &"guard".into(), "14")
    );
}

#[test]
fn copies_are_a_deck_or_a_stock_or_only_a_number() {
    let sizes = |script: &str| {
        let pack = load(&[source(&format!("{BEHAVIOURS} {script}"), BOLTS)]);
        value_of(
            &mut Game::new(&pack, &Setup::default()).unwrap(),
            "[p1.deck.len(), p2.deck.len(), game.market.len()]",
        )
    };
    assert_eq!(sizes(r#"sheet("cards.csv");"#), "[3, 3, 0]");
    assert_eq!(sizes(r#"sheet("cards.csv"); patch("Zap").copies(5);"#), "[6, 6, 0]");
    assert_eq!(sizes(r#"sheet("cards.csv").stocks("market");"#), "[0, 0, 3]");
    assert_eq!(sizes(r#"sheet("cards.csv"); zone("deck").common();"#), "[3, 3, 0]");
    assert_eq!(
        sizes(r#"sheet("cards.csv"); measure("copies", |p| p.hand[0].copies);"#),
        "[0, 0, 0]"
    );
}

#[test]
fn a_script_says_what_headings_and_types_are() {
    let script = r#"sheet("./cards.csv").of_type("ally").column("Titel", "name").column("Kraft", "attack").column("Text", "");"#;
    let pack = load(&[source(
        script,
        "Titel;Kraft;Health;Keywords;Text;Count\nRitter;2;3;Guard, Long Reach (2);no;7\n",
    )]);
    let knight = card(&pack, "Ritter");
    assert_eq!([&knight["attack"], &knight["long_reach"], &knight["copies"]], [2, 2, 7]);
    assert_eq!([&knight["type"], &knight["text"]], ["ally", ""]);
}

#[test]
fn a_count_in_a_text_is_no_number_of_copies() {
    let pack = load(&[source(
        r#"sheet("cards.csv");"#,
        "name,type,count,text\nStudy,trick,2,Draw {count}.\n",
    )]);
    assert_eq!(
        (card(&pack, "Study")["text"].as_str(), pack.deck_names().len()),
        (Some("Draw 2."), 0)
    );
}

#[test]
fn only_the_cells_that_count_change_the_fingerprint() {
    let fingerprint = |sheet: String| load(&[source(SCRIPT, sheet)]).fingerprint();
    assert_ne!(fingerprint(CLEAN.to_owned()), fingerprint(CLEAN.replace(",1,,,3,", ",1,,,4,")));
    assert_eq!(
        fingerprint(CLEAN.to_owned()),
        fingerprint(CLEAN.replace("copies\n", "copies,notes\n").replace(",2\n", ",2,hm\n"))
    );
}

#[test]
fn a_pack_may_keep_the_new_words_for_its_own() {
    let script = r#"card_type("sheet"); card_type("behaviour"); sheet("Paper"); behaviour("Kind"); fn column(x) { x }"#;
    let pack = load(&[source(script, CLEAN)]);
    assert_eq!(
        pack.cards().iter().map(|card| card.kind.as_str()).collect::<Vec<_>>(),
        ["sheet", "behaviour"]
    );
}

//! Completion and signatures, most of them in text that does not parse.

use crate::{Editor, edited};

const OWN: &str = r#"keyword("sly"); event("whisper"); filter_word("very big", "attack>=6"); fn sweep(whom, harm) { damage(whom, harm) }"#;

#[test]
fn what_is_offered_depends_on_the_place() {
    let mut editor = Editor::with(&[("set/words.rhai", OWN)], &[]);
    for (text, wanted, unwanted) in [
        ("§", "minion sweep zone", "damage me"),
        (r#"minion("A").§"#, "battlecry cost sly", "limit damage"),
        ("minion(\"A\").cost(1)\n    .§\n    .text(\"a\");", "stats", "limit"),
        (r#"zone("x").li§"#, "limit", "battlecry"),
        (r#"spell("A").cast(|| { let mine = 1; da§"#, "damage me mine sweep", "zone"),
        (r#"spell("A").cast(|| damage("enemy §"#, "minion sly attack", "whisper Wisp"),
        (r#"spell("A").cast(|| sweep("my §"))"#, "minion", "whisper"),
        (r#"spell("A").cast(|| { if exists(["§"#, "hand Wisp", "whisper"),
        (r#"minion("A").after("§"#, "whisper summon", "minion"),
        (r#"minion("A").after("summon", "my §");"#, "other", "summon"),
        (r#"spell("A").cast(|| summon("§"))"#, "Wisp", "minion"),
        (r#"spell("A").cast(|| then("§"#, "main", "summon"),
        (r#"spell("A").cast(|| grant(me, "§"#, "sly taunt", "minion"),
        (r#"spell("A").cast(|| buff(me, 1, 1, "§"));"#, "forever", "taunt"),
        (r#"spell("A").cast(|| buff(me, #{ §"#, "attack divine_shield", "zone"),
        (r#"spell("A").cast(|| { if me.zone == "§" {} });"#, "graveyard", "minion"),
        (r#"spell("A").class("§"#, "mage", "beast"),
        (r#"spell("A").cast(target("minion", |t| t.§"#, "health sly", "mana"),
        (r#"spell("A").cast(|| say(`${you.§}`));"#, "mana hand", "neighbors"),
        (r#"minion("A").after("damage", || event.§)"#, "amount", "health"),
        (r#"spell("A").text("§");"#, "", "minion damage"),
        ("// §", "", "minion"),
    ] {
        let items = editor.ask("completion", "set/cards.rhai", text);
        let has = |name: &str| items.as_array().unwrap().iter().any(|item| item["label"] == name);
        assert!(wanted.split_whitespace().all(has), "{text} lacks one of: {wanted}");
        assert!(!unwanted.split_whitespace().any(has), "{text} has one of: {unwanted}");
    }
}

#[test]
fn an_offer_replaces_just_what_was_typed_of_it() {
    let mut editor = Editor::with(&[("set/words.rhai", OWN)], &[]);
    let start = "sandbox\nadd p1 hand Fireball as bolt\nadd p1 board Wisp as wisp\n";
    for (file, text, label, done) in [
        (
            "cards.rhai",
            r#"fn f() { cards("é😀 ve§ hand") }"#,
            "very big",
            r#"fn f() { cards("é😀 very big hand") }"#,
        ),
        (
            "cards.rhai",
            r#"fn f() { summon("Chillwind Y§") }"#,
            "Chillwind Yeti",
            r#"fn f() { summon("Chillwind Yeti") }"#,
        ),
        (
            "tests/a.scenario",
            r#"add p2 hand "Chill§" as y"#,
            "Chillwind Yeti",
            r#"add p2 hand "Chillwind Yeti" as y"#,
        ),
        ("tests/a.scenario", "rej§", "reject", "reject"),
        ("tests/a.scenario", "play F§", "Fireball", "play Fireball"),
        ("tests/a.scenario", "expect 1 == wi§", "wisp", "expect 1 == wisp"),
        ("tests/a.scenario", "expect wisp.hea§", "health", "expect wisp.health"),
        ("tests/a.scenario", r#"expect count("my sl§"#, "sly", r#"expect count("my sly"#),
        ("decks/a.txt", "2x Chillwind Y§", "Chillwind Yeti", "2x Chillwind Yeti"),
    ] {
        let start = if file.ends_with("scenario") { start } else { "" };
        let items = editor.ask("completion", &format!("set/{file}"), &format!("{start}{text}"));
        let item =
            items.as_array().unwrap().iter().find(|item| item["label"] == label).expect(text);
        assert_eq!(
            edited(&format!("{start}{text}"), &[item["textEdit"].clone()]),
            format!("{start}{done}")
        );
    }
}

#[test]
fn a_signature_follows_the_argument_that_is_being_typed() {
    let mut editor = Editor::with(&[("set/words.rhai", OWN)], &[]);
    for (text, label, argument) in [
        (r#"spell("A").cast(|| damage(["a, b", |x, y| 1], §"#, "damage(cards, number)", 1),
        (r#"spell("A").cast(|| sweep(§))"#, "sweep(whom, harm)", 0),
        (r#"spell("A").cast(|| me.damage(§"#, "damage(cards, number)", 1),
        (r#"minion("A").after("summon", §"#, "card.after(event, filter?, effect)", 1),
        (r#"action("a").cards(§"#, "action.cards(word?, filter, number, number?)", 0),
    ] {
        let help = editor.ask("signatureHelp", "set/cards.rhai", text);
        assert_eq!(
            (&help["signatures"][0]["label"], &help["activeParameter"]),
            (&label.into(), &argument.into()),
            "{text}"
        );
    }
}

//! Hover, definitions, references, renaming and the outline.

use std::fs;

use serde_json::json;

use crate::{Editor, bytes, edited, uri};

const WORDS: &str = "// Doubles a number.\nfn twice(n) { n * 2 }\nkeyword(\"sly\");\ncounter(\"luck\");\neffect(\"Hex Mark\").aura(\"self\", \"sly\");\n";
const CARDS: &str = r#"minion("Imp Lord").cost(1).stats(1, 2).sly().text("Imp Lord is sly.").battlecry(|| {
    let n = twice(me.luck);
    damage("enemy !sly luck>1", n);
    attach(me, "Hex Mark");
    switch me.name { "Imp Lord" => summon("Wisp") }
});
"#;
const SCENARIO: &str = r#"scenario the lord
sandbox
add p1 hand Imp Lord as lord
set lord.luck = twice(1)
play "Imp Lord"
expect lord.name == "Imp Lord" && lord.luck == 2 && count("my sly") == 1 && lord.has("Hex Mark")
scenario another
sandbox
add p1 hand Wisp as lord
"#;
const FILES: [(&str, &str); 4] = [
    ("set/words.rhai", WORDS),
    ("set/cards.rhai", CARDS),
    ("set/tests/a.scenario", SCENARIO),
    ("set/decks/a.txt", "2x (1) Imp Lord\n2 Imp Master\n"),
];

fn at(text: &str, word: &str) -> String {
    text.replacen(word, &format!("§{word}"), 1)
}

#[test]
fn hover_gives_the_reference_the_card_or_the_declaration() {
    let mut editor = Editor::with(&FILES, &[]);
    for (file, word, part) in [
        (1, "damage", "damage(cards, number)"),
        (1, "battlecry", "card.battlecry(effect)"),
        (1, "enemy", "another side"),
        (1, "twice", "Doubles a number."),
        (1, "Wisp", "attack 1, class neutral, cost 0, health 1"),
        (2, "Imp Lord", "Imp Lord is sly."),
        (2, "lord.name", "**Imp Lord** · minion"),
        (2, "expect", "fail unless"),
        (3, "Master", "**Imp Master**"),
    ] {
        let hover = editor.ask("hover", FILES[file].0, &at(FILES[file].1, word));
        assert!(hover["contents"]["value"].as_str().expect(word).contains(part), "{hover}");
    }
    let broken = editor.ask("hover", "set/cards.rhai", "spell(\"A\").cast(|| §damage(");
    assert!(broken.to_string().contains("damage(cards, number)"));
}

#[test]
fn a_definition_is_found_from_any_file_even_in_a_built_in_pack() {
    let mut editor = Editor::with(&FILES, &[]);
    for (file, word, there, line) in [
        (1, "sly luck", "words.rhai", "keyword(\"sly\");"),
        (1, "Hex Mark", "words.rhai", "effect("),
        (1, "n);", "cards.rhai", "    let n"),
        (1, "Wisp", "plain.rhai", "minion(\"Wisp\")"),
        (2, "twice", "words.rhai", "fn twice"),
        (2, "lord.luck", "a.scenario", "add p1 hand Imp Lord"),
        (3, "Imp Lord", "cards.rhai", "minion(\"Imp Lord\")"),
    ] {
        let place = editor.ask("definition", FILES[file].0, &at(FILES[file].1, word))[0].clone();
        let path = place["uri"]
            .as_str()
            .expect(word)
            .replace("file://", "")
            .replace("%20", " ")
            .replace("%C3%A4", "ä");
        let text = fs::read_to_string(&path).unwrap();
        let start = text[..bytes(&text, &place["range"]).start].rfind('\n').map_or(0, |at| at + 1);
        assert!(path.ends_with(there) && text[start..].starts_with(line), "{word}: {place}");
    }
}

#[test]
fn a_rename_changes_every_mention_and_nothing_else() {
    let renamed = |file: usize, word: &str, name: &str| {
        let mut editor = Editor::with(&FILES, &[]);
        let marked = at(FILES[file].1, word);
        let edit = editor.ask_with("rename", FILES[file].0, &marked, json!({ "newName": name }));
        let edits = |file: &str| {
            edit["changes"][uri(&editor.path(file))].as_array().cloned().unwrap_or_default()
        };
        let count: usize = FILES.iter().map(|(file, _)| edits(file).len()).sum();
        let texts = FILES.map(|(file, text)| edited(text, &edits(file)));
        assert_eq!(
            editor.ask("references", FILES[file].0, &marked).as_array().unwrap().len(),
            count
        );
        texts
    };
    let replaced = |pairs: &[(&str, &str)]| {
        FILES.map(|(_, text)| {
            pairs.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
        })
    };
    let card = [
        ("Imp Lord", "Imp Queen"),
        ("Imp Queen is", "Imp Lord is"),
        ("hand Imp Queen", "hand \"Imp Queen\""),
    ];
    assert_eq!(renamed(3, "Imp Lord", "Imp Queen"), replaced(&card));
    let keyword = [("sly", "very shy"), (".very shy(", ".very_shy("), ("is very shy", "is sly")];
    assert_eq!(renamed(0, "sly", "very shy"), replaced(&keyword));
    assert_eq!(renamed(2, "luck", "fate"), replaced(&[("luck", "fate")]));
    assert_eq!(renamed(1, "twice", "double"), replaced(&[("twice", "double")]));
    assert_eq!(renamed(1, "Hex Mark", "Curse"), replaced(&[("Hex Mark", "Curse")]));
    assert_eq!(renamed(1, "n);", "harm"), replaced(&[("let n", "let harm"), (", n)", ", harm)")]));
    assert_eq!(
        renamed(2, "lord.name", "boss"),
        replaced(&[("Lord as lord", "Lord as boss"), ("lord.", "boss.")])
    );
}

#[test]
fn a_variable_inside_a_text_is_told_from_one_of_the_same_name_outside() {
    let text = "fn sum() { let n = 5; say(n); say(`{n} ${[#{ a: 1 }].map(|§n| n.a)} n ${n}`); }";
    let (mut editor, name) = (Editor::new(), json!({ "newName": "it" }));
    let edit = editor.ask_with("rename", "set/cards.rhai", text, name);
    let edits = edit["changes"][uri(&editor.path("set/cards.rhai"))].as_array().unwrap();
    assert_eq!(edited(&text.replace('§', ""), edits), text.replace("§n| n", "it| it"));
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let mut editor = Editor::with(&FILES, &[]);
    for (word, name, why) in [
        ("Wisp", "Mote", "not declared by name in a script of this pack"),
        ("Imp Lord", "Fireball", "already means"),
        ("twice", "damage", "already means"),
        ("twice", "two times", "cannot be the name"),
        ("twice", "if", "would have a mistake"),
        ("cost", "price", "the engine knows"),
    ] {
        let refusal = editor.ask_with(
            "rename",
            "set/cards.rhai",
            &at(CARDS, word),
            json!({ "newName": name }),
        );
        assert!(
            refusal["message"].as_str().is_some_and(|it| it.contains(why)),
            "{word}: {refusal}"
        );
    }
}

#[test]
fn an_outline_has_what_a_file_declares() {
    let mut editor = Editor::with(&FILES, &[]);
    let names = FILES.map(|(file, text)| {
        let symbols = editor.ask("documentSymbol", file, text);
        symbols
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(", ")
    });
    assert_eq!(
        names,
        ["twice, sly, luck, Hex Mark", "Imp Lord", "the lord, another", "Imp Lord, Imp Master"]
    );
}

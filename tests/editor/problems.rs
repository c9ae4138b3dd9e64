//! Problems as one types, their quick fixes, and finding the pack.

use serde_json::json;

use crate::{Editor, edited, uri};

const GAME: &str = r#"zone("hand"); card_type("tree"); keyword("old"); action("rest").finishes(); stage("main").moves(["rest"]); turn(["main"]);"#;

#[test]
fn a_slip_is_marked_on_its_word_in_unsaved_text_and_fixed_at_a_click() {
    let mut editor = Editor::new();
    let card =
        |effect: &str| format!("\u{feff}spell(\"Éclair 😀\").cost(1).cast(|| {effect});\r\n");
    for (wrong, word, right) in [
        (r#"damage("enemy minon", 1)"#, "minon", r#"damage("enemy minion", 1)"#),
        (r#"summon("Chillwind Yeto")"#, "Chillwind Yeto", r#"summon("Chillwind Yeti")"#),
        ("dammage(foe.hero, 1)", "dammage", "damage(foe.hero, 1)"),
        ("say(me.divine_sheld)", "divine_sheld", "say(me.divine_shield)"),
        (r#"grant(me, "divine sheld")"#, "divine sheld", r#"grant(me, "divine shield")"#),
    ] {
        assert_eq!(editor.words_at_fault("set/cards.rhai", &card(wrong)), [word]);
        let uri = uri(&editor.path("set/cards.rhai"));
        let range = editor.client.problems[&uri][0]["range"].clone();
        let asked = json!({ "textDocument": { "uri": uri }, "range": range, "context": { "diagnostics": [] } });
        let actions = editor.client.ask("textDocument/codeAction", asked);
        assert_eq!(
            edited(&card(wrong), actions[0]["edit"]["changes"][&uri].as_array().unwrap()),
            card(right)
        );
        assert_eq!(editor.words_at_fault("set/cards.rhai", &card(right)), [""; 0]);
    }
}

#[test]
fn a_half_typed_statement_hides_no_other_problem() {
    let text =
        "spell(\"A\").cost(1).cast(|| damage(\nspell(\"B\").cost(1).after(\"sumon\", || {});";
    assert_eq!(Editor::new().words_at_fault("set/cards.rhai", text), ["(", "sumon"]);
    let text = text.replace("damage(", "say(`a ${me.cost b`));");
    assert!(Editor::new().words_at_fault("set/cards.rhai", &text).contains(&"sumon".to_owned()));
}

#[test]
fn edits_by_range_are_applied_in_utf16_units() {
    let mut editor = Editor::new();
    let at = editor.client.type_in(&editor.path("set/cards.rhai"), "spell(\"😀\").cos§t(1);");
    let change =
        json!({ "range": { "start": at["position"], "end": at["position"] }, "text": "s" });
    let document = json!({ "uri": at["textDocument"]["uri"], "version": 99 });
    editor.client.tell(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    );
    assert!(editor.marked("set/cards.rhai")[0].1.contains("`cosst`"));
}

#[test]
fn a_file_is_read_with_its_own_pack() {
    let files = [
        ("wood/game.rhai", GAME),
        ("wood/trees/oaks.rhai", r#"tree("Oak").old();"#),
        ("set/a.rhai", "fn two() { 2 }"),
    ];
    let mut editor = Editor::with(&files, &[]);
    assert_eq!(
        editor.words_at_fault("wood/trees/new.rhai", r#"tree("Elm").old(); minion("Imp");"#),
        ["minion"]
    );
    assert_eq!(
        editor
            .words_at_fault("set/deep/b.rhai", r#"minion("Big").cost(two()).stats(1, 1).rush();"#),
        ["rush"]
    );
    assert_eq!(editor.words_at_fault("fresh/game.rhai", GAME), [""; 0]);

    // A change in one file shows in another that is not open, and goes when it is undone.
    editor.client.type_in(&editor.path("wood/game.rhai"), &GAME.replace("old", "bold"));
    assert_eq!(editor.marked("wood/trees/oaks.rhai")[0].0, "old");
    editor.client.tell(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": uri(&editor.path("wood/game.rhai")) } }),
    );
    assert_eq!(editor.marked("wood/trees/oaks.rhai"), []);

    let mut editor = Editor::with(&files, &["--pack", "modern"]);
    assert_eq!(
        editor.words_at_fault("set/a.rhai", r#"minion("Big").cost(1).stats(1, 1).rush();"#),
        [""; 0]
    );
}

#[test]
fn scenarios_and_decks_have_their_slips_marked_too() {
    let mut editor = Editor::new();
    let scenario = "sandbox\nadd p1 bord Wispp as w\nplya w\nplay \"Firebal\"\nexpect w.helth == count(\"my minon\") && winner == () # é\n";
    let mut words = editor.words_at_fault("set/tests/a.scenario", scenario);
    words.sort();
    assert_eq!(words, ["Firebal", "Wispp", "bord", "helth", "minon", "plya"]);
    assert_eq!(
        editor.words_at_fault("set/decks/mine.txt", "2x Wisp\n2x (4) Chillwind Yeto\n"),
        ["Chillwind Yeto"]
    );
}

#[test]
fn saving_a_script_marks_the_line_of_a_scenario_that_now_fails_and_writes_nothing() {
    let zap = |harm: u32| format!("spell(\"Zap\").cost(1).cast(|| damage(foe.hero, {harm}));");
    let scenario = "sandbox\nadd p1 hand Zap\nsave out.json\nload out.json\nplay Zap\n  expect p2.hero.health == 28\n";
    let mut editor =
        Editor::with(&[("set/cards.rhai", &zap(2)), ("set/tests/zap.scenario", scenario)], &[]);
    let mut save = |harm: u32| {
        editor.write("set/cards.rhai", &zap(harm));
        let place = editor.client.type_in(&editor.path("set/cards.rhai"), &zap(harm));
        editor.client.tell("textDocument/didSave", place);
        while !editor.client.receive()["params"]["uri"]
            .as_str()
            .is_some_and(|it| it.ends_with(".scenario"))
        {}
        editor.marked("set/tests/zap.scenario")
    };
    let (line, message) = save(3).remove(0);
    assert_eq!(line, "expect p2.hero.health == 28");
    assert!(message.contains("left:  27"), "{message}");
    assert_eq!(save(2), []);
    assert!(!editor.path("out.json").exists());
}

#[test]
fn a_pack_that_lies_in_a_folder_called_decks_has_only_its_own_decks() {
    let mut editor =
        Editor::with(&[("decks/set/decks/one.txt", ""), ("decks/set/cards.rhai", "")], &[]);
    assert!(!editor.words_at_fault("decks/set/decks/one.txt", "2 Firebal").is_empty());
    editor.client.type_in(&editor.path("decks/set/notes.txt"), "2 Firebal");
    editor.client.settle();
    assert!(!editor.client.problems.contains_key(&uri(&editor.path("decks/set/notes.txt"))));
}

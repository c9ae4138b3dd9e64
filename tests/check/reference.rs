use std::collections::BTreeSet;
use std::path::Path;

use cardwright_engine::{HelpEntry, Pack, Source, reference_page};

use crate::cardwright;

/// The entries of a game with nothing of its own, on the kernel and on the duel.
fn built_in_entries() -> Vec<HelpEntry> {
    let kernel = r#"stage("main", || ()); turn(["main"]);"#;
    let duel = r#"rules("duel", #{ max_mana: 1, first_hand: 1, second_hand: 1, fatigue: 1 });"#;
    let entries =
        |game| Pack::load(&[Source::new("bare").script("game.rhai", game)]).unwrap().reference();
    // The general reference leaves `rules` to the module that it asks for.
    let general = entries(kernel).into_iter().filter(|entry| entry.name != "rules");
    general.chain(entries(duel)).filter(|entry| entry.kind != "move").collect()
}

#[test]
fn everything_built_in_has_help_and_an_example_that_uses_it() {
    let is_shown = |entry: &HelpEntry| {
        entry.example.as_ref().is_some_and(|example| {
            let text = format!("{}{}", example.script, example.scenario).replace('_', " ");
            text.contains(&entry.name.replace('_', " ")) && example.scenario.contains("expect ")
        })
    };
    let lacking: Vec<_> = built_in_entries()
        .into_iter()
        .filter(|entry| !is_shown(entry))
        .map(|entry| entry.usage)
        .collect();
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn the_page_has_nothing_that_the_engine_lacks() {
    let entries = built_in_entries();
    let page = reference_page();
    let is_current = |line: &str| {
        entries.iter().any(|entry| line.ends_with(&format!("({}): {}", entry.kind, entry.help)))
    };
    assert_eq!(
        page.lines().filter(|line| line.starts_with("- ") && !is_current(line)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_example_runs() {
    let examples = built_in_entries().into_iter().filter_map(|entry| entry.example);
    for (game, script, sheet, scenario) in examples
        .map(|example| (example.game, example.script, example.sheet, example.scenario))
        .collect::<BTreeSet<_>>()
    {
        let files = [
            ("game/game.rhai", game),
            ("example.rhai", script),
            ("cards.csv", sheet),
            ("commands", &format!("sandbox\n{scenario}")),
        ];
        let (status, _, errors) =
            cardwright("run commands --pack game --pack example.rhai", &files);
        assert_eq!(status, 0, "{scenario}\n{errors}");
    }
}

#[test]
fn the_page_in_the_docs_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, reference_page()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(
        stored == reference_page().replace('\r', ""),
        "run `UPDATE_REFERENCE=1 cargo test --test check reference`"
    );
}

#[test]
fn the_guide_to_cards_runs() {
    let guide = include_str!("../../docs/cards.md").replace('\r', "");
    let blocks = |language: &str| {
        let fence = format!("```{language}\n");
        guide
            .split(&fence)
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .collect::<String>()
    };
    let (script, scenario) = (blocks("rhai"), blocks("scenario"));
    assert!(scenario.matches("expect ").count() >= 6);
    let (status, _, errors) = cardwright(
        "run commands --pack guide.rhai",
        &[("guide.rhai", &script), ("commands", &scenario)],
    );
    assert_eq!(status, 0, "{errors}");
}

#[test]
fn help_knows_what_is_built_in_and_what_a_pack_adds() {
    let commands =
        "help target_random\nhelp zone.limit\nhelp warded\nhelp raiding\nhelp this turn\n";
    let (status, output, errors) =
        cardwright("run commands --pack skirmish", &[("commands", commands)]);
    assert_eq!(status, 0, "{errors}");
    for words in [
        "target_random(filter, effect?, fallback?)",
        "The most cards",
        "A keyword of this game",
        "A filter word of",
        "Until the current",
    ] {
        assert!(output.contains(words), "{words}\n{output}");
    }
}

#[test]
fn definitions_follow_the_pack_and_are_not_loaded_as_a_script() {
    let (_, definitions, _) = cardwright("definitions --pack skirmish", &[]);
    for line in [
        "module static;",
        "fn unit(name: ?) -> ?;",
        "fn draw() -> ?;",
        "fn draw(source: ?, number: ?) -> ?;",
        "fn get reach(card: ?) -> ?;",
    ] {
        assert!(definitions.lines().any(|written| written == line), "{line}");
    }
    assert!(!definitions.contains("fn minion("));
    let (status, _, errors) = cardwright(
        "cards --pack mine",
        &[("mine/cards.rhai", ""), ("mine/cardwright.d.rhai", &definitions)],
    );
    assert_eq!(status, 0, "{errors}");
}

//! Usage, output and `cards`.

use crate::{Folder, Outcome, card};

#[test]
fn wrong_usage_has_status_2() {
    let here = Folder::new();
    here.run("crads").fails(2, "'cards'");
    here.run("cards --jsno").fails(2, "--json");
    here.run("cards --pack").fails(2, "--pack");
    here.run("deck").fails(2, "required");
}

#[test]
fn the_help_has_every_command_in_a_group() {
    let here = Folder::new();
    let (help, script) = (here.run("--help").succeeds(), here.run("completions fish").succeeds());
    let top_level = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let commands: Vec<&str> = top_level.filter_map(|line| line.split('"').nth(3)).collect();
    assert!(commands.len() > 20 && help.contains("\nBalance:\n  sim "), "{commands:?}\n{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(help.contains(&format!("\n  {command} ")), "{command} is in no group");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let here = Folder::new();
    for arguments in ["cards", "cards --json", "deck handlock", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Outcome::of(here.command(arguments).stdout(writer)).succeeds(), "");
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().run(&format!("completions {shell}")).succeeds();
        assert!(["export", "pack", "json"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn cards_have_only_the_facts_that_apply() {
    let cards = Folder::new().run("cards --json").json();
    let facts = |name| {
        let keys =
            ["type", "class", "collectible", "cost", "attack", "health", "durability", "race"];
        keys.iter()
            .filter_map(|key| Some(format!("{key}={}", card(&cards, name)?.get(key)?)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(facts("Fireball"), r#"type="spell" class="mage" collectible=true cost=4"#);
    assert_eq!(
        facts("Bloodfen Raptor"),
        r#"type="minion" class="neutral" collectible=true cost=2 attack=3 health=2 race="beast""#
    );
    assert_eq!(
        facts("Fiery War Axe"),
        r#"type="weapon" class="warrior" collectible=true cost=2 attack=3 durability=2"#
    );
}

#[test]
fn words_narrow_the_list() {
    let listed = Folder::new().run("cards MAGE spell").succeeds();
    assert!(
        listed.contains("Fireball")
            && !listed.contains("Backstab")
            && !listed.contains("Water Elemental"),
        "{listed}"
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let here = Folder::new();
    here.write("odd.rhai", r#"minion("Odd\x1b[2J\u009bOne").cost(1).stats(1, 1);"#);
    for arguments in ["cards --pack odd.rhai", "cards --pack odd.rhai --json"] {
        let listed = here.run(arguments).succeeds();
        assert!(listed.contains("[2J") && !listed.contains(['\u{1b}', '\u{9b}']));
    }
    assert!(
        card(&here.run("cards --pack odd.rhai --json").json(), "Odd\u{1b}[2J\u{9b}One").is_some()
    );
}

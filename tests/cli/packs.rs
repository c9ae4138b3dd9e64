//! `--pack` and `export`.

use std::fs;

use crate::{Folder, Outcome, card};

fn gnat(cost: u32) -> String {
    format!("minion(\"Gnat\").cost({cost}).stats(1, 1);\n")
}

#[test]
fn a_pack_with_no_game_adds_to_the_default() {
    let here = Folder::new();
    here.write("set/bugs/small.rhai", gnat(1));
    for pack in ["set", "./set/", "set/bugs/small.rhai"] {
        let cards = here.run(&format!("cards --json --pack {pack}")).json();
        assert!(card(&cards, "Gnat").is_some() && card(&cards, "Fireball").is_some(), "{pack}");
    }
}

#[test]
fn a_game_that_is_at_hand_but_not_asked_for_is_pointed_out() {
    let here = Folder::new();
    here.run("new mine").succeeds();
    here.run("sim mine").fails(1, "this is classic; to use the game in a folder, give --pack mine");
    here.run("cards Wisp").succeeds();
    here.write("game.rhai", "oops(");
    let Outcome { status, stderr, .. } = here.run("cards Wisp");
    assert_eq!(
        (status, &*stderr),
        (Some(0), "note: this is classic; to use the game in a folder, give --pack .\n")
    );
    here.run("cards --pack leduc").succeeds();
}

#[test]
fn a_pack_with_a_game_stands_alone() {
    let cards = Folder::new().run("--pack skirmish cards --json").json();
    assert!(cards.as_array().unwrap().len() >= 40 && card(&cards, "Chillwind Yeti").is_none());
}

#[test]
fn later_packs_win_on_either_side_of_the_command() {
    let here = Folder::new();
    here.write("one.rhai", gnat(1) + "minion(\"Midge\").cost(1).stats(1, 1);");
    here.write("two.rhai", gnat(2));
    for (arguments, cost) in [
        ("--pack one.rhai --pack two.rhai cards --json", 2),
        ("--pack one.rhai cards --json --pack two.rhai", 2),
        ("cards --pack two.rhai --json --pack one.rhai", 1),
    ] {
        let cards = here.run(arguments).json();
        assert_eq!(card(&cards, "Gnat").unwrap()["cost"], cost, "{arguments}");
        assert!(card(&cards, "Midge").is_some(), "{arguments}");
    }
}

#[test]
fn a_later_built_in_pack_replaces_the_game() {
    let here = Folder::new();
    let expected = here.run("cards --pack skirmish").succeeds();
    for earlier in ["classic", "skirmish"] {
        assert_eq!(
            here.run(&format!("cards --pack {earlier} --pack skirmish")).succeeds(),
            expected
        );
    }
}

#[test]
fn backups_and_tests_are_not_scripts() {
    let here = Folder::new();
    here.write("set/gnat.rhai", gnat(1));
    for clutter in [
        ".gnat.rhai",
        ".git/a.rhai",
        "gnat.rhai~",
        "#gnat.rhai#",
        "tests/a.rhai",
        "verbs.d.rhai",
        "notes.md",
    ] {
        here.write(&format!("set/{clutter}"), "not a script (");
    }
    assert!(card(&here.run("cards --json --pack set").json(), "Gnat").is_some());
}

#[test]
fn scripts_read_the_same_however_they_are_saved() {
    let here = Folder::new();
    let clean = "// Épée\nminion(\"Épée Gnat\").cost(1)\n    .stats(1, 2);\n";
    here.write("set.rhai", clean);
    let expected = here.run("cards --json --pack set.rhai gnat").json();
    assert_eq!(card(&expected, "Épée Gnat").unwrap()["health"], 2);
    let typed = "\u{feff}// Épée\r\nminion(“Épée Gnat”).cost(1)  \r\n\t.stats(1,\u{a0}2);";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    for saved in [typed.as_bytes(), &utf16, &windows] {
        here.write("set.rhai", saved);
        assert_eq!(here.run("cards --json --pack set.rhai gnat").json(), expected);
    }
}

#[test]
fn what_is_no_pack_is_refused_by_name() {
    let here = Folder::new();
    here.write("notes/a.md", "");
    here.write("picture/a.rhai", b"\x89PNG\0\0\0");
    here.write("set/broken.rhai", "\nminion(;");
    here.run("cards --pack clasic").fails(1, "did you mean `classic`?");
    here.run("cards --pack nowhere/at-all").fails(1, "unknown pack `nowhere/at-all`");
    here.run("cards --pack notes").fails(1, "notes is not a pack");
    here.run("cards --pack notes/a.md").fails(1, "a pack is a folder or a .rhai file");
    here.run("cards --pack picture").fails(1, "a.rhai: it is not a text file");
    here.run("cards --pack set").fails(1, "broken.rhai:2:");
    fs::File::create(here.path("huge.rhai")).unwrap().set_len(64_000_001).unwrap();
    here.run("cards --pack huge.rhai").fails(1, "huge.rhai: it is larger than 64 MB");
}

#[cfg(unix)]
#[test]
fn links_may_not_leave_the_pack() {
    use std::os::unix::fs::symlink;
    let here = Folder::new();
    here.write("outside/gnat.rhai", gnat(1));
    here.write("set/gnat.txt", gnat(3));
    symlink("gnat.txt", here.path("set/inner.rhai")).unwrap();
    symlink("set", here.path("alias")).unwrap();
    assert_eq!(card(&here.run("cards --json --pack alias").json(), "Gnat").unwrap()["cost"], 3);
    for (target, link, message) in [
        ("../outside/gnat.rhai", "set/out.rhai", "out.rhai: it is a link out of its pack"),
        ("../outside", "set/out", "out: it is a link out of its pack"),
        ("gone.rhai", "set/lost.rhai", "lost.rhai: it is a link that leads nowhere"),
    ] {
        symlink(target, here.path(link)).unwrap();
        here.run("cards --pack set").fails(1, message);
        fs::remove_file(here.path(link)).unwrap();
    }
}

#[test]
fn the_checkout_that_holds_the_working_directory_is_read_from_disk() {
    let here = Folder::new();
    here.run("export classic scripts/cards/classic").succeeds();
    here.write("scripts/cards/classic/gnat.rhai", gnat(1));
    assert!(card(&here.run("cards --json").json(), "Gnat").is_none());
    here.write("Cargo.toml", "[package]\nname = \"cardwright\"\n");
    assert!(card(&here.run("cards --json").json(), "Gnat").is_some());

    let embedded = Outcome::of(here.command("cards --json").env("CARDWRIGHT_CHECKOUT", "")).json();
    assert!(card(&embedded, "Gnat").is_none() && card(&embedded, "Fireball").is_some());
}

#[test]
fn an_exported_pack_is_the_same_pack() {
    let here = Folder::new();
    for pack in ["classic", "skirmish", "twilight"] {
        assert!(
            here.run(&format!("export {pack} {pack}"))
                .succeeds()
                .contains(&format!("--pack ./{pack}"))
        );
        for command in ["cards --json", "deck --list"] {
            let [copy, original] = ["./", ""]
                .map(|folder| here.run(&format!("{command} --pack {folder}{pack}")).succeeds());
            assert_eq!(copy, original);
        }
    }
}

#[test]
fn an_exported_pack_passes_its_own_snapshots() {
    let here = Folder::new();
    here.run("export skirmish mine").succeeds();
    assert!(here.run("test --pack mine").succeeds().ends_with(" passed, 0 failed\n"));
    assert!(fs::read_dir(here.path("mine/tests/snapshots")).unwrap().next().is_some());
}

#[test]
fn export_overwrites_nothing() {
    let here = Folder::new();
    here.write("mine/game.rhai", "a day's work");
    here.run("export classic mine").fails(1, "mine already exists");
    here.run("export classic mine/game.rhai").fails(1, "already exists");
    assert_eq!(fs::read_to_string(here.path("mine/game.rhai")).unwrap(), "a day's work");
    here.run("export twilihgt other").fails(1, "did you mean `twilight`?");
    assert!(!here.path("other").exists());
}

//! Sheets on disk.

use crate::{Folder, card};

const SET: &str = r#"sheet("data/cards.csv"); patch("Zap").cast(|| damage(foe.hero, me.harm));"#;
const CARDS: &str = "name,type,cost,harm,text\nZap,spell,1,3,Deal {harm} damage.\n";

#[test]
fn a_set_is_listed_alone_and_its_sheet_edited_is_a_patch() {
    let folder = Folder::new();
    folder.write("set/more/cards.rhai", SET);
    folder.write("set/data/cards.csv", CARDS);
    folder.write("set/results.csv", [0, 1, 2]);
    let sheet = folder.run("--pack set cards --csv --from set").succeeds();
    assert_eq!(sheet, "name,type,cost,harm,text\nZap,spell,1,3,Deal {harm} damage.\n");
    assert_eq!(folder.run("--pack set cards --csv --from").succeeds(), sheet);
    assert!(card(&folder.run("--pack set cards --json --from classic").json(), "Zap").is_none());
    folder.run("--pack set cards --from modern").fails(1, "no pack called `modern` is loaded");

    folder.write("edited.csv", sheet.replace(",3,", ",30,"));
    let list = folder.run("deck basic-mage").succeeds().replace("Fireball", "Zap");
    folder.write(
        "zap.txt",
        list.lines()
            .filter(|line| line.starts_with(['#', '1', '2']))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let report = folder
        .run("--pack set compare zap.txt basic-mage --patch edited.csv --games 200 --json")
        .json();
    let change = &report["comparison"]["changes"][0];
    assert_eq!(change["verdict"], "up", "{change}");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_pack_is_refused_but_only_where_sheets_are_used() {
    let folder = Folder::new();
    folder.write("secret.csv", CARDS);
    folder.write("set/cards.rhai", "");
    folder.write("set/data/keep", "");
    std::os::unix::fs::symlink(folder.path("secret.csv"), folder.path("set/data/cards.csv"))
        .unwrap();
    assert!(card(&folder.run("--pack set cards --json").json(), "Wisp").is_some());
    folder.write("set/cards.rhai", SET);
    folder.run("--pack set cards").fails(1, "it is a link out of its pack");
}

#[test]
fn compare_warns_of_a_patch_that_misses_its_column_or_its_card() {
    let folder = Folder::new();
    folder.write("nerf.csv", "name,type,cost,atack\nFirebal,spell,5,1\n");
    let notes = folder.run("compare basic-mage --patch nerf.csv --games 2").stderr;
    assert!(notes.contains("the column `atack` is passed over"), "{notes}");
    assert!(notes.contains("`Firebal` is a new card") && notes.contains("`Fireball`?"), "{notes}");
}

//! A sheet by itself changes the cards before it.

use crate::*;

fn patched(sheet: &str) -> Pack {
    load(&[source(SCRIPT, CLEAN), Source::new("edit").sheet("cards-2.csv", sheet)])
}

fn changed(pack: &Pack) -> Vec<String> {
    pack.pool().into_iter().filter(|card| card.is_newest).map(|card| card.key).collect()
}

#[test]
fn an_edited_copy_changes_effect_and_text_of_only_the_cards_that_differ() {
    let pack = patched(&CLEAN.replace(",1,,,3,", ",1,,,7,"));
    assert_eq!(
        (health_after(&pack, "Zap").as_str(), changed(&pack)),
        ("13", vec!["Zap".to_owned()])
    );
    assert_eq!(card(&pack, "Zap")["text"], "Deal 7 damage; then, \"rest\".");
}

#[test]
fn an_edited_copy_gives_the_cards_that_it_would_in_the_pack() {
    for edited in [
        CLEAN.replace("elf,\"guard, first strike\"", ",guard"),
        CLEAN.replace("ally,2,3,4", "trick,,,").replace(",,2\n", ",New text,\n"),
        CLEAN.to_owned() + "Orc,ally,1,1,1,,orc,,,4\n",
    ] {
        let (pack, direct) = (patched(&edited), load(&[source(SCRIPT, &edited)]));
        assert_eq!(cards(&pack), cards(&direct));
        assert_eq!(pack.deck("cards").unwrap(), direct.deck("cards").unwrap());
    }
}

#[test]
fn a_few_columns_leave_the_rest_and_a_dash_takes_away() {
    let bearer =
        card(&patched("name,cost,attack,tribe,guard\népée bearer,,9,-,no\n"), "Épée Bearer");
    assert_eq!([&bearer["cost"], &bearer["attack"], &bearer["health"]], [2, 9, 4]);
    assert_eq!(
        (&bearer["tribe"], bearer["keywords"].to_string()),
        (&Value::Null, r#"["first strike"]"#.to_owned())
    );
}

#[test]
fn a_row_that_a_new_version_lacks_is_out_of_the_deck() {
    let three = CLEAN.to_owned() + "Orc,ally,1,1,1,,orc,,,4\n";
    let size = |edited: &str| {
        load(&[source(SCRIPT, &three), Source::new("edit").sheet("new.csv", edited)])
            .deck("cards")
            .unwrap()
            .size()
    };
    assert_eq!([size(&three), size(CLEAN), size("name,cost\nZap,2\nOrc,2\n")], [9, 5, 9]);
}

#[test]
fn it_patches_the_cards_of_scripts_too() {
    let with = |sheet: &str| {
        let mut sources =
            cardwright::packs::Packs::resolve(["classic"]).unwrap().sources().unwrap();
        sources.push(Source::new("edit").sheet("edit.csv", sheet));
        Pack::load(&sources)
    };
    let pack = with("name,type,cost,attack,health,keywords\nSludge,minion,1,1,1,taunt\nAbomination,minion,4,4,4,\n").unwrap();
    let abomination = card(&pack, "Abomination");
    assert_eq!((&abomination["cost"], &abomination["scripted"]), (&4.into(), &true.into()));
    assert_eq!(abomination["keywords"].to_string(), r#"["deathrattle"]"#);
    assert_eq!(pack.cards_of(1).len(), 1);
    assert!(
        with("name,cost\nFirebal,3\n")
            .unwrap_err()
            .to_string()
            .contains("did you mean `fireball`?")
    );
    assert!(
        with("name,type\nFireball,minion\n")
            .unwrap_err()
            .to_string()
            .contains("a script declares Fireball as a spell")
    );
}

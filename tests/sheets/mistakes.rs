//! A bad sheet is told once, with its place.

use crate::*;

#[test]
fn a_bad_cell_is_named_by_file_row_and_column() {
    let cases = [
        (
            ("ally,2,3", "ally,two,3"),
            "mine/cards.csv:2:3: row 2, column C (cost): `two` is not a whole number",
        ),
        (
            ("2,3,4", "2,3.5,4"),
            "mine/cards.csv:2:4: row 2, column D (attack): `3.5` is not a whole number",
        ),
        (
            ("2,3,4", "2,3.000,4"),
            "mine/cards.csv:2:4: row 2, column D (attack): `3.000` could have decimals or thousands\n  help: write it with neither",
        ),
        (
            ("2,3,4", "2,-3,4"),
            "mine/cards.csv:2:4: row 2, column D (attack): `attack` needs a number from 0 to 1000000000, but got -3",
        ),
        (
            ("2,3,4", "2,#DIV/0!,4"),
            "mine/cards.csv:2:4: row 2, column D (attack): its formula gives #DIV/0!\n  help: mend the formula",
        ),
        (
            ("2,3,4", "2,,4"),
            "mine/cards.csv:2:1: row 2, column A (name): the ally `Épée Bearer` has no attack\n  help: give it a value in a column headed `attack`",
        ),
        (
            ("Zap,trick", "\n\nZap,trik"),
            "mine/cards.csv:5:2: row 5, column B (type): unknown card type `trik`\n  help: did you mean `trick`?",
        ),
        (
            ("guard,", "gaurd,"),
            "mine/cards.csv:2:8: row 2, column H (keywords): unknown keyword `gaurd`\n  help: did you mean `guard`?",
        ),
        (
            (",,,3,", ",,,,"),
            "mine/cards.csv:3:9: row 3, column I (text): the text of Zap needs its `power`, which is empty",
        ),
        (
            (",,2\n", ",,some\n"),
            "mine/cards.csv:2:10: row 2, column J (copies): `some` is not a number of copies from 0 to 20000",
        ),
        (("Épée Bearer", ""), "mine/cards.csv:2:1: row 2, column A (name): this row has no name"),
        (
            ("Épée Bearer,ally", "ZAP,trick"),
            "mine/cards.csv:3:1: row 3, column A (name): `Zap` is also in row 2\n  help: rename one, or add up their copies",
        ),
    ];
    for ((good, bad), message) in cases {
        assert_eq!(mistakes(SCRIPT, CLEAN.replacen(good, bad, 1)), message);
    }
}

#[test]
fn a_row_that_has_come_apart_is_refused() {
    let script = r#"sheet("cards.csv");"#;
    assert!(
        mistakes(script, "name,type,text\nZap,trick,Draw, then discard\n")
            .contains("row 2, column D: this row has more cells")
    );
    assert!(
        mistakes(script, "name,type,text\nZap,trick,\"Draw\nZip,trick,\"Pass\"\n")
            .contains("row 2: a quotation mark is never closed")
    );
    assert!(
        mistakes(script, "name,type,cost,Cost\nZap,trick,1,2\n")
            .contains("column D (Cost): an earlier column means the same")
    );
    assert!(
        mistakes(script, "name,type,power,text\nZap,trick,1,{power}\nZip,trick,lots,\n")
            .contains("row 3, column C (power): `lots` is not a whole")
    );
    assert!(
        mistakes(script, "name,type,behaviour\nZap,trick,bolt\n")
            .contains("row 2, column C (behaviour): unknown behaviour `bolt`")
    );
}

#[test]
fn a_sheet_that_cannot_be_had_is_the_only_mistake() {
    let first_line = |name: &str, sheet: &[u8]| {
        let told = mistakes(&SCRIPT.replace("cards.csv", name), sheet);
        assert!(!told.contains("unknown"), "{told}");
        told.lines().next().unwrap().split_once(": ").unwrap().1.to_owned()
    };
    let clean = CLEAN.as_bytes();
    assert_eq!(first_line("../cards.csv", clean), "the sheet `../cards.csv` is outside its pack");
    assert_eq!(
        first_line("/mine/cards.csv", clean),
        "the sheet `/mine/cards.csv` is outside its pack"
    );
    assert_eq!(first_line("card.csv", clean), "this pack has no sheet `card.csv`");
    assert_eq!(
        first_line("cards.csv", b"a,b\n1,2\n"),
        "this sheet has no header with a column of names"
    );
    assert_eq!(
        first_line("cards.csv", &vec![b'x'; 8_000_001]),
        "this sheet is too large: one may have 8 MB"
    );
    assert_eq!(
        first_line("cards.csv", "name\n".repeat(20_001).as_bytes()),
        "this sheet is too large: one may have 20000 rows"
    );
    assert!(
        first_line("cards.csv", b"PK\x03\x04 and no more")
            .starts_with("this workbook cannot be read")
    );
}

#[test]
fn check_mentions_what_looks_like_a_slip() {
    let sheet = "name,type,cots,notes,set,text\nSpells\nZap,trick,1,hm,core,Deal {powr} {G}.\n";
    let expected = [
        "mine/cards.csv:1:3: row 1, column C (cots): the column `cots` is passed over\n  help: did you mean `cost`?",
        "mine/cards.csv:2:1: row 2, column A (name): `Spells` stands alone in its row, so it is taken for a heading or a note\n  help: begin it with # to say so, or give the card a type",
        "mine/cards.csv:3:6: row 3, column F (text): `{powr}` is no column, so it stays in the text",
    ];
    assert_eq!(warnings(r#"sheet("cards.csv");"#, sheet), expected);
    assert_eq!(warnings(SCRIPT, CLEAN), [""; 0]);
}

proptest::proptest! {
    #[test]
    fn no_cell_panics(cell in r#"[-+'"{}\[\]0-9a-zé,.;/ \n=#]{0,8}"#, at in 0..CLEAN.len()) {
        let at = CLEAN.floor_char_boundary(at);
        if let Ok(pack) = Pack::load(&[source(SCRIPT, format!("{}{cell}{}", &CLEAN[..at], &CLEAN[at..]))]) {
            assert!(pack.sheet(&pack.cards()).contains("Zap") || cards(&pack).to_string().to_lowercase().contains("zap"));
        }
    }
}

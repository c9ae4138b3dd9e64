//! A fixed map is searched as bits. That finds what judging each card finds.

use crate::{game, pack};

const WORDS: &[&str] = &[
    "town",
    "hill",
    "!hill",
    "hill|marsh",
    "north",
    "!north",
    "gold>0",
    "gold>=2",
    "gold=1",
    "gold<2",
    "gold!=0",
    "!gold>1",
    "walled",
    "!walled",
    "hill|gold>2",
    "north|walled",
];

/// What can happen to a map, each after the ones before.
const CHANGES: &[&str] = &[
    "game.map[3].gold = 9",
    "grant(game.map[5], \"walled\")",
    "transform(game.map[1], \"T2\")",
    "{ let c = game.map[0]; put(c, \"box\"); put(c, \"map\") }",
];

#[test]
fn a_search_of_a_map_finds_the_cards_that_match() {
    for size in [12, 64, 65, 128, 129] {
        let script = format!(
            r#"zone("map").common().visible_to("everyone").in_play(); zone("box").common();
            attribute("land", ["hill", "marsh", "plain"]); attribute("part", ["north", "south"]);
            counter("gold"); keyword("walled"); card_type("town").starts_in("map");
            for i in 0..{size} {{
                town(`T${{i}}`).land(["hill", "marsh", "plain"][i % 3])
                    .part(if i % 5 < 2 {{ "north" }} else {{ "south" }});
            }}
            setup(|| for (c, i) in game.map {{ c.gold = i * 7 % 4; }});"#
        );
        let mut game = game(&pack(&script).unwrap(), true);
        for change in ["()"].iter().chain(CHANGES) {
            game.eval(change).unwrap();
            for filter in
                WORDS.iter().flat_map(|a| WORDS.iter().map(move |b| format!("map {a} {b}")))
            {
                let [found, judged] = [
                    format!("cards(\"{filter}\")"),
                    format!("game.map.filter(|c| matches(c, \"{filter}\"))"),
                ]
                .map(|cards| game.evaluate(&format!("{cards}.map(|c| c.name)")).unwrap());
                assert_eq!(found, judged, "`{filter}` among {size}, after {change}");
            }
        }
    }
}

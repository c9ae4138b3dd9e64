//! The table's server, as a browser meets it. `table/browser-tests` tries the pages.

mod client;
mod designing;
mod guards;
mod lasting;
mod looks;
mod secrecy;

/// Each seat has a secret card and a secret number, and they bid at once.
const AUCTION: &str = r#"
    players(2, 8);
    zone("hand").visible_to("owner"); zone("deck").common().pile(); zone("shown").visible_to("everyone");
    card_type("relic");
    for name in ["Amber", "Beryl", "Coral", "Flint"] { relic(name).text(`It is ${name}.`); }
    relic("Lamp").cost(2).text("It glows.");
    counter("luck").of("player").visible_to("owner"); counter("gold").of("player");
    setup(|| { create(["Lamp", "Lamp"], p1); create(["Lamp", "Amber"], p2); create("Coral", "deck"); p2.luck = 1; });
    action("bid").number(0, 9).finishes().run(|n| { you.gold += n; }); // SOURCE-MARK
    action("show").card("my hand").run(|c| put(c, "shown"));
    action("break").run(|| { throw `SOURCE-MARK ${p2.hand}`; });
    action("end").finishes();
    stage("bidding").simultaneous().moves(["bid"]);
    stage("main").moves(["show", "break", "end"]);
    turn(["bidding", "main"]);
    turn_limit(3);
    final_score(|p| p.gold);
"#;

use std::collections::BTreeSet;

use cardwright_engine::{Game, ZoneView};

use crate::{TURNS, game, log, pack, seat, seeded, value, wins};

const SIX: &str = r#"players(3); zone("deck").common().pile(); zone("hand").visible_to("owner"); zone("heap").common();
    zone("table").common().visible_to("everyone"); card_type("pip").starts_in("deck"); stat("n");
    for (name, n) in ["A", "B", "C", "D", "E", "F"] { pip(name).n(n); }"#;

fn dealt() -> Game {
    let hands = r#"setup(|| for (c, i) in ["A", "B", "C", "D", "E", "F"] { put(card(c), game.players[i / 2].hand); });"#;
    game(&format!("{SIX} {hands} {TURNS}"))
}

fn zone(game: &Game, viewer: usize, owner: usize, name: &str) -> ZoneView {
    let mut view = game.view(Some(seat(viewer)));
    let side = if owner == 0 { view.game } else { view.players.remove(owner - 1).side };
    side.zones.into_iter().find(|zone| zone.name == name).unwrap()
}

/// What an expression comes to in the worlds that a player imagines.
fn imagined(game: &Game, viewer: usize, expression: &str) -> Vec<String> {
    let worlds =
        (0..80).map(|seed| value(&game.resampled(seat(viewer), seed).unwrap(), expression));
    worlds.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_passed_card_is_remembered_until_it_is_seen_again_or_shuffled_away() {
    let mut game = dealt();
    game.eval(r#"put(card("A"), p2.hand)"#).unwrap();
    game = Game::load(game.pack(), &game.save()).unwrap().0;
    assert_eq!(zone(&game, 1, 2, "hand").remembered, ["A"]);
    assert_eq!(zone(&game, 3, 2, "hand").remembered, [""; 0]);
    assert_eq!(imagined(&game, 1, r#"card("A").controller"#), ["p2"]);
    assert_eq!(imagined(&game, 3, r#"card("A").controller"#), ["p1", "p2"]);
    for (change, remembered) in [
        (r#"put(card("C"), "table")"#, 1),
        (r#"put(card("A"), "table")"#, 0),
        (r#"put(card("C"), "deck", "Random")"#, 0),
    ] {
        let mut game = game.clone();
        game.eval(change).unwrap();
        assert_eq!(zone(&game, 1, 2, "hand").remembered.len(), remembered, "{change}");
    }
}

#[test]
fn a_player_whose_stage_goes_on_is_imagined_with_a_card_that_keeps_it_going() {
    let script = r#"setup(|| for (c, i) in ["A", "B", "C", "D", "E", "F"] { put(card(c), game.players[i / 2].hand); });
        action("end").finishes(); stage("low").moves(["end"]).done_when(|| !exists("my hand n=0"));
        stage("main").moves(["end"]); turn(["low", "main"]);"#;
    let game = game(&format!("{SIX} {script}"));
    assert_eq!(imagined(&game, 2, r#"card("A").controller"#), ["p1"]);
    assert_eq!(imagined(&game, 2, r#"card("B").controller"#), ["p1", "p3"]);
}

#[test]
fn a_player_who_must_play_a_certain_card_is_imagined_with_it() {
    let script = r#"setup(|| for (c, i) in ["A", "B", "C", "D", "E", "F"] { put(card(c), game.players[i / 2].hand); });
        action("lead").card("my hand n=0").finishes(); stage("main").moves(["lead"]); turn(["main"]);"#;
    assert_eq!(imagined(&game(&format!("{SIX} {script}")), 2, r#"card("A").controller"#), ["p1"]);
}

#[test]
fn a_memory_does_not_follow_a_card_that_leaves_unseen() {
    let [kept, gone] = ["C", "A"].map(|hidden| {
        let mut game = dealt();
        game.eval(&format!(r#"put(card("A"), p2.hand); put(card("{hidden}"), "heap")"#)).unwrap();
        (game.view(Some(seat(1))), imagined(&game, 1, r#"[card("A").zone, card("A").controller]"#))
    });
    assert_eq!(kept, gone);
    assert_eq!(kept.1, [r#"["hand", p2]"#, r#"["heap", ()]"#]);
}

#[test]
fn a_clue_says_what_a_card_is_and_what_it_is_not() {
    let mut game = dealt();
    game.eval(r#"tell(p1, p2.hand, "n<=2"); tell(p1, p2.hand, |c| c == "F")"#).unwrap();
    game = Game::load(game.pack(), &game.save()).unwrap().0;
    let cards = zone(&game, 1, 2, "hand").cards;
    assert_eq!([&cards[0].clues, &cards[1].clues], [&["n 0 or 1 or 2"], &["n 3 or 4"]]);
    assert_eq!(imagined(&game, 1, "p2.hand"), ["[C, D]", "[C, E]"]);
    assert!(
        zone(&game, 3, 2, "hand").cards[0].clues.is_empty() && !log(&game, 3).contains("learns")
    );
}

#[test]
fn a_zone_may_be_seen_by_the_others_or_by_a_team_and_a_card_may_lie_face_down() {
    let mut game = game(&format!(
        r#"{SIX} teams([["p1", "p3"]]); zone("brow").visible_to("others"); zone("pool").visible_to("team"); {TURNS}"#
    ));
    let moves = r#"put(card("A"), p1.brow); put(card("B"), p1.pool); put(card("C"), p2.hand); put_face_down(card("C"), "table")"#;
    game.eval(moves).unwrap();
    let seen = |game: &Game, owner, name| {
        [1, 2, 3].map(|viewer| !zone(game, viewer, owner, name).cards[0].hidden)
    };
    assert_eq!(
        [seen(&game, 1, "brow"), seen(&game, 1, "pool")],
        [[false, true, true], [true, false, true]]
    );
    assert_eq!(seen(&game, 0, "table"), [false, true, false]);
    assert!(!log(&game, 1).contains('C') && imagined(&game, 1, "game.table").len() > 1);
    game.eval("turn_up(game.table)").unwrap();
    assert_eq!(seen(&game, 0, "table"), [true; 3]);
}

#[test]
fn a_hidden_value_is_guessed_from_what_it_could_be_and_in_step_with_the_others() {
    let roles = pack(&format!(
        r#"players(3); variable("role", "").of("player").visible_to("owner"); turn_limit(3);
        setup(|| {{ let spy = random(game.players); for p in game.players {{ p.role = if p == spy {{ "spy" }} else {{ "agent" }}; }} }});
        {TURNS}"#
    ));
    let with_spy = |spy: &str| {
        (0..)
            .map(|seed| seeded(&roles, seed))
            .find(|game| value(game, &format!("{spy}.role")) == "\"spy\"")
            .unwrap()
    };
    let spies = r#"game.players.filter(|p| p.role == "spy")"#;
    let [second, third] = ["p2", "p3"].map(with_spy);
    assert_eq!(
        (second.view(Some(seat(1))), log(&second, 1)),
        (third.view(Some(seat(1))), log(&third, 1))
    );
    assert_ne!(second.view(Some(seat(2))), third.view(Some(seat(2))));
    assert_eq!(imagined(&second, 1, spies), ["[p2]", "[p3]"]);
    assert_eq!(imagined(&with_spy("p1"), 1, spies), ["[p1]"]);
}

#[test]
fn a_bot_uses_all_that_it_knows_and_nothing_more() {
    let passed = pack(&format!(
        r#"{SIX} variable("sent", ""); setup(|| {{ deal(2); game.sent = p1.hand[0].name; put(p1.hand[0], p2.hand); }});
        action("guess").option([2, 3]).run(|n| win(if card(game.sent).controller.seat + 1 == n {{ you }} else {{ p2 }}));
        stage("main").moves(["guess"]); turn(["main"]);"#
    ));
    assert_eq!(wins(&passed, &["mcts:20"], 30)[0], 30);
    let told = pack(
        r#"players(1); zone("deck").pile().stocked_with("Good", "Bad"); zone("hand"); card_type("pip"); pip("Good"); pip("Bad");
        setup(|| { draw(2); tell(you, you.hand, "Good"); }); stage("main").moves(["flip"]); turn(["main"]);
        action("flip").card("my hand").run(|c| if c == "Good" { win(you) } else { lose(you) });"#,
    );
    assert_eq!([wins(&told, &["mcts:20"], 30), wins(&told, &["greedy"], 30)], [[30], [30]]);
    let pennies = pack(
        r#"variable("coin", 0).of("player").visible_to("owner"); stage("main").moves(["hide"]); turn(["main"]);
        action("hide").option([1, 2]).concealed().finishes()
            .run(|n| { you.coin = n; if you == p2 { win(if p1.coin == p2.coin { p2 } else { p1 }); } });"#,
    );
    assert!((30..=70).contains(&wins(&pennies, &["random", "mcts:50"], 100)[1]));
}

//! A pick in a draft can be taken back only if nothing has been shown since.

use cardwright_engine::{Game, Setup};

use crate::pack_of;

/// The game after p1 has agreed to `deed`, and is asked once more.
fn after(deed: &str, cards: &str) -> Game {
    let script = format!(
        r#"
        players(2).health(9);
        zone("deck").pile();
        zone("hand").visible_to("owner").discards_to("graveyard");
        zone("board").visible_to("everyone").in_play();
        zone("traps").visible_to("owner").in_play();
        zone("graveyard").visible_to("everyone");
        card_type("thing").home("board");
        thing("Ash"); thing("Birch").cost(1);
        thing("Shield").before("damage", || cancel()).while_in("traps");
        counter("bid").of("player").visible_to("owner");
        event("knock"); event("ring");
        rule("Bell").before("ring", || confirm("loudly"));
        thing("Dog").after("knock", || damage(foe, 1)).while_in("traps").before("ring", || cancel()).while_in("traps");
        setup(|| {{ create("Ash"); create(["Ash", "Birch"], p2); create("Birch", "deck"); {cards} }});
        action("try").run(|| draft(|| {{ if confirm("do it") {{ {deed}; }} confirm("sure"); }}));
        stage("main").moves(["try"]);
        turn(["main"]);
        "#
    );
    let mut game = Game::new(&pack_of(&script), &Setup::default()).unwrap();
    game.act("try").unwrap();
    game.pick("yes").unwrap();
    game
}

fn can_take_back(game: &Game) -> bool {
    let is_offered = game.decision().unwrap().options.iter().any(|option| option.takes_back);
    assert_eq!(game.clone().pick("take back").is_ok(), is_offered);
    is_offered
}

#[test]
fn what_has_shown_a_hidden_card_is_final() {
    let ordered = r#"create(["Ash", "Birch"], "deck");"#;
    for deed in [
        "draw(1)",
        r#"draw(1).from("Bottom")"#,
        r#"put(draw(1), "deck")"#,
        "top(1)",
        "reveal(foe.hand)",
        "reveal(foe.hand[0], you)",
        "discard(foe.hand[0])",
        "summon(you.deck[0])",
        "play(you.deck[0])",
        "create(foe.hand[0])",
        "become(you.hand[0], foe.hand[0])",
        r#"ask("search", you.deck)"#,
        r#"ask("which", "enemy hand cost>0")"#,
        "damage(foe, foe.hand[0].cost)",
        r#"damage(foe, foe.hand[0]["cost"])"#,
        r#"if foe.hand[0] == "Ash" { damage(foe, 1) }"#,
        r#"if "Birch" in you.deck { damage(foe, 1) }"#,
        "if foe.hand.some(|c| c.cost > 0) { damage(foe, 1) }",
        r#"damage(foe, count("enemy hand cost>0"))"#,
        r#"if exists("enemy hand cost=0") { damage(foe, 1) }"#,
        r#"if matches(foe.hand[0], "cost>0") { damage(foe, 1) }"#,
        r#"damage(foe, total("enemy hand", "cost"))"#,
        "if unplayable(foe.hand[0]) == () { damage(foe, 1) }",
        "say(`${foe.hand[0]}`)",
        "say(foe.hand.to_string())",
        "damage(foe, foe.bid)",
        r#"damage(foe, count("player bid>0"))"#,
    ] {
        for cards in ["", ordered] {
            assert!(!can_take_back(&after(deed, cards)), "{deed} with {cards}");
        }
    }
}

#[test]
fn what_has_shown_nothing_can_be_taken_back() {
    for deed in [
        "damage(foe, 1)",
        "discard(you.hand[0])",
        "play(you.hand[0])",
        "reveal(you.hand)",
        r#"put(foe.hand[0], "deck")"#,
        r#"create("Ash")"#,
        r#"ask("which", foe.hand)"#,
        r#"damage(foe, foe.hand.len() + count("enemy hand") + you.bid)"#,
        r#"damage(foe, you.hand[0].cost + count("my hand cost>0"))"#,
        r#"if foe.hand[0].zone == "hand" && foe.hand[0] != you.hand[0] { damage(foe, 1) }"#,
    ] {
        assert!(can_take_back(&after(deed, "")), "{deed}");
    }
}

#[test]
fn a_test_for_a_trap_is_final_whether_or_not_it_springs() {
    for trap in ["Shield", "Ash"] {
        let cards = format!("create({trap:?}, p2.traps);");
        assert!(!can_take_back(&after("damage(foe, 1)", &cards)), "{trap}");
        assert!(can_take_back(&after("discard(you.hand[0])", &cards)), "{trap}");
    }
}

#[test]
fn a_pick_is_final_if_a_trap_could_answer_the_event_that_asked_for_it() {
    for event in [r#"emit("knock", foe, || confirm("loudly"))"#, r#"emit("ring", foe)"#] {
        let mut game = after(event, r#"create("Ash", p2.traps);"#);
        game.pick("yes").unwrap();
        assert!(!can_take_back(&game), "{event}");
    }
}

#[test]
fn a_later_pick_can_be_taken_back_as_far_as_the_draw() {
    let mut game = after("draw(1)", "");
    game.pick("yes").unwrap();
    game.pick("take back").unwrap();
    assert_eq!(game.decision().unwrap().prompt, "sure");
    assert!(!can_take_back(&game));
}

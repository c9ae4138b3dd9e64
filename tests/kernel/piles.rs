//! The deck, the stack and exile share one interface.

use std::collections::BTreeSet;

use cardwright_engine::{Game, Pack, Setup};

use crate::{assert_has, attempt, pack};

const PILES: [&str; 3] = ["deck", "stack", "exile"];

fn game() -> Pack {
    pack(r#"zone("stack").stack(); zone("exile").pile().visible_to("everyone");"#)
}

/// The hands that `source` leaves over many seeds, from a pile with C on top and A at the bottom.
fn hands(pile: &str, source: &str) -> Vec<String> {
    let pack = game();
    let hand = |seed| {
        let mut setup = Setup::default();
        setup.seed = seed;
        let mut game = Game::sandbox(&pack, &setup, &[], false).unwrap();
        for card in ["A", "B", "C"] {
            game.add(game.current(), pile, card, None).unwrap();
        }
        game.eval(&source.replace("PILE", &format!("p1.{pile}"))).unwrap();
        let total = game.evaluate(&format!("p1.hand.len() + p1.{pile}.len()")).unwrap();
        assert_eq!(total.to_string(), "3");
        game.evaluate("p1.hand").unwrap().to_string()
    };
    (0..60).map(hand).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn each_pile_is_drawn_from_each_end() {
    for pile in PILES {
        assert_eq!(hands(pile, "PILE.draw(2)"), ["[C, B]"], "{pile}");
        assert_eq!(hands(pile, r#"PILE.draw(2).from("Top")"#), ["[C, B]"], "{pile}");
        assert_eq!(hands(pile, r#"PILE.draw(2).from("bottom")"#), ["[A, B]"], "{pile}");
        assert_eq!(hands(pile, r#"PILE.draw(1).from("Random")"#), ["[A]", "[B]", "[C]"], "{pile}");
        assert_eq!(hands(pile, "PILE.draw(9)"), ["[C, B, A]"], "{pile}");
    }
}

#[test]
fn each_pile_can_be_shuffled_into_every_order() {
    for pile in PILES {
        assert_eq!(hands(pile, "PILE.shuffle(); PILE.draw(3)").len(), 6, "{pile}");
    }
}

#[test]
fn a_card_put_under_a_shuffled_pile_stays_there() {
    for pile in PILES {
        let source = format!(
            r#"let c = PILE.draw(1); PILE.shuffle(); put(c, "{pile}", "Bottom"); PILE.draw(1).from("Bottom")"#
        );
        assert_eq!(hands(pile, &source), ["[C]"], "{pile}");
    }
}

#[test]
fn at_the_prompt_a_pile_goes_by_its_bare_name() {
    for pile in PILES {
        assert_eq!(hands(pile, &format!(r#"{pile}.draw(1).from("Bottom")"#)), ["[A]"], "{pile}");
    }
}

#[test]
fn an_unknown_end_is_an_error() {
    let failure = attempt(&game(), "sandbox\neval draw(1).from(\"Botom\")").unwrap_err();
    assert_has(&failure, "did you mean `Bottom`");
}

#[test]
fn a_long_list_of_cards_may_be_given_name_by_name() {
    let game = |count| {
        let names = vec![r#""Pip""#; count].join(", ");
        format!(
            r#"zone("heap").common().pile().stocked_with({names}); card_type("pip"); pip("Pip");
               action("end").finishes(); stage("main").moves(["end"]); turn(["main"]);"#
        )
    };
    crate::play(&crate::whole_game(&game(200)), "new\nexpect game.heap.len() == 200");
    let source = cardwright_engine::Source::new("long").script("game.rhai", game(201));
    let error = cardwright_engine::Pack::load(&[source]).unwrap_err().to_string();
    assert!(error.contains("at most 200; put a longer list in an array"), "{error}");
}

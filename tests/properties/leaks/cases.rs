//! What is withheld from one player still reaches those who may know it.

use std::collections::BTreeSet;

use cardwright_engine::{Game, Setup};
use cardwright_repl::protocol::Server;
use serde_json::json;

use super::request;
use crate::{classic_with, pack_of, sandbox};

fn game_with(cards: &str) -> Game {
    let rules = r#"
        players(2).health(9);
        zone("hand").visible_to("owner");
        zone("graveyard").visible_to("everyone");
        event("attacked").says("");
        card_type("thing");
        setup(|| create("Moat", p2));
        action("hit").run(|| emit("attacked", foe));
        stage("main").moves(["hit"]);
        turn(["main"]);
    "#;
    let mut game = Game::new(&pack_of(&format!("{rules}{cards}")), &Setup::default()).unwrap();
    game.act("hit").unwrap();
    game
}

/// The log since the move, indented, for the seat with this index or for the host.
fn log(game: &Game, seat: Option<usize>) -> Vec<String> {
    let lines = game.trace(0, seat.map(|seat| game.players()[seat])).into_iter();
    let lines = lines.skip_while(|line| line.kind != "move").skip(1);
    lines.map(|line| " ".repeat(line.depth) + line.text.as_str()).collect()
}

#[test]
fn a_hidden_card_is_heard_of_only_once_it_shows_itself() {
    let mut game = game_with(
        r#"thing("Moat").before("attacked", || if confirm("reveal Moat") { reveal(me); roll(1); })
            .while_in("hand");"#,
    );
    let mut declined = game.clone();
    declined.pick("no").unwrap();
    assert_eq!(log(&declined, Some(0)), [""; 0]);
    assert_eq!(log(&declined, Some(1)), [" Moat triggers", "  p2 declines: reveal Moat"]);
    assert_eq!(log(&declined, None), log(&declined, Some(1)));
    game.pick("yes").unwrap();
    assert_eq!(log(&game, Some(0)), [" revealed: Moat", " p2 rolls 1"]);
    let last = game.trace(game.trace_length() - 1, Some(game.players()[0]));
    assert_eq!(last[0].depth, 1);
}

#[test]
fn a_decision_names_a_hidden_card_only_to_the_host() {
    let game = game_with(
        r#"thing("Moat").after("attacked", || as_player(foe, || ask("which", [#{ card: me }, #{ card: () }])))
            .while_in("hand");"#,
    );
    let asked = game.decision().unwrap();
    assert_eq!((asked.card, asked.options[0].label.as_str()), (None, "#{card: a card}"));
    assert_eq!(game.decision_for(None).unwrap().card.unwrap(), "Moat");
    let mut game = game;
    game.choose(0).unwrap();
    assert_eq!(log(&game, Some(0)), [" p1 picks #{card: a card}"]);
    assert_eq!(log(&game, None)[1], "  p1 picks #{card: Moat}");
}

#[test]
fn a_card_that_was_seen_to_act_stays_known_when_it_goes_out_of_sight() {
    let game = game_with(
        r#"thing("Moat").after("attacked", || {
            discard(me); put(me, "hand"); roll(1); buff(you, #{ max_health: 1 });
        }).while_in("hand");"#,
    );
    assert!(log(&game, Some(0)).contains(&" p2 rolls 1".to_owned()));
    for game in [Game::load(game.pack(), &game.save()).unwrap().0, game] {
        let view = game.view(Some(game.players()[0]));
        assert_eq!(view.players[1].side.effects[0].source.as_deref(), Some("Moat"));
    }
}

#[test]
fn a_save_keeps_what_each_player_does_not_know() {
    let game = game_with(
        r#"stage("later", || confirm("now"));
        thing("Moat").after("attacked", || {
            buff(you, #{ max_health: 1 }); then("later"); remove_from_game(me);
        }).while_in("hand");"#,
    );
    let loaded = Game::load(game.pack(), &game.save()).unwrap().0;
    assert!(loaded == game);
    let [p1, p2] = [0, 1].map(|seat| super::told(&loaded, game.players()[seat]));
    assert!(!p1.contains("Moat") && !p1.contains("later"), "{p1}");
    assert!(p2.contains(r#"source: Some("Moat")"#) && p2.contains("later"), "{p2}");
}

#[test]
fn a_script_error_is_whole_for_the_host_and_cut_for_a_player() {
    let pack = classic_with(
        r#"spell("Faulty Trap").class("mage").cost(0).secret()
            .after("power", "enemy", || damage(foe, 6 / count("my minion")));
        spell("Dud").cost(0).cast(|| { throw foe.secrets[0].name; });"#,
    )
    .unwrap();
    let game = sandbox(&pack, true, &["p2 secrets Faulty Trap", "p1 hand Dud"]);
    let mut server = Server::new(pack);
    request(&mut server, json!({"op": "load", "save": game.save()}));
    let mut message = |command: &str, player: Option<&str>| {
        let reply = request(
            &mut server,
            json!({"op": "answer", "game": 1, "command": command, "player": player}),
        );
        assert_eq!(reply["error"]["code"], "script");
        reply["error"]["message"].as_str().unwrap().to_owned()
    };
    for command in ["power -> p2.hero", "play Dud"] {
        assert!(message(command, None).contains("Faulty Trap"));
        assert!(!message(command, Some("p1")).contains("Faulty Trap"));
    }
    assert!(message("power -> p2.hero", Some("p1")).starts_with("a script failed"));
    assert!(message("play Dud", Some("p1")).starts_with("extra.rhai:3:"));
}

#[test]
fn a_sample_does_not_know_which_hidden_card_has_asked() {
    let mut game = game_with(
        r#"for name in ["Moat", "Wall"] {
            thing(name).after("attacked", || as_player(foe, || { confirm("go on"); confirm("sure"); }))
                .while_in("hand");
        }
        zone("deck").pile();
        zone("box").visible_to("nobody");
        setup(|| create("Wall", p2.box));"#,
    );
    for _ in 0..2 {
        let asker = |seed| {
            let sample = game.resampled(game.players()[0], seed).unwrap();
            sample.decision_for(None).unwrap().card.unwrap()
        };
        assert_eq!(BTreeSet::from_iter((0..20).map(asker)).len(), 2);
        game.pick("yes").unwrap();
    }
}

#[test]
fn a_known_card_in_a_pile_has_the_same_place_whatever_the_others_are() {
    let [one, other] = ["Ash", "Yew"].map(|hidden| {
        let mut game = game_with(&format!(
            r#"thing("Moat"); thing("Ash"); thing("Oak"); thing("Yew");
            zone("deck").pile();
            setup(|| {{
                create(["Oak", {hidden:?}], "deck", "Random");
                reveal(you.deck.find(|c| c == "Oak"));
            }});
            action("burn").card("my deck").requires(|c| c == "Oak").run(|c| put(c, "graveyard"))
                .during("main");"#
        ));
        format!("{:?}", game.act("burn p1.deck[0]").map(drop))
    });
    assert_eq!((one.as_str(), other.as_str()), ("Ok(())", "Ok(())"));
}

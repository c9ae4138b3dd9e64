//! What the host can do.

use std::fs;

use serde_json::{Value, json};

use crate::AUCTION;
use crate::client::Server;

/// Whether these downloads pass as a test of the pack.
fn pass(server: &Server, pack: &str, files: &Value) -> bool {
    let files: Vec<(String, String)> = serde_json::from_value(files.clone()).unwrap();
    files.iter().for_each(|(name, text)| fs::write(server.folder.path().join(name), text).unwrap());
    let output = server
        .command()
        .args(["--pack", pack, "test", "--no-snapshots", &files[0].0])
        .output()
        .unwrap();
    println!("{files:?}\n{output:?}");
    output.status.success()
}

#[test]
fn a_saved_script_reaches_every_browser_and_a_broken_one_only_the_host() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({}));
    let mut guest = server.visit(&host.link(Some(1)));
    let stamp = guest.state["stamp"].clone();
    server.write("game.rhai", &AUCTION.replace("It glows.", "It dazzles."));
    guest.until(|state| state.to_string().contains("It dazzles."));
    assert_eq!(guest.state["stamp"], stamp);

    for (edit, problem) in [
        (AUCTION.replace("you.gold", "you.glod"), "game.rhai:"),
        (AUCTION.replace("Lamp", "Torch"), "Lamp"),
    ] {
        server.write("game.rhai", &edit);
        host.until(|state| {
            state["host"]["problem"].as_str().is_some_and(|it| it.contains(problem))
        });
    }
    guest.answer("bid 3").unwrap();
    assert!(!guest.heard.concat().contains("glod"));
    server.write("game.rhai", AUCTION);
    host.until(|state| state["host"]["problem"].is_null());
    assert_eq!(host.state["view"]["awaiting"], json!(["p1"]));
}

#[test]
fn the_host_looks_back_undoes_asks_and_downloads() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({ "seats": [{}, { "bot": "random" }] }));
    let is_main = |state: &Value| state["moves"][0]["name"] == "show";
    host.until(|state| state["view"]["awaiting"] == json!(["p1"]));
    host.answer("bid 4").unwrap();
    host.until(is_main);
    host.answer("show Lamp").unwrap();
    assert!(host.prompt("why p1.shown[0].cost").contains("game.rhai:"));
    assert!(
        host.answer("break").is_err()
            && host.state["host"]["notice"]["text"].to_string().contains("SOURCE-MARK")
    );
    assert!(
        host.ask("design", json!({ "do": "hint" })).unwrap()["output"]
            .to_string()
            .contains("planner")
    );
    host.ask("design", json!({ "do": "prompt", "line": "scenario none" })).unwrap_err();

    let gold = |view: &Value| view["players"][0]["properties"][1]["value"].clone();
    let past = host.ask("design", json!({ "do": "peek", "moment": 1 })).unwrap();
    assert_eq!([gold(&past["view"]), gold(&host.state["view"])], [0, 4]);

    let mut spectator = server.visit(&host.link(None));
    spectator
        .ask("play", json!({ "do": "note", "text": "Too bright!\neval win(p2)\rexpect false" }))
        .unwrap();
    host.answer("show Lamp").unwrap();
    let note = host.ask("design", json!({ "do": "note_files", "note": 0 })).unwrap();
    assert!(pass(&server, "mine", &note) && note.to_string().matches("show Lamp").count() == 1);
    assert!(pass(&server, "mine", &host.ask("design", json!({ "do": "scenario" })).unwrap()));

    let save = host.ask("design", json!({ "do": "save" })).unwrap();
    let mut again = server.open(json!({ "save": save[0][1] }));
    assert_eq!(again.state["view"], host.state["view"]);
    assert!(pass(&server, "mine", &again.ask("design", json!({ "do": "scenario" })).unwrap()));

    host.ask("design", json!({ "do": "rewind", "moment": 3 })).unwrap();
    assert!(is_main(&host.state) && !host.told().contains("show Lamp"));
    host.ask("design", json!({ "do": "redo" })).unwrap();
    spectator.catch_up();
    assert_eq!(spectator.told().matches("show Lamp").count(), 1);
}

#[test]
fn undo_goes_past_a_bots_sealed_move_to_the_persons_own() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({ "seats": [{}, { "bot": "random" }] }));
    for command in ["bid 4", "end"] {
        host.until(|state| state["view"]["awaiting"] == json!(["p1"]));
        host.answer(command).unwrap();
    }
    host.until(|state| state["view"]["awaiting"] == json!(["p1"]));
    host.ask("design", json!({ "do": "undo" })).unwrap();
    assert_eq!(host.state["view"]["turn"], 1);
}

#[test]
fn decks_come_as_a_name_a_list_a_code_or_by_chance() {
    let server = Server::with(AUCTION, &[]);
    let pack = |name| cardwright::packs::load(&[name]).unwrap();
    let (classic, skirmish) = (pack("classic"), pack("skirmish"));
    let text = |text: String| json!({ "deck": { "text": { "name": "pasted", "text": text } } });
    let code = text(classic.deck("handlock").unwrap().code(&classic).unwrap());
    let list = text(skirmish.deck("undertow").unwrap().list(&skirmish));
    for (pack, deck, seats) in [
        ("classic", classic.deck("handlock").unwrap(), json!([code, { "deck": "random" }])),
        (
            "skirmish",
            skirmish.deck("undertow").unwrap(),
            json!([list, { "deck": { "named": "wildfire" } }]),
        ),
    ] {
        let mut host = server.open(json!({ "pack": pack, "seats": seats }));
        let cards = host.prompt("eval (p1.hand + p1.deck).map(|card| card.name)");
        assert!(deck.cards().all(|(card, _)| cards.contains(card)), "{cards}");
        let files = host.ask("design", json!({ "do": "scenario" })).unwrap();
        assert!(files.as_array().unwrap().len() == 1 && pass(&server, pack, &files));
    }
    let mut lobby = server.visit(&server.link);
    for (order, complaint) in [
        (json!({ "pack": "classic", "seats": [text("2 Firebal".into()), code] }), "pasted:1"),
        (json!({ "pack": "hearts", "seats": [{}, {}] }), "4 players"),
        (json!({ "pack": "mine", "seats": [{}, { "bot": "plannr" }] }), "planner"),
        (
            json!({ "pack": "gin-rummy", "seats": [{}, {}], "settings": [["dealz", "1"]] }),
            "`deals`",
        ),
        (json!({ "pack": "mine", "seats": [{}, {}], "save": "{}" }), "not a Cardwright save"),
    ] {
        let mut order = order;
        order["do"] = "open".into();
        let refusal = lobby.ask("lobby", order).unwrap_err();
        assert!(refusal.contains(complaint), "{refusal}");
    }
}

#[test]
fn a_card_has_the_picture_that_is_named_like_it_or_that_it_names_within_its_pack() {
    let more = r#"patch("Amber").art("pictures/resin.svg"); patch("Coral").art("../outside.svg"); patch("Flint").art("game.rhai");"#;
    let server = Server::with(&format!("{AUCTION}{more}"), &[]);
    let mut host = server.open(json!({}));
    server.write("../outside.svg", "<svg/>");
    server.write("pictures/resin.svg", "<svg id='resin'/>");
    server.write("art/LAMP.svg", "<svg id='lamp'/>");
    host.until(|state| state["art"]["Lamp"].is_string());
    let art = host.ask("design", json!({ "do": "gallery" })).unwrap()["art"].take();
    assert_eq!(art.as_object().unwrap().keys().collect::<Vec<_>>(), ["Amber", "Lamp"]);
    let answer = server.get(&format!("/art/{}", art["Amber"].as_str().unwrap()), "");
    assert!(
        answer.ends_with("<svg id='resin'/>") && answer.contains("policy: sandbox;"),
        "{answer}"
    );
}

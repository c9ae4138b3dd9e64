//! A browser is sent only what its seat may know.

use serde_json::{Value, json};

use crate::AUCTION;
use crate::client::{Client, Server};

/// Every byte that p1, p2 and a spectator are sent in a game in which p2's last move is `bid`.
fn overheard(script: &str, bid: &str) -> [String; 3] {
    let mut server = Server::with(script, &[]);
    server.kill();
    server.write("art/beryl.svg", "<svg/>");
    server.start();
    let mut host = server.open(json!({}));
    host.ask("design", json!({ "do": "view_as", "viewer": "everything" })).unwrap();
    let mut guests = [Some(0), Some(1), None].map(|seat| server.visit(&host.link(seat)));
    let mut turn = |guest: usize, request: Value| {
        let mut request = request;
        request["stamp"] = guests[guest].catch_up()["stamp"].as_u64().unwrap_or(0).into();
        let outcome = guests[guest].ask("play", request);
        guests.iter_mut().for_each(|guest| _ = guest.catch_up());
        outcome
    };
    let answer = |command: &str| json!({ "do": "answer", "command": command });
    for (guest, command) in [(0, "bid 1"), (1, "bid 2")] {
        turn(guest, answer(command)).unwrap();
    }
    for probe in
        ["show Amber", "show Beryl", "show p2.hand[1]", "show game.deck[0]", "break", "pick Beryl"]
    {
        for guest in [0, 2] {
            turn(guest, json!({ "do": "why_not", "command": probe })).ok();
            turn(guest, answer(probe)).unwrap_err();
        }
    }
    turn(0, answer("show Lamp")).unwrap();
    turn(0, json!({ "do": "note", "text": "hm" })).unwrap();
    turn(0, answer("end")).unwrap();
    turn(1, answer(bid)).unwrap();
    guests.map(|guest| guest.heard.join("\n"))
}

#[test]
fn two_games_that_differ_in_secrets_send_the_others_the_same_bytes() {
    let changes = [
        (r#""Amber"], p2"#, r#""Beryl"], p2"#),
        (r#"("Coral""#, r#"("Flint""#),
        ("luck = 1", "luck = 2"),
    ];
    let altered =
        changes.iter().fold(AUCTION.to_owned(), |script, (from, to)| script.replace(from, to));
    let (one, other) = (overheard(AUCTION, "bid 3"), overheard(&altered, "bid 7"));
    assert!(one[0] == other[0], "p1 can tell:\n{}\n{}", one[0], other[0]);
    assert!(one[2] == other[2], "a spectator can tell:\n{}\n{}", one[2], other[2]);
    assert!(one[1].contains("It is Amber") && other[1].contains("It is Beryl"));
    for secret in ["SOURCE-MARK", ".rhai", "/t/", "Coral", "Flint", "seed"] {
        assert!(!one.iter().chain(&other).any(|heard| heard.contains(secret)), "{secret} was sent");
    }
}

/// The names of the cards that a viewer's own table shows.
fn seen_by(client: &Client) -> Vec<String> {
    let view = &client.state["view"];
    let sides = view["players"].as_array().unwrap().iter().chain([&view["game"]]);
    let zones = sides.flat_map(|side| side["zones"].as_array().unwrap());
    let cards = zones.flat_map(|zone| zone["cards"].as_array().unwrap());
    cards
        .filter(|card| card["hidden"] == false)
        .map(|card| card["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn no_card_of_a_real_deal_is_named_before_it_is_played() {
    let server = Server::with(AUCTION, &[]);
    let host = server
        .open(json!({ "pack": "spades", "seats": [{}, {}, {}, {}], "settings": [["deals", "1"]] }));
    let mut guests =
        [Some(0), Some(1), Some(2), Some(3), None].map(|seat| server.visit(&host.link(seat)));
    let mut hands: Vec<Vec<String>> = guests.iter().map(seen_by).collect();
    assert_eq!(hands.iter().map(Vec::len).collect::<Vec<_>>(), [13, 13, 13, 13, 0]);
    while let Some(seat) = guests.iter().position(|guest| guest.state["stamp"].is_u64()) {
        let option = guests[seat].state["view"]["decision"]["options"][0].clone();
        guests[seat].answer(option["command"].as_str().unwrap()).unwrap();
        hands[seat].retain(|card| option["arguments"][0]["name"] != **card);
        for (own, guest) in guests.iter_mut().enumerate() {
            guest.catch_up();
            let heard = std::mem::take(&mut guest.heard).concat();
            let words: Vec<&str> = heard.split(|c: char| !c.is_alphanumeric()).collect();
            let mut hidden = hands
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != own)
                .flat_map(|(_, hand)| hand);
            assert_eq!(hidden.find(|card| words.contains(&card.as_str())), None);
        }
    }
    assert!(hands.iter().all(Vec::is_empty) && guests[4].state["ending"].is_object());
}

#[test]
fn a_guest_can_only_play_their_own_seat() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({}));
    let [mut guest, mut spectator] = [Some(1), None].map(|seat| server.visit(&host.link(seat)));
    let before = host.catch_up()["view"].clone();
    for line in [
        "eval p2.gold = 9",
        ":eval p2.gold = 9",
        "set p2.gold = 9",
        "add p2 hand Lamp",
        "save stolen",
        "record stolen",
        "load mine/game.rhai",
        "undo",
        "new",
        "as p1 bid 1",
        "chance manual",
        "bid 1\neval p2.gold = 9",
        "",
    ] {
        let refusal = guest.answer(line).unwrap_err();
        assert!(!refusal.contains("SOURCE-MARK"), "{refusal}");
    }
    for request in [
        json!({ "do": "prompt", "line": "eval 1" }),
        json!({ "do": "view_as", "viewer": "everything" }),
        json!({ "do": "seat", "seat": "p1", "bot": "trained:mine/game.rhai" }),
        json!({ "do": "peek", "moment": 1 }),
        json!({ "do": "save" }),
    ] {
        assert_eq!(guest.ask("design", request).unwrap_err(), "only the host may do that");
    }
    guest.ask("lobby", json!({ "do": "close", "table": 1 })).unwrap_err();
    assert_eq!(spectator.answer("bid 1").unwrap_err(), "a spectator only watches");
    assert_eq!(host.catch_up()["view"], before);
    assert!(!server.folder.path().join("stolen").exists());
}

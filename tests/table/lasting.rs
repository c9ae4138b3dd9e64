//! Whatever befalls a browser or the server, everyone stays at the same position.

use std::fs;

use serde_json::json;

use crate::AUCTION;
use crate::client::Server;

#[test]
fn a_move_counts_once_however_often_and_from_wherever_it_comes() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({}));
    let [mut tab, mut other_tab, mut rival] =
        [0, 0, 1].map(|seat| server.visit(&host.link(Some(seat))));
    let bid = json!({ "do": "answer", "stamp": tab.state["stamp"], "command": "bid 4" });
    // Another seat's move in the same stage does not make it stale.
    rival.answer("bid 2").unwrap();
    tab.ask("play", bid.clone()).unwrap();

    let show = json!({ "do": "answer", "stamp": tab.state["stamp"], "command": "show Lamp" });
    let clicks = [tab.send("play", show.clone()), tab.send("play", show.clone())];
    assert_eq!(clicks.map(|id| tab.reply(id).err()), [None, Some("stale".to_owned())]);
    assert_eq!(other_tab.ask("play", show.clone()).unwrap_err(), "stale");
    // Nor is it good again when its position comes back.
    host.ask("design", json!({ "do": "undo" })).unwrap();
    assert_eq!(tab.ask("play", show).unwrap_err(), "stale");

    tab.answer("show Lamp").unwrap();
    let fresh = server.visit(&host.link(Some(0)));
    other_tab.catch_up();
    assert_eq!(fresh.told().matches("show Lamp").count(), 1, "{}", fresh.told());
    assert_eq!((&other_tab.state, &other_tab.log), (&fresh.state, &fresh.log));
}

#[test]
fn a_killed_server_comes_back_with_its_links_moves_history_and_notes() {
    let mut server = Server::with(AUCTION, &[]);
    let (lobby, host) = (server.link.clone(), server.open(json!({})));
    let host_link = server.visit(&lobby).state["tables"][0]["key"].as_str().unwrap().to_owned();
    let links = [0, 1].map(|seat| host.link(Some(seat)));
    let moves =
        [(1, "bid 2"), (0, "bid"), (0, "pick 5"), (0, "show Lamp"), (0, "end"), (0, "bid 1")];
    for (seat, command) in moves {
        let mut guests = links.each_ref().map(|link| server.visit(link));
        guests[seat].ask("play", json!({ "do": "note", "text": command })).unwrap();
        guests[seat].answer(command).unwrap();
        let seen = |guest: &crate::client::Client| {
            (guest.state["view"].clone(), guest.state["stamp"].clone(), guest.told())
        };
        let before = seen(&guests[seat]);
        server.kill();
        server.start();
        assert_eq!(seen(&server.visit(&links[seat])), before, "after {command}");
    }
    assert_eq!(server.link.rsplit('/').next(), lobby.rsplit('/').next());
    let mut host = server.visit(&host_link);
    assert_eq!(host.state["host"]["moments"], moves.len() + 1);
    assert_eq!(host.state["host"]["notes"].as_array().unwrap().len(), moves.len());

    // The position outlasts an edit under which the moves would lead elsewhere.
    server.kill();
    server.write("game.rhai", &AUCTION.replace("gold += n", "gold += 100 * n"));
    server.start();
    host = server.visit(&host_link);
    assert_eq!(host.prompt("eval p1.gold"), "5\n");
    // From there on it has a history again.
    host.prompt("bid 3");
    server.kill();
    server.start();
    assert_eq!(server.visit(&host_link).state["host"]["moments"], 2);
}

#[test]
fn a_table_that_cannot_be_opened_is_left_on_the_disk() {
    let mut server = Server::with(AUCTION, &[]);
    let links = [(); 2].map(|()| server.open(json!({})).link(Some(0)));
    server.kill();
    let damaged = server.folder.path().join("state/tables/mine.1/2.table");
    fs::write(&damaged, "{").unwrap();
    server.write("game.rhai", &AUCTION.replace("Lamp", "Torch"));
    server.start();
    let mut guest = server.visit(&links[0]);
    assert!(guest.state["view"].is_null());
    server.write("game.rhai", AUCTION);
    guest.until(|state| state["view"].is_object());
    guest.answer("bid 1").unwrap();
    server.open(json!({}));
    assert!(server.kill().contains("2.table: it is damaged"));
    assert_eq!(fs::read_to_string(damaged).unwrap(), "{");
}

#[test]
fn a_rematch_needs_every_person_and_keeps_the_links() {
    let server = Server::with(AUCTION, &[]);
    let host = server.open(json!({ "seats": [{}, {}, { "bot": "planner" }] }));
    let mut guests = [0, 1].map(|seat| server.visit(&host.link(Some(seat))));
    while guests[0].catch_up()["ending"].is_null() {
        for guest in &mut guests {
            if let Some(name) = guest.catch_up()["moves"][0]["name"].as_str() {
                let command = if name == "bid" { "bid 1" } else { "end" };
                guest.answer(command).unwrap();
            }
        }
    }
    let rematch = json!({ "do": "rematch" });
    guests[0].ask("play", rematch.clone()).unwrap();
    assert!(
        guests[1].catch_up()["seats"][0]["rematch"] == true
            && guests[1].state["ending"].is_object()
    );
    guests[1].ask("play", rematch).unwrap();
    assert_eq!(guests[0].catch_up()["view"]["turn"], 1);
}

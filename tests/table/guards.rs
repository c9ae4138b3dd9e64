//! Who is let in, and how much they may send.

use serde_json::json;
use tungstenite::Message;

use crate::AUCTION;
use crate::client::Server;

fn status(answer: &str) -> &str {
    answer.split(' ').nth(1).unwrap()
}

#[test]
fn only_its_own_names_pages_and_keys_are_let_in() {
    let mut server = Server::with(AUCTION, &["--public-url", "https://cards.example/"]);
    assert!(server.link.starts_with("http://127.0.0.1:"), "{}", server.link);
    let page = &server.link[server.link.find("/t/").unwrap()..];
    let socket = format!("{page}/socket");
    for (path, headers, expected) in [
        (page, "", "200"),
        (page, "Host: localhost:1\r\n", "200"),
        (page, "Host: cards.example\r\nOrigin: https://cards.example\r\n", "200"),
        (page, "Host: other.example\r\n", "403"),
        (page, "Host: localhost.other.example\r\n", "403"),
        (page, "Host: other.example\r\nOrigin: http://other.example\r\n", "403"),
        (&socket, "Origin: https://other.example\r\n", "403"),
        (&socket, "Origin: http://127.0.0.1:1\r\n", "403"),
        (&socket, "Origin: null\r\n", "403"),
        (&page[..page.len() - 1], "", "404"),
        ("/page/main.js", "", "200"),
        ("/page/../Cargo.toml", "", "404"),
        ("/page/..%2fCargo.toml", "", "404"),
        ("/art/..%2fgame.rhai", "", "404"),
    ] {
        let answer = server.get(path, headers);
        assert_eq!(status(&answer), expected, "{path} with {headers}");
        assert!(
            answer.contains("content-security-policy: default-src 'none'; script-src 'self';"),
            "{answer}"
        );
    }
    assert!(server.try_visit("0").is_err_and(|error| error.contains("404")));
    let link = server.open(json!({})).link(Some(1));
    assert!(link.starts_with("https://cards.example/t/") && link.len() == 24 + 32, "{link}");
    assert!(!server.kill().contains("warning"));
}

#[test]
fn a_bad_option_is_named() {
    let server = Server::with(AUCTION, &[]);
    let port = server.address().rsplit(':').next().unwrap();
    for (args, complaint) in [
        (["--port", port], "cannot listen on 127.0.0.1:"),
        (["--listen", "everywhere"], "it takes an IP address"),
        (["--public-url", "cards.example"], "is not an address such as"),
    ] {
        let output = server.command().args(["table", "--no-open"]).args(args).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(complaint),
            "{output:?}"
        );
    }
}

#[test]
fn sizes_and_numbers_have_limits() {
    let server = Server::with(AUCTION, &[]);
    let mut host = server.open(json!({}));
    let link = host.link(Some(1));
    let mut tabs: Vec<_> = (0..8).map(|_| server.visit(&link)).collect();
    assert!(server.try_visit(&link).is_err_and(|error| error.contains("429")));
    let guest = &mut tabs[0];
    let refusal = guest.ask("play", json!({ "do": "name", "name": "é".repeat(41) })).unwrap_err();
    assert_eq!(refusal, "a name may have 40 letters, and this has 41");
    guest.ask("play", json!({ "do": "note", "text": "x".repeat(2001) })).unwrap_err();
    let notes = (0..52).filter(|_| guest.ask("play", json!({ "do": "note", "text": "x" })).is_ok());
    assert_eq!(notes.count(), 50);
    assert!(
        guest.ask("play", json!({ "do": "dance" })).unwrap_err().starts_with("that is no request")
    );
    guest.socket.send(Message::text("x".repeat(17 << 10))).unwrap();
    assert!((0..99).any(|_| guest.socket.read().is_err()));
    host.answer("bid 1").unwrap();

    let mut lobby = server.visit(&server.link);
    let order = json!({ "do": "open", "pack": "mine", "seats": [{}, {}] });
    assert_eq!((0..300).take_while(|_| lobby.ask("lobby", order.clone()).is_ok()).count(), 255);
    lobby.ask("lobby", json!({ "do": "close", "table": 1 })).unwrap();
    while tabs[1].next()["type"] != "closed" {}
    lobby.ask("lobby", order).unwrap();
}

#[test]
fn a_thinking_bot_and_a_client_that_never_reads_stall_nobody() {
    let server = Server::with(AUCTION, &[]);
    let mut host =
        server.open(json!({ "pack": "hearts", "seats": [{}, {}, {}, { "bot": "mcts:1000000" }] }));
    let _deaf = server.visit(&host.link(None));
    // Far more than a socket's buffers hold.
    for round in 0..600 {
        host.ask("play", json!({ "do": "name", "name": format!("{round}") })).unwrap();
        host.heard.clear();
    }
    let hand = &host.state["view"]["players"][0]["zones"][0]["cards"];
    let cards = [0, 1, 2].map(|index| hand[index]["name"].as_str().unwrap().to_owned());
    host.answer(&format!("give {}", cards.join(" "))).unwrap();
    assert_eq!(host.state["view"]["awaiting"], json!(["p2", "p3", "p4"]));
}

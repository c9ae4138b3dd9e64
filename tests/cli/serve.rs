//! `cardwright serve`, its protocol and its Python client.

use std::cell::RefCell;
use std::io::Write;
use std::process::{Command, Stdio};

use cardwright::packs;
use cardwright_engine::{Bot, Game, Setup};
use cardwright_repl::protocol::Server;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{Folder, Outcome};

const PACKS: [&str; 3] = ["classic", "skirmish", "twilight"];

fn server(pack: &str) -> Server {
    Server::new(packs::load(&[pack]).unwrap())
}

fn send(server: &mut Server, request: &Value) -> Value {
    server.reply(request.to_string().as_bytes())
}

#[track_caller]
fn ask(server: &mut Server, request: Value) -> Value {
    let reply = send(server, &request);
    assert_eq!(reply["ok"], true, "{request}: {reply}");
    reply
}

#[test]
fn a_game_is_answered_cloned_undone_saved_loaded_and_dropped() {
    let server = &mut server("classic");
    let opened = ask(server, json!({"op": "new", "decks": ["basic-mage"], "seed": 1, "id": "a"}));
    assert_eq!(
        opened,
        json!({"protocol": 1, "id": "a", "ok": true, "game": 1, "turn": 0, "waiting_for": "p1", "winner": null,
            "awaiting": ["p1"], "round": null, "standings": null, "verdict": null, "ending": null})
    );
    assert_eq!(
        ask(server, json!({"op": "decision", "game": 1, "player": "p2"}))["decision"],
        Value::Null
    );
    assert_eq!(
        send(server, &json!({"op": "answer", "game": 1, "player": "p2", "option": 0}))["error"]["code"],
        "refused"
    );
    let keep =
        ask(server, json!({"op": "decision", "game": 1}))["decision"]["options"][0]["command"]
            .take();
    ask(server, json!({"op": "answer", "game": 1, "command": keep}));
    assert_eq!(ask(server, json!({"op": "answer", "game": 1, "option": 0}))["turn"], 1);

    let events =
        |server: &mut Server| ask(server, json!({"op": "events", "game": 1, "player": "p1"}));
    let known = events(server)["events"].as_array().unwrap().len();
    assert_eq!(events(server)["events"], json!([]));
    let view = |server: &mut Server, game: u64| {
        ask(server, json!({"op": "view", "game": game, "player": "p1"}))["view"].take()
    };
    let before = view(server, 1);
    assert_eq!(ask(server, json!({"op": "clone", "game": 1}))["game"], 2);
    let save = ask(server, json!({"op": "save", "game": 1}))["save"].take();
    assert_eq!(ask(server, json!({"op": "load", "save": save}))["game"], 3);

    let mut replies = Vec::new();
    for _ in 0..2 {
        assert_eq!(
            ask(server, json!({"op": "answer", "game": 1, "command": "end"}))["waiting_for"],
            "p2"
        );
        replies.push(events(server));
        assert_ne!(view(server, 1), before);
        ask(server, json!({"op": "undo", "game": 1}));
    }
    assert_eq!((&replies[0]["first"], &replies[0]), (&json!(known), &replies[1]));
    (1..=3).for_each(|game| assert_eq!(view(server, game), before));
    assert_eq!(
        send(server, &json!({"op": "answer", "game": 1, "command": "eval win(p1)"}))["error"]["code"],
        "malformed"
    );
    ask(server, json!({"op": "drop", "game": 2}));
    assert_eq!(send(server, &json!({"op": "undo", "game": 2}))["error"]["code"], "unknown_game");
}

#[test]
fn every_bad_line_gets_an_error_and_the_process_goes_on() {
    let (huge, deep) = (vec![b'x'; 40 << 20], vec![b'['; 100_000]);
    let cases: [(&[u8], &str); 9] = [
        (b"", "not JSON"),
        (b"\xff\xfe{}", "not UTF-8"),
        (&huge, "longer than 32 MB"),
        (&deep, "not JSON"),
        (b"[1]", "is an object"),
        (br#"{"op": "nwe"}"#, "unknown op `nwe`"),
        (br#"{"op": "new", "seed": -1}"#, "`seed`"),
        (br#"{"op": "new", "sede": 1}"#, "no field `sede`"),
        (br#"{"op": "new", "protocol": 2}"#, "speaks protocol 1"),
    ];
    let (folder, mut input) = (Folder::new(), cases.map(|(line, _)| line).join(&b'\n'));
    input.extend(b"\n{\"op\": \"hello\"}");
    let file = std::fs::File::open(folder.write("input", input)).unwrap();
    let output = Outcome::of(folder.command("serve").stdin(file)).succeeds();
    let replies: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((replies.len(), &replies[9]["packs"]), (10, &json!(["classic"])));
    for ((_, message), reply) in cases.iter().zip(&replies) {
        assert!(reply["error"]["message"].as_str().unwrap().contains(message), "{reply}");
    }
}

#[test]
fn an_index_in_a_decision_with_no_options_is_refused_as_such() {
    let script = r#"action("never").requires(|| false, "no"); stage("main").moves(["never"]); turn(["main"]);"#;
    let source = cardwright_engine::Source::new("stuck").script("game.rhai", script);
    let pack = cardwright_engine::Pack::load(&[source]).unwrap();
    let save = Game::sandbox(&pack, &Setup::default(), &[], false).unwrap().save();
    let mut server = Server::new(pack);
    ask(&mut server, json!({"op": "load", "save": save}));
    let reply = send(&mut server, &json!({"op": "answer", "game": 1, "option": 0}));
    assert_eq!(reply["error"]["message"], "there is no option to choose");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command("serve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"{\"op\": \"hello\"}\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

/// Mostly requests that are nearly right, some of them then damaged.
fn line() -> impl Strategy<Value = Vec<u8>> {
    let wrong = prop::sample::select(vec![
        json!(null),
        json!(-1),
        json!(0),
        json!(3),
        json!(u64::MAX),
        json!(1e300),
        json!(""),
        json!("p9"),
        json!("pick \""),
        json!("é\u{1b}"),
        json!(["é", ""]),
        json!({"a": []}),
        json!(true),
        json!("mcts:0"),
        json!("play p2.deck[99] -> →"),
    ]);
    let sound = prop::sample::select(vec![
        json!({"op": "new", "decks": [], "seed": 1, "players": 2, "settings": {}, "manual_chance": true}),
        json!({"op": "answer", "game": 1, "option": 0, "player": null}),
        json!({"op": "answer", "game": 1, "command": "pick 2"}),
        json!({"op": "bot", "game": 1, "name": "random", "seed": 1}),
        json!({"op": "decision", "game": 1, "player": "p1"}),
        json!({"op": "view", "game": 1, "player": "p2"}),
        json!({"op": "events", "game": 1, "player": "p1", "all": false}),
        json!({"op": "undo", "game": 1}),
        json!({"op": "clone", "game": 1}),
        json!({"op": "drop", "game": 2}),
        json!({"op": "load", "save": "{}"}),
    ]);
    let change = prop::option::of((any::<prop::sample::Index>(), wrong));
    let damage = prop::option::weighted(0.2, any::<(prop::sample::Index, u8)>());
    (sound, change, damage).prop_map(|(mut request, change, damage)| {
        if let (Some((which, value)), Some(fields)) = (change, request.as_object_mut()) {
            let which = which.index(fields.len());
            *fields.values_mut().nth(which).unwrap() = value;
        }
        let mut line = request.to_string().into_bytes();
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut line) = byte);
        line
    })
}

#[test]
fn no_line_panics_and_one_that_fails_changes_nothing() {
    for pack in PACKS {
        let server = RefCell::new(server(pack));
        ask(&mut server.borrow_mut(), json!({"op": "new"}));
        let config = Config {
            cases: 400,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&line(), |line| {
            let (server, look) = (&mut *server.borrow_mut(), json!({"op": "decision", "game": 1}));
            let (before, reply) = (send(server, &look), server.reply(&line));
            if reply["ok"] != true {
                prop_assert!(reply["error"]["message"].is_string());
                prop_assert_eq!(send(server, &look), before);
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{pack}: {failure}"));
    }
}

#[test]
fn replies_for_a_player_do_not_depend_on_what_is_hidden_from_them() {
    for name in PACKS {
        let pack = packs::load(&[name]).unwrap();
        let replies = |game: &Game, player: &str| {
            let server = &mut Server::new(pack.clone());
            let opened = ask(server, json!({"op": "load", "save": game.save()}));
            let asked = ["view", "events", "decision"]
                .map(|op| ask(server, json!({"op": op, "game": 1, "player": player})));
            (opened, asked)
        };
        let (mut game, mut bot, mut changed) =
            (Game::new(&pack, &Setup::default()).unwrap(), Bot::new("random", 1).unwrap(), 0);
        for number in 0..120 {
            if game.outcome().is_some() {
                break;
            }
            for player in game.players().into_iter().filter(|_| number % 7 == 0) {
                let other = game.resampled(player, number).unwrap();
                changed += usize::from(other.view(None) != game.view(None));
                assert_eq!(
                    replies(&other, &player.to_string()),
                    replies(&game, &player.to_string()),
                    "{name}, decision {number}"
                );
            }
            bot.play(&mut game).unwrap();
        }
        assert!(changed > 0, "{name}: no hidden card was ever changed");
    }
}

#[test]
fn the_python_client_plays_a_whole_game_of_every_pack() {
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/clients/python/cardwright_client.py");
    for pack in PACKS {
        let arguments = [
            client,
            "--program",
            env!("CARGO_BIN_EXE_cardwright"),
            "--pack",
            pack,
            "--bot",
            "random",
        ];
        let output = Outcome::of(Command::new("python3").args(arguments)).succeeds();
        let last = output.lines().last().unwrap();
        assert!(["winner: p1", "winner: p2", "winner: draw"].contains(&last), "{pack}: {last}");
    }
}

#[test]
fn a_game_goes_on_alike_in_another_thread() {
    let finish = |mut game: Game| {
        let mut bot = Bot::new("random", 2).unwrap();
        while game.outcome().is_none() {
            bot.play(&mut game).unwrap();
        }
        game
    };
    let game = Game::new(&packs::load(&["classic"]).unwrap(), &Setup::default()).unwrap();
    let sent = game.clone();
    assert!(game.is_mid_effect());
    assert_eq!(
        std::thread::spawn(move || finish(sent)).join().unwrap().save(),
        finish(game).save()
    );
}

#[test]
fn a_full_server_refuses_until_games_are_dropped() {
    let server = &mut Server::with_memory(packs::load(&["twilight"]).unwrap(), 1);
    ask(server, json!({"op": "new"}));
    let save = ask(server, json!({"op": "save", "game": 1}))["save"].take();
    let growing = [
        json!({"op": "new"}),
        json!({"op": "load", "save": save}),
        json!({"op": "clone", "game": 1}),
    ];
    let fill = |server: &mut Server, request: &Value| {
        let replies = (0..10_000).map(|_| send(server, request));
        let games =
            replies.map_while(|reply| reply["game"].as_u64().filter(|_| reply["ok"] == true));
        let games: Vec<u64> = games.collect();
        assert_eq!(send(server, request)["error"]["code"], "refused", "{}", request["op"]);
        games
    };
    for request in growing.iter().cycle().take(6) {
        let games = fill(server, request);
        assert!(games.len() > 5, "{}", request["op"]);
        if request["op"] == "clone" {
            let step = json!({"op": "bot", "game": 1, "name": "random"});
            assert_eq!(send(server, &step)["error"]["code"], "refused");
        }
        games.iter().for_each(|game| drop(ask(server, json!({"op": "drop", "game": game}))));
    }
}

#[test]
fn endless_questions_cost_one_game_in_serve_and_in_sim() {
    let folder = Folder::new();
    folder.write(
        "loop/game.rhai",
        r#"zone("hand"); card_type("spell"); spell("Volley").cast(|| loop { confirm("again"); });
           action("go").run(|| play(create("Volley"))); stage("main").moves(["go"]); turn(["main"]);"#,
    );
    let server = &mut Server::new(packs::load(&[folder.path("loop").to_str().unwrap()]).unwrap());
    ask(server, json!({"op": "new"}));
    let step = json!({"op": "bot", "game": 1, "name": "random"});
    let failed = (0..100).map(|_| send(server, &step)).find(|reply| reply["ok"] == false).unwrap();
    assert_eq!(failed["error"]["code"], "script");
    for arguments in
        ["sim --games 2", "sim --games 1 --bots greedy", "run failed/seed-0-game-1.scenario"]
    {
        let failures = if arguments.starts_with("sim") { "--failures failed" } else { "" };
        let Outcome { status, stderr, .. } =
            folder.run(&format!("{arguments} {failures} --pack loop"));
        assert!(status == Some(1) && stderr.contains("in Volley: this does not end"), "{stderr}");
    }
}

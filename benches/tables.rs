//! How soon a move is answered, with 200 tables at play at once on loopback.
//!
//! Each seat is a client with a connection of its own, and moves at random after thinking for 0.5 to
//! 1.5 seconds. The time runs from sending a move until the new table and the reply have been read,
//! by when the move is on the disk. A tenth of the tables have a `planner` in one seat.

#[path = "../tests/table/client.rs"]
mod client;

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use client::{Client, Server};
use serde_json::json;

const TABLES: usize = 200;
const LENGTH: Duration = Duration::from_secs(60);
const PACKS: [(&str, usize); 5] =
    [("classic", 2), ("hearts", 4), ("dominion", 2), ("skirmish", 2), ("twilight", 2)];

/// Plays all the people of one table, and gives the time of each move.
fn play(mut seats: Vec<Client>, mut dice: u64, start: &Barrier) -> Vec<Duration> {
    let mut roll = |sides: usize| {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (dice >> 33) as usize % sides
    };
    start.wait();
    let (end, mut times) = (Instant::now() + LENGTH, Vec::new());
    while Instant::now() < end {
        thread::sleep(Duration::from_millis(500 + roll(1000) as u64));
        for seat in &mut seats {
            seat.catch_up();
            seat.heard.clear();
            if seat.state["ending"].is_object() {
                seat.ask("play", json!({ "do": "rematch" })).ok();
            }
        }
        let Some(seat) = seats.iter_mut().find(|seat| seat.state["stamp"].is_u64()) else {
            continue;
        };
        let options = seat.state["view"]["decision"]["options"].as_array().unwrap();
        let command = &options[roll(options.len())]["command"];
        let (answer, sent) = (
            json!({ "do": "answer", "stamp": seat.state["stamp"], "command": command }),
            Instant::now(),
        );
        seat.ask("play", answer).unwrap();
        times.push(sent.elapsed());
    }
    times
}

fn main() {
    let server = Server::with(
        r#"action("end").finishes(); stage("main").moves(["end"]); turn(["main"]);"#,
        &[],
    );
    let table = |number: usize| {
        let ((pack, count), has_bot) = (PACKS[number % PACKS.len()], number.is_multiple_of(10));
        let mut seats = vec![json!({}); count];
        seats[count - 1]["bot"] = json!(has_bot.then_some("planner"));
        let host = server
            .open(json!({ "pack": pack, "seats": seats, "seed": number.to_string(), "pace": 700 }));
        (0..count - usize::from(has_bot)).map(|seat| server.visit(&host.link(Some(seat)))).collect()
    };
    let (tables, start): (Vec<Vec<Client>>, _) =
        ((0..TABLES).map(table).collect(), Barrier::new(TABLES));
    let (browsers, start) = (tables.iter().map(Vec::len).sum::<usize>(), &start);
    let mut times: Vec<Duration> = thread::scope(|scope| {
        let playing = tables
            .into_iter()
            .zip(1..)
            .map(|(seats, dice)| scope.spawn(move || play(seats, dice, start)));
        playing.collect::<Vec<_>>().into_iter().flat_map(|table| table.join().unwrap()).collect()
    });
    times.sort_unstable();
    assert!(times.len() > TABLES * 40, "only {} moves were made", times.len());
    let at = |share: usize| times[(times.len() - 1) * share / 100];
    println!("{TABLES} tables, {browsers} browsers, {} moves in {LENGTH:?}", times.len());
    println!("median {:.1?}, 99th percentile {:.1?}, longest {:.1?}", at(50), at(99), at(100));
}

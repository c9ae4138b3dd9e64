//! How long an editor waits for `cardwright lsp`, in a file of `modern` with all of `classic` beneath it.

#[path = "../tests/editor/client.rs"]
mod client;

use std::path::Path;
use std::time::Instant;

use client::Client;

const ROUNDS: usize = 50;

fn main() {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/cards/modern");
    let (mut client, file) = (Client::start(&pack, &[]), pack.join("unsaved.rhai"));
    let cases = [
        ("problems, with a slip", r#"spell("A").cost(1).cast(|| damage("enemy minon", 1));"#, None),
        ("problems, half typed", r#"spell("A").cost(1).cast(|| damage("enemy "#, None),
        (
            "problems and completion",
            r#"spell("A").cost(1).cast(|| damage("§"#,
            Some("textDocument/completion"),
        ),
        (
            "problems and hover",
            r#"spell("A").cost(1).cast(|| summon("§Wisp"));"#,
            Some("textDocument/hover"),
        ),
    ];
    for (name, text, request) in cases {
        let time = |round: usize| {
            let start = Instant::now();
            let place = client.type_in(&file, &format!("// {round}\n{text}"));
            match request {
                Some(method) => assert!(!client.ask(method, place).is_null()),
                None => client.settle(),
            }
            start.elapsed()
        };
        let mut times: Vec<_> = (0..ROUNDS).map(time).collect();
        times.sort();
        println!("{name}: median {:.0?}, slowest {:.0?}", times[ROUNDS / 2], times[ROUNDS - 1]);
    }
}

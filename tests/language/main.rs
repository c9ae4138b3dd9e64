//! Scripts mean what they mean in Rhai, wherever they run. Rhai's own evaluator is the oracle.

mod auras;
mod cards;
mod excess;
mod generator;
mod library;
mod maps;
mod programs;
mod sieves;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use cardwright_engine::{Error, Game, Output, Pack, Setup, Source};

const GAME: &str =
    r#"action("end").finishes(); stage("main").moves(["end"]); turn(["main"]); turn_limit(9);"#;

static RHAI: LazyLock<rhai::Engine> = LazyLock::new(|| {
    let mut engine = rhai::Engine::new();
    engine.set_optimization_level(rhai::OptimizationLevel::None).set_max_expr_depths(256, 256);
    engine
        .set_max_call_levels(64)
        .set_max_operations(1_000_000)
        .set_max_array_size(10_000)
        .set_max_string_size(100_000);
    engine
});

static EMPTY: LazyLock<Game> = LazyLock::new(|| game(&pack("").unwrap(), true));

/// A value as Rhai would write it, or `None` for an error.
type Answer = Option<String>;

fn pack(script: &str) -> Result<Pack, Error> {
    Pack::load(&[Source::new("probe").script("game.rhai", GAME).script("probe.rhai", script)])
}

fn game(pack: &Pack, compile: bool) -> Game {
    let mut setup = Setup::default();
    setup.compile = compile;
    Game::new(pack, &setup).unwrap()
}

/// `functions`, and then one that gives what `body` does, in words.
fn script(functions: &str, body: &str) -> String {
    format!("{functions}\nfn answer() {{\n{body}\n}}\nfn probe() {{ [answer()].to_debug() }}\n")
}

/// `Err` if Rhai itself panics.
fn in_rhai(script: &str) -> Result<Answer, ()> {
    catch_unwind(AssertUnwindSafe(|| RHAI.eval::<String>(&format!("{script} probe()")).ok()))
        .map_err(drop)
}

fn evaluate(game: &Game, code: &str) -> Answer {
    match game.evaluate(code) {
        Ok(Output::Text(text)) => Some(text),
        Err(Error::Script(_)) => None,
        other => panic!("{other:?} from\n{code}"),
    }
}

fn at_the_prompt(script: &str) -> Answer {
    evaluate(&EMPTY, &format!("{script} probe()"))
}

/// What a pack's function gives as the pack loads and in a game, with and without inlining. `Err` if
/// the checks refuse the pack.
fn in_a_pack(script: &str) -> Result<[Answer; 3], Error> {
    let plain = pack(script)?;
    let at_load = pack(&format!("{script} const LOADED = probe();")).ok();
    Ok([
        at_load.and_then(|pack| evaluate(&game(&pack, true), "LOADED")),
        evaluate(&game(&plain, true), "probe()"),
        evaluate(&game(&plain, false), "probe()"),
    ])
}

/// Holds every way of running a script against Rhai, and gives Rhai's answer.
fn agreed(script: &str) -> Answer {
    let expected = in_rhai(script).expect("Rhai panicked");
    // A constant that is typed at the prompt belongs to its line, not to the pack.
    assert_eq!(
        at_the_prompt(&script.replace("global::LIMIT", "3").replace("global::A", "4")),
        expected,
        "at the prompt:\n{script}"
    );
    match in_a_pack(script) {
        Ok(answers) => {
            assert_eq!(answers, [0; 3].map(|_| expected.clone()), "in a pack:\n{script}")
        }
        Err(mistakes) => assert_eq!(expected, None, "refused with {mistakes}:\n{script}"),
    }
    expected
}

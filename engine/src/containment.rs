//! Keeps a panic, which is a fault in Cardwright itself, from costing more than one call.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::Error;

/// Runs `work`, and gives [`Error::Internal`] if it panics. A host puts it around one game or one
/// request. Whatever `work` changes should be a clone, which is kept only if it succeeds.
///
/// ```
/// use cardwright_engine::{Error, contain};
///
/// let result: Result<(), Error> = contain(|| panic!("oops"));
/// assert_eq!(result, Err(Error::Internal("oops".to_owned())));
/// ```
///
/// # Errors
/// Those of `work`, or the panic's message.
pub fn contain<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Error::Internal(message.unwrap_or("a panic").to_owned()).into())
    })
}

#[cfg(test)]
pub(crate) mod tests {
    use crate::{Bot, Error, Game, Match, Pack, Setup, Severity, Source};

    /// In this crate's own tests, the kernel panics when it comes to a stage of this name.
    pub const PANICKING_STAGE: &str = "injected panic";

    fn sources() -> [Source; 1] {
        let script = r#"
            zone("hand").visible_to("owner"); card_type("spell");
            spell("Trap").cast(|| then("injected panic"));
            spell("Wrong").cast(|| say(foe.hand[99]));
            action("trip").run(|| then("injected panic"));
            action("play").card("my hand").run(|c| play(c));
            action("prevail").finishes().run(|| win(you));
            stage("injected panic", || {});
            stage("main").moves(["trip", "play", "prevail"]);
            turn(["main"]);
        "#;
        [Source::new("fragile").script("game.rhai", script)]
    }

    #[test]
    fn a_panic_in_a_move_leaves_the_game_as_it_was() {
        let mut game = Game::new(&Pack::load(&sources()).unwrap(), &Setup::default()).unwrap();
        let before = game.clone();
        assert!(matches!(game.act("trip"), Err(Error::Internal(_))));
        assert_eq!(game, before);
        game.act("prevail").unwrap();
    }

    #[test]
    fn a_match_loses_one_game_and_can_still_write_it_down() {
        let pack = Pack::load(&sources()).unwrap();
        let table =
            Match::new(&pack, &Setup::default(), &[Bot::new("random", 0).unwrap()]).unwrap();
        let (lost, played): (Vec<u64>, Vec<u64>) =
            (0..20).partition(|&seed| matches!(table.play(seed), Err(Error::Internal(_))));
        assert_eq!(table.commands(lost[0]), ["trip"]);
        assert_eq!(table.play(played[0]).unwrap().moves, 1);
    }

    #[test]
    fn check_reports_a_panic_and_goes_on() {
        let findings = Pack::check(&sources()).findings;
        assert!(findings.iter().all(|finding| finding.severity == Severity::Error));
        let has =
            |part: &str| findings.iter().any(|found| found.diagnostic.to_string().contains(part));
        assert!(has("internal error") && has("in Wrong"), "{findings:?}");
    }
}

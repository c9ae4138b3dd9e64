//! A quick game is the same game, also where a move fails or asks halfway.

use cardwright_engine::{Game, Pack, Setup, Source};

/// Gives how many answers failed.
fn play_alike(pack: &Pack, seed: u64, steps: usize) -> usize {
    let (mut setup, mut dice, mut failed) = (Setup::default(), seed, 0);
    setup.seed = seed;
    let mut full = Game::new(pack, &setup).unwrap();
    setup.quick = true;
    let mut quick = Game::new(pack, &setup).unwrap();
    for step in 0..steps {
        let place = format!("{pack:?}, seed {seed}, step {step}");
        assert!(full == quick && full.moves_made() == quick.moves_made(), "{place}");
        assert_eq!((quick.verify(), quick.trace_length()), (Ok(()), 0), "{place}");
        if full.option_count() == 0 {
            break;
        }
        if step == 200 {
            quick = full.quickened();
        }
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let option = (dice >> 33) as usize % full.option_count();
        let result = full.choose(option);
        assert_eq!(result, quick.choose(option), "{place}");
        failed += usize::from(result.is_err());
    }
    failed
}

#[test]
fn in_every_built_in_pack() {
    for name in cardwright::packs::built_in_names() {
        let pack = cardwright::packs::load(&[&name]).unwrap();
        (0..6).for_each(|seed| assert_eq!(play_alike(&pack, seed, 300), 0, "{name}"));
    }
}

#[test]
fn after_a_move_that_fails_halfway() {
    let script = r#"
        counter("sum").of("game");
        action("add").finishes().run(|| game.sum += roll(6));
        action("trip").run(|| { game.sum += roll(6); if game.sum % 97 == 0 { throw "tripped"; } });
        stage("main").moves(["add", "trip"]);
        turn(["main"]);
    "#;
    let pack = Pack::load(&[Source::new("test").script("game.rhai", script)]).unwrap();
    assert!((0..10).map(|seed| play_alike(&pack, seed, 400)).sum::<usize>() > 10);
}

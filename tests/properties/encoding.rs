//! The fixed actions reach every option, and observations hold only what their seat knows.

use std::collections::BTreeSet;

use cardwright_engine::{Bot, Choosing, Encoding, Game, Pack, Player, Setup, Source};

/// Calls `look` at each decision of some random games of every built-in pack.
fn at_decisions(mut look: impl FnMut(&Encoding, &Game, &str)) {
    for name in cardwright::packs::built_in_names() {
        let (pack, mut setup) = (cardwright::packs::load(&[&name]).unwrap(), Setup::default());
        let encoding = Encoding::new(&pack, &setup).unwrap();
        for seed in 0..2 {
            setup.seed = seed;
            let (mut game, mut bot) =
                (Game::new(&pack, &setup).unwrap(), Bot::new("random", seed).unwrap());
            for step in 0..100 {
                if game.option_count() == 0 {
                    break;
                }
                look(&encoding, &game, &format!("{name}, seed {seed}, step {step}"));
                bot.play(&mut game).unwrap();
            }
        }
    }
}

/// Each way through the steps, in words, with the option that it ends at.
fn ways(encoding: &Encoding, choosing: &Choosing) -> Vec<(String, usize)> {
    let follow = |action: usize| {
        let (mut next, name) = (choosing.clone(), &encoding.actions()[action]);
        match next.take(action).unwrap() {
            Some(option) => vec![(name.clone(), option)],
            None => {
                let rest = ways(encoding, &next).into_iter();
                rest.map(|(way, option)| (format!("{name}, {way}"), option)).collect()
            }
        }
    };
    choosing.legal().flat_map(follow).collect()
}

fn known(encoding: &Encoding, game: &Game, player: Player) -> (Vec<String>, Vec<String>) {
    let choosing = encoding.choosing(game).unwrap().filter(|it| it.player() == player);
    let mut numbers = Vec::new();
    encoding.observe(game, player, choosing.as_ref(), &mut numbers).unwrap();
    assert_eq!(numbers.len(), encoding.features().len());
    let named = encoding.features().iter().zip(numbers).filter(|it| it.1 != 0.0);
    let ways = choosing.iter().flat_map(|it| ways(encoding, it)).map(|it| it.0);
    (named.map(|(name, number)| format!("{name} = {number}")).collect(), ways.collect())
}

#[test]
fn every_option_has_one_way_to_it() {
    at_decisions(|encoding, game, place| {
        let ways = ways(encoding, &encoding.choosing(game).unwrap().unwrap());
        let reached: BTreeSet<usize> = ways.iter().map(|way| way.1).collect();
        assert_eq!(reached.len(), ways.len(), "{place}");
        let options = game.decision().unwrap().options;
        for (index, option) in options.iter().enumerate().filter(|it| !it.1.takes_back) {
            let is_twin =
                |&other: &usize| option.action.is_none() && options[other].label == option.label;
            assert!(reached.contains(&index) || reached.iter().any(is_twin), "{place}: {option:?}");
        }
    });
}

#[test]
fn games_that_a_seat_cannot_tell_apart_give_it_the_same_numbers_and_actions() {
    let mut differing = 0;
    at_decisions(|encoding, game, place| {
        for player in game.players() {
            let other = match game.resampled(player, game.moves_made()) {
                Err(cardwright_engine::Error::Refused(_)) if game.is_mid_effect() => continue,
                other => other.unwrap_or_else(|error| panic!("{place}, {player}: {error}")),
            };
            assert_eq!(other.view(Some(player)), game.view(Some(player)), "{place}, {player}");
            let [real, imagined] = [game, &other].map(|game| known(encoding, game, player));
            let [real_set, imagined_set] =
                [&real, &imagined].map(|it| it.0.iter().collect::<BTreeSet<_>>());
            let apart: Vec<_> = real_set.symmetric_difference(&imagined_set).collect();
            assert!(apart.is_empty(), "{place}, {player}: {apart:?}");
            assert_eq!(real.1, imagined.1, "{place}, {player}");
            let differs =
                |&it: &Player| known(encoding, game, it).0 != known(encoding, &other, it).0;
            differing += usize::from(game.players().iter().any(differs));
        }
    });
    assert!(differing > 1_000, "only {differing} pairs differed for anybody");
}

fn scripted(script: &str) -> (Encoding, Game) {
    let turns = r#"action("end").finishes(); stage("main").moves(["end"]); turn(["main"]);"#;
    let pack = Pack::load(&[Source::new("test").script("game.rhai", format!("{turns}{script}"))]);
    let (pack, setup) = (pack.unwrap(), Setup::default());
    (Encoding::new(&pack, &setup).unwrap(), Game::new(&pack, &setup).unwrap())
}

#[test]
fn what_has_no_action_of_its_own_is_spelt_out_or_goes_by_its_order() {
    let (encoding, game) =
        scripted(r#"setup(|| ask("which", [-3, 7, 12345, "left", "le" + "ss", "mo" + "st"]));"#);
    let ways = ways(&encoding, &encoding.choosing(&game).unwrap().unwrap());
    let by_option = |option| ways.iter().find(|way| way.1 == option).unwrap().0.as_str();
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(by_option),
        ["minus", "number 7", "large", "word left", "other, option 1", "other, option 2"]
    );
}

#[test]
fn rewards_follow_the_kind_of_game() {
    let scores = "|p| if p == p1 { 5 } else if p == p2 { 9 } else { 2 }";
    for (rules, rewards) in [
        ("players(2);", vec![0.0, 0.0]),
        ("players(3); final_score(SCORES);", vec![0.0, 1.0, -1.0]),
        ("players(4); final_score(SCORES);", vec![1.0 / 3.0, 1.0, -2.0 / 3.0, -2.0 / 3.0]),
        ("players(2); final_score(SCORES).is_payoff();", vec![5.0, 9.0]),
        ("players(1); final_score(SCORES);", vec![5.0]),
    ] {
        let stop = r#"action("stop").during("main").run(|| end_game());"#;
        let (_, mut game) = scripted(&(rules.replace("SCORES", scores) + stop));
        assert_eq!(Encoding::rewards(&game), None);
        game.act("stop").unwrap();
        assert_eq!(Encoding::rewards(&game), Some(rewards), "{rules}");
    }
}

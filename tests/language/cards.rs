//! The language where it meets a game.

use cardwright::packs::Packs;
use cardwright_engine::{Bot, Error, Game, Pack, Setup, Source};

fn classic_with(script: &str) -> Result<Pack, Error> {
    let mut sources = Packs::resolve(["classic"]).unwrap().sources().unwrap();
    sources.push(Source::new("extra").script("extra.rhai", script));
    Pack::load(&sources)
}

/// A card's effect, and what it says; `None` if it must fail.
#[rustfmt::skip]
const EFFECTS: &[(&str, Option<&str>)] = &[
    ("let t = tally(); target_all(\"enemy minion\", |m| t.total += m.attack); t.total", Some("7")),
    ("let hits = []; for m in foe.board { hits.push(|| damage(m, 1)); } for hit in hits { hit.call(); } let unrelated = 0.5; foe.board.map(|m| m.health)", Some("4, 1")),
    ("MODES.hit(1); foe.board[0].health", Some("4")),
    ("damage([], 1); [you.hero.health, `${draw(1).from(\"Bottom\")}`]", Some("29, [Wisp]")),
    ("let foes = foe.board; let is_weak = |m| m.attack < foes.len() + 1; switch foes.filter(|m| is_weak.call(m)).len() { 0 => \"none\", _ => \"some\" }", Some("some")),
    ("[catalog([\"collectible spell\", |c| c.cost == 10]).map(|c| c.name), matches(catalog(\"Wisp\")[0], |c| c == \"Wisp\")]", Some("Mind Control, Pyroblast, true")),
    ("let n = 5; let found = []; while n > 0 { found.push(count([\"minion\", |m| m.attack >= n])); n -= 2; } found", Some("1, 1, 2")),
    ("let m = foe.board[0]; m.neighbors.map(|other| other.attack + m.attack)", Some("7")),
    ("`${me} ${you} ${()} ${[1, \"a\", you]} ${1 < 2}`", Some("Probe p1  [1, \"a\", p1] true")),
    ("[you == \"p1\", \"p2\" == foe, you == foe, foe.weapon == (), [you].contains(\"p1\")]", Some("true, true, false, true, true")),
    ("you.mana -= 3; foe.board[0].health = 1; [you.mana, foe.board[0].health]", Some("7, 1")),
    ("game.pile.push(4); game.pile[0] += 1; game.notes.seen = you; [game.pile, game.notes.seen]", Some("5, p1")),
    ("let m = foe.board[1]; let hurt = || m.health -= 1; hurt.call(); m.health", Some("1")),
    ("as_player(foe, || [you, count(\"my minion\")])", Some("p2, 2")),
    ("[Fn(\"count\").call(\"minion\"), count([\"minion\", Fn(\"stronger\").curry(2)])]", Some("2, 1")),
    ("foe.weapon?.attack ?? 0", Some("0")),
    ("damage(foe.hand, 1); [you.hero.health, count([]), count(foe.hand)]", Some("30, 4, 0")),
    ("[play(create(\"Blade Flurry\")), you.hand.len()]", Some("false, 1")),
    ("[cast_at(\"Fireball\", foe), cast_at(\"Shadow Bolt\", foe.hero), foe.hero.health, you.mana]", Some("true, false, 24, 10")),
    ("[cast_at(\"Assassinate\", \"random\"), cast_at(\"Wrath\", \"random\")]", Some("true, true")),
    ("foe.weapon.attack", None),
    ("if game.notes { 1 } else { 2 }", None),
    ("let a = foe.board; a.sort(|x, y| 100 / (x.attack - 2) - 100 / y.attack); a", None),
    ("try { damage(foe.hero, game.pile); } catch { } 1", None),
    ("try { target_all(\"minion\", |m| { throw 1; }); } catch { } 1", None),
];

#[test]
fn effects_mean_one_thing() {
    let mut script = "fn tally() { #{ total: 0 } } fn stronger(than, m) { m.attack > than }
        const MODES = #{ hit: |n| damage(\"enemy minion\", n) }; variable(\"pile\", []); variable(\"notes\", #{});\n"
        .to_owned();
    for (index, (code, _)) in EFFECTS.iter().enumerate() {
        script += &format!(
            "spell(\"Probe\").key(\"probe{index}\").cost(0).cast(|| say({{ {code} }}));\n"
        );
    }
    let pack = classic_with(&script).unwrap_or_else(|error| panic!("{error}"));
    for ((index, (code, expected)), compile) in
        EFFECTS.iter().enumerate().flat_map(|case| [(case, true), (case, false)])
    {
        let mut setup = Setup::default();
        setup.compile = compile;
        let mut game = Game::sandbox(&pack, &setup, &["mage", "warrior"], false).unwrap();
        let probe = format!("probe{index}");
        for (seat, zone, card) in [
            (0, "hand", &*probe),
            (0, "deck", "Wisp"),
            (0, "deck", "Fireball"),
            (1, "board", "Chillwind Yeti"),
            (1, "board", "Raid Leader"),
        ] {
            game.add(game.players()[seat], zone, card, None).unwrap();
        }
        let said = match game.act("play Probe") {
            Ok(()) => game
                .trace(0, None)
                .into_iter()
                .find(|line| line.kind == "say")
                .map(|line| line.text),
            Err(Error::Script(fault)) => {
                assert_eq!(
                    fault.location.as_ref().map(|at| at.line),
                    Some(3 + index),
                    "{code}: {fault}"
                );
                assert!(expected.is_none(), "{code}: {fault}");
                None
            }
            Err(other) => panic!("{code}: {other}"),
        };
        assert_eq!(said.as_deref(), *expected, "{code}");
    }
}

/// Inlining, and running a closure in its caller's frame, must change no game.
#[test]
fn games_are_the_same_without_inlining() {
    let tabletop =
        ["hearts", "spades", "gin-rummy", "hanabi", "leduc", "dominion"].map(|name| (name, 1));
    for (name, games) in
        [("classic", 20), ("skirmish", 6), ("twilight", 10)].into_iter().chain(tabletop)
    {
        let pack = cardwright::packs::load(&[name]).unwrap();
        for seed in 0..games {
            let [inlined, plain] = [true, false].map(|compile| {
                let (mut setup, mut bot) = (Setup::default(), Bot::new("random", seed).unwrap());
                (setup.seed, setup.compile) = (seed, compile);
                let mut game = Game::new(&pack, &setup).unwrap();
                while game.outcome().is_none() {
                    bot.play(&mut game).unwrap();
                }
                game.trace(0, None)
            });
            assert!(
                inlined.len() > if name == "leduc" { 5 } else { 20 } && inlined == plain,
                "{name}, seed {seed}"
            );
        }
    }
}

#[test]
fn errors_name_what_was_meant() {
    let game = Game::sandbox(&classic_with("").unwrap(), &Setup::default(), &[], false).unwrap();
    let aimed = "play(create(\"Fireball\"), p2.hero)";
    for (code, advice) in [
        (aimed, "cast_at(card, target)"),
        ("Wisp.attack", "card(\"Wisp\")"),
        ("Chillwind Yeti.attack", "card(\"Chillwind Yeti\")"),
        ("\"Wisp\".attack", "card(\"Wisp\")"),
    ] {
        let error = game.clone().eval(code).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
    let error = classic_with(&format!("spell(\"Echo\").cost(0).cast(|| {aimed});")).err().unwrap();
    assert!(error.to_string().contains("cast_at(card, target)"), "{error}");
}

#[test]
fn a_mistake_spans_just_what_is_wrong() {
    for (script, expected) in [
        ("spell(\"Ö\").cost(0).cast(|| damage(\"enemy minoin\", 1));", "minoin"),
        ("spell(\"X\").cost(0).cast(|| damag(foe, 1));", "damag"),
        ("spell(\"X\").cost(0).cast(|| draw(you.hero.helth));", "helth"),
        ("spell(\"X\").cast(|| draw(\"a \\\" b\" \"c\"));", "\"c\""),
    ] {
        let Err(Error::Invalid(mistakes)) = classic_with(script) else { panic!("{script} loads") };
        let span = mistakes[0].span().unwrap();
        let marked: String = script.chars().take(span.end - 1).skip(span.start - 1).collect();
        assert_eq!(marked, expected, "{}", mistakes[0]);
    }
}

//! How cards are drawn.

use cardwright::packs;
use cardwright_engine::{Badge, Bot, CardView, Change, Game, Pack, Setup, Source, View, Viewer};

const GAME: &str = r#"
    zone("hand").visible_to("owner"); zone("board").visible_to("everyone").in_play();
    stat("attack"); stat("speed"); counter("charge").visible_to("owner"); attribute("suit"); attribute("rank");
    card_type("unit").home("board").stats("attack", "health"); card_type("token");
    unit("Wolf").cost(2).stats(3, 4).speed(1); token("TH"); token("Old Maid").suit("Spades").rank(12); token("AXE");
    setup(|| { let wolf = create("Wolf", "board"); buff(wolf, #{ attack: 2 }); damage(wolf, 1); wolf.charge = 7; });
    action("end").finishes(); stage("main").moves(["end"]); turn(["main"]);
"#;

fn pack(more: &str) -> cardwright_engine::Result<Pack> {
    Pack::load(&[Source::new("mine").script("game.rhai", format!("{GAME}{more}"))])
}

fn cards(view: &View) -> impl Iterator<Item = &CardView> {
    view.zones().flat_map(|zone| &zone.cards)
}

fn wolf(more: &str, viewer: Viewer) -> cardwright_engine::Look {
    let view = Game::new(&pack(more).unwrap(), &Setup::default()).unwrap().picture(viewer);
    cards(&view).next().unwrap().look.clone().unwrap()
}

fn read(badges: &[Badge]) -> Vec<(&str, Option<Change>)> {
    badges.iter().map(|badge| (badge.text.as_str(), badge.change)).collect()
}

#[test]
fn with_no_code_a_card_shows_the_numbers_that_its_viewer_knows_and_marks_the_changed() {
    let open = [("5", Some(Change::Raised)), ("3", Some(Change::Lowered)), ("speed 1", None)];
    assert_eq!(read(&wolf("", Viewer::Spectator).badges), open);
    let own = wolf("", Viewer::Everything);
    assert_eq!(
        (own.badges[3].text.as_str(), own.corner.as_ref().unwrap().text.as_str()),
        ("charge 7", "2")
    );
    assert_eq!(own.badges[3].change, None, "a counter is not printed, so it has not changed");
    let faces = pack("").unwrap().faces().unwrap().into_iter().map(|face| face.look.unwrap());
    assert_eq!(
        faces.map(|look| look.index + look.symbol.as_str()).collect::<Vec<_>>(),
        ["", "10♥", "Q♠", ""]
    );
}

#[test]
fn a_later_look_overrides_an_earlier_and_its_mistakes_are_named_to_the_designer_alone() {
    let looks = r##"card_look(|c| #{ colour: "red", symbol: "W" });
        card_look(|c| #{ colour: "#102030", symbol: (), badges: ["wild", (), #{ name: "attack", main: true }] });"##;
    let look = wolf(looks, Viewer::Spectator);
    assert_eq!((look.colour.as_str(), look.symbol.as_str()), ("#102030", "W"));
    assert_eq!(read(&look.badges), [("wild", None), ("5", Some(Change::Raised))]);
    for (map, mistake) in
        [("#{ colur: 1 }", "colur"), (r#"#{ colour: "url(x)" }"#, "url(x)"), ("7", "is a map")]
    {
        let look = format!("card_look(|c| {map});");
        assert!(wolf(&look, Viewer::Everything).note.contains(mistake));
        assert_eq!(wolf(&look, Viewer::Spectator).note, "error: a script failed");
    }
    assert!(
        pack("card_look(|c| #{ note: c.charge });")
            .unwrap_err()
            .to_string()
            .contains("`charge` is hidden")
    );
}

#[test]
fn a_hidden_counter_among_a_types_stats_is_on_no_face_but_its_owners() {
    let pack = pack(r#"card_type("unit").stats("attack", "charge");"#).unwrap();
    let game = Game::new(&pack, &Setup::default()).unwrap();
    let shown = |viewer| serde_json::to_string(&game.picture(viewer)).unwrap();
    assert!(shown(Viewer::Everything).contains("5/7") && !shown(Viewer::Spectator).contains("/7"));
}

#[test]
fn a_spectator_cannot_tell_which_of_two_twins_has_left_a_hand() {
    let more = r#"setup(|| { create(["TH", "AXE", "TH"], p1); reveal([p1.hand[0], p1.hand[1]]); });
        action("drop").number(0, 2).during("main").says("a card is dropped").run(|n| put(you.hand[n], "board"));"#;
    let [one, other] = ["drop 0", "drop 2"].map(|command| {
        let mut game = Game::new(&pack(more).unwrap(), &Setup::default()).unwrap();
        game.act(command).unwrap();
        game.picture(Viewer::Spectator)
    });
    assert_eq!(one, other);
}

#[test]
fn a_pack_keeps_its_own_meaning_of_art_and_card_look() {
    let pack =
        pack(r#"attribute("art"); token("Vase").art(3); fn card_look(n) { n } card_look(1);"#)
            .unwrap();
    assert_eq!(
        pack.card("Vase").map(|card| (card.art, card.properties["art"].clone())),
        Ok((None, 3.into()))
    );
}

#[test]
fn every_built_in_card_can_be_drawn_and_a_spectator_sees_only_what_all_do() {
    for name in packs::built_in_names() {
        let pack = packs::load(&[&name]).unwrap();
        assert_eq!(pack.faces().unwrap().len(), pack.cards().len());
        let (mut game, mut bot) =
            (Game::new(&pack, &Setup::default()).unwrap(), Bot::new("random", 1).unwrap());
        for _ in 0..60 {
            let whole = game.picture(Viewer::Everything);
            assert_eq!(
                cards(&whole).find(|card| card.look.as_ref().unwrap().note.contains("error")),
                None
            );
            let watched = game.picture(Viewer::Spectator);
            for player in game.players() {
                let own = game.picture(Viewer::Player(player));
                assert!(
                    cards(&watched).all(|card| card.hidden || cards(&own).any(|seen| seen == card)),
                    "{name}"
                );
            }
            assert!(watched.decision.is_none());
            if bot.play(&mut game).is_err() {
                break;
            }
        }
    }
}

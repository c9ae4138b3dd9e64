//! Cards from spreadsheets.

mod formats;
mod meaning;
mod mistakes;
mod patching;
mod workbooks;

use cardwright_engine::{Game, Pack, Setup, Severity, Source};
use serde_json::Value;

const GAME: &str = r#"
    players(2).health(20);
    zone("deck").pile();
    zone("hand").visible_to("owner");
    zone("board").visible_to("everyone").in_play();
    zone("market").common().visible_to("everyone");
    zone("graveyard").visible_to("everyone");
    stat("attack");
    stat("long reach");
    attribute("tribe", ["elf", "orc"]);
    keyword("guard");
    keyword("first strike");
    card_type("ally").home("board").character().stats("attack", "health");
    card_type("trick");
    action("play").card("my hand").run(|c| play(c));
    action("end").finishes();
    stage("main").moves(["play", "end"]);
    turn(["main"]);
    turn_limit(4);
"#;

const SCRIPT: &str = r#"sheet("cards.csv"); patch("Zap").cast(|| damage(foe, me.power));"#;

const CLEAN: &str = "name,type,cost,attack,health,power,tribe,keywords,text,copies
Épée Bearer,ally,2,3,4,,elf,\"guard, first strike\",,2
Zap,trick,1,,,3,,,\"Deal {power} damage; then, \"\"rest\"\".\",3
";

fn source(script: &str, sheet: impl AsRef<[u8]>) -> Source {
    let source =
        Source::new("mine").script("mine/game.rhai", GAME).script("mine/cards.rhai", script);
    source.sheet("mine/cards.csv", sheet.as_ref())
}

#[track_caller]
fn load(sources: &[Source]) -> Pack {
    Pack::load(sources).unwrap_or_else(|error| panic!("{error}"))
}

fn cards(pack: &Pack) -> Value {
    serde_json::to_value(pack.cards()).unwrap()
}

fn card(pack: &Pack, name: &str) -> Value {
    serde_json::to_value(pack.card(name).unwrap()).unwrap()
}

#[track_caller]
fn assert_as_clean(sheet: impl AsRef<[u8]>) {
    let (found, clean) = (load(&[source(SCRIPT, &sheet)]), load(&[source(SCRIPT, CLEAN)]));
    assert_eq!(cards(&found), cards(&clean), "{}", String::from_utf8_lossy(sheet.as_ref()));
}

#[track_caller]
fn mistakes(script: &str, sheet: impl AsRef<[u8]>) -> String {
    Pack::load(&[source(script, sheet)]).expect_err("it loads").to_string()
}

fn warnings(script: &str, sheet: impl AsRef<[u8]>) -> Vec<String> {
    let findings = Pack::check(&[source(script, sheet)]).findings.into_iter();
    let warnings =
        findings.filter(|it| it.severity == Severity::Warning).map(|it| it.diagnostic.to_string());
    warnings.filter(|warning| warning.starts_with("mine/cards.csv")).collect()
}

/// The health that p2 has left after p1 plays a card.
fn health_after(pack: &Pack, name: &str) -> String {
    let mut game = Game::sandbox(pack, &Setup::default(), &[], false).unwrap();
    game.eval(&format!("play(create({name:?}))")).unwrap();
    value_of(&mut game, "p2.health")
}

fn value_of(game: &mut Game, expression: &str) -> String {
    game.eval(expression).unwrap().to_string()
}

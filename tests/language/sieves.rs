//! A condition that judges many values at once gives what it gives for one after another.

use cardwright_engine::{Game, Setup};

use crate::pack;

const TABLE: &str = r#"
    zone("board").grid(3, 2); zone("hand").visible_to("owner"); zone("heap").common().visible_to("everyone");
    stat("might"); counter("wear"); counter("gold").of("player").starts_at(3); keyword("lit"); keyword("unseen");
    attribute("suit", ["sun", "moon"]); attribute("side"); variable("led", "sun"); variable("best", ());
    card_type("unit").home("board").character(); card_type("charm");
    computed("worn", |c| c.wear > 0 && c.type == "unit"); event("use");
    rule("Ban").before("use", "lit", || cancel("it is lit"));
    for i in 0..6 { unit(`U${i}`).might(i).suit(if i % 2 == 0 { "sun" } else { "moon" }).side("p1"); }
    charm("Idol").might(2).lit();
    fn ban(c, most) { if c.might > most { return `${c} is too strong`; } let led = game.led; if c.suit != led { "wrong suit" } }
    fn strong(c) { if you.gold > 2 { c.might - c.wear >= 3 } else { c.lit } }
    setup(|| {
        let cells = cells();
        for i in 0..6 {
            let c = as_player(if i < 3 { p1 } else { p2 }, || create(`U${i}`, "board", cells[2 * i]));
            c.wear = i % 3;
            if i % 4 == 1 { grant(c, "lit"); }
            create([`U${i}`, "Idol"], "hand");
        }
        // More than fit in one batch.
        for i in 0..70 { create(`U${i % 6}`, "heap"); }
        game.best = p1.board[1];
    });
"#;

/// About `c`, which may be any card or a player, and the unit `u`. Some fail for some values.
#[rustfmt::skip]
const ABOUT_CARDS: &[&str] = &[
    "c.lit", "c.unseen", "c.worn", "c.might > 2", "c.might <= u.might", "2 >= c.might", "c.might == you.gold", "c.wear != 1",
    "c.might - c.wear >= u.might + 1", "c.might + 9223372036854775807 > 0", "c.might < 2.5", "c.health == 0", "c.might * c.wear > 2",
    "c.suit == game.led", "c.suit != \"moon\"", "c.side == you", "c.type == \"unit\"", "c.type != \"player\"", "c.zone == \"board\"",
    "c == \"U3\"", "c != u", "c == game.best", "c == ()", "c.name == \"Idol\"", "c.controller == you", "distance(u, c) <= 2",
    "1 < distance(c, u)", "strong(c)", "ban(c, u.might) == ()", "ban(c, 3) != ()", "forbidden(\"use\", c) == ()",
    "forbidden(\"put\", c) == ()", "you.gold > 2", "exists([\"enemy\", adjacent_to(u)])", "you.hand.contains(c)",
    "you.hand.some(|h| h.might == c.might + 1)", "[c.wear, 1][c.wear] == 0", "matches(c, \"sun !lit\")", "10 / c.might > 2",
];

#[rustfmt::skip]
const ABOUT_CELLS: &[&str] = &[
    "c.card == ()", "c.card != ()", "distance(u, c) <= u.might", "distance(c, cell(9, 1)) > 7", "2 == distance(c, u)", "c.x > 1",
    "distance(u, c) != 1", "u.might > distance(u, c)", "u.wear <= distance(c, u)", "distance(u, c) < -1", "distance(u, c) >= 99",
    "on_side_of(c, you)", "u.lit", "c.card.lit", "c.lit",
];

/// `%` is a condition, and `@` a verdict that may also be `()` or a reason.
#[rustfmt::skip]
const CONDITIONS: &[&str] = &["(% && %)", "(% || %)", "(% || % || %)", "!(%)", "(if % { % } else { % })", "((%) == (%))"];
#[rustfmt::skip]
const VERDICTS: &[&str] = &[
    "%", "%", "(if % { \"no\" })", "((if % { `not ${c}` }) ?? @)", "(if % { @ } else { @ })", "(if % { 7 } else { true })",
];
#[rustfmt::skip]
const BODIES: &[&str] = &[
    "@", "{ if % { return @; } @ }", "{ let n = you.gold; if % { if n > 2 && % { return; } return \"no\"; } @ }",
    "{ let own = %; own || % }",
];

struct Writer {
    state: u64,
    leaves: &'static [&'static str],
}

impl Writer {
    fn pick(&mut self, among: &[&'static str]) -> &'static str {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        among[(self.state >> 33) as usize % among.len()]
    }

    fn fill(&mut self, template: &str, depth: usize) -> String {
        let part = |c| match c {
            '%' if depth == 0 || self.pick(&["leaf", "more"]) == "leaf" => {
                self.pick(self.leaves).to_owned()
            }
            '@' if depth == 0 => self.fill("%", 0),
            '%' | '@' => {
                let inner = self.pick(if c == '%' { CONDITIONS } else { VERDICTS });
                self.fill(inner, depth - 1)
            }
            other => other.to_string(),
        };
        template.chars().map(part).collect()
    }
}

/// The moves on offer, or the error, with sieves and without; `None` if the checks refuse the script.
fn listed(action: &str) -> Option<[Result<Vec<String>, String>; 2]> {
    let script = format!("{TABLE} action(\"try\"){action}.during(\"main\");");
    let pack = pack(&script).ok()?;
    Some([true, false].map(|compile| {
        let mut setup = Setup::default();
        setup.compile = compile;
        let game = Game::new(&pack, &setup).map_err(|error| error.to_string())?;
        Ok(game.decision().unwrap().options.into_iter().map(|option| option.command).collect())
    }))
}

#[test]
fn sieves_list_the_same_moves_and_find_the_same_errors() {
    #[rustfmt::skip]
    let uses = [
        (ABOUT_CARDS, ".card(\"board\").requires(|u, c| BODY)"),
        (ABOUT_CARDS, ".card(\"unit|player\").requires(|u, c| BODY).requires(|u, c| %)"),
        (ABOUT_CARDS, ".card(\"hand\").requires(|u, c| BODY)"),
        (ABOUT_CELLS, ".cell().requires(|u, c| BODY)"),
        (ABOUT_CARDS, ".option(|u| [cards([\"heap\", |c| %]).len(), 100 + count([\"board\", |c| %])])"),
        (ABOUT_CARDS, ".option(|u| cards(\"board\").filter(|c| BODY) + [100 + game.heap.filter(|c| %).len()])"),
        (ABOUT_CARDS, ".option(|u| [game.heap.find(|c| %), if you.hand.all(|c| %) { 1 } else { 2 }])"),
    ];
    let (mut narrowed, mut failed) = (0, 0);
    for seed in 0..700 {
        let (leaves, template) = uses[seed % uses.len()];
        let mut writer = Writer { state: seed as u64, leaves };
        let template = template.replace("BODY", writer.pick(BODIES));
        let action = format!(".card(\"my unit\"){}", writer.fill(&template, 3));
        let Some([sifted, plain]) = listed(&action) else { continue };
        assert_eq!(sifted, plain, "{action}");
        narrowed += usize::from(plain.as_ref().is_ok_and(|moves| moves.len() > 1));
        failed += usize::from(plain.is_err());
    }
    assert!(narrowed > 250 && failed > 50, "{narrowed} had moves, and {failed} failed");
}

#[test]
fn a_closure_that_acts_runs_once_for_each_card_and_in_order() {
    let script = "fn probe() { let met = []; you.hand.filter(|c| ({ met.push(c.might); c.lit }) && ({ met.push(9); true })); \
        you.hand.filter(|c| c.lit || gain(you, \"gold\", 1) == ()); `${met.extract(0, 6)} ${you.gold}` }";
    let mut game = crate::game(&pack(&format!("{TABLE} {script}")).unwrap(), true);
    assert_eq!(game.eval("probe()").unwrap().to_string(), r#""[0, 2, 9, 1, 2, 9] 9""#);
}

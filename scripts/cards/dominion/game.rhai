// Dominion, the second edition's base set: buy cards for your deck, and own the most victory points.

include("deck-building");
players(2, 4);

setting("kingdom", "");   // names with commas; chance fills it up to ten

stat("vp").range(-9, 99).silent();
keyword("attack");
keyword("reaction");
keyword("kingdom").silent();
card_type("treasure").home("table");
card_type("action card").home("table");
card_type("victory");
card_type("curse");

zone("deck").stocked_with("Copper", "Copper", "Copper", "Copper", "Copper", "Copper", "Copper", "Estate", "Estate", "Estate");
zone("hand").sorted_by("cost", "name");
zone("supply").sorted_by("cost", "name");
zone("aside").visible_to("everyone").discards_to("discard");

counter("actions").of("player").starts_at(1).each_turn().silent();
counter("buys").of("player").starts_at(1).each_turn().silent();
counter("coins").of("player").each_turn().silent();
counter("turns").of("player").silent();

fn lay_out(kingdom) {
    let seats = game.players.len();
    let green = if seats == 2 { 8 } else { 12 };
    for pile in [["Copper", 60 - 7 * seats], ["Silver", 40], ["Gold", 30], ["Curse", 10 * (seats - 1)]] {
        stock(pile[0], pile[1], "supply");
    }
    for c in catalog("victory !kingdom") + kingdom { stock(c, if c.type == "victory" { green } else { 10 }, "supply"); }
}

fn chosen_kingdom() {
    let chosen = [];
    for name in game.kingdom.split(",") {
        name.trim();
        if name == "" { continue; }
        let c = catalog("kingdom").find(|c| c.name.to_lower() == name.to_lower());
        if c == () { throw `the kingdom has no card "${name}"`; }
        if !chosen.contains(c) { chosen.push(c); }
    }
    if chosen.len() > 10 { throw "a kingdom has ten cards"; }
    while chosen.len() < 10 { chosen.push(random(catalog("kingdom").filter(|c| !chosen.contains(c)))); }
    chosen
}

setup(|| { lay_out(chosen_kingdom()); deal(5); });
sandbox(|| lay_out(catalog("kingdom")));
rounds("round");

turn(["acting", "paying", "buying", "cleaning up"]);
stage("acting").moves(["play", "done"]).done_when(|| you.actions == 0 || !exists("my hand action card"));
stage("paying", || for c in cards("my hand treasure") { play(c); });
stage("buying").moves(["buy", "end"]).done_when(|| you.buys == 0);
stage("cleaning up", || {
    clean_up(5);
    you.turns += 1;
    if pile_of("Province").left == 0 { end_game("the Provinces are gone"); }
    if empty_piles() >= 3 { end_game("three piles are empty"); }
});

action("play").help("play an action card").card("my hand action card").says("")
    .run(|c| { you.actions -= 1; play(c); });
action("done").help("play no more actions, and play your treasures").finishes().says("{player} is done with actions");
action("buy").help("buy a card from the supply").card("supply").says("{player} buys {1}")
    .requires(|pile| pile.left > 0, "that pile is empty")
    .requires(|pile| pile.cost <= you.coins, "you lack the coins")
    .run(|pile| { you.coins -= pile.cost; you.buys -= 1; gain_card(pile); });
action("end").help("buy nothing more").finishes().says("{player} is done buying");

// Each other player in turn order, but for those who are unaffected.
event("attack").says("");
fn attack_others(hit) { for p in you.others { as_player(p, || emit("attack", p, hit)); } }

fn victory_points(p) {
    let owned = all_cards(p) + p.aside;
    total(owned, |c| if c == "Gardens" { owned.len() / 10 } else { c.vp })
}

final_score(|p| victory_points(p)).tiebreak(|p| -p.turns);
measure("turns", |p| p.turns);
measure("cards", |p| all_cards(p).len());
layout(["supply", "table", "hand"]).player_status(|p| {
    let turn = if p == game.current { `; actions ${p.actions}, buys ${p.buys}, coins ${p.coins}` } else { "" };
    `victory points ${victory_points(p)}${turn}`
});
card_look(|c| #{
    colour: switch c.type { "treasure" => "gold", "victory" => "green", "curse" => "purple", _ => "grey" },
});

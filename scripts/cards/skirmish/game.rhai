// Skirmish: two players, a grid, a stack and three kinds of mana. The rules are in docs/skirmish.md.

players(2).health(16);

// Zones

zone("deck").pile();
zone("hand").visible_to("owner").limit(8).overflow("graveyard").discards_to("graveyard");
zone("board").grid(4, 2);
zone("stack").stack().discards_to("deck").discarded_by_default();
zone("exile").pile().visible_to("everyone");
zone("graveyard").visible_to("everyone").shown_as("count");

// Cards

mana(["ember", "tide", "grove"]);
stat("attack");
stat("reach").starts_at(1);
stat("speed").starts_at(1);

keyword("swift");
keyword("guard");
keyword("warded");
keyword("rooted");
keyword("slow");

card_type("unit").home("board").character().stats("attack", "health").hooks("on_raid").face(|c| summary(c));
card_type("structure").home("board").character().stats("health").face(|c| summary(c));
card_type("spell").face(|c| summary(c));

filter_word("raiding", |c| c.zone == "board" && !on_side_of(c, c.controller));
targeting(|c| !(c.warded && c.zone == "board" && c.controller != you), "it is warded");

deck_rules().size(30).copies(2).defaults(["wildfire", "undertow"]);

// The turn

computed("mana", |p| p.ember + p.tide + p.grove).of("player");
counter("fatigue").of("player");

setup(|| {
    p1.draw(4);
    p2.draw(5);
    p2.tide = 1;
});

sandbox(|| {
    for p in game.players {
        p.ember = 4;
        p.tide = 3;
        p.grove = 3;
    }
});

stage("gather", || {
    if you.ember < 4 { you.ember += 1; }
    if you.tide < 4 { you.tide += 1; }
    if you.grove < 4 { you.grove += 1; }
    draw(1);
});
stage("main").moves(["play", "move", "attack", "end"]).responses(["play"]);
turn(["gather", "main"]);

rule("Fatigue").after("empty draw", |p| {
    p.fatigue += 1;
    damage(p, p.fatigue);
});

action("end").help("end your turn").finishes();

// Playing cards

action("play").help("pay for a card and put it on the stack; a unit or structure needs a cell")
    .card("my hand")
    .option("at", |c| if c.type == "spell" { [()] } else { free_cells() })
    .aims()
    .requires(|c| !game.responding || c.type == "spell" && !c.slow, "only a spell that is not slow can be a response")
    .requires(|c| can_pay(c), "you lack the mana")
    .run(|c, cell| {
        pay(c);
        play(c, cell);
    });

// Moving and fighting

counter("moved").each_turn().silent();
counter("attacked").each_turn().silent();
computed("can_move", |c| c.type == "unit" && c.zone == "board" && c.moved == 0 && !c.rooted);
computed("can_attack", |c| c.type == "unit" && c.zone == "board" && c.attacked == 0 && c.attack > 0 && !c.rooted);

event("summon").says("{player} summons {card} at {zone}");
event("discard").says("{card} is discarded to {zone}");
event("move").says("");
event("attack").says("{subject} strikes {target}");

rule("Arrival").whenever("summon", "unit !swift", |u| {
    u.moved = 1;
    u.attacked = 1;
    say("it rests this turn");
});

action("move").help("move a unit to an empty cell; nobody can respond").immediate()
    .card("my unit")
    .cell("to")
    .requires(|u| !u.rooted, "it is rooted")
    .requires(|u| u.can_move, "it has moved, attacked or arrived this turn")
    .requires(|u, cell| distance(u, cell) <= u.speed, "that is too far")
    .requires(|u, cell| cell.card == (), "that cell is taken")
    .run(|u, cell| {
        u.moved = 1;
        emit("move", u, || put(u, "board", cell));
    });

action("attack").help("attack an enemy in reach, or raid the enemy player from their side")
    .card("my unit")
    .card("->", "enemy unit|structure|player")
    .requires(|u| !u.rooted, "it is rooted")
    .requires(|u| u.attack > 0, "it has no attack")
    .requires(|u| u.can_attack, "it has attacked or arrived this turn")
    .requires(|u, victim| obstacle(u, victim))
    .run(|u, victim| {
        u.moved = 1;
        u.attacked = 1;
        then("defence");
        then("clash", u, victim);
    });

// Why a unit cannot strike a victim from where it stands, or () if it can.
fn obstacle(u, victim) {
    if !victim.guard && exists(["enemy guard", adjacent_to(u)]) {
        "it must attack the guard beside it"
    } else if victim.type != "player" {
        if distance(u, victim) > u.reach { "that is out of reach" }
    } else if on_side_of(u, you) {
        "only a unit on the enemy's side can raid"
    } else if exists(["enemy", column_of(u), |c| c.y * u.y > u.y * u.y]) {
        "an enemy further back blocks its column"
    }
}

// The defender may respond before the blow lands, so the attack is checked again afterwards.
stage("defence").responses(["play"]);
stage("clash", |u, victim| {
    let present = matches(u, "my board !rooted") && matches(victim, "enemy") && (victim.type == "player" || victim.in_play);
    if !present || obstacle(u, victim) != () {
        say("the attack comes to nothing");
        return;
    }
    emit("attack", u, #{ target: victim }, || {
        let answer = if victim.type == "unit" && distance(u, victim) <= victim.reach { victim.attack } else { 0 };
        as_card(u, || damage(victim, u.attack));
        if answer > 0 { as_card(victim, || damage(u, answer)); }
        if victim.type == "player" { run_hook(u, "on_raid"); }
    });
});

// The table

layout(["stack", "hand", "exile", "deck", "graveyard"])
    .player_status(|p| `health ${p.health}   mana: ${p.ember} ember, ${p.tide} tide, ${p.grove} grove`);

// The table shows a card's `cost` itself, so the face adds only the tokens of a given kind.
fn summary(c) {
    let words = [];
    if c.type == "unit" { words.push(`${c.attack}/${c.health}`); }
    if c.type == "structure" { words.push(`-/${c.health}`); }
    if c.reach != 1 { words.push(`reach ${c.reach}`); }
    if c.speed != 1 { words.push(`speed ${c.speed}`); }
    if !c.in_play {
        if c.ember > 0 { words.push(`+${c.ember} ember`); }
        if c.tide > 0 { words.push(`+${c.tide} tide`); }
        if c.grove > 0 { words.push(`+${c.grove} grove`); }
    } else if c.attacked > 0 {
        words.push("spent");
    } else if c.moved > 0 {
        words.push("moved");
    }
    words
}

// What the bots aim for

evaluation(|p| strength(p) - strength(p.opponent));

fn strength(p) {
    let total = 3 * p.health + 3 * p.hand.len() + p.mana;
    for c in p.board {
        total += 4 + 2 * c.attack + 2 * c.health;
        if c.type == "unit" { total += if on_side_of(c, p) { 2 - abs(c.y) } else { 1 + abs(c.y) }; }
    }
    total
}

card_look(|c| #{
    colour: if c.ember > 0 { "orange" } else if c.tide > 0 { "blue" } else if c.grove > 0 { "green" } else { "grey" },
});

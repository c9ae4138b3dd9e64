// The basics of a game like Magic: a stack that spells, abilities and triggers go on, X costs, layers,
// attachments, and replacement effects in the order that the affected player chooses.

players(2).health(20);
turn_limit(80);
mana(["mana"]);

zone("deck").pile();
zone("hand").visible_to("owner").discards_to("graveyard");
zone("field").visible_to("everyone").in_play().discards_to("graveyard");
zone("graveyard").visible_to("everyone");
zone("stack").stack().takes_triggers().discards_to("graveyard");

stat("power");
keyword("flying");
keyword("tapped").silent();
keyword("attacking").silent();
keyword("blocked").silent();
variable("blocking").of("card").silent();

// "Becomes 0/1" comes before "+3/+3", whichever was played first.
layers(["keywords", "set", "add"]).keeps_damage();
event("damage").ordered_by_affected();

card_type("creature").home("field").character().stats("power", "health")
    .face(|c| `${c.power}/${c.health}` + if c.tapped { " tapped" } else { "" });
card_type("enchantment").home("field");
card_type("aura").home("field").attaches();
card_type("equipment").home("field");
card_type("instant");
mechanic("on tap");

deck_rules().size(10, 60).copies(20).defaults(["all"]);
setup(|| deal(5));
sandbox(|| for p in game.players { p.mana = 10; });

turn(["untap", "main"]);
stage("untap", || {
    strip("my field", "tapped");
    for p in game.players { p.mana = min(10, (game.turn + 1) / 2); }
    draw(1);
});
stage("main").moves(["play", "activate", "attack", "end"]).responses(["play", "activate"]);

action("play").help("pay for a card and put it on the stack").card("my hand").aims().says("")
    .requires(|c| c.type == "instant" || !game.responding, "only an instant can be a response")
    .requires(|c| can_pay(c), "you lack the mana")
    .run(|c| { pay(c); play(c); });

action("activate").help("tap a card for its ability").card("my field on tap !tapped").aims("on tap")
    .run(|c| { grant(c, "tapped"); activate(c, "on tap"); });

action("attack").help("attack with some creatures, and end the turn").cards("my creature !tapped", 1)
    .says("{player} attacks with {1}").immediate().finishes()
    .run(|attackers| {
        grant(attackers, ["attacking", "tapped"]);
        then("window", "attackers");
        as_player(foe, || then("blocks"));
        as_player(foe, || then("window", "blockers"));
        then("clash");
    });
action("end").help("end the turn").finishes();

stage("window").responses(["play", "activate"]);
stage("blocks", || for blocker in cards("my creature !tapped") {
    blocker.blocking = may_pick(`block with ${blocker.name}`, ["attacking", |a| !a.flying || blocker.flying]);
    if blocker.blocking != () { grant(blocker.blocking, "blocked"); }
});
stage("clash", || {
    for attacker in cards("attacking") { fight(attacker, cards(["creature", |c| c.blocking == attacker])); }
    for c in cards("creature") { c.blocking = (); }
    strip("creature", ["attacking", "blocked"]);
});

// Each blocker takes what kills it, and the last takes the rest. A blocked attacker never reaches the player.
fn fight(attacker, blockers) {
    let left = attacker.power;
    for blocker in blockers {
        let share = if blocker == blockers[-1] { left } else { min(left, blocker.health) };
        left -= share;
        as_card(attacker, || damage(blocker, share));
        as_card(blocker, || damage(attacker, me.power));
    }
    if !attacker.blocked { as_card(attacker, || damage(foe, left)); }
}

rule("Cleanup").after("turn end", || exists("creature damaged"), || heal("creature", 99));
layout(["stack", "field", "hand"]).player_status(|p| `${p.health} life, ${p.mana} mana`);

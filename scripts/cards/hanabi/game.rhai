// Hanabi: build five fireworks together, each from 1 to 5. You see every hand but your own.

players(2, 5);
teams("together");

const COLOURS = ["R", "Y", "G", "W", "B"];
attribute("colour", COLOURS);
stat("rank").silent();
card_type("firework").face(|c| "");

zone("deck").common().pile();
zone("hand").visible_to("others").discards_to("discards");
zone("fireworks").common().visible_to("everyone").shown_as("count").grouped_by("colour");
zone("discards").common().visible_to("everyone").sorted_by("colour", "rank").shown_as("cards");

for colour in COLOURS {
    for rank in 1..=5 { firework(colour + rank).colour(colour).rank(rank); }
    zone("deck").stocked_with([1, 1, 1, 2, 2, 3, 3, 4, 4, 5].map(|rank| colour + rank));
}

counter("clues").of("game").starts_at(8).range(0, 8);
counter("lives").of("game").starts_at(3);
counter("last_turns").of("game").silent();   // taken since the deck ran out

fn height(colour) { game.fireworks.filter(|c| c.colour == colour).len() }
fn fits(c, clue) { c.colour == clue || c.rank == clue }

setup(|| deal(if game.players.len() < 4 { 5 } else { 4 }));
turn(["acting"]);
event("turn end").says("");
stage("acting").moves(["play", "discard", "clue"]);

action("play").help("play a card of yours onto its firework, or lose a life").card("my hand").finishes()
    .says("{player} plays {1}")
    .run(|c| {
        if c.rank == height(c.colour) + 1 {
            put(c, "fireworks");
            if c.rank == 5 { game.clues += 1; }
        } else {
            put(c, "discards");
            game.lives -= 1;
        }
        if game.lives == 0 { lose(you); end_game("the last life is lost"); }
        if game.fireworks.len() == 25 { win(you, "every firework is complete"); }
        finish_turn(1);
    });

action("discard").help("discard a card of yours, and regain a clue").card("my hand").finishes()
    .says("{player} discards {1}")
    .requires(|| game.clues < 8, "all eight clues are there")
    .run(|c| { discard(c); game.clues += 1; finish_turn(1); });

action("clue").help("tell a player all their cards of one colour, or of one rank").finishes()
    .option(|| you.others).option(COLOURS + [1, 2, 3, 4, 5]).says("{player} gives {1} the clue {2}")
    .requires(|| game.clues > 0, "no clue is left")
    .requires(|p, clue| p.hand.some(|c| fits(c, clue)), "a clue must touch a card")
    .run(|p, clue| { game.clues -= 1; tell(p, p.hand, |c| fits(c, clue)); finish_turn(0); });

// Once the last card is drawn, everyone has one more turn.
fn finish_turn(cards_to_draw) {
    if game.deck.is_empty() { game.last_turns += 1; } else { draw(cards_to_draw); }
    if game.last_turns == game.players.len() { end_game("the deck has run out"); }
}

final_score(|p| if game.lives == 0 { 0 } else { game.fireworks.len() });
measure("cards played", |p| game.fireworks.len());
evaluation(|p| 10 * game.fireworks.len() + 15 * game.lives + game.clues);
layout(["discards", "hand"]).status(|| [
    COLOURS.reduce(|line, colour| `${line}  ${colour} ${height(colour)}`, "fireworks"),
    `clues ${game.clues}, lives ${game.lives}`,
]);
card_look(|c| #{
    index: c.rank, symbol: c.colour,
    colour: switch c.colour { "R" => "red", "Y" => "yellow", "G" => "green", "W" => "white", _ => "blue" },
});

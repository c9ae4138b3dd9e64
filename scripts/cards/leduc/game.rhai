// Leduc poker: six cards, one for each player and one for the board, and two rounds of betting.

players(2);

stat("rank").silent();
card_type("court").face(|c| "");
court("J").rank(1);
court("Q").rank(2);
court("K").rank(3);

zone("deck").common().pile().stocked_with("J", "J", "Q", "Q", "K", "K");
zone("hand").visible_to("owner");
zone("board").common().visible_to("everyone");

counter("stake").of("player").starts_at(1).silent();   // the ante is 1
counter("chips").of("player").range(-99, 99).silent();
counter("raises").of("game").silent();
counter("bets").of("game").silent();                   // the moves of this round

setup(|| deal(1));
turn(["betting"]);
event("turn end").says("");
stage("betting").moves(["fold", "call", "raise"]);

action("fold").help("give up the pot").finishes().says("{player} folds")
    .requires(|| you.stake < foe.stake, "there is no bet to fold to")
    .run(|| take_pot(foe, "a fold"));

action("call").help("match the stake, or check").finishes().says("{player} calls")
    .run(|| {
        you.stake = foe.stake;
        game.bets += 1;
        if game.bets < 2 { return; }
        if game.board.is_empty() { turn_board(); } else { showdown(); }
    });

action("raise").help("match the stake and add 2, or 4 once the board is dealt").finishes().says("{player} raises")
    .requires(|| game.raises < 2, "a round has two raises at most")
    .run(|| {
        you.stake = foe.stake + if game.board.is_empty() { 2 } else { 4 };
        game.raises += 1;
        game.bets += 1;
    });

fn turn_board() {
    put(top(1), "board");
    game.raises = 0;
    game.bets = 0;
    next_turn(p1);
}

// A pair with the board beats any single card.
fn strength(p) { total(p.hand, |c| c.rank + if game.board.some(|open| open.rank == c.rank) { 10 } else { 0 }) }

fn showdown() {
    reveal(p1.hand + p2.hand);
    if strength(p1) == strength(p2) { end_game("a split pot"); }
    take_pot(highest(game.players, |p| strength(p)), "a showdown");
}

fn take_pot(winner, reason) {
    winner.chips = winner.opponent.stake;
    winner.opponent.chips = -winner.chips;
    end_game(reason);
}

final_score(|p| p.chips).is_payoff();
layout(["board", "hand"]).status(|| `pot ${p1.stake + p2.stake}`).player_status(|p| `stake ${p.stake}`);
card_look(|c| #{ index: c.name, symbol: "♠", colour: "black" });

//! Stopping at a script's lines, and looking into its frames.

use super::classic_with;
use crate::{Driver, Folder, assert_has, assert_lacks};

const SCRIPT: &str = r#"fn bonus(card, base) {
    let extra = 0;
    if card.attack > 3 {
        extra = 1;
    }
    base + extra
}

spell("Volley").cost(1).cast(|| {
    let total = 0;
    for victim in cards("enemy minion") {
        let amount = bonus(victim, 1);
        damage(victim, amount);
        total += amount;
    }
    buff("my minion", 0, 0);
    say(`${total} in all`);
});

minion("Watcher").cost(1).stats(1, 4).after("damage", "enemy minion attack>=2", |hurt| {
    buff(me, 1, 0);
});
spell("Dud").cost(0).cast(|| {
    let before = 7;
    say(foe.hand[before].name);
});
spell("Hunt").cost(0).cast(|| {
    let seen = 0;
    let count = || seen += 1;
    count.call();
    destroy(target("minion"));
    say(seen);
});
minion("Giant").cost(9).stats(8, 8).discount(|| {
    let others = you.board.len();
    others
});
"#;

fn table(folder: &Folder) -> Driver {
    let mut repl = classic_with(folder, SCRIPT);
    repl.run("sandbox; add p1 hand Volley; add p1 board Watcher as w; add p2 board Wisp; add p2 board Chillwind Yeti as yeti");
    repl
}

/// The line at which each of some commands leaves the game.
fn lines(repl: &mut Driver, commands: &str) -> Vec<usize> {
    let line = |command| {
        repl.run(command);
        repl.0.game().unwrap().frames().first().map_or(0, |frame| frame.location.line)
    };
    commands.split("; ").map(line).collect()
}

#[test]
fn a_line_stops_before_it_runs_each_time_and_shows_its_variables() {
    let mut repl = table(&Folder::new());
    let stop = repl.run("break extra.rhai:13; play Volley");
    assert_has(&stop, "stopped at breakpoint 1: extra.rhai:13\n");
    assert_has(&stop, "13 | damage(victim, amount);");
    assert_eq!(repl.run("locals"), "total = 0\nvictim = Wisp\namount = 1\nme = Volley\nyou = p1\n");
    repl.run(
        "expect victim.health == 1; continue; expect victim == yeti && total == 1 && amount == 2",
    );
    assert_eq!(repl.run("eval bonus(victim, amount) * 10"), "30\n");
    assert_has(&repl.error("eval damage(victim, 1)"), "stopped inside an effect");
    assert_has(&repl.run("continue"), "3 in all");
    assert_has(&repl.run("locals"), "no script is running");
    assert_has(&repl.error("eval victim"), "victim");
}

#[test]
fn a_condition_sees_the_frame_and_says_when_it_fails() {
    let mut repl = table(&Folder::new());
    repl.run(
        "break extra.rhai:6 if extra > 0 && card.name != me.name; play Volley; expect card == yeti",
    );
    repl.run("undo; break delete; break extra:6 if exra > 0");
    assert_has(&repl.run("play Volley"), "whose condition fails");
}

#[test]
fn steps_go_into_over_and_out_of_calls_and_back_the_same_way() {
    let mut repl = table(&Folder::new());
    assert_eq!(
        lines(&mut repl, "next play Volley; next; next; into; into; into; into"),
        [10, 11, 12, 2, 3, 6, 13]
    );
    assert_eq!(
        lines(&mut repl, "back into; back over; back out; next; next 3; into; out"),
        [6, 3, 12, 13, 13, 21, 14]
    );
    assert_eq!(
        lines(&mut repl, "back over; back over; next 3; next; next; back over"),
        [13, 12, 16, 17, 0, 17]
    );
    assert_has(&repl.run("back into 50"), "this is where the game was started");
}

#[test]
fn a_game_that_is_stepped_through_ends_as_it_would_have() {
    let folder = Folder::new();
    let (mut plain, mut stepped) = (table(&folder), table(&folder));
    for (repl, how) in [
        (&mut plain, "play \"Arcane Missiles\""),
        (&mut stepped, "into play \"Arcane Missiles\"; into; back into; step; into; continue"),
    ] {
        repl.run("add p1 hand Arcane Missiles");
        repl.run(how);
    }
    assert_eq!(stepped.0.game().unwrap().save(), plain.0.game().unwrap().save());
}

#[test]
fn the_stack_runs_through_triggers_and_each_frame_has_its_own_names() {
    let mut repl = table(&Folder::new());
    let stack = repl.run("break extra.rhai:21; play Volley; where");
    assert_has(&stack, "> 0 Watcher");
    assert_has(&stack, "  1 Volley");
    repl.run("expect me == w && hurt == yeti && event.amount == 2; frame 1; expect me.name == \"Volley\" && total == 1");
    assert_has(&repl.error("frame 2"), "there is no frame 2");
}

#[test]
fn locals_work_at_an_event_and_at_a_question_and_show_shared_variables() {
    let mut repl = table(&Folder::new());
    assert_has(&repl.run("break damage; play Volley; locals"), "victim = Wisp");
    assert_has(
        &repl.run("break delete; continue; add p1 hand Hunt; play Hunt; locals"),
        "seen = 1",
    );
    assert_has(
        &repl.run("break extra.rhai:30; break extra.rhai:32; pick w"),
        "stopped at breakpoint 3",
    );
}

#[test]
fn a_failing_effect_can_be_stopped_before_it_fails() {
    let mut repl = table(&Folder::new());
    repl.run("add p1 hand Dud; break extra.rhai:25; play Dud; expect before == 7");
    assert_has(&repl.error("next"), "extra.rhai:25");
    repl.run("expect before == 7");
}

#[test]
fn computed_values_bots_and_the_set_up_are_stopped_too() {
    let mut repl = table(&Folder::new());
    repl.run("break extra.rhai:36; add p1 hand Giant as giant; expect others == 1 && giant.cost == 8; break delete; continue");
    assert_has(
        &repl.run("break extra.rhai:10; set p1.mana = 1; set w.attack = 0; bot p1 greedy"),
        "stopped at breakpoint 2",
    );

    let folder = Folder::new();
    folder.write("own/game.rhai", "counter(\"n\").of(\"game\");\nsetup(|| {\n  let n = 3;\n  game.n = n;\n});\naction(\"next\").finishes();\nstage(\"main\").moves([\"next\"]);\nturn([\"main\"]);");
    let mut repl = Driver::new(folder.path("own"));
    repl.run("break game.rhai:4; new; expect n == 3 && game.n == 0; :next; expect game.n == 3");
    repl.run("next; expect current == \"p2\"");
}

#[test]
fn a_line_is_moved_to_its_statement_or_refused() {
    let mut repl = table(&Folder::new());
    assert_eq!(repl.run("break extra.rhai:9"), "breakpoint 1: extra.rhai:10\n");
    assert_has(&repl.error("break extra.rhai:8"), "nothing at");
    assert_has(&repl.error("break extra.rhai:0"), "nothing at");
    assert_has(&repl.error("break extar.rhai:3"), "did you mean `extra.rhai`?");
    assert_has(&repl.error("break extra.rhai:3 unless x"), "only `if`");
    assert_has(&repl.run("break Shadow Word: Death"), "card Shadow Word: Death");
}

#[test]
fn a_step_that_changes_nothing_is_shown_but_not_traced() {
    let mut repl = table(&Folder::new());
    let stepped = repl.run("step play Volley; step 9");
    assert_eq!(stepped.matches("`buff` changes nothing, in Volley").count(), 1, "{stepped}");
    assert_eq!(repl.run("log --idle").matches("changes nothing").count(), 1);
    assert_lacks(&repl.run("log"), "nothing");
    assert_has(
        &repl.run("eval buff(w, #{ attack: 0 }); why w.attack"),
        "+0 from `set` or `eval` (buff), making 2",
    );
}

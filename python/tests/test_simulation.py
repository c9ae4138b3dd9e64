import _thread
import threading

import cardwright
import pandas as pd
import pytest
from helpers import MAGES, TURNS, scripted, timeless

DECKS = ["miracle-rogue", "handlock"]


def test_the_records_of_games_add_up_to_the_report():
    report = cardwright.sim("classic", DECKS, games=300, seed=4, threads=2)
    table = pd.DataFrame(cardwright.games("classic", DECKS, games=300, seed=4))
    assert list(table.game) == [number for number in range(1, 301) for _ in "12"]
    assert list(table.groupby("deck").won.sum()[DECKS]) == report.data["wins"]
    figures = pd.DataFrame(report.records).query("measure == 'win_rate'")
    rates = [wins / 300 for wins in report.data["wins"]]
    assert list(figures.value) == pytest.approx(rates, abs=1e-5)
    assert "handlock" in str(report) and "<html" in report.html


def test_a_sweep_and_a_patch_have_columns_of_their_own(tmp_path):
    (tmp_path / "patch.rhai").write_text('patch("Fireball").cost(0);')
    options = {"sweep": {"Polymorph.cost": range(3, 5)}, "games": 20}
    options["patch"] = tmp_path / "patch.rhai"
    table = pd.DataFrame(cardwright.games("classic", MAGES, **options))
    counts = table.groupby(["sweep.Polymorph.cost", "patched"]).size()
    assert counts.to_dict() == {(c, p): 40 for c in (3, 4) for p in (False, True)}
    runs = cardwright.sim("classic", MAGES, **options).data["runs"]
    assert [run["comparison"]["pairs"] for run in runs] == [20, 20]


def test_a_function_is_a_bot():
    seen = []

    def raiser(seat):
        seen.append(
            (seat.player, seat.view, seat.news, seat.resampled().view(seat.player))
        )
        commands = [option["command"] for option in seat.options]
        return "raise" if "raise" in commands else commands.index("call")

    rows = cardwright.games("leduc", bots=[raiser, "random"], games=600, rotate=True)
    chips = pd.DataFrame(rows).groupby("bot").score.mean()
    assert chips["raiser"] > 0.7
    for player, view, _, imagined in seen:
        other = next(it for it in view["players"] if it["player"] != player)
        assert other["zones"][0]["cards"][0]["hidden"] and imagined == view
    assert any("raises" in event["text"] for _, _, news, _ in seen for event in news)


def test_a_function_that_uses_its_seed_plays_the_same_on_any_number_of_threads():
    def bot(seat):
        return seat.seed % seat.option_count

    one, two = (
        cardwright.sim("classic", MAGES, bots=bot, games=20, threads=threads).data
        for threads in (1, 2)
    )
    assert timeless(one) == timeless(two)
    assert (one["errors"], one["decks"][0]["bot"]) == (0, "bot")


@pytest.mark.parametrize(
    ("bot", "kind", "words"),
    [
        (lambda seat: 1 // 0, ZeroDivisionError, "zero"),
        (lambda seat: 9, cardwright.RefusedError, "index 9"),
        (lambda seat: "bluff", cardwright.RefusedError, "none of: call, raise"),
        (lambda seat: None, TypeError, "None"),
    ],
)
def test_a_bots_mistake_ends_the_run(bot, kind, words):
    with pytest.raises(kind, match=words):
        cardwright.sim("leduc", bots=bot, games=10**9)


@pytest.mark.parametrize(
    "run",
    [
        lambda: cardwright.sim("classic", games=10**10),
        lambda: cardwright.sim("classic", bots="mcts", games=10**10),
        lambda: cardwright.games("twilight", bots="greedy", games=10**10),
        lambda: cardwright.balance("classic", ["Fireball"], seconds=10**6),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_ends_it(run):
    # The timer could not fire if the simulation held the interpreter's lock.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        run()


def test_games_that_fail_are_counted_and_warned_of():
    trip = 'players(["N", "S"]); action("trip").during("main").run(|| [1][5]);'
    pack = scripted(TURNS + trip)
    with pytest.warns(UserWarning, match="5 of the games(?s:.*)game.rhai:2"):
        assert cardwright.sim(pack, games=5).data["errors"] == 5
    with pytest.warns(UserWarning, match="3 of the games(?s:.*)game.rhai:2") as warned:
        assert "game.rhai:2" in cardwright.games(pack, games=3)[0]["error"]
    assert warned[0].filename == __file__


def test_balance_finds_a_card_that_costs_too_little(tmp_path):
    (tmp_path / "patch.rhai").write_text('patch("Boulderfist Ogre").cost(1);')
    report = cardwright.balance(tmp_path / "patch.rhai", bot="greedy", games=400)
    (card,) = report.data["cards"]
    assert card["name"] == "Boulderfist Ogre" and card["effect"]["low"] > 0
    assert "Boulderfist Ogre" in set(pd.DataFrame(report.records).item)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "`games` is from 1"),
        ({"games": -1}, "`games` is from 1"),
        ({"seed": -1}, "`seed` is from 0"),
        ({"players": -1}, "`players`"),
        ({"threads": 0}, "threads"),
        ({"seconds": -1}, "seconds"),
        ({"bots": "gredy"}, "greedy"),
        ({"bots": "trained:lost.bot"}, "lost.bot"),
        ({"sweep": {"Fireball.cost": []}}, "no values"),
        ({"seconds": 1, "ray": True}, "on Ray"),
    ],
)
def test_bad_options_say_what_is_wrong(options, words):
    with pytest.raises(cardwright.MalformedError, match=words):
        cardwright.sim("classic", **options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 1e3}, "`games` is a whole number, not 1000.0"),
        ({"seed": None}, "`seed`"),
        ({"threads": 1.5}, "`threads`"),
        ({"bots": cardwright.Bot("random")}, "a bot is a name or a function"),
        ({"sweep": "deals=1..2"}, "`sweep`"),
    ],
)
def test_an_option_of_the_wrong_type_is_named(options, words):
    with pytest.raises(TypeError, match=words):
        cardwright.sim("hearts", **options)


def test_balance_needs_games_to_play():
    with pytest.raises(cardwright.MalformedError, match="`games`"):
        cardwright.balance("classic", ["Fireball"], games=0)


def test_none_means_the_default_as_it_does_for_a_game():
    given = cardwright.games("leduc", None, bots=None, patch=None, games=3)
    assert given == cardwright.games("leduc", games=3)


@pytest.mark.parametrize("answer", [None, True, 0.5])
def test_a_function_that_gives_no_option_is_told_what_it_gave(answer):
    with pytest.raises(TypeError, match=f"the bot of p[12] gave {answer}"):
        cardwright.sim("leduc", bots=lambda seat: answer, games=1)


def test_a_record_has_its_player_and_its_swept_value_as_they_are_given():
    records = cardwright.games("spades", sweep={"breaking": [True, False]}, games=1)
    assert [it["sweep.breaking"] for it in records[::4]] == [True, False]
    records = cardwright.games("twilight", games=1)
    assert (records[0]["player"], records[0]["seat"]) == ("p1", "USSR")

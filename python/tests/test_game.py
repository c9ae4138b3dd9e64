import _thread
import copy
import pickle
import random
import threading
import typing
from pathlib import Path

import cardwright
import pytest
from cardwright import Game, data
from helpers import MAGES, TURNS, play, scripted


@pytest.mark.parametrize("pack", cardwright.built_in_packs())
def test_a_step_by_index_is_the_option_that_has_that_index(pack):
    quick, worded, dice = Game(pack, seed=3), Game(pack, seed=3), random.Random(3)
    for _ in range(120):
        if quick.standings is not None:
            break
        options = worded.options
        assert quick.option_count == len(options)
        assert quick.decision == worded.decision
        index = dice.randrange(len(options))
        quick.choose(index)
        # Reading the events puts a full game in the place of the quick one.
        worded.choose(index)
        assert worded.event_count > 0 or worded.turn <= 1
    assert quick == worded
    assert quick.events() == worded.events() != []
    assert quick.save() == worded.save()


def test_the_packs_are_built_in():
    assert {"classic", "hearts", "leduc"} < set(cardwright.built_in_packs())
    game = Game("classic", decks=["miracle-rogue", "handlock"], seed=7)
    play(game)
    assert [it["player"] for it in game.standings] == game.players == ["p1", "p2"]
    assert [it["player"] for it in game.standings if it["won"]] == [game.outcome]
    assert (game.option_count, game.decision, game.verdict) == (0, None, "won")


def test_undo_goes_back_over_every_kind_of_step():
    game = Game("classic", MAGES, seed=1)
    play(game, 10)
    before, events = game.clone(), game.events()
    play(game, 5, seed=1)
    cardwright.Bot("greedy", 1).play(game)
    game.eval("draw(1)")
    game.eval("1 + 1")
    play(game, 2)
    assert game != before
    game.undo(9)
    assert (game, game.events(), game.steps) == (before, events, 10)
    with pytest.raises(cardwright.RefusedError, match="only 10 steps"):
        game.undo(11)
    game.undo(10)
    assert game == Game("classic", MAGES, seed=1)


@pytest.mark.parametrize(
    "twin",
    [
        Game.clone,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.load("dominion", game.save()),
    ],
)
def test_a_copy_goes_on_alike_and_apart(twin):
    game = Game("dominion", seed=2)
    play(game, 60)
    other = twin(game)
    taken = play(game, 50)
    assert other.moves_made < game.moves_made
    assert play(other, 50) == taken
    assert other.events() == game.events()


def test_a_pickle_has_its_pack_in_it(tmp_path):
    (tmp_path / "game.rhai").write_text(TURNS + 'variable("mark", 41);')
    stored = pickle.dumps(Game(tmp_path))
    (tmp_path / "game.rhai").write_text(TURNS + 'variable("mark", 42);')
    assert Game(tmp_path).evaluate("game.mark") == 42
    assert pickle.loads(stored).evaluate("game.mark") == 41


def test_a_pickle_of_version_1_opens():
    game = pickle.loads((Path(__file__).parent / "race-1.pickle").read_bytes())
    assert (game.evaluate("[p1.score, p2.score]"), game.focused) == ([1, 1], "p1")
    game.act("score")
    assert game.outcome == "p1"


def test_a_player_is_told_only_what_they_may_know():
    game = Game("hearts", seed=5)
    hands = game.evaluate("game.players.map(|p| p.hand.map(|c| c.name))")
    told = str([game.view("p1"), game.events("p1"), game.news("p1")])
    assert all(f"'{card}'" in told for card in hands[0])
    assert not any(f"'{card}'" in told for card in hands[1])
    other = game.resampled("p1", 1)
    assert other.view("p1") == game.view("p1")
    assert other.view() != game.view()


def test_a_sandbox_can_be_set_up_and_questioned():
    game = Game.sandbox("classic", ["mage", "warlock"])
    game.add("p1", "hand", "Arcane Missiles")
    game.add("p2", "board", "Wisp", label="wisp")
    game.set("p2.hero.health", 20)
    assert "Wisp" in game.why("wisp.attack")["heading"]
    assert game.why_not("play Arcane Missiles") is None
    game.manual_chance = True
    game.act("play Arcane Missiles")
    assert game.decision["player"] is None
    assert game.odds("p2.board.is_empty()") == 7 / 8
    assert dict(game.distribution("p2.hero.health")) == {17: 1 / 8, 18: 7 / 8}


def test_a_simultaneous_stage_takes_its_moves_in_any_order():
    game = Game(scripted(TURNS.replace('["end"])', '["end"]).simultaneous()')))
    assert game.awaiting == ["p1", "p2"]
    assert game.decision_for("p2")["player"] == "p2"
    game.act("end", player="p2")
    assert (game.awaiting, game.decision_for("p2")) == (["p1"], None)


def test_bots_play_and_rank():
    game = Game(scripted(TURNS + 'action("prevail").during("main").run(|| win(you));'))
    bot = cardwright.Bot("mcts:50", seed=1)
    assert bot.rank(game)[0]["command"] == bot.play(game) == "prevail"
    with pytest.raises(cardwright.MalformedError, match="did you mean `greedy`"):
        cardwright.Bot("gredy").play(Game())


def test_data_has_the_declared_shapes():
    game = Game("hearts", seed=1, settings={"deals": 1})
    found = [
        (data.Decision, game.decision),
        (data.Option, game.options[0]),
        (data.View, view := game.view()),
        (data.PlayerSide, view["players"][0]),
        (data.Zone, view["shared"]["zones"][0]),
        (data.Ranked, cardwright.Bot("random").rank(game)[0]),
        (data.Explanation, why := game.why("p1.hand[0].rank")),
        (data.Reason, why["reasons"][0]),
    ]
    play(game)
    found += [(data.Standing, game.standings[0])]
    found += [(data.Event, event) for event in game.events()]
    for shape, value in found:
        assert (
            shape.__required_keys__ <= set(value) <= set(typing.get_type_hints(shape))
        )


def test_a_script_error_names_its_place_and_changes_nothing():
    game = Game(scripted(TURNS + 'action("trip").during("main").run(|| [1][5]);'))
    before = game.clone()
    for step in [lambda: game.act("trip"), lambda: game.choose(1)]:
        with pytest.raises(cardwright.ScriptError, match="game.rhai:2:") as raised:
            step()
        error = pickle.loads(pickle.dumps(raised.value))
        assert (error.file, error.line) == ("game.rhai", 2)
        assert (game, game.steps) == (before, 0)


def test_every_mistake_of_a_pack_is_listed(tmp_path):
    (tmp_path / "set.rhai").write_text('minion("A").cots(1);\nminion("B").helth(1);')
    with pytest.raises(cardwright.InvalidError) as raised:
        cardwright.Pack(tmp_path)
    assert raised.value.file.endswith("set.rhai")
    assert {it["location"]["line"] for it in raised.value.diagnostics} == {1, 2}
    assert set(cardwright.check(tmp_path)[0]) == set(
        typing.get_type_hints(data.Finding)
    )


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Game("harts"), cardwright.MalformedError, "hearts"),
        (lambda: Game("hearts", settings={"dels": 1}), ValueError, "`deals`"),
        (lambda: Game("hearts", players=9), ValueError, "not 9"),
        (lambda: Game(decks=["handlok"]), ValueError, "handlock"),
        (lambda: Game("leduc").choose(2), ValueError, "index 2: there are 2"),
        (lambda: Game("leduc").choose(-1), cardwright.RefusedError, "index -1"),
        (lambda: Game("leduc").act("fold"), ValueError, "no bet to fold to"),
        (lambda: Game("leduc").view("p3"), ValueError, "p3"),
        (lambda: Game.load("leduc", "{}"), cardwright.Error, "save"),
        (lambda: Game(5), TypeError, "int"),
    ],
)
def test_bad_input_says_what_is_wrong(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_runaway_scripts_are_exceptions_even_on_a_small_stack():
    errors = []

    def run():
        game = Game(scripted(TURNS + "fn deep(n) { [n].map(|m| deep(m + 1)) }"))
        for source in ["deep(0)", "loop {}", "(" * 5000 + "1" + ")" * 5000]:
            try:
                game.eval(source)
            except cardwright.Error as error:
                errors.append(error)

    usual = threading.stack_size(128 << 10)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    threading.stack_size(usual)
    assert len(errors) == 3


def test_one_deck_or_a_list_of_values_is_taken_as_the_command_line_would():
    assert Game("classic", "handlock", seed=1) == Game("classic", ["handlock"], seed=1)
    games = [
        Game("dominion", seed=1, settings={"kingdom": kingdom})
        for kingdom in [["Smithy", "Village"], "Smithy,Village"]
    ]
    assert games[0].view() == games[1].view()


def test_a_pack_is_a_value_that_can_be_checked_and_asked():
    classic = cardwright.Pack(["classic"])
    assert len({classic, Game().pack, cardwright.Pack("leduc")}) == 2
    assert classic != "classic" and "mage" in classic.factions
    assert classic.card("fireball")["cost"] == 4
    assert classic.deck(classic.deck_code("handlock")) == classic.deck("handlock")
    pack = scripted(TURNS + 'action("trip").during("main").run(|| [1][5]);')
    assert cardwright.check(pack)[0]["location"]["line"] == 2


def test_a_copy_of_a_bot_goes_on_alike_and_a_pickle_starts_again():
    def moves(bot):
        game = Game("hanabi", seed=1)
        return [bot.play(game) for _ in range(3)]

    bot = cardwright.Bot("random", 3)
    first = moves(bot)
    assert moves(copy.deepcopy(bot)) == moves(bot) != first
    assert moves(pickle.loads(pickle.dumps(bot))) == first


def test_ctrl_c_while_a_bot_thinks_leaves_the_game_as_it_was():
    game, bot = Game("hearts", seed=1), cardwright.Bot("mcts:5000", 0)
    game.choose(0)
    before = game.clone()
    threading.Timer(0.02, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        bot.play(game)
    assert game == before

import copy
import pickle
from pathlib import Path

import cardwright
import numpy as np
import pytest
from helpers import MAGES, TURNS, scripted
from pettingzoo.test import api_test, render_test, seed_test

# PettingZoo's advice on style, which its own card games are excused from by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
TWINS = [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


def legal(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [env.action_names[action] for action in np.flatnonzero(mask)]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def known(env, agent):
    numbers = env.observe(agent)["observation"]
    return {env.feature_names[at]: numbers[at] for at in np.flatnonzero(numbers)}


@pytest.mark.parametrize("pack", cardwright.built_in_packs())
def test_pettingzoo_passes_it(pack):
    api_test(cardwright.env(pack), num_cycles=500)
    seed_test(lambda: cardwright.env(pack))


def test_it_renders_what_has_happened(capsys):
    render_test(lambda render_mode: cardwright.env("leduc", render_mode=render_mode))
    capsys.readouterr()
    env = cardwright.env("leduc", render_mode="ansi")
    env.reset(seed=1)
    env.render()
    take(env, "move raise")
    assert env.render().startswith("p1 raises\n")


def test_a_seat_knows_its_own_card_and_the_stakes():
    env = cardwright.env("leduc")
    env.reset(seed=4)
    assert env.game == cardwright.Game("leduc", seed=4)
    assert legal(env) == ["move call", "move raise"]
    take(env, "move raise")
    seen = known(env, "p2")
    assert (seen["me: stake"], seen["me+1: stake"]) == (1, 3)
    cards = [name for name in seen if " has: " in name]
    assert cards == [f"me.hand has: {env.game.evaluate('p2.hand[0].name')}"]
    take(env, "move fold")
    assert env.rewards == {"p1": 1, "p2": -1}
    assert all(env.terminations.values())


def test_a_large_move_is_taken_in_steps():
    script = """variable("bet", 0);
        action("bet").during("main").number(-5, 2500).run(|n| game.bet = n);"""
    env = cardwright.env(scripted(TURNS + script))
    env.reset()
    take(env, "move bet")
    assert legal(env) == ["minus", "large", "number 0"]
    take(env, "large", "number 20", "number 25")
    assert known(env, "p2")["game.bet: number"] == 2500


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = cardwright.env("leduc")
    with pytest.raises(cardwright.MalformedError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(cardwright.RefusedError, match=r"\(move fold\) is not in"):
        take(env, "move fold")
    assert env.game == cardwright.Game("leduc", seed=1)


def test_a_bot_can_take_a_seat_and_the_game_is_its_own():
    env, game = cardwright.env("classic"), cardwright.Game("classic", seed=2)
    env.reset(seed=2)
    while game.standings is None:
        option = cardwright.Bot("greedy", 0).rank(game)[0]["option"]
        steps = env.game.steps
        while env.game.steps == steps:
            env.step(env.action_towards(option))
        game.choose(option)
    assert env.game == game
    assert env.rewards[game.outcome] == 1


def test_a_long_game_is_cut_short():
    env = cardwright.env(scripted(TURNS), max_steps=3)
    env.reset()
    take(env, "move end", "move end", "move end")
    assert all(env.truncations.values()) and not any(env.terminations.values())


@pytest.mark.parametrize("twin", TWINS)
def test_it_can_be_copied_halfway_through_a_move(twin):
    env = cardwright.env("hearts", settings={"deals": 1})
    env.reset(seed=3)
    take(env, legal(env)[0])
    other = twin(env)
    assert known(other, "p1") == known(env, "p1")
    take(other, legal(other)[0])
    assert known(other, "p1") != known(env, "p1")


def test_a_batch_is_so_many_single_games():
    batched = cardwright.batched_env("hearts", 3, settings={"deals": 1})
    singles = [cardwright.env("hearts", settings={"deals": 1}) for _ in range(3)]
    batch, dice, ends = batched.reset(seed=10), np.random.default_rng(0), 0
    for index, env in enumerate(singles):
        env.reset(seed=10 + index)
    for _ in range(150):
        for index, env in enumerate(singles):
            own = env.observe(env.agent_selection)
            assert batched.players[batch.seats[index]] == env.agent_selection
            assert (batch.observations[index] == own["observation"]).all()
            assert (batch.masks[index] == own["action_mask"]).all()
        actions = (dice.random(batch.masks.shape) + batch.masks).argmax(axis=1)
        batch = batched.step(actions)
        for index, env in enumerate(singles):
            env.step(actions[index])
            assert list(batch.rewards[index]) == list(env.rewards.values())
            assert batch.ended[index] == env.terminations["p1"]
            if batch.ended[index]:
                env.reset(seed=env.game.seed + 3)
                ends += 1
    assert ends == 6


def test_a_bad_action_in_a_batch_steps_no_game():
    batched = cardwright.batched_env("leduc", 2)
    call = batched.reset(seed=0).masks[0].argmax()
    with pytest.raises(cardwright.RefusedError, match="in game 1"):
        batched.step([call, 0])
    with pytest.raises(cardwright.MalformedError, match="2 games"):
        batched.step([call])
    assert batched.game(0).moves_made == 0


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy])
def test_a_copy_shares_nothing_with_the_original_or_its_arguments(twin):
    settings, decks = {"deals": 1}, list(MAGES)
    both = cardwright.env("hearts", settings=settings), cardwright.env("classic", decks)
    settings["deals"], decks[0] = 2, "handlock"
    for env in both:
        env.reset(seed=1)
        other = twin(env)
        assert other.game == env.game
        take(other, legal(other)[0])
        assert known(twin(env), "p1") == known(env, "p1")


def batch_of_two():
    batched = cardwright.batched_env("leduc", 2)
    batched.reset(seed=0)
    return batched


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: cardwright.env("leduc", max_steps=0), ValueError, "`max_steps`"),
        (lambda: cardwright.env("leduc", max_steps="3"), TypeError, "`max_steps`"),
        (lambda: cardwright.env("leduc").reset(seed=-1), ValueError, "`seed`"),
        (lambda: cardwright.env("leduc").last(), ValueError, "reset"),
        (lambda: next(iter(cardwright.env("leduc").agent_iter())), ValueError, "reset"),
        (lambda: cardwright.batched_env("leduc", 1.5), TypeError, "`count`"),
        (lambda: batch_of_two().reset(seed=-1), ValueError, "`seed`"),
        (lambda: batch_of_two().game(2), ValueError, "`index` is from 0 to 1"),
        (lambda: batch_of_two().step([[0], [0]]), ValueError, r"shape \(2, 1\)"),
    ],
)
def test_bad_input_says_what_is_wrong(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize("twin", TWINS)
def test_a_copy_keeps_the_decks_that_its_files_had(twin, tmp_path):
    pack, file = cardwright.Pack("classic"), tmp_path / "deck.txt"
    file.write_text(pack.random_deck("mage", 1))
    env, batched = cardwright.env(pack, file), cardwright.batched_env(pack, 3, file)
    env.reset(seed=1)
    batch = batched.reset(seed=1)
    for _ in range(30):
        take(env, legal(env)[-1])
        batch = batched.step(batch.masks.argmax(axis=1))
    file.write_text(pack.random_deck("rogue", 2))
    assert twin(env).game.events() == env.game.events()
    actions = batch.masks.argmax(axis=1)
    for own, other in zip(twin(batched).step(actions), batched.step(actions)):
        assert np.array_equal(own, other)


def test_a_pickle_of_the_first_format_opens():
    batched = pickle.loads((Path(__file__).parent / "batch-1.pickle").read_bytes())
    assert [(batched.game(i).seed, batched.game(i).turn) for i in [0, 1]] == [
        (1, 2),
        (2, 2),
    ]


def test_a_batch_cuts_a_long_game_short_and_begins_the_next():
    batched = cardwright.batched_env(scripted(TURNS), 2, max_steps=3)
    batch, cut_short = batched.reset(seed=5), []
    for _ in range(4):
        batch = batched.step(batch.masks.argmax(axis=1))
        cut_short.append(batch.truncated.tolist())
        assert not batch.ended.any() and not batch.rewards.any()
    assert cut_short == [[False] * 2, [False] * 2, [True] * 2, [False] * 2]
    assert (batched.game(1).seed, batched.game(1).moves_made) == (8, 1)


def test_a_script_error_in_a_batch_names_the_game_and_its_seed():
    pack = scripted(TURNS + 'action("trip").during("main").run(|| [1][5]);')
    batched = cardwright.batched_env(pack, 2)
    batched.reset(seed=40)
    actions = [batched.action_names.index(it) for it in ["move end", "move trip"]]
    with pytest.raises(cardwright.ScriptError, match="in game 1, whose seed is 41"):
        batched.step(actions)


def test_a_batch_that_no_memory_could_hold_is_an_exception():
    with pytest.raises(MemoryError):
        cardwright.batched_env("leduc", 2**55).reset(seed=0)

"""A local Ray of two workers, which do not share the working directory that has the pack."""

import os
import signal

import cardwright
import pytest
import ray
from helpers import timeless

SET = 'minion("Test Ogre").cost(2).stats(6, 7);\npatch("Fireball").cost(3);'


@pytest.fixture(scope="module", autouse=True)
def cluster():
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    ray.init(
        address="local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=100 << 20,
        _node_ip_address="127.0.0.1",
    )
    yield
    ray.shutdown()


@pytest.fixture(autouse=True)
def files(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.rhai").write_text(SET)
    (tmp_path / "patch.rhai").write_text('patch("Test Ogre").cost(9);')
    deck = cardwright.Pack("set.rhai").random_deck("mage", 1)
    (tmp_path / "mine.txt").write_text(deck)


def killer(marker):
    """A bot that kills one worker, in the middle of a game."""
    driver = os.getpid()

    def bot(seat):
        if os.getpid() != driver and not marker.exists() and seat.seed % 50 == 0:
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return seat.seed % seat.option_count

    return bot


@pytest.mark.parametrize(
    "options",
    [
        {"games": 501, "split": "Test Ogre"},
        {"games": 3, "bots": ["greedy", "random"]},
        {"games": 60, "sweep": {"Fireball.cost": [2, 6]}, "patch": "patch.rhai"},
    ],
)
def test_sim_gives_just_what_it_does_here(options):
    here, there = (
        cardwright.sim("set.rhai", ["mine.txt", "handlock"], ray=ray, **options)
        for ray in (False, True)
    )
    assert timeless(there.data) == timeless(here.data)
    assert there.records == here.records


def test_the_records_of_games_come_in_the_same_order():
    options = {"games": 30, "sweep": {"deals": [1, 2]}}
    there = cardwright.games("hearts", ray=True, **options)
    assert there == cardwright.games("hearts", **options)


def test_balance_gives_just_what_it_does_here():
    here, there = (
        cardwright.balance("set.rhai", bot="greedy", games=150, ray=ray).data
        for ray in (False, True)
    )
    assert timeless(there) == timeless(here)
    assert here["games"] >= 150 and len(here["cards"]) == 2


@pytest.mark.parametrize(
    "run",
    [
        lambda bot, ray: cardwright.sim("set.rhai", bots=bot, games=40, ray=ray),
        lambda bot, ray: cardwright.balance("set.rhai", bot=bot, games=40, ray=ray),
    ],
)
def test_a_killed_worker_changes_nothing(run, tmp_path):
    bot = killer(tmp_path / "killed")
    there = run(bot, True)
    assert (tmp_path / "killed").exists()
    assert timeless(there.data) == timeless(run(bot, False).data)


def test_a_mistake_on_a_worker_is_raised_here():
    with pytest.raises(cardwright.RefusedError, match="index 9"):
        cardwright.sim("leduc", bots=lambda seat: 9, ray=True)

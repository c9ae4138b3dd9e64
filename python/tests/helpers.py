import random

import cardwright

TURNS = 'action("end").finishes(); stage("main").moves(["end"]); turn(["main"]);\n'
MAGES = ["basic-mage", "basic-mage"]


def scripted(script):
    return cardwright.Pack.from_scripts({"game.rhai": script})


def play(game, steps=None, seed=0):
    dice, taken = random.Random(seed), []
    while game.standings is None and len(taken) != steps:
        taken.append(dice.randrange(game.option_count))
        game.choose(taken[-1])
    return taken


def timeless(data):
    """A report without the one thing that differs between two runs."""
    if isinstance(data, dict):
        return {key: timeless(it) for key, it in data.items() if key != "seconds"}
    return [timeless(it) for it in data] if isinstance(data, list) else data

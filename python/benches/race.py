"""Random deals of spades a second, stepped from Python, beside OpenSpiel's.

Both draw each step with `randrange`. OpenSpiel also has Python deal its cards, from `legal_actions`,
which is quicker than from `chance_outcomes`. They take turns, and each figure is the best of seven rounds.
"""

import random
import timeit

import cardwright
import pyspiel

DEALS = 2_000
ROUNDS = 7
SPADES = pyspiel.load_game("spades")


def ours() -> None:
    game = cardwright.Game("spades", settings={"deals": 1, "breaking": False})
    while game.standings is None:
        game.choose(random.randrange(game.option_count))


def theirs() -> None:
    state = SPADES.new_initial_state()
    while not state.is_terminal():
        legal = state.legal_actions()
        state.apply_action(legal[random.randrange(len(legal))])


def main() -> None:
    rounds = [
        [DEALS / timeit.timeit(deal, number=DEALS) for deal in (ours, theirs)]
        for _ in range(ROUNDS)
    ]
    own, other = (max(speeds) for speeds in zip(*rounds, strict=True))
    print(f"Cardwright {own:,.0f}, OpenSpiel {other:,.0f}: {own / other:.2f}")


if __name__ == "__main__":
    main()

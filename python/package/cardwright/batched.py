"""Many games of one pack, stepped in one call."""

import copy
import random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Decks, PackLike, Settings, whole
from ._native import Episodes, Game
from .errors import MalformedError


class Batch(NamedTuple):
    """Each array has one row for each game."""

    # The seat that decides, from 0; what it knows; and what it may do.
    seats: NDArray[np.int64]
    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    # Where the last step ended a game, each seat's reward. The rest of that row is of the next game.
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    # Likewise where it was cut short at `max_steps`, with no reward.
    truncated: NDArray[np.bool_]


class BatchedEnv:
    """Game `i` has the seeds `seed + i`, `seed + i + count`, and so on."""

    def __init__(
        self,
        pack: PackLike,
        count: int,
        decks: Decks | None,
        players: int | None,
        settings: Settings | None,
        max_steps: int | None,
    ) -> None:
        self.count = whole("count", count, 1)
        self.max_steps = None if max_steps is None else whole("max_steps", max_steps, 1)
        self._episodes = Episodes(pack, decks, players, settings)
        self.players = self._episodes.players
        self.action_names = self._episodes.actions
        self.feature_names = self._episodes.features

    def reset(self, seed: int | None = None) -> Batch:
        own = (
            random.SystemRandom().getrandbits(64)
            if seed is None
            else whole("seed", seed)
        )
        self._episodes.reset_all(own, self.count)
        rewards = np.zeros((self.count, len(self.players)))
        return self._batch(rewards, bytearray(self.count), bytearray(self.count))

    def step(self, actions: ArrayLike) -> Batch:
        """Takes one action in each game, or none if any is not in its mask."""
        row = np.asarray(actions)
        if row.ndim != 1:
            raise MalformedError(f"`actions` is one row, not of the shape {row.shape}")
        rewards, *stops = self._episodes.step_all(row.tolist(), self.max_steps)
        return self._batch(np.frombuffer(rewards).reshape(self.count, -1), *stops)

    def game(self, index: int) -> Game:
        """A clone of one game as it stands, hidden cards and all."""
        return self._episodes.game(whole("index", index, 0, self.count - 1))

    def __copy__(self) -> "BatchedEnv":
        return copy.deepcopy(self)

    def _batch(
        self, rewards: NDArray[np.float64], ended: bytearray, truncated: bytearray
    ) -> Batch:
        numbers, masks = self._episodes.observe(None)
        return Batch(
            np.array(self._episodes.seats, np.int64),
            np.frombuffer(numbers, np.float32).reshape(self.count, -1),
            np.frombuffer(masks, np.int8).reshape(self.count, -1),
            rewards,
            np.frombuffer(ended, np.bool_),
            np.frombuffer(truncated, np.bool_),
        )

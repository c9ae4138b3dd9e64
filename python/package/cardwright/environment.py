"""Any pack as a PettingZoo environment."""

import copy
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.env import AECIterable

from ._arguments import Decks, PackLike, Settings, whole
from ._native import Episodes, Game
from .errors import MalformedError

Observation = dict[str, NDArray[Any]]

# A number is at most 10^9, and a count of piles is a sum of such.
_LARGEST = 1e14
_NO_GAME = "no game is under way; call reset() first"


def _observation_space(features: int, actions: int) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "observation": spaces.Box(-_LARGEST, _LARGEST, (features,), np.float32),
            "action_mask": spaces.Box(0, 1, (actions,), np.int8),
        }
    )


class Env(AECEnv[str, Observation, int]):
    """Its agents are the seats, `p1` and so on. An agent may act several times in a row."""

    def __init__(
        self,
        pack: PackLike,
        decks: Decks | None,
        players: int | None,
        settings: Settings | None,
        max_steps: int | None,
        render_mode: str | None,
    ) -> None:
        self._episodes = Episodes(pack, decks, players, settings)
        self._seeds = random.Random()
        self.agents = []
        self._is_begun = False
        self._rendered = 0
        self.metadata = {
            "name": "+".join(self._episodes.pack.names),
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise MalformedError(f"render_mode is ansi or human, not {render_mode}")
        self.render_mode = render_mode
        self.max_steps = None if max_steps is None else whole("max_steps", max_steps, 1)
        self.action_names = self._episodes.actions
        self.feature_names = self._episodes.features
        self.possible_agents = self._episodes.players
        sizes = len(self.feature_names), len(self.action_names)
        self.observation_spaces = {
            agent: _observation_space(*sizes) for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(sizes[1]) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A clone of the game as it stands, hidden cards and all."""
        return self._episodes.game(0)

    def action_towards(self, option: int) -> int | None:
        """The next action on the way to one of `game.options`, if it can still be reached."""
        return self._episodes.towards(option)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Begins the game that `Game` has for this seed. It also settles those of later resets."""
        own = self._seeds.getrandbits(64) if seed is None else whole("seed", seed)
        self._episodes.reset(own)
        if seed is not None:
            self._seeds.seed(own)
        self._is_begun, self._rendered = True, 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def agent_iter(self, max_iter: int = 2**63) -> AECIterable[str, Observation, int]:
        if not self._is_begun:
            raise MalformedError(_NO_GAME)
        return super().agent_iter(max_iter)

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise MalformedError(_NO_GAME)
        return super().last(observe)

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise MalformedError(_NO_GAME)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)  # type: ignore[arg-type]
            return
        if action is None:
            raise MalformedError(f"{agent} is still playing, and so needs an action")
        self._episodes.step(action)
        self._go_on()

    def _go_on(self) -> None:
        if (rewards := self._episodes.rewards) is not None:
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self._episodes.seats[0]]
            if self.max_steps is not None and self._episodes.steps >= self.max_steps:
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise MalformedError(f"there is no {agent} at this table")
        numbers, mask = self._episodes.observe(self.possible_agents.index(agent))
        return {
            "observation": np.frombuffer(numbers, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def render(self) -> str | None:
        """All that has happened since the last call, hidden cards included."""
        events = self._episodes.events(self._rendered)
        self._rendered += len(events)
        text = "".join(f"{'  ' * it['depth']}{it['text']}\n" for it in events)
        if self.render_mode != "human":
            return text
        print(text, end="")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def __copy__(self) -> "Env":
        return copy.deepcopy(self)

"""Trains MaskablePPO on Leduc poker against a random player, and measures what it wins.

pip install ./python sb3-contrib
python python/examples/train_leduc.py
"""

from typing import Any

import cardwright
import gymnasium
import numpy as np
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

Numbers = NDArray[np.float32]


class AgainstRandom(gymnasium.Env[Numbers, int]):
    """One seat of a pack, drawn anew for each game. The others act at random."""

    def __init__(self, pack: str) -> None:
        self.table = cardwright.env(pack)
        self.seat = "p1"
        self.action_space = self.table.action_space("p1")
        self.observation_space = self.table.observation_space("p1")["observation"]

    def action_masks(self) -> NDArray[np.int8]:
        return self.table.observe(self.table.agent_selection)["action_mask"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        super().reset(seed=seed)
        self.seat = str(self.np_random.choice(self.table.possible_agents))
        self.table.reset(seed)
        return self.let_others_act(), {}

    def step(self, action: int) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        self.table.step(action)
        known = self.let_others_act()
        is_over = self.table.terminations[self.seat]
        return known, self.table.rewards[self.seat], is_over, False, {}

    def let_others_act(self) -> Numbers:
        table = self.table
        while table.agent_selection != self.seat and not table.terminations[self.seat]:
            table.step(self.np_random.choice(np.flatnonzero(self.action_masks())))
        return table.observe(self.seat)["observation"]


def main() -> None:
    env = AgainstRandom("leduc")
    model = MaskablePPO("MlpPolicy", env, gamma=1.0, seed=0, device="cpu")
    model.learn(30_000)

    chips = []
    for hand in range(3_000):
        (known, _), is_over = env.reset(seed=10**6 + hand), False
        while not is_over:
            masks = env.action_masks()
            action, _ = model.predict(known, action_masks=masks, deterministic=True)
            known, reward, is_over, _, _ = env.step(int(action))
        chips.append(reward)
    spread = 1.96 * np.std(chips) / np.sqrt(len(chips))
    print(f"against random it wins {np.mean(chips):.2f} ± {spread:.2f} chips a hand")


if __name__ == "__main__":
    main()

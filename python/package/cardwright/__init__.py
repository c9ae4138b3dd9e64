"""Card games scripted in Rhai: play them, simulate them and train on them."""

from typing import TYPE_CHECKING

from ._arguments import Decks, PackLike, Settings
from ._native import VERSION as _VERSION
from ._native import Bot, Game, Pack, Seat, built_in_packs, check
from .errors import (
    Error,
    InternalError,
    InvalidError,
    MalformedError,
    RefusedError,
    ScriptError,
)
from .report import Report
from .simulation import balance, games, sim

if TYPE_CHECKING:
    from .batched import BatchedEnv
    from .environment import Env

__version__ = _VERSION
__all__ = [
    "Bot",
    "Error",
    "Game",
    "InternalError",
    "InvalidError",
    "MalformedError",
    "Pack",
    "RefusedError",
    "Report",
    "ScriptError",
    "Seat",
    "balance",
    "batched_env",
    "built_in_packs",
    "check",
    "env",
    "games",
    "sim",
]


def env(
    pack: PackLike = "classic",
    decks: Decks | None = None,
    *,
    players: int | None = None,
    settings: Settings | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
) -> "Env":
    """A PettingZoo AEC environment for any pack. `max_steps` cuts a long game short."""
    # Imported here, since PettingZoo takes far longer to load than all the rest.
    from .environment import Env

    return Env(pack, decks, players, settings, max_steps, render_mode)


def batched_env(
    pack: PackLike,
    count: int,
    decks: Decks | None = None,
    *,
    players: int | None = None,
    settings: Settings | None = None,
    max_steps: int | None = None,
) -> "BatchedEnv":
    """So many games with the observations and actions of `env`, stepped in one call."""
    from .batched import BatchedEnv

    return BatchedEnv(pack, count, decks, players, settings, max_steps)

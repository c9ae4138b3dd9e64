"""What a simulation is to play, in a form that can go to another machine. `src/lab.rs` reads it."""

import os
import pathlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._arguments import BotLike, PackLike, Path, Setting, Settings, whole
from ._native import Pack


def as_list(given: object) -> list[Any]:
    """Several things, or one or `None` in their place."""
    if given is None:
        return []
    if isinstance(given, Iterable) and not isinstance(given, str | os.PathLike):
        return list(given)
    return [given]


@dataclass
class Job:
    pack: Pack
    patched: Pack | None
    settings: dict[str, Setting]
    sweep: list[tuple[str, list[Setting]]]
    bots: list[BotLike]
    games: int | None
    seed: int
    players: int | None
    threads: int
    seconds: float | None = None
    decks: list[Path] = field(default_factory=list)
    rotate: bool = False
    split: str | None = None
    cards: list[str] = field(default_factory=list)
    margin: float = 0.0
    pool: bool = False
    # The texts of the decks and trained bots that are named by their paths.
    files: dict[pathlib.Path, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        whole("seed", self.seed)
        whole("threads", self.threads, 1, 1024)
        if self.games is not None:
            whole("games", self.games, 1)
        if self.players is not None:
            whole("players", self.players, 1)
        for bot in self.bots:
            if not (isinstance(bot, str) or callable(bot)):
                raise TypeError(f"a bot is a name or a function, not {bot!r}")

    @classmethod
    def of(
        cls,
        pack: PackLike,
        patch: Path | Iterable[Path],
        settings: Settings | None,
        sweep: Mapping[str, Iterable[Setting]] | None,
        threads: int | None,
        **others: Any,
    ) -> "Job":
        if not isinstance(sweep, Mapping | None):
            raise TypeError(f"`sweep` maps names to their values, and is not {sweep!r}")
        pack, patches = _native.pack_meant(pack), as_list(patch)
        return cls(
            pack,
            pack.patched(*patches) if patches else None,
            dict(settings or {}),
            [(name, as_list(values)) for name, values in (sweep or {}).items()],
            threads=(os.cpu_count() or 1) if threads is None else threads,
            **others,
        )

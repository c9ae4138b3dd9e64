"""What a simulation is to play, in a form that can go to another machine. `src/lab.rs` reads it."""

import pathlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from . import _native
from ._arguments import BotLike, PackLike, Path, Setting, Settings
from ._native import Pack


def as_list(given: object) -> list[Any]:
    """Several things, or one in their place."""
    if isinstance(given, Iterable) and not isinstance(given, str | PathLike):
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

    @classmethod
    def of(
        cls,
        pack: PackLike,
        patch: Path | Iterable[Path],
        settings: Settings | None,
        sweep: Mapping[str, Iterable[Setting]] | None,
        **others: Any,
    ) -> "Job":
        pack, patches = _native.pack_meant(pack), as_list(patch)
        return cls(
            pack,
            pack.patched(*patches) if patches else None,
            dict(settings or {}),
            [(name, as_list(values)) for name, values in (sweep or {}).items()],
            **others,
        )

"""Having bots play many games, here or on Ray."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from . import _cluster, _native
from ._arguments import BotLike, Decks, PackLike, Path, Setting, Settings
from ._job import Job, as_list
from .errors import MalformedError
from .report import Report


def sim(
    pack: PackLike = "classic",
    decks: Decks = (),
    *,
    bots: BotLike | Sequence[BotLike] = (),
    games: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    players: int | None = None,
    settings: Settings | None = None,
    rotate: bool = False,
    split: str | None = None,
    sweep: Mapping[str, Iterable[Setting]] | None = None,
    patch: Path | Sequence[Path] = (),
    threads: int | None = None,
    ray: bool = False,
) -> Report:
    """What `cardwright sim` reports; with `patch`, what `cardwright compare` does."""
    job = Job.of(
        pack,
        patch,
        settings,
        sweep,
        decks=as_list(decks),
        bots=as_list(bots),
        games=1000 if games is None and seconds is None else games,
        seconds=seconds,
        seed=seed,
        players=players,
        rotate=rotate,
        split=split,
        threads=threads,
    )
    if not ray:
        return _warned(Report(_native.sim(job)))
    if seconds is not None:
        raise MalformedError("on Ray, a simulation takes `games` and not `seconds`")
    return _warned(Report(_native.merge(_cluster.in_shards(_native.shard, job))))


def games(
    pack: PackLike = "classic",
    decks: Decks = (),
    *,
    bots: BotLike | Sequence[BotLike] = (),
    games: int = 1000,
    seed: int = 0,
    players: int | None = None,
    settings: Settings | None = None,
    rotate: bool = False,
    sweep: Mapping[str, Iterable[Setting]] | None = None,
    patch: Path | Sequence[Path] = (),
    threads: int | None = None,
    ray: bool = False,
) -> list[dict[str, Any]]:
    """The games of `sim`, one record for each seat of each, as `pandas.DataFrame` takes them."""
    job = Job.of(
        pack,
        patch,
        settings,
        sweep,
        decks=as_list(decks),
        bots=as_list(bots),
        games=games,
        seed=seed,
        players=players,
        rotate=rotate,
        threads=threads,
    )
    if ray:
        shards = _cluster.in_shards(_native.records, job)
    else:
        shards = [_native.records(job, "1/1")]
    runs = zip(*map(json.loads, shards), strict=True)
    records = [record for run in runs for shard in run for record in shard]
    one_a_game = (it for it in records if it["player"] == "p1")
    if errors := [it["error"] for it in one_a_game if it["error"]]:
        warnings.warn(_of_failures(len(errors), errors[0]), stacklevel=2)
    return records


def balance(
    pack: PackLike = "classic",
    cards: Sequence[str] = (),
    *,
    bot: BotLike | None = None,
    games: int | None = None,
    seconds: float | None = None,
    margin: float = 1.5,
    pool: bool = False,
    seed: int = 0,
    players: int | None = None,
    settings: Settings | None = None,
    threads: int | None = None,
    ray: bool = False,
) -> Report:
    """What `cardwright balance` reports. With neither `games` nor `seconds`, it takes a minute."""
    if not 0.01 <= margin <= 100:
        raise MalformedError("`margin` is from 0.01 to 100 points of win rate")
    job = Job.of(
        pack,
        (),
        settings,
        None,
        cards=as_list(cards),
        bots=[] if bot is None else [bot],
        games=games,
        seconds=60 if games is None and seconds is None else seconds,
        margin=margin / 100,
        pool=pool,
        seed=seed,
        players=players,
        threads=threads,
    )
    if not ray:
        return _warned(Report(_native.balance(job, None)))
    farm = partial(_cluster.run, _native.balance_part, _cluster.send(job))
    job.threads = _cluster.workers()
    return _warned(Report(_native.balance(job, farm)))


def _of_failures(count: int, first: str) -> str:
    return f"{count} of the games ended in a script error. The first:\n{first}"


def _warned(report: Report) -> Report:
    """A game that a script fails in is counted and not raised, but must not go unnoticed."""
    runs = report.data.get("runs", [report.data])
    runs = runs + [
        run["comparison"]["patched"] for run in runs if run.get("comparison")
    ]
    errors = [it["error"] for run in runs for it in run.get("failures", [])]
    if first := report.data.get("first_error") or next(iter(errors), None):
        count = sum(run["errors"] for run in runs)
        warnings.warn(_of_failures(count, first), stacklevel=3)
    return report

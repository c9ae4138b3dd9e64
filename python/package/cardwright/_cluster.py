"""Playing a job's parts on Ray.

A part's result depends on nothing but the job and the part. So it does not matter which worker plays
it, or how often, and Ray simply plays again what a lost worker had.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from . import _native
from ._job import Job
from .errors import Error

Play = Callable[[Job, str], str]

# More shards than workers keep all busy to the end, and little is lost with a worker.
SHARDS_PER_WORKER = 4
# A part that has lost so many workers is probably what kills them.
RETRIES = 10


def _ray() -> Any:
    try:
        import ray
    except ImportError as error:
        raise ImportError("`ray=True` needs Ray: install cardwright[ray]") from error
    if not ray.is_initialized():
        ray.init()
    return ray


def workers() -> int:
    return max(int(_ray().cluster_resources().get("CPU", 1)), 1)


def send(job: Job) -> Any:
    """Finds the job's mistakes here, and stores it with its files for the workers."""
    whole = replace(job, files=_native.files_of(job), threads=1)
    return _ray().put(whole)


def _play(name: str, job: Job, part: str) -> str:
    play: Play = getattr(_native, name)
    return play(job, part)


def run(play: Play, sent: Any, parts: Sequence[str]) -> list[str]:
    ray = _ray()
    task = ray.remote(num_cpus=1, max_retries=RETRIES)(_play)
    pending = [task.remote(play.__name__, sent, part) for part in parts]
    try:
        return list(ray.get(pending))
    except BaseException as error:
        for part in pending:
            ray.cancel(part)
        cause = getattr(error, "cause", None)
        if isinstance(cause, Error):
            raise cause from None
        raise


def in_shards(play: Play, job: Job) -> list[str]:
    sent = send(job)
    count = min(workers() * SHARDS_PER_WORKER, job.games or 1)
    return run(play, sent, [f"{index + 1}/{count}" for index in range(count)])

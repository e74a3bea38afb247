"""Where per-page work runs: in this process, on a process pool, or on a Dask cluster."""

import gc
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from analysis.records.errors import YukariError

T = TypeVar("T")
R = TypeVar("R")

# About what a pool takes to start, so shorter work is better done without one.
_SECONDS_BEFORE_POOL = 0.4
_CONNECT_SECONDS = 10


def batches(items: Iterable[T], weight: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Consecutive items, cut where their weight reaches the limit."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def map_tasks(function: Callable[[T], R], tasks: Iterable[T], scheduler: str | None = None) -> Iterator[R]:
    """`map`, in order and with few tasks in flight.

    A task must carry all that the function needs, since a worker may be on another machine.
    """
    waiting = iter(tasks)
    if scheduler:
        with _cluster(scheduler) as (submit, width):
            yield from _in_order(submit, width, function, waiting)
        return
    started = time.monotonic()
    for task in waiting:
        yield function(task)
        if time.monotonic() - started > _SECONDS_BEFORE_POOL:
            break
    upcoming = list(islice(waiting, 2))
    if len(upcoming) < 2:
        yield from map(function, upcoming)
        return
    with _pool() as (submit, width):
        yield from _in_order(submit, width, function, chain(upcoming, waiting))


def _in_order(submit: Callable[..., Any], width: int, function: Callable[[T], R], tasks: Iterator[T]) -> Iterator[R]:
    running = deque(submit(function, task) for task in islice(tasks, 2 * width + 1))
    while running:
        result = running.popleft().result()
        running.extend(submit(function, task) for task in islice(tasks, 1))
        yield result


def collect_garbage_less_often() -> None:
    """For a process of our own. The work makes millions of small objects, and few cycles."""
    gc.set_threshold(50_000)


def _prepare_worker() -> None:
    import signal

    collect_garbage_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _pool() -> Iterator[tuple[Callable[..., Any], int]]:
    # loky, unlike multiprocessing, works from a notebook or a script with no `__main__` guard.
    import loky

    # loky replaces a worker that has grown by 300 MB, as one that maps the full UniDic does. No task is lost.
    warnings.filterwarnings("ignore", "A worker was restarted while some jobs were given to the executor")
    width = loky.cpu_count()
    yield loky.get_reusable_executor(width, initializer=_prepare_worker).submit, width


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    try:
        from distributed import Client
    except ImportError:
        raise YukariError("--scheduler needs Dask: install the `dask` extra, as in pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise YukariError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield partial(client.submit, pure=False), max(1, sum(client.nthreads().values()))

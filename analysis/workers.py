"""Where per-page work runs: in this process, on a process pool, or on a Dask cluster."""

import gc
import os
import signal
import sys
import threading
import time
import warnings
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain, islice
from typing import Any, TypeVar

from analysis.records.errors import YukariError
from analysis.terminal import stop_if_cancelled

T = TypeVar("T")
R = TypeVar("R")

# About what a pool takes to start, so shorter work is better done without one.
_SECONDS_BEFORE_POOL = 0.4
_SECONDS_TO_JUDGE_PACE = 0.05
_OBJECTS_A_COLLECTION = 200_000  # more than a whole query makes
_CONNECT_SECONDS = 10  # for any one answer from a scheduler
_SECONDS_WITHOUT_WORKERS = 20  # enough for Dask to restart one on a busy machine

AskWorkers = Callable[..., dict[str, Any]]  # calls a function on every Dask worker, and gives each one's answer


class Placeable(ABC):
    """A Dask task whose data some workers may have on their own disks."""

    @abstractmethod
    def placed(self, ask: AskWorkers) -> tuple[list[str], object]:
        """The workers to prefer, and the task as they need it."""

    @abstractmethod
    def whole(self) -> object:
        """The task with all its data, for any worker."""


class NotOnThisWorkerError(Exception):
    """A placed task reached a worker that lacks its data, as when the one that had it died."""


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


def map_tasks(function: Callable[[Any], R], tasks: Iterable[object], scheduler: str | None = None) -> Iterator[R]:
    """`map`, in order and with few tasks in flight.

    A task must carry all that the function needs, since a worker may be on another machine, or be `Placeable`.
    """
    waiting = iter(tasks)
    if scheduler:
        yield from _on_cluster(scheduler, function, waiting)
        return
    times = [time.monotonic()]
    enough = 2  # tasks to come, for a pool to pay
    for task in waiting:
        yield function(task)
        times.append(time.monotonic())
        if times[-1] - times[0] > _SECONDS_BEFORE_POOL:
            break
        # The first task says nothing of the pace, since it loads what the others use.
        if (seconds := times[-1] - times[1]) > _SECONDS_TO_JUDGE_PACE:
            enough += int((len(times) - 2) * _SECONDS_BEFORE_POOL / seconds)
            break
    upcoming = list(islice(waiting, enough))
    yield from map(function, upcoming) if len(upcoming) < enough else _on_pool(function, chain(upcoming, waiting))


def _in_order(submit: Callable[[T], Any], width: int, tasks: Iterator[T]) -> Iterator[Any]:
    """A future for each task. Enough are submitted ahead to keep `width` workers busy."""
    running = deque(map(submit, islice(tasks, 2 * width)))
    while running:
        running.extend(map(submit, islice(tasks, 1)))
        yield running.popleft()


def collect_garbage_less_often() -> None:
    """The work makes millions of small objects, and few cycles."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """The same in a process that may be the user's, whose own setting comes back afterwards."""
    before = gc.get_threshold()
    collect_garbage_less_often()
    try:
        yield
    finally:
        if before[0] != _OBJECTS_A_COLLECTION:  # or another thread has the setting to bring back
            gc.set_threshold(*before)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For short work that builds many objects and no cycles, which the collector would walk again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _on_pool(function: Callable[[T], R], tasks: Iterator[T]) -> Iterator[R]:
    # loky, unlike multiprocessing, works from a notebook or a script with no `__main__` guard.
    import loky

    # loky replaces a worker that was idle, or has grown by 300 MB as with the full UniDic. No task is lost.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while some jobs were given to the executor")
    width = loky.cpu_count()
    pool = loky.get_reusable_executor(width, initializer=_prepare_worker, initargs=(_lifeline()[0],))
    try:
        _start_workers(pool)
        for future in _in_order(partial(pool.submit, function), width, tasks):
            yield future.result()
    except loky.process_executor.TerminatedWorkerError:
        raise YukariError("a worker process was killed, perhaps for lack of memory; run the command again") from None


def _start_workers(pool: Any) -> None:
    """They inherit a blocked Ctrl-C, or it would end in a traceback from each that is still starting."""
    from multiprocessing import resource_tracker

    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # first, since starting it lifts the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            pool.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that is never written to. Its far end closes when this process ends, in whatever way."""
    from multiprocessing import Pipe

    # The helper processes that free a killed parent's locks inherit this, and so do it without a warning.
    sys.warnoptions.append("ignore:resource_tracker")
    return Pipe(duplex=False)


def _prepare_worker(lifeline: Any) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    collect_garbage_less_often()


def _on_cluster(address: str, function: Callable[[T], R], tasks: Iterator[T]) -> Iterator[R]:
    import logging
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise YukariError("--scheduler needs Dask: install the `dask` extra, as in pip install '.[dask]'") from None
    # Dask would log tracebacks for the failures that are reported below.
    for name in ("distributed.client", "distributed.batched", "distributed.core"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise YukariError(f"no Dask scheduler answers at {address}: {error}") from None
    run, ask = partial(client.submit, function, pure=False), partial(client.run, callback_timeout=_CONNECT_SECONDS)

    def submit(task: Any) -> tuple[Any, Any]:
        if not isinstance(task, Placeable):
            return task, run(task)
        workers, lighter = task.placed(ask)
        return task, run(lighter, workers=workers or None, allow_other_workers=bool(workers))

    try:
        for task, future in _in_order(submit, max(1, _threads(client)), tasks):
            try:
                yield _result(future, client, address)
            except NotOnThisWorkerError:
                yield _result(run(task.whole()), client, address)
    except KilledWorker:
        raise YukariError("one task ended every Dask worker that tried it; give the workers more memory") from None
    except Exception as error:
        # A lost scheduler shows as one of many exceptions, by what the client was doing. A task's own pass through.
        if isinstance(error, CancelledError) or not _answers(client):
            raise YukariError(f"the Dask scheduler at {address} was lost; start it and run the command again") from None
        raise
    finally:
        with suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)


def _result(future: Any, client: Any, address: str) -> Any:
    """`future.result()` would wait for ever on a scheduler that has no workers, or has gone silent."""
    import asyncio
    from concurrent.futures import wait

    async def fetch() -> Any:
        return await future

    fetched, last_seen = asyncio.run_coroutine_threadsafe(fetch(), client.loop.asyncio_loop), time.monotonic()
    while not wait([fetched], timeout=1).done and not fetched.cancelled():
        stop_if_cancelled()
        if _threads(client):
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
            raise YukariError(f"the Dask scheduler at {address} has no workers; start one with `dask worker {address}`")
    return fetched.result()


def _threads(client: Any) -> int:
    return sum(client.nthreads(callback_timeout=_CONNECT_SECONDS).values())


def _answers(client: Any) -> bool:
    with suppress(OSError):
        return client.status == "running" and _threads(client) >= 0
    return False

"""Running jobs: a dated folder for each run, and what changed since the last."""

import json
import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from analysis.files import written_whole
from analysis.output.formats import format_of, render, signature_of
from analysis.output.interactive import (
    InteractiveClustering,
    InteractiveExpansion,
    InteractivePairing,
    InteractiveTable,
)
from analysis.records.changes import Changes
from analysis.records.clusters import Clustering
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion
from analysis.records.tables import Table
from analysis.terminal import say, stop_if_cancelled
from yukari.changes import Saved, changes_since, described
from yukari.tasks import Task, settle

_STAMP = "%Y-%m-%dT%H%M%SZ"
_STAMPED = re.compile(r"\d{4}-\d\d-\d\dT\d{6}Z")
# A network's sides, its pairs and another job's pages take a pass each; searches that outlast these never settle.
_SEARCHING_PASSES = 5


class Job(NamedTuple):
    task: Task
    home: Path  # holds a dated folder for each run
    exports: tuple[str, ...] = ()  # more files to write into the run's folder
    dictionary: str | None = None


class Finished(NamedTuple):
    result: Any
    steps: Mapping[str, Any]  # of a network: "pairs", and "left" and "right" where they were expanded
    changes: Changes
    folder: Path
    held_back: Sequence[str]  # pages behind the result whose newest version is in doubt, and was not read

    def summary(self) -> str:
        return described(self.changes, len(self.held_back))


def interactive(result: Any) -> Any:
    """The result, able to save and show itself. A dry run's None stays None."""
    kinds: dict[type, Any] = {
        Expansion: InteractiveExpansion,
        Table: InteractiveTable,
        Pairing: InteractivePairing,
        Clustering: InteractiveClustering,
    }
    return result and kinds[type(result)].of(result)


def run_job(job: Job) -> Finished | None:
    """One job, whose failure is raised. None after a dry run."""
    (outcome,) = run_jobs([job._replace(home=job.home.expanduser().resolve())])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def run_jobs(jobs: Sequence[Job]) -> list[Finished | Exception | None]:
    """What became of each job. All are analysed on the same pages, and one's failure does not stop the others."""
    with ExitStack() as locks:
        since = {}
        for job in sorted(jobs, key=lambda job: job.home):  # one order for all runs, or two could wait for each other
            locks.enter_context(_one_at_a_time(job.home))
            since[job], job.task.workspace.last_result = last_run(job.home)
        settle([job.task for job in jobs], _SEARCHING_PASSES)
        outcomes: list[Finished | Exception | None] = []
        for job in jobs:
            try:
                outcomes.append(job.task.error or (job.task.result and _write(job, since[job])))
            except Exception as error:
                outcomes.append(error)
        return outcomes


def _write(job: Job, since: str | None) -> Finished:
    """Write the run's files into a new dated folder: all of them, or none."""
    result, workspace = job.task.result, job.task.workspace
    changes = changes_since(since, workspace.last_result, result)
    draft = job.home.with_name(f".{job.home.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    for name, step in workspace.steps.items():
        _save_new(step, draft / f"{name}.csv")
    graph = ["network.gexf"] if workspace.steps else []
    for name in {"result.json", "report.html", *graph, *job.exports}:
        _save_new(result, draft / name, changes, job.dictionary)
    with written_whole(draft / "changes.json") as file:
        file.write(json.dumps(asdict(changes), ensure_ascii=False, indent=1).encode())
    job.home.mkdir(exist_ok=True)
    while (folder := job.home / time.strftime(_STAMP, time.gmtime())).exists():
        time.sleep(0.1)
    draft.rename(folder)
    steps = {name: interactive(step) for name, step in workspace.steps.items()}
    held_back = sorted(job.task.sources().intersection(workspace.held_back))
    return Finished(interactive(result), steps, changes, folder, held_back)


def _save_new(result: Any, path: Path, changes: Changes | None = None, dictionary: str | None = None) -> None:
    """A new folder holds nobody's work, so nothing has to be protected, or remembered outside it."""
    format = format_of(path)
    with written_whole(path) as file:
        file.write(signature_of(format) + render(result, format, changes, dictionary))


@contextmanager
def _one_at_a_time(home: Path) -> Iterator[None]:
    home.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home.with_name(f".{home.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run of {home.name} to finish.")
    while not lock.is_locked:
        stop_if_cancelled()
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        yield
    finally:
        lock.release()


def last_run(home: Path) -> tuple[str | None, Saved]:
    for path in sorted(home.glob("*/result.json"), reverse=True):
        if _STAMPED.fullmatch(path.parent.name):
            try:
                return path.parent.name, json.loads(path.read_bytes())
            except (OSError, ValueError):
                say(f"{path} cannot be read as JSON, so the run before it is the one compared with.")
    return None, {}

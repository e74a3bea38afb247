"""Running jobs: a dated folder for each run, and what changed since the last."""

import json
import re
import shutil
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from analysis.command import EXPECTED_FAILURES, explain
from analysis.files import written_whole
from analysis.output.formats import save
from analysis.records.errors import YukariError
from analysis.records.results import Changes, Clustering, Expansion, Result
from analysis.terminal import printable, say
from yukari.changes import Saved, cluster_changes, set_changes, with_stable_ids
from yukari.jobfile import Job, job_in, read_job_file
from yukari.workflows import DryRun, Network

_STAMP = "%Y-%m-%dT%H%M%SZ"
_STAMPED = re.compile(r"\d{4}-\d\d-\d\dT\d{6}Z")
_NAMED_AT_MOST = 8


class Finished(NamedTuple):
    result: Expansion | Clustering
    changes: Changes
    folder: Path


def run_job_file(path: str, only: Sequence[str] = (), dry_run: bool = False) -> int:
    """Run each job, whatever becomes of the others. Returns how many failed."""
    file = read_job_file(path)
    if unknown := [name for name in only if name not in file.jobs]:
        raise YukariError(f"{path} has no job '{unknown[0]}'; its jobs are {', '.join(file.jobs)}")
    if dry_run:
        file = replace(file, crawl={**file.crawl, "dry_run": True})
    failed = []
    for name in only or file.jobs:
        say(f"Job {name}")
        try:
            finished = run_job(job_in(file, name), file.output / name)
            for note in finished.result.run.notes:
                say(note)
            print(f"{name}: {_described(finished.changes)} -> {finished.folder}", flush=True)
        except DryRun:
            continue
        except BrokenPipeError:
            raise
        except Exception as error:
            cause = explain(error) if isinstance(error, EXPECTED_FAILURES) else traceback.format_exc()
            say(f"error: job {name}: {cause}")
            failed.append(name)
    return len(failed)


def run_job(job: Job, home: Path) -> Finished:
    """Do the work, and write its files into a new dated folder of `home`: all of them, or none."""
    with _one_at_a_time(home):
        outcome = job.work()
        result, steps = outcome if isinstance(outcome, Network) else (outcome, {})
        since, last = _last_run(home)
        if isinstance(result, Clustering):
            result = with_stable_ids(last, result)
            changes = replace(cluster_changes(last, result), since=since)
        else:
            changes = replace(set_changes(last, result), since=since)
        files: dict[str, Result] = {f"{name}.csv": step for name, step in steps.items()}
        files |= dict.fromkeys(
            ("result.json", "report.html", *(["network.gexf"] if steps else []), *job.exports), result
        )

        draft = home.with_name(f".{home.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        for name, content in files.items():
            save(content, draft / name, changes if content is result else None, job.dictionary)
        with written_whole(draft / "changes.json") as file:
            file.write(json.dumps(asdict(changes), ensure_ascii=False, indent=1).encode())
        home.mkdir(exist_ok=True)
        while (folder := home / time.strftime(_STAMP, time.gmtime())).exists():
            time.sleep(0.1)
        draft.rename(folder)
    return Finished(result, changes, folder)


@contextmanager
def _one_at_a_time(home: Path) -> Iterator[None]:
    home.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home.with_name(f".{home.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run of {home.name} to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _last_run(home: Path) -> tuple[str | None, Saved]:
    for path in sorted(home.glob("*/result.json"), reverse=True):
        if _STAMPED.fullmatch(path.parent.name):
            try:
                return path.parent.name, json.loads(path.read_bytes())
            except ValueError:
                say(f"{path} is not valid JSON, so the run before it is the one compared with.")
    return None, {}


def _described(changes: Changes) -> str:
    if changes.since is None:
        return f"first run, {len(changes.added):,} found"
    groups = {"added": changes.added, "gone": changes.gone, "moved": [(move.e1, move.e2) for move in changes.moved]}
    parts = []
    for what, items in groups.items():
        names = [item if isinstance(item, str) else " - ".join(item) for item in items[:_NAMED_AT_MOST]]
        if items:
            parts.append(f"{len(items):,} {what} ({', '.join(names)}{', …' if len(items) > len(names) else ''})")
    return printable(f"{'; '.join(parts) or 'no change'} since {changes.since}")

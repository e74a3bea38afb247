"""What the benchmarks share: timing a command with its peak memory, cached corpora, and tables."""

import argparse
import os
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import psutil

from analysis.corpus.importing import add_files
from analysis.corpus.reader import Corpus

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = Path(tempfile.gettempdir()) / "yukari-benchmarks"
_SAMPLE_SECONDS = 0.05


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory of the command and its workers together
    output: str
    errors: str
    code: int


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder with pages/, sets/ and relations/")
    return parser


def module(name: str, *words: object) -> list[str]:
    return [sys.executable, "-m", name, *map(str, words)]


def python(code: str, *words: object) -> list[str]:
    return [sys.executable, "-c", code, *map(str, words)]


def timed(
    command: Sequence[str],
    runs: int = 1,
    before: Callable[[], object] | None = None,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    may_fail: bool = False,
) -> Timing:
    """The median wall time of a whole command, start-up included. `before` runs, untimed, ahead of each run."""
    timings = []
    for _ in range(runs):
        if before:
            before()
        timings.append(_run_once(command, {**os.environ, **(env or {})}, cwd))
        if timings[-1].code and not may_fail:
            sys.exit(f"{' '.join(command)} failed:\n{timings[-1].errors[-2000:]}")
    seconds = statistics.median(timing.seconds for timing in timings)
    return timings[-1]._replace(seconds=seconds, megabytes=max(timing.megabytes for timing in timings))


def _run_once(command: Sequence[str], env: Mapping[str, str], cwd: Path) -> Timing:
    finished, peak = threading.Event(), 0

    def watch(parent: psutil.Process) -> None:
        nonlocal peak
        pause = _SAMPLE_SECONDS / 10
        while not finished.wait(pause):
            pause = min(1.3 * pause, _SAMPLE_SECONDS * 4)
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = psutil.Popen(command, stdout=output, stderr=errors, env=env, cwd=cwd)
        watcher = threading.Thread(target=watch, args=(process,))
        watcher.start()
        _, status = os.waitpid(process.pid, 0)
        seconds = time.perf_counter() - started
        finished.set()
        watcher.join()
        output.seek(0)
        errors.seek(0)
        return Timing(seconds, peak / 2**20, output.read(), errors.read(), os.waitstatus_to_exitcode(status))


class _QuietHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # the crawler hangs up on a file that is too large
            super().handle()


@contextmanager
def served_folder(folder: Path) -> Iterator[str]:
    """The address of a loopback server of these files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def corpus_folder(source: Path) -> Path:
    return SCRATCH / f"corpus-{source.name}"


def cached_corpus(source: Path) -> Path:
    """The folder of an indexed corpus that holds `source`, built on first use."""
    folder = corpus_folder(source)
    ready = folder / "ready"
    if not ready.exists():
        add_files([source], str(folder))
        ready.touch()
    Corpus(folder).close()
    return folder


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.3g}"
        return str(value)

    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(map(cell, row))} |", flush=True)

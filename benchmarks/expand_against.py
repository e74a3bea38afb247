"""`add` and `expand` beside another checkout of Yukari, such as the last release, in one run.

The two take turns at each query, so that both meet the same load. The other checkout needs its own `.venv`.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.expand_quality import TOP, cases
from benchmarks.harness import ROOT, data_parser, print_table

_CHANGED = 0.01  # of the pages, for a second `add`
_ANSWERING = """
import json, sys, time
from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand

with Corpus(sys.argv[1]) as corpus:
    for line in sys.stdin:
        started = time.process_time()
        expand(corpus, json.loads(line), ExpandOptions(top=int(sys.argv[2])))
        print(time.process_time() - started, flush=True)
"""
_ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "OMP_NUM_THREADS": "1"}


class Version(NamedTuple):
    checkout: Path
    corpus: Path

    def start(self, *words: object, **streams: int) -> subprocess.Popen:
        command = [self.checkout / ".venv/bin/python", *map(str, words)]
        return subprocess.Popen(command, cwd=self.checkout, env=_ENVIRONMENT, text=True, **streams)

    def seconds(self, module: str, *words: object) -> tuple[float, float]:
        """Wall time, and CPU time with that of its workers."""
        started, quiet = time.perf_counter(), dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        _, status, usage = os.wait4(self.start("-m", module, *words, "--corpus", self.corpus, **quiet).pid, 0)
        assert not status, f"{module} failed in {self.checkout}"
        return time.perf_counter() - started, usage.ru_utime + usage.ru_stime


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def adding(versions: Sequence[Version], pages: Path) -> Iterator[tuple[str, Sequence[float]]]:
    """`pages` is a copy, since some of them are then changed."""
    wall, cpu = zip(*(version.seconds("analysis.corpus", "add", pages) for version in versions), strict=True)
    yield "`add`, seconds", wall
    yield "`add`, CPU seconds", cpu
    yield "corpus on disk / raw HTML", [bytes_in(version.corpus) / bytes_in(pages) for version in versions]
    files = sorted(pages.rglob("*.html"))
    changed = random.Random(0).sample(files, round(_CHANGED * len(files)))
    for path in changed:
        path.write_bytes(path.read_bytes() + b"<p>Updated")
    yield "`add` of 1% changed, CPU seconds", [v.seconds("analysis.corpus", "add", *changed)[1] for v in versions]


def querying(versions: Sequence[Version], queries: list[list[str]]) -> Iterator[tuple[str, Sequence[float]]]:
    times: list[list[float]] = [[] for _ in versions]
    with ExitStack() as stack:
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        processes = [stack.enter_context(v.start("-c", _ANSWERING, v.corpus, TOP, **pipes)) for v in versions]
        for seeds in [queries[-1], *queries]:  # the first loads what is imported late
            for process, own in zip(processes, times, strict=True):
                print(json.dumps(seeds), file=process.stdin, flush=True)
                own.append(1000 * float(process.stdout.readline()))
    yield "median query in a process, CPU ms", [statistics.median(own[1:]) for own in times]
    yield "slowest query, CPU ms", [max(own[1:]) for own in times]
    words = ("--top", TOP, "--format", "json")
    whole = [[v.seconds("analysis.expand", *seeds, *words)[1] for v in versions] for seeds in queries[::5]]
    yield "median whole command, CPU ms", [1000 * statistics.median(own) for own in zip(*whole, strict=True)]


def main(data: Path, other: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        versions = [Version(other.resolve(), Path(scratch, "other")), Version(ROOT, Path(scratch, "this"))]
        pages = shutil.copytree(data / "pages", Path(scratch, "pages"))
        figures = [*adding(versions, pages), *querying(versions, [case.seeds for case in cases(data)])]
    rows = ((work, theirs, ours, ours / theirs) for work, (theirs, ours) in figures)
    print_table(f"Beside {other.name}", ["work", "other", "this", "ratio"], rows)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    main(**vars(parser.parse_args()))

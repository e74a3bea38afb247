"""Crawling from Python. Scrapy runs in a child process, since its reactor starts only once and needs its own loop."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from analysis.records.errors import YukariError
from analysis.records.results import Pair
from analysis.terminal import say
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary


def crawl(
    options: CrawlOptions,
    corpus: str | os.PathLike[str] | None,
    *,
    seeds: Sequence[Sequence[str]] = (),
    queries: Sequence[str] = (),
    pairs: Sequence[Pair] = (),
    urls: Sequence[str] = (),
    recheck: Sequence[str] = (),
) -> CrawlSummary:
    """Fetch what is missing or stale, and tell the summary on standard error. Each item of `seeds` is one search.

    `recheck` names stored pages to revalidate. They never fail the crawl, and unlike `urls` they open no private host.
    """
    inputs = {"seeds": list(seeds), "queries": list(queries), "pairs": list(pairs), "urls": list(urls)}
    reply = _run_child({**asdict(options), **inputs, "recheck": list(recheck), "corpus": corpus and os.fspath(corpus)})
    summary = CrawlSummary(**json.loads(reply))
    summary.dropped = Counter(summary.dropped)
    for line in summary.lines():
        say(line)
    if summary.error:
        raise YukariError(summary.error)
    return summary


def _run_child(arguments: dict[str, object]) -> bytes:
    """The arguments go through a pipe, where other users cannot see them. The child stops when that pipe closes."""
    # The child finds the code where this process did, and never in a `crawler` folder of the working directory.
    path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parent.parent)])
    # Ctrl-C is this process's to handle, also while the child is still importing Scrapy.
    start = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from crawler.child import main; main()"
    command = [sys.executable, "-P", "-c", start]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env={**os.environ, "PYTHONPATH": path}) as child:
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(json.dumps(arguments).encode() + b"\n")
            child.stdin.flush()
        try:
            reply = child.stdout.readline()
        finally:
            child.communicate()
    if not reply:
        raise YukariError(f"the crawl ended early (exit code {child.returncode}); the same command carries on")
    return reply

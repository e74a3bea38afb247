"""Crawling from Python. Scrapy runs in a child process, since its reactor starts only once and needs its own loop."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from analysis.corpus.records import Fetch
from analysis.corpus.store import FILE_NAME, Store, default_folder
from analysis.corpus.versions import current_versions
from analysis.records.errors import YukariError
from analysis.records.given import Pair
from analysis.terminal import Progress, report, stop_if_cancelled
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary

_STOP_SECONDS = 10  # for a child that was told to stop; it commits at once, but a name look-up cannot be broken off


def crawl(
    options: CrawlOptions,
    corpus: str | os.PathLike[str] | None,
    *,
    seeds: Sequence[Sequence[str]] = (),
    queries: Sequence[str] = (),
    pairs: Sequence[Pair] = (),
    urls: Sequence[str] = (),
    recheck: Sequence[str] = (),
    checked_since: float | None = None,
) -> CrawlSummary:
    """Fetch what is missing or stale, and report progress and the summary. Each item of `seeds` is one search.

    `recheck` names stored pages to revalidate, unless they were tried after the time `checked_since`. They never fail
    the crawl, and unlike `urls` they open no private host.
    """
    folder = Path(corpus or default_folder()).expanduser()
    inputs = {"seeds": seeds, "queries": queries, "pairs": pairs, "urls": urls}
    due = _due(recheck, folder, options, checked_since) if recheck and (folder / FILE_NAME).exists() else {}
    if recheck and not due and not any(inputs.values()):
        return CrawlSummary(dry_run=options.dry_run)
    return _launch(options, folder, **inputs, recheck=list(due.items()))


def crawl_sites(
    options: CrawlOptions, corpus: str | os.PathLike[str], sites: Sequence[str], seeds: Sequence[str] = ()
) -> CrawlSummary:
    """Fetch the pages under some addresses. Links like those that lead to the `seeds` go first."""
    return _launch(options, corpus, url=sites, seeds=seeds)


def follow_lists(options: CrawlOptions, corpus: str | os.PathLike[str], urls: Sequence[str]) -> CrawlSummary:
    """Fetch the next pages of the stored lists at `urls`. Like a recheck, that never fails or opens a private host."""
    with Store(corpus) as store:
        versions = current_versions([store])
        pages = [store.fetch(versions[url].fetch_id) for url in urls if url in versions]
        lists = [page.url for page in pages if page.is_crawled and _lacks_a_next_page(page, store, options)]
    return _launch(options, corpus, url=[], lists=lists) if lists else CrawlSummary()


def _lacks_a_next_page(page: Fetch | None, store: Store, options: CrawlOptions) -> bool:
    """Looking here saves starting Scrapy, for the many lists that have one page."""
    from lxml import etree

    from analysis.corpus.entries import source_of
    from crawler.site.paging import next_page

    for _ in range(options.site_pages - 1):
        root = etree.HTML(source_of(page).encode(), etree.HTMLParser(encoding="utf-8")) if page and page.body else None
        if page is None or root is None or not (url := next_page(root, page.final_url)):
            break
        if not options.is_fresh(store.last_tried(url)):
            return True
        page = store.latest(url)
    return False


def _launch(options: CrawlOptions, corpus: str | os.PathLike[str], **inputs: object) -> CrawlSummary:
    summary = _run_child({**asdict(options), **inputs, "corpus": os.fspath(corpus)})
    if summary.error:
        raise YukariError(summary.error)
    return summary


def _due(urls: Sequence[str], folder: Path, options: CrawlOptions, checked_since: float | None) -> dict[str, str]:
    """The crawled pages that are stale, as they were asked for: the address before any redirect, and the language.

    A page with no sign of a crawl may have come from an archive, and its host is not ours to ask.
    """
    due = {}
    with Store(folder) as store:
        versions = current_versions([store])
        searched = {url: search.lang for search in store.searches() for url in search.urls}
        for url in urls:
            held = store.fetch(versions[url].fetch_id) if url in versions else store.latest(url)
            if not held or not held.body or held.is_added or not (held.is_crawled or held.url in searched):
                continue
            is_checked = checked_since is not None and store.last_tried(held.url) >= checked_since
            if not is_checked and not options.is_fresh((store.latest(held.url) or held).time):
                due[held.url] = searched.get(held.url, options.chosen_lang)
    return due


def _run_child(arguments: dict[str, object]) -> CrawlSummary:
    """The arguments go through a pipe, where other users cannot see them. The child stops when that pipe closes."""
    # The child finds the code where this process did, and never in a `crawler` folder of the working directory.
    path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parent.parent)])
    # Ctrl-C is this process's to handle, also while the child is still importing Scrapy.
    start = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from crawler.child import main; main()"
    command, pipe = [sys.executable, "-P", "-c", start], subprocess.PIPE
    bar = None
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env={**os.environ, "PYTHONPATH": path}) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError):
                child.stdin.write(pickle.dumps(arguments))
                child.stdin.flush()
            for message in _messages(child.stdout):
                if isinstance(message, CrawlSummary):
                    return message
                stop_if_cancelled()
                if message:
                    bar = message if isinstance(message, Progress) else bar
                    report(message)
        finally:
            try:
                child.communicate(timeout=_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
            if bar and not bar.ended:
                report(bar._replace(ended=True))
    raise YukariError(f"the crawl ended early (exit code {child.returncode}); the same command carries on")


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    """The child's events, None as a sign of life, and at last its summary."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)

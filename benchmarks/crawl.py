"""Crawling real pages over loopback, beside Scrapy spiders that write JSON Lines, and at ten times the pages."""

import asyncio
import json
import multiprocessing
import os
import re
import shutil
import socket
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from analysis.corpus.store import Store
from benchmarks.harness import ROOT, SCRATCH, data_parser, module, print_table, python, timed
from benchmarks.tenfold import html_files
from crawler.pages.shells import is_shell

PAGES = 3_000
RUNS = 3
_RESULTS_A_PAGE = 100
_REFRESH = re.compile(rb"http-equiv\W+refresh", re.IGNORECASE)
_STOCK_SPIDER = """
import scrapy

class Stock(scrapy.Spider):
    name = "stock"

    async def start(self):
        for url in open(self.file):
            yield scrapy.Request(url.strip())

    def parse(self, response):
        yield {"url": response.url, "html": response.text}
"""
# No delay and eight requests at a time, which are Scrapy's defaults, and ours on loopback.
_STOCK = ("LOG_LEVEL=INFO", "FEED_EXPORT_ENCODING=utf-8", "TELNETCONSOLE_ENABLED=0", "REMOTE_CONTROL_ENABLED=0")
_TUNED = (*_STOCK, "CONCURRENT_ITEMS=1", "COOKIES_ENABLED=0", "METAREFRESH_ENABLED=0")
_API = """
import sys
from crawler.launch import crawl
from crawler.options import CrawlOptions

crawl(CrawlOptions(), sys.argv[1], urls=open(sys.argv[2]).read().split())
"""


def _serve(listener: socket.socket, files: list[Path]) -> None:
    """/page/N is a real page, made distinct past the last file; /search lists them as SearXNG would."""
    pages = [path.read_bytes() for path in files]
    base = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def reply_to(target: str) -> tuple[bytes, bytes]:
        if target.startswith("/page/"):
            copy, number = divmod(int(target[6:]), len(pages))
            return b"200 OK", pages[number] + (b"<p>Edition %d</p>" % copy if copy else b"")
        if target.startswith("/search"):
            first = _RESULTS_A_PAGE * (int(dict(parse_qsl(urlsplit(target).query))["pageno"]) - 1)
            results = [{"url": f"{base}/page/{number}"} for number in range(first, first + _RESULTS_A_PAGE)]
            return b"200 OK", json.dumps({"results": results}).encode()
        return b"404 Not Found", b""

    class Connection(asyncio.Protocol):
        def connection_made(self, transport) -> None:
            self.transport, self.received = transport, b""

        def data_received(self, data: bytes) -> None:
            self.received += data
            if self.received.endswith(b"\r\n\r\n"):
                status, body = reply_to(self.received.split(b" ", 2)[1].decode())
                head = b"HTTP/1.1 %b\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % (status, len(body))
                self.transport.write(head + body)
                self.received = b""

    loop = asyncio.new_event_loop()
    loop.run_until_complete(loop.create_server(Connection, sock=listener))
    loop.run_forever()


@contextmanager
def served(files: list[Path]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = multiprocessing.Process(target=_serve, args=(listener, files), daemon=True)
        server.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.terminate()


def _stays_on_loopback(path: Path) -> bool:
    """A shell's scripts, or a refresh, would send a crawler to the page's real host."""
    content = path.read_bytes()
    return not is_shell(content) and not _REFRESH.search(content)


def main(data: Path) -> None:
    usable = list(filter(_stays_on_loopback, html_files(data / "pages")))
    count = min(PAGES, len(usable))
    files = [usable[number * len(usable) // count] for number in range(count)]
    folder = SCRATCH / "crawl"
    folder.mkdir(parents=True, exist_ok=True)
    corpus, feed, spider = folder / "corpus", folder / "pages.jsonl", folder / "stock.py"
    spider.write_text(_STOCK_SPIDER)

    def clear() -> None:
        shutil.rmtree(corpus, ignore_errors=True)
        feed.unlink(missing_ok=True)

    def run(command: list[str], pages: int) -> tuple[float, float, float]:
        """Seconds, CPU seconds and megabytes, and only if every page was really kept."""
        peer, before = "runspider" in command, os.times()
        timing = timed(command, before=clear, cwd=folder if peer else ROOT)  # away from our settings
        after = os.times()
        if peer:
            with feed.open("rb") as lines:
                kept = sum(1 for _ in lines)
        else:
            with Store(corpus) as store:
                kept = sum(1 for _ in store.history())
        assert kept == pages, f"{kept} of {pages} pages were kept"
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return timing.seconds, cpu, timing.megabytes

    with served(files) as base:

        def listed(pages: int) -> Path:
            path = folder / f"urls-{pages}.txt"
            path.write_text("".join(f"{base}/page/{number}\n" for number in range(pages)))
            return path

        def stock(settings: tuple[str, ...]) -> list[str]:
            flags = (word for setting in settings for word in ("-s", setting))
            return module("scrapy", "runspider", spider, "-a", f"file={listed(count)}", "-o", feed, *flags)

        def ours(name: str, *arguments: str) -> list[str]:
            flags = (word for argument in (f"corpus={corpus}", *arguments) for word in ("-a", argument))
            return module("scrapy", "crawl", name, *flags)

        search = ("query=any", "provider=searxng", f"endpoint={base}")
        cases = {
            "Stock Scrapy spider, JSON Lines": (stock(_STOCK), count),
            "The same, tuned": (stock(_TUNED), count),
            "`scrapy crawl urls`": (ours("urls", f"file={listed(count)}"), count),
            "`scrapy crawl serp`": (ours("serp", *search, f"pages={count}"), count),
            "From Python": (python(_API, corpus, listed(count)), count),
            "`scrapy crawl serp`, one search": (ours("serp", *search), 100),
        }
        # In turn, so that a busy spell on the machine weighs on all alike.
        rounds = [{name: run(*case) for name, case in cases.items()} for _ in range(RUNS)]
        rows = [
            (name, pages, *map(statistics.median, zip(*(timings[name] for timings in rounds), strict=True)))
            for name, (_, pages) in cases.items()
        ]
        tenfold = run(ours("urls", f"file={listed(10 * count)}"), 10 * count)
        rows.append(("`scrapy crawl urls`, tenfold", 10 * count, *tenfold))
    clear()
    stock_rate, stock_cpu_rate = count / rows[0][2], count / rows[0][3]
    print_table(
        "Crawling over loopback, start-up and storing included",
        ["Crawler", "Pages", "Seconds", "Pages a second", "Times stock", "Times stock, by CPU", "Peak MB"],
        [
            (name, f"{n:,}", seconds, n / seconds, n / seconds / stock_rate, n / cpu / stock_cpu_rate, peak)
            for name, n, seconds, cpu, peak in rows
        ],
    )


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)

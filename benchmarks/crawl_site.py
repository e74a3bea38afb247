"""Crawling Debian's manuals over loopback, beside a stock CrawlSpider: pages found, CPU time, and what seeds gain."""

import json
import os
import random
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lxml import etree

from analysis.corpus.store import Store
from benchmarks.harness import SCRATCH, module, print_table, timed

DOCS = Path("/usr/share/doc")
# By manual, the kinds of page that a user may be after.
MANUALS = {
    "postgresql-doc-15/html": ["sql-*.html", "catalog-pg-*.html"],
    "python3.11/html": ["library/*.html"],
    "apache2-doc/manual": [],
    "apache2-doc/manual/ja": ["mod/mod_*.html"],
}
TRIALS = 3
# Breadth first, and on the manual alone.
_STOCK_SPIDER = """
import re
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

class Stock(CrawlSpider):
    name = "stock"
    custom_settings = {
        "DEPTH_PRIORITY": 1, "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue", "METAREFRESH_ENABLED": False,
        "LOG_LEVEL": "INFO", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False,
    }

    def __init__(self, url):
        self.start_urls, self.rules = [url], [Rule(LinkExtractor(allow="^" + re.escape(url)), "keep", follow=True)]
        super().__init__()

    def keep(self, response):
        yield {"url": response.url, "html": response.text}
"""


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _served() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=DOCS)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _cpu_seconds(command: list[str], folder: Path) -> float:
    before = os.times()
    timed(command, cwd=folder)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _stock(url: str, folder: Path) -> tuple[list[str], float]:
    """The pages in the order fetched, and the CPU seconds."""
    spider, feed = folder / "stock.py", folder / "pages.jsonl"
    spider.write_text(_STOCK_SPIDER)
    seconds = _cpu_seconds(module("scrapy", "runspider", spider, "-a", f"url={url}", "-O", feed), folder)
    with feed.open() as lines:
        return list(dict.fromkeys(json.loads(line)["url"].partition("#")[0] for line in lines)), seconds


def _ours(url: str, folder: Path, *words: object) -> tuple[list[str], float]:
    shutil.rmtree(folder / "corpus", ignore_errors=True)
    seconds = _cpu_seconds(module("yukari", "crawl", url, "--render", "never", *words), folder)
    with Store(folder / "corpus") as store:
        return [fetch.url for fetch in store.history() if fetch.body], seconds


def _contents(urls: list[str]) -> set[bytes]:
    files = (DOCS / url.split("/", 3)[3] for url in urls)
    return {file.read_bytes() for file in files if file.is_file()}


def _pages_needed(urls: list[str], wanted: set[str]) -> int:
    return [count for count, url in enumerate(urls, 1) if url in wanted][len(wanted) * 9 // 10]


def _name_of(file: Path) -> str:
    """What a reader calls the page: its title, less a section number and what follows a dash."""
    title = etree.parse(file, etree.HTMLParser(encoding="utf-8")).findtext(".//title")
    return re.sub(r"^[\d.]+\s|\s[—-]\s.*", "", " ".join(title.split()))


def main(_: Path | None = None) -> None:
    folder = SCRATCH / "crawl-site"
    folder.mkdir(parents=True, exist_ok=True)
    speeds, costs = [], []
    with _served() as base:
        for manual, globs in MANUALS.items():
            if not (DOCS / manual).exists():
                print(f"{DOCS / manual} is not installed.")
                continue
            url = f"{base}/{manual}/"
            (in_order, stock_seconds), (found, seconds) = _stock(url, folder), _ours(url, folder)
            missed = len(_contents(in_order) - _contents(found))
            speeds.append((manual, len(in_order), len(found), missed, stock_seconds, seconds, stock_seconds / seconds))
            for glob in globs:
                files = sorted((DOCS / manual).glob(glob))
                wanted, crawls = {url + str(file.relative_to(DOCS / manual)) for file in files}, [in_order, found]
                for trial in range(TRIALS):
                    seeds = (f"--seed={_name_of(file)}" for file in random.Random(trial).sample(files, 3))
                    crawls.append(_ours(url, folder, *seeds)[0])
                plain, unseeded, *seeded = (_pages_needed(urls, wanted) for urls in crawls)
                costs.append((f"{manual}/{glob}", len(wanted), plain, unseeded, ", ".join(map(str, seeded))))
    columns = ["Manual", "Stock: pages", "Ours", "Distinct pages missed", "Stock: CPU s", "Ours", "Times stock"]
    print_table("Whole manuals", columns, speeds)
    columns = ["Wanted", "Pages", "Breadth first", "No seeds", "Three seeds"]
    print_table("Pages fetched until nine tenths of the wanted ones are there", columns, costs)


if __name__ == "__main__":
    main()

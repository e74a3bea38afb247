"""What the parts of one crawl share."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import scrapy
from scrapy.crawler import Crawler

from analysis.corpus.store import FILE_NAME, Store, default_folder
from analysis.corpus.versions import current_versions
from crawler.contact import contact_of
from crawler.network.guard import Guard
from crawler.network.hosts import Hosts
from crawler.network.urls import page_url
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary

# A job that runs every `max_age` seconds finds its last run a little younger than that, and must crawl all the same.
_FRESH_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class Session:
    options: CrawlOptions
    summary: CrawlSummary
    guard: Guard
    hosts: Hosts
    user_agent: str
    store: Store | None  # None in a dry run for a corpus that does not exist yet

    def is_fresh(self, stored_at: float) -> bool:
        return abs(time.time() - stored_at) < _FRESH_SHARE * self.options.max_age

    def first_asked_for(self, urls: Sequence[str]) -> Iterator[str]:
        """For each of these stored pages that came from the web, the address that led to it, before any redirect."""
        if not (urls and self.store):
            return
        versions = current_versions([self.store])
        for url in urls:
            held = self.store.fetch(versions[url].fetch_id) if url in versions else self.store.latest(url)
            if held and held.body and not held.header("Yukari-Source") and page_url(held.url) == held.url:
                yield held.url


def open_session(
    options: CrawlOptions, corpus: str | None, named_urls: list[str], summary: CrawlSummary, product: str
) -> Session:
    guard = Guard(named_urls, options.allow)
    contact = contact_of(options)
    user_agent = f"{product} {f'({contact}) ' if contact else ''}Scrapy/{scrapy.__version__}"
    folder = Path(corpus or default_folder()).expanduser()
    store = None if options.dry_run and not (folder / FILE_NAME).exists() else Store(folder, create=True)
    return Session(options, summary, guard, Hosts(options.delay), user_agent, store)


def session_of(crawler: Crawler) -> Session:
    session = getattr(crawler.spider, "session", None)
    assert session, "the spider opens its session before its first request"
    return session

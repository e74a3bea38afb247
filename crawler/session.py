"""What the parts of one crawl share."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

import scrapy
from scrapy.crawler import Crawler

from analysis.corpus.store import FILE_NAME, Store, default_folder
from analysis.records.errors import YukariError
from crawler.network.guard import Guard
from crawler.network.hosts import Hosts
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary


@dataclass(frozen=True, slots=True)
class Session:
    options: CrawlOptions
    summary: CrawlSummary
    guard: Guard
    hosts: Hosts
    user_agent: str
    store: Store | None  # None in a dry run for a corpus that does not exist yet

    def is_fresh(self, stored_at: float) -> bool:
        return abs(time.time() - stored_at) < self.options.max_age


def open_session(
    options: CrawlOptions, corpus: str | None, named_urls: list[str], summary: CrawlSummary, product: str
) -> Session:
    guard = Guard(named_urls, options.allow)
    contact = contact_of(options)
    if not contact.isprintable():
        raise YukariError(f"contact must be one line, such as an e-mail address, not {contact!r}")
    user_agent = f"{product} {f'({contact}) ' if contact else ''}Scrapy/{scrapy.__version__}"
    folder = Path(corpus or default_folder()).expanduser()
    store = None if options.dry_run and not (folder / FILE_NAME).exists() else Store(folder, create=True)
    return Session(options, summary, guard, Hosts(options.delay), user_agent, store)


def contact_of(options: CrawlOptions) -> str:
    return (options.contact or os.environ.get("YUKARI_CONTACT", "")).strip()


def session_of(crawler: Crawler) -> Session:
    session = getattr(crawler.spider, "session", None)
    assert session, "the spider opens its session before its first request"
    return session

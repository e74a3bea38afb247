"""Items into the corpus."""

import asyncio
import sqlite3
from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from analysis.corpus.records import Search
from crawler.items import Item
from crawler.session import session_of
from crawler.spiders.base import CorpusSpider

_COMMIT_SECONDS = 0.1  # what a kill can lose


class CorpusPipeline:
    """Commits in short batches, and holds the write lock only while it does, so that other crawls get their turn."""

    def __init__(self, crawler: Crawler) -> None:
        if not isinstance(crawler.spider, CorpusSpider):
            raise NotConfigured
        self._crawler = crawler
        self._waiting: list[Item] = []
        self._stopping: asyncio.Task[None] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: Item) -> Item:
        self._waiting.append(item)
        if isinstance(item, Search):
            self._commit()  # it may have been paid for
        elif len(self._waiting) == 1:
            asyncio.get_running_loop().call_later(_COMMIT_SECONDS, self._commit)
        return item

    def close_spider(self) -> None:
        self._commit()

    def _commit(self) -> None:
        items, self._waiting = self._waiting, []
        if not items or self._stopping:
            return
        session = session_of(self._crawler)
        store = session.store
        assert store
        try:
            with store.transaction():
                for item in items:
                    if isinstance(item, Search):
                        store.add_search(item)
                    else:
                        store.add_fetch(item)
        except sqlite3.Error as error:
            session.summary.lose(
                f"storing in {store.folder} failed: {error}. Is the disk full? "
                "What was stored before is safe, and the same command carries on from there"
            )
            self._stopping = asyncio.ensure_future(
                self._crawler.engine.close_spider_async(reason="storing_failed", mode="fast", error=True)
            )

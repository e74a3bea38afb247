"""Items into the corpus."""

import asyncio
import sqlite3
from typing import Any

from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider

from analysis.command import EXPECTED_FAILURES, explain
from analysis.corpus.records import Fetch, Search
from crawler.addon import Component
from crawler.items import retires

_COMMIT_SECONDS = 0.1  # what a kill can lose


class CorpusPipeline(Component):
    """Commits in short batches, and holds the write lock only while it does, so that other crawls get their turn."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._waiting: list[Fetch | Search] = []
        self._stopping: asyncio.Task[None] | None = None

    def open_spider(self) -> None:
        summary = self.session.summary
        try:
            if not summary.error:
                self.session.open_store()
        except EXPECTED_FAILURES as error:
            summary.fail(explain(error))
        if summary.error:
            raise CloseSpider("bad_arguments", error=True)

    def process_item(self, item: Any) -> Any:
        if isinstance(item, Search):
            self._waiting.append(item)
            self._commit()  # it may have been paid for
        elif isinstance(item, Fetch):
            self._count(item)
            self._waiting.append(item)
            if len(self._waiting) == 1:
                asyncio.get_running_loop().call_later(_COMMIT_SECONDS, self._commit)
        return item

    def close_spider(self) -> None:
        self._commit()
        if self.session.store:
            self.session.store.close()

    def _count(self, fetch: Fetch) -> None:
        summary, held = self.session.summary, self.session.held(fetch.url)
        before = held.body if held else None
        if fetch.rendered:
            summary.rendered += 1
        if fetch.body and before and fetch.body.digest == before.digest:
            summary.unchanged += 1
        elif fetch.body:
            summary.stored += 1
        elif before and retires(fetch):
            summary.retired += 1

    def _commit(self) -> None:
        items, self._waiting = self._waiting, []
        store = self.session.store
        if not items or not store or self._stopping:
            return
        try:
            with store.transaction():
                for item in items:
                    if isinstance(item, Search):
                        store.add_search(item)
                    else:
                        store.add_fetch(item)
        except sqlite3.Error as error:
            self.session.summary.lose(
                f"storing in {store.folder} failed: {error}. Is the disk full? "
                "What was stored before is safe, and the same command carries on from there"
            )
            self._stopping = asyncio.ensure_future(
                self.crawler.engine.close_spider_async(reason="storing_failed", mode="fast", error=True)
            )

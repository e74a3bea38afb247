"""Telling what happened: the summary, Scrapy's stats, and the exit code."""

import logging
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.logformatter import LogFormatter

from analysis.corpus.records import Fetch
from analysis.terminal import say
from crawler.addon import Component
from crawler.items import PAGE_STATUSES

logger = logging.getLogger(__name__)


class WithoutBodies(LogFormatter):
    """Scrapy's debug log would hold every page's body."""

    def crawled(self, *args: Any, **kwargs: Any) -> Any:
        # Scrapy builds the record even where nothing will show it.
        wanted = any(handler.level <= logging.DEBUG for handler in logging.root.handlers)
        return super().crawled(*args, **kwargs) if wanted else None

    def scraped(self, item: Any, *args: Any, **kwargs: Any) -> Any:
        return None if isinstance(item, Fetch) else super().scraped(item, *args, **kwargs)


class Report(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._count_fresh, signals.response_received)
        crawler.signals.connect(self._tell, signals.spider_closed)  # after the spider's `closed`, which came first

    def _count_fresh(self, response: Response) -> None:
        if "cached" in response.flags and response.status in PAGE_STATUSES:
            self.session.summary.fresh += 1

    def _tell(self) -> None:
        summary, stats = self.session.summary, self.crawler.stats
        for name in ("searches", "reused", "failed_searches", "stored", "unchanged", "fresh", "rendered", "retired"):
            stats.set_value(f"yukari/{name}", getattr(summary, name))
        for reason, count in summary.dropped.items():
            stats.set_value(f"yukari/dropped/{reason}", count)
        lines = summary.lines()
        # A launched crawl's parent raises the error instead.
        if summary.error and not getattr(self.crawler.spider, "launched", False):
            lines.append(f"error: {summary.error}")
            stats.set_value("finish_reason_error", True)  # `scrapy crawl` then exits with 1
        for line in lines:
            say(line)
            # Scrapyd keeps a job's log, but neither its standard error nor its exit code.
            if self.crawler.settings["LOG_FILE"]:
                logger.log(logging.ERROR if line.startswith("error: ") else logging.WARNING, line)

"""Telling what happened: the summary, and the exit code."""

import logging
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.logformatter import LogFormatter

from analysis.terminal import say
from crawler.spiders.base import CorpusSpider

logger = logging.getLogger(__name__)


class WithoutItems(LogFormatter):
    """Scrapy's debug log would hold every page's body."""

    def scraped(self, *_: Any, **__: Any) -> Any:
        return None


class Report:
    def __init__(self, crawler: Crawler) -> None:
        if not isinstance(crawler.spider, CorpusSpider):
            raise NotConfigured
        self._crawler = crawler
        self._summary = crawler.spider.summary
        crawler.signals.connect(self._tell, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _tell(self) -> None:
        summary = self._summary
        # Scrapyd keeps a job's log, but neither its standard error nor its exit code.
        logged = self._crawler.settings["LOG_FILE"]
        for line in [*summary.lines(), *([f"error: {summary.error}"] if summary.error else [])]:
            say(line)
            if logged:
                logger.log(logging.ERROR if line.startswith("error: ") else logging.WARNING, line)
        if summary.error:
            self._crawler.stats.set_value("finish_reason_error", True)  # `scrapy crawl` then exits with 1

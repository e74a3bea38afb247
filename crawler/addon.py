"""The Scrapy add-on that puts a spider on a corpus: `ADDONS = {"crawler.addon.Yukari": 0}`."""

from typing import Any, Self

import scrapy
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.settings import Settings

from analysis.command import EXPECTED_FAILURES, explain
from analysis.options import options_from
from crawler import settings as project
from crawler.contact import contact_of
from crawler.options import CrawlOptions
from crawler.session import Session

_COMPONENTS: dict[str, dict[str, Any]] = {
    "DOWNLOADER_MIDDLEWARES": {
        # Before robots.txt, since a fresh page costs no request at all; and so after every retry and redirect.
        "crawler.middlewares.rendering.RenderingMiddleware": 60,
        "crawler.middlewares.corpus.CorpusMiddleware": 70,
        "crawler.middlewares.scope.ScopeMiddleware": 80,
        "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
        "crawler.middlewares.manners.RobotsMiddleware": 100,
        "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
        "crawler.middlewares.manners.StubRefreshMiddleware": 580,
        "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,  # see `network.codings`
        "crawler.middlewares.manners.PacingMiddleware": 950,  # it sees each attempt, and only real ones wait
    },
    "DOWNLOAD_HANDLERS": {
        **project.DOWNLOAD_HANDLERS,
        **dict.fromkeys(("http", "https"), "crawler.network.handler.GuardedHandler"),
    },
    "DOWNLOAD_HANDLERS_BY_NAME": {"browser": "crawler.middlewares.rendering.LazyBrowser"},
    "ITEM_PIPELINES": {"crawler.pipelines.CorpusPipeline": 300},
    "EXTENSIONS": {"crawler.extensions.Report": 100},
}
_SETTINGS = {
    "DOWNLOADER": "crawler.scheduling.SiteDownloader",
    "SCHEDULER_PRIORITY_QUEUE": "crawler.scheduling.SiteQueue",
    "LOG_FORMATTER": "crawler.extensions.WithoutBodies",
    "RESPONSE_MAX_ACTIVE_SIZE": 4 * project.DOWNLOAD_MAXSIZE,  # one large page must not stall the rest
    "RETRY_GIVE_UP_LOG_LEVEL": "INFO",  # a dead page is no error of the crawl
}
_FROM_PROJECT = (
    "USER_AGENT ROBOTSTXT_OBEY ROBOTSTXT_USER_AGENT CONCURRENT_REQUESTS REDIRECT_MAX_TIMES METAREFRESH_MAXDELAY "
    "DOWNLOAD_TIMEOUT DOWNLOAD_MAXSIZE"
).split()
_ANY_SPIDERS_OPTIONS = ("render", "max_age", "contact", "allow", "delay")


class Yukari:
    """Its settings give way to a project's own. It also opens the `Session` that the components share."""

    def __init__(self, spider: Any) -> None:
        try:
            self.session = spider.open_session() if hasattr(spider, "open_session") else _session_for(spider)
            self._contact = contact_of(self.session.options)
        except EXPECTED_FAILURES as mistake:
            # Raised from here it would be a traceback. The pipeline stops the crawl before its first request.
            self.session, self._contact = Session(CrawlOptions()), ""
            self.session.summary.fail(explain(mistake))

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.spider is None:
            raise NotConfigured  # in `scrapy shell`
        return cls(crawler.spider)

    def update_settings(self, settings: Settings) -> None:
        settings.update(_SETTINGS | {name: getattr(project, name) for name in _FROM_PROJECT}, "addon")
        for name, components in _COMPONENTS.items():
            settings[name].update(components, "addon")
        words = (settings["USER_AGENT"], self._contact and f"({self._contact})", f"Scrapy/{scrapy.__version__}")
        settings.set("USER_AGENT", " ".join(filter(None, words)), settings.getpriority("USER_AGENT") or "addon")


def _session_for(spider: scrapy.Spider) -> Session:
    """Any spider takes our arguments as attributes, which is where `-a` puts them."""
    options = options_from(CrawlOptions, {name: getattr(spider, name, None) for name in _ANY_SPIDERS_OPTIONS})
    named = [*spider.start_urls, *getattr(spider, "sitemap_urls", ())]
    return Session(options, getattr(spider, "corpus", None), named)


def session_of(crawler: Crawler) -> Session:
    addon = crawler.get_addon(Yukari)
    assert addon, "this component needs crawler.addon.Yukari in ADDONS"
    return addon.session


class Component:
    """A part of the add-on, which Scrapy builds for each crawl."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.session = crawler, session_of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

"""What all our spiders do, once they know their work."""

import gc
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import Any

from scrapy import Request, Spider
from scrapy.exceptions import CloseSpider, IgnoreRequest
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.spidermiddlewares.httperror import HttpError

from analysis import limits
from analysis.command import EXPECTED_FAILURES, explain
from analysis.corpus.records import Fetch, Search
from analysis.inputs.options import ReadOptions
from analysis.options import option_names, share_options
from analysis.records.errors import YukariError
from analysis.terminal import counted, progress
from crawler.addon import session_of
from crawler.items import PAGE_STATUSES, asked_url, fetch_of, is_page, retires
from crawler.network.content import NOT_A_PAGE, names_a_file
from crawler.network.failures import NoAnswer, NotSent, reason_for
from crawler.options import CrawlOptions
from crawler.providers import provider_for
from crawler.scheduling import as_needed
from crawler.searching import Pages, Searcher
from crawler.session import Session
from crawler.work import Work, taking_turns

_MOST_RESULTS = 10_000  # no service lists more
_ACCEPT = "text/html,application/xhtml+xml,text/plain;q=0.8,*/*;q=0.1"
# Those that are switched off cost time on every page. Only `site` follows links, within its own scope and budget.
_COMPONENTS: dict[str, dict[str, int | None]] = {
    "ADDONS": {"crawler.addon.Yukari": 0},
    "DOWNLOADER_MIDDLEWARES": {
        "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
        "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": None,
    },
    "SPIDER_MIDDLEWARES": {
        "scrapy.spidermiddlewares.depth.DepthMiddleware": None,
        "scrapy.spidermiddlewares.metacopy.MetaCopyDetectionMiddleware": None,
    },
}

Output = AsyncIterator[Request | Fetch | Search]


class CorpusSpider(Spider):
    """Fetches listed pages and the results of searches, and accounts for each one."""

    custom_settings = {  # noqa: RUF012
        "CONCURRENT_ITEMS": 1,  # Scrapy starts this many tasks for every response
        "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",  # the best results first
        "URLLENGTH_LIMIT": 0,  # `page_url` has the limit, and what it refuses is counted
        "FEED_EXPORT_FIELDS": ["query", "hit_count", "urls", "url", "final_url", "status", "rendered", "time"],
    }
    inputs: tuple[str, ...] = ()  # the arguments that say what to get

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        # Scrapyd adds `_job`.
        self._arguments = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self.launched = "_launched" in arguments  # from Python: an analysis follows, to which an outage is no change
        self._work = Work()
        self._seen: set[str] = set()
        self._bar = ExitStack()

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        for name, components in _COMPONENTS.items():  # merged, where `custom_settings` would replace the user's
            settings.set(name, {**components, **settings.getdict(name)}, "cmdline")
        settings.set("JOBDIR", None, "cmdline")  # the corpus records what is done, and a queue on disk would hold keys

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        """What the `inputs` arguments ask for. Raises YukariError."""
        raise NotImplementedError

    def open_session(self) -> Session:
        """Called by the add-on, which makes one message of a mistake in the arguments."""
        given = self._arguments
        known = {*self.inputs, "corpus", *option_names(CrawlOptions), *option_names(ReadOptions)}
        if unknown := given.keys() - known:
            raise YukariError(f"unknown argument '{min(unknown)}'; {self.name} takes {', '.join(sorted(known))}")
        options, reading = share_options(given, CrawlOptions, ReadOptions, ignored=(*self.inputs, "corpus"))
        whole = self.read_work({name: given[name] for name in self.inputs if name in given}, reading)
        self._work = whole.share(options)
        if whole.asks:
            limits.require_within(options.search_pages, _MOST_RESULTS, "pages for one search")
        self._provider = provider_for(options) if whole.asks else None
        return Session(options, given.get("corpus"), [*whole.urls, options.endpoint or ""])

    def begin(self, total: int | None) -> None:
        """Open the progress bar, for so many pages."""
        gc.freeze()  # the collector need not walk the imported modules again, now or at exit
        # With thousands of requests waiting, the default costs a sixth of the time. More would let pages linger.
        gc.set_threshold(20_000)
        self._advance = self._bar.enter_context(progress("Crawling", total))

    @cached_property
    def session(self) -> Session:
        return session_of(self.crawler)

    async def start(self) -> Output:
        work, options, summary = self._work, self.session.options, self.session.summary
        if work.unusable:
            summary.dropped["not a web address"] = summary.wanted = len(work.unusable)
            summary.note(f"The first line that is not a web address: {work.unusable[0][:100]}")
        listed = defaultdict(list, {options.chosen_lang: list(work.urls)})
        for url, lang in work.recheck:
            listed[lang].append(url)
        self.begin(len(work.urls) + len(work.recheck) + len(work.asks) * options.search_pages)
        async for output in self._follow(Pages(taking_turns(urls), lang, len(urls)) for lang, urls in listed.items()):
            yield output
        if self._provider:
            self._searcher = Searcher(self, self.session, self._provider, work.asks)
            async for output in self._follow(self._searcher.carry_on()):
                yield output

    def parse_results(self, response: Response) -> Output:
        """The next page of results; or the finished search, a request for each of its pages, and the next search."""
        return self._follow(self._searcher.read(response))

    def search_failed(self, failure: Any) -> Output | None:
        if isinstance(failure.value, HttpError):
            return self.parse_results(failure.value.response)
        if self._is_about_the_request(failure):
            return self._follow(self._searcher.unanswered(failure.request, failure.value))
        return None

    def request_for(self, url: str, lang: str, **meta: Any) -> Request:
        headers = {"Accept": _ACCEPT, "Accept-Language": lang or "*"}
        meta |= {"page": True, "verbatim_url": True, "referrer_policy": "no-referrer"}
        # Scrapy's filter would drop the second of two addresses that redirect to one page.
        return Request(url, self.parse, headers=headers, meta=meta, errback=self.page_failed, dont_filter=True)

    def parse(self, response: Response) -> Fetch | None:
        self._advance(1)
        return fetch_of(response) if is_page(response) else self._drop_reply(response)

    def page_failed(self, failure: Any) -> Fetch | None:
        """Count the page as dropped. Returns the record of the attempt, if the host was really tried."""
        self._advance(1)
        if isinstance(failure.value, HttpError):
            return self._drop_reply(failure.value.response)
        if not self._is_about_the_request(failure):
            return None
        url = asked_url(failure.request)
        self._drop(url, reason_for(failure.value))
        return Fetch(url, url, time.time(), 0) if isinstance(failure.value, NoAnswer) else None

    def closed(self, reason: str) -> None:
        """Give the verdict on the whole crawl, which `crawler.extensions.Report` then tells."""
        self._bar.close()
        summary, work = self.session.summary, self._work
        if reason == "shutdown":
            summary.fail("the crawl was interrupted; the same command carries on from here")
        elif self.crawler.stats.get_value("log_count/ERROR"):
            summary.fail("the crawl met an unexpected error, which is logged above")
        elif summary.dry_run or summary.error:
            return
        elif summary.outdated and self.launched:
            pages = counted(summary.outdated, "page")
            summary.note(f"The last good version is used of {pages} that could not be fetched.")
        elif summary.dropped.total() > len(work.recheck) and not (summary.held or summary.retired):
            summary.fail(f"no page could be fetched: {summary.reasons()}. {summary.cure()}".strip())
        elif not summary.wanted and work.asks:
            summary.note("The search found nothing. Try fewer or other names, another `lang` or another `provider`.")
        elif not summary.wanted:
            summary.note(f"There was nothing to fetch{' in this shard' if self.session.options.shard else ''}.")

    async def _follow(self, steps: Iterable[Pages | Request | Search]) -> Output:
        """The steps, with a request for each page that has not been asked for yet."""
        try:
            for step in steps:
                if isinstance(step, Pages):
                    async for request in as_needed(self.crawler.engine, self._requests(step)):
                        yield request
                else:
                    yield step
        except EXPECTED_FAILURES as error:
            raise self._fatal(error) from None

    def _requests(self, pages: Pages) -> Iterator[Request]:
        new = [url for url in dict.fromkeys(pages.urls) if url not in self._seen]
        self._seen.update(new)
        self.session.summary.wanted += len(new)
        self._advance(0, pages.expected - len(new))
        for url in new:
            if names_a_file(url):
                self._advance(1)
                self._drop(url, NOT_A_PAGE)
            else:
                yield self.request_for(url, pages.lang)

    def _is_about_the_request(self, failure: Any) -> bool:
        """Whether a failure says something about its page or search. One that is a fault of the crawl is raised."""
        if isinstance(failure.value, IgnoreRequest):
            return not isinstance(failure.value, NotSent)
        if not self.crawler.engine.running:
            return False
        raise self._fatal(failure.value) if failure.check(*EXPECTED_FAILURES) else failure.value

    def _fatal(self, error: Exception) -> CloseSpider:
        self.session.summary.fail(explain(error))
        return CloseSpider("failed", error=True)

    def _drop_reply(self, response: Response) -> Fetch | None:
        assert response.request
        fetch = fetch_of(response)
        reason = "empty" if response.status in (*PAGE_STATUSES, 204) else f"HTTP {response.status}"
        self._drop(asked_url(response.request), reason, gone=fetch is not None and retires(fetch))
        return fetch

    def _drop(self, url: str, reason: str, gone: bool = False) -> None:
        self.logger.info("Dropped %s: %s", url, reason)
        self.session.summary.dropped[reason] += 1
        held = self.session.held(url)
        if held and held.body and not gone:
            self.session.summary.outdated += 1

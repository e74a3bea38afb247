"""Searches, one at a time: from the corpus if they are recent, or else page by page from the provider."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scrapy import Request
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response

from analysis.corpus.records import Search
from analysis.terminal import say
from crawler.network.failures import Interrupted, NoAnswer, Unavailable, reason_for
from crawler.network.hosts import Host
from crawler.network.urls import origin_of, page_url
from crawler.providers.base import Cursor, Failure, Provider, SearchError
from crawler.session import Session
from crawler.work import Ask

_FAILURES_IN_A_ROW = 3
_REFUSALS_NAMED = 10
_FAILURES: dict[type, Failure] = {
    NoAnswer: Failure.UNREACHABLE,
    Interrupted: Failure.DOWN,
    Unavailable: Failure.THROTTLED,
}


class Pages(NamedTuple):
    """Addresses to fetch, best first."""

    urls: Sequence[str]
    lang: str
    expected: int  # how many the progress bar has counted on


Steps = Iterator[Pages | Request | Search]


class Searcher:
    """Each method yields records to store and pages to fetch, and ends with the next request to the provider, if any.

    The spider hands that request's outcome to `read` or `unanswered`. A failure goes into the summary.
    """

    def __init__(self, spider: Any, session: Session, provider: Provider, asks: Sequence[Ask]) -> None:
        self._spider, self._session, self._provider, self._asks = spider, session, provider, iter(asks)
        self._summary, self._wanted = session.summary, session.options.search_pages
        self._answered: dict[tuple[str, str], Search] = {}  # in this run, where `max_age` does not matter
        self._tries_left = _FAILURES_IN_A_ROW
        self._refusals: list[str] = []

    def carry_on(self) -> Steps:
        provider, options = self._provider, self._session.options
        for ask in self._asks:
            query, lang = ask.typed or provider.query_for(ask.names), options.chosen_lang or ask.language
            blank = Search(query, provider.name, provider.identity(lang), lang, 0, self._wanted, None, ())
            blank = replace(blank, seeds=ask.seeds, pair=ask.pair)
            earlier = self._earlier(blank)
            recent = [search for search in earlier if options.is_fresh(search.time) and self._is_deep_enough(search)]
            if known := self._answered.get((query, lang)) or (recent and recent[-1]):
                self._summary.reused += 1
                search = replace(known, seeds=ask.seeds, pair=ask.pair)
                if search not in earlier and not options.dry_run:
                    yield search
                yield self._pages_of(search)
            elif options.dry_run:
                self._estimate()
            elif not self._tries_left:
                self._summary.failed_searches += 1
            elif request := self._request(blank, {}):
                yield request
                return
            else:
                yield from self._give_up(blank, SearchError(Failure.BAD_QUERY, "the query is too long"))
        if self._refusals and not (self._summary.searches or self._summary.reused):
            self._summary.fail(self._refusals[0])

    def read(self, response: Response) -> Steps:
        assert response.request
        so_far, cursor = response.meta["search"]
        try:
            hits = self._provider.read(response, cursor)
        except SearchError as error:
            yield from self._retry(response.request, error, error.failure in (Failure.THROTTLED, Failure.DOWN))
            return
        urls = tuple(dict.fromkeys([*so_far.urls, *filter(None, map(page_url, hits.urls))]))[: self._wanted]
        hit_count = hits.count if so_far.hit_count is None else so_far.hit_count
        search = replace(so_far, time=time.time(), hit_count=hit_count, urls=urls)
        needs_more = len(so_far.urls) < len(urls) < self._wanted
        if needs_more and hits.next is not None and (request := self._request(search, hits.next)):
            yield request
            return
        self._answered[search.query, search.lang] = search
        self._tries_left = _FAILURES_IN_A_ROW
        self._summary.searches += 1
        self._summary.note(self._provider.note())
        yield from (search, self._pages_of(search))
        yield from self.carry_on()

    def unanswered(self, request: Request, cause: Exception) -> Steps:
        failure = _FAILURES.get(type(cause), Failure.UNUSABLE)
        error = SearchError(failure, f"{origin_of(request.url)}: {reason_for(cause)}")
        return self._retry(request, error, isinstance(cause, Interrupted))

    def _earlier(self, like: Search) -> list[Search]:
        """Stored searches for the same thing, oldest first, which includes these very names typed as a plain query."""
        store, names = self._session.store, like.pair or like.seeds
        if store is None:
            return []
        is_ours = like.query == self._provider.query_for(names)
        typed = [s for s in store.searches(" ".join(names)) if s.query.split() == [*names]] if is_ours else []
        stored = (*typed, *store.searches(like.query))
        return [s for s in stored if (s.provider, s.endpoint, s.lang) == (like.provider, like.endpoint, like.lang)]

    def _is_deep_enough(self, search: Search) -> bool:
        return search.wanted >= self._wanted or len(search.urls) < search.wanted

    def _pages_of(self, search: Search) -> Pages:
        return Pages(search.urls[: self._wanted], search.lang, self._wanted)

    def _estimate(self) -> None:
        pages = min(self._wanted, self._provider.most_results)
        self._summary.searches += 1
        self._summary.calls += math.ceil(pages / self._provider.page_size)
        self._summary.wanted += pages

    def _request(self, so_far: Search, cursor: Cursor) -> Request | None:
        """The request for one more page of results; None if its address is too long."""
        provider, key = self._provider, self._provider.key()
        request = provider.request(so_far.query, so_far.lang, cursor)
        if (url := page_url(request.url)) is None:
            return None
        if not self._summary.calls:
            self._prepare()
        self._summary.calls += 1
        request.headers["Accept-Language"] = so_far.lang
        meta = {
            **{"search": (so_far, cursor), "lane": "search", "key": key},
            **{"dont_cache": True, "dont_obey_robotstxt": provider.is_api, "referrer_policy": "no-referrer"},
            "dont_retry": True,  # only the provider can tell throttling from a spent quota
            "dont_redirect": key is not None,  # a redirect would take the key along
        }
        callbacks = {"callback": self._spider.parse_results, "errback": self._spider.search_failed}
        return request.replace(url=url, meta=meta, dont_filter=True, **callbacks)

    def _prepare(self) -> None:
        """Before the first request. The rate limit also counts the searches of the run before this one."""
        provider, store = self._provider, self._session.store
        if provider.warning():
            say(provider.warning())
        if provider.interval and store:
            last = max((search.time for search in store.searches() if search.provider == provider.name), default=0)
            self._session.service = Host(provider.interval, idle=abs(time.time() - last))

    def _retry(self, request: Request, error: SearchError, may_pass: bool) -> Steps:
        may_retry = may_pass and self._spider.settings.getbool("RETRY_ENABLED")
        if may_retry and (again := get_retry_request(request, spider=self._spider, reason=error.failure.name)):
            yield again
        else:
            yield from self._give_up(request.meta["search"][0], error)
            yield from self.carry_on()

    def _give_up(self, so_far: Search, error: SearchError) -> Steps:
        """The last stored results stand. One bad query or server error spares the other searches; nothing else does."""
        if error.failure is not Failure.BAD_QUERY:
            self._tries_left = self._tries_left - 1 if error.failure in (Failure.DOWN, Failure.BLOCKED) else 0
        self._summary.failed_searches += 1
        shown = so_far.query if len(so_far.query) <= 60 else f"{so_far.query[:60]}…"
        message = f"the {so_far.provider} search for {shown} failed: {error} {self._summary.cure()}".strip()
        if error.failure not in (Failure.BAD_QUERY, Failure.BLOCKED) or not self._tries_left:
            self._summary.fail(message)
        elif len(self._refusals) < _REFUSALS_NAMED:
            self._refusals.append(message)
            self._summary.note(f"Skipped, as {message} Its last stored results stand, if there are any.")
        earlier = self._earlier(so_far)
        if so_far.urls and not earlier:
            yield replace(so_far, wanted=len(so_far.urls))  # so that it does not count as finished
        yield self._pages_of(earlier[-1] if earlier else so_far)

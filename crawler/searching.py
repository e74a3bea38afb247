"""One search: from the corpus if it is recent, or else page by page from the provider."""

import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from scrapy import Request
from scrapy.http import Response

from analysis.corpus.records import Search
from analysis.terminal import say
from crawler.network.download import Downloader, location
from crawler.network.failures import Dropped, Interrupted, NoAnswer, Refused, Unavailable
from crawler.network.urls import origin_of, page_url
from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError
from crawler.session import Session
from crawler.work import Ask

_FAILURES_IN_A_ROW = 3
_FAILURES: dict[type[Dropped], Failure] = {
    NoAnswer: Failure.UNREACHABLE,
    Interrupted: Failure.DOWN,
    Unavailable: Failure.THROTTLED,
}


class Searcher:
    def __init__(
        self, session: Session, provider: Provider, downloader: Downloader, emit: Callable[[Search], Awaitable[None]]
    ) -> None:
        self._session, self._provider, self._downloader, self._emit = session, provider, downloader, emit
        self._summary, self._wanted = session.summary, session.options.pages
        self._answered: dict[tuple[str, str], Search] = {}  # in this run, where `max_age` does not matter
        self._tries_left = _FAILURES_IN_A_ROW
        self._warning = provider.warning()
        self.refusal = ""

    async def search(self, ask: Ask) -> tuple[str, ...]:
        """The result URLs, best first. A failure goes into the summary, and leaves earlier searches standing."""
        provider, lang = self._provider, ask.language(self._session.options.lang)
        query = ask.typed or provider.query_for(ask.names)
        blank = Search(
            query, provider.name, provider.identity(lang), lang, 0, self._wanted, None, (), ask.seeds, ask.pair
        )
        earlier = self._earlier(blank, ask)
        recent = [s for s in earlier if self._session.is_fresh(s.time) and self._is_deep_enough(s)]
        if known := self._answered.get((query, lang)) or (recent and recent[-1]):
            self._summary.reused += 1
            search = replace(known, seeds=ask.seeds, pair=ask.pair)
            if search not in earlier and not self._summary.dry_run:
                await self._emit(search)
            return search.urls[: self._wanted]
        if self._summary.dry_run:
            self._estimate()
            return ()
        if not self._tries_left:
            self._summary.failed_searches += 1
            return ()
        if self._warning:
            say(self._warning)
            self._warning = ""
        return await self._ask(blank, earlier)

    def _earlier(self, like: Search, ask: Ask) -> list[Search]:
        """Stored searches for the same thing, which includes these very names typed as a plain query."""
        store = self._session.store
        if store is None:
            return []
        typed = [] if ask.typed else [s for s in store.searches(" ".join(ask.names)) if s.query.split() == [*ask.names]]
        stored = (*typed, *store.searches(like.query))
        return [s for s in stored if (s.provider, s.endpoint, s.lang) == (like.provider, like.endpoint, like.lang)]

    def _is_deep_enough(self, search: Search) -> bool:
        return search.wanted >= self._wanted or len(search.urls) < search.wanted

    def _estimate(self) -> None:
        pages = min(self._wanted, self._provider.most_results)
        self._summary.searches += 1
        self._summary.calls += math.ceil(pages / self._provider.page_size)
        self._summary.wanted += pages

    async def _ask(self, blank: Search, earlier: list[Search]) -> tuple[str, ...]:
        urls: dict[str, None] = {}
        hit_count = None
        cursor: Cursor | None = {}
        try:
            while cursor is not None and len(urls) < self._wanted:
                hits = await self._page(blank, cursor)
                known = len(urls)
                urls.update(dict.fromkeys(filter(None, map(page_url, hits.urls))))
                hit_count = hits.count if hit_count is None else hit_count
                cursor = hits.next if len(urls) > known else None
        except SearchError as error:
            self._fail(blank, error)
            # A search that broke off must not stand in for a whole one, nor count as finished.
            if urls and not earlier:
                await self._emit(
                    replace(blank, time=time.time(), wanted=len(urls), hit_count=hit_count, urls=tuple(urls))
                )
            return earlier[-1].urls[: self._wanted] if earlier else tuple(urls)
        search = replace(blank, time=time.time(), hit_count=hit_count, urls=tuple(urls)[: self._wanted])
        self._answered[search.query, search.lang] = search
        self._tries_left = _FAILURES_IN_A_ROW
        self._summary.searches += 1
        self._summary.note(self._provider.note())
        await self._emit(search)
        return search.urls

    async def _page(self, search: Search, cursor: Cursor) -> Hits:
        provider = self._provider
        call = provider.request(search.query, search.lang, cursor)
        address, key = page_url(call.url), provider.key()
        if address is None:
            raise SearchError(Failure.BAD_QUERY, "the query is too long")

        def request_for(url: str) -> Request:
            meta = {"dont_obey_robotstxt": provider.is_api, "key": key, "interval": provider.interval}
            return call.replace(url=url, meta=meta, headers={**call.headers, b"Accept-Language": search.lang})

        def worth_retrying(response: Response) -> bool:
            try:
                provider.read(response, cursor)
            except SearchError as error:
                return error.failure in (Failure.THROTTLED, Failure.DOWN)
            return False

        self._summary.calls += 1
        try:
            # A redirect may repeat the query string, key and all, so none is followed with a key.
            leads_to = (lambda response: None) if key else location
            return provider.read(await self._downloader.get(address, request_for, leads_to, worth_retrying), cursor)
        except Dropped as dropped:
            if isinstance(dropped, Refused):
                self._summary.refuse(dropped.site)
            detail = f"{origin_of(address)}: {dropped.reason}"
            raise SearchError(_FAILURES.get(type(dropped), Failure.UNUSABLE), detail) from None

    def _fail(self, search: Search, error: SearchError) -> None:
        """One bad query or one error of the server spares the other searches; the rest would fail them all."""
        if error.failure is not Failure.BAD_QUERY:
            self._tries_left = self._tries_left - 1 if error.failure in (Failure.DOWN, Failure.BLOCKED) else 0
        self._summary.failed_searches += 1
        shown = search.query if len(search.query) <= 60 else f"{search.query[:60]}…"
        message = f"the {search.provider} search for {shown} failed: {error} {self._summary.cure()}".strip()
        if error.failure in (Failure.BAD_QUERY, Failure.BLOCKED) and self._tries_left:
            self.refusal = self.refusal or message
            self._summary.note(f"Skipped, as {message} Its last stored results stand, if there are any.")
        else:
            self._summary.fail(message)

"""One page: skip it, revalidate it or fetch it; render it if it needs that; and count the outcome."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from scrapy import Request
from scrapy.http import Response

from analysis.command import EXPECTED_FAILURES
from analysis.corpus.records import Body, Fetch
from crawler.items import fetch_of, stored_headers
from crawler.network.content import NOT_A_PAGE, names_a_file
from crawler.network.download import Downloader, header, location
from crawler.network.failures import Dropped, NoAnswer, Refused
from crawler.pages.rendering import Renderer
from crawler.pages.shells import is_shell, refresh_target
from crawler.session import Session

logger = logging.getLogger(__name__)

_ACCEPT = "text/html,application/xhtml+xml,text/plain;q=0.8,*/*;q=0.1"
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Visitor:
    def __init__(self, session: Session, downloader: Downloader, emit: Callable[[Fetch], Awaitable[None]]) -> None:
        self._session, self._downloader, self._emit = session, downloader, emit
        self._summary = session.summary
        self._renderer = Renderer(session, downloader)
        self._packer = ThreadPoolExecutor(1)  # hashing and compressing release the GIL, so they use a second core

    async def visit(self, url: str, lang: str) -> None:
        held = self._session.store.latest(url) if self._session.store else None
        try:
            await self._visit(url, lang, held)
        except Dropped as dropped:
            logger.info("Dropped %s: %s", url, dropped.reason)
            self._summary.dropped[dropped.reason] += 1
            self._summary.outdated += bool(held and held.body) and dropped.reason not in ("HTTP 404", "HTTP 410")
            if isinstance(dropped, Refused):
                self._summary.refuse(dropped.site)
            elif isinstance(dropped, NoAnswer):
                await self._emit(Fetch(url, url, time.time(), 0))
        except EXPECTED_FAILURES:
            raise
        except Exception:
            logger.exception("Failed on %s", url)  # the crawl will fail, but only after the other pages are in
            self._summary.dropped["unexpected error"] += 1

    async def _visit(self, url: str, lang: str, held: Fetch | None) -> None:
        if names_a_file(url):
            raise Dropped(NOT_A_PAGE)
        if held and self._session.is_fresh(held.time):
            await self._keep(held, lang)
        elif not self._summary.dry_run:
            fetch, content = await self._download(url, lang, held)
            if self._needs_browser(fetch, content):
                fetch = await self._renderer.render(fetch, lang, held) or fetch
            await self._store(fetch, held)

    async def _keep(self, held: Fetch, lang: str) -> None:
        """A fresh page is not fetched again, but it is rendered if an earlier run could not or would not do that."""
        if held.body is None:
            raise Dropped(f"HTTP {held.status}")
        needs_browser = not self._summary.dry_run and self._needs_browser(held, held.body.content())
        if needs_browser and (rendered := await self._renderer.render(held, lang, None)):
            await self._store(rendered, held)
        else:
            self._summary.fresh += 1

    def _needs_browser(self, fetch: Fetch, content: bytes) -> bool:
        mode = self._session.options.render
        if mode == "never" or fetch.rendered or not (mode == "always" or is_shell(content)):
            return False
        return not (fetch.header("Content-Type") or "").lower().startswith("text/plain")

    async def _download(self, url: str, lang: str, held: Fetch | None) -> tuple[Fetch, bytes]:
        # That a shell has not changed says nothing about what its scripts will show.
        known = held if held and held.body and not held.rendered else None

        def request_for(hop: str) -> Request:
            headers = {"Accept": _ACCEPT, "Accept-Language": lang or "*"}
            if known and known.final_url == hop:
                headers |= {ask: value for name, ask in _VALIDATORS.items() if (value := known.header(name))}
            return Request(hop, headers=headers, meta={"page": True, "verbatim_url": True})

        response = await self._downloader.get(url, request_for, _leads_to)
        if response.status == 304 and known and known.body and known.final_url == response.url:
            return _revalidated(known, response), known.body.content()
        if response.status in (200, 203) and response.body and not response.body.isspace():
            body = await asyncio.get_running_loop().run_in_executor(self._packer, Body.of, response.body)
            return fetch_of(url, response, body), response.body
        await self._emit(fetch_of(url, response))
        if response.status in (404, 410) and held and held.body:
            self._summary.retired += 1
        raise Dropped("empty" if response.status in (200, 203, 204) else f"HTTP {response.status}")

    async def _store(self, fetch: Fetch, held: Fetch | None) -> None:
        await self._emit(fetch)
        self._summary.rendered += fetch.rendered
        if held and held.body and fetch.body and held.body.digest == fetch.body.digest:
            self._summary.unchanged += 1
        else:
            self._summary.stored += 1


def _leads_to(response: Response) -> str | None:
    if response.status == 200:
        return refresh_target(response.body, header(response, "Content-Type"), response.url)
    return location(response)


def _revalidated(known: Fetch, response: Response) -> Fetch:
    """The same version, seen again now. Only its validators are updated, as a 304 may carry a default charset."""
    renewed = {name: value for name, value in stored_headers(response) if name in ("Etag", "Last-Modified", "Date")}
    kept = (entry for entry in known.headers if entry[0].title() not in renewed)
    return replace(known, time=time.time(), headers=(*kept, *renewed.items()))

"""The addresses that a site's sitemaps list, and when each page last changed (sitemaps.org/protocol.html)."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin

from lxml import etree
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http.request import NO_CALLBACK
from scrapy.robotstxt import RobotParser
from scrapy.utils._sitemap import Sitemap  # the parser of `SitemapSpider`, which cannot be mixed into another crawl

from analysis import limits
from analysis.corpus.sites import place_of
from crawler.addon import session_of
from crawler.network.codings import decompressed
from crawler.network.content import names_a_file
from crawler.network.failures import TOO_LARGE, Dropped, reason_for
from crawler.network.urls import origin_of, page_url
from crawler.site.scope import Scope

_SITEMAP_NAME = re.compile(r"\.xml(\.gz)?$", re.IGNORECASE)
_LONGEST_DAY = 36 * 3600  # from midnight UTC until that date has ended in every time zone


def names_a_sitemap(url: str) -> bool:
    return _SITEMAP_NAME.search(url) is not None


class Sitemaps:
    def __init__(self, crawler: Crawler, scope: Scope) -> None:
        self._crawler, self._scope, self._summary = crawler, scope, session_of(crawler).summary
        self._waiting: deque[tuple[str, int]] = deque()  # with how many indexes lie above each
        self._known: set[str] = set()
        self._guesses: set[str] = set()
        crawler.signals.connect(self._read_robots, signals.robots_parsed)

    async def read(self, starts: Iterable[str], enough: int) -> dict[str, float | None]:
        """The wanted addresses, each with a time by which it had last changed, if the sitemap gives one.

        The usual places are tried first. That brings robots.txt, which may name more.
        """
        for url in starts:
            if not names_a_sitemap(url):
                usual = [f"{origin_of(url)}/sitemap.xml", urljoin(url, "sitemap.xml")]
                self._guesses.update(usual)
            self._add([url] if names_a_sitemap(url) else usual, 0)
        pages: dict[str, float | None] = {}
        for _ in range(limits.SITEMAP_FILES):
            if not self._waiting or len(pages) >= enough or not self._crawler.engine.running:
                return pages
            url, depth = self._waiting.popleft()
            try:
                pages.update(self._entries(await self._download(url), url, depth))
            except IgnoreRequest as error:
                if url not in self._guesses or reason_for(error) == TOO_LARGE:
                    self._skip(f"Skipped the sitemap {url}: {reason_for(error)}.")
        if self._waiting:
            self._summary.note(f"Only the first {limits.SITEMAP_FILES} sitemaps were read.")
        return pages

    def _skip(self, message: str) -> None:
        """The first is named, since a broken index may list thousands."""
        if not any(note.startswith("Skipped the sitemap") for note in self._summary.notes):
            self._summary.note(message)
        self._crawler.stats.inc_value("yukari/sitemaps_skipped")

    def _read_robots(self, robotparser: RobotParser, request: Request) -> None:
        if request.url in self._scope.hosts:  # the browser's scripts bring other hosts' too
            named = list(filter(None, (_joined(request.url, url) for url in robotparser.sitemaps())))
            self._guesses.difference_update(named)
            self._add(named, 0)

    def _add(self, urls: Iterable[str], depth: int) -> None:
        for url in urls:
            if url not in self._scope.hosts:
                self._skip(f"Skipped the sitemap {url}: it is on another host.")
            elif depth > limits.SITEMAP_NESTING:
                self._skip(f"Skipped the sitemap {url}: it lies under more than {limits.SITEMAP_NESTING} indexes.")
            elif place_of(url) not in self._known and len(self._waiting) <= limits.SITEMAP_FILES:
                self._known.add(place_of(url))
                self._waiting.append((url, depth))

    async def _download(self, url: str) -> bytes:
        meta = {"download_maxsize": limits.SITEMAP_BYTES, "may_lead_to": self._scope.hosts.__contains__}
        response = await self._crawler.engine.download_async(Request(url, NO_CALLBACK, meta=meta))
        if response.status != 200:
            raise Dropped(f"HTTP {response.status}")
        is_gzip = response.body.startswith(b"\x1f\x8b")
        return decompressed(response.body, "gzip", limits.SITEMAP_BYTES) if is_gzip else response.body

    def _entries(self, body: bytes, url: str, depth: int) -> Iterator[tuple[str, float | None]]:
        try:
            sitemap = Sitemap(body.lstrip())
            if sitemap.type not in ("urlset", "sitemapindex"):
                raise Dropped("not a sitemap")
            for entry in sitemap:
                listed = _joined(url, entry["loc"])
                if listed and sitemap.type == "sitemapindex":
                    self._add([listed], depth + 1)
                elif listed and self._scope.wants(listed) and not names_a_file(listed):
                    yield listed, _changed_by(entry)
        except (etree.XMLSyntaxError, StopIteration):
            raise Dropped("not a sitemap") from None


def _joined(base: str, address: str) -> str | None:
    try:
        return page_url(address if "://" in address else urljoin(base, address))
    except ValueError:
        return None


def _changed_by(entry: dict[str, Any]) -> float | None:
    try:
        moment = datetime.fromisoformat(entry.get("lastmod", ""))
        return moment.timestamp() if moment.tzinfo else moment.replace(tzinfo=UTC).timestamp() + _LONGEST_DAY
    except ValueError:
        return None

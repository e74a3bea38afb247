"""A page's links, through Scrapy's link extractor."""

import re
from collections import Counter
from typing import Any

from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor

from crawler.network.urls import origin_of, page_url, site_of

_TAGS = ("a", "area", "frame", "iframe")
_ANCHOR = re.compile(r"#(?![/!]).*")
_TOKEN = re.compile(r"[?&;](\w+)=((?=[a-z]*\d)[\w-]{16,})", re.ASCII | re.IGNORECASE)


class Links:
    def __init__(self) -> None:
        self._extractor = LinkExtractor(tags=_TAGS, attrs=("href", "src"), unique=False)
        self._met: set[int] = set()
        self._session_ids: list[re.Pattern[str]] = []

    def find_session_ids(self, root: Any, url: str) -> None:
        """One long token that a start page puts on most of its links. It would give each page a new address weekly."""
        addresses = {href for href in root.xpath("//a/@href") if "//" not in href or site_of(url) in href}
        tokens = Counter(token for address in addresses for token in set(_TOKEN.findall(address)))
        for (name, value), links in tokens.items():
            if links > max(2, len(addresses) / 2) and value not in url:
                removal = rf"(?<=[?&]){name}=[^&#]*&|[?&]{name}=[^&#]*(?=#|$)|;{name}=[^?#/]*"
                self._session_ids.append(re.compile(removal))

    def without_session_ids(self, address: str) -> str:
        for session_id in self._session_ids:
            address = session_id.sub("", address)
        return address

    def of(self, response: HtmlResponse, *, all_of_them: bool, remember: bool) -> dict[str, str]:
        """Each address with the text of its link, the outermost first: in a menu or contents, those lead to the most.

        The extractor's work on every element would be most of a crawl's time. So the parsed page is cut down to its
        links, and unless `all_of_them` are wanted, to those that no remembered page had.
        """
        root, base = response.selector.root, response.base_url
        folder, origin = base.partition("?")[0].rpartition("/")[0], origin_of(response.url)
        elements, met = [], set()
        for element in root.iter(_TAGS):
            address = _ANCHOR.sub("", element.get("href") or element.get("src") or "")
            key = hash(
                (origin if address.startswith("/") else base if address.startswith(("?", "#")) else folder, address)
            )
            if address and (all_of_them or key not in self._met):
                elements.append(element)
                met.add(key)
        if remember:
            self._met |= met
        root[:] = sorted(elements, key=lambda element: sum(1 for _ in element.iterancestors()))
        links: dict[str, str] = {}
        for link in self._extractor.extract_links(response):
            if url := page_url(self.without_session_ids(link.url)):
                links[url] = links.get(url) or " ".join(link.text.split())
        return links

"""What each page teaches the frontier: its links, whether it said anything new, and whether it was useful."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from lxml import etree
from scrapy.http import HtmlResponse, Response, TextResponse
from scrapy.linkextractors import LinkExtractor

from analysis.text.fold import fold, fold_text
from crawler.network.urls import page_url, site_of
from crawler.site.frontier import Frontier, Visit, key_of_address, pattern_of
from crawler.site.novelty import Novelty, Reader
from crawler.site.paging import next_page
from crawler.site.scope import Scope

_TEXTS = etree.XPath("//text()[normalize-space()][not(parent::script or parent::style)]", smart_strings=False)
_TITLE = etree.XPath("concat(//title, ' ', //h1)", smart_strings=False)
_WITH_ADDRESS = etree.XPath("//*[self::a or self::area or self::link][@href]")
_TOKEN = re.compile(r"[?&;](\w+)=((?=[a-z]*\d)[\w-]{16,})", re.ASCII | re.IGNORECASE)
_extractor = partial(LinkExtractor, tags=("a", "area", "frame", "iframe"), attrs=("href", "src"), unique=False)
FIRST = math.inf  # the promise of a start address, and of a link that is one of the names


class Walk:
    """`names` are seeds or examples. With `only_next`, no link is followed but that to a list's next page."""

    def __init__(self, scope: Scope, names: Sequence[str] = (), only_next: bool = False) -> None:
        self.frontier = Frontier()
        self.beside = ""  # a link that was left because it leads elsewhere on the host
        self._scope, self._only_next = scope, only_next
        self._names = set(filter(None, map(fold, names)))
        self._reader = Reader()
        self._session_ids: list[re.Pattern[str]] = []
        self._starts: set[str] = set()
        self._start_lists: set[str] = set()  # their pages are fetched whatever `include` says
        self._all_links = _extractor()
        # Most links of a page are known, and the extractor's work on each is most of a crawl's time.
        self._new_links = _extractor(process_value=self._if_unknown)

    def start_at(self, url: str) -> None:
        self._starts.add(url)
        self._start_lists.add(url)
        self.frontier.add(url, promise=FIRST)

    def add_listed(self, url: str) -> None:
        self.frontier.add(url, promise=FIRST if self._names_in(key_of_address(url).rpartition("/")[2]) else 0)

    def learn(self, visit: Visit, response: Response) -> None:
        url = page_url(response.url) or visit.url
        self.frontier.mark_taken(url)
        if not isinstance(response, HtmlResponse):
            lines = response.text.splitlines() if isinstance(response, TextResponse) else []
            self.frontier.judge(visit, self._reader.read(lines))
            return
        root = response.selector.root
        texts = [text.strip() for text in _TEXTS(root)]
        novelty = self._reader.read(texts)
        self.frontier.judge(visit, novelty)
        if visit.url in self._starts:
            self._session_ids += _session_ids(root, visit.url)
        if self._session_ids:
            for link in _WITH_ADDRESS(root):
                link.set("href", self._without_session(link.get("href")))
            url = self._without_session(url)
        following = next_page(root, url)
        in_scope = self._scope.allows if visit.url in self._start_lists else self._scope.wants
        if following and (following in self._scope.hosts if self._only_next else in_scope(following)):
            if visit.url in self._start_lists:
                self._start_lists.add(following)
        else:
            following = None
        named = self._names_in("\n".join(texts)) if self._names else set()
        links = {} if self._only_next else self._links(response, self._all_links if named else self._new_links)
        if named:
            self._prefer(links, url)
        if novelty is not Novelty.NEW:
            self.frontier.add_dead_end(filter(None, [following, *links]), visit)
            return
        if following:
            self.frontier.add(following, url)
        for link, label in links.items():
            self.frontier.add_link(link, label, url)
        if named and (len(named) > 1 or self._names_in(_TITLE(root))):
            self.frontier.reward(visit.queue.pattern)
            if following:
                self.frontier.reward(pattern_of(following, url))

    def _prefer(self, links: dict[str, str], parent: str) -> None:
        """Links that are one of the names go first; then their like on a page that has several, shortest list first."""
        alike = defaultdict(list)
        for link in links:
            alike[pattern_of(link, parent)].append(link)
        for urls in alike.values():
            named = [url for url in urls if fold(links[url]) in self._names]
            for url in named:
                self.frontier.add(url, parent, promise=FIRST)
            for url in urls if len(named) > 1 else ():
                self.frontier.add(url, parent, promise=len(named) / len(urls))

    def _without_session(self, address: str) -> str:
        for parameter in self._session_ids:
            address = parameter.sub("", address)
        return address

    def _names_in(self, text: str) -> set[str]:
        folded = fold_text(text).text if self._names else ""
        return {name for name in self._names if name in folded}

    def _if_unknown(self, url: str) -> str | None:
        address, _, anchor = url.partition("#")
        is_known = key_of_address(url if anchor.startswith(("/", "!")) else address) in self.frontier.known
        return None if is_known or address not in self._scope.hosts else url

    def _links(self, response: HtmlResponse, extractor: LinkExtractor) -> dict[str, str]:
        """The wanted addresses, each with the text of its first link that has any."""
        links: dict[str, str] = {}
        for link in extractor.extract_links(response):
            url = page_url(link.url)
            if url and self._scope.wants(url):
                links[url] = links.get(url) or " ".join(link.text.split())
            elif url and url in self._scope.hosts and url not in self._scope.sites:
                self.beside = self.beside or url
        return links


def _session_ids(root: Any, url: str) -> list[re.Pattern[str]]:
    """Patterns that remove a session id: one long token that a start page puts on most of its links to its own site.

    Left in, it would give every page a new address each week.
    """
    addresses = {href for href in root.xpath("//a/@href") if "//" not in href or site_of(url) in href}
    tokens = Counter(token for address in addresses for token in set(_TOKEN.findall(address)))
    names = [name for (name, value), links in tokens.items() if links > max(1, len(addresses) / 2) and value not in url]
    return [re.compile(rf"(?<=[?&]){name}=[^&#]*&|[?&]{name}=[^&#]*(?=#|$)|;{name}=[^?#/]*") for name in names]

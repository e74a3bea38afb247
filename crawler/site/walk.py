"""What each page teaches the frontier: its links, whether it said anything new, and whether it was useful."""

from collections.abc import Sequence

from lxml import etree
from scrapy.http import HtmlResponse, Response, TextResponse

from crawler.network.urls import page_url
from crawler.site.frontier import FIRST, Frontier, Visit, key_of_address, pattern_of
from crawler.site.links import Links
from crawler.site.novelty import Novelty, ReadSoFar
from crawler.site.paging import next_page
from crawler.site.scope import Scope

_TEXTS = etree.XPath("//text()[normalize-space()][not(parent::script or parent::style)]", smart_strings=False)
_TITLE = etree.XPath("concat(//title, '\n', //h1)", smart_strings=False)


class Walk:
    """`names` are seeds or examples. With `only_next`, no link is followed but that to a list's next page."""

    def __init__(self, scope: Scope, names: Sequence[str] = (), only_next: bool = False) -> None:
        self.frontier = Frontier()
        self.beside = ""  # a link that was left because it leads elsewhere on the host
        self._scope, self._only_next = scope, only_next
        self._read, self._links, self._focus = ReadSoFar(), Links(), None
        self._starts: set[str] = set()
        self._start_lists: set[str] = set()  # their next pages, which are fetched whatever `include` says
        if names:
            from crawler.site.focus import Focus  # it brings numpy and MeCab

            self._focus = Focus(names)

    def start_at(self, url: str) -> None:
        self._starts.add(url)
        self.frontier.add(url, promise=FIRST)

    def add_listed(self, url: str) -> None:
        """An address from a sitemap has no text, but may spell a name."""
        is_named = self._names_in(key_of_address(url).rstrip("/").rpartition("/")[2].replace("_", " "))
        self.frontier.add(url, promise=FIRST if is_named else 0)

    def learn(self, visit: Visit, response: Response) -> None:
        url = self._links.without_session_ids(page_url(response.url) or visit.url)
        self.frontier.mark_taken(url)
        if not isinstance(response, HtmlResponse):
            lines = response.text.splitlines() if isinstance(response, TextResponse) else []
            self.frontier.judge(visit, self._read.add(lines, key_of_address(url)))
            return
        root = response.selector.root
        if visit.url in self._starts:
            self._links.find_session_ids(root, visit.url)
        texts = [text.strip() for text in _TEXTS(root)]
        novelty, names = self._read.add(texts, key_of_address(url)), self._names_in("\n".join(texts))
        self.frontier.judge(visit, novelty)
        following = self._following(visit, next_page(root, url))
        # A page about a name, or one that lists several. A passing mention says little.
        if len(names) > 1 or (names and self._names_in(_TITLE(root))):
            self.frontier.reward(visit.queue.pattern)
            if following:
                self.frontier.reward(pattern_of(following, url))
        is_new = novelty is Novelty.NEW
        links = (
            {} if self._only_next else self._wanted(self._links.of(response, all_of_them=bool(names), remember=is_new))
        )
        if is_new:
            if following:
                self.frontier.add(following, url)
            for link, label in links.items():
                self.frontier.add_link(link, label, url)
        else:
            self.frontier.add_dead_end(filter(None, [following, *links]), visit)
        if self._focus and names and is_new:
            for link, promise in self._focus.promising(links, url):
                self.frontier.add(link, url, promise=promise)

    def _following(self, visit: Visit, next_url: str | None) -> str | None:
        """The next page of a list, if it is to be fetched."""
        url = self._links.without_session_ids(next_url or "")
        if not url or self._only_next:
            return url if url in self._scope.hosts else None
        if (visit.url in self._starts or visit.url in self._start_lists) and self._scope.allows(url):
            self._start_lists.add(url)
            return url
        return url if self._scope.wants(url) else None

    def _wanted(self, links: dict[str, str]) -> dict[str, str]:
        scope = self._scope
        self.beside = self.beside or next((url for url in links if url in scope.hosts and url not in scope.sites), "")
        return {url: label for url, label in links.items() if scope.wants(url)}

    def _names_in(self, text: str) -> set[str]:
        return self._focus.names_in(text) if self._focus else set()

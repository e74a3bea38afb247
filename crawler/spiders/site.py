"""`scrapy crawl site -a url=https://example.org/people/`."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from scrapy import Request
from scrapy.http import Response

from analysis.corpus.records import Fetch
from analysis.inputs.options import ReadOptions
from analysis.records.errors import YukariError
from analysis.terminal import counted
from crawler.items import is_page
from crawler.network.failures import LeftTheSite
from crawler.network.urls import site_of
from crawler.session import Session
from crawler.site.frontier import Visit, key_of_address
from crawler.site.scope import Scope
from crawler.site.sitemaps import Sitemaps, names_a_sitemap
from crawler.site.walk import Walk
from crawler.spiders.base import CorpusSpider, Output
from crawler.work import Work, work_of

_AHEAD = 8  # pages of each host that are asked for before the first of them has been read, as many as it gets at once
# Sitemaps are read until the frontier has so many addresses to choose from.
_LISTED_A_PAGE, _LISTED_AT_LEAST = 2, 50_000


class SiteSpider(CorpusSpider):
    """Pages are read in the order that they were asked for, however their replies arrive.

    So the same site gives the same crawl, and a second run retraces the first through the corpus and carries on.
    """

    name = "site"
    inputs = ("url", "seeds", "lists")

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        """`lists` are pages whose next pages are wanted, and nothing else. Nobody named them, so they open no host."""
        urls, self._names, lists = (_words(inputs.get(name, ())) for name in self.inputs)
        if not urls and not lists:
            raise YukariError("name the site: -a url=https://example.org/")
        work = work_of(urls=urls, recheck=[(url, "") for url in lists])
        if work.unusable:
            raise YukariError(f"a site is a web address such as https://example.org/, not {work.unusable[0]!r}")
        return work

    def open_session(self) -> Session:
        session = super().open_session()
        if session.options.shard and not self._work.recheck:
            raise YukariError("a site's crawl cannot be split into shards; give each node its own addresses")
        self._starts = [*self._work.urls, *(url for url, _ in self._work.recheck)]
        self._scope = Scope(self._starts, session.options)
        return session

    async def start(self) -> Output:
        self.begin(None)
        options, only_next = self.session.options, not self._work.urls
        self._walk, self._budget = Walk(self._scope, self._names, only_next), options.site_pages
        self._asked: deque[Visit] = deque()
        self._arrived: dict[str, Response | None] = {}
        self._ahead = _AHEAD * len(set(map(site_of, self._starts)))
        self._has_unlinked = not only_next
        self._changed_by: dict[str, float | None] = {}
        for url in self._starts:
            if not names_a_sitemap(url):
                self._walk.start_at(url)
        if not (only_next or options.dry_run):
            enough = max(_LISTED_AT_LEAST, _LISTED_A_PAGE * self._budget)
            for url, time in (await Sitemaps(self.crawler, self._scope).read(self._starts, enough)).items():
                self._changed_by[key_of_address(url)] = time
                self._walk.add_listed(url)
        for request in self._more():
            yield request

    def parse(self, response: Response) -> Iterator[Fetch | Request | None]:  # type: ignore[override]
        yield super().parse(response)
        if "cached" in response.flags and response.meta["changed_by"]:
            self.session.summary.unmodified.append(response.url)
        yield from self._arrive(response.meta["asked"], response if is_page(response) else None)

    def page_failed(self, failure: Any) -> Iterator[Fetch | Request | None]:  # type: ignore[override]
        yield super().page_failed(failure)
        url = failure.request.meta["asked"]
        if isinstance(failure.value, LeftTheSite) and url in self._work.urls:
            self.session.summary.fail(
                f"{url} redirects to {failure.value.target}; crawl that if it is the site you mean"
            )
        yield from self._arrive(url, None)

    def closed(self, reason: str) -> None:
        if reason == "finished" and self._work.urls:
            self._explain_what_was_left()
        super().closed(reason)

    def _arrive(self, url: str, response: Response | None) -> list[Request]:
        """Read the pages whose turn has come, and ask for as many more."""
        self._arrived[url] = response
        requests: list[Request] = []
        while self._asked and self._asked[0].url in self._arrived:
            visit = self._asked.popleft()
            if page := self._arrived.pop(visit.url):
                self._walk.learn(visit, page)
            requests += self._more()
        return requests

    def _more(self) -> list[Request]:
        summary, frontier = self.session.summary, self._walk.frontier
        requests = []
        while len(self._asked) < self._ahead and summary.wanted < self._budget and self.crawler.engine.running:
            if visit := frontier.take():
                summary.wanted += 1
                self._asked.append(visit)
                requests.append(self._request(visit.url))
            elif self._has_unlinked and not self._asked and self.session.store:
                # Stored pages that no link leads to any more must be asked for, or those that are gone would stay.
                self._has_unlinked = False
                for url in self.session.store.urls():
                    if key_of_address(url) not in frontier.known and self._scope.wants(url) and self._was_crawled(url):
                        frontier.add(url, doubtful=True)
            else:
                break
        return requests

    def _request(self, url: str) -> Request:
        may_lead_to = self._scope.allows if self._work.urls else self._scope.hosts.__contains__
        changed_by = self._changed_by.get(key_of_address(url))
        lang = self.session.options.chosen_lang
        return self.request_for(url, lang, asked=url, may_lead_to=may_lead_to, changed_by=changed_by)

    def _was_crawled(self, url: str) -> bool:
        held = self.session.held(url)
        return bool(held and held.body and held.is_crawled)

    def _explain_what_was_left(self) -> None:
        summary, frontier = self.session.summary, self._walk.frontier
        if summary.dry_run:
            if summary.wanted > summary.fresh:
                summary.wanted = self._budget  # nobody knows what the pages that were not asked for link to
            return
        if waiting := frontier.left(given_up=False):
            budget, left = counted(self._budget, "page"), counted(len(waiting), "address", "addresses")
            summary.note(f"The budget of {budget} is spent, with {left} left; a higher `pages` carries on.")
        elif self._walk.beside:
            summary.note(f"Links to other parts of the host, such as {self._walk.beside}, were not followed.")
        if given_up := frontier.left(given_up=True):
            left = counted(len(given_up), "address", "addresses")
            summary.note(f"Left {left} such as {min(given_up)}, since their like gave nothing new.")
        if self.session.options.include and summary.held and summary.wanted <= len(self._starts):
            summary.note("No link matches `include`. It must cover the pages that lead to those you want, too.")


def _words(given: str | list[str]) -> list[str]:
    """`-a` gives one text, with spaces between the addresses and quotes around a name that has one."""
    if isinstance(given, str):
        return [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', given)]
    return list(given)

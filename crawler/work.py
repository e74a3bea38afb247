"""What a crawl is asked to get, and each shard's share of it."""

import itertools
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from analysis import limits
from analysis.records.errors import YukariError
from analysis.records.given import Pair
from analysis.text.fold import is_unspaced
from crawler.network.hosts import delay_for
from crawler.network.urls import page_url, site_of
from crawler.options import CrawlOptions

_TERM = re.compile(r'(\S*?)["“”]([^"“”]*)["“”]|\S+')
_OPERATOR = re.compile(r"-.|[a-z]+:\S|(AND|OR|NOT)$")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Ask:
    """One search: a query as the user typed it, or else names for the provider to quote."""

    typed: str = ""
    seeds: tuple[str, ...] = ()
    pair: Pair | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.pair or self.seeds

    @property
    def language(self) -> str:
        return "ja" if is_unspaced(self.typed + "".join(self.names)) else "en"


@dataclass(frozen=True, slots=True)
class Work:
    asks: tuple[Ask, ...] = ()
    urls: tuple[str, ...] = ()  # as `page_url` writes them
    unusable: tuple[str, ...] = ()  # listed, but not web addresses
    # Stored pages to ask for again, each with its language. Unlike `urls`, they open no private host.
    recheck: tuple[tuple[str, str], ...] = ()

    def share(self, options: CrawlOptions) -> "Work":
        """This shard's part. A host that is owed a delay stays on one node, so that the delay holds."""
        index, count = options.part()
        if count == 1:
            return self

        def mine(key: str) -> bool:
            return zlib.crc32(key.encode()) % count == index

        return Work(
            tuple(ask for ask in self.asks if mine(ask.typed or " ".join(sorted(ask.names)))),
            tuple(url for url in self.urls if mine(site if delay_for(site := site_of(url), options.delay) else url)),
            tuple(filter(mine, self.unusable)),
            self.recheck,  # each shard has a corpus of its own
        )


def work_of(
    seeds: Iterable[Sequence[str]] = (),
    queries: Iterable[str] = (),
    pairs: Iterable[Sequence[str]] = (),
    urls: Iterable[str] = (),
    recheck: Iterable[tuple[str, str]] = (),
) -> Work:
    asks = [
        *(Ask(seeds=_checked(names)) for names in seeds),
        *(_typed(query) for query in queries),
        *(Ask(pair=(e1, e2)) for e1, e2 in map(_checked, pairs)),
    ]
    usable: dict[str, None] = {}
    unusable = []
    for line in map(str.strip, urls):
        if url := page_url(_with_scheme(line)):
            usable[url] = None
        else:
            unusable.append(line)
    return Work(tuple(dict.fromkeys(asks)), tuple(usable), tuple(unusable), tuple(recheck))


def taking_turns(urls: Iterable[str]) -> list[str]:
    """Each site's first page, then each one's second, and so on, so that no site waits behind another's long list."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(itertools.count)
    return sorted(urls, key=lambda url: next(turns[site_of(url)]))


def _with_scheme(line: str) -> str:
    """People leave the scheme off: example.org/list."""
    return line if _SCHEME.match(line) or "." not in line.partition("/")[0].strip(".") else f"http://{line}"


def _checked(names: Sequence[str]) -> tuple[str, ...]:
    limits.require_within(len(names), limits.SEEDS, "names in one search")
    for name in names:
        limits.require_within(len(name), limits.NAME_CHARACTERS, "characters in a name")
    if not names or not all(name.strip() for name in names):
        raise YukariError("a name to search for is empty")
    return tuple(name.strip() for name in names)


def _typed(query: str) -> Ask:
    """The query's seeds are its words and quoted phrases, without operators such as site: and -word."""
    query = " ".join(query.split())
    if not query:
        raise YukariError("the query is empty")
    if re.search("[\ud800-\udfff]", query):
        raise YukariError("the query is not valid UTF-8; check the terminal's encoding")
    terms = (term[2] or term[0] for term in _TERM.finditer(query) if not _OPERATOR.match(term[0]))
    return Ask(query, tuple(terms))

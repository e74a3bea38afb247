"""What to crawl for each analysis: searches before it, and afterwards the pages that its result rests on."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from analysis import limits
from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.corpus.store import Store
from analysis.expand.options import SEARCHED_TOGETHER, ExpandOptions
from analysis.pairs.options import PairsOptions
from analysis.records.clusters import Clustering
from analysis.records.errors import YukariError
from analysis.records.given import Name, Pair, PairRow, Review
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion
from analysis.records.tables import Table
from analysis.table.options import TableOptions
from analysis.terminal import say
from analysis.text.fold import is_unspaced
from analysis.text.names import checked_name, distinct_names
from analysis.workflows import Workspace
from crawler import launch
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary
from yukari.options import PlanOptions

if TYPE_CHECKING:
    from analysis.table.pipeline import Request

_MOST_SEARCHES = 5  # a few searches find the lists that hold the other seeds
_LISTS_FOLLOWED = 10
_BUDGET_SEARCHES = 10  # the first searches, and as many again for later rounds

T = TypeVar("T", str, Pair)


class ReadyToAnalyse(Exception):
    """The work has crawled all that it can before it reads the corpus, and was to go no further."""


@dataclass(kw_only=True)
class CrawlingWorkspace(Workspace):
    """Crawls what each analysis lacks, into the first folder. Nothing is asked for twice."""

    crawling: CrawlOptions
    plan: PlanOptions
    may_analyse: bool = False
    may_search: bool = True
    changes: int = 0  # how many of its crawls have changed the pages
    _asked: set[Hashable] = field(default_factory=set)
    _names: list[str] = field(default_factory=list)  # those that would have been searched for, but for `sites`
    _unmodified: set[str] | None = None  # by their sitemaps; None until the `sites` have been crawled
    _started: float = field(default_factory=time.time)

    def open(self) -> Corpus:
        if self.sites and not self.plan.offline and self._unmodified is None:
            self._unmodified = set(self._crawl(launch.crawl_sites, self.crawling, self.sites, self._names).unmodified)
        if not self.may_analyse:
            raise ReadyToAnalyse
        return super().open()

    def expand(self, seeds: Sequence[str], options: ExpandOptions, review: Review) -> Expansion:
        from analysis.expand.pipeline import checked_seeds
        from analysis.expand.rounds import expand_in_rounds

        if names := checked_seeds(seeds, options):
            kind, searches = "seeds", list[Hashable](_search_groups(names))
        else:
            category = checked_name(options.category or "")
            kind, searches = (
                "queries",
                [f"{category} 一覧" if is_unspaced(category) else f"list of {category}", category],
            )
        pages = self.crawling.search_pages
        budget = self.plan.budget or _BUDGET_SEARCHES * pages
        self._search(kind, searches, max(1, min(pages, budget // len(searches))))
        budget -= len(searches) * pages

        def next_round(members: Sequence[str]) -> bool:
            nonlocal budget
            try:
                if budget > 0:
                    self._search("seeds", [tuple(members)], min(budget, pages))
            except YukariError as error:
                say(f"The rounds end here: {error}")
                self.may_search, budget = False, 0
            budget -= pages
            return budget > 0

        if self.plan.offline or self.sites:
            return expand_in_rounds(self.open, seeds, options, review)
        result = expand_in_rounds(self.open, seeds, options, review, next_round)
        self._follow_lists(result, min(budget, pages))
        return result

    def pairs(
        self, lists: Sequence[Sequence[Name]], like: Sequence[Pair], options: PairsOptions, review: Review
    ) -> Pairing:
        """One search a name, not one a combination: a page about a name mentions its partners."""
        names = distinct_names(entry.name for entry in chain(*lists))
        self._search("seeds", [(name,) for name in names], self.plan.pages_per_name)
        if options.about is not None:
            self._search("seeds", [(checked_name(options.about),)])
        self._search("seeds", [tuple(dict.fromkeys(chain(*group))) for group in _search_groups(like)])
        return super().pairs(lists, like, options, review)

    def cluster(self, rows: Sequence[PairRow] | None, options: ClusterOptions, review: Review) -> Clustering:
        self._search("pairs", [(row.e1, row.e2) for row in rows or ()])
        return super().cluster(rows, options, review)

    def table(self, request: "Request", options: TableOptions, review: Review) -> Table:
        """Each example is searched for alone, as it may have a page to itself. Names are too, and then in groups."""
        names = distinct_names(entry.name for entry in request.names)
        subjects = distinct_names(row.key[1][: limits.NAME_CHARACTERS] for row in request.examples[:_MOST_SEARCHES])
        self._search("seeds", [(name,) for name in subjects or names], self.plan.pages_per_name)
        if len(subjects or names) > 1:
            self._search("seeds", list[Hashable](_search_groups(subjects or names)))
        return super().table(request, options, review)

    def revalidate(self, urls: Iterable[str]) -> None:
        """Ask again for those that are stale. A page that has left the search results would else count for ever."""
        vouched_for = (self._unmodified or set()).difference(self.held_back)
        if not self.plan.offline and (new := sorted(set(urls) - self._asked - vouched_for)):
            self._asked.update(new)
            named = (site if "://" in site else f"http://{site}" for site in self.sites)
            options = replace(self.crawling, allow=(*self.crawling.allow, *named))
            self._crawl(launch.crawl, options, recheck=new, checked_since=self._started)

    def _follow_lists(self, result: Expansion, pages: int) -> None:
        """Fetch up to so many next pages of the lists that give the most members."""
        members = Counter(listing.url for row in result.results if row.member for listing in row.evidence)
        good = sorted(members, key=lambda url: (-members[url], url))[:_LISTS_FOLLOWED]
        if good and pages > 0 and self.may_search and (asked := ("lists", result.seeds)) not in self._asked:
            self._asked.add(asked)
            self._crawl(launch.follow_lists, replace(self.crawling, pages=len(good) + pages), good)

    def _search(self, kind: str, searches: Sequence[Hashable], pages: int | None = None) -> None:
        """`kind` is "seeds", "queries" or "pairs", as `crawl` takes them. With `sites`, the names steer their crawl."""
        if self.sites:
            self._names += (name for names in searches if isinstance(names, tuple) for name in names)
            return
        new = [search for search in searches if (kind, search, pages) not in self._asked]
        if self.plan.offline or not new:
            return
        if not self.may_search:
            self.tell("The pages suggest further searches, which the next run will make.")
            return
        for folder in self.folders[1:]:
            Store(folder).close()  # a mistyped one should cost no crawl
        self._asked.update((kind, search, pages) for search in new)
        self._crawl(launch.crawl, replace(self.crawling, pages=pages or self.crawling.pages), **{kind: new})

    def _crawl(
        self, crawl: Callable[..., CrawlSummary], options: CrawlOptions, *inputs: Any, **wanted: Any
    ) -> CrawlSummary:
        summary = None
        try:
            summary = crawl(options, self.folders[0], *inputs, **wanted)
            return summary
        finally:
            # A crawl that failed may have stored pages first, and a held-back version that is seen again may now count.
            if summary is None or summary.stored or summary.retired or (summary.unchanged and self.held_back):
                self.changes += 1


def _search_groups(items: Sequence[T]) -> list[tuple[T, ...]]:
    """Seeds or examples, in the groups that are searched for together."""
    count = -(-len(items) // SEARCHED_TOGETHER)
    if count == 1:
        return [tuple(items)]
    return [tuple(sorted(items)[start::count]) for start in range(min(count, _MOST_SEARCHES))]

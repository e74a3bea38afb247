"""Crawl what is missing, then analyse. The `yukari` command, job files and the demo all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.corpus.store import Store
from analysis.expand.options import SEARCHED_TOGETHER, ExpandOptions
from analysis.inputs.given import names_given
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_names
from analysis.pairs.options import PairsOptions
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, PairRow, Review
from analysis.records.results import Clustering, Expansion, Pair, Pairing, Result
from analysis.terminal import counted, say
from analysis.text.fold import is_unspaced
from analysis.text.names import checked_name, distinct_names
from crawler.launch import crawl
from crawler.options import CrawlOptions
from yukari.options import NetworkOptions, PlanOptions, Side

_MOST_SEARCHES = 5  # a few searches find the lists that hold the other seeds
_BUDGET_SEARCHES = 10

T = TypeVar("T", str, Pair)


class DryRun(Exception):
    """The crawl only said what it would need, so there is nothing to analyse."""


@dataclass(frozen=True)
class Workspace:
    """Where pages come from, and where they are kept. New pages go into the first corpus."""

    corpora: Sequence[str]
    crawling: CrawlOptions
    plan: PlanOptions = PlanOptions()
    scheduler: str | None = None

    def open(self) -> Corpus:
        return Corpus(self.corpora, self.scheduler)

    def fetch(self, pages: int | None = None, **wanted: Any) -> None:
        for folder in self.corpora[1:]:
            Store(folder).close()  # a mistyped one should cost no crawl
        if not self.plan.offline:
            crawl(replace(self.crawling, pages=pages or self.crawling.pages), self.corpora[0], **wanted)
        if self.crawling.dry_run:
            raise DryRun


class Network(NamedTuple):
    relations: Clustering
    steps: dict[str, Result]  # the expanded sides and the pairs, by the name of their file


def expand(workspace: Workspace, seeds: Sequence[str], options: ExpandOptions, review: Review = NO_REVIEW) -> Expansion:
    from analysis.expand.pipeline import checked_seeds
    from analysis.expand.rounds import expand_in_rounds

    if names := checked_seeds(seeds, options):
        wanted: dict[str, Any] = {"seeds": _search_groups(names)}
    else:
        category = checked_name(options.category or "")
        wanted = {"queries": [f"{category} 一覧" if is_unspaced(category) else f"list of {category}", category]}
    searches, pages = sum(map(len, wanted.values())), workspace.crawling.pages
    budget = workspace.plan.budget or _BUDGET_SEARCHES * pages
    workspace.fetch(max(1, min(pages, budget // searches)), **wanted)
    budget -= searches * pages

    def search(more: Sequence[str]) -> bool:
        nonlocal budget
        try:
            if budget > 0:
                workspace.fetch(min(budget, pages), seeds=[more])
        except YukariError as error:
            say(f"The rounds end here: {error}")
            return False
        budget -= pages
        return budget > 0

    return expand_in_rounds(workspace.open, seeds, options, review, None if workspace.plan.offline else search)


def _search_groups(items: Sequence[T]) -> list[list[T]]:
    """Seeds or examples, in the groups that are searched for together."""
    if len(items) <= SEARCHED_TOGETHER:
        return [list(items)]
    count = -(-len(items) // SEARCHED_TOGETHER)
    return [sorted(items)[start::count] for start in range(min(count, _MOST_SEARCHES))]


def pairs(
    workspace: Workspace, lists: Sequence[Sequence[Name]], like: Sequence[Pair], options: PairsOptions, review: Review
) -> Pairing:
    """One search a name, not one a combination: a page about a name mentions its partners."""
    from analysis.pairs.pipeline import find_pairs

    if names := distinct_names(entry.name for names in lists for entry in names):
        workspace.fetch(workspace.plan.pages_per_name, seeds=[[name] for name in names])
    if like:
        workspace.fetch(seeds=[list(dict.fromkeys(chain(*group))) for group in _search_groups(like)])
    with workspace.open() as corpus:
        return find_pairs(corpus, lists, like, options, review)


def cluster(
    workspace: Workspace, rows: Sequence[PairRow] | None, options: ClusterOptions, review: Review = NO_REVIEW
) -> Clustering:
    from analysis.cluster import pipeline

    if rows:
        workspace.fetch(pairs=[(row.e1, row.e2) for row in rows])
    with workspace.open() as corpus:
        return pipeline.cluster(corpus, rows, options, review)


def network(
    workspace: Workspace,
    options: NetworkOptions,
    pairing: PairsOptions,
    clustering: ClusterOptions,
    reading: ReadOptions,
    review: Review = NO_REVIEW,
) -> Network:
    """A few names -> two categories -> related pairs -> labelled relations."""
    from analysis.cluster import pipeline

    # Files first, so that a wrong path costs no crawl.
    listed = {side: read_names(side.file, reading) for side in options.sides if side.file}
    steps: dict[str, Result] = {}
    lists = []
    for label, side in zip(("left", "right"), options.sides, strict=False):
        if side not in listed:
            steps[label] = expansion = _expand_side(workspace, side, review)
            listed[side] = names_given(expansion, reading)
        say(f"The {label} side has {counted(len(listed[side]), 'name')}.")
        lists.append(listed[side])
    steps["pairs"] = found = pairs(workspace, lists, (), pairing, review)
    say(" ".join((f"Found {counted(len(found.pairs), 'pair')}.", *(found.run.notes if found.pairs else ()))))
    aliases = {name.name: name.aliases for names in lists for name in names}
    rows = [PairRow(pair.e1, pair.e2, aliases.get(pair.e1, ()), aliases.get(pair.e2, ())) for pair in found.pairs]
    with workspace.open() as corpus:
        relations = pipeline.cluster(corpus, rows, clustering, review) if rows else Clustering((), (), found.run)
    return Network(relations, steps)


def _expand_side(workspace: Workspace, side: Side, review: Review) -> Expansion:
    # A name marked right may belong to either side, so only the wrong ones apply here.
    wrong_only = Review(wrong_names=review.wrong_names)
    expansion = expand(workspace, side.seeds, ExpandOptions(category=side.category), wrong_only)
    for note in expansion.run.notes:
        say(note)
    return expansion

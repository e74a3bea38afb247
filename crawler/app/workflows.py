"""Crawl what is missing, then analyse. The `yukari` command, job files and the demo all come through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from analysis import limits
from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.errors import YukariError
from analysis.expand.options import ExpandOptions
from analysis.inputs.given import names_given
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_names
from analysis.inputs.records import NO_REVIEW, Name, PairRow, Review
from analysis.pairs.options import PairsOptions
from analysis.results import Clustering, Expansion, Pairing, Result
from analysis.terminal import counted, say
from analysis.text.fold import fold, is_unspaced
from analysis.text.names import distinct_names
from crawler.app.options import NetworkOptions, PlanOptions, Side
from crawler.launch import crawl
from crawler.options import CrawlOptions

# Few pages hold more names than this together, and a few searches find the lists that hold the rest.
_SEEDS_PER_SEARCH = 3
_SEED_SEARCHES = 5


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
        if self.plan.offline:
            return
        crawl(replace(self.crawling, pages=pages or self.crawling.pages), self.corpora[0], **wanted)
        if self.crawling.dry_run:
            raise DryRun


class Network(NamedTuple):
    relations: Clustering
    steps: dict[str, Result]  # the expanded sides and the pairs, by the name of their file


def expand(workspace: Workspace, seeds: Sequence[str], options: ExpandOptions, review: Review = NO_REVIEW) -> Expansion:
    from analysis.expand.rounds import expand_in_rounds

    names = distinct_names(seeds)
    limits.require_within(len(names), limits.SEEDS, "seeds")
    if names:
        groups = _seed_groups(names)
        workspace.fetch(seeds=groups)
    elif category := options.category:
        groups = [[category]]
        workspace.fetch(queries=[f"{category} 一覧" if is_unspaced(category) else f"list of {category}", category])
    else:
        raise YukariError("give two or three names of the category, or its name with --category")
    budget = workspace.plan.budget - len(groups) * workspace.crawling.pages

    def search(more: Sequence[str]) -> bool:
        nonlocal budget
        if budget > 0:
            workspace.fetch(min(budget, workspace.crawling.pages), seeds=[more])
        budget -= workspace.crawling.pages
        return budget > 0

    return expand_in_rounds(workspace.open, seeds, options, review, None if workspace.plan.offline else search)


def _seed_groups(names: list[str]) -> list[list[str]]:
    if len(names) <= _SEEDS_PER_SEARCH:
        return [names]
    names = sorted(names, key=fold)
    count = -(-len(names) // _SEEDS_PER_SEARCH)
    return [names[start::count] for start in range(min(count, _SEED_SEARCHES))]


def cluster(
    workspace: Workspace, pairs: Sequence[PairRow] | None, options: ClusterOptions, review: Review = NO_REVIEW
) -> Clustering:
    from analysis.cluster import pipeline

    if pairs:
        workspace.fetch(pairs=[(pair.e1, pair.e2) for pair in pairs])
    with workspace.open() as corpus:
        return pipeline.cluster(corpus, pairs, options, review)


def search_for_names(workspace: Workspace, lists: Iterable[Sequence[Name]]) -> None:
    """One search a name, not one a combination: a page about a name mentions its partners."""
    names = distinct_names(entry.name for names in lists for entry in names)
    if names:
        workspace.fetch(workspace.plan.pages_per_name, seeds=[[name] for name in names])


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
    from analysis.pairs.pipeline import pairs_between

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
    search_for_names(workspace, lists)
    with workspace.open() as corpus:
        found: Pairing = pairs_between(corpus, lists[0], lists[1] if len(lists) > 1 else None, pairing, review)
        steps["pairs"] = found
        say(" ".join((f"Found {counted(len(found.pairs), 'pair')}.", *found.run.notes)))
        aliases = {name.name: name.aliases for names in lists for name in names}
        rows = [PairRow(p.e1, p.e2, aliases.get(p.e1, ()), aliases.get(p.e2, ())) for p in found.pairs]
        relations = pipeline.cluster(corpus, rows, clustering, review) if rows else Clustering((), (), found.run)
    return Network(relations, steps)


def _expand_side(workspace: Workspace, side: Side, review: Review) -> Expansion:
    # A name marked right may belong to either side, so only the wrong ones apply here.
    wrong_only = Review(wrong_names=review.wrong_names)
    expansion = expand(workspace, side.seeds, ExpandOptions(category=side.category), wrong_only)
    for note in expansion.run.notes:
        say(note)
    return expansion

"""From what a user gave to work that is ready to run. Commands, jobs and the Python API all come through here.

Each workflow checks its options and reads its files at once, so that a mistake costs no crawl. The work that it
returns may be run again when the pages have changed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from analysis.cluster.options import ClusterOptions
from analysis.corpus.options import SiteOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.options import share_options
from analysis.pairs.options import PairsOptions, check_one_source
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, Pair, PairRow, Review
from analysis.records.results import Expansion, Lexicon, Result
from analysis.table.options import TableOptions
from analysis.terminal import say, stop_if_cancelled
from analysis.workers import collecting_seldom

if TYPE_CHECKING:
    from analysis.corpus.reader import Corpus
    from analysis.inputs.given import Examples, Names, Pairs, Paths
    from analysis.inputs.loading import Source
    from analysis.records.clusters import Clustering
    from analysis.records.pairs import Pairing
    from analysis.records.tables import Table
    from analysis.table.pipeline import Request


@dataclass
class Workspace:
    """Runs each analysis on the stored pages. `yukari` has a workspace that first crawls what is missing."""

    folders: Sequence[str]  # none stands for the default corpus
    scheduler: str | None = None
    own_options: Collection[str] = ()  # names that the caller has a use for, so that no workflow refuses them
    last_result: Mapping[str, Any] = field(default_factory=dict)  # a job's, as JSON: clustering starts from it
    fresh: bool = False  # or takes only the clusters' ids from it
    steps: dict[str, Result] = field(default_factory=dict)  # the results on the way to the last one, by name
    held_back: Sequence[str] = ()  # pages whose newest version was not read, when the corpus was last opened
    sites: Sequence[str] = ()  # only the pages under these addresses are read
    _told: set[str] = field(default_factory=set)

    def open(self) -> Corpus:
        """The pages as they are now. Those whose newest version is held back are named."""
        from analysis.corpus.reader import Corpus

        stop_if_cancelled()
        corpus = Corpus(self.folders, self.scheduler, self.sites)
        self.held_back = [page.url for page in corpus.held_back()]
        self.tell(*corpus.held_back_notes())
        if self.sites and not corpus.page_ids():
            self.tell(f"The corpus has no page under {' or '.join(self.sites)}; `yukari crawl` fetches a site.")
        return corpus

    def share(self, options: Mapping[str, Any], *records: type) -> list[Any]:
        """One options record of each type, filled from the user's keywords. Every analysis takes `site`, for `open`."""
        within, *shared = share_options(options, SiteOptions, *records, ignored=self.own_options)
        self.sites = within.site or self.sites
        return shared

    def tell(self, *messages: str) -> None:
        """Say each thing once, however often the work is run."""
        for message in messages:
            if message not in self._told:
                self._told.add(message)
                say(message)

    def expand(self, seeds: Sequence[str], options: ExpandOptions, review: Review) -> Expansion:
        from analysis.expand.rounds import expand_in_rounds

        return expand_in_rounds(self.open, seeds, options, review)

    def pairs(
        self, lists: Sequence[Sequence[Name]], like: Sequence[Pair], options: PairsOptions, review: Review
    ) -> Pairing:
        from analysis.pairs.pipeline import find_pairs

        with self.open() as corpus, collecting_seldom():
            return find_pairs(corpus, lists, like, options, review)

    def cluster(self, rows: Sequence[PairRow] | None, options: ClusterOptions, review: Review) -> Clustering:
        from analysis.cluster.pipeline import cluster

        with self.open() as corpus, collecting_seldom():
            return cluster(corpus, rows, options, review, last=self.last_result, fresh=self.fresh)

    def table(self, request: Request, options: TableOptions, review: Review) -> Table:
        from analysis.table.pipeline import tabulate

        with self.open() as corpus, collecting_seldom():
            return tabulate(corpus, request, options, review, None if self.fresh else self.last_result)


def expand(
    workspace: Workspace, /, seeds: Names = (), *, seeds_file: str | None = None, review: Paths = (), **options: Any
) -> Callable[[], Expansion]:
    expanding, reading = workspace.share(options, ExpandOptions, ReadOptions)
    names = [seeds] if isinstance(seeds, str) else seeds
    given: list[Name] = []
    # The readers take a tenth of a short command's time to import, and a typed list needs none of them.
    if not isinstance(names, list) or seeds_file is not None:
        from analysis.inputs.given import names_given

        sources = [names] if seeds_file is None else [names, seeds_file]
        given = [row for source in sources for row in names_given(source, reading)]
        names = [row.name for row in given]
    decided = decisions(review, reading)
    return partial(workspace.expand, names, expanding, replace(decided, glosses=(*decided.glosses, *given)))


def pairs(
    workspace: Workspace,
    /,
    left: Names | None = None,
    right: Names | None = None,
    *,
    like: Pairs = (),
    review: Paths = (),
    **options: Any,
) -> Callable[[], Pairing]:
    from analysis.inputs.given import names_given, pairs_given
    from analysis.pairs.examples.given import checked_examples

    pairing, reading = workspace.share(options, PairsOptions, ReadOptions)
    sides = [side for side in (left, right) if side is not None]
    examples = checked_examples([(row.e1, row.e2) for row in pairs_given(like, reading)])
    check_one_source(sides, examples, pairing)
    lists = [names_given(side, reading) for side in sides]
    return partial(workspace.pairs, lists, examples, pairing, decisions(review, reading))


def cluster(
    workspace: Workspace, /, pairs: Pairs | None = None, *, review: Paths = (), **options: Any
) -> Callable[[], Clustering]:
    from analysis.inputs.given import pairs_given

    clustering, reading = workspace.share(options, ClusterOptions, ReadOptions)
    rows = None if pairs is None else pairs_given(pairs, reading)
    return partial(workspace.cluster, rows, clustering, decisions(review, reading))


def table(
    workspace: Workspace,
    /,
    examples: Examples | None = None,
    *,
    extractor: Source | None = None,
    names: Names | None = None,
    review: Paths = (),
    **options: Any,
) -> Callable[[], Table]:
    from analysis.inputs.given import examples_given, extractor_given, names_given
    from analysis.table.pipeline import Request
    from analysis.table.saved import from_json, require_replaceable

    tabling, reading = workspace.share(options, TableOptions, ReadOptions)
    if examples is not None and extractor is not None:
        raise YukariError("give --examples or --extractor, not both: an extractor is what was learnt from examples")
    if tabling.save_extractor:
        require_replaceable(tabling.save_extractor)
    request = Request(
        () if examples is None else examples_given(examples, reading),
        () if extractor is None else from_json(extractor_given(extractor), str(extractor)),
        str(extractor),
        () if names is None else names_given(names, reading if examples is None else replace(reading, columns=())),
    )
    if names is not None and not request.names:
        raise YukariError("there are no names to make rows for")
    return partial(workspace.table, request, tabling, decisions(review, reading))


def dictionary(sets: Sequence[Names], options: Mapping[str, Any], ignored: Collection[str] = ()) -> Lexicon:
    """Several sets as one. This needs no pages, so the work is done at once."""
    from analysis.output.joining import joined_sets
    from analysis.output.options import DictionaryOptions

    return joined_sets(sets, *share_options(options, DictionaryOptions, ReadOptions, ignored=ignored))


def decisions(review: Paths | None, reading: ReadOptions) -> Review:
    """What the reviewed sheets say, if any were given."""
    if review is None or (isinstance(review, list | tuple) and not review):
        return NO_REVIEW
    from analysis.inputs.given import review_given

    return review_given(review, reading)

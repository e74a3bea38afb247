"""The Python API for a corpus that is already filled. `crawler.api` adds crawling. See docs/api.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus, Folder, corpus_folders
from analysis.expand.options import ExpandOptions
from analysis.inputs.given import Names, Pairs, Paths, names_given, pairs_given, paths_given, review_given
from analysis.inputs.options import ReadOptions
from analysis.options import share_options
from analysis.pairs.options import PairsOptions
from analysis.records.errors import YukariError
from analysis.records.results import Clustering, Expansion, Pairing

if TYPE_CHECKING:
    from analysis.corpus.importing import Added
    from analysis.corpus.search import Hit

__all__ = ["Clustering", "Collection", "Expansion", "Pairing", "YukariError", "open_corpus"]


@dataclass(frozen=True)
class Collection:
    """One or more corpus folders. Each call reads them as they are then, so there is nothing to close or refresh.

    Keyword options are those of the matching command, with `_` for `-`.
    """

    folders: tuple[str, ...]
    scheduler: str | None = None

    def add(self, *paths: Paths, encoding: str | None = None) -> "Added":
        """Store and index files in the first folder."""
        from analysis.corpus.importing import add_files

        return add_files(
            [path for some in paths for path in paths_given(some)], self.folders[0], encoding, self.scheduler
        )

    def info(self) -> dict[str, object]:
        from analysis.corpus.summary import summarise

        with self._open() as corpus:
            return summarise(corpus)

    def search(self, *names: str) -> "list[Hit]":
        """The pages that hold all of the names."""
        from analysis.corpus.search import search

        with self._open() as corpus:
            return search(corpus, names)

    def expand(self, seeds: Names = (), *, review: Paths = (), **options: Any) -> Expansion:
        """The whole category of a few names, which may be in a `Path`. `unwanted=[...]` is the command's `--not`."""
        from analysis.expand.rounds import expand_in_rounds

        expanding, reading = share_options(options, ExpandOptions, ReadOptions)
        names = [seeds] if isinstance(seeds, str) else [row.name for row in names_given(seeds, reading)]
        return expand_in_rounds(self._open, names, expanding, review_given(review, reading))

    def cluster(self, pairs: Pairs | None = None, *, review: Paths = (), **options: Any) -> Clustering:
        """Group pairs by their relation. With none given, the pairs that were crawled."""
        from analysis.cluster.pipeline import cluster

        clustering, reading = share_options(options, ClusterOptions, ReadOptions)
        rows, decisions = None if pairs is None else pairs_given(pairs, reading), review_given(review, reading)
        with self._open() as corpus:
            return cluster(corpus, rows, clustering, decisions)

    def pairs(
        self,
        left: Names | None = None,
        right: Names | None = None,
        *,
        like: Pairs = (),
        review: Paths = (),
        **options: Any,
    ) -> Pairing:
        """Which names go together: from one or two lists, `like=[("Peru", "Lima"), ...]` or `types="person,place"`."""
        from analysis.pairs.pipeline import find_pairs

        pairing, reading = share_options(options, PairsOptions, ReadOptions)
        lists = [names_given(side, reading) for side in (left, right) if side is not None]
        examples = [(row.e1, row.e2) for row in pairs_given(like, reading)]
        with self._open() as corpus:
            return find_pairs(corpus, lists, examples, pairing, review_given(review, reading))

    def _open(self) -> Corpus:
        return Corpus(self.folders, self.scheduler)


def open_corpus(folders: Folder | Sequence[Folder] | None = None, *, scheduler: str | None = None) -> Collection:
    """A corpus folder, or several as one. The default is `$YUKARI_CORPUS`, or `./corpus`. It need not exist yet."""
    return Collection(tuple(os.path.abspath(os.path.expanduser(f)) for f in corpus_folders(folders)), scheduler)

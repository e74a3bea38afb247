"""The Python API for a corpus that is already filled. `crawler.api` and `yukari` add crawling. See docs/api.md."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis import workflows
from analysis.corpus.options import PruneOptions
from analysis.corpus.reader import Folder, corpus_folders, only_folder
from analysis.options import options_from
from analysis.output.interactive import (
    InteractiveClustering,
    InteractiveExpansion,
    InteractivePairing,
    InteractiveTable,
)
from analysis.records.clusters import Clustering
from analysis.records.errors import YukariError
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion
from analysis.records.tables import Table

if TYPE_CHECKING:
    from analysis.corpus.exporting import Exported
    from analysis.corpus.importing import Added
    from analysis.corpus.search import Hit
    from analysis.inputs.given import Examples, Names, Pairs, Paths

__all__ = ["Clustering", "Collection", "Expansion", "Pairing", "Table", "YukariError", "open_corpus"]


@dataclass(frozen=True)
class Collection:
    """One or more corpus folders. Each call reads them as they are then, so there is nothing to close or refresh.

    Keyword options are those of the matching command, with `_` for `-`.
    """

    folders: tuple[str, ...]
    scheduler: str | None = None

    def expand(self, seeds: Names = (), **options: Any) -> InteractiveExpansion:
        """The whole category of a few names, which may be in a `Path`. `unwanted=[...]` is the command's `--not`."""
        return InteractiveExpansion.of(workflows.expand(self._workspace(), seeds, **options)())

    def table(self, examples: Examples | None = None, **options: Any) -> InteractiveTable:
        """A row for each thing: from example rows, `extractor=FILE`, `names=[...]`, or the pages alone."""
        return InteractiveTable.of(workflows.table(self._workspace(), examples, **options)())

    def pairs(self, left: Names | None = None, right: Names | None = None, **options: Any) -> InteractivePairing:
        """Which names go together: from one or two lists, `like=[("Peru", "Lima"), ...]` or `types="person,place"`."""
        return InteractivePairing.of(workflows.pairs(self._workspace(), left, right, **options)())

    def cluster(self, pairs: Pairs | None = None, **options: Any) -> InteractiveClustering:
        """Group pairs by their relation. With none given, the pairs that were crawled."""
        return InteractiveClustering.of(workflows.cluster(self._workspace(), pairs, **options)())

    def evaluate(self, kind: str, gold: str | os.PathLike[str], **options: Any) -> list[dict[str, Any]]:
        """A row of scores for each trial of "sets" or "clusters" against a gold file."""
        from analysis.evaluate.trials import evaluate

        return evaluate(self._workspace(), kind, gold, **options)

    def add(self, *paths: Paths, encoding: str | None = None) -> Added:
        """Store and index files in the first folder."""
        from analysis.corpus.importing import add_files
        from analysis.inputs.given import paths_given

        places = [path for some in paths for path in paths_given(some)]
        return add_files(places, self.folders[0], encoding, self.scheduler)

    def info(self) -> dict[str, object]:
        """Counts of what the corpus holds."""
        from analysis.corpus.summary import summarise

        with self._workspace().open() as corpus:
            return summarise(corpus)

    def search(self, *names: str, site: str | Sequence[str] = ()) -> list[Hit]:
        """The pages that hold all of the names."""
        from analysis.corpus.search import search

        workspace = self._workspace()
        workspace.share({"site": site})
        with workspace.open() as corpus:
            return search(corpus, names)

    def check(self) -> list[str]:
        """The faults of the stored pages. A damaged index is none, since it is rebuilt here."""
        from analysis.corpus.maintenance import check

        return [fault for folder in self.folders for fault in check(folder)]

    def remove(self, *urls: str | os.PathLike[str], query: str | Sequence[str] = ()) -> tuple[int, int]:
        """Delete pages, and the searches for each `query`. Returns how many pages and searches went."""
        from analysis.corpus.maintenance import remove

        if not urls and not query:
            raise YukariError("name a URL to remove, or a search with --query")
        queries = [query] if isinstance(query, str) else query
        return remove(only_folder(self.folders), [os.fspath(url) for url in urls], queries)

    def prune(self, **options: Any) -> tuple[int, int]:
        """Delete the history that analysis no longer reads. Returns how many fetches and searches went."""
        from analysis.corpus.maintenance import prune

        return prune(only_folder(self.folders), options_from(PruneOptions, options).keep_days)

    def export(self, file: str | os.PathLike[str]) -> Exported:
        """Write every version of every page as WARC."""
        from analysis.corpus.exporting import export

        return export(self.folders, file)

    def _workspace(self) -> workflows.Workspace:
        return workflows.Workspace(self.folders, self.scheduler)


def open_corpus(
    folders: Collection | Folder | Sequence[Folder] | None = None, *, scheduler: str | None = None
) -> Collection:
    """A corpus folder, or several as one. The default is `$YUKARI_CORPUS`, or `./corpus`. It need not exist yet."""
    if isinstance(folders, Collection):
        return Collection(folders.folders, scheduler or folders.scheduler)
    return Collection(tuple(os.path.abspath(os.path.expanduser(f)) for f in corpus_folders(folders)), scheduler)

"""Which list holds which key, as a sparse table. From here on an item is only a key: a name, or a pair."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from operator import attrgetter
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.page.model import PageInfo
from analysis.ranking.records import Form, FoundList, Item, PageLists

Numbers = NDArray[np.float64]
_TINY = np.finfo(float).tiny


class Sighting(NamedTuple, Generic[Item]):
    page: PageInfo
    found: FoundList[Item]
    original: PageInfo  # the first page with this part, of which the others are copies


class ListTable(Generic[Item]):
    """Lists with the same keys make one row, and a row's copies count once."""

    def __init__(self, pages: Sequence[PageLists[Item]]) -> None:
        self.pages = pages
        originals: dict[int, PageInfo] = {}
        rows: dict[frozenset[Item], list[Sighting[Item]]] = {}
        for page in pages:
            for found in page.lists:
                sighting = Sighting(page.page, found, originals.setdefault(found.signature, page.page))
                rows.setdefault(frozenset(found.names), []).append(sighting)
        self.sightings = list(rows.values())
        # In the order of the pages, which is the order that names with equal scores keep.
        listed = [seen[0].found.names for seen in self.sightings]
        self.keys = list(dict.fromkeys(chain.from_iterable(listed)))
        self.numbers = dict(zip(self.keys, count()))
        self.sizes = np.array([len(keys) for keys in listed], dtype=np.intp)
        self.entry_keys = np.fromiter(map(self.numbers.__getitem__, chain.from_iterable(listed)), np.intp)
        self.entry_rows = np.repeat(np.arange(len(listed)), self.sizes)
        self.trust = np.array([max(sighting.found.trust for sighting in seen) for seen in self.sightings])
        self.is_plain = np.array([any(_is_plain(one.found.form) for one in seen) for seen in self.sightings], bool)
        self.copies = np.array([len({sighting.original.id for sighting in seen}) for seen in self.sightings])
        lists = [found for page in pages for found in page.lists]
        self.titles = self.marks(_always(attrgetter("headers"), lists))
        self.odd = self.marks(_always(attrgetter("odd"), lists))
        order = {page.page.id: number for number, page in enumerate(pages)}
        self.sources = np.array([order[seen[0].original.id] for seen in self.sightings], dtype=np.intp)
        ballots = self.entry_keys * len(pages) + self.sources[self.entry_rows]
        by_ballot = np.argsort(ballots, kind="stable")
        self._by_ballot = by_ballot
        self._ballot_starts = np.flatnonzero(np.diff(ballots[by_ballot], prepend=-1))
        self._ballot_keys = self.entry_keys[by_ballot][self._ballot_starts]

    def marks(self, keys: Iterable[Item]) -> Numbers:
        """By key: 1 for these, and 0 for the others."""
        marks = np.zeros(len(self.keys))
        marks[[self.numbers[key] for key in keys if key in self.numbers]] = 1
        return marks

    def best_forms(self, weights: Form) -> Numbers:
        """By row: the features of the best form that any page gives it."""
        forms = np.array([sighting.found.form for seen in self.sightings for sighting in seen], float)
        counts = list(map(len, self.sightings))
        order = np.lexsort((forms @ weights, np.repeat(np.arange(len(counts)), counts)))
        return forms[order[np.cumsum(counts) - 1]]

    def row_sums(self, by_key: Numbers) -> Numbers:
        return np.bincount(self.entry_rows, by_key[self.entry_keys], len(self.sizes)).astype(float)

    def key_sums(self, by_entry: Numbers) -> Numbers:
        return np.bincount(self.entry_keys, by_entry, len(self.keys)).astype(float)

    def key_maxima(self, by_row: Numbers) -> Numbers:
        return _highest(self.entry_keys, by_row[self.entry_rows])

    def votes(self, by_entry: Numbers) -> Numbers:
        """Like `key_sums`, but a page votes once for a key, with the best of its lists that hold the key."""
        best = np.maximum.reduceat(by_entry[self._by_ballot], self._ballot_starts)
        return np.bincount(self._ballot_keys, best, len(self.keys)).astype(float)

    def shared_within_pages(self, by_row: Numbers) -> Numbers:
        """Scaled so that each page's lists together weigh what its best one did."""
        totals = np.bincount(self.sources, by_row)
        return by_row * (_highest(self.sources, by_row) / np.maximum(totals, _TINY))[self.sources]

    def against_best_of_part(self, by_row: Numbers) -> Numbers:
        """Each value as a share of the highest among the lists that were cut from the same part of a page."""
        parts = np.unique([seen[0].found.signature for seen in self.sightings], return_inverse=True)[1]
        return by_row / np.maximum(_highest(parts, by_row), _TINY)[parts]

    def rows_of(self, numbers: Sequence[int], weights: Numbers) -> list[tuple[int, ...]]:
        """For each of these keys, the rows that hold it, heaviest first."""
        entries = np.flatnonzero(np.isin(self.entry_keys, numbers, kind="table"))
        entries = entries[np.lexsort((-weights[self.entry_rows[entries]], self.entry_keys[entries]))]
        keys, rows = self.entry_keys[entries], tuple(self.entry_rows[entries].tolist())
        bounds = zip(*(np.searchsorted(keys, numbers, side).tolist() for side in ("left", "right")), strict=True)
        return [rows[start:end] for start, end in bounds]


def _is_plain(form: Form) -> bool:
    """Whether it is whole lines under one title, and not a column, a part or running text."""
    return bool(form.whole_lines) and not (form.table_column or form.log_titles or form.part)


def _highest(groups: NDArray[np.intp], values: Numbers) -> Numbers:
    highest = np.zeros(groups.max() + 1)
    np.maximum.at(highest, groups, values)
    return highest


def _always(doubted: Callable[[FoundList[Item]], frozenset[Item]], lists: Sequence[FoundList[Item]]) -> set[Item]:
    """The keys that every list which holds them has this doubt about."""
    keys: set[Item] = set().union(*map(doubted, lists))
    for found in lists:
        keys -= (found.names.keys() & keys) - doubted(found)
    return keys

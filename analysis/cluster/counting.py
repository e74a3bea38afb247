"""Passages to matrices: for each view, a row a pair or a name, and a column a feature."""

import json
import marshal
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse

from analysis.cluster.features import Feature, Named
from analysis.cluster.matrices import membership
from analysis.cluster.passages import Passage, Reading
from analysis.cluster.windows import Window, window_of
from analysis.corpus.caches import open_cache
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.terminal import progress
from analysis.workers import batches

Describe = Callable[[Passage, Window, Sequence[Named]], Iterator[Feature]]
Subject = tuple[Sequence[Named], Sequence[Passage]]  # the names of a pair, or one name; and its passages
Row = dict[str, dict[str, float]]  # view, feature, sum

_BATCH_CHARACTERS = 100_000  # a task large enough to repay sending it to a worker
_CACHE_FILE = Path(TREES_FOLDER, "rows.sqlite")
_CACHE_TABLE = "rows (subject TEXT PRIMARY KEY, key BLOB, row TEXT)"  # one a subject, so that it does not grow weekly


@dataclass(frozen=True, slots=True)
class Counts:
    matrix: sparse.csr_array
    columns: list[str]

    def merged(self, key: Callable[[str], str]) -> "Counts":
        """One column a key, under its commonest spelling. Headlines in capitals do not decide it."""
        totals = self.matrix.sum(axis=0).tolist()
        ranked = sorted(range(len(totals)), key=lambda n: (self.columns[n].isupper(), -totals[n], self.columns[n]))
        numbers: dict[str, int] = {}
        columns: list[str] = []
        targets = np.zeros(len(totals), int)
        for column in ranked:
            targets[column] = number = numbers.setdefault(key(self.columns[column]), len(numbers))
            if number == len(columns):
                columns.append(self.columns[column])
        return Counts(sparse.csr_array(self.matrix @ membership(targets, len(columns)).T), columns)


def row_of(features: Iterable[Feature]) -> Row:
    """The features' strengths, summed."""
    row: Row = defaultdict(lambda: defaultdict(float))
    for view, name, strength in features:
        row[view][name] += strength
    return {view: dict(sums) for view, sums in row.items()}


def views_of(rows: Iterable[Row], count: int) -> dict[str, Counts]:
    """A matrix for each view, of `count` rows. A view that no row has is an empty matrix."""
    features: dict[str, dict[str, int]] = defaultdict(dict)
    entries: dict[str, tuple[array[float], array[int], array[int]]] = defaultdict(
        lambda: (array("f"), array("i"), array("i"))
    )
    for number, row in enumerate(rows):
        for view, sums in row.items():
            (values, row_numbers, columns), known = entries[view], features[view]
            values.extend(sums.values())
            row_numbers.extend([number] * len(sums))
            columns.extend([known.setdefault(feature, len(known)) for feature in sums])
    views = defaultdict(lambda: Counts(sparse.csr_array((count, 0), dtype=np.float32), []))
    for view, (values, *places) in entries.items():
        views[view] = Counts(sparse.csr_array((values, places), (count, len(features[view]))), list(features[view]))
    return views


def count(
    corpus: Corpus,
    describe: Describe,
    names: Iterable[Sequence[Named]],
    passages: Sequence[Sequence[Passage]],
    reading: Reading,
    stamp: str,
) -> tuple[dict[str, Counts], list[list[Passage]]]:
    """The views, and for each row the passages whose names proved close enough.

    A row is counted again only when its passages have changed. `stamp` stands for `describe`.
    """
    subjects = list(zip(names, passages, strict=True))
    work = partial(_describe_all, describe, reading)
    used: list[list[Passage]] = []

    def rows() -> Iterator[Row]:
        for counted, own in zip(_cached_rows(corpus, work, subjects, stamp + reading.stamp()), passages, strict=True):
            row, numbers = json.loads(counted)
            used.append([own[number] for number in numbers])
            yield row

    return views_of(rows(), len(passages)), used


def _cached_rows(
    corpus: Corpus, work: Callable[[list[Subject]], list[str]], subjects: list[Subject], stamp: str
) -> list[str]:
    rows, new = ["[{}, []]"] * len(subjects), {}
    # Rows hold the pages' words, which removing a page from another folder would leave behind.
    path = corpus.stores[0].folder / _CACHE_FILE if len(corpus.stores) == 1 else Path(":memory:")
    with closing(open_cache(path, _CACHE_TABLE)) as cache:
        for number, (names, passages) in enumerate(subjects):
            if not passages:
                continue
            subject = ascii(([named.name for named in names], bool(passages[0].pieced)))
            key = blake2b(marshal.dumps((stamp, *map(tuple, names), *(p[1:] for p in passages)), 2)).digest()[:16]
            new[number] = subject, key
            with suppress(sqlite3.DatabaseError):
                for (row,) in cache.execute("SELECT row FROM rows WHERE subject = ? AND key = ?", (subject, key)):
                    rows[number] = row
                    del new[number]
        waiting = (subjects[number] for number in new)
        tasks = batches(waiting, lambda subject: sum(len(passage.text) for passage in subject[1]), _BATCH_CHARACTERS)
        with progress("Counting words", len(new), "rows") as advance:
            for number, row in zip(new, chain.from_iterable(corpus.map(work, tasks)), strict=True):
                rows[number] = row
                advance(1)
        with suppress(sqlite3.DatabaseError), cache:
            cache.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", ((*new[n], rows[n]) for n in new))
    return rows


def _describe_all(describe: Describe, reading: Reading, subjects: list[Subject]) -> list[str]:
    """For each subject, as JSON, its row and the numbers of the passages that were used."""
    described = []
    for names, passages in subjects:
        features: list[Feature] = []
        numbers = []
        for number, passage in enumerate(passages):
            if window := window_of(passage, reading):
                features += describe(passage, window, names)
                numbers.append(number)
        described.append(json.dumps((row_of(features), numbers), separators=(",", ":")))
    return described

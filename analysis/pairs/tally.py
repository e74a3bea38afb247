"""The meetings of a whole corpus, in a temporary database that spills to disk, so that memory stays bounded."""

import math
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from analysis.page.packing import Spans
from analysis.records.given import Pair

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -131072;
CREATE TABLE meetings (
    a, b, passage, closeness, page, start, end, later_start, later_end, PRIMARY KEY (a, b, passage)
) WITHOUT ROWID;
CREATE TABLE pairs (a, b, weight);
CREATE TABLE names (key PRIMARY KEY, weight) WITHOUT ROWID;
"""


class Weighed(NamedTuple):
    left: str
    right: str
    weight: float
    left_weight: float  # of all the pairs that the left name is in
    right_weight: float


class Totals(NamedTuple):
    weight: float  # of the names on one side
    choices: int  # names on the smaller side
    pages: int


class Tally:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self.close = self._db.close

    def add(self, page_id: int, meetings: Sequence[Sequence[object]]) -> None:
        """A passage counts for the first page that brings it."""
        if meetings:
            self._db.executemany(f"INSERT OR IGNORE INTO meetings VALUES (?,?,?,?,{page_id:d},?,?,?,?)", meetings)

    def forget(self, pairs: Collection[Pair], names: Collection[str]) -> int:
        """Returns how many meetings went."""
        before = self._db.total_changes
        self._db.executemany("DELETE FROM meetings WHERE a = ? AND b = ?", [*pairs, *(pair[::-1] for pair in pairs)])
        if names:
            self._db.create_function("unwanted", 1, names.__contains__)
            self._db.execute("DELETE FROM meetings WHERE unwanted(a) OR unwanted(b)")
        return self._db.total_changes - before

    def weigh(self, within_one_list: bool) -> Totals:
        """Each page votes for a pair with its closest meeting; further meetings there add only logarithmically."""
        # Whole numbers, whose sum does not depend on the order in which the pages were stored.
        self._db.create_function("vote", 2, lambda best, total: round(1e6 * best * (1 + math.log(total / best))))
        self._db.executescript("""
            INSERT INTO pairs SELECT a, b, sum(vote) FROM (
                SELECT a, b, vote(max(closeness), sum(closeness)) AS vote FROM meetings GROUP BY a, b, page
            ) GROUP BY a, b;
            INSERT INTO names SELECT a, sum(weight) FROM (
                SELECT a, weight FROM pairs UNION ALL SELECT b, weight FROM pairs
            ) GROUP BY a
        """)
        if within_one_list:
            side = "SELECT total(weight) / 1e6, count(*) FROM names"
        else:
            side = "SELECT total(weight) / 1e6, min(count(DISTINCT a), count(DISTINCT b)) FROM pairs"
        weight, choices = self._db.execute(side).fetchone()
        return Totals(weight, choices, *self._db.execute("SELECT count(DISTINCT page) FROM meetings").fetchone())

    def pairs(self) -> Iterator[Weighed]:
        query = """SELECT a, b, pairs.weight / 1e6, one.weight / 1e6, other.weight / 1e6
            FROM pairs JOIN names AS one ON one.key = a JOIN names AS other ON other.key = b"""
        return map(Weighed._make, self._db.execute(query))

    def closest(self, pair: Pair, pages: int) -> list[tuple[int, Spans]]:
        """The pair's best pages, each with the spans of its closest meeting there."""
        query = """SELECT max(closeness), page, start, end, later_start, later_end
            FROM meetings WHERE a = ?1 AND b = ?2 OR a = ?2 AND b = ?1
            GROUP BY page ORDER BY 1 DESC, passage LIMIT ?3"""
        return [(row[1], (row[2:4], row[4:])) for row in self._db.execute(query, (*pair, pages))]

    def pages_of(self, pairs: Iterable[Pair]) -> set[int]:
        """Every page on which one of the pairs meets."""
        query = "SELECT page FROM meetings WHERE a = ?1 AND b = ?2 OR a = ?2 AND b = ?1"
        return {page for pair in pairs for (page,) in self._db.execute(query, pair)}

"""The meetings of a whole corpus, in a temporary database that spills to disk, so that memory stays bounded."""

import math
import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from analysis.pairs.meetings import Findings, Meeting
from analysis.results import Pair

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -131072;
CREATE TABLE meetings (
    a, b, passage, closeness, page, start, end, later_start, later_end, PRIMARY KEY (a, b, passage)
) WITHOUT ROWID;
CREATE TABLE spellings (key, spelling, count, PRIMARY KEY (key, spelling)) WITHOUT ROWID;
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
    weight: float
    left_names: int
    right_names: int
    pages: int


class Tally:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self.close = self._db.close

    def add(self, findings: Findings) -> None:
        """A passage counts for the first page that brings it."""
        self._db.executemany("INSERT OR IGNORE INTO meetings VALUES (?,?,?,?,?,?,?,?,?)", findings.meetings)
        self._db.executemany(
            "INSERT INTO spellings VALUES (?,?,?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
            ((*spelled, count) for spelled, count in findings.spellings.items()),
        )

    def forget(self, pairs: Collection[Pair], names: Collection[str]) -> None:
        self._db.executemany("DELETE FROM meetings WHERE a = ? AND b = ?", [*pairs, *(pair[::-1] for pair in pairs)])
        if names:
            self._db.create_function("unwanted", 1, names.__contains__)
            self._db.execute("DELETE FROM meetings WHERE unwanted(a) OR unwanted(b)")

    def weigh(self) -> Totals:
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
        query = """SELECT total(weight) / 1e6, count(DISTINCT a), count(DISTINCT b),
            (SELECT count(DISTINCT page) FROM meetings) FROM pairs"""
        return Totals(*self._db.execute(query).fetchone())

    def pairs(self) -> Iterator[Weighed]:
        query = """SELECT a, b, pairs.weight / 1e6, one.weight / 1e6, other.weight / 1e6
            FROM pairs JOIN names AS one ON one.key = a JOIN names AS other ON other.key = b"""
        return map(Weighed._make, self._db.execute(query))

    def closest(self, pair: Pair, pages: int) -> list[Meeting]:
        """The pair's closest meeting on each of its best pages."""
        query = """SELECT a, b, passage, max(closeness), page, start, end, later_start, later_end
            FROM meetings WHERE a = ? AND b = ? GROUP BY page ORDER BY 4 DESC, passage LIMIT ?"""
        return list(map(Meeting._make, self._db.execute(query, (*pair, pages))))

    def commonest_spelling(self, key: str) -> str:
        query = "SELECT spelling FROM spellings WHERE key = ? ORDER BY count DESC, spelling LIMIT 1"
        return self._db.execute(query, (key,)).fetchone()[0]

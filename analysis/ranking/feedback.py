"""What a review's marks say about the names that are not marked, and which answers would say most.

Names are alike if they share lists, stand close in them, or are written alike. A ridge regression on those features
carries each mark's surprise over to its like. Read as a Gaussian process, it also says what is still unknown.
`benchmarks/expand_review.py` measures both.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analysis.ranking.consensus import Ranking
from analysis.ranking.parameters import FITTED
from analysis.ranking.rows import spellings_in
from analysis.ranking.table import ListTable, Numbers
from analysis.records.results import Candidate
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

QUESTIONS = 5
_NOISE = 0.3  # the variance that a name has of its own, where all that it shares with others has 1
_STRETCH = 8  # items of a list that count as standing close
_MOST_LOWERED = 0.5  # a wrong name among the best is more often a stray than a sign of a wrong list
_SUREST = 0.9  # even the best list has strays
_MOST_COMPARED = 300  # of the doubtful names, and of the marked ones, in choosing questions


def corrected(table: ListTable[str], right: Collection[str], wrong: Collection[str], ranking: Ranking) -> Numbers:
    """The scores plus X w, where w minimises |X_marked w - (mark - score)|² + noise |w|².

    The seeds are among the `right` keys. They hold up their lists, so that one stray does not sink them.
    """
    from scipy.sparse.linalg import lsqr

    is_right = table.marks(right)
    marked = np.flatnonzero(is_right + table.marks(wrong))
    surprise = np.maximum(is_right - ranking.scores, -_MOST_LOWERED)[marked]
    features = _features(table, ranking.weights)
    weights = lsqr(features[marked], surprise, damp=_NOISE**0.5)[0]
    # Never to zero, which would drop a name from the ranking.
    return np.clip(ranking.scores + features @ weights, ranking.scores / 10, 1)


def questions(table: ListTable[str], weights: Numbers, rows: Sequence[Candidate], known: Collection[str]) -> list[str]:
    """The names whose answers would teach most. `known` are the keys of the seeds and of the marked names.

        worth(a) = doubt(a) * sqrt(1 + sum over b of doubt(b) * covariance(a, b) ** 2 / (variance(a) + noise))

    Each question is taken as answered before the next is chosen, so that they are not all about one list.
    """
    by_key = {key_of(row.name): row for row in most_doubtful(rows, known)[:_MOST_COMPARED]}
    keys = [key for key in by_key if key in table.numbers]
    answered = np.flatnonzero(table.marks(known))[:_MOST_COMPARED]
    features = _features(table, weights)[[*(table.numbers[key] for key in keys), *answered]]
    covariance = (features @ features.T).toarray()
    for number in range(len(keys), len(covariance)):
        covariance = _given(covariance, number)
    covariance, doubts = covariance[: len(keys), : len(keys)], np.array([_doubt(by_key[key]) for key in keys])
    chosen = []
    for _ in range(min(QUESTIONS, len(keys))):
        reach = np.maximum(covariance, 0) ** 2 @ doubts / (covariance.diagonal() + _NOISE)
        best = int(np.argmax((doubts * np.sqrt(1 + reach)).round(9)))
        chosen.append(by_key[keys[best]].name)
        before, covariance = covariance.diagonal(), _given(covariance, best)
        doubts *= covariance.diagonal() / before
        doubts[best] = -1e-9
    return chosen


def most_doubtful(rows: Sequence[Candidate], known: Collection[str]) -> list[Candidate]:
    return sorted((row for row in rows if key_of(row.name) not in known), key=_doubt, reverse=True)


def _doubt(row: Candidate) -> float:
    """The chance that it is on the wrong side of the cut."""
    chance = _SUREST * row.score**FITTED.chance_power
    return 1 - chance if row.member else chance


def _given(covariance: Numbers, known: int) -> Numbers:
    return covariance - np.outer(covariance[known], covariance[known]) / (covariance[known, known] + _NOISE)


def _features(table: ListTable[str], weights: Numbers) -> "csr_array":
    """A row for each key, of length 1: its lists, its stretches of them, and its spelling, which count alike."""
    from scipy.sparse import hstack

    keys, rows = table.entry_keys, table.entry_rows
    by_entry = (weights[rows] / weights.max() + 1e-9) ** 0.25  # so that light lists still tell names apart
    places = np.arange(len(rows)) - (np.cumsum(table.sizes) - table.sizes)[rows]
    # Two grids of stretches that overlap by half, so that neighbours always share one.
    stretches = [((places + half * _STRETCH // 2) // _STRETCH * len(table.sizes) + rows) * 2 + half for half in (0, 1)]
    names, numbers = spellings_in(table), dict[tuple[int, object], int]()
    traits = [numbers.setdefault(trait, len(numbers)) for key in table.keys for trait in enumerate(_traits(names[key]))]
    owners = np.repeat(np.arange(len(table.keys)), len(traits) // len(table.keys))
    parts = [
        _unit_rows(keys, rows, by_entry),
        _unit_rows(np.tile(keys, 2), np.concatenate(stretches), np.tile(by_entry, 2)),
        _unit_rows(owners, np.array(traits), np.ones(len(traits))),
    ]
    return hstack(parts, format="csr") / len(parts) ** 0.5


def _unit_rows(rows: NDArray[np.intp], columns: NDArray[np.intp], values: Numbers) -> "csr_array":
    from scipy.sparse import csr_array

    lengths = np.sqrt(np.bincount(rows, values**2))
    return csr_array((values / lengths[rows], (rows, np.unique(columns, return_inverse=True)[1])))


def _traits(name: str) -> tuple[object, ...]:
    """How it starts and ends, its length, and its script or case."""
    if is_unspaced(name):
        return name[:2], name[-1], name[-2:], (min(len(name) // 3, 4), name[0] >= "一")
    words = name.split() or [name]
    return words[0], words[-1], min(len(words), 4), (name[0].isupper(), name.isupper(), any(map(str.isdigit, name)))

"""Counts to one vector a pair."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.matrices import holders, membership, scaled, unit_rows

# Each view's share of a vector's length. Those that start with "name" describe one name, and are taken for both.
VIEW_WEIGHTS = {
    "words": 1.1,
    "edges": 0.3,
    "patterns": 0.3,
    "name attached": 0.7,
    "name edges": 0.3,
    "name form": 0.25,
    "name type": 0.4,
}
_DAMPING = 0.6
_SLACK = 0.1
_TINY_JOB = 20
_PRIOR_CHANCES = 4
_STEADINESS = 0.45
_VERY_STRONG = 0.5
_SAME_NAME_SUPPORT = 0.5
_HALF_AT_SUPPORT = 5
_LEAST_SUPPORT = 0.005
_IDF_SMOOTHING = 0.1
_FEWEST_PAGES_TO_PRUNE = 10


def published_weights(words: Counts, spread: np.ndarray, pages: int) -> sparse.csr_array:
    """tf × log((pages + 1) / df), without words that are in one page only or in more than half of them.

    The paper gives no cut-offs. With a handful of pages these would leave nothing, so there none applies.
    """
    usable = (spread >= 2) & (spread <= pages / 2) if pages >= _FEWEST_PAGES_TO_PRUNE else True
    return scaled(words.matrix, columns=usable * np.log((pages + 1) / np.maximum(spread, 1)))


def joined_views(views: Mapping[str, sparse.csr_array], names: np.ndarray) -> sparse.csr_array:
    """Each view's mean strengths, damped, weighed and brought to its share. `names` has each pair's two numbers."""
    blocks = [
        unit_rows(_with_idf(supported(views[view], names, view == "words")), _SLACK) * weight
        for view, weight in VIEW_WEIGHTS.items()
    ]
    vectors = unit_rows(sparse.hstack(blocks, format="csr"))
    # A feature of one pair has set that pair's length. Only in a tiny job is it needed to keep the pair apart.
    return vectors[:, np.flatnonzero(holders(vectors) > (len(names) > _TINY_JOB))]


def steadiness(holding: sparse.csr_array, passages: np.ndarray) -> np.ndarray:
    """A relation's word comes back in the pair's other passages, and the day's topic or a turn of phrase does not."""
    again = (holding * holding).sum(axis=0) - holding.sum(axis=0)
    chances = np.maximum(passages - 1, 0) @ holding
    usual = (again.sum() + 1) / (chances.sum() + 1)
    return ((again + _PRIOR_CHANCES * usual) / (chances + _PRIOR_CHANCES) / usual) ** _STEADINESS


def supported(strengths: sparse.csr_array, names: np.ndarray, in_windows: bool = True) -> sparse.csr_array:
    """A relation's features are strong in several pairs that have different names.

    Every 首相 may be 日本's, so a word that is very strong in the windows of several pairs counts as well.
    """
    damped = strengths.power(_DAMPING)
    support = np.minimum(_support(damped, names[:, 0]), _support(damped, names[:, 1]))
    support += max(_LEAST_SUPPORT, 8 / len(names) ** 2 if len(names) <= _TINY_JOB else 0)
    if in_windows:
        excess = damped.copy()
        excess.data = (excess.data - _VERY_STRONG).clip(0)
        support += _SAME_NAME_SUPPORT * _support(excess, np.arange(len(names)))
    return scaled(damped, columns=np.sqrt(support / (support + _HALF_AT_SUPPORT)))


def _with_idf(strengths: sparse.csr_array) -> sparse.csr_array:
    share = holders(strengths) / (strengths.shape[0] + 1)
    return scaled(strengths, columns=np.log((1 + _IDF_SMOOTHING) / (share + _IDF_SMOOTHING)) / -np.log(_IDF_SMOOTHING))


def _support(strengths: sparse.csr_array, names: np.ndarray) -> np.ndarray:
    """Each feature's strength, summed over the names, without the name that has most of it."""
    pairs_of = membership(names)
    by_name = scaled(pairs_of, rows=1 / np.maximum(pairs_of.sum(axis=1), 1)) @ strengths
    strongest = np.zeros(strengths.shape[1])
    np.maximum.at(strongest, by_name.indices, by_name.data)
    return np.maximum(by_name.sum(axis=0) - strongest, 0)

"""After the cut, each pair settles in the group that best explains its features."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, point_columns, unit_rows
from analysis.cluster.tree import affinities

_MOST_GROUPS = 200  # the model is dense in groups × features, and more groups are too small to estimate it from
_ROUNDS, _CONVERGED = 60, 0.01  # at most; it ends sooner once no pair's share of a group changes by this much
_SHARPNESS = 1.5  # a unit vector counts as few words, so at 1 pairs stay undecided and small groups dissolve
_CONCENTRATION = 20  # of the points around their group's direction, as in a von Mises-Fisher distribution
_BACKGROUND = 0.2  # smoothing: each group gets this much of an average group's features
_CONFIRMED_WEIGHT = 2.0  # a pair that is known to belong shapes its group more than one that is guessed to
_INERTIA = 1.0  # log odds: the user has seen these groups, so a pair leaves its own only for a clearly better one


@dataclass(frozen=True, slots=True)
class Constraints:
    """What a review, or the last run, has decided."""

    confirmed: dict[int, int]  # a pair, and its group
    barred: list[tuple[int, int]]  # a pair, and a group that it may not join

    def __bool__(self) -> bool:
        return bool(self.confirmed or self.barred)


_FREE = Constraints({}, [])


def settle(
    vectors: sparse.csr_array, groups: np.ndarray, constraints: Constraints = _FREE, rounds: int = _ROUNDS
) -> np.ndarray:
    """EM for a mixture of multinomials, and of directions for any points, from the given groups.

    They must obey the constraints. A merge in the tree is never undone, so without this an early mistake would stay.
    """
    count = groups.max() + 1
    if not 1 < count <= _MOST_GROUPS or not vectors.nnz:
        return groups
    penalties, weights = _penalties_and_weights(vectors, groups, constraints)
    is_point = point_columns(vectors)
    vectors, points = vectors[:, ~is_point], vectors[:, is_point].toarray()
    has_point = points.any(axis=1)
    background = (_BACKGROUND * vectors.sum(axis=0) / count + 1e-9).astype(np.float32)[:, None]
    shares, by_feature = membership(groups).T.toarray(), vectors.T.tocsr()
    for _ in range(rounds):
        sums = by_feature @ (shares * weights) + background
        fit = _SHARPNESS * (vectors @ np.log(sums / sums.sum(axis=0))) + penalties
        # A group of pairs that have no points has no direction, or it would take that of any stray.
        pointed = (has_point @ (shares * weights)) / ((shares * weights).sum(axis=0) + 1e-9)
        fit += _CONCENTRATION * pointed * (points @ unit_rows((shares * weights).T @ points).T)
        previous, shares = shares, np.exp(fit - fit.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        if np.abs(shares - previous).max() < _CONVERGED:
            break
    return shares.argmax(axis=1)


def _penalties_and_weights(
    vectors: sparse.csr_array, groups: np.ndarray, constraints: Constraints
) -> tuple[np.ndarray, np.ndarray]:
    """What is added to each pair's fit to each group, and how much each pair shapes its group."""
    penalties = np.zeros((len(groups), groups.max() + 1), np.float32)
    weights = np.ones((len(groups), 1), np.float32)
    for pair, group in constraints.barred:
        penalties[pair, group] = -np.inf
        # A pair that was only turned out of a group may fit none, so it neither shapes one nor draws others to it.
        weights[pair] = 0
    weights[list(constraints.confirmed)] = _CONFIRMED_WEIGHT
    penalties[:, np.bincount(groups, weights[:, 0]) == 0] = -np.inf
    penalties[np.arange(len(groups)), groups] = _INERTIA if constraints else 0
    # Each group keeps its most typical pair, so none is emptied.
    order = np.lexsort((-affinities(vectors, groups)[0], groups))
    held = [*order[np.unique(groups[order], return_index=True)[1]], *constraints.confirmed]
    penalties[held] = -np.inf
    penalties[held, groups[held]] = 0
    return penalties, weights

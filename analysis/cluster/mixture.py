"""After the cut, each pair settles in the group that best explains its features."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, unit_rows
from analysis.cluster.tree import Merges, affinities, ward_linkage

MOST_GROUPS = 200
_ROUNDS = 60
_SHARPNESS = 1.5
_BACKGROUND = 0.2
_CONFIRMED_WEIGHT = 2.0
_INERTIA = 1.0
_GROUPS_A_DIMENSION = 1.5
_OWN_SHARE = 0.6


@dataclass(frozen=True, slots=True)
class Constraints:
    """What a review has decided."""

    confirmed: dict[int, int]  # a pair, and its group
    barred: list[tuple[int, int]]  # a pair, and a group that it may not join

    def __bool__(self) -> bool:
        return bool(self.confirmed or self.barred)


_FREE = Constraints({}, [])


def settled_tree(vectors: sparse.csr_array, points: np.ndarray) -> Merges:
    """Ward's tree, once each point is drawn towards the small group in which it settles."""
    groups = settle(vectors, ward_linkage(points).cut(round(_GROUPS_A_DIMENSION * points.shape[1])))
    centres = unit_rows(membership(groups) @ points)
    return ward_linkage(unit_rows(np.hstack([_OWN_SHARE * points, centres[groups]])).round(6))


def settle(
    vectors: sparse.csr_array, groups: np.ndarray, constraints: Constraints = _FREE, rounds: int = _ROUNDS
) -> np.ndarray:
    """EM for a mixture of multinomials, from the given groups, which must obey the constraints.

    A merge in the tree is never undone, so without this an early mistake would stay.
    """
    count = groups.max() + 1
    if not 1 < count <= MOST_GROUPS or not vectors.nnz:
        return groups
    penalties, weights = _penalties_and_weights(vectors, groups, constraints)
    background = (_BACKGROUND * vectors.sum(axis=0) / count + 1e-9).astype(np.float32)[:, None]
    shares, by_feature = membership(groups).T.toarray(), vectors.T.tocsr()
    for _ in range(rounds):
        sums = by_feature @ (shares * weights) + background
        fit = _SHARPNESS * (vectors @ np.log(sums / sums.sum(axis=0))) + penalties
        previous, shares = shares, np.exp(fit - fit.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        if np.abs(shares - previous).max() < 0.01:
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
    # The user has seen these groups, so a pair leaves its own only for a clearly better one.
    penalties[np.arange(len(groups)), groups] = _INERTIA if constraints else 0
    # Each group keeps its most typical pair, so none is emptied.
    order = np.lexsort((-affinities(vectors, groups)[0], groups))
    held = [*order[np.unique(groups[order], return_index=True)[1]], *constraints.confirmed]
    penalties[held] = -np.inf
    penalties[held, groups[held]] = 0
    return penalties, weights

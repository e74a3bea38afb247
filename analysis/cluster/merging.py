"""The tree of `auto`, from small, pure groups; and its best cut into so many clusters."""

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, row_blocks, unit_rows
from analysis.cluster.mixture import settle
from analysis.cluster.tree import MOST_CHOSEN, Merges, sample, silhouette, ward_linkage

_MOST_LEAVES = 2_000  # their distances take 16 MB, and a larger sample finds no more relations
# About as many small groups as there may be relations, or more. Several tries, since chance moves the edges of each.
_GROUPS_A_DIMENSION = (0.7, 1, 1.4, 2, 2.8)
_OWN_SHARE = 0.3  # a point beside its small groups' centre: enough to order the pairs within them, not to leave them
_SPARE = 0.5  # of the clusters asked for: so many more are made, and merged again
_SIZE_POWER = 0.3  # Ward's method has 1 here, and so would rather split a common relation than keep two rare ones apart


def settled_tree(vectors: sparse.csr_array, points: np.ndarray) -> Merges:
    """Ward's tree, once each point is drawn towards the small groups in which it settles.

    In a large job a sample makes the tree, and every other pair joins its nearest leaf.
    """
    chosen = sample(len(points), _MOST_LEAVES)
    leaves = np.empty(len(points), int)
    for block in row_blocks(len(points), len(chosen)):
        leaves[block] = (points[block] @ points[chosen].T).argmax(axis=1)
    leaves[chosen], points = np.arange(len(chosen)), points[chosen]

    vectors, rough, centres = vectors[chosen], ward_linkage(points), []
    for share in _GROUPS_A_DIMENSION:
        groups = settle(vectors, rough.cut(round(share * points.shape[1])))
        centres.append(unit_rows(membership(groups) @ points)[groups])
    return ward_linkage(unit_rows(_OWN_SHARE * points + np.mean(centres, axis=0)).round(6))._replace(leaves=leaves)


def settled_groups(vectors: sparse.csr_array, merges: Merges, count: int) -> np.ndarray:
    """The cut, or a finer one whose closest groups are merged, whichever has the better silhouette once settled."""
    plain = settle(vectors, merges.cut(count))
    if not 1 < count <= MOST_CHOSEN:
        return plain
    finer = settle(vectors, merges.cut(count + max(2, int(_SPARE * count))))
    merged = settle(vectors, _merged(vectors, finer, count))
    return max(plain, merged, key=lambda groups: round(silhouette(vectors, groups), 6))


def _merged(vectors: sparse.csr_array, groups: np.ndarray, count: int) -> np.ndarray:
    """Groups of m and n pairs cost the squared distance of their centres, times (mn / (m + n)) ** 0.3."""
    sums = membership(groups) @ vectors
    products = (sums @ sums.T).toarray().astype(float)
    while len(products) > count:
        sizes, (ones, others) = np.bincount(groups), np.triu_indices(len(products), 1)
        means, m, n = products / np.outer(sizes, sizes), sizes[ones], sizes[others]
        distances = means[ones, ones] + means[others, others] - 2 * means[ones, others]
        cheapest = (distances * (m * n / (m + n)) ** _SIZE_POWER).round(6).argmin()
        targets = np.arange(len(products))
        targets[others[cheapest]] = ones[cheapest]
        targets = np.unique(targets, return_inverse=True)[1]
        groups, products = targets[groups], membership(targets) @ products @ membership(targets).T
    return groups

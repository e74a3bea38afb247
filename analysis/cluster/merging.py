"""The tree of `auto`: small, pure groups first, and then Ward's merges between them."""

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, row_blocks, unit_rows
from analysis.cluster.mixture import settle
from analysis.cluster.tree import Merges, sample, ward_linkage

_MOST_LEAVES = 2_000  # their distances take 16 MB, and a larger sample finds no more relations
# About as many small groups as there may be relations, or more. Several tries, since chance moves the edges of each.
_GROUPS_A_DIMENSION = (0.7, 1, 1.4, 2, 2.8)
_OWN_SHARE = 0.3  # a point beside its small groups' centre: enough to order the pairs within them, not to leave them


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

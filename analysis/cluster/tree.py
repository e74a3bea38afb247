"""Vectors to a tree, and the tree to groups."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, row_blocks, squared_lengths, unit_rows

_EXACT_UP_TO = 500  # pairs; up to here an exact LSA takes no longer
_SPARE_DIRECTIONS, _ITERATIONS = 10, 4  # the usual values for a randomised SVD
_DIMENSIONS_A_ROOT = 0.7  # times √pairs: the rule of thumb √(n/2) for how many clusters n items hold
MOST_CHOSEN = 80  # clusters, which leaves each a few dozen of a tree's leaves
_COUNTS_TRIED = 60  # at even ratios, which takes in every count up to 18
# From so many clusters on the silhouette is almost flat, and a relation cut in two is better than two relations mixed.
_MANY = 10
_JUDGED_PAIRS = 4_000  # enough for a mean silhouette


class Merges(NamedTuple):
    leaves: np.ndarray  # each pair's leaf
    children: np.ndarray  # a row a merge, lowest first, numbered as in SciPy
    heights: np.ndarray  # from 0 to 1

    def cut(self, count: int) -> np.ndarray:
        """Each pair's group once the top merges are undone. Unlike SciPy's `fcluster`, ties do not confuse it."""
        size = len(self.children) + 1
        top = np.arange(2 * size - 1)
        for merge in reversed(range(size - min(count, size))):
            top[self.children[merge]] = top[size + merge]
        return np.unique(top[self.leaves], return_inverse=True)[1]

    def count_at(self, height: float) -> int:
        """How many groups a cut at this height gives."""
        return 1 + int((self.heights > height).sum())


def sample(rows: int, size: int) -> np.ndarray:
    """The same fair sample of row numbers on every run."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:size])


def dimensions_for(rows: float, bounds: tuple[int, int]) -> int:
    return int(np.clip(round(_DIMENSIONS_A_ROOT * rows**0.5), *bounds))


def latent(vectors: sparse.csr_array, dimensions: int) -> np.ndarray:
    """LSA: unit rows in the few directions that most pairs share, where words that go together are one."""
    if vectors.shape[0] <= _EXACT_UP_TO:
        values, axes = np.linalg.eigh((vectors @ vectors.T).toarray().astype(float))
        points = (axes * np.sqrt(values.clip(0)))[:, : -dimensions - 1 : -1]
    else:
        axes, values, _ = np.linalg.svd(vectors @ _main_directions(vectors, dimensions), full_matrices=False)
        points = (axes * values)[:, :dimensions]
    # Rounding hides the last bits, which differ between linear algebra libraries and would decide ties.
    return unit_rows(points.astype(float)).round(6)


def _main_directions(vectors: sparse.csr_array, count: int) -> np.ndarray:
    """A basis of the rows' `count` main directions and some spare ones, by Halko's randomised iteration."""
    basis = np.random.RandomState(0).normal(size=(vectors.shape[0], count + _SPARE_DIRECTIONS)).astype(vectors.dtype)
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(vectors @ (vectors.T @ basis))[0]
    return np.linalg.qr(vectors.T @ basis)[0]


def complete_linkage(vectors: sparse.csr_array) -> Merges:
    """The published tree. Heights are cosine distances."""
    rows = vectors.shape[0]
    distances = np.empty(rows * (rows - 1) // 2)
    filled = 0
    for block in row_blocks(rows, rows):
        for row, cosines in enumerate((vectors[block] @ vectors.T).toarray(), block.start):
            distances[filled : filled + rows - row - 1] = (1 - cosines[row + 1 :]).clip(0)
            filled += rows - row - 1
    return Merges(np.arange(rows), *_linkage(distances, "complete", rows))


def ward_linkage(points: np.ndarray) -> Merges:
    """Heights are shares of the top merge's."""
    from scipy.spatial.distance import pdist

    children, heights = _linkage(pdist(points), "ward", len(points))
    return Merges(np.arange(len(points)), children, heights / max(heights.max(initial=0), 1e-9))


def _linkage(distances: np.ndarray, method: str, leaves: int) -> tuple[np.ndarray, np.ndarray]:
    from scipy.cluster.hierarchy import linkage

    merges = linkage(distances, method) if leaves > 1 else np.zeros((0, 4))
    return merges[:, :2].astype(int), merges[:, 2]


def best_count(
    vectors: sparse.csr_array, merges: Merges, bonus: float = 0, slack: float = 0, most: int = MOST_CHOSEN
) -> int:
    """The k with the best mean silhouette plus bonus / √k, or among many the highest within `slack`."""
    rows = vectors.shape[0]
    if merges.count_at(1e-6) <= 2:
        return merges.count_at(1e-6)
    judged = sample(rows, _JUDGED_PAIRS)
    vectors, highest = vectors[judged], min(rows - 1, most)
    counts = np.unique(np.geomspace(2, highest, _COUNTS_TRIED).round()).astype(int).tolist()
    scores = {k: round(silhouette(vectors, merges.cut(k)[judged]) + bonus / k**0.5, 6) for k in counts}
    best = max(scores, key=scores.__getitem__)
    return max(k for k in scores if scores[k] >= scores[best] - slack) if best >= _MANY else best


def silhouette(vectors: sparse.csr_array, groups: np.ndarray) -> float:
    own, other, _ = affinities(vectors, groups)
    widths = (own - other) / np.maximum(1 - np.minimum(own, other), 1e-9)
    return float(np.where(np.bincount(groups)[groups] > 1, widths, 0).mean())


def affinities(vectors: sparse.csr_array, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's mean cosine with the rest of its group; the same for the best other group; and that group.

    A pair in group -1 is in none, and has 0 for the first.
    """
    members = membership(groups)
    sums, sizes = (members @ vectors).T.tocsr(), members.sum(axis=1)
    own, other, nearest = np.empty(len(groups)), np.empty(len(groups)), np.empty(len(groups), int)
    for block in row_blocks(len(groups), len(sizes)):
        totals, at_home = (vectors[block] @ sums).toarray(), groups[block, None] == np.arange(len(sizes))
        own[block] = totals.sum(axis=1, where=at_home)
        means = np.where(at_home, -1, totals / np.maximum(sizes, 1))
        other[block], nearest[block] = means.max(axis=1).clip(0), means.argmax(axis=1)
    return ((own - squared_lengths(vectors)) / np.maximum(sizes[groups] - 1, 1)).clip(0), other, nearest

"""The words that name a cluster, and those of each pair."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.matrices import best_columns, holders, membership, scaled
from analysis.text.fold import fold, is_unspaced
from analysis.text.terms import term_key

_LABELS = 5
_PAIR_WORDS = 3
_CANDIDATES = 40
# A phrase takes the place of its part where it accounts for this much of that part's weight.
_WHOLE_PHRASE = 0.7
_FAINTEST = 0.1
_LEAST_SHARE = 0.35
_ABOVE_EVEN_SHARE = 1.4


def published_labels(weights: Counts, groups: np.ndarray) -> list[tuple[str, ...]]:
    """The top words by tf-idf, with tf counted over the cluster."""
    totals = membership(groups) @ weights.matrix
    best = (best_columns(totals, group, _LABELS) for group in range(totals.shape[0]))
    return [tuple(weights.columns[column] for column, _ in columns) for columns in best]


def distinctive_labels(strengths: Counts, groups: np.ndarray) -> list[tuple[str, ...]]:
    """Phrases by their mean strength in the cluster, times the cluster's share of that strength over all clusters."""
    members, sizes = membership(groups), np.bincount(groups)
    means = scaled(members, rows=1 / sizes) @ strengths.matrix
    trust = members @ strengths.matrix.sign()
    size = np.repeat(sizes, np.diff(trust.indptr))
    # One pair's words do not name a cluster of several.
    trust.data = np.minimum(trust.data / np.minimum(size, 3), 1)
    totals = means.sum(axis=0)
    shares = scaled(means, columns=1 / np.maximum(totals, 1e-12))
    # A lone character, such as 県, says little unless this cluster alone has it.
    shares.data **= np.where([len(strengths.columns[column]) == 1 for column in shares.indices], 2, 1)
    scores = means * shares * trust
    least_share = max(_LEAST_SHARE, _ABOVE_EVEN_SHARE / len(sizes)) if len(sizes) > 1 else 0
    labels = []
    for group, columns in enumerate(_best_phrases(scores, means, strengths, _LABELS)):
        # What other clusters have as much is no label. The first stays, since one relation may have been cut in two.
        own = [column for column in columns[1:] if means[group, column] > least_share * totals[column]]
        labels.append(tuple(strengths.columns[column] for column in columns[:1] + own))
    return labels


def pair_words(strengths: Counts) -> list[tuple[str, ...]]:
    best = _best_phrases(strengths.matrix, strengths.matrix, strengths, _PAIR_WORDS)
    return [tuple(strengths.columns[column] for column in columns) for columns in best]


def without_names(strengths: Counts, names: Sequence[Sequence[str]]) -> Counts:
    spellings = {fold(spelling) for name in names for spelling in name}
    usable = np.array([fold(column) not in spellings for column in strengths.columns], bool)
    return Counts(scaled(strengths.matrix, columns=usable), strengths.columns)


def _best_phrases(scores: sparse.csr_array, means: sparse.csr_array, strengths: Counts, count: int) -> list[list[int]]:
    shared = holders(strengths.matrix) > 1
    found = []
    for row in range(scores.shape[0]):
        span = slice(means.indptr[row], means.indptr[row + 1])
        mean = dict(zip(means.indices[span].tolist(), means.data[span].tolist(), strict=True))
        candidates = best_columns(scores, row, _CANDIDATES)
        keys = {column: _padded_key(strengths.columns[column]) for column, _ in candidates}
        chosen: list[int] = []
        for column, score in candidates:
            if len(chosen) == count or score < _FAINTEST * candidates[0][1]:
                break
            if any(keys[column] in keys[other] for other in chosen):
                continue
            longer = [
                other
                for other, key in keys.items()
                if keys[column] in key
                and mean[other] >= _WHOLE_PHRASE * mean[column]
                and (shared[other] or key.count(" ") <= 3)
            ]
            chosen.append(max(longer, key=lambda other: len(keys[other]), default=column))
        found.append(chosen)
    return found


def _padded_key(phrase: str) -> str:
    """A key that lies inside another's just when the phrase is a part of it."""
    key = term_key(phrase)
    return key if is_unspaced(key) else f" {key} "

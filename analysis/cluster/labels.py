"""The words that name a cluster, and those of each pair."""

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.matrices import best_columns, holders, membership, scaled
from analysis.text.fold import is_unspaced
from analysis.text.terms import term_key

_LABELS, _PAIR_WORDS = 5, 3  # as many as a row of a table has room for
_CANDIDATES = 40  # enough to leave those once the parts of longer phrases have gone
_WHOLE_PHRASE = 0.7  # a phrase takes the place of its part where it accounts for this much of that part's strength
_FAINTEST = 0.1  # a word that scores under this share of the best one is noise
# A further label must be the cluster's own: it has this share of the strength, and this many times an even share.
_LEAST_SHARE, _ABOVE_EVEN_SHARE = 0.35, 1.4


def published_labels(weights: Counts, groups: np.ndarray) -> list[tuple[str, ...]]:
    """The top words by tf-idf, with tf counted over the cluster."""
    totals = membership(groups, groups.max(initial=-1) + 1) @ weights.matrix
    best = (best_columns(totals, group, _LABELS) for group in range(totals.shape[0]))
    return [tuple(weights.columns[column] for column, _ in columns) for columns in best]


def distinctive_labels(strengths: Counts, groups: np.ndarray) -> list[tuple[str, ...]]:
    """Phrases by their mean strength in the cluster, times the cluster's share of that strength over all clusters."""
    means = scaled(membership(groups), rows=1 / np.bincount(groups)) @ strengths.matrix
    shares = scaled(means, columns=1 / np.maximum(means.sum(axis=0), 1e-12))
    # A lone character, such as 県, says little unless this cluster alone has it, so its share counts twice.
    powers = np.array([2 if len(phrase) == 1 else 1 for phrase in strengths.columns])
    scores = shares.copy()
    scores.data **= powers[scores.indices]
    least_share = max(_LEAST_SHARE, _ABOVE_EVEN_SHARE / means.shape[0]) if means.shape[0] > 1 else 0
    labels = []
    for group, columns in enumerate(_best_phrases(means * scores, means, strengths, _LABELS)):
        # The first stays whatever its share, since one relation may have been cut in two.
        own = [column for column in columns[1:] if shares[group, column] > least_share]
        labels.append(tuple(strengths.columns[column] for column in columns[:1] + own))
    return labels


def pair_words(strengths: Counts) -> list[tuple[str, ...]]:
    """Each pair's strongest phrases."""
    best = _best_phrases(strengths.matrix, strengths.matrix, strengths, _PAIR_WORDS)
    return [tuple(strengths.columns[column] for column in columns) for columns in best]


def _best_phrases(scores: sparse.csr_array, means: sparse.csr_array, strengths: Counts, count: int) -> list[list[int]]:
    """For each row, the columns that score best, each replaced by the longest phrase that it mostly occurs in."""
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
            # A phrase of over two words that only one pair has is a turn of speech.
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

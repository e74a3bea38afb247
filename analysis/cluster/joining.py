"""The encoder's vectors beside the words, weighed for each pair by how good the evidence of its words is."""

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import point_columns, row_blocks, scaled, squared_lengths, unit_rows
from analysis.cluster.parameters import Parameters
from analysis.cluster.tree import dimensions_for, latent, sample

_COMPARED = 2_000  # pairs that each pair is compared with, which is enough to find its like
_ALIKE = 5  # pairs: about the smallest relation that gets a cluster
_STEADY_PASSAGES = 4  # in so many, a word that comes back can be told from a turn of phrase
_FITTED = 2_000  # pairs from which the axes are estimated
_AXES = 150  # beyond these the masks' vectors are mostly noise
_NEIGHBOURS = 10
_WORDS_IN_POINTS = 0.6  # the length of a pair's words, beside 1 for each mask
_CENTRING = 0.7  # of the words' mean is taken off. What is left keeps those pairs apart from the encoder's.
_RIDGE = 1.0  # beside unit rows, so a feature of few encoded pairs carries little to the others


def word_doubt(
    vectors: sparse.csr_array, passages: np.ndarray, parameters: Parameters
) -> tuple[np.ndarray, np.ndarray]:
    """For each pair how far its words leave its relation open, from 0 to 1; and its agreement.

    Agreement is the mean cosine with the five pairs that are most like it. Evidence is that, times
    min(1, log passages / log 4). Half of it is then taken from those five, or pairs would gather by their evidence.
    """
    rows = vectors.shape[0]
    chosen = sample(rows, _COMPARED)
    others, count = vectors[chosen].T.tocsr(), min(_ALIKE, max(1, rows // _ALIKE))
    agreement, alike = np.empty(rows), np.empty((rows, count), int)
    for block in row_blocks(rows, len(chosen)):
        cosines = np.where(np.arange(rows)[block, None] == chosen, 0, (vectors[block] @ others).toarray())
        best = np.argpartition(cosines, -count, axis=1)[:, -count:]
        agreement[block], alike[block] = np.take_along_axis(cosines, best, axis=1).mean(axis=1), chosen[best]
    evidence = agreement * np.minimum(1, np.log(passages) / np.log(_STEADY_PASSAGES))
    return np.interp((evidence + evidence[alike].mean(axis=1)) / 2, parameters.word_evidence, (1, 0)), agreement


def joined(words: sparse.csr_array, points: np.ndarray, shares: np.ndarray) -> sparse.csr_array:
    """The words' columns, and then the points'. Only the second kind has negative values."""
    parts = [scaled(words, rows=np.sqrt(1 - shares)), sparse.csr_array(np.sqrt(shares)[:, None] * points)]
    return sparse.hstack(parts, format="csr", dtype=np.float32)


def reduced(vectors: sparse.csr_array, parameters: Parameters) -> np.ndarray:
    """Unit rows for the tree and the map: the encoder's points, beside an LSA of the words of the pairs that have few.

    The words get axes of their own, since among many one-sentence pairs the titles of a few would get none.
    """
    is_point = point_columns(vectors)
    points = vectors[:, is_point].toarray().astype(float) / parameters.encoder**0.5
    trust = (1 - squared_lengths(points)).clip(0).round(3)
    if trust.sum() < 1:
        return unit_rows(points).round(6)
    trusted = np.flatnonzero(trust)
    words = scaled(unit_rows(vectors[trusted][:, ~is_point]), rows=trust[trusted])
    few = latent(words, dimensions_for(trust.sum(), parameters.dimensions))
    centred = np.zeros((len(trust), few.shape[1]))
    centred[trusted] = unit_rows(few - _CENTRING * np.average(few, 0, trust[trusted]))
    return unit_rows(np.hstack([points, np.sqrt(trust)[:, None] * centred])).round(6)


def carried(points: np.ndarray, words: sparse.csr_array, encoded: np.ndarray) -> np.ndarray:
    """A point for every pair, given those of the encoded ones. A ridge regression on the words predicts the rest."""
    if len(encoded) == words.shape[0]:
        return points
    from scipy.sparse.linalg import lsqr

    known = words[encoded]
    weights = np.column_stack([lsqr(known, axis, _RIDGE, atol=1e-4, btol=1e-4)[0] for axis in points.T])
    every = unit_rows(words @ weights).round(4)
    every[encoded] = points
    return every


def points_of(masks: np.ndarray, words: sparse.csr_array, languages: np.ndarray, parameters: Parameters) -> np.ndarray:
    """Unit rows in the few directions that tell relations apart.

    Each dimension is standardised, since a few would outweigh the rest, and within each language, since that would
    outweigh the relation. The principal axes are then shrunk where near neighbours differ: this is linear discriminant
    analysis, with each pair's neighbours for its class.
    """
    rows = len(masks)
    fitted = sample(rows, _FITTED)
    standard = _standardised(masks, languages)
    axes = _principal_axes(standard[fitted].astype(np.float32), _WORDS_IN_POINTS * words[fitted])
    points = _WORDS_IN_POINTS * (words @ axes[1])
    for block in row_blocks(rows, standard.shape[1]):
        points[block] += standard[block].astype(np.float32) @ axes[0]
    points -= points.mean(axis=0)
    dimensions = dimensions_for(rows, parameters.dimensions)
    points = points @ _whitening(points[fitted], dimensions)
    directions = np.linalg.svd(points[fitted], full_matrices=False)[2][:dimensions]
    # Rounding hides the last bits, which differ between linear algebra libraries and would decide ties.
    return unit_rows(points @ directions.T).round(4)


def _standardised(masks: np.ndarray, languages: np.ndarray) -> np.ndarray:
    standard = np.empty_like(masks)
    for language in np.unique(languages):
        for mask in range(masks.shape[1]):
            vectors = masks[languages == language, mask].astype(np.float32)
            vectors -= vectors.mean(axis=0)
            vectors /= vectors.std(axis=0) + 1e-6
            standard[languages == language, mask] = unit_rows(vectors)
    return standard.reshape(len(masks), -1)


def _principal_axes(dense: np.ndarray, words: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Those of the two matrices side by side, in two parts. The Gram matrix spares making the words dense."""
    from scipy.linalg import eigh

    rows = len(dense)
    gram = (dense @ dense.T + (words @ words.T).toarray()).astype(float)
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    count = int(np.clip(rows // 3, min(rows, 10), _AXES))
    values, vectors = eigh(gram, subset_by_index=(rows - count, rows - 1))
    weights = (vectors * np.where(values > 1e-6, values.clip(1e-6) ** -0.5, 0))[:, ::-1]
    return dense.T @ weights, words.T @ weights


def _whitening(points: np.ndarray, dimensions: int) -> np.ndarray:
    """The inverse root of the covariance between pairs and their neighbours, shrunk halfway to the identity."""
    leading = unit_rows(points[:, :dimensions])
    # A small job has few pairs of each relation.
    count = min(_NEIGHBOURS, len(points) // 15)
    if not count:
        return np.eye(points.shape[1])
    cosines = leading @ leading.T
    np.fill_diagonal(cosines, -1)
    neighbours = np.argpartition(cosines, -count, axis=1)[:, -count:]
    differences = points - points[neighbours].mean(axis=1)
    values, vectors = np.linalg.eigh(differences.T @ differences)
    return vectors / np.sqrt(values.clip(0) + values.mean() + 1e-9)

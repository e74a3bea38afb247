"""The encoder's vectors beside the words, each weighed by how much the other leaves to be explained."""

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import row_blocks, unit_rows
from analysis.cluster.parameters import Parameters
from analysis.cluster.tree import dimensions_for, sample

_COMPARED = 1_000  # pairs that each pair is compared with, which is enough to find its like
_ALIKE_SHARE = 1 / 30  # of the pairs: about the smallest relation that gets a cluster
_A_DOUBLING = 0.05  # a word that comes back in a pair's passages is surer than one that stands in its only one
_FITTED = 3_000  # pairs from which the axes are estimated
_AXES = 150  # beyond these the masks' vectors are mostly noise
_NEIGHBOURS = 10
_WORDS_IN_POINTS = 0.6  # the length of a pair's words, beside 1 for each mask


def word_agreement(vectors: sparse.csr_array) -> np.ndarray:
    """Each pair's mean cosine with the pairs that are most like it.

    It is high where a title comes back in many passages and pairs, and low where a pair has one sentence of its own.
    """
    rows = vectors.shape[0]
    if rows < 3:
        return np.ones(rows)
    chosen = sample(rows, _COMPARED)
    others, alike = vectors[chosen].T.tocsr(), max(2, round(_ALIKE_SHARE * len(chosen)))
    agreement = np.empty(rows)
    for block in row_blocks(rows, len(chosen)):
        cosines = np.where(np.arange(rows)[block, None] == chosen, 0, (vectors[block] @ others).toarray())
        agreement[block] = np.partition(cosines, -alike, axis=1)[:, -alike:].mean(axis=1)
    return agreement


def encoder_share(agreement: np.ndarray, passages: np.ndarray, parameters: Parameters) -> float:
    """The encoder's share of a squared length, which falls to nothing as the pairs' words become good evidence.

    A pair's evidence is its agreement, and a little more for each doubling of its passages. The job has one share, by
    the mean: with a share for each pair, pairs gather by how much evidence they have.
    """
    evidence = np.mean(agreement + _A_DOUBLING * np.log2(passages))
    return parameters.encoder * float(np.interp(evidence, parameters.word_evidence, (1, 0))) ** 2


def joined(words: sparse.csr_array, points: np.ndarray, share: float) -> sparse.csr_array:
    """The words' columns, and then the points'. Only the second kind has negative values."""
    parts = [(1 - share) ** 0.5 * words, sparse.csr_array(share**0.5 * points)]
    return sparse.hstack(parts, format="csr", dtype=np.float32)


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
    neighbours = np.argsort(-leading @ leading.T, kind="stable")[:, 1 : 1 + min(_NEIGHBOURS, len(points) // 15)]
    if not neighbours.size:
        return np.eye(points.shape[1])
    differences = points - points[neighbours].mean(axis=1)
    values, vectors = np.linalg.eigh(differences.T @ differences)
    return vectors / np.sqrt(values.clip(0) + values.mean() + 1e-9)

"""How likely each pair is to have its cluster's relation."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse, special

from analysis.cluster.matrices import squared_lengths
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities
from analysis.page.snippets import is_one_sentence

# A logistic regression on the `signals`, fitted by benchmarks/cluster_statements.py.
WEIGHTS = {"bias": -2.0, "likeness": 1.9, "margin": 3.6, "linked": 1.4, "together": 0.7}

_SMALLEST_CORE = 5  # fewer pairs are one turn of phrase, and no relation
_ROUNDS = 8  # a core has settled by then


def signals(study: Study, groups: np.ndarray) -> dict[str, np.ndarray]:
    """For each pair, what the weights apply to.

    likeness  its mean cosine with its cluster's core
    margin    that, less its mean cosine with the next closest cluster
    linked    the share of its cluster whose names a construction links; where few are, pairs gather by topic
    together  the share of its cluster whose names are in one sentence
    """
    likeness = np.zeros(len(groups))
    for group in np.unique(groups):
        pairs = np.flatnonzero(groups == group)
        likeness[pairs] = likeness_to_core(study.vectors[pairs])
    links = np.bincount(groups, [statement.strength > 0 for statement in study.statements])
    together = np.bincount(groups, [any(map(is_one_sentence, snippets)) for snippets in study.evidence])
    return {
        "bias": np.ones(len(groups)),
        "likeness": likeness,
        "margin": likeness - affinities(study.vectors, groups)[1],
        "linked": (links / np.bincount(groups))[groups],
        "together": (together / np.bincount(groups))[groups],
    }


def likeness_to_core(vectors: sparse.csr_array) -> np.ndarray:
    """Each row's mean cosine with the other rows of the core, which is the half that lies nearest to its own mean.

    Where a cluster holds two relations its mean lies between them, while its core settles in one.
    """
    rows = vectors.shape[0]
    in_core, size = np.ones(rows, bool), max(_SMALLEST_CORE, (rows + 1) // 2)
    for _ in range(_ROUNDS):
        nearest = np.argsort(-(vectors @ vectors[in_core].sum(axis=0)).round(4), kind="stable")[:size]
        if in_core.sum() == len(nearest) and in_core[nearest].all():
            break
        in_core = np.isin(np.arange(rows), nearest)
    totals = vectors @ vectors[in_core].sum(axis=0) - np.where(in_core, squared_lengths(vectors), 0)
    return totals / np.maximum(np.where(in_core, in_core.sum() - 1, in_core.sum()), 1)


def probabilities(found: Mapping[str, np.ndarray], weights: Mapping[str, float] = WEIGHTS) -> np.ndarray:
    return special.expit(sum(weight * found[name] for name, weight in weights.items()))

"""How likely each pair is to have its cluster's relation."""

from collections.abc import Mapping

import numpy as np
from scipy import special

from analysis.cluster.matrices import point_columns, unit_rows
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities

# A logistic regression on the `signals`, fitted by benchmarks/cluster_statements.py.
WEIGHTS = {"bias": -3.3, "likeness": 4.8, "word margin": 1.8, "linked": 4.1}


def signals(study: Study, groups: np.ndarray) -> dict[str, np.ndarray]:
    """For each pair, what the weights apply to.

    likeness     its mean cosine with the rest of its cluster
    word margin  (a - b) / (a + b), where a is that cosine by words alone and b the one with the next closest cluster:
                 a second opinion, where an encoder has placed the pair
    linked       the share of its cluster whose names a construction links; where few are, pairs gather by topic
    """
    words = unit_rows(study.vectors[:, ~point_columns(study.vectors)])
    own, other, _ = affinities(words, groups)
    links = np.bincount(groups, [statement.strength > 0 for statement in study.statements])
    return {
        "bias": np.ones(len(groups)),
        "likeness": affinities(study.vectors, groups)[0],
        "word margin": (own - other) / (own + other + 1e-6),
        "linked": (links / np.bincount(groups))[groups],
    }


def probabilities(found: Mapping[str, np.ndarray], weights: Mapping[str, float] = WEIGHTS) -> np.ndarray:
    return special.expit(sum(weight * found[name] for name, weight in weights.items()))

"""A study to labelled groups: the cut, the user's corrections, and the labels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analysis.cluster.corrections import apply_review
from analysis.cluster.labels import distinctive_labels, published_labels
from analysis.cluster.matrices import same_partition
from analysis.cluster.mixture import settle
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import LastRun, resumed
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities, best_count
from analysis.records.given import Review
from analysis.records.results import Pair


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: np.ndarray  # each pair's
    labels: list[tuple[str, ...]]
    confidence: np.ndarray
    runner_up: np.ndarray


def group(
    study: Study, options: ClusterOptions, review: Review, numbers: Mapping[Pair, int], last: LastRun | None
) -> Grouping:
    published = options.method == "mori"
    groups = study.merges.cut(options.clusters or _count(study, options.distance))
    if not published:
        groups = settle(study.vectors, groups)
        if options.clusters is None and options.distance is None:
            groups = _one_group_a_label(study, groups)
    if last:
        groups = resumed(study.vectors, last, groups, options.clusters)
    corrected = apply_review(study.vectors, groups, review.clusters, numbers, options.clusters is not None)
    groups = corrected.groups
    # A review that the last run had already taken in draws no more pairs after it.
    if (
        not published
        and corrected.constraints
        and not (last and same_partition(last.ids[last.unchanged], groups[last.unchanged]))
    ):
        groups = settle(study.vectors, groups, corrected.constraints)

    found = (published_labels if published else distinctive_labels)(study.phrases, groups)
    labels = [tuple(dict.fromkeys((*corrected.names.get(number, ()), *best))) for number, best in enumerate(found)]
    own, other, runner_up = affinities(study.vectors, groups)
    confidence = (1 - other / np.maximum(own, 1e-9)).clip(0, 1) * (own > 1e-6)
    confidence[corrected.right] = 1
    return Grouping(groups, labels, confidence, runner_up)


def _count(study: Study, distance: float | None) -> int:
    return best_count(study.vectors, study.merges) if distance is None else study.merges.count_at(distance)


def _one_group_a_label(study: Study, groups: np.ndarray) -> np.ndarray:
    """Groups with the same best word are one relation, worded in two ways."""
    while True:
        first = [labels[0] if labels else "" for labels in distinctive_labels(study.phrases, groups)]
        distinct, merged = np.unique(first, return_inverse=True)
        if len(distinct) == len(first):
            return groups
        groups = merged[groups]

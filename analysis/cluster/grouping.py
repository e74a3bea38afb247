"""A study to labelled groups: the cut, the last run's clusters, the user's corrections, and the labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.cluster.corrections import Verdicts, apply_review
from analysis.cluster.matrices import same_partition
from analysis.cluster.methods import Method
from analysis.cluster.mixture import settle
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import LastRun, resumed
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities, best_count
from analysis.page.snippets import is_one_sentence

# Telling the wordings of one relation apart raises the silhouette a little, and more so with an encoder's sharp points.
_CLUSTER_COST, _COST_WITH_ENCODER = 0.001, 0.004


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: np.ndarray  # each pair's
    labels: list[tuple[str, ...]]  # each group's
    confidence: np.ndarray
    runner_up: np.ndarray


def group(
    study: Study, method: Method, options: ClusterOptions, reviewed: Sequence[Verdicts], last: LastRun | None
) -> Grouping:
    """Each pair's group. The review overrules the last run, which overrules the cut."""
    groups = _cut(study, method, options)
    if last:
        groups = resumed(study.vectors, last, groups, options.clusters)
    corrected = apply_review(study.vectors, groups, reviewed, options.clusters is not None)
    groups = corrected.groups
    # A review that the last run had already taken in draws no more pairs after it.
    is_taken_in = last is not None and same_partition(last.ids[last.unchanged], groups[last.unchanged])
    if method.refines_cut and corrected.constraints and not is_taken_in:
        groups = settle(study.vectors, groups, corrected.constraints)

    found = method.label(study.phrases, groups)
    labels = [tuple(dict.fromkeys((*corrected.names.get(number, ()), *best))) for number, best in enumerate(found)]
    own, other, runner_up = affinities(study.vectors, groups)
    confidence = np.where(own > 1e-6, 1 - other / own.clip(1e-6), 0).clip(0, 1)
    # Names that never share a sentence may only be neighbours.
    confidence[[not any(map(is_one_sentence, snippets)) for snippets in study.evidence]] /= 2
    confidence[corrected.right] = 1
    return Grouping(groups, labels, confidence, runner_up)


def _cut(study: Study, method: Method, options: ClusterOptions) -> np.ndarray:
    """The groups of a fresh start."""
    count = options.clusters if options.distance is None else study.merges.count_at(options.distance)
    cost = _COST_WITH_ENCODER if study.encoder else _CLUSTER_COST
    groups = study.merges.cut(count or best_count(study.vectors, study.merges, cost if method.refines_cut else 0))
    if not method.refines_cut:
        return groups
    groups = settle(study.vectors, groups)
    # The silhouette cannot choose one cluster, and parts a relation that is worded in two ways. Its label tells.
    while count is None:
        first_labels = [labels[0] if labels else "" for labels in method.label(study.phrases, groups)]
        distinct, joined = np.unique(first_labels, return_inverse=True)
        if len(distinct) == len(first_labels):
            break
        groups = joined[groups]
    return groups

"""A study to groups: the cut, the last run's clusters, and the user's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.cluster.by_phrase import phrase_groups
from analysis.cluster.corrections import Verdicts, apply_review
from analysis.cluster.matrices import same_partition
from analysis.cluster.methods import Method
from analysis.cluster.mixture import settle
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import LastRun, resumed
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities, best_count

# Telling the wordings of one relation apart raises the silhouette a little, and more so with an encoder's sharp points.
_CLUSTER_COST, _COST_WITH_ENCODER = 0.001, 0.004


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: np.ndarray  # each pair's
    phrases: list[tuple[str, ...]]  # each group's most distinctive
    runner_up: np.ndarray
    names: dict[int, list[str]]  # that the review gives to groups
    right: list[int]  # the pairs that it marks right, or moves
    turned_out: set[int]  # and those that it marks wrong in some cluster


def group(
    study: Study, method: Method, options: ClusterOptions, reviewed: Sequence[Verdicts], last: LastRun | None
) -> Grouping:
    """Each pair's group. The review overrules the last run, which overrules the cut."""
    groups = phrase_groups(study.statements) if method.by_phrase else _cut(study, method, options)
    if last and not method.by_phrase:
        groups = resumed(study.vectors, last, groups, options.clusters)
    corrected = apply_review(study.vectors, groups, reviewed, options.clusters is not None)
    groups = corrected.groups
    # A review that the last run had already taken in draws no more pairs after it.
    is_taken_in = last is not None and same_partition(last.ids[last.unchanged], groups[last.unchanged])
    if method.refines_cut and corrected.constraints and not is_taken_in:
        groups = settle(study.vectors, groups, corrected.constraints)

    turned_out = {pair for verdicts in reviewed for pair in verdicts.wrong}
    runner_up = affinities(study.vectors, groups)[2]
    return Grouping(
        groups, method.label(study.phrases, groups), runner_up, corrected.names, corrected.right, turned_out
    )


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

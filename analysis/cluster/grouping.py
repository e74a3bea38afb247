"""A study to groups: the cut, the last run's clusters, and the user's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from analysis.cluster.corrections import Verdicts, apply_review
from analysis.cluster.matrices import same_partition
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import LastRun
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities

if TYPE_CHECKING:
    from analysis.cluster.methods import Method


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: np.ndarray  # each pair's
    phrases: list[tuple[str, ...]]  # each group's most distinctive
    runner_up: np.ndarray
    names: dict[int, list[str]]  # that the review gives to groups
    right: list[int]  # the pairs that it marks right, or moves
    turned_out: set[int]  # and those that it marks wrong in some cluster


def group(
    study: Study, method: "Method", options: ClusterOptions, reviewed: Sequence[Verdicts], last: LastRun | None
) -> Grouping:
    """Each pair's group. The review overrules the last run, which overrules the cut."""
    groups = method.cut(study, options, last)
    corrected = apply_review(study.vectors, groups, reviewed, options.clusters is not None)
    groups = corrected.groups
    # A review that the last run had already taken in draws no more pairs after it.
    is_taken_in = last is not None and same_partition(last.ids[last.unchanged], groups[last.unchanged])
    if corrected.constraints and not is_taken_in:
        groups = method.follow_review(study.vectors, groups, corrected.constraints)

    turned_out = {pair for verdicts in reviewed for pair in verdicts.wrong}
    runner_up = affinities(study.vectors, groups)[2]
    return Grouping(
        groups, method.label(study.phrases, groups), runner_up, corrected.names, corrected.right, turned_out
    )

"""How each method gets its groups from a study, and from the last run's clusters."""

import numpy as np

from analysis.cluster.by_phrase import phrase_groups, sorted_by_phrase
from analysis.cluster.labels import distinctive_labels
from analysis.cluster.matrices import point_columns
from analysis.cluster.merging import settled_groups
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import LastRun, resumed
from analysis.cluster.study import Study
from analysis.cluster.tree import best_count

# Telling the wordings of one relation apart raises the silhouette a little, and more so with an encoder's sharp points.
_BY_WORDS, _WITH_POINTS = (0.03, 0.0), (0.25, 0.01)  # the bonus and the slack of `best_count`
_MOST_PUBLISHED = 40  # clusters; with complete linkage on sparse words, the silhouette only rises with their number


def settled_cut(study: Study, options: ClusterOptions, last: LastRun | None) -> np.ndarray:
    if asked := _count_asked(study, options):
        # Each join of two languages' groups makes room for one more.
        for count in range(asked + min(asked, len(study.translations)), asked - 1, -1):
            groups = _joined_by_translation(study, settled_groups(study.vectors, study.merges, count))
            if groups.max() < asked:
                break
    else:
        bonus, slack = _WITH_POINTS if point_columns(study.vectors).any() else _BY_WORDS
        groups = settled_groups(study.vectors, study.merges, best_count(study.vectors, study.merges, bonus, slack))
        groups = _joined_by_translation(study, _joined_by_label(study, groups))
    groups = sorted_by_phrase(study, groups, _first_labels(study, groups))
    return resumed(study.vectors, last, groups, options.clusters) if last else groups


def published_cut(study: Study, options: ClusterOptions, last: LastRun | None) -> np.ndarray:
    groups = study.merges.cut(
        _count_asked(study, options) or best_count(study.vectors, study.merges, most=_MOST_PUBLISHED)
    )
    return resumed(study.vectors, last, groups, options.clusters) if last else groups


def phrase_cut(study: Study, *_: object) -> np.ndarray:
    return phrase_groups(study.statements)


def _count_asked(study: Study, options: ClusterOptions) -> int | None:
    return options.clusters if options.distance is None else study.merges.count_at(options.distance)


def _joined_by_label(study: Study, groups: np.ndarray) -> np.ndarray:
    """The tree parts a relation that is worded in two ways, or is the only one. Its first label tells."""
    while True:
        distinct, joined = np.unique(_first_labels(study, groups), return_inverse=True)
        if len(distinct) == len(joined):
            return groups
        groups = joined[groups]


def _joined_by_translation(study: Study, groups: np.ndarray) -> np.ndarray:
    """A Japanese group joins the English one whose first label translates its own."""
    if not study.translations:
        return groups
    labels = [label.lower() for label in _first_labels(study, groups)]
    numbers: dict[str | None, int] = {label: number for number, label in enumerate(labels)}
    targets = [numbers.get(study.translations.get(label), number) for number, label in enumerate(labels)]
    return np.unique(targets, return_inverse=True)[1][groups]


def _first_labels(study: Study, groups: np.ndarray) -> list[str]:
    return [labels[0] if labels else "" for labels in distinctive_labels(study.phrases, groups)]

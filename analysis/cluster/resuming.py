"""Starting from the last run's clusters, so that a pair moves only when its own evidence says so."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from analysis.cluster.mixture import Constraints, settle
from analysis.cluster.options import ClusterOptions
from analysis.cluster.study import Study
from analysis.cluster.tree import affinities
from analysis.records.given import Pair
from analysis.text.names import pair_key

NEW = -1  # the group of a pair that the last run did not place
# Another cluster must be this many times as similar as a pair's own, so that near ties do not flip from week to week.
_CLEARLY = 1.4
# A modest mean cosine for pairs of one relation. No pair moves for less, and a pair alone is credited with it.
_ALIKE = 0.3
# Changing one of these asks for other clusters than the last run's.
_SHAPING_OPTIONS = ("method", "clusters", "distance", "between", "around", "whole_page", "lang", "encoder")


@dataclass(frozen=True, slots=True)
class LastRun:
    """Where the last run left each of this run's pairs."""

    ids: np.ndarray  # of its cluster, or NEW
    unchanged: np.ndarray  # whether it has the same passages
    highest_id: int


def last_run(saved: Mapping[str, Any], numbers: Mapping[Pair, int], study: Study) -> LastRun:
    """What a result's JSON says of these pairs. Where it has no fingerprints, the snippets are compared."""
    ids, unchanged = np.full(len(numbers), NEW), np.zeros(len(numbers), bool)
    clusters = saved.get("clusters", ())
    for cluster in clusters:
        for pair in cluster["pairs"]:
            if (number := numbers.get(pair_key((pair["e1"], pair["e2"])))) is None:
                continue
            ids[number] = cluster["id"]
            if fingerprint := pair.get("fingerprint"):
                unchanged[number] = fingerprint == study.fingerprints[number]
            else:
                snippets = {evidence["snippet"] for evidence in pair["evidence"]}
                unchanged[number] = snippets <= {evidence.snippet for evidence in study.evidence[number]}
    return LastRun(ids, unchanged, max((cluster["id"] for cluster in clusters), default=0))


def changed_options(saved: Mapping[str, Any], options: ClusterOptions) -> list[str]:
    """The options that shape the clusters, and that the last run had set otherwise."""
    return [name for name in _SHAPING_OPTIONS if saved["parameters"].get(name) != getattr(options, name)]


def resumed(vectors: sparse.csr_array, last: LastRun, cut: np.ndarray, most_groups: int | None) -> np.ndarray:
    """Each pair's group: the last run's, but for new pairs and for those whose evidence now points elsewhere.

    `cut` is how a fresh start would group the pairs.
    """
    known = last.ids != NEW
    groups = np.full(len(cut), NEW)
    groups[known] = np.unique(last.ids[known], return_inverse=True)[1]
    room = None if most_groups is None else max(0, most_groups - groups.max() - 1)
    for founders in _new_relations(vectors, groups, cut, ~last.unchanged)[:room]:
        groups[founders] = groups.max() + 1

    to_own, to_other, nearest = affinities(vectors, groups)
    strayed = ~last.unchanged & (to_other > _CLEARLY * to_own) & (to_other > _ALIKE)
    groups = np.unique(np.where((groups == NEW) | strayed, nearest, groups), return_inverse=True)[1]
    # A changed pair gets one round, in which it still counts towards its old group and so leaves only for a better.
    groups = settle(vectors, groups, _held(groups, last.unchanged), rounds=1)
    return settle(vectors, groups, _held(groups, known))


def _new_relations(vectors: sparse.csr_array, old: np.ndarray, cut: np.ndarray, free: np.ndarray) -> list[np.ndarray]:
    """The pairs that found each new relation, largest first.

    They are free to move, clearly more like their group of the cut than like any old group, and at least half of it.
    """
    to_own, to_other, _ = affinities(vectors, old)
    sizes = np.bincount(cut)
    to_fresh = np.where(sizes[cut] > 1, affinities(vectors, cut)[0], _ALIKE)
    founds = free & (to_fresh > _CLEARLY * np.maximum(to_own, to_other))
    relations = np.flatnonzero(2 * np.bincount(cut, founds) >= sizes)
    return sorted((np.flatnonzero(founds & (cut == group)) for group in relations), key=len, reverse=True)


def _held(groups: np.ndarray, pairs: np.ndarray) -> Constraints:
    return Constraints({pair: groups[pair] for pair in np.flatnonzero(pairs).tolist()}, [])


def cluster_ids(last: LastRun, groups: np.ndarray) -> dict[int, int]:
    """Each group's id, largest group first: that of the old cluster it shares most pairs with, or else a new one.

    Unchanged pairs are counted first, since it is the others that can have moved.
    """
    known = last.ids != NEW
    shared = Counter(zip(groups[known].tolist(), last.ids[known].tolist(), strict=True))
    stayed = Counter(zip(groups[last.unchanged].tolist(), last.ids[last.unchanged].tolist(), strict=True))
    inherited: dict[int, int] = {}
    for group, old_id in sorted(shared, key=lambda match: (-stayed[match], -shared[match], match)):
        if group not in inherited and old_id not in inherited.values():
            inherited[group] = old_id
    unused = count(last.highest_id + 1)
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    by_size = np.lexsort((firsts, -sizes)).tolist()
    return {group: inherited[group] if group in inherited else next(unused) for group in by_size}

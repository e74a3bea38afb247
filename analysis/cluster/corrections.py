"""A user's review, applied to the groups of a new run. Ids change, so a reviewed cluster is known by its pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import membership, unit_rows
from analysis.cluster.mixture import Constraints
from analysis.records.given import Pair, ReviewedCluster
from analysis.text.names import pair_key

_VOTES_OF_A_MARK = 3  # a pair marked right says more of where its cluster is than a few unmarked ones


@dataclass(slots=True)
class Verdicts:
    """A reviewed cluster, in this run's numbers of pairs."""

    name: str
    members: set[int] = field(default_factory=set)
    right: set[int] = field(default_factory=set)
    wrong: set[int] = field(default_factory=set)
    namesakes: list[set[int]] = field(default_factory=list)  # the members of each cluster that was given this name

    def votes(self, groups: np.ndarray, moved: set[int]) -> Counter[int]:
        """Where the cluster is now. A pair that the user moved into it says nothing of that."""
        votes: Counter[int] = Counter()
        for pair in sorted(self.members - self.wrong or self.members):
            weight = _VOTES_OF_A_MARK if pair in self.right else 1
            votes[int(groups[pair])] += 0 if pair in moved else weight
        return votes


@dataclass(frozen=True, slots=True)
class Corrected:
    groups: np.ndarray
    constraints: Constraints
    names: dict[int, list[str]]  # by group
    right: list[int]  # the pairs that are marked right


def apply_review(
    vectors: sparse.csr_array, groups: np.ndarray, decided: Sequence[Verdicts], fixed_count: bool
) -> Corrected:
    """Give each reviewed cluster the group that holds most of it; its right pairs join, and its wrong ones leave.

    Where two claim one group, the second gets a new group, unless the user has fixed their number.
    """
    groups, claims = _claims(groups, decided, fixed_count)
    count = max([groups.max(), *claims]) + 1
    confirmed = {pair: home for home, claim in claims.items() for verdicts in claim for pair in sorted(verdicts.right)}
    groups[list(confirmed)] = list(confirmed.values())
    barred = {(pair, home) for home, claim in claims.items() for verdicts in claim for pair in verdicts.wrong}
    barred -= set(confirmed.items())
    centres = unit_rows(membership(groups, count) @ vectors)
    for pair in sorted(pair for pair, home in barred if groups[pair] == home):
        nearest = np.argsort(-(vectors[[pair]] @ centres.T).toarray()[0], kind="stable").tolist()
        groups[pair] = next((group for group in nearest if (pair, group) not in barred), count)

    remaining, groups = np.unique(groups, return_inverse=True)
    renumbered = {old: new for new, old in enumerate(remaining.tolist())}
    # Clusters that the user joined must not drift apart again.
    joined = {pair for v in decided if len(v.namesakes) > 1 for pair in v.members - v.wrong}
    constraints = Constraints(
        {pair: int(groups[pair]) for pair in sorted(joined | set(confirmed))},
        sorted((pair, renumbered[home]) for pair, home in barred if home in renumbered),
    )
    names = {
        renumbered[home]: [v.name for v in claim if v.name] for home, claim in claims.items() if home in renumbered
    }
    return Corrected(groups, constraints, names, list(confirmed))


def _claims(
    groups: np.ndarray, decided: Sequence[Verdicts], fixed_count: bool
) -> tuple[np.ndarray, dict[int, list[Verdicts]]]:
    """The groups, once namesakes are joined and rivals parted, and the reviewed clusters that each stands for."""
    cut = groups.copy()
    for verdicts in decided:
        homes = [np.bincount(cut[list(members)]).argmax() for members in verdicts.namesakes]
        cut[np.isin(cut, homes)] = min(homes, default=0)
    groups, count = cut.copy(), int(cut.max()) + 1
    claims: dict[int, list[Verdicts]] = {}
    moved = {pair for verdicts in decided for pair in verdicts.wrong}
    for verdicts in sorted(decided, key=lambda v: (-v.votes(cut, moved).total(), min(v.members), v.name)):
        votes = verdicts.votes(cut, moved).most_common()
        home = next((group for group, size in votes if group not in claims and 2 * size >= votes[0][1]), votes[0][0])
        rivals = claims.get(home, [])
        clash = any(verdicts.right & rival.wrong or verdicts.wrong & rival.right for rival in rivals)
        if clash or (rivals and not fixed_count and (verdicts.right or verdicts.name)):
            home, count = count, count + 1
            groups[sorted(verdicts.members - verdicts.wrong)] = home
        claims.setdefault(home, []).append(verdicts)
    return groups, claims


def verdicts_of(reviewed: Sequence[ReviewedCluster], numbers: Mapping[Pair, int]) -> list[Verdicts]:
    """The reviewed clusters that decide anything. Those that have one name, or that share a right pair, are one."""

    def numbered(pairs: Sequence[Pair]) -> set[int]:
        return {numbers[key] for key in map(pair_key, pairs) if key in numbers}

    found: list[Verdicts] = []
    for cluster in reviewed:
        right, wrong = numbered(cluster.right), numbered(cluster.wrong)
        verdicts = Verdicts(cluster.name, numbered(cluster.pairs) | right | wrong, right, wrong)
        if cluster.name and verdicts.members - wrong:
            verdicts.namesakes.append(verdicts.members - wrong)
        for earlier in [v for v in found if (v.name and v.name == cluster.name) or v.right & right]:
            found.remove(earlier)
            verdicts.namesakes += earlier.namesakes if earlier.name == cluster.name else []
            verdicts.name = verdicts.name or earlier.name
            verdicts.members |= earlier.members
            verdicts.right |= earlier.right - wrong
            verdicts.wrong |= earlier.wrong - right
        if verdicts.members and (verdicts.name or verdicts.right or verdicts.wrong):
            found.append(verdicts)
    return found


def unmerged(vectors: sparse.csr_array, groups: np.ndarray, decided: Sequence[Verdicts]) -> np.ndarray:
    """The groups, with merged ones taken apart again. A pair goes to the part that it is most like."""
    parts = groups.copy()
    for verdicts in (v for v in decided if len(v.namesakes) > 1):
        pairs = np.flatnonzero(groups == groups[min(verdicts.namesakes[0])])
        centres = unit_rows(np.array([vectors[sorted(members)].sum(axis=0) for members in verdicts.namesakes]))
        parts[pairs] = parts.max() + 1 + (vectors[pairs] @ centres.T).argmax(axis=1)
    return np.unique(parts, return_inverse=True)[1]


def regrouped(decided: Sequence[Verdicts], keys: Sequence[Pair]) -> dict[str, list[Pair]]:
    """The pairs that the review moves out of a cluster, and one pair of each cluster that it merges."""
    moved = {pair for verdicts in decided for pair in verdicts.wrong}
    merged = {min(members) for verdicts in decided if len(verdicts.namesakes) > 1 for members in verdicts.namesakes}
    found = {"moved": moved, "merged": merged}
    return {how: sorted(keys[pair] for pair in pairs) for how, pairs in found.items() if pairs}


def is_withdrawn(
    earlier: Mapping[str, Sequence[Pair]], decided: Sequence[Verdicts], numbers: Mapping[Pair, int]
) -> bool:
    """Whether a move or a merge of `regrouped` holds no longer. A newer sheet shows a merge as one named cluster."""
    holding = {
        "moved": {pair for verdicts in decided for pair in verdicts.wrong},
        "merged": {pair for verdicts in decided if verdicts.name for pair in verdicts.members},
    }
    keys = ((how, pair_key(pair)) for how, pairs in earlier.items() for pair in pairs)
    return any(key in numbers and numbers[key] not in holding[how] for how, key in keys)

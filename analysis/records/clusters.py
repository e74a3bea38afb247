"""What clustering returns: pairs grouped by relation, and which of them the text states."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analysis.records.evidence import Run, Snippet
from analysis.records.given import Pair
from analysis.records.view import CLUSTER_COLUMNS, Json, View, fields_of, terminal_titles


@dataclass(frozen=True, slots=True)
class ClusteredPair:
    e1: str
    e2: str
    evidence: tuple[Snippet, ...]
    words: tuple[str, ...] = ()  # this pair's own best relation words
    confidence: float = 0.0  # from 0 to 1
    runner_up: int | None = None  # the id of the next closest cluster
    position: tuple[float, float] = (0.0, 0.0)  # on a map where similar pairs lie close
    extra: Mapping[str, str] = field(default_factory=dict)  # the other columns of the user's file
    fingerprint: str = ""  # of all its passages, by which the next run tells whether they changed
    member: bool = True  # whether its own passages state the cluster's relation; if not, it is merely related
    qualifier: str = ""  # "former", "denied" or "would-be", where that is how the passages put it
    direction: str = ""  # "forward" if e1 is the mayor of e2 or acquired it, "backward" if e2 is; empty if unknown
    phrase: str = ""  # the words that link the two names in the first snippet
    e1_aliases: tuple[str, ...] = ()
    e2_aliases: tuple[str, ...] = ()

    @property
    def date(self) -> str:
        """When the first snippet, which is the one that states the relation, was published."""
        return self.evidence[0].date if self.evidence else ""

    def to_dict(self) -> Json:
        pair = fields_of(self, "e1 e2 member qualifier date direction phrase confidence runner_up fingerprint")
        pair |= {name: list(getattr(self, name)) for name in ("e1_aliases", "e2_aliases", "words", "position")}
        return pair | {"extra": dict(self.extra), "evidence": [snippet.to_dict() for snippet in self.evidence]}


@dataclass(frozen=True, slots=True)
class Cluster:
    id: int
    labels: tuple[str, ...]  # best first
    pairs: tuple[ClusteredPair, ...]  # the members first

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else ""


@dataclass(frozen=True, slots=True)
class Skipped:
    e1: str
    e2: str
    reason: str
    extra: Mapping[str, str] = field(default_factory=dict)

    def to_dict(self) -> Json:
        return {"e1": self.e1, "e2": self.e2, "reason": self.reason, "extra": dict(self.extra)}


@dataclass(frozen=True, slots=True)
class Tree:
    """The merges, lowest first. Nodes are numbered as in SciPy: the leaves, then one node a merge."""

    leaves: tuple[tuple[Pair, ...], ...] = ()  # one pair each, or a small group of pairs in a large job
    merges: tuple[tuple[int, int, float], ...] = ()  # node, node, distance


@dataclass(frozen=True, slots=True)
class Clustering:
    clusters: tuple[Cluster, ...]
    skipped: tuple[Skipped, ...]
    run: Run
    tree: Tree = Tree()
    # What a review moved and merged, by which the next run tells that it was withdrawn.
    regrouped: Mapping[str, Sequence[Pair]] = field(default_factory=dict)

    def to_dict(self) -> Json:
        clusters = [
            {"id": cluster.id, "labels": list(cluster.labels), "pairs": [pair.to_dict() for pair in cluster.pairs]}
            for cluster in self.clusters
        ]
        leaves = [list(map(list, leaf)) for leaf in self.tree.leaves]
        tree = {"leaves": leaves, "merges": list(map(list, self.tree.merges))}
        found = {"clusters": clusters, "skipped": [p.to_dict() for p in self.skipped], "tree": tree}
        regrouped = {how: list(map(list, pairs)) for how, pairs in self.regrouped.items()}
        return found | ({"regrouped": regrouped} if regrouped else {}) | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        placed = [{"cluster": c.id, "labels": list(c.labels), **p.to_dict()} for c in self.clusters for p in c.pairs]
        return placed + [{"cluster": None, **pair.to_dict()} for pair in self.skipped]

    def view(self) -> View:
        rows = [
            fields_of(pair, "e1 e2 member qualifier direction phrase confidence words runner_up extra evidence")
            | fields_of(pair, "e1_aliases e2_aliases")
            | {"cluster": c.id, "found_in": c.id, "label": c.label if pair.member else "", "labels": c.labels}
            for c in self.clusters
            for pair in c.pairs
        ]
        rows += (fields_of(pair, "e1 e2 extra") | {"member": False, "skipped": pair.reason} for pair in self.skipped)
        stated = Counter(c.label for c in self.clusters for pair in c.pairs if pair.member and c.label)
        labels = [label for label, _ in stated.most_common()]
        return View(
            kind="clusters",
            title=", ".join([*labels[:5], "…"] if len(labels) > 5 else labels) or "Relations",
            noun="pair",
            key=("e1", "e2"),
            rows=rows,
            columns=CLUSTER_COLUMNS,
            notebook="e1 e2 cluster label qualifier confidence words snippet skipped url".split(),
            terminal=terminal_titles("e1 e2 confidence words evidence", confidence="conf."),
        )


@dataclass(frozen=True, slots=True)
class Move:
    e1: str
    e2: str
    before: int  # cluster ids
    after: int

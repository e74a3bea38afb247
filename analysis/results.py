"""What the analyses return. The output formats, the report and the Python API all read these records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Run:
    """How a result was made. It holds no clock time, so the same input gives the same output."""

    parameters: Mapping[str, object] = field(default_factory=dict)
    pages: int = 0  # pages that the result draws on
    dictionary: str = ""  # the MeCab dictionary, where one was used
    notes: tuple[str, ...] = ()  # for standard error: why a result is empty, a seed that no page holds


@dataclass(frozen=True, slots=True)
class Listing:
    """A page that lists a name, or a pair."""

    url: str
    title: str
    # Each is the text that brackets the names: (left, right), or (left, middle, right) for a pair.
    wrappers: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Snippet:
    """A passage that names both sides of a pair."""

    url: str
    title: str
    date: str
    snippet: str
    spans: tuple[tuple[int, int], ...]  # where the names stand in `snippet`


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    score: float
    member: bool
    evidence: tuple[Listing, ...]
    sites: int = 0  # independent sites that list it
    aliases: tuple[str, ...] = ()
    reading: str = ""


@dataclass(frozen=True, slots=True)
class Expansion:
    seeds: tuple[str, ...]
    results: tuple[Candidate, ...]  # ranked, members first, without the seeds
    run: Run
    category: str = ""  # a name for the set: the one that was asked for, or a suggestion
    below: int = 0  # how many names lie below the cut, including those left out of `results`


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


@dataclass(frozen=True, slots=True)
class Cluster:
    id: int
    labels: tuple[str, ...]  # best first
    pairs: tuple[ClusteredPair, ...]


@dataclass(frozen=True, slots=True)
class Skipped:
    e1: str
    e2: str
    reason: str
    extra: Mapping[str, str] = field(default_factory=dict)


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


@dataclass(frozen=True, slots=True)
class ScoredPair:
    e1: str
    e2: str
    score: float
    evidence: tuple[Snippet, ...] | tuple[Listing, ...]
    member: bool = True  # above the cut, for a method that makes one


@dataclass(frozen=True, slots=True)
class Pairing:
    pairs: tuple[ScoredPair, ...]  # ranked
    run: Run


Result = Expansion | Clustering | Pairing


@dataclass(frozen=True, slots=True)
class Move:
    e1: str
    e2: str
    before: int  # cluster ids
    after: int


@dataclass(frozen=True, slots=True)
class Changes:
    """What differs from a scheduled job's last run: names for a set, pairs for the others."""

    added: tuple[str, ...] | tuple[Pair, ...] = ()
    gone: tuple[str, ...] | tuple[Pair, ...] = ()
    moved: tuple[Move, ...] = ()
    since: str | None = None  # the last run's folder name; None on the first run

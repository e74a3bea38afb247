"""What the analyses return. The output formats, the report and the Python API all read these records."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from analysis.records.errors import YukariError

if TYPE_CHECKING:
    import pandas

    from analysis.records.given import Review

Pair = tuple[str, str]


class _Shown:
    """What every result can do in a script or a notebook. The work is in `analysis.output`."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str], format: str | None = None, dictionary: str | None = None) -> None:
        """Write a file, in the format that its extension names. `dictionary` is the UniDic for a MeCab export."""
        from analysis.output.formats import save

        save(cast("Result", self), path, dictionary=dictionary, format=format)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        from analysis.output.structured import as_json

        return as_json(cast("Result", self))

    def to_pandas(self) -> "pandas.DataFrame":
        from analysis.output.sheets import as_rows

        try:
            import pandas
        except ImportError:
            raise YukariError("to_pandas needs pandas: pip install pandas") from None
        columns, rows = as_rows(cast("Result", self))
        return pandas.DataFrame(list(rows), columns=list(columns))

    def __repr__(self) -> str:
        from analysis.output.tables import as_table

        result = cast("Result", self)
        return "\n".join((as_table(result), *result.run.notes))

    def _repr_html_(self) -> str:
        from analysis.output.notebook import as_html_table

        return as_html_table(cast("Result", self))


@dataclass(frozen=True, slots=True)
class Run:
    """How a result was made. It holds no clock time, so the same input gives the same output."""

    parameters: Mapping[str, object] = field(default_factory=dict)
    pages: int = 0  # pages that the result draws on
    dictionary: str = ""  # the MeCab dictionary, where one was used
    notes: tuple[str, ...] = ()  # for standard error: why a result is empty, a seed that no page holds
    review: "Review | None" = None  # the user's decisions, so that a new sheet keeps them
    sources: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # the address of every page used


@dataclass(frozen=True, slots=True)
class Listing:
    """A page that lists a name, or a pair."""

    url: str
    title: str
    # Each is the text that brackets the names: (left, right), or (left, middle, right) for a pair.
    wrappers: tuple[tuple[str, ...], ...] = ()
    e2_first: bool = False  # the page has a pair's second name before its first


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


@dataclass(frozen=True, slots=True, repr=False)
class Expansion(_Shown):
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
    fingerprint: str = ""  # of all its passages, by which the next run tells whether they changed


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


@dataclass(frozen=True, slots=True, repr=False)
class Clustering(_Shown):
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


@dataclass(frozen=True, slots=True, repr=False)
class Pairing(_Shown):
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

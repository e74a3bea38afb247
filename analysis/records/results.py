"""What the analyses return. The output formats, the report and the Python API all read these records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analysis import __version__
from analysis.records.given import Name, Pair, Review
from analysis.records.tables import Table
from analysis.records.view import CLUSTER_COLUMNS, PAIR_COLUMNS, SET_COLUMNS, Json, View


def _fields(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}


def _titled(columns: str, **titles: str) -> dict[str, str]:
    return {column: titles.get(column, column) for column in columns.split()}


@dataclass(frozen=True, slots=True)
class Run:
    """How a result was made. It holds no clock time, so the same input gives the same output."""

    parameters: Mapping[str, object] = field(default_factory=dict)
    pages: int = 0  # pages that the result draws on
    dictionary: str = ""  # the MeCab dictionary, where one was used
    notes: tuple[str, ...] = ()  # for standard error: why a result is empty, a seed that no page holds
    review: Review | None = None  # the user's decisions, so that a new sheet keeps them
    sources: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # the address of every page used
    encoder: str = ""  # the pretrained model, where one was used

    def to_dict(self) -> Json:
        parameters = {key: list(value) if isinstance(value, tuple) else value for key, value in self.parameters.items()}
        made = {"version": __version__, "dictionary": self.dictionary, "encoder": self.encoder}
        return made | {"parameters": parameters, "pages": self.pages, "notes": list(self.notes)}


@dataclass(frozen=True, slots=True)
class Listing:
    """A page that lists a name, or a pair."""

    url: str
    title: str
    # Each is the text that brackets the names: (left, right), or (left, middle, right) for a pair.
    wrappers: tuple[tuple[str, ...], ...] = ()
    e2_first: bool = False  # the page has a pair's second name before its first

    def to_dict(self) -> Json:
        order = {"e2_first": True} if self.e2_first else {}
        return {"url": self.url, "title": self.title, "wrappers": list(map(list, self.wrappers)), **order}


@dataclass(frozen=True, slots=True)
class Snippet:
    """A passage that holds a name, or both sides of a pair."""

    url: str
    title: str
    date: str
    snippet: str
    spans: tuple[tuple[int, int], ...]  # where the names stand in `snippet`

    def to_dict(self) -> Json:
        spans = list(map(list, self.spans))
        return {"url": self.url, "title": self.title, "date": self.date, "snippet": self.snippet, "spans": spans}


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    score: float
    member: bool
    evidence: tuple[Listing, ...] | tuple[Snippet, ...]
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
    seed_names: tuple[Name, ...] = ()  # the seeds again, with their readings and aliases

    def to_dict(self) -> Json:
        """What `--format json` prints."""
        results = [
            _fields(c, "name score member sites")
            | {"aliases": list(c.aliases), "reading": c.reading, "evidence": [e.to_dict() for e in c.evidence]}
            for c in self.results
        ]
        findings = {"seeds": list(self.seeds), "category": self.category, "results": results, "below": self.below}
        return findings | {"seed_names": self._seed_records()} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        """What `--format jsonl` prints: one record a name, each complete in itself."""
        return [seed | {"member": True, "seed": True} for seed in self._seed_records()] + self.to_dict()["results"]

    def members(self) -> list[Name]:
        """The seeds, and then the names above the cut."""
        return [*self._seeds(), *(Name(row.name, row.aliases, row.reading) for row in self.results if row.member)]

    def _seeds(self) -> tuple[Name, ...]:
        return self.seed_names or tuple(map(Name, self.seeds))

    def _seed_records(self) -> list[Json]:
        return [{"name": seed.name, "aliases": list(seed.aliases), "reading": seed.reading} for seed in self._seeds()]

    def view(self) -> View:
        rows = [
            _fields(found, "name score member sites aliases reading evidence") | {"rank": rank, "seed": False}
            for rank, found in enumerate(self.results, 1)
        ]
        seeds = [_fields(seed, "name aliases reading") | {"member": True, "seed": True} for seed in self._seeds()]
        chosen = {key: value for key, value in self.run.parameters.items() if key in ("pos", "label")}
        quotes = any(isinstance(item, Snippet) for found in self.results for item in found.evidence[:1])
        return View(
            kind="set",
            title=self.category or ", ".join(self.seeds[:3]) + ", …",
            noun="member",
            key=("name",),
            rows=[row | chosen for row in seeds + rows] if chosen else seeds + rows,
            columns=[*SET_COLUMNS, "snippet"] if quotes else SET_COLUMNS,
            notebook="rank name score member sites aliases url".split(),
            terminal=_titled("rank name score sites reading aliases evidence", rank="#", evidence="found on"),
            seeds=self.seeds,
            category=self.category,
            below=max(self.below, sum(not found.member for found in self.results)),
        )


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

    def to_dict(self) -> Json:
        pair = {"e1": self.e1, "e2": self.e2, "words": list(self.words), "confidence": self.confidence}
        pair |= {"runner_up": self.runner_up, "position": list(self.position), "fingerprint": self.fingerprint}
        return pair | {"extra": dict(self.extra), "evidence": [snippet.to_dict() for snippet in self.evidence]}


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

    def to_dict(self) -> Json:
        clusters = [
            {"id": cluster.id, "labels": list(cluster.labels), "pairs": [pair.to_dict() for pair in cluster.pairs]}
            for cluster in self.clusters
        ]
        leaves = [list(map(list, leaf)) for leaf in self.tree.leaves]
        tree = {"leaves": leaves, "merges": list(map(list, self.tree.merges))}
        return {"clusters": clusters, "skipped": [p.to_dict() for p in self.skipped], "tree": tree} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        placed = [{"cluster": c.id, "labels": list(c.labels), **p.to_dict()} for c in self.clusters for p in c.pairs]
        return placed + [{"cluster": None, **pair.to_dict()} for pair in self.skipped]

    def view(self) -> View:
        rows = [
            _fields(pair, "e1 e2 confidence words runner_up extra evidence")
            | {"member": True, "cluster": c.id, "found_in": c.id, "label": "".join(c.labels[:1]), "labels": c.labels}
            for c in self.clusters
            for pair in c.pairs
        ]
        rows += (_fields(pair, "e1 e2 extra") | {"member": False, "skipped": pair.reason} for pair in self.skipped)
        largest = sorted(self.clusters, key=lambda cluster: -len(cluster.pairs))
        labels = [cluster.labels[0] for cluster in largest if cluster.labels]
        return View(
            kind="clusters",
            title=", ".join([*labels[:5], "…"] if len(labels) > 5 else labels) or "Relations",
            noun="pair",
            key=("e1", "e2"),
            rows=rows,
            columns=CLUSTER_COLUMNS,
            notebook="e1 e2 cluster label confidence words snippet skipped url".split(),
            terminal=_titled("e1 e2 confidence words evidence", confidence="conf."),
        )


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

    def to_dict(self) -> Json:
        return {"pairs": self.to_lines()} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        return [_fields(p, "e1 e2 score member") | {"evidence": [e.to_dict() for e in p.evidence]} for p in self.pairs]

    def view(self) -> View:
        return View(
            kind="pairs",
            title=", ".join(f"{p.e1} – {p.e2}" for p in self.pairs[:2]) + ", …" if self.pairs else "No pairs",
            noun="pair",
            key=("e1", "e2"),
            rows=[_fields(p, "e1 e2 score member evidence") | {"rank": n} for n, p in enumerate(self.pairs, 1)],
            columns=PAIR_COLUMNS,
            notebook="rank e1 e2 score member snippet url".split(),
            terminal=_titled("rank e1 e2 score evidence", rank="#"),
            below=sum(not pair.member for pair in self.pairs),
        )


@dataclass(frozen=True, slots=True)
class Headword:
    name: str
    label: str  # of its set
    pos: str  # one of `PARTS_OF_SPEECH`, or empty for the dictionary to choose
    reading: str
    aliases: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Several sets as one result, for one dictionary."""

    names: tuple[Headword, ...]
    run: Run

    def to_dict(self) -> Json:
        return {"names": self.to_lines()} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        return [
            _fields(name, "name label pos reading aliases") | {"aliases": list(name.aliases)} for name in self.names
        ]

    def view(self) -> View:
        columns = "name label pos reading aliases".split()
        return View(
            kind="set",
            title=", ".join(dict.fromkeys(name.label for name in self.names)),
            noun="name",
            key=("name",),
            rows=[_fields(name, "name label pos reading aliases") | {"member": True} for name in self.names],
            columns=columns,
            notebook=columns,
            terminal=_titled("name label pos reading aliases"),
        )


# Every format is made from `run`, `to_dict`, `to_lines` and `view`, so a new kind of result needs only those.
Result = Expansion | Clustering | Pairing | Lexicon | Table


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


@dataclass(frozen=True, slots=True)
class CellChange:
    row: str  # its first value
    url: str
    column: str
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TableChanges(Changes):
    """`added` and `gone` name rows by their first values."""

    cells: tuple[CellChange, ...] = ()

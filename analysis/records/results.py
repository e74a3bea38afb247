"""What the analyses return. The output formats, the report and the Python API all read these records."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from analysis.records.evidence import Listing, Run, Snippet
from analysis.records.given import Name
from analysis.records.view import SET_COLUMNS, Json, View, fields_of, terminal_titles

if TYPE_CHECKING:  # a record takes half a millisecond to define, and a command needs one kind
    from analysis.records import clusters, pairs, tables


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
    above: int = 0  # how many names lie above the cut, including those left out of `results`
    unlisted: Callable[[], tuple[str, ...]] = field(default=tuple, compare=False, repr=False)  # ranked past `results`
    questions: Callable[[], list[str]] = field(default=list, compare=False, repr=False)  # the names to review first

    def to_dict(self) -> Json:
        """What `--format json` prints."""
        results = [
            fields_of(c, "name score member sites")
            | {"aliases": list(c.aliases), "reading": c.reading, "evidence": [e.to_dict() for e in c.evidence]}
            for c in self.results
        ]
        findings = {"seeds": list(self.seeds), "category": self.category, "results": results}
        cut = {"above": self.above, "below": self.below}
        return findings | cut | {"seed_names": self._seed_records()} | self.run.to_dict()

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
            fields_of(found, "name score member sites aliases reading evidence") | {"rank": rank, "seed": False}
            for rank, found in enumerate(self.results, 1)
        ]
        seeds = [fields_of(seed, "name aliases reading") | {"member": True, "seed": True} for seed in self._seeds()]
        chosen = {key: value for key, value in self.run.parameters.items() if key in ("pos", "label")}
        return View(
            kind="set",
            title=self.category or ", ".join(self.seeds[:3]) + ", …",
            noun="member",
            key=("name",),
            rows=[row | chosen for row in seeds + rows] if chosen else seeds + rows,
            columns=SET_COLUMNS,
            notebook="rank name score member sites aliases snippet url".split(),
            terminal=terminal_titles("rank name score sites reading aliases evidence", rank="#", evidence="found on"),
            seeds=self.seeds,
            category=self.category,
            below=max(self.below, sum(not found.member for found in self.results)),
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
            fields_of(name, "name label pos reading aliases") | {"aliases": list(name.aliases)} for name in self.names
        ]

    def view(self) -> View:
        columns = "name label pos reading aliases".split()
        return View(
            kind="set",
            title=", ".join(dict.fromkeys(name.label for name in self.names)),
            noun="name",
            key=("name",),
            rows=[fields_of(name, "name label pos reading aliases") | {"member": True} for name in self.names],
            columns=columns,
            notebook=columns,
            terminal=terminal_titles("name label pos reading aliases"),
        )


# Every format is made from `run`, `to_dict`, `to_lines` and `view`, so a new kind of result needs only those.
Result: TypeAlias = "Expansion | Lexicon | clusters.Clustering | pairs.Pairing | tables.Table"

"""How a result differs from that of a job's last run."""

from dataclasses import dataclass

from analysis.records.clusters import Move
from analysis.records.given import Pair


@dataclass(frozen=True, slots=True)
class Changes:
    """What differs from a scheduled job's last run: names for a set, pairs for the others."""

    added: tuple[str, ...] | tuple[Pair, ...] = ()
    gone: tuple[str, ...] | tuple[Pair, ...] = ()
    moved: tuple[Move, ...] = ()
    since: str | None = None  # the last run's folder name; None on the first run


@dataclass(frozen=True, slots=True)
class ClusterChanges(Changes):
    """Of the pairs that both runs have, those that have become members, and those that have ceased to be."""

    stated: tuple[Pair, ...] = ()
    unstated: tuple[Pair, ...] = ()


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

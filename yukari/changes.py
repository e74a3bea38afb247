"""Comparing a result with the job's last one, which is read back from its JSON."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from analysis.records.changes import CellChange, Changes, ClusterChanges, TableChanges
from analysis.records.clusters import Clustering, Move
from analysis.records.given import Pair
from analysis.records.results import Expansion
from analysis.records.tables import Cell, Table, TableRow
from analysis.terminal import counted
from analysis.text.names import key_of, pair_key

Saved = Mapping[str, Any]

_NAMED_AT_MOST = 8
_LONGEST_CELL = 40


def changes_since(since: str | None, last: Saved, result: Expansion | Clustering | Table) -> Changes:
    if isinstance(result, Table):
        return replace(table_changes(last, result), since=since)
    changes = cluster_changes(last, result) if isinstance(result, Clustering) else set_changes(last, result)
    return replace(changes, since=since)


def set_changes(last: Saved, result: Expansion) -> Changes:
    """A name that only changed its spelling, or became a seed, is no change."""
    before = [(row["name"], *row.get("aliases", ())) for row in last.get("results", ()) if row["member"]]
    after = [(row.name, *row.aliases) for row in result.results if row.member]
    return Changes(_absent(after, [*before, last.get("seeds", ())]), _absent(before, [*after, result.seeds]))


def _absent(entities: list[tuple[str, ...]], others: Iterable[Iterable[str]]) -> tuple[str, ...]:
    """The names of those entities that share no spelling with any of the others."""
    known = {key_of(spelling) for spellings in others for spelling in spellings}
    return tuple(spellings[0] for spellings in entities if known.isdisjoint(map(key_of, spellings)))


def cluster_changes(last: Saved, result: Clustering) -> ClusterChanges:
    """The result has taken its clusters' ids from the last one, so a pair with another id has moved."""
    was = {(pair["e1"], pair["e2"]): cluster["id"] for cluster in last.get("clusters", ()) for pair in cluster["pairs"]}
    now = {(pair.e1, pair.e2): cluster.id for cluster in result.clusters for pair in cluster.pairs}
    old_ids, new_keys = {pair_key(pair): id for pair, id in was.items()}, set(map(pair_key, now))
    # A result from before pairs were marked has no `member`, and so reports neither change.
    marks = {pair_key((p["e1"], p["e2"])): p.get("member") for c in last.get("clusters", ()) for p in c["pairs"]}
    turned = [p for c in result.clusters for p in c.pairs if marks.get(pair_key((p.e1, p.e2))) == (not p.member)]
    return ClusterChanges(
        stated=tuple((pair.e1, pair.e2) for pair in turned if pair.member),
        unstated=tuple((pair.e1, pair.e2) for pair in turned if not pair.member),
        added=tuple(pair for pair in now if pair_key(pair) not in old_ids),
        gone=tuple(pair for pair in was if pair_key(pair) not in new_keys),
        moved=tuple(Move(*pair, old, id) for pair, id in now.items() if (old := old_ids.get(pair_key(pair), id)) != id),
    )


def table_changes(last: Saved, result: Table) -> TableChanges:
    """A row is the same by its page and name; else by its name, as items move between a listing's pages; else by its
    page, as a detail page may be renamed."""
    before = [
        TableRow(
            row["url"], "", {column: tuple(Cell(**cell) for cell in cells) for column, cells in row["cells"].items()}
        )
        for row in last.get("rows", ())
    ]
    old, new, name = dict(enumerate(before)), dict(enumerate(result.rows)), result.name_of
    alone = [_by(rows, lambda row: row.url) for rows in (old, new)]
    pages = {url for url, rows in alone[0].items() if len(rows) == len(alone[1].get(url, ())) == 1}
    keys: list[Callable[[TableRow], Hashable]] = [
        lambda row: tuple(map(row.values, result.columns)),
        lambda row: (row.url, key_of(name(row))),
        lambda row: key_of(name(row)),
        lambda row: row.url if row.url in pages else id(row),
    ]
    same: dict[int, tuple[TableRow, TableRow]] = {}
    for key in keys:
        waiting = _by(old, key)
        for value, numbers in _by(new, key).items():
            same |= {now: (old.pop(was), new.pop(now)) for was, now in zip(waiting[value], numbers, strict=False)}
    cells = [
        CellChange(name(now), now.url, column, was.values(column), now.values(column))
        for _, (was, now) in sorted(same.items())
        for column in result.columns
        if set(was.values(column)) != set(now.values(column)) and column in last["columns"]
    ]
    return TableChanges(tuple(map(name, new.values())), tuple(map(name, old.values())), cells=tuple(cells))


def _by(rows: Mapping[int, TableRow], key: Callable[[TableRow], Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for number, row in rows.items():
        groups[key(row)].append(number)
    return groups


def described(changes: Changes, held_back: int) -> str:
    """One line, with the first few names of each kind of change."""
    doubt = f" ({counted(held_back, 'page')} held back)" if held_back else ""
    if changes.since is None:
        return f"first run, {len(changes.added):,} found{doubt}"
    moved = [(move.e1, move.e2) for move in changes.moved]
    groups: dict[str, Sequence[str | Pair]] = {"added": changes.added, "gone": changes.gone, "moved": moved}
    if isinstance(changes, ClusterChanges):
        groups |= {"now stated": changes.stated, "no longer stated": changes.unstated}
    if isinstance(changes, TableChanges):
        groups["changed"] = [f"{c.row}: {c.column} {_cell(c.before)} → {_cell(c.after)}" for c in changes.cells]
    parts = []
    for what, items in groups.items():
        names = [item if isinstance(item, str) else " - ".join(item) for item in items[:_NAMED_AT_MOST]]
        if items:
            parts.append(f"{len(items):,} {what} ({', '.join(names)}{', …' if len(items) > len(names) else ''})")
    return f"{'; '.join(parts) or 'no change'} since {changes.since}{doubt}"


def _cell(values: tuple[str, ...]) -> str:
    return " | ".join(values)[:_LONGEST_CELL] or "empty"

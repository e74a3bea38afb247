"""Comparing a result with the job's last one, which is read back from its JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from analysis.records.results import Changes, Clustering, Expansion, Move
from analysis.terminal import counted
from analysis.text.names import key_of, pair_key

Saved = Mapping[str, Any]

_NAMED_AT_MOST = 8


def changes_since(since: str | None, last: Saved, result: Expansion | Clustering) -> Changes:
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


def cluster_changes(last: Saved, result: Clustering) -> Changes:
    """The result has taken its clusters' ids from the last one, so a pair with another id has moved."""
    was = {(pair["e1"], pair["e2"]): cluster["id"] for cluster in last.get("clusters", ()) for pair in cluster["pairs"]}
    now = {(pair.e1, pair.e2): cluster.id for cluster in result.clusters for pair in cluster.pairs}
    old_ids, new_keys = {pair_key(pair): id for pair, id in was.items()}, set(map(pair_key, now))
    return Changes(
        added=tuple(pair for pair in now if pair_key(pair) not in old_ids),
        gone=tuple(pair for pair in was if pair_key(pair) not in new_keys),
        moved=tuple(Move(*pair, old, id) for pair, id in now.items() if (old := old_ids.get(pair_key(pair), id)) != id),
    )


def described(changes: Changes, held_back: int) -> str:
    """One line, with the first few names of each kind of change."""
    doubt = f" ({counted(held_back, 'page')} held back)" if held_back else ""
    if changes.since is None:
        return f"first run, {len(changes.added):,} found{doubt}"
    groups = {"added": changes.added, "gone": changes.gone, "moved": [(move.e1, move.e2) for move in changes.moved]}
    parts = []
    for what, items in groups.items():
        names = [item if isinstance(item, str) else " - ".join(item) for item in items[:_NAMED_AT_MOST]]
        if items:
            parts.append(f"{len(items):,} {what} ({', '.join(names)}{', …' if len(items) > len(names) else ''})")
    return f"{'; '.join(parts) or 'no change'} since {changes.since}{doubt}"

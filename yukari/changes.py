"""Comparing a result with the job's last one, which is read back from its JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from analysis.records.results import Changes, Clustering, Expansion, Move, Pair
from analysis.text.fold import fold
from analysis.text.names import pair_key

Saved = Mapping[str, Any]


def set_changes(last: Saved, result: Expansion) -> Changes:
    """A name that only changed its spelling, or became a seed, is no change."""
    before = [(row["name"], *row.get("aliases", ())) for row in last.get("results", ()) if row["member"]]
    after = [(row.name, *row.aliases) for row in result.results if row.member]
    return Changes(_absent(after, [*before, last.get("seeds", ())]), _absent(before, [*after, result.seeds]))


def _absent(entities: list[tuple[str, ...]], others: Iterable[Iterable[str]]) -> tuple[str, ...]:
    known = {fold(spelling) for spellings in others for spelling in spellings}
    return tuple(spellings[0] for spellings in entities if known.isdisjoint(map(fold, spellings)))


def _placed(last: Saved) -> dict[Pair, tuple[Pair, int]]:
    return {
        pair_key((pair["e1"], pair["e2"])): ((pair["e1"], pair["e2"]), cluster["id"])
        for cluster in last.get("clusters", ())
        for pair in cluster["pairs"]
    }


def with_stable_ids(last: Saved, result: Clustering) -> Clustering:
    """Each cluster takes the id of the old one that it shares most pairs with; a new cluster takes a new id."""
    before = _placed(last)
    if not before:
        return result
    shared = Counter(
        (cluster.id, before[key][1])
        for cluster in result.clusters
        for pair in cluster.pairs
        if (key := pair_key((pair.e1, pair.e2))) in before
    )
    ids: dict[int, int] = {}
    for new, old in sorted(shared, key=lambda match: (-shared[match], match)):
        if new not in ids and old not in ids.values():
            ids[new] = old
    unused = count(max(old for _, old in before.values()) + 1)
    ids |= {cluster.id: next(unused) for cluster in result.clusters if cluster.id not in ids}
    clusters = tuple(
        replace(
            cluster,
            id=ids[cluster.id],
            pairs=tuple(p if p.runner_up is None else replace(p, runner_up=ids[p.runner_up]) for p in cluster.pairs),
        )
        for cluster in result.clusters
    )
    return replace(result, clusters=clusters)


def cluster_changes(last: Saved, result: Clustering) -> Changes:
    before = _placed(last)
    after = {pair_key((p.e1, p.e2)): ((p.e1, p.e2), cluster.id) for cluster in result.clusters for p in cluster.pairs}
    return Changes(
        added=tuple(pair for key, (pair, _) in after.items() if key not in before),
        gone=tuple(pair for key, (pair, _) in before.items() if key not in after),
        moved=tuple(
            Move(*pair, before[key][1], now)
            for key, (pair, now) in after.items()
            if key in before and before[key][1] != now
        ),
    )

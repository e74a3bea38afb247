"""A result as one flat table: what CSV, Excel and a DataFrame show.

Every decision of the run's review is written back, even for a row that the run dropped, so the newest sheet is the
only one that a user needs to keep.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from analysis.inputs.cells import CLUSTER_COLUMNS, PAIR_COLUMNS, SET_COLUMNS, carried_title, joined
from analysis.records.given import NO_REVIEW, Review, ReviewedCluster
from analysis.records.results import Clustering, Expansion, Listing, Pair, Pairing, Result, Snippet
from analysis.text.names import key_of, pair_key

Sheet = tuple[list[str], list[list[object]]]
Record = dict[str, Any]

_TEXT_COLUMNS = frozenset(
    "review aliases reading url snippet page_date label rename words skipped labels not_in".split()
)
_ABSENT = "not in this run; kept for its review"


def as_rows(result: Result) -> Sheet:
    review = result.run.review or NO_REVIEW
    if isinstance(result, Expansion):
        return _sheet(SET_COLUMNS, _set_records(result, review))
    if isinstance(result, Pairing):
        return _sheet(PAIR_COLUMNS, _pair_records(result, review))
    return _sheet(CLUSTER_COLUMNS, _cluster_records(result, review))


def _sheet(columns: list[str], records: list[Record]) -> Sheet:
    """The user's own columns follow ours."""
    blanks = [(column, "" if column in _TEXT_COLUMNS else None) for column in columns]
    carried = list({title: None for record in records for title in record.get("extra", ())})
    titles = list(columns)
    for title in carried:
        titles.append(carried_title(title, titles))
    rows = [[record.get(column, blank) for column, blank in blanks] for record in records]
    for row, record in zip(rows, records, strict=True):
        row += (record.get("extra", {}).get(title, "") for title in carried)
    return titles, rows


def _set_records(result: Expansion, review: Review) -> list[Record]:
    records: list[Record] = [{"name": seed, "member": True, "seed": True} for seed in result.seeds]
    records += (
        {"name": c.name, "member": c.member, "rank": rank, "score": c.score, "sites": c.sites, "seed": False}
        | {"aliases": joined(c.aliases), "reading": c.reading, **_best(c.evidence)}
        for rank, c in enumerate(result.results, 1)
    )
    marks = _marks(review.right_names, review.wrong_names)
    by_name = {key_of(record["name"]): record for record in records} if marks else {}
    for name, mark in marks:
        if key_of(name) not in by_name:
            records.append({"name": name, "member": mark == "right", "seed": False})
        by_name.get(key_of(name), records[-1])["review"] = mark
    return records


def _pair_records(result: Pairing, review: Review) -> list[Record]:
    records = [
        {"e1": p.e1, "e2": p.e2, "member": p.member, "rank": rank, "score": p.score, **_best(p.evidence)}
        for rank, p in enumerate(result.pairs, 1)
    ]
    marks = _marks(review.right_pairs, review.wrong_pairs)
    by_pair = _by_pair(records if marks else [])
    for pair, mark in marks:
        _record_of(pair, by_pair, records, {"member": mark == "right"})["review"] = mark
    return records


def _cluster_records(result: Clustering, review: Review) -> list[Record]:
    records: list[Record] = []
    for cluster in result.clusters:
        shared = {"cluster": cluster.id, "found_in": cluster.id}
        labels = {"label": "".join(cluster.labels[:1]), "labels": joined(cluster.labels)}
        records += (
            {"e1": p.e1, "e2": p.e2, "confidence": p.confidence, "words": joined(p.words), "runner_up": p.runner_up}
            | {"extra": p.extra, **shared, **labels, **_best(p.evidence)}
            for p in cluster.pairs
        )
    records += ({"e1": p.e1, "e2": p.e2, "skipped": p.reason, "extra": p.extra} for p in result.skipped)
    if review == NO_REVIEW:
        return records
    by_pair, names = _by_pair(records), dict[int, str]()
    unused_ids = count(max((cluster.id for cluster in result.clusters), default=0) + 1)
    for reviewed in review.clusters:
        id = _successor(reviewed, by_pair)
        # A cluster whose pairs are all missing this time waits under a spare number.
        waiting = [pair for pair in reviewed.pairs if pair not in reviewed.wrong] if id is None else reviewed.right
        id = next(unused_ids) if id is None else id
        for pair in waiting:
            record = _record_of(pair, by_pair, records, {"skipped": _ABSENT})
            if "cluster" not in record:
                record |= {"cluster": id, "found_in": id}
            record["review"] = "right" if pair in reviewed.right else record.get("review", "")
        for pair in reviewed.wrong:
            record = _record_of(pair, by_pair, records, {"skipped": _ABSENT})
            record["not_in"] = " | ".join(filter(None, (record.get("not_in"), str(id))))
        names[id] = reviewed.name or names.get(id, "")
    for record in records:
        record["rename"] = names.get(record.get("cluster", -1), "")
    for pair, mark in _marks(review.right_pairs, review.wrong_pairs):
        record = _record_of(pair, by_pair, records, {"skipped": _ABSENT})
        if "cluster" not in record:
            record["review"] = mark
    return records


def _successor(reviewed: ReviewedCluster, by_pair: Mapping[Pair, Record]) -> int | None:
    """The id of the cluster that now holds most of its right pairs; or else its name; or else most of its pairs."""

    def records_of(pairs: Iterable[Pair]) -> list[Record]:
        return [by_pair.get(pair_key(pair), {}) for pair in pairs]

    others = records_of(set(reviewed.pairs) - set(reviewed.wrong))
    named = [record for record in others if reviewed.name and record.get("label") == reviewed.name]
    for records in (records_of(reviewed.right), named, others):
        homes = Counter(record.get("cluster") for record in records)
        if found := [(-times, id) for id, times in homes.items() if id is not None]:
            return min(found)[1]
    return None


def _marks(right: Iterable[Any], wrong: Iterable[Any]) -> list[tuple[Any, str]]:
    return [(item, "right") for item in right] + [(item, "wrong") for item in wrong]


def _by_pair(records: list[Record]) -> dict[Pair, Record]:
    return {pair_key((record["e1"], record["e2"])): record for record in records}


def _record_of(pair: Pair, by_pair: dict[Pair, Record], records: list[Record], if_new: Record) -> Record:
    key = pair_key(pair)
    if key not in by_pair:
        by_pair[key] = {"e1": pair[0], "e2": pair[1], **if_new}
        records.append(by_pair[key])
    return by_pair[key]


def _best(evidence: Sequence[Listing | Snippet]) -> Record:
    if not evidence:
        return {}
    best = evidence[0]
    if isinstance(best, Listing):
        return {"url": best.url}
    return {"url": best.url, "snippet": best.snippet, "page_date": best.date}

"""A result as plain dicts and lists: JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from analysis import __version__
from analysis.records.results import Candidate, ClusteredPair, Clustering, Expansion, Listing, Result, Skipped, Snippet

Json = dict[str, Any]


def dumps(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent, default=str)


def json_lines(records: Iterable[object]) -> str:
    # Some readers end a line at these too, although JSON allows them inside a string.
    text = "".join(dumps(record) + "\n" for record in records)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def as_json(result: Result) -> Json:
    return {**_findings(result), **_provenance(result), "notes": list(result.run.notes)}


def _provenance(result: Result) -> Json:
    run = result.run
    parameters = {key: list(value) if isinstance(value, tuple) else value for key, value in run.parameters.items()}
    return {"version": __version__, "dictionary": run.dictionary, "parameters": parameters, "pages": run.pages}


def settings_of(result: Result) -> Json:
    """How a result was made, as one flat list for people to read."""
    run, asked = result.run, {"seeds": list(result.seeds)} if isinstance(result, Expansion) else {}
    settings = {"version": f"Yukari {__version__}", **asked, "pages": run.pages, **run.parameters}
    settings["dictionary"] = run.dictionary or settings.get("dictionary")
    return {key: value for key, value in settings.items() if value not in (None, "", (), [])}


def as_records(result: Result) -> Iterator[Json]:
    """One record a name or pair, each complete in itself."""
    if isinstance(result, Expansion):
        yield from ({"name": seed, "member": True, "seed": True} for seed in result.seeds)
        yield from map(_candidate, result.results)
    elif isinstance(result, Clustering):
        for cluster in result.clusters:
            yield from ({"cluster": cluster.id, "labels": list(cluster.labels), **_pair(p)} for p in cluster.pairs)
        yield from ({"cluster": None, **_skipped(pair)} for pair in result.skipped)
    else:
        yield from _findings(result)["pairs"]


def _findings(result: Result) -> Json:
    if isinstance(result, Expansion):
        results = [_candidate(candidate) for candidate in result.results]
        return {"seeds": list(result.seeds), "category": result.category, "results": results, "below": result.below}
    if isinstance(result, Clustering):
        tree = result.tree
        return {
            "clusters": [
                {"id": cluster.id, "labels": list(cluster.labels), "pairs": [_pair(pair) for pair in cluster.pairs]}
                for cluster in result.clusters
            ],
            "skipped": [_skipped(pair) for pair in result.skipped],
            "tree": {
                "leaves": [[list(pair) for pair in leaf] for leaf in tree.leaves],
                "merges": [list(merge) for merge in tree.merges],
            },
        }
    return {
        "pairs": [
            {"e1": p.e1, "e2": p.e2, "score": p.score, "member": p.member, "evidence": _evidence(p.evidence)}
            for p in result.pairs
        ]
    }


def _candidate(candidate: Candidate) -> Json:
    return {
        "name": candidate.name,
        "score": candidate.score,
        "member": candidate.member,
        "sites": candidate.sites,
        "aliases": list(candidate.aliases),
        "reading": candidate.reading,
        "evidence": _evidence(candidate.evidence),
    }


def _pair(pair: ClusteredPair) -> Json:
    return {
        "e1": pair.e1,
        "e2": pair.e2,
        "words": list(pair.words),
        "confidence": pair.confidence,
        "runner_up": pair.runner_up,
        "position": list(pair.position),
        "fingerprint": pair.fingerprint,
        "extra": dict(pair.extra),
        "evidence": _evidence(pair.evidence),
    }


def _skipped(pair: Skipped) -> Json:
    return {"e1": pair.e1, "e2": pair.e2, "reason": pair.reason, "extra": dict(pair.extra)}


def _evidence(evidence: Iterable[Listing | Snippet]) -> list[Json]:
    return [
        {"url": e.url, "title": e.title, "wrappers": list(map(list, e.wrappers))}
        | ({"e2_first": True} if e.e2_first else {})
        if isinstance(e, Listing)
        else {"url": e.url, "title": e.title, "date": e.date, "snippet": e.snippet, "spans": list(map(list, e.spans))}
        for e in evidence
    ]

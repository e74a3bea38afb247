"""A result as one flat table: what CSV, Excel and a DataFrame show, with the columns that a review fills in."""

from collections.abc import Sequence

from analysis.results import Clustering, Expansion, Listing, Pairing, Result, Snippet

Sheet = tuple[list[str], list[list[object]]]
LIST_SEPARATOR = " | "


def as_rows(result: Result) -> Sheet:
    if isinstance(result, Expansion):
        return _set_sheet(result)
    return _cluster_sheet(result) if isinstance(result, Clustering) else _pair_sheet(result)


def _set_sheet(result: Expansion) -> Sheet:
    columns = ["name", "review", "member", "rank", "score", "sites", "aliases", "reading", "seed", "url"]
    rows: list[list[object]] = [[seed, "", True, None, None, None, "", "", True, ""] for seed in result.seeds]
    for rank, c in enumerate(result.results, 1):
        aliases = LIST_SEPARATOR.join(c.aliases)
        rows.append([c.name, "", c.member, rank, c.score, c.sites, aliases, c.reading, False, _best(c.evidence)[1]])
    return columns, rows


def _pair_sheet(result: Pairing) -> Sheet:
    columns = ["e1", "e2", "review", "member", "rank", "score", "snippet", "url", "date"]
    return columns, [[p.e1, p.e2, "", p.member, n, p.score, *_best(p.evidence)] for n, p in enumerate(result.pairs, 1)]


def _cluster_sheet(result: Clustering) -> Sheet:
    columns = ["e1", "e2", "cluster", "label", "confidence", "snippet", "url", "date"]
    return columns, [
        [p.e1, p.e2, c.id, "".join(c.labels[:1]), p.confidence, *_best(p.evidence)]
        for c in result.clusters
        for p in c.pairs
    ]


def _best(evidence: Sequence[Listing | Snippet]) -> tuple[str, str, str]:
    """The snippet, address and date of the first piece of evidence."""
    if not evidence:
        return "", "", ""
    best = evidence[0]
    return (best.snippet, best.url, best.date) if isinstance(best, Snippet) else ("", best.url, "")

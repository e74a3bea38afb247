"""A result as people read it on a terminal."""

from collections.abc import Sequence

from analysis.output.grid import clipped, grid, shown, terminal_width
from analysis.records.results import Clustering, Expansion, Listing, Pairing, Result, Snippet
from analysis.terminal import counted

_LABELS = 4
_WORDS = 3
_NEAR_MISSES = 5


def as_table(result: Result, width: int | None = None) -> str:
    """Fitted to `width`, or else to the terminal. An empty result gives no text: its notes say why."""
    width = width or terminal_width()
    if isinstance(result, Expansion):
        lines = _set_lines(result, width)
    elif isinstance(result, Clustering):
        lines = _cluster_lines(result, width)
    else:
        lines = _pair_lines(result, width)
    return "\n".join(lines)


def as_list(result: Result) -> str:
    """Plain lines: a member and its aliases, or a pair and its label, between tabs."""
    from analysis.output.links import entities_of, links_of

    if isinstance(result, Expansion):
        rows = [(entity.name, *entity.aliases) for entity in entities_of(result)]
    else:
        rows = [(link.e1, link.e2, *(link.cluster.labels[:1] if link.cluster else ())) for link in links_of(result)]
    return "\n".join("\t".join(map(shown, row)) for row in rows)


def summary(result: Result) -> str:
    """The result in one sentence."""
    if isinstance(result, Clustering):
        pairs = sum(len(cluster.pairs) for cluster in result.clusters)
        skipped = f"; {len(result.skipped):,} skipped" if result.skipped else ""
        return f"{counted(pairs, 'pair')} in {counted(len(result.clusters), 'cluster')}{skipped}."
    if isinstance(result, Expansion):
        members = sum(candidate.member for candidate in result.results)
        below = max(result.below, len(result.results) - members)
        found = counted(members, "member") + (f" besides {counted(len(result.seeds), 'seed')}" if result.seeds else "")
    else:
        members = sum(pair.member for pair in result.pairs)
        below, found = len(result.pairs) - members, counted(members, "pair")
    if members == result.run.parameters.get("top"):
        return f"The top {found}; a larger --top may show more."
    return f"{found}; {below:,} more below the line." if below else f"{found}."


def _set_lines(result: Expansion, width: int | None) -> list[str]:
    if not result.results:
        return []
    rows = [
        (rank, c.name, c.score, c.sites or None, c.reading, c.aliases, _glimpse(c.evidence))
        for rank, c in enumerate(result.results, 1)
        if c.member
    ]
    title = f"{result.category}: " if result.category else ""
    heading = [clipped(shown(title + shown(result.seeds)).rstrip(":"), width), ""]
    table = grid(("#", "name", "score", "sites", "reading", "aliases", "found on"), rows, width, keep=3)
    return heading + table + _footing(result, [c.name for c in result.results if not c.member], width)


def _pair_lines(result: Pairing, width: int | None) -> list[str]:
    if not result.pairs:
        return []
    rows = [(rank, p.e1, p.e2, p.score, _glimpse(p.evidence)) for rank, p in enumerate(result.pairs, 1) if p.member]
    table = grid(("#", "e1", "e2", "score", "evidence"), rows, width, keep=4)
    return table + _footing(result, [f"{p.e1} - {p.e2}" for p in result.pairs if not p.member], width)


def _footing(result: Result, below: Sequence[str], width: int | None) -> list[str]:
    near = [clipped(f"Next: {shown(below[:_NEAR_MISSES])}", width)] if below else []
    return ["", *_summary_lines(result, width), *near]


def _summary_lines(result: Result, width: int | None) -> list[str]:
    text = summary(result)
    return (text.replace("; ", ";\n") if width and len(text) > width else text).splitlines()


def _cluster_lines(result: Clustering, width: int | None) -> list[str]:
    if not result.clusters and not result.skipped:
        return []
    rows = [
        (p.e1, p.e2, p.confidence, p.words[:_WORDS], _glimpse(p.evidence)) for c in result.clusters for p in c.pairs
    ]
    inner = width and width - 2
    # One grid for all of the clusters, so that their columns line up.
    table = ["  " + line for line in grid(("e1", "e2", "conf.", "words", "evidence"), rows, inner, keep=3)]
    lines, start = table[:2], 2
    for cluster in result.clusters:
        size, labels = len(cluster.pairs), shown(cluster.labels[:_LABELS]) or "no label"
        lines += [clipped(f"Cluster {cluster.id} ({counted(size, 'pair')}): {labels}", width)]
        lines += [*table[start : start + size], ""]
        start += size
    if result.skipped:
        skipped = grid(("e1", "e2", "reason"), [(p.e1, p.e2, p.reason) for p in result.skipped], inner, keep=3)
        lines += [f"Skipped ({counted(len(result.skipped), 'pair')})", *("  " + line for line in skipped[2:]), ""]
    return lines + _summary_lines(result, width)


def _glimpse(evidence: Sequence[Listing | Snippet]) -> str:
    """The best evidence, from its first name on, since the end may be cut off."""
    if not evidence:
        return ""
    best = evidence[0]
    if isinstance(best, Snippet):
        return best.snippet[min(best.spans, default=(0, 0))[0] :]
    # A local path that is cut short says nothing.
    return best.url if best.url.startswith("http") else best.title or best.url.rpartition("/")[2]

"""The HTML report: one file that holds its data, styles and scripts, and can load nothing else."""

import base64
import hashlib
from collections.abc import Iterable
from html import escape
from importlib.metadata import version
from pathlib import Path

from analysis.output.grid import shown
from analysis.output.links import set_title
from analysis.output.structured import Json, dumps, settings_of
from analysis.output.tables import summary
from analysis.records.results import Changes, Clustering, Expansion, Listing, Pairing, Result, Snippet
from analysis.text.fold import is_unspaced

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("dom", "table", "curve", "map", "tree", "layout", "network", "sections", "main")
_LIBRARIES = ("lxml", "mecab-python3", "numpy", "scikit-learn", "scipy")  # those that can change a result
_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; \
img-src data:; style-src '{style_hash}'; script-src '{script_hash}'">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title} · Yukari</title>
<style>{style}</style>
</head>
<body>
<noscript><h1>{title}</h1><p>{summary} Open this file in a browser with JavaScript on to see them.</p></noscript>
<script type="application/json" id="data">{data}</script>
<script>{script}</script>
</body>
</html>
"""

Pages = dict[tuple[str, str], int]  # each address and title is written once, and cited by its number


def report(result: Result, changes: Changes | None = None) -> str:
    pages: Pages = {}
    if isinstance(result, Expansion):
        data = _set_data(result, pages)
    else:
        data = _cluster_data(result, pages) if isinstance(result, Clustering) else _pair_data(result, pages)
    data |= {
        "summary": summary(result),
        "notes": result.run.notes,
        "pageCount": result.run.pages,
        "settings": [(key, shown(value)) for key, value in (settings_of(result) | _libraries()).items()],
        "changes": changes and _changes_data(changes),
        "pages": list(pages),
    }
    style = (_ASSETS / "report.css").read_text("utf-8")
    script = '"use strict";\n' + "\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    names = (row.get("name") or row["e1"] + row["e2"] for row in data["rows"][:100])
    return _PAGE.format(
        # Browsers choose between Chinese and Japanese letter forms by this.
        language="ja" if is_unspaced(data["title"] + "".join(names)) else "en",
        title=escape(data["title"]),
        summary=escape(data["summary"]),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # With no < in it, the data cannot end its element.
        data=dumps(data).replace("<", "\\u003c"),
    )


def _libraries() -> Json:
    return {"libraries": [f"{name} {version(name)}" for name in _LIBRARIES]}


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _set_data(result: Expansion, pages: Pages) -> Json:
    rows = [
        {"name": c.name, "score": c.score, "member": c.member, "sites": c.sites, "aliases": c.aliases}
        | {"reading": c.reading, "evidence": _evidence(c.evidence, pages)}
        for c in result.results
    ]
    below = max(result.below, sum(not c.member for c in result.results))
    return {"kind": "set", "title": set_title(result), "seeds": result.seeds, "below": below, "rows": rows}


def _pair_data(result: Pairing, pages: Pages) -> Json:
    rows = [
        {"e1": p.e1, "e2": p.e2, "score": p.score, "member": p.member, "evidence": _evidence(p.evidence, pages)}
        for p in result.pairs
    ]
    title = ", ".join(f"{p.e1} – {p.e2}" for p in result.pairs[:2]) + ", …" if rows else "No pairs"
    return {"kind": "pairs", "title": title, "below": sum(not p.member for p in result.pairs), "rows": rows}


def _cluster_data(result: Clustering, pages: Pages) -> Json:
    placed = [(cluster, pair) for cluster in result.clusters for pair in cluster.pairs]
    rows = [
        {"e1": p.e1, "e2": p.e2, "cluster": cluster.id, "score": p.confidence, "words": p.words, "next": p.runner_up}
        | {"at": p.position, "extra": list(p.extra.items()), "evidence": _evidence(p.evidence, pages)}
        for cluster, p in placed
    ]
    numbers = {(pair.e1, pair.e2): number for number, (_, pair) in enumerate(placed)}
    largest = sorted(result.clusters, key=lambda cluster: -len(cluster.pairs))
    labels = [cluster.labels[0] for cluster in largest if cluster.labels]
    return {
        "kind": "clusters",
        "title": ", ".join(labels[:5] + ["…"] * (len(labels) > 5)) or "Relations",
        "clusters": [{"id": c.id, "labels": c.labels, "size": len(c.pairs)} for c in result.clusters],
        "rows": rows,
        "skipped": [
            {"e1": p.e1, "e2": p.e2, "reason": p.reason, "extra": list(p.extra.items())} for p in result.skipped
        ],
        "leaves": [[numbers[pair] for pair in leaf if pair in numbers] for leaf in result.tree.leaves],
        "merges": result.tree.merges,
    }


def _changes_data(changes: Changes) -> Json:
    moved = [(move.e1, move.e2, move.before, move.after) for move in changes.moved]
    return {"since": changes.since, "added": changes.added, "gone": changes.gone, "moved": moved}


def _evidence(evidence: Iterable[Listing | Snippet], pages: Pages) -> list[Json]:
    return [
        {"page": pages.setdefault((item.url, item.title), len(pages))}
        | ({"wrappers": item.wrappers} if isinstance(item, Listing) else {"date": item.date, "text": _pieces(item)})
        | ({"e2_first": True} if isinstance(item, Listing) and item.e2_first else {})
        for item in evidence
    ]


def _pieces(snippet: Snippet) -> list[str]:
    """Plain text and names by turns. JavaScript counts characters differently, so it is given no offsets."""
    cuts = [0]
    for start, end in sorted(snippet.spans):
        if start >= cuts[-1]:
            cuts += (start, end)
    return [snippet.snippet[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

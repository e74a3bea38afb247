"""The HTML report: one file that holds its data, styles and scripts, and can load nothing else."""

import base64
import hashlib
from dataclasses import asdict
from html import escape
from importlib.metadata import version
from pathlib import Path

from analysis.output.grid import shown
from analysis.output.structured import dumps, settings_of
from analysis.output.tables import summary
from analysis.records.results import Changes, Result
from analysis.records.view import Json
from analysis.text.fold import is_unspaced

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("dom", "table", "curve", "map", "tree", "layout", "network", "sections", "things", "main")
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


def report(result: Result, changes: Changes | None = None) -> str:
    """The scripts draw the result's own JSON, in the layout of its kind."""
    view, data, pages = result.view(), result.to_dict(), dict[tuple[str, str], int]()
    _shorten_evidence(data, pages)
    data.pop("extractor", None)
    settings = settings_of(result.run, view.seeds) | {"libraries": [f"{name} {version(name)}" for name in _LIBRARIES]}
    data |= {
        "kind": view.kind,
        "title": view.title,
        "below": view.below,
        "settings": [(key, shown(value)) for key, value in settings.items()],
        "changes": changes and asdict(changes),
        "cited": list(pages),
    }
    style = (_ASSETS / "report.css").read_text("utf-8")
    script = '"use strict";\n' + "\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    names = [name for row in view.rows[len(view.seeds) :][:100] for name in view.names_in(row)]
    return _PAGE.format(
        # Browsers choose between Chinese and Japanese letter forms by this.
        language="ja" if is_unspaced(view.title + "".join(names)) else "en",
        title=escape(view.title),
        summary=escape(summary(result, view)),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # With no < in it, the data cannot end its element.
        data=dumps(data).replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _shorten_evidence(holder: Json, pages: dict[tuple[str, str], int]) -> None:
    """In place, at any depth. Each address and title is written once, in `pages`, and cited by its number."""
    for item in holder.get("evidence", ()):
        item["page"] = pages.setdefault((item.pop("url"), item.pop("title")), len(pages))
        if "spans" in item:
            item["text"] = _pieces(item.pop("snippet"), item.pop("spans"))
    for key, items in holder.items():
        if type(items) is list and key != "evidence" and items and isinstance(items[0], dict):
            for item in items:
                _shorten_evidence(item, pages)


def _pieces(snippet: str, spans: list[list[int]]) -> list[str]:
    """Plain text and names by turns. JavaScript counts characters differently, so it is given no offsets."""
    cuts = [0]
    for start, end in sorted(spans):
        if start >= cuts[-1]:
            cuts += (start, end)
    return [snippet[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

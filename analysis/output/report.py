"""The HTML report: one file that holds its data, styles and scripts, and can load nothing else."""

import base64
import hashlib
import re
from html import escape
from pathlib import Path

from analysis.output import components
from analysis.output.report_data import report_data
from analysis.output.structured import dumps
from analysis.output.tables import summary
from analysis.records.results import Changes, Result
from analysis.text.fold import is_unspaced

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
# These two read JSON, where a backslash is doubled.
_SLASH = r"(?:/|\\\\)"
_FILE_ADDRESS = re.compile(r'\bfile:/[^\s"\\]*')
# A corpus may come from another user or machine, so the usual places of a home count too.
_ANY_HOME = rf"(?:\b[A-Za-z]:|(?<![\w./~-])){_SLASH}(?:home|Users){_SLASH}[^/\\\"]+(?={_SLASH})"


def report(result: Result, changes: Changes | None = None) -> str:
    """The scripts draw the result's own JSON, in the layout of its kind."""
    view, data = result.view(), report_data(result, changes)
    style = components.style() + (components.ASSETS / "report.css").read_text("utf-8")
    script = components.script() + (components.ASSETS / "report.js").read_text("utf-8")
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
        data=_without_homes(dumps(data)).replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _without_homes(json: str) -> str:
    """A report is passed on. Of a local page it keeps the file and its folder, and in other paths a home becomes ~."""
    own = Path.home()
    spellings = [dumps(str(own))[1:-1], own.as_uri().removeprefix("file://")] if own.name else []
    homes = re.compile("|".join([*(rf"(?<![\w./~-]){re.escape(home)}(?![\w.-])" for home in spellings), _ANY_HOME]))

    def last_two_parts(address: re.Match[str]) -> str:
        path = homes.sub("", re.sub("^file:(//[^/]*)?(/[A-Za-z]:)?", "", address[0]), count=1)
        return "file:" + "/".join(path.strip("/").split("/")[-2:])

    return homes.sub("~", _FILE_ADDRESS.sub(last_two_parts, json))

"""The HTML report: one file that holds its data, styles and scripts, and can load nothing else."""

import base64
import hashlib
import re
from functools import cache
from html import escape
from pathlib import Path

from analysis.output import components
from analysis.output.report_data import report_data
from analysis.output.structured import dumps
from analysis.output.tables import summary
from analysis.records.changes import Changes
from analysis.records.results import Result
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
_FILE_ADDRESS = re.compile(r'file:(?<!\wfile:)/[^\s"\\]*')
# A corpus may come from another user or machine, so the usual places of a home count too.
_USUAL_HOME = re.compile(r"^/(?:home|Users)/[^/]+")
_FOLDERS = re.compile(r"^(?:[A-Za-z]:)?[/\\].*[/\\](?=.)")


def report(result: Result, changes: Changes | None = None) -> str:
    """The scripts draw the result's own JSON, in the layout of its kind."""
    view = result.view()
    data = report_data(result, changes, view)
    # A report is passed on, so it does not say where its owner keeps things.
    data["settings"] = [(key, _FOLDERS.sub("…/", value)) for key, value in data["settings"]]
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
    """Of a local page only the file and its folder are kept, and in any other path the owner's home becomes ~."""
    home = Path.home()
    in_address = re.sub("^file://(/[A-Za-z]:)?", "", home.as_uri())

    @cache
    def shortened(address: str) -> str:
        path = re.sub("^file:(//[^/]*)?(/[A-Za-z]:)?", "", address)
        path = path.removeprefix(in_address) if path.startswith(f"{in_address}/") else _USUAL_HOME.sub("", path)
        return "file:" + "/".join(path.strip("/").split("/")[-2:])

    json = _FILE_ADDRESS.sub(lambda address: shortened(address[0]), json)
    # Plain text comes first in the pattern, since that is found fast; then it must start a path, not continue one.
    own = re.escape(dumps(str(home))[1:-1])
    return re.sub(rf"{own}(?<![\w./~-]{own})(?=/|\\\\)", "~", json) if home.name else json

"""One name's neighbours on a terminal: by relation, each with the sentence that says so."""

from collections import defaultdict

from analysis.output.grid import clipped, shown, width_of
from analysis.records.view import Json, View

_UNSTATED = "Related, with no relation stated"
_INDENT = "    "


def neighbour_lines(view: View, centre: str, width: int | None) -> list[str]:
    """The largest relation first. A sentence is wrapped and never cut, since it is there to be quoted."""
    by_label = defaultdict(list)
    for row in view.found():
        by_label[row["label"]].append(row)
    aliases = next((row["e1_aliases"] for row in view.found()), ())
    lines = [clipped(shown(centre) + (f" (also {shown(aliases)})" if aliases else ""), width), ""]
    for label in sorted(by_label, key=lambda label: (not label, -len(by_label[label]), label)):
        lines.append(clipped(shown(label) or _UNSTATED, width))
        for row in by_label[label]:
            lines += _neighbour(row, width)
        lines.append("")
    return lines


def _neighbour(row: Json, width: int | None) -> list[str]:
    arrow = {"forward": "->", "backward": "<-"}.get(row["direction"], "--")
    qualifier = f" ({': '.join(filter(None, (row['qualifier'], shown(row['phrase']))))})" if row["qualifier"] else ""
    lines = [clipped(f"  {arrow} {shown(row['e2'])}{qualifier}", width)]
    for best in row["evidence"][:1]:
        source = best.url if best.url.startswith("http") else best.title or best.url.rpartition("/")[2]
        lines += [_INDENT + line for line in _wrapped(shown(f'"{best.snippet}"'), width and width - len(_INDENT))]
        lines.append(_INDENT + shown(f"{best.date or 'undated'}, {source}"))
    return lines


def _wrapped(text: str, width: int | None) -> list[str]:
    """At spaces where there are any. `textwrap` would count a Japanese character as one cell."""
    lines = [""]
    for character in text:
        if width and width_of(lines[-1] + character) > width:
            kept, space, word = lines[-1].rpartition(" ")
            lines[-1:] = [kept, word] if space and word.isascii() and character != " " else [lines[-1], ""]
        lines[-1] = (lines[-1] + character).lstrip()
    return lines

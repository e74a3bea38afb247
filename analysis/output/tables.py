"""A result as people read it on a terminal or in a notebook."""

import re
from collections.abc import Sequence
from itertools import groupby, islice

from analysis.output.grid import clipped, grid, shown, terminal_width
from analysis.output.neighbours import neighbour_lines
from analysis.records.results import Listing, Result, Snippet
from analysis.records.view import Json, View
from analysis.terminal import counted

# How much of each a glance takes in; files have the rest.
_LABELS = 4
_WORDS = 3
_NEAR_MISSES = 5
_NOTEBOOK_ROWS = 200
# The words before a name may reverse what follows: "Neither Ulm nor Vance is the president".
_LEAD = r"(?:\b[!-~]+ ){1,3}[!-~]*$|[^!-~]{0,6}$"


def summary(result: Result, view: View | None = None) -> str:
    """The result in one sentence. A caller that has its view can spare making it again."""
    view = view or result.view()
    members = view.found()
    found = counted(len(members), view.noun)
    if view.seeds:
        found += f" besides {counted(len(view.seeds), 'seed')}"
    if "cluster" in view.columns:
        found += f" in {counted(len({row['cluster'] for row in members}), 'cluster')}"
        if related := sum(not row["member"] for row in members):
            found += f"; {len(members) - related:,} stated, {related:,} merely related"
    if len(members) == result.run.parameters.get("top"):
        return f"The top {found}; a larger --top may show more."
    if skipped := sum("skipped" in row for row in view.rows):
        found += f"; {skipped:,} skipped"
    return f"{found}; {view.below:,} more below the line." if view.below else f"{found}."


def as_table(result: Result, width: int | None = None) -> str:
    """Fitted to `width`, or else to the terminal. An empty result gives no text: its notes say why."""
    view, width = result.view(), width or terminal_width()
    if len(view.rows) == len(view.seeds):
        return ""
    heading = shown(f"{view.category}: {shown(view.seeds)}" if view.category else view.seeds).rstrip(":")
    lines = [clipped(heading, width), ""] if heading else []
    centre = result.run.parameters.get("about") if view.kind == "clusters" else None
    lines += neighbour_lines(view, str(centre), width) if centre else _body(view, width) or [""]
    sentence = summary(result, view)
    lines.append(sentence.replace("; ", ";\n") if width and len(sentence) > width else sentence)
    below = (" - ".join(view.names_in(row)) for row in view.rows if not row["member"] and "cluster" not in view.columns)
    if near := list(islice(below, _NEAR_MISSES)):
        lines.append(clipped(f"Next: {shown(near)}", width))
    return "\n".join(lines)


def _body(view: View, width: int | None) -> list[str]:
    """The members, under their clusters' labels if they have any; a cluster's other pairs; then the skipped rows."""
    members, indent = view.found(), "  " if "cluster" in view.columns else ""
    inner = width and width - len(indent)
    # One grid for all of the clusters, so that their columns line up. The names and the figure after them matter most.
    cells = [[_brief(row, column) for column in view.terminal] for row in members]
    keep = 1 if view.titles else list(view.terminal).index(view.key[-1]) + 2
    table = (indent + line for line in grid(list(view.terminal.values()), cells, inner, keep))
    lines = list(islice(table, 2))
    for (id, labels), rows in groupby(members, lambda row: (row.get("cluster"), row.get("labels", ()))):
        flags = [row["member"] for row in rows]
        stated, related = flags.count(True), flags.count(False)
        if id is not None:
            named = shown(labels[:_LABELS]) or "no label"
            lines.append(clipped(f"Cluster {id} ({counted(len(flags), view.noun)}): {named}", width))
        lines += islice(table, stated)
        if related:
            lines += [clipped(f"Merely related ({related:,}): the text does not state this", width)]
        lines += [*islice(table, related), ""]
    if skipped := [(*view.names_in(row), row["skipped"]) for row in view.rows if "skipped" in row]:
        reasons = grid((*view.key, "reason"), skipped, inner, keep=len(view.key) + 1)[2:]
        lines += [f"Skipped ({counted(len(skipped), view.noun)})", *(indent + line for line in reasons), ""]
    return lines


def _brief(row: Json, column: str) -> object:
    value = row[column] if column in row else row.get("extra", {}).get(column)
    if column == "evidence":
        return _glimpse(value)
    if column == "sites":
        return value or None
    if column == "words":
        return (f"({row['qualifier']})", *value[: _WORDS - 1]) if row["qualifier"] else value[:_WORDS]
    return value


def _glimpse(evidence: Sequence[Listing | Snippet]) -> str:
    """The best evidence, from just before its first name, since the end may be cut off."""
    if not evidence:
        return ""
    best = evidence[0]
    if isinstance(best, Snippet):
        start = min(best.spans, default=(0, 0))[0]
        lead = re.search(_LEAD, best.snippet[:start])
        return "…" + best.snippet[lead.start() :] if lead and lead.start() > 1 else best.snippet
    # A local path that is cut short says nothing.
    return best.url if best.url.startswith("http") else best.title or best.url.rpartition("/")[2]


def as_html_table(result: Result) -> str:
    """A fragment for a notebook, with the first rows."""
    from html import escape

    from analysis.output.sheets import as_rows

    def cell(column: str, value: object) -> str:
        text = escape(shown(value))
        if column == "url" and text.lower().startswith(("http://", "https://")):
            text = f'<a href="{text}" rel="noreferrer" target="_blank">{text}</a>'
        return f"<td>{text}</td>" if type(value) in (int, float) else f'<td style="text-align:left">{text}</td>'

    view, (columns, rows) = result.view(), as_rows(result)
    first = [dict(zip(columns, row, strict=True)) for row in rows[:_NOTEBOOK_ROWS]]
    titles = dict(zip(view.columns, columns, strict=False))
    used = [
        name
        for name in (titles.get(column, column) for column in view.notebook)
        if any(row.get(name) not in (None, "") for row in first)
    ]
    head = "".join(f'<th style="text-align:left">{escape(name)}</th>' for name in used)
    body = "".join(f"<tr>{''.join(cell(name, row[name]) for name in used)}</tr>" for row in first)
    more = f" The first {len(first)} of {len(rows):,} rows are shown." if len(rows) > len(first) else ""
    notes = "".join(f"<p>{escape(note)}</p>" for note in (summary(result, view) + more, *result.run.notes))
    # The classes keep Jupyter from typesetting the text between two dollar signs.
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{notes}{table}</div>'

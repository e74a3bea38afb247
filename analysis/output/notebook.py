"""A result as a table in a notebook."""

from analysis.output.grid import shown
from analysis.output.sheets import as_rows
from analysis.output.tables import summary
from analysis.records.results import Result

_NOTEBOOK_ROWS = 200
_NOTEBOOK_COLUMNS = "rank name e1 e2 cluster label score confidence member sites aliases words snippet skipped url"


def as_html_table(result: Result) -> str:
    """A fragment for a notebook, with the first rows."""
    from html import escape

    def cell(column: str, value: object) -> str:
        text = escape(shown(value))
        if column == "url" and text.lower().startswith(("http://", "https://")):
            text = f'<a href="{text}" rel="noreferrer" target="_blank">{text}</a>'
        return f"<td>{text}</td>" if type(value) in (int, float) else f'<td style="text-align:left">{text}</td>'

    columns, rows = as_rows(result)
    first = [dict(zip(columns, row, strict=True)) for row in rows[:_NOTEBOOK_ROWS]]
    used = [name for name in _NOTEBOOK_COLUMNS.split() if any(row.get(name) not in (None, "") for row in first)]
    head = "".join(f'<th style="text-align:left">{name}</th>' for name in used)
    body = "".join(f"<tr>{''.join(cell(name, row[name]) for name in used)}</tr>" for row in first)
    more = f" The first {len(first)} of {len(rows):,} rows are shown." if len(rows) > len(first) else ""
    notes = "".join(f"<p>{escape(note)}</p>" for note in (summary(result) + more, *result.run.notes))
    # The classes keep Jupyter from typesetting the text between two dollar signs.
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{notes}{table}</div>'

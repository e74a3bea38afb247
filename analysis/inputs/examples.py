"""Example rows for a table, from a file whose header names the columns; and the marked rows of a table's own sheet."""

import re
from collections.abc import Mapping

from analysis import limits
from analysis.inputs.marks import verdict
from analysis.inputs.table import InputTable, Row
from analysis.records.errors import YukariError
from analysis.records.given import GivenRow
from analysis.records.view import TABLE_COLUMNS

_BETWEEN_VALUES = re.compile(r"(?<!\\)\|(?:\s|$)|\s(?<!\\)\||｜")


def is_table_sheet(table: InputTable) -> bool:
    return {"review", "url", "page_title"} <= set(table.header)


def example_rows(table: InputTable, chosen: list[int]) -> list[GivenRow]:
    """Of our own sheet, the rows marked right if there are any, and otherwise all that are not marked wrong."""
    rows = table.rows
    if is_table_sheet(table):
        marks = [verdict(table, row, table.header.index("review")) for row in rows]
        rows = [row for row, mark in zip(rows, marks, strict=True) if mark or (mark is None and not any(marks))]
    columns = _columns(table, chosen)
    found = [given for row in rows if any((given := _given(table, row, columns)).values.values())]
    if not found:
        raise YukariError(
            f"{table.source} has no example rows; under the header, copy the values of two or three things"
        )
    limits.require_within(len(found), limits.EXAMPLE_ROWS, f"example rows in {table.source}")
    return found


def marked_rows(table: InputTable) -> tuple[tuple[GivenRow, ...], tuple[GivenRow, ...]]:
    """The right rows and the wrong ones."""
    columns, marks = _columns(table, []), table.header.index("review")
    marked = [(mark, row) for row in table.rows if (mark := verdict(table, row, marks)) is not None]
    right, wrong = ({_given(table, row, columns) for mark, row in marked if mark is side} for side in (True, False))
    return tuple(sorted(right)), tuple(sorted(wrong))


def _columns(table: InputTable, chosen: list[int]) -> dict[str, int]:
    is_ours, columns = is_table_sheet(table), {}
    for number in chosen or range(table.width):
        title = "".join(table.header[number : number + 1])
        if title.lower() == "url" or (is_ours and title in TABLE_COLUMNS):
            continue
        if not title and any(row.get(number) for row in table.rows):
            raise YukariError(f"{table.source}: column {number + 1} has no name; the first row must name every column")
        if title in columns:
            raise YukariError(f"{table.source} has two columns called '{title}'; rename one")
        if title:
            own = title.removesuffix("_input")  # as the sheet's writer renames a column that clashes with its own
            columns[own if is_ours and own in TABLE_COLUMNS else title] = number
    return columns


def _given(table: InputTable, row: Row, columns: Mapping[str, int]) -> GivenRow:
    url = next((row.get(number) for number, title in enumerate(table.header) if title.lower() == "url"), "")
    return GivenRow(url, tuple((title, _values(row.get(number))) for title, number in columns.items()))


def _values(cell: str) -> tuple[str, ...]:
    """Only bars part values. A comma is more often inside one, as in an address."""
    parts = (" ".join(part.replace("\\|", "|").split()) for part in _BETWEEN_VALUES.split(cell))
    values = tuple(filter(None, parts))
    limits.require_within(max(map(len, values), default=0), limits.VALUE_CHARACTERS, "characters in a table's value")
    return values

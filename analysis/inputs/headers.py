"""Finding the header, under whatever title stands above it. Without good evidence, a row is data."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analysis.inputs.options import ReadOptions
from analysis.inputs.table import InputTable, Row, quoted
from analysis.text.column_titles import SIDES, is_certain, is_column_name, is_footer, is_title, title_key
from analysis.text.fold import is_unspaced

HEADER_WITHIN = 30  # rows, which leaves room for a long preamble
SAMPLE = 200  # the rows, or cells of a row, that a guess looks at, so that its cost is bounded
TITLE_ROWS = 3  # a title, a subtitle and a date
_FIGURE = re.compile(r"[-+#]?\d[\d\s,.:/%年月日T+Z-]*|https?://\S+")
_MISSING = frozenset(["", "na", "nan", "null", "none", "unknown", "tbd", "不明", "なし", "未定"])


def is_figure(cell: str) -> bool:
    """A number, a date or an address."""
    return _FIGURE.fullmatch(cell) is not None


def chosen_columns(options: ReadOptions, header: Sequence[str] = ()) -> list[str]:
    """The columns that the user asked for. A comma parts them, unless the header has one by that very name."""
    titles = [[given] if given in header else re.split("[,、，]", given) for given in options.columns]
    return [title.strip() for some in titles for title in some if title.strip()]


def names_columns(cells: Sequence[str], options: ReadOptions) -> bool:
    """Whether the words alone show that a row is a header."""
    filled = [cell for cell in cells[:SAMPLE] if cell]
    asked = {title_key(title) for title in chosen_columns(options, cells) if not title.isdecimal()}
    if any(is_certain(cell) or title_key(cell) in asked for cell in filled):
        return True
    if len(filled) == 1:
        return is_column_name(filled[0], alone=True)
    known = sum(is_column_name(cell) or (len(cell) > 2 and cell.endswith("名")) for cell in filled)
    return known >= max(2, len(filled) / 2)


def with_header(table: InputTable, options: ReadOptions) -> InputTable:
    """The table with its header set apart, and without the title above it or repeats of it below."""
    position = None if options.header == "no" or not table.rows else _header_position(table.rows, options)
    if position is None:
        return table
    header, rows = table.rows[position], table.rows[position + 1 :]
    for row in table.rows[: min(position, TITLE_ROWS)]:
        table.note(f"{table.unit} {row.line} ({quoted(*row.cells)}) stands above the header, so it is left out")
    keys = set(map(title_key, header.cells))
    plain = any(map(is_certain, header.cells)) or any(keys.issuperset(sides) for sides in SIDES)
    if not plain and options.header == "auto" and not options.columns:
        table.note(f"{table.unit} {header.line} ({quoted(*header.cells)}) is read as the header; --header no keeps it")
    return replace(table, header=header.cells, rows=[row for row in rows if row.cells != header.cells])


def without_title(table: InputTable) -> InputTable:
    """A list's first lines are its title only if they read like one and a blank line sets them apart."""
    rows = table.rows
    end = next((n for n in range(1, min(len(rows), TITLE_ROWS + 1)) if rows[n].line > rows[n - 1].line + 1), 0)
    if not end or not is_title(rows[0].cells[0]):
        return table
    for row in rows[:end]:
        table.note(f"{table.unit} {row.line} ({quoted(*row.cells)}) is read as a title; --header no keeps it")
    return replace(table, rows=rows[end:])


def without_total(table: InputTable) -> InputTable:
    """Total is also a company, so a last row goes only if one of its numbers is the sum of those above."""
    if len(table.rows) < 3 or not any(map(is_footer, table.rows[-1].cells[:2])):
        return table
    *rows, last = table.rows
    for column, cell in enumerate(last.cells[:SAMPLE]):
        if _number(cell) and math.isclose(sum(_number(row.get(column)) for row in rows), _number(cell), rel_tol=1e-3):
            table.note(f"{table.unit} {last.line} ({quoted(*last.cells)}) is a total, so it is left out")
            return replace(table, rows=rows)
    return table


def _number(cell: str) -> float:
    return float(cell.replace(",", "")) if re.fullmatch(r"-?\d[\d,]{0,20}(?:\.\d+)?", cell) else 0.0


def _header_position(rows: list[Row], options: ReadOptions) -> int | None:
    usual = Counter(row.filled for row in reversed(rows[:SAMPLE])).most_common(1)[0][0]
    first_full = next(number for number, row in enumerate(rows) if row.filled >= min(usual, 2))
    if options.header == "first":  # a file that must have one, whatever words it uses
        return first_full
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        below = rows[number + 1 : number + SAMPLE]
        if number < first_full and (options.header == "yes" or not _heads_aliases(row, below, options)):
            continue
        if names_columns(row.cells, options) and not _recurs(row, below) and _under_titles(rows, number, usual):
            return number
    if options.header == "yes":
        return first_full
    row, below = rows[first_full], rows[first_full + 1 : first_full + SAMPLE]
    return first_full if first_full <= TITLE_ROWS and _stands_out(row, below) else None


def _heads_aliases(row: Row, below: list[Row], options: ReadOptions) -> bool:
    """A lone `name` may head rows of several cells. Any other lone cell there is a title."""
    return is_certain(row.cells[0]) and not any(names_columns(other.cells, options) for other in below[:TITLE_ROWS])


def _recurs(row: Row, below: list[Row]) -> bool:
    """The familiar word is a value in `Target, company` above `Sony, company`, or `Team 1` above `Team 2`."""
    others = [other for other in below if other.cells != row.cells]
    return not any(map(is_certain, row.cells)) and any(
        cell and _shape(cell) in {_shape(other.get(column)) for other in others}
        for column, cell in enumerate(row.cells[:HEADER_WITHIN])
    )


def _shape(cell: str) -> str:
    return re.sub(r"\d+|(?<![A-Za-z])[A-Z]$", "0", cell[:80])


def _under_titles(rows: list[Row], number: int, usual: int) -> bool:
    """Whether what stands above this row can be a title, rather than data."""
    row, above = rows[number], rows[:number]
    if all(other.filled < min(row.filled, max(usual, 2)) for other in above):
        return True
    set_apart = row.line - above[-1].line > 1 and above[-1].line - above[0].line == number - 1
    if any(map(is_certain, row.cells)):
        return set_apart or number <= TITLE_ROWS
    return set_apart and number <= TITLE_ROWS and rows[-1].line - row.line < 2 * (len(rows) - number - 1)


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether the row is of another kind than those below it, in words that we do not know."""
    if len(below) < 2 or len(row.cells) < 2:
        return False
    columns = [[other.get(column) for other in below if other.get(column)] for column in range(len(row.cells[:SAMPLE]))]
    if not row.cells[0] and columns[0] == [str(number) for number in range(len(below))]:
        return True  # a DataFrame's index
    if any(map(is_figure, row.cells)):
        return False
    for cell, values in zip(row.cells, columns, strict=False):
        worded = title_key(cell) not in _MISSING and not any(map(str.isdigit, cell))
        if worded and len(values) >= 2 and all(map(is_figure, values)):
            return True
    identifiers = all(re.fullmatch(r"[a-z][a-z\d_]+", cell) for cell in row.cells)
    proper = all(value[0].isupper() or is_unspaced(value) for values in columns for value in values)
    return identifiers and proper and len(below) >= 3

"""Rows as files that Excel opens: CSV, TSV and .xlsx."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from analysis.inputs.cells import defused
from analysis.output.grid import Rows, shown, width_of
from analysis.records.errors import YukariError

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
_LINKS = 10_000  # Excel allows 65,530 a sheet, but opens such a sheet slowly
_LINK = re.compile(r"https?://[!-~]{1,600}")
_WIDEST = 50  # characters, so that a snippet leaves other columns on the screen


def delimited(columns: Sequence[str], rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    plain, quoting = (csv.writer(text, delimiter=delimiter, quoting=q) for q in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    for row in (columns, *rows):
        # Unquoted, such a row would read as a comment.
        (quoting if str(row[0]).startswith("#") else plain).writerow(map(_field, row))
    return text.getvalue()


def _field(value: object) -> object:
    if isinstance(value, str):
        return defused(value.replace("\0", ""))
    if isinstance(value, list | tuple | dict):
        return defused(shown(value))
    return str(value).lower() if isinstance(value, bool) else value


def workbook(title: str, columns: Sequence[str], rows: Rows, about: Mapping[str, object] | None = None) -> bytes:
    """One sheet to work in, with a drop-down under `review`, and one that says how it was made."""
    import datetime

    from xlsxwriter import Workbook

    if len(rows) >= _EXCEL_ROWS or len(columns) > _EXCEL_COLUMNS:
        raise YukariError(f"{len(rows):,} rows of {len(columns):,} cells are more than Excel holds; write CSV instead")
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        # A fixed date, so that the same result gives the same bytes.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        _fill(book, title, columns, rows)
        if about:
            _fill(book, "about", ("setting", "value"), [(key, shown(value)) for key, value in about.items()])
    return file.getvalue()


def _fill(book: Any, title: str, columns: Sequence[str], rows: Rows) -> None:
    sheet = book.add_worksheet(title)
    # The text format keeps Excel from turning a name that the user retypes into a date or a formula.
    text, decimal = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0.000"})
    heading = book.add_format({"bold": True, "bg_color": "#E9E4F2", "bottom": 1})
    editable = book.add_format({"bold": True, "bg_color": "#FFF2CC", "bottom": 1})
    for number, column in enumerate(columns):
        sheet.write_string(0, number, column, editable if column in ("review", "rename") else heading)
        widest = max((width_of(shown(row[number])) for row in rows[:200]), default=0)
        sheet.set_column(number, number, min(max(widest + 2, width_of(column) + 4), _WIDEST))
    links = 0
    for line, row in enumerate(rows, 1):
        for number, value in enumerate(row):
            if isinstance(value, bool):
                sheet.write_boolean(line, number, value)
            elif isinstance(value, int | float):
                sheet.write_number(line, number, value, decimal if isinstance(value, float) else None)
            elif columns[number] == "url" and links < _LINKS and _LINK.fullmatch(str(value)):
                links += 1
                sheet.write_url(line, number, value, string=value)
            elif value:
                sheet.write_string(line, number, _cell_text(value), text)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    if "review" in columns and rows:
        area = (1, columns.index("review"), len(rows), columns.index("review"))
        sheet.data_validation(*area, {"validate": "list", "source": ["right", "wrong"], "show_error": False})
        for mark, colour in (("right", "#D5EDD8"), ("wrong", "#F8D7D7")):
            rule = {"type": "cell", "criteria": "==", "value": f'"{mark}"'}
            sheet.conditional_format(*area, rule | {"format": book.add_format({"bg_color": colour})})


def _cell_text(value: object) -> str:
    text = value if isinstance(value, str) else shown(value)
    # XlsxWriter takes a string in <r> tags for ready-made markup, and writes it unescaped.
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "
    # The reader drops one apostrophe before a formula, in case the sheet began as CSV.
    return (defused(text) if text.startswith("'") else text)[:_EXCEL_CHARACTERS]

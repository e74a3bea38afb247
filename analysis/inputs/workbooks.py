"""The rows of the sheets of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from analysis import limits
from analysis.inputs.cells import cleaned
from analysis.inputs.headers import HEADER_WITHIN, names_columns
from analysis.inputs.options import ReadOptions
from analysis.inputs.table import InputTable, Row
from analysis.records.errors import YukariError
from analysis.text.fold import fold

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d{1,12})["'][^<>]*+(?<!/)>""")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def workbook_tables(body: bytes, source: str, options: ReadOptions, every: bool) -> list[InputTable]:
    try:
        if body.startswith(b"PK"):
            _require_modest(body, source)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(body))
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if every:
            return [InputTable(source, [], list(_rows(workbook, tab.name)), "row", tab.name) for tab in sheets]
        return [_chosen_sheet(workbook, sheets, source, options)]
    except _DAMAGE as error:
        raise YukariError(f"{source} is not a workbook that can be read ({error}); save it as .xlsx or CSV") from None


def _require_modest(body: bytes, source: str) -> None:
    """calamine holds a sheet as a full rectangle, and ends the process if one stray cell makes that too large."""
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        parts = archive.infolist()
        limits.require_within(
            sum(part.file_size for part in parts), limits.TABLE_BYTES, f"bytes in {source}, unpacked,"
        )
        for part in parts:
            height, last = 0, (0, b"")
            for cell in _FILLED_CELL.finditer(archive.read(part) if "worksheets/" in part.filename else b""):
                height, last = max(height, int(cell[2])), max(last, (len(cell[1]), cell[1]))
            width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last[1][:8])))
            corner = f"{last[1][:8].decode()}{height}"
            limits.require_within(height * width, limits.TABLE_CELLS, f"cells in a sheet of {source} (A1 to {corner})")


def _chosen_sheet(workbook: CalamineWorkbook, sheets: list[Any], source: str, options: ReadOptions) -> InputTable:
    """The named sheet; or else the first that has a header; or else the first that has anything."""
    if options.sheet is not None:
        names = [sheet.name for sheet in sheets if fold(sheet.name) == fold(options.sheet)]
        if not names:
            listed = ", ".join(sheet.name for sheet in sheets)
            raise YukariError(f"{source} has no sheet '{options.sheet}'; its sheets are {listed}")
    else:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if len(names) > 1:
        heads = {name: list(_rows(workbook, name, HEADER_WITHIN)) for name in names}
        filled = [name for name in names if heads[name]]
        headed = [name for name in filled if any(names_columns(row.cells, options) for row in heads[name])]
        names = headed or filled or names
    table = InputTable(source, [], list(_rows(workbook, names[0])) if names else [], "row")
    if len(names) > 1 and table.rows:
        table.note(f"reading the sheet '{names[0]}'; --sheet chooses among {', '.join(names)}")
    return table


def _rows(workbook: CalamineWorkbook, name: str, at_most: int | None = None) -> Iterator[Row]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in OpenDocument
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    values = sheet.to_python(skip_empty_area=False, nrows=at_most)
    # A cell that is merged downwards belongs to each of its rows.
    for (top, left), (bottom, _) in merged:
        for row in values[top + 1 : bottom + 1]:
            if left < len(row) and any(value != "" for value in row):
                row[left] = values[top][left]
    for number, row in enumerate(values, 1):
        if cells := cleaned(value if isinstance(value, str) else _as_shown(value) for value in row):
            yield Row(number, cells)


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)

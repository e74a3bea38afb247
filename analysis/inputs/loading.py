"""The one way in for a user's file: bytes, then rows, then the header."""

import os
import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

from analysis import limits
from analysis.inputs.delimited import Expected, rows_of_text
from analysis.inputs.documents import is_json, json_table
from analysis.inputs.headers import HEADER_WITHIN, with_header, without_total
from analysis.inputs.marks import own_columns
from analysis.inputs.options import ReadOptions
from analysis.inputs.table import InputTable, Row, quoted
from analysis.page.cells import DITTO_MARKS
from analysis.records.errors import YukariError
from analysis.text.decode import decode, labelled

Source = str | os.PathLike[str]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ALSO_NAMES = ("同", "々", "Ditto")  # these are ditto marks only where a column repeats them
_BINARY = re.compile("[\x01-\x08\x0e-\x19]|\0(?!\0)")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # round text that was copied from Markdown
_NOT_A_TABLE = re.compile(r"\s*(?:<!doctype|<html|<\?xml|<table|%PDF-|\{\\rtf|@prefix )", re.IGNORECASE)


def load_table(path: Source, expected: Expected, options: ReadOptions) -> InputTable:
    """`-` is standard input."""
    return without_dittos(finished(tables_in(*content_of(path), expected, options)[0], options))


def tables_in(
    body: bytes, source: str, expected: Expected, options: ReadOptions, every: bool = False
) -> list[InputTable]:
    """The one table to read, or `every` tab of a workbook. The content decides the format; extensions mislead."""
    if body.startswith(_WORKBOOKS):
        from analysis.inputs.workbooks import workbook_tables

        return workbook_tables(body, source, options, every)
    if is_json(text := _text(body, source, options.encoding), source):
        return [json_table(text, source)]
    rows = islice(rows_of_text(text, source, expected, options), limits.ROWS + HEADER_WITHIN + 1)
    return [InputTable(source, [], list(rows))]


def finished(table: InputTable, options: ReadOptions) -> InputTable:
    """The table with its header set apart and without its total, if it is within the limits."""
    source, cut_short = table.source, len(table.rows) > limits.ROWS + HEADER_WITHIN
    if not table.header and not cut_short:
        table = with_header(table, options)
    if len(table.rows) > limits.ROWS:
        raise YukariError(f"{source} has more rows than the limit of {limits.ROWS:,}")
    if not table.rows and not table.header:
        raise YukariError(f"{source} is empty")
    limits.require_within(width := table.width, limits.TABLE_COLUMNS, f"columns in {source}")
    limits.require_within(len(table.rows) * width, limits.TABLE_CELLS, f"cells in {source}")
    return without_total(table)


def without_dittos(table: InputTable) -> InputTable:
    """A ditto mark stands for the cell above, except in our own sheets, where it is what a page said."""
    marked = [n for n, row in enumerate(table.rows) if n and not DITTO_MARKS.isdisjoint(row.cells) and row.filled > 1]
    if not marked or own_columns(table):
        return table
    uses = Counter(place for number in marked for place in enumerate(table.rows[number].cells))
    dittos = {place for place in uses if place[1] in DITTO_MARKS and (place[1] not in _ALSO_NAMES or uses[place] > 1)}
    rows = list(table.rows)
    for number in marked:
        (line, cells), above = rows[number], rows[number - 1]
        cells = [above.get(column) if (column, cell) in dittos else cell for column, cell in enumerate(cells)]
        rows[number] = Row(line, cells)
    if dittos:
        table.note(f"{quoted(*sorted({mark for _, mark in dittos}))} is read as the cell above it")
    return replace(table, rows=rows)


def content_of(path: Source) -> tuple[bytes, str]:
    """The file's bytes, and its name for messages."""
    source = "standard input" if path == "-" else os.fspath(path)
    if path == "-":
        body = sys.stdin.buffer.read(limits.TABLE_BYTES + 1)
    else:
        try:
            with Path(path).expanduser().open("rb") as file:
                limits.require_within(os.fstat(file.fileno()).st_size, limits.TABLE_BYTES, f"bytes in {source}")
                body = file.read(limits.TABLE_BYTES + 1)
        except OSError as error:
            raise YukariError(f"cannot read {source}: {error.strerror}") from None
    if len(body) > limits.TABLE_BYTES:
        raise YukariError(f"{source} has more bytes than the limit of {limits.TABLE_BYTES:,}")
    return body, source


def _text(body: bytes, source: str, encoding: str | None) -> str:
    text = decode(body, labelled("text/plain", encoding))
    if _NOT_A_TABLE.match(text):
        raise YukariError(f"{source} is not a table: it starts {quoted(text[:20].strip())}; use CSV, .xlsx or JSON")
    # A stray NUL is padding, but one beside every line break is UTF-16.
    wide = "\n" in text and text.count("\n") in (text.count("\n\0"), text.count("\0\n"))
    if wide or len(_BINARY.findall(text, 0, 1000)) > 2 + len(text[:1000]) / 20:
        raise YukariError(f"{source} is not text; save it as CSV or .xlsx, or name its encoding (--encoding utf-16le)")
    if "\ufffd" in text and "\ufffd".encode() not in body:
        line = text.count("\n", 0, text.index("\ufffd"))
        value = quoted(text.split("\n", line + 1)[line].strip())
        raise YukariError(f"{source}, line {line + 1}: {value} is garbled; name the file's encoding with --encoding")
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text

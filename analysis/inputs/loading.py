"""The one way in for a user's file: bytes, then rows, then the header."""

import os
import re
import sys
from itertools import islice
from pathlib import Path

from analysis import limits
from analysis.inputs.delimited import Expected, rows_of_text
from analysis.inputs.documents import is_json, json_table
from analysis.inputs.headers import HEADER_WITHIN, with_header, without_total
from analysis.inputs.options import ReadOptions
from analysis.inputs.table import InputTable, quoted
from analysis.records.errors import YukariError
from analysis.text.decode import decode, labelled

Source = str | os.PathLike[str]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = re.compile("[\x01-\x08\x0e-\x19]|\0(?!\0)")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # round text that was copied from Markdown
_NOT_A_TABLE = re.compile(r"\s*(?:<!doctype|<html|<\?xml|<table|%PDF-|\{\\rtf|@prefix )", re.IGNORECASE)


def load_table(path: Source, expected: Expected, options: ReadOptions) -> InputTable:
    """`-` is standard input."""
    return finished(tables_in(*content_of(path), expected, options)[0], options)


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

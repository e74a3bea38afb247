"""The formats, how a file's name chooses one, and saving. A format's libraries are imported only on use."""

import codecs
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.files import written_whole
from analysis.output.grid import Rows, grid, terminal_width
from analysis.output.structured import json_document, json_lines, settings_of
from analysis.output.tables import as_table
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review
from analysis.records.results import Result
from analysis.records.view import Json, View
from analysis.workers import collector_paused

if TYPE_CHECKING:
    from analysis.records.changes import Changes

FilePath = str | os.PathLike[str]

# The longer endings come first.
EXTENSIONS = {
    ".mecab.csv": "mecab",
    ".sudachi.csv": "sudachi",
    ".spacy.jsonl": "spacy",
    ".html": "html",
    ".xlsx": "xlsx",
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".txt": "text",
    ".gexf": "gexf",
    ".ttl": "turtle",
}
FORMATS = ("table", *sorted(EXTENSIONS.values()))
FOR_PLAIN_ROWS = ("table", "csv", "json", "jsonl", "tsv", "xlsx")
MEMBERS_ONLY = ("text", "gexf", "turtle", "mecab", "sudachi", "spacy")
SHEETS = ("csv", "tsv", "xlsx")


def format_of(path: FilePath, wanted: str | None = None) -> str:
    """By the extension. `wanted` settles what a plain .csv or .jsonl is for, and serves where there is none."""
    name = os.fspath(path).lower()
    found = next((format for extension, format in EXTENSIONS.items() if name.endswith(extension)), None)
    if wanted and (found is None or (wanted, found) in (("mecab", "csv"), ("sudachi", "csv"), ("spacy", "jsonl"))):
        return wanted
    if found is None:
        raise YukariError(f"the name {os.fspath(path)} chooses no format; end it in {', '.join(EXTENSIONS)}")
    return found


def save(
    result: Result,
    path: FilePath,
    changes: "Changes | None" = None,
    dictionary: str | None = None,
    format: str | None = None,
) -> None:
    format = format_of(path, format)
    write(path, format, render(result, format, changes, dictionary), result.run.review)


def write(path: FilePath, format: str, content: bytes, review: Review | None = None) -> None:
    """Write the file whole or not at all, and never over a user's work. `review` is what the run has read."""
    from analysis.output import overwriting

    target, content = Path(os.path.expanduser(path)), signature_of(format) + content
    is_sheet = format in SHEETS or target.suffix.lower()[1:] in SHEETS
    try:
        if is_sheet:
            overwriting.protect(target, content, review or NO_REVIEW)
        with written_whole(target) as file:
            file.write(content)
    except OSError as error:
        # Windows refuses to replace a file that is open.
        hint = "; if Excel has it open, close it" if is_sheet and isinstance(error, PermissionError) else ""
        raise YukariError(f"cannot write {os.fspath(path)}: {error.strerror}{hint}") from None
    if is_sheet:
        overwriting.remember(target, content)


def signature_of(format: str) -> bytes:
    """Without a byte-order mark, Excel reads a text file in the system's legacy encoding."""
    return codecs.BOM_UTF8 if format in ("csv", "tsv") else b""


@collector_paused()
def render(result: Result, format: str, changes: "Changes | None" = None, dictionary: str | None = None) -> bytes:
    content: str | bytes
    if format in ("json", "jsonl"):
        content = json_document(result.to_dict()) if format == "json" else json_lines(result.to_lines())
    elif format == "table":
        content = f"{table}\n" if (table := as_table(result)) else ""
    elif format in SHEETS:
        from analysis.output.sheets import as_rows

        about = settings_of(result.run, result.view().seeds) if format == "xlsx" else None
        return render_rows("results", *as_rows(result), format, about)
    elif format in ("gexf", "turtle"):
        from analysis.output.graphs import gexf, turtle

        content = gexf(result.view()) if format == "gexf" else turtle(result.view())
    elif format in ("text", "spacy", "mecab", "sudachi"):
        from analysis.output.dictionaries import mecab_entries, plain_lines, spacy_patterns, sudachi_entries

        writers: dict[str, Callable[[View], str | bytes]]
        writers = {"text": plain_lines, "spacy": spacy_patterns, "sudachi": sudachi_entries}
        content = writers[format](result.view()) if format in writers else mecab_entries(result.view(), dictionary)
    elif format == "html":
        from analysis.output.report import report

        content = report(result, changes)
    else:
        raise YukariError(f"unknown format '{format}'; the formats are {', '.join(FORMATS)}")
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def render_rows(key: str, columns: Sequence[str], rows: Rows, format: str, about: Json | None = None) -> bytes:
    """Any table, such as search hits or scores. In JSON its rows stand under `key`."""
    if format in SHEETS:
        from analysis.output.spreadsheets import delimited, workbook

        if format == "xlsx":
            return workbook(key, columns, rows, about)
        text = delimited(columns, rows, "," if format == "csv" else "\t")
    elif format in ("json", "jsonl"):
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        return json_document({key: records}) if format == "json" else json_lines(records)
    elif format == "table":
        text = "".join(line + "\n" for line in grid(columns, rows, terminal_width()))
    else:
        raise YukariError(f"this command has no {format} format; it has {', '.join(FOR_PLAIN_ROWS)}")
    return text.encode(errors="replace")

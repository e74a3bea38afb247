"""The formats, how a file's name chooses one, and saving."""

import os

from analysis.errors import YukariError
from analysis.files import written_whole
from analysis.output.sheets import as_rows
from analysis.output.spreadsheets import delimited
from analysis.output.structured import as_json, as_records, dumps, json_lines
from analysis.output.tables import as_table
from analysis.results import Changes, Result

EXTENSIONS = {".json": "json", ".jsonl": "jsonl", ".csv": "csv", ".tsv": "tsv"}


def format_of(path: str | os.PathLike[str]) -> str:
    for extension, name in EXTENSIONS.items():
        if os.fspath(path).lower().endswith(extension):
            return name
    raise YukariError(f"{path} must end in one of {' '.join(EXTENSIONS)}")


def render(result: Result, format: str) -> str:
    if format == "table":
        return as_table(result) + "\n"
    if format == "json":
        return dumps(as_json(result)) + "\n"
    if format == "jsonl":
        return json_lines(as_records(result))
    return delimited(*as_rows(result), "," if format == "csv" else "\t")


def save(
    result: Result, path: str | os.PathLike[str], changes: Changes | None = None, dictionary: str | None = None
) -> None:
    with written_whole(path) as file:
        file.write(render(result, format_of(path)).encode())

"""The output arguments, and the one way that a command prints or saves what it found."""

import argparse
from collections.abc import Mapping, Sequence

from analysis.output.formats import render, save
from analysis.output.grid import grid, shown, terminal_width
from analysis.output.spreadsheets import delimited
from analysis.output.structured import dumps
from analysis.results import Result
from analysis.terminal import say


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["table", "json", "jsonl", "csv", "tsv"], help="what to print")
    parser.add_argument("-o", "--output", action="append", default=[], metavar="FILE", help="a file to write")


def emit(result: Result, arguments: argparse.Namespace) -> None:
    for note in result.run.notes:
        say(note)
    for path in arguments.output:
        save(result, path)
    if arguments.format or not arguments.output:
        print(render(result, arguments.format or "table"), end="")


def emit_record(record: Mapping[str, object], arguments: argparse.Namespace) -> None:
    print(dumps(record) if arguments.format == "json" else "\n".join(f"{k}: {shown(v)}" for k, v in record.items()))


def emit_rows(
    key: str, columns: Sequence[str], rows: Sequence[Sequence[object]], arguments: argparse.Namespace
) -> None:
    if arguments.format == "json":
        print(dumps({key: [dict(zip(columns, row, strict=True)) for row in rows]}))
    elif arguments.format == "csv":
        print(delimited(columns, rows, ","), end="")
    else:
        print("\n".join(grid(columns, rows, terminal_width())))

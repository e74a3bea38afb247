"""The output arguments, and the one way that a command prints or saves what it found."""

import argparse
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from analysis.results import Result
from analysis.terminal import say


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["json"], help="what to print")


def emit(result: Result, arguments: argparse.Namespace) -> None:
    for note in result.run.notes:
        say(note)
    emit_record(asdict(result), arguments)


def emit_record(record: Mapping[str, object], arguments: argparse.Namespace) -> None:
    print(json.dumps(record, ensure_ascii=False))


def emit_rows(
    key: str, columns: Sequence[str], rows: Sequence[Sequence[object]], arguments: argparse.Namespace
) -> None:
    emit_record({key: [dict(zip(columns, row, strict=True)) for row in rows]}, arguments)

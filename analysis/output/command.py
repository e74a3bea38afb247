"""The output arguments, and the one way that a command prints or saves what it found."""

import argparse
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from analysis.output import formats
from analysis.output.grid import Rows, record_lines
from analysis.output.structured import json_lines
from analysis.output.tables import summary
from analysis.records.errors import YukariError
from analysis.records.given import Review
from analysis.records.results import Result
from analysis.terminal import counted, say


def add_output_arguments(parser: argparse.ArgumentParser, plain_rows: bool = False) -> None:
    """`plain_rows` is for a command whose output is a mere table, with no report, graph or dictionary."""
    choices = formats.FOR_PLAIN_ROWS if plain_rows else formats.FORMATS
    extensions = {extension: format for extension, format in formats.EXTENSIONS.items() if format in choices}

    def file_name(path: str) -> str:
        if os.path.isdir(path):
            raise argparse.ArgumentTypeError(f"{path} is a folder; name a file in it")
        if not path.lower().endswith(tuple(extensions)):
            raise argparse.ArgumentTypeError(f"{path} must end in one of {' '.join(extensions)}")
        return path

    group = parser.add_argument_group("output")
    group.add_argument(
        "--format",
        choices=choices,
        metavar="NAME",
        help=f"what to print: {', '.join(choices)} (default: table, or nothing with -o)",
    )
    group.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        type=file_name,
        metavar="FILE",
        help=f"a file to write, in the format of its extension: {' '.join(extensions)}; may be repeated",
    )
    if not plain_rows and "--dictionary" not in parser._option_string_actions:
        group.add_argument("--dictionary", metavar="DIR", help="the UniDic folder that a MeCab user dictionary is for")


def emit(result: Result, arguments: argparse.Namespace) -> None:
    for note in result.run.notes:
        say(note)
    if arguments.output and not arguments.format:
        say(summary(result))
    elif arguments.format in formats.MEMBERS_ONLY:
        view = result.view()
        if skipped := [row for row in view.rows if "skipped" in row]:
            example = f"{' - '.join(view.names_in(skipped[0]))} ({skipped[0]['skipped']})"
            say(f"{counted(len(skipped), view.noun)} skipped, such as {example}; --format table lists all.")
    render = partial(formats.render, result, dictionary=getattr(arguments, "dictionary", None))
    _deliver(arguments, render, result.run.review)


def emit_rows(key: str, columns: Sequence[str], rows: Rows, arguments: argparse.Namespace) -> None:
    _deliver(arguments, partial(formats.render_rows, key, columns, rows))


def emit_record(record: Mapping[str, object], arguments: argparse.Namespace) -> None:
    def render(format: str) -> bytes:
        if format in formats.SHEETS:
            return formats.render_rows("results", list(record), [list(record.values())], format)
        return record_lines(record).encode(errors="replace") if format == "table" else json_lines([record])

    _deliver(arguments, render)


def _deliver(arguments: argparse.Namespace, render: Callable[[str], bytes], review: Review | None = None) -> None:
    _spare_inputs(arguments)
    printing = bool(arguments.format or not arguments.output)
    for path in dict.fromkeys(arguments.output):
        format = formats.format_of(path, arguments.format)
        formats.write(path, format, render(format), review)
        say(f"Wrote {path}.")
        # In `--format mecab -o user.csv`, the format was meant for the file.
        printing &= format == formats.format_of(path)
    if printing:
        _print(render, arguments.format or "table")


def _spare_inputs(arguments: argparse.Namespace) -> None:
    """A sheet that is also the review may be replaced, since `overwriting.protect` keeps a copy of it."""

    def is_among(path: str, others: Iterable[object]) -> bool:
        return any(
            isinstance(other, str) and os.path.isfile(other) and os.path.samefile(path, other) for other in others
        )

    for path in filter(os.path.isfile, arguments.output):
        if is_among(path, vars(arguments).values()) and not is_among(path, getattr(arguments, "review", None) or ()):
            raise YukariError(f"{path} is this command's input; write the result to another file")


def _print(render: Callable[[str], bytes], format: str) -> None:
    if format == "xlsx" and sys.stdout.isatty():
        raise YukariError("a workbook cannot be shown on a terminal; write it with -o results.xlsx")
    content = render(format)
    if not isinstance(sys.stdout, io.TextIOWrapper):  # as in a notebook
        print(content.decode(errors="replace"), end="")
        return
    sys.stdout.flush()
    # A file may be opened in Excel, while a program at the end of a pipe would trip over the mark.
    sys.stdout.buffer.write(formats.signature_of(format) + content if _starts_a_file() else content)
    sys.stdout.buffer.flush()


def _starts_a_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0 and status.st_nlink > 0
